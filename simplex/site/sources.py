"""Where the build finds the project's own files."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_IN_WHEEL = PACKAGE / "site" / "root"
ROOT = _IN_WHEEL if _IN_WHEEL.is_dir() else PACKAGE.parent


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def fingerprint(contents: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for content in contents:
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:10]


def source_fingerprint() -> str:
    top = [ROOT / name for name in ("index.html", "pyscript.toml", "package-lock.json")]
    return fingerprint(path.read_bytes() for path in (*top, *files_in(ROOT / "static"), *files_in(PACKAGE)))
