// Python's memory just after start-up, so that a browser need not run the start-up itself.
// The build takes the snapshot and the worker restores it, both through Pyodide's snapshot options.
//
// It is stored as its difference from the memory that the WebAssembly file starts with, without
// the pages that do not differ. That leaves out the file's own data, and keeps the few words that
// Pyodide sets apart for each browser. The layout, in 32-bit words: the length of Pyodide's
// header, that header, and then each page after its place in memory.

const PAGE = 16_384;
const MAGIC = 0x706e7300; // The first word of Pyodide's snapshot. The second is its header's size.
const STATIC = 64 * PAGE; // The file's own data lies within these words.

/**
 * Run Emscripten's start, and keep the memory as it was before any code ran.
 * @param {(settings: any) => Promise<any>} create
 * @param {any} settings
 */
export async function instantiate(create, settings) {
  let initial = new Int32Array();
  settings.preRun.push((/** @type {{HEAP32: Int32Array}} */ { HEAP32 }) => {
    initial = HEAP32.slice(0, STATIC);
  });
  const module = await create(settings);
  if (!initial.length) throw new Error("Pyodide started without running its preRun hooks.");
  return { module, initial };
}

/**
 * @param {Uint8Array} snapshot From Pyodide's `makeMemorySnapshot`.
 * @param {Int32Array} initial
 */
export function pack(snapshot, initial) {
  const words = new Int32Array(snapshot.buffer);
  if (words[0] !== MAGIC) throw new Error("Pyodide's snapshot has a new layout.");
  const header = words.subarray(0, words[1] / 4);
  const memory = words.subarray(header.length);
  flip(memory, initial);
  const parts = [Int32Array.of(header.length), header];
  for (let place = 0; place < memory.length; place += PAGE) {
    const page = memory.subarray(place, place + PAGE);
    if (place < STATIC || page.some(Boolean)) parts.push(Int32Array.of(place), page);
  }
  return parts;
}

/**
 * Put the memory back, and fill in the header from which Pyodide restores the rest.
 * @param {Uint8Array} packed
 * @param {Int32Array} memory
 * @param {Int32Array} initial
 * @param {Int32Array} header
 */
export function unpack(packed, memory, initial, header) {
  const words = new Int32Array(packed.buffer);
  for (let at = 1 + words[0]; at < words.length; at += 1 + PAGE) {
    memory.set(words.subarray(at + 1, at + 1 + PAGE), words[at]);
  }
  flip(memory, initial);
  header.set(words.subarray(1, 1 + words[0]));
  header[1] = header.byteLength; // Where its own copy of the memory starts: so there is none.
}

/** @type {(memory: Int32Array, initial: Int32Array) => void} */
function flip(memory, initial) {
  for (let i = 0; i < initial.length; i++) memory[i] ^= initial[i];
}
