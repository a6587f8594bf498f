// Which settings outlive a change of file or of columns.
import { offerOf } from "../explorer/mode.js";

/**
 * @typedef {import("../explorer/types.js").Settings} Settings
 * @typedef {import("./types.js").OwnFile} OwnFile
 */

/**
 * Prices always stay. Limits, volume and base rate stay for the same kind of data, since they would
 * mislead on another. The threshold and band stay where the scores mean the same. An agent's
 * answers stay in their mode. Where the mode must change, only the threshold and volume can stay.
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
  const accepts = Boolean(
    next.source.passing && (!last.source.passing || settings.accept_or_review),
  );
  const sameMode = accepts === Boolean(settings.accept_or_review);
  const offer = offerOf(next.source, { accept_or_review: accepts });
  /** @param {string} name */
  const stays = (name) => {
    if (!sameMode && name !== "threshold" && name !== "per_week") return false;
    if (name === "threshold" || name === "band") return sameKind && sameScores;
    return sameKind || offer.prices.includes(name);
  };
  const kept = Object.entries(settings).filter(([name]) => stays(name));
  return { ...offer.settings, ...Object.fromEntries(kept) };
}
