// A cell's cost function, for as long as the explorer uses it.

import { PythonError, python } from "../python/bridge.js";
import { execute, explain } from "./execute.js";

/**
 * @typedef {import("./execute.js").Request} Request
 * @typedef {import("./output.js").Fault} Fault
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 */

export const BACK_TO_PRICES = "The charts are back on the built-in cost.";
const QUIET = 500; // Milliseconds with no new function, after which the old ones get a call of their own.

let runs = 0;
/** A key for Python to hold a run's function under. */
export const newKey = () => `cost:${++runs}`;

export class CellCost {
  /** The run that defined the function. @type {Request & {key: string} | null} */
  #run = null;
  /** The keys of functions that Python may let go of. @type {Set<string>} */
  #spent = new Set();
  #timer = 0;

  /**
   * @param {Explorer} explorer
   * @param {(fault: Fault) => void} onFailure Hears when the function fails in the explorer.
   */
  constructor(explorer, onFailure) {
    this.explorer = explorer;
    explorer.onCostError(async (error) => {
      const key = this.#run?.key;
      if (!key) return;
      const traced = python.call("cell.cost_fault", { key }).catch(() => null);
      this.#withdraw();
      onFailure((error.kind === "input" && (await traced)) || explain(error));
    });
    explorer.subscribe(() => {
      // Wait a turn, since the explorer may be about to say that the function failed.
      const run = this.#run;
      if (!run || this.inUse) return;
      setTimeout(() => run === this.#run && !this.inUse && this.#withdraw());
    });
  }

  /** The run whose function the explorer is using, if it is this cell's. */
  get inUse() {
    return this.#run?.key === this.explorer.state.cost ? this.#run : null;
  }

  /**
   * Hand a run's function to the explorer.
   * @param {Request & {key: string}} run
   * @param {AbortSignal} [signal] Ends the search, and the Python that is making it.
   * @returns {Promise<string[]>} The explorer's notes.
   */
  async adopt(run, signal = new AbortController().signal) {
    const { key, code } = run;
    // A new worker gets the function from the code that was run, never from a later edit.
    python.provide(key, async () => {
      const { has_cost, fault } = await execute({ ...run, ...this.surroundings(), check: null });
      const why = fault?.message ?? "Your code no longer defines cost.";
      if (!has_cost) throw new PythonError("input", why, "cost");
    });
    const previous = this.#run;
    this.#run = run;
    const stop = () => {
      this.release();
      python.stop();
    };
    const drawn = this.explorer.useCost({ key, code });
    this.#withdraw(previous);
    signal.addEventListener("abort", stop);
    const stopped = new Promise((resolve) => signal.addEventListener("abort", () => resolve(null)));
    const answer = await Promise.race([drawn.catch(() => null), stopped]);
    signal.removeEventListener("abort", stop);
    return answer?.notes ?? [];
  }

  /** Give the explorer its built-in prices back, if it is using this cell's function. */
  release() {
    if (this.inUse) this.explorer.useCost(null);
    this.#withdraw();
  }

  /** What a run sees of the explorer. */
  surroundings() {
    const { data, settings } = this.explorer.state;
    return { data, settings };
  }

  /** Have Python let go of a run's function. @param {string} key */
  forget(key) {
    this.#spent.add(key);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.withSpent("cell.forget").catch(() => {}), QUIET);
  }

  /**
   * Make a call that also lets go of the old functions. A drag has no time for two calls.
   * @type {typeof python.call}
   */
  async withSpent(name, args, options) {
    const spent = [...this.#spent];
    const reply = await python.call(name, { ...args, spent }, options);
    for (const key of spent) this.#spent.delete(key);
    return reply;
  }

  /** Make sure that a function can never run again unasked. */
  #withdraw(run = this.#run) {
    if (!run) return;
    if (run === this.#run) this.#run = null;
    python.withhold(run.key);
    this.forget(run.key);
  }
}
