import json

import pytest

from simplex.core.reports import RollLine
from simplex.core.statuses import Status
from simplex.core.sums import Sum
from simplex.dice.die import Die
from simplex.errors import SimplexError
from simplex.games.savage_worlds.actions.grappling import Push
from simplex.games.savage_worlds.rolls.harm import Soak
from simplex.games.savage_worlds.rolls.recovery import ResetBennies
from simplex.games.savage_worlds.scenes.commands import EndGame
from simplex.games.savage_worlds.turns.initiative import BennyForCard
from simplex.live import rights
from simplex.live.invitation import invitation_code, read_invitation
from simplex.live.messages import LONGEST_FROM_A_PLAYER, Line, Play, write_message
from simplex.live.secrecy import visible
from simplex.saves.characters import CHARACTER
from simplex.saves.fights import FIGHT
from simplex.table import attacks, roster, turns
from simplex.table.command import COMMANDS, read_command
from simplex.table.performing import Perform
from simplex.table.play import TakeOffer
from simplex.table.roster import Show
from simplex.table.scenes.rules import total_awarded
from simplex.table.statuses import AddStatus
from simplex.table.together import Together
from simplex.table.trade.commands import Pay
from tests.live.network import GM, SECRET, VERSION, Network, spoiled
from tests.table.scripted import Scripted

OGRE, RAT, LURKER = "f5", "f6", "f8"
MARK = Status(id="mark", name="Marked", effects=())
# The fields that cannot be left out of some commands.
NEEDED = {
    "add_status": {"status": {"id": "mark"}},
    "drop_status": {"status": "mark"},
    "pay": {"amount": 1},
    "receive_cash": {"amount": 1},
    "call_attack": {"weapon": 0},
    "roll_trait": {"trait": "Notice"},
    "soak": {"wounds": 1},
    "change_aspect": {"aspect": "life", "by": -1},
    "fall": {"feet": 10},
}


@pytest.fixture
def network():
    network = Network(players=2)
    network.ann, network.bo = network.players
    network.turn_to("f1")
    return network


def test_no_command_lets_a_player_act_for_another_or_for_the_table(network):
    """Every command there is, with each field that can be left out left out, from one who is not to act."""
    before, tried = network.host.fight, 0
    for do in list(COMMANDS):
        for who in "", "f1", OGRE:
            try:
                given = read_command({"do": do, "who": who})
            except SimplexError:
                continue
            tried += 1
            assert network.requests(network.bo, given), given
    assert tried > 50 and network.host.fight == before


@pytest.mark.parametrize(
    "given",
    [
        roster.Leave(who="f1"),
        roster.ChangeSide(who="f1", side="foes"),
        Show(who="f1", shown="nothing"),
        turns.NextRound(who="f1"),
        turns.SetPool(who="f1", pool=4),  # as it is
        turns.SetPool(who="f1", pool=0),
        attacks.MakeAttack(who="f1", target="f2", damage=30),
        attacks.ChooseTarget(target=LURKER),
        AddStatus(who="f2", status=MARK),
        Pay(who="f1", to="f2", amount=1),
        Perform(who="f1", action=Push(who="f1", targets=("f2",))),
        EndGame(who="f1", award=5),
        Together(who="f1", commands=(AddStatus(who="f2", status=MARK),)),
    ],
)
def test_her_turn_and_her_name_on_a_command_give_her_no_more(network, given):
    before = network.host.fight
    assert network.requests(network.ann, given) and network.host.fight == before


@pytest.mark.parametrize("game", ["savage-worlds", "simplex"])
def test_a_command_that_its_owner_may_send_changes_no_other_fighter(game):
    network, done = Network(game, players=1), 0
    for do, kind in list(COMMANDS.items()):
        if kind.sent_by != "owner":
            continue
        try:
            given = read_command({"do": do, "who": "f1"} | NEEDED.get(do.rpartition("/")[2], {}))
        except SimplexError:
            continue
        before = network.host.fight
        done += not network.requests(network.players[0], given)
        after = network.host.fight
        assert [id for id, each in before.fighters.items() if after.fighter(id) != each] in ([], ["f1"]), do
        assert total_awarded(after.fighter("f1").character) == total_awarded(before.fighter("f1").character)
    assert done >= 6


