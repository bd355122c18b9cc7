// Leads from a puzzle that the user set to its setter's page, and from there to its other versions.

import { byId, onRender } from "../common.js";
import { isOwn, onStored, puzzles, versionsOf } from "../kept.js";
import { element } from "../notice.js";
import { counted, dateInWords, setterLinkOf } from "../wording.js";

function linkToSetter() {
  const { id } = byId("to-setter").dataset;
  const puzzle = puzzles.get(id) ?? {};
  byId("to-setter").hidden = !isOwn(puzzle);
  byId("to-setter").querySelector("a").href = setterLinkOf({ ...puzzle, id });
}

function listVersions() {
  const { recent: id } = document.querySelector("[data-recent]").dataset;
  const others = versionsOf(id).filter((version) => version.id !== id);
  const rows = others.map((version) => {
    const when = dateInWords(new Date(version.at), { hour: "numeric", minute: "2-digit" });
    const label = [version.title, version.name].filter(Boolean).join(": ");
    return element("li", {}, element("a", { href: setterLinkOf(version) }, label), ` · ${when}`);
  });
  byId("versions").hidden = !rows.length;
  byId("versions").firstElementChild.textContent = counted(rows.length, "other version");
  byId("versions").lastElementChild.replaceChildren(...rows);
}

if (byId("versions")) listVersions();
else {
  onRender(linkToSetter);
  onStored(linkToSetter);
}
