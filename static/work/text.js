// A text box that shows one item of the learner's work, and saves each edit.

import { assign } from "../dom.js";
import { mountSaved } from "./saved.js";
import { work } from "./work.js";

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {() => string} key
 * @param {HTMLElement} [line] Where to say whether it is saved.
 * @returns {() => void} Call this when the key has changed.
 */
export function followText(box, key, line) {
  const paintLine = line && mountSaved(line, () => (work.text(key()) ? key() : null));
  const paint = () => {
    assign(box, { value: work.text(key()) });
    paintLine?.();
  };
  box.addEventListener("input", () => work.set(key(), { text: box.value }));
  work.subscribe(paint);
  paint();
  return paint;
}
