"""The obstacle sheet: what is written on it, and the chart that each line follows."""

import math
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any

from attrs import evolve, frozen

from lowband import (
    SAME,
    Arg,
    Board,
    Chart,
    Member,
    Meter,
    Move,
    Own,
    Record,
    Refusal,
    Sheet,
    Takes,
    Turn,
    english,
    names,
    quoted,
    roster,
)
from lowband_spacerpunk.characters import Character
from lowband_spacerpunk.registry import plugin

PROGRESS_NEEDED = 3
_LIVE = "standing yielding worse"
_ENOUGH = Own("enough Progress", lambda obstacle: obstacle.progress >= obstacle.needed)
CHART = plugin.chart(
    Chart.of(
        "obstacle",
        Move("write", "unwritten", "standing", "/obstacle add"),
        Move("progress", _LIVE, "yielding", "/act, /free"),
        Move("backfire", _LIVE, "worse", "/act"),
        Move("complicate", _LIVE, SAME, "/act, /free"),
        Move("block", _LIVE, SAME, "/free"),
        Move("resolve", _LIVE, "resolved", "/act, /fight"),
        Move("finish", _LIVE, "resolved", "", (_ENOUGH,)),
        Move("leave", _LIVE, "left", "/obstacle drop"),
    )
)


class Sort(StrEnum):
    OWN = "own"  # a player or the GM wrote it
    SCENE = "scene"  # the director's
    CHASE = "chase"
    # The rest are complications.
    CAPTURE = "capture"
    INJURY = "injury"
    GEAR = "gear"
    TROUBLE = "trouble"
    ENEMY = "enemy"
    RIFT = "rift"
    TENSION = "tension"
    STORES = "stores"
    FAVOUR = "favour"


@frozen
class Obstacle(Record):
    KIND = "spacerpunk.obstacle"
    VERSION = 2
    IDS = {"on": "crew"}

    name: str
    sort: Sort = Sort.OWN
    needed: int = PROGRESS_NEEDED
    progress: int = 0
    backfires: int = 0
    state: str = "unwritten"
    on: str = ""  # the id of the character who is hurt or held
    cause: str = ""  # the name of the obstacle that it came from
    note: str = ""
    passing: bool = False  # one of the director's complications

    @property
    def spoken_of(self) -> str:
        """As a sentence would have it: "Juno's injury", "the broken gear"."""
        bare = self.sort not in (Sort.OWN, Sort.CHASE) and not self.on
        named = self.name[-1].isdigit() or self.name.split()[0] in ("this", "the", "a")
        return "the " * (bare and not named) + self.name

    @property
    def in_brief(self) -> str:
        counts = self.progress or (self.sort is not Sort.CHASE and self.needed > 1)
        return f"{self.name} (Progress {self.progress}/{self.needed})" if counts else self.name

    @property
    def in_full(self) -> str:
        parts = [f"Progress {self.progress} of {self.needed}"]
        parts += [english.counted(self.backfires, "Backfire")] if self.backfires else []
        parts += [f"came of {self.cause}"] if self.cause else []
        return f"{', '.join(parts)}. {self.note}".strip()

    @classmethod
    def upgrade(cls, version: int, value: dict[str, Any]) -> dict[str, Any]:
        return {key: each for key, each in value.items() if key != "missed_in"}


def everything(board: Board) -> list[Obstacle]:
    """The scene's obstacle, then the rest from the oldest."""
    return sorted(board.all(Obstacle), key=lambda obstacle: obstacle.sort is not Sort.SCENE)


def first(board: Board, sort: Sort) -> Obstacle | None:
    return next((obstacle for obstacle in board.all(Obstacle) if obstacle.sort is sort), None)


def victim(board: Board, obstacle: Obstacle) -> str:
    character = board.get(Character, obstacle.on) or board.get(roster.Retired, obstacle.on)
    return character.name if character else ""


def laid_low(board: Board, member: Member) -> Obstacle | None:
    return next((o for o in board.all(Obstacle) if o.on == member.id), None)


def in_a_line(board: Board, room: float = math.inf) -> str:
    """The scene's own obstacle comes first. Any past `room` characters are only counted."""
    briefs, shown = [obstacle.in_brief for obstacle in everything(board)], 1
    while shown < len(briefs) and len(", ".join(briefs[: shown + 1])) <= room:
        shown += 1
    more = f" and {len(briefs) - shown} more" * (shown < len(briefs))
    return f"Sheet: {', '.join(briefs[:shown])}{more}" if briefs else ""


def log(t: Turn, obstacle: Obstacle, change: str, text: str) -> None:
    who, sort = victim(t, obstacle), obstacle.sort.value
    t.change("sheet", text, obstacle=obstacle.name, change=change, sort=sort, who=who)


