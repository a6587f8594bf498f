// Python's replies, each stored under the key of its request. A reply can only be found by
// asking its own question, so it does no harm however late it comes.
import { asCall } from "./requests.js";

/**
 * @typedef {import("./requests.js").Request} Request
 * @typedef {import("../python/error.js").PythonError} PythonError
 * @typedef {Pick<typeof import("../python/bridge.js").python, "call">} Python
 *
 * @typedef {object} Call The newest request of one name, from when it is sent until it is answered.
 * @property {string} key
 * @property {AbortController} controller
 * @property {number} [progress]
 * @property {PythonError} [error] A call that failed stays, so that it is not sent again unasked.
 *
 * @typedef {object} Listener
 * @property {(request: Request) => void} onReply
 * @property {(error: PythonError) => void} onError Hears only of requests that are still wanted.
 * @property {() => void} onProgress
 */

const KEPT = 8; // Replies kept for each name of request. The least recently wanted goes first.
const COST_TIME_LIMIT = 5000; // Milliseconds for which a learner's function may hold Python.

export class Replies {
  /** @type {Map<string, Map<string, any>>} By name, then by key. */ #kept = new Map();
  /** @type {Map<string, Call>} By name. */ #calls = new Map();
  #python;
  #lane;
  #listener;

  /**
   * @param {Python} python
   * @param {string} lane Keeps these calls apart from those of other explorers.
   * @param {Listener} listener
   */
  constructor(python, lane, listener) {
    this.#python = python;
    this.#lane = lane;
    this.#listener = listener;
  }

  /** @param {Request} [request] @returns {any} Its reply, if that is at hand. */
  get(request) {
    return request && this.#kept.get(request.name)?.get(request.key);
  }

  /** @param {Request} [request] @returns {Call | undefined} Its call, under way or failed. */
  callFor(request) {
    const call = request && this.#calls.get(request.name);
    return call?.key === request?.key ? call : undefined;
  }

  /** @returns {Call[]} */
  get calls() {
    return [...this.#calls.values()];
  }

  /**
   * Send those of these requests that are new, and give up all others.
   * @param {Request[]} requests At most one of each name.
   */
  want(requests) {
    const lacking = [];
    for (const request of requests) {
      if (this.get(request)) this.#keep(request, this.get(request));
      else lacking.push(request);
    }
    for (const [name, call] of this.#calls) {
      if (lacking.some((request) => request.name === name)) continue;
      call.controller.abort();
      this.#calls.delete(name);
    }
    for (const request of lacking) if (!this.callFor(request)) this.#send(request);
  }

  /**
   * Keep a request's reply, and its rider's if that came too.
   * @param {Request} request
   * @param {any} reply
   * @returns {Request} The last that it answers.
   */
  take(request, reply) {
    if (!request.rider || !reply.moving) {
      this.#keep(request, reply);
      return request;
    }
    const { moving, ...fixed } = reply;
    this.#keep(request, fixed);
    this.#keep(request.rider, moving);
    return request.rider;
  }

  /** Let the next `want` send again what has failed. */
  forgetErrors() {
    for (const [name, call] of this.#calls) if (call.error) this.#calls.delete(name);
  }

  /**
   * The call replaces the last in its lane, whose reply still comes if it was nearly done.
   * @param {Request} request
   */
  async #send(request) {
    const [{ name, key }, { args }] = [request, asCall(request)];
    let answered = request;
    /** @type {Call} */
    const call = { key, controller: new AbortController() };
    this.#calls.set(name, call);
    try {
      const reply = await this.#python.call(`explorer.${name}`, args, {
        lane: `${this.#lane}:${name}`,
        signal: call.controller.signal,
        timeLimit: args.cost ? COST_TIME_LIMIT : undefined,
        onProgress: ({ share }) => {
          call.progress = share;
          this.#listener.onProgress();
        },
      });
      answered = this.take(request, reply);
    } catch (error) {
      call.progress = undefined;
      call.error = /** @type {PythonError} */ (error);
      if (this.#calls.get(name) === call) this.#listener.onError(call.error);
      return;
    }
    if (this.#calls.get(name) === call) this.#calls.delete(name);
    this.#listener.onReply(answered);
  }

  /** @type {(request: Request, reply: unknown) => void} */
  #keep({ name, key }, reply) {
    const kept = this.#kept.get(name) ?? new Map();
    this.#kept.set(name, kept);
    kept.delete(key); // A Map keeps its order, so this makes it the newest.
    kept.set(key, reply);
    const [oldest] = kept.keys();
    if (kept.size > KEPT) kept.delete(oldest);
  }
}
