// What a learner sees of a cell: its code, the state of its controls, its status and its output.

import { all, assign, element, one, setText } from "../dom.js";
import { nextTask } from "../next-task.js";
import { importAsset } from "../python/assets.js";
import { python } from "../python/bridge.js";
import { mountSaved } from "../work/saved.js";
import { showResult } from "./output.js";

const AFTER_PYTHON = 250; // Milliseconds, for its first view.
const LONGEST_WAIT = 1500;

/** @typedef {import("./output.js").Result} Result */

export class Face {
  /** @type {import("../lazy/editor.js").Editor | undefined} */
  #editor;
  #frame = 0;
  #running = false;
  #showSaved;
  #vocabulary;
  #actions;
  /** What the status line says when it has no news. */
  #hint;
  /** Whether the editor's history may hold code from elsewhere that has not been run. */
  #hasShownUnrun = false;

  /**
   * @param {HTMLElement} root
   * @param {import("./draft.js").Draft} draft
   * @param {import("../lazy/editor.js").Vocabulary} vocabulary
   * @param {{onRun(): void, onEdit(code: string): void, onShow(code: string): void}} actions
   */
  constructor(root, draft, vocabulary, actions) {
    this.#vocabulary = vocabulary;
    this.#actions = actions;
    this.root = root;
    this.draft = draft;
    this.#hint = this.part("status").textContent;
    for (const control of all(root, "[disabled]")) control.removeAttribute("disabled");
    this.#showSaved = mountSaved(this.part("saved"), () =>
      draft.offered === null && !draft.isStarter ? draft.task.key : null,
    );
    this.showCode();
    // The editor is large, so it waits until the cell has been laid out, which may be never.
    const laidOut = new ResizeObserver(() => {
      if (!root.offsetWidth) return;
      laidOut.disconnect();
      this.#turn().then(() => this.#loadEditor());
    });
    laidOut.observe(root);
  }

  /** @param {string} name */
  part(name) {
    return one(this.root, `[data-part="${name}"]`);
  }

  /** Until the editor has come, the plain code holds the focus for it. */
  focus() {
    (this.#editor ?? this.part("code")).focus();
  }

  showCode() {
    const { code, unrun } = this.draft;
    if (!this.#editor) this.#showPlain(code);
    // Ctrl+Z would bring code from elsewhere back as the learner's own typing, which runs.
    else if (this.#hasShownUnrun && !unrun) this.#editor.startAgain(code);
    else this.#editor.show(code);
    this.#hasShownUnrun = unrun;
    this.showControls();
  }

  /** Bring the starter's numbers up to date. */
  showPrices() {
    if (this.#editor) this.#editor.adjust(this.draft.code);
    else this.#showPlain(this.draft.code);
  }

  /** The learner has pressed Run, and so trusts the code on show. */
  trust() {
    if (this.#hasShownUnrun) this.showCode();
    this.#editor?.closeCompletion(); // It would cover the output.
  }

  /** Until the editor has come. @param {string} code */
  #showPlain(code) {
    const terms = new Map(Object.entries(this.#vocabulary.terms));
    /** @param {string} word */
    const marked = (word) => {
      const span = element("span", {}, word);
      if (/^\d/.test(word)) span.className = "cell-number";
      if (word === "def" || word === "return") span.className = "tok-keyword";
      for (const pair of Object.entries(terms.get(word) ?? {})) span.setAttribute(...pair);
      return span.attributes.length ? span : word;
    };
    const lines = code
      .split("\n")
      .map((line) => element("code", {}, ...line.split(/(#.*|[\w.]+)/).map(marked)));
    this.part("code").firstElementChild?.replaceChildren(...lines);
  }

  /**
   * Ctrl+Z must not take back what was done in another tab, or bring back what was cleared.
   * @param {boolean} wasCleared
   */
  showCodeFromElsewhere(wasCleared) {
    const { code } = this.draft;
    if (wasCleared || this.#editor?.code !== code) this.#editor?.startAgain(code);
    this.showCode();
  }

  /** A button that cannot act is marked so, not disabled, so that it keeps the focus. */
  showControls(running = this.#running) {
    const { outdated, unrun, canUndo, code, task, offered } = this.draft;
    this.#running = running;
    assign(this.part("run"), { ariaDisabled: String(running) });
    assign(this.part("reset"), { ariaDisabled: String(running) });
    assign(this.part("stop"), { ariaDisabled: String(!running) });
    assign(this.part("output"), { ariaBusy: String(running) });
    assign(this.part("undo"), { hidden: !canUndo });
    assign(this.part("outdated"), { hidden: !outdated });
    assign(this.part("offered"), { hidden: !unrun });
    setText(this.part("came"), (offered ?? task.now.origin) ? "came" : "may have come");
    assign(this.part("clashed"), { hidden: !task.now.clashed });
    this.#showSaved();
    this.#actions.onShow(code);
  }

  /** @param {Result} result @param {string} [code] The code that gave it, which may be old. */
  showResult(result, code) {
    cancelAnimationFrame(this.#frame);
    showResult(this.part("output"), result);
    this.#editor?.mark(code === this.draft.code ? (result.fault?.line ?? null) : null);
  }

  /** @param {string} printed All that a run has printed so far. */
  showPrinted(printed) {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => showResult(this.part("output"), { printed }));
  }

  /** @param {string} news @param {string} detail For screen readers. Others see it below. */
  say(news, detail = "") {
    const status = news || this.#hint;
    if (!detail && this.part("status").textContent === status) return; // It would be spoken again.
    const more = element("span", { className: "visually-hidden" }, detail && ` ${detail}`);
    this.part("status").replaceChildren(status, more);
  }

  /** Let Python's start have the network and the processor, unless the learner comes first. */
  #turn() {
    return new Promise((resolve) => {
      python.watch(({ state }) => state !== "loading" && setTimeout(resolve, AFTER_PYTHON));
      setTimeout(resolve, LONGEST_WAIT);
      for (const type of ["pointerenter", "focusin"]) this.root.addEventListener(type, resolve);
    });
  }

  async #loadEditor() {
    try {
      /** @type {typeof import("../lazy/editor.js")} */
      const { createEditor } = await importAsset("editor.js");
      await nextTask(); // A lesson has several editors, which together would hold the page.
      this.part("code").replaceChildren();
      this.#editor = createEditor(this.part("code"), {
        code: this.draft.code,
        describedBy: this.part("status").id,
        vocabulary: this.#vocabulary,
        ...this.#actions,
      });
      if (document.activeElement === this.part("code")) this.focus();
    } catch (error) {
      this.say(`The editor did not load. ${/** @type {Error} */ (error).message}`);
      const again = () => this.#loadEditor();
      this.part("run").addEventListener("click", again, { once: true });
    }
  }
}
