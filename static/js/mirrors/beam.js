// The shown beam's data, fetched from the server when it is first needed. Nothing here traces a beam.

import { UNREACHABLE, byId, warn } from "../common.js";
import { grid } from "./board.js";

export const NEVER = 2 ** 31 - 1;
export const HEADINGS = ["north", "east", "south", "west"];
export const TILES = [". empty", "/ mirror", "\\ mirror", "| splitter", "- splitter"];
const RETRY_MILLISECONDS = 3000;

let held = {};
let warning = null;
let shownStep = null;

/** Keep descriptions to the step that the picture shows, or with null to the whole beam. */
export function describeUpTo(step) {
  if (step === shownStep) return;
  shownStep = step;
  document.dispatchEvent(new Event("step"));
}

/** The data if it is here. Otherwise null, and a "beam" event follows when it has come. */
export function beam() {
  const url = byId("heat").dataset.beam;
  if (held.url !== url) {
    held.request?.abort();
    held = { url, request: new AbortController(), data: null };
    load(held, grid());
  }
  return held.data;
}

async function load(wanted, { rows, columns }) {
  try {
    const reply = await fetch(wanted.url, { signal: wanted.request.signal });
    if (!reply.ok) throw new Error(reply.statusText);
    wanted.data = unpack(await reply.arrayBuffer(), rows * columns);
    warning?.remove();
    document.dispatchEvent(new Event("beam"));
  } catch (error) {
    if (error.name === "AbortError") return;
    warn(UNREACHABLE);
    warning = byId("alert").firstChild;
    setTimeout(() => {
      wanted.url = null;
      // Whatever still needs the data asks again.
      if (wanted === held) document.dispatchEvent(new Event("beam"));
    }, RETRY_MILLISECONDS);
  }
}

/** The layout is that of Picture.packed on the server. */
function unpack(buffer, size) {
  const steps = HEADINGS.map((_, heading) => new Int32Array(buffer, heading * size * 4, size));
  const [north, east, south, west] = steps;
  const palette = new Uint8Array(buffer, size * 18);
  // As whole pixels, for ImageData.
  const rgba = Uint8Array.from({ length: (palette.length / 3) * 4 }, (_, at) => (at % 4 === 3 ? 255 : palette[at - (at >> 2)]));
  return {
    steps,
    arrival: north.map((step, tile) => Math.min(step, east[tile], south[tile], west[tile])),
    shades: new Uint8Array(buffer, size * 16, size),
    tiles: new Uint8Array(buffer, size * 17, size),
    colours: new Uint32Array(rgba.buffer),
  };
}

export function describeTile(row, column) {
  const place = `Row ${row + 1}, column ${column + 1}`;
  const data = beam();
  if (!data) return place;
  const tile = row * grid().columns + column;
  return `${place}\n${TILES[data.tiles[tile]]}\n${describeLight(data, tile)}`;
}

function describeLight({ steps, arrival, shades }, tile) {
  const headings = HEADINGS.filter((_, heading) => steps[heading][tile] <= (shownStep ?? NEVER - 1));
  if (headings.length) return `Reached at step ${arrival[tile]}\nEntered heading ${headings.join(", ")}`;
  if (arrival[tile] !== NEVER) return `Not reached by step ${shownStep}`;
  // Until its last step, playback colours only this beam's tiles.
  if (shades[tile] && (shownStep === null || shownStep >= byId("scrubber")?.max)) return byId("heat").dataset.elsewhere || "Energized from other starts";
  return "Not energized";
}
