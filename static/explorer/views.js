// Turns an explorer's state into a view. After every change of state, and every reply, it does
// the same two things: show the newest state whose parts are at hand, and want what is lacking.

import { prebuiltFor } from "./prebuilt.js";
import { Replies } from "./replies.js";
import { asCall, requestsFor } from "./requests.js";

/**
 * @typedef {import("./types.js").Source} Source
 * @typedef {import("./types.js").View} View
 * @typedef {import("../python/error.js").PythonError} PythonError
 *
 * @typedef {object} Question A state, with the two places where its parts may be found.
 * @property {Source} source
 * @property {number | null} threshold
 * @property {import("./requests.js").Requests} requests
 * @property {import("./prebuilt.js").Prebuilt} [prebuilt]
 *
 * @typedef {{fixed: View, moving: View, isFirstLook?: boolean}} Parts
 * @typedef {Parts & {question: Question, ghost?: View}} Shown
 *
 * @typedef {object} Listener
 * @property {() => void} onChange A reply has changed the view.
 * @property {() => void} onWait The view is as it was, but the wait for the next has moved on.
 * @property {() => void} onComputed Python has worked out a view.
 * @property {(error: PythonError) => void} onError
 */

const TRAIL = 200; // How many states behind the newest a reply may be, and still be shown.
const DRAWING = { resamples_said: "Drawing a sample…" };

export class Views {
  /** @type {Question[]} From the one that is shown to the newest. */ #trail = [];
  /** @type {Shown | undefined} */ #shown;
  /** @type {{resolve(view: View): void, reject(error: Error): void}[]} */ #waiting = [];
  /** Whether the last change moved only the threshold or band, so that more may follow. */
  #dragging = false;
  /** Whether Python is to work out a view even if it is prebuilt, to be ready for the next. */
  #warmingUp = false;
  /** @type {View | undefined} The samples so far, which stay while the next is drawn. */
  #resamples;
  #replies;
  #built;
  #listener;
  /** A sleeping explorer leaves Python alone, even if that leaves its view stale. */
  asleep = false;

