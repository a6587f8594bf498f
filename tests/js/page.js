// A page with no DOM: a state, its `Views`, and a fake Python.
import { Views } from "../../static/explorer/views.js";
import { FakePython, fixedPart, movingPart } from "./fake-python.js";

export const STOPS = [0.1, 0.3, 0.5, 0.7, 0.9];
export const COMPUTED = ["curve", "groups", "uncertainty"];
const FIRST = { threshold: 0.5, fn_cost: 30 };

/** A scenario, with the views that the builder would give it. */
function scenario(key) {
  const args = { data: key, cost: null, settings: FIRST, panels: ["curve"] };
  const parts = STOPS.map((threshold) => movingPart(args, { threshold }));
  const moving = {};
  for (const name of Object.keys(parts[0])) {
    moving[name] = parts.map((part) => part[name]);
  }
  const prebuilt = { fixed: fixedPart(args), thresholds: STOPS, moving };
  return { key, settings: FIRST, axis: { stops: STOPS }, prebuilt };
}

export const A = scenario("A");
export const B = scenario("B");
export const FILE = { key: "file", settings: FIRST, axis: { stops: STOPS } };

export class Page {
  python = new FakePython();
  source = A;
  state = { data: "A", settings: FIRST, cost: null, searchBands: false, panels: ["curve"] };
  errors = [];
  computed = 0;

  /** Like an explorer, it draws after a change of state and when its views say so. */
  constructor({ asleep = false } = {}) {
    const built = { panels: ["curve"], computed: COMPUTED, rates: [] };
    this.views = new Views(this.python, "page", built, {
      onChange: () => this.#draw(),
      onWait: () => {},
      onComputed: () => this.computed++,
      onError: (error) => {
        this.errors.push(error.kind);
        this.set({});
      },
    });
    this.views.asleep = asleep;
    this.set({});
  }

  set(change) {
    this.state = { ...this.state, ...change };
    this.views.follow(this.source, this.state);
    this.#draw();
  }

  update(change) {
    this.set({ settings: { ...this.state.settings, ...change } });
  }

  use(source) {
    this.source = source;
    this.set({ data: source.key });
  }

  #draw() {
    this.drawn = this.views.view;
  }
}
