// Stands in for the bridge. It answers when it is told to, in any order, and every part of an
// answer spells out the request that it answers.
import { PythonError } from "../../static/python/error.js";

/** Let every promise that can settle do so. */
export const pause = () => new Promise(setImmediate);

export const searchOf = ({ data, cost, settings }) => `${data}, ${cost}, ${settings.fn_cost}`;
export const policyOf = ({ threshold, band }) => `${threshold} ± ${band || 0}`;

export const fixedPart = (args) => ({
  fixedFor: searchOf(args),
  fixedPanels: args.panels,
  histograms: args.data,
  curve: { y: [searchOf(args)] },
});

export const movingPart = (args, policy = args.settings) => ({
  movingFor: searchOf(args),
  movingPanels: args.panels,
  policy: policyOf(policy),
});

const CALLS = {
  "explorer.fixed": fixedPart,
  "explorer.moving": movingPart,
  "explorer.first_look": (args) => ({
    ...fixedPart(args),
    ...movingPart(args),
    curve: { y: [] },
    rough: true,
  }),
  "explorer.stops": ({ thresholds, band, ...args }) =>
    thresholds.map((threshold) => movingPart(args, { threshold, band })),
  "explorer.stability": (args) => ({ stability: searchOf(args) }),
};

export class FakePython {
  /** The calls that have had no reply, oldest first. */
  pending = [];
  /** The name of every call so far. */
  asked = [];

  call(name, args, { lane, signal, onProgress }) {
    this.asked.push(name.replace("explorer.", ""));
    return new Promise((resolve, reject) => {
      const call = { name, args: structuredClone(args), lane, onProgress, resolve, reject };
      // As in the real queue, a call that is replaced may be on its last step, and still answer.
      for (const other of this.pending) if (other.lane === lane) other.replaced = true;
      this.pending.push(call);
      signal?.addEventListener("abort", () => this.fail(call, "cancelled"));
    });
  }

  answer(call = this.pending[0]) {
    this.#remove(call).resolve(CALLS[call.name](call.args));
    return pause();
  }

  fail(call, kind) {
    this.#remove(call).reject(new PythonError(kind, `It was ${kind}.`));
    return pause();
  }

  /** Answer everything, and whatever that leads to. `pick` chooses each next call. */
  async drain(pick = (calls) => calls[0]) {
    await pause();
    for (let replies = 0; this.pending.length; replies++) {
      if (replies > 500) throw new Error("The page never stops asking.");
      await this.answer(pick(this.pending));
    }
  }

  #remove(call) {
    this.pending = this.pending.filter((other) => other !== call);
    return call;
  }
}