  /**
   * @param {import("./replies.js").Python} python
   * @param {string} lane
   * @param {import("./types.js").Built} built
   * @param {Listener} listener
   */
  constructor(python, lane, built, listener) {
    this.#built = built;
    this.#listener = listener;
    this.#replies = new Replies(python, lane, {
      onReply: (request) => this.#answered(request),
      onError: (error) => this.#failed(error),
      onProgress: listener.onWait,
    });
  }

  /** @returns {View} Every part of it answers the same state. */
  get view() {
    if (!this.#shown) return { histograms: this.#newest.source.prebuilt?.fixed.histograms };
    const { fixed, moving, ghost, question } = this.#shown;
    const { prebuilt, requests } = question;
    const comparison = prebuilt?.comparison ?? this.#replies.get(requests.comparison);
    return joined([
      fixed,
      moving,
      this.#slowPart(question),
      comparison,
      this.#resamples,
      { ghost },
    ]);
  }

  /** Whether the newest state has yet to get its whole view. */
  get stale() {
    return this.behind || Boolean(this.#shown?.isFirstLook);
  }

  /** Whether the view answers an older state than the newest. */
  get behind() {
    return this.#shown?.question.requests.moving.key !== this.#newest.requests.moving.key;
  }

  /** How far Python has come with a long job. */
  get progress() {
    return this.#replies.calls.find((call) => call.progress !== undefined)?.progress ?? null;
  }

  /** Why a part of the newest state's view will not come. */
  get error() {
    return this.#replies.calls.find((call) => call.error)?.error;
  }

  /** @returns {Promise<View>} The view, once it has caught up with the state. */
  settled() {
    if (!this.stale) return Promise.resolve(this.view);
    if (this.error) return Promise.reject(this.error);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /**
   * Take a new state. Whatever is at hand for it is in the view at once.
   * @param {Source} source
   * @param {import("./types.js").State} state
   */
  follow(source, state) {
    const requests = requestsFor(source, state, this.#built);
    const prebuilt = prebuiltFor(source, state, this.#built);
    const last = this.#trail.at(-1);
    if (source !== last?.source) [this.#trail, this.#shown] = [[], undefined];
    if (requests.moving.key !== last?.requests.moving.key) {
      this.#dragging = requests.fixed.key === last?.requests.fixed.key;
    }
    const question = { source, threshold: state.settings.threshold, requests, prebuilt };
    this.#trail = [...this.#trail.slice(-TRAIL), question];
    this.#update();
  }

  /**
   * The first call that a state would need, for a caller that can have it made along with its own.
   * @param {Source} source
   * @param {import("./types.js").State} state
   */
  inAdvance(source, state) {
    const { firstLook, fixed } = requestsFor(source, state, this.#built);
    const request = firstLook ?? fixed;
    /** @param {View} reply */
    const take = (reply) => this.#replies.take(request, reply);
    return { call: asCall(request), take };
  }

  /** Have the next `follow` begin a new picture, with no older view or ghost curve behind it. */
  forgetShown() {
    this.#trail = [];
  }

  /** Have the next `follow` ask again for what has failed. */
  forgetErrors() {
    this.#replies.forgetErrors();
  }

  /** Put Python to work, even if the view is prebuilt or has failed. */
  wake() {
    this.asleep = false;
    this.#warmingUp = true;
    this.forgetErrors();
    this.#update();
  }

  get #newest() {
    return this.#trail[this.#trail.length - 1];
  }

  #update() {
    this.#showNewestAtHand();
    const { resamples } = this.#newest.requests;
    this.#resamples = resamples && (this.#replies.get(resamples) ?? this.#resamples ?? DRAWING);
    this.#replies.want(this.asleep ? [] : this.#wanted(this.#newest));
    if (!this.stale) for (const { resolve } of this.#waiting.splice(0)) resolve(this.view);
  }

  /** Where a drag outruns Python, this lets the numbers follow a step behind. */
  #showNewestAtHand() {
    for (let place = this.#trail.length - 1; place >= 0; place--) {
      const question = this.#trail[place];
      const parts =
        this.#computedParts(question) ?? this.#prebuiltParts(question) ?? this.#firstLook(question);
      if (!parts) continue;
      const before = this.#shown;
      const isSameCurve =
        before?.isFirstLook && before.question.requests.fixed.key === question.requests.fixed.key;
      const ghost = isSameCurve ? before.ghost : ghostAfter(before, parts.fixed);
      this.#shown = { ...parts, question, ghost };
      this.#trail = this.#trail.slice(place);
      return;
    }
  }

  /** @type {(question: Question) => Parts | undefined} */
  #computedParts({ requests, source, threshold }) {
    const fixed = this.#replies.get(requests.fixed);
    const stop = source.axis.stops.indexOf(threshold ?? Number.NaN);
    const moving = this.#replies.get(requests.moving) ?? this.#replies.get(requests.stops)?.[stop];
    return fixed && moving && { fixed, moving };
  }

  /** @type {(question: Question) => Parts | undefined} */
  #firstLook({ requests }) {
    const whole = this.#replies.get(requests.firstLook);
    return whole && { fixed: whole, moving: {}, isFirstLook: true };
  }

  /**
   * A prebuilt view that lacks a panel stands in only until Python has filled that panel, or
   * else the panel would blink as a drag begins.
   * @type {(question: Question) => Parts | undefined}
   */
  #prebuiltParts({ prebuilt, requests }) {
    const outgrown = !prebuilt?.complete && this.#replies.get(requests.fixed) && !this.error;
    if (!prebuilt?.moving || outgrown) return undefined;
    return { fixed: prebuilt.fixed, moving: prebuilt.moving };
  }

  /** @type {(question: Question) => View | undefined} The view does not wait for this. */
  #slowPart({ requests, prebuilt }) {
    const call = this.#replies.callFor(requests.stability);
    const meanwhile = call && !call.error ? { stability: "Resampling…" } : undefined;
    return prebuilt?.stability ?? this.#replies.get(requests.stability) ?? meanwhile;
  }

  /**
   * What to have from Python, the most urgent first. The fixed part holds the search, which the
   * others reuse, so they wait for it.
   * @param {Question} question
   */
  #wanted(question) {
    const { requests, prebuilt } = question;
    const { fixed, moving, stops, resamples } = requests;
    const wanted = [];
    const covered = prebuilt?.complete && prebuilt.moving;
    if (!covered || this.#warmingUp) {
      if (!this.#replies.get(fixed)) wanted.push(requests.firstLook);
      wanted.push(fixed);
      if (this.#replies.get(fixed)) {
        if (!this.#computedParts(question)) wanted.push(moving);
        if (this.#dragging && !covered) wanted.push(stops);
      }
    }
    if (covered || this.#replies.get(fixed)) wanted.push(resamples);
    for (const slow of /** @type {const} */ (["comparison", "stability"])) {
      const isDue = covered || this.#replies.get(fixed) || this.#replies.callFor(requests[slow]);
      if (isDue && !prebuilt?.[slow]) wanted.push(requests[slow]);
    }
    return wanted.filter((request) => request !== undefined);
  }

  /** @param {import("./requests.js").Request} request */
  #answered({ name }) {
    const before = this.#shown;
    if (name === "moving") this.#warmingUp = false;
    this.#update();
    const isSame = this.#shown?.question === before?.question && name !== "first_look";
    if (this.stale && isSame) this.#listener.onWait();
    else this.#listener.onChange();
    if (name === "moving") this.#listener.onComputed();
  }

  /** @param {PythonError} error */
  #failed(error) {
    // Stop is aimed at a learner's code. A call that runs none was only in the way.
    const bystander = error.kind === "stopped" && !this.#newest.requests.fixed.args.cost;
    if (bystander) this.forgetErrors();
    this.#update();
    if (bystander) return this.#listener.onChange();
    for (const { reject } of this.#waiting.splice(0)) reject(error);
    this.#listener.onError(error);
  }
}

/**
 * The last curve that differed from the one that is about to be shown.
 * @type {(shown: Shown | undefined, fixed: View) => View | undefined}
 */
function ghostAfter(shown, { curve }) {
  const last = shown?.fixed.curve;
  if (!last || !curve) return undefined;
  return last === curve || String(last.y) === String(curve.y) ? shown.ghost : last;
}

/**
 * One view from its parts. Each part says what to hide of itself (`views/marks.py`).
 * @type {(parts: (View | undefined)[]) => View}
 */
function joined(parts) {
  /** @param {string} key */
  const all = (key) => Object.assign({}, ...parts.map((part) => part?.[key]));
  const marks = { without_answers: all("without_answers"), without_costs: all("without_costs") };
  return Object.assign({}, ...parts, marks);
}
