// Which of two versions was made from the other, even on computers whose clocks disagree.
//
// Each version says when every browser last edited it, so a clock is only ever compared with
// itself. This is known as a version vector.

/** @typedef {Record<string, number>} Edits A time for each browser, by a random id. */

/**
 * The edits of a version that is made now, in one browser, from another version.
 * @param {Edits | undefined} edits
 * @param {string} browser
 * @returns {Edits}
 */
export function editedIn(edits, browser) {
  return { ...edits, [browser]: Math.max(Date.now(), (edits?.[browser] ?? 0) + 1) };
}

/**
 * Every edit that any of these versions has.
 * @param {Iterable<{edits?: Edits}>} versions
 * @returns {Edits}
 */
export function allEdits(versions) {
  /** @type {Map<string, number>} */
  const latest = new Map();
  for (const { edits = {} } of versions) {
    for (const [browser, time] of Object.entries(edits)) {
      latest.set(browser, Math.max(time, latest.get(browser) ?? 0));
    }
  }
  return Object.fromEntries(latest);
}

/**
 * Whether the first has every edit of the second, and more. If neither is ahead of the other, they
 * are the same or were made apart.
 * @param {Edits} [first]
 * @param {Edits} [second]
 */
export function isAhead(first = {}, second = {}) {
  return hasAll(first, second) && !hasAll(second, first);
}

/** @type {(edits: Edits, others: Edits) => boolean} */
const hasAll = (edits, others) =>
  Object.entries(others).every(([browser, time]) => edits[browser] >= time);
