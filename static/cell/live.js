// Runs code as it is typed. One run goes on at a time, and only the newest code waits for the next.
// The explorer gets a function only after it has priced every threshold, so a bad one changes nothing.

import { python } from "../python/bridge.js";
import { newKey } from "./cost.js";

/**
 * @typedef {import("./output.js").Result} Result
 * @typedef {Result & {waits?: keyof typeof WAITS}} Trial `waits` says why the code needs Run.
 */

export const WAITS = {
  plots: "This code draws a plot, so it waits for Run.",
  installs: "This code loads a package, so it waits for Run.",
  overruns: "A run did not finish quickly, so the code now waits for Run.",
};
const PATIENCE = 300; // Milliseconds for which a search may keep newer code waiting.
const PRACTICES = 10; // For the whole page.

let practices = 0;

export class Live {
  /** Set by code that overran, so that each further key does not cost another Python. */
  isPaused = false;
  /** @type {string | null} */ #next = null;
  /** @type {AbortController | null} */ #work = null;
  #limit = { data: "", time: 0 };
  #cost;
  #onTrial;

  /**
   * @param {import("./cost.js").CellCost} cost
   * @param {(trial: Trial, code: string, data: string) => void} onTrial
   */
  constructor(cost, onTrial) {
    this.#cost = cost;
    this.#onTrial = onTrial;
  }

  /** Have Python practise, so that the first key is as quick as the rest. */
  async warmUp() {
    try {
      await this.#learnLimit();
      while (practices++ < PRACTICES && !this.#work) await python.call("practice.once");
    } catch {
      // A real run will meet the same trouble, and say what it is.
    }
  }

  /** @param {string} code */
  follow(code) {
    this.#next = code;
    if (!this.#work) this.#catchUp();
  }

  /** Let nothing come of the code that has been typed so far. */
  cancel() {
    this.#work?.abort();
    this.#work = this.#next = null;
  }

  async #catchUp() {
    this.#work = new AbortController();
    const { signal } = this.#work;
    let attempt = this.#begin(signal);
    while (attempt) {
      const { run, outcome } = attempt;
      const trial = await outcome;
      if (signal.aborted) return this.#cost.forget(run.key);
      attempt = this.#begin(signal); // Python works on that while this curve is drawn.
      const isGood = trial && !trial.fault && !trial.waits;
      if (isGood && trial.has_cost) this.#cost.adopt(run);
      else this.#cost.forget(run.key);
      if (isGood && !trial.has_cost) this.#cost.release();
      if (trial) this.#onTrial(trial, run.code, run.data);
      attempt ??= this.#begin(signal);
    }
    if (!signal.aborted) this.#work = null;
  }

  /** Send the code that waits, if any does. @param {AbortSignal} signal */
  #begin(signal) {
    if (this.#next === null) return null;
    const run = { code: this.#next, ...this.#cost.surroundings(), check: null, key: newKey() };
    this.#next = null;
    return { run, outcome: this.#try(run, signal) };
  }

  /**
   * @param {import("./execute.js").Request} run
   * @param {AbortSignal} signal
   * @returns {Promise<Trial | null>} Null if it gave way to newer code.
   */
  async #try({ code, data, settings, key }, signal) {
    if (this.isPaused) return { waits: "overruns" };
    const [call, began] = [new AbortController(), performance.now()];
    const cancel = () => call.abort();
    const onProgress = () =>
      this.#next !== null && performance.now() - began > PATIENCE && cancel();
    signal.addEventListener("abort", cancel);
    try {
      const advance = this.#cost.explorer.inAdvance(key ?? "");
      const args = { code, data, settings, key, request: advance.call };
      if (this.#limit.data !== data) await this.#learnLimit();
      const options = { signal: call.signal, timeLimit: this.#limit.time, onProgress };
      const { view, ...trial } = await this.#cost.withSpent("cell.run_live", args, options);
      if (view) advance.take(view);
      return trial;
    } catch (error) {
      const { kind, message } = /** @type {import("../python/error.js").PythonError} */ (error);
      if (kind === "cancelled" || signal.aborted) return null;
      if (kind !== "timeout" && kind !== "crashed") return { fault: { message } };
      this.isPaused = true;
      return { waits: "overruns" };
    } finally {
      signal.removeEventListener("abort", cancel);
    }
  }

  async #learnLimit() {
    const { data } = this.#cost.surroundings();
    this.#limit = { data, time: await python.call("cell.time_limit", { data, live: true }) };
  }
}
