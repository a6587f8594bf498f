// Starts Pyodide from the build's snapshot. In the browser, only this folder uses Pyodide's private
// parts. `runtime/node/pyodide.mjs` is its other half, and checks that they are all still there.
import { loadPyodide } from "pyodide";
// @ts-expect-error: Emscripten's output has no types.
import createModule from "pyodide/pyodide.asm.mjs";
import { instantiate, unpack } from "./snapshot.js";

const HEADER = 1024; // Words of room for the header of Pyodide's snapshot.

/**
 * Each part may still be on its way: the module compiles and links while the memory downloads.
 * @param {object} parts
 * @param {Promise<WebAssembly.Module>} parts.compiled
 * @param {Promise<Uint8Array>} parts.memory What `pack` made.
 * @param {Promise<string>} parts.lock The lock file, which lists the site's packages.
 * @param {string} parts.site The address under which Pyodide asks for those packages.
 * @param {(error: unknown) => void} onFailure Hears of a failure that no promise would report.
 */
export async function restore({ compiled, memory, lock, site }, onFailure) {
  const linking = linkWhenAsked(compiled, onFailure);
  const header = new Int32Array(HEADER);
  const pyodide = await loadPyodide({
    indexURL: site,
    packageBaseUrl: site,
    lockFileContents: lock,
    _loadSnapshot: header.buffer,
    async createPyodideModule(settings) {
      const { module, initial } = await instantiate(createModule, {
        ...settings,
        INITIAL_MEMORY: undefined, // Pyodide took it from the size of the header.
      });
      unpack(await memory, module.HEAP32, initial, header);
      readTimeZone(await linking, module.HEAPU32);
      return module;
    },
  });
  // @ts-expect-error: the only word of a crash inside a coroutine, which would never settle.
  pyodide._api.on_fatal = onFailure;
  return pyodide;
}

/** @typedef {{imports: any, exports: any}} Linked */

/**
 * Hand Pyodide the compiled module, in place of the file that it would fetch.
 * @param {Promise<WebAssembly.Module>} compiled
 * @param {(error: unknown) => void} onFailure
 * @returns {Promise<Linked>}
 */
function linkWhenAsked(compiled, onFailure) {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      try {
        const module = await compiled;
        const instance = await WebAssembly.instantiate(module, imports);
        resolve({ imports, exports: instance.exports });
        return { module, instance };
      } catch (error) {
        onFailure(error); // Pyodide would only log it, and then wait for ever.
        throw error;
      }
    };
  });
}

/**
 * The C library reads the time zone only once, so the snapshot holds the builder's.
 * @param {Linked} linked
 * @param {Uint32Array} memory
 */
function readTimeZone({ imports, exports: { timezone, daylight, tzname } }, memory) {
  const [standardName, summerName] = memory.subarray(tzname.value / 4);
  imports.env._tzset_js(timezone.value, daylight.value, standardName, summerName);
}
