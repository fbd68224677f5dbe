"""A game's file, read and checked. Each fault names its key and the fix."""

import re
import tomllib
from collections.abc import Collection
from enum import StrEnum
from typing import Any, TypeVar

from attrs import frozen

from lowband import Refusal, Stake, Theme, dice, english, names, quoted

MAX_BYTES, MAX_NAMES, MAX_VALUE, MAX_POOL = 100_000, 20, 1_000, 30
TAKEN = ("as", "dice", "hidden", "side", "name", "vs")  # a line's own keys
_PARTS = ("title", "about", "setting", "stats", "sheet", "tracks", "stakes", "roll")
T = TypeVar("T")
_SAID = {str: "text in quotes", int: "a whole number", list: "a list in [ ]", dict: "a [section]"}


class Mechanic(StrEnum):
    TOTAL = "total"
    UNDER = "under"
    BEST = "best"
    SUCCESSES = "successes"
    CHALLENGE = "challenge"


EXAMPLES = {
    Mechanic.TOTAL: "success = 10",
    Mechanic.UNDER: "success = 0",
    Mechanic.BEST: "success = 6",
    Mechanic.SUCCESSES: "success = 2",
    Mechanic.CHALLENGE: "success = 2",
}


@frozen
class Track:
    size: int
    empty: str  # what a character is when it runs out


@frozen
class Rulebook:
    title: str
    about: str
    setting: str
    stats: dict[str, tuple[Theme, ...]]
    spread: tuple[int, ...]
    lowest: int
    highest: int
    tracks: dict[str, Track]
    stakes: dict[Stake, tuple[str, int]]  # the track that each costs, and how much
    mechanic: Mechanic
    dice: str
    step: int
    success: int
    cost: int | None
    hit: int
    challenge: str
    labels: dict[str, str]  # each stat and track as the file spells it


def _typed(name: str) -> str:
    """A stat or a track as it stands in a line: Spot Hidden is spot-hidden."""
    return names.slug(name.replace("_", " "))


def _label(name: str) -> str:
    return name.replace("_", " ").title() if name.islower() else name.replace("_", " ")


class _Section:
    """One part of the file. Whatever is left unread in it is a mistake."""

    def __init__(self, where: str, path: str, values: dict[str, Any]) -> None:
        self.where, self.path, self.values, self.asked = where, path, values, list[str]()

    def fault(self, key: str, problem: str) -> Refusal:
        stop = "" if problem.endswith("?") else "."
        return Refusal(f"{self.where}: {f'{self.path}.{key}'.strip('.')} {problem}{stop}")

    def get(self, key: str, kind: type[T], example: str, default: T | None = None) -> T:
        self.asked.append(key)
        if key not in self.values and default is None:
            spare = [each for each in self.values if each not in (*self.asked, *_PARTS)]
            near = names.nearest(key, spare)
            fix = f"Is {near} meant to be {key}?" if near else f"Add it, as in {example}"
            raise self.fault(key, f"is missing. {fix}")
        value = self.values.get(key, default)
        if type(value) is not kind:
            raise self.fault(key, f"must be {_SAID[kind]}, as in {example}")
        if isinstance(value, int) and abs(value) > MAX_VALUE:
            raise self.fault(key, f"must be from -{MAX_VALUE} to {MAX_VALUE}")
        return value

    def section(self, key: str, needed: bool = True) -> "_Section":
        values = self.get(key, dict, f"[{key}]", None if needed else {})
        return _Section(self.where, f"{self.path}.{key}".strip("."), values)

    def one_of(self, key: str, word: object, known: Collection[str]) -> str:
        if not isinstance(word, str) or _typed(word) not in known:
            choices = english.listed(known, "or") or "a track from [tracks], once there is one"
            raise self.fault(key, f"cannot be {quoted(str(word))}. Choose from {choices}")
        return _typed(word)

    def names(self) -> list[str]:
        """Its keys, which players will type."""
        for key in self.values:
            if not re.fullmatch(r"[a-z][a-z-]{1,19}", _typed(key)) or _typed(key) in TAKEN:
                others = english.listed(TAKEN, "or")
                raise self.fault(key, f"must be 2 to 20 letters, with any spaces, and not {others}")
        if len(set(map(_typed, self.values))) < len(self.values):
            raise self.fault("", "has the same name twice. Keep one")
        if len(self.values) > MAX_NAMES:
            raise self.fault("", f"has over {MAX_NAMES} entries. Keep the ones that are used")
        return list(self.values)

    def finish(self) -> None:
        for key in (key for key in self.values if key not in self.asked):
            guess = names.did_you_mean(key, self.asked) or " Remove it"
            raise self.fault(
                key, f"is not used here, where the keys are {english.listed(self.asked)}.{guess}"
            )


def _stats(stats: _Section) -> dict[str, tuple[Theme, ...]]:
    themes = list(map(str, Theme))
    found = {
        _typed(key): tuple(
            Theme(stats.one_of(key, word, themes))
            for word in stats.get(key, list, f'{key} = ["force", "fight"]')
        )
        for key in stats.names()
    }
    served = [theme for own in found.values() for theme in own]
    if unserved := [theme for theme in themes if theme not in served]:
        raise stats.fault(
            "", f"has no stat for {english.listed(unserved)}. Add each to a stat's list"
        )
    if twice := next((theme for theme in themes if served.count(Theme(theme)) > 1), None):
        raise stats.fault("", f"gives {twice} to two stats. Keep it under one")
    return found


