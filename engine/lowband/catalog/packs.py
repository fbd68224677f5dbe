"""The shelf: the built-in packs, the player's own tables, and files opened for one command."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from lowband.catalog import builtin, index, placing
from lowband.catalog.building import built, whole
from lowband.catalog.folders import holds_tables, walk
from lowband.catalog.index import Index, Item
from lowband.catalog.placing import OPENED, Placed
from lowband.core.errors import Refusal
from lowband.tables.rows import Entry, Row, Table, name_of, words_of

__all__ = ["Packs", "built_in_entries"]

MAX_NEIGHBOURS = 20_000  # files that are looked through for the note that a link names


@cache
def _built_in(id: str, including: tuple[str, ...] = ()) -> Table | None:
    ours, file = index.built_in(), builtin.files().get(id.partition(".")[0])
    item = ours.items([str(file)]).get(id) if file else None
    return whole(ours.table(item), _built_in, including) if item else None


@cache
def built_in_entries() -> list[Entry]:
    return [item.entry for item in index.built_in().items().values()]


class Packs:
    def __init__(self, encoding: str = "") -> None:
        """`encoding` is that of any opened file which is not Unicode."""
        self._encoding = encoding
        self._opened: dict[str, Placed] = {}
        self._beside: Path | None = None  # an opened file, whose links may lead to its neighbours
        self._refreshed_for: object = None
        self._forget()

    def _forget(self) -> None:
        self._tables: dict[str, Table | None] = {}
        self._symbols: dict[tuple[str, str], Sequence[Row]] = {}
        for name in ("_items", "_own", "_by_key", "_additions"):
            vars(self).pop(name, None)

    @cached_property
    def _index(self) -> Index:
        return index.personal()

    @cached_property
    def _items(self) -> dict[str, Item]:
        return self._index.items()

    def refresh(self, occasion: object) -> None:
        last, self._refreshed_for = self._refreshed_for, occasion
        if last is not occasion and "_index" in vars(self) and self._index.refresh():
            self._forget()

    @cached_property
    def _own(self) -> dict[str, tuple[Entry, str]]:
        shelved = {id: (item.entry, item.file) for id, item in self._items.items()}
        return shelved | {id: (placed.entry, placed.file) for id, placed in self._opened.items()}

    def own_entries(self) -> list[Entry]:
        return [entry for entry, _ in self._own.values()]

    def entries(self) -> list[Entry]:
        return [*self.own_entries(), *built_in_entries()]

    def ids(self) -> list[str]:
        return [entry.id for entry in self.entries()]

    @cached_property
    def _additions(self) -> list[Entry]:
        entries = (item.entry for item in self._items.values())
        return [entry for entry in entries if entry.extends or entry.replaces]

    def additions(self) -> list[Entry]:
        return self._additions

    def file_of(self, id: str) -> str:
        return self._own[id][1] if id in self._own else str(builtin.files()[id.partition(".")[0]])

    def get(self, id: str, including: tuple[str, ...] = ()) -> Table | None:
        if builtin.has(id):
            return _built_in(id)
        if id not in self._tables:
            if id not in self._own and id.startswith(f"{OPENED}/"):
                self._open_neighbours(words_of(id.partition(".")[0].partition("/")[2]), wide=False)
            self._tables[id] = self._build(id, including) if id in self._own else None
        return self._tables[id]

    def loaded(self, ids: Sequence[str]) -> tuple[list[Table], list[str]]:
        """Those of these tables that can be rolled, and what is wrong with the others."""
        tables, faults = list[Table](), list[str]()
        for id in ids:
            try:
                tables += filter(None, [self.get(id)])
            except Refusal as refusal:
                faults += str(refusal).splitlines()
        return tables, faults

    def _build(self, id: str, including: tuple[str, ...]) -> Table:
        if placed := self._opened.get(id):
            return whole(built(placed.draft, placed.entry, placed.file), self.get, including)
        return whole(self._index.table(self._items[id]), self.get, including)

    # Links

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for entry, _ in self._own.values():
            for key in entry.keys:
                found.setdefault(key, []).append(entry.id)
        return found

    def linked(self, keys: Sequence[str], source: str) -> Table | None:
        """The nearest table with one of these keys: in the same file, then in the same pack."""
        if source in self._opened and (notes := [key for key in keys if key.startswith("note:")]):
            stem = notes[-1].removeprefix("note:").partition("#")[0]
            self._open_neighbours(stem, wide=len(notes) > 1)
        file = self._own[source][1] if source in self._own else ""
        pack = source.partition("/")[0] + "/"
        found = [
            (self._own[id][1] != file, not id.startswith(pack), order, id)
            for order, key in enumerate(keys)
            for id in self._by_key.get(key, ())
            if self._own[id][1] == file or not key.startswith("#")
        ]
        # A link that names another note is not to a table of that title in this one.
        exact = [each for each in found if not keys[each[2]].startswith("title:")]
        return self.get(min(exact or found)[3]) if found else None

    def symbol(self, source: str, name: str) -> Sequence[Row]:
        if (source, name) not in self._symbols:
            table = self.linked([f"#{name}"], source)
            self._symbols[source, name] = table.rows if table else ()
        return self._symbols[source, name]

    # Files that are not on the shelf

    def open(self, path: Path) -> tuple[list[str], list[str]]:
        """The ids of the tables in a file or a folder, and what was skipped."""
        ours = {file.resolve(): id for id, file in builtin.files().items()}
        is_folder = path.is_dir()
        inside = ((names, Path(file)) for names, file in walk(path) if holds_tables(file.name))
        self._beside = None if is_folder else path
        ids, skipped = list[str](), []
        for names, file in inside if is_folder else [((), path)]:
            if id := ours.get(file.resolve()):
                ids += index.built_in().items([str(builtin.files()[id])])
                continue
            found = placing.read_or_fault(file, self._encoding)
            ids += self._add(placing.in_collection(found, file, names, OPENED))
            skipped += [f"{file}: {why}" for why in found.skipped]
        return ids, skipped

    def _add(self, tables: Sequence[Placed]) -> Iterator[str]:
        for placed in tables:
            id = placing.unused(placed.entry.id, self._opened)
            self._opened[id] = placed._replace(entry=placed.entry._replace(id=id))
            yield id
        for name in ("_own", "_by_key"):
            vars(self).pop(name, None)

    def _open_neighbours(self, stem: str, wide: bool) -> None:
        if self._beside is None:
            return
        folder = self._beside.absolute().parent
        vault = next((p for p in [folder, *folder.parents] if (p / ".obsidian").is_dir()), None)
        read = {Path(placed.file).absolute() for placed in self._opened.values()}
        for root in [vault] if vault else [folder, folder.parent][: 1 + wide]:
            for path in _files_by_stem(root).get(stem, ()):
                if path not in read:
                    read.add(path)
                    found = placing.read_or_fault(path, self._encoding)
                    list(self._add(placing.place(found, str(path), OPENED, [path.stem])))

    # For the rules

    def pasted(self, id: str, text: str) -> tuple[Entry, Table]:
        from lowband.catalog import readers

        pack, _, name = id.partition("/")
        found = readers.pasted(text, name)
        if len(found.drafts) != 1:
            titles = ", ".join(draft.title or "untitled" for draft in found.drafts[:5])
            why = f"{len(found.drafts)} tables ({titles}). Paste one at a time"
            raise Refusal(f"That holds {why if found.drafts else f'no table: {found.skipped[0]}'}.")
        found.drafts[0].name, found.drafts[0].pack = "", ""
        (placed,) = placing.place(found, "What you gave", pack, [name_of(name)])
        return placed.entry, built(placed.draft, placed.entry._replace(id=id), placed.file).table

    def fitted(self, rows: Sequence[Row], host: Table) -> list[Row]:
        from lowband.story import plain_rows  # Only a table that joins another needs the shapes.

        return plain_rows.fitted(rows, host)


@cache
def _files_by_stem(root: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for _, file in islice(walk(root), MAX_NEIGHBOURS):
        if "." in file.name and holds_tables(file.name):
            found.setdefault(words_of(Path(file).stem), []).append(Path(file))
    return found
