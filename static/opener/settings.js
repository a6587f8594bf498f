// Which settings outlive a change of file or of columns.

/**
 * @typedef {import("../explorer/types.js").Settings} Settings
 * @typedef {import("./types.js").OwnFile} OwnFile
 */

/**
 * Prices always stay. Limits, volume and base rate stay for the same kind of data, since they would
 * mislead on another. The threshold and band stay where the scores mean the same.
 * @param {Settings} settings Those of the last file.
 * @param {OwnFile} last
 * @param {OwnFile} next
 * @returns {Settings}
 */
export function keptSettings(settings, last, next) {
  /** @param {string} role */
  const same = (role) => last.choice[role] === next.choice[role];
  const sameFile = last.file.name === next.file.name;
  const sameKind = sameFile || (same("score") && same("label"));
  const sameScale = String(last.source.axis.stops) === String(next.source.axis.stops);
  const sameScores = same("score") && same("reverse") && (sameFile || sameScale);
  /** @param {string} name */
  const stays = (name) => {
    if (name === "threshold" || name === "band") return sameKind && sameScores;
    return sameKind || next.source.prices.includes(name);
  };
  const kept = Object.entries(settings).filter(([name]) => stays(name));
  return { ...next.source.settings, ...Object.fromEntries(kept) };
}
