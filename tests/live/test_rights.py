"""Every command, sent by a player's own phone to the GM's: she may do what is hers, and nothing else."""

import pkgutil
from importlib import import_module

import pytest

import simplex.games
import simplex.table
from simplex.saves.fights import FIGHT, open_fight
from simplex.table.attacks import ChooseTarget, ChooseWeapon, RollAttack, SetModifier, ToggleAttacker
from simplex.table.command import COMMANDS, read_command, write_command
from simplex.table.performing import RollAction
from simplex.table.roster import HandOver, Join, Regroup, Show
from simplex.table.rules import rules_of
from simplex.table.turns import ShiftTurn
from tests.games.simplex.test_fight import creature
from tests.live.room import Room, store

for package in simplex.games, simplex.table:
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)

GAMES = {"savage-worlds": "Savage Worlds", "simplex": "Simplex"}
ANN, BO, FOE = "f1", "f2", "f4"
GM_ONLY, NOT_HER_TURN = "Only the GM can do that.", "It is not your turn."

# What she does on her hero's sheet, at any time.
ON_HER_SHEET = {
    "add_status", "drop_status", "part_with", "pay", "receive_cash", "benny_for_power_points", "call_attack",
    "heal_naturally", "power_surge", "recharge", "reload", "reset_bennies", "rest", "roll_trait", "set_mark",
    "set_track", "soak", "soul_drain", "take_back_fall", "assign_bonus", "bleed", "burn", "buy",
    "change_adrenalin", "change_aspect", "concentrate", "face_horror", "fall", "mark_dead", "release",
    "restore", "roll_test", "take_stance", "use_adrenalin", "act_now", "roll_action", "take_offer",
}  # fmt: skip
ON_HER_TURN = {
    "choose_target", "choose_weapon", "toggle_attacker", "set_modifier", "roll_attack", "apply_attack",
    "hold", "next_turn",
}  # fmt: skip
# These are taken only as the very answers that her phone was offered, and here nothing has been asked of her.
ANSWERS = {"set_switch", "give_answer", "change_answer"}
# Values for the fields that cannot be left out.
NEEDED = {
    "action": {"do": "hold"}, "actions": 2, "amount": 1, "among": [],
    "ask": {"who": [ANN], "call": {"trait": "Notice"}},
    "aspect": "life", "at": 0, "attack": {"do": "hold"}, "by": 1, "call": {"trait": "Notice"}, "card": "A♠",
    "category": "gear", "character": {"game": "simplex"}, "commands": [], "condition": "nothing", "count": 9,
    "feet": 10, "group": ANN, "kind": "skills", "life": 0, "mark": "shaken", "modifier": 0, "name": "Rope",
    "offer": "reroll", "on": False, "part": {"group": ANN}, "points": 0, "pool": 9, "power": "none",
    "psyche": 1, "remedy": "life", "roll": {"do": "hold"}, "shown": "name", "side": "foes", "spell": "none",
    "stance": "parrying", "status": "mark", "switch": "none", "target": FOE, "to": ANN, "tokens": 1,
    "track": "wounds", "trait": "Notice", "trouble": "stun", "value": 1, "weapon": 0, "wounds": 1,
}  # fmt: skip
NEEDED_BY = {
    "add_status": {"status": {"id": "mark"}},
    "set_modifier": {"modifier": "modifier"},
    "cast": {"power": 0, "spell": {"name": "Bolt"}},
    "drink": {"item": 0},
    "end_game": {"award": 1, "date": "2030-01-01"},
    "roll_test": {"ability": {"attribute": "agility"}},
    "set_track": {"to": 0},
}


