// "Write down the decision": the rule that would be recorded, the user's reason, and the files.

import { all, element, one, setText } from "../dom.js";
import { download } from "../download.js";
import { python } from "../python/bridge.js";
import { reasonKey } from "../work/items.js";
import { followText } from "../work/text.js";
import { guarded, requestOf, superseded } from "./request.js";
import { Working } from "./working.js";

/**
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {import("../python/bridge.js").PythonError} PythonError
 * @typedef {import("./working.js").Watch} Watch
 * @typedef {{label: string, settings: object}} Move
 */

const NO_PLOTS = "This site was built without matplotlib. The record itself has the curve.";

/** @type {Record<string, {name: string, type: string, plot?: true}>} */
const FILES = {
  html: { name: "decision", type: "text/html" },
  json: { name: "decision", type: "application/json" },
  csv: { name: "sweep", type: "text/csv" },
  png: { name: "curve", type: "image/png", plot: true },
  svg: { name: "curve", type: "image/svg+xml", plot: true },
  pdf: { name: "curve", type: "application/pdf", plot: true },
};

/**
 * @param {ParentNode} page
 * @param {Explorer} explorer
 */
export function mountRecord(page, explorer) {
  const root = one(page, ".record");
  /** @type {<T extends Element = HTMLElement>(name: string) => T} */
  const part = (name) => one(root, `[data-part="${name}"]`);
  /** @type {HTMLInputElement[]} */
  const [reason, checkBy] = [part("reason"), part("check-by")];
  const working = new Working(root);
  const stem = () => explorer.source.scenario ?? explorer.source.title.replace(/\.\w+$/, "");
  let previewed = "";
  const showReason = followText(reason, () => reasonKey(stem()), part("saved"));

  /** @param {{rule: string, standing?: string, moves?: Move[]}} preview */
  function show({ rule, standing = "", moves = [] }) {
    setText(part("rule"), rule);
    setText(part("standing"), standing);
    /** @param {Move} move */
    const button = ({ label, settings }) => {
      const onclick = () => {
        explorer.update(settings);
        reason.focus(); // This button is about to go.
      };
      return element("button", { type: "button", onclick }, label);
    };
    part("moves").replaceChildren(...moves.map(button));
  }

  async function follow() {
    const { state } = explorer;
    showReason();
    const request = requestOf(state);
    const asked = JSON.stringify([request, state.errors]);
    if (!state.panels.includes("record") || asked === previewed) return;
    previewed = asked;
    const [mistake] = Object.values(state.errors);
    if (mistake) return show({ rule: mistake });
    try {
      await explorer.settled();
      if (asked !== previewed) return;
      const options = { lane: "record:preview", ...guarded(state) };
      const preview = await python.call("record.preview", { request }, options);
      if (asked === previewed) show(preview);
      checkBy.value ||= preview.check_by;
    } catch (error) {
      if (asked !== previewed || superseded(error)) return;
      show({ rule: /** @type {PythonError} */ (error).message });
    }
  }

  /** @param {string} kind @param {Watch} watch @returns {Promise<string>} What to say. */
  async function make(kind, { signal, onProgress }) {
    const { state } = explorer;
    const { name, type, plot } = FILES[kind];
    const file = `${stem()}-${name}.${kind}`;
    const [mistake] = Object.values(state.errors);
    if (mistake) return mistake;
    working.say(`Making ${file}…`);
    python.retry();
    if (plot) {
      if ((await python.load(["matplotlib"], onProgress)).length) return NO_PLOTS;
      await python.call("cell.start_plots", {}, { signal });
    }
    const notes = { code: state.code, reason: reason.value, check_by: checkBy.value };
    const options = { signal, onProgress, ...guarded(state) };
    const request = requestOf(state);
    download(file, await python.call("record.export", { kind, request, ...notes }, options), type);
    return `${file} is in your downloads.`;
  }

  for (const button of all(root, "[data-kind]")) {
    const kind = button.dataset.kind ?? "";
    button.addEventListener("click", () => working.run(button, (watch) => make(kind, watch)));
  }
  root.removeAttribute("disabled");
  explorer.subscribe(follow);
  follow();
}
