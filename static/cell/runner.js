// Runs a cell's code, and keeps its output and status true to what the explorer uses.

import { BACK_TO_PRICES, CellCost } from "./cost.js";
import { execute, explain } from "./execute.js";
import { spoken } from "./output.js";

/** @typedef {import("./output.js").Result} Result */

const EDITED = "The charts use the code that you last ran. Press Run to use this code.";
const NOT_RUN = "This code has not run yet, so the charts use the built-in cost.";
const CLEARED = "cleared"; // Why a run was ended, when it must leave nothing behind.

let runs = 0;

export class Runner {
  /** Ends the run that is going on. @type {AbortController | null} */
  #running = null;
  /** The last run. @type {{code?: string, data?: string, result: Result}} */
  #last = { result: {} };
  #costWasInUse = false;
  #spec;
  #face;
  #cost;

  /**
   * @param {import("./cell.js").Spec} spec
   * @param {import("./face.js").Face} face
   * @param {import("../explorer/explorer.js").Explorer} [explorer]
   */
  constructor(spec, face, explorer) {
    this.#spec = spec;
    this.#face = face;
    this.#cost = explorer && new CellCost(explorer, (fault) => this.#costFailed(fault));
    explorer?.subscribe(() => this.#followExplorer());
  }

  get isRunning() {
    return this.#running !== null;
  }

  /** @param {string} code @returns {Promise<Result>} */
  async run(code) {
    this.#running = new AbortController();
    const { signal } = this.#running;
    const [face, cost, { source, check }] = [this.#face, this.#cost, this.#spec];
    face.showControls(true);
    face.say("Waiting for Python…");

    const key = `cost:${++runs}`;
    const alone = { data: source?.key ?? "", settings: source?.settings ?? {} };
    const request = { code, ...(cost?.surroundings() ?? alone), check, key: cost ? key : null };
    const result = await execute(request, {
      signal,
      onStatus: (status) => face.say(status),
      onPrint: (printed) => face.showPrinted(printed),
    });
    this.#last = { code, data: request.data, result: { ...result } };
    this.#amend({});

    let status = result.fault ? "The run did not finish." : "Done.";
    if (cost && result.has_cost) {
      face.say("Trying your function at every threshold…");
      const notes = await cost.adopt({ ...request, key }, signal);
      if (signal.aborted) this.#costFailed(explain({ kind: "stopped", message: "" }));
      this.#amend({ notes: [...notes, ...(result.notes ?? [])] });
      status = cost.inUse ? "Done. The charts use your function." : BACK_TO_PRICES;
    } else if (cost?.inUse && result.fault) {
      status += " The charts still use your last function.";
    } else if (cost?.inUse) {
      cost.release();
      status += ` ${BACK_TO_PRICES}`;
    }
    this.#running = null;
    face.showControls(false);
    if (signal.reason === CLEARED) {
      cost?.release();
      this.wipe("");
      return {};
    }
    face.say(status, spoken(this.#last.result));
    if (cost && request.data !== cost.surroundings().data) this.#followExplorer();
    return result;
  }

  stop() {
    this.#running?.abort();
  }

  /** Give the explorer its built-in prices back. */
  releaseCost() {
    this.#cost?.release();
  }

  /** End any run, and leave nothing of it or of earlier ones. */
  clear() {
    this.#running?.abort(CLEARED);
    this.releaseCost();
    this.wipe("");
  }

  /** The charts beside a cell must not seem to come from code that has not run.
   * @param {string} code The code on show. */
  sayIfNotRun(code) {
    const inUse = this.#cost?.inUse;
    const isExplained = this.#running || code === this.#last.code || code === inUse?.code;
    if (!this.#cost || isExplained) return;
    if (inUse) this.#face.say(EDITED);
    else if (code !== this.#spec.starter) this.#face.say(NOT_RUN);
  }

  /** Take away the output, which belongs to code or data that has gone. @param {string} status */
  wipe(status) {
    this.#last = { result: {} };
    this.#amend({});
    this.#face.say(status);
  }

  /** @param {Result} change */
  #amend(change) {
    Object.assign(this.#last.result, change);
    this.#face.showResult(this.#last.result, this.#last.code);
  }

  /**
   * Code may have read `cases`. So when the golden set changes, a function in use is defined
   * again, and any other output goes.
   */
  #followExplorer() {
    const [run, data] = [this.#cost?.inUse, this.#cost?.surroundings().data];
    const wasInUse = this.#costWasInUse;
    this.#costWasInUse = Boolean(run);
    if (this.#running) return;
    if (run && run.data !== data) this.run(run.code);
    else if (!run && wasInUse) this.#face.say(BACK_TO_PRICES);
    else if (this.#last.data && this.#last.data !== data) {
      this.wipe("The data has changed. Press Run to use it.");
    }
  }

  /** @param {import("./output.js").Fault} fault */
  #costFailed(fault) {
    this.#amend({ fault, passed: null });
    this.#face.say(BACK_TO_PRICES, spoken(this.#last.result));
  }
}
