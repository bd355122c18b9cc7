// Node's readline, for a stream that is no terminal. npm has no build of it for browsers.
/* global nodeModule, timers, watched */
/* exported createInterface */

const LINE_END = /\r\n|\n|\r/;

function createInterface(options, secondArgument) {
  const { input, output } = options.input ? options : { input: options, output: secondArgument };
  const reader = new (nodeModule("events").EventEmitter)();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const unread = []; // for a loop over the lines
  let unfinished = "";
  let endedInReturn = false;
  let answer = null;
  let wake = () => {};

  function give(line) {
    const asked = answer;
    answer = null;
    if (asked) return asked(line);
    unread.push(line);
    wake();
    reader.emit("line", line);
  }

  function take(chunk) {
    if (reader.closed) return;
    const text = typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
    const lines = (unfinished + (endedInReturn ? text.replace(/^\n/, "") : text)).split(LINE_END);
    [unfinished, endedInReturn] = [lines.pop(), text.endsWith("\r")];
    lines.forEach(give);
  }

  function close() {
    if (reader.closed) return;
    reader.closed = true;
    wake();
    reader.emit("close");
  }

  function question(prompt, ...rest) {
    if (reader.closed) throw Object.assign(new Error("readline was closed"), { code: "ERR_USE_AFTER_CLOSE" });
    output?.write(prompt);
    const callback = rest.find((each) => typeof each === "function");
    return callback ? void (answer = callback) : new Promise((resolve) => (answer = resolve));
  }

  async function* eachLine() {
    while (unread.length || !reader.closed) {
      if (unread.length) yield unread.shift();
      else await new Promise((resolve) => (wake = () => resolve(null)));
    }
  }

  // A real file is read only after the promises in hand have settled, and memfs does not wait for that.
  input.on("data", (chunk) => timers.setImmediate(take, chunk));
  input.on("end", () =>
    timers.setImmediate(() => {
      if (unfinished && !reader.closed) give(unfinished);
      close();
    }),
  );
  const methods = { close, question, prompt() {}, setPrompt() {}, [Symbol.asyncIterator]: eachLine };
  return watched("readline.Interface", Object.assign(reader, { input, output, closed: false }, methods));
}
