// Writes a view's sentences and tables into the page, and shows the parts that apply.
import { drawnBand, ordered } from "../charts/axes.js";
import { all, assign, element, one, setText } from "../dom.js";
import { offerOf } from "./mode.js";

/**
 * @typedef {import("./types.js").Source} Source
 * @typedef {import("./types.js").State} State
 * @typedef {import("./types.js").View} View
 * @typedef {{view: View, source: Source, state: State}} Facts
 */

const NOTHING = [undefined, null, false, ""];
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
 * A test of whether a `data-when` holds. `explorer-parts.html` says how to read one.
 * @type {(when: string) => (facts: Facts) => boolean}
 */
function testOf(when) {
  const terms = when.split(" ").map((term) => ({
    path: term.replace("!", "").split("."),
    isNegated: term.startsWith("!"),
  }));
  return (facts) =>
    terms.every(({ path, isNegated }) => {
      /** @type {any} */
      let value = facts;
      for (const step of path) value = Array.isArray(value) ? value.includes(step) : value?.[step];
      return NOTHING.includes(value) === isNegated;
    });
}

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @returns {(view: View) => void}
 */
export function mountDisplay(explorer) {
  const { root } = explorer;
  const bindings = [
    ...bind(root, "when", testOf, (part, applies) => part.toggleAttribute("hidden", !applies)),
    ...bind(root, "wording", wordingOf, reword),
    ...bind(root, "text", entryOf, write),
    ...bind(root, "table", entryOf, fill),
  ];
  const status = one(root, "[data-status]");
  /** @type {string | undefined} */
  let spoken;
  let timer = 0;

  return (view) => {
    const { source, state } = explorer;
    const facts = { view, source: { ...source, ...offerOf(source, state.settings) }, state };
    root.classList.toggle("accepting", Boolean(state.settings.accept_or_review));
    for (const update of bindings) update(facts);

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
 * Tie each element that has a `data-` attribute to what that names. It is written only on a change.
 * @template T
 * @param {HTMLElement} root
 * @param {string} kind
 * @param {(attribute: string) => (facts: Facts) => T} readerOf
 * @param {(part: HTMLElement, value: T) => unknown} show
 * @returns {((facts: Facts) => void)[]}
 */
function bind(root, kind, readerOf, show) {
  return all(root, `[data-${kind}]`).map((part) => {
    const read = readerOf(part.dataset[kind] ?? "");
    /** @type {T | undefined} */
    let shown;
    return (facts) => {
      const value = read(facts);
      if (value !== shown) show(part, value);
      shown = value;
    };
  });
}

/** @type {(key: string) => (facts: Facts) => any} */
const entryOf = (key) => (facts) => facts.view[key] ?? "";

/** @type {(pair: string) => (facts: Facts) => string} */
const wordingOf = (pair) => (facts) =>
  pair.split("|")[facts.state.settings.accept_or_review ? 1 : 0];

/** @type {(part: HTMLElement, words: string) => void} */
function reword(part, words) {
  if (part.ariaLabel) assign(part, { ariaLabel: words });
  else setText(part, words);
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
    assign(span, { className: `term term-${piece.term}`, tabIndex: 0 });
    if (span.dataset.counts !== piece.counts) span.dataset.counts = piece.counts;
  }
}

/**
 * A table keeps its cells while only their numbers change.
 * @param {HTMLElement} holder
 * @param {{head: string[], rows: string[][]} | ""} data
 */
function fill(holder, data) {
  const { head, rows } = data || { head: [], rows: [] };
  assign(holder, { hidden: !rows.length });
  fillRow(one(holder, "thead tr"), head, () => element("th", { scope: "col" }));
  const body = one(holder, "tbody");
  fit(body, rows.length, () => element("tr"));
  for (const [k, cells] of rows.entries()) {
    const row = /** @type {HTMLTableRowElement} */ (body.children[k]);
    fillRow(row, cells, (place) => (place ? element("td") : element("th", { scope: "row" })));
    // A lone cell is a remark.
    if (row.cells[1]) assign(row.cells[1], { colSpan: cells.length === 2 ? head.length - 1 : 1 });
  }
}

/** @type {(row: Element, cells: string[], make: (place: number) => Element) => void} */
function fillRow(row, cells, make) {
  fit(row, cells.length, make);
  for (const [place, cell] of cells.entries()) setText(row.children[place], cell);
}

/** @type {(parent: Element, count: number, make: (place: number) => Element) => void} */
function fit(parent, count, make) {
  while (parent.childElementCount > count) parent.lastElementChild?.remove();
  while (parent.childElementCount < count) parent.append(make(parent.childElementCount));
}
