// A code cell: joins its code, its controls and its runs, and follows the learner's saved work.

import { one } from "../dom.js";
import { provide } from "../explorer/explorer.js";
import { work } from "../work/work.js";
import { Draft } from "./draft.js";
import { Face } from "./face.js";
import { mountMenu } from "./menu.js";
import { Runner } from "./runner.js";
import { mountSmallCurve } from "./small-curve.js";
import { PricedStarter } from "./starter.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 *
 * @typedef {object} Spec What the builder says of a cell.
 * @property {string} starter
 * @property {boolean} priced Whether the starter is the built-in cost, and follows the prices.
 * @property {string | null} explorer
 * @property {import("../explorer/types.js").Source | null} source The data of a cell with no explorer.
 * @property {string | null} check
 * @property {import("./menu.js").Example[]} examples
 * @property {import("../lazy/editor.js").Vocabulary} vocabulary
 */

export class Cell {
  /** @type {Set<() => void>} */
  #discardListeners = new Set();
  /** @type {Spec} */
  #spec;
  /** @type {Draft} */
  #draft;
  /** @type {Face} */
  #face;
  #runner;
  #wasEditedInRun = false;
  #showCurve = () => {};

  /** @param {HTMLElement} root @param {ReadonlyMap<string, Explorer>} explorers */
  constructor(root, explorers) {
    this.#spec = JSON.parse(one(root, ".cell-data").textContent);
    const { starter, examples, vocabulary, source } = this.#spec;
    const ready = examples.map(({ code }) => code);
    const explorer = explorers.get(this.#spec.explorer ?? "");
    const priced = explorer && this.#spec.priced ? new PricedStarter(explorer) : undefined;
    const draft = new Draft(root.id, starter, ready, priced);
    const showChoice = mountMenu(root, examples, explorer, (code) => this.#chose(code));
    const face = new Face(root, draft, vocabulary, {
      onShow: showChoice,
      onRun: () => this.#runOnShow(),
      onEdit: (code) => this.#edited(code),
    });
    [this.#draft, this.#face] = [draft, face];
    if (explorer)
      this.#showCurve = mountSmallCurve(face.part("curve"), face.part("code"), explorer);
    this.#runner = new Runner(this.#spec, face, explorer, {
      onCost: this.#showCurve,
      onEnd: () => this.#wasEditedInRun && this.#goLive(),
    });
    if (source) provide(source);
    explorer?.subscribe(() => draft.isBuiltIn && face.showPrices());
    work.subscribe((news) => this.#followWork(news));
    this.#listen();
    this.#runner.sayIfNotRun();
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
    this.#runner.stopFollowing();
    draft.offer(code);
    this.#face.showCode();
    const isHidingEdit = draft.offered !== null && draft.isEdit;
    this.#runner.wipe(isHidingEdit ? "Undo brings back your edit." : "");
  }

  /** Show the learner's own code again. */
  withdrawOffer() {
    this.#runner.stopFollowing();
    if (this.#draft.offered === null) return;
    this.#draft.offered = null;
    this.#face.showCode();
    this.#runner.wipe("");
  }

  /** @param {() => void} listener Hears when the learner puts the code on show aside. */
  onDiscard(listener) {
    this.#discardListeners.add(listener);
  }

  /** Get Python ready for the first key. */
  warmUp() {
    this.#runner.warmUp();
  }

  /** Bring the cell into view, with the focus on its code. */
  focus() {
    this.#face.root.scrollIntoView({ block: "center" });
    this.#face.focus();
  }

  /** @param {string} code What the editor now holds. */
  #edited(code) {
    if (code === this.#draft.code) return;
    this.#draft.edit(code);
    this.#goLive();
  }

  /** Have the charts follow the code on show, unless it came from elsewhere. */
  #goLive() {
    const draft = this.#draft;
    this.#wasEditedInRun = this.#runner.isRunning;
    if (this.#wasEditedInRun) return;
    if (draft.unrun) this.#runner.sayIfNotRun();
    else if (!draft.isBuiltIn) this.#runner.follow(draft.code);
    else this.#useBuiltIn("");
  }

  /** @param {string} status */
  #useBuiltIn(status) {
    this.#runner.releaseCost();
    this.#runner.wipe(status);
    this.#discarded();
    this.#showCurve();
  }

  async #runOnShow() {
    if (this.#runner.isRunning) return;
    const [draft, { check }] = [this.#draft, this.#spec];
    if (draft.isBuiltIn) return this.#useBuiltIn("Done. The charts follow this code already.");
    draft.accept();
    this.#face.trust();
    const { code } = draft;
    const { passed } = await this.#runner.run(code, check);
    // Only Python sets `passed`. A run that was stopped, or could not start, is not a try.
    if (passed !== undefined) draft.judged(code, check ? passed === true : null);
  }

  /** @param {import("../work/store.js").News} news */
  #followWork(news) {
    if (news === "cleared") {
      this.#draft.offered = null;
      this.#wasEditedInRun = false;
      this.#runner.clear();
      this.#discarded();
    }
    if (news === "edited") return this.#face.showControls();
    this.#face.showCodeFromElsewhere(news === "cleared");
    this.#runner.sayIfNotRun();
  }

  #discarded() {
    for (const listener of this.#discardListeners) listener();
  }

  /** @param {string} code An example from the menu. */
  #chose(code) {
    this.#replace(code, "");
    if (this.#runner.isRunning) this.#goLive();
    else this.#runner.run(code);
  }

  /** @param {string | null} code An example, or null for the starter. @param {string} status */
  #replace(code, status) {
    this.#runner.stopFollowing();
    const kept = this.#draft.replace(code);
    this.#face.showCode();
    this.#runner.wipe(kept ? `${status} Undo brings back your edit.` : status);
    this.#discarded();
  }

  /** @param {string} status */
  #startAgain(status) {
    if (this.#runner.isRunning) return;
    this.#runner.releaseCost();
    this.#replace(null, status);
  }

  #listen() {
    const [face, draft] = [this.#face, this.#draft];
    /** @param {string} name @param {() => void} action */
    const onClick = (name, action) => face.part(name).addEventListener("click", action);
    onClick("run", () => this.#runOnShow());
    onClick("stop", () => this.#runner.stop());
    onClick("reset", () => {
      if (this.#runner.isRunning) return;
      draft.priced?.reset();
      this.#startAgain("The starting code is back.");
    });
    onClick("undo", () => {
      this.#runner.stopFollowing();
      draft.undo();
      this.#discarded();
      face.showCode();
      face.say("Your code is back.");
      this.#goLive();
      face.focus();
    });
    onClick("take", () => {
      this.#startAgain("This is the new code.");
      face.focus();
    });
    onClick("keep", () => {
      draft.keep();
      face.focus();
    });
    for (const type of ["focusin", "pointerdown"]) {
      face.part("code").addEventListener(type, () => this.warmUp(), { once: true });
    }
  }
}
