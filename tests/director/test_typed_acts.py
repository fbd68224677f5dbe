"""/act and /odds roll what was typed, and say how that differs from the list."""

import pytest
from attrs import evolve

from lowband import Signed, director, scenes
from lowband.story import crew, facts
from lowband.story.facts import Sort
from lowband.story.shapes import Effect
from lowband.testing import Table
from staged import way

STATS = {
    "radiopunk": "cool",
    "shitfuture": "body",
    "synthwave": "core",
    "2d6": "",
    "spacerpunk": "",
}
LEFT_OUT = "As typed, so without -sleet"


def in_sleet(game):
    table = Table(game, gm=False)
    table.facing(director.Obstacle((way("Slip along the wall"),)), "climax")

    def sleet(t):
        t.put(evolve(t.one(scenes.Scene), mods=(Signed("sleet", False),), dealt=("sleet",)))

    table.arrange(sleet)
    return table, table.campaign.board.game.stats[0] if game == "2d6" else STATS[game]


@pytest.mark.parametrize("game", STATS)
def test_a_mod_on_every_way_is_left_out_and_named_unless_it_is_typed(game):
    table, stat = in_sleet(game)
    assert "On every way: -sleet" in table.play("/approaches").text
    assert LEFT_OUT in table.play(f"/odds {stat}").text
    assert LEFT_OUT not in table.play(f"/odds {stat} -sleet").text
    reply = table.play(f"/act {stat} climb over the wall", auto=True)
    assert LEFT_OUT in reply.text
    assert "sleet" not in next(event.text for event in reply.events if event.kind == "attempt")


def test_a_roll_on_the_side_or_by_number_has_no_such_remark():
    table, _ = in_sleet("radiopunk")
    assert LEFT_OUT not in table.play("/act cool keep calm side=yes").text
    assert LEFT_OUT not in table.play("1").text


@pytest.mark.parametrize(("line", "won"), [("1", True), ("/act cool slip along the wall", False)])
def test_only_the_number_wins_a_listed_ways_gain(line, won):
    bold = way("Slip along the wall", gain=Effect(Sort.TOOL, "a long hook", "It is yours."))
    table = Table("radiopunk", gm=False)
    table.facing(director.Obstacle((bold,)))
    told = table.play(f"{line} dice=6,6").text
    assert ("a long hook" in [fact.name for fact in facts.held(table.campaign.board)]) is won
    assert ("By its number, way 1 is clean" in told and "can win a long hook" in told) is not won


@pytest.mark.parametrize("line", ["/act {} climbs", "/free {} climbs", "/free easy {} climbs"])
def test_a_spacerpunk_check_is_whoever_its_words_start_with(line):
    table, _ = in_sleet("spacerpunk")
    name = crew.names(table.campaign.board)[-1]
    (attempt,) = table.events(f"{line.format(name)} the wall dice=1", "attempt")
    assert (attempt.data["actor"], attempt.data["goal"]) == (name, "climb the wall")


def test_an_obstacle_may_come_before_a_name_or_start_with_one():
    crewed = ("/pc add Juno role=pilot trait=wise", "/pc add Kit role=rogue trait=wise")
    table = Table("spacerpunk", *crewed, "/obstacle add blockade", "/obstacle add Juno owes money")
    rolled = table.check("/act blockade Juno flies through dice=1")
    assert (rolled["actor"], rolled["obstacle"]) == ("Juno", "blockade")
    table.play("/as Kit")
    rolled = table.check("/act Juno owes money dice=1")
    assert (rolled["actor"], rolled["obstacle"]) == ("Kit", "Juno owes money")
