"""All that seasons draw, and the values that their rows may use."""

import re
from typing import get_args

from lowband.core.board import Board
from lowband.core.turn import Turn
from lowband.core.views import Known
from lowband.director import contract
from lowband.director.contract import Need
from lowband.director.records import Briefing
from lowband.story import knowledge
from lowband.story.cast import Figure
from lowband.story.registry import plugin
from lowband.story.shapes import GoalKind
from lowband.story.threads import Thread
from lowband.story.wordlists import core
from lowband.tables.drawing import Drawn, NoRow, Scope
from lowband.world.records import Design, Goal, Season

__all__ = [
    "GOAL_KINDS", "QUESTIONS", "SORTS", "antagonist", "drawn", "line", "name", "scope", "words",
    "yours",
]  # fmt: skip

GOAL_KINDS: tuple[GoalKind, ...] = get_args(GoalKind)
QUESTIONS = ("who", "where", "why")  # that a thread may ask, and that have answers of their own
_WHO = ("who",)
_KNOWN = ("who", "known")
SORTS = ("person", "place", "faction", "thread")
_PROXIED = ("place", "faction", "thread", "defence", "occasion", "rescue")
_STANCES = ("friend", "neutral", "enemy")
_FATES = (
    "friend",
    "haven",
    "lost-haven",
    "enemy",
    "faction",
    "missing",
    "found",
    "crew",
    "retired",
    "regular",
    "haunt",
    "pet",
)
contract.TABLES.update(
    {
        "seasons": Need("An antagonist, a plan in six steps and its endings", "season"),
        "finales": Need("A season's last mission, by its plot's `key`", "scheme", flags="KEY any"),
        "goals": Need("A ready-made goal", "goal"),
        "leads": Need("A trail of leads to a goal", "leads", flags=GOAL_KINDS),
        "quests": Need("A mission about a goal, a person or a haven", "scheme", flags=GOAL_KINDS),
        "own": Need("A job about the player's own `subject`", "scheme", flags=SORTS),
        "world.aims": Need("The words that show what kind a goal is"),
        "world.closed": Need("The player closes a goal", flags=GOAL_KINDS),
        "world.lead": Need("Why a job may give a lead", variables=_WHO),
        "world.cold": Need("What follows if nobody takes that job", variables=_WHO),
        "world.strike": Need("Why a job would hurt the antagonist"),
        "world.hurried": Need("The antagonist, set back, brings the plan forward"),
        "world.regained": Need("The plan wins back a step"),
        "world.checked": Need("A setback, once the plot's own are used up"),
        "world.threat": Need("A haven in danger", variables=_WHO),
        "world.fallen": Need("A haven lost", variables=_WHO),
        "world.sake": Need("Ties in a scheme, for a kind of job that `own` lacks", "", _WHO, SORTS),
        "world.proxy": Need("Who or what is defended, won over or rescued", "", _WHO, _PROXIED),
        "world.stands-for": Need("Why it is them", "", ("who", "proxy"), _PROXIED),
        "world.answer": Need("What a job of the player's own turns up", "", _WHO, SORTS),
        "world.told": Need("What someone who knows about a thread tells", variables=_WHO),
        "world.motives": Need("Why someone is at the bottom of a thread, after their name"),
        "world.solved": Need(
            "What their investigation finds",
            "",
            ("who", "culprit"),
            (*QUESTIONS, "thread", "figure"),
        ),
        "world.ransacked": Need("Their defence of a place is lost", variables=_WHO),
        "world.regular": Need(
            "One of their own turns up", "effect", _KNOWN, ("person", "place", "animal")
        ),
        "world.asks": Need("One of them brings a plea", "", _KNOWN, ("person", "place")),
        "world.thanks": Need("One of them repays a job", "effect", _KNOWN, (*SORTS[:3], "animal")),
        "world.spoils": Need(
            "Whether a faction got it", "", ("who", "want"), (*_STANCES, "won", "half", "lost")
        ),
        "world.wants": Need("What a faction wants"),
        "world.moves": Need("A faction acts", "effect", ("who", "want"), _STANCES),
        "world.recover": Need("Resting up"),
        "world.lie-low": Need("Lying low"),
        "world.favour": Need("A haven's help", "effect", _WHO),
        "world.visit": Need("Seeing someone", variables=_WHO),
        "world.follow": Need("Following a lead", "effect"),
        "world.projects": Need("Something to build"),
        "world.work": Need("Work on it", "", ("project",), ("begun", "going", "finished")),
        "world.fates": Need("An epilogue's line", "", _WHO, (*_FATES, "won", "half", "lost")),
    }
)


def antagonist(board: Board) -> Figure | None:
    return board.get(Figure, board.one(Season).antagonist)


def name(about: Figure | Thread) -> str:
    """As it stands inside a sentence."""
    return f"'{about.text}'" if isinstance(about, Thread) else re.sub("^The ", "the ", about.short)


def yours(text: str) -> str:
    """The player's words, said back to them."""
    swaps = core("grammar")["second-person"] | core("grammar")["alone"]
    return " ".join(swaps.get(word.lower(), word) for word in text.split())


def _values(board: Board) -> dict[str, str]:
    goal, foe = board.one(Goal), antagonist(board)
    values = {"goal": goal.text, "subject": goal.subject, "antagonist": foe.short if foe else ""}
    return {name: value for name, value in values.items() if value}


@plugin.knows
def _of_the_season(board: Board) -> Known:
    """A job that has a subject of its own keeps it, whatever the goal is."""
    bound = briefed.values if (briefed := board.get(Briefing)) else {}
    return Known({name: value for name, value in _values(board).items() if name not in bound})


def scope(t: Turn, *flags: str, **values: str) -> Scope:
    design = t.get(Design)
    values = _values(t) | (design.values if design else {}) | values
    return knowledge.scope(t, flags, stand_ins=False, **values)


def drawn(within: Scope, table: str) -> Drawn:
    """A row of the setting's own or, where none fits, of `core`'s, struck or not."""
    contract.table(within, table)
    for name in (table, f"core/{table}"):
        try:
            return within.draw(name)
        except NoRow:
            continue
    return within.anyway(f"core/{table}")


def words(t: Turn, kind: str) -> list[str]:
    """Those that show what kind a goal, a name or a project is."""
    rows = (row for row in scope(t).table("world.aims").rows if row.let.get("kind") == kind)
    return [word.replace("-", " ") for row in rows for word in row.text.split()]


def line(t: Turn, table: str, *flags: str, **values: str) -> str:
    return drawn(scope(t, *flags, **values), f"world.{table}").text
