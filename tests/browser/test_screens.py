"""Every screen and dialog: no axe violation, nothing sideways, and targets that a thumb can hit."""

import json

import pytest

from tests import labels
from tests.app.player import Player
from tests.app.test_merging import change, receives
from tests.app.test_merging import link as link_from
from tests.browser.phone import SAMPLES
from tests.browser.test_merging import link, pastes
from tests.browser.touring import (
    LARGE_TEXT,
    SIDEWAYS,
    SMALL,
    USUAL,
    WIDE,
    faults_along,
    in_views,
    tapping,
)

LONG = "Ælfgifu Wolfeschlegelsteinhausenbergerdorff 山田太郎 مريم 🎲🐉 of the Drowned Toll Road"

# Each entry is the taps that lead from one thing to look at to the next.
TOUR = (
    (),
    ("d8", "explode", "target", "5", "Roll"),
    ("Explain the words",),
    ("Close", "Exactly: show as a table"),
    ("Close", labels.SAVE_ROLL),
    ("Save", "Compare", "d20", "Other keys"),
    ("Forget all",),
    ("Close", "Edit"),
    ("Edit (",),
    ("Close", "Simplex", "Roll 2d6"),
    ("Savage Worlds", "Use real dice", "Roll d8"),
    ("Switch back",),
    ("Characters",),
    ("New",),
    ("Ready-made",),
    ("Pim", "Roll Physical"),
    ("Modifier, opposed", "Opposed test"),
    ("Done", "Use adrenalin"),
    ("Close", "Harm or heal"),
    ("Close", "Defense"),
    ("Close", labels.SHEET_MENU),
    (labels.SHARE,),
    ("Close", labels.BUILD),
    ("Attributes", "Raise Strength", "Raise Agility", "Raise Agility"),
    ("1 warning",),
    ("Close", "Points spent"),
    ("Close", "Skills"),
    ("Concentration",),
    ("Done", "Life, traits"),
    ("Gear", "Add weapons"),
    ("Done", "Staff"),
    ("Done", "Advance"),
    ("Characters", "Ælfgifu", "Shaken", "Roll Fighting"),
    ("Shaken", "Roll Crossbow"),
    ("Explain the words",),
    ("Close", "Options for Crossbow"),
    ("Close", "Soak"),
    ("Close", "Untrained"),
    ("Close", "Opposed roll"),
    ("Done", labels.SHEET_MENU, "As text"),
    ("Close", labels.BUILD),
    ("Ancestry",),
    ("Done", "Edition and house"),
    ("Done", "Type, Size"),
    ("Done", "Attributes"),
    ("Skills",),
    ("Climbing Strength",),
    ("Done", "Edges", "Add edges", "Compare odds"),
    ("Compare odds", "Alertness", "Done"),
    ("Alertness", "Change its effects"),
    ("Done", "Gear"),
    ("Crossbow",),
    ("Done", "Advance"),
    ("Improve two skills",),
    ("Close", "Characters", labels.PARTY),
    ("Choose members",),
    ("Done", "Odds"),
    ("Attacker",),
    ("Ready-made",),
    ("Type a few numbers",),
    ("Done", "Attacker", "Saved", "Ælfgifu", labels.ROLL_ATTACK),
    ("Discard", "Tactics"),
    ("Duel",),
    (labels.TABLE_TAB,),
    (labels.PREPARE_SAVAGE_WORLDS, "Add heroes"),
    (labels.ADD_EVERYONE, "Done", labels.ADD_FOES),
    ("Toll Guard", "Toll Guard", "Done", "Simulate"),
    ("By hand", labels.START_FIGHT, "Toll Guard 1"),
    ("Long sword",),
    ("Done", "Attack "),
    (labels.APPLY, "More about Toll Guard"),
    ("Toll Guard 2",),
    ("Enter a card",),
    ("Close", labels.FIGHT_MENU),
    ("Done", "Log"),
    ("Close", "Characters", "Ælfgifu", *["Raise Fatigue"] * 3),
    (labels.TABLE_TAB, labels.SAMPLE_SIMPLEX),
    ("Orc raider Life", "Adrenalin 6"),
    ("More",),
    ("Quick reference",),
    ("Soak",),
    ("Back",),
    ("Back", "House rules"),
    ("Back", "About"),
    ("Characters", labels.PASTE),
)


def tour(phone):
    """Stops at each thing to look at."""
    ansa = json.loads((SAMPLES / "savage-worlds.json").read_text()) | {"name": LONG}
    phone.seed(1).imports(json.dumps(ansa).encode()).tap("Dice")
    if (folder := phone.page.get_by_label("All keys")).is_visible():
        phone.tap(folder)
    yield from tapping(phone, TOUR)
    phone.tap("Close").choose_file("statblocks/two-in-markdown.txt").sees("Missing").settle()
    yield ("Preview",)