def test_she_cannot_roll_leftover_bennies_for_experience(network):
    hero = network.host.fight.fighter("f1")
    classic = hero.character.rebuilt(edition="classic")
    network.gm.commit(network.gm.records.put(CHARACTER, hero.sheet, classic.but(id=hero.sheet)))
    network.settle()
    network.host.dice = Scripted(*[6] * 9)
    assert "Only the GM" in network.requests(network.ann, ResetBennies(who="f1", rolling_leftovers=True))
    assert network.requests(network.ann, ResetBennies(who="f1")) == ""


def test_a_hidden_foe_is_refused_in_the_same_words_as_nobody(network):
    hidden, nobody = (network.requests(network.ann, Pay(who="f1", to=to, amount=0)) for to in (LURKER, "f99"))
    assert hidden == nobody != ""


def test_on_a_shared_turn_each_player_attacks_only_with_her_own_hero(network):
    network.gm_plays(roster.Regroup(who="f2", group="f1"), attacks.ChooseTarget(target=RAT))
    assert attacks.aim(network.host.fight).attackers[0].id == "f1"
    for given in (
        attacks.RollAttack(),
        attacks.ChooseWeapon(weapon=0),
        attacks.SetModifier(modifier="modifier", value=1),
    ):
        assert network.requests(network.bo, given)
    steps_up = attacks.ToggleAttacker(who="f2"), attacks.ChooseTarget(target=RAT)
    assert network.requests(network.bo, *steps_up, attacks.RollAttack()) == ""
    assert [each.command.who for each in network.host.fight.pending] == ["f2"]


def test_a_soak_from_her_sheet_stands_even_if_it_fails_and_puts_her_out(network):
    assert network.requests(network.ann, Soak(who="f1", wounds=20)) == ""
    assert not network.host.fight.is_up("f1")


def test_she_cannot_cancel_a_waiting_roll_by_drawing_a_new_card(network):
    network.gm_plays(attacks.ChooseTarget(target=RAT), attacks.RollAttack(damage=30))
    waiting = network.host.fight.pending
    network.host.dice = Scripted("Red Joker")
    network.requests(network.bo, BennyForCard(who="f2"))
    assert waiting and network.host.fight.pending == waiting


def test_the_gm_applies_a_blow_to_another_hero_or_one_that_a_foe_may_soak(network):
    network.gm_plays(turns.SetPool(pool=0))
    for target, damage, hers in ("f2", 30, False), (OGRE, 30, False), (RAT, 30, True):
        assert not network.requests(
            network.ann, attacks.ChooseTarget(target=target), attacks.RollAttack(damage=damage)
        )
        assert bool(network.ann.end.view.apply) == hers
        assert network.requests(network.ann, turns.NextTurn()) and network.requests(
            network.ann, attacks.CancelAttack()
        )
        assert (network.requests(network.ann, attacks.ApplyAttack()) == "") == hers
        network.gm_plays(attacks.CancelAttack())
    assert [network.host.fight.is_up(each) for each in ("f2", OGRE, RAT)] == [True, True, False]


def test_a_tap_is_done_once_even_across_a_restart_and_an_undo(network):
    network.requests(network.ann, AddStatus(who="f1", status=MARK))
    text = next(text for _, _, text in network.sent if '"Play"' in text)
    assert network.ann.end.sheet.state.has("mark")
    network.gm.store.reverse("undo")
    network.gm.restart()
    network.ann.send(GM, text)
    network.settle()
    assert not network.ann.end.sheet.state.has("mark")


def test_a_late_view_does_not_turn_her_sheet_back_even_after_her_restart(network):
    old = [text for _, to, text in network.sent if to == network.ann.key and '"View"' in text][-1]
    network.gm_plays(AddStatus(who="f1", status=MARK))
    for _ in range(2):
        network.ann.end.hear(GM, old, network.now)
        assert network.ann.end.sheet.state.has("mark")
        network.ann.restart()


