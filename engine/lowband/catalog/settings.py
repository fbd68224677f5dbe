"""Packs against what the director draws: what is wrong with their tables, and what they lack."""

from collections.abc import Iterator, Sequence

import lowband.world  # noqa: F401  Its tables join the contract.
from lowband.catalog import builtin, check
from lowband.catalog.check import Fault
from lowband.catalog.drafts import few
from lowband.catalog.expected import Expected, slip_for
from lowband.catalog.packs import Packs, built_in_entries
from lowband.core.english import listed
from lowband.core.plugin import Plugin
from lowband.director.contract import TABLES
from lowband.tables.own_tables import names
from lowband.tables.rows import Entry, Table

__all__ = ["faults", "in_play", "report"]

_OPTIONAL = ("backdrop", "stand-ins")
_DRAWN = (*TABLES, *_OPTIONAL, "places", "loot", "events", "words.verb", "words.noun")
_FILES = {name.partition(".")[0] for name in _DRAWN}
# How many rows a season gets through before they come round again.
_ENOUGH = {"schemes": 12, "approach": 20, "complications": 20, "getaway": 8, "climax": 8}


def _pack(id: str) -> str:
    return id.partition("/")[0]


def _name(id: str) -> str:
    return id.rpartition("/")[2]


def _where(shelf: Packs, table: Table) -> str:
    return f"{shelf.file_of(table.id)}, table {table.id}"


def _held_to(shelf: Packs, table: Table, name: str, expected: Expected) -> Iterator[Fault]:
    """The faults of a table that is drawn as `name`. Rows that it borrows from ours have none."""
    if name not in TABLES:
        return
    rows = (row for row in table.rows if not (table.own and builtin.has(row.source)))
    found = [
        Fault(f"{check.where(shelf, row)}: {fault.text}", fault.stops)
        for row, fault in expected.faults(rows, name)
    ]
    stopping = {fault.text for fault in found if fault.stops}
    told = few([fault.text for fault in sorted(found, key=lambda fault: not fault.stops)])
    yield from (Fault(text, text in stopping) for text in told)


def _directed(shelf: Packs, table: Table, expected: Expected) -> Iterator[Fault]:
    need = TABLES.get(_name(table.id))
    if need and need.shape and table.shape != need.shape:
        is_toml = shelf.file_of(table.id).lower().endswith(".toml")
        lack = f'needs {"to be a TOML file with " * (not is_toml)}shape = "{need.shape}" at its top'
        yield Fault(f"{_where(shelf, table)}: the director reads it, so it {lack}", True)
    else:
        yield from _held_to(shelf, table, _name(table.id), expected)


def _added(shelf: Packs, entry: Entry, expected: Expected) -> Iterator[Fault]:
    target = _name(entry.extends or entry.replaces)
    name = next((name for name in TABLES if names(target, f"/{name}")), "")
    for table in shelf.loaded([entry.id])[0]:
        yield from _held_to(shelf, table, name, expected)


def _strays(shelf: Packs, ids: Sequence[str], is_a_setting: bool) -> Iterator[Fault]:
    """Tables that were meant for the director, and that it will never draw by that name."""
    joining = {entry.id for entry in shelf.own_entries() if entry.extends or entry.replaces}
    unknown = [id for id in ids if _name(id) not in _DRAWN and id not in joining]
    if not (unknown := [id for id in unknown if not builtin.has(id)]):
        return
    ours = {_name(entry.id) for entry in built_in_entries()}  # A game's own rules draw these.
    lacking = set(_DRAWN).difference(map(_name, ids))
    said = {}
    for table in shelf.loaded([id for id in unknown if _name(id) not in ours])[0]:
        fitting = [name for name, need in TABLES.items() if need.shape == table.shape]
        meant = slip_for(_name(table.id), lacking)
        # "note" may be a slip for "zone", but not if it is a plain list.
        if meant and (meant in fitting or meant not in TABLES or len(meant) > len("schemes")):
            said[table] = f"Did you mean {meant}?"
        elif is_a_setting and table.shape and fitting:
            said[table] = f"Call it {listed(fitting, 'or')}, or include it in a table of that name."
    used = check.used_by(shelf, ids) if said else set()
    for table in (table for table in said if table.id not in used):
        yield Fault(f"{_where(shelf, table)}: the director draws no such table. {said[table]}")


