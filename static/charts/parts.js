// The cost as a stack of its parts, each named where it has the most room.
import { area } from "d3-shape";
import { box, DIGITS, folded, joining, label, shape, widthOf } from "./svg.js";

/**
 * @typedef {import("./svg.js").Frame} Frame
 * @typedef {import("./svg.js").Shape} Shape
 * @typedef {import("./svg.js").Scale} Scale
 *
 * @typedef {object} Part A term of the cost, from `views/curve.py`.
 * @property {string} name
 * @property {string} counts
 * @property {string} label
 * @property {string} reason
 * @property {number[]} top The cost of this part and those under it, at each point of the curve.
 *
 * @typedef {{x: number, floor: number, roof: number}} Slice A part at one point, in pixels.
 */

const LINE = 17;
const MARGIN = 6;
const COLUMN = 4; // Half of its width.

/** @type {(frame: Frame, y: Scale) => Shape[]} */
export function partAreas(frame, y) {
  /** @type {import("d3-shape").Area<Slice>} */
  const outline = area(
    (slice) => slice.x,
    (slice) => slice.floor,
    (slice) => slice.roof,
  );
  outline.curve(joining(frame.view.curve.stepped)).digits(DIGITS);
  return stack(frame, y).map(({ part, slices }) =>
    shape("path", {
      d: outline(slices) ?? "",
      class: `part term-${part.name}`,
      "data-counts": part.counts,
    }),
  );
}

/**
 * Each part's term, with the reason for its slope if that fits too.
 * @param {Frame} frame
 * @param {Scale} y It must stay inside the chart.
 */
export function partLabels(frame, y) {
  return stack(frame, y).map(({ part, slices }) => {
    const wordings = [
      { term: [part.label], reason: [part.reason] },
      { term: [part.label], reason: folded(part.reason) },
      { term: [part.label], reason: [] },
      { term: folded(part.label), reason: [] },
    ];
    for (const { term, reason } of wordings) {
      const lines = [...term, ...reason];
      const kinds = lines.map((_, k) => (k < term.length ? "title" : "reason"));
      const width = Math.max(...lines.map((line, k) => widthOf(line, kinds[k]))) + 2 * MARGIN;
      const place = roomiest(slices, width, columnAt(frame));
      const spare = place.floor - place.roof - lines.length * LINE;
      if (spare < 2) continue;
      const top = place.roof + spare / 2 + 13;
      const texts = lines.map((line, k) =>
        label(line, place.x, top + k * LINE, kinds[k], "middle"),
      );
      return shape(
        "g",
        { class: `part-label term-${part.name}`, "data-counts": part.counts },
        ...texts,
      );
    }
    return null;
  });
}

/**
 * The cost of the policy in use, as a column of its parts.
 * @type {(frame: Frame, y: Scale) => Shape[]}
 */
export function partColumn(frame, y) {
  const middle = columnAt(frame);
  let floor = y(0);
  return Object.entries(frame.view.now_parts ?? {}).map(([name, top]) => {
    const block = box(middle - COLUMN, y(top), middle + COLUMN, floor, `column term-${name}`);
    floor = y(top);
    return block;
  });
}

/** @type {(frame: Frame) => number} */
const columnAt = ({ cuts }) => (cuts[0] + cuts[cuts.length - 1]) / 2;

/** @type {(frame: Frame, y: Scale) => {part: Part, slices: Slice[]}[]} */
function stack({ view: { curve }, x }, y) {
  /** @type {Part[]} */
  const parts = curve.parts;
  return parts.map((part, level) => ({
    part,
    slices: part.top.map((top, k) => ({
      x: x(curve.x[k]),
      floor: y(parts[level - 1]?.top[k] ?? 0),
      roof: y(top),
    })),
  }));
}

/**
 * The middle, floor and roof of the tallest box of a width that fits in a part, beside the column.
 * @type {(slices: Slice[], width: number, column: number) => Slice}
 */
function roomiest(slices, width, column) {
  const [first, last] = [slices[0].x, slices[slices.length - 1].x];
  const STEPS = 24;
  let best = { x: first, floor: 0, roof: 0 };
  for (let step = 0; step <= STEPS && width <= last - first; step++) {
    const from = first + ((last - first - width) * step) / STEPS;
    if (Math.abs(from + width / 2 - column) < width / 2 + 2 * COLUMN) continue;
    let [floor, roof] = [Infinity, -Infinity];
    for (let k = slices.findLastIndex((slice) => slice.x <= from); k < slices.length; k++) {
      floor = Math.min(floor, slices[k].floor);
      roof = Math.max(roof, slices[k].roof);
      if (slices[k].x >= from + width - 0.01) break;
    }
    if (floor - roof > best.floor - best.roof) best = { x: from + width / 2, floor, roof };
  }
  return best;
}
