"""The `SceneRules` of Savage Worlds: asked rolls, tasks, social conflicts, chases and rewards."""

from collections.abc import Mapping, Sequence

from simplex.content.sources import switches
from simplex.core.attacks import Modifier
from simplex.core.formatting import percent
from simplex.core.statements import Open, Statement, Who
from simplex.core.sums import Sum
from simplex.core.wording import button_text
from simplex.games.savage_worlds.actor import MOST_FATIGUE, SavageActor, actor_at
from simplex.games.savage_worlds.character.sheet import SavageBuild
from simplex.games.savage_worlds.character.traits import skill_names, trained_skills
from simplex.games.savage_worlds.editions import ATTRIBUTES
from simplex.games.savage_worlds.rolls import bennies, harm, opposed
from simplex.games.savage_worlds.rolls.challenge import Opponent
from simplex.games.savage_worlds.rolls.chips import effects_on_roll
from simplex.games.savage_worlds.rolls.corrections import SetTrack
from simplex.games.savage_worlds.rolls.fear import CheckFear, fear_roll, fear_trait
from simplex.games.savage_worlds.rolls.recovery import ResetBennies
from simplex.games.savage_worlds.rolls.trait import (
    FROM_THE_SHEET,
    USUAL_TARGET,
    TraitRoll,
    tone_of,
    trait_roll,
)
from simplex.games.savage_worlds.scenes import chases
from simplex.games.savage_worlds.scenes.chases import edition_at
from simplex.games.savage_worlds.scenes.commands import AwardBenny, EndGame, RollReaction
from simplex.games.savage_worlds.vocabulary import VOCABULARY
from simplex.table.command import Command
from simplex.table.roller import Roller
from simplex.table.rules import Move
from simplex.table.scenes.commands import with_verdict
from simplex.table.scenes.progress import Call, Opposition, SceneKind
from simplex.table.scenes.rules import Attempt, Award, Chances, Preset, Reward, SceneRules, Terms, row_for
from simplex.table.state import Table, progress_of

_CARD_EFFECTS = ("extra_cards", "lowest_card", "worse_card")


def _roll(table: Table, who: str, call: Call, terms: Terms, supports: bool = False) -> TraitRoll:
    purpose = FROM_THE_SHEET | {"support"} if supports else FROM_THE_SHEET
    actor = actor_at(table, who).with_choices(table.fighter(who).switches)
    roll = trait_roll(actor, call.trait, purpose, base=[("modifier", call.modifier), *terms])
    return roll if call.difficulty is None else roll._replace(against=Sum.of(("target", call.difficulty)))


