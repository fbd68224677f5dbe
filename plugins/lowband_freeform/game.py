"""A check with no rules behind it."""

from collections.abc import Sequence
from fractions import Fraction

from lowband import (
    D100,
    Attempt,
    Board,
    Game,
    Manner,
    Member,
    Odds,
    Outcome,
    Refusal,
    Signed,
    Theme,
    Tone,
    Turn,
    announce,
    checks,
    english,
    names,
    oracle,
    scenes,
    wording,
)
from lowband_freeform.sheets import Character


def _mods(board: Board, attempt: Attempt) -> list[Signed]:
    return [*attempt.mods, *attempt.steps, *scenes.bearing(board, attempt)]


class Freeform(Game):
    """A check is a question to the oracle, and its stats are the odds words."""

    title = "Oracle only"
    order = 900
    stats = ("even", "likely", "unlikely", "certain", "remote")
    options = ("side", "outcome")
    themes = dict.fromkeys(Theme, "likely")
    manners = dict.fromkeys(Manner, "even")

    def crew(self, board: Board) -> Sequence[Member]:
        return board.all(Character) or [Member("You")]

    def skills(self, board: Board, actor: Member | None = None) -> Sequence[str]:
        return ()

    def _chance(self, board: Board, attempt: Attempt) -> int:
        """Each mod moves the odds one word."""
        ladder = sorted(oracle.ODDS.values())
        steps = checks.net(_mods(board, attempt))
        return ladder[max(0, min(len(ladder) - 1, ladder.index(oracle.ODDS[attempt.stat]) + steps))]

    def odds(self, board: Board, attempt: Attempt) -> Odds:
        chance = Fraction(self._chance(board, attempt), 100)
        return Odds.of(attempt.stat, _mods(board, attempt), chance)

    def check(self, t: Turn, attempt: Attempt) -> Outcome:
        if said := attempt.options.get("outcome"):
            if not t.by_person:
                raise Refusal("Only a person may say how a roll went. Let the oracle decide.")
            told = names.match(said, [*map(str, Outcome), "failure"], "outcome").removesuffix("ure")
            who, goal = attempt.actor.name, english.sentence(attempt.goal or "a roll")
            text = wording.led(who, goal) + "\n" + wording.roll("By your own rules", verdict=told)
            t.emit("check", text, Tone.DICE, outcome=told, actor=who)
            return Outcome(told)
        odds, chance = self.odds(t, attempt), self._chance(t, attempt)
        announce(t, attempt, odds)
        (face,) = t.throw(1, D100)
        outcome = Outcome.SUCCESS if face <= chance else Outcome.FAIL
        checks.report(t, attempt, odds, outcome, f"d100 [{face}] against {chance}", total=face)
        return outcome
