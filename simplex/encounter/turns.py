"""Changing the order of play: holding, interrupting, real cards and the GM's own hand."""

from simplex.encounter.battle import Battle
from simplex.errors import SimplexError


def hold(battle: Battle) -> None:
    turn = battle.present_turn()
    battle.change_turn(turn.group, holding=True)
    battle.log.append(f"{battle.group_name(turn.group)} holds.")
    battle.forget_attack()
    battle.open_turn()


def may_interrupt(battle: Battle, group: str) -> bool:
    """Not while it owes a roll, such as the one to recover from Shaken."""
    return any(not battle.rules.due(each) for each in battle.standing(group))


def act_now(battle: Battle, group: str, *, interrupting: bool) -> None:
    """A holder takes the turn. Cutting in takes a roll; on losing it, the holder acts right after."""
    if group not in battle.turns or not battle.turns[group].holding or not battle.standing(group):
        raise SimplexError("Only one who is holding can do that.")
    battle.refuse_if_rolled()
    name = battle.group_name(group)
    if interrupting and not may_interrupt(battle, group):
        raise SimplexError(f"{name} cannot interrupt just now.")
    if other := battle.current():
        first = not interrupting or battle.rules.interrupts(
            battle, battle.standing(group)[0], (battle.ready(other.group) or battle.standing(other.group))[0]
        )
        battle.place_before(group, other.group, not first)
        if interrupting:
            battle.log.append(
                f"{name} {'interrupts' if first else 'fails to interrupt'} {battle.group_name(other.group)}."
            )
    battle.change_turn(group, holding=False)
    battle.begin(group)
    battle.forget_attack()
    battle.open_turn()


def reorder(battle: Battle) -> None:
    """After a card has changed. A turn in which nobody has acted yet gives way to a better card."""
    turn = battle.current()
    acting = bool(battle.strikes or (turn and any(each.acted for each in battle.members(turn.group))))
    battle.sort_turns(current_stays=acting)
    if battle.current() is not turn:
        battle.forget_attack()
    battle.open_turn()


def enter_mark(battle: Battle, group: str, mark: str) -> None:
    name = battle.group_name(group)
    battle.rules.enter_mark(battle, group, mark)
    battle.log.append(f"{name} has {mark}.")
    if not battle.lacking_marks():
        reorder(battle)


def deal_the_rest(battle: Battle) -> None:
    battle.deal(battle.lacking_marks())
    battle.open_turn()


def shift(battle: Battle, group: str, by: int) -> None:
    if group in battle.turns:
        battle.forget_attack()
        battle.place(group, list(battle.turns).index(group) + by)
        if battle.round:
            battle.open_turn()


def make_move(battle: Battle, ids: list[str], key: str) -> None:
    marks = {group: turn.mark for group, turn in battle.turns.items()}
    current = battle.current()
    for id in ids:
        fighter = battle.fighter(id)
        its_turn = bool(current and current.group == fighter.group)
        if all(move.key != key for move in battle.rules.moves(battle, fighter, its_turn=its_turn)):
            raise SimplexError(f"{fighter.name} cannot do that now.")
        battle.rules.make(battle, fighter, key)
    if marks != {group: turn.mark for group, turn in battle.turns.items()}:
        reorder(battle)
    elif battle.current() is not current:
        battle.forget_attack()
        battle.open_turn()
