// Runs a script from this folder in Pyodide, since bytecode and memory differ between Pythons.
// Usage: python.mjs SCRIPT FOLDER. Python starts from FOLDER/stdlib.zip and finds FOLDER's files in
// /lib. FOLDER/result gets what precompile.py compiled, or else a snapshot of the memory.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";
import { instantiate, pack } from "../../../../static/python/snapshot.js";

// Node would print the line at fault, and Pyodide is one line of a million characters.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});
process.env.TZ = "UTC";

const [script, folder] = process.argv.slice(2);
const compiling = script === "precompile.py";
let started;
const pyodide = await loadPyodide({
  stdLibURL: join(folder, "stdlib.zip"),
  env: {
    MPLBACKEND: "agg",
    PYTHONHASHSEED: "0",
    PYTHONNODEBUGRANGES: compiling ? "1" : "", // Column numbers compress badly.
  },
  _makeSnapshot: true,
  _sysExecutable: "/python",
  async createPyodideModule(settings) {
    started = await instantiate(createModule, settings);
    return started.module;
  },
});
for (const name of readdirSync(folder)) {
  pyodide.FS.writeFile(`/lib/${name}`, readFileSync(join(folder, name)));
}
const code = readFileSync(new URL(script, import.meta.url), "utf8");
pyodide.runPython(`exec(${JSON.stringify(code)}, {})`);
const parts = compiling
  ? [pyodide.FS.readFile("/lib/compiled.zip")]
  : pack(pyodide.makeMemorySnapshot(), started.initial);
writeFileSync(join(folder, "result"), new Uint8Array(await new Blob(parts).arrayBuffer()));
