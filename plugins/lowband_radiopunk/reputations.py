"""What succeeding against the odds gets you called."""

import re

from attrs import frozen

from lowband import Attempt, Record, Scope, Turn, director, names
from lowband_radiopunk import mods
from lowband_radiopunk.characters import Kind, Mod
from lowband_radiopunk.registry import WORDS

TRIES = 20  # draws for a name that is new, before one comes round again


@frozen
class Earned(Record):
    """A name that somebody in this campaign has had. It is the id."""

    KIND = "radiopunk.earned"


def _suggested(t: Turn, attempt: Attempt) -> str:
    def new(name: str) -> bool:
        return bool(name) and not t.get(Earned, names.slug(name))

    if new(attempt.nickname):
        return attempt.nickname
    if plain := re.fullmatch(
        WORDS["plain_goal"], names.fold(attempt.goal_and_stakes[0]).strip(".!")
    ):
        scope = Scope(t, {"noun": plain["noun"].title()}, flags=[plain["verb"]])
        if new(name := scope.line("reputations.doer")):
            return name
    drawn = (Scope(t).line(f"reputations.{attempt.stat}") for _ in range(TRIES))
    return next(filter(new, drawn), None) or Scope(t).line(f"reputations.{attempt.stat}")


def earn(t: Turn, attempt: Attempt) -> None:
    name = names.new_name(attempt.options.get("rep") or _suggested(t, attempt))
    theme = way.theme if (way := director.way_of(t, attempt)) else None
    t.put(Earned(id=names.slug(name)))
    mods.gain(t, attempt.actor, Mod(name, Kind.REPUTATION, theme=theme))
