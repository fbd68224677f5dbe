"""What a game is told of the way that is taken, and what the list says of its roll."""

from fractions import Fraction

import pytest

from lowband import Odds, Signed, director
from lowband.testing import Table
from staged import way

WAYS = (way("Slip along the wall"), way("Bend the bars", "body"), way("Bend the bars", "tech"))


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("1", 1),
        ("3", 3),  # It has the same words as the second.
        ("@ slip along the wall without a sound", 1),
        ("/act cool slip along the wall", 1),
        ("@ bribe the guard", 0),
    ],
)
def test_an_attempt_says_which_listed_way_it_takes(line, number, monkeypatch):
    table, taken = Table("radiopunk", gm=False), []
    table.facing(director.Obstacle(WAYS), text="A guard stands at the gate.")
    game = table.campaign.rules.game

    def check(t, attempt, roll=game.check):
        taken.append((attempt.way, getattr(director.way_of(t, attempt), "stat", None)))
        return roll(t, attempt)

    monkeypatch.setattr(game, "check", check)
    table.play(line, auto=True)
    assert taken[-1] == (number, WAYS[number - 1].stat if number else None)


def test_odds_can_leave_mods_out_whatever_follows_them():
    rope, rain = Signed("long rope", True), Signed("rain", False)
    odds = Odds.of("Body 2", [rope, rain], Fraction(1, 2)).remarking(", with a reroll")
    assert odds.made_of == "Body 2 +long-rope -rain, with a reroll"
    assert odds.without([rain]) == "Body 2 +long-rope, with a reroll"
    assert Odds("Nerve, 4 or less", Fraction(2, 3)).without([rain]) == "Nerve, 4 or less"
