"""Whether a campaign can still be played after a correction. It is found out by playing it."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

from lowband.core.board import Board
from lowband.core.charts import Chart
from lowband.core.english import listed
from lowband.core.errors import Refusal
from lowband.core.game import Member
from lowband.core.names import slug
from lowband.core.records import Record
from lowband.core.tape import Tape
from lowband.core.turn import Turn
from lowband.play.mending.fields import Field
from lowband.play.mending.subjects import meter_title
from lowband.play.players import next_line

__all__ = ["misread", "states", "unplayable"]

AHEAD = 30  # turns: about two missions
_FAR = 9_000_000  # a turn number that gives new records ids of their own


def states(board: Board, record: Record, field: Field) -> list[str]:
    """Those that a field may hold, if a chart moves it."""
    if field.names[-1] in ("name", "title", "text", "note") or type(field.value) is not str:
        return []
    every = [chart for plugin in board.rules.plugins for chart in plugin.charts]
    beside = [
        v for v in vars(sys.modules[type(record).__module__]).values() if isinstance(v, Chart)
    ]
    is_state = field.names == ("state",) or isinstance(record, Member)
    charts = (chart for chart in beside + every * is_state if field.value in chart.states)
    return next(([*chart.states] for chart in charts), [])


def misread(before: Board, after: Board) -> str:
    """A meter that is now past either of its ends."""
    old = before.rules.meters(before)
    for key, meter in after.rules.meters(after).items():
        was = old.get(key, meter)
        fitted = was is meter or 0 <= was.value <= was.max
        if fitted and (meter.max or was.max) and not 0 <= meter.value <= meter.max:
            return f"{meter_title(key)} runs from 0 to {meter.max}, so it cannot be {meter.value}"
    return ""


def _look(board: Board) -> None:
    rules = board.rules
    for view in (rules.meters, rules.sheets, rules.hints, rules.choices, rules.known):
        view(board)
    for plugin in rules.plugins:
        for panel in plugin.panel_views.values():
            panel(board)


def _played(board: Board, line: str, step: int = 0) -> Board | None:
    t = Turn(board.rules, board.state, Tape(f"trial:{step}", ()), _FAR + step, auto=True)
    if not board.rules.play(t, line).logged:
        return None
    after = Board(board.rules, t.state)
    _look(after)
    return after


def _lines(board: Board, changed: Sequence[Record]) -> Iterator[str]:
    """What is on offer, and the examples of the game's own commands."""
    yield from ("/look", "/next", *(choice.line for choice in board.rules.choices(board)))
    actors = [f" as={slug(record.name)}" for record in changed if isinstance(record, Member)]
    own = (plugin for plugin in board.rules.plugins if plugin.game or plugin.about)
    for command in (each for plugin in own for each in board.rules.commands_of[plugin.name]):
        for example in command.examples * (not command.on_log):
            takes = "as" in command.keys(board) and " as=" not in example
            yield from (example + actor for actor in (actors if takes and actors else [""]))


def _faults(board: Board, changed: Sequence[Record]) -> Iterator[str]:
    try:
        _look(board)
    except Exception:
        yield "the game has no place for that value"
        return
    for line in _lines(board, changed):
        try:
            with suppress(Refusal):
                _played(board, line)
        except Exception:
            yield f"{line.split()[0]} would break"
    luck = random.Random(0).random
    try:
        for step in range(AHEAD):
            ways = [next_line(board, luck), "/next", *board.rules.hints(board)]
            if not (onward := _on(board, ways, step)):
                yield "play would have no way on"
                return
            board = onward
    except Exception:
        yield "play would break a few turns on"


def _on(board: Board, ways: Sequence[str], step: int) -> Board | None:
    for line in ways:
        with suppress(Refusal):
            if after := _played(board, line, step):
                return after
    return None


def unplayable(before: Board, after: Board, changed: Sequence[Record]) -> str:
    """What would go wrong that does not already, if anything."""
    if not (faults := set(_faults(after, changed))):
        return misread(before, after)
    return listed(sorted(faults - set(_faults(before, changed)))[:2]) or misread(before, after)
