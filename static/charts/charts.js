// Draws each chart of an explorer at its real size, so that text is never scaled.
import { across, drawAxis } from "./axes.js";
import { drawCalibration } from "./calibration.js";
import { partLinesAtLabels } from "./crossings.js";
import { drawCurve } from "./curve.js";
import { drawGrowth } from "./growth.js";
import { patch } from "./patch.js";
import { drawRates } from "./rates.js";
import { drawRatios } from "./ratios.js";
import { drawResamples } from "./resamples.js";
import { drawRisk } from "./risk.js";
import { drawRoc } from "./roc.js";
import { drawScores } from "./scores.js";
import { shape } from "./svg.js";
import { drawGap, drawVersus } from "./versus.js";

/**
 * How each chart is drawn, and the part of the view that it waits for.
 * @type {Record<string, [(frame: import("./svg.js").Frame) => import("./svg.js").Mark[], string?]>}
 */
const CHARTS = {
  axis: [drawAxis],
  scores: [drawScores, "histograms"],
  curve: [drawCurve],
  ratios: [drawRatios, "ratios"],
  roc: [drawRoc, "roc"],
  risk: [drawRisk, "risk"],
  rates: [drawRates, "rate_curves"],
  calibration: [drawCalibration, "calibration"],
  resamples: [drawResamples, "resampled"],
  growth: [drawGrowth, "growth"],
  versus: [drawVersus, "versus"],
  gap: [drawGap, "versus_gap"],
};
const BLANK = shape("svg", {});

/**
 * @param {HTMLElement} root
 * @param {() => void} onResize
 * @returns {(source: import("../explorer/types.js").Source,
 *   view: import("../explorer/types.js").View, cuts: (number | null)[]) => void}
 */
export function mountCharts(root, onResize) {
  const charts = [...root.querySelectorAll("svg")].filter((svg) => svg.dataset.chart);
  /** @type {Map<Element, {width: number, height: number}>} */
  const sizes = new Map(charts.map((svg) => [svg, svg.getBoundingClientRect()]));
  const observer = new ResizeObserver((entries) => {
    const changed = entries.filter(({ target, contentRect: { width, height } }) => {
      const known = sizes.get(target);
      return !known || Math.abs(known.width - width) + Math.abs(known.height - height) > 0.1;
    });
    for (const { target, contentRect } of changed) sizes.set(target, contentRect);
    if (changed.length) onResize();
  });
  for (const svg of charts) observer.observe(svg);

  // While something is dragged, the cost scale holds still, so that the curve is seen to move.
  /** @type {[number, number]} */
  let costs = [0, 0];
  let [isHeld, isBehind] = [false, false];
  addEventListener("pointerdown", () => (isHeld = costs[1] > costs[0]), { capture: true });
  for (const type of ["pointerup", "pointercancel", "keydown", "blur"]) {
    addEventListener(type, () => {
      isHeld = false;
      if (isBehind) onResize();
    });
  }

  const drawings = charts.map(() => BLANK);
  /** All that the last drawing was made from. @type {unknown[]} */
  let drawnFrom = [];

  return (source, view, scores) => {
    const { bottom = 0, top = 0 } = view.curve ?? {};
    if (!isHeld) costs = [bottom, top];
    isBehind = costs[0] !== bottom || costs[1] !== top;
    // A new price or function changes the state at once, and the view only when Python answers.
    const { without_answers: _, without_costs: __, ...shown } = view;
    const from = [source, ...scores, ...costs, ...sizes.values(), ...Object.values(shown)];
    if (from.length === drawnFrom.length && from.every((each, k) => each === drawnFrom[k])) return;
    drawnFrom = from;
    for (const [k, svg] of charts.entries()) {
      const { width = 0, height = 0 } = sizes.get(svg) ?? {};
      const [draw, needed] = CHARTS[svg.dataset.chart ?? ""];
      let next = BLANK;
      if (width && (!needed || view[needed])) {
        const { left, right, x } = across(source.axis, width);
        const [id, cuts] = [`${root.id}-${k}`, scores.map(x)];
        const marks = draw({ id, height, left, right, x, source, view, cuts, costs });
        // Paper may be narrower than the screen.
        next = shape("svg", { viewBox: `0 0 ${width} ${height}` }, ...marks);
        partLinesAtLabels(next);
      }
      patch(svg, drawings[k], next);
      drawings[k] = next;
    }
  };
}
