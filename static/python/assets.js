// The site's own files, from the host or from inside the offline file. Each is gzipped, and
// gzip's checksum shows whether it came whole, whatever the host says of its type or length.
import { element } from "../dom.js";
import { nextTask } from "../next-task.js";
import { PythonError } from "./error.js";
import { decoded } from "./septets.js";
import { stored } from "./store.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{share: number, label: string}} Progress */

const GZIP = 0x1f; // The first byte of every gzip file.
const PIECE = 1 << 19; // The most to unpack in one task, so that the page stays alive.
const OVERLAP = 200_000; // Ask for the next file when this many bytes are left, to hide the delay.
const PATIENCE = 30_000; // Milliseconds for which a server may send nothing.
const SANDBOXED =
  "The site that shows this page does not let it load its files. " +
  "Open the page in a tab of its own, or ask the author to add allow-same-origin to its sandbox.";

/** @type {Record<string, {size: number, url?: string}>} */
export const manifest = JSON.parse(document.getElementById("cutline-assets")?.textContent ?? "{}");

/** @type {Map<string, ReadableStream<Bytes>>} An unread branch of each stream keeps its bytes. */
const kept = new Map();
/** @type {Set<string>} A browser may have cached the bad copy of these. */
const failed = new Set();

/**
 * Hand over an asset in chunks, as it arrives. It is fetched only once.
 * @param {string} name
 * @param {(chunk: Bytes) => void} onChunk
 */
export async function readAsset(name, onChunk) {
  const [mine, rest] = (kept.get(name) ?? unpacked(name)).tee();
  kept.set(name, rest);
  const reader = mine.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      onChunk(read.value);
    }
  } catch (error) {
    kept.delete(name);
    failed.add(name);
    if (error instanceof PythonError) throw error;
    throw unavailable(`The file ${name} is damaged or cut short.`);
  }
}

/**
 * Fetch assets one after another, so that each can be put to work while the next downloads.
 * @param {string[]} names
 */
export function fetchInOrder(names) {
  /** @type {Promise<void> | undefined} */
  let turn;
  const reads = names.map((name) => {
    if (!kept.has(name)) kept.set(name, unpacked(name, turn));
    let pass = () => {};
    turn = new Promise((resolve) => {
      pass = resolve;
    });
    let left = manifest[name].size;
    return readAsset(name, (chunk) => {
      left -= chunk.length;
      if (left < OVERLAP) pass();
    }).finally(pass);
  });
  return Promise.all(reads);
}

/**
 * @param {string} name
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Bytes>}
 */
export async function asset(name, onProgress) {
  const bytes = new Uint8Array(manifest[name]?.size ?? 0);
  let filled = 0;
  await readAsset(name, (chunk) => {
    bytes.set(chunk, filled);
    filled += chunk.length;
    onProgress?.({ share: filled / bytes.length, label: `Loading ${name}` });
  });
  return bytes;
}

/**
 * The address of a worker's script. `data:` is the one kind that every browser imports, from any host or none.
 * @param {string} name
 * @returns {Promise<string>}
 */
export async function scriptAddress(name) {
  const parts = [await asset(name), `//# sourceURL=${name}`];
  const reader = new FileReader();
  reader.readAsDataURL(new Blob(parts, { type: "text/javascript" }));
  await new Promise((resolve) => reader.addEventListener("load", resolve));
  return String(reader.result);
}

/** @type {Map<string, Promise<unknown>>} */
const modules = new Map();

/**
 * Import the bundle of `static/lazy/NAME.js`. It runs as an inline script, since a long `data:`
 * address holds the page while it is read. Its last line sends its exports in an event.
 * @param {string} name
 * @returns {Promise<any>}
 */
export async function importAsset(name) {
  const textContent = new TextDecoder().decode(await asset(name));
  await nextTask();
  if (!modules.has(name)) {
    const exports = new Promise((resolve) => {
      addEventListener(name, (event) => resolve(/** @type {CustomEvent} */ (event).detail));
    });
    modules.set(name, exports);
    document.head.append(element("script", { type: "module", textContent }));
  }
  return modules.get(name);
}

/**
 * @param {string} name
 * @param {Promise<void>} [turn] When to begin. Without one, the request is sent before this returns.
 */
function unpacked(name, turn) {
  const chunks = manifest[name]?.url ? fromHost(name, manifest[name].url) : fromFile(name);
  /** @param {ReadableStreamDefaultController} controller */
  async function pull(controller) {
    const { done, value } = await chunks.next();
    if (done) controller.close();
    else controller.enqueue(value);
  }
  return new ReadableStream({ start: turn ? () => turn : pull, pull }).pipeThrough(
    new DecompressionStream("gzip"),
  );
}

/** @param {string} name */
async function* fromFile(name) {
  if (!manifest[name]) throw unavailable(`This site has no file called ${name}.`);
  let pieces = 0;
  for (const bytes of decoded(await stored(name), PIECE)) {
    if (pieces++) await nextTask();
    yield bytes;
  }
}

/**
 * @param {string} name
 * @param {string} url
 */
async function* fromHost(name, url) {
  if (location.protocol === "file:") {
    throw unavailable("This page was opened from a disk. Open cutline-offline.html beside it.");
  }
  const stall = new AbortController();
  /** @type {<T>(step: Promise<T>) => Promise<T>} */
  const patiently = (step) => {
    const timer = setTimeout(() => stall.abort(), PATIENCE);
    const lost = () => {
      if (origin === "null" && !stall.signal.aborted) throw unavailable(SANDBOXED);
      const what = stall.signal.aborted ? "server stopped answering" : "connection was lost";
      throw unavailable(`The ${what} while ${name} was loading.`);
    };
    return step.catch(lost).finally(() => clearTimeout(timer));
  };
  const cache = failed.has(name) ? "reload" : "default";
  const { ok, status, body } = await patiently(fetch(url, { cache, signal: stall.signal }));
  if (status === 404) throw unavailable(`The server has no ${name}. Reload the page to update it.`);
  if (!ok || !body) throw unavailable(`The server refused to send ${name} (error ${status}).`);
  const reader = body.getReader();
  let read = await patiently(reader.read());
  if (read.value && read.value[0] !== GZIP) {
    throw unavailable(`The server sent a web page in place of ${name}. You may need to sign in.`);
  }
  for (; !read.done; read = await patiently(reader.read())) {
    for (let start = 0; start < read.value.length; start += PIECE) {
      if (start) await nextTask();
      yield read.value.subarray(start, start + PIECE);
    }
  }
}

/** @param {string} message */
function unavailable(message) {
  return new PythonError("unavailable", message);
}
