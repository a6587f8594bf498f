// Precision and recall against the threshold.
import { asPercent, cutLines, upward } from "./axes.js";
import { box, dot, label, segment, shape, trace, widthOf, within } from "./svg.js";

const STYLES = { recall: "positive", precision: "dashed" };

/** @param {import("./svg.js").Frame} frame */
export function drawRatios(frame) {
  const { view, x, height, cuts, left } = frame;
  const { y, grid } = upward(frame, [0, 1], [height, 30], asPercent);
  const xs = view.ratios.x.map(x);
  let start = left;
  const lines = Object.entries(STYLES).map(([name, kind]) => {
    const [value, words] = view.ratios_now[name];
    const key = start;
    start += 38 + widthOf("Recall 100.0%");
    return shape(
      "g",
      { class: kind === "dashed" ? "" : kind },
      trace(xs, view.ratios[name], y, kind, view.ratios.stepped),
      value !== null && dot((cuts[0] + cuts[cuts.length - 1]) / 2, y(value), "dot"),
      segment(key - 34, 12, key - 16, 12, `line ${kind}`),
      label(words, key - 11, 16, "title"),
    );
  });
  const underKey = within(
    `${frame.id}-cuts`,
    box(0, 24, frame.right + 24, height),
    cutLines(frame),
  );
  return [grid, underKey, ...lines];
}
