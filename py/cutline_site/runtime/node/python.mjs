// Runs a script from this folder in Pyodide, since bytecode and memory differ between Pythons.
// Usage: python.mjs SCRIPT FOLDER. Python starts from FOLDER/stdlib.zip and finds FOLDER's files in
// /lib. FOLDER/result gets the memory that snapshot.py leaves, or what another script compiled.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { start } from "./pyodide.mjs";

// Node would print the line at fault, and Pyodide is one line of a million characters.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [script, folder] = process.argv.slice(2);
const compiling = script !== "snapshot.py";
const { pyodide, snapshot } = await start({
  stdLibURL: join(folder, "stdlib.zip"),
  env: {
    MPLBACKEND: "agg",
    PYTHONHASHSEED: "0",
    PYTHONNODEBUGRANGES: compiling ? "1" : "", // Column numbers compress badly.
  },
});
for (const name of readdirSync(folder)) {
  pyodide.FS.writeFile(`/lib/${name}`, readFileSync(join(folder, name)));
}
const code = readFileSync(new URL(script, import.meta.url), "utf8");
pyodide.runPython(`exec(${JSON.stringify(code)}, {})`);
const parts = compiling ? [pyodide.FS.readFile("/lib/compiled.zip")] : snapshot();
writeFileSync(join(folder, "result"), new Uint8Array(await new Blob(parts).arrayBuffer()));
