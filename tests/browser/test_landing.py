"""A roll lands in a real browser. The page's animations are held, so that nothing here is timed."""

import pytest

pytestmark = pytest.mark.slow

_ROLL_AND_HOLD = """() => {
  const field = document.getElementById("dice-input");
  field.value = "s8";
  const later = setTimeout;
  globalThis.setTimeout = (then, ...rest) => then !== simplex.skip && later(then, ...rest);
  field.form.requestSubmit();
  globalThis.setTimeout = later;
  for (const each of document.getAnimations()) each.pause();
}"""
_IN_VIEW = """(time) => {
  for (const each of document.getAnimations()) each.currentTime = time;
  const parts = document.querySelectorAll("#table :is(.die, .total, .verdict)");
  return [...parts].filter((each) => getComputedStyle(each).opacity === "1").map((each) => each.textContent);
}"""
_COUNT_TONES = """
globalThis.tones = 0;
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
"""
WHOLE = ["8", "5", "2", "13", "Success, 2 raises"]


def test_the_dice_come_before_the_total_which_is_stored_at_once_and_a_tap_skips_them(phone):
    page = phone.script(8, 5, 2).page
    page.evaluate(_ROLL_AND_HOLD)
    assert page.get_by_test_id("roll-total").text_content() == "13" and "13" in str(phone.stored("history"))
    assert [page.evaluate(_IN_VIEW, time) for time in (0, 400, 750)] == [[], ["8", "2"], WHOLE[:3]]
    phone.control("Raise the modifier").click()
    page.evaluate("simplex.painted()")
    assert page.evaluate(_IN_VIEW, 0) == [*WHOLE[:3], "14", WHOLE[-1]]


def test_a_roll_that_is_made_while_another_lands_is_not_skipped(phone):
    page = phone.script(8, 5, 2, 8, 5, 2).page
    for _ in range(2):
        page.evaluate(_ROLL_AND_HOLD)
        page.evaluate("simplex.painted()")
        assert [page.evaluate(_IN_VIEW, time) for time in (0, 400, 5000)] == [[], ["8", "2"], WHOLE]


def test_with_reduced_motion_the_result_is_there_at_once(new_phone):
    page = new_phone(reduced_motion="reduce").open().script(8, 5, 2).page
    page.evaluate(_ROLL_AND_HOLD)
    assert page.evaluate(_IN_VIEW, 0) == WHOLE


def test_a_roll_makes_no_sound_until_sound_is_switched_on(new_phone):
    phone = new_phone(reduced_motion="reduce")
    phone.page.add_init_script(_COUNT_TONES)
    phone.open().script(5, 2, 5, 2).type("Dice to roll", "s8", submit=True)
    assert phone.page.evaluate("tones") == 0
    phone.tap("More", "Sound too").page.wait_for_function("() => (simplex.signal('ace'), tones)")
    before = phone.tap("Dice").page.evaluate("tones")
    assert phone.type("Dice to roll", "s8", submit=True).page.evaluate("tones") > before


def test_a_screen_reader_hears_of_an_ace_while_the_dialog_is_open(phone):
    phone.tap("Use real dice").type("Dice to roll", "e6", submit=True).type(
        "What it came to", "6", submit=True
    )
    phone.sees("An ace!", within="#dialog [aria-live]")
