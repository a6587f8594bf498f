// What learners wrote: their answers in words and notes and, folded, their choices, guesses and code.

import { element } from "../dom.js";
import { hasAnswer } from "./result.js";
import { counted } from "./sentences.js";

const LONG = 1500; // Characters. One longer text would push the rest of the class out of sight.
const OPENING = 300;

const NAMES = { text: "", cases: ", choices", guess: ", guesses", code: ", code" };

/**
 * @typedef {{label: string, text: string}} Piece
 * @typedef {keyof typeof NAMES} Kind
 */

/**
 * @param {import("./tally.js").Tally} tally
 * @param {string} writer A learner's id, or nothing for the whole class.
 */
export function writing({ lesson, rows }, writer) {
  const shown = rows.filter(({ learner }) => !writer || learner.learner === writer);
  /** @param {Kind} kind */
  const answers = (kind) =>
    lesson.tasks.flatMap((task, place) => {
      if (task.kind !== kind) return [];
      const pieces = shown
        .filter(({ results }) => hasAnswer(results[place].work))
        .map(({ learner, results }) => ({
          label: learner.label,
          text: answerOf(results[place].work, kind),
        }));
      if (kind === "guess") pieces.sort((a, b) => Number(a.text) - Number(b.text));
      return group(`Task ${task.number}${NAMES[kind]}`, task.prompt, pieces, kind);
    });
  const notes = shown
    .filter((row) => row.notes)
    .map((row) => ({ label: row.learner.label, text: row.notes }));
  const folded = [...answers("cases"), ...answers("guess"), ...answers("code")];
  const groups = [...answers("text"), ...group("Notes", "", notes, "text"), ...folded];
  return groups.length ? groups : [element("p", {}, "There is no writing for this lesson.")];
}

/** Cases can be decided again once the truth is on show, so there the first choices count.
 * @param {import("./result.js").Work} work @param {Kind} kind */
const answerOf = ({ first, answer }, kind) => (kind === "cases" && first) || (answer ?? "");

/** @type {(name: string, prompt: string, pieces: Piece[], kind: Kind) => HTMLElement[]} */
function group(name, prompt, pieces, kind) {
  if (!pieces.length) return [];
  const writers = element("small", {}, counted(pieces.length, "learner"));
  const summary = element("summary", {}, element("strong", {}, `${name}.`), ` ${prompt} `, writers);
  const entries = pieces.map(({ label, text }) =>
    element(
      "div",
      {},
      element("dt", {}, element("bdi", {}, label)),
      element("dd", { dir: "auto" }, kind === "code" ? element("code", {}, text) : prose(text)),
    ),
  );
  return [element("details", { open: kind === "text" }, summary, element("dl", {}, ...entries))];
}

/** A long text shows its opening, and the rest on request. @param {string} text */
function prose(text) {
  const whole = text.trim();
  if (whole.length <= LONG) return whole;
  const opening = element("span", {}, `${whole.slice(0, OPENING).trimEnd()}…`);
  const rest = element("details", {}, element("summary", {}, "The whole text"), whole);
  return element("div", { className: "class-long" }, opening, rest);
}
