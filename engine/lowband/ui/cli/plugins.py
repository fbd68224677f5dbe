"""`lowband plugins`: the games and modules that are installed."""

import json

import click

from lowband.catalog import plugins
from lowband.core.plugin import Plugin
from lowband.ui.cli.options import JSON
from lowband.ui.text import say

__all__ = ["plugins_command"]

_HEADINGS = {"game": "Games, for --game", "module": "Modules, for --with"}


def _entry(plugin: Plugin) -> dict[str, str]:
    point = plugins.installed()[plugin.name]
    return {
        "name": plugin.name,
        "kind": "game" if plugin.game else "module",
        "title": plugin.game.title if plugin.game else "",
        "about": plugin.about,
        "package": point.package,
        "version": point.version,
    }


@click.command("plugins")
@JSON
def plugins_command(as_json: bool) -> None:
    """List the installed games and modules, and any that fail to load."""
    loaded, faults = plugins.loadable()
    entries = [_entry(plugin) for plugin in loaded.values()]
    if as_json:
        print(json.dumps({"plugins": entries, "skipped": faults}))
        return
    width = max(map(len, loaded), default=0)
    sections: dict[str, list[str]] = {}
    for entry in entries:
        about = ": ".join(filter(None, [entry["title"], entry["about"]]))
        source = f" ({entry['package']} {entry['version']})" * (entry["package"] != "lowband")
        line = f"{entry['name']:<{width}}  {about}{source}"
        sections.setdefault(_HEADINGS[entry["kind"]], []).append(line)
    if faults:
        sections["Skipped"] = faults
    say("\n\n".join("\n  ".join([heading, *lines]) for heading, lines in sections.items()))
