"""The Job: typed in, invented, or following the director's mission."""

import pytest

from lowband import Outcome, director
from lowband.catalog import plugins
from lowband.catalog.packs import Packs
from lowband.director import briefing, rebriefing
from lowband.testing import Table
from lowband_legwork import activities
from lowband_legwork.job import Job

DIRECTED = [game for game in plugins.games() if Packs().get(f"{game}/schemes")]
PARTS = ("fixer", "enemy", "goal", "location", "payoff")


def job(table):
    return table.campaign.records()["legwork.job"][0]


def solo(game="radiopunk", *lines, seed=1):
    return Table(game, *lines, gm=False, modules=["legwork"], seed=seed)


def a_heist(t):
    rebriefing.throw_out(t)
    drawn = briefing.draw(t, lambda row: row.detail.shape == "heist")
    briefing.announce(t, [briefing.adopt(t, drawn)])


def set_out(table):
    """The reply in which the first scene is set."""
    for _ in range(3):
        reply = table.play("/next", auto=True)
        if director.standing(table.campaign.board):
            return reply
    raise AssertionError("The crew never set out.")


def test_a_gm_gets_no_job_unasked_and_a_whole_one_when_asked(host):
    table = Table(host.game, "/briefing", modules=["legwork"])
    assert "legwork.job" not in table.campaign.records()
    table = Table(host.game, "/job new", modules=["legwork"])
    assert all(job(table)[part] for part in PARTS)
    assert job(table)["location"] in job(table)["goal"] and table.meter("alarm")["max"] == 3


def test_typed_parts_need_no_quotes_and_stay_as_typed(radiopunk):
    table = radiopunk.table()
    table.play(
        '/job new steal Moth\'s {tape} enemy="Big Co" security=high Location=the old mint '
        "fixer=none payoff=a new liver"
    )
    typed = ["", "Big Co", "steal Moth's {tape}", "the old mint", "a new liver"]
    assert [job(table)[part] for part in PARTS] == typed
    table.play("/legwork recruit dice=1,1")
    assert "1/4 of it" in table.play("/job done").text


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("/job new securty=high", "security="),
        ("/job new security=extreme", "relaxed, average or high"),
        ("/job new goal=a goal=b", "twice"),
        ("/job new enemy=", "characters"),
        ("/job set security=high", "/job new"),
        ("/job wait", "No alarm"),
    ],
)
def test_a_bad_job_line_is_refused(radiopunk, line, way_out):
    assert way_out in radiopunk.table().refused(line)


@pytest.mark.parametrize("game", DIRECTED)
def test_a_solo_briefing_is_the_job_and_offers_the_activities(game):
    table = solo(game)
    briefing = table.campaign.board.get(director.Briefing)
    assert (job(table)["goal"], job(table)["location"]) == (briefing.job, briefing.values["place"])
    opening = [event.kind for event in next(table.campaign.turns()).events]
    assert opening.index("briefing") < opening.index("job") < opening.index("activities")
    assert table.events("1", "learned")
    set_out(table)
    assert "gone in" in table.refused("/legwork train")
    assert table.events("1", "check")  # The numbers are the obstacle's now.


def test_the_job_follows_a_changed_briefing_and_keeps_what_was_typed_and_won():
    table = solo("radiopunk", "/job set enemy=the Board", "/legwork case dice=6,6")
    table.play("/rewrite place the moon")
    assert (job(table)["location"], job(table)["enemy"]) == ("the moon", "the Board")
    assert "patrols" in table.play("/edge").text
    assert "is dropped" in table.play("/reroll").text
    assert job(table)["acted"] == [] and "no edge" in table.play("/edge").text


@pytest.mark.parametrize("game", DIRECTED)
def test_what_was_learned_skips_an_obstacle_and_comes_up_only_at_the_location(game):
    table = solo(game)
    table.arrange(a_heist)
    table.arrange(lambda t: activities.cased(t, Outcome.SUCCESS))
    assert "/next" in table.refused("/edge secret")
    patrols = table.campaign.records()["legwork.learned"][0]["about"]["patrols"]
    known = {fact["id"]: fact["name"] for fact in table.campaign.records()["fact"]}
    assert "recall" not in [event.kind for event in set_out(table).events]
    table.facing(director.Obstacle())
    (skip,) = (choice for choice in table.campaign.choices() if choice.kind == "edge")
    assert [known[id] for id in skip.because] == ["the secret entrance"]
    assert not table.events(str(skip.n), "check")
    assert not director.standing(table.campaign.board)
    assert table.events("/next", "scene")
    table.arrange(lambda t: t.emit("obstacle", "The vault.", beat="complication"))
    assert not table.campaign.records()["legwork.learned"][0]["recalled"]
    table.play("/clear")
    table.arrange(lambda t: t.emit("obstacle", "The vault.", beat="heart"))
    assert table.campaign.records()["legwork.learned"][0]["recalled"] == ["patrols"]
    assert patrols in table.play("/find notes").text.replace("\n", " ")


