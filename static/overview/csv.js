// The whole course's results as CSV: a row for each learner and task, and one for any notes.

import { UNTOUCHED } from "../work/items.js";
import { leftOver, OUTCOMES } from "./result.js";

/**
 * @typedef {import("./tally.js").Tally} Tally
 * @typedef {string | number} Field
 */

const HEADINGS = [
  ...["Learner", "Learner id", "File made (UTC)", "Lesson", "Task", "Result"],
  ...["Answer", "First answer", "Tries", "Opened the answer"],
];
const UNKNOWN = "unknown";
const BYTE_ORDER_MARK = "\uFEFF"; // Without it, Excel does not read the file as UTF-8.

/** @param {Tally[]} tallies One for each lesson, all of the same learners. */
export function csv(tallies) {
  const lessons = tallies.map(({ lesson }) => lesson);
  /** @type {Field[][]} */
  const table = [HEADINGS];
  for (const [place, { learner }] of tallies[0].rows.entries()) {
    const made = new Date(learner.saved).toISOString().slice(0, 19).replace("T", " ");
    const who = [learner.label, learner.learner, made];
    for (const { lesson, rows } of tallies) {
      const { results, notes } = rows[place];
      for (const [index, { outcome, work }] of results.entries()) {
        const task = lesson.tasks[index].number;
        table.push([...who, lesson.title, task, OUTCOMES[outcome], ...history(work)]);
      }
      if (notes) table.push([...who, lesson.title, "Notes", "", notes, "", "", ""]);
    }
    for (const [key, item] of leftOver(learner, lessons)) {
      const fields = "text" in item ? [item.text, "", "", ""] : history(item);
      table.push([...who, "", key, "No longer in the course", ...fields]);
    }
  }
  return BYTE_ORDER_MARK + table.map((row) => `${row.map(field).join(",")}\r\n`).join("");
}

/** @param {import("./result.js").Work} work @returns {Field[]} */
function history(work) {
  if (work === UNTOUCHED) return ["", "", "", ""];
  const { answer, first, tries, revealed } = work;
  const opened = revealed ? "yes" : "no";
  return [
    answer ?? "",
    first ?? (tries === null ? UNKNOWN : ""),
    tries ?? UNKNOWN,
    revealed === null ? UNKNOWN : opened,
  ];
}

/** @param {Field} value */
function field(value) {
  return typeof value === "number" ? value : `"${asText(value).replaceAll('"', '""')}"`;
}

// Quotes do not stop a spreadsheet from reading a field as a formula, a number, a date or a truth.
const NOT_TEXT =
  /^(\P{L}|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}{0,9}\W*\d[\d\W]*$)/iu;
// A spreadsheet that expects semicolons or tabs also begins a cell after one, or after a new line.
const INNER_FORMULA = /(?<=[;\t\r\n])(?="*[=+\-@])/g;

/** Text with an apostrophe wherever a spreadsheet would take it for something else.
 * @param {string} text */
export function asText(text) {
  return (NOT_TEXT.test(text) ? "'" : "") + text.replace(INNER_FORMULA, "'");
}
