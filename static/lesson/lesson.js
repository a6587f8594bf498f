// Brings a built lesson to life: its questions, the links that move its figures, and its notes.

import { all, one } from "../dom.js";
import { TaskWork } from "../work/task.js";
import { work } from "../work/work.js";
import { enable } from "./enable.js";
import { mountNotes } from "./notes.js";
import { mountQuestion } from "./question.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {{id: string, number: number, prompt: string, kind: "cell"}} CellSpec
 * @typedef {{name: string, title: string, explorers: Record<string, string>,
 *   tasks: (import("./question.js").Spec | CellSpec)[]}} Script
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
      return { ...spec, answer: () => fenced(cells.get(spec.id)?.edit) };
    }
    const task = mountQuestion(byId(spec.id), spec);
    const given = () => task.now.answer?.trim() ?? "";
    return { ...spec, answer: () => given() && `My answer: ${given()}` };
  });
  for (const [id, explorer] of explorers) {
    const predictions = script.tasks.filter((spec) => spec.kind !== "cell" && spec.hides === id);
    if (predictions.length) hideUntilSettled(explorer, predictions);
  }
  mountNotes(lesson, script, tasks);
}

/** @param {Explorer} explorer @param {{id: string}[]} predictions */
function hideUntilSettled(explorer, predictions) {
  const paint = () => {
    const hidden = !predictions.some(({ id }) => new TaskWork(id, null).now.settled);
    if (hidden !== explorer.state.hidden) explorer.setHidden(hidden);
  };
  work.subscribe(paint);
  paint();
}

/** @param {string | null | undefined} code */
function fenced(code) {
  return code ? `\`\`\`\`python\n${code}\n\`\`\`\`` : "";
}
