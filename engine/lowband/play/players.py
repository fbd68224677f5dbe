"""Simulated players, who see only the choices that a person would."""

from collections.abc import Callable
from enum import StrEnum

import lowband.director as director
from lowband.core.board import Board
from lowband.core.choices import Choice
from lowband.core.plugin import Luck
from lowband.story import facts
from lowband.world import downtime

__all__ = ["Style", "next_line"]

_KINDS = ("approach", "route", "job", "downtime")
_HELPING = ("see", "favour")  # the downtime actions that bring help on the next job
GAIN = 0.3  # what a gain is worth, in chance of a clean pass, while there are scenes to use it in
KEEPS = 0.15  # what a fact is worth unspent, before the last two scenes


class Style(StrEnum):
    ODDS = "odds"  # the best odds, and the default way on
    WEIGHS = "weighs"  # odds against gains, and the way on where a fact is of use
    MIXED = "mixed"  # the best odds half the time, and otherwise whatever appeals


def _odds(choice: Choice) -> float:
    return choice.success or 0


def _worth(board: Board, choice: Choice) -> float:
    left = director.scenes_left(board)
    if choice.kind == "downtime":
        helping = {each.line for each in downtime.options(board) if each.name in _HELPING}
        return (choice.line in helping) + bool(choice.because) / 2
    if choice.kind == "job":
        return 0
    if choice.kind == "route":
        return bool(choice.gain) - bool(choice.stake) + bool(choice.gain and choice.because) / 2
    gain = GAIN * min(left, 3) / 3 / (1 + len(facts.held(board)) / 2) if choice.gain else 0
    spends = choice.success == 1 and bool(choice.because) and left > 1
    return _odds(choice) + gain - KEEPS * spends


def next_line(board: Board, random: Callable[[], float], style: Style = Style.MIXED) -> str:
    luck = Luck(random)
    for player in (plugin.player for plugin in reversed(board.rules.plugins)):
        if player and (line := player(board, luck)):
            return line
    choices = board.rules.choices(board)
    if not (own := [choice for choice in choices if choice.kind in _KINDS]):
        return "/next"
    if style is Style.WEIGHS:
        best = max(own, key=lambda choice: _worth(board, choice))
        return "/next" if best.kind == "route" and not _worth(board, best) else best.line
    if style is Style.MIXED and luck() < 0.5:
        own += [each for each in choices if each.success is not None and each not in own]
        return luck.pick(own).line
    return max(own, key=_odds).line if own[0].kind == "approach" else "/next"
