// A record that the user has opened, held against whichever golden set is in the explorer.

import { element, one, setText } from "../dom.js";
import { python } from "../python/bridge.js";
import { guarded, superseded } from "./request.js";

/**
 * @typedef {object} Opened
 * @property {Uint8Array} bytes
 * @property {string | null} code Its cost function, which runs only when the user presses Run.
 * @property {object} settings
 *
 * @typedef {object} Verdict
 * @property {boolean} [stands]
 * @property {string} [headline]
 * @property {string[]} [reasons]
 * @property {string[][]} [moved]
 * @property {string} [mismatch] Why the open data was not compared.
 */

const WAITING =
  "This record has its own cost function. It is in the cell, and has not run." +
  " Read it, then press Run to check the decision.";

/**
 * @param {(name: string) => HTMLElement} part
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../cell/cell.js").Cell} cell
 */
export function mountOpened(part, explorer, cell) {
  /** @type {Opened | null} */
  let opened = null;
  let compared = "";
  let trusted = ""; // The data that the user asked to compare, though its columns differ.

  /** @param {Verdict} verdict */
  function show({ stands, headline = "", reasons = [], moved = [], mismatch }) {
    setText(part("headline"), headline);
    part("headline").dataset.stands = String(stands);
    setText(part("reasons"), mismatch ?? reasons.join(" "));
    /** @param {string[]} cells */
    const row = ([name, ...values]) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, name),
        ...values.map((value) => element("td", {}, value)),
      );
    one(part("moved"), "tbody").replaceChildren(...moved.map(row));
    part("moved").hidden = part("apply").hidden = !moved.length;
    part("anyway").hidden = !mismatch;
    part("show-code").hidden = !reasons.includes(WAITING);
  }

  async function compare() {
    if (!opened) return;
    const { state } = explorer;
    const waiting = opened.code !== null && opened.code !== state.code;
    const cost = opened.code === null ? null : state.cost;
    const args = { data: state.data, words: state.words, cost, anyway: trusted === state.data };
    const asked = JSON.stringify(args);
    if (asked === compared) return;
    compared = asked;
    show({ reasons: [waiting ? WAITING : "Checking…"] });
    if (waiting) return;
    const options = { bytes: opened.bytes, lane: "record:compare", ...guarded(state) };
    const verdict = await python
      .call("record.compare", args, options)
      .catch((error) => (superseded(error) ? null : { reasons: [error.message] }));
    if (verdict && asked === compared) show(verdict);
  }

  /** @param {string} name @param {(record: Opened) => void} action */
  const onClick = (name, action) =>
    part(name).addEventListener("click", () => opened && action(opened));
  onClick("show-code", ({ code }) => {
    cell.offer(code ?? "", { insist: true });
    cell.focus();
  });
  onClick("anyway", () => {
    trusted = explorer.state.data;
    part("opened").focus();
    compare();
  });
  onClick("apply", ({ code, settings }) => {
    if (code === null) explorer.useCost(null);
    explorer.update(settings);
  });
  onClick("close", () => {
    opened = null;
    part("opened").hidden = true;
    part("reason").focus();
  });
  explorer.subscribe(compare);

  return {
    /** A record that cannot be read leaves the last one open. @param {Uint8Array} bytes @param {string} name */
    async open(bytes, name) {
      try {
        const { summary, reason, code, settings } = await python.call("record.read", {}, { bytes });
        const offered = code?.replace(/\r\n?/g, "\n") ?? null;
        [opened, compared, trusted] = [{ bytes, code: offered, settings }, "", ""];
        setText(part("name"), name);
        setText(part("summary"), summary);
        setText(part("old-reason"), reason);
        setText(part("refusal"), "");
        part("opened").hidden = false;
        part("opened").focus();
        if (offered !== null && offered !== explorer.state.code)
          cell.offer(offered, { insist: true });
        await compare();
      } catch (error) {
        setText(part("refusal"), `${name}: ${/** @type {Error} */ (error).message}`);
        part("refusal").scrollIntoView({ block: "center" });
      }
    },
  };
}
