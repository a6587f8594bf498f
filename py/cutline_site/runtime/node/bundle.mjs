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

const lazy = readdirSync("static/lazy").filter((name) => name.endsWith(".js"));
const { outputFiles, metafile } = await build({
  entryPoints: [
    "static/main.js",
    "static/css/main.css",
    "static/overview/overview.js",
    "static/css/overview.css",
    "static/python/worker.js",
    "static/python/offline.js",
    ...lazy.map((name) => `static/lazy/${name}`),
  ],
  entryNames: "[name]",
  outdir: "out",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox120", "safari16.4"],
  external: ["node:*", "ws"], // Pyodide imports these only under Node.
  legalComments: "none", // The site ships whole licences in a file of their own.
  logLevel: "error",
  plugins: [patchPyodide],
  metafile: true,
  write: false,
}).catch(() => process.exit(1)); // esbuild has said what is wrong.

const folders = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const files = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
process.stdout.write(JSON.stringify({ files, packages: [...new Set(folders)].sort() }));
