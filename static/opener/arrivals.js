// The three ways in which a file reaches the page: the picker, a drop and a paste.
import { one } from "../dom.js";

/** @type {(page: Document, onFile: (file: File) => void) => void} */
export function listenForFiles(page, onFile) {
  /** @type {HTMLInputElement} */
  const picker = one(page, '[data-open="file"]');
  const onPick = () => {
    if (picker.files?.[0]) onFile(picker.files[0]);
    picker.value = ""; // The same file may be chosen again.
  };
  picker.addEventListener("change", onPick);
  onPick(); // On a slow line, a file can be chosen before this script has come.
  page.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  /** @param {DragEvent} event */
  const onDrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation(); // Or the editor would take the file for code.
    onFile(file);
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
    if (file && !typing) onFile(file);
  });
}
