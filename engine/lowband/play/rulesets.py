"""Puts a game, its modules, the shared story tools and the table packs together."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

from lowband.catalog import plugins
from lowband.catalog.index import personal_folder
from lowband.catalog.installed import named
from lowband.catalog.packs import Packs
from lowband.catalog.text import read_text
from lowband.core.board import Rulebook
from lowband.core.errors import Refusal
from lowband.core.names import find, fold, match, slug
from lowband.core.plugin import Plugin
from lowband.core.rules import Rules
from lowband.story.registry import plugin as story

if TYPE_CHECKING:
    from lowband.catalog.check import Fault

__all__ = ["chosen", "holds_a_game", "rules_for", "seed_from", "settings", "table_faults"]


def rules_for(
    game: str,
    modules: Sequence[str] = (),
    shared: Sequence[Plugin] = (),
    rulebook: Rulebook = Rulebook(),
) -> Rules:
    # Their commands and the director's join the shared plugin. A draw alone needs none of them.
    import lowband.prep
    import lowband.world  # noqa: F401

    host = _from_text(game, rulebook.text) if rulebook.text else plugins.load(game)
    attached = list(map(plugins.load, modules))
    if host.game is None:
        raise Refusal(f"{game} is a module, not a game. Add it to one with --with {game}.")
    if second := next((plugin for plugin in attached if plugin.game), None):
        raise Refusal(f"{second.name} is a game, not a module. Choose it with --game.")
    rules = Rules(host.game, [host, *attached], [story, *shared], Packs())
    rules.rulebook = evolve(rulebook, text=host.source)
    if rulebook.setting and rulebook.setting not in host.packs[:1]:
        # `core` comes before the game's own pack, which keeps only what its rules draw.
        rules.packs = [rulebook.setting, "core", *rules.packs]
    rules.module_with = _module_with
    return rules


def table_faults(rules: Rules, modules: Sequence[str]) -> list["Fault"]:
    """What is wrong with the tables that the director would draw. Lowband's own are not read."""
    shelf, own = rules.shelf, rules.plugins[: 1 + len(modules)]
    assert isinstance(shelf, Packs)
    shelf.refresh(object())
    # A game with a /next of its own may mean something else by the director's names.
    packs = list(rules.packs) if rules.commands["next"].yields else [rules.rulebook.setting]
    if not (shelf.additions() or any(e.id.partition("/")[0] in packs for e in shelf.own_entries())):
        return []
    from lowband.catalog.settings import in_play

    return in_play(shelf, list(filter(None, packs)), own)


def _module_with(command: str) -> str:
    for name, module in plugins.modules().items():
        if any(each.name.split()[0] == command for each in module.commands):
            return name
    return ""


def _from_text(name: str, text: str, where: str = "") -> Plugin:
    plugin: Plugin = named("readers", "toml").load()(name, text, where)
    return plugin


def settings() -> list[str]:
    """Every pack that has schemes of its own."""
    return sorted(id.partition("/")[0] for id in Packs().ids() if id.endswith("/schemes"))


def _setting_named(typed: str) -> str:
    folder, shelf = Path(typed).expanduser().resolve(), personal_folder().resolve()
    if folder.parent == shelf and folder.is_dir():
        typed = folder.name
    try:
        if Packs().get(f"{typed}/schemes"):
            return typed
    except Refusal:
        return typed  # Its faults are told with those of its other tables.
    if (folder / "schemes.toml").is_file() and not find(typed, settings()):
        raise Refusal(f"A setting lives among your tables. Move the folder {typed} into {shelf}.")
    return "core" if fold(typed) == "oracle" else match(typed, settings(), "setting")


def holds_a_game(path: Path) -> bool:
    """Whether a file is meant as a game and not as tables, however many faults it has."""
    if path.suffix.lower() != ".toml" or not path.is_file():
        return False
    text = read_text(path)
    has_its_parts = re.search(r"(?im)^\s*(\[(stats|sheet|roll)\]|mechanic\s*=)", text)
    return bool(has_its_parts) and not re.search(r"\brows\s*(=|\]\])", text)


def chosen(game: str | None, setting: str | None = None) -> tuple[str, Rulebook]:
    """The game that was asked for, by name or as a file. Naming the default loads no other."""
    path, text = Path(game or "").expanduser(), ""
    if game and game not in plugins.installed() and (own := Path(f"{path}.toml")).is_file():
        path = own
    if path.suffix.lower() == ".toml" or len(path.parts) > 1:
        if not path.is_file():
            raise Refusal(f"There is no file {path}. `lowband create game NAME` writes one.")
        name, text = slug(path.stem), read_text(path)
        setting = setting or next(iter(_from_text(name, text, str(path)).packs), None)
    else:
        name = plugins.spelled(game or named("defaults", "game").value, "game")
    return name, Rulebook(_setting_named(setting) if setting else "", text)


def seed_from(number: int | None) -> str:
    return os.urandom(16).hex() if number is None else str(number)
