// Keeps the address and the explorer in step, so that a link restores the view.
import { all, one, setText } from "../dom.js";
import { readLink, writeLink } from "./link.js";

/** @typedef {import("../explorer/explorer.js").Explorer} Explorer */

const PAUSE = 400; // Browsers limit how often an address may change.

/**
 * The link to what the explorer shows. A user's own file has none.
 * @param {Explorer} explorer
 */
export function currentLink({ source, state, root }) {
  if (!source.scenario) return "";
  const folds = all(root, "details[data-panel]").map((fold) => fold.dataset.panel);
  const open = state.panels.filter((panel) => folds.includes(panel) && panel !== "share");
  return writeLink({ source, settings: state.settings, open, code: state.code });
}

/**
 * Show what the address asks for, now and whenever it changes.
 * @param {Explorer} explorer
 * @param {(link: import("./link.js").Link) => void} onLink
 */
export function followAddress(explorer, onLink) {
  const notice = one(document, "[data-link-notice]");

  const reset = () => explorer.useSource(explorer.sources[0], explorer.sources[0].settings);

  /** @param {Error} error */
  function refuse({ message }) {
    reset();
    notice.hidden = false;
    setText(notice, `That link is damaged, so this is the usual view. ${message}`);
  }

  function read() {
    if (!location.hash.includes("=")) return; // It only names a place on the page.
    notice.hidden = true;
    try {
      const link = readLink(location.hash, explorer.sources, explorer.settingNames);
      explorer.useSource(link.source, link.settings);
      onLink(link);
      const asked = explorer.state.settings;
      explorer.settled().catch((error) => {
        if (error.kind === "input" && explorer.state.settings === asked) refuse(error);
      });
    } catch (error) {
      refuse(/** @type {Error} */ (error));
    }
  }
  window.addEventListener("hashchange", () => (location.hash ? read() : reset()));
  read();
}

/**
 * Write every change to the address.
 * @param {Explorer} explorer
 */
export function writeAddress(explorer) {
  let written = currentLink(explorer);
  let due = false;
  explorer.subscribe(() => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      const link = currentLink(explorer);
      if (link !== written) history.replaceState(null, "", location.href.split("#")[0] + link);
      written = link;
    }, PAUSE);
  });
}
