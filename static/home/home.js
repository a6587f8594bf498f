// The home page and the embed page: one explorer, whose data and view the address chooses.
import { all, one, setText } from "../dom.js";
import { panelsOf, unfold } from "../explorer/folds.js";
import { Address } from "./address.js";
import { loadFiles } from "./files.js";
import { mountShare } from "./share.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {import("../cell/cell.js").Cell} Cell
 */

/** @type {(explorer: Explorer, cell: Cell) => void} */
export function mountHome(explorer, cell) {
  loadFiles(explorer, cell);
  explorer.computed.then(() => cell.warmUp()); // Here the code is the first thing to try.
  const address = new Address(explorer, cell, ({ open = [] }) => {
    const panel = unfold(explorer, open);
    if (panel) keepInView(panel, explorer.root);
  });
  address.keepWritten();
  mountShare(one(document, ".share"), explorer, address);
  mountSources(explorer, () => address.push());
}

/** @type {(explorer: Explorer, cell: Cell) => void} */
export function mountEmbed(explorer, cell) {
  const address = new Address(explorer, cell, ({ open = [], panels, code }) => {
    if (panels) {
      const shown = code ? [...panels, "cell"] : panels; // Code must be read before it is run.
      for (const part of all(document, "[data-panel]")) {
        const wanted = panelsOf(part).some((name) => shown.includes(name));
        part.toggleAttribute("hidden", !wanted);
      }
      explorer.set({
        only: shown,
        panels: explorer.state.panels.filter((name) => shown.includes(name)),
      });
    }
    unfold(explorer, open);
  });
  address.keepShown();
  mountSources(explorer);
}

/**
 * What stands above a panel grows as Python fills it. So follow the panel until the reader acts.
 * @type {(panel: HTMLElement, root: HTMLElement) => void}
 */
function keepInView(panel, root) {
  const observer = new ResizeObserver(() => panel.scrollIntoView({ block: "nearest" }));
  observer.observe(root);
  for (const type of ["wheel", "pointerdown", "keydown", "input", "popstate"]) {
    addEventListener(type, () => observer.disconnect(), { once: true, capture: true });
  }
}

/**
 * The buttons that switch between golden sets, and the story of the one in view.
 * @param {Explorer} explorer
 * @param {() => void} [onLink] Hears when a link, and not a button, has switched.
 */
function mountSources(explorer, onLink) {
  const switches = all(document, "[data-scenario], [data-own-file]");
  /** @param {HTMLElement} button */
  const sourceOf = (button) =>
    explorer.sources.find((each) => each.scenario === button.dataset.scenario);
  for (const button of switches) {
    button.addEventListener("click", (event) => {
      event.preventDefault();
      const source = sourceOf(button);
      if (source && source !== explorer.source) explorer.useSource(source);
      if (button.tagName !== "A") return;
      onLink?.();
      explorer.root.querySelector("input")?.focus(); // The link has gone.
    });
  }
  const story = one(document, "[data-story]");
  const paint = () => {
    setText(story, explorer.source.story);
    for (const button of switches.filter(({ tagName }) => tagName === "BUTTON")) {
      button.hidden = !sourceOf(button);
      button.ariaPressed = String(sourceOf(button) === explorer.source);
    }
  };
  explorer.subscribe(paint);
  paint();
}
