// How a user's file was left: all that opening it, or a file like it, again should bring back.
// It holds no rows. The tab's history keeps it, so that it outlives a reload.

/**
 * @typedef {object} Left
 * @property {string} name
 * @property {import("./types.js").Choice} columns
 * @property {number[]} stops
 * @property {boolean} hasAnswers
 * @property {import("../explorer/types.js").Settings} settings
 */

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../explorer/types.js").Source} source
 * @returns {Left}
 */
export function leftAs(explorer, source) {
  return {
    name: source.title,
    columns: source.columns ?? {},
    stops: source.axis.stops,
    hasAnswers: Boolean(source.passing),
    settings: explorer.settingsOf(source),
  };
}
