// Writes a view's sentences and tables into the page, and shows the parts that apply.
import { drawnBand, ordered } from "../charts/axes.js";
import { all, element, one, setText } from "../dom.js";
import { offerOf } from "./mode.js";

/**
 * @typedef {import("./types.js").Source} Source
 * @typedef {import("./types.js").State} State
 * @typedef {import("./types.js").View} View
 */

const SETTLE = 700; // Milliseconds of quiet before the status is spoken.

/**
 * A view as it may be shown: without the answer while a learner predicts it, and without any
 * cost while a box has no valid value or the view is out of date.
 * @type {(view: View, source: Source, state: State, outdated: boolean) => View}
 */
export function shownView(view, source, { hidden, errors, sample, guess }, outdated) {
  const [error] = [...Object.values(errors), outdated ? "Waiting for Python…" : undefined];
  const hints = Object.entries(source.hints).map(([name, hint]) => [`hint_${name}`, `(${hint})`]);
  const step = view.growth?.[sample];
  /** @type {View} */
  const shown = {
    ...view,
    ...Object.fromEntries(hints),
    hint_base_rate: `(${source.base_rate} in this set)`,
    no_band: source.no_band,
    sample,
    guess,
    growth_now: step?.said,
    growth_size: step?.size,
  };
  if (!error) return hidden ? { ...shown, ...view.without_answers } : shown;
  // An answer that has words to stand in for it gives the reason in their place.
  for (const [key, words] of Object.entries(view.without_answers ?? {}))
    shown[key] = words && error;
  return { ...shown, ...view.without_costs, finding: error };
}

/**
 * The scores at which the charts draw their lines. The state leads, so lines follow the pointer.
 * @type {(source: Source, state: State, view: View) => (number | null)[]}
 */
export function cutsOf({ axis }, { settings: { threshold, band } }, { now }) {
  if (!band || (!Array.isArray(band) && !now?.band)) return [threshold];
  if (!Array.isArray(band)) return drawnBand(axis, now.band, now.flag_from);
  const [, edge] = ordered(axis, band);
  const isKnown = now?.band && ordered(axis, now.band)[1] === edge;
  return drawnBand(axis, band, isKnown ? now.flag_from : edge);
}

/**
 * Whether a `data-when` holds. `explorer-parts.html` says how to read one.
 * @type {(facts: {view: View, source: Source, state: State}, when: string) => boolean}
 */
function applies(facts, when) {
  return when.split(" ").every((path) => {
    /** @type {any} */
    let value = facts;
    for (const step of path.replace("!", "").split(".")) {
      value = Array.isArray(value) ? value.includes(step) : value?.[step];
    }
    return [undefined, null, false, ""].includes(value) === path.startsWith("!");
  });
}

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @returns {(view: View) => void}
 */
export function mountDisplay(explorer) {
  const { root } = explorer;
  const [texts, tables, optional, worded] = ["text", "table", "when", "wording"].map((kind) =>
    all(root, `[data-${kind}]`),
  );
  const status = one(root, "[data-status]");
  /** @type {Map<Element, unknown>} */
  const filled = new Map();
  /** @type {string | undefined} */
  let spoken;
  let timer = 0;

  return (view) => {
    const { source, state } = explorer;
    const facts = { view, source: { ...source, ...offerOf(source, state.settings) }, state };
    root.classList.toggle("accepting", Boolean(state.settings.accept_or_review));
    for (const part of worded) {
      const words = (part.dataset.wording ?? "").split("|")[
        state.settings.accept_or_review ? 1 : 0
      ];
      if (!part.ariaLabel) setText(part, words);
      else if (part.ariaLabel !== words) part.ariaLabel = words;
    }
    for (const part of optional) {
      part.toggleAttribute("hidden", !applies(facts, part.dataset.when ?? ""));
    }
    for (const text of texts) write(text, view[text.dataset.text ?? ""] ?? "");
    for (const table of tables) {
      const data = view[table.dataset.table ?? ""];
      if (!filled.has(table) || filled.get(table) !== data) fill(table, data ?? undefined);
      filled.set(table, data);
    }

    const costed = explorer.state.panels.includes("finding");
    const sentence = [view.status ?? view.scores_split, costed && view.finding]
      .filter(Boolean)
      .join(" ");
    spoken ??= sentence; // The first view is there to be read, and is no news.
    clearTimeout(timer);
    if (sentence === spoken || explorer.state.playing || explorer.waiting.stale) return;
    timer = window.setTimeout(() => {
      spoken = sentence;
      setText(status, sentence);
    }, SETTLE);
  };
}

/**
 * A text may come in pieces, some of which are terms of the cost. A term stays in the page while
 * its numbers change, so that it keeps the focus.
 * @param {HTMLElement} holder
 * @param {string | (string | {text: string, term: string, counts: string})[]} text
 */
function write(holder, text) {
  if (!Array.isArray(text)) return setText(holder, text);
  if (holder.children.length !== text.length) {
    holder.replaceChildren(...text.map(() => element("span")));
  }
  for (const [k, piece] of text.entries()) {
    const span = /** @type {HTMLElement} */ (holder.children[k]);
    setText(span, typeof piece === "string" ? piece : piece.text);
    if (typeof piece === "string") continue;
    span.className = `term term-${piece.term}`;
    span.dataset.counts = piece.counts;
    span.tabIndex = 0;
  }
}

/**
 * @param {HTMLElement} holder
 * @param {{head: string[], rows: string[][]}} [data]
 */
function fill(holder, { head, rows } = { head: [], rows: [] }) {
  holder.hidden = !rows.length;
  one(holder, "thead tr").replaceChildren(
    ...head.map((cell) => element("th", { scope: "col" }, cell)),
  );
  const body = rows.map(([name, ...cells]) => {
    const colSpan = cells.length === 1 ? head.length - 1 : 1; // A lone cell is a remark.
    const rest = cells.map((cell) => element("td", { colSpan }, cell));
    return element("tr", {}, element("th", { scope: "row" }, name), ...rest);
  });
  one(holder, "tbody").replaceChildren(...body);
}
