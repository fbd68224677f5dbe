"""Ways past an obstacle: those that are written, general ones, and those that a fact opens."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve, fields

from lowband.core.board import Board
from lowband.core.game import Game, Stake, Theme
from lowband.core.names import fold
from lowband.core.turn import Turn
from lowband.director import contract
from lowband.director.records import PREDICAMENT, Beat, Briefing, Challenge, Mission, Site, Way
from lowband.story import acts, cast, facts, knowledge, lexicon, nouns
from lowband.story.cast import Stance
from lowband.story.facts import Fact
from lowband.story.shapes import Approach, Effect, Obstacle, Thing, Use
from lowband.story.themes import BEINGS, Kind
from lowband.tables.drawing import Drawn, NoRow, Scope
from lowband.tables.rows import Row, holds, shelf_of

__all__ = [
    "PREDICAMENT", "drawn", "effect", "general", "in_full", "is_friend", "line", "listed", "opened",
    "playable", "row", "same", "target", "tells", "things_in", "told", "unlike",
]  # fmt: skip

WAYS = 3
THINGS = 4
_SPOKEN = (Theme.TALK, Theme.TRICK)


def things_in(obstacle: Obstacle, text: str = "") -> tuple[Thing, ...]:
    """Where none are written: its foes, then what its text and its ways speak of."""
    if obstacle.things:
        return obstacle.things
    foes = [nouns.thing_called(re.findall(r"[^\s\d]+", foe) or ["foe"]) for foe in obstacle.foes]
    foes = [evolve(foe, kind=Kind.PERSON) if foe.kind is Kind.OBJECT else foe for foe in foes]
    spoken_of = nouns.things_told(". ".join([text, *(way.do for way in obstacle.approaches)]))
    found = {thing.name: thing for thing in (*foes, *spoken_of)}
    # A ladder that is only mentioned is not what stands in the way.
    is_vague = all(thing.kind is Kind.OBJECT for thing in [*found.values()][:1])
    return (*[PREDICAMENT] * is_vague, *found.values())[:THINGS]


def target(things: Sequence[Thing], name: str = "") -> Thing:
    named = (thing for thing in things if thing.name == name)
    return next(named, None) or (things[0] if things else PREDICAMENT)


def is_friend(board: Board, thing: Thing) -> bool:
    """Someone who is on the crew's side, or is to be rescued, and so is never the opposition."""
    briefing = board.get(Briefing)
    dear = [x.short for x in cast.active(board, cast.Sort.PERSON, Stance.FRIEND, Stance.ALLY)]
    dear += [briefing.values.get("prize", "")] if briefing else []
    by_role = not nouns.classes("friendly").isdisjoint(f"{thing.name} {thing.aka}".split())
    return thing.kind in BEINGS and (by_role or thing.name in dear)


def _stat_for(game: Game, theme: Theme) -> str:
    """In a game with no `themes`, the stat that this theme's acts point to."""
    said = " ".join(act.name for act in acts.acts().values() if act.theme is theme)
    return next(iter(lexicon.ranked(said, game.lexicon)), game.stats[0])


def _stat(board: Board, way: Approach, theme: Theme) -> tuple[str, tuple[str, ...]]:
    """What is rolled and what helps. An approach written for other rules goes by its theme."""
    game = board.game
    if way.stat in game.stats:
        return way.stat, way.helps
    settled = theme in game.themes and {*game.themes.values()} >= {*game.stats}
    worded = [] if settled else lexicon.ranked(way.do, game.lexicon)
    stat = game.themes.get(theme) or next(iter(worded), "") or _stat_for(game, theme)
    skills = [skill for skill in worded[:2] if skill not in game.themes.values()]
    return stat, (*way.helps, *lexicon.cued(way.do, game.lexicon), *skills * bool(game.themes))


def playable(board: Board, written: Approach, **more: Any) -> Way:
    """With a default for each tag that it lacks."""
    theme = written.theme or acts.theme_of(written.do) or Theme.STUDY
    stat, helps = _stat(board, written, theme)
    did = written.did or f"managed to {written.do[:1].lower()}{written.do[1:].rstrip('.')}"
    given = {each.name: getattr(written, each.name) for each in fields(Approach)}
    return evolve(Way(**given), theme=theme, stat=stat, helps=helps, did=did, **more)


