"""Characters, the ship and the rulebook's tables."""

import pytest

from lowband.testing import Table
from shell import lowband, objects

WAYS_IN = {
    "captain": "tough choice",
    "pilot": "crazy stunt",
    "engineer": "clever hack",
    "rogue": "risky gambit",
    "fighter": "direct approach",
    "talent": "special skills",
    "mentor": "suggestion",
}
# A word from each face, in the rulebook's order.
TABLES = {
    "crews.spacerpunks": "Lancers Suedes Renegades Guilds Syndics Stars",
    "crews.pirates": "Rogers Redhands Blackhands Wrens Bluebeards Sneaks",
    "ship": "luxury core engine Bigger trouble Armed",
    "hurry": "Capture Injury gear Followed blood tensions",
    "world.environment": "Fire Water Earth Air Metal Stars",
    "world.people": "Miners Traders Farmers Industry Nomads Starport",
    "world.power": "Church State Scientists Corporations Renegades Pirates",
    "world.danger": "hazard competition crime Tyranny Scarcity breakdown",
    "plot.where": "new know orbit station way Adrift",
    "plot.mood": "Optimistic Tense Distant Exhausted Distracted Awkward",
    "plot.purpose": "Rest Food Fuel favour solo team",
    "plot.reward": "Gold Gear artefact contact friend secret",
}


def characters(table):
    return table.campaign.records()["spacerpunk.character"]


@pytest.mark.parametrize("name", TABLES)
def test_each_oracle_keeps_its_faces(name):
    table = Table("spacerpunk")
    for face, word in enumerate(TABLES[name].split(), 1):
        (drawn,) = table.events(f"/draw spacerpunk/{name} dice={face}", "draw")
        assert word in drawn.data["result"].partition(":")[0]


def test_each_role_has_its_way_into_a_conflict():
    table = Table("spacerpunk", "/obstacle add blockade")
    for role, way_in in WAYS_IN.items():
        table.play(f"/pc add {role}-one role={role} trait=wise")
        assert way_in in table.events("/act blockade dice=5", "attempt")[0].text


def test_talents_and_mentors_have_specialities():
    talents = ["doctor", "scientist", "hacker", "gambler", "cyborg", "empath"]
    mentors = ["veteran", "cleric", "politician", "patron", "diplomat", "courtesan"]
    table = Table("spacerpunk", *(f"/pc add {s} role={s} trait=wise" for s in talents + mentors))
    assert [(c["role"], c["speciality"]) for c in characters(table)] == [
        *(("talent", name) for name in talents),
        *(("mentor", name) for name in mentors),
    ]
    assert "kind of talent" in table.refused("/pc add X role=mentor speciality=doctor trait=wise")


def test_one_line_gives_only_what_it_names():
    table = Table("spacerpunk")
    reply = table.play("/pc add Juno role=pilot trait=tough")
    (juno,) = characters(table)
    assert reply.question is None and juno["home"] == juno["background"] == juno["habit"] == ""
    assert "maverick" in table.refused("/pc add Kit role=pilot")
    assert "taken" in table.refused("/pc add juno role=rogue trait=wise")


def test_guided_creation_rolls_a_homeworld():
    table = Table("spacerpunk", "/pc add", "O'Hara", "talent", "hacker", "loyal", "3")
    (made,) = characters(table)
    assert (made["name"], made["speciality"], made["trait"]) == ("O'Hara", "hacker", "loyal")
    assert "run by" in made["home"] and made["background"].split(":")[0] in TABLES["crews.pirates"]


def test_a_homeworld_takes_four_dice():
    table = Table("spacerpunk", "/pc random Juno")
    told = table.play("/pc home Brine dice=2,1,4,5").text
    assert "[2] Water  [1] Miners  [4] Corporations and traders  [5] Scarcity" in told
    assert characters(table)[0]["home"].startswith("Brine, ")


def test_the_ship_and_the_authority_are_named_in_the_tables():
    table = Table("spacerpunk", "/ship name The Heron", "/authority Ministry, it wants us counted")
    told = table.play("/draw story.struck count=8").text
    assert "The Heron drips" in told and "the Ministry" in told


def test_ship_details_and_crew_kinds_are_chosen_or_rolled():
    table = Table("spacerpunk", "/ship add dice=6", "/ship add quirky", "/ship add dice=3")
    table.play("/ship crew pirates dice=4")
    shown = table.play("/ship").text
    assert "Armed to the teeth" in shown and shown.count("Quirky") == 1 and "Wrens" in shown
    shown = table.play("/ship drop armed", "/ship crew suedes", "/ship").text
    assert "Armed" not in shown and "Suedes" in shown


@pytest.mark.parametrize(
    ("face", "kind"), [(1, "spacerpunk.ship"), (4, "cast"), (5, "cast"), (6, "thread")]
)
def test_a_reward_is_kept(face, kind):
    assert len(Table("spacerpunk", f"/reward dice={face}").campaign.records()[kind]) == 1


def test_the_contract_lines_through_the_real_command(tmp_path):
    lowband("new", tmp_path / "c", "--game", "spacerpunk", "--gm")
    script = """/pc add Juno role=pilot trait=tough
/obstacle add blockade
/act blockade dice=1
/pc add Kit role=rogue trait=wise
/fight space dice=1,4
"""
    replies = objects(lowband("run", tmp_path / "c", "--json", stdin=script))
    checks = [e["data"] for reply in replies for e in reply["events"] if e["kind"] == "check"]
    assert [check["outcome"] for check in checks] == ["cost", "fail"]
    assert checks[0]["results"] == ["resolve", "complicate"]
    assert all(reply["ok"] and reply["question"] is None for reply in replies)


def test_a_word_that_is_not_on_the_list_is_story_and_the_way_out_is_told():
    table = Table("spacerpunk", "/pc add", "Big Jim", "mentor")
    assert "To answer, choose from the list." in table.play("pilot").text
    assert "To answer" not in table.play("Jim scratches his head.").text
