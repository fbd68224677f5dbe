"""The people, places and factions that a campaign remembers."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from attrs import Factory, asdict, evolve, field, frozen

from lowband.core.arguments import Arg, Takes
from lowband.core.board import Board
from lowband.core.english import a, capital
from lowband.core.errors import Refusal
from lowband.core.events import Tone
from lowband.core.game import Member
from lowband.core.names import find, fold, match, new_name
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.tables.drawing import Scope

__all__ = [
    "Bygone",
    "Figure",
    "Known",
    "Sort",
    "Stance",
    "Status",
    "active",
    "enrol",
    "fade",
    "free_name",
    "in_order",
    "invent",
    "named",
    "names_the_absent",
    "present",
    "taken_names",
]


class Sort(StrEnum):
    PERSON = "person"
    PLACE = "place"
    FACTION = "faction"


class Stance(StrEnum):
    NEUTRAL = "neutral"
    FRIEND = "friend"  # dear to the crew; for a place, one that the crew has helped
    ALLY = "ally"
    TURNED = "turned"
    ENEMY = "enemy"


class Status(StrEnum):
    ACTIVE = "active"
    MISSING = "missing"
    CAPTIVE = "captive"
    GONE = "gone"
    DEAD = "dead"

    @property
    def out(self) -> bool:
        """The missing and the captive can help nobody, but the story is still about them."""
        return self in (Status.GONE, Status.DEAD)


def _wanted(note: str, sort: Sort) -> str:
    """A faction's want is a thing, since it can be promised and had."""
    verb = "[Ww]ants?(?! to )" if sort is Sort.FACTION else "[Ww]ants|means(?= to )"
    said = note and re.search(rf"\b(?:{verb}) ([^.]+)", note)
    return said[1] if said else ""


def _shown(note: str) -> str:
    return note.partition(" Wants ")[0]


@frozen
class Figure(Record):
    KIND = "cast"

    name: str
    sort: Sort = Sort.PERSON
    stance: Stance = Stance.NEUTRAL
    status: Status = Status.ACTIVE
    job: str = ""
    note: str = ""
    called: str = ""  # the short name that generated text uses
    mission: str = ""  # the last one that they were part of
    faced: int = 0
    beaten: int = 0
    kept: bool = True  # by the player, so the director never lets them fade
    # Left out, these are what the note says: it is a person's words, or an older Lowband's.
    wants: str = field(default=Factory(lambda self: _wanted(self.note, self.sort), takes_self=True))
    look: str = field(default=Factory(lambda self: _shown(self.note), takes_self=True))  # for all

    @property
    def short(self) -> str:
        return self.called or self.name

    def noted(self, note: str) -> Self:
        """With a note that a person wrote. A want of their own stays, unless it gives another."""
        own = "" if self.wants in self.look else self.wants
        return evolve(self, note=note, wants=_wanted(note, self.sort) or own, look=_shown(note))

    def described(self, look: str, wants: str = "", *more: str) -> Self:
        """With what was drawn for them, and a note that tells it."""
        note = " ".join(filter(None, [look, wants and f"Wants {wants}.", *more]))
        return evolve(self, note=note, wants=wants, look=look)

    @property
    def introduced(self) -> str:
        return f"{self.name}, {a(self.job)}" if self.job else self.name

    @property
    def told(self) -> str:
        """The note, and a want that it leaves out."""
        return self.note if self.wants in self.note else f"{self.note} Wants {self.wants}.".strip()

    def __str__(self) -> str:
        marks = [m for m in (self.sort, self.stance, self.status) if m not in _UNREMARKABLE]
        standing = f" ({', '.join(marks)})" if marks else ""
        return f"{capital(self.introduced)}{standing}. {self.told}".strip()


_UNREMARKABLE = (Sort.PERSON, Stance.NEUTRAL, Status.ACTIVE)


