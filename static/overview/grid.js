// The table of learners and tasks, and its legend.

import { element } from "../dom.js";
import { OUTCOMES } from "./result.js";

/**
 * @typedef {import("./tally.js").Tally} Tally
 * @typedef {import("./result.js").Outcome} Outcome
 */

const SVG = "http://www.w3.org/2000/svg";
const MOST_ACROSS = 17; // The marks that fit on one line of a phone. More go on equal lines.

/** The marks that the table uses. @param {Tally} tally */
export function legend({ rows }) {
  const used = new Set(rows.flatMap((row) => row.results.map(({ outcome }) => outcome)));
  return /** @type {Outcome[]} */ (Object.keys(OUTCOMES))
    .filter((outcome) => used.has(outcome))
    .map((outcome) => element("li", {}, mark(outcome), OUTCOMES[outcome]));
}

/** @param {Tally} tally */
export function grid({ rows, columns }) {
  const numbers = columns.map(({ task }) =>
    element("th", { scope: "col", title: task.prompt }, unseen("Task "), String(task.number)),
  );
  const head = line(
    element("th", { scope: "col" }, "Learner"),
    element("th", { scope: "col" }, "Answered"),
    numbers,
  );
  const troubles = line(
    element("th", { scope: "row" }, "Had trouble"),
    element("td"),
    columns.map((column) => troubleCell(column, rows.length)),
  );
  troubles.className = "class-troubles";
  const learners = rows.map(({ learner, results, answered }) => {
    const className = answered === columns.length ? "is-finished" : "";
    return line(
      element("th", { scope: "row", title: learner.fileName }, element("bdi", {}, learner.label)),
      element("td", { className }, `${answered} of ${columns.length}`),
      results.map(resultCell),
    );
  });
  const sections = [element("thead", {}, head), element("tbody", {}, troubles, ...learners)];
  const across = Math.ceil(columns.length / Math.ceil(columns.length / MOST_ACROSS)) || 1;
  for (const section of sections) section.style.setProperty("--across", String(across));
  return sections;
}

/** @type {(name: Node, total: Node, cells: Node[]) => HTMLElement} */
const line = (name, total, cells) => element("tr", {}, name, total, ...cells);

/** @param {string} words */
const unseen = (words) => element("span", { className: "visually-hidden" }, words);

/** @param {import("./tally.js").Column} column @param {number} classSize */
function troubleCell({ task, trouble, known, unknown }, classSize) {
  if (!known) {
    const why = task.marked ? "Nobody has tried it" : "Not marked";
    const title = unknown ? "Unknown" : why;
    const sign = element("span", { ariaHidden: "true" }, unknown ? "?" : "–");
    return element("td", { title }, sign, unseen(title));
  }
  const bar = element("span", { className: "class-column", hidden: !trouble });
  bar.classList.toggle("is-prediction", task.predict);
  bar.style.setProperty("--share", String(trouble / classSize));
  const rest = ` of ${known}${unknown ? `, and ${unknown} unknown` : ""}`;
  return element("td", { title: trouble + rest }, bar, String(trouble), unseen(rest));
}

/** @param {import("./result.js").Result} result */
function resultCell({ outcome, work }) {
  const tries = work.tries && work.tries > 1 ? `, ${work.tries} tries` : "";
  const title = OUTCOMES[outcome] + tries;
  return element("td", { title }, mark(outcome), unseen(title));
}

/** Each outcome has a shape of its own, which the page's template holds. @param {Outcome} outcome */
function mark(outcome) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", `class-mark is-${outcome}`);
  picture.setAttribute("aria-hidden", "true");
  picture
    .appendChild(document.createElementNS(SVG, "use"))
    .setAttribute("href", `#mark-${outcome}`);
  return picture;
}
