import pytest

from benchmarks.tables import fight_of
from simplex.core.registry import game_named
from simplex.core.statuses import Status
from simplex.dice.source import SeededDice
from simplex.errors import SimplexError
from simplex.games.savage_worlds.character.sheet import Printed
from simplex.games.simplex.character.build import Armor
from simplex.pairing import solved_duel
from simplex.table.attacks import (
    ChooseTarget,
    RollAttack,
    declared_attacks,
)
from simplex.table.lasting import source_id
from simplex.table.play import apply, pending_outcomes
from simplex.table.rules import rules_of
from simplex.table.simulation import Danger, _Fight, simulate
from simplex.table.turns import NextTurn, StartFight
from tests.games.savage_worlds.table import altered, ansa, dummy, sample, sheet, weapon
from tests.games.savage_worlds.turns.cast import mage
from tests.games.simplex.table import bandit, ilse


def simulated(first, second, fights):
    fight = fight_of([first], [second]).but(order="by_hand")
    return [estimate for estimate in simulate(fight, fights, seed=4) if estimate][-1]


@pytest.mark.parametrize(
    "pair",
    [
        (ilse(), bandit()),
        (ansa(), sample("boss", "deluxe")[0].character),
        (ansa(edition="classic", shaken=True), sample("animal")[0].character),
    ],
    ids=["simplex", "deluxe", "classic"],
)
def test_under_the_duels_assumptions_it_agrees_with_the_exact_duel(pair):
    pair = [
        each.rebuilt(weapons=each.build.weapons[:1]) for each in pair
    ]  # a simulated fighter takes the best
    danger, exact = simulated(*pair, 1000), solved_duel(*pair)
    assert danger.chance == pytest.approx(exact.first_wins, abs=0.04)
    assert danger.rounds == pytest.approx(exact.rounds, rel=0.06)
    assert danger.falls[0][1] == pytest.approx(1 - danger.chance)


def test_the_interval_is_wilsons():
    assert Danger(100, 50, 0, 1, ()).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Danger(10, 10, 0, 1, ()).interval == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_fight_that_cannot_end_gets_a_plain_answer():
    wall = bandit().rebuilt(armor=(Armor(name="Wall", absorption=50),))
    with pytest.raises(SimplexError, match="does not end"):
        simulated(wall, wall, 1000)


@pytest.mark.parametrize(
    ("hero", "foe"),
    [
        (ilse(life_lost=12, armor=()), bandit()),
        (ansa(), altered(sample("animal")[0].character, wild_card=False)),
    ],
    ids=["simplex", "savage worlds"],
)
def test_a_groups_rolls_agree_with_the_odds_of_its_volley(hero, foe):
    table, dice = fight_of([hero], [foe] * 4).but(order="by_hand"), SeededDice(2)
    for command in StartFight(), NextTurn(), ChooseTarget(target="f1"):
        table = apply(table, command, dice).table
    made = [each.attack(table) for each in declared_attacks(table, table.members("f2"), table.fighter("f1"))]
    felled = 0
    for _ in range(2000):
        felled += not pending_outcomes(apply(table, RollAttack(), dice).table)[-1].table.is_up("f1")
    assert felled / 2000 == pytest.approx(game_named(table.game).volley(made), abs=0.03)
    assert 0 < felled < 2000


def test_an_actor_that_is_held_stays_the_only_one_however_many_follow():
    """The shortcuts know Actors by identity, so a second would have its odds worked out again."""
    game = game_named("simplex")
    held = game.actor(ilse())
    for number in range(3_000):
        game.actor(held.character.but(name=str(number)))
    assert game.actor(ilse()) is held


@pytest.mark.parametrize("side", ["heroes", "foes"])
@pytest.mark.parametrize(
    ("entry", "shots", "rounds"), [("", 0, 3), ("", 2, 4), ("flintlock_pistol", 1, 7)], ids=str
)
def test_an_empty_gun_is_reloaded_on_either_side(side, entry, shots, rounds):
    """Each shot fells one of three harmless targets, and Deluxe's flintlock takes two actions to load."""
    gun = weapon("2d6+90", "missile", entry=entry, shots=shots, to_hit=20)
    gunner = sheet(weapons=(gun,), edition="deluxe", wild_card=False, npc=side == "foes")
    gunner = gunner.rebuilt(printed=Printed(parry=500, toughness=500))
    targets = [dummy(parry=500, toughness=40, edition="deluxe", wild_card=False)] * 3
    table = fight_of([gunner], targets) if side == "heroes" else fight_of(targets, [gunner])
    *_, danger = filter(None, simulate(table, 5, seed=1))
    assert danger.rounds == rounds


@pytest.mark.parametrize(("edition", "power", "kept"), [("swade", "Protection", 0.5), ("deluxe", "Armor", 0)])
def test_a_caster_who_is_hurt_rolls_at_once_to_keep_her_power(edition, power, kept):
    """A Smarts of d6 reaches 4 half the time. In Deluxe, her d8 would have to reach over 90 damage."""
    caster = mage(power, edition=edition, wild_card=False).rebuilt(printed=Printed(parry=2, toughness=92))
    foe = sheet(weapons=(weapon("1d4+91", to_hit=3),), edition=edition, wild_card=False, npc=True)
    table = fight_of([caster], [foe]).but(order="by_hand")
    cast = Status(id=power.lower(), caster=source_id(table, "f1"))
    table = table.with_state("f1", caster.state.having(cast))
    dice, shortcuts, shaken = SeededDice(1), rules_of(table).shortcuts(), []
    for _ in range(300):
        fight = _Fight(table, None, dice, shortcuts)
        fight._attack(fight.combatants["f2"])
        if (actor := fight.combatants["f1"].actor).state.shaken and not actor.is_out:
            shaken.append(actor.state.has(cast.id))
    assert len(shaken) > 100
    assert sum(shaken) / len(shaken) == pytest.approx(kept, abs=0.12)
