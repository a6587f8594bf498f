// The ROC curve in a square, with the line of equal cost through its cheapest point.
import { asPercent, upward } from "./axes.js";
import { box, clamp, dot, label, segment, trace } from "./svg.js";

const [TOP, BOTTOM] = [52, 42]; // Room for the key, and for the axis.

/** @param {import("./svg.js").Frame} frame */
export function drawRoc(frame) {
  const { view, left, right, height } = frame;
  const { roc, roc_cheapest: best, roc_equal_cost: equal } = view;
  /** @type {number[][]} */
  const now = view.roc_now;
  const floor = height - BOTTOM;
  /** @param {number} share */
  const x = (share) => left + share * (right - left);
  const { y, grid } = upward(frame, [0, 1], [floor, TOP], asPercent);
  return [
    grid,
    ...[0, 0.5, 1].map((tick) => label(asPercent(tick), x(tick), floor + 18, "tick", "middle")),
    label("Recall", 0, TOP - 14, "title"),
    label("False-positive rate", x(0.5), floor + 36, "title", "middle"),
    segment(left, floor, right, TOP, "line ghost dotted"),
    label("At random", x(0.5) + 8, y(0.5) + 12, "tick"),
    roc.limit && box(x(roc.limit.x), TOP, right, floor, "ribbon"),
    roc.limit && segment(x(roc.limit.x), TOP, x(roc.limit.x), floor, "line thin"),
    label(roc.label, right - 6, floor - 10, "title plain", "end"),
    trace(roc.x.map(x), roc.y, y, ""),
    equal && trace(equal.x.map(x), equal.y, y, "thin dashed"),
    best && dot(x(best[0]), y(best[1]), "ring", 6),
    ...now.map(([alarms, recall]) => dot(x(alarms), y(recall), "dot now")),
    // The marks are named above the plot, since they may be anywhere in it.
    dot(6, 10, "dot now"),
    label("Now", 17, 14, "tick"),
    best && dot(68, 10, "ring"),
    best && label("Cheapest", 79, 14, "tick"),
    equal && segment(154, 10, 172, 10, "line thin dashed"),
    equal && label("Equal cost", 177, 14, "tick"),
    roc.limit &&
      label(roc.limit.label, clamp(x(roc.limit.x), left + 8, right - 50), TOP - 7, "tick"),
  ];
}
