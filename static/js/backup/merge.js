// Merges a backup into what this browser keeps. Merging the same backup again changes nothing.

import { allOrNothing, shelves, solvedDays } from "../kept.js";

/** @import { Backup } from "./file.js" */
/** @import { Play, Puzzle } from "../kept.js" */

const OTHER_DRAFT = "Restoring a backup brought two drafts together. Undo shows the other.";

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** Return the two records with the newer first. The browser's own wins a tie. */
const newerFirst = (here, restored) => (restored.at > here.at ? [restored, here] : [here, restored]);

/** @type {(play?: Play) => number[]} Return how far a game has got, with what matters most first. */
function reachOf(play) {
  const marks = play?.position?.split("/")[1]?.replaceAll(".", "") ?? "";
  return [play, play?.solved, play?.placed, marks.length].map((measure) => Number(measure) || Number(Boolean(measure)));
}

function isFurther(play, other) {
  const reach = reachOf(other);
  const leads = reachOf(play).map((measure, index) => measure - reach[index]);
  return leads.find(Boolean) > 0;
}

/** @type {(further?: Play, other?: Play) => Play | undefined} A board that the further game has not had is a rival. */
function mergedGame(further, other) {
  if (!other?.position) return further;
  const known = [further.position, ...(further.past ?? [])];
  const boards = [other.begun && other.position, ...(other.rivals ?? [])];
  const rivals = [
    ...new Set([...(further.rivals ?? []), ...boards.filter((board) => board && !known.includes(board))]),
  ];
  return { ...further, savePoint: further.savePoint ?? other.savePoint, rivals: rivals.length ? rivals : undefined };
}

/** A finish stands as it was. Until then, the longer time counts, and so does the help that either side had. */
function mergedEffort(further, other) {
  if (!further || !other) return further ?? other;
  if (further.done || other.done) return further.done ? further : other;
  return {
    ...further,
    seconds: further.seconds === null || other.seconds === null ? null : Math.max(further.seconds, other.seconds),
    hinted: [...new Set((further.hinted ?? "") + (other.hinted ?? ""))].join(""),
    filled: further.filled || other.filled,
  };
}

const MERGERS = {
  /** @type {(here: Puzzle, restored: Puzzle) => Puzzle} */
  puzzles(here, restored) {
    const [newer, older] = newerFirst(here, restored);
    const [further, other] = isFurther(older.play, newer.play) ? [older, newer] : [newer, older];
    const [play, effort] = [mergedGame(further.play, other.play), mergedEffort(further.effort, other.effort)];
    return { ...here, ...older, ...newer, play, effort };
  },

  /** The newer draft stays in its form, and the older one's texts are added to its undos. */
  drafts(here, restored) {
    const [newer, older] = newerFirst(here, restored);
    const undosOf = (draft) => [{ fields: draft.fields, said: OTHER_DRAFT }, draft.redo, ...(draft.undos ?? [])];
    const known = undosOf(newer).map((undo) => undo?.fields);
    const added = undosOf(older).filter((undo) => undo?.fields && !known.some((fields) => isSame(fields, undo.fields)));
    return added.length ? { ...newer, undos: [...(newer.undos ?? []), ...added.reverse()] } : newer;
  },

  choices: (here, restored) => newerFirst(here, restored)[0],
};

/**
 * Return the ids in each part that the backup added to or changed. If storage has no room for all of it, change
 * nothing and return null.
 * @type {(backup: Backup, here: Backup) => Record<string, string[]> | null}
 */
export function merge(backup, here) {
  const changes = Object.entries(MERGERS).map(([part, merged]) => {
    const records = Object.entries(backup[part]).map(([id, restored]) => [
      id,
      Object.hasOwn(here[part], id) ? merged(here[part][id], restored) : restored,
    ]);
    return { part, records: records.filter(([id, record]) => !isSame(record, here[part][id])) };
  });
  const days = Object.entries(backup.days).filter(
    ([day, { seconds }]) => !here.days[day] || (Number.isFinite(seconds) && !Number.isFinite(here.days[day].seconds)),
  );
  const writeAll = () =>
    solvedDays.merge(new Map(days)) &&
    changes.every(({ part, records }) => records.every(([id, record]) => shelves[part].set(id, record)));
  if (!allOrNothing(writeAll)) return null;
  const parts = [{ part: "days", records: days }, ...changes];
  return Object.fromEntries(parts.map(({ part, records }) => [part, records.map(([id]) => id)]));
}
