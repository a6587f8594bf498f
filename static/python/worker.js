// The inside of the worker: it gets its files from the page, starts Python, and takes steps.
import { SITE, start } from "./start.js";

/** @param {MessagePort} port */
export async function serve(port) {
  /** @type {Map<number, {resolve: (bytes: ArrayBuffer) => void, reject: (error: Error) => void}>} */
  const downloads = new Map();
  let count = 0;

  /** @type {(name: string) => Promise<ArrayBuffer>} */
  const asset = (name) =>
    new Promise((resolve, reject) => {
      downloads.set(++count, { resolve, reject });
      port.postMessage({ download: count, name });
    });

  port.onmessage = async ({ data }) => step(await started, data, port);
  addEventListener("message", ({ data }) => {
    const download = downloads.get(data.download);
    downloads.delete(data.download);
    if (data.error) download?.reject(new TypeError(data.error));
    else download?.resolve(data.content);
  });

  const started = start(asset, (message) => port.postMessage(message));
  cutOffNetwork();
  globalThis.fetch = async (address) => {
    const url = address instanceof Request ? address.url : String(address);
    if (!url.startsWith(SITE)) throw new TypeError("Code in this page cannot use the network.");
    const name = decodeURIComponent(url.slice(SITE.length));
    // Pyodide asks for its own files too, but the snapshot has taken their place.
    return new Response(name.endsWith(".whl") ? await asset(name) : "");
  };
  await started;
  port.postMessage({ ready: true });
}

/** The page's policy bars other servers. This bars the site's own host too, which may be an LMS. */
function cutOffNetwork() {
  const ways = "fetch XMLHttpRequest EventSource WebSocket WebSocketStream WebTransport Worker";
  for (let scope = globalThis; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of ways.split(" ")) Reflect.deleteProperty(scope, name);
  }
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
