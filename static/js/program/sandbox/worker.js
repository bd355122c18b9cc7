// What each language's worker begins with. The page joins these files into one script, inside one function, so
// that a program can reach none of it.
/* exported serve, write, report, lack, finish */

const MOST_MESSAGES = 500;
const KEPT_CHARACTERS = 100_000;

/** @type {MessagePort} */
let port;
/** What is known of the job in hand. It is null once the job has been answered. */
let current = null;

/**
 * What is printed goes at once, since the run may never end. Of a flood, only the end goes, later.
 * @param {"out" | "err"} stream
 * @param {string | Uint8Array} data
 */
function write(stream, data) {
  if (!current) return;
  const { held, decoders } = current;
  const text = typeof data === "string" ? data : decoders[stream].decode(data, { stream: true });
  if (current.sent++ < MOST_MESSAGES) return port.postMessage({ stream, text: text.slice(-KEPT_CHARACTERS) });
  held[stream] += text;
  if (held[stream].length > 2 * KEPT_CHARACTERS) held[stream] = `\n${held[stream].slice(-KEPT_CHARACTERS)}`;
}

/**
 * Tell the page of something that the program was seen to do. This too goes at once, but only the first time.
 * @param {keyof RunFacts} kind
 * @param {string} fact
 */
function report(kind, fact) {
  const known = current && (current.facts[kind] ??= new Set());
  if (!known || known.has(fact) || known.size >= MOST_MESSAGES) return;
  known.add(fact);
  port.postMessage({ kind, fact });
}

/**
 * The program asked for something that is not here. finding.js has the words for each `cannot`.
 * @param {string} cannot
 * @param {string} [name]
 */
const lack = (cannot, name = "") => report("lacked", `${cannot} ${name}`);

/**
 * Answer the job in hand. Whatever the program does after this is ignored.
 * @param {RunReply} reply
 */
function finish(reply) {
  if (!current) return;
  for (const [stream, text] of Object.entries(current.held)) if (text) port.postMessage({ stream, text });
  current = null;
  port.postMessage({ reply });
}

/**
 * Answer each of the page's messages with what `handle` resolves to.
 * @param {(job: any) => Promise<RunReply>} handle
 */
function serve(handle) {
  self.addEventListener(
    "message",
    (/** @type {MessageEvent} */ first) => {
      [port] = first.ports;
      self.postMessage = () => {};
      port.onmessage = async ({ data }) => {
        const decoders = { out: new TextDecoder(), err: new TextDecoder() };
        current = { sent: 0, held: { out: "", err: "" }, facts: {}, decoders };
        finish(await handle(data).catch((error) => ({ failure: String(error) })));
      };
    },
    { once: true },
  );
}
