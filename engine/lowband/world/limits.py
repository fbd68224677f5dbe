"""What /correct may put in a season's records."""

from collections.abc import Mapping

from lowband.core.board import Board
from lowband.core.records import Record
from lowband.story.cast import Figure, Sort
from lowband.story.roster import Limit
from lowband.world import downtime, plans
from lowband.world.records import Project, Season

__all__ = ["of"]


def of(board: Board, record: Record) -> Mapping[str, Limit]:
    if isinstance(record, Project):
        return {"done": (0, len(downtime.STAGES))}
    if not isinstance(record, Season):
        return {}
    steps = (0, plans.size(board))
    people = [each.id for each in board.visible(Figure) if each.sort is Sort.PERSON]
    return {
        "antagonist": people if plans.size(board) else [""],
        "actions": (0, downtime.ACTIONS),
        "step": steps,
        "furthest": steps,
    }