def _about(t: Turn, thing: Thing, *flags: str, **values: str) -> Scope:
    return knowledge.scope(t, [thing.kind, *flags], stand_ins=False, target=thing.name, **values)


def _one_of(scope: Scope, name: str, *wanted: Callable[[Row], bool]) -> Drawn:
    """A row that passes the first test that any does. `core` has what a setting's table lacks."""
    contract.table(scope, name)
    tries = [(table, test) for test in wanted or [bool] for table in (name, f"core/{name}")]
    for table, test in tries:
        with suppress(NoRow):
            found = scope.peek(table, where=test)
            return scope.take(table, found.row.key, found.scope.values) or found
    raise NoRow(f"No row of {name} can come up here. /veil shows what is ruled out.")


def _asks_for(flag: str) -> Callable[[Row], bool]:
    return lambda row: any(flag in either.split("|") for either in row.when)


def _through(t: Turn, thing: Thing) -> str:
    """What an act achieves, where that is more than getting past what it acted on."""
    challenge, path, briefing = t.get(Challenge), t.one(Site).path, t.get(Briefing)
    beat = challenge.beat if challenge else path[-1].beat if path else Beat.APPROACH
    main = target(challenge.things) if challenge and challenge.things else thing
    shape = briefing.shape if briefing and not t.one(Mission).shape.travels else "travels"
    is_direct = main.name == thing.name or is_friend(t, main)
    flags = (beat, shape, "direct" if is_direct else "indirect")
    scope = _about(t, main, *flags)
    rows = scope.eligible(contract.table(scope, "effects.through"))
    return _one_of(scope, "effects.through").text if rows else ""


def _way(t: Turn, row: Drawn, thing: Thing, fully: Mapping[str, str] = {}, **more: Any) -> Way:
    written, then = row.scope.fill_all(row.row.detail), _through(t, thing)
    if fully:
        more["bare"] = f"{written.success} {then}".strip()
        row.scope.values |= fully
        written = evolve(row.scope.fill_all(row.row.detail), cost=written.cost)
    success, cost = (f"{told} {then}".strip() for told in (written.success, written.cost))
    return playable(
        t, evolve(written, do=row.text, on=thing.name, success=success, cost=cost), **more
    )


def drawn(t: Turn, table: str, thing: Thing, *flags: str, **values: str) -> Way:
    """Earlier flags are the more specific."""
    return in_full(t, table, thing, flags, values, {})


def in_full(
    t: Turn,
    table: str,
    thing: Thing,
    flags: Sequence[str],
    values: Mapping[str, str],
    fully: Mapping[str, str],
) -> Way:
    """`fully` has the values with the player's stakes, which only a cost leaves out."""
    scope = _about(t, thing, *flags, **values)
    return _way(t, _one_of(scope, table, *map(_asks_for, flags), bool), thing, fully)


def general(t: Turn, thing: Thing, themes: Collection[Theme] = tuple(Theme), **more: Any) -> Way:
    """A way of one of these themes that fits anything of this kind, and names it."""
    challenge = t.get(Challenge)
    offered = {way.do for way in challenge.approaches} if challenge else set()
    scope = _about(t, thing)

    def fits(row: Row) -> bool:
        return row.detail.theme in themes and scope.fill(row.text) not in offered

    table = "predicaments" if thing == PREDICAMENT else "ways"
    return _way(t, _one_of(scope, table, fits, bool), thing, **more)


def _flags(thing: Thing, named: bool) -> list[str]:
    """A machine that wants something can be dealt with as a person."""
    talks = thing.wants and thing.kind is Kind.MACHINE
    return [thing.kind, "idea", *["named"] * named, *[Kind.PERSON] * bool(talks)]


def tells(board: Board, act: str, thing: Thing, named: bool = False) -> bool:
    """Whether the act can be done to such a thing at all."""
    table, flags = shelf_of(board.rules).get("core/ways"), frozenset(_flags(thing, named))
    return (
        any(row.detail.act == act and holds(row.when, flags) for row in table.rows)
        if table
        else False
    )


