// A class's results in one lesson, by learner and by task.

import { parseNumber } from "../lesson/number.js";
import { notesOn, resultOf } from "./result.js";

/**
 * @typedef {import("./result.js").Lesson} Lesson
 * @typedef {import("./result.js").Task} Task
 * @typedef {import("./result.js").Result} Result
 * @typedef {import("./roster.js").Learner} Learner
 * @typedef {{learner: Learner, results: Result[], answered: number, notes: string}} Row
 * @typedef {{words: string, feedback: string, count: number}} Slip A wrong first answer.
 *
 * @typedef {object} Column
 * @property {Task} task
 * @property {number} trouble How many learners had trouble with it,
 * @property {number} known out of this many.
 * @property {number} unknown How many more worked on it, with no word of how that went.
 * @property {number} opened
 * @property {Slip[]} slips The most common first.
 *
 * @typedef {{lesson: Lesson, rows: Row[], columns: Column[], begun: number, finished: number}} Tally
 */

/** @type {(lesson: Lesson, learners: Learner[]) => Tally} */
export function tally(lesson, learners) {
  const rows = learners.map((learner) => {
    const results = lesson.tasks.map((task) => resultOf(learner, task));
    const answered = count(results, (result) => result.answered);
    return { learner, results, answered, notes: notesOn(learner, lesson) };
  });
  const columns = lesson.tasks.map((task, place) => {
    const results = rows.map((row) => row.results[place]);
    const tried = results.filter(
      ({ outcome }) => task.marked && !["none", "begun"].includes(outcome),
    );
    return {
      task,
      trouble: count(tried, ({ trouble }) => trouble === true),
      known: count(tried, ({ trouble }) => trouble !== null),
      unknown: count(tried, ({ trouble }) => trouble === null),
      opened: count(tried, ({ outcome, trouble }) => outcome === "opened" && trouble === true),
      slips: slips(task, results),
    };
  });
  const hasBegun = (/** @type {Row} */ row) =>
    row.notes !== "" || row.results.some(({ outcome }) => outcome !== "none");
  const finished = count(rows, (row) => row.answered === lesson.tasks.length);
  return { lesson, rows, columns, begun: count(rows, hasBegun), finished };
}

/**
 * The tasks that gave trouble, to the most learners first. Predictions come last, since a lesson
 * expects wrong guesses.
 * @param {Tally} tally
 */
export function hardTasks({ columns }) {
  return columns
    .filter((column) => column.trouble > 0)
    .sort(
      (a, b) =>
        Number(a.task.predict) - Number(b.task.predict) ||
        b.trouble - a.trouble ||
        a.known - b.known,
    );
}

/**
 * The place of the lesson that most learners have begun. Of equals, the class is on the last.
 * @param {Tally[]} tallies
 */
export function busiest(tallies) {
  const begun = tallies.map((each) => each.begun);
  const most = Math.max(...begun);
  return most ? begun.lastIndexOf(most) : 0;
}

/** @type {(task: Task, results: Result[]) => Slip[]} */
function slips(task, results) {
  /** @type {Map<string, Slip>} */
  const found = new Map();
  for (const { firstPlace, work } of results) {
    if (firstPlace === null || task.answers[firstPlace]?.right) continue;
    const { words, feedback } = task.answers[firstPlace] ?? {
      words: `${parseNumber(work.first ?? "")}${task.unit}`,
      feedback: "",
    };
    found.set(words, { words, feedback, count: (found.get(words)?.count ?? 0) + 1 });
  }
  return [...found.values()].sort(
    (a, b) => b.count - a.count || Number(!a.feedback) - Number(!b.feedback),
  );
}

/** @type {<T>(items: T[], test: (item: T) => boolean) => number} */
const count = (items, test) => items.filter(test).length;
