// What PyScript takes for Pyodide's entry module. The loader has started the real one already.
import { hooks } from "../runtime/core.js";

// PyScript would build this hook for workers with `Function()`, which the page's policy forbids. We use none.
hooks.worker.onBeforeRunAsync.clear();

export const version = globalThis.simplex.site.pyodide;
export const loadPyodide = () => globalThis.simplex.python;
