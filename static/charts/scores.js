// The cases along the score axis: positives rise from it and negatives hang under it, on one scale.
// The threshold cuts them into the four cells of the confusion matrix.
import { cutLines, ordered } from "./axes.js";
import { box, clamp, label, segment, shape, widthOf, within } from "./svg.js";

/**
 * @typedef {import("./svg.js").Frame} Frame
 * @typedef {import("./svg.js").Shape} Shape
 * @typedef {import("./parts.js").Part} Part
 * @typedef {{title: string, bars: number[], top: number, tall: [number, string][]}} Histogram
 *
 * @typedef {object} Side Where one class is drawn.
 * @property {string} kind
 * @property {Histogram} histogram
 * @property {number} away -1 if it rises from the middle, and 1 if it hangs.
 * @property {number} title The height of its title,
 * @property {number} counts and of its counts.
 * @property {number[]} span Its top and bottom.
 * @property {string[]} cells What its passed, reviewed and flagged cases count as.
 *
 * @typedef {{edges: number[], middle: number, unit: number, asDots: boolean}} Layout
 */

const HEADING = 34; // Room on each side, for a title and the counts.
const GAP = 7;
const DOT = { least: 2.6, most: 9 }; // The pixels for one case, where each is a dot.

/** @param {Frame} frame */
export function drawScores(frame) {
  const { view, height, left, right, x, source } = frame;
  /** @type {Histogram[]} */
  const [positives, negatives] = view.histograms;
  const [room, cases] = [height - 2 * HEADING - 4, positives.top + negatives.top];
  const asDots = Boolean(view.dot_key) && room / cases >= DOT.least;
  const most = Math.min(DOT.most, (1.6 * (right - left)) / positives.bars.length);
  const unit = asDots ? Math.min(Math.max(DOT.least, most), room / cases) : room / cases;
  const middle = HEADING + 2 + positives.top * unit + (room - cases * unit) / 2;
  const edges = ordered(source.axis, [...ordered(source.axis, source.axis.stops), null]).map(x);
  const layout = { edges, middle, unit, asDots };
  /** @type {Side[]} */
  const sides = [
    {
      kind: "positive",
      histogram: positives,
      away: -1,
      title: 12,
      counts: HEADING - 4,
      span: [HEADING - 18, middle],
      cells: [view.accepts ? "reviewed" : "fn", "reviewed", "tp"],
    },
    {
      kind: "negative",
      histogram: negatives,
      away: 1,
      title: height - 4,
      counts: height - HEADING + 13,
      span: [middle, height - HEADING + 18],
      cells: [view.accepts ? "reviewed" : "tn", "reviewed", "fp"],
    },
  ];
  const key = asDots && widthOf(view.dot_key + negatives.title) + 20 < right && view.dot_key;
  return [
    ...sides.flatMap((side) => cells(frame, side)),
    segment(left, middle, right, middle, "grid"),
    ...sides.map((side) => marks(frame, layout, side)),
    cutLines(frame),
    key && label(key, right, sides[1].title, "tick heading", "end"),
    allFlags(frame, sides[1].counts),
    ...sides.map((side, k) =>
      shape(
        "g",
        { class: side.kind },
        label(side.histogram.title, 0, side.title, "title heading"),
        regions(frame, ordered(source.axis, view.regions?.[k] ?? ["", "", ""]), side.counts),
      ),
    ),
  ];
}

/**
 * A class's three regions. One that costs something is tinted like its part of the cost.
 * @type {(frame: Frame, side: Side) => Shape[]}
 */
function cells({ cuts, left, right, source, view }, { cells, span: [top, bottom] }) {
  const bounds = [Math.min(left, cuts[0]), cuts[0], cuts[cuts.length - 1], right];
  /** @type {Part[]} */
  const parts = view.curve?.parts ?? [];
  return ordered(source.axis, cells).map((count, k) => {
    const part = parts.findLast(({ counts }) => counts.split(" ").includes(count));
    const kind = part ? `region priced term-${part.name}` : "region";
    const region = box(bounds[k], top, bounds[k + 1], bottom, kind);
    region.attributes["data-counts"] = count;
    return region;
  });
}

/**
 * Where every flag has a price, the two flagged regions are counted together too, if there is room.
 * @type {(frame: Frame, y: number) => import("./svg.js").Mark}
 */
