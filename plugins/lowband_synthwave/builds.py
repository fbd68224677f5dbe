"""What each level has to spend, and levelling up. The pace of solo play is Lowband's own."""

import re
from collections.abc import Callable, Sequence
from itertools import cycle

from attrs import evolve

from lowband import CREW, Board, Refusal, Turn, crew, english
from lowband_synthwave import combos
from lowband_synthwave.heroes import (
    FIRST_LEVEL,
    LAST_LEVEL,
    STRENGTHS,
    Crewmate,
    Hero,
    Stat,
    Stats,
    Type,
    TypedStats,
    current,
    in_play,
)
from lowband_synthwave.registry import plugin

MINIMUM = 2  # in each of a type's strengths


def points(level: int) -> int:
    """Each level brings as many points as its number."""
    return level * (level + 1) // 2


def spent(stats: Stats) -> int:
    return sum(stats.values()) - len(Stat)


def minimums(type_: Type) -> dict[str, int]:
    return {stat.value: MINIMUM if stat in STRENGTHS[type_] else 1 for stat in Stat}


def check_build(t: Turn, type_: Type, level: int, stats: Stats) -> None:
    if not 1 <= level <= LAST_LEVEL:
        raise Refusal(f"Heroes run from level {FIRST_LEVEL} to level {LAST_LEVEL}.")
    if level < FIRST_LEVEL:
        t.refuse(f"Heroes begin at level {FIRST_LEVEL}.", f"level={FIRST_LEVEL} or more")
    for stat in Stat:
        name, value = stat.title(), stats[stat]
        if value < 1:
            raise Refusal(f"Every stat starts at 1, so {name} cannot be {value}.")
        if value > 2 * level:
            reason = f"A stat's maximum is double the level, so {name} stops at {2 * level}."
            t.refuse(reason, f"{stat}={2 * level} or less")
        if value < minimums(type_)[stat]:
            both = " and ".join(f"{each.title()} {MINIMUM}" for each in STRENGTHS[type_])
            reason = f"A {type_.title()} has a minimum of {both}, and this has {name} {value}."
            t.refuse(reason, f"{stat}={MINIMUM} or more, or another type")
    if spent(stats) != points(level):
        t.refuse(
            f"Level {level} has {english.counted(points(level), 'point')} to spend on stats that"
            f" start at 1, and these spend {spent(stats)}.",
            f"four stats that total {points(level) + len(Stat)}",
        )


def grown(stats: Stats, level: int, favourites: Sequence[str]) -> dict[str, int]:
    """The stats with the level's points spent, most of them on the first favourites."""
    new, turns = dict(stats), cycle((0, 1, 2, 0, 1, 3))
    while spent(new) < points(level):
        stat = favourites[next(turns)]
        new[stat] += new[stat] < 2 * level
    return new


def wins_needed(hero: Hero) -> int:
    return hero.level - 1


def due(board: Board) -> list[Hero]:
    return [h for h in in_play(board) if h.wins >= wins_needed(h) and h.level < LAST_LEVEL]


def count_win(t: Turn) -> None:
    rising = [hero for hero in in_play(t) if hero.level < LAST_LEVEL]
    for hero in rising:
        t.put(evolve(hero, wins=hero.wins + 1))
    if rising:
        told = (f"{h.name} {h.wins} -> {h.wins + 1} of {wins_needed(h)}" for h in rising)
        wins = {hero.name: hero.wins + 1 for hero in rising}
        t.change("wins", f"Wins towards a level: {', '.join(told)}.", wins=wins)
    if ready := due(t):
        t.hint(f"LEVEL UP for {english.listed(h.name for h in ready)}! Type /level up")


def ask_stats(
    t: Turn, lead: str, level: int, default: Stats, check: Callable[[Stats], None]
) -> dict[str, int]:
    total, example = points(level) + len(Stat), " ".join(str(default[stat]) for stat in Stat)

    def read(reply: str) -> dict[str, int] | None:
        if not (values := re.findall(r"-?[0-9]{1,4}", reply)):
            return None
        if len(values) != len(Stat):
            raise Refusal(f"Give four numbers that total {total}, as in {example}.")
        labels = re.findall("|".join(Stat), reply.lower())
        order = labels if sorted(labels) == sorted(Stat) else list(map(str, Stat))
        typed = dict(zip(order, map(int, values), strict=True))
        check(typed)
        return {stat.value: typed[stat] for stat in Stat}

    prompt = f"{lead} Volume, Break, Hack and Core: four numbers that total {total}."
    return t.ask(prompt, example, read)


def _raise(t: Turn, hero: Hero, typed: Stats, listed: str) -> None:
    level, old = hero.level + 1, hero.stats
    if level > LAST_LEVEL:
        raise Refusal(
            f"Level {hero.level} is the top: the next has more points than stats can hold."
        )
    if not t.settings.gm and t.settings.director and hero not in due(t):
        needs = f"Level {level} takes {wins_needed(hero)} won missions"
        t.refuse(f"{needs}, and {hero.name} has {hero.wins}.", "/next")

    def check(stats: Stats) -> None:
        for stat in (stat for stat in Stat if stats[stat] < old[stat]):
            has = f"{hero.name} has {stat.title()} {old[stat]}"
            raise Refusal(f"Stats never go down, and {has}. Give each stat's new value.")
        check_build(t, hero.type, level, stats)

    if typed:
        check(stats := old | dict(typed))
    else:
        lead = f"{hero.name} reaches level {level}, from {' '.join(str(old[s]) for s in Stat)}."
        favourites = sorted(old, key=lambda stat: -old[stat])
        stats = ask_stats(t, lead, level, grown(old, level, favourites), check)
    risen = evolve(hero, level=level, stats=stats, wins=max(0, hero.wins - wins_needed(hero)))
    risen = combos.with_listed(risen, listed)
    risen = t.put(risen if typed else combos.with_chosen(t, risen))
    raised = (f", {s.title()} {old[s]} -> {stats[s]}" for s in Stat if stats[s] > old[s])
    text = f"LEVEL UP! {hero.name}: level {hero.level} -> {level}{''.join(raised)}."
    t.change("level", text, name=hero.name, level=level)
    combos.tell_learned(t, hero, risen)
    combos.remind(t, risen)


@plugin.command(CREW)
def level_up(
    t: Turn,
    hero: Crewmate | None = None,
    *,
    as_: Crewmate | None = None,
    typed: TypedStats,
    combos: str = "",
) -> None:
    """Gain a level, and as many points as its number. Give the new values, or it asks.

    Playing solo, a hero needs 2 won missions for level 4, then 3 more for level 5, and so on.
    Alone, it takes everyone who is due.
    /level up
    /level up volume=5 core=5 combos=bass-drop,group-hug
    """
    named = hero or as_
    heroes = [named] if named else due(t) or [current(t, crew.acting(t))]
    for each in heroes[:1] if typed or combos else heroes:
        _raise(t, each, typed, combos)
