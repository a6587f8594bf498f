// In the builder, only this file uses Pyodide's private parts. `static/python/pyodide/` is its other
// half. A Pyodide that has changed any of them stops the build here, with the name of what changed.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";
import { instantiate, pack } from "../../../../static/python/pyodide/snapshot.js";

const FOLDER = dirname(createRequire(import.meta.url).resolve("pyodide/package.json"));

/** What the two halves count on, as each of Pyodide's scripts spells it. */
const HOOKS = {
  "pyodide.mjs": [
    "._loadSnapshot",
    "._sysExecutable",
    ".INITIAL_MEMORY=",
    "WebAssembly.instantiateStreaming(",
    "navigator.maxTouchPoints",
  ],
  "pyodide.asm.mjs": [
    "._makeSnapshot",
    "API.on_fatal(",
    "navigator.maxTouchPoints",
    "_tzset_js:",
    "(timezone,daylight,std_name,dst_name)",
    'wasmExports["timezone"]',
    'wasmExports["daylight"]',
    'wasmExports["tzname"]',
  ],
};

export function checkHooks(read = source) {
  for (const [script, hooks] of Object.entries(HOOKS)) {
    const text = read(script);
    for (const hook of hooks) expect(text.includes(hook), `${hook} in ${script}`);
  }
}

/**
 * Emscripten gives a JavaScript name to each of Python's thousands of C symbols, at every start.
 * This leaves out the names that Pyodide never mentions again. Libraries link without them.
 */
export function withoutUnusedSymbols(script) {
  const naming = /(?:[\w$]+=)?Module\["(_\w+)"\]=wasmExports\["\w+"\](?:\.value(?:>>>0)?)?;/g;
  const declaration = /var \w+(,\w+){1000,};/;
  expect(script.match(naming)?.length > 1000, "the lines that name its C symbols");
  expect(declaration.test(script), "the declaration of its C symbols");
  const wordsIn = (text) => new Set(text.replace(declaration, "").match(/\w+/g));
  const used = wordsIn(script.replace(naming, ""));
  const trimmed = script.replace(naming, (line, name) => (used.has(name) ? line : ""));
  const left = wordsIn(trimmed);
  return trimmed.replace(declaration, (line) => {
    const names = line.slice("var ".length, -1).split(",");
    return `var ${names.filter((name) => left.has(name))};`;
  });
}

/** Start a Python whose memory is the same under any Node, and can be saved by `snapshot()`. */
export async function start({ stdLibURL, env }) {
  process.env.TZ = "UTC";
  delete WebAssembly.Suspending;
  delete WebAssembly.Suspender;
  let initial;
  let claim;
  const pyodide = await loadPyodide({
    indexURL: FOLDER, // Its own guess comes from a stack trace, and fails on a path with brackets.
    stdLibURL,
    env,
    _makeSnapshot: true,
    _sysExecutable: "/python",
    async createPyodideModule(settings) {
      claim = claimStackSwitching(settings);
      const started = await instantiate(createModule, settings);
      initial = started.initial;
      return started.module;
    },
  });
  expect(claim.wasHeard, "its question about stack switching, at its start");
  return { pyodide, snapshot: () => pack(pyodide.makeMemorySnapshot(), initial) };
}

/**
 * Pyodide asks once, at its start, whether WebAssembly can switch stacks (JSPI), which `time.sleep`
 * and `asyncio.run` use. A no would stay in the snapshot for good. A yes is right in every browser,
 * since Pyodide looks again before each switch.
 */
function claimStackSwitching(settings) {
  const question = /(\d+):\(\)=>jspiSupported\b/.exec(source("pyodide.asm.mjs"));
  expect(question, "its question about stack switching");
  const claim = { wasHeard: false };
  const { instantiateWasm } = settings;
  settings.instantiateWasm = (imports, done) => {
    const answer = imports.env.emscripten_asm_const_int;
    imports.env.emscripten_asm_const_int = (asked, ...rest) => {
      if (asked !== Number(question[1])) return answer(asked, ...rest);
      claim.wasHeard = true;
      return true;
    };
    return instantiateWasm(imports, done);
  };
  return claim;
}

function source(script) {
  return readFileSync(join(FOLDER, script), "utf8");
}

function expect(found, what) {
  if (!found) {
    throw new Error(
      `Pyodide no longer has ${what}. See "Upgrading Pyodide" in docs/maintaining.md.`,
    );
  }
}
