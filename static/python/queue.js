// Decides whose turn it is. Python takes one step at a time, so the page always knows which call
// holds it, and can end that call by ending the worker.
import { PythonError } from "./error.js";

/**
 * @typedef {import("./interpreter.js").Reply} Reply
 *
 * @typedef {object} Call
 * @property {number} id
 * @property {string} name
 * @property {string} args As JSON.
 * @property {Uint8Array} [bytes]
 * @property {number} [timeLimit]
 * @property {(progress: import("./assets.js").Progress) => void} [onProgress]
 * @property {(data: any) => void} [onTell]
 *
 * @typedef {object} Turn
 * @property {Call} call
 * @property {(reply: Reply) => void} resolve
 * @property {(error: PythonError) => void} reject
 * @property {import("./interpreter.js").Interpreter} [pausedIn] Where its job waits.
 * @property {PythonError} [withdrawn] Why it gets no further step.
 */

const SPARE_AFTER = 300; // Milliseconds for which one step runs before a spare Python starts.
const GRACE = 300; // Milliseconds that a step which nobody waits for is given to end by itself.

export class Queue {
  #host;
  /** @type {Turn[]} */
  #waiting = [];
  /** @type {Turn | undefined} */
  #running;
  /** @type {number[]} */
  #timers = [];

  /** @param {import("./host.js").Host} host */
  constructor(host) {
    this.#host = host;
    host.watchers.add(() => this.#next());
  }

  /**
   * Run a call, in as many steps as it takes, to its last reply.
   * @param {Call} call
   * @returns {Promise<Reply>}
   */
  run(call) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ call, resolve, reject });
      this.#next();
    });
  }

  /**
   * Give a call no more steps. If the step that is running is its last, it still has its result.
   * @param {Call} call
   * @param {PythonError} reason
   */
  withdraw(call, reason) {
    if (this.#running?.call === call) this.#running.withdrawn = reason;
    const turn = this.#waiting.find((each) => each.call === call);
    if (!turn) return;
    this.#waiting.splice(this.#waiting.indexOf(turn), 1);
    turn.pausedIn?.drop(call.id);
    turn.reject(reason);
  }

  /**
   * End the worker and the call that holds it. The others start again in the next worker.
   * @param {PythonError} reason
   */
  interrupt(reason) {
    if (!this.#host.current?.isReady) return;
    this.#release()?.reject(reason);
    this.#host.replace();
  }

  /** End the worker, if a step of a withdrawn call goes on holding it. */
  reclaim() {
    const reason = this.#running?.withdrawn;
    if (reason) this.#timers.push(setTimeout(() => this.interrupt(reason), GRACE));
  }

  #release() {
    const turn = this.#running;
    this.#running = undefined;
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    return turn;
  }

  #next() {
    const { current, status } = this.#host;
    if (status.state === "failed") {
      const error = new PythonError("unavailable", status.message);
      for (const turn of this.#waiting.splice(0)) turn.reject(error);
    }
    if (this.#running || !current?.isReady) return;
    const turn = this.#waiting.shift();
    if (!turn) return;
    this.#running = turn;
    const { id, name, args, bytes, timeLimit, onTell } = turn.call;
    if (timeLimit) {
      // Only a learner's code has a time limit, and only it may need to be stopped.
      this.#timers.push(setTimeout(() => this.#host.prepareSpare(), SPARE_AFTER));
      this.#timers.push(setTimeout(() => this.interrupt(late(timeLimit)), timeLimit));
    }
    /** @type {import("./interpreter.js").Step} */
    const step =
      turn.pausedIn === current ? { step: "resume", id } : { step: "begin", id, name, args, bytes };
    current.run(step, onTell).then(
      (reply) => this.#answered(turn, reply),
      (error) => this.interrupt(error),
    );
  }

  /**
   * @param {Turn} turn
   * @param {Reply} reply
   */
  #answered(turn, reply) {
    const { error, share } = reply;
    if (error?.kind === "crashed") {
      console.debug(error.trace);
      return this.interrupt(new PythonError("crashed", error.message));
    }
    this.#release();
    if (share === undefined) turn.resolve(reply);
    else {
      turn.pausedIn = this.#host.current;
      this.#waiting.push(turn);
      if (turn.withdrawn) this.withdraw(turn.call, turn.withdrawn);
      else turn.call.onProgress?.({ share, label: "Working" });
    }
    this.#next();
  }
}

/** @param {number} limit */
function late(limit) {
  return new PythonError("timeout", `Python gave no answer in ${limit / 1000} seconds.`);
}
