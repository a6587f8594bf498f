// Who is in the class: each learner's newest file, under a label that no other learner has.

import { allEdits, isAhead } from "../work/edits.js";

/**
 * @typedef {import("../work/file.js").WorkFile & {fileName: string}} HandedIn
 * @typedef {HandedIn & {label: string, older: HandedIn[]}} Learner
 */

const SHORT_ID = 6; // As in the name of a nameless learner's file.
const byName = new Intl.Collator("en", { numeric: true, sensitivity: "accent" }).compare;

/**
 * The learners by name, with the nameless last. The order of the files does not matter.
 * @param {HandedIn[]} files
 * @returns {Learner[]}
 */
export function roster(files) {
  /** @type {Map<string, HandedIn[]>} */
  const byId = new Map();
  for (const file of [...files].sort(newestFirst)) {
    const own = byId.get(file.learner) ?? [];
    if (!own.some((each) => isCopy(each, file))) byId.set(file.learner, [...own, file]);
  }
  const learners = Array.from(byId.values(), learnerOf);
  for (const learner of learners) {
    const namesakes = learners.filter((each) => each !== learner && sameName(each, learner));
    if (learner.name && !namesakes.length) continue;
    learner.label = `${learner.name || "No name"} (${shortId(learner, namesakes)})`;
  }
  return learners.sort((a, b) => Number(!a.name) - Number(!b.name) || byName(a.label, b.label));
}

/**
 * A clock may be wrong, so a file never counts if another carries its work further.
 * @param {HandedIn[]} files One learner's, the newest by the clock first.
 * @returns {Learner}
 */
function learnerOf(files) {
  const edits = files.map(({ items }) => allEdits(items.values()));
  const newest = files[edits.findIndex((own) => !edits.some((other) => isAhead(other, own)))];
  const name = tidy(newest.name);
  return { ...newest, name, label: name, older: files.filter((file) => file !== newest) };
}

/** @type {(a: HandedIn, b: HandedIn) => boolean} */
export const sameName = (a, b) => byName(tidy(a.name), tidy(b.name)) === 0;

/** @param {string} name */
const tidy = (name) => name.trim().replace(/\s+/g, " ");

/** @param {HandedIn} file */
const contents = (file) => JSON.stringify([...file.items]);

/** @type {(a: HandedIn, b: HandedIn) => boolean} */
const isCopy = (a, b) => a.saved === b.saved && contents(a) === contents(b);

/** @param {HandedIn} a @param {HandedIn} b */
function newestFirst(a, b) {
  if (a.saved !== b.saved) return b.saved - a.saved;
  return contents(a) + a.fileName < contents(b) + b.fileName ? -1 : 1;
}

/** @param {HandedIn} file @param {HandedIn[]} others */
function shortId({ learner }, others) {
  let length = SHORT_ID;
  while (others.some((other) => other.learner.slice(0, length) === learner.slice(0, length))) {
    length++;
  }
  return learner.slice(0, length);
}
