// What loading a file would do to the work that is already in this browser.

import { allEdits, isAhead } from "./edits.js";
import { LEARNER, NAME, together } from "./items.js";

/**
 * @typedef {import("./items.js").Item} Item
 * @typedef {Map<string, Item>} Items
 *
 * @typedef {object} Plan
 * @property {boolean} stranger Whether the work here, or the name, is another learner's.
 * @property {Items} arriving What to save.
 * @property {string[]} newerHere The keys of those that would undo later changes made here.
 * @property {string[]} joined The keys of those that were changed in both places. Both are kept.
 */

/** @type {(here: Items, file: Items) => Plan} */
export function planLoading(here, file) {
  const isSameLearner = same(here.get(LEARNER), file.get(LEARNER));
  return isSameLearner ? planForOwnFile(here, file) : planForAnotherLearner(here, file);
}

/** @type {(here: Items, file: Items) => Plan} */
function planForOwnFile(here, file) {
  /** @type {Plan} */
  const plan = { stranger: false, arriving: new Map(), newerHere: [], joined: [] };
  for (const [key, item] of file) {
    const own = here.get(key);
    if (!own || (key === NAME && !nameIn(here))) {
      plan.arriving.set(key, asUnrun(item));
    } else if (same(own, item)) {
      const edits = allEdits([own, item]);
      if (isAhead(edits, own.edits)) plan.arriving.set(key, { ...own, edits });
    } else if (key === NAME) {
      plan.arriving.set(key, item); // A file says nothing of its name's edits.
      if (own.changed > item.changed) plan.newerHere.push(key);
    } else if (isAhead(item.edits, own.edits)) {
      plan.arriving.set(key, asUnrun(item));
    } else if (isAhead(own.edits, item.edits)) {
      plan.arriving.set(key, asUnrun(item));
      plan.newerHere.push(key);
    } else {
      const [older, newer] = [own, asUnrun(item)].sort((a, b) => a.changed - b.changed);
      plan.arriving.set(key, together(key, older, newer));
      plan.joined.push(key);
    }
  }
  return plan;
}

/** @type {(here: Items, file: Items) => Plan} */
function planForAnotherLearner(here, file) {
  const hasWork = [...here.keys()].some((key) => key !== LEARNER && key !== NAME);
  const [ownName, fileName] = [nameIn(here), nameIn(file)];
  const stranger = hasWork || Boolean(ownName && fileName && ownName !== fileName);
  const arriving = new Map(Array.from(file, ([key, item]) => [key, asUnrun(item)]));
  // Someone who types a name, and then loads their nameless file, means to keep the name.
  const typed = here.get(NAME);
  if (typed && !stranger && !fileName) arriving.set(NAME, typed);
  return { stranger, arriving, newerHere: [], joined: [] };
}

/** @param {Items} items */
function nameIn(items) {
  const name = items.get(NAME);
  return name && "text" in name ? name.text.trim().toLowerCase() : "";
}

/** Code from a file is marked, so that nobody takes it for code that they have run here.
 * @type {(item: Item) => Item} */
function asUnrun(item) {
  if (!("kind" in item) || item.kind !== "code") return item;
  return { ...item, unrun: item.answer !== null, unrunEarlier: item.earlier.length > 0 };
}

/** @type {(a: Item | undefined, b: Item | undefined) => boolean} */
function same(a, b) {
  /** @param {Item} item */
  const content = (item) =>
    JSON.stringify(
      Object.entries({ ...item, changed: 0, edits: 0, unrun: 0, unrunEarlier: 0 }).sort(),
    );
  return a !== undefined && b !== undefined && content(a) === content(b);
}
