// The share of positives at each score, against the chance at which a flag pays.
import { asPercent, upward } from "./axes.js";
import { dot, label, segment, trace, widthOf } from "./svg.js";

const TOP = 50;
const ROW = 15; // The height of a line of keys.

/** @param {import("./svg.js").Frame} frame */
export function drawCalibration(frame) {
  const { view, source, x, height, left, right } = frame;
  const { diagonal, break_even: level, label: words } = view.calibration;
  /** @type {number[][]} */
  const points = view.calibration.points;
  const { stops } = source.axis;
  // The lines are named above the plot, since the dots may be anywhere in it.
  const keys = [
    level !== null && { kind: "thin dashed", words },
    diagonal && { kind: "ghost dotted", words: "Score = chance" },
  ].flatMap((key) => key || []);
  const isOneRow = keys.reduce((sum, key) => sum + 31 + 0.96 * widthOf(key.words), 0) < right + 24;
  const { y, grid } = upward(frame, [0, 1], [height, TOP + (isOneRow ? 0 : ROW)], asPercent);
  return [
    grid,
    label(view.calibration.title, 0, 14, "title"),
    ...keys.flatMap(({ kind, words }, k) => {
      const start = k && isOneRow ? 38 + 0.96 * widthOf(keys[0].words) : 0;
      const row = isOneRow ? 29 : 29 + k * ROW;
      return [
        segment(start, row, start + 18, row, `line ${kind}`),
        label(words, start + 23, row + 4, "tick"),
      ];
    }),
    diagonal && trace(stops.map(x), stops, y, "ghost dotted"),
    level !== null && segment(left, y(level), right, y(level), "line thin dashed"),
    ...points.flatMap(([score, share, least, most]) => [
      least !== undefined && segment(x(score), y(least), x(score), y(most), "line positive"),
      dot(x(score), y(share), "dot positive"),
    ]),
  ];
}
