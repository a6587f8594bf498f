// The prebuilt views that follow the page as an asset (`cutline_site/later.py`).
import { element } from "../dom.js";
import { nextTask } from "../next-task.js";
import { asset, manifest } from "../python/assets.js";

/**
 * @typedef {object} LaterViews
 * @property {unknown[][]} columns Each holds one entry of a moving part, at every threshold.
 * @property {Record<string, Record<string, any>>} views In them, a column is known by its place.
 */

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
  loading ??= read(name).catch(() => ({ columns: [], views: {} }));
  const { columns, views } = await loading;
  await nextTask(); // Each explorer then draws in a task of its own.
  for (const source of sources) {
    const prebuilt = views[id]?.[source.key];
    if (!prebuilt) continue;
    const moving = Object.entries(prebuilt.moving).map(([name, place]) => [name, columns[place]]);
    source.prebuilt = { ...prebuilt, moving: Object.fromEntries(moving) };
  }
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
