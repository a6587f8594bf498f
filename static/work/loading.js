// What loading a file would do to the work that is already in this browser.

import { LEARNER, NAME } from "./items.js";

/** @typedef {Map<string, import("./items.js").Item>} Items */

/**
 * @param {Items} here
 * @param {Items} file
 * @returns {{stranger: boolean, newerHere: string[], arriving: Items}}
 *   `stranger`: the work here is another learner's. `newerHere`: the keys of items that were changed
 *   here after the file's. `arriving`: the file's items that differ from those here.
 */
export function compare(here, file) {
  const isSameLearner = same(here.get(LEARNER), file.get(LEARNER));
  const stranger =
    !isSameLearner && [...here.keys()].some((key) => key !== LEARNER && key !== NAME);
  /** @type {Items} */
  const arriving = new Map();
  const newerHere = [];
  for (const [key, item] of file) {
    const own = isSameLearner ? here.get(key) : undefined;
    if (same(own, item)) continue;
    // Code from a file is marked, so that nobody takes it for code that they have run here.
    const isCode = "kind" in item && item.kind === "code" && item.answer !== null;
    arriving.set(key, isCode ? { ...item, unrun: true } : item);
    if (own && own.changed > item.changed) newerHere.push(key);
  }
  return { stranger, newerHere, arriving };
}

/** @type {(a: object | undefined, b: object | undefined) => boolean} */
function same(a, b) {
  /** @param {object} item */
  const content = (item) =>
    JSON.stringify(Object.entries({ ...item, changed: 0, unrun: 0 }).sort());
  return a !== undefined && b !== undefined && content(a) === content(b);
}
