"""Launch to a first roll and to the last screen, beside a stock PyScript page that prints one word."""

import gzip
import json
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.tables import crowded, usual
from simplex.site.build import build
from simplex.site.third_party import third_party
from tests.browser.rig import PHONE, Host, chromium_path

PROFILES = 5
LATER_LAUNCHES = 3
LAST_SCREENS = "#/characters/tamsin", "#/fights/fight", "#/characters"

STOCK = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import display
display("word")
</script>"""

# Types a roll as soon as there is a field, and notes the time of the frame that shows its result.
WATCH = """
globalThis.shown = new Promise((done) => {
  let typed = false;
  new MutationObserver((_, observer) => {
    const field = document.getElementById("dice-input");
    if (field && !typed) {
      typed = true;
      field.value = "1d1+76";
      field.form.requestSubmit();
    }
    const result = document.querySelector("[data-ready] [data-testid=roll-total], script-py div");
    if (!["77", "word"].includes(result?.textContent)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done({
      result: performance.now(),
      painted: performance.getEntriesByName("first-contentful-paint")[0]?.startTime,
      files: [location.href, ...performance.getEntriesByType("resource").map((each) => each.name)],
    })));
  }).observe(document, { childList: true, subtree: true, attributes: true });
});
"""


# Notes the time of the frame that first shows the screen whose text is given, and when Python takes over.
WATCH_REOPENING = """(text) => {
const when = (isSo) => new Promise((done) => new MutationObserver((_, observer) => {
  if (!isSo()) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, { childList: true, subtree: true, attributes: true }));
globalThis.shown = Promise.all([
  when(() => document.getElementById("screen")?.textContent.startsWith(text)),
  when(() => document.documentElement?.hasAttribute("data-ready")),
]).then(([result, awake]) => ({ result, awake }));
}"""


def stock_site(folder):
    modules = third_party() / "node_modules"
    shutil.copytree(modules / "pyodide", folder / "pyodide")
    shutil.copytree(modules / "@pyscript/core/dist", folder / "pyscript")
    (folder / "index.html").write_text(STOCK)


def launch(playwright, profile, address, watch=WATCH, then_store=None, then_open=None):
    """One start of the whole browser, as when a phone has closed it."""
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium_path(playwright), **PHONE
    )
    page = context.pages[0]
    page.add_init_script(watch)
    page.wait_for_timeout(500)  # the browser's own start-up is not the page's
    page.goto(address, wait_until="commit")
    figures = page.evaluate("shown")
    if "stock" not in address:
        page.wait_for_selector("html[data-offline-ready][data-warm]")
    if then_store:
        page.evaluate("(texts) => Object.assign(localStorage, texts) && null", then_store)
    if then_open:
        page.goto(address + then_open)
    page.wait_for_timeout(1500)  # both get time to fill the browser's caches
    if then_open:
        figures["left"] = page.locator("#screen").text_content()[:60]
    context.close()
    return figures


def reopenings(playwright, profile, address):
    """Each opens the start address, and is left at the screen that the next one must show."""
    runs = [launch(playwright, profile, address, then_open=LAST_SCREENS[0])]
    for then in *LAST_SCREENS[1:], "#/dice":
        watch = f"({WATCH_REOPENING})({json.dumps(runs[-1]['left'])})"
        runs.append(launch(playwright, profile, address, watch, then_open=then))
    return runs[1:]


def gzipped(root, host, addresses):
    """As GitHub Pages would send them: it does not compress zips or fonts."""
    paths = {root / each.removeprefix(host.address) for each in addresses if each.startswith(host.address)}
    paths = {path / "index.html" if path.is_dir() else path for path in paths}
    return sum(
        path.stat().st_size
        if path.suffix in (".zip", ".woff2", ".png")
        else len(gzip.compress(path.read_bytes(), 6))
        for path in paths
    )


def main(profiles=PROFILES):
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch, "site")
        build(root / "simplex")
        stock_site(root / "stock")
        host = Host(root, caching="max-age=600")
        cases = {
            "stock": ("stock", None),
            "ours": ("simplex", usual().texts),
            "crowded": ("simplex", crowded().texts),
        }
        first, later, reopened = ({name: [] for name in cases} for _ in range(3))
        for number in range(profiles):
            for name, (folder, data) in cases.items():
                profile, address = Path(scratch, f"{name}-{number}"), f"{host.address}{folder}/"
                first[name].append(launch(playwright, profile, address, then_store=data))
                later[name] += [launch(playwright, profile, address) for _ in range(LATER_LAUNCHES)]
                if data:
                    reopened[name] += reopenings(playwright, profile, address)

        def middle(runs, figure="result"):
            return median(run[figure] for run in runs)

        rows = [
            ("Last screen readable", middle(later["stock"]), middle(reopened["ours"]), "ms"),
            ("  with ten times the data", middle(later["stock"]), middle(reopened["crowded"]), "ms"),
            ("  and taking taps", middle(later["stock"]), middle(reopened["ours"], "awake"), "ms"),
            ("Later launch, to a roll", middle(later["stock"]), middle(later["ours"]), "ms"),
            ("  with ten times the data", middle(later["stock"]), middle(later["crowded"]), "ms"),
            ("First visit, to a roll", middle(first["stock"]), middle(first["ours"]), "ms"),
            ("First screen visible", middle(first["stock"]), middle(first["ours"], "painted"), "ms"),
            (
                "Fetched before it",
                *(gzipped(root, host, first[n][0]["files"]) / 1000 for n in ("stock", "ours")),
                "kB",
            ),
        ]
        print(f"{'':28}{'stock':>10}{'Simplex':>10}{'ratio':>8}")
        for title, stock, ours, unit in rows:
            print(f"{title:28}{stock:7.0f} {unit}{ours:7.0f} {unit}{stock / ours:7.2f}x")
        host.stop()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
