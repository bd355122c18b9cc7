// Workers inside the sandboxed frame. All that one sends may be the program's doing, so it is only ever text.

/** @typedef {{ out: string, err: string, reply?: RunReply, seconds: number } & RunFacts} Run */

/**
 * @typedef {object} SandboxWorker
 * @property {(job: WorkerJob, seconds: number, signal?: AbortSignal) => Promise<Run>} ask
 * @property {() => void} end
 */

const KEPT_CHARACTERS = 100_000; // of each end of each stream

export class Sandbox {
  #frame = Object.assign(document.createElement("iframe"), { hidden: true, sandbox: "allow-scripts" });
  #ready = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
  #count = 0;

  /** @param {string} url */
  constructor(url) {
    this.#frame.src = url;
    document.body.append(this.#frame);
  }

  /**
   * Resolves to a worker that runs this script.
   * @param {string} script
   * @returns {Promise<SandboxWorker>}
   */
  async start(script) {
    await this.#ready;
    const { port1: port, port2 } = new MessageChannel();
    const id = this.#count++;
    const tell = (message, ports) => this.#frame.contentWindow.postMessage({ id, ...message }, "*", ports);
    tell({ script }, [port2]);
    return {
      ask: (job, seconds, signal) => ask(port, job, seconds, signal),
      end() {
        port.close();
        tell({});
      },
    };
  }
}

/**
 * Resolves to what it printed and its reply, which is missing if it took too long.
 * @param {MessagePort} port
 * @param {WorkerJob} job
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<Run>}
 */
function ask(port, job, seconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const printed = { out: "", err: "" };
    /** @type {RunFacts} */
    const facts = { read: [], lacked: [], refused: [], quoted: [] };
    const began = performance.now();
    const abort = () => reject(signal.reason);
    const finish = (reply) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      resolve({ ...printed, ...facts, reply, seconds: (performance.now() - began) / 1000 });
    };
    const timer = setTimeout(finish, 1000 * seconds);
    signal?.addEventListener("abort", abort);
    port.onmessage = ({ data }) => {
      if (data.reply) return finish(data.reply);
      if (Object.hasOwn(facts, data.kind)) return facts[data.kind].push(String(data.fact));
      const stream = data.stream === "err" ? "err" : "out";
      const all = printed[stream] + String(data.text);
      printed[stream] =
        all.length > 3 * KEPT_CHARACTERS ? `${all.slice(0, KEPT_CHARACTERS)}\n${all.slice(-KEPT_CHARACTERS)}` : all;
    };
    port.postMessage(job);
  });
}
