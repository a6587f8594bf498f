// Keeps labels readable: clear of each other, and with no upright line through them.
import { widthOf } from "./svg.js";

/**
 * @typedef {import("./svg.js").Shape} Shape
 * @typedef {{left: number, right: number, top: number, bottom: number}} Extent
 */

/** The share of a label that lies left of its place. @type {Record<string, number>} */
const BEFORE = { start: 0, middle: 0.5, end: 1 };
const [ASCENT, DESCENT] = [12, 3];

/**
 * Leave a gap in each line where a label stands.
 * @param {Shape} chart
 */
export function partLinesAtLabels(chart) {
  const labels = named("text", [chart]).flatMap(extents);
  for (const line of named("line", [chart])) {
    const [x, from, otherX, to] = numbers(line, "x1", "y1", "x2", "y2");
    if (x !== otherX || !String(line.attributes.class).startsWith("line")) continue;
    const crossed = labels
      .filter(({ left, right, top, bottom }) => left < x && x < right && top < to && from < bottom)
      .sort((a, b) => a.top - b.top);
    if (!crossed.length) continue;
    const dashes = [];
    let reached = from;
    for (const { top, bottom } of crossed) {
      const start = Math.max(top, reached);
      dashes.push(start - reached, bottom - start);
      reached = bottom;
    }
    line.attributes["stroke-dasharray"] = [...dashes, to - from, 0].join(" ");
  }
}

/**
 * The first of a label's places in which it covers no other label. If there is none, the first.
 * @type {(choices: Shape[], others: import("./svg.js").Mark[]) => Shape}
 */
export function firstClear(choices, others) {
  const taken = named("text", others).flatMap(extents);
  const isClear = (/** @type {Extent} */ { left, right, top, bottom }) =>
    taken.every(
      (it) => right <= it.left || it.right <= left || bottom <= it.top || it.bottom <= top,
    );
  return choices.find((choice) => extents(choice).every(isClear)) ?? choices[0];
}

/**
 * Every shape of one name, at any depth.
 * @type {(name: string, marks: (import("./svg.js").Mark | string)[], found?: Shape[]) => Shape[]}
 */
function named(name, marks, found = []) {
  for (const mark of marks) {
    if (!mark || typeof mark === "string") continue;
    if (mark.name === name) found.push(mark);
    else named(name, mark.children, found);
  }
  return found;
}

/** @type {(label: Shape) => Extent[]} One for each of its lines. */
function extents(label) {
  const lines = "x" in label.attributes ? [label] : named("tspan", [label]);
  return lines.map((line) => {
    const [x, y] = numbers(line, "x", "y");
    const width = widthOf(line.children.join(""), String(line.attributes.class));
    const left = x - width * BEFORE[label.attributes["text-anchor"] ?? "start"];
    return { left, right: left + width, top: y - ASCENT, bottom: y + DESCENT };
  });
}

/** @type {(mark: Shape, ...names: string[]) => number[]} */
const numbers = (mark, ...names) => names.map((name) => Number(mark.attributes[name]));
