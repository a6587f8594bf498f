// One question. It shows the store's work on it, and sends each change there. The builder worked
// out its answers and feedback, so it needs no Python.

import { all, assign, one } from "../dom.js";
import { tried } from "../work/items.js";
import { work } from "../work/work.js";
import { enable } from "./enable.js";
import { adviceOnForm, labelNow, placeOfAnswer, UNLISTED } from "./judge.js";
import { mountTask } from "./task.js";

/** @typedef {import("./task.js").Spec & import("./judge.js").Question} Spec */

/**
 * @param {HTMLElement} root
 * @param {Spec} spec
 */
export function mountQuestion(root, spec) {
  const labels = spec.kind === "choice" ? spec.answers.map(({ label }) => label) : [];
  const task = mountTask(root, spec, (answer, choices) => {
    return labels.length > 0 && placeOfAnswer(spec, answer, choices) === null;
  });
  /** @type {HTMLInputElement[]} */
  const fields = all(root, "input, textarea");
  const status = root.querySelector("[data-part=status]");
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
    judge();
    status?.scrollIntoView({ block: "nearest" }); // On a phone, the button may end the screen.
  }

  function judge() {
    const place = given();
    const advice = adviceOnForm(spec, task.now.answer ?? "", place);
    if (place === null || advice) return status?.replaceChildren(advice);
    const right = spec.answers[place]?.right ?? false;
    // A guess is there to be compared with what happens, so a wrong one settles it too.
    const settled = task.now.settled || right || Boolean(spec.hides && labels.length);
    task.change({ ...tried(task.now, task.now.answer ?? "", right), settled });
  }

  function paint() {
    const { answer, checked } = task.now;
    const place = given();
    for (const [index, field] of fields.entries()) {
      if (labels.length) field.checked = index === place;
      else assign(field, { value: answer ?? "" });
    }
    showFeedback(checked ? place : null);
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

  for (const [index, field] of fields.entries()) {
    field.addEventListener("input", () => give(labels[index] ?? field.value));
    if (status) field.addEventListener("keydown", (event) => event.key === "Enter" && check());
  }
  if (status) enable(one(root, "[data-part=check]"), check);
  work.subscribe(paint);
  paint();
  return task;
}
