"""An index of table files, so that a draw reads one table and not two thousand files."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from lowband.catalog import builtin, placing
from lowband.catalog.building import Built, built
from lowband.catalog.cache import Cache, shared, stamp_of
from lowband.catalog.drafts import Draft
from lowband.catalog.folders import holds_tables, walk
from lowband.catalog.home import home
from lowband.catalog.placing import Placed
from lowband.tables.rows import PERSONAL, Entry, entry_for

__all__ = ["Index", "Item", "built_in", "imports_folder", "personal", "personal_folder"]

Reader = Callable[[], list[Placed]]
Source = tuple[str, str, Reader]  # a file's path, its stamp, and how to read it


def personal_folder() -> Path:
    return home() / "tables"


def imports_folder() -> Path:
    return home() / "imported"


class Item(NamedTuple):
    entry: Entry
    file: str  # as messages name it
    path: str  # this and the next find its draft
    at: int


class Index:
    """A file is read when one of its tables is first wanted, and again only once it changes."""

    def __init__(self, sources: Callable[[], Iterable[Source]], kept_in: Cache) -> None:
        self._sources = sources
        self._cache = kept_in
        self._stamps: dict[str, str] = {}
        self._readers: dict[str, Reader] = {}
        self._listed: dict[str, list[tuple[Entry, str]]] = {}
        self._read: dict[str, list[Placed]] = {}  # by this process

    def refresh(self) -> bool:
        """Whether any file has changed."""
        sources = list(self._sources())
        stamps = {path: stamp for path, stamp, _ in sources}
        if stamps == self._stamps:
            return False
        for path in (path for path, stamp in self._stamps.items() if stamps.get(path) != stamp):
            self._listed.pop(path, None)
            self._read.pop(path, None)
        self._stamps, self._readers = stamps, {path: read for path, _, read in sources}
        return True

    def items(self, paths: Collection[str] | None = None) -> dict[str, Item]:
        """The tables of these files, or of all."""
        paths = self._stamps if paths is None else paths
        if unlisted := {path: self._stamps[path] for path in paths if path not in self._listed}:
            self._listed |= self._cache.get("entries", unlisted)
            self._read_afresh([path for path in unlisted if path not in self._listed])
        items: dict[str, Item] = {}
        for path in paths:
            for at, (entry, file) in enumerate(self._listed[path]):
                if entry.id in items:
                    entry = entry._replace(id=placing.unused(entry.id, items))
                items[entry.id] = Item(entry, file, path, at)
        return items

    def table(self, item: Item) -> Built:
        """Checked when it is first built, which a kept table therefore need not be again."""
        part, stamp = f"table {item.at} {item.entry.id}", {item.path: self._stamps[item.path]}
        table: Built | None = self._cache.get(part, stamp).get(item.path)
        if table is None:
            table = built(self._draft(item), item.entry, item.file)
            self._cache.put({item.path: {part: table}}, stamp)
        return table

    def _draft(self, item: Item) -> Draft:
        if item.path not in self._read:
            kept = self._cache.get(f"draft {item.at}", {item.path: self._stamps[item.path]})
            if draft := kept.get(item.path):
                assert isinstance(draft, Draft)
                return draft
            self._read_afresh([item.path])
        placed = self._read[item.path][item.at : item.at + 1]
        return placed[0].draft if placed else Draft(fault="it has just changed. Try again")

    def _read_afresh(self, paths: list[str]) -> None:
        parts: dict[str, dict[str, object]] = {}
        for path in paths:
            tables = self._read[path] = self._readers[path]()
            self._listed[path] = [(placed.entry, placed.file) for placed in tables]
            parts[path] = {f"draft {at}": placed.draft for at, placed in enumerate(tables)}
            parts[path]["entries"] = self._listed[path]
        if parts:
            self._cache.put(parts, self._stamps)
            self._cache.keep_only(self._stamps)


@cache
def built_in() -> Index:
    """Lowband's own packs."""

    def sources() -> Iterator[Source]:
        for id, path in builtin.files().items():
            yield str(path), stamp_of(path), partial(placing.built_in, path, id)

    index = Index(sources, shared("tables"))
    index.refresh()
    return index


def personal() -> Index:
    """The personal folder, imports, and the packs of other packages."""
    others = (pair for pair in builtin.folders().items() if pair[0] != builtin.OURS)
    folders = [(PERSONAL, personal_folder()), ("", imports_folder()), *others]

    def sources() -> Iterator[Source]:
        for loose, folder in folders:
            for inside, file in walk(folder):
                if holds_tables(file.name):
                    with suppress(OSError):  # An editor has it half way through a save.
                        yield file.path, stamp_of(file), partial(_read, file.path, inside, loose)

    index = Index(sources, Cache(home() / "cache" / "tables.db"))
    index.refresh()
    return index


def _read(file: str, inside: tuple[str, ...], loose: str) -> list[Placed]:
    """`loose` is the pack of a loose file, or nothing for an import, which has its ids already."""
    path = Path(file)
    if loose:
        return placing.in_folder(placing.read_or_fault(path), path, inside, loose)
    try:
        return [Placed.from_data(data) for data in json.loads(path.read_bytes())["tables"]]
    except (OSError, ValueError, LookupError, TypeError):
        entry = entry_for(f"{PERSONAL}/{path.stem}", path.stem)._replace(own=True)
        return [Placed(entry, file, Draft(fault="it is damaged. Import its source again"))]
