// Fills the places in `explorer-cases.html` with the view's cases.
import { all, one, setText } from "../dom.js";

const LONG = 55; // Letters. A longer text may not fit in its place.

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @returns {(view: import("./types.js").View) => void}
 */
export function mountCases({ root }) {
  const [atLine, missed] = [all(root, ".cases-at-line > li"), all(root, ".cases-missed > li")];
  let shown = "";
  return (view) => {
    const cases = JSON.stringify([view.cases_at_line, view.worst_misses, view.misses_shown]);
    if (cases === shown) return; // A new price brings the same cases.
    shown = cases;
    fill(atLine, view.cases_at_line);
    fill(missed, view.worst_misses?.slice(0, view.misses_shown));
  };
}

/**
 * @param {HTMLElement[]} places
 * @param {Record<string, string>[]} cases As `views/cases.py` gives them.
 */
function fill(places, cases = []) {
  for (const [k, place] of places.entries()) {
    const shown = cases[k] ?? {};
    place.hidden = k >= cases.length;
    place.dataset.truth = shown.truth ?? "";
    if (shown.counts) place.dataset.counts = shown.counts;
    else delete place.dataset.counts;
    for (const part of all(place, "[data-case]")) {
      setText(part, shown[part.dataset.case ?? ""] ?? "");
    }
    // A long text is cut on screen. It opens whole while it has the focus.
    const text = one(place, '[data-case="text"]');
    if ((shown.text ?? "").length > LONG) text.tabIndex = 0;
    else text.removeAttribute("tabindex");
  }
}
