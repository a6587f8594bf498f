// A small copy of the cost curve, in the cell, for when the explorer's own is not beside the code.

import { mountCharts } from "../charts/charts.js";
import { cutsOf } from "../explorer/display.js";

/**
 * @param {HTMLElement} holder
 * @param {HTMLElement} code
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @returns {() => void} Call this when the code changes the curve.
 */
export function mountSmallCurve(holder, code, explorer) {
  const large = explorer.root.querySelector('[data-chart="curve"]');
  if (!large) return () => {};
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.classList.add("chart");
  svg.dataset.chart = "curve";
  holder.append(svg);
  const draw = mountCharts(holder, () => paint(explorer.view));
  /** @param {import("../explorer/types.js").View} view */
  const paint = (view) => {
    const { source, state } = explorer;
    holder.classList.toggle("veiled", Boolean(state.hidden)); // Until the learner has guessed.
    if (!holder.hidden) draw(source, view, cutsOf(source, state, view));
  };
  explorer.addPainter(paint);

  /** @param {"above" | "below" | null} place */
  function show(place) {
    holder.hidden = !place;
    holder.classList.toggle("below", place === "below");
    holder.replaceChildren(...(place ? [svg] : []));
  }
  let width = -1;
  function layOut() {
    const [curve, mine] = [large, code].map(
      (each) => each?.getBoundingClientRect() ?? new DOMRect(),
    );
    if (mine.width === width) return;
    width = mine.width;
    const isStacked = curve.left < mine.right && mine.left < curve.right;
    show(isStacked && /def cost\b/.test(code.textContent) ? "above" : null);
  }
  layOut();
  new ResizeObserver(() => requestAnimationFrame(layOut)).observe(code);

  // One that comes late goes under the code, which must not move while it is being edited.
  let isOutOfView = false;
  new IntersectionObserver(
    (entries) => {
      for (const { intersectionRatio } of entries) isOutOfView = intersectionRatio < 0.5;
    },
    { threshold: 0.5 },
  ).observe(large);
  return () => {
    if (holder.hidden && isOutOfView) show("below");
  };
}
