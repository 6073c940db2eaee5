"""Redraws the manual's pictures from the built site: `python -m tests.browser.pictures`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from simplex.app.adventures import NAMES
from tests import labels
from tests.browser.phone import ROOT, Phone
from tests.browser.rig import PHONE
from tests.live.relay import live_site

GAP = 10


def new_phone(browser, address, route):
    page = browser.new_context(**PHONE, reduced_motion="reduce", service_workers="block").new_page()
    return Phone(page, address, installs=False).open(route)


def shot(phone):
    phone.page.mouse.move(0, 0)
    return Image.open(BytesIO(phone.settle().page.screenshot(style="#notice { display: none }")))


def save(name, *shots):
    """Sets the screenshots side by side. A palette keeps the file small."""
    width, height = shots[0].size
    picture = Image.new("RGB", ((width + GAP) * len(shots) - GAP, height), "white")
    for at, each in enumerate(shots):
        picture.paste(each, (at * (width + GAP), 0))
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(ROOT / "docs" / f"{name}.png", optimize=True)


def first_foe(phone):
    return phone.page.locator(".turn.foes [aria-pressed]").first


def player_guide(browser, address):
    phone = new_phone(browser, address, "#/start/play").tap("Adventure Edition")
    heroes = shot(phone)
    sheet = shot(phone.tap("Hedda"))
    roll = shot(phone.script(6, 3, 2).tap("Roll Intimidation"))
    save("player", heroes, sheet, roll)


def gm_guide(browser, address):
    phone = new_phone(browser, address, "#/start/run").seed(1).tap("Play Simplex", NAMES["simplex"])
    scenes = shot(phone)
    bestiary = shot(phone.tap("Bestiary"))
    phone.tap(labels.TABLE_TAB, "Start Wolves")
    fight = shot(phone.tap(first_foe(phone)))
    save("gm", scenes, bestiary, fight)


def evening(browser, address):
    gm = new_phone(browser, address, "#/start/run").seed(1).tap("Adventure Edition", NAMES["savage-worlds"])
    notes = shot(gm.tap("Ambush on the towpath"))
    gm.tap(labels.TABLE_TAB, "Live table", "Open a table")
    invitation = gm.page.get_by_test_id("table-link").inner_text().removeprefix(address)
    player = new_phone(browser, address, invitation).tap("Join").sees("Who do you play?").tap("Tam Osier")
    gm.seed(1).tap(labels.TABLE_TAB, "Start Ambush")
    gm.script(2, 3, 5, 2, 6, 3, 4, 5, 2).tap(labels.FIGHT_MENU, "Everyone roll", "Notice")
    notice = shot(player.sees("Notice"))
    player.tap(player.page.get_by_test_id("answer"))
    order = shot(gm.sees("Tam Osier", within="#everyone .step:has-text('Tam')").tap("Done"))
    gm.script(8, 3, 2, 5, 4, 3)
    player.sees("Your turn").tap(first_foe(player), "Attack ").sees("Roll damage")
    save("evening", notes, notice, order, shot(player))


if __name__ == "__main__":
    with (
        sync_playwright() as playwright,
        TemporaryDirectory() as folder,
        live_site(playwright, Path(folder)) as (browser, address, _),
    ):
        for draw in player_guide, gm_guide, evening:
            draw(browser, address)
