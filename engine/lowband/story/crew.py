"""Who acts when a line names nobody, and character sheets."""

from typing import Annotated

from attrs import evolve, frozen

from lowband.core.arguments import Arg, Takes, one_of
from lowband.core.board import Board
from lowband.core.errors import Refusal
from lowband.core.events import Tone
from lowband.core.game import Attempt, Member
from lowband.core.names import match
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.core.views import Meter
from lowband.story.registry import CREW, plugin

__all__ = [
    "ACTOR",
    "MEMBER",
    "Actor",
    "Named",
    "SheetName",
    "Spotlight",
    "acting",
    "best_placed",
    "in_spotlight",
    "named",
    "names",
    "spotlight",
]


@frozen
class Spotlight(Record):
    KIND = "spotlight"
    IDS = {"member": "crew"}

    member: str = ""


def names(board: Board) -> list[str]:
    return [member.name for member in board.game.crew(board)]


def named(board: Board, typed: str) -> Member:
    crew = {member.name: member for member in board.game.crew(board)}
    return crew[match(typed, crew, "character in play")]


def in_spotlight(board: Board) -> Member | None:
    crew, id = board.game.crew(board), board.own or board.one(Spotlight).member
    return next((member for member in crew if member.id == id), crew[0] if crew else None)


def acting(board: Board) -> Member:
    if member := in_spotlight(board):
        return member
    raise Refusal("Nobody is in the crew. Add someone with /pc add, or roll one with /pc random.")


def best_placed(board: Board, attempt: Attempt) -> Member:
    """Whoever has the best chance of a clean success. The attempt's own actor wins a tie."""
    others = [member for member in board.game.crew(board) if member.id != attempt.actor.id]
    if not others:
        return attempt.actor
    able = (attempt.actor, *others)
    return max(able, key=lambda member: board.odds(evolve(attempt, actor=member)).success)


def spotlight(t: Turn, member: Member) -> None:
    t.put(Spotlight(member.id))


# For a game's own character class: Annotated[Character, ACTOR].
ACTOR = Arg(named, names, key="as", missing=acting)
MEMBER = Arg(named, names)
Actor = Annotated[Member, ACTOR]
Named = Annotated[Member, MEMBER]


@plugin.command(CREW)
def as_(t: Turn, name: Annotated[Member, Arg(named, names, Takes.REST)]) -> None:
    """Choose who acts from now on. For one line, add as=NAME to it.

    /as Vex
    """
    spotlight(t, name)
    t.emit("spotlight", f"{name.name} steps forward.", Tone.CHANGE, name=name.name)


SheetName = Annotated[
    str, one_of("character", lambda b: [sheet.name for sheet in b.rules.sheets(b)], Takes.REST)
]


@plugin.command(CREW, aliases=["crew"])
def sheet(t: Turn, name: SheetName = "") -> None:
    """Show one character sheet, or all of them.

    /sheet Vex
    """
    sheets = [sheet for sheet in t.rules.sheets(t) if name in ("", sheet.name)]
    for each in sheets:
        t.show(str(each), Tone.TITLE)
    if not sheets:
        t.show("There are no character sheets yet.", Tone.HINT)


@plugin.meters
def _who_acts(board: Board) -> dict[str, Meter]:
    if not (member := in_spotlight(board)):
        return {}
    crew = names(board)
    return {
        "actor": Meter(
            crew.index(member.name) + 1, len(crew), member.name, member.name, kind="actor"
        )
    }