def _numbers(
    sheet: _Section, key: str, count: int, example: str, default: list[int] | None
) -> list[int]:
    values = sheet.get(key, list, example, default)
    if len(values) != count or any(type(n) is not int or abs(n) > MAX_VALUE for n in values):
        raise sheet.fault(key, f"must be {count} whole numbers, as in {example}")
    return values


def _tracks(tracks: _Section, stats: Collection[str]) -> dict[str, Track]:
    found = {}
    for key in tracks.names():
        tracks.get(key, dict, f'{key} = {{ max = 5, empty = "badly hurt" }}')
        track = tracks.section(key)
        size = track.get("max", int, "max = 5")
        found[_typed(key)] = Track(size, track.get("empty", str, 'empty = "hurt"', f"out of {key}"))
        track.finish()
        if size < 1 or _typed(key) in stats:
            raise tracks.fault(key, "needs a max of 1 or more, and a name that no stat has")
    return found


def _stakes(stakes: _Section, tracks: Collection[str]) -> dict[Stake, tuple[str, int]]:
    found = {}
    for key in stakes.values:
        stake = Stake(stakes.one_of(key, key, ("wound", "gear", "hitch", "strike")))
        stakes.get(key, dict, f'{key} = {{ track = "health", costs = 1 }}')
        cost = stakes.section(key)
        track = cost.one_of("track", cost.get("track", str, 'track = "health"'), tracks)
        found[stake] = track, cost.get("costs", int, "costs = 1", 1)
        cost.finish()
        if found[stake][1] < 1:
            raise cost.fault("costs", "must be 1 or more")
    return found


def _dice(roll: _Section, key: str, example: str, *, alike: bool = False, one: bool = False) -> str:
    text = roll.get(key, str, f'{key} = "{example}"').lower().replace(" ", "")
    if alike and not re.fullmatch(rf"{'1?' if one else '[1-5]'}d([2-9]|[1-9][0-9]|100)", text):
        wanted = "one die, since the stat says how many" if one else "up to five dice of one kind"
        raise roll.fault(key, f'must be {wanted}, as in {key} = "{example}"')
    try:
        dice.chances(dice.parse(text))
    except Refusal as refusal:
        raise roll.fault(key, f"cannot be rolled: {str(refusal).rstrip('.')}") from refusal
    return text


def read(text: str, where: str) -> Rulebook:
    if len(text) > MAX_BYTES:
        raise Refusal(f"{where} is over {MAX_BYTES:,} characters, so it is not a game's file.")
    try:
        top = _Section(where, "", tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        fix = 'Put quotes round text, as in dice = "2d6", and a name with a space or an accent.'
        fix += " Give no key twice."
        if "\xa0" in text or "```" in text:
            fix = "Take out the ``` lines and no-break spaces that came with a paste."
        elif re.search(r"= *\[? *[“‘]", text):
            fix = 'Use straight quotes (").'
        raise Refusal(f"{where} is not valid TOML: {error}. {fix}") from error
    title = top.get("title", str, 'title = "My Game"').strip()
    if not title:
        raise top.fault("title", "is empty. Give the game a name")
    about = top.get("about", str, 'about = "One line."', "")
    setting = top.get("setting", str, 'setting = "fantasy"', "")
    stats, sheet, roll = _stats(top.section("stats")), top.section("sheet"), top.section("roll")
    spread = _numbers(sheet, "spread", len(stats), f"spread = {[1] * len(stats)}", None)
    lowest, highest = _numbers(sheet, "range", 2, "range = [0, 3]", [min(spread), max(spread)])
    if not lowest <= min(spread) <= max(spread) <= highest:
        raise sheet.fault(
            "range", f"must take in the spread, as in range = {[min(spread), max(spread)]}"
        )
    tracks = _tracks(top.section("tracks", False), stats)
    stakes = _stakes(top.section("stakes", False), tracks)
    named = roll.get("mechanic", str, 'mechanic = "total"')
    mechanic = Mechanic(roll.one_of("mechanic", named, list(map(str, Mechanic))))
    pooled = mechanic in (Mechanic.BEST, Mechanic.SUCCESSES)
    if pooled and highest > MAX_POOL:
        raise sheet.fault("range", f"must stop at {MAX_POOL}, since a stat is a number of dice")
    thrown = _dice(roll, "dice", "d6" if pooled else "2d6", alike=pooled, one=True)
    step = roll.get("step", int, "step = 1", 1)
    hit = roll.get("hit", int, "hit = 5") if mechanic is Mechanic.SUCCESSES else 0
    against = _dice(roll, "challenge", "2d10", alike=True) if mechanic is Mechanic.CHALLENGE else ""
    success = roll.get("success", int, EXAMPLES[mechanic])
    cost = roll.get("cost", int, "cost = 7", success)
    if cost > success or step < 1:
        key = "step" if step < 1 else "cost"
        raise roll.fault(
            key, "must be 1 or more" if step < 1 else f"must be under success, which is {success}"
        )
    for section in (sheet, roll, top):
        section.finish()
    return Rulebook(
        title, about, setting, stats, tuple(spread), lowest, highest, tracks, stakes,
        mechanic, thrown, step, success, cost if cost < success else None, hit, against,
        {_typed(key): _label(key) for key in (*top.values["stats"], *top.values.get("tracks", ()))},
    )  # fmt: skip
