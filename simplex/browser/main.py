"""Starts the app on the page, and carries events to it."""

import asyncio
import gc
import json
import random
import traceback
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from importlib import import_module
from time import perf_counter
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import create_proxy

from simplex.app.app import App, Frame
from simplex.app.resume import last_screen
from simplex.app.state import Device
from simplex.app.work import SLICE
from simplex.browser import controls, libraries, printing, snapshot
from simplex.browser.page import Page
from simplex.browser.requests import REQUESTS
from simplex.browser.storage import LocalStorage
from simplex.dice.source import SystemDice
from simplex.saves.storage.keys import LIVE

_LINK = "a[href^='#/']"
_BACK = "#bar > a:first-child"
_WINDOW_EVENTS = (
    *("hashchange", "popstate", "pageshow", "beforeprint"),
    *("simplex-stored", "simplex-news", "simplex-missed"),
)
_NOTICE_SECONDS = 6
_PROGRESS_SECONDS = 0.25
_BEHIND_SECONDS = 0.3
_FACTS = {
    "offline_ready": "offlineReady",
    "newly_offline": "newlyOffline",
    "update_ready": "updateReady",
    "can_install": "installer",
    "wide": "wide",
}


class Browser:
    def __init__(self) -> None:
        navigator = window.navigator
        device = Device(
            address=window.location.href.partition("#")[0],
            licences=f"{window.simplex.site.runtime}licences.txt",
            version=window.simplex.site.app,
            servers=document.querySelector("meta[name=simplex-servers]").content,
            usual_relays=window.simplex.site.relays,
            fan_notice=window.simplex.site.fanNotice,
            can_share=hasattr(navigator, "share"),
            forgetful=getattr(navigator, "standalone", None) is False and navigator.maxTouchPoints > 0,
            can_install=hasattr(window.simplex, "installer"),
            wide=window.simplex.wide,
        )
        self.app = App(LocalStorage(), SystemDice(), device)
        self._at_launch = device
        self._page = Page()
        self._tasks: set[asyncio.Future[None]] = set()
        self._working = False
        self._unanswered = 0  # frames that the browser has yet to paint
        self._after_frame = window.simplex.afterFrame.bind(None, create_proxy(self._on_answered))
        self._loaded = window.simplex.snapshot.inUse
        self._awake = False
        self._fading: asyncio.TimerHandle | None = None
        self._behind: asyncio.TimerHandle | None = None

    @property
    def at_a_live_table(self) -> bool:
        return bool(self.app.state.records.store.ids(LIVE))

    def start(self) -> None:
        # One proxy serves every event for the life of the page, so none can leak.
        listener = create_proxy(self._on_event)
        for event in *controls.EVENTS, "visibilitychange":
            document.addEventListener(event, listener)
        for event in _WINDOW_EVENTS:
            window.addEventListener(event, listener)
        window.simplex.resume.takeDown()
        self.act("shell_actions.go", window.location.hash)
        if self.at_a_live_table:  # connect first, so that a held tap goes to the GM like any other
            import_module("simplex.app.live.connecting")
            self.act("live.connecting.wake")
        window.simplex.resume.wake(create_proxy(self._last_screen))
        window.simplex.ready()
        self._run(self._warm_up())

    def _last_screen(self) -> str:
        try:
            return json.dumps(last_screen(self.app.state, self._at_launch))
        except Exception:  # a screen that cannot be drawn is not one to come back to
            traceback.print_exc()
            return '{"address": "#/dice"}'

    async def _go_once_loaded(self) -> None:
        """The other tabs' code comes after launch, so an early tap on one waits for it."""
        document.documentElement.setAttribute("data-fetching", "")
        try:
            await libraries.mount_later()
        except (OSError, JsException):
            window.history.replaceState(None, "", "#/dice")
            self.act(
                "shell_actions.refuse", "That screen could not be loaded. Check the connection and try again."
            )
        else:
            self._loaded = True
            self.act("shell_actions.go", window.location.hash)
        finally:
            document.documentElement.removeAttribute("data-fetching")

    def act(self, name: str, *args: Any) -> None:
        self._show(self.app.act(name, *args))

    def _on_event(self, event: Any) -> None:
        kind = event.type
        if kind == "click" and (link := event.target.closest(_LINK)):
            self._follow(link, event)
        elif kind in controls.EVENTS:
            if later := controls.handle(event, self.app, self._show):
                self._run(later)
        elif kind == "popstate":
            self._on_back()
        elif kind == "hashchange" and not self._loaded:
            self._run(self._go_once_loaded())
        elif kind == "hashchange":
            if window.location.hash != self._page.history.address:  # the top bar's Back has drawn it
                self.act("shell_actions.go", window.location.hash)
        elif kind == "beforeprint":
            printing.before_print(self.app.state)
        elif kind == "simplex-missed":
            self.act("shell_actions.notify", "Simplex was still starting, so a tap was not taken.")
        elif kind == "simplex-news":
            for fact, name in _FACTS.items():
                if (value := bool(getattr(window.simplex, name, False))) != getattr(
                    self.app.state.device, fact
                ):
                    self.act("shell_actions.set_device_fact", fact, value)
        elif not document.hidden:
            self._awake = False  # a hidden page loses its wake lock
            self.act("shell_actions.refresh")

    def _follow(self, link: Any, click: Any) -> None:
        """Going there ourselves writes the browser's history once, and not twice."""
        if link.matches(_BACK):
            self._page.history.rewind(link.hash)
        elif not (self._loaded and window.simplex.movesWithinApp(click, link)):
            return
        click.preventDefault()
        self.act("shell_actions.go", link.hash)

    def _on_back(self) -> None:
        if not self._page.history.left_the_spare():
            return
        if self.app.state.dialog:
            window.simplex.closeDialog()
        else:
            window.history.back()

    def _show(self, frame: Frame, typing_in: Any = None) -> None:
        self._page.show(frame, typing_in)
        self._unanswered += 1
        self._after_frame()
        for name, *details in frame.requests:
            if later := REQUESTS[name](self.act, *details):
                self._run(later)
        if frame.page.awake != self._awake:
            self._awake = frame.page.awake
            window.simplex.stayAwake(self._awake)
        self._fade_notice()
        self._draw_behind_dialog(frame.dialog_only)
        window.simplex.resume.changed()

    def _on_answered(self) -> None:
        self._unanswered -= 1
        if self._page.dialog.is_inertness_due:
            self._page.update_focus()
        if self.app.state.work.waiting and not self._working:
            self._working = True
            self._run(self._work())

    def _draw_behind_dialog(self, is_outdated: bool) -> None:
        """Redraws the screen in the first pause, so that taps and typing in the dialog do not wait."""
        if self._behind:
            self._behind.cancel()
        if is_outdated:
            self._behind = asyncio.get_event_loop().call_later(
                _BEHIND_SECONDS, lambda: self._show(self.app.draw())
            )

    def _fade_notice(self) -> None:
        if self._fading:
            self._fading.cancel()
        if (notice := self.app.state.notice) and not notice.bad:
            self._fading = asyncio.get_event_loop().call_later(
                _NOTICE_SECONDS, self.act, "shell_actions.fade_notice"
            )

    def _run(self, steps: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(self._guarded(steps))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _guarded(self, steps: Coroutine[Any, Any, None]) -> None:
        try:
            await steps
        except Exception:
            traceback.print_exc()
            self.act("shell_actions.refuse", "Something went wrong, so that step was not taken.")

    async def _work(self) -> None:
        """Stops whenever something is drawn, since a slice must not come between a tap and its frame."""
        try:
            drawn = perf_counter()
            while self.app.state.work.waiting and not self._unanswered:
                if self.app.advance() or perf_counter() - drawn > _PROGRESS_SECONDS:
                    self._show(self.app.draw())
                await asyncio.sleep(0)
        finally:
            self._working = False

    async def _warm_up(self) -> None:
        """Without a snapshot, modules are imported one at a time, so a tap waits for one at most."""
        await window.simplex.painted()
        gc.freeze()
        gc.enable()
        try:
            await libraries.mount_later()
        except (OSError, JsException):  # asked for again when another tab is opened
            return
        self._loaded = True
        if not window.simplex.snapshot.inUse:
            await _while_idle(map(import_module, snapshot.modules()))
            await _while_idle(import_module("simplex.app.warm_up").prepare_rules())
        await _while_idle(import_module("simplex.app.warm_up").read_characters(self.app))
        gc.freeze()  # otherwise a full collection would walk every module during a tap
        self.act("more.recovery.purge")
        self.act("shell_actions.set_device_fact", "warm", True)
        document.documentElement.setAttribute("data-warm", "")
        with suppress(OSError, JsException):  # offline before it was cached; asked for again when needed
            await libraries.mount_rest()


async def _while_idle(steps: Iterable[object]) -> None:
    until = 0.0
    for _ in steps:
        if perf_counter() >= until:
            await window.simplex.idle()
            until = perf_counter() + SLICE


async def start() -> None:
    try:
        random.seed()  # a snapshot holds its last seed
        browser = Browser()
        if window.simplex.elsewhere() or browser.at_a_live_table:
            await libraries.mount_later()
        browser.start()
    except Exception as error:
        traceback.print_exc()
        window.simplex.fail(f"Python could not start the app ({type(error).__name__}).")
