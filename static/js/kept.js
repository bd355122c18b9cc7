// Everything that this browser keeps in localStorage, in format 1, which docs/hosting.md describes.
// Each record has its own key, so tabs that write different records cannot wipe each other's.
// Storage may be blocked, full or damaged: then reading finds nothing, and writing returns false.
// Unfinished games, puzzles that were set here, drafts and solved days go only when the user forgets them.

/**
 * @typedef {object} Play How far a game has got.
 * @property {string} [position] Packed by gogen/progress.js, as are the positions in `past`.
 * @property {string[]} [past]
 * @property {string} [savePoint] The position to go back to if a guess fails.
 * @property {string[]} [rivals] Positions that were less far on when a backup was merged in.
 * @property {number} [placed]
 * @property {number} [toPlace]
 * @property {boolean} [begun]
 * @property {boolean} [solved]
 * @property {boolean} [edited] The game has gone on in an edited copy of the puzzle.
 */

/**
 * @typedef {object} Puzzle
 * @property {number} [at] When the record was last updated.
 * @property {string} [day] A daily puzzle's date, such as 2026-12-25.
 * @property {string} [style] The classic puzzle has no style.
 * @property {string} [title]
 * @property {string} [name]
 * @property {string} [text] A Gogen's clean text, from which any server can store it again.
 * @property {string} [asSet] A server set the Gogen, so none of its words is a slip in copying.
 * @property {string} [said] The result, as the list of recent puzzles shows it.
 * @property {string} [query] The query of its link, which may hide the answers.
 * @property {string} [own] The user set the puzzle, and this is the id of its first version.
 * @property {string} [setter] The query that reopens its setter's page, less the title.
 * @property {string} [replaces] The id of the puzzle that it was edited from.
 * @property {Play} [play]
 * @property {{ seconds: number | null, hinted: string, done: boolean, filled?: boolean }} [effort]
 */

/** @typedef {Puzzle & { id: string, isBeforeEdit?: boolean }} ListedPuzzle */
/** @typedef {{ seconds?: number, hints?: number }} SolvedDay */

const PREFIX = "gridlight.1.";
/** Past this many puzzles, the oldest spare ones leave the list. */
export const MOST_RECENT = 300;
// However many games are unfinished, the list still has room for puzzles that were looked at lately.
const FEWEST_SPARE = 50;
// A longer draft would take most of what a browser allows.
const LONGEST_RECORD = 1_600_000;

// Reading and writing

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** @type {(start: string) => string[]} Return the rest of each key that begins with `start`. */
const keysAfter = (start) =>
  attempt(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length + start.length));

const read = (key) => attempt(() => localStorage.getItem(PREFIX + key), null);

/** Return the record, or null if it is missing or damaged. */
function readRecord(key) {
  const record = attempt(() => JSON.parse(read(key)), null);
  return Number.isFinite(record?.at) ? record : null;
}

/** Store a text, or remove the key if the text is null. Return whether that worked. */
function write(key, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
  } catch {
    return false;
  }
  dispatchEvent(new Event("stored"));
  return true;
}

/**
 * Store a text. If there is no room, make the [key, text] writes that `savings` lists until there is.
 * If even all of them are not enough, they are undone, so a write that fails costs nothing.
 */
function writeMakingRoom(key, text, savings = puzzleSavings) {
  if (write(key, text)) return true;
  const untried = savings().filter(([other]) => other !== key);
  const originals = [];
  // Each try copies the whole text, so the batches double to keep the tries few.
  for (let batch = 1; untried.length; batch *= 2) {
    for (const [other, shorter] of untried.splice(0, batch)) {
      originals.unshift([other, read(other)]);
      // Remove only what could be emptied: a browser that refuses every write could not put it back.
      if (write(other, shorter ?? "") && shorter === null) write(other, null);
    }
    if (write(key, text)) return true;
  }
  for (const [other, original] of originals) write(other, original);
  return false;
}

function writeRecord(key, record, savings = puzzleSavings) {
  const text = JSON.stringify({ at: Date.now(), ...record });
  return text.length <= LONGEST_RECORD && writeMakingRoom(key, text, savings);
}

