"""Beats: earned by role-play and combos, capped by level, and gone when the session ends."""

import re
from typing import Annotated

from attrs import evolve

from lowband import (
    Arg,
    Board,
    Meter,
    Refusal,
    Text,
    Tone,
    Turn,
    crew,
    director,
    english,
    names,
    scenes,
)
from lowband_synthwave.heroes import Crewmate, Hero, Session, current, in_play
from lowband_synthwave.registry import GROOVE, plugin


def change(t: Turn, hero: Hero, why: str, *, spend: int = 0, earn: int = 0) -> None:
    hero = current(t, hero)
    steps = [hero.beats, hero.beats - spend] if spend else [hero.beats]
    new = min(hero.most_beats, steps[-1] + earn)
    shown = " -> ".join(map(str, [*steps, new] if new > steps[-1] else steps))
    why = why if spend or new > hero.beats else "as many as their level can hold"
    t.put(evolve(hero, beats=new))
    text = f"{hero.name}'s Beats {shown}: {why}."
    # At an obstacle the screen is short of room, and a Beat that comes straight back is no news.
    tone = Tone.QUIET if spend and new == hero.beats and director.standing(t) else Tone.CHANGE
    t.emit("beats", text, tone, name=hero.name, old=hero.beats, new=new)


def _speaker(board: Board, words: str, named: Hero | None, among: list[Hero]) -> Hero:
    """Whoever as= names, or else the words start with, or else the first of `among`."""
    opening = names.fold(words[: 2 * names.MAX_NAME])
    heroes = sorted(in_play(board), key=lambda hero: -len(hero.name))
    first = (h for h in heroes if re.match(rf"{re.escape(names.fold(h.name))}(?!\w)", opening))
    return named or next(first, None) or (among[0] if among else current(board, crew.acting(board)))


def _tell(t: Turn, hero: Hero, words: str) -> None:
    if words and names.fold(words) != names.fold(hero.name):
        t.emit("story", words, Tone.STORY)


def may_role_play(board: Board) -> bool:
    """With no GM to judge it, role-play earns the crew one Beat a scene."""
    return board.settings.gm or board.one(Session).role_played != board.one(scenes.Scene).serial


def role_play(t: Turn, why_not: str) -> None:
    if not may_role_play(t):
        t.refuse(why_not, "a combo against a foe, which also earns a Beat")
    t.put(evolve(t.one(Session), role_played=t.one(scenes.Scene).serial))


@plugin.command(GROOVE)
def beat(t: Turn, words: Text = "", *, as_: Crewmate | None = None) -> None:
    """Earn a Beat by role-play. Your words are saved as story.

    It goes to the hero whose name they start with, or to whoever is acting. Playing solo, the crew
    earns one a scene this way.
    /beat tears off both sleeves, then a third
    """
    hero = _speaker(t, words, as_, [])
    if not t.settings.gm and names.fold(words) in ("", names.fold(hero.name)):
        raise Refusal(f"Earn it! Say what happens, as in /beat {hero.name} tears off both sleeves")
    if hero.beats >= hero.most_beats:
        raise Refusal(
            f"{hero.name} holds {english.counted(hero.beats, 'Beat')}, and the most is one for each"
            " level, from level 3. Spend one with beats=1, or add as=NAME for another hero."
        )
    role_play(t, "Role-play has earned its Beat in this scene.")
    change(t, hero, "role-play", earn=1)
    _tell(t, hero, words)


def how_many(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", word):
        raise Refusal("Beats come in whole numbers from 0 up, as in beats=1.")
    return int(word)


Count = Annotated[int, Arg(lambda _, word: how_many(word))]


@plugin.command(GROOVE)
def beats(t: Turn, number: Count | None = None, *, as_: Crewmate | None = None) -> None:
    """Show everyone's Beats, or set a hero's as the GM.

    /beats
    /beats 2
    """
    if number is None:
        held = ", ".join(f"{hero.name} {hero.beats} of {hero.most_beats}" for hero in in_play(t))
        t.show(f"Beats: {held or 'nobody is in the crew'}.")
        t.hint("beats=N on a roll adds N dice. /intro, /beat and combos earn them.")
        return
    hero = as_ or current(t, crew.acting(t))
    if number > hero.most_beats:
        raise Refusal(f"{hero.name} holds at most {hero.most_beats}: one Beat for each level.")
    if not t.settings.gm:
        t.refuse("Beats are earned.", "/beat, /intro or a combo")
    t.put(evolve(hero, beats=number))
    text = f"{hero.name}'s Beats {hero.beats} -> {number}."
    t.change("beats", text, name=hero.name, old=hero.beats, new=number)


def unintroduced(board: Board) -> list[Hero]:
    return [hero for hero in in_play(board) if hero.id not in board.one(Session).introduced]


def _introduce(t: Turn, hero: Hero) -> None:
    session = t.one(Session)
    t.put(evolve(session, introduced=(*session.introduced, hero.id)))
    change(t, hero, "an introduction", earn=1)


@plugin.command(GROOVE)
def intro(t: Turn, words: Text = "", *, as_: Crewmate | None = None) -> None:
    """Introduce a hero at the start of a play session, for a Beat.

    It is the hero whose name your words start with, or the next who has not had one. Playing solo,
    the DJ introduces anyone you leave out.
    /intro slides in over the bonnet of somebody else's car
    """
    hero = _speaker(t, words, as_, unintroduced(t))
    if hero not in unintroduced(t):
        t.refuse(f"{hero.name} has had this session's introduction.", "/beat, or /session end")
    _introduce(t, hero)
    _tell(t, hero, words)


def roll_call(t: Turn) -> None:
    for hero in unintroduced(t):
        scope = director.scope(t, [hero.type], stand_ins=True, hero=hero.name)
        if line := scope.line("voice.intro"):
            t.emit("narration", line, Tone.VOICE)
        _introduce(t, hero)


@plugin.meters
def _meters(board: Board) -> dict[str, Meter]:
    """The crew's Beats read as one list on the toolbar, which the first hero's meter carries."""
    found = dict[str, Meter]()
    text = f"Beats {', '.join(f'{hero.name} {hero.beats}' for hero in in_play(board))}"
    for hero in in_play(board):
        state = "full" if hero.beats == hero.most_beats else "holding" if hero.beats else "empty"
        found[f"{hero.name}.beats"] = Meter(
            hero.beats, hero.most_beats, state, "" if found else text
        )
    return found
