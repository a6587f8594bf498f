// The built-in cost as code. Its numbers are the explorer's prices, and either moves the other.
import { offerOf } from "../explorer/mode.js";

/** @typedef {import("../explorer/types.js").Settings} Settings */

const SLOT = /\{(\w+)\}/g;
const NUMBER = String.raw`((?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)`;

/** @param {string} form @returns {string[]} The names of its prices, in order. */
const pricesOf = (form) => Array.from(form.matchAll(SLOT), ([, name]) => name);

/**
 * The first form that has a term for all that these settings put a price on.
 * @param {string[]} forms As `cutline/cell/starter.py` makes them. The last has every term.
 * @param {Settings} settings
 */
export function formFor(forms, settings) {
  const fullest = forms[forms.length - 1];
  const hasReviews = (settings.review_cost ?? null) !== null;
  const paid = pricesOf(fullest).filter((name) => settings[name]);
  if (hasReviews) paid.push("review_cost");
  if (hasReviews && (settings.reviewer_accuracy ?? 1) < 1) paid.push("reviewer_");
  return forms.find((form) => paid.every((name) => form.includes(name))) ?? fullest;
}

/**
 * The prices in some code, or null if it differs from the form in more than its numbers.
 * @param {string} form
 * @param {string} code
 * @returns {Record<string, number> | null}
 */
export function pricesIn(form, code) {
  const pattern = form.replace(/[()*+]/g, "\\$&").replace(SLOT, NUMBER);
  const numbers = new RegExp(`^${pattern}$`).exec(code)?.slice(1).map(Number);
  if (!numbers?.every(Number.isFinite)) return null;
  return Object.fromEntries(pricesOf(form).map((name, k) => [name, numbers[k]]));
}

export class PricedStarter {
  #explorer;
  /** The code as the learner last typed it. "2." must not turn into "2" under their hands. */
  #typed = "";

  /** @param {Pick<import("../explorer/explorer.js").Explorer, "source" | "state" | "update">} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
  }

  get code() {
    const prices = this.read(this.#typed);
    if (prices && !this.#changes(prices).length) return this.#typed;
    const { settings } = this.#explorer.state;
    return this.#form.replace(SLOT, (_, name) => String(settings[name] ?? 0));
  }

  /** @param {string} code */
  read(code) {
    return pricesIn(this.#form, code);
  }

  /** Move the prices to the numbers in some code of the starter's form. @param {string} code */
  write(code) {
    this.#typed = code;
    this.#move(this.read(code) ?? {});
  }

  /** Bring back a scenario's own prices. Those of a user's file are the user's, and stay. */
  reset() {
    const { scenario, settings, starters } = this.#explorer.source;
    this.#typed = "";
    if (!scenario) return;
    const names = pricesOf(starters.join("")).filter((name) => name in settings);
    this.#move(Object.fromEntries(names.map((name) => [name, settings[name]])));
  }

  get #form() {
    const { source, state } = this.#explorer;
    return formFor(offerOf(source, state.settings).starters, state.settings);
  }

  /** @param {Record<string, number>} prices */
  #changes(prices) {
    const { settings } = this.#explorer.state;
    return Object.entries(prices).filter(([name, price]) => price !== (settings[name] ?? 0));
  }

  /** @param {Record<string, number>} prices */
  #move(prices) {
    const changes = this.#changes(prices);
    if (changes.length) this.#explorer.update(Object.fromEntries(changes));
  }
}
