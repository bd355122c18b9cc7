// Pictures on their way to the server, and on from there to the page that shows what was read.

import { byId } from "./common.js";
import { tell } from "./notice.js";
import { send, showTrouble } from "./send.js";

const LONGEST_SIDE = 2200;
const SMALL_ENOUGH = 400_000;
const HANDED_ON = "gridlight.picture";

export const isPicture = (file) => /^image\/(?!svg)|\/pdf$/.test(file.type) || /\.(heic|heif)$/i.test(file.name);

/** A photo, at a size that is enough to read. Whatever the browser cannot open goes as it is, for the server to judge. */
async function shrunk(file) {
  const needsConverting = !/jpeg|png|gif|webp/.test(file.type);
  if (file.size < SMALL_ENOUGH && !needsConverting) return file;
  try {
    const image = await createImageBitmap(file);
    const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    image.close();
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.8));
    return blob && (needsConverting || blob.size < file.size) ? new File([blob], "picture.jpg") : file;
  } catch {
    return file;
  }
}

/** Send the form with this picture, and go to what was read. */
export async function readPicture(form, file, control) {
  if (form.ariaBusy === "true") return;
  const { mostPictureBytes, mostPictureInWords } = form.dataset;
  tell(byId("said"), "Reading the picture…", document.createElement("progress"));
  byId("said").scrollIntoView({ block: "nearest" });
  const picture = await shrunk(file);
  let reply = {};
  if (picture.size > Number(mostPictureBytes)) {
    showTrouble({ text: `That is too large: the limit is ${mostPictureInWords} for a picture or a PDF.` });
  } else {
    const data = new FormData(form);
    data.delete("file");
    data.set("photo", picture);
    reply = await send(form, form.dataset.filesUrl ?? form.action, data, control);
  }
  tell(byId("said"), "");
  if (reply.location) goTo(reply);
}

/** The picture waits in the tab's storage only until the next page has taken it. */
export function goTo({ location: link, picture }) {
  try {
    if (picture) sessionStorage.setItem(HANDED_ON, picture);
  } catch {
    // The page does without it.
  }
  location.assign(link);
}

export function takePicture() {
  try {
    const picture = sessionStorage.getItem(HANDED_ON);
    sessionStorage.removeItem(HANDED_ON);
    return picture;
  } catch {
    return null;
  }
}

/** The form's camera, if it has one, and pictures that are pasted anywhere on the page. */
export function acceptPictures(form) {
  const camera = form.elements.photo;
  camera?.addEventListener("change", () => {
    const [file] = camera.files;
    camera.value = "";
    if (file) readPicture(form, file, camera.parentElement);
  });
  document.addEventListener("paste", (event) => {
    const file = [...event.clipboardData.files].find(isPicture);
    // A spreadsheet's cells are copied as text and as a picture too.
    if (!file || (event.clipboardData.getData("text").trim() && event.clipboardData.types.includes("text/html"))) return;
    event.preventDefault();
    event.stopPropagation();
    readPicture(form, file, camera?.parentElement ?? form.querySelector(".primary"));
  }, { capture: true });
}
