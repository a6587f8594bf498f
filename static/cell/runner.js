// Runs a cell's code, and keeps its output and status true to what the explorer uses.

import { BACK_TO_PRICES, CellCost, newKey } from "./cost.js";
import { execute, explain } from "./execute.js";
import { Live, WAITS } from "./live.js";
import { spoken } from "./output.js";

/** @typedef {import("./output.js").Result} Result */

const EDITED = "The charts use the code that you last ran. Press Run to use this code.";
const NOT_RUN = "This code has not run yet, so the charts use the built-in cost.";
const CLEARED = "cleared"; // Why a run was ended, when it must leave nothing behind.
const IN_USE = "The charts use your function.";
const UNFINISHED = "The charts wait at your last working code.";
const PAUSE = 900; // Milliseconds without a key, after which half-typed code is told its fault.

export class Runner {
  /** Ends the run that is going on. @type {AbortController | null} */
  #running = null;
  /** The last run. @type {{code?: string, data?: string, result: Result}} */
  #last = { result: {} };
  #costWasInUse = false;
  #spec;
  #face;
  #cost;
  #live;
  #snagTimer = 0;
  #listener;

  /**
   * @param {import("./cell.js").Spec} spec
   * @param {import("./face.js").Face} face
   * @param {import("../explorer/explorer.js").Explorer | undefined} explorer
   * @param {object} listener
   * @param {() => void} listener.onCost A run has given the explorer a function.
   * @param {() => void} listener.onEnd A run has ended, so typed code can run again.
   */
  constructor(spec, face, explorer, listener) {
    this.#listener = listener;
    this.#spec = spec;
    this.#face = face;
    this.#cost = explorer && new CellCost(explorer, (fault) => this.#costFailed(fault));
    this.#live = this.#cost && new Live(this.#cost, (...trial) => this.#showTrial(...trial));
    explorer?.subscribe(() => this.#followExplorer());
  }

  get isRunning() {
    return this.#running !== null;
  }

  warmUp() {
    this.#live?.warmUp();
  }

  /** Run the learner's code as they type it, if it has an explorer. @param {string} code */
  follow(code) {
    clearTimeout(this.#snagTimer);
    this.#live?.follow(code);
  }

  /** Drop what has been typed and not yet run. */
  stopFollowing() {
    this.#live?.cancel();
    this.#markBehind(false);
  }

  /**
   * @param {string} code
   * @param {string | null} check The author's, if this run is to be judged.
   * @returns {Promise<Result>}
   */
  async run(code, check = null) {
    this.#resume();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const [face, cost, { source }] = [this.#face, this.#cost, this.#spec];
    face.showControls(true);
    face.say("Waiting for Python…");

    const key = newKey();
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
      this.#listener.onCost();
      status = cost.inUse ? `Done. ${IN_USE}` : BACK_TO_PRICES;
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
    this.#listener.onEnd();
    return result;
  }

  stop() {
    this.#running?.abort();
  }

  /** Give the explorer its built-in prices back. */
  releaseCost() {
    this.#resume();
    this.#cost?.release();
  }

  /** End any run, and leave nothing of it or of earlier ones. */
  clear() {
    this.#running?.abort(CLEARED);
    this.releaseCost();
    this.wipe("");
  }

  /** The charts beside a cell must not seem to come from code that has not run. */
  sayIfNotRun() {
    const { code, isStarter } = this.#face.draft;
    const inUse = this.#cost?.inUse;
    const isExplained = this.#running || code === this.#last.code || code === inUse?.code;
    if (!this.#cost || isExplained) return;
    if (inUse) this.#face.say(EDITED);
    else this.#face.say(isStarter ? "" : NOT_RUN);
  }

  /** Take away the output, which belongs to code or data that has gone. @param {string} status */
  wipe(status) {
    this.#markBehind(false);
    this.#last = { result: {} };
    this.#amend({});
    this.#face.say(status);
  }

  /**
   * Half-typed code leaves the last output and curve. A check's hint stays too, to be read while
   * the code is mended.
   * @param {import("./live.js").Trial} trial
   * @param {string} code
   * @param {string} data
   */
  #showTrial({ fault, waits, ...fresh }, code, data) {
    const { passed, hint, printed, value, figures } = this.#last.result;
    const verdict = passed === false ? { passed, hint } : { passed: null };
    const output = fault || waits ? { printed, value, figures } : fresh;
    this.#last = { code, data, result: { ...output, ...verdict } };
    this.#amend({});
    const drivesCharts = Boolean(this.#cost?.inUse || this.#spec.priced);
    this.#markBehind(drivesCharts && Boolean(fault || waits));
    if (waits) this.#face.say(WAITS[waits]);
    else if (fault) {
      this.#face.say(drivesCharts ? UNFINISHED : "");
      this.#snagTimer = window.setTimeout(() => this.#amend({ snag: fault }), PAUSE);
    } else {
      this.#face.say(fresh.has_cost ? IN_USE : "");
      if (fresh.has_cost) this.#listener.onCost();
    }
  }

  /** Start afresh: the next code that is typed runs, even if the last overran. */
  #resume() {
    this.stopFollowing();
    if (this.#live) this.#live.isPaused = false;
  }

  /** @param {boolean} isBehind Whether the curve comes from older code than the cell shows. */
  #markBehind(isBehind) {
    clearTimeout(this.#snagTimer);
    for (const root of [this.#face.root, this.#cost?.explorer.root]) {
      root?.classList.toggle("behind-code", isBehind);
    }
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
    if (run && run.data !== data) this.run(run.code).then(() => this.sayIfNotRun());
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
