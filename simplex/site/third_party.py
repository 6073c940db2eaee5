"""Fetches the pinned runtime and libraries, once, into the user's cache."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from simplex.errors import SimplexError
from simplex.site.sources import ROOT, fingerprint

BUNDLED = (
    "attrs==26.1.0",
    "cattrs==26.2.1",
    "htpy==26.5.1",
    "markupsafe==3.0.4",
    "typing_extensions==4.16.0",
)
ON_DEMAND = ("micropip==0.11.1", "segno==1.6.6")
_FOR_PYODIDE = ("--quiet", "--no-deps", "--only-binary=:all:", "--python-version=3.14")


def cache() -> Path:
    return Path(os.environ.get("SIMPLEX_CACHE") or user_cache_path("simplex-rpg"))


def node_tool(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise SimplexError(f"Building the site needs Node.js 20 or newer, and `{name}` is not on PATH.")


def run(what: str, *command: str | Path, cwd: Path | None = None) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if "error" in line.lower()]
        raise SimplexError(f"Could not {what}: {' '.join(lines[:3]) or done.stderr.strip()[-300:]}")


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder that is either whole or absent, even if its making was interrupted."""
    folder = cache() / name
    if not folder.is_dir():
        cache().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache()) as scratch:
            (made := Path(scratch) / name).mkdir()
            fill(made)
            if not folder.is_dir():  # another build may have finished first
                made.rename(folder)
    return folder


def _fetch(folder: Path) -> None:
    npm = node_tool("npm")
    print("Fetching the pinned runtime, once…", file=sys.stderr)
    for name in "package.json", "package-lock.json":
        shutil.copy(ROOT / name, folder)
    run(
        "fetch the runtime",
        npm,
        "ci",
        "--omit=dev",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        cwd=folder,
    )
    pip = sys.executable, "-m", "pip"
    run(
        "fetch the libraries",
        *pip,
        "install",
        *_FOR_PYODIDE,
        "--no-compile",
        "--target",
        folder / "lib",
        *BUNDLED,
    )
    run("fetch the libraries", *pip, "download", *_FOR_PYODIDE, "--dest", folder / "wheels", *ON_DEMAND)


def third_party() -> Path:
    """Holds `node_modules`, `lib` with the bundled libraries' source, and `wheels`."""
    node_tool("node")
    pins = fingerprint([(ROOT / "package-lock.json").read_bytes(), *map(str.encode, BUNDLED + ON_DEMAND)])
    return cached(f"third-party-{pins}", _fetch)
