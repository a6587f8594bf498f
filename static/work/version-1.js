// Reads work in its first format, which was filed under the page's folder.

import { notesKey, reasonKey, taskKey, UNTOUCHED } from "./items.js";

const UNKNOWN = { ...UNTOUCHED, tries: null, revealed: null, changed: 0 };

/**
 * The item that is stored under a name, if it is this course's and in this folder.
 * Courses in one folder shared their storage, so each takes only the work of its own lessons.
 * @param {string} name
 * @param {string} text
 * @param {string} folder
 * @param {string[]} lessons
 * @returns {{key: string, item: import("./items.js").Item} | undefined}
 */
export function fromVersion1(name, text, folder, lessons) {
  const prefix = `cutline:${folder}:`;
  if (!name.startsWith(prefix)) return undefined;
  const [kind, ...rest] = name.slice(prefix.length).split(":");
  const id = rest.join(":");
  const inLesson = lessons.some((lesson) => id === lesson || id.startsWith(`${lesson}--`));
  const onHomePage = kind === "record" || (kind === "cell" && id === "cost");
  if (!inLesson && !onHomePage) return undefined;

  const { value } = JSON.parse(text);
  if (kind === "record") return { key: reasonKey(id), item: { text: value, changed: 0 } };
  if (kind === "notes") return { key: notesKey(id), item: { text: value, changed: 0 } };
  if (kind === "answer") {
    const { given: answer, checked, settled } = value;
    return { key: taskKey(id), item: { ...UNKNOWN, answer, checked, settled } };
  }
  const { code, base, shelved = [], reason, origin = null } = value;
  const item = {
    ...UNKNOWN,
    kind: /** @type {const} */ ("code"),
    answer: code === base ? null : code,
    starter: base,
    earlier: shelved,
    origin,
    unrun: reason === "offer",
    unrunEarlier: shelved.length > 0, // This format did not say where each came from.
  };
  return { key: taskKey(id), item };
}
