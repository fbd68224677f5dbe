"""Plugins by entry point. Built-in games are found the same way as anyone else's."""

from functools import cache

from lowband.catalog.installed import Point, declared
from lowband.core.english import listed
from lowband.core.errors import Refusal, quoted
from lowband.core.game import Game
from lowband.core.names import did_you_mean, find
from lowband.core.plugin import Plugin

__all__ = ["games", "installed", "is_built_in", "load", "loadable", "modules", "spelled"]


@cache
def _claims() -> dict[str, list[Point]]:
    """Every entry point under each name. Lowband's own comes first, so that none displaces it."""
    claims: dict[str, list[Point]] = {}
    for point in declared("plugins"):
        claims.setdefault(point.name, []).append(point)
    for rivals in (points for points in claims.values() if points[1:]):
        rivals.sort(key=lambda point: (point.package != "lowband", point.package))
    return claims


def installed() -> dict[str, Point]:
    return {name: points[0] for name, points in _claims().items()}


def is_built_in(name: str) -> bool:
    return installed()[name].package == "lowband"


def load(name: str) -> Plugin:
    if name not in installed():
        raise Refusal(
            f"This campaign needs the plugin {quoted(name)}, which is not installed. Install its "
            "package beside Lowband to play on. Until then, replay, state and export still work."
        )
    point = installed()[name]
    try:
        plugin = point.load()
    except (Exception, SystemExit) as error:  # Someone else's code may fail in any way.
        raise _failed(point, repr(error)) from error
    if not isinstance(plugin, Plugin):
        raise _failed(point, "its entry point is not a Plugin")
    if plugin.name != name:
        raise _failed(point, f"its Plugin is called {quoted(plugin.name)}, and the two must agree")
    if plugin.game is not None and not _playable(plugin.game):
        raise _failed(point, "its game must be an instance of Game, with a title and stats")
    return plugin


def _playable(game: object) -> bool:
    return isinstance(game, Game) and all(getattr(game, part, "") for part in ("title", "stats"))


def _failed(point: Point, why: str) -> Refusal:
    way_out = f"Upgrade or remove the package {point.package}."
    return Refusal(f"The plugin {point.name} failed to load: {why}. {way_out}")


def loadable() -> tuple[dict[str, Plugin], list[str]]:
    """The plugins that load, in menu order, and why the others do not."""
    plugins, faults = {}, []
    for name in installed():
        try:
            plugins[name] = load(name)
        except Refusal as refusal:
            faults.append(str(refusal))
        first, *others = _claims()[name]
        faults += [str(_failed(point, f"{first.package} has that name")) for point in others]
    order = {name: (p.game.order if p.game else 1_000, name) for name, p in plugins.items()}
    return {name: plugins[name] for name in sorted(plugins, key=order.__getitem__)}, faults


def games() -> dict[str, Plugin]:
    return {name: plugin for name, plugin in loadable()[0].items() if plugin.game}


def modules() -> dict[str, Plugin]:
    return {name: plugin for name, plugin in loadable()[0].items() if not plugin.game}


def spelled(typed: str, what: str) -> str:
    """The installed plugin that a typed game or module name means."""
    if name := find(typed, installed()):
        return name
    known = games() if what == "game" else modules()
    guess = did_you_mean(typed, known) or f" Installed: {listed(known) or 'none'}."
    raise Refusal(f"There is no {what} called {quoted(typed)}.{guess}")
