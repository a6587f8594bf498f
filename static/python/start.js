// Starts Pyodide in the worker, from the build's snapshot.
import { loadPyodide } from "pyodide";
// @ts-expect-error: Emscripten's output has no types.
import createModule from "pyodide/pyodide.asm.mjs";
import { ZSTDDecoder } from "zstddec";
import { instantiate, unpack } from "./snapshot.js";

const CORE_AFTER = 300; // Milliseconds, so that the first view has Python to itself.
export const SITE = "https://site.invalid/"; // Pyodide wants addresses. These lead to the page.

/**
 * @param {(name: string) => Promise<ArrayBuffer>} asset
 * @param {(message: object) => void} post Sends the page a message.
 */
export async function start(asset, post) {
  /** @param {unknown} error */
  const fail = (error) => post({ failure: String(error) });
  const zstd = new ZSTDDecoder();
  const decoding = zstd.init();
  /** @param {string} name */
  const bytes = async (name) => new Uint8Array(await asset(name));
  const [wasm, snapshot] = ["python.wasm", "python.memory"].map(bytes);
  const lock = bytes("packages.json").then((text) => new TextDecoder().decode(text));
  await decoding;

  // The module compiles and links while the memory downloads, so Pyodide is handed it ready made.
  const compiled = wasm.then((packed) =>
    WebAssembly.compile(/** @type {BufferSource} */ (zstd.decode(packed))),
  );
  const memory = compiled.then(async () => zstd.decode(await snapshot));
  memory.catch(fail);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    try {
      return {
        module: await compiled,
        instance: await WebAssembly.instantiate(await compiled, imports),
      };
    } catch (error) {
      fail(error); // Pyodide would only log it, and then wait for ever.
      throw error;
    }
  };

  const header = new Int32Array(1024);
  const pyodide = await loadPyodide({
    indexURL: SITE,
    packageBaseUrl: SITE,
    lockFileContents: lock,
    _loadSnapshot: header.buffer,
    async createPyodideModule(settings) {
      const { module, initial } = await instantiate(createModule, {
        ...settings,
        INITIAL_MEMORY: undefined,
      });
      unpack(await memory, module.HEAP32, initial, header);
      return module;
    },
  });
  // @ts-expect-error: the only word of a crash inside a coroutine, which would never settle.
  pyodide._api.on_fatal = fail;

  const { set_up, add_archive } = pyodide.pyimport("cutline.browser.calls.modules");
  set_up(await lock);
  const { begin, resume, drop } = pyodide.pyimport("cutline.browser.worker");
  const { listeners } = pyodide.pyimport("cutline.browser.tell");
  listeners.append((/** @type {string} */ told) => post({ told }));
  // The first view needs only the snapshot. If the rest fails to come, a call asks for it again.
  const addCore = async () => add_archive("core.zip", pyodide.toPy(await bytes("core.zip")));
  setTimeout(() => addCore().catch(() => {}), CORE_AFTER);
  return { begin, resume, drop };
}
