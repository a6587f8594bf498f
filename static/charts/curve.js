// The cost at every threshold, with the current policy, the cheapest, and the good range.
import { area } from "d3-shape";
import { cutLines, drawnBand, upward } from "./axes.js";
import { firstClear } from "./crossings.js";
import { partAreas, partColumn, partLabels } from "./parts.js";
import { resampleMarks } from "./resamples.js";
import { box, clamp, dot, folded, label, segment, shape, trace, widthOf, within } from "./svg.js";

/**
 * @typedef {import("./svg.js").Frame} Frame
 * @typedef {import("./svg.js").Shape} Shape
 * @typedef {import("./svg.js").Scale} Scale
 * @typedef {{threshold: number | null, band: number[] | null, flag_from: number | null,
 *   cost: number, label: string}} Point
 */

const TOP = 34;
const SMALL = 130; // A chart that is lower than this has room for few words.

/** @param {Frame} frame */
export function drawCurve(frame) {
  const { id, view, x, left, right, height, costs } = frame;
  const { curve, ghost, ribbon, now } = view;
  if (!curve) return [cutLines(frame)];
  const isSmall = height < SMALL;
  const top = isSmall ? 6 : TOP;
  const { y, grid } = upward(frame, costs, [height, top]);
  /** @type {Scale} */
  const pinned = (cost) => clamp(y(cost), top - 4, height);
  const good = !now.band && view.good_range?.map(x);
  const cheapest = (now.band && view.cheapest_band) || view.cheapest;
  const guess = view.guess !== null && view.guess !== now.threshold && x(view.guess);
  const marks = [
    good && box(good[0] - 1, top - 6, good[1] + 1, height, "good"),
    grid,
    within(
      `${id}-plot`,
      box(left + 0.5, top - 6, right - 0.5, height),
      ...partAreas(frame, y),
      ribbon && ribbonShape(frame, ribbon, y),
      ghost && trace(ghost.x.map(x), ghost.y, y, "ghost dotted", ghost.stepped),
      ...resampleMarks(frame, y),
      trace(curve.x.map(x), curve.y, y, "", curve.stepped),
    ),
    ...curve.ruled_out.map((/** @type {number[]} */ run) => ruledOut(frame, run)),
    cutLines(frame),
    ...(guess ? guessMark(frame, guess, pinned) : []),
    ...partColumn(frame, pinned),
    ...(isSmall ? [] : partLabels(frame, pinned)),
    !isSmall && label(curve.title, 0, TOP - 13, "title heading"),
    !isSmall && curve.peak && curve.top === costs[1] && peakLabel(frame, curve.peak),
    !isSmall && good && goodLabel(frame, good),
    ...(cheapest ? best(frame, cheapest, pinned) : []),
  ];
  return [...marks, ...current(frame, now, pinned, marks)];
}

/** @type {(frame: Frame, peak: [number, string]) => Shape} Where the curve leaves the chart. */
function peakLabel(frame, peak) {
  return label(peak[1], peakPlace(frame, peak), TOP + 9, "tick plain", "middle");
}

/** @type {(frame: Frame, peak: [number, string]) => number} */
function peakPlace({ x, left, right }, [score, words]) {
  const half = widthOf(words) / 2 + 4;
  return clamp(x(score), left + half, right - half);
}

/** @type {(frame: Frame, place: number, y: Scale) => Shape[]} */
function guessMark(frame, place, y) {
  const height = y(costAt(frame, place));
  const isPastTitle = place > widthOf(frame.view.curve.title) + 70;
  const top = isPastTitle ? TOP - 13 : TOP + 24;
  return [
    segment(place, top + 5, place, frame.height, "line thin dotted"),
    dot(place, height, "dot", 4),
    clear(frame, "Your guess", place, top),
  ];
}

/** @type {(frame: Frame, place: number) => number} The curve's height at a place across it. */
function costAt({ view: { curve }, x }, place) {
  const point = curve.x.findLastIndex((/** @type {number} */ score) => x(score) <= place);
  return curve.y[Math.max(0, point)];
}

/** @type {(frame: Frame, run: number[]) => Shape} */
function ruledOut(frame, run) {
  const [from, to] = run.map(frame.x);
  const named = to - from > 70 && clear(frame, "Ruled out", (from + to) / 2, TOP + 9, "tick");
  return shape("g", {}, box(from, TOP - 6, to, frame.height, "ruled-out"), named);
}

