// Pictures on their way to the server, and on from there to the page that shows what was read.

import { handOn, takeHandedOn } from "./common.js";
import { holdFiles, send, showTrouble, tellOfFiles } from "./send.js";

/** @import { Reply } from "./send.js" */

const LONGEST_SIDE = 2200;
const SMALL_ENOUGH = 400_000;

/** @param {File} file */
export const isPicture = (file) => /^image\/(?!svg)|\/pdf$/.test(file.type) || /\.(heic|heif|avif)$/i.test(file.name);

/**
 * A photo, at a size that is enough to read. Whatever the browser cannot open goes as it is, for the server to judge.
 * @param {File} file
 */
async function shrunk(file) {
  if (file.size < SMALL_ENOUGH) return file;
  try {
    const image = await createImageBitmap(file);
    const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
    const canvas = Object.assign(document.createElement("canvas"), {
      width: image.width * scale,
      height: image.height * scale,
    });
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    image.close();
    // Only the server can tell which paper shows the ink of a transparent picture.
    const isOpaque = context
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.every((value, at) => at % 4 < 3 || value > 127);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, isOpaque ? "image/jpeg" : "image/png", 0.8));
    return blob && blob.size < file.size ? new File([blob], "picture") : file;
  } catch {
    return file;
  }
}

/**
 * Send the form with these pictures, and go to what was read.
 * @param {HTMLFormElement} form
 * @param {File[]} files
 * @param {HTMLElement} control
 */
export async function readPictures(form, files, control) {
  const { mostPictureBytes, mostPictureInWords } = form.dataset;
  const what = files.some(isPicture) ? "picture" : "file";
  tellOfFiles(`Reading the ${what}…`, document.createElement("progress"));
  const pictures = await Promise.all(files.map(shrunk));
  /** @type {Reply} */
  let reply = {};
  if (pictures.some(({ size }) => size > Number(mostPictureBytes))) {
    showTrouble({ text: `That is too large: the limit is ${mostPictureInWords} for a picture or a PDF.` });
  } else {
    const data = new FormData(form);
    data.delete("file");
    data.delete("photo");
    for (const picture of pictures) data.append("photo", picture);
    reply = await send(form, form.dataset.filesUrl ?? form.action, data, control);
  }
  if (reply.isPassing) return holdFiles(`The ${what}`, () => readPictures(form, pictures, control));
  tellOfFiles("");
  if (reply.location) goTo(reply);
}

/**
 * The picture waits in the tab's storage only until the next page has taken it.
 * @param {Reply} reply
 */
export function goTo({ location: link, picture }) {
  if (picture) handOn("picture", picture);
  location.assign(link);
}

export const takePicture = () => takeHandedOn("picture");

/**
 * The form's camera and gallery, if it has them, and pictures that are pasted anywhere on the page.
 * @param {HTMLFormElement} form
 */
export function acceptPictures(form) {
  const camera = form.elements.photo;
  /** @type {NodeListOf<HTMLInputElement>} */
  const pickers = form.querySelectorAll("[data-pictures]");
  for (const picker of pickers) {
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
      if (!file || (event.clipboardData.getData("text").trim() && event.clipboardData.types.includes("text/html")))
        return;
      event.preventDefault();
      event.stopPropagation();
      readPictures(form, [file], camera?.parentElement ?? form.querySelector(".primary"));
    },
    { capture: true },
  );
}
