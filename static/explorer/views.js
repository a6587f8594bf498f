// Turns an explorer's state into a view: from what was prebuilt if it can, or else from Python.
import { python } from "../python/bridge.js";

/**
 * @typedef {import("./types.js").Source} Source
 * @typedef {import("./types.js").State} State
 * @typedef {import("./types.js").View} View
 * @typedef {import("../python/bridge.js").PythonError} PythonError
 */

const COST_TIME_LIMIT = 5000; // Milliseconds for which a learner's function may hold Python.

/**
 * The same text for the same settings, in whatever order they were given.
 * @param {Record<string, unknown>} settings
 */
const canonical = (settings) =>
  JSON.stringify(
    Object.entries(settings)
      .filter(([, value]) => value !== null)
      .sort(),
  );

/** @type {unknown[][]} The prebuilt columns of every explorer on the page, which they share. */
const columns = [];

export class Views {
  /** @type {View} */ #fixed = {};
  /** @type {View} */ #moving = {};
  /** @type {View} */ #slow = {};
  /** What each part of the view answers, or has been asked to answer. */
  #asked = { question: "", fixed: "", moving: "", stability: "", intervals: "" };
  #answered = "";
  /** @type {{key: string, views: View[]}} */ #stops = { key: "", views: [] };
  /** @type {[Source, State] | undefined} */ #latest;
  /** @type {AbortController | undefined} */ #slowJobs;
  #tickets = 0;
  #shownTicket = 0;
  /** Whether the view is older than the state, and how far Python has come with a long job. */
  stale = false;
  /** A sleeping explorer leaves Python alone, even if that leaves its view stale. */
  asleep = false;
  /** @type {number | null} */ progress = null;

  /**
   * @param {string} lane
   * @param {{panels: string[], rates: number[], columns: unknown[][]}} built What the prebuilt views were made with.
   * @param {Record<"onChange" | "onProgress" | "onComputed", () => void>
   *   & {onError(error: PythonError): void}} listener
   */
  constructor(lane, built, listener) {
    columns.push(...built.columns);
    this.lane = lane;
    this.built = built;
    this.listener = listener;
  }

