// The threshold and the band's edges: native sliders for keys, and drawn handles for a pointer.
import { across } from "../charts/axes.js";
import { clamp, widthOf } from "../charts/svg.js";
import { all, assign, one, setText } from "../dom.js";
import { cutsOf } from "./display.js";
import { movedTo, nameOf, placeOf, stepped, stopAt } from "./stops.js";

/** @typedef {"threshold" | "low" | "high"} Name */

/** @type {Record<string, number>} */
const KEYS = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
  End: 1e6,
  Home: -1e6,
};
const ARROW = 9; // The width of an arrow on the threshold's handle.
const NEAR = 10; // Pixels within which a press takes hold of a band's edge.

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @returns {(view: import("./types.js").View) => void}
 */
export function mountHandles(explorer) {
  const plot = one(explorer.root, ".plot");
  const handles = all(plot, "[data-handle]").map((drawn) => ({
    name: /** @type {Name} */ (drawn.dataset.handle),
    slider: /** @type {HTMLInputElement} */ (drawn.previousElementSibling),
    drawn,
  }));
  let width = plot.clientWidth;
  new ResizeObserver(([{ contentRect }]) => {
    width = contentRect.width;
    paint(explorer.view);
  }).observe(plot);
  /** @type {{name: Name, offset: number} | null} */
  let held = null;

  /** @returns {Record<Name, number | null>} */
  function values(view = explorer.view) {
    const { threshold, band } = explorer.state.settings;
    const [low, high] = Array.isArray(band)
      ? band
      : (band && view.now?.band) || [threshold, threshold];
    return { threshold, low, high };
  }

  /** @type {(name: Name, to: number) => void} */
  function move(name, to) {
    const { axis } = explorer.source;
    const now = values();
    const [low, high] = [now.low, now.high].map(
      (edge) => edge ?? stopAt(axis, placeOf(axis, null)),
    );
    if (explorer.state.playing) explorer.set({ playing: false });
    if (to === now[name]) return;
    if (name === "threshold") return explorer.update(movedTo(axis, explorer.state.settings, to));
    const band = name === "low" ? [Math.min(to, high), high] : [low, Math.max(to, low)];
    if (band[0] !== low || band[1] !== high) explorer.update({ band });
  }

  for (const { name, slider } of handles) {
    slider.addEventListener("keydown", (event) => {
      const steps = KEYS[event.key] * (event.shiftKey && event.key.startsWith("Arrow") ? 10 : 1);
      if (!steps || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      move(name, stepped(explorer.source.axis, values()[name], steps));
    });
    slider.addEventListener("input", () => {
      if (!held) move(name, slider.valueAsNumber);
      paint(explorer.view);
    });
    slider.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {{clientX: number}} event The figure may be zoomed, so pixels are converted. */
  function pixel({ clientX }) {
    const bounds = plot.getBoundingClientRect();
    return ((clientX - bounds.left) * width) / bounds.width;
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!held) return;
    const { axis } = explorer.source;
    const { left, pitch } = across(axis, width);
    move(held.name, stopAt(axis, (pixel(event) - held.offset - left) / pitch));
  }

  plot.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const { x } = across(explorer.source.axis, width);
    const [at, now] = [pixel(event), values()];
    const edge = at < (x(now.low) + x(now.high)) / 2 ? "low" : "high";
    const rail = /** @type {Element} */ (event.target).closest(".rail");
    const movable = handles.length > 1 && explorer.state.settings.band;
    const byEdge = rail ? rail.matches(".edges") : movable && Math.abs(at - x(now[edge])) < NEAR;
    const handle = handles.find(({ name }) => name === (byEdge ? edge : "threshold")) ?? handles[0];
    const bounds = handle.drawn.getBoundingClientRect();
    const grabbed = rail && bounds.left <= event.clientX && event.clientX <= bounds.right;
    held = { name: handle.name, offset: grabbed ? at - x(now[handle.name]) : 0 };
    plot.setPointerCapture(event.pointerId);
    // A finger may be about to scroll the page, so it moves nothing until it slides or lifts.
    if (event.pointerType === "touch") return;
    event.preventDefault();
    handle.slider.focus({ preventScroll: true, focusVisible: false });
    if (!grabbed) follow(event);
  });
  plot.addEventListener("pointermove", (event) => {
    const upright =
      event.pointerType === "touch" && Math.abs(event.movementY) > Math.abs(event.movementX);
    if (!upright) follow(event);
  });
  plot.addEventListener("pointerup", (event) => held?.offset || follow(event));
  plot.addEventListener("lostpointercapture", () => setTimeout(() => (held = null)));

  /** @param {import("./types.js").View} view */
  function paint(view) {
    const { axis } = explorer.source;
    const { x } = across(axis, width);
    const { band, accept_or_review: accepts } = explorer.state.settings;
    const [now, cuts] = [values(view), cutsOf(explorer.source, explorer.state, view).map(x)];
    const edges = `band from ${nameOf(axis, now.low)} to ${nameOf(axis, now.high)}`;
    const names = (/** @type {Name} */ name) =>
      accepts && now[name] === null ? "Accept nothing" : nameOf(axis, now[name]);
    const words = {
      threshold: Array.isArray(band) ? "band" : names("threshold"),
      low: band ? names("low") : "‹",
      high: band ? names("high") : "›",
    };
    // Each handle stays inside the figure, and the two edges stay back to back.
    const [whole, before, after] = Object.values(words).map((each) =>
      Math.max(46, widthOf(each) * 1.2 + 20),
    );
    const high = clamp(cuts[cuts.length - 1], before, width - after);
    const middle = Array.isArray(band) ? (cuts[0] + cuts[1]) / 2 : x(now.threshold);
    const places = {
      threshold: clamp(middle, whole / 2 + ARROW, width - whole / 2 - ARROW),
      low: clamp(cuts[0], before, high) + 1,
      high: high - 1,
    };
    for (const { name, slider, drawn } of handles) {
      const shown = names(name);
      assign(slider, {
        min: String(axis.stops[0]),
        max: String(stopAt(axis, Infinity)),
        step: axis.stretched ? "any" : String(axis.step),
        value: String(now[name] ?? stopAt(axis, placeOf(axis, null))),
        ariaValueText: name === "threshold" && band ? `${shown}, ${edges}` : shown,
      });
      drawn.style.left = `${(100 * places[name]) / (width || 1)}%`;
      setText(one(drawn, "span"), words[name]);
    }
  }
  return paint;
}
