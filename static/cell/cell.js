// A code cell: an editor, Run, Stop and Reset, and the output of the last run.

import { all, element, one } from "../dom.js";
import { importAsset } from "../python/assets.js";
import { canSave } from "../storage.js";
import { BACK_TO_PRICES, CellCost } from "./cost.js";
import { Draft } from "./draft.js";
import { execute, explain } from "./execute.js";
import { showResult, spoken } from "./output.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {import("./output.js").Result} Result
 *
 * @typedef {object} Spec What the builder says of a cell.
 * @property {string} starter
 * @property {string | null} explorer
 * @property {import("../explorer/types.js").Source | null} source The data of a cell with no explorer.
 * @property {string | null} check
 * @property {{title: string, code: string}[]} examples
 * @property {import("../lazy/editor.js").Vocabulary} vocabulary
 */

let runs = 0;

/**
 * @param {ParentNode} root
 * @param {ReadonlyMap<string, Explorer>} explorers
 * @returns {Map<string, Cell>}
 */
export function mountCells(root, explorers) {
  return new Map(all(root, ".cell").map((each) => [each.id, new Cell(each, explorers)]));
}

export class Cell {
  /** The code that was last run. @type {string | null} */
  code = null;
  /** @type {import("../lazy/editor.js").Editor | undefined} */
  #editor;
  /** Ends the run that is going on. @type {AbortController | null} */
  #running = null;
  /** @type {Result} */
  #result = {};
  #root;
  /** @type {Spec} */
  #spec;
  #draft;
  #cost;
  #costWasInUse = false;
  #frame = 0;