class Fight(Room):
    """A sample fight in which Ann's hero is to act. Ann also runs an ally, and Bo plays the second hero."""

    def __init__(self, game):
        super().__init__()
        self.gm = self.phone().go("#/fights").tap(f"Sample {GAMES[game]} fight")
        self.id = self.gm.app.state.route[1]
        self.open(self.gm)
        self.ann, self.bo = (self.join(self.phone(), self.fight.fighter(id).name) for id in (ANN, BO))
        self.tap(self.gm, "To the fight")
        self.gm_plays(Join(character=self.fight.fighter(FOE).character.but(name="Dog"), side="heroes"))
        self.ally = list(self.fight.fighters)[-1]
        self.gm_plays(HandOver(who=self.ally, hero=ANN))
        turns = sorted(self.fight.turns, key=lambda each: each.group != ANN)
        store(self.gm, FIGHT, self.id, self.stored.but(turns=tuple(each.but(begun=False) for each in turns)))
        self.gm_plays(ShiftTurn(group=ANN, by=0))

    @property
    def stored(self):
        return self.gm.app.state.records.need(FIGHT, self.id)

    @property
    def fight(self):
        return open_fight(self.gm.app.state.records, self.id)

    def gm_plays(self, *commands):
        self.gm.act("play.commands.send", [self.id], [*map(write_command, commands)], "stay")
        assert not self.gm.frame.refused, self.gm.app.state.notice
        self.sync()

    def refusal(self, phone, *commands):
        guest = phone.app.state.live.endpoint
        guest.play(commands)
        self.sync(1)
        return guest.view.answer.refusal


def not_hers(name):
    return "The table had moved on, so that was not done." if name in ANSWERS else GM_ONLY


def every_command(game):
    for do, kind in COMMANDS.items():
        prefix, _, name = do.rpartition("/")
        if prefix in ("", game):
            needed = [each for each in kind.__dataclass_fields__ if not hasattr(kind, each)]
            values = NEEDED | NEEDED_BY.get(name, {})
            yield name, read_command({"do": do} | {each: values[each] for each in needed})


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_command_is_hers_to_send_for_another_or_out_of_turn(game):
    room = Fight(game)
    before = room.fight
    for name, given in every_command(game):
        for who in ANN, room.ally, FOE, "":
            refusal = room.refusal(room.bo, given.but(who=who))
            wanted = NOT_HER_TURN if name in ON_HER_TURN and not who else not_hers(name)
            assert refusal == wanted, (name, who)
        if name in ON_HER_TURN:
            assert room.refusal(room.bo, given.but(who=BO)) == NOT_HER_TURN, name
    assert room.fight == before


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_on_her_turn_she_may_send_what_is_hers_and_no_command_of_the_gms(game):
    room = Fight(game)
    for name, given in every_command(game):
        for who in ANN, room.ally:
            before, given = room.fight, given.but(who=who)
            is_offered = given in (each.command for each in rules_of(before).moves(before, who))
            refusal = room.refusal(room.ann, given)
            if name in ON_HER_SHEET or name in ON_HER_TURN or is_offered:
                assert refusal not in (GM_ONLY, NOT_HER_TURN), (name, who)
            else:
                assert refusal == not_hers(name), (name, who)
            assert room.fight.fighter(BO).character == before.fighter(BO).character, (name, who)
            if room.fight != before:
                room.tap(room.gm, "Undo")
                assert room.fight == before, (name, who)


@pytest.mark.parametrize("game", GAMES)
def test_she_may_make_each_move_and_roll_each_action_that_the_rules_offer(game):
    room = Fight(game)
    fight = room.fight
    offered = [each.command for each in rules_of(fight).moves(fight, ANN)]
    for listed in rules_of(fight).actions(fight, ANN):
        action = listed.action
        offered.append(RollAction(who=ANN, action=action.but(targets=(FOE,)[: action.plan(fight).least])))
    done = 0
    for given in {type(getattr(each, "action", each)): each for each in offered}.values():
        refusal = room.refusal(room.ann, given)
        assert refusal != GM_ONLY, given
        if not refusal:
            done += 1
            room.tap(room.gm, "Undo")
    assert done >= 2


