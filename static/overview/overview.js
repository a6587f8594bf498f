// The class overview's page. It keeps the files in memory alone, and never opens a learner's store.

import { all, element, one, setText } from "../dom.js";
import { download } from "../download.js";
import { enable } from "../lesson/enable.js";
import { thisCourse } from "../work/course.js";
import { readWork } from "../work/file.js";
import { csv } from "./csv.js";
import { grid, legend } from "./grid.js";
import { hard } from "./hard.js";
import { roster } from "./roster.js";
import { cautions, finding, source } from "./sentences.js";
import { busiest, tally } from "./tally.js";
import { writing } from "./writing.js";

/** @type {<T extends HTMLElement>(name: string) => T} */
const part = (name) => one(document, `.class-page [data-part="${name}"]`);
const picker = /** @type {HTMLInputElement} */ (part("files"));
const writers = /** @type {HTMLSelectElement} */ (part("writer"));
const lessonButtons = all(document, '[data-part="lesson"]');

const course = thisCourse();
/** @type {import("./result.js").Lesson[]} */
const lessons = JSON.parse(part("outline").textContent);

/** @type {import("./roster.js").HandedIn[]} */
const files = [];
/** @type {Set<string>} A sentence for each file that could not be read. */
const skipped = new Set();
/** @type {import("./tally.js").Tally[]} */
let tallies = [];
/** @type {number | null} The lesson that the teacher chose. */
let chosen = null;
let writer = "";

const shown = () => tallies[chosen ?? busiest(tallies)];

/** @param {File} file */
async function read(file) {
  try {
    files.push({ ...(await readWork(file, course)), fileName: file.name });
  } catch (error) {
    const unread = "It could not be opened. If it is a folder, drop the files that are in it.";
    const why = error instanceof DOMException ? unread : /** @type {Error} */ (error).message;
    skipped.add(`${file.name} was skipped. ${why}`);
  }
}

/** @param {File[]} arriving */
async function add(arriving) {
  await Promise.all(arriving.map(read));
  const learners = roster(files);
  tallies = lessons.map((lesson) => tally(lesson, learners));
  const notices = [...[...skipped].sort(), ...cautions(learners, lessons)];
  part("notices").replaceChildren(...notices.map((words) => element("li", {}, words)));
  if (!learners.length) return;

  const hadFocus = document.activeElement === part("choose");
  part("invitation").hidden = true;
  for (const each of all(document, "[data-with-class]")) each.hidden = false;
  if (hadFocus) part("add").focus();
  setText(part("source"), source(learners));
  const options = learners.map(({ label, learner }) => new Option(label, learner));
  writers.replaceChildren(new Option("The whole class", ""), ...options);
  writers.value = writer;
  paintLesson();
}

function paintLesson() {
  const now = shown();
  for (const [place, button] of lessonButtons.entries()) {
    button.setAttribute("aria-pressed", String(tallies[place] === now));
  }
  setText(part("finding"), finding(now));
  part("legend").replaceChildren(...legend(now));
  part("grid").replaceChildren(...grid(now));
  part("hard").replaceChildren(...hard(now));
  paintWriting();
}

function paintWriting() {
  part("words").replaceChildren(...writing(shown(), writer));
}

enable(part("choose"), () => picker.click());
enable(part("add"), () => picker.click());
enable(part("csv"), () => download("class-overview.csv", csv(tallies), "text/csv;charset=utf-8"));
enable(part("print"), () => print());
for (const [place, button] of lessonButtons.entries()) {
  enable(button, () => {
    chosen = place;
    paintLesson();
  });
}
writers.addEventListener("change", () => {
  writer = writers.value;
  paintWriting();
});
picker.addEventListener("change", () => {
  add([...(picker.files ?? [])]);
  picker.value = ""; // So that the same file can be chosen again.
});

/** @param {boolean} over */
const showDrag = (over) => document.body.classList.toggle("is-dropping", over);
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  showDrag(event.dataTransfer?.types.includes("Files") ?? false);
});
document.addEventListener("dragleave", () => showDrag(false));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  showDrag(false);
  add([...(event.dataTransfer?.files ?? [])]);
});
