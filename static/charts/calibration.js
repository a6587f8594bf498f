// The share of positives at each score, against the chance at which a flag pays.
import { asPercent, upward } from "./axes.js";
import { dot, label, segment, trace } from "./svg.js";

/** @param {import("./svg.js").Frame} frame */
export function drawCalibration(frame) {
  const { view, source, x, height, left, right } = frame;
  const { diagonal, break_even: level, label: words } = view.calibration;
  /** @type {number[][]} */
  const points = view.calibration.points;
  const { stops } = source.axis;
  const { y, grid } = upward(frame, [0, 1], [height, 30], asPercent);
  const high = level > 0.5;
  const onLeft = high === source.axis.sign > 0; // Where the dots are far from the line.
  return [
    grid,
    label("Share that is positive", 0, 14, "title"),
    diagonal && trace(stops.map(x), stops, y, "ghost dotted"),
    diagonal && label("dotted: score = chance", right, 14, "tick", "end"),
    level !== null && segment(left, y(level), right, y(level), "line thin dashed"),
    ...points.flatMap(([score, share, least, most]) => [
      least !== undefined && segment(x(score), y(least), x(score), y(most), "line positive"),
      dot(x(score), y(share), "dot positive"),
    ]),
    level !== null &&
      label(
        words,
        onLeft ? left + 4 : right,
        y(level) + (high ? 15 : -6),
        "",
        onLeft ? "start" : "end",
      ),
  ];
}
