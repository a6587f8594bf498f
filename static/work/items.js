// The kinds of thing that a learner makes, and how two versions of one are kept together.

import { allEdits } from "./edits.js";

/**
 * A lesson's notes, the reason for a decision, or the learner's name or id.
 * @typedef {{text: string}} Text
 *
 * What a learner has done in a question or a code cell. Null means "not known".
 * @typedef {object} Task
 * @property {"choice" | "number" | "text" | "guess" | "cases" | "code" | null} kind
 * @property {string | null} answer What was typed, or the chosen label. Null for untouched code.
 * @property {string[]} choices Every label of a choice, as they were spelt when it was answered.
 * @property {string[]} earlier Answers that were replaced but not given up, the latest last.
 * @property {boolean} clashed Whether the last of those was made apart, in another tab or browser.
 * @property {boolean} checked Whether this very answer has been checked.
 * @property {boolean} settled Whether the right answer is on show.
 * @property {string | null} first The first answer that was checked.
 * @property {number | null} tries How many different answers have been checked.
 * @property {boolean | null} right What the last check said.
 * @property {boolean | null} revealed Whether the learner looked at the answer before getting it.
 * @property {string | null} starter The author's code, as the learner last saw it.
 * @property {string | null} origin The code from a link or a record of which this is an edit.
 * @property {boolean} unrun Whether the code came from elsewhere, and has not been run since.
 * @property {boolean} unrunEarlier Whether that may be true of some code in `earlier`.
 *
 * @typedef {(Text | Task) & {changed: number, edits?: import("./edits.js").Edits}} Item
 *   `changed` is in milliseconds since 1970.
 */

export const LEARNER = "learner";
export const NAME = "name";
export const MOST_EARLIER = 20;

/** @param {string} lesson */
export const notesKey = (lesson) => `notes:${lesson}`;
/** @param {string} data The scenario or file that a decision is about. */
export const reasonKey = (data) => `reason:${data}`;
/** @param {string} id */
export const taskKey = (id) => `task:${id}`;

/** @type {Task} */
export const UNTOUCHED = {
  kind: null,
  answer: null,
  choices: [],
  earlier: [],
  clashed: false,
  checked: false,
  settled: false,
  first: null,
  tries: 0,
  right: null,
  revealed: false,
  starter: null,
  origin: null,
  unrun: false,
  unrunEarlier: false,
};

/**
 * The change to a task when its answer is checked. The same answer twice is one try.
 * @param {Task} task
 * @param {string} answer
 * @param {boolean | null} right
 * @returns {Partial<Task>}
 */
export function tried(task, answer, right) {
  const isNew = !task.checked && task.tries !== null;
  return {
    checked: true,
    right,
    first: task.tries === 0 ? answer : task.first,
    tries: isNew ? (task.tries ?? 0) + 1 : task.tries,
  };
}

/**
 * The change to a task when the learner opens its answer.
 * @param {Task} task
 * @returns {Partial<Task>}
 */
export function opened(task) {
  return { settled: true, revealed: task.right ? task.revealed : true };
}

/**
 * One item from two versions that were made apart. Nothing that was typed in either is lost.
 * @param {string} key
 * @param {Item} older
 * @param {Item} newer
 * @returns {Item}
 */
export function together(key, older, newer) {
  if (key === LEARNER) return older;
  if (key === NAME) return newer;
  const edits = allEdits([older, newer]);
  if ("text" in older && "text" in newer) {
    return { ...newer, edits, text: allLines(older.text, newer.text) };
  }
  if ("text" in older || "text" in newer) return newer;

  const history = (older.tries ?? Infinity) > 0 ? older : newer;
  const both = {
    ...newer,
    edits,
    first: history.first,
    tries: older.tries === null || newer.tries === null ? null : Math.max(older.tries, newer.tries),
    revealed: older.revealed || newer.revealed,
    settled: older.settled || newer.settled,
    earlier: [...new Set([...older.earlier, ...newer.earlier])],
    unrunEarlier: older.unrun || older.unrunEarlier || newer.unrunEarlier,
  };
  if (!older.answer || older.answer === newer.answer) return both;
  if (newer.kind === "text") return { ...both, answer: allLines(older.answer, newer.answer ?? "") };
  return { ...both, earlier: [...both.earlier, older.answer], clashed: true };
}

/** The first text, and then each line of the second that it lacks.
 * @type {(first: string, second: string) => string} */
function allLines(first, second) {
  const lines = first ? first.split("\n") : [];
  const more = second.split("\n").filter((line) => line && !lines.includes(line));
  return [...lines, ...more].join("\n");
}

/**
 * An item from data that was stored or loaded, or undefined if the data is not one.
 * @param {string} key
 * @param {any} data
 * @returns {Item | undefined}
 */
export function itemFrom(key, data) {
  const { changed, edits = {}, text } = data ?? {};
  if (!Number.isFinite(changed) || !isTimes(edits)) return undefined;
  if (!key.startsWith(taskKey(""))) return isText(text) ? { text, changed, edits } : undefined;
  /** @type {Record<string, unknown>} */
  const task = { changed, edits };
  for (const [field, isValid] of Object.entries(TASK_FIELDS)) {
    task[field] = field in data ? data[field] : UNTOUCHED[/** @type {keyof Task} */ (field)];
    if (!isValid(task[field])) return undefined;
  }
  return /** @type {Item} */ (task);
}

/** @typedef {(value: unknown) => boolean} Test */
/** @type {Test} */ const isText = (value) => typeof value === "string";
/** @type {Test} */ const isFlag = (value) => typeof value === "boolean";
/** @type {Test} */ const isCount = (value) => Number.isInteger(value) && Number(value) >= 0;
/** @type {Test} */ const isTexts = (value) => Array.isArray(value) && value.every(isText);
/** @type {Test} */ const isTimes = (value) =>
  value instanceof Object && Object.values(value).every(Number.isFinite);
/** @type {(test: Test) => Test} */ const orNull = (test) => (value) =>
  value === null || test(value);

const KINDS = ["choice", "number", "text", "guess", "cases", "code"];

/** @type {Record<keyof Task, Test>} */
const TASK_FIELDS = {
  kind: orNull((value) => KINDS.some((kind) => kind === value)),
  answer: orNull(isText),
  choices: isTexts,
  earlier: isTexts,
  clashed: isFlag,
  checked: isFlag,
  settled: isFlag,
  first: orNull(isText),
  tries: orNull(isCount),
  right: orNull(isFlag),
  revealed: orNull(isFlag),
  starter: orNull(isText),
  origin: orNull(isText),
  unrun: isFlag,
  unrunEarlier: isFlag,
};
