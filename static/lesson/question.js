// One question. It shows the store's work on it, and sends each change there. The builder worked
// out its answers and feedback, so it needs no Python.

import { all, one, setText, setValue } from "../dom.js";
import { tried } from "../work/items.js";
import { mountSaved } from "../work/saved.js";
import { TaskWork } from "../work/task.js";
import { work } from "../work/work.js";
import { enable } from "./enable.js";
import { labelNow, placeOfAnswer, UNLISTED } from "./judge.js";

/**
 * @typedef {import("./judge.js").Question & {id: string, number: number, prompt: string,
 *   unit: string, hides: string | null}} Spec `hides` names the explorer that it predicts.
 */

/**
 * @param {HTMLElement} root
 * @param {Spec} spec
 * @returns {TaskWork}
 */
export function mountQuestion(root, spec) {
  const task = new TaskWork(spec.id, spec.kind);
  const labels = spec.kind === "choice" ? spec.answers.map(({ label }) => label) : [];
  /** @type {HTMLInputElement[]} */
  const fields = all(root, "input, textarea");
  const status = root.querySelector("[data-part=status]");
  const summary = one(root, "details > summary");
  const invitation = summary.textContent;
  /** Which feedback is on show. It is not written twice, or a screen reader would repeat it.
   * @type {number | null} */
  let feedbackShown = null;

  const given = () => placeOfAnswer(spec, task.now.answer, task.now.choices);

  /** @param {string} answer */
  function give(answer) {
    const { first, choices } = task.now;
    status?.replaceChildren();
    task.change({
      answer,
      checked: false,
      clashed: false,
      choices: labels,
      first: first && labelNow(first, choices, labels),
    });
  }

  function check() {
    const place = given();
    if (place === null) {
      status?.replaceChildren(labels.length ? "Choose an answer first." : "Type a number first.");
      return;
    }
    const right = spec.answers[place]?.right ?? false;
    // A guess is there to be compared with what happens, so a wrong one settles it too.
    const settled = task.now.settled || right || Boolean(spec.hides && labels.length);
    task.change({ ...tried(task.now, task.now.answer ?? "", right), settled });
  }

  function paint() {
    const { answer, checked, settled } = task.now;
    const place = given();
    for (const [index, field] of fields.entries()) {
      if (labels.length) field.checked = index === place;
      else setValue(field, answer ?? "");
    }
    showFeedback(checked ? place : null);
    setText(one(root, "[data-part=earlier]"), earlierAnswer());
    const heading = spec.kind === "text" ? "A model answer" : "The answer";
    setText(summary, settled ? heading : invitation);
  }

  /** @param {number | null} place */
  function showFeedback(place) {
    if (place === feedbackShown) return;
    feedbackShown = place;
    /** @type {HTMLTemplateElement | null} */
    const feedback = root.querySelector(
      `[data-feedback="${place === UNLISTED ? "other" : place}"]`,
    );
    status?.replaceChildren(feedback?.content.cloneNode(true) ?? "");
    if (spec.kind !== "number") return;
    fields[0].ariaInvalid = place === null ? null : String(!spec.answers[place]?.right);
  }

  /** An answer that the fields cannot show. */
  function earlierAnswer() {
    const { answer, clashed, earlier } = task.now;
    if (clashed) return `In another tab or browser, you answered “${earlier.at(-1)}”.`;
    const isGone = labels.length && answer && given() === null;
    return isGone ? `You chose “${answer}”, which is no longer one of the choices.` : "";
  }

  for (const [index, field] of fields.entries()) {
    field.addEventListener("input", () => give(labels[index] ?? field.value));
    if (status) field.addEventListener("keydown", (event) => event.key === "Enter" && check());
  }
  if (status) enable(one(root, "[data-part=check]"), check);
  task.follow(one(root, "details"));
  mountSaved(one(root, "[data-part=saved]"), () => (task.now.answer ? task.key : null));
  work.subscribe(paint);
  paint();
  return task;
}
