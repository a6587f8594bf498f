/**
 * Hand the user a file that was made in the page. Nothing is sent anywhere.
 * @param {string} name
 * @param {string | Uint8Array} content
 * @param {string} type A media type, such as "text/csv".
 */
export function download(name, content, type) {
  const url = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  // The browser reads the blob after the click returns, and gives no sign when it has.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
