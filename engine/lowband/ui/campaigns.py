"""The campaigns that this person has made or played, wherever their files are."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from lowband.catalog.home import home
from lowband.core.errors import Refusal
from lowband.ui.text import say

__all__ = ["free_path", "inside", "known", "last_campaign", "meant", "note", "remember", "warn"]


def _noted() -> list[Path]:
    with suppress(OSError):
        return [Path(os.fsdecode(line)) for line in (home() / "known").read_bytes().splitlines()]
    return []


def note(path: Path) -> None:
    with suppress(OSError):  # Only a convenience: a read-only home must not stop play.
        if path.resolve() not in _noted():
            home().mkdir(parents=True, exist_ok=True)
            with (home() / "known").open("ab") as known:
                known.write(bytes(path.resolve()) + b"\n")


def inside(folder: Path) -> list[Path]:
    return sorted(path.resolve() for path in folder.glob("*.lowband"))


def known() -> list[Path]:
    paths = dict.fromkeys([*_noted(), *inside(home() / "campaigns"), *inside(Path.cwd())])
    return [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 (it never raises)


def remember(path: Path) -> None:
    note(path)
    with suppress(OSError):  # Only a convenience: a read-only home must not stop play.
        home().mkdir(parents=True, exist_ok=True)
        (home() / "last-campaign").write_bytes(bytes(path.resolve()))


def warn(faults: list[str]) -> None:
    """Of a campaign's tables, as it is opened for play."""
    if faults:
        lead = "This campaign's tables have faults. You can play on, and mend them as you go:"
        say("\n".join([lead, *faults]), wrap=False, error=True)


def last_campaign() -> Path | None:
    with suppress(OSError, ValueError):
        path = Path((home() / "last-campaign").read_text("utf-8", "surrogateescape"))
        return path if path.is_file() else None
    return None


def meant(file: Path | None) -> Path:
    """The file that was named, one of that name in Lowband's own folder, or the last played."""
    if file is None:
        if last := last_campaign():
            return last
        raise Refusal("No campaign has been played yet. Name its file, or `lowband` starts one.")
    ours = (path for path in inside(home() / "campaigns") if str(file) in (path.name, path.stem))
    return file if os.path.lexists(file) else next(ours, file)


def free_path(game: str) -> Path:
    folder = home() / "campaigns"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        way_out = "Set LOWBAND_HOME to a folder that you can write to."
        raise Refusal(f"Cannot create {folder}: {error.strerror}. {way_out}") from error
    paths = (folder / f"{game}-{number}.lowband" for number in count(1))
    return next(path for path in paths if not path.exists())
