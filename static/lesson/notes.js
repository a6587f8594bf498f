// The notes box, and the Markdown file that holds a learner's work.

import { one } from "../dom.js";
import { download } from "../download.js";
import { load, save } from "../storage.js";
import { enable } from "./enable.js";

/** @typedef {{number: number, prompt: string, answer: () => string}} Task */

/**
 * @param {HTMLElement} root
 * @param {{name: string, title: string}} lesson
 * @param {Task[]} tasks
 */
export function mountNotes(root, { name, title }, tasks) {
  const key = `notes:${name}`;
  /** @type {HTMLTextAreaElement} */
  const box = one(root, "[data-part=notes]");
  box.value = load(key) ?? "";
  box.addEventListener("input", () => save(key, box.value));

  enable(one(root, "[data-part=download]"), () => {
    const answered = tasks.filter((task) => task.answer());
    const paragraphs = [
      `# ${title}`,
      "## My notes",
      box.value.trim(),
      ...answered.flatMap((task) => [`## Task ${task.number}`, task.prompt, task.answer()]),
    ];
    download(`${name}-notes.md`, `${paragraphs.filter(Boolean).join("\n\n")}\n`, "text/markdown");
  });
}
