// Moving along the slider's stops.
import { clamp } from "../charts/svg.js";

/** @typedef {import("./types.js").Axis} Axis */

/**
 * The number of the nearest stop. "Flag nothing" is nearest to the flagged end.
 * @param {Axis} axis
 * @param {number | null} score
 */
export function placeOf({ stops, sign }, score) {
  score ??= sign * Infinity;
  const above = stops.findIndex((stop) => stop >= score);
  if (above <= 0) return above < 0 ? stops.length - 1 : 0;
  return score - stops[above - 1] < stops[above] - score ? above - 1 : above;
}

/** @type {(axis: Axis, place: number) => number} */
export const stopAt = ({ stops }, place) => stops[clamp(Math.round(place), 0, stops.length - 1)];

/**
 * The stop some steps away. From between two stops, the first step goes to the next one.
 * @param {Axis} axis
 * @param {number | null} score
 * @param {number} steps
 */
export function stepped(axis, score, steps) {
  const place = placeOf(axis, score);
  const short = Math.sign(axis.stops[place] - (score ?? axis.sign * Infinity)) === Math.sign(steps);
  return stopAt(axis, place + steps - (short ? Math.sign(steps) : 0));
}

/** @type {(axis: Axis, band: number[]) => number} */
export const middleOf = (axis, [low, high]) =>
  stopAt(axis, (placeOf(axis, low) + placeOf(axis, high)) / 2);

/** @type {(axis: Axis, score: number | null) => string} */
export const nameOf = ({ stops, labels }, score) =>
  score === null ? "Flag nothing" : (labels[stops.indexOf(score)] ?? String(score));

/**
 * The change that moves the policy to a new threshold. A band with its own edges slides whole.
 * @param {Axis} axis
 * @param {import("./types.js").Settings} settings
 * @param {number} to
 */
export function movedTo(axis, { threshold, band }, to) {
  if (!Array.isArray(band)) return { threshold: to };
  const [low, high] = band.map((edge) => placeOf(axis, edge));
  const shift = clamp(
    placeOf(axis, to) - placeOf(axis, threshold),
    -low,
    axis.stops.length - 1 - high,
  );
  return shift ? { band: [stopAt(axis, low + shift), stopAt(axis, high + shift)] } : {};
}
