// The notes box, the answers to removed tasks below it, and the Markdown file that holds it all.

import { element, one } from "../dom.js";
import { download } from "../download.js";
import { notesKey } from "../work/items.js";
import { followText } from "../work/text.js";
import { work } from "../work/work.js";
import { enable } from "./enable.js";
import { removedAnswers } from "./removed.js";

/** @typedef {{id: string, number: number, prompt: string, kind: string, answer: () => string}} Task */

/**
 * @param {HTMLElement} root
 * @param {{name: string, title: string}} lesson
 * @param {Task[]} tasks
 */
export function mountNotes(root, { name, title }, tasks) {
  const key = notesKey(name);
  followText(one(root, "[data-part=notes]"), () => key, one(root, ".lesson-end [data-part=saved]"));

  const removed = () => removedAnswers(work.items, name, tasks);
  const shelf = one(root, "[data-part=removed]");
  function paint() {
    const entries = removed().flatMap(({ name, answer, isCode }) => [
      element("dt", {}, name),
      element("dd", { dir: "auto" }, isCode ? element("pre", {}, answer) : answer),
    ]);
    shelf.hidden = !entries.length;
    one(shelf, "dl").replaceChildren(...entries);
  }
  work.subscribe((news) => news !== "edited" && paint()); // No edit here can reach them.
  paint();

  enable(one(root, "[data-part=download]"), () => {
    const answered = tasks.filter((task) => task.answer());
    const gone = removed().flatMap((old) => [`### ${old.name}`, written(old.answer, old.isCode)]);
    const paragraphs = [
      `# ${title}`,
      "## My notes",
      work.text(key).trim(),
      ...answered.flatMap((task) => [
        `## Task ${task.number}`,
        task.prompt,
        written(task.answer(), task.kind === "cell"),
      ]),
      ...(gone.length ? [`## ${one(shelf, "h3").textContent}`, ...gone] : []),
    ];
    download(`${name}-notes.md`, `${paragraphs.filter(Boolean).join("\n\n")}\n`, "text/markdown");
  });
}

/** @param {string} answer @param {boolean} isCode */
function written(answer, isCode) {
  return isCode ? `\`\`\`\`python\n${answer}\n\`\`\`\`` : `My answer: ${answer}`;
}