/**
 * @template T
 * @typedef {object} Shelf The records of one sort, by id.
 * @property {() => string[]} ids
 * @property {(id: string) => (T & { at: number }) | null} get
 * @property {(id: string, record: T) => boolean} set
 * @property {(id: string) => void} remove
 */
const shelf = (name) => ({
  ids: () => keysAfter(`${name}.`),
  get: (id) => readRecord(`${name}.${id}`),
  set: (id, record) => writeRecord(`${name}.${id}`, record),
  remove: (id) => write(`${name}.${id}`, null),
});

/** @type {Shelf<Record<string, any>>} The player's settings, such as whether the clock is hidden. */
export const choices = shelf("choices");
/** @type {Shelf<import("./draft.js").KeptDraft>} A draft's id is the path of its form's page. */
export const drafts = shelf("drafts");

// Puzzles

export const PUZZLE_ID = /^\w+\/[0-9a-f]+$/;
/** A game's position is its board, a slash, and each cell's marks parted by dots. */
export const PACKED_POSITION = /^([A-Y.]{25})\/([A-Ya-y.]*)$/;

/** @type {Shelf<Puzzle>} A puzzle's id is "kind/hash". */
export const puzzles = {
  ...shelf("puzzles"),
  set(id, puzzle) {
    const save = (version) => writeRecord(`puzzles.${id}`, version);
    const isSaved = save(puzzle) || (hasHistory(puzzle) && save(withoutHistory(puzzle)));
    if (isSaved) shortenList(id);
    return isSaved;
  },
};

/** @param {Puzzle} puzzle */
export const isUnfinished = ({ play }) => play?.begun === true && !play.solved && !play.edited;

/** @type {(puzzle: Puzzle) => boolean} Earlier releases did not write `own`, so "Set by you" counts too. */
export const isOwn = ({ own, said }) => Boolean(own) || said === "Set by you";

/** @type {(puzzle: Puzzle) => boolean} Return whether a puzzle holds none of the user's work. A title may be theirs. */
const isSpare = (puzzle) => !(puzzle.play?.begun && !puzzle.play.solved) && !isOwn(puzzle) && !puzzle.title;
const hasHistory = (puzzle) => puzzle.play?.past?.length > 0;
const withoutHistory = (puzzle) => ({ ...puzzle, play: { ...puzzle.play, past: [] } });

function oldestFirst() {
  const all = puzzles.ids().map((id) => ({ id, puzzle: puzzles.get(id) ?? { at: 0 } }));
  return all.sort((one, other) => one.puzzle.at - other.puzzle.at);
}

/** List the writes that free room, in order: finished games' undo histories, other histories, and spare puzzles. */
function puzzleSavings() {
  const all = oldestFirst();
  const histories = all
    .filter(({ puzzle }) => hasHistory(puzzle))
    .sort((one, other) => Number(isUnfinished(one.puzzle)) - Number(isUnfinished(other.puzzle)))
    .map(({ id, puzzle }) => [`puzzles.${id}`, JSON.stringify(withoutHistory(puzzle))]);
  const spare = all.filter(({ puzzle }) => isSpare(puzzle)).map(({ id }) => [`puzzles.${id}`, null]);
  return [...histories, ...spare];
}

function shortenList(justSavedId) {
  const excess = puzzles.ids().length - MOST_RECENT;
  if (excess <= 0) return;
  const spare = oldestFirst().filter(({ id, puzzle }) => id !== justSavedId && isSpare(puzzle));
  for (const { id } of spare.slice(0, -FEWEST_SPARE).slice(0, excess)) puzzles.remove(id);
}

/** @type {(puzzle: Puzzle, id: string) => string} Earlier releases wrote "1" in `own`, and knew no versions. */
export const firstVersionOf = (puzzle, id) => (PUZZLE_ID.test(puzzle.own) ? puzzle.own : id);

const withIds = () => oldestFirst().map(({ id, puzzle }) => ({ ...puzzle, id }));

