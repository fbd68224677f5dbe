"""The packs that are installed as Python packages, and Lowband's own among them."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from lowband.catalog.installed import declared

__all__ = ["OURS", "files", "folders", "has", "packs"]

OURS = "lowband"


@cache
def folders() -> dict[str, Path]:
    """Each package's folder, found without importing it: a pack runs no code."""
    found = {}
    for point in declared("packs"):
        top, *inside = point.value.partition(":")[0].strip().split(".")
        spec = find_spec(top)
        for folder in (spec and spec.submodule_search_locations) or ():
            found[point.name] = Path(folder, *inside)
    return found


@cache
def files() -> dict[str, Path]:
    """Lowband's own files by id: `radiopunk/npc.toml` is `radiopunk/npc`."""
    paths = sorted(folders()[OURS].glob("*/*.toml"), key=str)
    return {f"{path.parts[-2]}/{path.stem}": path for path in paths}


def has(id: str) -> bool:
    """Whether a table of this id could only be in one of Lowband's own files."""
    return id.partition(".")[0] in files()


def packs() -> set[str]:
    return {id.partition("/")[0] for id in files()}
