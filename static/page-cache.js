// What a page needs when Back or Forward brings it out of the browser's page cache.

import { all } from "./dom.js";

/**
 * Just after it shows such a page, WebKit resets each input that has `autocomplete="off"`. The
 * boxes would then disagree with the numbers and the saved work, so make that reset change nothing.
 */
export function keepInputsOnReturn() {
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    const inputs = /** @type {HTMLInputElement[]} */ (all(document, 'input[autocomplete="off"]'));
    for (const input of inputs) {
      input.defaultValue = input.value;
      input.defaultChecked = input.checked;
    }
  });
}
