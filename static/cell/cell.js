// A code cell: joins its code, its controls and its runs, and follows the learner's saved work.

import { all, one } from "../dom.js";
import { provide } from "../explorer/explorer.js";
import { work } from "../work/work.js";
import { Draft } from "./draft.js";
import { Face } from "./face.js";
import { Runner } from "./runner.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 *
 * @typedef {object} Spec What the builder says of a cell.
 * @property {string} starter
 * @property {string | null} explorer
 * @property {import("../explorer/types.js").Source | null} source The data of a cell with no explorer.
 * @property {string | null} check
 * @property {{title: string, code: string}[]} examples
 * @property {import("../lazy/editor.js").Vocabulary} vocabulary
 */

/**
 * @param {ParentNode} root
 * @param {ReadonlyMap<string, Explorer>} explorers
 * @returns {Map<string, Cell>}
 */
export function mountCells(root, explorers) {
  return new Map(all(root, ".cell").map((each) => [each.id, new Cell(each, explorers)]));
}

export class Cell {
  /** @type {Set<() => void>} */
  #discardListeners = new Set();
  /** @type {Spec} */
  #spec;
  #draft;
  #face;
  #runner;

  /** @param {HTMLElement} root @param {ReadonlyMap<string, Explorer>} explorers */
  constructor(root, explorers) {
    this.#spec = JSON.parse(one(root, ".cell-data").textContent);
    const { starter, examples, vocabulary, source } = this.#spec;
    const ready = examples.map(({ code }) => code);
    this.#draft = new Draft(root.id, starter, ready);
    this.#face = new Face(root, this.#draft, vocabulary, () => this.#runOnShow());
    const explorer = explorers.get(this.#spec.explorer ?? "");
    this.#runner = new Runner(this.#spec, this.#face, explorer);
    if (source) provide(source);
    work.subscribe((news) => this.#followWork(news));
    this.#listen();
    this.#runner.sayIfNotRun(this.#draft.code);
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
    this.#runner.wipe(isHidingEdit ? "Undo brings back your edit." : "");
  }

  /** Show the learner's own code again. */
  withdrawOffer() {
    if (this.#draft.offered === null) return;
    this.#draft.offered = null;
    this.#face.showCode();
    this.#runner.wipe("");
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
    if (this.#runner.isRunning) return;
    const draft = this.#draft;
    draft.accept();
    const { code } = draft;
    const { passed } = await this.#runner.run(code);
    // Only Python sets `passed`. A run that was stopped, or could not start, is not a try.
    if (passed !== undefined) draft.judged(code, this.#spec.check ? passed === true : null);
  }

  /** @param {import("../work/store.js").News} news */
  #followWork(news) {
    if (news === "cleared") {
      this.#draft.offered = null;
      this.#runner.clear();
      this.#discarded();
    }
    if (news === "edited") this.#face.showControls();
    else this.#face.showCodeFromElsewhere(news === "cleared");
    this.#runner.sayIfNotRun(this.#draft.code);
  }

  #discarded() {
    for (const listener of this.#discardListeners) listener();
  }

  /** @param {string} code @param {string} status */
  #replace(code, status) {
    const kept = this.#draft.replace(code);
    this.#face.showCode();
    this.#runner.wipe(kept ? `${status} Undo brings back your edit.` : status);
    this.#discarded();
  }

  #listen() {
    const [face, draft, { starter }] = [this.#face, this.#draft, this.#spec];
    /** @param {string} name @param {() => void} action */
    const onClick = (name, action) => face.part(name).addEventListener("click", action);
    onClick("run", () => this.#runOnShow());
    onClick("stop", () => this.#runner.stop());
    onClick("reset", () => {
      if (this.#runner.isRunning) return;
      this.#runner.releaseCost();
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
