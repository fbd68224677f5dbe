"""Heat: what the Operator's help costs."""

from itertools import pairwise

from attrs import frozen

from lowband import Board, Chart, Meter, Move, Record, Turn, wording
from lowband_radiopunk.registry import WORDS, plugin

LEVELS = ["no_sweat", "seriously", "still_sore", "hands_on", "abort", "radio_silence"]
MAX = len(LEVELS) - 1
A_PRICE = 3  # from here, a win is not a clean one
CHART = plugin.chart(
    Chart.of(
        "heat",
        *(Move("rise", low, high, "/call") for low, high in pairwise(LEVELS)),
        Move("cool", " ".join(LEVELS[1:MAX]), "no_sweat", "Cooldown"),
        Move("replace", "radio_silence", "no_sweat", "Cooldown"),
    )
)


@frozen
class Heat(Record):
    KIND = "radiopunk.heat"

    level: int = 0


def level(board: Board) -> int:
    return board.one(Heat).level


def _fire(t: Turn, trigger: str) -> None:
    t.put(Heat(LEVELS.index(CHART.fire(t, LEVELS[level(t)], trigger))))


def rise(t: Turn, points: int, operator: str, why: str) -> None:
    """One step at a time, so that a jump announces each threshold that it crosses."""
    old, new = level(t), min(MAX, level(t) + points)
    t.change("heat", f"Heat {old} -> {new}{why}.", old=old, new=new)
    for reached in range(old + 1, new + 1):
        _fire(t, "rise")
        if said := WORDS["thresholds"].get(str(reached)):
            advice = wording.advice(WORDS["advice"].get(str(reached), ""))
            t.change("threshold", wording.line(said.format(operator), advice), heat=reached)


def reset(t: Turn) -> None:
    if old := level(t):
        _fire(t, CHART.chosen(t, LEVELS[old], "Cooldown"))
        t.change("heat", f"Heat {old} -> 0.", old=old, new=0)


@plugin.meters
def _meter(board: Board) -> dict[str, Meter]:
    return {"heat": CHART.meter(LEVELS[level(board)], f"Heat {level(board)}/{MAX}", "pressure")}
