// The line beside a piece of work that says whether it is saved, and for how long.

import { element } from "../dom.js";
import { downloadWork } from "./download.js";
import { work } from "./work.js";

// Apple's browsers forget a frame's storage when they close, and other storage after a week unused.
const isWebKit = navigator.vendor.startsWith("Apple");
const SHORT_LIVED =
  window === window.parent
    ? "Saved, but this browser may remove it after 7 days away."
    : "Kept for now, but this browser may remove it when you close it.";
const NOT_SAVED = "Not saved: this browser’s storage is blocked or full.";

/**
 * @param {HTMLElement} line
 * @param {() => string | null} shownKey The key of the work that is on show, if there is any.
 * @returns {() => void} Call this if that changes while the store does not.
 */
export function mountSaved(line, shownKey) {
  let said = "";
  function paint() {
    const saved = isWebKit ? SHORT_LIVED : "Saved.";
    const key = shownKey();
    const words = key ? (work.isSaved(key) ? saved : NOT_SAVED) : "";
    if (words === said) return;
    said = words;
    const atRisk = words === NOT_SAVED || words === SHORT_LIVED;
    const button = { type: /** @type {const} */ ("button"), className: "quiet" };
    const offer = element("button", { ...button, onclick: downloadWork }, "Download my work");
    line.classList.toggle("at-risk", atRisk);
    line.classList.toggle("not-saved", words === NOT_SAVED);
    line.role = words === NOT_SAVED ? "alert" : null;
    line.replaceChildren(words, ...(atRisk ? [" ", offer] : []));
  }
  work.subscribe(paint);
  paint();
  return paint;
}
