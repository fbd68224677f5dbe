"""The numbers that a game's rules allow on a sheet."""

from collections.abc import Iterator, Mapping

from lowband.core.board import Board
from lowband.core.game import Member
from lowband.core.records import Record
from lowband.play.mending.fields import fields
from lowband.play.mending.subjects import board_with
from lowband.story.roster import casting

__all__ = ["breach", "of"]


def of(board: Board, record: Record) -> Mapping[str, tuple[int, int]]:
    game = casting(board)
    if not isinstance(record, Member) or type(record) not in map(type, game.everyone(board)):
        return {}
    return game.limits(board_with(board, record), record)


def _breaches(board: Board, record: Record) -> Iterator[tuple[str, str]]:
    limits = of(board, record)
    # Where a game lists some of the stats, it lists them all.
    listed = {name.rpartition(".")[0] for name in limits} - {""}
    for field in fields(record):
        name, within = field.names[-1], field.name.rpartition(".")[0]
        if field.name in limits and field.is_number:
            low, high = limits[field.name]
            if not low <= field.value <= high:
                yield f"The {name} cannot be {field.value}.", f"{name} from {low} to {high}"
        elif within in listed and field.is_number:
            yield f"{board.game.title} has no {name}.", "one of the game's own"


def breach(board: Board, old: Record, new: Record) -> tuple[str, str] | None:
    """Why a change takes a sheet past its limits, and what is allowed. An old breach may stand."""
    before = set(_breaches(board, old))
    return next((each for each in _breaches(board, new) if each not in before), None)
