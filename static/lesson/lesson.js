// Brings a built lesson to life: its questions, the links that move its figures, and its notes.

import { all, one } from "../dom.js";
import { canSave } from "../storage.js";
import { mountClear } from "./clear.js";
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
  all(root, ".clear-work").forEach(mountClear);
  for (const button of all(root, "[data-print]")) enable(button, () => print());
  const lesson = root.querySelector(".lesson-page");
  if (!(lesson instanceof HTMLElement)) return;

  /** @type {Script} */
  const script = JSON.parse(one(lesson, ".lesson-data").textContent ?? "");
  const byId = (/** @type {string} */ id) => one(lesson, `#${CSS.escape(id)}`);
  one(lesson, "[data-part=saved]").hidden = !canSave;
  one(lesson, "[data-part=unsaved-answers]").hidden = canSave;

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
      return { ...spec, answer: () => fenced(cells.get(spec.id)?.edit) };
    }
    const reveal = () => spec.hides && explorers.get(spec.hides)?.setHidden(false);
    const work = mountQuestion(byId(spec.id), spec, reveal);
    return { ...spec, answer: () => work.given.trim() && `My answer: ${work.given.trim()}` };
  });
  mountNotes(lesson, script, tasks);
}

/** @param {string | null | undefined} code */
function fenced(code) {
  return code ? `\`\`\`\`python\n${code}\n\`\`\`\`` : "";
}
