// An explorer owns its state. Input changes the state, the state asks for a view, and the view
// is drawn. Nothing flows the other way.
import { mountCharts } from "../charts/charts.js";
import { one } from "../dom.js";
import { asset } from "../python/assets.js";
import { python } from "../python/bridge.js";
import { mountActions } from "./actions.js";
import { mountCases } from "./cases.js";
import { mountDials } from "./dials.js";
import { cutsOf, mountDisplay, shownView } from "./display.js";
import { mountFields } from "./fields.js";
import { mountHandles } from "./handles.js";
import { addLaterViews } from "./later.js";
import { mountNotice } from "./notice.js";
import { keepsDraws } from "./requests.js";
import { middleOf } from "./stops.js";
import { Views } from "./views.js";

/**
 * @typedef {import("../python/bridge.js").PythonError} PythonError
 * @typedef {import("./types.js").Source} Source
 * @typedef {import("./types.js").State} State
 * @typedef {import("./types.js").Settings} Settings
 * @typedef {import("./types.js").View} View
 */

const NOTICEABLE = 300; // Milliseconds after which a wait needs a sign.

export class Explorer {
  /** @type {Set<(state: State) => void>} */ #subscribers = new Set();
  /** @type {Set<(error: PythonError) => void>} */ #costListeners = new Set();
  /** @type {Map<string, Settings>} Each source's settings, as they were left. */ #left = new Map();
  /** @type {((view: View) => void)[]} */ #painters = [];
  #views;
  #notice;

  /** Whether the wait for a view has grown long enough to notice. */
  #overdue = false;
  #timer = 0;
  /** Whether more prebuilt views are on their way. */
  #expecting = false;
  /** @type {string | null | undefined} The setting that Python last refused. */
  #refused;
  /** @type {State | undefined} The last state that had its view. */
  #answered;

