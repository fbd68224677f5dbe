"""Whether a row of one of the director's tables can come up, and be played when it does."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, product

from lowband.catalog.check import Fault
from lowband.catalog.packs import Packs
from lowband.core.english import a, listed
from lowband.core.errors import quoted
from lowband.core.game import Stake, Theme
from lowband.core.names import did_you_mean
from lowband.core.plugin import Plugin
from lowband.director import contract
from lowband.director.records import Deed
from lowband.story import acts
from lowband.story.cast import Stance
from lowband.story.shapes import Beat, Obstacle, Scheme, Shape
from lowband.story.themes import Kind, Sort
from lowband.story.wordlists import content_tags, core
from lowband.tables.rows import Row

__all__ = ["Expected", "slip_for"]

_FIXED: dict[str, Iterable[str]] = {
    "KIND": Kind, "THEME": Theme, "SORT": Sort, "STAKE": Stake, "STANCE": Stance, "BEAT": Beat,
}  # fmt: skip
_LONG = 12  # letters, from which a name may have two slips and be known


def slip_for(typed: str, names: Collection[str]) -> str:
    """The name that this is a slip of the fingers for, where it could be a name of its own."""
    from rapidfuzz.distance import OSA  # Slow to import, and only a new name needs it.

    plain = typed.lower()
    alike = (name for name in sorted(names) if name[:1] == plain[:1])
    return next((x for x in alike if OSA.distance(plain, x) <= 1 + (len(x) >= _LONG)), "")


class Expected:
    """What play gives to rows, with these packs and plugins."""

    def __init__(self, shelf: Packs, packs: Sequence[str], plugins: Sequence[Plugin]) -> None:
        self._shelf, self._packs = shelf, packs
        self._given = {name for plugin in plugins for name in plugin.given}
        # A plugin that does not say what its `knows` gives may give anything.
        self._is_open = any(plugin.known_views and not plugin.given for plugin in plugins)

    def _rows(self, *names: str, packs: Sequence[str] = ()) -> list[Row]:
        ids = [f"{pack}/{name}" for pack in packs or self._packs for name in names]
        shapes = {name: need.shape for name, need in contract.TABLES.items()}
        tables = self._shelf.loaded(ids)[0]
        fitting = (t for t in tables if t.shape == shapes.get(t.id.partition("/")[2], t.shape))
        return [row for table in fitting for row in table.rows]

    @cached_property
    def _variables(self) -> set[str]:
        bound = (row.let for row in self._rows("backdrop", "stand-ins", "seasons"))
        return self._given.union(contract.VARIABLES, *bound)

    @cached_property
    def _kinds(self) -> set[str]:
        """Those of the schemes that may be briefed, which are slow to load."""
        names = [name for name, need in contract.TABLES.items() if need.shape == "scheme"]
        added = self._shelf.loaded([entry.id for entry in self._shelf.additions()])[0]
        rows = [*self._rows(*names), *(row for t in added if t.shape == "scheme" for row in t.rows)]
        return {row.detail.kind for row in rows}

    @cached_property
    def _shapes(self) -> dict[str, Shape]:
        added = self._shelf.loaded([entry.id for entry in self._shelf.additions()])[0]
        rows = [*self._rows("shapes"), *(r for t in added if t.shape == "shape" for r in t.rows)]
        return {row.text: row.detail for row in reversed(rows)}

    @cached_property
    def _zones(self) -> set[str]:
        rows = self._rows("zones")
        return {name for row in rows for name in (row.text, *row.detail.near, *row.detail.via)}

    def _family(self, family: str, table: str) -> Iterable[str]:
        match family:
            case "ACT":
                return acts.acts()
            case "CLASS":
                return [*core("nouns")["classes"], *Kind, "group"]
            case "TOPIC":
                return list(core("questions")["sorts"])
            case "SHAPE":
                return self._shapes
            case "FOOTING":
                return ["afoot", *(row.detail.footing for row in self._rows("zones"))]
            case "KEY":
                return [row.detail.key for row in self._rows("seasons")]
            case "OTHERS":
                asked = (row.when for row in self._rows(table, packs=["core"]))
                return {flag for when in asked for either in when for flag in either.split("|")}
        return _FIXED[family]

    def flags(self, table: str) -> Iterator[str]:
        """All that may be set when this table is drawn, with the quickest to find first."""
        yield from (*self._given, *contract.FLAGS, *contract.KINDS)
        for flag in contract.TABLES[table].flags:
            parts = (self._family(x, table) if x.isupper() else [x] for x in flag.split("-"))
            yield from map("-".join, product(*parts))
        yield from self._kinds

    def faults(self, rows: Iterable[Row], table: str) -> Iterator[tuple[Row, Fault]]:
        """Of rows that are drawn as this one of the director's tables."""
        is_set: dict[str, bool] = {}
        for row in rows:
            asked = [flag for either in row.when for flag in either.split("|")]
            is_set |= {flag: flag in self.flags(table) for flag in asked if flag not in is_set}
            unset = [flag for flag in asked if not is_set[flag]]
            said = [*self._never(row, table, unset), *self._slips(row)]
            yield from ((row, fault) for fault in (*map(Fault, said), *self._unplayable(row)))

    def _never(self, row: Row, table: str, unset: Sequence[str]) -> Iterator[str]:
        for flag in () if self._is_open else unset:
            guess = did_you_mean(flag, self.flags(table)) or " docs/director.md has the flags."
            yield f"when asks for {quoted(flag)}, which nothing sets for {table}.{guess}"
        own = contract.TABLES[table].variables
        for name in () if self._is_open else sorted(row.needs - self._variables - {*own}):
            guess = did_you_mean(name, [*own, *sorted(self._variables)])
            way_out = guess or " Bind it with let, or in backdrop."
            yield f"nothing gives {{{name}}} a value.{way_out}"
        for one, other in combinations(row.when, 2):
            flags = f"{one}|{other}".split("|")
            is_one_of = {*flags} <= {*Deed} or {*flags} <= {*contract.KINDS}
            if is_one_of and len({*flags}) == len(flags):
                either = f'For either, write "{one}|{other}".'
                yield f"when asks for both {one} and {other}, which never hold together. {either}"

    def _slips(self, row: Row) -> Iterator[str]:
        for tag in row.tags:
            if tag not in content_tags() and (meant := slip_for(tag, content_tags())):
                yield f"/veil {meant} would miss the tag {quoted(tag)}. Did you mean {meant}?"
        detail = row.detail
        zone = getattr(detail, "zone", "")
        if zone and zone not in self._zones and (meant := slip_for(zone, self._zones)):
            yield f"zones has no {quoted(zone)}. Did you mean {meant}?"
        if isinstance(detail, Obstacle):
            yield from _dangling(detail, "")
        if isinstance(detail, Scheme):
            kind = detail.kind
            if kind not in contract.KINDS and (meant := slip_for(kind, contract.KINDS)):
                yield f"kind {quoted(kind)} will not play as a {meant}. Did you mean {meant}?"
            yield from _dangling(detail.heart, " of heart")
            for number, scene in enumerate(detail.scenes, 1):
                yield from _dangling(scene, f" of scene {number}")

    def _unplayable(self, row: Row) -> Iterator[Fault]:
        detail = row.detail
        if isinstance(detail, Shape) and not all(Beat.HEART in p for p in detail.plans or [()]):
            example = '[["approach", "heart", "getaway"]]'
            is_empty = not all(detail.plans or [()])
            yield Fault(f"plans takes lists of beats, each with a heart, as in {example}", is_empty)
        if not isinstance(detail, Scheme):
            return
        if not (shape := self._shapes.get(detail.shape)):
            choices = listed(sorted(self._shapes), "or")
            yield Fault(f"shape cannot be {detail.shape}. Choose from {choices}", True)
            return
        for beat in () if shape.travels else (Beat.APPROACH, Beat.COMPLICATION):
            wanted = max((plan.count(beat) for plan in shape.plans), default=0)
            if wanted > sum(scene.beat is beat for scene in detail.scenes):
                yield Fault(f'scenes needs {wanted} with beat = "{beat}", as {a(detail.shape)}')
        for number, scene in enumerate(detail.scenes, 1):
            if scene.clues and len(scene.clues) != len(detail.suspects):
                yield Fault(f"scene {number} needs as many clues as there are suspects", True)


def _dangling(obstacle: Obstacle, within: str) -> Iterator[str]:
    """The things and mods that its approaches name, and that it does not have."""
    ways = {f"approach {number}": way for number, way in enumerate(obstacle.approaches, 1)}
    things = [thing.name for thing in obstacle.things]
    for name, way in (ways | {"fallback": obstacle.fallback}).items():
        if way and way.on and things and way.on not in things:
            guess = did_you_mean(way.on, things)
            yield f"{name}{within} is on {quoted(way.on)}, which is not in its things.{guess}"
        for mod in (way and way.against) or ():
            if mod not in obstacle.mods:
                guess = did_you_mean(mod, obstacle.mods)
                yield f"{name}{within} is against {quoted(mod)}, which is not in its mods.{guess}"
