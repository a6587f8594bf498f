// Brings a built lesson to life: its questions, the links that move its figures, and its notes.

import { canSave } from "../storage.js";
import { mountClear } from "./clear.js";
import { mountNotes } from "./notes.js";
import { enable, find } from "./parts.js";
import { mountQuestion } from "./question.js";

/**
 * @typedef {{update(settings: object): void, setHidden(hidden: boolean): void}} Explorer
 * @typedef {{id: string, number: number, prompt: string, kind: "cell"}} CellSpec
 * @typedef {{name: string, title: string, explorers: Record<string, string>,
 *   tasks: (import("./question.js").Spec | CellSpec)[]}} Script
 */

/**
 * @param {Document} root
 * @param {ReadonlyMap<string, Explorer>} explorers
 * @param {ReadonlyMap<string, {code: string | null}>} cells
 */
export function mountLesson(root, explorers, cells) {
  for (const clear of root.querySelectorAll("div.clear-work")) {
    mountClear(/** @type {HTMLElement} */ (clear));
  }
  for (const button of root.querySelectorAll("[data-print]")) enable(button, () => print());
  const lesson = root.querySelector("article.lesson");
  if (!(lesson instanceof HTMLElement)) return;

  /** @type {Script} */
  const script = JSON.parse(find(lesson, ".lesson-data").textContent ?? "");
  const byId = (/** @type {string} */ id) => find(lesson, `#${CSS.escape(id)}`);
  find(lesson, "[data-part=saved]").hidden = !canSave;
  find(lesson, "[data-part=unsaved-answers]").hidden = canSave;

  for (const [step, id] of Object.entries(script.explorers)) {
    for (const button of byId(step).querySelectorAll("[data-set]")) {
      const settings = JSON.parse(button.getAttribute("data-set") ?? "");
      enable(button, () => explorers.get(id)?.update(settings));
    }
  }

  const tasks = script.tasks.map((spec) => {
    if (spec.kind === "cell") {
      return { ...spec, answer: () => fenced(cells.get(spec.id)?.code) };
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
