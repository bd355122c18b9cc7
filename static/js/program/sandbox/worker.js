// A worker's side of the conversation with the page, in either language.
//
// A module worker cannot start in a frame with no origin. So the page joins this file, inputs.js and a language's
// files into one script, inside one function: they share their names, and a program can reach none of them.
/* exported serve, write, report, lack, tell, finish */

const MOST_MESSAGES = 500;
const KEPT_CHARACTERS = 100_000;

/** @type {MessagePort} */
let port;
let current = null; // the state of the job in hand, or null once that job has been answered

/**
 * Send output to the page at once, since the run may never end. After many messages only the end of the output is
 * kept, and `finish` sends that.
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
 * Tell the page of something that the program did, the first time that the program does it.
 * @param {keyof RunFacts} kind
 * @param {string} fact
 */
function report(kind, fact) {
  if (!current) return;
  const known = (current.facts[kind] ??= new Set());
  if (known.has(fact) || known.size >= MOST_MESSAGES) return;
  known.add(fact);
  port.postMessage({ kind, fact });
}

/** Report that the program asked for something that is not here. finding.js has the words for each `cannot`. */
const lack = (cannot, name = "") => report("lacked", `${cannot} ${name}`);

/** Pass on a message of the mender's. */
const tell = (told) => port.postMessage({ told });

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
 * Answer each of the page's jobs with what `handle` resolves to.
 * @param {(job: any) => Promise<RunReply>} handle
 */
function serve(handle) {
  self.onmessage = ({ ports }) => {
    [port] = ports;
    self.onmessage = null;
    self.postMessage = () => {};
    port.onmessage = async ({ data }) => {
      const decoders = { out: new TextDecoder(), err: new TextDecoder() };
      current = { sent: 0, held: { out: "", err: "" }, facts: {}, decoders };
      finish(await handle(data).catch((error) => ({ failure: String(error) })));
    };
  };
}
