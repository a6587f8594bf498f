// One Python in one worker, as the page sees it.
import { asset, fetchInOrder, scriptAddress } from "./assets.js";
import { PythonError } from "./error.js";
import { prelude } from "./pyodide/prelude.js";
import { Unpacker } from "./unpacker.js";

/**
 * @typedef {object} Step
 * @property {"begin" | "resume" | "drop"} step
 * @property {number} id
 * @property {string} [name]
 * @property {string} [args]
 * @property {Uint8Array} [bytes]
 *
 * @typedef {object} Reply What `cutline/browser/worker.py` answers.
 * @property {any} [value]
 * @property {number} [share]
 * @property {string} [missing]
 * @property {string} [module]
 * @property {{kind: import("./error.js").Kind, message: string, field?: string, trace?: string}} [error]
 */

const START_LIMIT = 60_000; // Milliseconds for Python to start, once its files have come.
const PACKED = ["python.wasm", "python.memory"];
const NEEDS = ["WebAssembly", "DecompressionStream"];
const TOO_OLD =
  "This browser is too old, or it has WebAssembly turned off. Update it, or use another browser.";

// A `data:` worker runs from a disk too, and has an origin of its own, so it has none of the
// host's cookies or storage.
const LAUNCHER = `onmessage = ({ data, ports: [port] }) => {
  onmessage = null;
  import(data).then((m) => m.serve(port)).catch((e) => port.postMessage({ failure: String(e) }));
}`;

/** @param {string} name */
const bufferOf = async (name) => (await asset(name)).buffer;

export class Interpreter {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Unpacker | undefined} */
  #unpacker;
  /** @type {Map<string, Promise<ArrayBuffer>>} The files of its start, which wait to be asked for. */
  #files = new Map();
  #channel = new MessageChannel();
  #port = this.#channel.port1;
  #timer = 0;
  /** @type {(reply: any) => void} */
  #resolve = () => {};
  /** @type {(error: PythonError) => void} */
  #reject = () => {};
  /** @type {((data: any) => void) | undefined} */
  #onTell;
  isReady = false;

  constructor() {
    /** Rejects with the reason if Python cannot start. */
    this.ready = this.#answer();
    this.ready.catch(() => this.end());
    this.#port.onmessage = ({ data }) => this.#receive(data);
    this.#launch().catch((error) => this.#fail(error));
  }

  /**
   * Take one step. The next must wait for its reply.
   * @param {Step} step
   * @param {(data: any) => void} [onTell]
   * @returns {Promise<Reply>}
   */
  run(step, onTell) {
    this.#onTell = onTell;
    this.#port.postMessage(step);
    return this.#answer();
  }

  /** @param {number} id A paused job. */
  drop(id) {
    this.#port.postMessage({ step: "drop", id });
  }

  /** End the worker, whatever it is doing. A step that was running is never answered. */
  end() {
    clearTimeout(this.#timer);
    this.#port.onmessage = null;
    this.#port.close();
    this.#worker?.terminate();
    this.#unpacker?.end();
  }

  #answer() {
    return new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
  }

  async #launch() {
    if (!NEEDS.every((name) => name in globalThis)) throw new PythonError("unavailable", TOO_OLD);
    const address = `data:text/javascript,${encodeURIComponent(prelude() + LAUNCHER)}`;
    const worker = new Worker(address, { type: "module" });
    this.#worker = worker;
    worker.onerror = (event) => {
      event.preventDefault();
      if (!this.isReady) this.#fail(event.message ?? "the browser or the host blocked its worker");
    };
    const unpacker = new Unpacker((cause) => this.#fail(cause));
    this.#unpacker = unpacker;
    const script = scriptAddress("worker.js");
    const fetched = fetchInOrder(PACKED);
    for (const name of PACKED) this.#files.set(name, unpacker.unpack(name));
    this.#files.set("packages.json", bufferOf("packages.json"));
    await Promise.all([
      fetched,
      script.then((url) => worker.postMessage(url, [this.#channel.port2])),
      Promise.all(this.#files.values()).then(() => unpacker.end()),
    ]);
    if (!this.isReady) this.#timer = setTimeout(() => this.#fail("it took too long"), START_LIMIT);
  }

  /** @param {any} message */
  #receive({ reply, ready, failure, download, name, told }) {
    if (download) this.#send(download, name);
    else if (told) this.#onTell?.(JSON.parse(told));
    else if (failure) this.#fail(failure);
    else if (ready) {
      clearTimeout(this.#timer);
      this.isReady = true;
      this.#resolve(undefined);
    } else this.#resolve(typeof reply === "string" ? JSON.parse(reply) : { value: reply });
  }

  /**
   * Hand the worker an asset that it asked for. A port would copy the bytes, where this moves them.
   * @param {number} download
   * @param {string} name
   */
  async #send(download, name) {
    const forStart = this.#files.get(name);
    try {
      const content = await (forStart ?? bufferOf(name));
      this.#worker?.postMessage({ download, content }, [content]);
    } catch (error) {
      if (forStart) this.#fail(error);
      else this.#worker?.postMessage({ download, error: String(error) });
    }
  }

  /** @param {unknown} cause */
  #fail(cause) {
    if (cause instanceof PythonError) return this.#reject(cause);
    const reason = String(cause).trim().split("\n").at(-1)?.slice(0, 200).replace(/\.$/, "");
    this.#reject(
      this.isReady
        ? new PythonError("crashed", `Python crashed, and was started again (${reason}).`)
        : new PythonError("unavailable", `The reason: ${reason}.`),
    );
  }
}