/** @type {(id: string) => ListedPuzzle[]} Return all the versions of a puzzle, with the latest first. */
export function versionsOf(id) {
  const first = firstVersionOf(puzzles.get(id) ?? {}, id);
  return withIds()
    .filter((puzzle) => firstVersionOf(puzzle, puzzle.id) === first)
    .reverse();
}

/**
 * Return a puzzle's record, brought up to date with what its page shows. `was` is the puzzle that it was made from.
 * What is made from the user's own puzzle is a version of it, and only its setter's page changes its title.
 * @type {(id: string, shown: Puzzle, was?: string) => Puzzle}
 */
export function asShown(id, shown, was) {
  const [record, earlier] = [puzzles.get(id), was && puzzles.get(was)];
  const updated = { ...record, ...shown, at: Date.now() };
  if (record && isOwn(record))
    return { ...updated, own: firstVersionOf(record, id), title: shown.setter ? shown.title : record.title };
  if (earlier && isOwn(earlier)) return { setter: earlier.setter, ...updated, own: firstVersionOf(earlier, was) };
  return shown.setter ? { ...updated, own: id } : updated;
}

/**
 * Return the puzzles that the home page lists: unfinished ones first, and then the latest. Of the user's own puzzle,
 * it lists only the version that was opened last.
 * @returns {ListedPuzzle[]}
 */
export function recentPuzzles() {
  const versions = withIds();
  const all = [...new Map(versions.map((puzzle) => [firstVersionOf(puzzle, puzzle.id), puzzle])).values()];
  const editedAt = new Map(versions.map(({ replaces, at }) => [replaces, at]));
  return all
    .filter(({ id, name }) => PUZZLE_ID.test(id) && typeof name === "string")
    .map((puzzle) => ({ ...puzzle, isBeforeEdit: editedAt.get(puzzle.id) > puzzle.at }))
    .sort((one, other) => Number(isUnfinished(other)) - Number(isUnfinished(one)) || other.at - one.at);
}

// Solved days, which outlast their puzzles' records
//
// A day that has just been solved gets its own key. The next page to load packs the day into its month, where it
// takes about 7 characters rather than 75:
//
//     days.uber/2026-12-02   {"at": …, "seconds": 250, "hints": 2}
//     months.uber/2026-12    {"at": …, "days": "97,250+2,,?"}
//
// There the 1st took 97 s, the 2nd 250 s and two hints, the 3rd is not solved, and the 4th was not timed.

export const DAY_KEY = /^(\w+\/)?\d{4}-\d\d-(0[1-9]|[12]\d|3[01])$/;
const PACKED_DAY = /^(?:\?|(\d+)(?:\+(\d+))?)$/;

/** @type {(puzzle: Puzzle) => string} Return 2026-12-25 for that day's classic puzzle, or uber/2026-12-25. */
export const dayKey = ({ day, style }) => (style ? `${style}/${day}` : day);
const monthOf = (day) => day.slice(0, -3);
const isTimed = (record) => Number.isFinite(record?.seconds) && record.seconds >= 0;

/** @returns {SolvedDay | null} The first of two records of one day, unless only the second has a time. */
function preferred(first, second) {
  if (!isTimed(first) && isTimed(second)) return second;
  return first ?? second ?? null;
}

function packDay(record) {
  if (!isTimed(record)) return "?";
  const seconds = Math.floor(record.seconds);
  return record.hints >= 1 ? `${seconds}+${Math.floor(record.hints)}` : seconds;
}

/** @returns {Map<string, SolvedDay>} */
function readMonth(month) {
  const packed = readRecord(`months.${month}`)?.days;
  const days = new Map();
  if (typeof packed !== "string") return days;
  for (const [index, text] of packed.split(",").entries()) {
    const [found, seconds, hints = 0] = PACKED_DAY.exec(text) ?? [];
    const day = `${month}-${String(index + 1).padStart(2, "0")}`;
    if (found && DAY_KEY.test(day)) days.set(day, seconds ? { seconds: Number(seconds), hints: Number(hints) } : {});
  }
  return days;
}

