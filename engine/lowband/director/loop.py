"""The one loop: briefing, scenes, ending. Its chart decides what /next and /abort do."""

from collections.abc import Sequence

from lowband.core import english
from lowband.core.board import Board
from lowband.core.charts import SAME, Chart, Guard, Move, spoken
from lowband.core.errors import Refusal
from lowband.core.events import Event, Tone
from lowband.core.turn import Turn
from lowband.core.views import Meter
from lowband.director import aftermath, briefing, obstacles, pacing, routes, staging
from lowband.director.between import between
from lowband.director.direction import direction
from lowband.director.records import Result, Stop, state
from lowband.director.status import busy, scenes_left, standing, under_way
from lowband.story import scenes
from lowband.story.registry import MISSION, PLAY, plugin

__all__ = ["CHART", "advance", "wrap_up"]

_HELD = Guard("the game holds it", lambda board: direction(board).holds(board))
_RESTING = Guard("downtime to spend", lambda board: between(board).holds(board))
_UNPREPARED = Guard("not ready", lambda board: direction(board).must_prepare(board))
_FREE = Guard("no fight", lambda board: not busy(board), "There is a fight to get out of first.")
_MORE = Guard("scenes left", scenes_left, "This is the way out already.")
_ANY = "downtime briefed under_way"
CHART = plugin.chart(
    Chart.of(
        "director",
        Move("play_on", _ANY, SAME, "/next", (_HELD,)),
        Move("rest", "downtime", SAME, "/next", (_RESTING,)),
        Move("brief", "downtime", "briefed", "/next"),
        Move("prepare", "briefed", SAME, "/next", (_UNPREPARED,)),
        Move("set_out", "briefed", "under_way", "/next"),
        Move("go_on", "under_way", SAME, "/next", (_MORE,)),
        Move("get_home", "under_way", "downtime", "/next"),
        Move("call_off", "downtime briefed", SAME, "/abort", (_HELD,)),
        Move("turn_down", "briefed", "downtime", "/abort"),
        Move("turn_back", "under_way", SAME, "/abort", (_FREE, _MORE)),
    )
)


def advance(t: Turn, prices: Sequence[str] = (), *, by: Stop | None = None) -> None:
    """One step: the briefing, the next scene or the ending. `prices` spoil a clean win."""
    game = direction(t)
    game.muster(t)
    if not game.holds(t):
        if standing(t):
            obstacles.give_up(t)
            t.show("You left that obstacle standing. /undo if you meant to face it.", Tone.HINT)
        routes.deal(t)
    trigger = CHART.chosen(t, state(t), "/next")
    CHART.fire(t, state(t), trigger)
    match trigger:
        case "play_on":
            game.play_on(t)
        case "rest":
            between(t).play_on(t)
        case "brief":
            scenes.end(t)
            game.open(t)
            briefing.brief(t, between(t).pick(t))
        case "prepare":
            game.prepare(t)
        case "set_out":
            game.leave_home(t)
            pacing.set_out(t)
            game.set_out(t)
            t.rules.react(t)  # What a module makes of setting out comes before the first scene.
            advance(t, prices)
        case "go_on":
            if not staging.stage(t, by or routes.default(t)):
                advance(t, prices)
        case "get_home":
            wrap_up(t, prices)


def wrap_up(t: Turn, prices: Sequence[str] = (), *, burnout: bool = False) -> Result | None:
    """End the mission now. Games and modules react to the `home` event that it leaves."""
    game = direction(t)
    paid = [*game.prices(t), *prices] if under_way(t) else []
    result = aftermath.debrief(t, paid, burnout=burnout)
    scenes.end(t)
    game.home(t, result)
    if result:
        between(t).ending(t, result)
    aftermath.loose_ends(t, result)
    if result:
        between(t).home(t, result)
    return result


@plugin.command(PLAY, "next", aliases=["n"], rolls=True, yields=True)
def next_(t: Turn) -> None:
    """Move play on: to the next scene, the ending or another job.

    An obstacle that is still in the way costs time, or the job if it guarded the prize.
    /next
    """
    advance(t)


@plugin.command(PLAY)
def go(t: Turn, number: int) -> None:
    """Take a numbered way on. Typing the number alone does the same, and /next takes the first.

    /go 2
    """
    if not 1 <= number <= len(routes.choices(t)):
        raise Refusal(f"There is no way on numbered {number}. /look shows where things stand.")
    advance(t, by=routes.ahead(t)[number - 1])


@plugin.command(MISSION, yields=True)
def abort(t: Turn) -> None:
    """Cut your losses and head for the way out, or turn down a briefing.

    /abort
    """
    trigger = CHART.chosen(t, state(t), "/abort")
    CHART.fire(t, state(t), trigger, "There is no mission to abort.")
    if trigger == "call_off":
        direction(t).call_off(t)
    elif trigger == "turn_down":
        t.emit("narration", "You let that one go by.")
        wrap_up(t)
    else:
        direction(t).muster(t)
        direction(t).turn_back(t)
        pacing.abort(t)
        advance(t)


def _directs(board: Board) -> bool:
    """False in a game that has a /next of its own."""
    return board.rules.commands["next"].rule is next_


@plugin.on("campaign")
def _first_briefing(t: Turn, event: Event) -> None:
    if event.data["ready"] and _directs(t):
        advance(t)


@plugin.meters
def _phase(board: Board) -> dict[str, Meter]:
    game = direction(board)
    if not (name := game.phase(board)):
        return {}
    names = list(dict.fromkeys([*game.phases.values(), name]))
    shown = english.capital(spoken(name))
    return {"phase": Meter(names.index(name), len(names) - 1, name, shown, "phase")}


@plugin.hints
def _hints(board: Board) -> list[str]:
    if standing(board) or busy(board) or not _directs(board):
        return []
    rerolling = ["/reroll"] * (state(board) == "briefed")
    onward = CHART.allowed(state(board), board)[:1]
    return [*([] if board.game.crew(board) else ["/pc add"]), *onward, *rerolling]
