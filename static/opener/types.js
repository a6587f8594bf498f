// The plain data of opening a file.

/**
 * @typedef {Record<string, any>} Choice The fields of `cutline.files.instructions.Instructions`.
 *
 * @typedef {object} OwnFile The user's file that is open, with all that reading it again takes.
 * @property {File} file A copy, since the file on disk may change.
 * @property {Choice} choice
 * @property {string[]} names All of its columns.
 * @property {string} agreedTo The faults that the user chose to go on without.
 * @property {import("../explorer/types.js").Source} source
 *
 * @typedef {object} StoredRecord `read` in `calls/record.py` gives most of it.
 * @property {string} name
 * @property {Uint8Array} bytes
 * @property {string} summary
 * @property {string} reason
 * @property {string | null} code Its cost function, which runs only when the user presses Run.
 * @property {import("../explorer/types.js").Settings} settings
 * @property {Choice} choice
 */

export {};
