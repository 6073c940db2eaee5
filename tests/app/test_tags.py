"""Our HTML against htpy's, which has the same notation."""

import htpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from simplex.app import tags

TEXT = st.text("a <>&\"'=/é\n", max_size=6)
CLASSES = st.lists(TEXT | st.dictionaries(TEXT.filter(bool), st.booleans(), max_size=2), max_size=3)
VALUES = TEXT | TEXT.map(Markup) | st.integers(0, 2) | st.booleans() | st.none()
ATTRIBUTES = st.fixed_dictionaries({}, optional={"title": VALUES, "data-click": VALUES})
NAMED = st.fixed_dictionaries(
    {},
    optional={"title": VALUES, "aria_label": VALUES, "for_": VALUES, "class_": TEXT.filter(bool) | CLASSES},
)
SELECTORS = st.sampled_from([(), (".row",), (".row.menu",), ("#title.big",)])
TREES = st.recursive(
    VALUES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(st.sampled_from(["div", "del_", "input"]), SELECTORS, ATTRIBUTES, NAMED, inner)
    ),
    max_leaves=8,
)


def drawn(h, tree):
    if isinstance(tree, list):
        return (drawn(h, each) for each in tree)
    if not isinstance(tree, tuple):
        return tree
    name, selector, attributes, named, children = tree
    element = getattr(h, name)(*selector, attributes, **named)
    return element if name == "input" else element[drawn(h, children)]


@given(TREES)
def test_any_tree_is_written_as_htpy_writes_it(tree):
    assert tags.html(drawn(tags, tree)) == str(htpy.fragment[drawn(htpy, tree)])


@pytest.mark.parametrize("order", [1, -1])
def test_text_never_passes_for_the_markup_that_it_equals(order):
    cases = [("<b>", "<p>&lt;b&gt;</p>"), (Markup("<b>"), "<p><b></p>")][::order]
    assert [tags.p[given] for given, _ in cases] == [expected for _, expected in cases]


@pytest.mark.parametrize("number", [0.0, 0.5])
def test_a_fraction_is_refused_and_never_dropped(number):
    with pytest.raises(TypeError):
        tags.meter(value=number)
