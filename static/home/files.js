// Loads `lazy/files.js` once the page is up, and holds a file that arrives before it has.
import { one, setText } from "../dom.js";
import { listenForFiles } from "../opener/arrivals.js";
import { asset, importAsset } from "../python/assets.js";
import { python } from "../python/bridge.js";
import { reasonKey } from "../work/items.js";
import { followText } from "../work/text.js";

// A page has one Python and one store, so the bundle borrows these. `bundle.mjs` reads the list.
const lent = {
  "python/assets.js": { asset },
  "python/bridge.js": { python },
  "work/items.js": { reasonKey },
  "work/text.js": { followText },
};

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../cell/cell.js").Cell} cell
 */
export function loadFiles(explorer, cell) {
  Object.assign(globalThis, { cutlineLent: lent });
  const notice = one(document, "[data-files-notice]");
  /** @type {import("../opener/opener.js").Opener | undefined} */
  let opener;
  /** @type {File | undefined} */
  let held;
  let failure = "";
  /** @type {import("../opener/left.js").Left | null} `address.js` keeps it in the history. */
  const closed = history.state?.file ?? null;
  if (closed) askFor(closed.name, explorer);

  function paint() {
    const wanted = held ? `${held.name} cannot be opened yet.` : "A record cannot be written yet.";
    notice.hidden = !failure || !(held || explorer.state.panels.includes("record"));
    setText(one(notice, "span"), notice.hidden ? "" : `${wanted} ${failure}`);
  }

  async function load() {
    try {
      /** @type {typeof import("../lazy/files.js")} */
      const { mountFiles } = await importAsset("files.js");
      opener ??= mountFiles(explorer, cell, closed);
      if (held) opener.take(held);
      [held, failure] = [undefined, ""];
    } catch (error) {
      failure = /** @type {Error} */ (error).message;
    }
    paint();
  }

  listenForFiles(document, (file) => {
    if (opener) return opener.take(file);
    held = file;
    load();
  });
  one(notice, "button").addEventListener("click", load);
  explorer.subscribe(paint);
  load();
}

/**
 * A page cannot open a file by itself. So it says what is gone, until other data is chosen.
 * @type {(name: string, explorer: import("../explorer/explorer.js").Explorer) => void}
 */
function askFor(name, explorer) {
  const [notice, standIn] = [one(document, "[data-closed-notice]"), explorer.source];
  setText(one(notice, "bdi"), name);
  notice.hidden = false;
  explorer.subscribe(() => {
    if (explorer.source !== standIn) notice.hidden = true;
  });
}
