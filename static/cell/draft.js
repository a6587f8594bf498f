// The code in a cell. The store holds the learner's own. No edit is lost when other code replaces it.

import { MOST_EARLIER, tried } from "../work/items.js";
import { TaskWork } from "../work/task.js";

export class Draft {
  /**
   * Code from a link or a record, which is on show in place of the learner's own. It belongs to
   * this page alone, and becomes the learner's work only when they edit it or run it.
   * @type {string | null}
   */
  offered = null;

  /**
   * @param {string} id
   * @param {string} starter The author's code.
   * @param {string[]} examples Code that can be had again from the menu, and so is not an edit.
   * @param {import("./starter.js").PricedStarter} [priced] Shown in place of the author's code,
   *   where that is the built-in cost.
   */
  constructor(id, starter, examples, priced) {
    this.task = new TaskWork(id, "code");
    this.starter = starter;
    this.examples = examples;
    this.priced = priced;
  }

  /** The code on show. */
  get code() {
    return this.offered ?? this.own;
  }

  /** The learner's code. */
  get own() {
    return this.task.now.answer ?? this.priced?.code ?? this.starter;
  }

  /** Whether the code on show is the starter, at whatever prices. */
  get isStarter() {
    return this.offered === null && this.task.now.answer === null;
  }

  /** Whether the code on show only spells out the built-in cost, and so needs no run. */
  get isBuiltIn() {
    return this.isStarter && Boolean(this.priced);
  }

  /** Whether the author has changed the starter behind the learner's edit. */
  get outdated() {
    const edited = this.offered === null && !this.isStarter;
    return edited && (this.task.now.starter ?? this.starter) !== this.starter;
  }

  /** Whether the code came from elsewhere, and has not been run here. */
  get unrun() {
    return this.offered !== null || (!this.isStarter && this.task.now.unrun);
  }

  get canUndo() {
    return this.offered !== null || this.task.now.earlier.length > 0;
  }

  /** Whether the learner's code is their own writing. */
  get isEdit() {
    return this.task.now.answer !== null && !this.examples.includes(this.own);
  }

  /** @param {string} code */
  offer(code) {
    this.offered = code === this.task.now.answer ? null : code;
  }

  /** @param {string} code What the learner has typed. */
  edit(code) {
    const { priced, unrun } = this;
    const hasStartersForm = priced ? priced.read(code) : code === this.starter;
    if (this.offered !== null) this.#takeOffer(code);
    else if (unrun || !hasStartersForm) {
      this.#save(code, { unrun, starter: this.outdated ? this.task.now.starter : this.starter });
    } else {
      priced?.write(code);
      if (!this.isStarter) this.#save(null, {});
    }
  }

  /**
   * Put an example in place of the code or, with null, the starter.
   * @param {string | null} code
   * @returns {boolean} Whether Undo now has an edit to bring back.
   */
  replace(code) {
    const kept = this.own !== code && this.isEdit;
    if (code === null && this.task.now.answer === null) this.offered = null;
    else this.#save(code, { ...this.#setAside(kept), unrun: false, origin: null });
    return kept;
  }

  /** Bring back the code that was last replaced. An edit made since takes its turn after the rest. */
  undo() {
    if (this.offered !== null) {
      this.offered = null;
      return;
    }
    const { unrunEarlier: unrun } = this.task.now;
    const earlier = [...this.task.now.earlier];
    const code = earlier.pop() ?? null;
    if (this.isEdit) earlier.unshift(this.own);
    const unrunEarlier = earlier.length > 0 && (unrun || this.unrun);
    this.#save(code, { earlier, unrun, unrunEarlier, origin: null, clashed: false });
  }

  /** The learner has seen that there is a new starter, and keeps the edit. */
  keep() {
    this.task.change({ starter: this.starter });
  }

  /** The learner has pressed Run, and so has made the code on show their own. */
  accept() {
    if (this.offered !== null) this.#takeOffer(this.offered);
    const { unrun, clashed } = this.task.now;
    if (unrun || clashed) this.task.change({ unrun: false, clashed: false });
  }

  /**
   * Count a run as a try.
   * @param {string} code
   * @param {boolean | null} right Null if the task has no check.
   */
  judged(code, right) {
    this.task.change({ ...tried(this.task.now, code, right), checked: code === this.own });
  }

  /** @param {string} code The offer, perhaps edited. */
  #takeOffer(code) {
    this.#save(code, { ...this.#setAside(this.isEdit), unrun: true, origin: this.offered });
  }

  /** What Undo can bring back, once other code has come. @param {boolean} withOwn */
  #setAside(withOwn) {
    const { earlier, unrun, unrunEarlier } = this.task.now;
    return {
      earlier: [...earlier, ...(withOwn ? [this.own] : [])].slice(-MOST_EARLIER),
      unrunEarlier: unrunEarlier || (withOwn && unrun),
    };
  }

  /**
   * @param {string | null} answer Null for the starter.
   * @param {Partial<import("../work/items.js").Task>} more
   */
  #save(answer, more) {
    this.offered = null;
    this.task.change({ answer, checked: false, starter: this.starter, ...more });
  }
}
