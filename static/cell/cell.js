// A code cell: an editor, Run, Stop and Reset, and the output of the last run.

import { all, one } from "../dom.js";
import { provide } from "../explorer/explorer.js";
import { work } from "../work/work.js";
import { BACK_TO_PRICES, CellCost } from "./cost.js";
import { Draft } from "./draft.js";
import { execute, explain } from "./execute.js";
import { Face } from "./face.js";
import { spoken } from "./output.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {import("./output.js").Result} Result
 *
 * @typedef {object} Spec What the builder says of a cell.
 * @property {string} starter
 * @property {string | null} explorer
 * @property {import("../explorer/types.js").Source | null} source The data of a cell with no explorer.
 * @property {string | null} check
 * @property {{title: string, code: string}[]} examples
 * @property {import("../lazy/editor.js").Vocabulary} vocabulary
 */

const EDITED = "The charts use the code that you last ran. Press Run to use this code.";
const NOT_RUN = "This code has not run yet, so the charts use the built-in cost.";
const CLEARED = "cleared"; // Why a run was ended, when it must leave nothing behind.

let runs = 0;

/**
 * @param {ParentNode} root
 * @param {ReadonlyMap<string, Explorer>} explorers
 * @returns {Map<string, Cell>}
 */
export function mountCells(root, explorers) {
  return new Map(all(root, ".cell").map((each) => [each.id, new Cell(each, explorers)]));
}

export class Cell {
  /** Ends the run that is going on. @type {AbortController | null} */
  #running = null;
  /** The last run. @type {{code?: string, data?: string, result: Result}} */
  #last = { result: {} };
  #costWasInUse = false;
  /** @type {Set<() => void>} */
  #discardListeners = new Set();
  /** @type {Spec} */
  #spec;
  #draft;
  #face;
  #cost;

  /** @param {HTMLElement} root @param {ReadonlyMap<string, Explorer>} explorers */
  constructor(root, explorers) {
    this.#spec = JSON.parse(one(root, ".cell-data").textContent);
    const { starter, examples, vocabulary, source } = this.#spec;
    const ready = examples.map(({ code }) => code);
    this.#draft = new Draft(root.id, starter, ready);
    this.#face = new Face(root, this.#draft, vocabulary, () => this.#runOnShow());
    const explorer = explorers.get(this.#spec.explorer ?? "");
    this.#cost = explorer && new CellCost(explorer, (fault) => this.#costFailed(fault));
    explorer?.subscribe(() => this.#followExplorer());
    if (source) provide(source);
    work.subscribe((news) => this.#followWork(news));
    this.#listen();
    this.#sayIfNotRun();
  }

  /** The learner's code as it stands, or null if it is still the author's. */
  get edit() {
    return this.#draft.task.now.answer;
  }

  /**
   * Show code that came from elsewhere. It waits for Run, and Undo brings back the learner's own.
   * A page may offer the same code again after a reload. If the learner has edited it since, their
   * edit stays on show, unless the offer insists.
   * @param {string} code
   */
  offer(code, { insist = false } = {}) {
    const draft = this.#draft;
    if (!insist && code === draft.task.now.origin) return;
    draft.offer(code);
    this.#face.showCode();
    const isHidingEdit = draft.offered !== null && draft.isEdit;
    this.#wipe(isHidingEdit ? "Undo brings back your edit." : "");
  }

  /** Show the learner's own code again. */
  withdrawOffer() {
    if (this.#draft.offered === null) return;
    this.#draft.offered = null;
    this.#face.showCode();
    this.#wipe("");
  }

  /** @param {() => void} listener Hears when the learner puts the code on show aside. */
  onDiscard(listener) {
    this.#discardListeners.add(listener);
  }

  /** Bring the cell into view, with the focus on its code. */
  focus() {
    this.#face.root.scrollIntoView({ block: "center" });
    this.#face.focus();
  }

  async #runOnShow() {
    if (this.#running) return;
    const draft = this.#draft;
    draft.accept();
    const { code } = draft;
    const { passed } = await this.#run(code);
    // Only Python sets `passed`. A run that was stopped, or could not start, is not a try.
    if (passed !== undefined) draft.judged(code, this.#spec.check ? passed === true : null);
  }

  /** @param {string} code @returns {Promise<Result>} */
  async #run(code) {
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
      this.#wipe("");
      return {};
    }
    face.say(status, spoken(this.#last.result));
    if (cost && request.data !== cost.surroundings().data) this.#followExplorer();
    return result;
  }

  /** @param {import("../work/store.js").News} news */
  #followWork(news) {
    if (news === "cleared") {
      this.#running?.abort(CLEARED);
      this.#draft.offered = null;
      this.#cost?.release();
      this.#wipe("");
      this.#discarded();
    }
    if (news === "edited") this.#face.showControls();
    else this.#face.showCodeFromElsewhere(news === "cleared");
    this.#sayIfNotRun();
  }

  /** The charts beside a cell must not seem to come from code that has not run. */
  #sayIfNotRun() {
    const { code, starter } = this.#draft;
    const inUse = this.#cost?.inUse;
    const isExplained = this.#running || code === this.#last.code || code === inUse?.code;
    if (!this.#cost || isExplained) return;
    if (inUse) this.#face.say(EDITED);
    else if (code !== starter) this.#face.say(NOT_RUN);
  }

  /** Take away the output, which belongs to code or data that has gone. @param {string} status */
  #wipe(status) {
    this.#last = { result: {} };
    this.#amend({});
    this.#face.say(status);
  }

  #discarded() {
    for (const listener of this.#discardListeners) listener();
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
    if (run && run.data !== data) this.#run(run.code);
    else if (!run && wasInUse) this.#face.say(BACK_TO_PRICES);
    else if (this.#last.data && this.#last.data !== data) {
      this.#wipe("The data has changed. Press Run to use it.");
    }
  }

  /** @param {import("./output.js").Fault} fault */
  #costFailed(fault) {
    this.#amend({ fault, passed: null });
    this.#face.say(BACK_TO_PRICES, spoken(this.#last.result));
  }

  /** @param {string} code @param {string} status */
  #replace(code, status) {
    const kept = this.#draft.replace(code);
    this.#face.showCode();
    this.#wipe(kept ? `${status} Undo brings back your edit.` : status);
    this.#discarded();
  }

  #listen() {
    const [face, draft, { starter }] = [this.#face, this.#draft, this.#spec];
    /** @param {string} name @param {() => void} action */
    const onClick = (name, action) => face.part(name).addEventListener("click", action);
    onClick("run", () => this.#runOnShow());
    onClick("stop", () => this.#running?.abort());
    onClick("reset", () => {
      if (this.#running) return;
      this.#cost?.release();
      this.#replace(starter, "The starting code is back.");
    });
    onClick("undo", () => {
      draft.undo();
      this.#discarded();
      face.showCode();
      face.say("Your code is back.");
      face.focus();
    });
    onClick("take", () => {
      this.#replace(starter, "This is the new code.");
      face.focus();
    });
    onClick("keep", () => {
      draft.keep();
      face.focus();
    });
    face.menu?.addEventListener("change", () => {
      const code = draft.examples[(face.menu?.selectedIndex ?? 0) - 1];
      if (code) this.#replace(code, "Press Run to try it.");
    });
  }
}
