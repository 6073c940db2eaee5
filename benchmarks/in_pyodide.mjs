// Runs a Python script or module of this checkout inside Pyodide, the interpreter that the page uses.
//
//   node benchmarks/in_pyodide.mjs benchmarks/odds.py [arguments]
//   node benchmarks/in_pyodide.mjs -m pytest [arguments]
//
// Pure-Python packages come from the active virtual environment, or else from .venv.

import { existsSync, readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const command = process.argv.slice(2);
if (command.length < (command[0] === "-m" ? 2 : 1)) {
  console.error("Usage: node benchmarks/in_pyodide.mjs (SCRIPT | -m MODULE) [arguments]");
  process.exit(2);
}
if (command[0] !== "-m") command[0] = relative(checkout, resolve(command[0]));

function sitePackages() {
  const lib = join(process.env.VIRTUAL_ENV ?? join(checkout, ".venv"), "lib");
  const folders = existsSync(lib) ? ["", ...readdirSync(lib)] : [];
  return folders.map((folder) => join(lib, folder, "site-packages")).find(existsSync);
}

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/checkout", checkout);
const packages = sitePackages();
if (packages) pyodide.mountNodeFS("/packages", packages);
pyodide.globals.set("command", pyodide.toPy(command));

process.exitCode = pyodide.runPython(`
import os, runpy, sys, traceback

os.chdir("/checkout")
sys.dont_write_bytecode = True
sys.path.insert(0, "/checkout")
sys.path.append("/packages")
status = 0
try:
    if command[0] == "-m":
        sys.argv = command[1:]
        runpy.run_module(command[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = command
        sys.path.insert(0, os.path.dirname(os.path.abspath(command[0])))
        runpy.run_path(command[0], run_name="__main__")
except SystemExit as stop:
    if isinstance(stop.code, str):
        print(stop.code, file=sys.stderr)
    status = 1 if isinstance(stop.code, str) else int(stop.code or 0)
except Exception:
    traceback.print_exc()
    status = 1
sys.stdout.flush()
status
`);
