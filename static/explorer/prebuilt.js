// The views that the builder worked out (`cutline_site/prebuild.py`).
import { canonical } from "./requests.js";

/**
 * @typedef {import("./types.js").View} View
 *
 * @typedef {object} Prebuilt
 * @property {View} fixed
 * @property {View} [moving] Only at the thresholds that were built.
 * @property {View} [stability]
 * @property {View} [comparison]
 * @property {boolean} complete Whether it was built with every panel that is now open.
 */

/**
 * What was built for a state. There is nothing once more than the threshold has changed.
 * @param {import("./types.js").Source} source
 * @param {import("./types.js").State} state
 * @param {import("./types.js").Built} built
 * @returns {Prebuilt | undefined}
 */
export function prebuiltFor({ prebuilt, settings: original }, { settings, cost, panels }, built) {
  /** @param {import("./types.js").Settings} each */
  const rest = (each) => JSON.stringify(canonical({ ...each, threshold: null }));
  if (!prebuilt || cost || rest(settings) !== rest(original)) return undefined;
  const place = prebuilt.thresholds.indexOf(settings.threshold);
  const entries = Object.entries(prebuilt.moving).map(([key, column]) => [key, column[place]]);
  const added = panels.filter((panel) => !built.panels.includes(panel));
  return {
    fixed: prebuilt.fixed,
    moving: place < 0 ? undefined : Object.fromEntries(entries),
    stability: prebuilt.stability,
    comparison: prebuilt.comparison,
    complete: !added.some((panel) => built.computed.includes(panel)),
  };
}
