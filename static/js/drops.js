// Takes files that are dropped anywhere on a form's page.

import { showTrouble } from "./send.js";

/** @type {(form: HTMLElement, take: (files: File[]) => void) => void} */
export function onDrop(form, take) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, async (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      const files = [...event.dataTransfer.files];
      // A folder passes for a file until it is read.
      const tries = await Promise.allSettled(files.map((file) => file.slice(0, 1).arrayBuffer()));
      const folder = files.find((file, at) => tries[at].status === "rejected");
      if (folder) showTrouble({ text: `${folder.name} is a folder, or cannot be read. Drop the file itself.` });
      else if (files.length) take(files);
    });
  }
}