class SavageScenes(SceneRules):
    usual_difficulty = USUAL_TARGET.total
    opposed_by = "The listener’s Spirit, or a rival’s Persuasion"
    oppositions: Mapping[str, int] = {f"d{sides}": sides for sides in range(4, 13, 2)}
    has_wild_cards = True
    fears = (
        ("Fear: nausea", "Failing brings Shaken and Fatigue"),
        ("Fear: terror", "Failing rolls on the Fear table"),
    )

    has_track = staticmethod(chases.has_track)
    lay_track = staticmethod(chases.lay_track)
    chase_round_starts = staticmethod(chases.round_starts)
    after_maneuver = staticmethod(chases.draw_for_successes)
    speed_on_foot = staticmethod(chases.speed_on_foot)
    reach = staticmethod(chases.reach)

    def traits(self, actors: Sequence[SavageActor]) -> dict[str, list[str]]:
        every = {name.casefold(): name for actor in actors for name in skill_names(actor.build)}
        trained = {key for actor in actors for key in trained_skills(actor.build)} | {"notice", "stealth"}
        return {
            "Attributes": [name.title() for name in ATTRIBUTES],
            "Skills": [every[key] for key in sorted(every) if key in trained],
            "Untrained": [every[key] for key in sorted(every) if key not in trained],
        }

    def chances(
        self, table: Table, who: str, call: Call, most: int = 1, terms: Terms = (), supports: bool = False
    ) -> Chances:
        roll = _roll(table, who, call, terms, supports)
        at_least = tuple([roll.chance_of(successes) for successes in range(1, most + 1)])
        return Chances(roll.critical_failure, at_least, roll.not_counted)

    def attempt(
        self, table: Table, who: str, call: Call, roller: Roller, terms: Terms = (), supports: bool = False
    ) -> Attempt:
        made = bennies.attempt(table, who, _roll(table, who, call, terms, supports), roller, "trait")
        return Attempt(made.table, made.best.successes, made.best.critical_failure, made.event(who))

    def switches(self, table: Table, who: str, trait: str) -> list[Modifier]:
        actor = actor_at(table, who)
        found = effects_on_roll(actor, trait or fear_trait(actor), FROM_THE_SHEET if trait else {"fear"})
        return switches(VOCABULARY, dict.fromkeys(each for each in found if each[1].switch), "")

    def fear(self, table: Table, who: str, call: Call, greater: bool) -> Move:
        check = CheckFear(
            who=who, modifier=call.modifier, terror=greater, choices=table.fighter(who).switches
        )
        roll = fear_roll(actor_at(table, who).with_choices(check.choices), call.modifier)
        return Move(check, *button_text("fear_check", chance=roll and percent(roll.chance_of(1))), due=True)

    def reaction(self, who: str, modifier: int) -> Command:
        return RollReaction(who=who, modifier=modifier)

    def usual_trait(self, actor: SavageActor, kind: SceneKind) -> str:
        runs_with = actor.edition.runs_with
        return {"task": "Repair", "social": "Persuasion", "quick": "Fighting", "chase": runs_with}[kind]

    def presets(self, table: Table) -> tuple[Preset, ...]:
        return tuple(Preset(*each) for each in edition_at(table).tasks)

    def about(self, table: Table, kind: SceneKind) -> str:
        edition = edition_at(table)
        if kind == "task":
            botch = " A critical failure loses one." if edition.botch_costs_tokens else ""
            club = "On a Club the roll is at −2, and failing it ruins the task."
            return f"A success and each raise give a token.{botch} {club}"
        if kind == "social":
            other = " The other side’s wins take them away." if edition.both_sides_argue else ""
            return f"One speaks each round, in an opposed roll. A win and each raise give a token.{other}"
        if kind == "quick":
            return (
                "Each hero rolls once, and gets a token for a success and for every 4 above it. "
                "The party needs as many tokens as it has heroes."
            )
        if edition.chase_has_track:
            return (
                "Runners act in the order of their cards. Changing position is free: a success gains a "
                "place, and a raise two. Each runner also has one action. A Club brings a complication."
            )
        return (
            "A success and each raise draw a card. A runner may then attack one whose card is no higher, "
            "at the range that her own card sets. A Club brings a complication."
        )

    def deals(self, table: Table) -> bool:
        kind = progress_of(table).kind
        return kind == "task" or (kind == "chase" and chases.has_track(table))

    def card_edges(self, actor: SavageActor) -> tuple[str, ...]:
        return tuple([source.name for on in _CARD_EFFECTS for source, _ in actor.active_effects(on)])

    def support(self, table: Table, successes: int, botched: bool) -> int:
        return edition_at(table).support_bonus(successes, botched)

    def botch_costs(self, table: Table) -> int:
        return edition_at(table).botch_costs_tokens

    def argue(
        self, table: Table, who: str, call: Call, against: Opposition, roller: Roller, terms: Terms
    ) -> Attempt:
        roll = opposed.in_contest(_roll(table, who, call, terms))
        edition, made = roll.edition, bennies.attempt(table, who, roll, roller, "trait")
        sides = min(self.oppositions.values(), key=lambda each: abs(each - against.rating))
        opposing = Opponent(sides=sides, wild_card=against.wild_card).roll_in(edition)
        (theirs,) = opposing._replace(title=Statement("other_side")).roll(
            roller.dice("opponent", Who(who, ""))
        )
        contest = opposed.judge(edition, made.best, theirs)
        loses = -1 if edition.both_sides_argue else 0
        tokens = {0: 1, 1: loses, None: 0}[contest.winner] * (1 + contest.raises)
        ours = made.best._replace(report=contest.reports[0])
        event = made._replace(results=[ours], reports=contest.reports).event(who)
        return Attempt(made.table, tokens, made.best.critical_failure, event)

    def persuasion_result(self, table: Table, tokens: int) -> Statement:
        result = row_for(edition_at(table).arguments, tokens)
        return Statement(result) if tokens >= 0 else Statement("other_side_wins", tokens=Open(-tokens))

    def apply_danger(self, tried: Attempt, who: str, roller: Roller) -> Attempt:
        table, event = tried.table, tried.event
        if tried.successes > 1:
            return tried
        if tried.successes:
            table = harm.add_fatigue(table, who, MOST_FATIGUE)
            return with_verdict(tried, table, Statement("bruised", result=event.verdict))
        wounds = (
            sum(roller.faces("wounds", table.thrower(who), Statement("wounds"), 4)) if tried.botched else 1
        )
        if paid := bennies.offer_for_benny(table, who, roller, "soak", Statement("soak")):
            made = harm.attempt_soak(paid, who, harm.soak_roll(actor_at(paid, who)), wounds, roller, "soak")
            table, wounds = made.table, max(0, wounds - made.best.successes)
            tried = tried._replace(event=event._replace(rolls=(*event.rolls, *made.reports)))
        table = harm.with_wounds(table, who, actor_at(table, who).state.wounds + wounds)
        verdict = Statement("hurt_in_scene", result=event.verdict, wounds=wounds or None, hurt=wounds > 0)
        return with_verdict(tried, table, verdict)

    def speed_bonus(self, table: Table) -> int:
        return 1 if chases.has_track(table) else 2

    def force(self, table: Table, who: str, target: str, roller: Roller) -> Attempt:
        scene = progress_of(table)
        ours, theirs = (_roll(table, id, scene.call_for(table.fighter(id).group), ()) for id in (who, target))
        made = bennies.attempt(table, who, opposed.in_contest(ours), roller, "trait")
        resisted = opposed.resist(made.table, made.best, target, theirs, roller)
        reports = (*(each._replace(verdict=None, against=None) for each in made.reports), *resisted.reports)
        event = made._replace(reports=reports).event(who)._replace(tone=tone_of(resisted.successes))
        return Attempt(resisted.table, resisted.successes, made.best.critical_failure, event)

    def complication(self, table: Table, who: str) -> Move | None:
        chance = percent(chases.complication_roll(table, who).chance_of(1))
        return Move(chases.FaceComplication(who=who), *button_text("complication", chance=chance))

    def rewards(self, actor: SavageActor) -> list[Reward]:
        if not actor.build.wild_card:
            return []
        rewards, held = [Reward(AwardBenny(), *button_text("award_benny"))], actor.state.conviction
        if actor.has("conviction"):
            gains = SetTrack(track="conviction", to=held + 1)
            rewards.append(Reward(gains, *button_text("award_conviction", held=held), is_rare=True))
        return rewards

    def with_rewards(self, table: Table, who: str, earlier: Table, later: Table) -> Table:
        gained = actor_at(later, who).bennies - actor_at(earlier, who).bennies
        return bennies.gain_bennies(table, who, gained) if gained > 0 else table

    def rewards_between(self, before: SavageActor, after: SavageActor) -> str:
        if after.state.conviction > before.state.conviction:
            return "Conviction"
        gained = after.bennies - before.bennies
        return f"{gained} Bennies" if gained > 1 else "a Benny" if gained == 1 else ""

    def total_awarded(self, build: SavageBuild) -> int:
        return build.experience if build.rules.advances_by_experience else build.advances_granted

    def game_starts(self, who: str) -> Command | None:
        return ResetBennies(who=who)

    def award(self, build: SavageBuild) -> Award:
        edition = build.rules
        rolled = "Leftover Bennies are rolled for more." if edition.bennies_roll_for_experience else ""
        return (
            Award("Experience points", 2, rolled) if edition.advances_by_experience else Award("Advances", 0)
        )

    def game_ends(self, who: str, award: int, date: str) -> Command:
        return EndGame(who=who, award=award)


SCENES = SavageScenes()
