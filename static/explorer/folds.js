// The folds of the side column. Each holds one or more panels, which are open while it is.
import { all, one } from "../dom.js";

/** @typedef {import("./explorer.js").Explorer} Explorer */

const NOT_LINKED = ["record", "share"]; // Their fold is always open when a link is copied.

/** @type {(explorer: Explorer) => HTMLDetailsElement[]} */
const foldsOf = ({ root }) => all(root, "details.fold");
/** @type {(part: HTMLElement) => string[]} */
export const panelsOf = (part) => part.dataset.panel?.split(" ") ?? [];

/** @param {Explorer} explorer */
export function mountFolds(explorer) {
  for (const fold of foldsOf(explorer)) {
    fold.addEventListener("toggle", () => follow(explorer, fold));
  }
}

/** @type {(explorer: Explorer, fold: HTMLDetailsElement) => void} */
function follow(explorer, fold) {
  const { panels, only } = explorer.state;
  const names = panelsOf(fold);
  const opened = fold.open ? names.filter((name) => !only || only.includes(name)) : [];
  explorer.set({ panels: [...panels.filter((name) => !names.includes(name)), ...opened] });
}

/**
 * Open the folds that hold these panels.
 * @type {(explorer: Explorer, names: string[]) => HTMLElement | undefined} Returns the first.
 */
export function unfold(explorer, names) {
  const places = foldsOf(explorer).flatMap((fold) => {
    const place = panelsOf(fold).findIndex((name) => names.includes(name));
    if (place < 0) return [];
    fold.open = true;
    follow(explorer, fold); // It may have been open already, with other panels on show.
    const panel = one(fold, `section[data-panel="${panelsOf(fold)[place]}"]`);
    return place > 0 && panel.offsetParent ? panel : fold;
  });
  return places[0];
}

/** @type {(explorer: Explorer) => string[]} The open panels that a link should open again. */
export function linkedPanels(explorer) {
  const folded = foldsOf(explorer).flatMap(panelsOf);
  return folded.filter(
    (name) => explorer.state.panels.includes(name) && !NOT_LINKED.includes(name),
  );
}
