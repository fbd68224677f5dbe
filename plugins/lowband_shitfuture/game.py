"""Shit Future as the director, the proposals and other modules see it."""

from collections.abc import Sequence

from attrs import evolve

from lowband import (
    Attempt,
    Board,
    Game,
    Manner,
    Member,
    Odds,
    Outcome,
    Refusal,
    Stake,
    Theme,
    Turn,
    director,
    names,
    read_lexicon,
    scenes,
)
from lowband_shitfuture import combat, fights, rolls, skills, tactics
from lowband_shitfuture.attacks import Attack
from lowband_shitfuture.characters import current, in_spotlight, living
from lowband_shitfuture.registry import WORDS


class ShitFuture(Game):
    title = "Shit Future"
    order = 2
    stats = skills.STATS
    options = ("side", "hazard", "reroll")
    lexicon = read_lexicon("lowband_oracles", "shitfuture/lexicon/stats.toml")
    themes = Theme.served_by(**WORDS["themes"])
    crew = staticmethod(living)

    def odds(self, board: Board, attempt: Attempt) -> Odds:
        if isinstance(attack := tactics.proposed(board, attempt), Attack):
            if attack.distance > attack.reach:
                raise Refusal(f"That cannot reach {attack.targets[0].the} yet. /attack closes in.")
            attempt = attack.attempt.with_steps(*attempt.steps).with_options(**attempt.options)
        return rolls.odds_of(board, attempt)

    def check(self, t: Turn, attempt: Attempt) -> Outcome:
        steps = attempt.steps  # Modules have had their say already.
        return combat.improvised(t, attempt, lambda a: rolls.check(t, evolve(a, steps=steps)))

    def succeed(self, t: Turn, attempt: Attempt) -> Outcome:
        return combat.improvised(t, attempt, lambda _: Game.succeed(self, t, attempt))

    def attempt(self, board: Board, actor: Member, manner: Manner, goal: str) -> Attempt:
        """The attribute, or a fitting skill if it is higher."""
        character = current(board, actor)
        usable = [s for s in WORDS["manners"][manner] if not rolls.untestable(board, character, s)]
        return Attempt(actor, max(usable, key=character.value), goal)

    def skills(self, board: Board, actor: Member | None = None) -> Sequence[str]:
        return [s for s in self.stats if not actor or current(board, actor).value(s)]

    def tested(self, board: Board, actor: Member, stat: str) -> str:
        """The stat itself, or the attribute that is offered in its place."""
        c, attribute = current(board, actor), skills.attribute_for(stat)
        unskilled = stat in skills.ATTACKS and not c.value(stat)
        if unskilled and fights.raging(board):  # "Shoot" means with the gun that is in hand.
            alike = skills.MELEE if stat in skills.MELEE else skills.GUNS
            return next((s for s in c.skills if s in alike and c.armed_with(s)), skills.UNTRAINED)
        weaker = director.standing(board) and c.value(stat) < c.value(attribute)
        passed_over = (unskilled or weaker) and not fights.raging(board)
        return attribute if passed_over or rolls.untestable(board, c, stat) else stat

    def staked(self, attempt: Attempt) -> Attempt:
        if hazard := attempt.options.get("hazard"):
            return evolve(attempt, stake=Stake.WOUND, harm=names.new_name(hazard.replace("-", " ")))
        return attempt

    def mods(self, board: Board) -> Sequence[str]:
        actor = in_spotlight(board)
        return [*(rolls.on_sheet(actor) if actor else ()), *scenes.mod_names(board)]
