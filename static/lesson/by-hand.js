// Cases that a learner decides by hand. The builder worked out what every set of choices costs.

import { all, one, setText } from "../dom.js";
import { tried } from "../work/items.js";
import { work } from "../work/work.js";
import { enable } from "./enable.js";
import { mountTask } from "./task.js";

/**
 * @typedef {import("./task.js").Spec & {
 *   kind: "cases", choices: string[], totals: Record<string, string>
 * }} Spec
 */

// An answer is a choice for each case, such as "pass, flag, ?, flag".
const BETWEEN = ", ";
const UNDECIDED = "?";

/** @param {HTMLElement} root @param {Spec} spec */
export function mountByHand(root, spec) {
  const task = mountTask(root, spec);
  const cards = all(root, ".hand-case");
  const status = one(root, "[data-part=status]");
  const button = one(root, "[data-part=check]");
  const reminder = `Choose ${spec.choices.join(" or ")} for each one first.`;
  let wasEarly = false;

  const choices = () => {
    const given = task.now.answer?.split(BETWEEN) ?? [];
    return cards.map((_, place) => given[place] ?? UNDECIDED);
  };

  /** @param {number} place @param {string} choice */
  function choose(place, choice) {
    const answer = choices().map((each, index) => (index === place ? choice : each));
    task.change({ answer: answer.join(BETWEEN), checked: false, clashed: false });
  }

  function showTruth() {
    const undecided = choices().indexOf(UNDECIDED);
    wasEarly = undecided >= 0;
    if (wasEarly) {
      paint();
      one(cards[undecided], "input").focus({ preventScroll: true });
      cards[undecided].scrollIntoView({ block: "nearest" });
      return;
    }
    task.change({ ...tried(task.now, task.now.answer ?? "", null), settled: true });
    one(root, "summary").focus({ preventScroll: true }); // The button has gone.
    cards[0].scrollIntoView({ block: "nearest" });
  }

  function paint() {
    const { settled } = task.now;
    const chosen = choices();
    for (const [place, card] of cards.entries()) {
      /** @type {HTMLInputElement[]} */
      const fields = all(card, "input");
      for (const field of fields) field.checked = field.value === chosen[place];
      for (const result of all(card, "[data-choice]")) {
        result.hidden = result.dataset.choice !== chosen[place];
      }
      one(card, ".hand-reminder").hidden = !wasEarly || settled || chosen[place] !== UNDECIDED;
      one(card, ".hand-truth").hidden = !settled;
    }
    button.hidden = settled;
    const total = spec.totals[chosen.join(BETWEEN)];
    if (settled && total) setText(status, `Your choices cost ${total}.`);
    else setText(status, wasEarly && !total ? reminder : "");
  }

  for (const [place, card] of cards.entries()) {
    card.addEventListener("input", ({ target }) => {
      choose(place, /** @type {HTMLInputElement} */ (target).value);
    });
  }
  enable(button, showTruth);
  work.subscribe(paint);
  paint();
  return task;
}