def test_a_tap_that_answers_an_earlier_moment_is_refused(network):
    view = network.ann.end.view
    stale = Play(number=99, run=view.run, revision=view.revision, commands=(turns.Hold(),))
    network.gm_plays(AddStatus(who="f1", status=MARK))
    network.ann.send(GM, write_message(VERSION, stale))
    network.settle()
    assert "moved on" in network.ann.end.view.answer.refusal


def test_a_member_can_take_or_overwrite_no_sheet_but_a_free_heros(network):
    records = network.gm.records
    villain = records.need(CHARACTER, "hero3").rebuilt(npc=True).but(id="villain")
    network.gm.commit(records.put(CHARACTER, "villain", villain))
    before, cy = network.gm.records.all(CHARACTER), network.join("cy")
    assert [each.name for each in cy.end.view.free] == ["Cy", "Di"]
    for seat in "hero0", "villain", f"fight.{OGRE}":
        cy.end.sit(seat)
        network.settle()
        assert cy.end.view.seat == ""
    for id in "hero0", "villain":
        cy.end.sit(sheet=before["hero2"].but(id=id))
        network.settle()
        assert cy.end.view.seat not in ("", *before)
    blank = {"game": "savage-worlds"}
    network.forge(cy, "Edit", number=99, seat="hero0", base=blank, sheet=blank | {"name": "Fool"})
    assert before.items() <= network.gm.records.all(CHARACTER).items()


def test_a_member_cannot_pass_for_the_gm_or_for_another(network):
    network.bo.send(network.ann.key, json.dumps([VERSION, "Refusal", {"why": "closed"}]))
    network.bo.end.announce([Line(text="Ann flees.")])
    network.settle()
    assert network.ann.end.status == "connected"
    assert network.ann.end.view.log[-1] == "Bo: Ann flees."


def test_a_removed_phone_hears_no_more_under_any_key_and_the_others_stay(network):
    old = network.host.record.invitation
    network.host.remove(network.bo.key)
    network.sent.clear()
    network.gm.restart()
    again = network.join("another key", old)
    assert [each.end.status for each in (network.ann, network.bo, again)] == [
        "connected",
        "uninvited",
        "uninvited",
    ]
    assert {to for _, to, text in network.sent if '"View"' in text} == {network.ann.key}
    assert network.host.rooms == (network.host.record.invitation.secret, [network.ann.key])
    assert network.host.rooms.secret != old.secret and network.ann.end.rooms == ("", [GM])
    assert network.join("invited anew").end.status == "connected"


def test_a_flood_or_a_huge_message_is_not_read_and_others_play_on(network):
    hello = json.dumps([VERSION, "Hello", {"ticket": ""}])
    network.sent.clear()
    network.host.hear(network.bo.key, hello + " " * LONGEST_FROM_A_PLAYER, network.now)
    assert network.sent == []
    for _ in range(500):
        network.host.hear(network.bo.key, hello, network.now)
    assert 0 < len(network.sent) <= rights.BURST
    assert network.requests(network.ann, turns.Hold()) == ""


def test_spoiled_asks_from_a_seated_player_change_nobody_else_and_raise_nothing(network, capsys):
    network.requests(network.ann, attacks.ChooseTarget(target=RAT), AddStatus(who="f1", status=MARK))
    network.ann.commit(network.ann.records.put(CHARACTER, "hero0", network.ann.end.sheet.rebuilt(money=1)))
    roll = RollLine("Notice", (Die(6, (3,)),), Sum.of(("on a d6", 3)), "Failure")
    network.ann.end.announce([Line(text="Ann rolls.", rolls=(roll,))])
    network.settle(3)
    texts = [text for sender, _, text in network.sent if sender == network.ann.key and '"number"' in text]
    before = network.host.fight.fighters
    for number in range(100, 500):
        message = json.loads(texts[1:][number % len(texts[1:])])
        message[2] = spoiled(
            message[2] | {"number": number, "revision": network.ann.end.view.revision}, network.random
        )
        network.now += 1
        network.ann.send(GM, json.dumps(message))
        network.deliver()
    network.settle()
    assert [id for id, each in before.items() if network.host.fight.fighter(id) != each] in ([], ["f1"])
    assert network.bo.end.view.log == network.host.log and capsys.readouterr().err == ""


