// The requests whose answers make up the view of a state. Each names a function in
// `calls/explorer.py`, and holds only what its answer depends on.

/**
 * @typedef {import("./types.js").Settings} Settings
 *
 * @typedef {object} Request
 * @property {string} name
 * @property {Record<string, unknown>} args
 * @property {string} key Equal keys have equal answers.
 * @property {Request} [rider] The moving part, whose answer may come with that of the fixed part.
 *
 * @typedef {object} Requests
 * @property {Request} fixed The part that stays the same while the threshold moves.
 * @property {Request} moving The part that follows the threshold or band.
 * @property {Request} [stops] The moving part at every stop. A band with its own edges has none.
 * @property {Request} [firstLook] Both parts with no search, for a learner's cost on a large set.
 * @property {Request} [stability] The bootstrap, which is slow.
 * @property {Request} [comparison] The verdict on two models, which is slow too.
 * @property {Request} [resamples] The other samples that have been drawn.
 */

/**
 * @param {import("./types.js").Source} source
 * @param {import("./types.js").State} state
 * @param {import("./types.js").Built} built
 * @returns {Requests}
 */
export function requestsFor(source, state, { computed, rates }) {
  const { data, words, cost, searchBands, settings } = state;
  const panels = computed.filter((panel) => state.panels.includes(panel));
  /** @type {(name: string, given: Settings, more?: object) => Request} */
  const request = (name, given, more) => {
    const shared = { data, words, cost, rates, search_bands: searchBands };
    const args = { ...shared, settings: canonical(given), ...more };
    return { name, args, key: name + JSON.stringify(args) };
  };
  const anyPolicy = { ...settings, threshold: null, band: null };

  const moving = request("moving", settings, { panels });
  /** @type {Requests} */
  const requests = { fixed: { ...request("fixed", anyPolicy, { panels }), rider: moving }, moving };
  if (!Array.isArray(settings.band)) {
    const policies = { thresholds: source.axis.stops, band: settings.band || 0 };
    requests.stops = request("stops", anyPolicy, { panels, ...policies });
  }
  if (cost && source.is_large) requests.firstLook = request("first_look", settings, { panels });
  if (panels.includes("uncertainty")) requests.stability = request("stability", priced(settings));
  if (panels.includes("versus") && source.uses.includes("versus")) {
    requests.comparison = request("comparison", priced(settings));
  }
  if (state.draws)
    requests.resamples = request("resamples", priced(settings), { draws: state.draws });
  return requests;
}

/** @type {(settings: Settings) => Settings} Only what the cheapest policy depends on. */
function priced(settings) {
  const promises = { promise_precision: null, promise_recall: null };
  return { ...settings, threshold: null, band: null, ...promises };
}

/** @param {Request} request What Python is sent for it. */
export function asCall({ name, args, rider }) {
  return { name, args: rider ? { ...args, at: rider.args.settings } : args };
}

/**
 * Whether the samples that were drawn in one state still belong on the chart in the next.
 * @param {import("./types.js").State} before
 * @param {import("./types.js").State} after
 */
export function keepsDraws(before, after) {
  /** @param {import("./types.js").State} state */
  const question = ({ data, cost, settings }) =>
    JSON.stringify([data, cost, canonical(priced(settings))]);
  return after.panels.includes("resample") && question(before) === question(after);
}

/**
 * One spelling for settings that mean the same: in order of name, and without the empty ones.
 * @param {Settings} settings
 * @returns {Settings}
 */
export function canonical(settings) {
  /** @type {Settings} */
  const spelled = { ...settings, band: settings.band || null };
  const names = Object.keys(spelled).filter(
    (name) => spelled[name] !== null && spelled[name] !== false,
  );
  return Object.fromEntries(names.sort().map((name) => [name, spelled[name]]));
}