function allFlags({ view, source: { axis }, cuts, left, right }, y) {
  const isPriced = view.curve?.parts.some((/** @type {Part} */ part) => part.name === "flags");
  const room = axis.sign > 0 ? right - cuts[cuts.length - 1] : cuts[0] - left;
  if (!isPriced || room < widthOf(view.regions[1][2] + view.all_flags) + 4 * GAP) return null;
  const [x, anchor] = axis.sign > 0 ? [right - GAP, "end"] : [left + GAP, "start"];
  return label(view.all_flags, Number(x), y, "title plain muted", String(anchor));
}

/**
 * A class's cases: solid where they are flagged, and hollow where they are not.
 * @type {(frame: Frame, layout: Layout, side: Side) => Shape}
 */
function marks({ id, x, source: { axis }, cuts, left, right }, layout, side) {
  const { edges, middle, unit } = layout;
  const { kind, histogram, away, span } = side;
  const [from, to] = ordered(axis, [ordered(axis, cuts)[cuts.length - 1], x(null)]);
  const [hollow, solid] = (layout.asDots ? dots : bars)(layout, side);
  const tip = middle + away * (histogram.top * unit - 6) + 4;
  const tallest = histogram.tall.map(([k, count]) => {
    const arrow = away < 0 ? "↑" : "↓";
    return edges[k] < (left + right) / 2
      ? label(`${arrow} ${count}`, edges[k + 1] + 10, tip, "tick")
      : label(`${count} ${arrow}`, edges[k] - 10, tip, "tick", "end");
  });
  return shape(
    "g",
    { class: `cases ${kind}` },
    hollow,
    within(`${id}-${kind}`, box(from, span[0], to, span[1]), solid),
    ...tallest,
  );
}

/**
 * One dot for each case. A column of them is a line whose dashes have no length, only round ends.
 * @type {(layout: Layout, side: Side) => Shape[]}
 */
function dots({ edges, middle, unit }, { histogram: { bars, top }, away }) {
  const columns = bars.map((count, k) => {
    const start = `M${(edges[k] + edges[k + 1]) / 2},${middle + away * (unit / 2 + 1)}`;
    return count ? `${start}v${away * (Math.min(count, Math.floor(top)) - 0.5) * unit}` : "";
  });
  const size = Math.min(unit, edges[2] - edges[1]) - 0.4;
  /** @type {(kind: string, width: number) => Shape} */
  const layer = (kind, width) =>
    shape("path", {
      d: columns.join(""),
      class: `dots ${kind}`,
      "stroke-width": width,
      "stroke-dasharray": `0 ${unit}`,
    });
  const hole = Math.max(0.4 * size, size - 2.2);
  return [shape("g", {}, layer("", size), layer("holes", hole)), layer("solid", size)];
}

/**
 * Bars, where there are too many cases to count.
 * @type {(layout: Layout, side: Side) => Shape[]}
 */
function bars({ edges, middle, unit }, { histogram: { bars, top }, away }) {
  const floor = middle + away;
  const steps = bars.map((count, k) => {
    if (!count) return "";
    const tip = floor + away * Math.max(2, Math.min(count, top) * unit); // Any case at all shows.
    const [opening, closing] = [`M${edges[k]},${floor}`, `V${floor}`];
    return `${bars[k - 1] ? "" : opening}V${tip}H${edges[k + 1]}${bars[k + 1] ? "" : closing}`;
  });
  return ["pale", "solid"].map((kind) => shape("path", { d: steps.join(""), class: kind }));
}

/**
 * The count in each region, beside the line that bounds it. Where there is no room, the labels
 * keep their order and push each other along.
 * @param {Frame} frame
 * @param {string[]} words For the left, the band and the right.
 * @param {number} y
 */
function regions({ cuts, right }, words, y) {
  const [low, high] = [cuts[0], cuts[cuts.length - 1]];
  const end = right + 20;
  const roomy = words.reduce((sum, each) => sum + widthOf(each) + 2 * GAP, 0) < end;
  const size = roomy ? 1 : 0.9;
  const [before, inside, after] = words
    .map((each) => each && size * (widthOf(each) + GAP))
    .map(Number);
  const middle = clamp((low + high) / 2, before + inside / 2, end - after - inside / 2);
  const leftEnd = clamp(low, before, middle - inside / 2);
  const rightStart = clamp(high, middle + inside / 2, end - after);
  const marks = [
    label(words[0], leftEnd - GAP, y, "plain", "end"),
    label(words[1], middle, y, "review", "middle"),
    label(words[2], rightStart + GAP, y, "plain"),
  ];
  return shape("g", { "font-size": roomy ? 13 : 12 }, ...marks);
}
