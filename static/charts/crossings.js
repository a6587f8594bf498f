// Keeps labels readable: clear of each other, and with no upright line through them.
import { widthOf } from "./svg.js";

/** @typedef {{left: number, right: number, top: number, bottom: number}} Extent */

/** The share of a label that lies left of its place. @type {Record<string, number>} */
const BEFORE = { start: 0, middle: 0.5, end: 1 };
const LABELS = "text[x], tspan";
const [ASCENT, DESCENT] = [12, 3];
const BOLD = 1.15; // The width of a title's letters, against the mean.

/**
 * Leave a gap in each line where a label stands.
 * @param {SVGElement} chart Its marks, before they go into the page.
 */
export function partLinesAtLabels(chart) {
  const labels = labelsIn(chart);
  for (const line of chart.querySelectorAll("line.line")) {
    const [x, from, otherX, to] = numbers(line, "x1", "y1", "x2", "y2");
    if (x !== otherX) continue;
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
    line.setAttribute("stroke-dasharray", [...dashes, to - from, 0].join(" "));
  }
}

/** @type {(mark: Element) => Extent[]} */
const labelsIn = (mark) =>
  [...(mark.matches(LABELS) ? [mark] : mark.querySelectorAll(LABELS))].map(extent);

/**
 * The first of a label's places in which it covers no other label. If there is none, the first.
 * @type {(choices: SVGElement[], others: import("./svg.js").Mark[]) => SVGElement}
 */
export function firstClear(choices, others) {
  const taken = others.flatMap((mark) => (mark ? labelsIn(mark) : []));
  const isClear = (/** @type {Extent} */ { left, right, top, bottom }) =>
    taken.every(
      (it) => right <= it.left || it.right <= left || bottom <= it.top || it.bottom <= top,
    );
  return choices.find((choice) => isClear(extent(choice))) ?? choices[0];
}

/** @type {(label: Element) => Extent} */
function extent(label) {
  const [x, y] = numbers(label, "x", "y");
  const width = widthOf(label.textContent) * (label.matches(".title") ? BOLD : 1);
  const left = x - width * BEFORE[label.closest("text")?.getAttribute("text-anchor") ?? "start"];
  return { left, right: left + width, top: y - ASCENT, bottom: y + DESCENT };
}

/** @type {(mark: Element, ...names: string[]) => number[]} */
const numbers = (mark, ...names) => names.map((name) => Number(mark.getAttribute(name)));
