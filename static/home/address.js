// Keeps the address and the explorer in step, so that a link restores the view.
import { all, one, setText } from "../dom.js";
import { work } from "../work/work.js";
import { readLink, writeLink } from "./link.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {import("../cell/cell.js").Cell} Cell
 *
 * @typedef {object} Waiting Cost code that the address holds, and that is not running.
 * @property {string} code
 * @property {string | null} author The learner who ran it in this tab, or null if it came with a link.
 */

const PAUSE = 400; // Browsers limit how often an address may change.
const BUILT_IN = "These numbers use the built-in cost.";

export class Address {
  /** @type {Waiting | null} */ #waiting = null;
  /** @type {Set<() => void>} */ #subscribers = new Set();
  #explorer;
  #cell;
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
    addEventListener("hashchange", () => (location.hash ? read() : this.#showUsualView()));
    read();
  }

  /** The cost code that belongs to the view, whether it is running or waits for Run. */
  get code() {
    return this.#explorer.state.code ?? this.#waiting?.code ?? null;
  }

  /** The link to what the explorer shows. A user's own file has none. */
  get link() {
    const { source, state, root } = this.#explorer;
    if (!source.scenario) return "";
    const folds = all(root, "details[data-panel]").map((fold) => fold.dataset.panel);
    const open = state.panels.filter((panel) => folds.includes(panel) && panel !== "share");
    return writeLink({ source, settings: state.settings, open, code: this.code });
  }

  /** @param {() => void} subscriber Hears whenever the link may have changed. */
  subscribe(subscriber) {
    this.#subscribers.add(subscriber);
  }

  /** From now on, write every change to the address. */
  keepWritten() {
    const text = () => JSON.stringify(this.#entry());
    let written = text();
    let due = false;
    this.subscribe(() => {
      if (due) return;
      due = true;
      setTimeout(() => {
        due = false;
        if (text() !== written) this.#write("replaceState");
        written = text();
      }, PAUSE);
    });
  }

  /** Start a new entry in the history, so that Back returns to the view before. */
  push() {
    this.#write("pushState");
  }

  /** The history remembers whose code an address holds, which the address itself cannot say. */
  #entry() {
    const author = this.#explorer.state.code ? work.learner : this.#waiting?.author;
    return { link: this.link, state: { author: author ?? null } };
  }

  /** @param {"pushState" | "replaceState"} how */
  #write(how) {
    const { link, state } = this.#entry();
    history[how](state, "", location.href.split("#")[0] + link);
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
    const wasCleared = author !== null && author !== work.learner;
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
    if (explorer.state.cost) return; // The learner is already running this very code.
    if (waiting && !waiting.author) cell.offer(waiting.code);
    this.#wait(waiting);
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
