// The line under a panel's buttons: what is being made, how far it is, and Cancel.
import { one, setText } from "../dom.js";

/** @typedef {{signal: AbortSignal, onProgress(now: {share: number}): void}} Watch */

export class Working {
  /** @type {AbortController | undefined} */
  #work;
  #status;
  /** @type {HTMLProgressElement} */
  #progress;
  #cancel;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#status = one(root, '[data-part="status"]');
    this.#progress = one(root, '[data-part="progress"]');
    this.#cancel = one(root, '[data-part="cancel"]');
    this.#cancel.addEventListener("click", () => this.#work?.abort());
  }

  /** @param {string} text */
  say(text) {
    setText(this.#status, text);
  }

  /**
   * Start some work in place of any other, and say what it returns, or why it failed.
   * @param {HTMLElement} control Takes the focus back from Cancel.
   * @param {(watch: Watch) => Promise<string>} steps
   */
  async run(control, steps) {
    this.#work?.abort();
    const mine = new AbortController();
    this.#work = mine;
    this.#progress.removeAttribute("value");
    this.#progress.hidden = this.#cancel.hidden = false;
    /** @type {Watch["onProgress"]} */
    const onProgress = ({ share }) => this.#progress.setAttribute("value", String(share));
    const said = await steps({ signal: mine.signal, onProgress }).catch((error) => error.message);
    if (this.#work !== mine) return;
    if (document.activeElement === this.#cancel) control.focus();
    this.clear();
    this.say(said);
  }

  /** End any work, and say nothing of it. */
  clear() {
    this.#work?.abort();
    this.#work = undefined;
    this.#progress.hidden = this.#cancel.hidden = true;
    this.say("");
  }
}