  get view() {
    return { ...this.#fixed, ...this.#moving, ...this.#slow };
  }

  /**
   * Bring the view up to date. The listener hears when that takes Python.
   * @param {Source} source
   * @param {State} state
   * @param {boolean} [afresh] Ask Python, even if the answer is prebuilt or was asked for.
   */
  follow(source, state, afresh = false) {
    const { threshold, band, ...rest } = state.settings;
    const question = [source.key, state.cost, state.searchBands, canonical(rest)].join();
    const fixed = question + state.panels.join();
    const moving = fixed + JSON.stringify([threshold, band || 0]);
    if (this.#latest?.[0] !== source) {
      [this.#fixed, this.#moving] = [{ histograms: source.prebuilt?.fixed.histograms }, {}];
    }
    this.#latest = [source, state];
    if (afresh)
      this.#asked = { ...this.#asked, fixed: "", moving: "", stability: "", intervals: "" };
    if (question !== this.#asked.question) this.#forgetSlowParts(question);
    if (moving === this.#asked.moving) return;
    this.#asked.moving = moving;

    const prebuilt = this.#prebuilt(source, state);
    const complete = prebuilt && state.panels.every((panel) => this.#wasBuilt(panel));
    if (prebuilt && (complete || this.#answered !== fixed)) {
      this.#show(++this.#tickets, prebuilt.fixed, prebuilt.moving, complete ? fixed : "");
      if (complete) this.#asked.fixed = fixed;
      if (complete && !afresh) return;
    }
    const known = !afresh && this.#answered === fixed && this.#atStop(source, state, fixed);
    if (known) {
      this.#asked.fixed = fixed;
      this.#show(++this.#tickets, this.#fixed, known, fixed);
      return this.#askSlowParts(source, state);
    }
    const whole = afresh || this.#answered !== fixed;
    if (whole && !afresh && this.#asked.fixed === fixed) return; // Its answer will ask again.
    this.#asked.fixed = fixed;
    this.#ask(state, fixed, whole, !prebuilt);
  }

  /** @type {(state: State, fixed: string, whole: boolean, stale: boolean) => Promise<void>} */
  async #ask(state, fixed, whole, stale) {
    const [ticket, moving] = [++this.#tickets, this.#asked.moving];
    this.stale = stale;
    if (this.asleep) return;
    const answer = await this.#call("view", state, { panels: state.panels, whole });
    if (!answer || fixed !== this.#asked.fixed || !this.#latest) return;
    if (ticket > this.#shownTicket || whole) {
      this.#show(ticket, answer.fixed ?? this.#fixed, answer.moving, fixed);
    }
    if (whole && moving !== this.#asked.moving) {
      this.#asked.moving = ""; // The threshold moved on meanwhile.
      this.follow(...this.#latest);
    }
    this.#askSlowParts(...this.#latest);
    this.listener.onChange();
    this.listener.onComputed();
  }

  /** @type {(ticket: number, fixed: View, moving: View, answered: string) => void} */
  #show(ticket, fixed, moving, answered) {
    const before = this.#fixed;
    if (fixed !== before && before.curve && fixed.curve) {
      const same = JSON.stringify(before.curve.y) === JSON.stringify(fixed.curve.y);
      fixed = { ...fixed, ghost: same ? before.ghost : before.curve };
    }
    [this.#fixed, this.#moving, this.#answered] = [fixed, moving, answered];
    [this.#shownTicket, this.stale] = [ticket, false];
  }

  /**
   * The moving part at a stop, if it is at hand. The first move of a drag asks for every stop.
   * @type {(source: Source, state: State, fixed: string) => View | undefined}
   */
  #atStop({ axis: { stops } }, state, fixed) {
    const { threshold, band } = state.settings;
    if (Array.isArray(band) || this.asleep) return undefined;
    const key = fixed + (band || 0);
    if (this.#stops.key !== key) {
      const asked = { key, views: [] };
      this.#stops = asked;
      const more = { panels: state.panels, thresholds: stops };
      // It queues behind the view that is wanted now.
      queueMicrotask(async () =>
        Object.assign(asked.views, await this.#call("stops", state, more)),
      );
    }
    return this.#stops.views[stops.indexOf(threshold)];
  }

  /** @param {string} panel */
  #wasBuilt(panel) {
    return (
      this.built.panels.includes(panel) || ["cell", "record", "share", "limits"].includes(panel)
    );
  }

  /** @type {(source: Source, state: State) => {fixed: View, moving: View} | undefined} */
  #prebuilt({ prebuilt, settings: built }, { settings, cost }) {
    const place = prebuilt?.thresholds.indexOf(settings.threshold) ?? -1;
    /** @param {import("./types.js").Settings} each */
    const rest = (each) => canonical({ ...each, threshold: null, band: each.band || null });
    if (!prebuilt || place < 0 || cost || rest(settings) !== rest(built)) return undefined;
    const moving = Object.entries(prebuilt.moving).map(([key, column]) => [
      key,
      columns[column][place],
    ]);
    return { fixed: prebuilt.fixed, moving: Object.fromEntries(moving) };
  }

  /** @param {string} question */
  #forgetSlowParts(question) {
    this.#slowJobs?.abort();
    this.#slowJobs = new AbortController();
    this.#slow = {};
    Object.assign(this.#asked, { question, stability: "", intervals: "" });
  }

  /** The bootstrap runs apart, in slices, so that dragging stays live.
   * @type {(source: Source, state: State) => void} */
  #askSlowParts(source, state) {
    if (!state.panels.includes("uncertainty")) return;
    /** @type {(part: "stability" | "intervals", name: string, key: string) => Promise<void>} */
    const ask = async (part, name, key) => {
      if (this.#asked[part] === key || this.#fixed[part]) return; // It may be prebuilt.
      this.#asked[part] = key;
      const meanwhile = {
        stability: { stability: "Resampling…" },
        intervals: { intervals_table: undefined },
      };
      this.#slow = { ...this.#slow, ...meanwhile[part] };
      const answer = await this.#call(name, state, {}, this.#slowJobs?.signal);
      if (answer && this.#asked[part] === key) this.#slow = { ...this.#slow, ...answer };
      this.listener.onChange();
    };
    ask("stability", "stability", this.#asked.question);
    if (source.repeats_ids) ask("intervals", "id_intervals", this.#asked.moving);
  }

  /**
   * @param {string} name
   * @param {State} state
   * @param {object} more
   * @param {AbortSignal} [signal]
   * @returns {Promise<View | undefined>} Nothing, if it failed or a newer request replaced it.
   */
  async #call(name, { data, settings, words, cost, searchBands }, more, signal) {
    const request = { data, settings, words, cost, search_bands: searchBands, ...more };
    const { question } = this.#asked;
    let reported = false;
    try {
      return await python.call(
        `explorer.${name}`,
        { ...request, rates: this.built.rates },
        {
          lane: `${this.lane}:${name}`,
          signal,
          timeLimit: cost ? COST_TIME_LIMIT : undefined,
          onProgress: ({ share }) => {
            [reported, this.progress] = [true, share];
            this.listener.onProgress();
          },
        },
      );
    } catch (thrown) {
      const error = /** @type {PythonError} */ (thrown);
      const wanted = !["replaced", "cancelled"].includes(error.kind);
      if (wanted && question === this.#asked.question) this.listener.onError(error);
      return undefined;
    } finally {
      if (reported) {
        this.progress = null;
        this.listener.onChange();
      }
    }
  }
}
