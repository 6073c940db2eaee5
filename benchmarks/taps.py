"""Tap to paint with the processor slowed four times, for each kind of action; heavy work; memory."""

import os
import sys
from collections import defaultdict
from pathlib import Path
from random import Random, randrange
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks import evening, stranger
from benchmarks.tables import crowded, stat_blocks, usual
from simplex.site.build import build
from tests.browser.rig import LOOPBACK_ONLY, PHONE, Host, chromium_path

PASSES = 5
MEMORY_PASSES = 18
SLOWDOWN = 4
TARGET = 90  # milliseconds
SLOWEST = 10
REST = 100  # milliseconds between taps

# From the event to just after the next frame. It takes an element, and any text to type.
TIMED = """async (target, text) => {
  const [from, address] = [location.href, target.href];
  const start = performance.now();
  if (text) {
    target.value = target.value === text ? "" : text;
    target.dispatchEvent(new Event("input", { bubbles: true }));
  } else {
    const follows = target.dispatchEvent(new PointerEvent("click", { bubbles: true, cancelable: true }));
    if (follows && address && address !== from)
      await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  }
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""

# Null if there is nothing to tap.
TAP = """async (wanted) => {
  const [, selector, how, text] = wanted.match(/^(.*?)(?: ([|=]) (.*))?$/);
  const label = (each) => each.getAttribute("aria-label") ?? each.textContent;
  const within = document.querySelector("dialog[open]") ?? document;
  const found = () => [...within.querySelectorAll(selector.replace(/@(.*)/, `[data-click*='"$1"']`))];
  const link = selector.startsWith("#/") && Object.assign(document.createElement("a"), { href: selector });
  if (link) document.getElementById("sprites").before(link);
  const find = () => link || found().find((each) => how !== "|" || label(each).includes(text));
  do await simplex.painted(); while (!find() && within.querySelector(".working"));
  const target = find();
  const taken = target && !target.disabled ? await timed(target, how === "=" && text) : null;
  if (link) link.remove();
  return taken;
}"""

# Playwright's own waiting would leave its listeners on the page, and each tap would pay for them.
UNTIL = """async (selector) => {
  for (let tries = 0; !document.querySelector(selector); tries++) {
    if (tries > 1200) throw new Error(`There is no ${selector} after two minutes.`);
    await new Promise((done) => setTimeout(done, 100));
  }
}"""

MEMORY = """() => simplex.python.then((python) => ({
  objects: python.runPython("import gc; gc.collect(); len(gc.get_objects())"),
  heap: python._module.HEAP8.length,
}))"""


def play(page, passes, rest=0):
    times = defaultdict(list)
    for number in passes:
        for kind, wanted in evening.steps(number):
            if (taken := page.evaluate(TAP, wanted)) is not None:
                times[kind].append(taken)
                page.wait_for_timeout(rest)
            elif not kind.startswith("Fight"):
                sys.exit(f"In pass {number} there is no {wanted!r} at {page.url}.")
    return times


def opened(browser, host, storage):
    page = browser.new_context(**PHONE).new_page()
    page.add_init_script(f"timed = {TIMED}; print = () => {{}}")  # the system's dialog would block
    page.goto(f"{host.address}icons/icon.svg")
    page.evaluate("(texts) => Object.assign(localStorage, texts) && null", storage.texts)
    page.goto(host.address)
    page.evaluate(UNTIL, "html[data-warm-start]")
    page.reload()  # most launches start from the snapshot
    page.evaluate(UNTIL, "html[data-offline-ready][data-warm]")
    page.wait_for_timeout(1000)
    return page, page.context.new_cdp_session(page)


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]


def taps(browser, host):
    results = []
    for storage in usual(), crowded():
        page, session = opened(browser, host, storage)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        times = play(page, range(PASSES), REST)
        results.append(times | {"All": [each for kind in times.values() for each in kind]})
        page.context.close()
    print("Tap to paint, ms: median and 95th percentile, with usual data and with ten times that")
    for kind, times in results[0].items():
        more = results[1][kind]
        figures = "".join(f"{median(each):8.0f}{p95(each):5.0f}" for each in (times, more))
        print(f"{kind:20}{figures}{p95(more) / p95(times):7.2f}x")


def unscripted(browser, host):
    seed = int(os.environ.get("SEED") or randrange(1_000_000))
    for title, storage in ("usual data", usual()), ("ten times the data", crowded()):
        page, session = opened(browser, host, storage)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        made = list(stranger.wander(page, Random(seed), REST))
        times = [taken for taken, _ in made]
        within = sum(taken <= TARGET for taken in times) / len(times)
        print(f"{len(times)} taps at random with {title}, SEED={seed}")
        print(
            f"Median {median(times):.0f} ms, 95th percentile {p95(times):.0f}, {within:.0%} within {TARGET}"
        )
        for taken, what in sorted(made, reverse=True)[:SLOWEST]:
            print(f"{taken:7.0f}  {what}")
        page.context.close()


def work(browser, host):
    page, _ = opened(browser, host, usual())
    print("From a tap until its result is on the page, ms, at full speed")

    def timed(title, tap, shown):
        start = perf_counter()
        tap()
        page.locator(shown).first.wait_for(timeout=120_000)
        print(f"{title:44}{1000 * (perf_counter() - start):7.0f}")

    for title, hero in ("The first QR code, with its library", "hero2"), ("A later one", "hero1"):
        for wanted in f"#/characters/{hero}", "@characters.menu.menu":
            page.evaluate(TAP, wanted)
        timed(title, lambda: page.evaluate(TAP, "@sharing.exporting.show_code"), "svg.qr")
        page.evaluate(TAP, evening.CLOSE[1])
    page.evaluate(TAP, "#/fights/prepared1")
    timed(
        "1,000 simulated fights",
        lambda: page.evaluate(TAP, "@fights.danger.simulate"),
        "text=From 1,000 simulated fights",
    )
    page.evaluate(TAP, "#/characters")
    file = {"name": "blocks.txt", "mimeType": "text/plain", "buffer": stat_blocks(500).encode()}
    timed(
        "Preview of 500 stat blocks",
        lambda: page.get_by_test_id("import-file").set_input_files(file),
        "[data-testid=import-confirm]",
    )
    page.context.close()


def memory(browser, host):
    page, session = opened(browser, host, usual())
    done = 0
    print("Actions, Python objects, WebAssembly MB, JavaScript MB, nodes, listeners")
    for first in range(0, MEMORY_PASSES, 6):
        done += sum(map(len, play(page, range(first, first + 6)).values()))
        session.send("HeapProfiler.collectGarbage")
        python, dom = page.evaluate(MEMORY), session.send("Memory.getDOMCounters")
        used = session.send("Runtime.getHeapUsage")["usedSize"]
        sizes = f"{python['heap'] / 1e6:7.1f}{used / 1e6:7.1f}"
        print(f"{done:6}{python['objects']:9}{sizes}{dom['nodes']:7}{dom['jsEventListeners']:5}")


PARTS = {"taps": taps, "unscripted": unscripted, "work": work, "memory": memory}


def main(*parts):
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(Path(scratch))
        host = Host(Path(scratch))
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright), args=[LOOPBACK_ONLY])
        for part in parts or PARTS:
            PARTS[part](browser, host)
        host.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
