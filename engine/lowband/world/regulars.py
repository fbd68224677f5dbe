"""The player's own people and places, who turn up once a mission and are never changed by it."""

import re

from attrs import evolve

from lowband.core.board import Board
from lowband.core.events import Event
from lowband.core.names import fold
from lowband.core.turn import Turn
from lowband.director import talk
from lowband.director.records import Briefing
from lowband.story import facts
from lowband.story.cast import Figure, Sort, Stance, Status
from lowband.story.facts import Effect, Fact
from lowband.story.registry import plugin
from lowband.story.wordlists import grammar
from lowband.world import telling
from lowband.world.records import Goal, Job, Jobs, Season, World

__all__ = ["asking", "fates", "helper", "people", "repay"]

ASKS_EVERY = 3  # missions
LONGEST_ASIDE = 8  # words
_FATES = {"person": "regular", "place": "haunt", "animal": "pet"}


def _all(board: Board) -> list[Figure]:
    """The neutral, but for whoever the goal is about, and those of them who have become friends."""
    about, met = board.one(Goal).about, board.one(World).met
    return [
        each
        for each in board.visible(Figure)
        if each.kept and each.status is Status.ACTIVE and each.sort is not Sort.FACTION
        if (each.stance is Stance.NEUTRAL and each.id != about)
        or (each.stance is Stance.FRIEND and each.id in met)
    ]


def _flag(figure: Figure) -> str:
    return "animal" if figure.sort is Sort.PERSON and talk.is_an_animal(figure) else figure.sort


def people(board: Board) -> list[Figure]:
    return [each for each in _all(board) if _flag(each) == Sort.PERSON]


def _words(figure: Figure) -> dict[str, str]:
    """`known` says who they are where their note does: "Mags, your landlady,"."""
    who, note = telling.name(figure), re.split(r"[.;!?](?: |$)", figure.note)[0]
    first, _, rest = note.lower().partition(" ")
    if not (rest and first in grammar("describing")) or len(note.split()) > LONGEST_ASIDE:
        return {"who": who, "known": who}
    return {"who": who, "known": f"{who}, {telling.yours(note[0].lower() + note[1:])},"}


def _in_turn(t: Turn, figures: list[Figure]) -> Figure:
    """Whoever has gone longest without turning up."""
    world = t.one(World)
    met = [id for id in world.met if t.get(Figure, id)]
    figure = min(figures, key=lambda each: met.index(each.id) if each.id in met else -1)
    t.put(evolve(world, met=(*(id for id in met if id != figure.id), figure.id)))
    return figure


def _gives(t: Turn, table: str, figure: Figure) -> None:
    words, season = _words(figure), t.one(Season)
    if figure.id in season.mattered:  # One introduction a season is enough.
        words["known"] = words["who"]
    row = telling.drawn(telling.scope(t, _flag(figure), **words), f"world.{table}")
    done: Effect = row.scope.fill_all(row.row.detail)
    t.put(evolve(season, mattered=(*season.mattered, figure.id)))
    facts.gain(t, Fact(done.sort, done.name, row.text))


def asking(t: Turn, plea: Job) -> Job | None:
    """Now and then, it is one of them who brings a plea."""
    able = [each for each in _all(t) if _flag(each) != "animal"]
    if not able or len(t.one(Season).chapters) % ASKS_EVERY != ASKS_EVERY - 1:
        return None
    figure = _in_turn(t, able)
    words = _words(figure)
    return evolve(
        plea,
        client=f"{plea.who}, as a favour to {words['known'].removesuffix(',')}",
        hook=telling.line(t, "asks", figure.sort, **words),
        offers=f"{plea.offers}, and a favour from {words['who']}",
        about=figure.id,
    )


def helper(t: Turn, job: Job) -> dict[str, str]:
    """One of them takes the part of a scheme's `helper`, where it has one."""
    able = [each for each in people(t) if each.id != job.about and "helper" in job.values]
    return {"helper": _in_turn(t, able).name, "newcomer": ""} if able else {}


def fates(board: Board) -> list[tuple[str, str]]:
    """For the epilogue: those who had a part in the season, and are not told of as friends."""
    mattered = board.one(Season).mattered
    return [
        (_FATES[_flag(each)], telling.name(each))
        for each in sorted(_all(board), key=lambda each: -mattered.count(each.id))
        if each.stance is Stance.NEUTRAL and each.id in mattered
    ]


def repay(t: Turn, figure: Figure) -> None:
    if figure.status is Status.ACTIVE:
        _gives(t, "thanks", figure)


@plugin.on("set_out")
def _turns_up(t: Turn, event: Event) -> None:
    """Unless one of them has a part in the job already, or they are all with the crew."""
    if not (t.settings.director and (briefed := t.get(Briefing))):
        return
    about = next((job.about for job in t.one(Jobs).jobs if job.key == briefed.key), "")
    if any(each.id == about or each.name == briefed.values.get("helper") for each in _all(t)):
        return
    busy = {fold(name) for name in (*briefed.values.values(), *(f.name for f in facts.held(t)))}
    if free := [each for each in _all(t) if fold(each.short) not in busy]:
        _gives(t, "regular", _in_turn(t, free))
