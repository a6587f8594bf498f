// A learner's answers to tasks that the lesson no longer has.

import { taskKey } from "../work/items.js";

/** @typedef {{name: string, answer: string, isCode: boolean}} Removed */

/**
 * Only a task's id is saved, so that has to name it: "swap-the-prices-question-1" becomes
 * "Swap the prices, question 1".
 * @param {ReadonlyMap<string, import("../work/items.js").Item>} items
 * @param {string} lesson
 * @param {{id: string}[]} tasks Those that it has today.
 * @returns {Removed[]}
 */
export function removedAnswers(items, lesson, tasks) {
  const prefix = taskKey(`${lesson}--`);
  const present = new Set(tasks.map(({ id }) => taskKey(id)));
  const found = [];
  for (const [key, item] of items) {
    if (!key.startsWith(prefix) || present.has(key) || "text" in item) continue;
    const words = key.slice(prefix.length).replaceAll("-", " ");
    const name = words
      .replace(/^./, (first) => first.toUpperCase())
      .replace(/ (?=(question|cell) \d+$)/, ", ");
    for (const answer of new Set([item.answer, ...item.earlier])) {
      if (answer?.trim()) found.push({ name, answer, isCode: item.kind === "code" });
    }
  }
  return found.sort((a, b) => a.name.localeCompare(b.name));
}
