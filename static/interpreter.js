// What PyScript takes for Pyodide's entry module. The loader has started the real one already.
import { hooks } from "../runtime/core.js";

// PyScript would build this hook for workers with `Function()`, which the page's policy forbids. We use none.
hooks.worker.onBeforeRunAsync.clear();

// PyScript waits on IndexedDB for a package cache that we do not use, and never starts where storage is
// blocked. So its one request is answered with an empty database, and then the real one is put back.
function answered(result) {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}
const real = Object.getOwnPropertyDescriptor(globalThis, "indexedDB");
function open() {
  if (real) Object.defineProperty(globalThis, "indexedDB", real);
  return answered({ close() {}, transaction: () => ({ objectStore: () => ({ getAllKeys: () => answered([]) }) }) });
}
Object.defineProperty(globalThis, "indexedDB", { configurable: true, value: { open } });

export const version = globalThis.simplex.site.pyodide;

export async function loadPyodide() {
  const pyodide = await globalThis.simplex.python;
  // PyScript's first script compiles and imports its Python package, none of which we use.
  const run = pyodide.runPythonAsync;
  pyodide.runPythonAsync = async (code, options) =>
    code.includes('_Path("./pyscript")') ? undefined : run(code, options);
  return pyodide;
}