/** @type {(frame: Frame, ends: number[]) => Shape | false} */
function goodLabel(frame, [from, to]) {
  const { ruled_out, peak, good_labels } = frame.view.curve;
  if (ruled_out.length && to - from <= 70) return false;
  const middle = (from + to) / 2;
  const room = ruled_out.length ? to - from : 0.7 * (frame.right - frame.left);
  /** @param {string} words */
  const fits = (words) => {
    if (widthOf(words) > room) return false;
    const apart = peak ? Math.abs(clearOfCut(frame, words, middle) - peakPlace(frame, peak)) : 0;
    return !peak || apart > (widthOf(words) + widthOf(peak[1])) / 2;
  };
  return clear(frame, good_labels.find(fits) ?? good_labels.at(-1), middle, TOP + 9, "tick");
}

/** @type {(frame: Frame, ribbon: [number, number][], y: Scale) => Shape} */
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
 * @type {(frame: Frame, point: Point, y: Scale) => import("./svg.js").Mark[]}
 */
function best(frame, { threshold, band, flag_from, cost, label: words }, y) {
  const [from, to] = (
    band ? drawnBand(frame.source.axis, band, flag_from) : [threshold, threshold]
  ).map(frame.x);
  // The valley is free above its lowest point. The label stands clear of the current cost's,
  // and of the valley's walls.
  const [now, isNear] = [y(frame.view.now.cost), Math.abs(frame.cuts[0] - from) < 110];
  const under = isNear && y(cost) - now < 70 ? Math.min(y(cost), now + 6) : y(cost);
  const lines = folded(words);
  const [longest] = [...lines].sort((a, b) => b.length - a.length);
  const [middle, half] = [clearOfCut(frame, longest, from), widthOf(longest) / 2];
  const walls = [middle - half, middle + half].map((place) => y(costAt(frame, place)) - 6);
  const raised = frame.height < SMALL ? 10 : Math.max(Math.min(under - 36, ...walls), TOP + 42);
  const isRaised = !band && raised < y(cost) - 16;
  const beside = y(cost) - 12 > TOP + 24 ? y(cost) - 12 : y(cost) + 21;
  return [
    isRaised && segment(from, raised + 5, from, y(cost), "line thin"),
    segment(from, y(cost), to, y(cost), "line dashed"),
    ...[...new Set([from, to])].map((end) => dot(end, y(cost), "ring", 5.5)),
    isRaised && frame.height >= SMALL
      ? stacked(lines, middle, raised)
      : clear(frame, words, (from + to) / 2, isRaised ? raised : beside),
  ];
}

/** @type {(lines: string[], x: number, y: number) => Shape} The last line stands at `y`. */
function stacked(lines, x, y) {
  const spans = lines.map((line, k) =>
    shape("tspan", { x, y: y - 15 * (lines.length - 1 - k) }, line),
  );
  return shape("text", { "text-anchor": "middle" }, ...spans);
}

/**
 * A centred label that stays in the chart, and steps aside from the threshold's line if it can.
 * @type {(frame: Frame, words: string, x: number, y: number, kind?: string) => Shape}
 */
function clear(frame, words, x, y, kind) {
  return label(words, clearOfCut(frame, words, x), y, kind, "middle");
}

/** @type {(frame: Frame, words: string, x: number) => number} */
function clearOfCut({ cuts: [cut, ...more], left, right }, words, x) {
  const half = widthOf(words) / 2 + 4;
  const aside = x <= cut ? Math.min(x, cut - half) : Math.max(x, cut + half);
  const [least, most] = [left + half, right + 24 - half];
  const fits = !more.length && least <= aside && aside <= most;
  return clamp(fits ? aside : x, least, most);
}

/** @type {(frame: Frame, point: Point, y: Scale, others: import("./svg.js").Mark[]) => Shape[]} */
function current(frame, { cost, label: words }, y, others) {
  const { cuts, left, right } = frame;
  const [from, to] = [cuts[0], cuts[cuts.length - 1]];
  const room = 10 + widthOf(words);
  const isLowerAfter = costAt(frame, to + room) <= costAt(frame, from - room);
  const [fitsBefore, fitsAfter] = [from - room >= left, to + room < right + 20];
  const isAfter = !fitsBefore || (fitsAfter && isLowerAfter);
  const sides = fitsBefore && fitsAfter ? [isAfter, !isAfter] : [isAfter];
  const top = frame.height < SMALL ? 0 : TOP;
  const above = y(cost) < top + 34 ? Math.max(y(cost) + 16, top + 26) : y(cost) - 11;
  const below = Math.min(y(cost) + 20, frame.height - 4);
  const places = [above, below].flatMap((level) =>
    sides.map((after) =>
      label(words, after ? to + 8 : from - 8, level, "title now", after ? "start" : "end"),
    ),
  );
  return [
    segment(from, y(cost), to, y(cost), "line now"),
    ...cuts.map((end) => dot(end, y(cost), "dot now")),
    firstClear(places, others),
  ];
}
