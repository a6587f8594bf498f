// Starts Python in the worker, and connects it to the page.
import { restore } from "./pyodide/restore.js";

const CORE_AFTER = 300; // Milliseconds, so that the first view has Python to itself.
export const SITE = "https://site.invalid/"; // Pyodide wants addresses. These lead to the page.

/**
 * @param {(name: string) => Promise<ArrayBuffer>} asset
 * @param {(message: object) => void} post Sends the page a message.
 */
export async function start(asset, post) {
  /** @param {unknown} error */
  const fail = (error) => post({ failure: String(error) });
  /** @param {string} name */
  const bytes = async (name) => new Uint8Array(await asset(name));
  const compiled = bytes("python.wasm").then((wasm) => WebAssembly.compile(wasm));
  const memory = bytes("python.memory");
  const lock = bytes("packages.json").then((text) => new TextDecoder().decode(text));
  const pyodide = await restore({ compiled, memory, lock, site: SITE }, fail);

  pyodide.pyimport("cutline.browser.wake").wake(await lock);
  const { add_archive } = pyodide.pyimport("cutline.browser.calls.modules");
  const { begin, resume, drop } = pyodide.pyimport("cutline.browser.worker");
  const { listeners } = pyodide.pyimport("cutline.browser.tell");
  listeners.append((/** @type {string} */ told) => post({ told }));
  // The first view needs only the snapshot. If the rest fails to come, a call asks for it again.
  const addCore = async () => add_archive("core.zip", pyodide.toPy(await bytes("core.zip")));
  setTimeout(() => addCore().catch(() => {}), CORE_AFTER);
  return { begin, resume, drop };
}
