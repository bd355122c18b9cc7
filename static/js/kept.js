// What this browser keeps, in format 1. docs/hosting.md describes it, and a later format must migrate it.
// Each record has a key of its own, so tabs that write different ones cannot wipe each other's.
// Storage may be blocked, full or damaged: then reading finds nothing, and writing returns false.

const PREFIX = "gridlight.1.";

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** Records by id. Past `most` of them, or `room` characters, the oldest go, and the precious ones last. */
function shelf(name, { most, room, isPrecious = () => false }) {
  const prefix = `${PREFIX}${name}.`;
  const ids = () => attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  const text = (id) => attempt(() => localStorage.getItem(prefix + id), null);
  const remove = (id) => attempt(() => localStorage.removeItem(prefix + id));

  function get(id) {
    const record = attempt(() => JSON.parse(text(id)), null);
    return Number.isFinite(record?.at) ? record : null;
  }

  function trim(spared) {
    const sizes = new Map(ids().map((id) => [id, id.length + (text(id)?.length ?? 0)]));
    let used = [...sizes.values()].reduce((sum, size) => sum + size, 0);
    const fits = () => sizes.size <= most && used <= room;
    if (fits()) return;
    const worth = [...sizes.keys()].filter((id) => id !== spared).map((id) => ({ id, record: get(id) ?? { at: 0 } }));
    worth.sort((one, other) => isPrecious(one.record) - isPrecious(other.record) || one.record.at - other.record.at);
    for (const { id } of worth) {
      if (fits()) return;
      used -= sizes.get(id);
      sizes.delete(id);
      remove(id);
    }
  }

  function set(id, record) {
    const written = JSON.stringify({ at: Date.now(), ...record });
    if (written.length > room || !attempt(() => localStorage.setItem(prefix + id, written) ?? true, false)) return false;
    trim(id);
    return true;
  }

  return {
    ids,
    get,
    set,
    remove,
    update: (id, changes) => set(id, { ...get(id), ...changes, at: Date.now() }),
  };
}

export const isUnfinished = (puzzle) => puzzle.play?.begun === true && !puzzle.play.solved && !puzzle.play.edited;

/** By "kind/id". */
export const puzzles = shelf("puzzles", { most: 300, room: 600_000, isPrecious: isUnfinished });
/** The days whose puzzle was solved, by date. They outlast the puzzles' own records. */
export const solvedDays = shelf("days", { most: 3000, room: 100_000 });
/** By the path of the form's page. */
export const drafts = shelf("drafts", { most: 10, room: 1_600_000 });

/** Run now, and whenever what is kept may have changed behind this page's back. */
export function onKept(listener) {
  listener();
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}
