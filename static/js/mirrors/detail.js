// A canvas over the server's picture, for what that lacks: the beam part of the way, its direction when
// zoomed in, and the lines of a grid too large to be sent with them.

import { byId, onRender } from "../common.js";
import { NEVER, beam, describeUpTo } from "./beam.js";
import { clamp, frame, grid } from "./board.js";
import { LEAVES, MOVES, searchOf } from "./search.js";

const PIXELS_FOR_HUGE_GRID_LINES = 5;
const PIXELS_FOR_BEAM = 9;
const PIXELS_FOR_ARROWS = 16;
const GLYPHS = [null, [0.2, 0.8, 0.8, 0.2], [0.2, 0.2, 0.8, 0.8], [0.5, 0.1, 0.5, 0.9], [0.1, 0.5, 0.9, 0.5]];
const ARMS = LEAVES.map((byHeading) => byHeading.map((edges, heading) => edges.reduce((arms, edge) => arms | (1 << edge), 1 << (heading ^ 2))));

const heat = document.createElement("canvas");
let revealed = null;
let pending = 0;

/** Show the beam up to a step, or with null leave that to the server's picture. */
export function reveal(step) {
  revealed = step;
  describeUpTo(step);
  draw();
}

function redraw() {
  pending ||= requestAnimationFrame(draw);
}

function draw() {
  cancelAnimationFrame(pending);
  pending = 0;
  const canvas = byId("detail");
  const zoomed = byId("board").classList.contains("zoomed");
  canvas.hidden = revealed === null && !zoomed;
  if (canvas.hidden) return;
  const view = frame();
  const hasLines = "hasLines" in byId("heat").dataset;
  const lines = hasLines || view.scale >= PIXELS_FOR_HUGE_GRID_LINES;
  const arrows = zoomed && view.scale >= PIXELS_FOR_ARROWS;
  const lacksBeam = view.scale >= PIXELS_FOR_BEAM && !("hasBeam" in byId("heat").dataset);
  const data = (revealed !== null || arrows || lacksBeam || (lines && !hasLines)) && beam();
  canvas.hidden = !data;
  if (!data) return;

  const density = devicePixelRatio;
  Object.assign(canvas, { width: view.width * density, height: view.height * density });
  const pen = canvas.getContext("2d");
  pen.setTransform(view.scale * density, 0, 0, view.scale * density, view.x * density, view.y * density);
  const scene = { pen, data, step: revealed ?? NEVER - 1, scale: view.scale, ...visibleTiles(view) };
  if (scene.right <= scene.left || scene.bottom <= scene.top) return;
  drawHeat(scene);
  if (lines) drawLines(scene);
  if (arrows) drawArrows(scene);
  if (revealed !== null) drawHeads(scene);
  if (revealed !== null) drawEnds(scene);
  drawMarked(scene);
}

function visibleTiles({ x, y, width, height, scale }) {
  const { rows, columns } = grid();
  return {
    columns,
    left: clamp(Math.floor(-x / scale), 0, columns),
    right: clamp(Math.ceil((width - x) / scale), 0, columns),
    top: clamp(Math.floor(-y / scale), 0, rows),
    bottom: clamp(Math.ceil((height - y) / scale), 0, rows),
  };
}

function eachTile({ top, bottom, left, right, columns }, visit) {
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) visit(y * columns + x, x, y);
}

function stroke(pen, path, colour, width, cap = "round") {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: cap, lineJoin: "round" }).stroke(path);
}

function drawHeat(scene) {
  const { pen, data, step, top, bottom, left, right } = scene;
  const image = new ImageData(right - left, bottom - top);
  const pixels = new Uint32Array(image.data.buffer);
  let at = 0;
  const whole = revealed === null || revealed >= byId("scrubber")?.max;
  eachTile(scene, (tile) => (pixels[at++] = data.colours[whole || data.arrival[tile] <= step ? data.shades[tile] : 0]));
  Object.assign(heat, { width: image.width, height: image.height }).getContext("2d").putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = scene.scale < 1;
  pen.drawImage(heat, left, top);
}