  /** @param {HTMLElement} root @param {ReadonlyMap<string, Explorer>} explorers */
  constructor(root, explorers) {
    this.#root = root;
    this.#spec = JSON.parse(one(root, ".cell-data").textContent);
    const { starter, examples } = this.#spec;
    const ready = examples.map(({ code }) => code);
    this.#draft = new Draft(root.id, starter, ready);
    const explorer = explorers.get(this.#spec.explorer ?? "");
    this.#cost = explorer && new CellCost(explorer, (fault) => this.#costFailed(fault));
    explorer?.subscribe(() => this.#followExplorer());
    this.#wireControls();
    this.#showCode();
    // The editor is large, so it waits until the page has been drawn.
    requestAnimationFrame(() => setTimeout(() => this.#loadEditor()));
  }

  /**
   * Show code that came from someone else. It waits for Run, and Undo brings back any edit.
   * @param {string} code
   */
  offer(code) {
    this.#replace(code.replace(/\r\n?/g, "\n"), "offer", "");
  }

  /** Bring the cell into view, with the focus on its code. */
  focus() {
    this.#root.scrollIntoView({ block: "center" });
    this.#editor?.focus();
  }

  /** @param {string} code */
  async #run(code = this.#draft.code) {
    if (this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.code = code;
    if (this.#draft.reason === "offer" && code === this.#draft.code) this.#draft.settle();
    this.#editor?.mark(null);
    this.#showControls();
    this.#say("Waiting for Python…");

    const cost = this.#cost;
    const key = `cost:${++runs}`;
    const { source, check } = this.#spec;
    const alone = { data: source?.key ?? "", settings: source?.settings ?? {} };
    const request = { code, ...(cost?.surroundings() ?? alone), check, key: cost ? key : null };
    const result = await execute(request, {
      signal,
      onStatus: (status) => this.#say(status),
      onPrint: (printed) => this.#stream(printed),
    });
    this.#show(result);

    let status = result.fault ? "The run did not finish." : "Done.";
    if (cost && result.has_cost) {
      this.#say("Trying your function at every threshold…");
      const notes = await cost.adopt({ ...request, key }, signal);
      if (signal.aborted) this.#costFailed(explain({ kind: "stopped", message: "" }));
      this.#show({ ...this.#result, notes: [...notes, ...(result.notes ?? [])] });
      status = cost.inUse ? "Done. The charts use your function." : BACK_TO_PRICES;
    } else if (cost?.inUse && result.fault) {
      status += " The charts still use your last function.";
    } else if (cost?.inUse) {
      cost.release();
      status += ` This code has no cost function. ${BACK_TO_PRICES}`;
    }
    this.#running = null;
    this.#showControls();
    this.#say(status, spoken(this.#result));
    const detail = { id: this.#root.id, passed: result.passed ?? null };
    this.#root.dispatchEvent(new CustomEvent("cell-run", { bubbles: true, detail }));
  }

  /** A function may have read `cases`, so it is defined again when the golden set changes. */
  #followExplorer() {
    const run = this.#cost?.inUse;
    if (run && run.data !== this.#cost?.surroundings().data) this.#run(run.code);
    else if (!run && !this.#running && this.#costWasInUse) this.#say(BACK_TO_PRICES);
    this.#costWasInUse = Boolean(run);
  }

  /** @param {import("./output.js").Fault} fault */
  #costFailed(fault) {
    this.#show({ ...this.#result, fault, passed: null });
    this.#say(BACK_TO_PRICES, spoken(this.#result));
  }

  /** @param {string} code @param {import("./draft.js").Reason} reason @param {string} status */
  #replace(code, reason, status) {
    const kept = this.#draft.replace(code, reason);
    this.#showCode();
    this.#show({});
    this.#say(kept ? `${status} Undo brings back your edit.`.trim() : status);
  }

  #wireControls() {
    /** @param {string} name @param {() => void} action */
    const onClick = (name, action) => this.#part(name).addEventListener("click", action);
    onClick("run", () => this.#run());
    onClick("stop", () => this.#running?.abort());
    onClick("reset", () => {
      if (this.#running) return;
      this.#cost?.release();
      this.#replace(this.#spec.starter, "reset", "The starting code is back.");
    });
    onClick("undo", () => {
      this.#draft.undo();
      this.#showCode();
      this.#say("Your edit is back.");
      this.#editor?.focus();
    });
    onClick("take", () => {
      this.#replace(this.#spec.starter, "reset", "This is the new code.");
      this.#editor?.focus();
    });
    onClick("keep", () => {
      this.#draft.settle();
      this.#showControls();
      this.#editor?.focus();
    });
    const menu = this.#root.querySelector("select");
    menu?.addEventListener("change", () => {
      const example = this.#spec.examples[Number.parseInt(menu.value, 10)];
      if (example) this.#replace(example.code, "example", "Press Run to try it.");
    });
    for (const control of this.#root.querySelectorAll("[disabled]")) {
      control.removeAttribute("disabled");
    }
  }

  async #loadEditor() {
    const { id } = this.#root;
    try {
      /** @type {typeof import("../lazy/editor.js")} */
      const { createEditor } = await importAsset("editor.js");
      this.#part("code").replaceChildren();
      this.#editor = createEditor(this.#part("code"), {
        code: this.#draft.code,
        describedBy: `${id}-status`,
        vocabulary: this.#spec.vocabulary,
        onRun: () => this.#run(),
        onEdit: (code) => {
          this.#draft.edit(code);
          this.#showControls();
        },
      });
    } catch (error) {
      this.#say(`The editor did not load. ${/** @type {Error} */ (error).message}`);
      this.#part("run").addEventListener("click", () => this.#loadEditor(), { once: true });
    }
  }

  #showCode() {
    const { code } = this.#draft;
    const line = (text = "") => element("code", {}, text);
    if (this.#editor) this.#editor.show(code);
    else this.#part("code").firstElementChild?.replaceChildren(...code.split("\n").map(line));
    this.#showControls();
  }

  /** A button that cannot act is marked so, not disabled, so that it keeps the focus. */
  #showControls() {
    const { outdated, reason, shelved, code } = this.#draft;
    const running = Boolean(this.#running);
    this.#part("run").ariaDisabled = this.#part("reset").ariaDisabled = String(running);
    this.#part("stop").ariaDisabled = String(!running);
    this.#part("output").ariaBusy = String(running);
    this.#part("undo").hidden = !shelved.length;
    this.#part("outdated").hidden = !outdated;
    this.#part("offered").hidden = reason !== "offer";
    this.#part("unsaved").hidden = canSave;
    const menu = this.#root.querySelector("select");
    if (menu) menu.selectedIndex = 1 + this.#spec.examples.findIndex((each) => each.code === code);
  }

  /** @param {Result} result */
  #show(result) {
    cancelAnimationFrame(this.#frame);
    this.#result = result;
    showResult(this.#part("output"), result);
    this.#editor?.mark(this.code === this.#draft.code ? (result.fault?.line ?? null) : null);
  }

  /** @param {string} printed */
  #stream(printed) {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#show({ printed }));
  }

  /** @param {string} status @param {string} detail For screen readers. Others see it below. */
  #say(status, detail = "") {
    const more = element("span", { className: "visually-hidden" }, detail && ` ${detail}`);
    this.#part("status").replaceChildren(status, more);
  }

  /** @param {string} name */
  #part(name) {
    return one(this.#root, `[data-part="${name}"]`);
  }
}
