// The dialog in which a file's columns are chosen. It shows what Python says, and reports changes.
import { all, element, one, setText } from "../dom.js";

/** @typedef {Record<string, any>} Choice The fields of `cutline.files.instructions.Instructions`. */

const MESSAGES = ["summary", "notes", "backwards", "faults", "error"];

export class Form {
  #dialog;
  /** @type {Record<string, {row: HTMLElement, select: HTMLSelectElement, doubt: HTMLElement}>} */
  #roles = {};
  #faults = "";
  #agreedTo = ""; // The faults that the user chose to go on without.

  /**
   * @param {HTMLDialogElement} dialog
   * @param {{onChange(change: Choice): void, onUse(): void, onClose(): void}} listener
   */
  constructor(dialog, { onChange, onUse, onClose }) {
    this.#dialog = dialog;
    for (const row of all(dialog, "[data-role]")) {
      const role = row.dataset.role ?? "";
      /** @type {HTMLSelectElement} */
      const select = one(row, "select");
      this.#roles[role] = { row, select, doubt: one(row, "p") };
      select.addEventListener("change", () => onChange({ [role]: select.value }));
    }
    const [reverse, skip] = [this.#box("reverse"), this.#box("skip")];
    reverse.addEventListener("change", () => onChange({ reverse: reverse.checked }));
    skip.addEventListener("change", () => {
      this.#agreedTo = skip.checked ? this.#faults : "";
      this.showError("");
    });
    this.#part("cancel").addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.open || onClose());
    dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      onUse();
    });
  }

  /** @param {string} name */
  open(name) {
    setText(this.#part("name"), name);
    for (const message of MESSAGES) setText(this.#part(message), "");
    for (const box of ["reverse", "skip"]) this.#offer(box, false);
    this.#part("choices").hidden = this.#part("use").hidden = true;
    this.#part("more").removeAttribute("open");
    this.#faults = this.#agreedTo = "";
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  begin() {
    this.showError("");
    this.#part("progress").removeAttribute("value");
    this.#part("progress").hidden = false;
  }

  end() {
    this.#part("progress").hidden = true;
  }

  /** @param {{share: number}} progress */
  showProgress = ({ share }) => this.#part("progress").setAttribute("value", String(share));

  /** @param {string} message */
  showError(message) {
    setText(this.#part("error"), message);
  }

  /**
   * @param {{names: string[], sheets: string[], choice: Choice, questions: Record<string, string>,
   *   head: string[], chosen: number, rows: string[][]}} preview
   */
  showPreview({ names, sheets, choice, questions, head, chosen, rows }) {
    for (const role of Object.keys(this.#roles)) {
      const optional = !["score", "label"].includes(role) || !choice[role];
      if (role === "sheet") this.#fill(role, sheets, choice.sheet);
      else if (role === "positive")
        this.#fill(role, choice.positive ? [choice.positive] : [], choice.positive);
      else this.#fill(role, optional ? ["", ...names] : names, choice[role], questions[role]);
    }
    this.#roles.sheet.row.hidden = sheets.length < 2;
    this.#roles.positive.row.hidden = Boolean(choice.predicted);
    if (choice.predicted || questions.predicted) this.#part("more").setAttribute("open", "");
    /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement[]} */
    const line = (tag, cells) =>
      cells.map((cell, k) => element(tag, { className: k < chosen ? "" : "muted" }, cell));
    this.#part("head").replaceChildren(...line("th", head));
    this.#part("rows").replaceChildren(...rows.map((row) => element("tr", {}, ...line("td", row))));
    for (const message of MESSAGES) setText(this.#part(message), "");
    this.#part("choices").hidden = this.#part("use").hidden = false;
  }

  /** @type {(labels: {values: string[], doubt: string}, choice: Choice) => void} */
  showLabels({ values, doubt }, { positive }) {
    this.#fill("positive", values, positive, doubt);
  }

  /** @type {(check: Record<string, string>, choice: Choice) => void} */
  showCheck(check, { reverse }) {
    for (const message of MESSAGES) setText(this.#part(message), check[message] ?? "");
    setText(this.#part("skip-words"), check.skip);
    this.#faults = check.faults;
    this.#offer("reverse", check.backwards || reverse, reverse);
    this.#offer("skip", check.faults, this.#agreedTo === check.faults);
  }

  /** Whether every row can be used, or the user has said to go on. If not, it asks. */
  isAgreed() {
    if (!this.#faults || this.#faults === this.#agreedTo) return true;
    this.showError("Tick the box to go on without those rows, or mend the file.");
    this.#box("skip").focus();
    return false;
  }

  /** @type {(role: string, values: string[], chosen: string | null, doubt?: string) => void} */
  #fill(role, values, chosen, doubt = "") {
    const { select, doubt: note } = this.#roles[role];
    select.replaceChildren(...values.map((value) => element("option", { value }, value || "None")));
    select.value = chosen ?? "";
    setText(note, doubt);
  }

  /** @type {(name: string, shown: unknown, checked?: boolean) => void} */
  #offer(name, shown, checked = false) {
    this.#box(name).checked = checked;
    this.#box(name).parentElement?.toggleAttribute("hidden", !shown);
  }

  /** @param {string} name */
  #part(name) {
    return one(this.#dialog, `[data-open="${name}"]`);
  }

  /** @param {string} name */
  #box(name) {
    return /** @type {HTMLInputElement} */ (this.#part(name));
  }
}
