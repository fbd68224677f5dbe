"""Moving what one turn did to a character on to another, whatever their game keeps on a sheet."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lowband.core.board import Board
from lowband.core.records import R, converter
from lowband.play.mending import limits, trial
from lowband.play.mending.fields import Path, with_value
from lowband.play.mending.subjects import board_with

__all__ = ["carried"]


def _steps(old: Any, new: Any, now: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The value for each part of `now` that takes it the way that `old` went to `new`."""
    if old == new:
        return
    if all(type(each) is int for each in (old, new, now)):
        moved = now + new - old
        yield path, max(0, moved) if min(old, new) >= 0 else moved
    elif all(isinstance(each, list | tuple) for each in (old, new, now)):
        gained, kept = list(new), list(now)
        for item in old:
            if item in gained:
                gained.remove(item)
            elif item in kept:
                kept.remove(item)
        yield path, kept + gained
    elif all(isinstance(each, dict) for each in (old, new, now)):
        if old.keys() != new.keys():
            kept_too = {key: value for key, value in now.items() if key in new or key not in old}
            yield path, {key: new[key] for key in new.keys() - old.keys()} | kept_too
        for key in (key for key in new if key in old and key in now):
            yield from _steps(old[key], new[key], now[key], (*path, key))
    elif now == old:
        yield path, new


def carried(board: Board, record: R, old: R, new: R) -> R:
    """The record with that change made to it too, as far as its meters and limits allow."""
    for path, value in _steps(*map(converter().unstructure, (old, new, record))):
        with suppress(Exception):  # A game may be unable to show what does not fit this character.
            changed = with_value(record, path, value)
            if not changed or limits.breach(board, record, changed):
                continue
            if not trial.misread(board, after := board_with(board, changed)):
                board.rules.sheets(after)
                record = changed
    return record
