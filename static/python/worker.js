// The inside of the worker: it starts Pyodide from bytes that the page sends, then takes steps.
import { loadPyodide } from "pyodide";
// @ts-expect-error: Emscripten's output has no types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";

const SITE = "https://site.invalid/"; // Pyodide wants addresses. These lead to the page's assets.
const CORE = "/lib/core.zip";

/** @param {MessagePort} port */
export async function serve(port) {
  /** @type {Map<number, ReadableStreamDefaultController>} */
  const downloads = new Map();
  let count = 0;

  /** @param {RequestInfo | URL} address */
  async function fetchFromPage(address) {
    const url = address instanceof Request ? address.url : String(address);
    if (!url.startsWith(SITE)) throw new TypeError("Code in this page cannot use the network.");
    const download = ++count;
    const body = new ReadableStream({ start: (stream) => void downloads.set(download, stream) });
    port.postMessage({ download, name: decodeURIComponent(url.slice(SITE.length)) });
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  }

  port.onmessage = async ({ data }) => {
    if (data.step) return step(await started, data, port);
    const stream = downloads.get(data.download);
    if (data.chunk) return stream?.enqueue(data.chunk);
    if (data.error) stream?.error(new TypeError(data.error));
    else stream?.close();
    downloads.delete(data.download);
  };

  cutOffNetwork();
  globalThis.fetch = fetchFromPage;
  const started = start(port);
  await Promise.race([started, compileFailure()]);
  port.postMessage({ ready: true });
}

/** The page's policy bars other servers. This bars the site's own host too, which may be an LMS. */
function cutOffNetwork() {
  const ways = "fetch XMLHttpRequest EventSource WebSocket WebSocketStream WebTransport Worker";
  for (let scope = globalThis; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of ways.split(" ")) Reflect.deleteProperty(scope, name);
  }
}

/** Pyodide only logs this failure, and then waits for ever. */
function compileFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiate(...given);
      instance.catch(reject);
      return instance;
    };
  });
}

/** @param {MessagePort} port */
async function start(port) {
  const core = fetch(`${SITE}core.zip`).then((response) => response.arrayBuffer());
  const lock = fetch(`${SITE}packages.json`).then((response) => response.text());
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: SITE,
    packageBaseUrl: SITE,
    stdLibURL: `${SITE}boot.zip`,
    lockFileContents: lock,
    env: { MPLBACKEND: "agg" },
  });
  pyodide.FS.writeFile(CORE, new Uint8Array(await core));
  pyodide.pyimport("sys").path.append(CORE);
  // @ts-expect-error: the only word of a crash inside a coroutine, which would never settle.
  pyodide._api.on_fatal = (error) => port.postMessage({ failure: String(error) });
  pyodide.pyimport("cutline.calls.modules").set_up(CORE, await lock);
  const { begin, resume, drop, listeners } = pyodide.pyimport("cutline.worker");
  listeners.append((/** @type {string} */ told) => port.postMessage({ told }));
  return { begin, resume, drop };
}

/**
 * @param {Awaited<ReturnType<typeof start>>} python
 * @param {import("./interpreter.js").Step} message
 * @param {MessagePort} port
 */
async function step(python, { step, id, name, args, bytes }, port) {
  try {
    if (step === "drop") return python.drop(id);
    const reply = await (step === "begin"
      ? python.begin(id, name, args, bytes)
      : python.resume(id));
    if (typeof reply === "string") return port.postMessage({ reply });
    const value = reply.toJs();
    reply.destroy();
    port.postMessage({ reply: value }, [value.buffer]);
  } catch (error) {
    port.postMessage({ failure: String(error) });
  }
}
