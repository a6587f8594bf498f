// A file on its way into Python, from when the dialog opens until it closes.
import { python } from "../python/bridge.js";

/**
 * @typedef {import("./types.js").Choice} Choice
 * @typedef {import("../python/bridge.js").Options} Options
 * @typedef {import("../explorer/types.js").Source} Source
 */

let accepted = 0;

export class Upload {
  /** What the user has said. Python suggests the rest, and asks where it is in doubt. @type {Choice} */
  said = {};
  /** The same with the suggestions, as the dialog shows it. @type {Choice} */
  choice = {};
  /** @type {string[]} */
  names = [];
  /** Whether the answers are named for the score's model, so that another score needs others. */
  answersFollowScore = false;
  #life = new AbortController();
  #step = new AbortController();
  #onProgress;

  /** @param {File} file @param {Options["onProgress"]} onProgress */
  constructor(file, onProgress) {
    this.file = file;
    this.#onProgress = onProgress;
  }

  /** End the last piece of work. @returns {AbortSignal} The signal for the next. */
  nextStep() {
    this.#step.abort();
    this.#step = new AbortController();
    return this.#step.signal;
  }

  /**
   * @param {string} name
   * @param {object} args
   * @param {Options} [options]
   */
  call(name, args, options = {}) {
    const usual = { signal: this.#step.signal, onProgress: this.#onProgress };
    return python.call(name, args, { ...usual, ...options });
  }

  /** @returns {Promise<Uint8Array>} The file's content, unless it is too large. */
  async read() {
    await this.call("opener.measure", { size: this.file.size });
    const bytes = new Uint8Array(await this.file.arrayBuffer());
    this.#life.signal.throwIfAborted();
    this.file = new File([bytes], this.file.name);
    return bytes;
  }

  /** Hand the file to Python. @param {Uint8Array} bytes @returns {Promise<boolean>} False for a record. */
  hand(bytes) {
    const { file } = this;
    const take = () => {
      const args = { name: file.name, sheet: this.said.sheet ?? null };
      return this.call("opener.take", args, { bytes, signal: this.#life.signal });
    };
    python.provide("upload", take);
    return take();
  }

  /**
   * Make the golden set, and let Python get it back after a restart. Nothing shows it yet.
   * @param {(source: Source) => Promise<void>} use If this fails, the set is let go.
   */
  async accept(use) {
    const data = `data:file ${++accepted}`;
    try {
      const bytes = await this.call("opener.accept", { choice: this.choice, data });
      python.provide(data, () => python.call("opener.restore", { data }, { bytes }));
      const source = await this.call("explorer.describe_file", { data });
      const account = await this.call("opener.account", { choice: this.choice });
      await use({ ...source, story: `${source.story} ${account}` });
    } catch (error) {
      release(data);
      throw error;
    }
  }

  /** End all work on the file, even a step that would hold Python for long. */
  end() {
    this.#step.abort();
    this.#life.abort();
    python.reclaim();
    release("upload");
  }
}

/** Free what Python holds under a key, and the page's copy of it. @param {string} key */
export function release(key) {
  python.withhold(key);
  python.call("opener.release", { key }).catch(() => {}); // Without a Python, nothing is held.
}
