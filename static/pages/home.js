// The script of the home page and the embed page.
import { mountEmbed, mountHome } from "../home/home.js";
import { startPage } from "../main.js";
import { python } from "../python/bridge.js";

if (window === window.parent) python.start(); // Its files download while the explorer draws.
const parts = startPage((explorers, cells) => {
  const [explorer] = explorers.values();
  const [cell] = cells.values();
  if (document.body.classList.contains("embed")) mountEmbed(explorer, cell);
  else mountHome(explorer, cell);
});
Array.from(parts); // With no pause, so that a link's view is the first to be drawn.
