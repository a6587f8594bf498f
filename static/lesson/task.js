// What every kind of question has: its work, its folded answer, and a line that says it is saved.

import { one, setText } from "../dom.js";
import { mountSaved } from "../work/saved.js";
import { TaskWork } from "../work/task.js";
import { work } from "../work/work.js";

/**
 * @typedef {object} Spec
 * @property {string} id
 * @property {number} number
 * @property {string} prompt
 * @property {"choice" | "number" | "text" | "guess" | "cases"} kind
 * @property {string | null} hides The explorer that it predicts.
 * @property {import("../explorer/types.js").Settings} changes What a guess first changes there.
 */

const HEADINGS = {
  choice: "The answer",
  number: "The answer",
  text: "A model answer",
  guess: "The answer",
  cases: "What this shows",
};

/**
 * @param {HTMLElement} root
 * @param {Spec} spec
 * @param {(answer: string, choices: string[]) => boolean} [isGone] Whether an answer, made
 *   from those choices, is no longer on offer.
 */
export function mountTask(root, { id, kind }, isGone = () => false) {
  const task = new TaskWork(id, kind);
  const summary = one(root, "details > summary");
  const invitation = summary.textContent;

  /** An answer that the fields cannot show. */
  function earlierAnswer() {
    const { answer, choices, clashed, earlier } = task.now;
    if (clashed) return `In another tab or browser, you answered “${earlier.at(-1)}”.`;
    if (!answer || !isGone(answer, choices)) return "";
    return `You chose “${answer}”, which is no longer one of the choices.`;
  }

  function paint() {
    root.classList.toggle("is-settled", task.now.settled);
    setText(one(root, "[data-part=earlier]"), earlierAnswer());
    setText(summary, task.now.settled ? HEADINGS[kind] : invitation);
  }

  task.follow(one(root, "details"));
  mountSaved(one(root, "[data-part=saved]"), () => (task.now.answer ? task.key : null));
  work.subscribe(paint);
  paint();
  return task;
}
