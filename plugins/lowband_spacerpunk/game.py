"""Spacerpunk as the director, the proposals and other modules see it."""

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
    Theme,
    Turn,
    checks,
    read_lexicon,
)
from lowband_spacerpunk import aims, conflict, fights, results
from lowband_spacerpunk.characters import Role, aboard, current
from lowband_spacerpunk.fights import Fight
from lowband_spacerpunk.registry import WORDS
from lowband_spacerpunk.traits import Result


class Spacerpunk(Game):
    title = "Spacerpunk"
    order = 4
    stats = (aims.FREE, *map(str, Role), *map(str, Fight))
    options = ("against", "then", "difficulty", "miss", "side")
    lexicon = read_lexicon("lowband_oracles", "spacerpunk/lexicon/stats.toml")
    themes = Theme.served_by(**WORDS["themes"])
    crew = staticmethod(aboard)
    mods = staticmethod(aims.known_mods)

    def odds(self, board: Board, attempt: Attempt) -> Odds:
        return (fights.odds if attempt.stat in fights.TITLES else conflict.odds)(board, attempt)

    def check(self, t: Turn, attempt: Attempt) -> Outcome:
        return (fights.check if attempt.stat in fights.TITLES else conflict.check)(t, attempt)

    def succeed(self, t: Turn, attempt: Attempt) -> Outcome:
        """With no die to read on a trait, it is a Resolve."""
        outcome = super().succeed(t, attempt)
        if target := aims.aim_of(t, attempt).target:
            results.mark(t, Result.RESOLVE, target)
        return outcome

    def attempt(self, board: Board, actor: Member, manner: Manner, goal: str) -> Attempt:
        """A module's check is the simple d6, and touches nothing on the sheet."""
        return Attempt(actor, aims.FREE, goal, options={"side": "yes"})

    def skills(self, board: Board, actor: Member | None = None) -> Sequence[str]:
        return [current(board, actor).role.value] if actor else list(map(str, Role))

    def tested(self, board: Board, actor: Member, stat: str) -> str:
        lacking = stat in list(Role) and all(c.role != stat for c in aboard(board))
        return aims.FREE if lacking else stat

    def staked(self, attempt: Attempt) -> Attempt:
        if "against" in attempt.options or checks.is_aside(attempt):
            return evolve(attempt, stake=None).with_options(side="yes")
        return attempt
