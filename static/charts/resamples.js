// The cost curves of other samples, each with a mark at its own cheapest threshold.
import { upward } from "./axes.js";
import { box, dot, label, segment, shape, trace, within } from "./svg.js";

/**
 * @typedef {import("./svg.js").Frame} Frame
 * @typedef {import("./svg.js").Shape} Shape
 * @typedef {{x: number[], y: number[], stepped: number,
 *   cheapest: {threshold: number | null, cost: number} | null}} Curve
 */

const TOP = 28;

/**
 * Thin lines to lay over a cost chart. The newest is the strongest.
 * @type {(frame: Frame, y: import("./svg.js").Scale) => Shape[]}
 */
export function resampleMarks({ view, x, height }, y) {
  /** @type {Curve[]} */
  const curves = view.resamples ?? [];
  return curves.map(({ x: scores, y: costs, stepped, cheapest }, k) => {
    const isNewest = k === curves.length - 1;
    const line = trace(scores.map(x), costs, y, "resample", stepped);
    line.attributes.opacity = isNewest ? 1 : 0.3;
    if (!cheapest) return line;
    // The valley is crowded, so a pointer on the axis says the same as the dot.
    const [place, cost] = [x(cheapest.threshold), y(cheapest.cost)];
    const pointer = `M${place},${height - (isNewest ? 13 : 9)}L${place + 5},${height}h-10z`;
    const best = shape(
      "g",
      { class: "resample-best", opacity: isNewest ? 1 : 0.55 },
      isNewest && segment(place, cost, place, height, "line thin dotted"),
      dot(place, cost, "dot", isNewest ? 4.5 : 3),
      shape("path", { d: pointer, class: "dot" }),
    );
    return shape("g", {}, line, best);
  });
}

/**
 * A chart of their own, for where the cost chart is out of sight.
 * @param {Frame} frame
 */
export function drawResamples(frame) {
  const { id, view, x, left, right, height } = frame;
  const { x: scores, y: costs, stepped, span } = view.resampled;
  const { y, grid } = upward(frame, span, [height, TOP]);
  return [
    grid,
    within(
      `${id}-plot`,
      box(left - 6, TOP - 6, right + 14, height + 5),
      trace(scores.map(x), costs, y, "", stepped),
      ...resampleMarks(frame, y),
    ),
    label("Total cost", 0, 14, "title"),
    label("thick: this set, thin: samples", right, 14, "tick", "end"),
  ];
}
