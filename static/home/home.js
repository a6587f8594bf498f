// The home page and the embed page: one explorer, whose data and view the address chooses.
import { all, one, setText } from "../dom.js";
import { mountOpener } from "../opener/opener.js";
import { mountRecord } from "../record/record.js";
import { currentLink, followAddress, writeAddress } from "./address.js";
import { mountShare } from "./share.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {import("../cell/cell.js").Cell} Cell
 */

/** @type {(explorer: Explorer, cell: Cell) => void} */
export function mountHome(explorer, cell) {
  const record = mountRecord(document, explorer, cell);
  mountOpener(document, explorer, {
    onRecord: (bytes, name) => {
      unfold(explorer, ["record"]);
      return record.open(bytes, name);
    },
  });
  mountShare(one(document, ".share"), explorer);
  mountSources(explorer);
  followAddress(explorer, ({ open = [], code }) => {
    unfold(explorer, open)[0]?.scrollIntoView({ block: "nearest" });
    if (code) cell.offer(code);
  });
  writeAddress(explorer);
}

/** @type {(explorer: Explorer, cell: Cell) => void} */
export function mountEmbed(explorer, cell) {
  mountSources(explorer);
  followAddress(explorer, ({ open = [], panels, code }) => {
    if (panels) {
      for (const part of all(explorer.root, "[data-panel]")) {
        const wanted = part.dataset.panel?.split(" ").some((name) => panels.includes(name));
        part.toggleAttribute("hidden", !wanted);
      }
      explorer.set({ panels: explorer.state.panels.filter((name) => panels.includes(name)) });
    }
    unfold(explorer, open);
    if (code) cell.offer(code);
  });
}

/** @type {(explorer: Explorer, names: string[]) => HTMLDetailsElement[]} */
function unfold({ root }, names) {
  const folds = /** @type {HTMLDetailsElement[]} */ (all(root, "details[data-panel]"));
  const chosen = folds.filter((fold) => names.includes(fold.dataset.panel ?? ""));
  for (const fold of chosen) fold.open = true;
  return chosen;
}

/**
 * The buttons that switch between golden sets, and the story of the one in view.
 * @param {Explorer} explorer
 */
function mountSources(explorer) {
  const switches = all(document, "[data-scenario], [data-own-file]");
  /** @param {HTMLElement} button */
  const sourceOf = (button) =>
    explorer.sources.find((each) => each.scenario === button.dataset.scenario);
  for (const button of switches) {
    button.addEventListener("click", (event) => {
      event.preventDefault();
      const source = sourceOf(button);
      if (source && source !== explorer.source) explorer.useSource(source);
      if (button.tagName === "A" && document.body.matches(".home")) {
        history.pushState(null, "", location.href.split("#")[0] + currentLink(explorer)); // Back undoes a link.
      }
      if (button.tagName === "A") explorer.root.querySelector("input")?.focus(); // The link has gone.
    });
  }
  const story = one(document, "[data-story]");
  explorer.subscribe(() => {
    setText(story, explorer.source.story);
    for (const button of switches.filter(({ tagName }) => tagName === "BUTTON")) {
      button.hidden = !sourceOf(button);
      button.ariaPressed = String(sourceOf(button) === explorer.source);
    }
  });
}
