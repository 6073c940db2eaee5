"""Tap to paint with the processor slowed four times, for each kind of action; then memory."""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.tables import crowded, usual
from simplex.site.build import build
from tests.browser.rig import PHONE, Host, chromium_path

ROUNDS = 8
SLOWDOWN = 4

# From the event to just after the next frame. A selector may end in "|text", or "=text" to type it.
TAP = """async (wanted) => {
  const [, selector, how, text] = wanted.match(/^(.*?)(?: ([|=]) (.*))?$/);
  const label = (each) => each.getAttribute("aria-label") ?? each.textContent;
  const found = [...document.querySelectorAll(selector)];
  const element = found.find((each) => how !== "|" || label(each).includes(text));
  if (!element || element.disabled) return null;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const start = performance.now();
  if (how === "=") {
    element.value += text;
    element.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (element.href && element.href !== location.href) {
    await new Promise((done) => { addEventListener("hashchange", done, { once: true }); element.click(); });
  } else element.click();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""

# Each kind's name, and what to tap. An address is gone to without being timed.
SCRIPT = (
    ("Open a tab", "#tabs a | Dice"),
    ("Keypad", ".keypad button | Clear"),
    ("Keypad", ".keypad button | d6"),
    ("Keypad", ".keypad button | d{sides}"),
    ("Keypad", ".keypad button | explode"),
    ("Roll dice", "#dice-form button"),
    ("Roll dice", "#table button | Raise"),
    ("Open a tab", "#tabs a | Characters"),
    ("Turn a page", ".pager button | Next"),
    ("Open a sheet", "#/characters/tamsin"),
    ("Roll from a sheet", ".rollable .main | Swordplay"),
    ("Change difficulty", "#dock button | {difficulty}"),
    ("Step a number", ".gauge button | Lower Life"),
    ("Undo", "#bar button | Undo"),
    ("Open a dialog", ".rollable .why"),
    ("Close a dialog", "#dialog button | Close"),
    ("Type", "#field-notes = a"),
    ("Open a sheet", "#pinned a | Build"),
    ("Open a sheet", "#dock a | Attributes"),
    ("Step a number", ".stepper button | Raise Agility"),
    ("Undo", "#bar button | Undo"),
    ("Open a sheet", "#pinned a | Advance"),
    ("Open a sheet", "#/characters/hero{hero}"),
    ("Roll from a sheet", ".rollable .main"),
    ("Open a sheet", "#/characters/hero{hero}/build/skills"),
    ("Step a number", ".ladder button | Boating d{sides}"),
    ("Open a sheet", "#pinned a | Play"),
    ("Calculator", ".row.menu | Attack"),
    ("Calculator", ".chip | Running"),
    ("Calculator", "#dock button | Roll"),
    ("Calculator", "#dock button | Discard"),
    ("Open a tab", "#tabs a | Fights"),
    ("Open a fight", "a.row | round"),
    ("Fight: roll", "#dock button | recover"),
    ("Fight: target", ".turn [aria-pressed=false]"),
    ("Fight: roll", "#dock .attack"),
    ("Fight: apply", "#dock button | Apply"),
    ("Fight: next", "#dock button | Next"),
    ("Undo", "#bar button | Undo"),
    ("Fight: next", "#dock button | Next"),
    ("Open a tab", "#tabs a | More"),
)

MEMORY = """() => simplex.python.then((python) => ({
  objects: python.runPython("import gc; gc.collect(); len(gc.get_objects())"),
  heap: python._module.HEAP8.length,
}))"""


def play(page, rounds, rest=0):
    times = defaultdict(list)
    for number in range(rounds):
        varied = {
            "sides": 4 + 2 * (number % 5),
            "difficulty": ("Easy", "Heroic", "Average")[number % 3],
            "hero": number % 4,
        }
        for kind, wanted in SCRIPT:
            wanted = wanted.format(**varied)
            if wanted.startswith("#/"):
                page.evaluate(
                    "(href) => document.body.append(Object.assign(document.createElement('a'), "
                    "{href, id: 'link'}))",
                    wanted,
                )
                taken = page.evaluate(TAP, "#link")
                page.evaluate("document.getElementById('link').remove()")
            else:
                taken = page.evaluate(TAP, wanted)
            if taken is not None:
                times[kind].append(taken)
            page.wait_for_timeout(rest)
    return times


def opened(browser, host, storage):
    page = browser.new_context(**PHONE).new_page()
    page.goto(f"{host.address}icons/icon.svg")
    page.evaluate("(texts) => Object.assign(localStorage, texts) && null", storage.texts)
    page.goto(host.address)
    page.wait_for_selector("html[data-offline-ready][data-warm]")
    page.wait_for_timeout(1000)
    return page, page.context.new_cdp_session(page)


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]


def taps(browser, host):
    results = []
    for storage in usual(), crowded():
        page, session = opened(browser, host, storage)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        times = play(page, ROUNDS, rest=150)
        results.append(times | {"All": [each for kind in times.values() for each in kind]})
        page.context.close()
    print("Tap to paint, ms: median and 95th percentile, with usual data and with ten times that")
    for kind, times in results[0].items():
        more = results[1][kind]
        figures = "".join(f"{median(each):8.0f}{p95(each):5.0f}" for each in (times, more))
        print(f"{kind:20}{figures}{p95(more) / p95(times):7.2f}x")


def memory(browser, host):
    page, session = opened(browser, host, usual())
    done = 0
    print("Actions, Python objects, WebAssembly MB, JavaScript MB, nodes, listeners")
    while done < 3000:
        done += sum(map(len, play(page, 26).values()))
        session.send("HeapProfiler.collectGarbage")
        python, dom = page.evaluate(MEMORY), session.send("Memory.getDOMCounters")
        used = session.send("Runtime.getHeapUsage")["usedSize"]
        sizes = f"{python['heap'] / 1e6:7.1f}{used / 1e6:7.1f}"
        print(f"{done:6}{python['objects']:9}{sizes}{dom['nodes']:7}{dom['jsEventListeners']:5}")


def main(*parts):
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(Path(scratch))
        host = Host(Path(scratch))
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        for part in parts or ("taps", "memory"):
            {"taps": taps, "memory": memory}[part](browser, host)
        host.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
