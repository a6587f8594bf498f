// Draws the check of an opened record, above the explorer.
import { element, one, setText } from "../dom.js";

/**
 * @typedef {object} Check A verdict, or why there is none.
 * @property {string[]} reasons
 * @property {boolean | null} [stands] Null if there are too few cases to tell.
 * @property {string} [headline]
 * @property {string[][]} [moved]
 * @property {"show-code" | "reread"} [remedy] The button that leads to a verdict.
 *
 * @typedef {"show-code" | "reread" | "apply" | "close"} Action
 */

const NO_VERDICT = "The record is not checked yet.";
const SAME = "The charts show the record’s rule and prices.";
const OTHER = "The verdict is for the record’s settings. The charts show yours.";

export class Banner {
  #root;
  #hasVerdict = false;

  /** @param {HTMLElement} root @param {Record<Action, () => void>} actions */
  constructor(root, actions) {
    this.#root = root;
    for (const [name, action] of Object.entries(actions)) {
      this.#part(name).addEventListener("click", () => {
        root.focus({ preventScroll: true }); // The button may be about to go.
        action();
      });
    }
  }

  /** @param {import("../opener/types.js").StoredRecord} record */
  open({ name, summary, reason }) {
    setText(this.#part("summary"), `${name}: ${summary}`);
    setText(this.#part("old-reason"), reason);
    this.#root.hidden = false;
    this.#root.focus({ preventScroll: true });
    this.reveal();
  }

  reveal() {
    this.#root.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.show({ reasons: [] });
    this.#root.hidden = true;
  }

  /** @param {Check} check */
  show({ stands, headline = NO_VERDICT, reasons, moved = [], remedy }) {
    this.#hasVerdict = stands !== undefined;
    if (this.#hasVerdict) this.#root.dataset.stands = String(stands);
    else delete this.#root.dataset.stands;
    setText(this.#part("headline"), headline);
    setText(this.#part("reasons"), reasons.join(" "));
    /** @param {string[]} cells */
    const row = ([name, ...values]) => {
      const cells = values.map((value) => element("td", {}, value));
      return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
    };
    one(this.#root, "tbody").replaceChildren(...moved.map(row));
    this.#part("details").hidden = !moved.length;
    for (const name of ["show-code", "reread"]) this.#part(name).hidden = name !== remedy;
    this.#part("progress").hidden = true;
    this.showScope(true);
  }

  /** @param {{share: number}} now How far a long check has come. Close ends it. */
  showProgress = ({ share }) => {
    this.#part("progress").hidden = false;
    this.#part("progress").setAttribute("value", String(share));
  };

  /** @param {boolean} isSame Whether the explorer has the record's settings. */
  showScope(isSame) {
    const scope = isSame ? SAME : OTHER;
    setText(this.#part("scope"), this.#hasVerdict ? scope : "");
    this.#part("apply").hidden = isSame || !this.#hasVerdict;
  }

  /** @param {string} name */
  #part(name) {
    return one(this.#root, `[data-part="${name}"]`);
  }
}
