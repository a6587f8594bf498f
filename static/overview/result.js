// How one learner did on one task.

import { placeOfAnswer } from "../lesson/judge.js";
import { notesKey, taskKey, UNTOUCHED } from "../work/items.js";

/**
 * @typedef {import("../lesson/judge.js").Answer & {words: string, feedback: string}} Answer
 * @typedef {import("../work/items.js").Task} Work
 * @typedef {Pick<import("../work/file.js").WorkFile, "items">} File
 *
 * @typedef {object} Task
 * @property {string} id
 * @property {number} number
 * @property {string} step The heading above it.
 * @property {NonNullable<Work["kind"]>} kind
 * @property {string} prompt
 * @property {boolean} marked Whether an answer to it can be right or wrong.
 * @property {boolean} predict
 * @property {string} unit
 * @property {Answer[]} answers
 *
 * @typedef {{name: string, title: string, tasks: Task[]}} Lesson
 * @typedef {keyof typeof OUTCOMES} Outcome
 *
 * @typedef {object} Result
 * @property {Work} work
 * @property {Outcome} outcome
 * @property {boolean} answered
 * @property {boolean | null} trouble Null if it was not tried, is not marked, or is not known.
 * @property {number | null} firstPlace Which of the task's answers came first. See `placeOfAnswer`.
 */

export const OUTCOMES = {
  right: "Right",
  later: "Right after a wrong answer",
  solved: "Right, first answer unknown",
  wrong: "Wrong",
  opened: "Opened the answer",
  written: "Answered, not marked",
  begun: "Begun",
  unknown: "Result unknown",
  none: "Not begun",
};

/**
 * A learner's work on a task, unless that was on a task of another kind which had the same id.
 * @param {File} file
 * @param {Task} task
 */
export function workOn({ items }, task) {
  const work = /** @type {Work | undefined} */ (items.get(taskKey(task.id)));
  return work && (work.kind ?? task.kind) === task.kind ? work : undefined;
}

/** @param {File} file @param {Lesson} lesson */
export function notesOn({ items }, lesson) {
  const notes = items.get(notesKey(lesson.name));
  return notes && "text" in notes && notes.text.trim() ? notes.text : "";
}

/**
 * Work in lessons that has no place in today's course, by its key.
 * @param {File} file
 * @param {Lesson[]} lessons
 */
export function leftOver(file, lessons) {
  const tasks = lessons.flatMap((lesson) => lesson.tasks).filter((task) => workOn(file, task));
  const placed = new Set([
    ...tasks.map((task) => taskKey(task.id)),
    ...lessons.map((lesson) => notesKey(lesson.name)),
  ]);
  const fromLesson = (/** @type {string} */ key) =>
    key.startsWith(notesKey("")) || (key.startsWith(taskKey("")) && key.includes("--"));
  return [...file.items].filter(([key]) => fromLesson(key) && !placed.has(key));
}

/**
 * @param {File} file
 * @param {Task} task
 * @returns {Result}
 */
export function resultOf(file, task) {
  const work = workOn(file, task) ?? UNTOUCHED;
  const firstPlace = placeOf(task, work, work.first);
  const outcome = outcomeOf(task, work, firstPlace);
  const answered = isAnswered(work, outcome);
  return {
    work,
    outcome,
    answered,
    firstPlace,
    trouble: troubleOf(task, work, firstPlace, outcome),
  };
}

/** @param {Work} work */
export const hasAnswer = (work) => Boolean(work.answer?.trim());

/** @type {(task: Task, work: Work, firstPlace: number | null) => Outcome} */
function outcomeOf(task, work, firstPlace) {
  if (task.kind === "cases" && hasAnswer(work) && !work.settled) return "begun";
  // A model answer is there to be read after writing, so opening it takes nothing away.
  if (!task.marked && (hasAnswer(work) || work.tries)) return "written";
  if (work.revealed) return "opened";
  if (isRight(task, firstPlace)) return "right";

  // Today's key has the last word, since the author may have corrected it.
  const right =
    (work.checked ? isRight(task, placeOf(task, work, work.answer)) : null) ?? work.right;
  if (task.kind === "code" && right && work.revealed === false) return "right";
  if (right) return firstPlace === null ? "solved" : "later";
  // Running the starter to see what it does is not an answer.
  if (right === false) return task.kind === "code" && !hasAnswer(work) ? "begun" : "wrong";
  if (!hasAnswer(work) && !work.settled && !work.tries) return "none";
  const mayBeRight = task.kind === "code" || work.checked || work.settled;
  return work.tries === null && mayBeRight ? "unknown" : "begun";
}

/** Only opening the answer is not answering. @type {(work: Work, outcome: Outcome) => boolean} */
function isAnswered(work, outcome) {
  if (outcome === "opened") return hasAnswer(work) && work.right !== null;
  if (outcome === "unknown") return hasAnswer(work);
  return outcome !== "none" && outcome !== "begun";
}

/** @type {(task: Task, work: Work, firstPlace: number | null, outcome: Outcome) => boolean | null} */
function troubleOf(task, work, firstPlace, outcome) {
  // Without its history, only trouble could be seen in a task, and the count would be too high.
  if (!task.marked || work.tries === null) return null;
  if (outcome === "opened") return true;
  if (outcome === "right") return false;
  return (task.kind === "code" ? outcome === "wrong" : firstPlace !== null) || null;
}

/** @type {(task: Task, work: Work, given: string | null) => number | null} */
function placeOf({ kind, answers }, work, given) {
  const isListed = kind === "choice" || kind === "number";
  return isListed ? placeOfAnswer({ kind, answers }, given, work.choices) : null;
}

/** @type {(task: Task, place: number | null) => boolean | null} */
function isRight(task, place) {
  return place === null ? null : (task.answers[place]?.right ?? false);
}
