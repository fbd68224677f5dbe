"""`lowband create`: a game or a setting to start from, which plays at once."""

import json
import re
from importlib.resources import files
from pathlib import Path

import click

from lowband.catalog import builtin, plugins
from lowband.catalog.home import home
from lowband.catalog.installed import named
from lowband.core.errors import Refusal
from lowband.core.names import new_name
from lowband.log.files import refuse_existing
from lowband.tables.rows import CAMPAIGN, PERSONAL, name_of
from lowband.ui.text import say

__all__ = ["create_command"]


def _file_name(words: tuple[str, ...]) -> tuple[str, str]:
    title = new_name(" ".join(words).removesuffix(".toml"))
    if not name_of(title) or re.search(r"[/\\]", title):
        raise Refusal("Give a name in plain words, as in: lowband create game Salt Marsh")
    return title, name_of(title)


@click.group("create")
def create_command() -> None:
    """Start a game or a setting of your own, as files to edit."""


@create_command.command()
@click.argument("name", nargs=-1, required=True)
def game(name: tuple[str, ...]) -> None:
    """Write NAME.toml here: stats, tracks, stakes and dice."""
    title, stem = _file_name(name)
    path, model = Path(f"{stem}.toml"), plugins.load(named("defaults", "model").value)
    refuse_existing(path)
    _, _, rest = model.source.partition("\n")
    path.write_text(f"title = {json.dumps(title, ensure_ascii=False)}\n{rest}", encoding="utf-8")
    say(f"Wrote {path}. To play it: lowband new first.lowband --game {path}", wrap=False)


@create_command.command()
@click.argument("name", nargs=-1, required=True)
def setting(name: tuple[str, ...]) -> None:
    """Write a scheme and an obstacle into a new folder among your tables."""
    _, stem = _file_name(name)
    if stem in (*builtin.packs(), PERSONAL, CAMPAIGN):
        raise Refusal(f"Lowband has a pack called {stem}. Choose another name.")
    folder = home() / "tables" / stem
    refuse_existing(folder)
    folder.mkdir(parents=True)
    for model in files(__package__).joinpath("scaffold").iterdir():
        (folder / model.name).write_bytes(model.read_bytes())
    say(f"Wrote {folder}.", wrap=False)
    say(f"To play in it: lowband new first.lowband --game oracle --setting {stem}", wrap=False)
    say(f"To see what it lacks: lowband tables check {stem}", wrap=False)
