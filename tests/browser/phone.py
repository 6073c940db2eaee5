"""A phone with the app open, which counts its taps."""

import json
import re
import time
from pathlib import Path

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SETTLED = Path(__file__).with_name("settled.js").read_text(encoding="utf-8")
PATIENCE = 20_000  # milliseconds
LONG_PATIENCE = 60_000  # for starting Python, loading a library or finding another phone

expect.set_options(timeout=PATIENCE)

_WATCH_POLICY = (
    "addEventListener('securitypolicyviolation', (e) => console.error('Policy', e.violatedDirective))"
)
_FILL = """() => {
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(`neighbour${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
_OPEN_FOLD_WITH = """async (top, name) => {
  const words = (each) => each.ariaLabel ?? [...each.childNodes].map((it) => it.textContent).join(" ");
  const isNamed = (each) => words(each).replace(/\\s+/g, " ").includes(name);
  const isThere = () => [...top.querySelectorAll("a, button, label, input")].some(isNamed);
  if (isThere()) return false;
  for (const handle of top.querySelectorAll(".fold > [aria-expanded=false]")) {
    handle.click();
    await settled();
    if (isThere()) return true;
    handle.click();
    await settled();
  }
  return false;
}"""
_FOLLOW = """(route) => new Promise((done) => {
  if (location.hash === route) return done();
  addEventListener("hashchange", () => done(), { once: true });
  location.hash = route;
})"""
_FIND_THE_APP = """
import gc
from simplex.browser.main import Browser
from simplex.dice.source import SeededDice
gc.unfreeze()
app = next(each for each in gc.get_objects() if isinstance(each, Browser)).app
"""


class Phone:
    def __init__(self, page, address, installs=True, snapshots=False):
        """`installs` says whether the page may have a service worker. Making a snapshot takes seconds."""
        if not snapshots:
            page.add_init_script("Worker = class { postMessage() {} }")
        self.installs = installs
        self.page, self.address, self.taps, self.faults = page, address, 0, []
        page.set_default_timeout(PATIENCE)
        page.add_init_script(_WATCH_POLICY)
        page.add_init_script(SETTLED)
        page.add_init_script("print = () => { globalThis.printed = true }")  # the system's dialog would block
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("request", lambda request: self._check_origin(request.url))

    def _check_origin(self, url):
        if not url.startswith((self.address, "blob:", "data:")):
            self.faults.append(f"A request left the site: {url}")

    def open(self, route="", until=None):
        until = until or "[data-warm]" + "[data-offline-ready]" * self.installs
        self.page.goto(self.address + route)
        if self.page.locator("html[data-door]").count():
            self.page.get_by_role("link", name="Just roll").click()
        return self.reaches(until)

    def reload(self):
        self.page.reload()
        return self.reaches("[data-warm]")

    def reaches(self, marks):
        """Waits for a stage of the launch, which the page marks on its root."""
        self.page.wait_for_selector(f"html{marks}", timeout=LONG_PATIENCE)
        return self

    def goes(self, route):
        """Opens another screen of the running app by its address."""
        self.page.evaluate(_FOLLOW, route)
        return self.settle()

    def until(self, condition):
        """Waits for what no one page can show, such as that two phones agree."""
        deadline = time.monotonic() + LONG_PATIENCE / 1000
        while not condition():
            assert time.monotonic() < deadline, "The condition never held."
            self.page.wait_for_timeout(100)
        return self

    @property
    def top(self):
        """Where a finger can reach: the dialog, if one is open."""
        return self.page.locator("#dialog[open], body:not(:has(#dialog[open])) #app")

    def control(self, name):
        """The button or link whose name begins so; failing that, one whose name holds it. Waits for one."""
        for pattern in (rf"^(✓ )?{re.escape(name)}$", rf"^(✓ )?{re.escape(name)}", re.escape(name)):
            named = re.compile(pattern.replace("/", r"\/"))
            found = self.top.get_by_role("button", name=named).or_(self.top.get_by_role("link", name=named))
            if found.count():
                return found.first
        found.first.wait_for()
        return self.control(name)  # A closer match may have come with it.

    def tap(self, *names):
        for name in names:
            self.settle()
            if isinstance(name, str):
                self.unfold(name)
            try:
                (self.control(name) if isinstance(name, str) else name).click()
            except PlaywrightError as error:
                error.add_note(f"On screen: {' '.join(self.top.inner_text().split())}")
                raise
            self.taps += 1
        return self.settle()

    def unfold(self, name):
        """Opens the fold that hides a control or a field of this name, unless such a one is in view."""
        if self.top.evaluate(_OPEN_FOLD_WITH, name):
            self.taps += 1
            self.settle()
        return self

    def settle(self):
        self.page.evaluate("settled()")
        return self

    def type(self, label, text, *, submit=False):
        field = self.unfold(label).top.get_by_label(label, exact=True)
        field.fill(text)
        self.taps += 1 + submit
        if submit:
            field.press("Enter")
        return self.settle()

    def choose_file(self, content, testid="import-file"):
        content = (SAMPLES / content).read_bytes() if isinstance(content, str) else content
        self.page.get_by_test_id(testid).set_input_files(
            {"name": "file", "mimeType": "text/plain", "buffer": content}
        )
        return self.settle()

    def imports(self, *contents):
        for content in contents:
            self.tap("Characters").choose_file(content).tap(self.page.get_by_test_id("import-confirm"))
        return self

    def sees(self, *texts, within=None, timeout=PATIENCE):
        for text in texts:
            expect(self.page.locator(within) if within else self.top).to_contain_text(text, timeout=timeout)
        return self

    def python(self, code):
        return self.page.evaluate("async (code) => (await simplex.python).runPython(code)", code)

    def script(self, *script):
        """The next faces and cards."""
        source = (ROOT / "tests" / "table" / "scripted.py").read_text(encoding="utf-8")
        if not self.python("'Scripted' in globals()"):
            self.python(f"{source}{_FIND_THE_APP}app.state = app.state._replace(dice=Scripted())")
        self.python(f"app.state.dice.then(*{script!r})")
        return self

    def seed(self, seed):
        self.python(f"{_FIND_THE_APP}app.state = app.state._replace(dice=SeededDice({seed}))")
        return self

    def leave_room(self, room):
        """With nothing left to give way. In one script, or the last drawing might come back midway."""
        self.page.evaluate(
            f"""() => {{
              for (const key of Object.keys(localStorage)) {{
                if (/:(undo|redo|resume)/.test(key)) delete localStorage[key];
              }}
              localStorage.room = "x".repeat({room});
              ({_FILL})();
              delete localStorage.room;
            }}"""
        )
        return self

    def stored(self, kind):
        texts = self.page.evaluate("({...localStorage})")
        return [json.loads(text)["data"] for key, text in texts.items() if key.startswith(f"simplex:{kind}:")]

    def characters(self):
        """By name, with the fields of their play state beside those of their build."""
        return {each.get("name", ""): each | each.get("state", {}) for each in self.stored("character")}

    def downloaded(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name).click()
        return Path(download.value.path()).read_bytes()

    def counting(self):
        self.taps = 0
        return self

    def axe_violations(self):
        if not self.page.evaluate("'axe' in globalThis"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        self.settle()
        found = self.page.evaluate("axe.run(document, { resultTypes: ['violations'] })")["violations"]
        return [f"{each['id']}: {node['html'][:120]}" for each in found for node in each["nodes"][:3]]
