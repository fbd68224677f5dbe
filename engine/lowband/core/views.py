"""Meters and sheets in a form that no game owns, so that a log shows them without its plugin."""

from typing import Literal, get_args

from attrs import field, frozen, validators

from lowband.core import wording
from lowband.core.records import Record

__all__ = ["Known", "Meter", "MeterKind", "Sheet"]

MeterKind = Literal[
    "phase",  # where play stands
    "actor",  # whose turn it is
    "pressure",  # trouble that rises and falls, and is charted
    "clock",  # fills towards something bad
    "track",  # fills towards something good
    "health",  # what someone has left, and is worth showing even when it has no text
    "resource",  # anything else
]


@frozen
class Meter:
    value: int
    max: int
    state: str
    text: str = ""  # what the toolbar shows; nothing while the meter is idle
    kind: MeterKind = field(default="resource", validator=validators.in_(get_args(MeterKind)))


@frozen
class Known:
    """What table rows may use now: values for their variables, and flags for their `when`."""

    values: dict[str, str] = field(factory=dict)
    flags: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()  # names in the cast that no row is to be about for now


@frozen
class Sheet(Record):
    KIND = "sheet"

    name: str
    headline: str
    rows: dict[str, str]

    def __str__(self) -> str:
        width = max(map(len, self.rows), default=0)
        rows = (f"{label:<{width}}  {text}" for label, text in self.rows.items() if text)
        who = f"{self.name}, {self.headline}" if self.headline else self.name
        return wording.lines(who, *map(wording.working, rows))
