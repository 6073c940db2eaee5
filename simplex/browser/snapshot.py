"""What a snapshot holds. This runs in a worker, so it may import nothing that touches the page."""

import gc
import pkgutil
import sys
from importlib import import_module
from zipfile import ZipFile
from zipimport import zipimporter

from simplex.browser.archives import MOUNTED


def modules() -> list[str]:
    """All that the app imports, leaves first."""
    return (pkgutil.get_data("simplex", "modules.txt") or b"").decode().split()


def prepare() -> str:
    """Returns the paths of the files that must be stored with the memory, with spaces between them."""
    MOUNTED.append("/lib/later.zip.txt")
    for name in modules():
        import_module(name)
    warm_up = import_module("simplex.app.warm_up")
    for _ in warm_up.prepare_rules():
        pass
    gc.collect()
    gc.freeze()
    for _ in warm_up.rehearse():
        gc.collect()  # garbage that piled up would leave gaps in the memory, and a launch copies those too
    # cattrs forgets its lookups whenever it meets a new type.
    for _ in import_module("simplex.core.schema").prepare():
        pass
    archives = [next(filter(None, sys.path)), *MOUNTED]
    for archive in archives:
        _drop_imported_modules(archive)
    gc.collect()
    gc.freeze()
    return " ".join(archives)


def _drop_imported_modules(archive: str) -> None:
    """The memory holds them now, so a launch need not read them again."""
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(archive) as whole:
        rest = {name: whole.read(name) for name in whole.namelist() if f"{archive}/{name}" not in imported}
    with ZipFile(archive, "w") as smaller:
        for name, content in rest.items():
            smaller.writestr(name, content)
    zipimporter(archive).invalidate_caches()
    zipimporter(archive)  # reads the new table of contents now, and not at each launch
