// The code in a cell. It is saved as it changes, and no edit is lost when other code replaces it.

import { load, save } from "../storage.js";

const MOST_SHELVED = 20;

/** @typedef {"reset" | "example" | "offer"} Reason */

export class Draft {
  /**
   * @param {string} id
   * @param {string} starter The author's code.
   * @param {string[]} examples Code that can be had again from the menu, and so is not an edit.
   */
  constructor(id, starter, examples) {
    this.key = `cell:${id}`;
    this.starter = starter;
    this.examples = examples;
    const saved = load(this.key);
    const edited = typeof saved?.code === "string" && saved.code !== saved.base;
    /** @type {string} */
    this.code = edited ? saved.code : starter;
    /** The starter as it was when the learner last saw it. @type {string} */
    this.base = edited && saved.code !== starter ? saved.base : starter;
    /** Edits that other code replaced, the latest last. @type {string[]} */
    this.shelved = Array.isArray(saved?.shelved) ? saved.shelved : [];
    /** Why the code was last replaced, until the learner has dealt with it. @type {Reason | null} */
    this.reason = saved?.reason ?? null;
    /** The code that was last run or offered, of which this is an edit. @type {string | null} */
    this.origin = saved?.origin ?? null;
  }

  /** Whether the author has changed the starter behind the learner's edit. */
  get outdated() {
    return this.base !== this.starter;
  }

  /** @param {string} code */
  edit(code) {
    this.code = code;
    this.#save();
  }

  /**
   * @param {string} code
   * @param {Reason} reason
   * @returns {boolean} Whether an edit went on the shelf.
   */
  replace(code, reason) {
    const kept = code !== this.code && (reason === "reset" || this.#isEdit());
    if (kept) this.shelved = [...this.shelved, this.code].slice(-MOST_SHELVED);
    this.reason = reason;
    this.origin = reason === "offer" ? code : null;
    this.base = this.starter;
    this.edit(code);
    return kept;
  }

  /** Bring back the edit that was last replaced. An edit made since goes on the shelf. */
  undo() {
    const code = this.shelved.pop() ?? this.starter;
    const untouchedOffer = this.reason === "offer" && this.code === this.origin;
    if (this.#isEdit() && !untouchedOffer) this.shelved.unshift(this.code);
    this.reason = null;
    this.edit(code);
  }

  /** The learner has seen that there is a new starter, and keeps the edit. */
  keep() {
    this.base = this.starter;
    this.#save();
  }

  /** The learner has run the code that is showing, and so has made it their own. */
  ran() {
    this.origin = this.code;
    if (this.reason === "offer") this.reason = null;
    this.#save();
  }

  #isEdit() {
    return this.code !== this.starter && !this.examples.includes(this.code);
  }

  #save() {
    const { code, base, shelved, reason, origin } = this;
    save(this.key, { code, base, shelved, reason, origin });
  }
}
