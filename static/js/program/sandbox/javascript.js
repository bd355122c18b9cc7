// JavaScript's worker, which runs the program once. The page has turned its files into CommonJS.
/* global serve, nodeFor, Exit */

const NEEDS_PROCESSES = ["worker_threads", "child_process", "cluster"];
const evaluate = eval; // by another name it sees only the globals
const realTimeout = setTimeout.bind(self);

/** Resolves once all promises that can have settled. */
const settled = () => new Promise((resolve) => realTimeout(resolve));

/** Timers fire in their order but with no wait, and the program has ended when none is left. */
function fakeTimers() {
  const timers = new Set();
  let now = 0;
  const set =
    (repeats) =>
    (action, delay = 0, ...values) => {
      const timer = {
        at: now + delay,
        action: () => action(...values),
        delay,
        repeats,
        unref: () => timers.delete(timer),
      };
      timers.add(timer);
      return timer;
    };
  const clear = (timer) => timers.delete(timer);
  Object.assign(self, {
    setTimeout: set(false),
    setImmediate: set(false),
    setInterval: set(true),
    clearTimeout: clear,
    clearInterval: clear,
  });
  return async (hasEnded) => {
    for (await settled(); timers.size && !hasEnded(); await settled()) {
      const timer = [...timers].reduce((first, each) => (each.at < first.at ? each : first));
      now = timer.at;
      timers.delete(timer);
      if (timer.repeats) timers.add(Object.assign(timer, { at: now + timer.delay }));
      timer.action();
    }
  };
}

/**
 * @param {RunJob} job
 * @param {ReturnType<typeof nodeFor>["modules"]} modules
 */
function loader(job, modules) {
  const loaded = new Map();

  function load(name) {
    const module = { exports: {} };
    loaded.set(name, module);
    const meta = {
      url: `file:///aoc/${name}`,
      dirname: "/aoc",
      dir: "/aoc",
      filename: `/aoc/${name}`,
      main: name === job.main,
      resolve: String,
    };
    // On the program's first line, so that its line numbers hold. Only the main file may await at its top level.
    const opening = `(function (module, exports, require, __dirname, __filename, __meta__) { return (${name === job.main ? "async " : ""}() => {`;
    const body = evaluate(`${opening}${job.scripts[name]}\n})() })\n//# sourceURL=${encodeURIComponent(name)}`);
    require.main ??= module;
    return body.call(module.exports, module, module.exports, require, meta.dirname, meta.filename, meta);
  }

  function require(path) {
    const bare = path.replace(/^node:/, "");
    if (bare === "module") return { createRequire: () => require };
    if (Object.hasOwn(modules, bare)) return modules[bare];
    const stem = (file) =>
      file
        .split("/")
        .pop()
        .replace(/\.[cm]?[jt]s$/, "");
    const isOwn = /^[.~#/]|^@\//.test(path);
    const name = [stem(path), ...(isOwn && !/\.\w+$/.test(path) ? ["index"] : [])]
      .map((each) => Object.keys(job.scripts).find((file) => stem(file) === each))
      .find(Boolean);
    if (!name && /\.(txt|in|input)$/.test(path)) return modules.fs.readFileSync(path, "utf8");
    if (!name) {
      const cannot = NEEDS_PROCESSES.includes(bare) ? "fork" : isOwn ? "import" : "have";
      throw Object.assign(new Error(`Cannot find module '${path}'`), {
        cannot,
        wanted: isOwn ? path.split("/").pop() : path,
      });
    }
    if (!loaded.has(name)) load(name);
    return loaded.get(name).exports;
  }

  require.main = undefined; // until the first file loads
  return load;
}

/**
 * @param {any} error Whatever the program threw.
 * @param {RunJob} job
 * @returns {RunReply}
 */
function ending(error, job) {
  if (error instanceof Exit) return { status: error.status };
  const lengths = new Map(
    Object.entries(job.scripts).map(([name, script]) => [encodeURIComponent(name), script.split("\n").length]),
  );
  const isTheirs = (/** @type {string[]} */ [, file, line]) => Number(line) <= lengths.get(file);
  const frames = [...String(error?.stack).matchAll(/([^\s(@/]+):(\d+):\d+\)?$/gm)].filter(isTheirs);
  const said = [
    error instanceof Error ? String(error) : `Uncaught error: ${error}`,
    ...frames.slice(0, 4).map(([, file, line]) => `    at ${file}:${line}`),
  ].join("\n");
  return {
    status: 1,
    error: said,
    trace: said,
    line: Number(frames.find(([, file]) => file === encodeURIComponent(job.main))?.[2]),
    cannot: error?.cannot,
    name: error?.wanted,
    isTooDeep: /call stack size|too much recursion/.test(said),
  };
}

serve(async (job) => {
  const drain = fakeTimers();
  const { modules, globals } = nodeFor(job, setTimeout);
  let end;
  const fail = (error) => (end ??= ending(error, job));
  Object.assign(self, globals, {
    Worker: function () {
      throw Object.assign(new Error("Workers cannot start here"), { cannot: "fork" });
    },
  });
  self.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    fail(event.reason);
  });
  try {
    loader(job, modules)(job.main).catch(fail);
    await drain(() => end);
    await settled(); // a rejection is reported a little later
  } catch (error) {
    fail(error);
  }
  return end ?? { status: 0 };
});