@frozen
class Bygone(Figure):
    """One of the director's own who has left the story. Kept apart so that play stays quick."""

    KIND = "cast.bygone"


def _by_sort(figures: Iterable[Figure]) -> dict[Sort, list[Figure]]:
    here = [figure for figure in figures if figure.status is Status.ACTIVE]
    return {sort: [figure for figure in here if figure.sort is sort] for sort in Sort}


def active(board: Board, sort: Sort = Sort.PERSON, *stances: Stance) -> list[Figure]:
    return [f for f in board.digest(Figure, _by_sort)[sort] if not stances or f.stance in stances]


def present(board: Board, id: str, *stances: Stance) -> Figure | None:
    figure = board.get(Figure, id)
    if figure and figure.status is Status.ACTIVE and (not stances or figure.stance in stances):
        return figure
    return None


def _names_of(people: Iterable[Figure | Member]) -> set[str]:
    return {name for each in people for name in (each.name, *each.name.split())}


def taken_names(board: Board) -> set[str]:
    """Names that a stranger must not be given, above all those of the dead."""
    return board.digest(Figure, _names_of) | _names_of(board.game.crew(board))


def _absent(figures: Iterable[Figure]) -> list[str]:
    return [figure.short for figure in figures if figure.status.out]


def names_the_absent(board: Board, text: str) -> bool:
    for name in board.digest(Figure, _absent):
        if name in text and re.search(rf"\b{re.escape(name)}\b", text):
            return True
    return False


def invent(t: Turn, stance: Stance, job: str = "", unlike: str = "") -> Figure:
    """Someone new, not yet in the cast. Enemies go by their family name."""
    scope = Scope(t, avoid={*taken_names(t), unlike})
    given, family = scope.draw("names.given").text, scope.draw("names.family").text
    called = family if stance is Stance.ENEMY else given
    job = job or scope.draw("npc.job").text
    return Figure(f"{given} {family}", stance=stance, job=job, called=called, kept=False)


def fade(t: Turn, figure: Figure) -> None:
    t.drop(figure)
    t.put(Bygone(**asdict(figure)))


def named(board: Board, typed: str) -> Figure:
    figures = [*board.all(Bygone), *board.all(Figure)]
    by_name = {figure.name: figure for figure in figures}
    by_short = {fold(figure.short): figure for figure in figures}
    by_last = {figure.name.split()[-1]: figure for figure in figures}
    if exact := by_short.get(fold(typed)):
        return exact
    if not find(typed, by_name) and (last := find(typed, by_last)):
        return by_last[last]
    return by_name[match(typed, by_name, "cast member")]


Known = Annotated[Figure, Arg(named, lambda b: [f.name for f in b.all(Figure)], Takes.REST)]


def in_order(board: Board) -> list[Figure]:
    """Whoever is in the story comes first."""
    return sorted(
        board.all(Figure),
        key=lambda f: (f.status.out, list(Sort).index(f.sort), list(Status).index(f.status)),
    )


def enrol(t: Turn, figure: Figure) -> Figure:
    new_name(figure.name, (other.name for other in t.all(Figure)))
    figure = t.add(figure)
    t.emit("cast", f"In the cast: {figure}", Tone.CHANGE, name=figure.name)
    return figure


def free_name(board: Board, typed: str, but: str = "") -> str:
    """A name that nobody in the cast goes by already. `but` is the id of one who may."""
    name = new_name(typed)
    for other in [*board.all(Figure), *board.all(Bygone)]:
        parts = other.name.split() if other.sort is Sort.PERSON else []
        ways = (other.name, other.short, *parts[:1], *parts[-1:])
        if other.id != but and _plain(name) in map(_plain, ways):
            raise Refusal(
                f"{capital(other.name)} is in the cast, so that name is taken. "
                f"/cast edit {other.name} takes note=, stance= or status=. "
                "Someone new needs a fuller name."
            )
    return name


def _plain(name: str) -> str:
    return fold(name).removeprefix("the ")
