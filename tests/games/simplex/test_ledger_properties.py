from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from simplex.errors import SimplexError
from simplex.games.simplex import adrenalin, aspects, costs, recovery
from tests.games.simplex.table import ilse

PURCHASES = st.sampled_from(list(costs.purchases(ilse())))
MOVES = st.one_of(
    PURCHASES.map(lambda purchase: lambda each: costs.buy(each, purchase)),
    PURCHASES.map(lambda purchase: lambda each: costs.refund(each, purchase)),
    st.tuples(st.sampled_from(list(aspects.ASPECTS)), st.integers(-20, 20)).map(
        lambda change: lambda each: aspects.changed(each, *change)
    ),
    st.sampled_from([adrenalin.restore, adrenalin.next_round, lambda each: recovery.rest(each, 3)]),
)


def after(moves, character):
    for move in moves:
        with suppress(SimplexError):
            character = move(character)
    return character


@given(st.lists(MOVES, max_size=25), st.lists(MOVES, max_size=25), st.integers(0, 50))
def test_the_ledger_adds_up_to_what_the_sheet_would_cost_new(early, late, awarded):
    played = after(late, costs.award(costs.finish(after(early, ilse())), awarded))
    attributes = [played.attributes[name] - 5 for name in vars(played.attributes) if name != "unknown"]
    worth = (
        sum((5 if steps > 0 else -5) * sum(range(abs(steps) + 1)) for steps in attributes)
        + sum(5 + sum(range(skill.rank)) for skill in played.skills if skill.rank)
        + sum(sum(range(3, 3 + extra)) for extra in (played.extra_life, played.extra_mana))
        + 2 * played.adrenalin
        - 3 * played.psyche_sold
        + 10
        - 5
    )
    assert (
        sum(entry.points for entry in costs.ledger(played))
        == costs.points_left(played)
        == 100 + awarded - worth
    )


@given(st.lists(MOVES, max_size=15), PURCHASES)
def test_buying_then_refunding_changes_nothing(moves, purchase):
    character = after(moves, ilse())
    assert costs.refund(costs.buy(character, purchase), purchase) == character


@given(st.lists(MOVES | st.just(costs.finish), max_size=40))
def test_a_current_value_never_exceeds_its_maximum(moves):
    character = after(moves, ilse())
    assert all(
        aspect(character).current <= aspect(character).maximum.total for aspect in aspects.ASPECTS.values()
    )
