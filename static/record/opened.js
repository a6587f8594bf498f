// A record that the user has opened, held against whichever golden set is in the explorer.
// The explorer takes the record's settings, so that its charts show what the verdict is about.
import { python } from "../python/bridge.js";
import { Banner } from "./banner.js";
import { guarded, superseded } from "./request.js";

/**
 * @typedef {import("../opener/types.js").StoredRecord} StoredRecord
 * @typedef {import("../explorer/types.js").Settings} Settings
 * @typedef {import("./banner.js").Check} Check
 */

/** @type {Check} */
const WAITING = {
  reasons: [
    "This record has its own cost function. It is in the cell, and has not run.",
    "Read it, then press Run to check the decision. Until then, the charts do not use it.",
  ],
  remedy: "show-code",
};
/** @type {Check} */
const CHECKING = { headline: "Checking the record…", reasons: [] };

/**
 * @param {HTMLElement} root
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../cell/cell.js").Cell} cell
 * @param {import("../opener/opener.js").Opener} opener
 */
export function mountOpened(root, explorer, cell, opener) {
  /** @type {StoredRecord | null} */
  let record = null;
  /** The check that is on show or on its way, with the data and cost function that it is for. */
  let asked = { data: "", cost: /** @type {string | null} */ (null), work: new AbortController() };
  /** The user's own settings, and the record's that took their place. */
  let applied = { data: "", before: /** @type {Settings} */ ({}), settings: "" };

  let onChange = () => {};

  const banner = new Banner(root, {
    "show-code": showCode,
    reread: () => record && opener.readFor(record),
    apply() {
      apply();
      if (record?.code && record.code !== explorer.state.code) showCode();
    },
    close,
  });

  function showCode() {
    cell.offer(record?.code ?? "", { insist: true });
    cell.focus();
  }

  /** The record's settings as the explorer has them now. No band and a band of 0 are the same. */
  function settingsNow() {
    const { settings } = explorer.state;
    return JSON.stringify({ ...settings, band: settings.band || 0 });
  }

  const isApplied = () =>
    applied.data === explorer.state.data && applied.settings === settingsNow();
  const showScope = () => banner.showScope(isApplied() && explorer.state.code === record?.code);

  function apply() {
    if (!record) return;
    const { data, settings, code } = explorer.state;
    const before = isApplied() ? applied.before : settings;
    if (code !== null && code !== record.code) explorer.useCost(null);
    explorer.set({ playing: false });
    explorer.update(record.settings);
    applied = { data, before, settings: settingsNow() };
    showScope();
  }

  function close() {
    record = null;
    asked.work.abort();
    banner.close();
    onChange();
    if (isApplied()) explorer.useSource(explorer.source, applied.before);
    explorer.root.querySelector("input")?.focus();
  }

  function follow() {
    if (!record) return;
    const { data, cost, code } = explorer.state;
    const ownCost = record.code !== null && record.code === code ? cost : null;
    // A verdict stays when the user goes on to other code.
    if (data !== asked.data || (ownCost && ownCost !== asked.cost)) ask(record, ownCost);
    showScope();
  }

  /**
   * @param {StoredRecord} stored
   * @param {string | null} cost The key of the record's function, if the user has run it.
   * @param {boolean} [mayReread] Whether to read the user's file again, if that is all it takes.
   */
  async function ask(stored, cost, mayReread = false) {
    const { state, source } = explorer;
    const { data, words } = state;
    const isNewData = data !== asked.data;
    asked.work.abort();
    asked = { data, cost, work: new AbortController() };
    const { signal } = asked.work;
    const options = { bytes: stored.bytes, signal, onProgress: banner.showProgress };
    banner.show(CHECKING);
    try {
      const names = source === opener.own?.source ? opener.own.names : null;
      const mismatch = await python.call("record.mismatch", { data, names }, options);
      if (mismatch) {
        const { reason, readable } = mismatch;
        banner.show({ reasons: [reason], remedy: readable ? "reread" : undefined });
        if (readable && mayReread) opener.readFor(stored);
        return;
      }
      if (isNewData || applied.data !== data) apply();
      if (stored.code !== null && !cost) return banner.show(WAITING);
      const limit = guarded({ ...state, cost });
      banner.show(
        await python.call("record.compare", { data, words, cost }, { ...options, ...limit }),
      );
      showScope();
      if (cost) banner.reveal(); // The user is at the cell, where they pressed Run.
    } catch (error) {
      if (signal.aborted) return;
      banner.show(
        superseded(error) ? WAITING : { reasons: [/** @type {Error} */ (error).message] },
      );
    }
  }

  explorer.subscribe(follow);
  return {
    get record() {
      return record;
    },

    /** @param {() => void} listener Hears when a record opens or closes. */
    subscribe(listener) {
      onChange = listener;
    },

    /** @param {StoredRecord} stored */
    open(stored) {
      const code = stored.code?.replace(/\r\n?/g, "\n") ?? null;
      record = { ...stored, code };
      const isRunning = code === explorer.state.code;
      banner.open(record);
      onChange();
      if (code !== null && !isRunning) cell.offer(code, { insist: true });
      asked.data = "";
      ask(record, isRunning ? explorer.state.cost : null, true);
    },
  };
}
