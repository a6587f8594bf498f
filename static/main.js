// Every page runs this. It wakes the explorers first, since they need nothing more to be dragged.
import { mountCells } from "./cell/cell.js";
import { all } from "./dom.js";
import { Explorer } from "./explorer/explorer.js";
import { mountLights } from "./explorer/lights.js";
import { reportHeight, wakeWhenUsed } from "./framed.js";
import { mountEmbed, mountHome } from "./home/home.js";
import { mountLesson } from "./lesson/lesson.js";
import { keepInputsOnReturn } from "./page-cache.js";
import { python } from "./python/bridge.js";
import { mountMyWork } from "./work/my-work.js";

const framed = window !== window.parent;
const roots = all(document, ".explorer");
if (roots.length && !framed) python.start(); // Its files download while the explorers draw.
const explorers = new Map(roots.map((root) => [root.id, new Explorer(root, framed)]));
const [first] = explorers.values();
if (first) performance.mark("explorer-ready");

const cells = mountCells(document, explorers);
const [cell] = cells.values();
if (document.body.classList.contains("home")) mountHome(first, cell);
if (document.body.classList.contains("embed")) mountEmbed(first, cell);
mountLesson(document, explorers, cells);
all(document, ".my-work").forEach(mountMyWork);
keepInputsOnReturn();
mountLights();

if (framed) {
  reportHeight();
  wakeWhenUsed([...explorers.values()]);
} else first?.recompute();