@in_views(USUAL, SMALL, SIDEWAYS, WIDE, LARGE_TEXT)
def test_every_screen(phone, views):
    assert faults_along(phone, tour(phone), views) == []


# A first adventure, with the campaign, the setting and the trading around it.
STAT_BLOCK = "Lungful of pond ·"  # a wide screen shows the whole block without this tap
GM_TOUR = (
    (labels.TABLE_TAB, "The Bell of Heron Lock"),
    ("Notes",),
    ("Edit notes",),
    ("Move in or out",),
    ("Close", "Setting rules"),
    ("Close", "Setting Your own"),
    ("Weapons",),
    ("Hand Axe",),
    ("Change it", "Add an effect"),
    ("Close", "Back", "Edges", "Alertness", "Copy it"),
    ("Add an effect", "Add a requirement"),
    ("Close", "Back", "Add a derived stat"),
    ("More", "Setting", "Send to players"),
    (labels.SHOW_QR_CODE,),
    ("Close", "More", "Which game you play"),
    ("Back", "Campaigns"),
    ("New campaign",),
    ("Close", labels.TABLE_TAB, "Live table"),
    ("Your own servers",),
    ("Close", labels.TABLE_TAB, "Bestiary"),
    (labels.TABLE_TAB, "Ambush on the towpath"),
    ("Edit notes",),
    ("Done", "Bandit"),
    ("Close", "Suggest a fight"),
    ("Close", "Add allies", "Look at Granary Rat"),
    ("Close", labels.TABLE_TAB, "Start The drowned mill"),
    (labels.FIGHT_MENU, "Everyone roll", "Notice"),
    ("Done", labels.TABLE_TAB, "Start Open the lock", "Settings and ending", "End the scene"),
    ("Done", "Open the lock gates"),
    ("Done", "The party", "Hedda Stroud", labels.SHEET_MENU, "What the words mean"),
    ("Close", "Rest"),
    ("Play", "Receive or pay"),
    ("Close", "Buy", "Gear"),
    ("Done", "Sell or give"),
    ("Broadsword",),
    ("Close", "Conditions", "Your own"),
    ("Close", labels.TABLE_TAB, labels.PREPARE_SAVAGE_WORLDS, labels.ADD_FOES, "Mother Duckweed", "Done"),
    (labels.ADD_EVERYONE, "By hand", labels.START_FIGHT, STAT_BLOCK),
    ("What these names mean",),
    ("Close", "Characters", "New", "Quick Savage Worlds foe"),
    ("Close", "More", "Campaigns", "Set up", "Remove"),
)


@pytest.mark.slow
@in_views(USUAL, SMALL, SIDEWAYS, WIDE, LARGE_TEXT)
def test_the_screens_of_a_campaign(phone, views):
    tour = [tuple(tap for tap in taps if tap != STAT_BLOCK or views[0] != WIDE) for taps in GM_TOUR]
    assert faults_along(phone.seed(1), tapping(phone, tour), views) == []


def merging_and_recovery(phone):
    """Stops at each thing that a merge, a restore, a deletion, damage or full storage shows."""
    other = receives(Player(), link(phone.imports("simplex.json").tap("Ilse"))).tap(labels.ADD_ONE)
    change(other, {"religion": "The Eel Mother", "notes": "Owes Oda a boat."}, life_lost=2)
    phone.tap(labels.LOWER_LIFE, labels.BUILD).type("Religion", "The Old Oak")
    backup = phone.tap("More").downloaded(labels.BACK_UP)
    yield (labels.BACK_UP,)
    pastes(phone.tap("Yes"), link_from(other)).sees("Both phones changed")
    yield ("Preview of a merge",)
    yield from tapping(phone, [("Update",), ("Merge", "Merge Ilse", "More")])
    phone.choose_file(backup, "restore-file").sees("Keep both")
    yield ("Preview of a backup",)
    phone.tap("Cancel", "Characters", "Ilse", labels.SHEET_MENU, "Delete")
    phone.page.evaluate("localStorage['simplex:character:a'] = '{\"cut short'")
    phone.reload().sees("A damaged record was set aside")
    yield from tapping(phone, [(), ("See it",), ("Discard it",), ("Close", "Free its space")])
    phone.tap("Close").leave_room(0).tap("Characters", "Tamsin").sees("Not saved")
    phone.page.evaluate("simplex.updateReady = true; dispatchEvent(new Event('simplex-news'))")
    yield from tapping(phone, [("Update",)])


@pytest.mark.slow
@in_views(USUAL, SMALL, SIDEWAYS, WIDE, LARGE_TEXT)
def test_the_screens_of_merging_and_recovery(phone, views):
    assert faults_along(phone, merging_and_recovery(phone), views) == []
