// The one owner of a learner's code, answers and notes. Pages show what it holds, and follow it.
//
// Nothing is ever overwritten. A change is saved as a new *version* of one item, under a name of
// its own, and then the versions that it was made from are removed. If two tabs change an item at
// the same moment, neither has seen the other's version, so both stay, and every reader shows
// them together. This is known as a multi-value register.

import { editedIn } from "./edits.js";
import { itemFrom, LEARNER, together } from "./items.js";
import { fromVersion1 } from "./version-1.js";

/**
 * @typedef {import("./items.js").Item} Item
 * @typedef {{key: string, item: Item, replaces: string[]}} Version
 *
 * @typedef {"edited" | "arrived" | "cleared"} News The work was edited in this page; it arrived
 *   from another page or a file; or it was cleared, or replaced by another learner's.
 */

const FORMAT = 2;

const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");

export class Store {
  #storage;
  #course;
  #folder;
  #prefixes;
  /** Every version that has been read, by its name in storage. @type {Map<string, Version>} */
  #versions = new Map();
  /** The names of those that storage refused. They last as long as the page. @type {Set<string>} */
  #unsaved = new Set();
  /** @type {Set<(news: News) => void>} */
  #listeners = new Set();

  /**
   * @param {() => Storage} storage It may throw, as browsers do when storage is blocked.
   * @param {import("./course.js").Course} course
   * @param {string} folder The page's, where work in the first format was filed.
   */
  constructor(storage, course, folder) {
    this.#storage = storage;
    this.#course = course;
    this.#folder = folder;
    this.#prefixes = course.ids.map((id) => `cutline:${FORMAT}:${id}:`);
    this.refresh();
  }

  /** A random id, made with the first piece of work and ended by Clear. */
  get learner() {
    return this.text(LEARNER) || null;
  }

  /** Names the learner's stay in this browser. Clear ends it, and no file can bring it back. */
  get stay() {
    return this.#versionsOf(LEARNER)[0]?.[0] ?? null;
  }

