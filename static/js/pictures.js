// Sends pictures to the server, and hands them on to the page that shows what was read.

import { handOn } from "./common.js";
import { element } from "./notice.js";
import { holdFiles, send, showTrouble, tellOfFiles } from "./send.js";

const LONGEST_SIDE = 2200;
const SMALL_ENOUGH = 400_000;

/** @param {File} file */
export const isPicture = (file) => /^image\/(?!svg)|\/pdf$/.test(file.type) || /\.(heic|heif|avif)$/i.test(file.name);

/** Shrink a photo to a size that is enough to read. A file that the browser cannot open is left for the server. */
async function shrink(file) {
  if (file.size < SMALL_ENOUGH) return file;
  try {
    const image = await createImageBitmap(file);
    const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
    const canvas = element("canvas", { width: image.width * scale, height: image.height * scale });
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    image.close();
    // Keep transparency, because only the server can tell which background shows the ink.
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    const isOpaque = data.every((value, index) => index % 4 !== 3 || value > 127);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, isOpaque ? "image/jpeg" : "image/png", 0.8));
    return blob && blob.size < file.size ? new File([blob], "picture") : file;
  } catch {
    return file;
  }
}

/** Send the form with these pictures, and go to what was read. `control` shows that it is working meanwhile. */
export async function readPictures(form, files, control) {
  const { mostPictureBytes, mostPictureInWords } = form.dataset;
  const what = files.some(isPicture) ? "picture" : "file";
  tellOfFiles(`Reading the ${what}…`, element("progress"));
  const pictures = await Promise.all(files.map(shrink));
  if (pictures.some(({ size }) => size > Number(mostPictureBytes))) {
    showTrouble({ text: `That is too large: the limit is ${mostPictureInWords} for a picture or a PDF.` });
    return tellOfFiles("");
  }
  const data = new FormData(form);
  data.delete("file");
  data.delete("photo");
  for (const picture of pictures) data.append("photo", picture);
  const reply = await send(form, form.dataset.filesUrl ?? form.action, data, control);
  if (reply.isPassing) return holdFiles(`The ${what}`, () => readPictures(form, pictures, control));
  tellOfFiles("");
  if (reply.location) goTo(reply);
}

/**
 * Go to the page that a reply names. Its picture waits in the tab's storage until that page has taken it.
 * @param {import("./send.js").Reply} reply
 */
export function goTo({ location: link, picture }) {
  if (picture) handOn("picture", picture);
  location.assign(link);
}

/** Read pictures from the form's camera and gallery, if it has them, and those pasted anywhere on the page. */
export function acceptPictures(form) {
  const camera = form.elements.photo;
  for (const picker of form.querySelectorAll("[data-pictures]")) {
    picker.addEventListener("click", () => fetch(camera.dataset.getReady, { method: "POST" }).catch(() => {}));
    picker.addEventListener("change", () => {
      const files = [...picker.files];
      picker.value = "";
      if (files.length) readPictures(form, files, picker.parentElement);
    });
  }
  document.addEventListener(
    "paste",
    (event) => {
      const file = [...event.clipboardData.files].find(isPicture);
      // A spreadsheet's cells are copied as text and as a picture too.
      const isCells = event.clipboardData.getData("text").trim() && event.clipboardData.types.includes("text/html");
      if (!file || isCells) return;
      event.preventDefault();
      event.stopPropagation();
      readPictures(form, [file], camera?.parentElement ?? form.querySelector(".primary"));
    },
    { capture: true },
  );
}
