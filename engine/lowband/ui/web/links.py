"""Each seat's secret link, kept in Lowband's own folder so that no campaign or export has one."""

import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from lowband.catalog.home import home
from lowband.catalog.saving import save_whole
from lowband.core.errors import Refusal

__all__ = ["HOST", "TABLE", "Links", "digest"]

HOST, TABLE = "host", "table"  # Any other key is a character's.


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


class Links:
    """The file is read every time, so a link that one server replaces is dead in any other."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._file = home() / "links" / f"{name}.json"
        self._lock = Lock()

    def _read(self) -> dict[str, Any]:
        blank = {"seats": {}, "port": 0, "opened": []}
        try:
            return blank | dict(json.loads(self._file.read_bytes()))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return blank

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with self._lock:
            yield (kept := self._read())
            folder = self._file.parent
            try:
                folder.mkdir(0o700, parents=True, exist_ok=True)
                save_whole(self._file, json.dumps(kept))
            except OSError as error:
                way_out = "Set LOWBAND_HOME to a folder that you can write to."
                raise Refusal(f"Cannot keep the links: {error.strerror}. {way_out}") from error

    def token(self, key: str) -> str:
        if key not in self._read()["seats"]:
            with self._changing() as kept:
                kept["seats"].setdefault(key, secrets.token_urlsafe(16))
        return str(self._read()["seats"][key])

    def seats(self) -> dict[str, str]:
        return dict(self._read()["seats"])

    def key_for(self, token: str) -> str | None:
        given = token.encode(errors="replace")
        seats = self.seats().items()
        return next(
            (key for key, own in seats if secrets.compare_digest(own.encode(), given)), None
        )

    def forget(self, key: str | None = None) -> None:
        """One seat's link, or all. The next that is asked for is new."""
        with self._changing() as kept:
            kept["seats"] = {k: own for k, own in kept["seats"].items() if key not in (k, None)}

    @property
    def port(self) -> int:
        """The last one used, which is part of every link."""
        return int(self._read()["port"])

    def note_port(self, port: int) -> None:
        with self._changing() as kept:
            kept["port"] = port

    @property
    def opened(self) -> list[Path]:
        """The campaigns that were opened from the list, whose links work while it is served."""
        return list(map(Path, self._read()["opened"]))

    def note_opened(self, path: Path) -> None:
        with self._changing() as kept:
            kept["opened"] = list(dict.fromkeys([*kept["opened"], str(path)]))
