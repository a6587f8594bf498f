// The risk-coverage curve: the error rate of accepted answers, against the share accepted.
import { scaleLinear } from "d3-scale";
import { asPercent, upward } from "./axes.js";
import { box, clamp, dot, label, segment, trace, widthOf, within } from "./svg.js";

/**
 * @typedef {import("./svg.js").Frame} Frame
 * @typedef {import("./svg.js").Shape} Shape
 * @typedef {import("./svg.js").Scale} Scale
 * @typedef {{x: number, y: number, label: string}} Point From `point` in `views/risk.py`.
 */

const [TOP, AXIS] = [30, 40];
const RISE = 30; // From a point up to its label.
const LINE = 16;
const APART = 6; // Between two labels.
const SHARES = [0, 0.25, 0.5, 0.75, 1];

/** @param {Frame} frame */
export function drawRisk(frame) {
  const { id, view, left, right, height } = frame;
  const { risk, risk_now: now, promise_mark: promised } = view;
  const floor = height - AXIS;
  const x = scaleLinear([0, 1], [left, right]);
  const { y, grid } = upward(frame, [0, risk.top], [floor, TOP], asPercent);
  const points = [promised && { ...promised, ink: "" }, now && { ...now, ink: "now" }].filter(
    Boolean,
  );
  return [
    grid,
    label("Error rate of those accepted", 0, 14, "title"),
    segment(left, floor, right, floor, "baseline"),
    ...SHARES.map((share) => label(asPercent(share), x(share), floor + 17, "tick", "middle")),
    label("Share accepted", (left + right) / 2, floor + 34, "tick", "middle"),
    within(`${id}-plot`, box(left, TOP, right + 2, floor + 2), trace(risk.x.map(x), risk.y, y, "")),
    ...named(frame, points, x, y),
  ];
}

/**
 * The curve rises to the right, so there is room above a point and to its left. Each label stands
 * higher than those on its left, so that no point's line runs through another's label.
 * @type {(frame: Frame, points: (Point & {ink: string})[], x: Scale, y: Scale) => Shape[]}
 */
function named({ left, right }, points, x, y) {
  const linesOf = (/** @type {Point} */ point) => point.label.split(/(?<=, )/);
  let unplaced = points.flatMap(linesOf).length;
  let free = Number.POSITIVE_INFINITY;
  const leftFirst = [...points].sort((a, b) => a.x - b.x);
  return leftFirst.flatMap((point) => {
    const [{ ink }, lines] = [point, linesOf(point)];
    const [across, up] = [x(point.x), Math.max(y(point.y), TOP)];
    const line = Math.max(Math.min(up - RISE, free), TOP + (LINE + APART) * (unplaced - 1));
    const end = clamp(
      across + 8,
      left + Math.max(...lines.map((line) => widthOf(line, "title"))) + 8,
      right + 20,
    );
    unplaced -= lines.length;
    free = line - LINE * lines.length - APART;
    return [
      segment(across, Math.min(line + 5, up), across, up, `line thin ${ink}`),
      dot(across, up, ink ? `dot ${ink}` : "ring", 5),
      ...lines.map((words, k) =>
        label(words, end, line - LINE * (lines.length - 1 - k), `title ${ink}`, "end"),
      ),
    ];
  });
}
