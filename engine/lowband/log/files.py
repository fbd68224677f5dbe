"""Reading and creating campaign files without ever harming one."""

import logging
import os
import re
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path, PurePath
from sqlite3 import Connection
from typing import Any

from lowband.core.errors import Refusal
from lowband.log import turns

__all__ = [
    "COMPANIONS",
    "Damaged",
    "Trouble",
    "beside",
    "connect",
    "damaged",
    "free_name",
    "in_words",
    "is_free",
    "newer",
    "no_campaign",
    "pragma",
    "refuse_damage",
    "refuse_existing",
    "rows",
    "save_as",
    "set_aside",
    "transaction",
    "trouble",
    "uri_of",
]

LOCK_WAIT = 8.0  # seconds
COMPANIONS = ("-journal", "-wal")  # what SQLite keeps beside a file, and finds by its name alone

_DAMAGED = (
    "{path} is damaged or cut short, and was left untouched. "
    "`lowband restore` puts a backup in its place."
)
_NO_CAMPAIGN = "{path} is not a Lowband campaign, or is damaged. `lowband new FILE` makes one."
_CAUSES = {
    "READONLY": "{path} or its folder is read-only. Make it writable, or copy it elsewhere.",
    "CANTOPEN": "{path} or its folder is read-only or cannot be opened. Check its permissions.",
    "FULL": "The disk that holds {path} is full. Free some space and try again.",
    "BUSY": "Another program has locked {path}. Close it and try again.",
    "IOERR": "{path} could not be read or written. Check that its disk is not full or gone.",
}


class Trouble(Refusal):
    """The fault is the file's, and not the line's."""


class Damaged(Trouble):
    """The file is not as it was written."""


def damaged(path: Path) -> Refusal:
    return Damaged(_DAMAGED.format(path=path))


def no_campaign(path: Path) -> Refusal:
    return Damaged(_NO_CAMPAIGN.format(path=path))


def _code(error: sqlite3.DatabaseError) -> str:
    return getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]


def trouble(error: sqlite3.DatabaseError, path: Path) -> Refusal:
    if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED":
        return Trouble(f"{path} was moved or deleted while it was open. Put it back to play on.")
    if isinstance(error, sqlite3.ProgrammingError) and "closed database" in str(error):
        return Trouble(f"{path} has been closed. Open it again to play on.")
    if cause := _CAUSES.get(_code(error)):
        return Trouble(cause.format(path=path))
    return no_campaign(path) if _code(error) == "NOTADB" else damaged(path)


@contextmanager
def in_words(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise trouble(error, path) from error


def rows(db: Connection, path: Path, sql: str, values: Sequence[object] = ()) -> list[Any]:
    """One statement's rows. It waits for a lock, and puts SQLite's errors in a player's words."""
    deadline = None
    while True:
        try:
            return db.execute(sql, values).fetchall()
        except UnicodeDecodeError as error:  # SQLite's own message quotes a garbled schema.
            raise damaged(path) from error
        except sqlite3.DatabaseError as error:
            deadline = deadline or time.monotonic() + LOCK_WAIT
            if _code(error) != "BUSY" or time.monotonic() > deadline:
                raise trouble(error, path) from error


@contextmanager
def transaction(db: Connection, path: Path, *, writing: bool) -> Iterator[None]:
    """All or nothing. A writer locks at once: sqlite-utils' own `atomic` defers, and loses."""
    with in_words(path):
        is_a_part = db.in_transaction
    if is_a_part:
        rows(db, path, "SAVEPOINT part")
        try:
            yield
        except BaseException:
            if db.in_transaction:  # A full disk has ended it already.
                rows(db, path, "ROLLBACK TO part")
            raise
        finally:
            if db.in_transaction:
                rows(db, path, "RELEASE part")
        return
    rows(db, path, "BEGIN IMMEDIATE" if writing else "BEGIN")
    try:
        yield
        rows(db, path, "COMMIT")
    finally:
        db.rollback()


def connect(target: str) -> Connection:
    # The default rollback journal stays: under WAL a copy of an open file can miss turns.
    # SQLite's own wait backs off until a busy script can starve it, so `rows` retries short ones.
    connection = sqlite3.connect(
        target, uri=True, timeout=0.005, isolation_level=None, check_same_thread=False
    )
    for function in (turns.deflated, turns.inflated):
        connection.create_function(function.__name__, 1, function, deterministic=True)
    return connection


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so that of a Windows network drive goes in the path."""
    return re.sub(r"^file://(?!/)", "file:////", path.as_uri())


def pragma(db: Connection, path: Path, name: str) -> Any:
    return rows(db, path, f"PRAGMA {name}")[0][0]


def is_free(db: Connection) -> bool:
    """Whether the file can be read without waiting."""
    try:
        db.execute("PRAGMA user_version").fetchall()
    except sqlite3.DatabaseError:
        return False
    return True


def newer(path: Path, version: int) -> str:
    return (
        f"{path} is from a newer version of Lowband (format {version}; this one reads "
        f"{turns.FORMAT}). Upgrade Lowband to open it."
    )


def refuse_damage(db: Connection, path: Path) -> None:
    """Reads every page."""
    if pragma(db, path, "quick_check(1)") != "ok":
        raise damaged(path)


def free_name(path: Path, label: str) -> Path:
    """A name for a backup, beside its campaign."""
    labels = (f"{label}-{number}" if number > 1 else label for number in count(1))
    names = (path.with_name(f"{path.name}.{label}.bak") for label in labels)
    return next(name for name in names if not os.path.lexists(name))


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def set_aside(companion: Path) -> None:
    """It is kept, since the file that left it may be somewhere else and in need of it."""
    kept = companion.rename(free_name(companion, "stray"))
    logging.getLogger("lowband").warning(
        "%s was left by another file of that name. It is set aside as %s.", companion, kept.name
    )


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and Lowband never overwrites. Use another name.")


def save_as(db: Connection, path: Path, mode: int = 0o666) -> None:
    """Write a whole database to a new file, which appears complete or not at all."""
    refuse_existing(path)
    draft = path.with_name(f".lowband-{os.getpid()}.tmp")
    try:
        draft.touch(mode)
        try:
            with closing(sqlite3.connect(draft)) as copy:
                db.backup(copy)
            path.touch(exist_ok=False)  # Claims the name, against another process doing the same.
            for companion in (beside(path, suffix) for suffix in COMPANIONS):
                if companion.exists():
                    set_aside(companion)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except sqlite3.DatabaseError as error:
        raise trouble(error, path) from error
    except OSError as error:
        cause = {
            FileNotFoundError: "its folder does not exist",
            PermissionError: "its folder is read-only",
        }.get(type(error), error.strerror)
        raise Refusal(f"Cannot create {path}: {cause}. Choose another place.") from error
