// The cost curve at several base rates, each with its cheapest point.
import { cutLines, ordered, upward } from "./axes.js";
import { box, dot, label, shape, trace, within } from "./svg.js";

/** @typedef {{label: string, y: number[]}} Curve */

const STYLES = ["dotted", "", "dashed"];

/** @param {import("./svg.js").Frame} frame */
export function drawRates(frame) {
  const { source, x, height } = frame;
  /** @type {Curve[]} */
  const curves = frame.view.rate_curves;
  const costs = curves.flatMap((curve) => curve.y);
  const { y, grid } = upward(frame, [Math.min(0, ...costs), Math.max(0, ...costs)], [height, 34]);
  /** @type {({threshold: number, cost: number} | null)[]} */
  const cheapest = frame.view.rate_cheapest ?? [];
  const xs = source.axis.stops.map(x);
  // The curves part most where nothing is flagged, or where every answer is accepted.
  const [loose, strict] = ordered(source.axis, [0, xs.length - 1]);
  const end = frame.view.accepts ? loose : strict;
  const lines = curves.map(({ label: words, y: values }, k) =>
    shape(
      "g",
      {},
      trace(xs, values, y, STYLES[k % STYLES.length]),
      cheapest[k] && dot(x(cheapest[k].threshold), y(cheapest[k].cost), "ring", 4.5),
      label(words, xs[end], Math.max(30, y(values[end]) - 6), "title", end ? "end" : "start"),
    ),
  );
  const underTitle = within(
    `${frame.id}-cuts`,
    box(0, 22, frame.right + 24, height),
    cutLines(frame),
  );
  return [grid, underTitle, label("Total cost, by base rate", 0, 14, "title"), ...lines];
}
