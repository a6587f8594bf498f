// All that the home page does with files: opening a golden set, and writing, checking or
// applying a record.
import { one } from "../dom.js";
import { Opener } from "../opener/opener.js";
import { mountActions } from "../record/actions.js";
import { mountOpened } from "../record/opened.js";
import { mountRecord } from "../record/record.js";

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../cell/cell.js").Cell} cell
 * @param {import("../opener/left.js").Left | null} closed The file that was open before a reload.
 */
export function mountFiles(explorer, cell, closed) {
  mountRecord(document, explorer);
  /** @type {import("../opener/opener.js").Records} */
  const records = {
    record: () => opened.record,
    onRecord: (record) => opened.open(record),
    onUnlabelled: (file) => actions.take(file),
  };
  const opener = new Opener(document, explorer, records, closed);
  const opened = mountOpened(one(document, ".verdict"), explorer, cell, opener);
  const actions = mountActions(one(document, ".actions"), explorer, {
    ownFile: () => (opener.own?.source === explorer.source ? opener.own.file : null),
    record: () => opened.record,
  });
  opened.subscribe(actions.follow);
  return opener;
}
