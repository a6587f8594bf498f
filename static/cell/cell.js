// A code cell: an editor, Run, Stop and Reset, and the output of the last run.

import { all, one } from "../dom.js";
import { provide } from "../explorer/explorer.js";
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
    this.#face = new Face(root, this.#draft, vocabulary, () => this.#run());
    const explorer = explorers.get(this.#spec.explorer ?? "");
    this.#cost = explorer && new CellCost(explorer, (fault) => this.#costFailed(fault));
    explorer?.subscribe(() => this.#followExplorer());
    if (source) provide(source);
    this.#listen();
  }

  /** The learner's code as it stands, or null if it is still the author's. */
  get edit() {
    return this.#draft.code === this.#spec.starter ? null : this.#draft.code;
  }

  /**
   * Show code that came from elsewhere. It waits for Run, and Undo brings back any edit.
   * After a reload the address offers code that the learner has met, and perhaps edited since.
   * That changes nothing, unless the offer insists.
   * @param {string} code
   */
  offer(code, { insist = false } = {}) {
    const text = code.replace(/\r\n?/g, "\n");
    if (insist || text !== this.#draft.origin) this.#replace(text, "offer", "");
    else if (!this.#cost?.inUse) this.#face.say("Press Run to use this code.");
  }

  /** Bring the cell into view, with the focus on its code. */
  focus() {
    this.#face.root.scrollIntoView({ block: "center" });
    this.#face.focus();
  }

  async #run(code = this.#draft.code) {
    if (this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const [face, cost, { source, check }] = [this.#face, this.#cost, this.#spec];
    if (code === this.#draft.code) this.#draft.ran();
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
    this.#last = { code, data: request.data, result };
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
    face.say(status, spoken(this.#last.result));
    if (cost && request.data !== cost.surroundings().data) this.#followExplorer();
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
    if (run && run.data !== data) this.#run(run.code);
    else if (!run && !this.#running && this.#costWasInUse) this.#face.say(BACK_TO_PRICES);
    else if (!this.#running && this.#last.data && this.#last.data !== data) {
      this.#last = { result: {} };
      this.#amend({});
      this.#face.say("The data has changed. Press Run to use it.");
    }
    this.#costWasInUse = Boolean(run);
  }

  /** @param {import("./output.js").Fault} fault */
  #costFailed(fault) {
    this.#amend({ fault, passed: null });
    this.#face.say(BACK_TO_PRICES, spoken(this.#last.result));
  }

  /** @param {string} code @param {import("./draft.js").Reason} reason @param {string} status */
  #replace(code, reason, status) {
    const kept = this.#draft.replace(code, reason);
    this.#face.showCode();
    this.#last = { result: {} };
    this.#amend({});
    this.#face.say(kept ? `${status} Undo brings back your edit.`.trim() : status);
  }

  #listen() {
    const [face, draft, { starter }] = [this.#face, this.#draft, this.#spec];
    /** @param {string} name @param {() => void} action */
    const onClick = (name, action) => face.part(name).addEventListener("click", action);
    onClick("run", () => this.#run());
    onClick("stop", () => this.#running?.abort());
    onClick("reset", () => {
      if (this.#running) return;
      this.#cost?.release();
      this.#replace(starter, "reset", "The starting code is back.");
    });
    onClick("undo", () => {
      draft.undo();
      face.showCode();
      face.say("Your edit is back.");
      face.focus();
    });
    onClick("take", () => {
      this.#replace(starter, "reset", "This is the new code.");
      face.focus();
    });
    onClick("keep", () => {
      draft.keep();
      face.showControls();
      face.focus();
    });
    face.menu?.addEventListener("change", () => {
      const code = draft.examples[(face.menu?.selectedIndex ?? 0) - 1];
      if (code) this.#replace(code, "example", "Press Run to try it.");
    });
  }
}
