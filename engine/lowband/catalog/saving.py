"""Writing a file of the user's so that a crash cannot leave half of it."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile

__all__ = ["save_whole"]


def save_whole(path: Path, text: str) -> None:
    """All of it or none, in a file that its owner alone can read: it may hold a key."""
    with NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
