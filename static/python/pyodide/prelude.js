/**
 * A script for the worker to run before it loads Pyodide.
 *
 * Pyodide avoids a part of WebAssembly that crashes on iPads. An iPad calls itself a Mac, so Pyodide
 * knows it by `navigator.maxTouchPoints`, which a page has and a worker lacks.
 */
export function prelude() {
  return `navigator.maxTouchPoints ??= ${Number(navigator.maxTouchPoints)};`;
}
