// Two models: their cost curves over the share that is flagged, and the gap between their lowest.
import { asPercent, upward } from "./axes.js";
import { box, clamp, dot, label, segment, shape, trace, widthOf, within } from "./svg.js";

/**
 * @typedef {import("./svg.js").Frame} Frame
 *
 * @typedef {object} Model From `views/versus.py`.
 * @property {string} name
 * @property {number[]} x
 * @property {number[]} y
 * @property {number[]} ruled_out The points that break a limit.
 * @property {{x: number, y: number, label: string} | null} best
 */

const KINDS = ["first-model", "second-model"];

/** @type {(name: string, room: number) => string} */
function shortened(name, room) {
  const letters = Math.floor(room / widthOf("x"));
  return name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
}

/** @param {Frame} frame */
export function drawVersus(frame) {
  const { id, left, right, height } = frame;
  const { title, axis, bottom, top } = frame.view.versus;
  /** @type {Model[]} */
  const models = frame.view.versus.models;
  const floor = height - 40;
  const { y, grid } = upward(frame, [bottom, top], [floor, 28]);
  /** @param {number} share */
  const x = (share) => left + share * (right - left);

  const lines = models.map((model, k) => {
    const [xs, dashes] = [model.x.map(x), k ? "dashed" : ""];
    const allowed = model.y.map((cost, place) => (model.ruled_out.includes(place) ? null : cost));
    const faint = model.ruled_out.length > 0 && trace(xs, model.y, y, "thin dotted");
    return shape("g", { class: KINDS[k] }, faint, trace(xs, allowed, y, dashes));
  });

  // The cheaper model is named under its lowest point, and the other above both curves.
  const [one, other] = models.map(({ best }) => best?.y ?? Infinity);
  const lower = one <= other ? 0 : 1;
  const names = models.map((model, k) => {
    const least = Math.min(...model.y);
    const at = model.best ?? { x: model.x[model.y.indexOf(least)], y: least, label: "ruled out" };
    const words = `${shortened(model.name, right - left - widthOf(at.label) - 24)}: ${at.label}`;
    const half = widthOf(words) / 2;
    const across = clamp(x(at.x), left + half, right - half);
    const behind = models.flatMap((each) =>
      each.y.filter((_, place) => Math.abs(x(each.x[place]) - across) < half + 4),
    );
    const clear = y(Math.max(at.y, ...behind)) - 12;
    const above = clamp(clear, Math.max(40, y(at.y) - 44), floor - 24);
    const down = k === lower ? Math.min(y(at.y) + 22, floor - 4) : above;
    return shape(
      "g",
      { class: KINDS[k] },
      k !== lower && segment(x(at.x), y(at.y), x(at.x), down + 5, "line thin"),
      model.best && dot(x(at.x), y(at.y), "ring", 4.5),
      label(words, across, down, "title heading", "middle"),
    );
  });

  return [
    grid,
    label(title, 0, 14, "title"),
    within(`${id}-plot`, box(0, 24, right + 2, floor + 2), ...lines),
    segment(left, floor, right, floor, "baseline"),
    ...[0, 0.25, 0.5, 0.75, 1].map((at) =>
      label(asPercent(at), x(at), floor + 17, "tick", "middle"),
    ),
    label(axis, x(0.5), floor + 34, "tick", "middle"),
    ...names,
  ];
}

/** @param {Frame} frame */
export function drawGap({ view, left, right }) {
  /** @type {{value: number, ends: number[], label: string, sides: string[]}} */
  const { value, ends, label: words, sides } = view.versus_gap;
  const reach = Math.max(...[2 * value, ...ends].map(Math.abs)) || 1;
  const [middle, half] = [(left + right) / 2, (right - left) / 2];
  /** @param {number} difference */
  const x = (difference) => middle + (difference / reach) * half;
  const sideNames = sides.flatMap((name, k) => {
    const [at, anchor] = k ? [middle + 10, "start"] : [middle - 10, "end"];
    return [
      label(shortened(name, half + 8), at, 78, `title ${KINDS[k]}`, anchor),
      label(k ? "is cheaper →" : "← is cheaper", at, 94, "tick", anchor),
    ];
  });
  return [
    label(view.versus_gap.title, 0, 14, "title"),
    segment(left, 54, right, 54, "grid"),
    segment(middle, 42, middle, 96, "baseline"),
    ends.length > 0 && segment(x(ends[0]), 54, x(ends[1]), 54, "line"),
    ...ends.map((end) => segment(x(end), 48, x(end), 60, "line")),
    dot(x(value), 54, "dot", 6),
    Math.abs(x(value) - middle) > widthOf(words) / 2 + 8 &&
      label("0", middle, 38, "tick", "middle"),
    label(words, x(value), 38, "title", "middle"),
    ...sideNames,
  ];
}
