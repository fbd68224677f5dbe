"""Downtime: two actions, from more than can be afforded."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

from attrs import evolve

from lowband.core import wording
from lowband.core.arguments import Text, one_of
from lowband.core.board import Board
from lowband.core.choices import Choice
from lowband.core.english import counted, listed
from lowband.core.errors import Refusal
from lowband.core.events import Tone
from lowband.core.names import match, new_name
from lowband.core.turn import Turn
from lowband.director import direction
from lowband.director.records import state
from lowband.story import cast, facts
from lowband.story.cast import Figure, Stance
from lowband.story.facts import Effect, Fact, Sort, Span
from lowband.story.registry import MISSION, plugin
from lowband.story.themes import MARKS
from lowband.world import goals, jobs, regulars, telling
from lowband.world.records import CHART, Goal, Project, Season

__all__ = ["ACTIONS", "STAGES", "act", "choices", "finish", "heading", "options"]

ACTIONS = 2
STAGES = ("begun", "going", "finished")  # of a project


class Option(NamedTuple):
    name: str
    text: str
    gain: str
    because: tuple[str, ...] = ()

    @property
    def line(self) -> str:
        return f"/downtime {self.name}"


def _havens(board: Board) -> list[Figure]:
    asked = board.one(Season).asked
    return [f for f in cast.active(board, cast.Sort.PLACE, Stance.FRIEND) if f.id not in asked]


def _friends(board: Board) -> list[Figure]:
    """In turn, so that it is not always the same one who is offered."""
    people = cast.active(board, cast.Sort.PERSON, Stance.FRIEND, Stance.ALLY)
    played, own = len(board.one(Season).chapters), regulars.people(board)
    at = played % max(1, len(people))
    people = [*people[at:], *people[:at]]
    if own and (played % 2 or not people):
        first = own[played // 2 % len(own)]
        people = [first, *(each for each in people if each != first)]
    found, seen = board.one(Goal).about, board.one(Season).mattered
    just_home = found if seen[-1:] == (found,) else ""
    return sorted(people, key=lambda each: each.id != just_home)


def _options(board: Board) -> Iterator[Option]:
    """The first two are what /next takes, so what presses comes first."""
    hurt, hunted = direction(board).hurt(board), facts.held(board, MARKS)
    rest = Option("recover", "Recover", f"mends {hurt}" if hurt else "time in hand")
    yield from [rest] * bool(hurt)
    if hunted:
        shaken = f"an end to trouble from {listed(fact.the for fact in hunted)}"
        yield Option("lie-low", "Lie low", shaken, tuple(fact.id for fact in hunted))
    if (goal := goals.pursued(board)) and goal.state == "open":
        fresh = "lead" not in board.one(Season).taken
        yield from [Option("follow", "Follow a lead", "the next lead")] * fresh
    project = board.one(Project)
    if project.done < len(STAGES):
        left = counted(len(STAGES) - project.done, "sitting")
        yield Option(
            "project", f"Work on {project.name or 'a project'}", f"a tool for every job, in {left}"
        )
    yield from [rest] * (not hurt)
    for friend in _friends(board)[:1]:
        yield Option("see", f"See {friend.short}", "company on the next job")
    for haven in _havens(board)[:1]:
        yield Option("favour", f"Call in a favour at {haven.name}", "something for the next job")
    if goal and goal.state == "open" and "lead" in board.one(Season).taken:
        yield Option("follow", "Follow up the lead", "a way round, on the next job")
    if not hunted:
        yield Option("lie-low", "Lie low", "a face that nobody knows")


def options(board: Board) -> list[Option]:
    season = board.one(Season)
    if state(board) != "downtime" or not CHART.can(season.state, "act", board):
        return []
    return [option for option in _options(board) if option.name not in season.taken]


def choices(board: Board) -> list[Choice]:
    return [
        Choice(each.line, each.text, "downtime", gain=each.gain, because=each.because)
        for each in options(board)
    ]


def heading(board: Board) -> str:
    left = board.one(Season).actions
    told = f"There is time for {'one more' if left == 1 else 'two'} of these."
    return wording.line(told, wording.advice("/next takes the first."))


def _effect(t: Turn, table: str, **values: str) -> None:
    row = telling.drawn(telling.scope(t, **values), f"world.{table}")
    done: Effect = row.scope.fill_all(row.row.detail)
    t.emit("downtime", row.text, action=table)
    facts.gain(t, Fact(done.sort, done.name))


def _told(t: Turn, table: str, fact: Fact, *flags: str, **values: str) -> None:
    t.emit("downtime", telling.line(t, table, *flags, **values), action=table)
    facts.gain(t, fact, quietly=fact.sort is Sort.NEWS)


def _recover(t: Turn, who: str) -> None:
    _told(t, "recover", Fact(Sort.TIME, "a proper night's sleep"))
    direction(t).recover(t)


def _lie_low(t: Turn, who: str) -> None:
    hunted = facts.held(t, MARKS)
    for mark in hunted:
        t.drop(mark)
    shaken = f"You will hear no more of {listed(mark.the for mark in hunted)}."
    left = (
        Fact(Sort.NEWS, "a cold trail", shaken)
        if hunted
        else Fact(Sort.DISGUISE, "a borrowed overcoat")
    )
    _told(t, "lie-low", left)


def _follow(t: Turn, who: str) -> None:
    if "lead" not in t.one(Season).taken and goals.lead(t, ", after days of asking"):
        jobs.renew(t)
    else:
        _effect(t, "follow")


def _work(t: Turn, who: str) -> None:
    project = t.one(Project)
    name = project.name or telling.line(t, "projects")
    project = t.put(Project(name, project.done + 1))
    stage = STAGES[project.done - 1]
    progress = Fact(Sort.NEWS, name, f"Work on {name}: {project.done} of {len(STAGES)}.")
    made = Fact(Sort.TOOL, name, lasts=Span.SEASON) if stage == STAGES[-1] else progress
    _told(t, "work", made, stage, project=name)
    if not t.before.one(Project).name:
        t.hint("/project NAME says what it really is, and keeps the work done.")


def _among(figures: list[Figure], typed: str, what: str) -> Figure:
    named = {figure.name: figure for figure in figures}
    return named[match(typed, named, what)] if typed else figures[0]


def _see(t: Turn, who: str) -> None:
    own = [each for each in cast.active(t, cast.Sort.PERSON, Stance.NEUTRAL) if each.kept]
    friend = _among([*_friends(t), *own], who, "friend within reach")
    season = t.one(Season)
    t.put(evolve(season, mattered=(*season.mattered, friend.id)))
    _told(t, "visit", Fact(Sort.FRIEND, friend.short), who=friend.short)


def _favour(t: Turn, who: str) -> None:
    haven, season = _among(_havens(t), who, "haven that owes you"), t.one(Season)
    t.put(evolve(season, asked=(*season.asked, haven.id), mattered=(*season.mattered, haven.id)))
    _effect(t, "favour", who=haven.name)


_DOES: dict[str, Callable[[Turn, str], None]] = {
    "recover": _recover,
    "lie-low": _lie_low,
    "follow": _follow,
    "project": _work,
    "see": _see,
    "favour": _favour,
}


def act(t: Turn, name: str, who: str = "") -> None:
    CHART.fire(t, t.one(Season).state, "act")
    _DOES[name](t, who)
    season = t.one(Season)
    season = t.put(evolve(season, actions=season.actions - 1, taken=(*season.taken, name)))
    if not options(t):
        t.put(evolve(season, state=CHART.fire(t, season.state, "look_for_work")))


def finish(t: Turn) -> None:
    """Take the first of what is left, until the time is gone."""
    while offered := options(t):
        act(t, offered[0].name)
    if (season := t.one(Season)).state == "downtime":
        t.put(evolve(season, state=CHART.fire(t, season.state, "look_for_work")))


@plugin.command(MISSION)
def downtime(
    t: Turn, action: Annotated[str, one_of("downtime action", lambda _: _DOES)], who: Text = ""
) -> None:
    """Spend some downtime: recover, lie-low, follow, project, see or favour.

    Typing its number does the same. `see` takes any friend, or anyone of your own who is no enemy,
    and `favour` any haven.
    /downtime see Dace
    """
    offered = [option.name for option in options(t)]
    if not offered:
        raise Refusal("There is no downtime to spend. It comes after each mission.")
    if action not in offered:
        raise Refusal(f"That is not on offer now. Choose from {listed(offered, 'or')}.")
    if who and action not in ("see", "favour"):
        raise Refusal(f"/downtime {action} takes no name. /project names your project.")
    direction(t).muster(t)
    act(t, action, who)


@plugin.command(MISSION)
def project(t: Turn, name: Text) -> None:
    """Say what you are building in your downtime. Finished, it is a tool on every job that season.

    /project the long-range transmitter
    """
    old = t.one(Project)
    # "Build an aerial to reach the coast" is known from then on as the aerial.
    making = re.match(rf"(?i)({'|'.join(telling.words(t, 'making'))}) (an? |the )?(?=\w)", name)
    thing = re.split(r",| (?:to|that|which|so) ", name[making.end() if making else 0 :])[0]
    thing = re.sub(r"^(?:[Aa]n?) ", "the ", re.sub(r"^(?:[Mm]y|[Oo]ur) ", "your ", thing))
    thing = f"the {thing}" if making and making[2] else thing
    new = t.put(Project(new_name(thing), old.done % len(STAGES)))
    said = f"Your project: {name}, {new.done} of {len(STAGES)}."
    said += f" You call it {new.name}." * (new.name.split()[1:] != name.split()[1:])
    t.emit("project", said, Tone.CHANGE, name=new.name, value=new.done)
