// The few shapes from which every chart is made. They are plain data, until `patch.js` shows them.
import { curveLinear, curveStepAfter, curveStepBefore, line } from "d3-shape";

/**
 * What a chart is drawn from. `x` places a score; null, which flags nothing, is at the far right.
 * @typedef {object} Frame
 * @property {string} id Unique on the page.
 * @property {number} height
 * @property {number} left
 * @property {number} right
 * @property {(score: number | null) => number} x
 * @property {import("../explorer/types.js").Source} source
 * @property {import("../explorer/types.js").View} view
 * @property {number[]} cuts Where the threshold, or the band's two edges, cross the chart.
 * @property {[number, number]} costs The bottom and the top of the cost chart.
 *
 * @typedef {object} Shape An SVG element, as it should be.
 * @property {string} name
 * @property {Record<string, string | number>} attributes
 * @property {(Shape | string)[]} children
 *
 * @typedef {Shape | false | null | undefined} Mark
 * @typedef {(value: number) => number} Scale
 */

export const DIGITS = 1; // Decimals of a pixel in a path.
const LETTER = 6.9; // The mean width of a label's letters, in pixels.
const BOLD = 1.15; // The width of a title's letters, against that.

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {...(Mark | string)} children
 * @returns {Shape}
 */
export function shape(name, attributes, ...children) {
  return {
    name,
    attributes,
    children: /** @type {(Shape | string)[]} */ (children.filter(Boolean)),
  };
}

/** @type {(words: string, x: number, y: number, kind?: string, anchor?: string) => Shape} */
export const label = (words, x, y, kind = "", anchor = "start") =>
  shape("text", { x, y, class: kind, "text-anchor": anchor }, words);

/** @type {(x1: number, y1: number, x2: number, y2: number, kind: string) => Shape} */
export const segment = (x1, y1, x2, y2, kind) => shape("line", { x1, y1, x2, y2, class: kind });

/** @type {(x1: number, y1: number, x2: number, y2: number, kind?: string) => Shape} */
export const box = (x1, y1, x2, y2, kind = "") =>
  shape("rect", { x: x1, y: y1, width: Math.max(0, x2 - x1), height: y2 - y1, class: kind });

/** @type {(cx: number, cy: number, kind: string, r?: number) => Shape} */
export const dot = (cx, cy, kind, r = 5) => shape("circle", { cx, cy, r, class: kind });

/** @type {(words: string, kind?: string) => number} */
export const widthOf = (words, kind = "") =>
  words.length * LETTER * (kind.includes("title") ? BOLD : 1);

/** @type {(words: string) => string[]} Two lines, as nearly of one length as its spaces allow. */
export function folded(words) {
  const offCentre = (/** @type {number} */ place) => Math.abs(2 * place + 1 - words.length);
  const spaces = Array.from(words.matchAll(/ /g), ({ index }) => index);
  const [space] = spaces.sort((a, b) => offCentre(a) - offCentre(b));
  return space ? [words.slice(0, space), words.slice(space + 1)] : [words];
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {number} stepped With 1, each value holds from the point before it. With -1, to the next. */
export const joining = (stepped) => [curveStepAfter, curveLinear, curveStepBefore][stepped + 1];

/**
 * A line through points, with a gap wherever a value is undefined.
 * @param {number[]} xs In pixels.
 * @param {(number | null)[]} values
 * @param {Scale} y
 * @param {string} kind
 * @param {number} [stepped]
 */
export function trace(xs, values, y, kind, stepped = 0) {
  const path = line(
    (_, k) => xs[k],
    (_, k) => y(values[k] ?? 0),
  )
    .defined((_, k) => values[k] !== null)
    .curve(joining(stepped))
    .digits(DIGITS);
  return shape("path", { d: path(xs.map(() => [0, 0])) ?? "", class: `line ${kind}` });
}

/**
 * Show only the part of some marks that lies in an area.
 * @param {string} id
 * @param {Shape} area
 * @param {...Mark} marks
 */
export function within(id, area, ...marks) {
  return shape(
    "g",
    {},
    shape("clipPath", { id }, area),
    shape("g", { "clip-path": `url(#${id})` }, ...marks),
  );
}
