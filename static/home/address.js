// Keeps the address and the explorer in step, so that a link restores the view.
import { one, setText } from "../dom.js";
import { linkedPanels } from "../explorer/folds.js";
import { leftAs } from "../opener/left.js";
import { work } from "../work/work.js";
import { readLink, writeLink } from "./link.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {import("../cell/cell.js").Cell} Cell
 *
 * @typedef {object} Waiting Cost code that the address holds, and that is not running.
 * @property {string} code
 * @property {string | null} author The `stay` of the learner who ran it. Null if it came with a link.
 */

const PAUSE = 400; // Browsers limit how often an address may change.
const BUILT_IN = "These numbers use the built-in cost.";

export class Address {
  /** @type {Waiting | null} */ #waiting = null;
  /** @type {Set<() => void>} */ #subscribers = new Set();
  #explorer;
  #cell;
  /** The view that the address stands for. */
  #written;
  /** The address as it was last read or written. */
  #hash = location.hash;
  #codeNotice = one(document, "[data-code-notice]");
  #damageNotice = one(document, "[data-link-notice]");

  /**
   * Show what the address asks for, now and whenever it changes.
   * @param {Explorer} explorer
   * @param {Cell} cell
   * @param {(link: import("./link.js").Link) => void} onLink
   */
  constructor(explorer, cell, onLink) {
    this.#explorer = explorer;
    this.#cell = cell;
    this.#written = this.#entry();
    explorer.subscribe(({ cost }) => this.#wait(cost ? null : this.#waiting));
    cell.onDiscard(() => this.#wait(null));
    one(this.#codeNotice, '[data-part="show"]').addEventListener("click", () => {
      if (this.#waiting && !this.#waiting.author) cell.offer(this.#waiting.code, { insist: true });
      cell.focus();
    });
    one(this.#codeNotice, '[data-part="dismiss"]').addEventListener("click", () => {
      explorer.root.querySelector("input")?.focus({ preventScroll: true }); // The button will go.
      cell.withdrawOffer();
      this.#wait(null);
    });

    const read = () => {
      if (location.hash.includes("=")) this.#read(onLink); // Or it only names a place on the page.
    };
    addEventListener("hashchange", () => {
      this.#hash = location.hash;
      if (location.hash) read();
      else this.#showUsualView();
    });
    read();
  }

  /** The cost code that belongs to the view, whether it is running or waits for Run. */
  get code() {
    return this.#explorer.state.code ?? this.#waiting?.code ?? null;
  }

  /** The link to what the explorer shows. A user's own file has none. */
  get link() {
    const { source, state } = this.#explorer;
    if (!source.scenario) return "";
    const open = linkedPanels(this.#explorer);
    return writeLink({ source, settings: state.settings, open, code: this.code });
  }

  /** @param {() => void} subscriber Hears whenever the link may have changed. */
  subscribe(subscriber) {
    this.#subscribers.add(subscriber);
  }

  /** From now on, write every change to the address. */
  keepWritten() {
    let timer = 0;
    const write = () => {
      clearTimeout(timer);
      timer = 0;
      if (location.hash !== this.#hash) return; // Another link has come, and is about to be read.
      const isWritten = JSON.stringify(this.#entry()) === JSON.stringify(this.#written);
      if (!isWritten) this.#write("replaceState");
    };
    const follow = () => {
      // Whose code it holds does not wait. If the page were left first, it would outlive a Clear.
      const [code, author] = [this.code, this.#author];
      if (!code !== !this.#written.code || author !== this.#written.author) queueMicrotask(write);
      else timer ||= window.setTimeout(write, PAUSE);
    };
    this.subscribe(follow);
    work.subscribe(follow);
  }

  /** For a page that never writes its address. Its link is not the learner's, so it outlives Clear. */
  keepShown() {
    work.subscribe((news) => {
      if (news !== "cleared" || !this.#written.code) return;
      this.#cell.offer(this.#written.code);
      this.#wait({ code: this.#written.code, author: null });
    });
  }

  /** Start a new entry in the history, so that Back returns to the view before. */
  push() {
    this.#write("pushState");
  }

  /** The history remembers what an address cannot say: whose code it holds, and a user's file. */
  #entry() {
    const { source } = this.#explorer;
    const file = source.scenario ? null : leftAs(this.#explorer, source);
    return { link: this.link, code: this.code, author: this.#author, file };
  }

  get #author() {
    return (this.#explorer.state.code ? work.stay : this.#waiting?.author) ?? null;
  }

  /** @param {"pushState" | "replaceState"} how */
  #write(how) {
    this.#written = this.#entry();
    const { link, author, file } = this.#written;
    history[how]({ author, file }, "", location.href.split("#")[0] + link);
    this.#hash = location.hash;
  }

  /** @param {(link: import("./link.js").Link) => void} onLink */
  #read(onLink) {
    const explorer = this.#explorer;
    let link;
    try {
      link = readLink(location.hash, explorer.sources, explorer.settingNames);
    } catch (error) {
      return this.#refuse(/** @type {Error} */ (error));
    }
    const author = history.state?.author ?? null;
    const wasCleared = author !== null && author !== work.stay;
    const code = wasCleared ? undefined : link.code?.replace(/\r\n?/g, "\n");
    this.#show(link.source, link.settings, code ? { code, author } : null);
    if (wasCleared) this.#write("replaceState");
    onLink({ ...link, code });
    const asked = explorer.state.settings;
    explorer.settled().catch((error) => {
      if (error.kind === "input" && explorer.state.settings === asked) this.#refuse(error);
    });
  }

  /**
   * @param {import("../explorer/types.js").Source} source
   * @param {import("../explorer/types.js").Settings} settings
   * @param {Waiting | null} waiting
   */
  #show(source, settings, waiting) {
    const [explorer, cell] = [this.#explorer, this.#cell];
    this.#damageNotice.hidden = true;
    cell.withdrawOffer();
    if (explorer.state.code !== (waiting?.code ?? null)) explorer.useCost(null);
    explorer.useSource(source, settings);
    const isRunning = Boolean(explorer.state.cost); // The learner already runs this very code.
    if (waiting && !waiting.author && !isRunning) cell.offer(waiting.code);
    this.#wait(isRunning ? null : waiting);
    this.#written = { ...this.#entry(), author: waiting?.author ?? null };
  }

  #showUsualView() {
    const [first] = this.#explorer.sources;
    this.#show(first, first.settings, null);
  }

  /** @param {Error} error */
  #refuse({ message }) {
    this.#showUsualView();
    this.#damageNotice.hidden = false;
    setText(this.#damageNotice, `That link is damaged, so this is the usual view. ${message}`);
  }

  /** @param {Waiting | null} waiting */
  #wait(waiting) {
    this.#waiting = waiting;
    this.#codeNotice.hidden = !waiting;
    const why = waiting?.author
      ? "Your cost function waits for you to press Run."
      : "This link has its own cost function, which has not run.";
    setText(one(this.#codeNotice, "span"), waiting ? `${why} ${BUILT_IN}` : "");
    for (const subscriber of this.#subscribers) subscriber();
  }
}
