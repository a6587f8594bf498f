// "Give each row its action": for the open data, or for another file, which needs no labels.
// The rule is the explorer's. Another file gets the rule of the open record, if there is one.
import { one, setText } from "../dom.js";
import { download } from "../download.js";
import { asset } from "../python/assets.js";
import { python } from "../python/bridge.js";
import { requestOf, superseded, textOf } from "./request.js";
import { Working } from "./working.js";

/**
 * @typedef {import("../opener/types.js").StoredRecord} StoredRecord
 * @typedef {import("./working.js").Watch} Watch
 */

/**
 * @param {HTMLElement} root
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {{ownFile(): File | null, record(): StoredRecord | null}} open
 */
export function mountActions(root, explorer, open) {
  /** @type {<T extends Element = HTMLElement>(name: string) => T} */
  const part = (name) => one(root, `[data-part="${name}"]`);
  /** @type {HTMLInputElement} */
  const picker = part("file");
  const working = new Working(root);
  /** @type {File | null} */
  let other = null;
  let { data } = explorer.state;
  /** The rule and the file that the status is about, and those that the description is about. */
  let [subject, described] = ["", ""];

  const openName = () => open.ownFile()?.name ?? explorer.source.asset ?? "";
  const fileName = () => other?.name ?? openName();
  const record = () => other && open.record();
  const question = () => ({ request: requestOf(explorer.state), record: textOf(record()) });
  const mistake = () => (record() ? undefined : Object.values(explorer.state.errors)[0]);

  async function follow() {
    if (data !== explorer.state.data) [data, other] = [explorer.state.data, null];
    const { threshold, band, accept_or_review } = explorer.state.settings;
    const rule = textOf(record()) ?? [threshold, band, accept_or_review, mistake()];
    const now = JSON.stringify([data, fileName(), Boolean(other), rule]);
    if (now !== subject) working.clear();
    subject = now;
    part("back").hidden = !other;
    setText(part("back"), `Back to ${openName()}`);
    if (!explorer.state.panels.includes("record") || now === described) return;
    described = now;
    try {
      const found = await python.call("actions.describe", question(), { lane: "actions:describe" });
      if (now !== described) return;
      const whose = record() ? `the rule in ${record()?.name}: ${found.rule}` : "the rule above.";
      const offer = other ? "" : " Another file needs only the scores, and no labels.";
      setText(part("about"), `The rows of ${fileName()} as CSV, by ${whose}${offer}`);
      setText(part("some"), found.label);
    } catch (error) {
      if (now !== described || superseded(error)) return;
      described = "";
      setText(part("about"), /** @type {Error} */ (error).message);
    }
  }

  /** @param {"all" | "some" | "count"} wanted @param {Watch} watch */
  async function make(wanted, watch) {
    const [asked, name, file] = [question(), fileName(), other ?? open.ownFile()];
    const fault = mistake();
    if (fault) return fault;
    working.say(`Reading ${name}…`);
    python.retry();
    if (file) await python.call("actions.measure", { size: file.size }, watch);
    const bytes = file ? new Uint8Array(await file.arrayBuffer()) : await asset(name);
    const { only = null } = wanted === "some" ? await python.call("actions.describe", asked) : {};
    const said = await python.call("actions.make", { ...asked, name, only }, { bytes, ...watch });
    const content = await python.call("actions.take", {}, watch);
    if (wanted === "count") return said;
    const made = `${name.replace(/\.\w+(\.gz)?$/, "")}-${only ?? "actions"}.csv`;
    download(made, content, "text/csv");
    return `${made} is in your downloads. ${said}`;
  }

  /** Turn to another file, and say what the rule makes of it. @param {File} file */
  function take(file) {
    other = file;
    root.closest("details")?.setAttribute("open", "");
    follow();
    part("all").focus({ preventScroll: true });
    root.scrollIntoView({ block: "center" });
    working.run(part("all"), (watch) => make("count", watch));
  }

  for (const wanted of /** @type {const} */ (["all", "some"])) {
    const button = part(wanted);
    button.addEventListener("click", () => working.run(button, (watch) => make(wanted, watch)));
  }
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) take(picker.files[0]);
    picker.value = ""; // The same file may be chosen again.
  });
  part("back").addEventListener("click", () => {
    other = null;
    part("all").focus(); // This button is about to go.
    follow();
  });
  root.removeAttribute("disabled");
  explorer.subscribe(follow);
  follow();
  return { take, follow };
}