  /**
   * @param {HTMLElement} root
   * @param {boolean} asleep Whether to leave Python alone until `recompute` is called.
   */
  constructor(root, asleep) {
    const built = JSON.parse(one(root, ".explorer-data").textContent);
    this.root = root;
    /** @type {Source[]} */
    this.sources = built.sources;
    this.source = this.sources[0];
    this.settingNames = ["threshold", "band", "accept_or_review", ...Object.keys(built.boxes)];
    /** @type {State} */
    this.state = {
      data: this.source.key,
      words: this.source.words,
      settings: this.source.settings,
      cost: null,
      code: null,
      searchBands: false,
      panels: built.panels,
      only: null,
      draws: 0,
      hidden: built.hidden,
      guess: null,
      errors: {},
      sample: 0,
      playing: false,
    };
    let onComputed = () => {};
    /** @type {Promise<void>} Settles once Python has worked out a view. */
    this.computed = new Promise((resolve) => {
      onComputed = resolve;
    });
    this.#views = new Views(python, root.id, built, {
      onChange: () => {
        if (this.#views.stale) this.#endWait(); // A view that is one step behind a drag is no wait.
        this.#draw();
      },
      onWait: () => this.#showWait(),
      onError: (error) => this.#fail(error),
      onComputed: () => {
        if (!performance.getEntriesByName("python-ready").length) performance.mark("python-ready");
        onComputed();
      },
    });
    this.#views.asleep = asleep;
    this.sources.forEach(provide);
    const charts = mountCharts(root, () => this.#draw());
    this.#notice = mountNotice(this);
    this.#painters = [
      mountDisplay(this),
      mountCases(this),
      mountFields(this, built.boxes),
      mountDials(this),
      mountHandles(this),
      mountActions(this),
      (view) => charts(this.source, view, cutsOf(this.source, this.state, view)),
    ];
    this.#expecting = Boolean(built.later);
    /** Settles once no more prebuilt views will come. */
    this.stocked = built.later ? this.#stock(built.later) : Promise.resolve();
    this.set({});
  }

  /** @param {string} name */
  async #stock(name) {
    await addLaterViews(name, this.root.id, this.sources);
    this.#expecting = false;
    this.set({});
  }

  /** The latest view, less whatever must not be shown just now. */
  get view() {
    return shownView(
      this.#views.view,
      this.source,
      this.state,
      this.#overdue && this.#views.behind,
    );
  }

  /** Whether the view is older than the state, and how far a long job has come. */
  get waiting() {
    const { stale, behind, progress, asleep } = this.#views;
    return { stale, behind, progress, asleep, overdue: this.#overdue, expecting: this.#expecting };
  }

  /** Why there is no fresh view, if it is not the fault of a box. */
  get trouble() {
    const { error } = this.#views;
    return error && !this.#boxAtFault(error) ? error.message : "";
  }

  /** @param {Partial<State>} change */
  set(change) {
    const next = { ...this.state, ...change };
    this.state = keepsDraws(this.state, next) ? next : { ...next, draws: 0 };
    this.#views.follow(this.source, this.state);
    this.#draw();
    for (const subscriber of this.#subscribers) subscriber(this.state);
  }

  /** @param {Settings} change */
  update(change) {
    const settings = { ...this.state.settings, ...change };
    if (Array.isArray(change.band)) settings.threshold = middleOf(this.source.axis, change.band);
    // A refusal by Python may involve several boxes, so any change gives it a new chance.
    const errors = Object.entries(this.state.errors).filter(([name]) => !(name in change));
    const moved = Object.keys(change).every((name) => name === "threshold" || name === "band");
    if (!moved || String(this.#refused) in change) this.#views.forgetErrors();
    this.set({
      settings,
      errors: Object.fromEntries(errors.filter(([name]) => moved || name !== this.#refused)),
    });
  }

  /** Ask Python for the view, even if it is prebuilt or has failed. Python starts if it has not. */
  recompute() {
    // The data can come while Python starts. If it fails to, Python asks for it and says why.
    if (this.source.asset) asset(this.source.asset).catch(() => {});
    this.#views.wake();
    this.#draw();
  }

  /** @param {(state: State) => void} subscriber */
  subscribe(subscriber) {
    this.#subscribers.add(subscriber);
  }

  /** @param {(view: View) => void} paint Draws a part of the view that stands elsewhere. */
  addPainter(paint) {
    this.#painters.push(paint);
  }

  /** @param {(error: PythonError) => void} listener Hears when the learner's function fails. */
  onCostError(listener) {
    this.#costListeners.add(listener);
  }

  /**
   * Price with a learner's function, or with the boxes again.
   * @param {{key: string, code: string} | null} cost
   * @returns {Promise<{notes: string[]}>} Once it is drawn. The notes name unused prices.
   */
  async useCost(cost) {
    const { [String(this.#refused)]: _, ...errors } = this.state.errors; // It gets a new chance.
    this.set({ cost: cost?.key ?? null, code: cost?.code ?? null, searchBands: false, errors });
    const notes = cost ? (await this.settled()).unused_notes : [];
    return { notes: this.state.panels.includes("prices") ? notes : [] };
  }

  /** @param {string} cost The key of a function that may soon be used. */
  inAdvance(cost) {
    return this.#views.inAdvance(this.source, { ...this.state, cost, searchBands: false });
  }

  /**
   * Show another golden set, with the settings that it last had.
   * @param {Source} source
   * @param {Settings} [settings]
   */
  useSource(source, settings = this.#left.get(source.key) ?? source.settings) {
    if (source !== this.source) this.#left.set(this.source.key, this.state.settings);
    this.source = source;
    this.#views.forgetShown();
    this.#views.forgetErrors();
    this.set({
      data: source.key,
      words: source.words,
      settings,
      errors: {},
      sample: 0,
      playing: false,
    });
  }

  /**
   * Show a user's file, in place of the last one.
   * @param {Source} source
   * @param {Settings} settings
   */
  useOwnFile(source, settings) {
    this.sources = [...this.sources.filter(({ scenario }) => scenario), source];
    this.useSource(source, settings);
  }

  /** @param {Source} source @returns {Settings} Those that it has, or had when it was last shown. */
  settingsOf(source) {
    if (source === this.source) return this.state.settings;
    return this.#left.get(source.key) ?? source.settings;
  }

  /** @returns {Promise<View>} The view, once it has caught up with the state. */
  settled() {
    return this.#views.settled();
  }

  #endWait() {
    clearTimeout(this.#timer);
    [this.#timer, this.#overdue] = [0, false];
  }

  #showWait() {
    if (!this.#views.stale && this.#views.progress === null) {
      this.#endWait();
    } else {
      this.#timer ||= window.setTimeout(() => {
        this.#overdue = true;
        this.#draw();
      }, NOTICEABLE);
    }
    this.#notice();
  }

  #draw() {
    this.#showWait();
    if (!this.#views.stale) this.#answered = this.state;
    const { view } = this;
    for (const paint of this.#painters) paint(view);
  }

  /**
   * A function that worked until a box changed is kept, since "0" may be on its way to "0.5".
   * @param {PythonError} error
   */
  #boxAtFault(error) {
    if (isBoxed(error)) return error.field;
    const [before, now] = [this.#answered, this.state];
    const hasWorked = before?.cost === now.cost && before.data === now.data;
    if (error.kind !== "input" || error.field !== "cost" || !hasWorked) return null;
    const boxes = this.settingNames.filter((name) => name !== "threshold" && name !== "band");
    return boxes.find((name) => before.settings[name] !== now.settings[name]);
  }

  /** @param {PythonError} error */
  #fail(error) {
    const box = this.#boxAtFault(error);
    if (box) {
      const lead = isBoxed(error) ? "" : "Your function fails with this value: ";
      this.#refused = box;
      this.set({ errors: { ...this.state.errors, [box]: lead + error.message } });
    } else if (this.state.cost) {
      this.set({ cost: null, code: null, searchBands: false });
      for (const listener of this.#costListeners) listener(error);
    } else {
      this.#draw();
    }
  }
}

/** @param {PythonError} error Whether Python refused the value of one box. */
const isBoxed = ({ kind, field }) => kind === "input" && Boolean(field) && field !== "cost";

/** @param {Source} source One of the site's own scenarios. */
export function provide({ key, asset: name = "", columns }) {
  python.provide(key, async () => {
    await python.call("explorer.load", { data: key, name, columns }, { bytes: await asset(name) });
  });
}
