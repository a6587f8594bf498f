// The explorer's buttons and its sweep.
import { all, setText } from "../dom.js";
import { mountFolds } from "./folds.js";
import { mountFullScreen } from "./full-screen.js";
import { modeSwitch } from "./mode.js";
import { movedTo, stepped } from "./stops.js";

const STRIDE = 10; // The stops that "Raise it" and "Lower it" move.
const BEAT = 70; // Milliseconds between the steps of a sweep.
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @returns {() => void}
 */
export function mountActions(explorer) {
  const { root } = explorer;
  let direction = 1;
  let sweep = 0;

  /** @param {number} steps @returns {boolean} Whether there was room to move. */
  function step(steps) {
    const { axis } = explorer.source;
    const { settings } = explorer.state;
    explorer.update(movedTo(axis, settings, stepped(axis, settings.threshold, steps)));
    return explorer.state.settings.threshold !== settings.threshold;
  }

  /** @param {number} way */
  function stride(way) {
    direction = way;
    explorer.set({ playing: false });
    step(way * STRIDE);
  }

  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const actions = {
    raise: () => stride(1),
    lower: () => stride(-1),
    play: () => explorer.set({ playing: !explorer.state.playing && !lessMotion.matches }),
    "built-in": () => {
      root.querySelector("input")?.focus({ preventScroll: true }); // The button is about to go.
      explorer.useCost(null);
    },
    cheapest: () => goTo("cheapest"),
    "cheapest-band": () => {
      explorer.set({ searchBands: explorer.state.cost !== null });
      goTo("cheapest_band");
    },
    promise: async (button) => {
      explorer.set({ playing: false });
      const view = await explorer.settled().catch(() => undefined);
      explorer.update(view?.[button.getAttribute("value") ?? ""] ?? {});
    },
    mode: modeSwitch(explorer),
    resample: () => explorer.set({ draws: explorer.state.draws + 1 }),
    words: (button) => {
      const words = document.getElementById(button.getAttribute("aria-controls") ?? "");
      button.ariaExpanded = String(words?.classList.toggle("open"));
    },
  };

  /** @param {"cheapest" | "cheapest_band"} name */
  async function goTo(name) {
    explorer.set({ playing: false });
    const view = await explorer.settled().catch(() => undefined);
    const best = view?.[name];
    if (best)
      explorer.update(best.band ? { band: best.band } : { threshold: best.threshold, band: 0 });
  }

  for (const button of all(root, "[data-action]")) {
    const action = actions[button.dataset.action ?? ""];
    if (action) button.addEventListener("click", () => action(button));
  }
  mountFullScreen(root);
  mountFolds(explorer);
  lessMotion.addEventListener("change", () => explorer.set({ playing: false }));

  const plays = all(root, '[data-action="play"]');
  return () => {
    const { playing } = explorer.state;
    for (const play of plays) setText(play, playing ? "Pause" : "Play");
    if (playing && !sweep) {
      sweep = window.setInterval(() => {
        if (!step(direction)) direction = -direction;
      }, BEAT);
    } else if (!playing && sweep) {
      clearInterval(sweep);
      sweep = 0;
    }
  };
}
