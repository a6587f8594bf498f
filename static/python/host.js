// Keeps a Python running for the page, with a spare when one may soon be needed.
import { Interpreter } from "./interpreter.js";

/** @typedef {{state: "idle" | "loading" | "ready" | "failed", message: string}} Status */

export class Host {
  /** @type {Status} */
  status = { state: "idle", message: "" };
  /** @type {Interpreter | undefined} */
  current;
  /** @type {Interpreter | undefined} */
  #spare;
  /** @type {Set<(status: Status) => void>} */
  watchers = new Set();

  /** End the current Python, if there is one, and start another. */
  replace() {
    this.current?.end();
    const next = this.#spare ?? new Interpreter();
    this.current = next;
    this.#spare = undefined;
    if (!next.isReady) this.#report("loading", "Python is loading.");
    next.ready.then(
      () => this.current === next && this.#report("ready", "Python is ready."),
      (error) => this.current === next && this.#report("failed", error.message),
    );
  }

  /** Start the next Python now, so that Stop does not have to wait for it. */
  prepareSpare() {
    if (this.#spare) return;
    const spare = new Interpreter();
    this.#spare = spare;
    spare.ready.catch(() => {
      if (this.#spare === spare) this.#spare = undefined;
    });
  }

  /**
   * @param {Status["state"]} state
   * @param {string} message
   */
  #report(state, message) {
    this.status = { state, message };
    for (const watcher of this.watchers) watcher(this.status);
  }
}
