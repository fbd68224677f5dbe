"""What has been worked out from files, kept until a file or the code that read it changes.

Nothing here is the only copy, so a cache that is damaged or cannot be written is only slower.
"""

import os
import pickle
import sqlite3
import sys
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from lowband.catalog.folders import walk

__all__ = ["Cache", "shared", "stamp_of"]

_SCHEMA = """
pragma synchronous = off;
create table if not exists kept (part text, path blob, stamp text, value blob,
                                 primary key (part, path));
create index if not exists by_path on kept (path);
"""


def stamp_of(file: Path | os.DirEntry[str]) -> str:
    stat = file.stat()
    return f"{_code()} {stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_size}"


@cache
def _code() -> int:
    """Changes with the layers that tables are made by, so that an upgrade reads them again."""
    layers = (Path(__file__).parents[1] / name for name in ("core", "tables", "story", "catalog"))
    code = (file.stat().st_mtime_ns for layer in layers for _, file in walk(layer))
    return zlib.crc32(str(list(code)).encode())


class Cache:
    """Each file has named parts. A value is read back only under its file's present stamp."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, part: str, stamps: Mapping[str, str]) -> dict[str, Any]:
        """This part of each of these files, where it is kept."""
        found = {}
        query = "select value from kept where part=? and path=? and stamp=?"
        with self._at_worst_empty(), self._opened() as db:
            db.execute("begin")  # or each file's query locks the database afresh
            for path, stamp in stamps.items():
                for (value,) in db.execute(query, (part, os.fsencode(path), stamp)):
                    with suppress(Exception):  # A damaged pickle may raise anything.
                        found[path] = pickle.loads(value)
        return found

    def put(self, parts: Mapping[str, Mapping[str, Any]], stamps: Mapping[str, str]) -> None:
        """Keep these parts of each file, and none from its earlier versions."""
        with self._at_worst_empty(), self._opened() as db:
            for path, values in parts.items():
                file = (os.fsencode(path), stamps[path])
                db.execute("delete from kept where path=? and stamp<>?", file)
                rows = ((part, *file, pickle.dumps(value)) for part, value in values.items())
                db.executemany("replace into kept values (?,?,?,?)", rows)

    def keep_only(self, paths: Collection[str]) -> None:
        with self._at_worst_empty(), self._opened() as db:
            kept = db.execute("select distinct path from kept").fetchall()
            gone = [row for row in kept if os.fsdecode(row[0]) not in paths]
            db.executemany("delete from kept where path=?", gone)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """Closed even if it is damaged, since Windows cannot delete an open file."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=2)) as db, db:
            db.executescript(_SCHEMA)
            yield db

    @contextmanager
    def _at_worst_empty(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError):
            pass
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self._path.unlink()


def shared(name: str) -> Cache:
    """Every home shares it, and each installation has its own."""
    installation = zlib.crc32(ascii([sys.prefix, __file__]).encode())
    return Cache(user_cache_path("lowband", appauthor=False) / f"{name}-{installation:08x}.db")
