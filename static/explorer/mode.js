// The two modes: cases are flagged or pass, or an agent's answers are accepted or reviewed.

/**
 * @typedef {import("./types.js").Source} Source
 * @typedef {import("./types.js").Settings} Settings
 */

/** The settings that mean the same in both modes. */
const SHARED = ["threshold", "per_week", "base_rate", "tolerance"];

/**
 * A source's first settings, prices, starters and presets, for the mode of some settings.
 * @type {(source: Source, settings: Settings) => Source | NonNullable<Source["passing"]>}
 */
export const offerOf = (source, settings) =>
  (!settings.accept_or_review && source.passing) || source;

/** @type {(explorer: import("./explorer.js").Explorer) => () => void} */
export function modeSwitch(explorer) {
  /** The settings of the mode that is not on show. @type {WeakMap<Source, Settings>} */
  const left = new WeakMap();
  return () => {
    const { source, state } = explorer;
    const accepts = !state.settings.accept_or_review;
    const last = left.get(source);
    const isOther = last && Boolean(last.accept_or_review) === accepts;
    const other = isOther ? last : offerOf(source, { accept_or_review: accepts }).settings;
    const shared = SHARED.filter((name) => name in state.settings);
    left.set(source, state.settings);
    explorer.useSource(source, {
      ...other,
      ...Object.fromEntries(shared.map((name) => [name, state.settings[name]])),
    });
  };
}
