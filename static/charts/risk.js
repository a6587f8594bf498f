// The risk-coverage curve: the error rate of accepted answers, against the share accepted.
import { scaleLinear } from "d3-scale";
import { asPercent, upward } from "./axes.js";
import { box, clamp, dot, label, segment, trace, widthOf, within } from "./svg.js";

/** @typedef {{x: number, y: number, label: string}} Point From `point` in `views/risk.py`. */

const [TOP, AXIS] = [30, 40];
const RISE = 30; // From a point up to its label.
const LINE = 16;
const SHARES = [0, 0.25, 0.5, 0.75, 1];

/** @param {import("./svg.js").Frame} frame */
export function drawRisk(frame) {
  const { id, view, left, right, height } = frame;
  const { risk, risk_now: now, promise_mark: promised } = view;
  const floor = height - AXIS;
  const x = scaleLinear([0, 1], [left, right]);
  const { y, grid } = upward(frame, [0, risk.top], [floor, TOP], asPercent);

  /**
   * The curve rises to the right, so there is room above a point and to its left.
   * @type {(point: Point, ink: string, rise: number) => SVGElement[]}
   */
  const mark = (point, ink, rise) => {
    const [across, up] = [x(point.x), Math.max(y(point.y), TOP)];
    const line = Math.max(up - rise, TOP + (ink ? 2 * LINE : 0));
    const lines = point.label.split(/(?<=, )/);
    const end = clamp(across + 8, left + 1.15 * Math.max(...lines.map(widthOf)) + 8, right + 20);
    return [
      segment(across, Math.min(line + 5, up), across, up, `line thin ${ink}`),
      dot(across, up, ink ? `dot ${ink}` : "ring", 5),
      ...lines.map((words, k) =>
        label(words, end, line - LINE * (lines.length - 1 - k), `title ${ink}`, "end"),
      ),
    ];
  };
  const rise = now && promised ? RISE + Math.max(0, y(promised.y) - y(now.y)) + 2 * LINE : RISE;
  return [
    grid,
    label("Error rate of those accepted", 0, 14, "title"),
    segment(left, floor, right, floor, "baseline"),
    ...SHARES.map((share) => label(asPercent(share), x(share), floor + 17, "tick", "middle")),
    label("Share accepted", (left + right) / 2, floor + 34, "tick", "middle"),
    within(`${id}-plot`, box(left, TOP, right + 2, floor + 2), trace(risk.x.map(x), risk.y, y, "")),
    ...(promised ? mark(promised, "", rise) : []),
    ...(now ? mark(now, "now", RISE) : []),
  ];
}