def told(t: Turn, act: str, thing: Thing, named: bool, stake: Stake | None = None) -> Way:
    """The act done to this thing. The most specific row comes first."""

    def fits(*tests: Callable[[Row], bool]) -> Callable[[Row], bool]:
        return lambda row: row.detail.act == act and all(test(row) for test in tests)

    speaks = Kind.PERSON in _flags(thing, named) and acts.acts()[act].theme in _SPOKEN
    own = _asks_for(Kind.PERSON if speaks else thing.kind)
    staked = fits(lambda row: row.detail.stake is stake)
    best = [fits(_asks_for("named")), fits(own, staked), fits(own), fits()]
    return _way(t, _one_of(_about(t, thing, *_flags(thing, named)), "ways", *best), thing)


def listed(t: Turn, obstacle: Obstacle) -> list[Way]:
    ways = [playable(t, written) for written in obstacle.approaches]
    while not obstacle.approaches and len(ways) < WAYS:
        ways.append(general(t, target(things_in(obstacle)), unlike(t, ways)))
    return ways


def unlike(board: Board, ways: Sequence[Way]) -> list[Theme]:
    """Themes that these do not use, and that roll something else where the game allows."""
    unused = [theme for theme in Theme if all(way.theme is not theme for way in ways)]
    rolled = {way.stat for way in ways}
    return [theme for theme in unused if board.game.themes.get(theme) not in rolled] or unused


def effect(t: Turn, table: str, thing: Thing, *flags: str) -> Effect:
    """A gain or mark for a way that has none written. Earlier flags are the more specific."""
    flags = ("anyhow", *flags[-1:]) if thing == PREDICAMENT else flags
    scope, taken = _about(t, thing, *flags), {fact.name for fact in t.all(Fact)}

    def new(row: Row) -> bool:
        return row.detail.name not in taken

    def asking(flag: str) -> Callable[[Row], bool]:
        return lambda row: new(row) and _asks_for(flag)(row)

    row = _one_of(scope, table, *map(asking, flags[:-1]), new, bool)
    found: Effect = row.scope.fill_all(row.row.detail)
    return evolve(found, text=row.text)


def line(t: Turn, table: str, thing: Thing, *flags: str, **values: str) -> str:
    return _about(t, thing, *flags, **values).line(table)


def row(
    t: Turn,
    table: str,
    thing: Thing,
    wanted: Sequence[str],
    better: Callable[[Row], bool],
    *flags: str,
    **values: str,
) -> Drawn:
    """One that asks for the first of `wanted` that any does, and passes `better` if it can."""

    def tests(flag: str) -> list[Callable[[Row], bool]]:
        asks = _asks_for(flag)
        return [lambda each: asks(each) and better(each), asks]

    tried = [test for flag in wanted for test in tests(flag)] or [lambda _: False]
    return _one_of(_about(t, thing, *wanted, *flags, **values), table, *tried)


def opened(
    t: Turn, uses: Sequence[Use], scope: Scope, things: Sequence[Thing], *, rolled: bool = False
) -> list[Way]:
    """The way that a held fact opens here, if one does. The oldest fact goes first."""
    for fact in facts.held(t):
        if use := next((use for use in uses if use.sort is fact.sort), None):
            scope.values["fact"] = fact.the
            way = _helped if rolled else _spending
            return [way(t, scope.fill_all(use), fact, target(things))]
    return []


def _helped(t: Turn, use: Use, fact: Fact, thing: Thing) -> Way:
    """Where nothing is sure, the fact makes its way easier and clear of the obstacle's mods."""
    scope = _about(t, thing, fact.sort, fact=fact.the, do=use.do, done=use.success)
    row = _one_of(scope, "effects.utmost")
    did = _one_of(scope, "effects.spent").text
    written = evolve(row.scope.fill_all(row.row.detail), do=row.text, theme=use.theme, did=did)
    return playable(t, written, against=(), edge=(fact.mod,), because=(fact.id,))


def _spending(t: Turn, use: Use, fact: Fact, thing: Thing) -> Way:
    """It cannot fail: the risk was run when the fact was won."""
    did = _one_of(_about(t, thing, fact.sort, fact=fact.the), "effects.spent").text
    written = Approach(use.do, "", Stake.TROUBLE, use.success, "", "", theme=use.theme, did=did)
    return playable(t, written, against=(), spends=fact.id, because=(fact.id,))


def same(one: Approach, words: str) -> bool:
    return fold(one.do) == fold(words)
