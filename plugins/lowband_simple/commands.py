"""The commands that every simple game has."""

import re
from collections.abc import Mapping
from typing import Annotated

from attrs import evolve

from lowband import (
    CREW,
    PLAY,
    Arg,
    Attempt,
    Board,
    GameOptions,
    Mods,
    Plugin,
    Refusal,
    Takes,
    Text,
    Turn,
    checks,
    crew,
    director,
    english,
    one_of,
    roster,
    whole_number,
    within,
)
from lowband_simple import sheets
from lowband_simple.sheets import Character, book

shared = Plugin("simple")
Stat = Annotated[str, one_of("stat", lambda board: board.game.stats)]
Values = Annotated[
    Mapping[str, str],
    Arg(choices=lambda board: [*book(board).stats, *book(board).tracks], takes=Takes.GAME_OPTIONS),
]


def _stats(board: Board, given: Mapping[str, str]) -> dict[str, int]:
    rules = book(board)
    stats = {key: whole_number(word, key) for key, word in given.items() if key in rules.stats}
    for name, value in stats.items():
        within(value, rules.lowest, rules.highest, rules.labels[name])
    return stats


def _set_tracks(t: Turn, who: Character, given: Mapping[str, str]) -> None:
    for name, track in book(t).tracks.items():
        if word := given.get(name):
            character, value = Character.current(t, who), whole_number(word, name)
            if word[0] in "+-":
                value += character.tracks[name]
            else:
                within(value, 0, track.size, book(t).labels[name])
            sheets.set_track(t, character, name, value)


def _guided(t: Turn) -> tuple[str, dict[str, int]]:
    name, stats = roster.ask_name(t, "What are they called?", t.all(Character), "names.given"), {}
    for value in sorted(book(t).spread, reverse=True):
        left = {f"{s}: {', '.join(own)}": s for s, own in book(t).stats.items() if s not in stats}
        chosen = t.choose(f"Which is {value}?", left) if len(left) > 1 else next(iter(left))
        stats[left[chosen]] = value
    return name, stats


@shared.command(CREW)
def pc_add(t: Turn, name: Text = "", *, values: Values) -> None:
    """Make a character in one line, with STAT=N for each. Alone, it asks you step by step.

    The stats that you leave out get what is left of the game's spread, highest first.
    /pc add Wren
    """
    if not name and values:
        raise Refusal("Give the character a name, as in /pc add Wren, or type /pc add alone.")
    name, given = (name, _stats(t, values)) if name else _guided(t)
    spread = sorted(book(t).spread, reverse=True)
    for value in given.values():
        spread.remove(min(spread, key=lambda each: abs(each - value)))
    stats = {stat: given[stat] if stat in given else spread.pop(0) for stat in t.game.stats}
    sheets.join(t, roster.new_name(name, t.all(Character)), stats)
    _set_tracks(t, t.all(Character)[-1], values)


@shared.command(CREW)
def pc_set(t: Turn, who: crew.Named, *, values: Values) -> None:
    """Set stats or tracks with NAME=N. For a track, +N and -N move it.

    /pc set Wren health=-1
    """
    if not values:
        keys = english.listed((f"{key}=" for key in (*book(t).stats, *book(t).tracks)), "or")
        raise Refusal(f"Say what to set, with {keys}.")
    character = Character.current(t, who)
    for name, value in _stats(t, values).items():
        told = f"{who.name}'s {name}: {character.stats[name]} -> {value}."
        character = t.put(evolve(character, stats=character.stats | {name: value}))
        t.change("character", told, name=who.name)
    _set_tracks(t, character, values)


@shared.command(PLAY, rolls=True, aliases=["a"])
def act(
    t: Turn, actor: crew.Actor, stat: Stat, goal: Text = "", *, mods: Mods, options: GameOptions
) -> None:
    """Roll a stat for a goal. Each +mod is a step easier, and each -mod a step harder.

    side=yes keeps the roll apart from the director's obstacle.
    /act wits +lantern find the catch before the watch comes round
    """
    if rest := stat.split("-")[1:]:  # "spot hidden" is all the stat's name
        goal = re.sub(rf"(?i)^{' '.join(rest)}(\s+|$)", "", goal)
    director.improvise(t, Attempt(actor, stat, goal, mods=mods, as_typed=True, options=options))


@shared.command(PLAY)
def odds(t: Turn, actor: crew.Actor, stat: Stat, *, mods: Mods) -> None:
    """The exact odds of an /act, without rolling it.

    /odds wits -darkness
    """
    checks.show_odds(t, attempt := Attempt(actor, stat, "", mods=mods, as_typed=True))
    director.caveat(t, attempt)
