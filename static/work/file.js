// The file of "Download my work": all of one learner's work in one course.

import { itemFrom, LEARNER, NAME, notesKey, reasonKey, taskKey } from "./items.js";

/**
 * @typedef {import("./course.js").Course} Course
 * @typedef {import("./items.js").Item} Item
 *
 * @typedef {object} WorkFile
 * @property {string} learner
 * @property {string} name It may be empty.
 * @property {number} saved When the file was made, in milliseconds since 1970.
 * @property {Map<string, Item>} items By key, as in the store.
 */

const FORMAT = "cutline-work";
const VERSION = 1;
const LARGEST = 10_000_000; // Bytes. Browsers store no more than about half of this.
const LONGEST_NAME = 100; // As in the box where it is typed.
const SECTIONS = { notes: notesKey, tasks: taskKey, reasons: reasonKey };

/**
 * The text of the file.
 * @param {Course} course
 * @param {Map<string, Item>} items
 * @param {Date} [now]
 */
export function writeWork({ ids, title }, items, now = new Date()) {
  /** @param {string} key */
  const text = (key) => /** @type {{text?: string} | undefined} */ (items.get(key))?.text ?? "";
  /** @param {string} prefix */
  const section = (prefix) => {
    const keys = [...items.keys()].filter((key) => key.startsWith(prefix)).sort();
    return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), items.get(key)]));
  };
  const file = {
    format: FORMAT,
    version: VERSION,
    course: { ids, title },
    learner: text(LEARNER),
    name: text(NAME),
    saved: now.toISOString(),
    ...Object.fromEntries(
      Object.entries(SECTIONS).map(([name, keyOf]) => [name, section(keyOf(""))]),
    ),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/**
 * Read a file. Any code in it stays text. Rejects with an Error whose message is fit to show.
 * @param {Blob} blob
 * @param {Pick<Course, "ids">} course
 * @returns {Promise<WorkFile>}
 */
export async function readWork(blob, course) {
  if (blob.size > LARGEST) throw new Error("It is too large to be a file of work.");
  const file = parsed(await blob.text());
  const { learner, course: { ids, title } = {} } = file;
  const saved = Date.parse(file.saved);
  const texts = [learner, file.name, title].every((each) => typeof each === "string");
  if (!texts || !learner || !Array.isArray(ids) || Number.isNaN(saved)) throw damaged();
  if (!course.ids.some((id) => ids.includes(id))) {
    throw new Error(`It is from another course, “${title.slice(0, 80)}”.`);
  }

  const name = file.name.slice(0, LONGEST_NAME);
  /** @type {Map<string, Item>} */
  const items = new Map([[LEARNER, { text: learner, changed: saved }]]);
  if (name) items.set(NAME, { text: name, changed: saved });
  for (const [section, keyOf] of Object.entries(SECTIONS)) {
    if (!(file[section] instanceof Object)) throw damaged();
    for (const [id, data] of Object.entries(file[section])) {
      const item = itemFrom(keyOf(id), data);
      if (!item) throw damaged();
      items.set(keyOf(id), item);
    }
  }
  return { learner, name, saved, items };
}

/** @param {string} text */
function parsed(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    if (text.includes(`"${FORMAT}"`)) throw damaged();
  }
  if (file?.format !== FORMAT) throw new Error("It is not a file from “Download my work”.");
  if (file.version > VERSION) throw new Error("It comes from a newer Cutline.");
  if (file.version !== VERSION || !file.course) throw damaged();
  return file;
}

const damaged = () => new Error("It is damaged, or has been cut short.");
