// The number boxes, the ready prices, and the two plain sliders.
import { all, assign, element, one, setText } from "../dom.js";
import { offerOf } from "./mode.js";
import { nameOf } from "./stops.js";

/**
 * @typedef {import("./explorer.js").Explorer} Explorer
 * @typedef {import("./types.js").View} View
 */

const WIDEST = 30; // The widest band, in steps to each side.

/** Move the decimal point, which leaves none of the noise that multiplying would. */
const shifted = (/** @type {number} */ value, /** @type {number} */ places) => {
  const [digits, exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) + places}`);
};

/**
 * @param {Explorer} explorer
 * @param {Record<string, import("./types.js").Box>} boxes
 * @returns {(view: View) => void}
 */
export function mountFields(explorer, boxes) {
  const painters = [
    ...all(explorer.root, "[data-setting]").map((input) =>
      numberBox(explorer, /** @type {HTMLInputElement} */ (input), boxes),
    ),
    ...all(explorer.root, "[data-exact]").map((input) =>
      exactBox(explorer, /** @type {HTMLInputElement} */ (input)),
    ),
    ...all(explorer.root, "[data-presets]").map((holder) => presets(explorer, holder)),
    ...all(explorer.root, '[data-slider="width"]').map((input) =>
      widthSlider(explorer, /** @type {HTMLInputElement} */ (input)),
    ),
    ...all(explorer.root, '[data-slider="sample"]').map((input) =>
      sampleSlider(explorer, /** @type {HTMLInputElement} */ (input)),
    ),
  ];
  return (view) => {
    for (const paint of painters) paint(view);
  };
}

/**
 * A box with no valid number leaves its setting as it was, and is named in the state's errors.
 * @param {Explorer} explorer
 * @param {HTMLInputElement} input
 * @param {Record<string, import("./types.js").Box>} boxes
 * @returns {(view: View) => void}
 */
function numberBox(explorer, input, boxes) {
  const name = input.dataset.setting ?? "";
  const { percent, request, for_answers, default: usual } = boxes[name];
  const note = one(explorer.root, `[data-note="${name}"]`);
  /** @type {unknown} */
  let written;

  input.addEventListener("input", () => {
    const { source, state } = explorer;
    const isFirstPrice = name in offerOf(source, state.settings).settings;
    const needed = usual !== null || (name === "review_cost" && isFirstPrice);
    if (!input.validity.valid || (needed && !input.value)) {
      written = undefined;
      const asked = (state.settings.accept_or_review && for_answers) || request;
      return explorer.set({ errors: { ...state.errors, [name]: asked } });
    }
    written = input.value ? shifted(input.valueAsNumber, percent ? -2 : 0) : null;
    // With no price for a review, there is no band.
    explorer.update({
      [name]: written,
      ...(name === "review_cost" && written === null && { band: 0 }),
    });
  });

  return (view) => {
    const error = explorer.state.errors[name];
    const value = explorer.state.settings[name] ?? usual;
    if (!error && value !== written) {
      input.value = value === null ? "" : String(shifted(value, percent ? 2 : 0));
      written = value;
    }
    assign(input, { ariaInvalid: error ? "true" : null });
    assign(note, { className: error ? "error" : "muted" });
    setText(
      note,
      error ??
        (view.unused?.includes(name)
          ? "Unused: your function does not take it."
          : (view.box_notes?.[name] ?? "")),
    );
  };
}

/** @type {(explorer: Explorer, input: HTMLInputElement) => () => void} */
function exactBox(explorer, input) {
  /** @type {unknown} */
  let written;
  input.addEventListener("input", () => {
    if (!input.value) return;
    written = input.valueAsNumber;
    const { band } = explorer.state.settings;
    explorer.update({ threshold: written, band: Array.isArray(band) ? 0 : band });
  });
  const paint = () => {
    const { threshold, band } = explorer.state.settings;
    const value = Array.isArray(band) ? null : threshold;
    if (value !== written) input.value = value === null ? "" : nameOf(explorer.source.axis, value);
    written = value;
  };
  input.addEventListener("focus", () => explorer.set({ playing: false }));
  input.addEventListener("blur", () => {
    written = undefined;
    paint();
  });
  return paint;
}

/** @type {(explorer: Explorer, holder: HTMLElement) => () => void} */
function presets(explorer, holder) {
  /** @type {unknown} */
  let shown;
  return () => {
    const offer = offerOf(explorer.source, explorer.state.settings);
    const ready = Object.entries(offer.presets);
    if (shown !== offer) {
      shown = offer;
      const buttons = ready.map(([name, prices]) =>
        element("button", { type: "button", onclick: () => explorer.update(prices) }, name),
      );
      holder.replaceChildren(...buttons);
      holder.hidden = !ready.length;
    }
    ready.forEach(([, prices], k) => {
      const inUse = Object.entries(prices).every(
        ([name, price]) => explorer.state.settings[name] === price,
      );
      assign(holder.children[k], { ariaPressed: String(inUse) });
    });
  };
}

/** @type {(explorer: Explorer, input: HTMLInputElement) => () => void} */
function widthSlider(explorer, input) {
  const reading = one(explorer.root, "[data-width]");
  input.addEventListener("input", () => {
    const { threshold } = explorer.state.settings;
    explorer.update({
      band: input.valueAsNumber,
      threshold: threshold ?? explorer.source.settings.threshold,
    });
  });
  return () => {
    const { band } = explorer.state.settings;
    const { step } = explorer.source.axis;
    const edges = Array.isArray(band);
    const said = edges ? "by edges" : band ? `± ${band}` : "no band";
    assign(input, {
      min: "0",
      max: (WIDEST * step).toPrecision(3),
      step: String(step),
      value: String(edges ? Math.max(step, (band[1] - band[0]) / 2) : band || 0),
      ariaValueText: said,
    });
    setText(reading, said);
  };
}

/** @type {(explorer: Explorer, input: HTMLInputElement) => (view: View) => void} */
function sampleSlider(explorer, input) {
  input.addEventListener("input", () => explorer.set({ sample: input.valueAsNumber }));
  return (view) => {
    assign(input, {
      max: String((view.growth?.length ?? 1) - 1),
      value: String(explorer.state.sample),
      ariaValueText: view.growth_now ?? null,
    });
  };
}
