// Brings a built lesson to life: its questions, the links that move its figures, and its notes.

import { all, one } from "../dom.js";
import { TaskWork } from "../work/task.js";
import { mountByHand } from "./by-hand.js";
import { enable } from "./enable.js";
import { mountGuess } from "./guess.js";
import { hideUntilSettled } from "./hiding.js";
import { mountNotes } from "./notes.js";
import { mountQuestion } from "./question.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {{id: string, number: number, prompt: string, kind: "cell"}} CellSpec
 * @typedef {import("./question.js").Spec | import("./guess.js").Spec
 *   | import("./by-hand.js").Spec} QuestionSpec
 * @typedef {{name: string, title: string, explorers: Record<string, string>,
 *   tasks: (QuestionSpec | CellSpec)[]}} Script
 */

/**
 * @param {Document} root
 * @param {ReadonlyMap<string, Explorer>} explorers
 * @param {ReadonlyMap<string, import("../cell/cell.js").Cell>} cells
 */
export function mountLesson(root, explorers, cells) {
  for (const button of all(root, "[data-print]")) enable(button, () => print());
  const lesson = root.querySelector(".lesson-page");
  if (!(lesson instanceof HTMLElement)) return;

  /** @type {Script} */
  const script = JSON.parse(one(lesson, ".lesson-data").textContent ?? "");
  const byId = (/** @type {string} */ id) => one(lesson, `#${CSS.escape(id)}`);

  for (const [step, id] of Object.entries(script.explorers)) {
    for (const button of all(byId(step), "[data-set]")) {
      const settings = JSON.parse(button.getAttribute("data-set") ?? "");
      enable(button, () => {
        explorers.get(id)?.update(settings);
        byId(id).scrollIntoView({ block: "nearest" }); // On a phone it is not beside the words.
      });
    }
  }

  const tasks = script.tasks.map((spec) => {
    if (spec.kind === "cell") {
      const solution = byId(spec.id).parentElement?.querySelector("details.task-answer");
      if (solution instanceof HTMLDetailsElement) new TaskWork(spec.id, "code").follow(solution);
      return { ...spec, answer: () => cells.get(spec.id)?.edit ?? "" };
    }
    const task = mountAny(byId(spec.id), spec, explorers);
    return { ...spec, answer: () => task.now.answer?.trim() ?? "" };
  });
  const questions = script.tasks.filter((spec) => spec.kind !== "cell");
  for (const [id, explorer] of explorers) {
    const predictions = questions.filter((spec) => spec.hides === id);
    if (predictions.length) hideUntilSettled(explorer, predictions);
  }
  mountNotes(lesson, script, tasks);
}

/**
 * @param {HTMLElement} root
 * @param {QuestionSpec} spec
 * @param {ReadonlyMap<string, Explorer>} explorers
 */
function mountAny(root, spec, explorers) {
  if (spec.kind === "cases") return mountByHand(root, spec);
  if (spec.kind !== "guess") return mountQuestion(root, spec);
  return mountGuess(root, spec, /** @type {Explorer} */ (explorers.get(spec.hides)));
}
