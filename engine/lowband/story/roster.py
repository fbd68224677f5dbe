"""Joining and leaving the crew, and the /pc commands that go the same way in every game."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from attrs import evolve, frozen

from lowband.core import names, wording
from lowband.core.arguments import Arg, Takes, Text, one_of
from lowband.core.board import Board
from lowband.core.errors import Refusal
from lowband.core.events import Tone
from lowband.core.game import Member
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.story import cast, crew
from lowband.story.registry import CREW, plugin
from lowband.tables.drawing import Scope

__all__ = [
    "Casting", "Limit", "MAX_CREW", "Retired", "ask_name", "casting", "handle", "introduce", "join",
    "new_name", "put_away", "retire", "write",
]  # fmt: skip

MAX_CREW = 20

M = TypeVar("M", bound=Member)


@frozen
class Retired(Record):
    """Kept apart from those in play, so that a long campaign plays as quickly as a new one."""

    KIND = "crew.retired"

    name: str


def handle(t: Turn, table: str = "names.handle") -> str:
    """A name that nobody in play has, nor anybody retired while the table has others."""
    taken = {*cast.taken_names(t), *(sheet.name for sheet in t.rules.sheets(t))}
    name = Scope(t, avoid={*taken, *(gone.name for gone in t.all(Retired))}).draw(table).text
    return name if name not in taken else f"{Scope(t).draw('names.given').text} {name}"


def new_name(typed: str, in_play: Sequence[Member]) -> str:
    """The name for a newcomer, if the crew has room and no namesake."""
    if len(in_play) >= MAX_CREW:
        raise Refusal(f"A crew stops at {MAX_CREW}. /pc retire makes room.")
    return names.new_name(typed, (member.name for member in in_play))


def ask_name(t: Turn, prompt: str, in_play: Sequence[Member], table: str = "names.handle") -> str:
    """The player's name for a newcomer, or one from the table."""
    return t.ask(prompt, handle(t, table), lambda reply: new_name(reply, in_play))


def join(t: Turn, member: M) -> M:
    """Store a newcomer, in the spotlight. The game introduces them."""
    member = t.add(member)
    crew.spotlight(t, member)
    return member


def introduce(t: Turn, member: M, *lines: str) -> M:
    """Join, and say who they are in those of the lines that are not empty."""
    member = join(t, member)
    t.emit("character", wording.lines(*lines), Tone.TITLE, name=member.name)
    return member


def write(t: Turn, member: M, field: str, words: str) -> M:
    """Put the player's words in a text field of the sheet, which may be the name."""
    if field == "name":
        words = names.new_name(words, (m.name for m in t.all(type(member)) if m.id != member.id))
    change: dict[str, Any] = {field: words}
    written = t.put(evolve(member, **change))
    t.emit("character", f"{member.name}'s {field}: {words}", Tone.CHANGE, name=member.name)
    return written


def put_away(t: Turn, member: Member) -> None:
    """Only the name stays in the state. The sheet is still in the log."""
    t.drop(member)
    t.put(Retired(member.name, id=member.id))


def retire(t: Turn, member: Member, how: str = "", *, told: str = "", dead: bool = False) -> None:
    """`how` is the player's words for it, and `told` a whole line in place of the usual one."""
    put_away(t, member)
    told = told or f"{member.name} leaves the crew{f': {how}' if how else '.'}"
    t.emit("retirement", told, Tone.CHANGE, name=member.name, dead=dead)


Limit = tuple[int, int] | list[str]  # the least and the most, or each word that will do


class Casting:
    """What a game tells the /pc commands. Making a character by its own rules is its /pc add."""

    options: ClassVar[Sequence[str]] = ()  # keys that /pc random takes
    pages: ClassVar[Sequence[str]] = ("name",)  # the text fields of a sheet

    def everyone(self, board: Board) -> Sequence[Member]:
        """Those who can be retired."""
        return board.game.crew(board)

    def limits(self, board: Board, member: Member) -> Mapping[str, Limit]:
        """What each field of a sheet may hold, by its name in /correct."""
        return {}

    def ready_made(self, t: Turn, name: str, options: Mapping[str, str]) -> None:
        raise Refusal(f"{t.game.title} has no ready-made characters.")

    def write(self, t: Turn, member: Member, page: str, words: str) -> None:
        write(t, member, page, words)

    def retire(self, t: Turn, member: Member, how: str) -> None:
        retire(t, member, how)


def casting(board: Board) -> Casting:
    return board.rules.part(Casting)


def _anyone(board: Board, typed: str) -> Member:
    return names.pick(typed, casting(board).everyone(board), "character in play")


_Options = Annotated[
    Mapping[str, str], Arg(choices=lambda board: casting(board).options, takes=Takes.GAME_OPTIONS)
]
_Page = Annotated[str, one_of("part of a sheet", lambda board: casting(board).pages)]


@plugin.command(CREW, rolls=True, yields=True)
def pc_random(t: Turn, name: Text = "", *, options: _Options) -> None:
    """Add a ready-made character.

    /pc random
    """
    casting(t).ready_made(t, name, options)


@plugin.command(CREW, yields=True)
def pc_write(t: Turn, actor: crew.Actor, what: _Page, words: Text) -> None:
    """Write a character's name, or any other words on their sheet.

    /pc write name Vesper
    """
    if not actor.id:
        raise Refusal(f"{t.game.title} keeps no character sheets.")
    casting(t).write(t, actor, what, words)


@plugin.command(CREW, yields=True)
def pc_retire(t: Turn, who: Annotated[Member, Arg(_anyone, crew.names)], how: Text = "") -> None:
    """Take a character out of the crew for good.

    /pc retire Vex opens a noodle stall
    """
    if not (who.id and t.get(type(who), who.id)):
        raise Refusal(f"{who.name} is the only character that this game has.")
    casting(t).retire(t, who, how)
