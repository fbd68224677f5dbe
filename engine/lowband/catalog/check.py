"""Finds what is wrong with tables before play does."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lowband.catalog import builtin
from lowband.catalog.drafts import few
from lowband.catalog.packs import Packs
from lowband.core.errors import Refusal, quoted
from lowband.core.names import nearest
from lowband.tables import grammar, templates
from lowband.tables.expanding import is_modifier, rule_of
from lowband.tables.own_tables import names
from lowband.tables.rows import Entry, Link, Row, Table, candidates
from lowband.tables.templates import Slot, Template

__all__ = ["Fault", "faults", "in_play", "starting_points", "used_by", "where"]

BROKEN = ""  # stands for a table that has a report of its own


class Fault(NamedTuple):
    text: str
    stops: bool = False  # play would be refused when it came to it


def where(packs: Packs, row: Row) -> str:
    return f"{packs.file_of(row.source)}, table {row.source}: row {row.number}"


def faults(packs: Packs, ids: Iterable[str]) -> list[str]:
    """Each fault in these tables and those that they draw from, with its file and row."""
    return _Check(packs).run(list(ids))


def in_play(packs: Packs, ids: Iterable[str], games: Sequence[str]) -> list[Fault]:
    """Likewise in a campaign with these packs, less what a draw makes good, such as a gap."""
    check = _Check(packs, games)
    found = check.run(list(ids))
    made_good = {warning for table in check.tables.values() for warning in table.warnings}
    return [Fault(text, text in check.stopping) for text in found if text not in made_good]


def used_by(packs: Packs, ids: Sequence[str]) -> set[str]:
    """The tables that these include or draw from."""
    check, (tables, _) = _Check(packs), packs.loaded(ids)
    rows = [(table.id, row) for table in tables for row in table.rows]
    drawn = {id for _, row in rows for _, id in check.references(row) if id and id != row.source}
    return drawn | {row.source for id, row in rows if row.source != id}


def starting_points(packs: Packs, ids: list[str]) -> list[str]:
    """Those of these tables that can be rolled, and that none of the others draws from."""
    check, (tables, _) = _Check(packs), packs.loaded(ids)
    rows = [row for table in tables for row in table.rows]
    drawn = {id for row in rows for _, id in check.references(row) if id != row.source}
    return [table.id for table in tables if table.id not in drawn]


class _Check:
    def __init__(self, packs: Packs, games: Sequence[str] = ()) -> None:
        self.packs = packs
        self.games = games or sorted(builtin.packs())  # A player's tables may be drawn in any.
        self.tables: dict[str, Table] = {}
        self.found: list[str] = []
        self.stopping: set[str] = set()

    def broken(self, refusal: Refusal) -> None:
        self.found += str(refusal).splitlines()
        self.stopping.update(str(refusal).splitlines())

    def run(self, queue: list[str]) -> list[str]:
        seen = set(queue)
        for id in queue:
            try:
                table = self.packs.get(id)
            except Refusal as refusal:
                self.broken(refusal)
                continue
            assert table is not None
            self.tables[id] = table
            self.found += table.warnings
            missing = []
            for row in table.rows:
                for name, target in self.references(row):
                    if target is None and name:
                        missing.append(f"{where(self.packs, row)}: there is no {name}")
                        # An imported row's link leaves its label.
                        self.stopping.update(missing[-1:] if row.parts is None else ())
                    elif target and target not in seen:
                        seen.add(target)
                        queue.append(target)
            self.found += few(list(dict.fromkeys(missing)))
        for entry in (entry for entry in self.packs.own_entries() if entry.id in self.tables):
            self.found += self.joining(entry)
        self.stopping.update(endless := self.endless())
        return list(dict.fromkeys([*self.found, *endless]))

    def named(self, name: str, row: Row) -> str | None:
        games = () if builtin.has(row.source) else self.games
        try:
            found = filter(None, map(self.packs.get, candidates(name, games, row.source)))
            return next((table.id for table in found), None)
        except Refusal as refusal:
            self.broken(refusal)
            return BROKEN

    def linked(self, link: Link, row: Row) -> str | None:
        try:
            table = self.packs.linked(link.keys, row.source)
        except Refusal as refusal:
            self.broken(refusal)
            return BROKEN
        if table or not link.keys:
            return table.id if table else row.source
        return self.named(link.keys[-1][1:], row) if link.keys[-1].startswith("@") else None

    def symbol(self, name: str, row: Row) -> str | None:
        return self.linked(Link([f"#{name}"]), row)

    def references(self, row: Row) -> Iterator[tuple[str, str | None]]:
        """What a row draws from: its name for a report, and its id if it exists."""
        for slot in row.slots:
            if slot.table:
                yield f"table {slot.table}", self.named(slot.table, row)
        for link in row.links:
            yield link.name and f"table {link.name}", self.linked(link, row)
        for step in grammar.steps(rule_of(row)):
            if isinstance(step, grammar.Tag) and step.symbol:
                is_saved = bool(self.packs.linked([f"#[{step.symbol}]"], row.source))
                yield "" if is_saved else f"symbol {step.symbol}", self.symbol(step.symbol, row)
                unknown = (name for name in step.modifiers if not is_modifier(name))
                yield from ((f"modifier {quoted(name)}", None) for name in unknown)

    def joining(self, entry: Entry) -> Iterator[str]:
        if not (target := entry.extends or entry.replaces):
            return
        at, entries = f"{self.packs.file_of(entry.id)}, table {entry.id}", self.packs.entries()
        hosts = [other.id for other in entries if names(target, other.id) and other != entry]
        if entry.extends and entry.replaces:
            yield f"{at}: it both extends and replaces. Keep one of the two"
        elif not hosts:
            ids = (other.id for other in entries if other != entry)
            meant = nearest(target, (id if "/" in target else id.partition("/")[2] for id in ids))
            guess = f". Did you mean {meant}?" if meant else ""
            yield f"{at}: there is no table {target} for it to join{guess}"
        else:
            # Lowband's own come last, and a namesake of the player's may be a plain list.
            for host in self.packs.loaded(hosts[-1:])[0]:
                if not self.packs.fitted(self.tables[entry.id].rows[:1], host):
                    yield f"{at}: only TOML rows of the {host.shape} shape can join {target}"

    def endless(self) -> list[str]:
        """A table may draw from itself, so long as some row lets the draw end."""
        endless = set(self.tables)

        def ends(template: Template, row: Row) -> bool:
            return all(
                any(ends(option, row) for option in slot.alternatives)
                if slot.alternatives
                else not slot.table or self.named(slot.table, row) not in endless
                for slot in template
                if isinstance(slot, Slot)
            )

        def row_ends(row: Row) -> bool:
            links = (x for x in row.links if x.times != "0" and (x.name or not x.keys))
            # A choice within a rule may be the way out.
            steps = grammar.steps(
                tuple(p for p in rule_of(row) if not isinstance(p, grammar.OneOf))
            )
            targets = [
                *(self.linked(link, row) for link in links),
                *(self.symbol(s.symbol, row) for s in steps if isinstance(s, grammar.Tag)),
            ]
            return (
                row.weight > 0
                and endless.isdisjoint(targets)
                and all(ends(templates.parse(text), row) for text in row.templates)
            )

        while ending := {id for id in endless if any(map(row_ends, self.tables[id].rows))}:
            endless -= ending
        return [
            f"{where(self.packs, row)}: an endless cycle, as every row draws again"
            for row in (self.tables[id].rows[0] for id in sorted(endless))
        ]
