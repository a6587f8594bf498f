// Full screen: the explorer grows as far as it can while all of it stays in view.
import { one, setText } from "../dom.js";

const NARROWEST = 900; // The least width to lay the explorer out in, before it is enlarged.

/** @param {HTMLElement} root */
export function mountFullScreen(root) {
  const button = one(root, '[data-action="full-screen"]');
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen(),
  );

  function fit() {
    const full = document.fullscreenElement === root;
    setText(button, full ? "Leave full screen" : "Full screen");
    for (let zoom = root.clientWidth / NARROWEST; full; zoom -= 0.05) {
      root.style.setProperty("--zoom", String(Math.max(1, zoom)));
      if (zoom <= 1 || root.scrollHeight <= root.clientHeight) break;
    }
  }
  root.addEventListener("fullscreenchange", fit);
  window.addEventListener("resize", fit);
}
