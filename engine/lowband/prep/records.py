"""A prepared scenario, and how its parts are named."""

import re
from enum import StrEnum
from typing import NamedTuple

from attrs import evolve, field, frozen

from lowband.core.board import Board
from lowband.core.english import counted, listed
from lowband.core.errors import Refusal, quoted
from lowband.core.records import Record
from lowband.director.hurdles import Sketch
from lowband.director.records import Briefing, Plot
from lowband.story.cast import Figure

__all__ = ["CHOICES", "ENDINGS", "NAMES", "Part", "Prep", "Section", "Which", "kept", "which"]

ENDINGS = {"won": "Won", "price": "Won at a price", "lost": "Lost"}
NAMES = ("title", "prize", "place", "deadline", "opponent", "ally")  # these run through every part


class Section(StrEnum):
    BRIEFING = "briefing"
    PERSON = "person"
    SCENE = "scene"
    CLUE = "clue"
    CLOCK = "clock"
    RESERVE = "reserve"
    ENDING = "ending"


@frozen
class Part:
    section: Section
    head: str
    text: str
    role: str = ""  # which person, clock or ending it is, or whose secret a clue is about
    figure: Figure | None = None  # as the players may know them
    sketch: Sketch | None = None
    key: str = ""  # a scene's row
    at: int = 0  # a scene's depth in the site, a clue's scene, or where a clock starts
    size: int = 0  # a clock's
    aside: str = ""  # for the GM, when it is brought on
    played: bool = False
    gist: str = ""  # as much of a long text as the page has room for
    secret: str = ""  # a suspect's, which follows either
    rows: tuple[tuple[str, ...], ...] = ()  # a briefing's text: each line's lead-in, and the rest


@frozen
class Prep(Record):
    KIND = "prep"

    briefing: Briefing
    plot: Plot
    backdrop: dict[str, str] = field(factory=dict)
    parts: tuple[Part, ...] = ()

    def of(self, section: Section) -> list[Part]:
        return [part for part in self.parts if part.section is section]

    def person(self, role: str) -> Part:
        return next(part for part in self.of(Section.PERSON) if part.role == role)

    def having(self, old: Part | None, new: Part) -> "Prep":
        """With a part in place of another, or after the rest."""
        parts = tuple(new if part is old else part for part in self.parts)
        return evolve(self, parts=parts if old else (*parts, new))


class Which(NamedTuple):
    """One of NAMES, a whole section, or a section's part by its number."""

    name: str
    section: Section | None
    number: int | None
    rest: str  # the words after it

    def parts(self, prep: Prep) -> list[Part]:
        assert self.section
        found = prep.of(self.section)
        if self.number is not None and not 1 <= self.number <= len(found):
            has = counted(len(found), self.section)
            raise Refusal(f"There is no {self.section} {self.number}: the prep has {has}.")
        return found if self.number is None else [found[self.number - 1]]


_SECTIONS = {name: each for each in Section for name in (each.value, f"{each}s")} | {
    "people": Section.PERSON,
    "map": Section.SCENE,
    "obstacle": Section.SCENE,
    "complication": Section.RESERVE,
    "complications": Section.RESERVE,
}
CHOICES = (*Section, *ENDINGS, *NAMES)


def which(typed: str) -> Which:
    first, rest = (*typed.split(maxsplit=1), "", "")[:2]
    word = first.lower().rstrip(":,")
    if re.fullmatch("[0-9]{1,3}", word):
        return which(f"scene {typed}")
    if word in NAMES:
        return Which(word, None, None, rest)
    if word in ENDINGS:
        return Which("", Section.ENDING, list(ENDINGS).index(word) + 1, rest)
    if not (section := _SECTIONS.get(word)):
        raise Refusal(
            f"The prep has no part called {quoted(first)}. Give a scene's number, or one of "
            f"{listed(CHOICES, 'or')}, as in clue 2."
        )
    if section is Section.ENDING and rest.lower().partition(" ")[0] in ENDINGS:
        return which(rest)
    if section is Section.BRIEFING:
        return Which("", section, 1, rest)
    if number := re.match(r"([0-9]{1,3})[:,.]?(?:\s+|$)", rest):
        return Which("", section, int(number[1]), rest[number.end() :])
    return Which("", section, None, rest)


def kept(board: Board) -> Prep:
    if prep := board.get(Prep):
        return prep
    raise Refusal("Nothing is prepared. /prep makes a scenario.")