def test_on_a_shared_turn_she_chooses_no_weapon_or_target_for_another_players_hero():
    room = Fight("savage-worlds")
    room.gm_plays(Regroup(who=BO, group=ANN), ChooseTarget(target=FOE))
    hers = room.fight.fighter(ANN)
    assert "Someone else" in room.refusal(room.bo, ChooseTarget(target="f5"))
    room.gm_plays(ToggleAttacker(who=ANN), ToggleAttacker(who=BO))
    assert "Someone else" in room.refusal(room.bo, ChooseWeapon(weapon=1))
    assert room.fight.fighter(ANN) == hers
    assert (
        room.refusal(room.bo, ToggleAttacker(who=BO), ChooseWeapon(weapon=1), ChooseTarget(target="f5")) == ""
    )


@pytest.mark.parametrize("game", GAMES)
def test_on_a_shared_turn_her_target_is_for_her_hero_and_her_ally_alone(game):
    room = Fight(game)
    room.gm_plays(Regroup(who=BO, group=ANN), Regroup(who=room.ally, group=ANN))

    def targets():
        return [room.fight.fighter(id).target for id in (ANN, room.ally, BO)]

    assert room.refusal(room.ann, ChooseTarget(target=FOE)) == ""
    assert targets() == [FOE, FOE, ""]
    assert room.refusal(room.bo, ToggleAttacker(who=BO), ChooseTarget(target="f5")) == ""
    assert targets() == [FOE, FOE, "f5"]
    assert room.refusal(room.ann, ToggleAttacker(who=ANN), RollAttack()) == ""
    assert room.fight.pending[0].command.target == FOE


@pytest.mark.parametrize("game", GAMES)
def test_on_a_shared_turn_the_display_shows_the_target_of_whoever_is_attacking(game):
    room = Fight(game)
    display = room.join(room.phone(wide=True), "Use this as a shared screen")
    room.gm_plays(Regroup(who=BO, group=ANN))
    assert room.refusal(room.ann, ChooseTarget(target=FOE)) == ""
    assert room.refusal(room.bo, ToggleAttacker(who=BO), ChooseTarget(target="f5")) == ""
    room.sync()
    assert f"→ {room.fight.fighter('f5').name}" in display.text


@pytest.mark.parametrize("she_steps_back", [False, True])
def test_on_a_shared_turn_her_modifiers_do_not_pass_to_another_players_attack(she_steps_back):
    room = Fight("savage-worlds")
    room.gm_plays(Regroup(who=BO, group=ANN))
    assert room.refusal(room.ann, ChooseTarget(target=FOE), SetModifier(modifier="modifier", value=-2)) == ""
    phone, who = (room.ann, ANN) if she_steps_back else (room.bo, BO)
    assert room.refusal(phone, ToggleAttacker(who=who)) == ""
    assert room.refusal(room.bo, ChooseTarget(target="f5"), RollAttack()) == ""
    assert not room.fight.pending[0].command.choices


def test_she_cannot_attack_a_foe_that_was_hidden_after_she_aimed_at_it():
    room = Fight("savage-worlds")
    assert room.refusal(room.ann, ChooseTarget(target=FOE)) == ""
    room.gm_plays(Show(who=FOE, shown="nothing"))
    for given in RollAttack(damage=30), SetModifier(modifier="modifier", value=1):
        assert room.refusal(room.ann, given) == "Choose a target first."
    assert room.refusal(room.ann, ChooseWeapon(weapon=1), ChooseTarget(target="f5"), RollAttack()) == ""


def test_her_allys_horror_is_offered_once_and_again_only_for_a_foe_who_has_not_faced_it():
    room = Fight("simplex")
    wraith, foe = creature("Fen wraith"), room.fight.fighter(FOE).character
    room.gm_plays(Join(character=wraith, side="heroes", led_by=ANN))
    room.gm_plays(Regroup(who=list(room.fight.fighters)[-1], group=ANN))

    def is_offered():
        return any(each.name.startswith("Horror") for each in room.ann.tappable())

    assert is_offered()
    room.tap(room.ann, "Horror")
    assert not is_offered()
    assert FIGHT.read(room.bo.app.state.live.endpoint.view.fight).fighter(FOE).character.state.statuses == ()
    room.gm_plays(Join(character=foe.but(state=type(foe.state)())))
    assert is_offered()
