// "Clear my work", for a computer that the next learner will use.

import { one } from "../dom.js";
import { canSave, clearAll } from "../storage.js";

/** @param {HTMLElement} root */
export function mountClear(root) {
  /** @type {HTMLDialogElement} */
  const dialog = one(root, "dialog");
  const warn = () => {
    one(root, "[data-part=unsaved]").hidden = canSave;
  };
  warn();
  document.addEventListener("input", warn); // The store can fill up while a learner writes.
  root.hidden = false;

  one(root, "[data-part=ask]").addEventListener("click", () => dialog.showModal());
  one(root, "[data-part=keep]").addEventListener("click", () => dialog.close());
  one(root, "[data-part=clear]").addEventListener("click", () => {
    clearAll();
    location.reload();
  });
}
