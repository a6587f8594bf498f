// Compiles Python with Pyodide's own interpreter, since bytecode differs between versions.
// In FOLDER: reads stdlib.zip, sources.zip and imports.json, and writes compiled.zip.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

// Node would print the line at fault, and Pyodide is one line of a million characters.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const folder = process.argv[2];
const pyodide = await loadPyodide({
  stdLibURL: join(folder, "stdlib.zip"),
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" }, // Column numbers compress badly.
});
pyodide.FS.writeFile("sources.zip", readFileSync(join(folder, "sources.zip")));
pyodide.FS.writeFile("imports.json", readFileSync(join(folder, "imports.json")));
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
writeFileSync(join(folder, "compiled.zip"), pyodide.FS.readFile("compiled.zip"));
