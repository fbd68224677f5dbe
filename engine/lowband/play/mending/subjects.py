"""What there is to put right: the records that a viewer may see, and those behind each meter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import frozen

from lowband.core.board import Board, Settings
from lowband.core.charts import spoken
from lowband.core.events import sees
from lowband.core.game import Member
from lowband.core.hiding import Held
from lowband.core.names import fold
from lowband.core.records import R, Record, change_for
from lowband.core.views import Meter, Sheet
from lowband.log.turns import Margin
from lowband.play.mending.fields import Field, called, fields, with_value
from lowband.story.cast import Figure

__all__ = ["Subject", "behind_meter", "board_with", "meter_names", "meter_title", "subjects"]

# Each is worked out from others, or has its own command.
_NOT_BY_HAND = (Sheet, Held, Settings, Margin)


@frozen
class Subject:
    record: Record
    kind: str  # as it is typed
    number: int  # among several of its kind, or 0

    @property
    def listing(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind

    @property
    def title(self) -> str:
        return str(getattr(self.record, "name", "")) or self.listing

    @property
    def names(self) -> tuple[str, ...]:
        own = fold(called(self.record))
        named = (own, own.removeprefix("the "), f"{self.kind} {own}") if own else ()
        short = (fold(self.record.short),) if isinstance(self.record, Figure) else ()
        return (*named, *short, self.listing, f"{self.kind} {self.number or 1}")


class _Watched(Board):
    """A record that no rule has changed yet is not stored, but a meter still reads it."""

    read: dict[type[Record], Record]

    def one(self, cls: type[R]) -> R:
        self.read[cls] = record = super().one(cls)
        return record


def _classes(cls: type[Record]) -> Iterator[type[Record]]:
    for each in cls.__subclasses__():
        if {"KIND", "__attrs_attrs__"} <= vars(each).keys() and each not in _NOT_BY_HAND:
            yield each
        yield from _classes(each)


def subjects(board: Board, viewer: str) -> list[Subject]:
    """Characters come first, so that a name which several things share is theirs."""
    watched = _Watched(board.rules, board.state)
    watched.read = {}
    board.rules.meters(watched)
    board.rules.sheets(watched)
    found: dict[str, list[Record]] = {}
    classes = {cls.KIND: cls for cls in _classes(Record)}.values()
    for cls in sorted(classes, key=lambda cls: (not issubclass(cls, Member), cls.KIND)):
        records = board.all(cls) or ([watched.read[cls]] if cls in watched.read else [])
        if seen := [record for record in records if sees(viewer, record.audience)]:
            kind = fold(cls.KIND.rpartition(".")[2])
            found[fold(cls.KIND.replace(".", " ")) if kind in found else kind] = seen
    return [
        Subject(record, kind, number * (len(records) > 1))
        for kind, records in found.items()
        for number, record in enumerate(records, 1)
    ]


def meter_names(key: str) -> tuple[str, str]:
    return fold(key.replace(".", " ")), fold(key.removeprefix("clock.").removeprefix("track."))


def meter_title(key: str) -> str:
    """As it stands inside a sentence: "tension", "Audit" or "Soot's health"."""
    if key.startswith(("clock.", "track.")):
        return key.partition(".")[2]
    owner, _, part = key.rpartition(".")
    return f"{owner}'s " * bool(owner) + spoken(part)


def board_with(board: Board, *records: Record) -> Board:
    state = board.state.fork()
    for record in records:
        state.apply(change_for(record), record)
    return Board(board.rules, state)


def _readings(meters: dict[str, Meter]) -> dict[str, tuple[int, int]]:
    return {key: (meter.value, meter.max) for key, meter in meters.items()}


def behind_meter(
    board: Board, among: Sequence[Subject], key: str, wanted: tuple[int, int]
) -> tuple[Subject, Field, Record] | None:
    """The one number that gives a meter this value and size, and disturbs the others least.

    A meter is only a view, so the number is found by trying each and looking.
    """
    before = _readings(board.rules.meters(board))
    step = sum(wanted) - sum(before[key])
    found = []
    for subject in among:
        for field in (each for each in fields(subject.record) if each.is_number):
            for number in (field.value + step, field.value - step):
                with suppress(Exception):  # Most of these numbers are nonsense to the game.
                    record = with_value(subject.record, field.path, number)
                    after = (
                        _readings(board.rules.meters(board_with(board, record))) if record else {}
                    )
                    if record and after.get(key) == wanted:
                        if after == before | {key: wanted} and number >= 0:
                            return subject, field, record
                        found.append((subject, field, record))
    return next(iter(found), None)
