// All that the home page does with files: opening a golden set, and writing or checking a record.
import { one } from "../dom.js";
import { Opener } from "../opener/opener.js";
import { mountOpened } from "../record/opened.js";
import { mountRecord } from "../record/record.js";

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../cell/cell.js").Cell} cell
 */
export function mountFiles(explorer, cell) {
  mountRecord(document, explorer);
  /** @type {Opener} */
  const opener = new Opener(document, explorer, {
    record: () => opened.record,
    onRecord: (record) => opened.open(record),
  });
  const opened = mountOpened(one(document, ".verdict"), explorer, cell, opener);
  return opener;
}
