// Scales, grids, and the threshold's line, which the charts share.
import { scaleLinear } from "d3-scale";
import { box, label, segment, shape, widthOf } from "./svg.js";

/** @typedef {import("./svg.js").Frame} Frame */

const LONGEST_NAME = 40;
const MARGIN = { left: 46, right: 24 };
const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} value A tick's value, short enough for the margin. */
function asTick(value) {
  const size = Math.abs(value);
  if (size >= 1e15 || (size && size < 1e-4)) return value.toExponential(0);
  return (size < 1e5 ? plain : compact).format(value);
}

/**
 * What runs from passed to flagged, as it runs from left to right, or the other way round.
 * @type {<T>(axis: import("../explorer/types.js").Axis, items: T[]) => T[]}
 */
export const ordered = ({ sign }, items) => (sign > 0 ? items : [...items].reverse());

/**
 * Where a band is drawn, from left to right. On the flagged side it takes in its edge's bar.
 * @type {(axis: import("../explorer/types.js").Axis, band: number[], flagFrom: number | null) => (number | null)[]}
 */
export const drawnBand = (axis, band, flagFrom) =>
  ordered(axis, [ordered(axis, band)[0], flagFrom]);

/**
 * Place scores across a width. The stops stand evenly, whatever their values.
 * "Flag nothing", which is null, stands just past the flagged end.
 * @param {import("../explorer/types.js").Axis} axis
 * @param {number} width
 */
export function across({ stops, sign }, width) {
  const [left, right] = [MARGIN.left, Math.max(MARGIN.left + 1, width - MARGIN.right)];
  const pitch = (right - left) / (stops.length - 1);
  const places = stops.map((_, k) => left + k * pitch);
  const scale = scaleLinear(stops, places).clamp(true);
  const nothing = (sign > 0 ? right : left) + sign * Math.min(pitch, 8);
  /** @param {number | null} score */
  const x = (score) => (score === null ? nothing : scale(score));
  return { left, right, pitch, x };
}

/**
 * A vertical scale with its faint grid.
 * @param {Frame} frame
 * @param {[number, number]} domain
 * @param {[number, number]} range The bottom and the top, in pixels.
 * @param {(value: number) => string} [format]
 */
export function upward({ left, right }, domain, range, format = asTick) {
  const y = scaleLinear(domain[0] === domain[1] ? [domain[0], domain[0] + 1] : domain, range);
  const ticks = y.ticks(Math.max(2, (range[0] - range[1]) / 45));
  const grid = ticks.flatMap((tick) => [
    segment(left, y(tick), right, y(tick), "grid"),
    label(format(tick), left - 6, y(tick) + 4, "tick", "end"),
  ]);
  return { y, grid: shape("g", {}, ...grid) };
}

/** @param {number} share */
export const asPercent = (share) => `${Number((100 * share).toPrecision(6))}%`;

/**
 * The threshold's line, or the hatched band between its two edges.
 * @param {Frame} frame
 */
export function cutLines({ id, cuts, height }) {
  const hatch = shape(
    "pattern",
    {
      id: `${id}-hatch`,
      width: 7,
      height: 7,
      patternUnits: "userSpaceOnUse",
      patternTransform: "rotate(45)",
    },
    segment(1, 0, 1, 7, "hatch"),
  );
  const band = cuts.length > 1 && box(cuts[0], 0, cuts[1], height);
  if (band) band.attributes.fill = `url(#${id}-hatch)`;
  const lines = cuts.map((x) => segment(x, 0, x, height, "line now"));
  return shape("g", {}, band && hatch, band, ...lines);
}

/**
 * The score axis, under a stack of charts.
 * @param {Frame} frame
 */
export function drawAxis({ source, view, x, left, right }) {
  const { ticks } = source.axis;
  const widest = Math.max(...ticks.map((tick) => widthOf(String(tick)))) + 14;
  const every = Math.ceil((ticks.length * widest) / (right - left + widest));
  const low = `low is ${view.accepts ? "accepted" : "flagged"}`;
  const notes = [source.axis.stretched && "log scale", source.axis.sign < 0 && low];
  const note = notes.some(Boolean) ? ` (${notes.filter(Boolean).join(", ")})` : "";
  const { score } = source.words;
  const room = LONGEST_NAME - note.length;
  const name = (score.length > room ? `${score.slice(0, room - 1)}…` : score) + note;
  return [
    segment(left, 0.5, right, 0.5, "baseline"),
    ...ticks.map((tick) => segment(x(tick), 0, x(tick), 4, "baseline")),
    ...ticks
      .filter((_, k) => k % every === 0)
      .map((tick) => label(String(tick).replace("-", "−"), x(tick), 17, "tick", "middle")),
    label(name, (left + right) / 2, 34, "tick", "middle"),
  ];
}
