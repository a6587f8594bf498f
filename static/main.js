// What every page does. The scripts in `pages/` add what only their kind of page needs.
import { mountCells } from "./cell/cell.js";
import { all } from "./dom.js";
import { Explorer } from "./explorer/explorer.js";
import { mountLights } from "./explorer/lights.js";
import { reportHeight, wakeWhenUsed } from "./framed.js";
import { keepInputsOnReturn } from "./page-cache.js";
import { python } from "./python/bridge.js";
import { mountMyWork } from "./work/my-work.js";

/**
 * The explorers wake first, since they need nothing more to be dragged.
 * @param {(explorers: Map<string, Explorer>, cells: ReturnType<typeof mountCells>) => void} mountRest
 */
export function startPage(mountRest) {
  const framed = window !== window.parent;
  const roots = all(document, ".explorer");
  if (roots.length && !framed) python.start(); // Its files download while the explorers draw.
  const explorers = new Map(roots.map((root) => [root.id, new Explorer(root, framed)]));
  const [first] = explorers.values();
  if (first) performance.mark("explorer-ready");

  mountRest(explorers, mountCells(document, explorers));
  all(document, ".my-work").forEach(mountMyWork);
  keepInputsOnReturn();
  mountLights();

  if (framed) {
    reportHeight();
    wakeWhenUsed([...explorers.values()]);
  } else first?.recompute();
}
