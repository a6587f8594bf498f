// The cost at every threshold, with the current policy, the cheapest, and the good range.
import { area } from "d3-shape";
import { cutLines, drawnBand, upward } from "./axes.js";
import { box, clamp, dot, label, segment, shape, trace, widthOf, within } from "./svg.js";

/**
 * @typedef {import("./svg.js").Frame} Frame
 * @typedef {import("./svg.js").Scale} Scale
 * @typedef {{threshold: number | null, band: number[] | null, flag_from: number | null,
 *   cost: number, label: string}} Point
 */

const TOP = 28;

/** @param {Frame} frame */
export function drawCurve(frame) {
  const { id, view, x, left, right, height } = frame;
  const { curve, ghost, ribbon, cheapest, now } = view;
  if (!curve) return [cutLines(frame)];
  const span = curve.top - curve.bottom;
  const lowest = Math.min(...curve.y, view.cheapest_band?.cost ?? Infinity);
  // The labels under the lowest point need room, even where it costs nothing.
  const floor = height - (lowest - curve.bottom <= 0.2 * span ? 20 : 0);
  const { y, grid } = upward(frame, [curve.bottom, curve.top], [floor, TOP]);
  /** @type {Scale} */
  const pinned = (cost) => Math.max(TOP - 4, Math.min(height, y(cost)));
  const good = !now.band && view.good_range?.map(x);
  return [
    good && box(good[0] - 1, TOP - 6, good[1] + 1, height, "good"),
    ...curve.ruled_out.map((/** @type {number[]} */ run) => ruledOut(frame, run)),
    grid,
    within(
      `${id}-plot`,
      box(left - 2, TOP - 6, right + 2, height + 1),
      ribbon && ribbonShape(frame, ribbon, y),
      ghost && trace(ghost.x.map(x), ghost.y, y, "ghost dotted", ghost.stepped),
      trace(curve.x.map(x), curve.y, y, "", curve.stepped),
    ),
    cutLines(frame),
    label(curve.title, 0, 14, "title"),
    good && goodLabel(frame, good),
    ...(cheapest && !now.band ? best(frame, cheapest, pinned) : []),
    ...(now.band && (view.cheapest_band ?? cheapest)
      ? best(frame, view.cheapest_band ?? cheapest, pinned)
      : []),
    ...current(frame, now, pinned),
  ];
}

/** @type {(frame: Frame, run: number[]) => SVGElement} */
function ruledOut(frame, run) {
  const [from, to] = run.map(frame.x);
  const named = to - from > 70 && clear(frame, "Ruled out", (from + to) / 2, TOP + 9, "tick");
  return shape("g", {}, box(from, TOP - 6, to, frame.height, "ruled-out"), named);
}

/** @type {(frame: Frame, ends: number[]) => SVGElement | false} */
function goodLabel(frame, [from, to]) {
  const room = !frame.view.curve.ruled_out.length || to - from > 70;
  return room && clear(frame, "Good range", (from + to) / 2, TOP + 9, "tick");
}

/** @type {(frame: Frame, ribbon: [number, number][], y: Scale) => SVGElement} */
function ribbonShape({ x, source }, ribbon, y) {
  const outline = area(
    (_, k) => x(source.axis.stops[k]),
    ([low]) => y(low),
    ([, high]) => y(high),
  );
  return shape("path", { d: outline(ribbon) ?? "", class: "ribbon" });
}

/**
 * A threshold is a point on the curve. A band is a bar, from edge to edge, at its own cost.
 * @type {(frame: Frame, point: Point, y: Scale) => SVGElement[]}
 */
function best(frame, { threshold, band, flag_from, cost, label: words }, y) {
  const [from, to] = (
    band ? drawnBand(frame.source.axis, band, flag_from) : [threshold, threshold]
  ).map(frame.x);
  const below = Math.min(y(cost) + 21, frame.height - 4);
  return [
    segment(from, y(cost), to, y(cost), "line dashed"),
    ...[...new Set([from, to])].map((end) => dot(end, y(cost), "ring", 5.5)),
    clear(frame, words, (from + to) / 2, below),
  ];
}

/**
 * A centred label that stays in the chart, and steps aside from the threshold's line if it can.
 * @type {(frame: Frame, words: string, x: number, y: number, kind?: string) => SVGElement}
 */
function clear({ cuts: [cut, ...more], left, right }, words, x, y, kind) {
  const half = widthOf(words) / 2 + 4;
  const aside = x <= cut ? Math.min(x, cut - half) : Math.max(x, cut + half);
  const [least, most] = [left + half, right + 24 - half];
  const fits = !more.length && least <= aside && aside <= most;
  return label(words, clamp(fits ? aside : x, least, most), y, kind, "middle");
}

/** @type {(frame: Frame, point: Point, y: Scale) => SVGElement[]} */
function current({ cuts, left, right, x, view }, { cost, label: words }, y) {
  const [from, to] = [cuts[0], cuts[cuts.length - 1]];
  /** @param {number} place The curve's height there. The label goes on its lower side. */
  const costAt = (place) =>
    view.curve.y[
      Math.max(
        0,
        view.curve.x.findLastIndex((/** @type {number} */ score) => x(score) <= place),
      )
    ];
  const room = 10 + widthOf(words);
  const fits =
    from - room < left || (to + room < right + 20 && costAt(to + room) <= costAt(from - room));
  const above = y(cost) < TOP + 34 ? Math.max(y(cost) + 16, TOP + 26) : y(cost) - 11;
  return [
    segment(from, y(cost), to, y(cost), "line now"),
    ...cuts.map((end) => dot(end, y(cost), "dot now")),
    label(words, fits ? to + 8 : from - 8, above, "title now", fits ? "start" : "end"),
  ];
}
