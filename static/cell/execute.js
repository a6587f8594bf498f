// One run of a cell's code in Python: load what it imports, then run it under a time limit.

import { PythonError, python } from "../python/bridge.js";

/**
 * @typedef {import("./output.js").Result} Result
 * @typedef {import("../python/assets.js").Progress} Progress
 *
 * @typedef {object} Request
 * @property {string} code
 * @property {string} data The key of the golden set.
 * @property {object} settings
 * @property {string | null} check
 * @property {string | null} key Where Python is to hold the code's cost function.
 *
 * @typedef {object} Watch
 * @property {AbortSignal} [signal] Stops the run.
 * @property {(status: string) => void} [onStatus]
 * @property {(printed: string) => void} [onPrint] Hears all that has been printed so far.
 */

/**
 * Run code. Whatever happens, the result says so: this never rejects.
 * @param {Request} request
 * @param {Watch} [watch]
 * @returns {Promise<Result>}
 */
export async function execute(request, { signal, onStatus, onPrint } = {}) {
  /** @type {Result} */
  const partial = {};
  let holdsPython = false;
  let reminder = 0;
  let isOver = false; // Downloads go on after a Stop or a failure, and must then keep quiet.
  // Code that is running listens to nothing, so the only way to end it is to end its worker.
  const stop = () => holdsPython && signal?.aborted && python.stop();

  /** @param {{started?: true} & Result} told */
  function onTell({ started, printed, fault }) {
    if (started) {
      holdsPython = true;
      partial.printed = "";
      onStatus?.("Running…");
      reminder ||= setTimeout(() => onStatus?.("Still running. Press Stop to end it."), 2000);
      stop();
    }
    if (printed) {
      partial.printed += printed;
      onPrint?.(partial.printed ?? "");
    }
    if (fault) partial.fault = fault;
  }

  /** @param {string} status */
  const say = (status) => void (isOver || onStatus?.(status));
  /** @param {Progress} progress */
  const onProgress = ({ label, share }) => say(`${label}… ${10 * Math.floor(10 * share)}%`);

  signal?.addEventListener("abort", stop);
  try {
    await unlessAborted(prepare(request.code, onProgress, say), signal);
    const timeLimit = await python.call("cell.time_limit", { data: request.data }, { signal });
    return await python.call("cell.run", request, { signal, onTell, onProgress, timeLimit });
  } catch (error) {
    return { fault: explain(/** @type {PythonError} */ (error)), ...partial };
  } finally {
    isOver = true;
    clearTimeout(reminder);
    signal?.removeEventListener("abort", stop);
  }
}

/** @param {string} code @param {(progress: Progress) => void} onProgress @param {Watch["onStatus"]} onStatus */
async function prepare(code, onProgress, onStatus) {
  python.retry();
  /** @type {string[]} */
  const modules = await python.call("cell.needs", { code });
  const lacking = await python.load(modules, onProgress);
  if (modules.some((name) => name.startsWith("matplotlib") && !lacking.includes(name))) {
    onStatus?.("Starting matplotlib…");
    await python.call("cell.start_plots");
  }
}

/** A download goes on after Stop, since the next run will want it. @param {Promise<void>} work @param {AbortSignal} [signal] */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(new PythonError("cancelled", "Cancelled.")));
    work.then(resolve, reject);
  });
}

/**
 * @param {Pick<PythonError, "kind" | "message">} error
 * @returns {import("./output.js").Fault}
 */
export function explain({ kind, message }) {
  const safe = "Your code and data are safe.";
  if (kind === "cancelled" || kind === "stopped") return { message: `Stopped. ${safe}` };
  if (kind === "timeout") {
    return {
      message: "Your code ran for too long, so it was stopped.",
      hint: `${message} Look for a loop that never ends. ${safe}`,
    };
  }
  if (kind === "crashed") return { message, hint: safe };
  if (kind === "unavailable") return { message, hint: "Press Run to try again." };
  return { message };
}
