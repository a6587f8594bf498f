// Runs first in the offline file. `?page=NAME` shows a page that the file holds, and links lead
// to those pages and files.
import { download } from "../download.js";
import { asset, manifest } from "./assets.js";

const wanted = `${new URLSearchParams(location.search).get("page")}.html`;
const root = document.documentElement;
/** @type {string[]} The notebooks, which share one asset (`cutline_site/pool.py`). */
const pooled = JSON.parse(document.getElementById("cutline-pooled")?.textContent ?? "[]");

/** @param {string} name */
async function contentOf(name) {
  if (!pooled.includes(name)) return asset(name);
  /** @type {{lines: string[], files: Record<string, number[][]>}} */
  const { lines, files } = JSON.parse(new TextDecoder().decode(await asset("notebooks.json")));
  return new TextEncoder().encode(files[name].flatMap((run) => lines.slice(...run)).join("\n"));
}

/** @param {string} name */
async function show(name) {
  root.style.visibility = "hidden"; // The home page comes first in the file.
  try {
    const html = new TextDecoder().decode(await asset(name));
    const page = new DOMParser().parseFromString(html, "text/html");
    const store = /** @type {Element} */ (document.getElementById("cutline-store"));
    while (store.previousSibling) store.previousSibling.remove();
    store.before(...page.body.childNodes);
    for (const { name, value } of page.body.attributes) document.body.setAttribute(name, value);
    document.title = page.title;
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  } finally {
    root.style.visibility = "";
  }
}

/**
 * Split a relative address into its file name, query and fragment.
 * @param {string | null} address
 */
function parts(address) {
  const [, name, query, hash] = /^(?:\.\/)?([^?#]*)\??([^#]*)(.*)$/s.exec(address ?? "") ?? [];
  const file = ["index.html", ...Object.keys(manifest), ...pooled].find(
    (each) => name === each || name === encodeURI(each),
  );
  return { file, query, hash };
}

/** @param {Element} link */
function redirect(link) {
  const { file, query, hash } = parts(link.getAttribute("href"));
  if (!file?.endsWith(".html")) return;
  const page = encodeURIComponent(file.slice(0, -".html".length));
  link.setAttribute("href", `?page=${page}${query && `&${query}`}${hash}`);
}

/** @param {HTMLImageElement} image */
async function fill(image) {
  const { file } = parts(image.getAttribute("src"));
  const type = file?.endsWith(".svg") ? "image/svg+xml" : ""; // Browsers detect the other types.
  if (file) image.src = URL.createObjectURL(new Blob([await asset(file)], { type }));
}

document.addEventListener("click", async (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (!link) return;
  redirect(link); // A script may have made it.
  const { file } = parts(link.getAttribute("href"));
  if (!file) return;
  event.preventDefault();
  download(file, await contentOf(file), "application/octet-stream");
});

if (Object.hasOwn(manifest, wanted)) await show(wanted);
const script = document.createElement("script");
script.type = "module";
script.textContent = new TextDecoder().decode(await asset(`${document.body.dataset.script}.js`));
document.querySelectorAll("a[href]").forEach(redirect);
document.querySelectorAll("img").forEach(fill);
document.head.append(script);
