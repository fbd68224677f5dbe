"""What the director keeps track of."""

from enum import StrEnum
from typing import Any

from attrs import field, frozen

from lowband.core.board import Board
from lowband.core.game import Stake, Theme
from lowband.core.records import Record
from lowband.story.shapes import Approach, Beat, Effect, Notice, Scheme, Shape, Thing
from lowband.story.themes import Kind

__all__ = [
    "PREDICAMENT", "Beat", "Briefing", "Challenge", "Cued", "Deed", "Echo", "Mission", "Outline",
    "Past", "Plot", "Price", "Result", "Settled", "Site", "Spot", "Stop", "Way", "state",
]  # fmt: skip

PREDICAMENT = Thing("the situation", Kind.HAZARD)


class Result(StrEnum):
    WON = "won"
    PRICE = "price"
    LOST = "lost"
    BURNOUT = "burnout"

    @property
    def won(self) -> bool:
        return self in (Result.WON, Result.PRICE)


class Deed(StrEnum):
    BEFORE = "before"
    DONE = "done"
    BOTCHED = "botched"


@frozen
class Briefing(Record):
    KIND = "director.briefing"
    IDS = {"opponent": "cast", "ally": "cast", "thread": "thread"}

    title: str
    kind: str
    zone: str
    values: dict[str, str]  # prize, place, deadline and whatever the scheme binds
    opponent: str  # this and the next two are record ids
    ally: str
    thread: str = ""
    job: str = ""
    text: str = ""
    shape: str = "heist"
    key: str = ""  # its scheme's row


@frozen
class Outline(Record):
    """A briefing that is only words, in a game that the director does not run."""

    KIND = "director.outline"

    text: str


@frozen
class Cued(Record):
    """The briefing that a GM has brought on from their prep."""

    KIND = "director.cued"

    text: str


@frozen
class Plot(Record):
    """The unplayed side of a briefing. A copy, so that editing a pack cannot break a mission."""

    KIND = "director.plot"

    scheme: Scheme
    source: str
    lines: dict[str, str]  # templates: sense, risk, statement, help and hook
    invented: tuple[str, ...]  # cast members who go if the briefing is thrown out
    culprit: int = 0  # which of the scheme's suspects


@frozen
class Price:
    """Something that keeps a win from being a clean one."""

    text: str
    stake: Stake | None = None  # the one that was lost, if that is how it came


@frozen
class Mission(Record):
    KIND = "director.mission"

    plan: tuple[Beat, ...] = ()
    scenes: int = 0
    deed: Deed = Deed.BEFORE
    tension: int = 2
    time: int = 0
    interrupted: bool = False
    trouble: tuple[str, ...] = ()  # mods that follow the crew into the next scene
    prices: tuple[Price, ...] = ()
    shape: Shape = Shape()
    tally: int = 0
    routed: bool = False  # the last scene was lost, in a game where that loses the mission


@frozen
class Stop:
    """One of the ways on: a scene that has been dealt and not yet played."""

    IDS = {"fact": "fact", "use": "fact", "because": "fact"}

    beat: Beat
    place: str = ""
    hint: str = ""
    table: str = ""  # with `key`, its row. With neither, it is the scheme's own
    key: str = ""
    values: dict[str, str] = field(factory=dict)  # what its row binds
    scene: int | None = None  # among the scheme's own; None for its heart
    fact: str = ""  # what a crossing is about
    watch: bool = False
    suspect: int | None = None
    gain: str = ""
    stake: str = ""
    because: tuple[str, ...] = ()
    use: str = ""  # the held fact that opens a way there
    perhaps: str = ""  # the gain of one of its approaches, on offer unless that is the safest
    promised: int | None = None  # that approach


@frozen
class Spot:
    """A place that the crew has been through."""

    place: str
    beat: Beat
    key: str = ""
    zone: str = ""
    passed: tuple[str, ...] = ()  # the places that were not chosen instead
    cast: tuple[str, ...] = ()  # the campaign's people who had a part there


@frozen
class Site(Record):
    KIND = "director.site"

    path: tuple[Spot, ...] = ()
    ahead: tuple[Stop, ...] = ()
    dealt_for: tuple[str, ...] = ()  # the deed and the plan, since a change to either shuts them


@frozen(kw_only=True)
class Way(Approach):
    """An approach as it is offered now."""

    IDS = {"spends": "fact", "because": "fact"}

    bold: bool = False  # its gain is on offer
    promised: bool = False  # the way on here spoke of its gain, so no echo shuts it
    spends: str = ""  # the fact that opened it
    edge: tuple[str, ...] = ()  # each makes it a step easier
    because: tuple[str, ...] = ()
    bare: str = ""  # its success without the player's stakes, where `success` tells them


@frozen
class Echo:
    """A fact that is against some kinds of attempt in this scene."""

    fact: str
    mod: str
    themes: tuple[Theme, ...]


@frozen
class Settled:
    """A look or a question that has had its answer, which it will have again."""

    about: tuple[str, ...]  # its sort, and then the stems that it turns on
    fact: str
    lacks: str = ""  # the stem of what it found not to be there
    has: str = ""  # the stem of a thing that it did find


@frozen
class Challenge(Record):
    """The obstacle that stands in the way now."""

    KIND = "director.obstacle"
    VERSION = 2
    IDS = {"thread": "thread", "because": "fact"}

    beat: Beat
    text: str
    approaches: tuple[Way, ...]
    tools: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    thread: str = ""
    failures: int = 0
    place: str = ""
    key: str = ""
    mods: tuple[str, ...] = ()
    things: tuple[Thing, ...] = ()
    notice: Notice | None = None
    worse: str = ""
    fallback: Way | None = None
    yields: Effect | None = None
    echoes: tuple[Echo, ...] = ()
    because: tuple[str, ...] = ()  # facts that bear on every way past
    told: tuple[str, ...] = ()  # the approaches whose headway has been told
    softened: bool = False  # a way with no gain has made headway, so none is on offer
    settled: tuple[Settled, ...] = ()

    def thing(self, name: str = "") -> Thing:
        """The one of that name, or else the main one. An obstacle from format 1 lists none."""
        named = (thing for thing in self.things if thing.name == name)
        return next(named, self.things[0] if self.things else PREDICAMENT)

    @classmethod
    def upgrade(cls, version: int, value: dict[str, Any]) -> dict[str, Any]:
        """Version 1 kept the approaches that had failed, and listed their numbers."""
        rest = {key: each for key, each in value.items() if key != "failed"}
        untried = [a for n, a in enumerate(value["approaches"], 1) if n not in value["failed"]]
        return rest | {"approaches": untried, "failures": len(value["failed"])}


@frozen
class Past(Record):
    """What happened when a scene last came up. Its id is the row's key."""

    KIND = "director.past"
    IDS = {"fact": "fact"}

    fact: str
    did: str
    mission: str
    way: str = ""
    passed: bool = True


def state(board: Board) -> str:
    """In the director's chart. Each state has its record, so the two cannot disagree."""
    return "under_way" if board.get(Mission) else "briefed" if board.get(Briefing) else "downtime"
