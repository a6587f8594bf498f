// Opening a golden set by picker, drop or paste. Until the user confirms, nothing else changes.
import { one } from "../dom.js";
import { python } from "../python/bridge.js";
import { Form } from "./form.js";

/** @typedef {import("./form.js").Choice} Choice */

/**
 * @param {Document} page
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {{onRecord(bytes: Uint8Array, name: string): unknown}} listener
 */
export function mountOpener(page, explorer, { onRecord }) {
  const form = new Form(one(page, ".opener"), { onChange, onUse, onClose });
  /** @type {Choice} */
  let choice = {};
  let work = new AbortController();
  /** @type {Promise<unknown>} Whether the present choice reads the file, once that is known. */
  let checked = Promise.resolve(false);
  /** @type {() => Promise<boolean>} */
  let take;
  let opened = 0;

  /**
   * Start a piece of work, and end the last one. A failure shows in the dialog.
   * @param {(call: (name: string, args: object) => Promise<any>) => Promise<unknown>} steps
   */
  async function attempt(steps) {
    work.abort();
    work = new AbortController();
    const { signal } = work;
    const options = { signal, onProgress: form.showProgress };
    form.begin();
    try {
      return await steps((name, args) => python.call(`opener.${name}`, args, options));
    } catch (error) {
      if (!signal.aborted) form.showError(/** @type {Error} */ (error).message);
      return false;
    } finally {
      if (!signal.aborted) form.end();
    }
  }

  /** @param {(name: string, args: object) => Promise<any>} call */
  async function check(call) {
    const preview = await call("preview", { choice });
    choice = preview.choice;
    form.showPreview(preview);
    if (!choice.score || !choice.label) return false;
    const labels = await call("labels", { choice });
    choice = { ...choice, positive: labels.positive };
    form.showLabels(labels, choice);
    form.showCheck(await call("check", { choice }), choice);
    return true;
  }

  /** @param {File} file */
  function open(file) {
    choice = {};
    form.open(file.name);
    python.retry();
    checked = attempt(async (call) => {
      const { signal } = work;
      await call("measure", { size: file.size });
      const bytes = new Uint8Array(await file.arrayBuffer());
      take = () =>
        python.call(
          "opener.take",
          { name: file.name, sheet: choice.sheet ?? null },
          { bytes, onProgress: form.showProgress },
        );
      python.provide("upload", take);
      if (await take()) return check(call);
      if (signal.aborted) return false;
      form.close();
      onRecord(bytes, file.name);
      return false;
    });
  }

  /** @param {Choice} change */
  function onChange(change) {
    const relabelled = ["score", "label", "predicted"].some((role) => role in change);
    choice =
      "sheet" in change ? change : { ...choice, ...(relabelled && { positive: null }), ...change };
    checked = attempt(async (call) => {
      if ("sheet" in change) await take();
      return check(call);
    });
  }

  async function onUse() {
    const awaited = checked;
    if (!(await awaited) || awaited !== checked || !form.isAgreed()) return;
    checked = Promise.resolve(false); // A second click must not open it twice.
    const [replaces, data] = [`data:file ${opened}`, `data:file ${opened + 1}`];
    const used = await attempt(async (call) => {
      const bytes = await call("accept", { choice, data, replaces });
      opened += 1;
      python.provide(data, () => python.call("opener.restore", { data }, { bytes }));
      await explorer.useData({ key: data });
      python.provide(replaces, async () => {}); // Which frees the last file's columns.
      form.close();
      return true;
    });
    if (!used) checked = awaited;
  }

  function onClose() {
    work.abort();
    take = async () => false;
    python.provide("upload", take);
    python.call("opener.release").catch(() => {}); // Without a Python, there is nothing to release.
  }

  /** @type {HTMLInputElement} */
  const picker = one(page, '[data-open="file"]');
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = ""; // The same file may be chosen again.
  });
  page.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  /** @param {DragEvent} event */
  const onDrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation(); // Or the editor would take the file for code.
    open(file);
  };
  page.addEventListener("drop", onDrop, { capture: true });
  page.addEventListener("paste", (event) => {
    const typing = /** @type {Element} */ (event.target).closest?.(
      'textarea, [contenteditable], input[type="number"]',
    );
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A spreadsheet puts a picture of its cells beside their text, so text comes first.
    const file = text.trim().includes("\n")
      ? new File([text], "Pasted cells")
      : event.clipboardData?.files[0];
    if (file && !typing) open(file);
  });
}
