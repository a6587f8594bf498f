// One question. The builder worked out its answers and feedback, so it needs no Python.

import { all, one } from "../dom.js";
import { load, save } from "../storage.js";
import { enable } from "./enable.js";
import { parseNumber } from "./number.js";

/**
 * @typedef {{label: string, right: boolean, span: [number, number] | null}} Answer
 * @typedef {{id: string, number: number, prompt: string, kind: "choice" | "number" | "text",
 *   unit: string, hides: string | null, answers: Answer[]}} Spec
 * @typedef {{given: string, checked: boolean, settled: boolean}} Work
 *   `given` is the text typed, or the chosen answer's label. `settled`: the answer has been shown.
 */

/**
 * @param {HTMLElement} root
 * @param {Spec} spec
 * @param {() => void} onSettled
 * @returns {Work} The learner's work, kept up to date.
 */
export function mountQuestion(root, spec, onSettled) {
  const key = `answer:${spec.id}`;
  /** @type {Work} */
  const work = { given: "", checked: false, settled: false, ...load(key) };
  /** @type {HTMLDetailsElement} */
  const explanation = one(root, "details");
  const status = root.querySelector("[data-part=status]");
  /** @type {HTMLInputElement[]} */
  const fields = all(root, "input, textarea");

  /** @param {Partial<Work>} changes */
  function record(changes) {
    save(key, Object.assign(work, changes));
  }

  function settle() {
    record({ settled: true });
    explanation.open = true;
    one(explanation, "summary").textContent =
      spec.kind === "text" ? "A model answer" : "The answer";
    onSettled();
  }

  function check() {
    const index = match(spec, work.given);
    if (index === null) {
      const isChoice = spec.kind === "choice";
      status?.replaceChildren(isChoice ? "Choose an answer first." : "Type a number first.");
      return;
    }
    /** @type {HTMLTemplateElement} */
    const feedback = one(root, `[data-feedback="${index < 0 ? "other" : index}"]`);
    status?.replaceChildren(feedback.content.cloneNode(true));
    record({ checked: true });
    const isRight = spec.answers[index]?.right ?? false;
    if (spec.kind === "number") fields[0].ariaInvalid = String(!isRight);
    // A guess is there to be compared with what happens, so a wrong one settles it too.
    if (isRight || (spec.hides && spec.kind === "choice")) settle();
  }

  for (const [index, field] of fields.entries()) {
    const choice = spec.kind === "choice" ? spec.answers[index].label : null;
    if (choice === null) field.value = work.given;
    else field.checked = choice === work.given;
    field.addEventListener("input", () => {
      record({ given: choice ?? field.value, checked: false });
      status?.replaceChildren();
      field.ariaInvalid = null;
    });
    if (status) field.addEventListener("keydown", (event) => event.key === "Enter" && check());
  }
  if (status) enable(one(root, "[data-part=check]"), check);
  explanation.addEventListener("toggle", () => explanation.open && !work.settled && settle());
  if (work.checked) check();
  if (work.settled) settle();
  return work;
}

/**
 * Which answer was given: -1 for a number that is none of them, and null for no answer at all.
 * @param {Spec} spec
 * @param {string} given
 */
function match({ kind, answers }, given) {
  if (kind === "choice") {
    const index = answers.findIndex(({ label }) => label === given);
    return index < 0 ? null : index;
  }
  const value = parseNumber(given);
  if (Number.isNaN(value)) return null;
  return answers.findIndex(({ span }) => span && span[0] <= value && value < span[1]);
}
