// The slider beside a price or the base rate. It is for pointers: keys step the number box itself.
import { all, assign } from "../dom.js";

const ROUND = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8]; // A decade, in steps of about equal ratio.
const SHARES = [...decades(-3, 0).slice(0, -4), 0.5, 0.6, 0.7, 0.8, 0.9];

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @returns {() => void}
 */
export function mountDials(explorer) {
  const dials = /** @type {HTMLInputElement[]} */ (all(explorer.root, "[data-dial]"));
  /** All prices share these, so that the gap between two handles is their ratio. */
  let prices = [0];
  /** @type {HTMLInputElement | null} */
  let held = null;
  /** @param {string} name */
  const rungsOf = (name) => (name === "base_rate" ? SHARES : prices);

  for (const dial of dials) {
    const name = dial.dataset.dial ?? "";
    dial.addEventListener("input", () => {
      held = dial;
      explorer.update({ [name]: rungsOf(name)[dial.valueAsNumber] });
    });
    dial.addEventListener("change", () => {
      held = null;
    });
  }

  return () => {
    const { source, state } = explorer;
    if (!held) prices = priceRungs(source.prices.map((name) => state.settings[name]));
    for (const dial of dials.filter((each) => each !== held)) {
      const name = dial.dataset.dial ?? "";
      const value = state.settings[name] ?? (name === "base_rate" ? source.share : 0);
      const rungs = rungsOf(name);
      const gaps = rungs.map((rung) => Math.abs(rung - value));
      const nearest = gaps.indexOf(Math.min(...gaps));
      assign(dial, { max: String(rungs.length - 1), value: String(nearest) });
    }
  };
}

/** @param {(number | null)[]} prices From 0.1 to 1,000, and further if one of these is outside. */
function priceRungs(prices) {
  const powers = prices.flatMap((price) => (price ? Math.log10(price) : []));
  return [0, ...decades(Math.floor(Math.min(-1, ...powers)), Math.ceil(Math.max(3, ...powers)))];
}

/** @type {(from: number, to: number) => number[]} Round numbers between two powers of ten. */
function decades(from, to) {
  const rungs = [];
  for (let power = from; power < to; power++) {
    rungs.push(...ROUND.map((digits) => Number(`${digits}e${power}`)));
  }
  return [...rungs, Number(`1e${to}`)].filter(Number.isFinite);
}
