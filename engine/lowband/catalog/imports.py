"""Importing a file or a folder: its tables are copied into Lowband's home, with their credits."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import define, field

from lowband.catalog import builtin, placing, readers
from lowband.catalog.drafts import Draft, Found
from lowband.catalog.folders import holds_tables, walk
from lowband.catalog.home import home
from lowband.catalog.index import imports_folder, personal_folder
from lowband.catalog.placing import OPENED, Placed
from lowband.catalog.readers.cleaning import clean
from lowband.catalog.saving import save_whole
from lowband.catalog.text import read_text
from lowband.core.errors import Refusal
from lowband.core.names import match
from lowband.tables.rows import CAMPAIGN, PERSONAL, name_of

__all__ = ["Report", "bring_in", "remove"]

MAX_FILES = 50_000
File = tuple[tuple[str, ...], Path]  # the folders that lead to it, and its path


@define
class Collection:
    """One import."""

    name: str
    origin: Path
    tables: list[Placed] = field(factory=list)
    licence: str = ""  # as it was given on the command line
    encoding: str = ""  # likewise

    @property
    def path(self) -> Path:
        return imports_folder() / f"{self.name}.json"

    def save(self) -> None:
        tables = [placed.as_data() for placed in self.tables]
        stored = {"origin": str(self.origin), "licence": self.licence, "tables": tables}
        stored["encoding"] = self.encoding
        imports_folder().mkdir(parents=True, exist_ok=True)
        save_whole(self.path, json.dumps(stored, default=str))


@define
class Report:
    collection: Collection
    before: list[Placed]  # the tables that it took the place of
    skipped: list[str]
    ignored: int  # files of other kinds


def collections() -> dict[str, Collection]:
    found = {}
    for path in sorted(imports_folder().glob("[!.]*.json")):
        with suppress(ValueError, LookupError, TypeError):  # Importing again mends it.
            stored = json.loads(path.read_bytes())
            tables = list(map(Placed.from_data, stored["tables"]))
            found[path.stem] = Collection(
                path.stem,
                Path(stored["origin"]),
                tables,
                stored["licence"],
                stored.get("encoding", ""),
            )
    return found


def remove(typed: str) -> Collection:
    stored = collections()
    gone = stored[match(typed, stored, "import")]
    gone.path.unlink()
    return gone


def _files(origin: Path) -> tuple[list[File], int]:
    if not origin.is_dir():
        return [((), origin)], 0
    files, ignored = list[File](), 0
    ours = [personal_folder().resolve(), imports_folder().resolve(), (home() / "cache").resolve()]
    for inside, file in walk(origin):
        # What a link points to outside the folder is no part of the collection.
        real = Path(file).resolve()
        is_ours = any(map(real.is_relative_to, ours))
        if holds_tables(file.name) and real.is_relative_to(origin) and not is_ours:
            files.append((inside, Path(file)))
        else:
            ignored += 1
        if len(files) > MAX_FILES:
            raise Refusal(f"{origin} has over {MAX_FILES:,} text files. Import a folder inside it.")
    return files, ignored


def _is_a_remark(found: Found) -> bool:
    lines = [line for draft in found.drafts for line in draft.lines]
    return len(lines) == 1 and lines[0].high == 1 and lines[0].text.endswith(".")


def _licence_of(folder: Path) -> str:
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if re.match(r"licen[sc]e|copying", path.name.lower()) and not path.is_symlink():
            with suppress(Refusal):
                first = read_text(path).strip().partition("\n")[0]
                return f"{clean(first).strip('# ')[:200]} (see {path})"
    return ""


def bring_in(
    path: Path,
    name: str = "",
    licence: str = "",
    encoding: str = "",
    progress: Callable[[Sequence[File]], Iterable[File]] = iter,
) -> Report:
    origin, stored = path.resolve(), collections()
    if not origin.exists():
        raise Refusal(f"There is no file or folder {path}.")
    if origin.is_relative_to(personal_folder().resolve()):
        raise Refusal(f"{path} is in your tables folder, so it is in play already.")
    if not name:  # A part of a folder that is here already brings the whole folder up to date.
        origin = next((c.origin for c in stored.values() if c.origin in origin.parents), origin)
    files, ignored = _files(origin)
    encoding = encoding or next((c.encoding for c in stored.values() if c.origin == origin), "")
    read, skipped, unread = list[tuple[File, Found]](), list[str](), set[str]()
    for file in progress(files):
        try:
            found = readers.read(file[1], encoding)
            if origin.is_dir() and _is_a_remark(found):
                found = Found(skipped=["it is one line of prose"])
        except Refusal as refusal:
            found = Found()
            skipped.append(str(refusal))
            unread.add(str(file[1]))
        skipped += [f"{file[1]}: {why}" for why in found.skipped]
        broken = [draft for draft in found.drafts if draft.fault]
        skipped += [f"{file[1]}: {': '.join(filter(None, [d.title, d.fault]))}" for d in broken]
        read.append((file, found))
    if all(draft.fault for _, found in read for draft in found.drafts):
        raise Refusal("\n".join([f"Found no table in {path}, so nothing changed.", *skipped[:20]]))
    new = _named(origin, name, read, stored)
    replaced = [c for c in stored.values() if c.name == new.name or c.origin.is_relative_to(origin)]
    before = [placed for each in replaced for placed in each.tables]
    new.licence = licence or next((each.licence for each in replaced if each.licence), "")
    new.encoding = encoding
    fallback = new.licence or _licence_of(origin)
    for placed in new.tables:
        draft = placed.draft
        draft.source, draft.licence = draft.source or placed.file, draft.licence or fallback
        if draft.toml:
            draft.toml = {"source": draft.source, "licence": draft.licence} | draft.toml
    # A table that has been broken since it was imported stays as it was.
    broken_ids = {placed.entry.id for placed in new.tables if placed.draft.fault}
    kept = [p for p in before if p.file in unread or p.entry.id in broken_ids]
    new.tables = [*(placed for placed in new.tables if not placed.draft.fault), *kept]
    new.save()
    for each in (each for each in replaced if each.name != new.name):
        each.path.unlink(missing_ok=True)
    return Report(new, before, skipped, ignored)


def _rows(drafts: Iterable[Draft]) -> set[str]:
    return {
        row
        for draft in drafts
        for row in ([str(draft.toml)] if draft.toml else (line.text for line in draft.lines))
    }


def _named(
    origin: Path, asked: str, read: list[tuple[File, Found]], stored: dict[str, Collection]
) -> Collection:
    """Under its earlier name, if it is one that is here already: moved, renamed or revised."""
    packs = {draft.pack for _, found in read for draft in found.drafts}
    own_name = origin.name if origin.is_dir() else max(packs) or origin.stem
    wanted = name_of(asked or own_name) or "tables"

    def under(name: str) -> Collection:
        tables = []
        for (inside, path), found in read:
            if origin.is_dir():
                tables += placing.in_collection(found, path, inside, name)
            else:
                for draft in found.drafts:
                    draft.pack = draft.pack and name
                tables += placing.place(found, str(path), PERSONAL, [name])
        return Collection(name, origin, tables)

    rows = _rows(draft for _, found in read for draft in found.drafts)
    for old in stored.values():
        alike = re.fullmatch(rf"{re.escape(wanted)}(-\d+)?", old.name)
        had = _rows(placed.draft for placed in old.tables) if alike else set()
        revised = had and 2 * len(rows & had) >= len(had)
        if revised or (old.origin == origin and not asked) or (asked and old.name == wanted):
            return under(old.name)
    reserved = (
        (*builtin.packs(), PERSONAL, CAMPAIGN, OPENED) if origin.is_dir() or max(packs) else ()
    )
    return under(placing.unused(wanted, {*stored, *reserved}))
