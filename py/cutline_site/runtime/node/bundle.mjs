// Bundles static/ and prints {files: {name: text}, packages: [folder]} as JSON.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

// Emscripten gives a JavaScript name to each of Python's thousands of C symbols, at every start.
// This leaves out the names that Pyodide never mentions again. Libraries link without them.
const withoutUnusedSymbols = {
  name: "without-unused-symbols",
  setup: ({ onLoad }) =>
    onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const naming = /(?:[\w$]+=)?Module\["(_\w+)"\]=wasmExports\["\w+"\](?:\.value)?;/g;
      const rest = source.replace(naming, "").replace(/var \w+(,\w+){1000,};/, "");
      const used = new Set(rest.match(/\w+/g));
      return { contents: source.replace(naming, (line, name) => (used.has(name) ? line : "")) };
    }),
};

const lazy = readdirSync("static/lazy").filter((name) => name.endsWith(".js"));
const { outputFiles, metafile } = await build({
  entryPoints: [
    "static/main.js",
    "static/css/main.css",
    "static/python/worker.js",
    "static/python/offline.js",
    ...lazy.map((name) => `static/lazy/${name}`),
  ],
  entryNames: "[name]",
  outdir: "out",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  external: ["node:*", "ws"], // Pyodide imports these only under Node.
  legalComments: "none", // The site ships whole licences in a file of their own.
  logLevel: "error",
  plugins: [withoutUnusedSymbols],
  metafile: true,
  write: false,
}).catch(() => process.exit(1)); // esbuild has said what is wrong.

const folders = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const files = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
process.stdout.write(JSON.stringify({ files, packages: [...new Set(folders)].sort() }));
