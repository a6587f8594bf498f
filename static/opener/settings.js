// Which settings outlive a change of file or of columns.
import { offerOf } from "../explorer/mode.js";

/**
 * Prices always stay. Limits, volume and base rate stay for the same kind of data, since they would
 * mislead on another. The threshold and band stay where the scores mean the same. An agent's
 * answers stay in their mode. Where the mode must change, only the threshold and volume can stay.
 * @param {import("./left.js").Left} last
 * @param {import("../explorer/types.js").Source} next
 * @returns {import("../explorer/types.js").Settings}
 */
export function keptSettings(last, next) {
  const { settings } = last;
  /** @param {string} role */
  const same = (role) => last.columns[role] === next.columns?.[role];
  const sameFile = last.name === next.title;
  const sameKind = sameFile || (same("score") && same("label"));
  const sameScale = String(last.stops) === String(next.axis.stops);
  const sameScores = same("score") && same("reverse") && (sameFile || sameScale);
  const accepts = Boolean(next.passing && (!last.hasAnswers || settings.accept_or_review));
  const sameMode = accepts === Boolean(settings.accept_or_review);
  const offer = offerOf(next, { accept_or_review: accepts });
  /** @param {string} name */
  const stays = (name) => {
    if (!sameMode && name !== "threshold" && name !== "per_week") return false;
    if (name === "threshold" || name === "band") return sameKind && sameScores;
    return sameKind || offer.prices.includes(name);
  };
  const kept = Object.entries(settings).filter(([name]) => stays(name));
  return { ...offer.settings, ...Object.fromEntries(kept) };
}
