// What each language's worker begins with. The page joins these files into one script, inside one function, so
// that a program can reach none of it.
/* exported serve, write */

const MOST_MESSAGES = 500;
const KEPT_CHARACTERS = 100_000;

/** @type {MessagePort} */
let port;
let sent = 0;
let held = { out: "", err: "" };

/**
 * What is printed goes at once, since the run may never end. Of a flood, only the end goes, later.
 * @param {"out" | "err"} stream
 * @param {string} text
 */
function write(stream, text) {
  if (sent++ < MOST_MESSAGES) return port.postMessage({ stream, text: text.slice(-KEPT_CHARACTERS) });
  held[stream] += text;
  if (held[stream].length > 2 * KEPT_CHARACTERS) held[stream] = `\n${held[stream].slice(-KEPT_CHARACTERS)}`;
}

/**
 * Answer each of the page's messages with what `handle` resolves to.
 * @param {(job: RunJob & Partial<PythonStart>) => Promise<RunReply>} handle
 */
function serve(handle) {
  self.addEventListener(
    "message",
    (/** @type {MessageEvent} */ first) => {
      [port] = first.ports;
      self.postMessage = () => {};
      port.onmessage = async ({ data }) => {
        const reply = await handle(data).catch((error) => ({ failure: String(error) }));
        for (const [stream, text] of Object.entries(held)) if (text) port.postMessage({ stream, text });
        [sent, held] = [0, { out: "", err: "" }];
        port.postMessage({ reply });
      };
    },
    { once: true },
  );
}
