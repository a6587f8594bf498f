// The plain data that flows through an explorer: source and state in, view out.

/**
 * A golden set as the page knows it. `describe` in `calls/explorer.py` gives most of it.
 * @typedef {object} Source
 * @property {string} key What Python holds it under.
 * @property {string} [scenario] Its name, if it is one of the site's own.
 * @property {string} [asset] The name of its file, if it is one of the site's own.
 * @property {string} title
 * @property {string} story
 * @property {string} base_rate
 * @property {string[]} uses Those of the optional panels that it has a use for.
 * @property {boolean} [is_large] Whether a search with a learner's function is slow.
 * @property {number} share The base rate, as a number.
 * @property {Record<string, any>} words
 * @property {Axis} axis
 * @property {Settings} settings What it opens with.
 * @property {number} [version_1_threshold] What it opened with in links of that version.
 * @property {string[]} prices The prices that it uses.
 * @property {string[]} starters The built-in cost as code, in each form that it can take.
 * @property {Record<string, string>} hints
 * @property {Record<string, Settings>} presets
 * @property {Pick<Source, "settings" | "prices" | "starters" | "presets">} [passing] For a user's
 *   file of answers: what takes the place of these, if answers may also pass.
 * @property {string} [no_band]
 * @property {Record<string, unknown>} [columns]
 * @property {{fixed: View, stability?: View, comparison?: View, thresholds: (number | null)[],
 *   moving: Record<string, unknown[]>}} [prebuilt] `moving` holds each entry at every threshold.
 *
 * @typedef {object} Built What the builder says of an explorer's views.
 * @property {string[]} panels Those that the prebuilt views fill.
 * @property {string[]} computed All that have a part in a view. The others are only controls.
 * @property {number[]} rates The base rates to compare.
 * @property {string | null} later The asset that holds the views which the page does not.
 *
 * @typedef {object} Axis
 * @property {number[]} stops
 * @property {string[]} labels
 * @property {number[]} ticks
 * @property {number} step
 * @property {boolean} stretched
 * @property {number} sign 1 where high scores are flagged, and -1 where low ones are.
 *
 * @typedef {Record<string, any>} Settings The fields of `cutline.Settings`.
 * @typedef {Record<string, any>} View Sentences, tables and chart numbers, from `cutline.browser.views`.
 *
 * @typedef {object} State
 * @property {string} data The source's key.
 * @property {Record<string, any>} words
 * @property {Settings} settings
 * @property {string | null} cost The key of the learner's function, if one is in use.
 * @property {string | null} code That function's code.
 * @property {boolean} searchBands Whether a band search with that function was asked for.
 * @property {string[]} panels Those that are open.
 * @property {string[] | null} only The only panels that an embed shows, if it names any.
 * @property {number} draws How many other samples have been drawn for this data and these prices.
 * @property {boolean} hidden Whether the answer is being kept back.
 * @property {number | null} guess The threshold that a learner predicted.
 * @property {Record<string, string>} errors What is wrong with each box that has no valid value.
 * @property {number} sample Which size of sample the growth chart has reached.
 * @property {boolean} playing
 *
 * @typedef {object} Box
 * @property {number | null} default
 * @property {boolean} percent
 * @property {string} request What to say when it holds no valid number.
 * @property {string} [for_answers] The same, where answers are accepted or reviewed.
 */

export {};