  /** Every item, by its key. */
  get items() {
    const keys = new Set(Array.from(this.#versions.values(), ({ key }) => key));
    return new Map(Array.from(keys, (key) => [key, /** @type {Item} */ (this.get(key))]));
  }

  /** @param {string} key @returns {Item | undefined} */
  get(key) {
    const versions = this.#versionsOf(key);
    // Another tab may have saved a version, and not yet removed the ones that it replaces.
    const replaced = new Set(versions.flatMap(([, version]) => version.replaces));
    const items = versions.filter(([name]) => !replaced.has(name)).map(([, { item }]) => item);
    items.sort((a, b) => a.changed - b.changed);
    return items.length ? items.reduce((older, newer) => together(key, older, newer)) : undefined;
  }

  /** The text of some notes, or of the learner's name. @param {string} key */
  text(key) {
    const item = this.get(key);
    return item && "text" in item ? item.text : "";
  }

  /** Whether an item, as it stands, is in the browser's storage. @param {string} key */
  isSaved(key) {
    return this.#versionsOf(key).every(([name]) => !this.#unsaved.has(name));
  }

  /**
   * Save an item in place of the versions of it that this page has seen.
   * @param {string} key
   * @param {import("./items.js").Text | import("./items.js").Task} value
   */
  set(key, value) {
    this.#begin();
    const browser = this.stay?.split(":").at(-1) ?? "";
    const edits = editedIn(this.get(key)?.edits, browser);
    this.#add(key, { ...value, changed: Date.now(), edits });
    this.#tell("edited");
  }

  /** Save items as they are, such as those of a file. @param {Map<string, Item>} items */
  load(items) {
    const learner = items.get(LEARNER);
    if (learner) this.#add(LEARNER, learner); // It comes first, or a new one would be made.
    for (const [key, item] of items) if (key !== LEARNER) this.#add(key, item);
    this.#tell("arrived");
  }

  /** Remove all of this course's work, in every format, and nothing that belongs to another. */
  clear() {
    const readable = this.#read();
    for (const name of this.#names()) {
      // A damaged entry cannot be read, but it may still hold the learner's words.
      if (readable.has(name) || this.#isFiledHere(name)) this.#remove(name);
    }
    this.forget();
  }

  /** Let go of all that this page holds, because the work has been cleared. */
  forget() {
    this.#unsaved.clear();
    this.#versions = this.#read();
    this.#tell("cleared");
  }

  /** Catch up with what other pages have saved. */
  refresh() {
    const [before, learner] = [this.#versions, this.learner];
    const stored = this.#read();
    // A learner's id is never edited, so if every version of it has gone, so has that learner.
    const savedIds = this.#versionsOf(LEARNER).filter(([name]) => !this.#unsaved.has(name));
    if (learner && savedIds.length && savedIds.every(([name]) => !stored.has(name))) {
      return this.forget();
    }
    this.#versions = new Map([...stored, ...[...before].filter(([n]) => this.#unsaved.has(n))]);
    this.#takeOverVersion1();
    const names = [...this.#versions.keys()];
    const same = names.length === before.size && names.every((name) => before.has(name));
    if (!same) this.#tell("arrived");
  }

  /** @param {(news: News) => void} listener Hears of every change, from this page or another. */
  subscribe(listener) {
    this.#listeners.add(listener);
  }

  /** @param {News} news */
  #tell(news) {
    for (const listener of this.#listeners) listener(news);
  }

  /** In the order of their names, so that every tab puts them together alike. @param {string} key */
  #versionsOf(key) {
    const versions = [...this.#versions].filter(([, version]) => version.key === key);
    return versions.sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** Whether a name in storage is this course's, in today's format. @param {string} name */
  #isFiledHere(name) {
    return this.#prefixes.some((prefix) => name.startsWith(prefix));
  }

  /** Give the learner an id, if they have none. */
  #begin() {
    if (!this.learner) this.#add(LEARNER, { text: randomId(), changed: Date.now() });
  }

  /** @param {string} key @param {Item} item */
  #add(key, item) {
    if (key !== LEARNER) this.#begin();
    for (const [name] of this.#versionsOf(key)) {
      if (this.#unsaved.delete(name)) this.#versions.delete(name);
    }
    const name = `${this.#prefixes[0]}${key}:${randomId()}`;
    const replaces = this.#versionsOf(key).map(([seen]) => seen);
    this.#versions.set(name, { key, item, replaces });
    this.#unsaved.add(name);
    for (const each of this.#unsaved) this.#save(each); // There may be room again for older ones.
  }

  /** @param {string} name */
  #save(name) {
    const version = /** @type {Version} */ (this.#versions.get(name));
    try {
      this.#storage().setItem(name, JSON.stringify(version));
    } catch {
      return; // Storage is blocked or full. `isSaved` says so.
    }
    this.#unsaved.delete(name);
    for (const old of version.replaces) this.#remove(old);
  }

  /** @param {string} name */
  #remove(name) {
    this.#storage().removeItem(name);
    this.#versions.delete(name);
  }

  #takeOverVersion1() {
    for (const [name, { key }] of [...this.#versions]) {
      if (!this.#isFiledHere(name) && this.#versions.has(name) && this.isSaved(key)) {
        this.#add(key, /** @type {Item} */ (this.get(key)));
      }
    }
  }

  /** This course's versions, as storage has them now. A version never changes once it is saved. */
  #read() {
    /** @type {Map<string, Version>} */
    const stored = new Map();
    for (const name of this.#names()) {
      const version = this.#versions.get(name) ?? this.#parse(name);
      if (version) stored.set(name, version);
    }
    return stored;
  }

  #names() {
    try {
      return Object.keys(this.#storage()).filter((name) => name.startsWith("cutline:"));
    } catch {
      return [];
    }
  }

  /** @param {string} name @returns {Version | undefined} Nothing, if it is damaged or not ours. */
  #parse(name) {
    try {
      const text = this.#storage().getItem(name) ?? "";
      const found = this.#isFiledHere(name)
        ? JSON.parse(text)
        : fromVersion1(name, text, this.#folder, this.#course.lessons);
      const item = found && itemFrom(found.key, found.item);
      return item && { key: found.key, item, replaces: [...(found.replaces ?? [])] };
    } catch {
      return undefined;
    }
  }
}
