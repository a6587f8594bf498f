// The tasks that gave trouble, each with its wrong first answers.

import { element } from "../dom.js";
import { counted } from "./sentences.js";
import { hardTasks } from "./tally.js";

const TASKS_SHOWN = 3;
const SLIPS_SHOWN = 3;

/** @param {import("./tally.js").Tally} tally */
export function hard(tally) {
  const entries = hardTasks(tally).map(entry);
  if (!entries.length) return [element("p", {}, "The files show no trouble with any task.")];
  const rest = entries.splice(TASKS_SHOWN);
  if (!rest.length) return entries;
  const summary = element("summary", {}, counted(rest.length, "more task"));
  return [...entries, element("details", { className: "class-more" }, summary, ...rest)];
}

/** @param {import("./tally.js").Column} column */
function entry({ task, trouble, known, unknown, opened, slips }) {
  const name = `Task ${task.number}${task.predict ? ", a prediction" : ""}`;
  const share = `${trouble} of ${known} had trouble${unknown ? `, ${unknown} unknown` : ""}`;
  const right = task.answers.filter((answer) => answer.right).map(({ words }) => words);
  const lines = slips
    .slice(0, SLIPS_SHOWN)
    .map(({ count, words, feedback }) =>
      line(count, "said ", element("strong", {}, words), element("small", {}, feedback)),
    );
  const others = slips.slice(SLIPS_SHOWN).reduce((sum, slip) => sum + slip.count, 0);
  if (others) lines.push(line(others, "gave another wrong answer"));
  if (task.kind === "code" && trouble > opened) {
    lines.push(line(trouble - opened, "did not pass the check"));
  }
  if (opened)
    lines.push(line(opened, `opened the ${task.kind === "code" ? "solution" : "answer"}`));
  return element(
    "div",
    { className: "class-task" },
    element("h3", {}, name, " ", element("span", {}, share)),
    element("p", { className: "class-note" }, task.step),
    element(
      "p",
      {},
      task.prompt,
      right.length ? element("em", {}, ` Answer: ${right.join(" or ")}`) : "",
    ),
    element("ul", {}, ...lines),
  );
}

/** @type {(count: number, ...words: (Node | string)[]) => HTMLElement} */
const line = (count, ...words) =>
  element("li", {}, element("b", {}, String(count)), " ", element("span", {}, ...words));