def faults(shelf: Packs, ids: Sequence[str], plugins: Sequence[Plugin]) -> list[str]:
    """Of these tables, in whichever game they may be played."""
    found, games = list[Fault](), [pack for plugin in plugins for pack in plugin.packs]
    # A game with a /next of its own may mean something else by the director's names.
    led = (p for p in plugins if p.game and all(command.name != "next" for command in p.commands))
    directed = {*builtin.packs(), *(pack for plugin in led for pack in plugin.packs)}
    every = {entry.id: entry for entry in shelf.own_entries()}
    anywhere = list(dict.fromkeys([*games, *sorted(builtin.packs())]))
    for pack in dict.fromkeys(map(_pack, ids)):
        own = [id for id in ids if _pack(id) == pack]
        hosts = [plugin for plugin in plugins if pack in plugin.packs]
        modules = [plugin for plugin in plugins if not plugin.game]
        expected = Expected(shelf, [pack, "core"], [*hosts, *modules] if hosts else plugins)
        is_a_setting = f"{pack}/schemes" in every
        if not (is_directed := is_a_setting or pack in directed):
            own = [id for id in own if shelf.file_of(id).lower().endswith(".toml")]
        for table in shelf.loaded([id for id in own if _name(id) in TABLES])[0]:
            if is_directed or (table.shape == TABLES[_name(table.id)].shape and not hosts):
                found += _directed(shelf, table, expected)
        found += _strays(shelf, own, is_a_setting and not hosts)
    for entry in (every[id] for id in ids if id in every):
        if entry.extends or entry.replaces:
            found += _added(shelf, entry, Expected(shelf, [_pack(entry.id), *anywhere], plugins))
    return _once(found)


def in_play(shelf: Packs, packs: Sequence[str], plugins: Sequence[Plugin]) -> list[Fault]:
    """Of the tables that a campaign with these packs would draw, bar Lowband's own."""
    packs = list(dict.fromkeys([*packs, "core"]))
    expected, own = Expected(shelf, packs, plugins), {e.id: e for e in shelf.own_entries()}

    def comes_first(id: str) -> bool:
        earlier = (f"{pack}/{_name(id)}" for pack in packs[: packs.index(_pack(id))])
        return not any(each in own or builtin.has(each) and shelf.get(each) for each in earlier)

    theirs = [id for id in own if _pack(id) in packs and comes_first(id)]
    filed = [id for id in theirs if _name(id).partition(".")[0] in _FILES]
    drawn = [id for id in filed if _name(id) in (*TABLES, *_OPTIONAL)]
    found = check.in_play(shelf, drawn, packs)
    for table in shelf.loaded(drawn)[0]:
        found += _directed(shelf, table, expected)
    # Play goes on without any of the rest.
    joining = [
        entry
        for entry in own.values()
        if (target := entry.extends or entry.replaces)
        and ("/" not in target or _pack(target) in packs)
    ]
    rest = [*(id for id in filed if id not in drawn), *(entry.id for entry in joining)]
    spared = check.in_play(shelf, rest, packs) if rest else []
    for entry in joining:
        # What it has for other games is no fault in this one.
        anywhere = Expected(shelf, [*packs, *sorted(builtin.packs())], plugins)
        spared += _added(shelf, entry, anywhere)
    for pack in dict.fromkeys(map(_pack, theirs)):
        ids = [id for id in own if _pack(id) == pack]
        has_code = any(pack in plugin.packs and not plugin.source for plugin in plugins)
        spared += _strays(shelf, ids, not has_code)
    stopping = {fault.text for fault in found if fault.stops}
    return [Fault(text, text in stopping) for text in _once([*found, *spared])]


def _once(found: Sequence[Fault]) -> list[str]:
    return list(dict.fromkeys(fault.text for fault in found))


def report(shelf: Packs, pack: str, called: str) -> Iterator[str]:
    ids = set(shelf.ids())
    own = [name for name in (*TABLES, *_OPTIONAL) if f"{pack}/{name}" in ids]
    if whole := [name for name in own if "." not in name]:
        yield f"As a setting, {called} has {listed(whole)}."
    tables = shelf.loaded([f"{pack}/{name}" for name in _ENOUGH])[0]
    sizes = {_name(table.id): len(table.rows) for table in tables}
    thin = [f"{name} ({n} of {_ENOUGH[name]})" for name, n in sizes.items() if n < _ENOUGH[name]]
    if thin:
        yield f"A season will repeat its {listed(thin)}."
    begun = {name.partition(".")[0] for name in own}
    lacking = (name.partition(".") for name in TABLES if name not in own)
    shown = [
        f"{file}{dot}{part if file in begun else '*' * len(dot)}" for file, dot, part in lacking
    ]
    if shown:
        yield f"It lacks these, which fall back to core: {listed(dict.fromkeys(shown))}."
