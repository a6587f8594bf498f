// Opening a golden set, and changing its columns. Nothing else changes until all the work is done,
// and then it changes at once. So an open that fails or is cancelled loses nothing.
import { one } from "../dom.js";
import { python } from "../python/bridge.js";
import { textOf } from "../record/request.js";
import { Form } from "./form.js";
import { leftAs } from "./left.js";
import { keptSettings } from "./settings.js";
import { release, Upload } from "./upload.js";

/**
 * @typedef {import("./types.js").Choice} Choice
 * @typedef {import("./types.js").OwnFile} OwnFile
 * @typedef {import("./types.js").StoredRecord} StoredRecord
 * @typedef {import("../python/bridge.js").PythonError} PythonError
 *
 * @typedef {object} Records
 * @property {() => StoredRecord | null} record
 * @property {(record: StoredRecord) => void} onRecord
 * @property {(file: File) => void} onUnlabelled For a file with only the open record's scores.
 */

export class Opener {
  /** @type {OwnFile | null} */
  own = null;
  /** @type {Upload | null} */
  #upload = null;
  /** @type {Promise<boolean>} Whether the present choice reads the file, once that is known. */
  #checked = Promise.resolve(false);
  #explorer;
  #records;
  #form;
  #closed;

  /**
   * @param {Document} page
   * @param {import("../explorer/explorer.js").Explorer} explorer
   * @param {Records} records
   * @param {import("./left.js").Left | null} closed The file that was open before a reload.
   */
  constructor(page, explorer, records, closed) {
    this.#closed = closed;
    this.#explorer = explorer;
    this.#records = records;
    this.#form = new Form(one(page, ".opener"), {
      onChange: (change) => this.#change(change),
      onUse: () => this.#use(),
      onClose: () => this.#end(),
    });
    const change = one(page, '[data-open="change"]');
    change.addEventListener("click", () => this.own && this.#open(this.own.file, this.own.choice));
    explorer.subscribe(() => {
      change.hidden = explorer.source !== this.own?.source;
    });
  }

  /** @param {File} file A golden set or a record, as the user has just given it. */
  take(file) {
    const record = this.#records.record();
    const again = file.name === this.#last?.name ? this.#last.columns : {};
    this.#open(file, record?.choice ?? again, record);
  }

  get #last() {
    return this.own ? leftAs(this.#explorer, this.own.source) : this.#closed;
  }

  /**
   * Read the open file again with a record's columns. The dialog waits only if it has to ask.
   * @param {StoredRecord} record
   */
  async readFor(record) {
    if (!this.own) return;
    const group = record.choice.group || this.own.choice.group;
    const { text } = this.own.choice;
    const checked = this.#open(this.own.file, { ...record.choice, group, text }, record);
    if ((await checked) && checked === this.#checked && !this.#form.isAsking) await this.#use();
  }

  /**
   * @param {File} file
   * @param {Choice} wanted How to read it, as far as it has those columns.
   * @param {StoredRecord | null} [record] The record that wants that.
   */
  #open(file, wanted, record = null) {
    this.#end();
    const upload = new Upload(file, this.#form.showProgress);
    this.#upload = upload;
    this.#form.open(file.name, file === this.own?.file ? this.own.agreedTo : "");
    python.retry();
    this.#checked = this.#attempt(upload, async () => {
      const bytes = await upload.read();
      const asked = { record: textOf(record), name: file.name };
      const isNew = record && file !== this.own?.file;
      if (isNew && (await upload.call("actions.unlabelled", asked, { bytes }))) {
        this.#form.close();
        this.#records.onUnlabelled(upload.file);
        return false;
      }
      if (!(await upload.hand(bytes))) {
        const stored = await upload.call("record.read", {}, { bytes });
        this.#form.close();
        this.#records.onRecord({ ...stored, name: file.name, bytes });
        return false;
      }
      const fitted = await upload.call("opener.fit", { choice: wanted });
      upload.said = fitted.choice;
      this.#form.showRecordNote(record ? fitted.for_record : "");
      return this.#check(upload);
    });
    return this.#checked;
  }

  /**
   * Start a piece of work, and end the last one. A failure shows in the dialog.
   * @param {Upload} upload
   * @param {(signal: AbortSignal) => Promise<boolean>} steps
   */
  async #attempt(upload, steps) {
    const signal = upload.nextStep();
    this.#form.begin();
    try {
      return await steps(signal);
    } catch (error) {
      if (!signal.aborted) this.#form.showError(/** @type {PythonError} */ (error));
      return false;
    } finally {
      if (!signal.aborted) this.#form.end();
    }
  }

  /** @param {Upload} upload */
  async #check(upload) {
    const form = this.#form;
    const preview = await upload.call("opener.preview", { choice: upload.said });
    [upload.choice, upload.names] = [preview.choice, preview.names];
    upload.answersFollowScore = preview.answers_follow_score;
    upload.said.where = preview.choice.where; // A new condition has been given a value.
    form.showPreview(preview);
    if (!upload.choice.score || !upload.choice.label) return false;
    const labels = await upload.call("opener.labels", { choice: upload.choice });
    upload.choice = { ...upload.choice, positive: labels.positive };
    form.showLabels(labels, upload.choice);
    form.showCheck(await upload.call("opener.check", { choice: upload.choice }), upload.choice);
    return true;
  }

  /** @param {Choice} change */
  #change(change) {
    const upload = this.#upload;
    if (!upload) return;
    const relabelled = ["score", "label", "predicted"].some((role) => role in change);
    const outdated = {
      ...(relabelled && { positive: null }),
      ...("score" in change && upload.answersFollowScore && { predicted: null }),
      ...("versus" in change && { versus_predicted: null }),
      ...((relabelled || "positive" in change) && { negative: null, negatives: [] }),
    };
    upload.said = "sheet" in change ? change : { ...upload.said, ...outdated, ...change };
    this.#form.showRecordNote("");
    this.#checked = this.#attempt(upload, () => this.#check(upload));
  }

  async #use() {
    const [upload, awaited] = [this.#upload, this.#checked];
    if (!upload || !(await awaited) || awaited !== this.#checked || !this.#form.isAgreed()) return;
    const using = Promise.resolve(false); // A second click must not open it twice.
    this.#checked = using;
    await this.#attempt(upload, async (signal) => {
      await upload.accept((source) => this.#show(upload, source, signal));
      return true;
    });
    if (this.#upload === upload && this.#checked === using) this.#checked = awaited;
  }

  /**
   * @param {Upload} upload
   * @param {import("../explorer/types.js").Source} source
   * @param {AbortSignal} signal
   */
  async #show(upload, source, signal) {
    const [explorer, last] = [this.#explorer, this.own];
    const { file, choice, names } = upload;
    source.columns = choice;
    const next = { file, choice, names, source, agreedTo: this.#form.agreedTo };
    const settings = this.#last ? keptSettings(this.#last, source) : source.settings;
    // The first search is the longest wait, so it is made while Cancel is still at hand.
    const request = { panels: [], data: source.key, words: source.words, settings };
    await upload.call("explorer.fixed", request).catch((error) => {
      if (error.kind !== "input") throw error; // The explorer says which setting does not fit.
    });
    signal.throwIfAborted();
    this.own = next;
    this.#form.close();
    explorer.useOwnFile(source, settings);
    if (last) release(last.source.key);
  }

  #end() {
    this.#upload?.end();
    this.#upload = null;
    this.#checked = Promise.resolve(false);
  }
}
