// "Clear my work", for a computer that the next learner will use.

import { canSave, clearAll } from "../storage.js";
import { find } from "./parts.js";

/** @param {HTMLElement} root */
export function mountClear(root) {
  /** @type {HTMLDialogElement} */
  const dialog = find(root, "dialog");
  const warn = () => {
    find(root, "[data-part=unsaved]").hidden = canSave;
  };
  warn();
  document.addEventListener("input", warn); // The store can fill up while a learner writes.
  root.hidden = false;

  find(root, "[data-part=ask]").addEventListener("click", () => dialog.showModal());
  find(root, "[data-part=keep]").addEventListener("click", () => dialog.close());
  find(root, "[data-part=clear]").addEventListener("click", () => {
    clearAll();
    location.reload();
  });
}
