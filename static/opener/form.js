// The dialog in which a file's columns are chosen. It shows what Python says, and reports changes.
import { all, element, one, setText } from "../dom.js";
import { showConditions } from "./conditions.js";

/** @typedef {import("./types.js").Choice} Choice */

const MESSAGES = ["summary", "account", "doubts", "notes", "backwards", "faults", "error"];

export class Form {
  /** The faults that the user chose to go on without. */
  agreedTo = "";
  #dialog;
  #listener;
  /** @type {Record<string, {row: HTMLElement, select: HTMLSelectElement, doubt: HTMLElement}>} */
  #roles = {};
  #faults = "";
  #hasDoubt = false;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {{onChange(change: Choice): void, onUse(): void, onClose(): void}} listener
   */
  constructor(dialog, listener) {
    const { onChange, onUse, onClose } = listener;
    this.#dialog = dialog;
    this.#listener = listener;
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
      this.agreedTo = skip.checked ? this.#faults : "";
      setText(this.#part("error"), "");
    });
    this.#part("cancel").addEventListener("click", () => this.close());
    dialog.addEventListener("cancel", (event) => event.target === dialog && this.close());
    dialog.addEventListener("close", () => dialog.open || onClose());
    dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      onUse();
    });
  }

  /** @param {string} name @param {string} agreedTo */
  open(name, agreedTo) {
    this.showRecordNote("");
    setText(this.#part("name"), name);
    for (const message of MESSAGES) setText(this.#part(message), "");
    for (const box of ["reverse", "skip"]) this.#offer(box, false);
    this.#part("choices").hidden = this.#part("use").hidden = true;
    this.#part("negatives").hidden = true;
    this.#part("more").removeAttribute("open");
    [this.#faults, this.agreedTo] = ["", agreedTo];
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** The dialog's own event comes later, by when the work could have ended and replaced the data. */
  close() {
    this.#dialog.close();
    this.#listener.onClose();
  }

  begin() {
    setText(this.#part("error"), "");
    this.#part("progress").removeAttribute("value");
    this.#part("progress").hidden = false;
  }

  end() {
    this.#part("progress").hidden = true;
  }

  /** @param {{share: number}} progress */
  showProgress = ({ share }) => this.#part("progress").setAttribute("value", String(share));

  /** @param {{message: string, field?: string | null}} error */
  showError({ message, field }) {
    setText(this.#part("error"), message);
    if (field) this.#reveal(field);
    this.#part("error").scrollIntoView({ block: "center" });
  }

  /** @param {string} note Whether the file has the columns of the record that is open. */
  showRecordNote(note) {
    setText(this.#part("record"), note);
  }

  /**
   * @param {{names: string[], sheets: string[], choice: Choice, questions: Record<string, string>,
   *   values: Record<string, string[]>, head: string[], chosen: number, rows: string[][],
   *   second_scores: string[]}} preview
   */
  showPreview({ names, sheets, choice, questions, values, head, chosen, rows, second_scores }) {
    this.#hasDoubt = false;
    for (const role of Object.keys(this.#roles)) {
      const optional = !["score", "label"].includes(role) || !choice[role];
      if (role === "sheet") this.#fill(role, sheets, choice.sheet, questions.sheet);
      else if (role === "versus") this.#fill(role, ["", ...second_scores], choice.versus);
      else if (role === "positive")
        this.#fill(role, choice.positive ? [choice.positive] : [], choice.positive);
      else this.#fill(role, optional ? ["", ...names] : names, choice[role], questions[role]);
    }
    this.#roles.sheet.row.hidden = sheets.length < 2;
    this.#roles.positive.row.hidden = Boolean(choice.predicted);
    this.#roles.versus.row.hidden = !second_scores.length;
    this.#roles.versus_predicted.row.hidden = !(choice.versus && choice.predicted);
    this.#part("more").hidden = names.length < 3;
    // A text changes no count, so it is no reason to push the summary out of view.
    const deciding = Object.keys(this.#roles).filter((role) => role !== "text");
    const inUse = deciding.filter((role) => choice[role] || questions[role]);
    for (const role of choice.where.length ? [...inUse, "where"] : inUse) this.#reveal(role);
    keepingFocus(() =>
      showConditions(this.#part("where"), { where: choice.where, names, values }, (where) =>
        this.#listener.onChange({ where }),
      ),
    );
    /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement[]} */
    const line = (tag, cells) =>
      cells.map((cell, k) => element(tag, { className: k < chosen ? "" : "muted" }, cell));
    this.#part("head").replaceChildren(...line("th", head));
    this.#part("rows").replaceChildren(...rows.map((row) => element("tr", {}, ...line("td", row))));
    for (const message of MESSAGES) setText(this.#part(message), "");
    this.#part("choices").hidden = this.#part("use").hidden = false;
  }

  /** @type {(labels: {values: string[], others: string[], doubt: string}, choice: Choice) => void} */
  showLabels({ values, others, doubt }, { positive, negatives }) {
    this.#fill("positive", values, positive, doubt);
    const ticked = new Set(negatives);
    /** @type {(label: string, place: number) => HTMLElement} */
    const option = (label, place) => {
      const id = `open-negative-${place}`;
      const box = document.createElement("input");
      Object.assign(box, { type: "checkbox", id, checked: ticked.has(label) });
      box.onchange = () => {
        if (box.checked) ticked.add(label);
        else ticked.delete(label);
        this.#listener.onChange({ negatives: [...ticked] });
      };
      return element("label", { className: "opener-check" }, box, label);
    };
    keepingFocus(() => this.#part("others").replaceChildren(...others.map(option)));
    this.#part("negatives").hidden = !others.length;
  }

  /** @type {(check: Record<string, string>, choice: Choice) => void} */
  showCheck(check, { reverse, predicted }) {
    const action = predicted ? "accepted" : "flagged";
    setText(this.#part("reverse-words"), `Reverse the scores, so that low ones are ${action}`);
    for (const message of MESSAGES) setText(this.#part(message), check[message] ?? "");
    setText(this.#part("skip-words"), check.skip);
    this.#faults = check.faults;
    this.#offer("reverse", check.backwards || reverse, reverse);
    this.#offer("skip", check.faults, this.agreedTo === check.faults);
  }

  /** Whether the dialog holds a question, or rows that the user has not agreed to leave out. */
  get isAsking() {
    return this.#hasDoubt || !["", this.agreedTo].includes(this.#faults);
  }

  /** Whether every row can be used, or the user has said to go on. If not, it asks. */
  isAgreed() {
    if (!this.#faults || this.#faults === this.agreedTo) return true;
    this.showError({ message: "Tick the box to go on without those rows, or mend the file." });
    this.#box("skip").focus();
    return false;
  }

  /** @type {(role: string, values: string[], chosen: string | null, doubt?: string) => void} */
  #fill(role, values, chosen, doubt = "") {
    const { select, doubt: note } = this.#roles[role];
    select.replaceChildren(...values.map((value) => element("option", { value }, value || "None")));
    select.value = chosen ?? "";
    setText(note, doubt);
    this.#hasDoubt ||= Boolean(doubt);
  }

  /** Unfold "More columns", if a role's control is there. @param {string} role */
  #reveal(role) {
    const control = role === "where" ? this.#part("where") : this.#roles[role]?.row;
    control?.closest("details")?.setAttribute("open", "");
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

/** Controls that are drawn anew keep the focus, by their IDs. @param {() => void} redraw */
function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  if (focused && !focused.isConnected) document.getElementById(focused.id)?.focus();
}
