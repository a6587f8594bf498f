// Bundles static/ and prints {files: {name: text}, packages: [folder]} as JSON.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { checkHooks, withoutUnusedSymbols } from "./pyodide.mjs";

checkHooks();
let patched = false;
const patchPyodide = {
  name: "patch-pyodide",
  setup({ onLoad, onEnd }) {
    onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => {
      patched = true;
      return { contents: withoutUnusedSymbols(readFileSync(path, "utf8")) };
    });
    onEnd(() => ({ errors: patched ? [] : [{ text: "The bundle has no pyodide.asm.mjs." }] }));
  },
};

// `lazy/files.js` gets no copy of a module that holds the page's state. The page lends its own.
const lender = "static/home/files.js";
const borrowFromPage = {
  name: "borrow-from-page",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\.\/(python|work)\// }, ({ path }) => ({
      path: path.slice("../".length),
      namespace: "lent",
    }));
    onLoad({ filter: /./, namespace: "lent" }, ({ path }) => {
      const names = readFileSync(lender, "utf8").match(`"${path}": ({[^}]*})`)?.[1];
      if (!names) return { errors: [{ text: `${lender} does not lend ${path}.` }] };
      return { contents: `export const ${names} = cutlineLent["${path}"];` };
    });
  },
};

const options = {
  entryNames: "[name]",
  outdir: "out",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox120", "safari16.4"],
  external: ["node:*", "ws"], // Pyodide imports these only under Node.
  legalComments: "none", // The site ships whole licences in a file of their own.
  logLevel: "error",
  metafile: true,
  write: false,
};
const inFolder = (folder) => readdirSync(folder).map((name) => `${folder}/${name}`);
/** A bundle for `importAsset` in `static/python/assets.js`. */
const lazy = (name) => ({
  ...options,
  entryPoints: [`static/lazy/${name}`],
  format: "iife",
  globalName: "detail",
  footer: { js: `dispatchEvent(new CustomEvent("${name}", { detail }));` },
});
const entryPoints = [
  ...inFolder("static/pages"),
  "static/css/main.css",
  "static/overview/overview.js",
  "static/css/overview.css",
  "static/python/worker.js",
  "static/python/unpack.js",
  "static/python/offline.js",
];
const builds = await Promise.all([
  build({ ...options, entryPoints, plugins: [patchPyodide] }),
  build(lazy("editor.js")),
  build({ ...lazy("files.js"), plugins: [borrowFromPage] }),
]).catch(() => process.exit(1)); // esbuild has said what is wrong.

const outputFiles = builds.flatMap((each) => each.outputFiles);
const inputs = builds.flatMap((each) => Object.keys(each.metafile.inputs));
const folders = inputs.flatMap(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const files = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
process.stdout.write(JSON.stringify({ files, packages: [...new Set(folders)].sort() }));
