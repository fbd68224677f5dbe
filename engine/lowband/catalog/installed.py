"""What the installed packages declare. It is indexed like the tables, until a package changes."""

import sys
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lowband.catalog.cache import shared, stamp_of

__all__ = ["Point", "declared", "named"]


class Point(NamedTuple):
    """An entry point, and the package that declares it."""

    name: str
    value: str
    group: str
    package: str
    version: str

    def load(self) -> Any:
        from importlib.metadata import EntryPoint

        return EntryPoint(self.name, self.value, self.group).load()


def declared(group: str) -> list[Point]:
    return [point for point in _everything() if point.group == f"lowband.{group}"]


def named(group: str, name: str) -> Point:
    return next(point for point in declared(group) if point.name == name)


@cache
def _everything() -> list[Point]:
    places = [Path(place).absolute() for place in sys.path]
    lists = (file for place in places for file in place.glob("*-info/entry_points.txt"))
    archives = filter(Path.is_file, places)
    stamps = {"": str([(file, stamp_of(file)) for file in (*lists, *archives)])}
    kept = shared("packages")
    points: list[Point] = kept.get("points", stamps).get("", [])
    if not points:
        points = _read()
        kept.put({"": {"points": points}}, stamps)
    return points


def _read() -> list[Point]:
    from importlib.metadata import entry_points

    found = entry_points()
    return [
        Point(point.name, point.value, group, point.dist.name or point.value, point.dist.version)
        for group in found.groups
        for point in found.select(group=group)
        if group.startswith("lowband.") and point.dist
    ]
