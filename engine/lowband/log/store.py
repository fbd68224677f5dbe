"""The append-only tree of turns, and the head that undo and redo move along it."""

import json
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from sqlite3 import Connection
from threading import RLock
from typing import Any

from attrs import evolve

from lowband.core.events import Change, Tone
from lowband.core.records import converter
from lowband.log import files, format_2, opening
from lowband.log.turns import (
    CORRECTION,
    EVENT_COLUMNS,
    MARGIN,
    PUT_EVENT,
    TURN_COLUMNS,
    Copy,
    Head,
    Margin,
    Meters,
    Origin,
    StoredTurn,
    checksum,
    now,
    packed,
    packed_event,
    packed_pending,
    packed_turn,
    unpacked_changes,
    unpacked_pending,
    unpacked_turn,
)

__all__ = ["Store"]

PAGE = 20  # turns read at a time, so that a slow reader holds neither the lock nor the whole log
_SAID = "SELECT id, text FROM texts WHERE turn = ? AND kind = 'story' AND tone != 'quiet'"
_UNSAID = _SAID.replace("SELECT", "SELECT 'delete',")


class Store:
    def __init__(self, db: Connection, path: Path) -> None:
        self.db = db
        self.path = path
        self.lock = RLock()  # Threads share the one connection, and so take turns.

    @classmethod
    def open(cls, path: Path, *, upgrade: bool = True) -> "Store":
        return cls(opening.open_file(path, upgrade=upgrade), path)

    @classmethod
    def draft(cls, origin: Origin) -> "Store":
        """An empty campaign in memory, for `save_as`."""
        store = cls(opening.in_memory(), Path("the new campaign"))
        store.rows("INSERT INTO branches (id, name) VALUES (1, 'main')")
        store.rows(
            "INSERT INTO campaign VALUES (1, ?, ?, ?, ?, ?, 1, 0, 0, NULL, '[]')",
            *(origin.game, packed(origin.modules), origin.seed),
            *(origin.created or now(), origin.copy.value),
        )
        return store

    def save_as(self, path: Path) -> None:
        files.save_as(self.db, path)

    def close(self) -> None:
        with self.lock:  # Another thread may be in the middle of a turn.
            self.db.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self.lock:
            return files.rows(self.db, self.path, sql, values)

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        with self.lock, files.transaction(self.db, self.path, writing=writing):
            yield

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """SQLite cannot tell when the damage is inside a value."""
        try:
            yield
        except (ValueError, TypeError, LookupError) as error:
            raise files.damaged(self.path) from error

    # Reading

    def origin(self) -> Origin:
        with self.decoding():
            sql = "SELECT game, modules, seed, copy, created FROM campaign"
            ((game, modules, seed, copy, created),) = self.rows(sql)
            return Origin(game, tuple(json.loads(modules)), seed, Copy(copy), created)

    def revision(self) -> int:
        return int(self.rows("SELECT revision FROM campaign")[0][0])

    def head(self) -> Head:
        with self.decoding():
            ((depth, revision, pending, undone, branch, turn),) = self.rows(
                "SELECT depth, revision, pending, undone, branch, coalesce(turn, 0) "
                "FROM campaign LEFT JOIN path USING (depth)"
            )
            retries = tuple(json.loads(undone))
            return Head(depth, revision, unpacked_pending(pending), retries, branch, turn)

    def next_id(self) -> int:
        return int(self.rows("SELECT coalesce(max(id), 0) + 1 FROM turns")[0][0])

    def meters(self, turn: int) -> Meters:
        with self.decoding():
            rows = self.rows("SELECT meters FROM turns WHERE id = ?", turn)
            return next((json.loads(meters) for (meters,) in rows), {})

    def kinds(self) -> list[str]:
        sql = "SELECT DISTINCT kind FROM records WHERE kind NOT IN (?, ?)"
        return [kind for (kind,) in self.rows(sql, CORRECTION, MARGIN)]

    def records(self, kind: str) -> list[Change]:
        rows = self.rows("SELECT id, version, value FROM records WHERE kind = ? ORDER BY id", kind)
        with self.decoding():
            return [Change(kind, id, version, json.loads(value)) for id, version, value in rows]

    def record(self, kind: str, id: str) -> Change | None:
        rows = self.rows("SELECT version, value FROM records WHERE kind = ? AND id = ?", kind, id)
        with self.decoding():
            return Change(kind, id, rows[0][0], json.loads(rows[0][1])) if rows else None

    def tip(self) -> int:
        return int(self.rows("SELECT coalesce(max(depth), 0) FROM path")[0][0])

    def ids(self, first: int, last: int) -> Sequence[int]:
        """The current branch between two depths. Those past the head are what redo brings back."""
        sql = "SELECT turn FROM path WHERE depth BETWEEN ? AND ? ORDER BY depth"
        return array("q", map(itemgetter(0), self.rows(sql, first, last)))

    def turn_at(self, depth: int) -> StoredTurn | None:
        return next(self.turns(depth, depth), None)

    def turns(self, first: int, last: int, *, corrected: bool = True) -> Iterator[StoredTurn]:
        # The ids come first: turns never change, but another process may change the branch.
        return self.by_id(self.ids(first, last), corrected=corrected)

    def by_id(self, ids: Sequence[int], *, corrected: bool = True) -> Iterator[StoredTurn]:
        """Turns of any branch, oldest first."""
        for start in range(0, len(ids), PAGE):
            yield from self._page(ids[start : start + PAGE], "texts" if corrected else "events")

    def _page(self, ids: Sequence[int], source: str) -> list[StoredTurn]:
        wanted = f"IN ({','.join('?' * len(ids))})"
        turns = self.rows(f"SELECT {TURN_COLUMNS} FROM turns WHERE id {wanted} ORDER BY id", *ids)
        rows = self.rows(
            f"SELECT turn, {EVENT_COLUMNS} FROM {source} WHERE turn {wanted} ORDER BY turn, id",
            *ids,
        )
        if len(turns) != len(ids):
            raise files.damaged(self.path)
        with self.decoding():
            page = [
                unpacked_turn(turn, (event[1:] for event in group))
                for turn, (_, group) in zip(turns, groupby(rows, itemgetter(0)), strict=True)
            ]
        if marks := self._margins():
            page = [evolve(t, margins=marks[t.id]) if t.id in marks else t for t in page]
        return [_corrected(format_2.read(turn)) for turn in page] if source == "texts" else page

    def _margins(self) -> dict[int, tuple[Margin, ...]]:
        marks: dict[int, tuple[Margin, ...]] = {}
        for change in self.records(MARGIN):
            mark = converter().structure(change.value, Margin)
            marks[mark.turn] = (*marks.get(mark.turn, ()), mark)
        return marks

    def before(self, turn: int, change: Change) -> Change:
        """A record as it was until that turn changed it."""
        with self.decoding():
            ((before,),) = self.rows("SELECT before FROM turns WHERE id = ?", turn)
            by = {(kind, id): by for kind, id, by in json.loads(before)}[change.kind, change.id]
            return self._as_left(change.kind, change.id, by)

    # Writing, inside a transaction

    def move(self, head: Head) -> None:
        self.rows(
            "UPDATE campaign SET depth = ?, revision = ?, pending = ?, undone = ?, branch = ?",
            *(head.depth, head.revision, packed_pending(head.pending)),
            *(packed(head.undone), head.branch),
        )

    def append(self, turn: StoredTurn) -> None:
        """Add a turn to the end of the current branch, with the records at its parent."""
        keys = dict.fromkeys((change.kind, change.id) for change in turn.changes)
        before = packed([[*key, self._last_changed(*key)] for key in keys])
        row, events = packed_turn(turn), list(map(packed_event, turn.events))
        self.rows(
            f"INSERT INTO turns ({TURN_COLUMNS}, before, checksum) VALUES ({'?, ' * len(row)}?, ?)",
            *(*row, before, checksum(row, before, events)),
        )
        for event, columns in zip(turn.events, events, strict=True):
            self.rows(PUT_EVENT, None, turn.id, *columns)
            if event.tone is not Tone.QUIET:
                sql = "INSERT INTO search (rowid, text) VALUES (last_insert_rowid(), ?)"
                self.rows(sql, event.text)
        self.rows("INSERT INTO path VALUES (?, ?)", turn.depth, turn.id)
        self.fold(turn)

    def fold(self, turn: StoredTurn) -> None:
        """Make the records what a turn left them."""
        for change in {(c.kind, c.id): c for c in turn.changes}.values():
            self._put(change, turn.id)

    def unfold(self, turn: int) -> Sequence[Change]:
        """Put back the records that a turn changed, and give them."""
        with self.decoding():
            ((before,),) = self.rows("SELECT before FROM turns WHERE id = ?", turn)
            earlier = [(self._as_left(kind, id, by), by) for kind, id, by in json.loads(before)]
        for change, by in earlier:
            self._put(change, by)
        return [change for change, _ in earlier]

    def _as_left(self, kind: str, id: str, by: int | None) -> Change:
        if by is None:
            return Change(kind, id, 0, None)
        rows = self.rows("SELECT inflated(changes) FROM events WHERE turn = ? ORDER BY id", by)
        changes = (change for (carried,) in rows for change in unpacked_changes(carried))
        return [change for change in changes if (change.kind, change.id) == (kind, id)][-1]

    def _put(self, change: Change, by: int | None) -> None:
        if change.kind == CORRECTION:  # The index follows the words as they now read.
            self.rows(f"INSERT INTO search (search, rowid, text) {_UNSAID}", int(change.id))
        if change.value is None:
            self.rows("DELETE FROM records WHERE kind = ? AND id = ?", change.kind, change.id)
        else:
            self.rows(
                "INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT (kind, id) DO UPDATE "
                "SET version = excluded.version, value = excluded.value, turn = excluded.turn",
                *(change.kind, change.id, change.version, packed(change.value), by),
            )
        if change.kind == CORRECTION:
            self.rows(f"INSERT INTO search (rowid, text) {_SAID}", int(change.id))

    def _last_changed(self, kind: str, id: str) -> int | None:
        rows = self.rows("SELECT turn FROM records WHERE kind = ? AND id = ?", kind, id)
        return int(rows[0][0]) if rows else None


def _corrected(turn: StoredTurn) -> StoredTurn:
    """A story turn's line must not bring back the words from before a correction."""
    story = turn.events[0].text
    stands = not turn.is_story or turn.line in (story, f" {story}")
    return turn if stands else evolve(turn, line=f" {story}")
