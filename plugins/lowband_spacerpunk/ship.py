"""The ship, the kind of crew that flies her, and the Authority that they are avoiding."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Any

from attrs import evolve, frozen

from lowband import (
    Board,
    Record,
    Refusal,
    Scope,
    Sheet,
    Takes,
    Text,
    Tone,
    Turn,
    english,
    names,
    one_of,
)
from lowband_spacerpunk import oracles
from lowband_spacerpunk.oracles import Face
from lowband_spacerpunk.registry import SPACE, WORDS, plugin

# Each in the order of its table's faces.
DETAILS: list[str] = WORDS["details"]
KINDS: dict[str, list[str]] = WORDS["crews"]
READY_DETAILS = 2

Kind = Annotated[str, one_of("kind of crew", lambda _: chain(KINDS, *KINDS.values()))]


@frozen
class Detail:
    name: str  # as a mod
    text: str  # its row of the table, as it was drawn

    @classmethod
    def of(cls, face: Face) -> "Detail":
        return cls(face.label.lower(), face.text)


@frozen
class Ship(Record):
    KIND = "spacerpunk.ship"
    VERSION = 2

    name: str = ""
    details: tuple[Detail, ...] = ()
    crew: str = ""
    hold: tuple[str, ...] = ()  # the latest rewards

    @property
    def called(self) -> str:
        return self.name or "the ship"

    @property
    def title(self) -> str:
        return english.capital(self.called)

    @classmethod
    def upgrade(cls, version: int, value: dict[str, Any]) -> dict[str, Any]:
        rows = value.get("details", ())
        return value | {"details": [{"name": r.partition(":")[0].lower(), "text": r} for r in rows]}


@frozen
class Authority(Record):
    KIND = "spacerpunk.authority"

    name: str = "the Authority"
    aim: str = ""

    def __str__(self) -> str:
        return f"{english.capital(self.name)}. {self.aim}".strip()


def details(board: Board) -> list[str]:
    return [detail.name for detail in board.one(Ship).details]


def _detail(t: Turn, name: str) -> Face:
    return oracles.look_up(t, "ship", DETAILS.index(name) + 1)


def _with_the(typed: str) -> str:
    """The tables put the name in mid-sentence, where "Serenity" needs its article."""
    name = names.new_name(typed)
    return f"the {name[4:] if name.lower().startswith('the ') else name}"


def kind_of_crew(t: Turn, kind: str, *, dice: bool = True) -> Face:
    """`kind` is a table to roll on, or one of its rows."""
    if kind in KINDS:
        return oracles.roll(t, f"crews.{kind}", dice=dice)
    table = next(table for table, kinds in KINDS.items() if kind in kinds)
    return oracles.look_up(t, f"crews.{table}", KINDS[table].index(kind) + 1)


def fit_out(t: Turn) -> None:
    """Supply whatever a solo campaign still lacks: a ship, a kind of crew and an Authority."""
    if not (ship := t.one(Ship)).name:
        fitted, spare = list(ship.details), [d for d in DETAILS if d not in details(t)]
        while len(fitted) < READY_DETAILS:
            fitted.append(Detail.of(_detail(t, spare.pop(t.pick(range(len(spare)))))))
        kind = ship.crew or kind_of_crew(t, "spacerpunks", dice=False).text
        name = Scope(t).draw("names.ship").text
        t.put(evolve(ship, name=name, details=tuple(fitted), crew=kind))
        lines = [f"Aboard {name} ({', '.join(details(t))})", f"You are {kind}"]
        t.emit("ship", "\n".join(lines), Tone.TITLE, name=name)
    if not t.get(Authority):
        _new_authority(t)


def _new_authority(t: Turn, name: str = "", aim: str = "") -> None:
    if not name:
        scope = Scope(t, avoid=[t.one(Authority).name])
        name, aim = scope.draw("names.authority").text, scope.line("crews.authority")
    t.put(Authority(name, aim))
    t.emit("authority", f"You are keeping clear of {name}. {aim}".strip(), name=name)


@plugin.sheets
def _sheet(board: Board) -> Iterator[Sheet]:
    ship, power = board.one(Ship), board.get(Authority)
    if board.get(Ship) or power:
        fitted = " ".join(detail.text for detail in ship.details)
        rows = {"Crew": ship.crew, "Details": fitted, "Hold": "; ".join(ship.hold)}
        yield Sheet(ship.title, "jury-rigged salvage", rows | {"Avoiding": str(power or "")})


@plugin.command(SPACE)
def ship(t: Turn) -> None:
    """Show the ship, her kind of crew and the Authority.

    /ship
    """
    for sheet in _sheet(t):
        t.show(str(sheet), Tone.TITLE)
    if not t.one(Ship).name:
        t.hint("The ship has no name yet. /ship name gives her one.")


@plugin.command(SPACE)
def ship_name(t: Turn, name: Text = "") -> None:
    """Name the ship. Alone, it draws a name.

    /ship name Second Helping
    """
    old = t.one(Ship)
    name = _with_the(name) if name else Scope(t, avoid=[old.name]).draw("names.ship").text
    t.put(evolve(old, name=name))
    t.change("ship", f"The ship: {old.name or 'unnamed'} -> {name}.", name=name)


@plugin.command(SPACE, rolls=True)
def ship_add(
    t: Turn, detail: Annotated[str, one_of("ship detail", lambda _: DETAILS, Takes.REST)] = ""
) -> None:
    """Give the ship a detail, or roll for one. Name it as a +mod when it helps.

    /ship add quirky engine
    /ship add dice=6
    """
    ship, face = t.one(Ship), _detail(t, detail) if detail else oracles.roll(t, "ship")
    if (new := Detail.of(face)).name not in details(t):
        t.put(evolve(ship, details=(*ship.details, new)))
        t.change("ship", f"{ship.title} gains {face}", gained=new.name)
    elif detail:
        raise Refusal(f"{ship.title} has that already. /ship shows her details.")
    else:
        t.emit("ship", f"[{face.number}] {face.label}, which she has already. Roll again.")


@plugin.command(SPACE)
def ship_drop(t: Turn, detail: Annotated[str, one_of("ship detail", details, Takes.REST)]) -> None:
    """Take a detail off the ship.

    /ship drop quirky engine
    """
    ship = t.one(Ship)
    t.put(evolve(ship, details=tuple(d for d in ship.details if d.name != detail)))
    t.change("ship", f"{ship.title} loses a detail: {detail}.", lost=detail)


@plugin.command(SPACE, rolls=True)
def ship_crew(t: Turn, kind: Kind = "spacerpunks") -> None:
    """Say what kind of crew you are, or roll among the spacerpunks or the pirates.

    /ship crew suedes
    /ship crew pirates dice=1
    """
    face = kind_of_crew(t, kind)
    t.put(evolve(t.one(Ship), crew=face.text))
    t.change("ship", f"You are {face}", crew=face.label)


@plugin.command(SPACE)
def authority(t: Turn, name: Text = "") -> None:
    """Show the Authority, or name it. What follows a comma is what it wants.

    Alone, it draws one if there is none yet.
    /authority the Charter Company, it means to own every trade route
    """
    called, _, aim = name.partition(",")
    if name:
        _new_authority(t, _with_the(called), aim.strip() and english.sentence(aim.strip()))
    elif power := t.get(Authority):
        t.show(str(power))
    else:
        _new_authority(t)
