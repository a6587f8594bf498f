// Keeps an explorer's curve hidden while a prediction about it is open, and then marks the guess.

import { TaskWork } from "../work/task.js";
import { work } from "../work/work.js";

/** @typedef {import("./task.js").Spec} Spec */

/**
 * Whether a prediction is about the curve that these settings draw. Moving a handle changes no curve.
 * @param {Spec} prediction
 * @param {import("../explorer/types.js").Settings} settings
 */
export function isAbout({ changes }, settings) {
  return Object.entries(changes).every(
    ([name, value]) => name === "threshold" || name === "band" || settings[name] === value,
  );
}

/** @param {import("../explorer/explorer.js").Explorer} explorer @param {Spec[]} predictions */
export function hideUntilSettled(explorer, predictions) {
  const workOn = (/** @type {Spec} */ { id }) => new TaskWork(id, null).now;
  const opening = predictions.filter(({ changes }) => !Object.keys(changes).length);
  const later = predictions.filter((each) => !opening.includes(each));

  function paint() {
    const changed = later.filter((each) => isAbout(each, explorer.state.settings));
    const current = changed.length ? changed : opening;
    const hidden = current.length > 0 && !current.some((each) => workOn(each).settled);
    const placed = current.find(({ kind }) => kind === "guess");
    const number = Number((placed && workOn(placed).answer) || Number.NaN);
    const guess = Number.isFinite(number) ? number : null;
    if (hidden !== explorer.state.hidden || guess !== explorer.state.guess) {
      explorer.set({ hidden, guess });
    }
  }
  explorer.subscribe(paint);
  work.subscribe(paint);
  paint();
}
