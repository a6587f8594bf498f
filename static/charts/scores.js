// One histogram for each class: solid where it is flagged, pale where it is not.
import { asTick, cutLines, ordered } from "./axes.js";
import { box, clamp, label, segment, shape, widthOf, within } from "./svg.js";

/** @typedef {import("./svg.js").Frame} Frame */

const HEADING = 36; // Room above the bars, for the title and the counts.
const GAP = 7;

/** @param {Frame} frame */
export function drawScores(frame) {
  const { view, height } = frame;
  const panels = ["positive", "negative"].map((kind, k) =>
    histogram(frame, kind, view.histograms[k], (k * height) / 2, ((k + 1) * height) / 2 - 5),
  );
  const labels = ["positive", "negative"].map((kind, k) =>
    shape(
      "g",
      { class: kind },
      label(view.histograms[k].title, 0, (k * height) / 2 + 14, "title"),
      ...regions(
        frame,
        ordered(frame.source.axis, view.regions?.[k] ?? ["", "", ""]),
        (k * height) / 2 + 30,
      ),
    ),
  );
  return [...panels, cutLines(frame), ...labels];
}

/**
 * @param {Frame} frame
 * @param {string} kind
 * @param {{bars: number[], top: number, tall: [number, string][]}} data
 * @param {number} roof
 * @param {number} floor
 */
function histogram({ id, x, source, cuts, left, right }, kind, { bars, top, tall }, roof, floor) {
  const { axis } = source;
  const edges = ordered(axis, [...ordered(axis, axis.stops), null]).map(x);
  const reach = floor - roof - HEADING;
  /** @param {number} bar Any case at all gets two pixels. */
  const y = (bar) => floor - (bar && Math.max(2, Math.min(1, bar / top) * reach));
  const steps = bars.map((bar, k) =>
    bar
      ? `${bars[k - 1] ? "" : `M${edges[k]},${floor}`}V${y(bar)}H${edges[k + 1]}${bars[k + 1] ? "" : `V${floor}`}`
      : "",
  );
  const d = steps.join("");
  const joins = bars.map((bar, k) =>
    bar && bars[k - 1] ? `M${edges[k]},${floor}V${y(Math.min(bar, bars[k - 1])) + 1}` : "",
  );
  const [from, to] = ordered(axis, [ordered(axis, cuts)[cuts.length - 1], x(null)]);
  const flagged = box(from, roof, to, floor);
  const spikes = tall.map(([k, count]) =>
    edges[k] < (left + right) / 2
      ? label(`↑ ${count}`, edges[k + 1] + 10, y(top) + 10, "tick")
      : label(`${count} ↑`, edges[k] - 10, y(top) + 10, "tick", "end"),
  );
  return shape(
    "g",
    { class: kind },
    segment(left, floor + 0.5, right, floor + 0.5, "grid"),
    shape("path", { d, class: "pale" }),
    within(`${id}-${kind}`, flagged, shape("path", { d, class: "solid" })),
    edges[1] - edges[0] > 4 && shape("path", { d: joins.join(""), class: "joins" }),
    label(asTick(Math.round(top) || top), edges[0] - 6, y(top) + 8, "tick", "end"),
    ...spikes,
  );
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
    label(words[0], leftEnd - GAP, y, "", "end"),
    label(words[1], middle, y, "review", "middle"),
    label(words[2], rightStart + GAP, y),
  ];
  return [shape("g", { "font-size": roomy ? 13 : 12 }, ...marks)];
}
