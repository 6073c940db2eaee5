"""Each first adventure, played to its end as its notes say."""

import pytest

from simplex.app.adventures import NAMES
from tests import labels

pytestmark = pytest.mark.slow
MOST_STEPS = 150
# Every die shows one less than its top face, so that fights are short and no die aces.
HIGH_DICE = """
class High(SeededDice):
    def face(self, sides, purpose=None):
        return max(1, sides - 1)
app.state = app.state._replace(dice=High(1))
"""


def tap_first(phone, *names):
    """Taps the first of these that the dock offers, and says which."""
    buttons = phone.page.locator("#dock button:enabled")
    offered = buttons.all_text_contents()
    for name in names:
        for at, text in enumerate(offered):
            if name in text and "Reroll" not in text:
                phone.tap(buttons.nth(at))
                return name
    return None


def fight(phone, name, asked):
    """The foes pass, so that the story ends well."""
    phone.tap(labels.TABLE_TAB, f"Start {name}").sees("Round 1", "Read out")
    phone.tap(labels.FIGHT_MENU, "Everyone roll", asked, "Done")
    for _ in range(MOST_STEPS):
        if (tapped := tap_first(phone, "End the fight", labels.APPLY, "Roll damage")) == "End the fight":
            return phone.sees("Over after")
        if tapped:
            continue
        foes = phone.page.locator(".turn.foes button[data-click*='choose_target']")
        if phone.page.locator(".turn.heroes[aria-current]").count() and foes.count():
            phone.tap(foes.first)
            if tap_first(phone, "Attack "):
                continue
        assert tap_first(phone, "Recover", "Next"), phone.top.inner_text()
    raise AssertionError("The fight did not end.")


def task(phone, name):
    phone.tap("Done", labels.TABLE_TAB, f"Start {name}").sees("Round 1 of 3", "Read out")
    for _ in range(MOST_STEPS):
        if tap_first(phone, "End the scene", "Roll", "Next round") == "End the scene":
            return phone.sees("Over after").tap("Done")
    raise AssertionError("The task did not end.")


def begin(phone, game):
    phone.seed(1).python(HIGH_DICE)
    phone.tap(labels.TABLE_TAB, NAMES[game], "Notes").sees("Read out").tap("Done")


def test_the_bell_of_heron_lock(phone):
    begin(phone, "savage-worlds")
    fight(phone, "Ambush", "Notice")
    task(phone, "Open the lock")
    fight(phone, "The drowned mill", "Fear: nausea")
    phone.tap("The spoils", "All to the stash", labels.TABLE_TAB, "The party").sees("$300")
    phone.tap("Grant an advance", "Hedda", "Advance", "Improve an attribute", "Vigor")
    phone.sees("An attribute was already raised")
    assert len(phone.stored("finished")) == 3


def test_the_lantern_on_the_pass(phone):
    begin(phone, "simplex")
    fight(phone, "Wolves", "Perception")
    task(phone, "Climb")
    fight(phone, "The dark tower", "Horror")
    phone.tap("The spoils", "All to the stash", labels.TABLE_TAB, "The party").sees("Healing potion")
    phone.tap("Award 5 points", "Tamsin", "Advance", "Buy · 4 points: Swordplay 5").sees("Swordplay 6")
    assert len(phone.stored("finished")) == 3
