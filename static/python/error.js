/**
 * @typedef {"input" | "replaced" | "cancelled" | "timeout" | "stopped" | "crashed" | "unavailable"} Kind
 */

/** Why a call to Python gave no result. The message is fit to show. */
export class PythonError extends Error {
  /**
   * @param {Kind} kind
   * @param {string} message
   * @param {string | null} [field] The setting at fault.
   */
  constructor(kind, message, field = null) {
    super(message);
    this.name = "PythonError";
    this.kind = kind;
    this.field = field;
  }
}
