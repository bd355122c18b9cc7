// The event loop. Timers fire in their order but with no wait, and the program has ended when nothing is left to do.
/* exported timers, runLoop, trackBrowserWork */

const realTimeout = setTimeout.bind(self);
const waiting = new Set();
const browserWork = new Set();
let now = 0;
let timersMade = 0;

class Timer {
  id = ++timersMade;
  isReferenced = true;

  constructor(action, delay, repeats) {
    this.action = action;
    this.delay = delay;
    this.repeats = repeats;
    this.refresh();
  }

  refresh() {
    this.at = now + this.delay;
    waiting.add(this);
    return this;
  }

  ref = () => Object.assign(this, { isReferenced: true });
  unref = () => Object.assign(this, { isReferenced: false });
  hasRef = () => this.isReferenced;
  [Symbol.toPrimitive] = () => this.id;
}

const clearTimer = (given) => waiting.forEach((timer) => timer.id === Number(given) && waiting.delete(timer));
const setTimer =
  (repeats) =>
  (action, delay, ...values) =>
    new Timer(() => action(...values), Math.max(Number(delay) || 0, 1), repeats);

const timers = {
  setTimeout: setTimer(false),
  setInterval: setTimer(true),
  setImmediate: (action, ...values) => new Timer(() => action(...values), 0, false),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  clearImmediate: clearTimer,
};
// util.promisify(setTimeout) looks for this.
timers.setTimeout[Symbol.for("nodejs.util.promisify.custom")] = (delay, value) =>
  new Promise((resolve) => timers.setTimeout(resolve, delay, value));

/** What the browser does for a program outside its thread, such as reading a Blob, keeps the program going too. */
function trackBrowserWork() {
  const methods = [
    [Blob.prototype, ["text", "arrayBuffer", "bytes"]],
    [Response.prototype, ["text", "arrayBuffer", "bytes", "blob", "json"]],
    [WebAssembly, ["compile", "instantiate"]],
  ];
  for (const [owner, names] of /** @type {[object, string[]][]} */ (methods)) {
    for (const name of names.filter((each) => owner[each])) {
      const real = owner[name];
      owner[name] = function (...given) {
        const work = real.apply(this, given).finally(() => browserWork.delete(work));
        browserWork.add(work);
        return work;
      };
    }
  }
}

/**
 * Resolves when the program has nothing left to do.
 * @param {(error: unknown) => void} onError
 */
async function runLoop(onError) {
  // A message arrives once all promises that can have settled, and sooner than a real timer fires.
  const { port1, port2 } = new MessageChannel();
  const settled = () => new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(null)));
  const isWaiting = () => [...waiting].some((timer) => timer.isReferenced);
  for (await settled(); browserWork.size || isWaiting(); await settled()) {
    if (browserWork.size) continue;
    const timer = [...waiting].reduce((first, each) => (each.at < first.at ? each : first));
    now = timer.at;
    waiting.delete(timer);
    if (timer.repeats) timer.refresh();
    try {
      timer.action();
    } catch (error) {
      onError(error);
    }
  }
  await new Promise((resolve) => realTimeout(resolve)); // a rejection is reported a little later
}