def write(t: Turn, obstacle: Obstacle, *, quietly: bool = False) -> None:
    name, state = names.unused(obstacle.name, listing(t)), CHART.fire(t, obstacle.state, "write")
    obstacle = t.add(evolve(obstacle, name=name, state=state))
    if not quietly:
        needs = f" ({obstacle.needed} Progress to resolve)" if obstacle.needed > 1 else ""
        benched = " No role rolls until it is resolved." * bool(obstacle.on and obstacle.passing)
        log(t, obstacle, "write", f"On the sheet: {obstacle.name}{needs}.{benched}")


def resolve(t: Turn, obstacle: Obstacle, trigger: str = "resolve", how: str = "") -> None:
    t.drop(CHART.move(t, obstacle, trigger))
    log(t, obstacle, "resolve", f"Resolved: {obstacle.name}.{how}")


def progress(t: Turn, obstacle: Obstacle) -> None:
    new = CHART.move(t, obstacle, "progress", progress=obstacle.progress + 1)
    moved = f"{obstacle.progress} -> {new.progress} of {new.needed}"
    if trigger := CHART.due(t, new.state, new):
        resolve(t, new, trigger, f" Progress {moved}." * (new.needed > 1))
    else:
        log(t, new, "progress", f"Progress on {new.name}: {moved}.")


def backfire(t: Turn, obstacle: Obstacle, why: str = "") -> None:
    new = CHART.move(t, obstacle, "backfire", backfires=obstacle.backfires + 1)
    moved = f"Backfires {obstacle.backfires} -> {new.backfires}"
    log(t, new, "backfire", f"{why}Worse: {new.name}. {moved}.")


def block(t: Turn, obstacle: Obstacle) -> None:
    CHART.fire(t, obstacle.state, "block")
    log(t, obstacle, "block", f"Blocked: no change to {obstacle.name}.")


def leave(t: Turn, obstacle: Obstacle) -> None:
    """Off the sheet, unresolved."""
    t.drop(CHART.move(t, obstacle, "leave"))


# Naming one


def listing(board: Board) -> list[str]:
    return [obstacle.name for obstacle in everything(board)]


def _spellings(board: Board) -> dict[str, Obstacle]:
    """Folded. "Juno's injury" also answers to "injury", unless someone else has one too."""
    obstacles = everything(board)
    full = {names.fold(obstacle.name): obstacle for obstacle in obstacles}
    bare = [(n.partition("'s ")[2] if o.on else n.removeprefix("the "), o) for n, o in full.items()]
    shared = Counter(name for name, _ in bare)
    return {name: obstacle for name, obstacle in bare if name and shared[name] == 1} | full


def find(board: Board, typed: str) -> Obstacle | None:
    """By its name, the start of that, or whole words from it: "eyebrow" for "split eyebrow"."""
    by_name, typed = {o.name: o for o in everything(board)}, typed.strip('"“”')
    having = [name for name in by_name if f" {names.fold(typed)} " in f" {names.fold(name)} "]
    name = names.find(typed, by_name) or (having[0] if len(having) == 1 else "")
    return by_name.get(name)


def named(board: Board, typed: str) -> Obstacle:
    if obstacle := find(board, typed):
        return obstacle
    there = english.listed(listing(board)[:12]) or "nothing"
    raise Refusal(
        f"There is no {quoted(typed)} on the obstacle sheet, which has {there}. "
        "/obstacle add writes a new one."
    )


def leading(board: Board, text: str) -> tuple[Obstacle | None, str]:
    """The obstacle whose whole name opens `text`, and the words after it."""
    exact, words = _spellings(board), text.split(maxsplit=names.MAX_NAME)
    for length in range(min(len(words), names.MAX_NAME), 0, -1):
        typed = names.fold(" ".join(words[:length]))
        if obstacle := exact.get(typed) or exact.get(typed.rstrip(",:").strip('"“”')):
            return obstacle, " ".join(words[length:])
    return None, text


def mentioned(board: Board, text: str) -> Obstacle | None:
    words = f" {' '.join(word.strip('.,;:!?') for word in names.fold(text).split())} "
    found = [o for name, o in _spellings(board).items() if f" {name} " in words]
    return max(found, key=lambda obstacle: len(obstacle.name), default=None)


Named = Annotated[Obstacle, Arg(named, listing, Takes.REST)]
NameThenWords = Annotated[str, Arg(choices=listing, takes=Takes.REST)]


# Views


@plugin.sheets
def view(board: Board) -> Iterator[Sheet]:
    if obstacles := everything(board):
        yield Sheet("Obstacles", "", {o.name: o.in_full for o in obstacles})


@plugin.meters
def _meter(board: Board) -> dict[str, Meter]:
    size = len(board.all(Obstacle))
    return {"obstacles": Meter(size, size, "open" if size else "clear", f"Obstacles {size}")}
