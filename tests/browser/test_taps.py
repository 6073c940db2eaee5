"""Double taps, and the two ways back."""

import time

import pytest
from playwright.sync_api import expect

from tests import labels
from tests.browser.phone import SAMPLES

pytestmark = pytest.mark.slow


def burst(phone, control, count, pointer):
    """Taps one spot, each 80 ms after the last by the input's own clock, however slow this machine is."""
    control.scroll_into_view_if_needed()
    phone.page.wait_for_function("() => document.getAnimations().length === 0")
    box = control.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    send, start = phone.page.context.new_cdp_session(phone.page).send, time.time()
    for at in range(count):
        for half in 0, 1:
            if pointer == "finger":
                kind = "Input.dispatchTouchEvent"
                event = {"type": ("touchStart", "touchEnd")[half], "touchPoints": ([spot], [])[half]}
            else:
                kind = "Input.dispatchMouseEvent"
                event = {"type": ("mousePressed", "mouseReleased")[half], "button": "left", **spot}
                event["clickCount"] = at + 1
            send(kind, event | {"timestamp": start + 0.12 * at + 0.04 * half})
        phone.settle()
    phone.page.wait_for_timeout(400 + 120 * count)  # the next tap is a new one


@pytest.mark.parametrize("pointer", ["finger", "mouse"])
def test_a_double_tap_acts_once_and_a_key_counts_every_tap(phone, pointer):
    burst(phone, phone.control("d6"), 4, pointer)
    expect(phone.page.get_by_test_id("dice-input")).to_have_value("4d6")
    rolls = "document.getElementById('history').textContent.split('4d6').length - 1"
    burst(phone, phone.control("Roll"), 1, pointer)
    after_one = phone.page.evaluate(rolls)
    burst(phone, phone.control("Roll"), 2, pointer)
    assert phone.page.evaluate(rolls) == 2 * after_one > 0

    # The second tap lands on the backdrop of the dialog that the first opened, or on a control in it.
    phone.tap("Characters")
    burst(phone, phone.control(labels.PASTE), 2, pointer)
    expect(phone.page.locator("#pasted")).to_be_visible()

    # The confirming button lies over the tabs.
    phone.page.locator("#pasted").fill((SAMPLES / "simplex.json").read_text())
    phone.page.evaluate("document.getElementById('pasted').form?.requestSubmit()")
    burst(phone, phone.page.get_by_test_id("import-confirm"), 3, pointer)
    assert (len(phone.stored("character")), "#/characters" in phone.page.url) == (1, True)
    expect(phone.page.locator("#dialog")).to_be_hidden()


def test_each_link_is_one_step_of_the_history_and_one_with_a_key_held_opens_a_tab(phone):
    page = phone.imports("simplex.json").tap("Dice", "Characters", "Characters", "Ilse", "More").page
    entries = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert [each["title"].split()[0] for each in entries[-4:-1]] == ["Dice", "Characters", "Ilse"]
    for title in "Ilse", "Characters", "Dice":
        page.go_back()
        expect(page.locator("#title")).to_contain_text(title)
    page.go_forward()
    expect(page.locator("#title")).to_have_text("Characters")
    with page.context.expect_page() as opened:
        phone.control("More").click(modifiers=["ControlOrMeta"])
    opened.value.wait_for_url("**/#/more")
    expect(page.locator("#title")).to_have_text("Characters")


def test_the_top_bars_back_gives_up_the_screens_that_it_leaves(phone):
    page = phone.imports("simplex.json").page
    phone.tap("Dice", "Characters", "Ilse", labels.BUILD, labels.SHEET_MENU, "Close", "Play", "Back")
    page.wait_for_url("**/#/characters")
    phone.tap(labels.PASTE)
    page.go_back()
    expect(page.locator("#dialog")).to_be_hidden()
    expect(page.locator("#title")).to_have_text("Characters")
    page.go_back()
    expect(page.locator("#title")).to_have_text("Dice")

    # Opened at the sheet, there is no list to go back to, so the list takes the sheet's place.
    sheet = f"#/characters/{phone.stored('character')[0]['id']}"
    page.goto("about:blank")
    phone.open(sheet, until="[data-warm]").tap(labels.BUILD, "Play", "Back")
    page.wait_for_url("**/#/characters")
    phone.sees("Ilse")
    page.go_back()
    page.wait_for_url("about:blank")