def test_her_own_different_version_is_kept_when_she_takes_the_gms(network):
    cy, gms = network.join("cy"), network.gm.records.need(CHARACTER, "hero2")
    cy.commit(cy.records.put(CHARACTER, "hero2", gms.rebuilt(money=5)))
    cy.end.sit("hero2")
    network.settle()
    money = {each.name: each.build.money for each in cy.records.all(CHARACTER).values()}
    assert money == {"Cy": 1000, "Cy (earlier)": 5}


def test_a_view_is_the_same_whatever_the_secret_figures_are(network):
    table, before = network.host.fight, network.ann.end.view.fight
    other = network.gm.records.need(CHARACTER, "hero3").build
    for id in OGRE, RAT, LURKER:
        table = table.with_character(id, table.fighter(id).character.but(build=other))
    network.gm.commit(network.gm.records.put(FIGHT, table.id, table.but(pool=9, name=SECRET)))
    network.settle()
    assert network.ann.end.view.fight == before


def test_in_simplex_a_foes_initiative_is_one_of_its_figures():
    seen = FIGHT.read(Network("simplex", players=1).players[0].end.view.fight)
    assert {each.group for each in seen.turns if each.initiative} == {"f1", "f2", "f3", "f4"}


def test_shown_figures_come_without_the_gms_notes(network):
    network.gm_plays(Show(who=OGRE, shown="figures"))
    theirs = FIGHT.read(network.ann.end.view.fight).fighter(OGRE).character
    assert theirs == network.host.fight.fighter(OGRE).character.rebuilt(notes="")


def test_a_hidden_foe_strikes_as_someone_and_its_turn_is_nobodys(network):
    network.turn_to(LURKER)
    assert network.ann.end.view.busy
    network.gm_plays(attacks.ChooseTarget(target="f1"), attacks.RollAttack(damage=12))
    assert network.ann.end.view.pending[0].text.startswith("Someone → Ann")
    network.gm_plays(attacks.ApplyAttack(), AddStatus(who=LURKER, status=MARK), roster.Leave(who=LURKER))
    assert not any(SECRET in text or "Marked" in text for _, _, text in network.sent)


def test_she_cannot_see_reroll_or_apply_an_attack_that_the_gm_rolled_for_her_in_secret(network):
    network.host.change(in_secret=True)
    network.gm_plays(attacks.ChooseTarget(target=RAT), attacks.RollAttack())
    view = network.ann.end.view
    assert (view.pending, view.offers, view.apply, view.busy) == ((), (), None, True)
    assert network.requests(network.ann, attacks.ApplyAttack()) and network.host.fight.pending


@pytest.mark.parametrize("seed", range(5))
def test_the_numbers_of_like_foes_never_give_a_hidden_one_away(seed):
    network = Network(players=0, seed=seed)
    hound = network.host.fight.fighter(RAT).character.but(name="Fen Hound")
    for _ in range(12):
        hounds = [id for id, each in network.host.fight.fighters.items() if "Hound" in each.name]
        level = network.random.choice(["nothing", "name"])
        if hounds and network.random.random() < 0.6:
            network.gm_plays(Show(who=network.random.choice(hounds), shown=level))
        else:
            network.gm_plays(roster.Join(character=hound, shown=level))
        names = [each.name for each in network.host.fight.fighters.values()]
        seen = {
            each.name for each in visible(network.host.fight, "").fighters.values() if "Hound" in each.name
        }
        assert len(set(names)) == len(names)
        assert seen == ({"Fen Hound"} if len(seen) == 1 else {f"Fen Hound {n + 1}" for n in range(len(seen))})