@pytest.mark.parametrize("game", DIRECTED)
def test_going_in_anyway_is_harder_from_the_first_odds_shown(game):
    table = solo(game, "/job new security=high", "/alarm fill 2")
    (shown,) = (event.text for event in set_out(table).events if event.kind == "approaches")
    assert shown.splitlines()[:3] == table.play("/approaches").text.splitlines()[:3]
    assert table.events("1", "adjusted")[0].data["steps"] == ["raised alarm"]


def test_waiting_costs_time_and_a_part_filled_clock_tension():
    waited = solo("radiopunk", "/job new", "/alarm fill 3", "/job wait")
    jumpy, quiet = solo("radiopunk", "/job new", "/alarm fill 2"), solo()
    starts = [set_out(table).meters for table in (waited, jumpy, quiet)]
    assert [(m["time"]["value"], m["tension"]["value"]) for m in starts] == [(1, 2), (0, 3), (0, 2)]
    assert not waited.events("1", "adjusted")


@pytest.mark.parametrize(("line", "dosh"), [("/clear", "500"), ("/look", "0")])
def test_the_missions_ending_settles_the_job(line, dosh):
    table = solo("radiopunk", "/job set payoff=500")
    set_out(table)
    while director.standing(table.campaign.board):
        table.play(line, "/next", auto=True)
    assert f"has {dosh} Dosh" in table.play("/dosh").text
    assert "legwork.job" not in table.campaign.records()


def test_turning_down_the_briefing_calls_the_job_off():
    table = solo("radiopunk", "/legwork gear", "/abort")
    assert "legwork.job" not in table.campaign.records()
    assert "has 0 Dosh" in table.play("/dosh").text


@pytest.mark.parametrize("game", DIRECTED)
def test_look_repeats_the_activities_while_they_are_on_offer(game):
    table = solo(game)
    assert "1 Case" in table.play("/look").text
    set_out(table)
    assert "1 Case" not in table.play("/look").text


def test_a_solo_runner_can_push_their_luck_once_with_each_risky_activity():
    table = solo("radiopunk", "/job new security=relaxed")
    assert "once everyone" in table.refused("/legwork case push=yes")
    table.play("/legwork train")
    assert "push=yes" in table.refused("/legwork case")
    offered = [(each.kind, each.text, each.stake) for each in table.campaign.choices()]
    assert offered[::2] == [("legwork", "Case", "alarm +2"), ("legwork", "Capture", "alarm +3")]
    assert table.play("1 dice=6,6").meters["alarm"]["value"] == 0
    assert "untried" in table.refused("/legwork case push=yes")
    assert table.play("1 dice=1,1").meters["alarm"]["value"] == 2


def test_with_a_gm_the_job_moves_the_phase_and_its_end_heals(radiopunk):
    table = radiopunk.table()
    assert table.play("/job go").meters["phase"]["state"] == "approach"
    table.play("/mod add broken leg kind=wound")
    assert table.play("/job done won").meters["phase"]["state"] == "cooldown"
    assert "broken leg" not in table.play("/sheet").text


def test_a_raised_alarm_outlasts_its_job_until_its_weeks_pass(host):
    table = host.table("/job set location=the old mint", "/alarm fill 3 dice=2", "/job done lost")
    table.play("/job new location=the docks")
    assert host.steps(table) == []
    table.play("/job done lost", "/job new location=The Old Mint")
    assert table.meter("alarm")["state"] == "raised" and host.steps(table) == ["raised alarm"]
    table.play("/job wait 1")
    assert table.meter("alarm")["state"] == "three_left" and host.steps(table) == []


def test_a_doubled_price_is_twice_retail_and_buys_the_item(radiopunk):
    table = radiopunk.table()
    line = "/legwork gear suit kind=expensive price=900 complication=double dice=1,1"
    assert table.events(line, "gear")[0].data["cost"] == 1800
    assert "You keep the suit" in table.play("/job done").text


def test_the_cameras_are_said_to_be_won_and_are_one_fact(radiopunk):
    table = radiopunk.table()
    assert "The cameras answer to you" in table.play("/legwork hack cameras dice=6,6").text
    table.play("/legwork case as=Bo dice=6,6")
    known = [fact["name"] for fact in table.campaign.records()["fact"]]
    assert known.count("the cameras") == 1


@pytest.mark.parametrize(
    "payoff, dosh", [("1,500 Dosh", 1500), ("3 goats", None), ("a new liver", None)]
)
def test_a_stored_payoff_is_upgraded(radiopunk, payoff, dosh):
    old = Job(**Job.upgrade(1, {"payoff": payoff}))
    assert (old.payoff, old.dosh(radiopunk.table().campaign.board)) == (payoff, dosh)
