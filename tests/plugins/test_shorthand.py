"""What the API works out, so that a game need not say it."""

from typing import Annotated

import pytest

from lowband import SAME, Attempt, Chart, Game, Manner, Member, Move, Refusal, Theme, numbers
from lowband.core.commands import Command
from lowband.testing import Table


def test_a_chart_has_the_states_that_its_moves_name():
    moves = Move("burn", "bright", "dim"), Move("trim", "dim", SAME), Move("drop", "dim lit", "out")
    chart = Chart.of("lamp", *moves)
    assert chart.states == ("bright", "dim", "lit", "out")
    assert chart.can("dim", "trim") and not chart.can("out", "burn")


def test_numbers_are_options_that_come_as_one_dict():
    def build(t, name: str, *, stats: Annotated[dict[str, int], numbers(["body", "mind"])]): ...

    command, board = Command(build, "build", ""), Table("oracle").campaign.board
    assert command.usage == "/build NAME [body=] [mind=]"
    assert command.bind(board, "Ash")[0] == {"name": "Ash", "stats": {}}
    assert command.bind(board, "mind=0 Ash body=3")[0]["stats"] == {"body": 3, "mind": 0}
    with pytest.raises(Refusal, match="The mind must be a whole number"):
        command.bind(board, "Ash mind=high")


def test_a_modules_check_rolls_the_stat_of_its_theme():
    class Themed(Game):
        stats, manners = ("luck", "wits", "brawn"), {Manner.FORCE: "brawn"}
        themes = Theme.served_by(wits="sneak hack force")
        crew = odds = check = None

    made = [Themed().attempt(None, Member("Io"), manner, "get in") for manner in Manner]
    assert made == [Attempt(Member("Io"), s, "get in") for s in ("wits", "wits", "brawn", "luck")]
