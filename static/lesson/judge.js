// Which of a question's answers a learner gave. The lesson and the class overview both ask this.

import { parseNumber } from "./number.js";

/**
 * @typedef {{label: string, right: boolean, span: [number, number] | null}} Answer
 * @typedef {{kind: "choice" | "number" | "text", answers: Answer[]}} Question
 */

export const UNLISTED = -1;

/**
 * The place of the answer that was given. UNLISTED is a number that the author did not foresee,
 * and null is no answer at all.
 * @param {Question} question
 * @param {string | null} given
 * @param {string[]} [choices] The labels that the learner chose from, if they are known.
 * @returns {number | null}
 */
export function placeOfAnswer({ kind, answers }, given, choices = []) {
  if (!given || kind === "text") return null;
  if (kind === "choice") {
    const labels = answers.map(({ label }) => label);
    const place = labels.indexOf(labelNow(given, choices, labels));
    return place < 0 ? null : place;
  }
  const value = parseNumber(given);
  return Number.isNaN(value) ? null : placeOfNumber(answers, value);
}

/** @type {(answers: Answer[], value: number) => number} */
const placeOfNumber = (answers, value) =>
  answers.findIndex(({ span }) => span && span[0] <= value && value < span[1]);

/**
 * What to say of an answer that is not yet in the form asked for, and so is not a try.
 * @param {Question & {unit?: string}} question
 * @param {string} given
 * @param {number | null} place From `placeOfAnswer`.
 */
export function adviceOnForm({ kind, answers, unit }, given, place) {
  if (kind === "choice") return place === null ? "Choose an answer first." : "";
  if (place === null) return given.trim() ? "Type just one number." : "Type a number first.";
  const isShare = unit === "%" && placeOfNumber(answers, 100 * parseNumber(given)) !== UNLISTED;
  return place === UNLISTED && isShare ? "Write it as a percentage: multiply it by 100." : "";
}

/**
 * How a choice is spelt today. If just one label has gone and one has come, the author reworded it.
 * If several have, they may also have been moved, and a guess could swap the learner's answer.
 * @param {string} label
 * @param {string[]} then
 * @param {string[]} now
 */
export function labelNow(label, then, now) {
  if (now.includes(label)) return label;
  const gone = then.filter((each) => !now.includes(each));
  const come = now.filter((each) => !then.includes(each));
  const alike = come.filter((each) => isRespelling(label, each));
  if (alike.length === 1) return alike[0];
  const isReworded = gone.length === 1 && come.length === 1 && gone[0] === label;
  return isReworded && digits(label) === digits(come[0]) ? come[0] : label;
}

/** @param {string} label */
const digits = (label) => label.replace(/\D/g, "");

/** Whether two labels differ in only one short stretch, and have the same digits.
 * @type {(a: string, b: string) => boolean} */
function isRespelling(a, b) {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  const longer = Math.max(a.length, b.length);
  const changed = longer - start - end;
  return changed <= Math.min(2, longer / 3) && digits(a) === digits(b);
}
