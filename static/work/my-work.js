// "Download my work", "Load my work" and "Clear my work".

import { element, one, setText } from "../dom.js";
import { downloadWork } from "./download.js";
import { readWork } from "./file.js";
import { NAME } from "./items.js";
import { planLoading } from "./loading.js";
import { followText } from "./text.js";
import { clearEverywhere, course, work } from "./work.js";

/** @param {string[]} keys */
const places = (keys) => (keys.length === 1 ? "one place" : `${keys.length} places`);

/** @param {HTMLElement} root */
export function mountMyWork(root) {
  /** @type {<T extends HTMLElement>(name: string) => T} */
  const part = (name) => one(root, `[data-part="${name}"]`);
  const picker = /** @type {HTMLInputElement} */ (part("file"));
  const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
  /** @param {string} words */
  const say = (words) => setText(part("said"), words);

  /**
   * Ask a question. The first choice is the safe one, which Escape also gives.
   * @type {(title: string, words: string, choices: string[]) => Promise<number>}
   */
  function ask(title, words, choices) {
    setText(part("title"), title);
    setText(part("words"), words);
    const buttons = choices.map((choice, place) =>
      element("button", { type: "button", onclick: () => dialog.close(String(place)) }, choice),
    );
    part("choices").replaceChildren(...buttons);
    dialog.returnValue = "0";
    dialog.showModal();
    return new Promise((resolve) => {
      dialog.addEventListener("close", () => resolve(Number(dialog.returnValue)), { once: true });
    });
  }

  /**
   * @param {import("./file.js").WorkFile} file
   * @returns {Promise<import("./loading.js").Plan | null>} What was done, if it was loaded.
   */
  async function load(file) {
    const planNow = () => {
      work.refresh();
      return planLoading(work.items, file.items);
    };
    const { stranger, newerHere } = planNow();
    let keepsNewer = true;
    if (stranger) {
      const owner = work.text(NAME) ? ` It has the name “${work.text(NAME)}”.` : "";
      const words = `The work in this browser was begun apart from this file, perhaps by another learner.${owner} Loading removes it. To keep a copy, download it first.`;
      if (!(await ask("Replace the work here?", words, ["Keep it", "Replace it"]))) return null;
    } else if (newerHere.length) {
      const words = `This browser has newer work than the file, in ${places(newerHere)}.`;
      const choices = ["Cancel", "Keep the newer work", "Use the file’s work"];
      const choice = await ask("Replace your newer work?", words, choices);
      if (!choice) return null;
      keepsNewer = choice === 1;
    }

    const plan = planNow(); // Another tab may have changed the work while the question was open.
    if (plan.stranger && !stranger) return load(file);
    if (keepsNewer) for (const key of plan.newerHere) plan.arriving.delete(key);
    if (work.learner && work.learner !== file.learner) clearEverywhere();
    work.load(plan.arriving);
    return plan;
  }

  followText(/** @type {HTMLInputElement} */ (part("name")), () => NAME);
  part("download").addEventListener("click", downloadWork);
  part("load").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    picker.value = ""; // So that the same file can be chosen again.
    try {
      const plan = await load(await readWork(file, course));
      if (!plan) return say("Nothing was loaded.");
      const joined = plan.joined.length
        ? ` The file and this browser had different changes in ${places(plan.joined)}, so both were kept.`
        : "";
      say(`Loaded ${file.name}.${joined} No code has run.`);
    } catch (error) {
      say(`${file.name} was not loaded. ${/** @type {Error} */ (error).message}`);
    }
  });
  part("clear").addEventListener("click", async () => {
    const words =
      "This removes your name, answers, notes and code from this browser, on every page of this course. It cannot be undone.";
    if (!(await ask("Clear your work?", words, ["Keep it", "Clear it all"]))) return;
    clearEverywhere();
    say("Your work has been cleared.");
  });
  work.subscribe(() => say(""));
  root.hidden = false;
}