function drawLines(scene) {
  const { pen, data, step, scale } = scene;
  const large = scale >= PIXELS_FOR_ARROWS;
  const half = large ? 0.035 : 0.065;
  const glyphs = new Path2D();
  pen.fillStyle = large ? "#fff6dd" : "#fff6dd80";
  eachTile(scene, (tile, x, y) => {
    const kind = data.tiles[tile];
    if (kind) {
      glyphs.moveTo(x + GLYPHS[kind][0], y + GLYPHS[kind][1]);
      glyphs.lineTo(x + GLYPHS[kind][2], y + GLYPHS[kind][3]);
    }
    if (scale < PIXELS_FOR_BEAM) return;
    let arms = 0;
    for (let heading = 0; heading < 4; heading++) if (data.steps[heading][tile] <= step) arms |= ARMS[kind][heading];
    const [north, east, south, west] = [(arms & 1) / 2, (arms & 2) / 4, (arms & 4) / 8, (arms & 8) / 16];
    if (east || west) pen.fillRect(x + 0.5 - west, y + 0.5 - half, west + east, 2 * half);
    if (north || south) pen.fillRect(x + 0.5 - half, y + 0.5 - north, 2 * half, north + south);
  });
  if (large) stroke(pen, glyphs, "#0a0d17b3", 0.2);
  stroke(pen, glyphs, large ? "#bfe6ff" : "#e3f4ff", large ? 0.1 : 0.14, large ? "round" : "butt");
}

/** A chevron just inside each edge through which the beam enters a tile. */
function drawArrows(scene) {
  const chevrons = new Path2D();
  eachTile(scene, (tile, x, y) =>
    MOVES.forEach(([dx, dy], heading) => {
      if (scene.data.steps[heading][tile] > scene.step) return;
      const [tipX, tipY] = [x + 0.5 - dx * 0.27, y + 0.5 - dy * 0.27];
      chevrons.moveTo(tipX - (dx + dy) * 0.14, tipY - (dy + dx) * 0.14);
      chevrons.lineTo(tipX, tipY);
      chevrons.lineTo(tipX - (dx - dy) * 0.14, tipY - (dy - dx) * 0.14);
    }),
  );
  stroke(scene.pen, chevrons, "#0a0d1799", 0.13);
  stroke(scene.pen, chevrons, "#fff", 0.06);
}

function drawHeads(scene) {
  const heads = new Path2D();
  const [north, east, south, west] = scene.data.steps;
  const { step } = scene;
  eachTile(scene, (tile, x, y) => {
    if (north[tile] !== step && east[tile] !== step && south[tile] !== step && west[tile] !== step) return;
    heads.moveTo(x + 0.5, y + 0.5);
    heads.lineTo(x + 0.501, y + 0.5);
  });
  const size = Math.max(0.36, Math.min(7 / scene.scale, 3));
  stroke(scene.pen, heads, "#fff6dd44", size * 2.2);
  stroke(scene.pen, heads, "#fff", size);
}

function drawEnds({ pen, data, step, scale }) {
  const { ends, alive } = searchOf(data);
  const recent = Math.max(2, alive.length / 25);
  const [fresh, old] = [new Path2D(), new Path2D()];
  for (const { x, y, step: when } of ends) {
    if (when > step) continue;
    const isFresh = step - when < recent;
    const [path, arm] = isFresh ? [fresh, Math.max(0.2, 5 / scale)] : [old, 0.14];
    if (!isFresh && scale < PIXELS_FOR_BEAM) continue;
    for (const lean of [arm, -arm]) {
      path.moveTo(x - arm, y - lean);
      path.lineTo(x + arm, y + lean);
    }
  }
  for (const [path, width] of [[old, 0.06], [fresh, Math.max(0.09, 2 / scale)]]) {
    stroke(pen, path, "#0a0d17", width * 2.4);
    stroke(pen, path, "#ff9d94", width);
  }
}

function drawMarked({ pen, scale, data, columns }) {
  const { marked } = byId("heat").dataset;
  if (!marked) return;
  const [row, column] = marked.split(" ").map(Number);
  if (revealed !== null && revealed < Math.min(data.arrival[row * columns + column], byId("scrubber")?.max)) return;
  const ring = new Path2D();
  ring.arc(column + 0.5, row + 0.5, Math.max(0.75, 10 / scale), 0, 2 * Math.PI);
  const shade = new Path2D();
  shade.rect(-1e4, -1e4, 2e4, 2e4);
  shade.rect(column - 1, row - 1, 3, 3);
  pen.fillStyle = "#0a0d1766";
  if (revealed === null && byId("zoom-marked")) pen.fill(shade, "evenodd");
  stroke(pen, ring, "#0a0d17", 8 / scale);
  stroke(pen, ring, "#fff", 4 / scale);
}

document.addEventListener("beam", redraw);
document.addEventListener("zoom", draw);
addEventListener("resize", redraw);
onRender(draw);
