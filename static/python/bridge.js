// The page's one way to Python. The page owns all state, so Python can be replaced at any time:
// a new one asks for what it lacks, and the call is made again.
import { asset, manifest, readAsset } from "./assets.js";
import { PythonError } from "./error.js";
import { Host } from "./host.js";
import { Queue } from "./queue.js";

export { PythonError };

/**
 * @typedef {import("./assets.js").Progress} Progress
 * @typedef {import("./host.js").Status} Status
 *
 * @typedef {object} Options
 * @property {Uint8Array} [bytes] Arrives as the keyword `content`.
 * @property {string} [lane] A newer call in the same lane replaces this one.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {(data: any) => void} [onTell] Hears what the call gives to `cutline.browser.tell`.
 * @property {AbortSignal} [signal]
 * @property {number} [timeLimit] Milliseconds for which it may hold Python without a pause.
 */

const MOST_TRIES = 12; // A call that still lacks something after this many will never have it.

const host = new Host();
const queue = new Queue(host);
/** @type {Map<string, () => Promise<unknown>>} */
const providers = new Map();
/** @type {Map<string, Promise<unknown>>} */
const providing = new Map();
/** @type {Map<string, (reason: PythonError) => void>} How to withdraw each lane's newest call. */
const lanes = new Map();
let calls = 0;

/**
 * Run a function of `cutline.browser.calls`: "explorer.fixed" is `fixed` in `calls/explorer.py`.
 * @param {string} name
 * @param {object} [args] Its keyword arguments.
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
function call(name, args = {}, { lane, signal, ...options } = {}) {
  const request = { id: ++calls, name, args: JSON.stringify(args), ...options };
  /** @type {PythonError | undefined} */
  let withdrawn;
  /** @param {PythonError} reason */
  const withdraw = (reason) => {
    withdrawn = reason;
    queue.withdraw(request, reason);
  };

  async function run() {
    start();
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (withdrawn) throw withdrawn;
      const { value, error, missing, module } = await queue.run(request);
      if (error) throw new PythonError(error.kind, error.message, error.field);
      if (missing) await supply(missing);
      else if (module) await load([module], options.onProgress);
      else return value;
    }
    throw new PythonError("crashed", "Python could not be given what it needs.");
  }

  return new Promise((resolve, reject) => {
    const cancel = () => {
      withdraw(new PythonError("cancelled", "Cancelled."));
      reject(withdrawn);
    };
    if (signal?.aborted) return cancel();
    signal?.addEventListener("abort", cancel);
    if (lane) {
      lanes.get(lane)?.(new PythonError("replaced", "A newer request replaced this one."));
      lanes.set(lane, withdraw);
    }
    run()
      .then(resolve, reject)
      .finally(() => {
        signal?.removeEventListener("abort", cancel);
        if (lane && lanes.get(lane) === withdraw) lanes.delete(lane);
      });
  });
}

/**
 * Run a key's provider, once for all the calls that wait for it.
 * @param {string} key
 */
function supply(key) {
  const provider = providers.get(key);
  if (!provider) throw new PythonError("unavailable", `The page no longer has ${key}.`);
  if (!providing.has(key))
    providing.set(
      key,
      provider().finally(() => providing.delete(key)),
    );
  return providing.get(key);
}

/**
 * Fetch and install what these modules need. Other calls go on while it downloads.
 * @param {string[]} names
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<string[]>} The names that the site does not bundle.
 */
async function load(names, onProgress) {
  /** @type {Record<"packages" | "wheels" | "archives" | "parts" | "unknown", string[]>} */
  const { packages, wheels, archives, parts, unknown } = await call("modules.plan", { names });
  const assets = [...archives, ...parts, ...wheels];
  if (!assets.length) return unknown;
  const label = `Loading ${packages.join(", ") || "more of Python"}`;
  const total = assets.reduce((sum, name) => sum + manifest[name].size, 0);
  let received = 0;
  /** @param {Uint8Array} chunk */
  const count = (chunk) => {
    received += chunk.length;
    onProgress?.({ share: received / total, label });
  };
  onProgress?.({ share: 0, label });
  /** @type {(how: string, name: string, turn?: Promise<unknown>) => Promise<void>} */
  const add = async (how, name, turn) => {
    await Promise.all([readAsset(name, count), turn]);
    await call(how, { name }, { bytes: await asset(name) });
  };
  // Python unpacks each file while the others download. Parts need the standard library.
  const library = Promise.all(archives.map((name) => add("modules.add_archive", name)));
  await Promise.all([
    library,
    ...parts.map((name) => add("modules.add_part", name, library)),
    ...wheels.map((name) => readAsset(name, count)),
  ]);
  if (packages.length) await call("modules.install", { packages });
  return unknown;
}

function start() {
  if (host.status.state === "idle") host.replace();
}

export const python = {
  call,
  load,
  start,

  /** Start again after a failure. */
  retry() {
    if (host.status.state === "failed") host.replace();
  },

  /** End the worker now. The call that held it rejects; the others go to the next worker. */
  stop() {
    queue.interrupt(new PythonError("stopped", "Stopped."));
  },

  /** Free Python soon, if it is in a long step of a call that was cancelled. */
  reclaim() {
    queue.reclaim();
  },

  /**
   * Say how to hand Python what it holds under a key, whenever it finds that missing.
   * @param {string} key
   * @param {() => Promise<unknown>} provider
   */
  provide(key, provider) {
    providers.set(key, provider);
  },

  /** Take a key's provider away. A call that still needs it counts as replaced. @param {string} key */
  withhold(key) {
    providers.set(key, () => Promise.reject(new PythonError("replaced", "Withdrawn.")));
  },

  /**
   * Hear Python's status now, and whenever it changes. Returns a function that ends this.
   * @param {(status: Status) => void} watcher
   */
  watch(watcher) {
    host.watchers.add(watcher);
    watcher(host.status);
    return () => void host.watchers.delete(watcher);
  },
};