def test_foes_in_view_keep_their_numbers_once_a_turn_has_been_played():
    network = Network(players=0)
    hound = network.host.fight.fighter(RAT).character.but(name="Hound")

    def hounds():
        return {each.name: id for id, each in network.host.fight.fighters.items() if "Hound" in each.name}

    for level in "name", "name", "name", "nothing":
        network.gm_plays(roster.Join(character=hound, shown=level))
    network.gm_plays(turns.NextTurn())
    before = hounds()
    for level in "nothing", "figures", "nothing":
        network.gm_plays(Show(who=before["Hound 1"], shown=level))
        assert hounds() == before
    network.gm_plays(roster.Join(character=hound))  # a newcomer still gives no hidden one away
    assert [hounds()[f"Hound {n}"] for n in (1, 2, 3, 5)] == [before[f"Hound {n}"] for n in (1, 2, 3, 4)]


def _shows_dice(lines):
    return {roll.heading: bool(roll.dice) for line in lines for roll in line.rolls}


def test_a_foes_soak_shows_only_its_total(network):
    network.host.dice = Scripted(9, 5, 7, 7, 5)
    assert not network.requests(network.ann, attacks.ChooseTarget(target=OGRE), attacks.RollAttack())
    network.gm_plays(TakeOffer(who=OGRE, offer="soak"))
    lines = network.ann.end.view.pending
    assert _shows_dice(lines) == {"Fighting": True, "Damage": True, "Ogre: Soak": False}
    assert not any(map(str.isdigit, lines[0].verdict))


def test_a_hero_sees_her_own_soak_and_how_many_wounds_it_is_against(network):
    network.turn_to(OGRE)
    network.gm_plays(attacks.ChooseTarget(target="f1"), attacks.RollAttack(damage=17))
    view = network.ann.end.view
    assert (
        "2 wounds" in view.pending[0].text
        and view.offers[0].note == "Costs 1 Benny (you have 3), against 2 wounds"
    )
    network.requests(network.ann, view.offers[0].command)
    assert _shows_dice(network.ann.end.view.pending) == {"Damage": False, "Ann: Soak": True}


@pytest.mark.parametrize("game", ["savage-worlds", "simplex"])
def test_with_real_dice_she_interrupts_without_throwing_or_seeing_the_foes(game):
    network = Network(game, players=1)
    network.ann = network.players[0]
    network.turn_to("f1")
    network.requests(network.ann, turns.Hold())
    network.turn_to(OGRE)
    assert not network.requests(network.ann, turns.ActNow(who="f1", interrupting=True), faces=(3, 2))
    view = network.ann.end.view
    assert view.answer.needs is None
    assert list(_shows_dice(view.rolled.lines).values()) == [True, False]


def test_a_secret_foe_keeps_only_the_statuses_that_she_cast(network):
    hers = Status(id="hex", name="Hex", effects=(), caster="hero0")
    table = network.host.fight
    state = table.fighter(OGRE).character.state.having(hers).having(MARK)
    network.gm.commit(network.gm.records.put(FIGHT, table.id, table.with_state(OGRE, state)))
    network.settle()
    seen = [FIGHT.read(each.end.view.fight).fighter(OGRE) for each in (network.ann, network.bo)]
    assert [each.character.state.statuses for each in seen] == [(hers,), ()]


def test_an_invitation_is_read_as_people_pass_it_on(network):
    invitation = network.host.record.invitation
    code = invitation_code(invitation)
    link = f"https://site.example/#/table/{code}"
    for text in code, f" {link}\n", f"Join us <{link}>, at eight", f"{link[:60]}\r\n> {link[60:]}\r\nBye":
        assert read_invitation(text) == invitation
    for text in "", link[:-3], link.replace(code[5:9], "AAAA"), "é" * 99:
        with pytest.raises(SimplexError, match="cut short or damaged"):
            read_invitation(text)
