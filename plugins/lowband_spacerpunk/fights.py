"""The three kinds of fight, in which the whole crew rolls."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from math import comb

from attrs import frozen

from lowband import (
    D6,
    Attempt,
    Board,
    Odds,
    Outcome,
    Stake,
    Theme,
    Turn,
    announce,
    checks,
    director,
    english,
    scenes,
    wording,
)
from lowband_spacerpunk import aims, results, traits
from lowband_spacerpunk.characters import aboard
from lowband_spacerpunk.registry import WORDS
from lowband_spacerpunk.sheet import Sort
from lowband_spacerpunk.traits import Result


class Fight(StrEnum):
    SPACE = "space"
    GUNFIGHT = "gunfight"
    BRAWL = "brawl"


@frozen
class Moment:
    good: bool
    told: Sequence[str]  # follows a name; two ways, for when the crew rolls alike
    complicates: bool = False
    harm: Sequence[str] = ()  # its sort and its name, or else the table of complications says


TITLES: dict[str, str] = WORDS["fights"]
MOMENTS = {fight: [Moment(**face) for face in WORDS["moments"][fight]] for fight in Fight}


def _moment(fight: Fight, face: int, steps: int) -> Moment:
    return MOMENTS[fight][traits.eased(face, steps) - 1]


def _majority(size: int, good: int, bad: int) -> Fraction:
    """The chance that most dice show one of `good` faces, and the rest one of `bad`."""
    wins = range(size // 2 + 1, size + 1)
    return Fraction(sum(comb(size, n) * good**n * bad ** (size - n) for n in wins), 6**size)


def way_past(t: Turn, attempt: Attempt) -> director.Way:
    """The scene's own fight of this kind, or else a plain one. No other way is like a fight."""
    challenge = director.standing(t)
    assert challenge
    for way in challenge.approaches:
        if way.stat == attempt.stat and not way.spends:
            return way
    plain = WORDS["plain_fights"][attempt.stat]
    told = plain | {"stake": Stake(plain["stake"])}
    return director.Way(attempt.goal, stat=attempt.stat, theme=Theme.FIGHT, **told)


def odds(board: Board, attempt: Attempt) -> Odds:
    fight, aim, size = Fight(attempt.stat), aims.aim_of(board, attempt), len(aboard(board))
    moments = [_moment(fight, face, aim.net) for face in traits.FACES]
    goods, plain = [m.good for m in moments], [m.good for m in moments if not m.complicates]
    won = _majority(size, goods.count(True), goods.count(False))
    clean = _majority(size, plain.count(True), plain.count(False))
    made_of = f"{english.capital(TITLES[fight])}, {size // 2 + 1} of {size} to win"
    return Odds.of(made_of, aim.steps, clean, won - clean)


def check(t: Turn, attempt: Attempt) -> Outcome:
    fight, aim, chances = Fight(attempt.stat), aims.aim_of(t, attempt), odds(t, attempt)
    crew = aboard(t)
    scenes.before_roll(t)
    announce(t, attempt, chances)
    faces = t.throw(len(crew), D6, ", ".join(character.name for character in crew))
    t.refuse_unused_dice()  # or a spare die would pick a complication
    moments = [_moment(fight, face, aim.net) for face in faces]
    lines = []
    for at, (who, face, moment) in enumerate(zip(crew, faces, moments, strict=True)):
        die = f"{traits.shown(face, aim.net)} {'+' if moment.good else 'x'}"
        tellings = (*moment.told, *WORDS["likewise"]["good" if moment.good else "bad"])
        told = tellings[moments[:at].count(moment) % len(tellings)]
        lines.append(f"{die} {who.name} {told}.{' Complicate.' * moment.complicates}")
    good = sum(moment.good for moment in moments)
    bad = len(crew) - good
    hurt = [(who, m) for who, m in zip(crew, moments, strict=True) if m.complicates]
    rolled = [Result.RESOLVE] * (good > bad) + [Result.COMPLICATE] * len(hurt)
    outcome = traits.outcome_of(rolled)
    verdict = "WON" if good > bad else "LOST" if good < bad else "TIED, SO NOT WON"
    text = wording.lines(*lines, f"{good} good against {bad} bad")
    data = aim.data(rolled) | {"fight": fight.value, "won": good > bad, "good": good, "bad": bad}
    data["hurt"] = [who.name for who, _ in hurt]
    checks.report(t, attempt, chances, outcome, text, verdict=verdict, **data)
    if good > bad and aim.target:
        results.mark(t, Result.RESOLVE, aim.target)
    # An approach's stake is the first of its Complicates.
    for who, moment in hurt[aims.DIRECTED in attempt.options :]:
        if moment.harm:
            cause = results.related_to(t, aim.target) or english.a(TITLES[fight])
            results.add_complication(t, Sort(moment.harm[0]), moment.harm[1], who, cause)
        else:
            results.complicate(t, aim.target, who)
    return outcome
