// Reads the blocks of text at the end of the offline file, while the browser is still parsing it.
import { PythonError } from "./error.js";

const CUT_SHORT = "This file has been cut short. Copy it again from where it came.";

/**
 * The text of a block, once the browser has read all of it.
 * @param {string} name
 * @returns {Promise<string>}
 */
export function stored(name) {
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(look);
    function look() {
      const block = document.querySelector(`#cutline-store > [data-name="${CSS.escape(name)}"]`);
      if (block) resolve(block.getAttribute("value") ?? "");
      else if (document.readyState === "loading") return;
      else reject(new PythonError("unavailable", CUT_SHORT));
      observer.disconnect();
      document.removeEventListener("readystatechange", look);
    }
    observer.observe(document, { childList: true, subtree: true });
    document.addEventListener("readystatechange", look);
    look();
  });
}
