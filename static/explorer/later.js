// The prebuilt views that follow the page as an asset (`cutline_site/later.py`).
import { element } from "../dom.js";
import { nextTask } from "../next-task.js";
import { asset, manifest } from "../python/assets.js";

/** @typedef {Record<string, Record<string, import("./types.js").Source["prebuilt"]>>} LaterViews */

/** @type {Promise<LaterViews> | undefined} A page has one such asset, for all its explorers. */
let loading;

/**
 * Give an explorer's sources the views that the page did not hold. If those cannot be had,
 * Python works them out, as it does all others.
 * @param {string} name The asset's.
 * @param {string} id The explorer's.
 * @param {import("./types.js").Source[]} sources
 */
export async function addLaterViews(name, id, sources) {
  loading ??= read(name).catch(() => ({}));
  const views = (await loading)[id];
  await nextTask(); // Each explorer then draws in a task of its own.
  for (const source of sources) source.prebuilt = views?.[source.key] ?? source.prebuilt;
}

/** @type {(name: string) => Promise<LaterViews>} */
async function read(name) {
  const { url } = manifest[name];
  if (url && location.protocol === "file:") return fromScript(`${url}.js`);
  return JSON.parse(new TextDecoder().decode(await asset(name)));
}

/** @type {(src: string) => Promise<LaterViews>} A page on a disk may fetch nothing but scripts. */
function fromScript(src) {
  return new Promise((resolve, onerror) => {
    const script = element("script", { src, onerror });
    script.onload = () => resolve(Reflect.get(script, "views"));
    document.head.append(script);
  });
}
