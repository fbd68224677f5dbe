"""Strikes: stakes pooled across the crew, which land once."""

from attrs import frozen

from lowband import (
    SAME,
    Board,
    Chart,
    Event,
    Guard,
    Meter,
    Move,
    Outcome,
    Record,
    Refusal,
    Text,
    Tone,
    Turn,
    checks,
    crew,
    director,
    english,
    payloads,
)
from lowband_radiopunk import creation, rolls
from lowband_radiopunk.characters import in_play
from lowband_radiopunk.registry import ROLLS, plugin

MAX_SIZE = 20
_ALL_MARKED = Guard("all marked", lambda b: b.one(Strikes).marked >= b.one(Strikes).size)
_ALERTED = Guard("alerted", lambda b: b.one(Strikes).directed and b.one(Strikes).marked)
CHART = plugin.chart(
    Chart.of(
        "strikes",
        Move("open", "closed open full", "open", "/strikes 3 WHAT IS AT STAKE"),
        Move("mark", "open", SAME, "/strike"),
        Move("dismiss", "open", SAME, "", (_ALERTED,)),
        Move("fill", "open", "full", "", (_ALL_MARKED,)),
        Move("close", "open full", "closed", "/strikes close"),
    )
)


@frozen
class Strikes(Record):
    KIND = "radiopunk.strikes"

    state: str = "closed"
    size: int = 0
    marked: int = 0
    stakes: str = ""
    lethal: bool = False
    directed: bool = False  # the director opened it, and plays out what it leads to


def open_track(t: Turn, size: int, stakes: str, lethal: bool, directed: bool = False) -> None:
    state = CHART.fire(t, t.one(Strikes).state, "open")
    t.put(Strikes(state, size, 0, stakes, lethal, directed))
    told = f", {stakes.removesuffix('.')}" if stakes else ", the stakes land"
    text = f"At {english.counted(size, 'strike')}{told}.{' This is lethal.' if lethal else ''}"
    t.change("strikes", text, size=size, stakes=stakes, lethal=lethal)


def close_track(t: Turn) -> None:
    t.put(Strikes(CHART.fire(t, t.one(Strikes).state, "close", "No strike track is open.")))


def mark(t: Turn, who: str) -> None:
    track = t.one(Strikes)
    if not CHART.can(track.state, "mark"):
        raise Refusal(f"No strike track is open. Allowed now: {CHART.allowed(track.state)[0]}.")
    track = CHART.move(t, track, "mark", marked=track.marked + 1)
    text = f"Strikes {track.marked - 1} -> {track.marked} of {track.size}."
    t.change("strike", text, value=track.marked, size=track.size, actor=who)
    if not CHART.can(track.state, "fill", t):
        return
    CHART.move(t, track, "fill")
    landed = english.sentence(track.stakes or "the stakes are lost")
    t.change("stakes", f"That is the last strike. {landed}", stakes=track.stakes)
    if track.lethal and (last := next((c for c in in_play(t) if c.name == who), None)):
        creation.retire(t, last, dead=True)
    if track.directed and director.under_way(t):
        director.ambush(t)


@plugin.on("check")
def _lost_stakes_mark_one(t: Turn, event: Event) -> None:
    check = event.payload(payloads.Check)
    lost = rolls.is_action(event) and check["outcome"] != Outcome.SUCCESS
    if lost and CHART.can(t.one(Strikes).state, "mark"):
        mark(t, check["actor"])


def may_dismiss(board: Board) -> bool:
    return CHART.can(board.one(Strikes).state, "dismiss", board) and not director.standing(board)


def call_is_noticed(board: Board) -> bool:
    """The Complication is the one thing that the Operator cannot fix quietly."""
    obstacle, track = director.standing(board), board.one(Strikes)
    at_it = obstacle is not None and obstacle.beat is director.Beat.COMPLICATION
    return at_it and track.directed and CHART.can(track.state, "mark")


@plugin.on("tool")
def _a_call_may_move_the_track(t: Turn, event: Event) -> None:
    if call_is_noticed(t.before) and not (director.standing(t) or checks.latest(t)):
        mark(t, crew.acting(t).name)
    elif event.data["tool"] == "false-false-alarm" and may_dismiss(t.before) and may_dismiss(t):
        track = CHART.move(t, t.one(Strikes), "dismiss", marked=t.one(Strikes).marked - 1)
        text = f"Strikes {track.marked + 1} -> {track.marked} of {track.size}."
        t.change("strikes", text, value=track.marked, size=track.size)


@plugin.command(ROLLS)
def strikes(t: Turn, size: int | None = None, stakes: Text = "", *, lethal: bool = False) -> None:
    """Pool the stakes: each roll of 7 or less marks a strike, and they land when it fills.

    A lethal track takes whoever marks its last strike.
    /strikes 3 the patrol arrives
    """
    if size is None:
        track = t.one(Strikes)
        told = f"Strikes {track.marked} of {track.size}. {english.capital(track.stakes)}"
        t.show(told if track.size else "No strike track is open. /strikes 3 opens one.")
    elif not 1 <= size <= MAX_SIZE:
        raise Refusal(f"A track takes from 1 to {MAX_SIZE} strikes.")
    else:
        open_track(t, size, stakes, lethal)


@plugin.command(ROLLS)
def strike(t: Turn, why: Text = "") -> None:
    """Mark a strike by hand.

    /strike that took too long
    """
    if why:
        t.emit("story", why, Tone.STORY)
    actor = crew.in_spotlight(t)
    mark(t, actor.name if actor else "")


@plugin.command(ROLLS)
def strikes_close(t: Turn) -> None:
    """Close the strike track.

    /strikes close
    """
    close_track(t)
    t.change("strikes", "The strike track is closed.", size=0)


@plugin.meters
def _meter(board: Board) -> dict[str, Meter]:
    track = board.one(Strikes)
    shown = f"Strikes {track.marked}/{track.size}" if track.size else "Strikes -"
    return {"strikes": Meter(track.marked, track.size, track.state, shown, kind="pressure")}
