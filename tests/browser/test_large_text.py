"""With the browser's text size doubled, narrow columns give way so that words stay whole."""

from tests.browser.test_whole_turn import PARTY, start

BROKEN_WORDS = r"""(element) => {
  const [texts, broken] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\w+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
}"""


def broken_words(phone, selector):
    session = phone.page.context.new_cdp_session(phone.page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    phone.page.wait_for_function("() => getComputedStyle(document.body).fontSize === '32px'")
    return phone.page.locator(selector).evaluate(BROKEN_WORDS)


def test_a_cards_heading_is_not_broken_by_the_button_beside_it(phone):
    phone.imports(PARTY[0]).tap("Ansa", "Build", "Skills").sees("spent", within="#skills > header")
    assert broken_words(phone, "#skills > header") == []


def test_the_names_and_verdicts_of_a_volley_are_not_broken(phone):
    start(phone).tap("Next", "Next").script(7, 6, 2, 6, 1, 4, 4, 3)
    phone.tap("Actions", "Burst", "Skeleton 1", "Skeleton 2", "Attack")
    assert broken_words(phone, ".volley") == []
