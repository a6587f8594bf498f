// Unpacks Python's large files in a worker of their own, while Python's worker loads and links.
import { asset, scriptAddress } from "./assets.js";

export class Unpacker {
  /** @type {Promise<Worker>} */
  #worker;

  /** @param {(cause: unknown) => void} onFailure Hears of a failure inside the worker. */
  constructor(onFailure) {
    this.#worker = scriptAddress("unpack.js").then((address) => {
      const worker = new Worker(address, { type: "module" });
      worker.onerror = (event) => {
        event.preventDefault();
        onFailure(event.message ?? "the browser or the host blocked its worker");
      };
      return worker;
    });
  }

  /**
   * @param {string} name An asset that Zstandard packed.
   * @returns {Promise<ArrayBuffer>}
   */
  async unpack(name) {
    const [worker, { buffer }] = await Promise.all([this.#worker, asset(name)]);
    worker.postMessage({ name, content: buffer }, [buffer]);
    return new Promise((resolve) => {
      worker.addEventListener("message", ({ data }) => data.name === name && resolve(data.content));
    });
  }

  end() {
    this.#worker.then((worker) => worker.terminate()).catch(() => {}); // `unpack` says why not.
  }
}
