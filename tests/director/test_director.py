import random
import re

import pytest
from attrs import evolve

from lowband import Stake, cast, director
from lowband.director import Obstacle
from lowband.play.players import next_line
from lowband.play.scratch import Scratch, Source
from lowband.testing import Table
from staged import roll, way


def solo(seed=1):
    return Table("radiopunk", gm=False, seed=seed)


def briefing(table):
    return table.campaign.board.get(director.Briefing)


@pytest.fixture(scope="module")
def twenty_missions():
    """The events of each turn, with the names that were established before it."""
    table, luck, turns = solo(), random.Random(1).random, []
    while sum(event.kind == "mission" for events, _ in turns for event in events) < 20:
        known = [figure.short for figure in table.campaign.board.all(cast.Figure)]
        known += [briefing(table).values[p] for p in ("prize", "place")] if briefing(table) else []
        turns.append((table.play(next_line(table.campaign.board, luck), auto=True).events, known))
    return turns


def of_kind(turns, kind):
    return [event for events, _ in turns for event in events if event.kind == kind]


@pytest.mark.parametrize("kind", ["briefing", "complication"])
def test_twenty_missions_repeat_no_scheme_or_complication(twenty_missions, kind):
    rows = [
        event.data["rows"][0]["key"]
        for event in of_kind(twenty_missions, kind)
        if "rows" in event.data
    ]
    assert len(set(rows)) == len(rows) >= 14


def test_most_complications_name_something_established(twenty_missions):
    named = [
        any(name.lower() in event.text.lower() for name in known)
        for events, known in twenty_missions
        for event in events
        if event.kind == "complication" and "rows" in event.data
    ]
    assert sum(named) >= len(named) / 2 >= 7


def test_every_mission_has_its_complication_and_no_scene_twice(twenty_missions):
    scenes = []
    for event in (event for events, _ in twenty_missions for event in events):
        scenes += [event] if "beat" in event.data else []
        if event.kind == "mission" and event.data["result"] in ("won", "price"):
            beats = [scene.data["beat"] for scene in scenes]
            assert "complication" in beats and beats[-1] in ("climax", "heart")
            assert 5 <= len({scene.text for scene in scenes}) == len(scenes) <= 9
        scenes = [] if event.kind == "mission" else scenes


def test_a_campaign_grows_a_nemesis(twenty_missions):
    opponents = [event.data["parts"]["opponent"] for event in of_kind(twenty_missions, "briefing")]
    assert max(map(opponents.count, opponents)) >= 3


def test_five_hundred_briefings_differ_and_hold_no_residue():
    scratch = Scratch(Source("radiopunk", 1))
    texts = [scratch.play(line)[-1].text for line in ["/briefing", *["/reroll"] * 499]]
    assert len(set(texts)) >= 490
    assert not [text for text in texts if re.search(r"[{}|@\\]|\.\.| [.,]|\bthe the\b", text)]


@pytest.mark.parametrize("part", ["prize", "place", "opponent", "deadline", "statement"])
def test_one_part_can_be_rerolled(part):
    table = solo()
    before = next(e for e in next(table.campaign.turns()).events if e.kind == "briefing").data[
        "parts"
    ]
    after = table.events(f"/reroll {part}", "briefing")[0].data["parts"]
    changed = {key for key in before if before[key] != after[key]}
    assert changed - {"risk"} == {part}


def test_rewritten_words_are_only_text_and_reach_the_scenes():
    table = solo()
    assert "the {last} coffee" in table.play("/rewrite prize the {last} coffee").text
    table.play("/rewrite place the moon", "/next")
    told = " ".join(table.play("/next", "/clear") and table.play("/look").text for _ in range(5))
    assert "The moon" in told
    assert "/overrule" in table.refused("/reroll")


@pytest.mark.parametrize(
    ("stake", "applied"),
    [
        (Stake.STRIKE, "Strikes 0 -> 1 of 3"),
        (Stake.CLOCK, "Time 0 -> 1"),
        (Stake.WOUND, "is wounded"),
        (Stake.TROUBLE, "next scene"),
        (Stake.GEAR, "loses: "),
        (Stake.HITCH, "has a hitch"),
        (Stake.ALLY, "ally -> turned"),
    ],
)
def test_a_lost_stake_is_applied_and_told(stake, applied):
    table = solo()
    table.facing(Obstacle((way(stake=stake),)))
    text = roll(table, 1, "fail").text
    assert "STUCK" in text and applied in text


def test_a_typed_roll_clears_the_obstacle_unless_it_is_an_aside():
    table = solo()
    table.facing(Obstacle((way(),), mods=("floodlights",)))
    assert table.check("/act soul side=yes dice=6,6")["dark"] == [6]
    assert director.standing(table.campaign.board)
    table.play("/act soul dice=6,6")
    assert not director.standing(table.campaign.board)


def test_walking_past_every_obstacle_loses_the_mission():
    table = solo()
    ended = [e.data["result"] for _ in range(11) for e in table.events("/next", "mission")]
    assert ended[0] == "lost"


def test_a_dead_opponent_is_replaced_and_never_named():
    table = solo()
    opponent = table.campaign.board.get(cast.Figure, briefing(table).opponent)
    table.play(f"/cast dead {opponent.name}")
    luck = random.Random(1).random
    told = [table.play(next_line(table.campaign.board, luck), auto=True).text for _ in range(80)]
    assert opponent.short not in " ".join(told)
    assert table.campaign.board.get(cast.Figure, opponent.id) == evolve(
        opponent, status="dead", kept=True
    )


def test_a_gms_table_is_given_nothing_unasked_until_it_asks():
    table = Table("radiopunk")
    assert table.play("/next").text == "BRIEFING"
    table.play("/abort", "/set director on", "/next", "/next", "/next")
    assert director.standing(table.campaign.board)


@pytest.mark.parametrize(("kind", "result"), [("heist", "lost"), ("sabotage", "price")])
def test_being_cornered_loses_only_what_was_being_carried(kind, result):
    table = solo()
    table.on_a_job(kind=kind, shape="heist")
    while director.standing(table.campaign.board).beat is not director.Beat.CLIMAX:
        table.play("/clear", "/next")
    assert table.events("/next", "mission")[0].data["result"] == result


def test_an_opponent_who_is_written_out_has_a_deputy_in_the_same_job():
    table = Table("2d6", "/rewrite opponent Ines Okonkwo, reeve", gm=False)
    assert "takes over" in table.play("/cast edit Okonkwo status=dead").text
    assert "acting reeve" in table.play("/reroll statement").text
