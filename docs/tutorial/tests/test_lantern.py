from lowband import Stake, director
from lowband.testing import Contract, Table


class TestLantern(Contract):
    game = "lantern"
    script = ["/next dice=1", "/next dice=6", "/refill", "@ climb the shaft"]


def test_two_failures_put_the_lamp_out():
    table = Table("lantern", "/next dice=6", "/next dice=6")
    assert table.meter("lamp")["state"] == "out"
    assert "/refill" in table.refused("/next")


def test_legwork_attaches_to_it():
    table = Table("lantern", "/job new security=high", modules=["legwork"])
    assert table.check("/legwork hack dice=4")["outcome"] == "fail"  # a step harder than 4
    assert table.meter("alarm")["value"] == 1


def test_the_director_runs_it_with_one_scheme():
    table = Table("expedition", gm=False)
    assert "The Drowned Bell" in table.play("/briefing").text
    replies = [table.play(line) for line in ["/next", "1"] * 10]
    assert "mission" in [event.kind for reply in replies for event in reply.events]


def test_an_approach_takes_its_stat_from_the_lexicon_and_counts_the_scenes_mods():
    table = Table("expedition", gm=False)
    think = director.Approach("Work it out", "it takes an age", Stake.CLOCK, "Yes.", "Just.", "No.")
    (way,) = table.facing(director.Obstacle((think,), mods=("dark",))).choices[:1]
    assert way.success == 2 / 6 and "Wits" in way.detail
