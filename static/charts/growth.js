// Two ratios with their error bars, at each size of sample so far.
import { scalePoint } from "d3-scale";
import { asPercent, upward } from "./axes.js";
import { dot, label, segment, shape, widthOf } from "./svg.js";

/** @typedef {{size: string} & Record<string, number[] | null>} Step */

const AXIS = 38;

/** @param {import("./svg.js").Frame} frame */
export function drawGrowth(frame) {
  const { view, left, right, height } = frame;
  /** @type {Step[]} */
  const steps = view.growth;
  const scale = scalePoint(steps.keys(), [left, right]).padding(0.5);
  /** @param {number} k */
  const x = (k) => scale(k) ?? 0;
  const half = (height - AXIS) / 2;
  /** @type {{name: string, title: string, top: number}[]} */
  const charts = view.growth_charts;
  const panels = charts.map(({ name, title, top }, row) => {
    const roof = row * half;
    const { y, grid } = upward(frame, [0, top], [roof + half - 14, roof + 30], asPercent);
    const whole = steps[steps.length - 1][name];
    const bars = steps.slice(0, view.sample + 1).map(({ [name]: bar }, k) => {
      if (!bar) return null;
      const kind = k === view.sample ? "now" : "muted";
      const [value, low, high] = bar.map(y);
      return shape(
        "g",
        { class: kind },
        low !== undefined && segment(x(k), low, x(k), high, "line"),
        dot(x(k), value, "dot"),
      );
    });
    return shape(
      "g",
      {},
      grid,
      label(title, 0, roof + 14, "title"),
      !row && label("dashed: the whole set", right, 14, "tick", "end"),
      whole && segment(left, y(whole[0]), right, y(whole[0]), "line thin dashed"),
      ...bars,
    );
  });
  const every = Math.ceil((widthOf(steps[steps.length - 1].size) + 8) / scale.step());
  const sizes = steps.map(
    ({ size }, k) =>
      (steps.length - 1 - k) % every === 0 &&
      label(size, x(k), height - AXIS + 12, "tick", "middle"),
  );
  return [
    ...panels,
    ...sizes,
    label("Sample size", (left + right) / 2, height - 8, "tick", "middle"),
  ];
}
