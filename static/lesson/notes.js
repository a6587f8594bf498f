// The notes box, and the Markdown file that holds a learner's work.

import { one } from "../dom.js";
import { download } from "../download.js";
import { notesKey } from "../work/items.js";
import { followText } from "../work/text.js";
import { work } from "../work/work.js";
import { enable } from "./enable.js";

/** @typedef {{number: number, prompt: string, answer: () => string}} Task */

/**
 * @param {HTMLElement} root
 * @param {{name: string, title: string}} lesson
 * @param {Task[]} tasks
 */
export function mountNotes(root, { name, title }, tasks) {
  const key = notesKey(name);
  followText(one(root, "[data-part=notes]"), () => key, one(root, ".lesson-end [data-part=saved]"));

  enable(one(root, "[data-part=download]"), () => {
    const answered = tasks.filter((task) => task.answer());
    const paragraphs = [
      `# ${title}`,
      "## My notes",
      work.text(key).trim(),
      ...answered.flatMap((task) => [`## Task ${task.number}`, task.prompt, task.answer()]),
    ];
    download(`${name}-notes.md`, `${paragraphs.filter(Boolean).join("\n\n")}\n`, "text/markdown");
  });
}
