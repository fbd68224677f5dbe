"""The Job: its five parts and its chart, and the crew's purse."""

import re
from enum import StrEnum
from typing import Any

from attrs import frozen

from lowband import SAME, Board, Chart, Event, Guard, Move, Record, Refusal, Turn, director, english
from lowband_legwork.registry import JOB, WORDS, money, plugin, term

PARTS = ("fixer", "enemy", "goal", "location", "payoff")
_SUM = re.compile(r"([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}) *(.*)")
_AT_HOME = Guard(
    "not set out",
    lambda board: not director.under_way(board),
    "The crew has gone in, so the legwork is over.",
)
CHART = plugin.chart(
    Chart.of(
        "job",
        Move("take", "none legwork blown under_way", "legwork", "/job new"),
        Move("prepare", "legwork", SAME, "/legwork", (_AT_HOME,)),
        Move("raise_alarm", "legwork", "blown"),
        Move("wait", "legwork blown", SAME, "/job wait"),
        Move("go_in", "legwork blown", "under_way", "/job go"),
        Move("finish", "legwork blown under_way", "none", "/job done"),
    )
)


class Security(StrEnum):
    RELAXED = "relaxed"
    AVERAGE = "average"
    HIGH = "high"


def sum_in(words: str) -> tuple[int | None, str]:
    """The number that they start with, if any, and what it counts."""
    found = _SUM.fullmatch(words)
    return (int(found[1].replace(",", "")), found[2]) if found else (None, "")


@frozen
class Job(Record):
    KIND = "legwork.job"
    VERSION = 2

    state: str = "none"
    fixer: str = ""  # nobody, if the crew set the Job themselves
    enemy: str = ""
    goal: str = ""
    location: str = ""
    payoff: str = ""
    security: Security = Security.AVERAGE
    briefing: str = ""  # the title of the one that it was taken from
    typed: tuple[str, ...] = ()  # the parts that a rerolled briefing must not overwrite
    acted: tuple[str, ...] = ()  # the runners who have had their activity
    waited: bool = False
    tried: tuple[str, ...] = ()  # the activities, since luck is pushed only with a new one
    amount: int | None = None  # of the payoff, where that is a number of something
    unit: str = ""

    @property
    def level(self) -> dict[str, Any]:
        """The numbers that go with its security."""
        return dict(WORDS["security"][self.security])

    def dosh(self, board: Board) -> int | None:
        """A payoff is any words, and only a sum in the crew's own money goes in the purse."""
        is_money = self.unit.lower() in ("", "dosh", term(board, "Dosh").lower())
        return self.amount if is_money else None

    @classmethod
    def upgrade(cls, version: int, value: dict[str, Any]) -> dict[str, Any]:
        amount, unit = sum_in(value.get("payoff", ""))
        return value | {"amount": amount, "unit": unit}


@frozen
class Pitch(Record):
    """A briefing that is only prose, from a game with no schemes. The next Job takes it up."""

    KIND = "legwork.pitch"

    text: str


def current(board: Board) -> Job:
    if job := board.get(Job):
        return job
    raise Refusal("There is no Job yet. /job new makes one, or takes it from the briefing.")


def fire(t: Turn, trigger: str, why_not: str = "") -> Job:
    return CHART.move(t, current(t), trigger, why_not)


def directed(board: Board) -> bool:
    """Whether the director will say when the crew goes in and comes home."""
    return board.settings.director and director.briefed(board) is not None


def under_way(board: Board) -> bool:
    return board.one(Job).state == "under_way"


def go_in(t: Turn) -> None:
    place = fire(t, "go_in", "The crew has gone in already.").location
    t.change("job", f"The crew goes in. The Job is on at {place}.", location=place)
    if not directed(t):
        director.direction(t).go_out_by_hand(t)


def during_the_job(t: Turn) -> None:
    """For what can only be spent on the Job. At a GM's table, spending it is going in."""
    current(t)
    if under_way(t):
        return
    if directed(t):
        raise Refusal("That is for the Job itself. Keep it until /next has set out.")
    go_in(t)


def used_this_turn(board: Board, name: str) -> bool:
    """A reaction spends what a check used, so a second check in the turn has to look back."""
    used = (e.data for e in board.events if e.kind == "adjusted") if isinstance(board, Turn) else ()
    return any(name in (*data["steps"], data["automatic"]) for data in used)


def check_after(t: Turn, adjusted: Event) -> Event | None:
    """The check that an `adjusted` event was about, if the game got as far as making it."""
    at = next(at for at, other in enumerate(t.events) if other is adjusted)
    following = (each for each in t.events[at + 1 :] if each.kind in ("check", "adjusted"))
    if adjusted.data["automatic"]:  # Any dice are for another test that a rule puts first.
        following = (each for each in following if "dice" not in each.data)
    return found if (found := next(following, None)) and found.kind == "check" else None


@frozen
class Purse(Record):
    KIND = "legwork.purse"

    dosh: int = 0


def earn(t: Turn, dosh: int, why: str) -> None:
    had, coin = t.one(Purse).dosh, english.capital(term(t, "Dosh"))
    t.put(Purse(had + dosh))
    t.change("dosh", f"{why} {coin} {had:,} -> {had + dosh:,}.", change=dosh)


@plugin.command(JOB)
def dosh(t: Turn, change: int = 0) -> None:
    """Show the crew's money, or add to it or spend it. Below zero it is a tab.

    /dosh -200
    """
    if change:
        earn(t, change, f"{'Gained' if change > 0 else 'Spent'} {abs(change):,}.")
    else:
        t.show(f"The crew has {money(t, t.one(Purse).dosh)}.")
