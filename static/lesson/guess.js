// A guess at the cheapest threshold, placed on an explorer's axis while its curve is hidden.

import { one, setText } from "../dom.js";
import { tried } from "../work/items.js";
import { work } from "../work/work.js";
import { enable } from "./enable.js";
import { isAbout } from "./hiding.js";
import { mountTask } from "./task.js";

/**
 * @typedef {import("./task.js").Spec & {kind: "guess", hides: string, places: number}} Spec
 *   `places` is the fewest decimals with which a score is written.
 */

/**
 * @param {HTMLElement} root
 * @param {Spec} spec
 * @param {import("../explorer/explorer.js").Explorer} explorer
 */
export function mountGuess(root, spec, explorer) {
  const task = mountTask(root, spec);
  const begin = one(root, "[data-part=begin]");
  const entry = one(root, ".task-entry");
  const button = one(root, "[data-part=check]");
  // For a phone, where the whole explorer may be taller than the screen.
  const figure = one(explorer.root, ".explorer-figure");
  const showFigure = () => figure.scrollIntoView({ block: "nearest" });

  /** The threshold in the figure, as it is written there. */
  function placed() {
    const threshold = Number(explorer.state.settings.threshold);
    const padded = threshold.toFixed(spec.places);
    return Number(padded) === threshold ? padded : String(threshold);
  }

  function changeFigure() {
    explorer.update(spec.changes);
    button.focus({ preventScroll: true });
    showFigure();
  }

  function commit() {
    const answer = placed();
    task.change({ ...tried(task.now, answer, null), answer, settled: true });
    one(root, "summary").focus({ preventScroll: true }); // The button has gone.
    showFigure();
  }

  function paint() {
    const { answer, settled } = task.now;
    const isReady = isAbout(spec, explorer.state.settings);
    begin.hidden = settled || isReady;
    entry.hidden = settled || !isReady;
    setText(one(root, "[data-part=placed]"), placed());
    setText(one(root, "[data-part=status]"), settled && answer ? `You guessed ${answer}.` : "");
  }

  enable(begin, changeFigure);
  enable(button, commit);
  explorer.subscribe(paint);
  work.subscribe(paint);
  paint();
  return task;
}
