"""Making, describing and retiring characters."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, TypeVar

from attrs import evolve

from lowband import (
    CREW,
    D6,
    Board,
    Casting,
    Member,
    Refusal,
    Scope,
    Sheet,
    Text,
    Tone,
    Turn,
    cast,
    english,
    names,
    numbers,
    roster,
    wording,
)
from lowband_radiopunk import loadout
from lowband_radiopunk.characters import (
    KIT,
    Actor,
    Background,
    Character,
    Kind,
    Mod,
    Skillset,
    Stat,
    current,
    in_play,
)
from lowband_radiopunk.loadout import listed
from lowband_radiopunk.registry import WORDS, plugin

POINTS = 10
MAX_STAT = 4
S = TypeVar("S", bound=str)


class Method(StrEnum):
    POINTS = "points"
    RANDOM = "random"


def starting_gear(skillset: Skillset | None, keepsake: str = "personal item") -> tuple[Mod, ...]:
    own = (name for name, gear in WORDS["gear"].items() if gear.get("skillset") in (None, skillset))
    return (*(KIT[name] for name in own), Mod(keepsake, Kind.GEAR, stashed=True))


def rolled_stats(t: Turn) -> dict[str, int]:
    """Two dice for each stat in order: 1-2 counts 0, 3-4 counts 1 and 5-6 counts 2."""
    faces = {stat.value: t.throw(2, D6, stat.title()) for stat in Stat}
    stats = {stat: sum((face - 1) // 2 for face in pair) for stat, pair in faces.items()}
    shown = (f"{stat.title()} [{a} {b}] = {stats[stat]}" for stat, (a, b) in faces.items())
    t.emit("roll", "  ".join(shown), Tone.DICE, stats=stats)
    return stats


def _suited(t: Turn, skillset: Skillset) -> dict[str, int]:
    suited, others = WORDS["ready"]["suited"][skillset], t.deal(t.pick(WORDS["ready"]["others"]))
    return {stat.value: 2 if stat == suited else others.pop(0) for stat in Stat}


def _checked(t: Turn, values: list[int]) -> dict[str, int]:
    if not all(0 <= value <= MAX_STAT for value in values):
        raise Refusal(f"Each stat runs from 0 to {MAX_STAT}.")
    if sum(values) != POINTS:
        reason = f"Stats must total exactly {POINTS}, and these make {sum(values)}."
        t.refuse(reason, "another spread, or stats=random")
    return dict(zip(map(str, Stat), values, strict=True))


def _stat_line(character: Character) -> str:
    def shown(stat: Stat) -> str:
        now, whole = loadout.value(character, stat), character.stats[stat]
        return f"{now} (of {whole})" if now != whole else str(now)

    return wording.stats({stat.title(): shown(stat) for stat in Stat})


def _join(t: Turn, c: Character) -> Character:
    joins = f"{c.name}, {c.headline}, joins the crew."
    return roster.introduce(t, c, joins, _stat_line(c), wording.line(c.bio, c.style))


def connect(t: Turn, character: Character, who: str, how: str) -> None:
    told = f"{who}, {how}" if how else who
    character = t.put(evolve(character, connections=(*character.connections, told)))
    known = [figure.name for figure in t.all(cast.Figure)] + [c.name for c in t.all(Character)]
    if names.fold(who) not in map(names.fold, known):
        tie = f", and {how[4:]}" if how.startswith("who ") else how and f": {how}"
        note = f"Close to {character.name}{tie}."
        friend = t.add(cast.Figure(who, stance=cast.Stance.FRIEND, note=note))
        t.put(evolve(character, friends=(*character.friends, friend.id)))
    # A drawn connection speaks to the character: "who taught you to solder".
    subject = "You" if re.search(r"\byour?\b", how) else character.name
    text = f"{subject} can count on {english.sentence(told)}"
    t.emit("connection", text, character=character.name, name=who)


def _five_numbers(t: Turn, reply: str) -> dict[str, int]:
    """In order, or each after the name of its stat."""
    values, words = re.findall(r"-?[0-9]", reply), re.findall(r"[^\W\d]+", reply)
    order = [names.match(word, Stat, "stat") for word in words] or list(Stat)
    if len(values) != len(Stat) or sorted(order) != sorted(Stat):
        raise Refusal("Give five numbers from 0 to 4 that total 10, as in 1 2 3 2 2.")
    return _checked(t, [int(values[order.index(stat)]) for stat in Stat])


def _meanings(options: Iterable[S]) -> dict[str, S]:
    return {f"{option}: {WORDS['options'][option]}": option for option in options}


def _guided(t: Turn) -> None:
    name = roster.ask_name(t, "What is your handle?", in_play(t))
    if t.choose_from("How do you want your stats?", _meanings(["share", "roll"])) == "roll":
        stats = rolled_stats(t)
    else:
        lines = (meaning.capitalize() for meaning in _meanings(Stat))
        prompt = "\n".join([*lines, "Five numbers in that order, from 0 to 4, that total 10."])
        stats = t.ask(prompt, "2 2 2 2 2", lambda reply: _five_numbers(t, reply))
    background = t.choose_from("What were you before?", _meanings(Background))
    skillset = t.choose_from("What is your skillset?", _meanings(Skillset))
    scope = Scope(t, flags=[background])
    bio = t.ask("Your story so far, in a line.", scope.line("crew.bio"), str)
    style = t.ask("What do people notice first?", scope.line("crew.style"), str)
    keepsake = t.ask("A personal item.", scope.draw("crew.keepsake").text, names.new_name)
    suggested = f"{scope.draw('names.given').text}, who {scope.draw('crew.bond').text}"
    friend = t.ask("Someone outside the crew that you trust.", suggested, _connection)
    gear = starting_gear(skillset, keepsake)
    character = Character(name, stats, background, skillset, gear, bio, style)
    connect(t, _join(t, loadout.packed(character)), *friend)


def _connection(text: str) -> tuple[str, str]:
    who, _, how = text.partition(",")
    return names.new_name(who), how.strip().removesuffix(".")


@plugin.command(CREW, rolls=True)
def pc_add(
    t: Turn,
    name: Text = "",
    *,
    given: Annotated[dict[str, int], numbers(Stat)],
    stats: Method = Method.POINTS,
    background: Background | None = None,
    skillset: Skillset | None = None,
) -> None:
    """Make a character in one line. Alone, it asks you step by step.

    Stats run from 0 to 4 and total 10, unless they are rolled. Starting gear waits in the stash.
    /pc add Vex body=1 tech=3 background=wanderer skillset=wizard
    /pc add Kettle stats=random background=outcast skillset=muscle
    """
    values = [given.get(stat, 2) for stat in Stat]
    typed = values != [2] * 5
    if not name and (typed or background or skillset or stats is Method.RANDOM):
        raise Refusal("Give the character a name, as in /pc add Vex, or type /pc add alone.")
    if typed and stats is Method.RANDOM:
        raise Refusal("Either give the stats or roll them with stats=random, but not both.")
    if not name:
        _guided(t)
        return
    name = roster.new_name(name, in_play(t))
    spread = rolled_stats(t) if stats is Method.RANDOM else _checked(t, values)
    _join(t, Character(name, spread, background, skillset, starting_gear(skillset)))


@plugin.command(CREW)
def pc_connect(t: Turn, actor: Actor, who: Text) -> None:
    """Note a connection. Someone outside the crew joins the cast as a friend.

    /pc connect Dace, my sister's ex
    """
    connect(t, actor, *_connection(who))


def retire(t: Turn, member: Member, how: str = "", *, dead: bool = False) -> None:
    character = current(t, member)
    for figure in cast.active(t, cast.Sort.PERSON, cast.Stance.FRIEND):
        if figure.id in character.friends:
            t.put(evolve(figure, kept=False))  # The director may now let them fade.
    told = f"{character.name} is lethally wounded." if dead else ""
    roster.retire(t, character, how, told=told, dead=dead)


def _written_out(characters: Iterable[Character]) -> list[Sheet]:
    sheets = []
    for c in characters:
        rows = {"Stats": str(_stat_line(c)), "Carrying": loadout.carrying(c)}
        rows["Stash"] = listed(c.stash)
        rows |= {row: listed(c.has(Kind(kind))) for row, kind in WORDS["rows"].items()}
        rows |= {"Bio": c.bio, "Style": c.style, "Manner": c.personality}
        sheets.append(Sheet(c.name, c.headline, rows | {"Knows": "; ".join(c.connections)}))
    return sheets


@plugin.sheets
def _sheets(board: Board) -> list[Sheet]:
    return board.digest(Character, _written_out)  # Each screen at the table asks for them.


@plugin.part
class RadioPunkCasting(Casting):
    options = ("stats",)
    pages = ("bio", "style", "personality", "name")
    retire = staticmethod(retire)

    def limits(self, board: Board, member: Member) -> Mapping[str, tuple[int, int]]:
        return {f"stats.{stat}": (0, MAX_STAT) for stat in Stat}

    def ready_made(self, t: Turn, name: str, options: Mapping[str, str]) -> None:
        method = names.match(options.get("stats", Method.POINTS), Method, "method")
        name = roster.new_name(name or roster.handle(t), in_play(t))
        background, skillset = t.pick(list(Background)), t.pick(list(Skillset))
        stats = rolled_stats(t) if method is Method.RANDOM else _suited(t, skillset)
        scope = Scope(t, flags=[background], avoid=cast.taken_names(t))
        gear = starting_gear(skillset, scope.draw("crew.keepsake").text)
        bio, style = scope.line("crew.bio"), scope.line("crew.style")
        character = Character(name, stats, background, skillset, gear, bio, style)
        character = _join(t, loadout.packed(character))
        connect(t, character, scope.draw("names.given").text, f"who {scope.draw('crew.bond').text}")