function writeMonth(month, days, savings) {
  if (!days.size) return write(`months.${month}`, null);
  const packed = [];
  for (const [day, record] of days) packed[Number(day.slice(-2)) - 1] = packDay(record);
  return writeRecord(`months.${month}`, { days: packed.join() }, savings);
}

function unpackedDays() {
  const days = keysAfter("days.").filter((day) => DAY_KEY.test(day) && readRecord(`days.${day}`));
  return new Map(days.map((day) => [day, readRecord(`days.${day}`)]));
}

export const solvedDays = {
  all() {
    const days = new Map(keysAfter("months.").flatMap((month) => [...readMonth(month)]));
    for (const [day, record] of unpackedDays()) days.set(day, preferred(days.get(day), record));
    return days;
  },

  /** @returns {string[]} */
  ids: () => [...solvedDays.all().keys()],

  get: (day) => (DAY_KEY.test(day) ? preferred(readMonth(monthOf(day)).get(day), readRecord(`days.${day}`)) : null),

  /** @type {(day: string, record: SolvedDay) => boolean} Record the day, but never replace a time that is kept. */
  set(day, record) {
    const kept = solvedDays.get(day);
    return preferred(kept, record) === kept || writeRecord(`days.${day}`, record);
  },

  remove(day) {
    if (!DAY_KEY.test(day)) return;
    write(`days.${day}`, null);
    const days = readMonth(monthOf(day));
    if (days.delete(day)) writeMonth(monthOf(day), days, () => []);
  },

  /** @type {(added: Map<string, SolvedDay>) => boolean} Add days to their months, and return whether all fitted. */
  merge(added) {
    const months = new Map();
    for (const day of added.keys()) {
      if (DAY_KEY.test(day)) months.set(monthOf(day), [...(months.get(monthOf(day)) ?? []), day]);
    }
    let isAllSaved = true;
    for (const [month, days] of months) {
      const kept = readMonth(month);
      for (const day of days) kept.set(day, preferred(solvedDays.get(day), added.get(day)));
      // A day's own key is removed only once its month is saved, unless the month needs that very room.
      const savings = () => [...days.map((day) => [`days.${day}`, null]), ...puzzleSavings()];
      if (writeMonth(month, kept, savings)) days.forEach((day) => write(`days.${day}`, null));
      else isAllSaved = false;
    }
    return isAllSaved;
  },

  /** @returns {boolean} */
  pack: () => solvedDays.merge(unpackedDays()),
};

solvedDays.pack();

// The store as a whole

/** Every shelf but the solved days. Writing a puzzle to this one does not shorten the list. */
export const shelves = { puzzles: shelf("puzzles"), drafts, choices };

/** Run `writeAll`, which returns whether all its writes fitted. If they did not, put everything back as it was. */
export function allOrNothing(writeAll) {
  const originals = new Map(keysAfter("").map((key) => [key, read(key)]));
  if (writeAll()) return true;
  // All that changed goes first, so that there is room for what comes back.
  for (const key of keysAfter("")) if (read(key) !== originals.get(key)) write(key, null);
  for (const [key, text] of originals) if (read(key) === null) write(key, text);
  return false;
}

let persisting = null;

/** Ask the browser not to erase this site's storage by itself. Some browsers ask the user, so a page asks once. */
export const askToPersist = () => (persisting ??= navigator.storage?.persist?.().catch(() => false));

export const isAnythingKept = () => keysAfter("").length > 0;

/** Remove everything. Return a function that puts it back beside any newer records, and says whether it all fitted. */
export function forgetAll() {
  const days = solvedDays.all();
  const texts = keysAfter("").map((key) => [key, read(key)]);
  for (const [key] of texts) write(key, null);
  return () => {
    const hasDays = solvedDays.merge(days);
    const missing = texts.filter(([key]) => !/^(days|months)\./.test(key) && read(key) === null);
    return missing.map(([key, text]) => writeMakingRoom(key, text)).every(Boolean) && hasDays;
  };
}

/** Run the listener now, and whenever another page may have changed what is kept. */
export function onKept(listener) {
  listener();
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

/** Run the listener whenever this page has written. The browser's own event tells only the other tabs. */
export const onStored = (listener) => addEventListener("stored", listener);
