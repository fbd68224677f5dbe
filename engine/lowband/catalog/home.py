"""The folder for settings, personal tables and campaigns."""

import os
from pathlib import Path

__all__ = ["home"]


def home() -> Path:
    if moved := os.environ.get("LOWBAND_HOME"):
        return Path(moved).expanduser()
    from platformdirs import user_data_path

    return user_data_path("lowband", appauthor=False)
