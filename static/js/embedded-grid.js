// The mirror grid that a program holds in its source, where there is no doubt about it.

const FEWEST_ROWS = 3;
// Tiles, alone on their line or in quotes, with perhaps the code that opens or closes their string.
const ROW = /^(?<opening>.{0,200}?["'`])?\s*(?<tiles>[./\\|-]{3,})\s*(?<closing>["'`][^]{0,200})?$/;
const TILE = /[./\\|-]/g;

/** @param {string[]} rows */
const lineUp = (rows) => rows.every((row) => row.length === rows[0].length);

/**
 * Its rows, or null unless there is just one grid, and one way to read it.
 * @param {string} source
 */
export function gridIn(source) {
  // A `\n` ends a row, whether or not the line ends there too.
  const lines = source
    .replace(/\\n(?=["'`])/g, "")
    .split(/\\n\\?\r?\n|\\n|\r?\n/)
    .map((line) => line.trim());
  const found = lines.map((line) => ROW.exec(line)?.groups);
  const blocks = [];
  for (let from = 0, to = 0; from < lines.length; from = ++to) {
    while (found[to]) to++;
    if (to - from >= FEWEST_ROWS) blocks.push({ from, to });
  }
  if (blocks.length !== 1) return null;
  const [{ from, to }] = blocks;
  const block = found.slice(from, to);
  const written = block.map((row) => row.tiles);
  // A row with a stray character, or a second row on a line, would otherwise be dropped unseen.
  const round = [lines[from - 1], lines[to], ...block.flatMap((row) => [row.opening, row.closing])];
  const mayBeRow = (text = "") => 2 * (text.replace(/\.\w+\(/g, "").match(TILE)?.length ?? 0) >= written[0].length;
  if (round.some(mayBeRow)) return null;
  const halved = written.map((row) => row.replaceAll("\\\\", "\\"));
  const readings = new Set([written, halved].filter(lineUp).map((rows) => rows.join("\n")));
  return readings.size === 1 && written.some((row) => row.includes(".")) ? [...readings][0] : null;
}
