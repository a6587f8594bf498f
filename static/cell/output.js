// What a run left to show. Everything from Python goes in as text.

import { element } from "../dom.js";

/**
 * @typedef {object} Fault
 * @property {string} message
 * @property {number | null} [line]
 * @property {string} [brief]
 * @property {string} [steps]
 * @property {string} [hint]
 *
 * @typedef {object} Result
 * @property {string} [printed]
 * @property {string | null} [value]
 * @property {{png: string, width: number, alt: string}[]} [figures]
 * @property {Fault | null} [fault]
 * @property {string[]} [notes]
 * @property {Fault} [snag] What keeps half-typed code from running. It is told quietly.
 * @property {boolean | null} [passed]
 * @property {string} [hint]
 * @property {boolean} [has_cost]
 */

/** Long text scrolls, so the keyboard must be able to reach it. @param {string} text */
function printed(text) {
  return element("pre", { tabIndex: 0, role: "group", ariaLabel: "Output" }, text);
}

/** @param {Fault} fault */
function failure({ steps, message, hint }) {
  const parts = [];
  if (steps) parts.push(element("pre", {}, steps));
  parts.push(element("p", { className: "cell-message" }, message));
  if (hint) parts.push(element("p", {}, hint));
  return element("div", { className: "cell-fault" }, ...parts);
}

/** @param {Fault} fault */
function located(fault, words = fault.message) {
  return fault.line ? `Line ${fault.line}. ${words}` : words;
}

/** @param {HTMLElement} place @param {Result} result */
export function showResult(place, result) {
  const { figures = [], notes = [], fault, snag, passed } = result;
  const lines = [result.printed?.replace(/\n$/, ""), result.value].filter(Boolean);
  place.replaceChildren(
    ...(lines.length ? [printed(lines.join("\n"))] : []),
    ...figures.map(({ png, width, alt }) =>
      element("img", { width, src: `data:image/png;base64,${png}`, alt }),
    ),
    ...(fault ? [failure(fault)] : []),
    ...(snag ? [element("p", { className: "cell-snag" }, located(snag, snag.brief))] : []),
    ...(passed === true
      ? [element("p", { className: "cell-verdict cell-right" }, "That is right.")]
      : []),
    ...(passed === false
      ? [element("p", { className: "cell-verdict" }, `Not yet. ${result.hint}`)]
      : []),
    ...notes.map((note) => element("p", { className: "cell-note" }, note)),
  );
}

/**
 * One line for the status region. A sighted learner has the rest just below it.
 * @param {Result} result
 */
export function spoken({ fault, passed, hint }) {
  if (fault) return located(fault);
  if (passed === false) return `Not yet. ${hint}`;
  return passed ? "That is right." : "";
}
