// What the record's calls to Python have in common.

/** @typedef {import("../explorer/types.js").State} State */

const COST_TIME_LIMIT = 20_000; // Milliseconds. The longest single step is drawing a figure.

/** The explorer's question, as Python takes it. @param {State} state */
export function requestOf({ data, settings, words, cost, searchBands }) {
  return { data, settings, words, cost, search_bands: searchBands };
}

/** A user's cost function may hang on counts that it has not met before. @param {State} state */
export function guarded({ cost }) {
  return cost ? { timeLimit: COST_TIME_LIMIT } : {};
}

/** Whether a call failed only because a newer one took its place. @param {any} error */
export function superseded(error) {
  return error.kind === "replaced";
}

/** A record for a call whose bytes are a file's. @param {{bytes: Uint8Array} | null} record */
export function textOf(record) {
  return record && new TextDecoder().decode(record.bytes);
}
