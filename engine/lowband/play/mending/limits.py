"""The numbers and words that a game's rules allow in a record."""

from collections.abc import Iterator, Mapping

from lowband.core.board import Board
from lowband.core.english import listed
from lowband.core.game import Member
from lowband.core.records import Record
from lowband.play.mending.fields import Namer, fields, said
from lowband.play.mending.subjects import board_with
from lowband.story.roster import Limit, casting
from lowband.world import limits as seasons

__all__ = ["breach", "of"]

_SHOWN = 12


def of(board: Board, record: Record) -> Mapping[str, Limit]:
    game = casting(board)
    if isinstance(record, Member) and type(record) in map(type, game.everyone(board)):
        return game.limits(board_with(board, record), record)
    return seasons.of(board, record)


def _breaches(board: Board, record: Record, namer: Namer) -> Iterator[tuple[str, str]]:
    if not (limits := of(board, record)):
        return
    # Where a game lists some of the stats, it lists them all.
    whole = {name.rpartition(".")[0] for name in limits} - {""}
    for field in fields(record):
        name, limit = field.names[-1], limits.get(field.name)
        if isinstance(limit, list):
            words = [said(each, namer) for each in limit[:_SHOWN]] + ["more"] * (
                len(limit) > _SHOWN
            )
            for value in field.value if field.is_several else [field.value]:
                if value not in limit:
                    reason = f"The {name} cannot be {said(value, namer)}."
                    yield reason, f"{name}={listed(words, 'or')}"
        elif limit and field.is_number:
            if not limit[0] <= field.value <= limit[1]:
                yield (
                    f"The {name} cannot be {field.value}.",
                    f"{name} from {limit[0]} to {limit[1]}",
                )
        elif field.name.rpartition(".")[0] in whole and field.is_number:
            yield f"{board.game.title} has no {name}.", "one of the game's own"


def breach(
    board: Board, old: Record, new: Record, namer: Namer = str, after: Board | None = None
) -> tuple[str, str] | None:
    """Why a change takes a record past its limits, and what is allowed. An old breach may stand.

    With `after`, the change is to the board and not to the record.
    """
    before = set(_breaches(board, old, namer))
    now = _breaches(after or board, new, namer)
    return next((each for each in now if each not in before), None)
