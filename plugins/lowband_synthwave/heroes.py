"""A hero: a type, a level, four stats and three hearts."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

from attrs import field, frozen

from lowband import Board, Member, Record, crew, numbers, wording


class Stat(StrEnum):
    VOLUME = "volume"
    BREAK = "break"
    HACK = "hack"
    CORE = "core"


class Type(StrEnum):
    SPRITE = "sprite"
    SYNTH = "synth"
    SUPE = "supe"
    BASELINE = "baseline"


FIRST_LEVEL = 3
LAST_LEVEL = 14  # level 15 has more points than four capped stats can hold
HEARTS = 3
STRENGTHS = {  # the two stats in which each type has its minimum
    Type.SPRITE: (Stat.BREAK, Stat.HACK),
    Type.SYNTH: (Stat.HACK, Stat.CORE),
    Type.SUPE: (Stat.VOLUME, Stat.BREAK),
    Type.BASELINE: (Stat.VOLUME, Stat.CORE),
}

Stats = Mapping[str, int]


@frozen
class Hero(Member):
    KIND = "synthwave.hero"

    type: Type
    level: int
    stats: dict[str, int]
    learned: tuple[str, ...] = ()  # the combos that were chosen; the rest follow from the build
    beats: int = 0
    hearts: int = HEARTS
    wins: int = 0  # towards the next level
    origin: str = ""
    look: str = ""
    catchphrase: str = ""

    @property
    def most_beats(self) -> int:
        return self.level if self.level >= FIRST_LEVEL else 0

    @property
    def headline(self) -> str:
        return f"a level {self.level} {self.type.title()}"


@frozen
class Session(Record):
    """What lasts for one play session."""

    KIND = "synthwave.session"
    IDS = {"introduced": "crew"}

    introduced: tuple[str, ...] = ()  # heroes' ids
    role_played: int | None = None  # the last scene in which it earned a solo player a Beat
    jammed: dict[str, int] = field(factory=dict)  # the Beats that each NPC has spent
    described: tuple[str, ...] = ()  # the uses of combos that have been told
    hype: int = 0  # on the next roll
    shields: int = 0
    menace: int = 0


Actor = Annotated[Hero, crew.ACTOR]
Crewmate = Annotated[Hero, crew.MEMBER]
TypedStats = Annotated[dict[str, int], numbers(Stat)]
current, in_play = Hero.current, Hero.in_play


def on_their_feet(board: Board) -> list[Hero]:
    return [hero for hero in in_play(board) if hero.hearts]


def hurt(board: Board) -> list[Hero]:
    return [hero for hero in in_play(board) if hero.hearts < HEARTS]


def stat_line(stats: Stats) -> str:
    return wording.stats({stat.title(): stats[stat] for stat in Stat})
