// What a learner sees of a cell: its code, the state of its controls, its status and its output.

import { all, element, one } from "../dom.js";
import { importAsset } from "../python/assets.js";
import { python } from "../python/bridge.js";
import { mountSaved } from "../work/saved.js";
import { showResult } from "./output.js";

const AFTER_PYTHON = 100; // Milliseconds, for its first view.
const LONGEST_WAIT = 4000;

/** @typedef {import("./output.js").Result} Result */

export class Face {
  /** @type {import("../lazy/editor.js").Editor | undefined} */
  #editor;
  #frame = 0;
  #running = false;
  #showSaved;

  /**
   * @param {HTMLElement} root
   * @param {import("./draft.js").Draft} draft
   * @param {import("../lazy/editor.js").Vocabulary} vocabulary
   * @param {() => void} onRun
   */
  constructor(root, draft, vocabulary, onRun) {
    this.root = root;
    this.draft = draft;
    this.menu = root.querySelector("select");
    for (const control of all(root, "[disabled]")) control.removeAttribute("disabled");
    this.#showSaved = mountSaved(this.part("saved"), () =>
      draft.offered === null && draft.own !== draft.starter ? draft.task.key : null,
    );
    this.showCode();
    // The editor is large, so it waits until the cell has been laid out, which may be never.
    const laidOut = new ResizeObserver(() => {
      if (!root.offsetWidth) return;
      laidOut.disconnect();
      this.#turn().then(() => this.#loadEditor(vocabulary, onRun));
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
    const { code } = this.draft;
    const lines = code.split("\n").map((line) => element("code", {}, line));
    if (this.#editor) this.#editor.show(code);
    else this.part("code").firstElementChild?.replaceChildren(...lines);
    this.showControls();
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
    const { outdated, unrun, canUndo, code, examples, task } = this.draft;
    this.#running = running;
    this.part("run").ariaDisabled = this.part("reset").ariaDisabled = String(running);
    this.part("stop").ariaDisabled = String(!running);
    this.part("output").ariaBusy = String(running);
    this.part("undo").hidden = !canUndo;
    this.part("outdated").hidden = !outdated;
    this.part("offered").hidden = !unrun;
    this.part("clashed").hidden = !task.now.clashed;
    this.#showSaved();
    if (this.menu) this.menu.selectedIndex = 1 + examples.indexOf(code);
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

  /** @param {string} status @param {string} detail For screen readers. Others see it below. */
  say(status, detail = "") {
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

  /** @param {import("../lazy/editor.js").Vocabulary} vocabulary @param {() => void} onRun */
  async #loadEditor(vocabulary, onRun) {
    try {
      /** @type {typeof import("../lazy/editor.js")} */
      const { createEditor } = await importAsset("editor.js");
      this.part("code").replaceChildren();
      this.#editor = createEditor(this.part("code"), {
        code: this.draft.code,
        describedBy: this.part("status").id,
        vocabulary,
        onRun,
        onEdit: (code) => this.draft.edit(code),
      });
      if (document.activeElement === this.part("code")) this.focus();
    } catch (error) {
      this.say(`The editor did not load. ${/** @type {Error} */ (error).message}`);
      const again = () => this.#loadEditor(vocabulary, onRun);
      this.part("run").addEventListener("click", again, { once: true });
    }
  }
}
