"""One character's roll: on their trait for a conflict, or the simple d6 for a free action."""

from enum import StrEnum
from fractions import Fraction
from typing import Any

from attrs import evolve

from lowband import D6, Attempt, Board, Odds, Outcome, Signed, Turn, announce, checks, names, scenes
from lowband_spacerpunk import aims, results, traits
from lowband_spacerpunk.aims import DIRECTED, Aim
from lowband_spacerpunk.sheet import Sort
from lowband_spacerpunk.traits import B, C, P, Result


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    CHALLENGING = "challenging"


NEEDS = {Difficulty.EASY: 2, Difficulty.NORMAL: 4, Difficulty.CHALLENGING: 6}


def _on_trait(attempt: Attempt, aim: Aim) -> bool:
    return attempt.stat == aim.who.role and not aim.benched


def _free(attempt: Attempt, aim: Aim) -> tuple[Aim, Difficulty]:
    stated = attempt.options.get("difficulty")
    if not stated and aim.target and aim.target.state == "worse" and not aim.in_scene:
        aim = evolve(aim, steps=(*aim.steps, Signed("worse", False)))
    ladder = list(Difficulty)
    at = ladder.index(names.match(stated or "normal", ladder, "difficulty")) - aim.net
    return aim, ladder[max(0, min(len(ladder) - 1, at))]


def odds(board: Board, attempt: Attempt) -> Odds:
    aim = aims.aim_of(board, attempt)
    who = aim.who
    if _on_trait(attempt, aim):
        made_of = f"{who.name} ({who.acting.title()}): {traits.headway(who.acting, aim.net)}"
        return Odds.of(made_of, aim.steps, *traits.chances(who.acting, aim.net))
    aim, difficulty = _free(attempt, aim)
    needs, hit = NEEDS[difficulty], "Progress" if aim.target or aim.in_scene else "success"
    made_of = f"{who.name} (free action): {hit} on {needs}{'-6' * (needs < 6)}"
    return Odds.of(made_of, aim.steps, Fraction(7 - needs, 6))


def check(t: Turn, attempt: Attempt) -> Outcome:
    aim, chances = aims.aim_of(t, attempt), odds(t, attempt)
    miss = names.match(attempt.options.get("miss", "block"), (Result.BLOCK, C), "result for a miss")
    scenes.before_roll(t)
    announce(t, attempt, chances)
    (face,) = t.throw(1, D6, aim.who.name)
    data: dict[str, Any]
    if _on_trait(attempt, aim):
        rolled = traits.results_of(trait := aim.who.acting, face, aim.net)
        outcome, data = traits.outcome_of(rolled), {"trait": trait.value}
        text = f"{trait.title()} {traits.shown(face, aim.net)}"
    else:
        difficulty = _free(attempt, aim)[1]
        hit = face >= NEEDS[difficulty]
        rolled = _free_results(hit, aim, C if aim.in_scene else miss)
        outcome, data = Outcome.SUCCESS if hit else Outcome.FAIL, {"needs": NEEDS[difficulty]}
        text = f"{difficulty.title()} [{face}] against {NEEDS[difficulty]}+"
    if rolled:
        t.refuse_unused_dice()  # or a spare die would pick the complication
    data |= aim.data(rolled) | {"total": face}
    checks.report(t, attempt, chances, outcome, text, verdict=traits.spelled(rolled), **data)
    results.apply(t, _less_the_stake(rolled, aim) if DIRECTED in attempt.options else rolled, aim)
    return outcome


def _free_results(hit: bool, aim: Aim, miss: Result) -> tuple[Result, ...]:
    if aim.target:
        return (P if hit else miss,)
    return (miss,) if not hit and miss is C else ()


def _less_the_stake(rolled: tuple[Result, ...], aim: Aim) -> tuple[Result, ...]:
    """An approach's stake is its Complicate, or a Backfire on the roll that gets past."""
    assert aim.target and aim.target.sort is Sort.SCENE
    if P in rolled and aim.target.progress + 1 < aim.target.needed:
        return rolled[:-1] if rolled == (P, C) else rolled
    spent = rolled[-1] is C or (rolled[1:] == (B,) and not aim.then)
    return rolled[:-1] if spent else rolled
