// What every page does. The scripts in `pages/` add what only their kind of page needs.
import { Cell } from "./cell/cell.js";
import { all } from "./dom.js";
import { Explorer } from "./explorer/explorer.js";
import { mountLights } from "./explorer/lights.js";
import { reportHeight, wakeWhenUsed } from "./framed.js";
import { keepInputsOnReturn } from "./page-cache.js";
import { mountMyWork } from "./work/my-work.js";

/**
 * Bring the page to life, with a pause after each part. The explorers wake first, since they need
 * nothing more to be dragged.
 * @param {(explorers: Map<string, Explorer>, cells: Map<string, Cell>) => void} mountRest
 * @returns {Generator<HTMLElement | undefined>} At each pause, the part that now works, if any.
 */
export function* startPage(mountRest) {
  const framed = window !== window.parent;
  /** @type {Map<string, Explorer>} */
  const explorers = new Map();
  for (const root of all(document, ".explorer")) {
    explorers.set(root.id, new Explorer(root, framed));
    if (explorers.size === 1) performance.mark("explorer-ready");
    yield root;
  }
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  for (const root of all(document, ".cell")) {
    cells.set(root.id, new Cell(root, explorers));
    yield;
  }

  mountRest(explorers, cells);
  all(document, ".my-work").forEach(mountMyWork);
  keepInputsOnReturn();
  mountLights();

  if (framed) {
    reportHeight();
    wakeWhenUsed([...explorers.values()]);
  } else explorers.values().next().value?.recompute();
}
