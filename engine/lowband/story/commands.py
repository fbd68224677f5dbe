"""The shared plugin with every one of its commands. A one-shot draw imports only a few."""

from lowband.story import (
    cards,
    cast_commands,
    clocks,
    crew,
    facts,
    help,
    journal,
    oracle,
    rolls,
    roster,
    scenes,
    secrets,
    settings,
    tables,
    threads,
)
from lowband.story.registry import plugin

__all__ = [
    "cards",
    "cast_commands",
    "clocks",
    "crew",
    "facts",
    "help",
    "journal",
    "oracle",
    "plugin",
    "rolls",
    "roster",
    "scenes",
    "secrets",
    "settings",
    "tables",
    "threads",
]
