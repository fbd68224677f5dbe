"""Episodes under the director."""

import random

import pytest
from attrs import evolve

from lowband import Scope, Stake, Theme, director, facts
from lowband.core.records import change_for
from lowband.director import routes
from lowband.director.records import Briefing, Mission, Site, Spot
from lowband.play.players import next_line
from lowband.play.simulation import simulate
from lowband.story.shapes import Use
from lowband.testing import Table
from lowband_spacerpunk.oracles import Logbook
from lowband_spacerpunk.sheet import Obstacle, Sort
from lowband_spacerpunk.ship import Ship
from lowband_spacerpunk.swaps import Offer
from staged import way

WAYS = [("pilot", Stake.WOUND), ("pilot", Stake.STRIKE), ("captain", Stake.ALLY)]


def gate(**tags):
    """Juno's two ways meet the gate head on, so they are the book's own roll."""
    told = {"name": "sore thumb", "progress": "Closer."}
    ways = (
        way(f"Way {n}", stat, stake, against=("gate",) * (stat == "pilot"), **told)
        for n, (stat, stake) in enumerate(WAYS)
    )
    return evolve(director.Obstacle(mods=("gate",), approaches=tuple(ways)), **tags)


def first_scene(trait, opening="5,1,1", modules=(), before=()):
    table = Table("spacerpunk", f"/pc add Juno role=pilot trait={trait}", modules=modules)
    table.play("/set director on", f"/episode dice={opening}", *before)
    table.facing(gate())
    return table


def choice(table, kind):
    return next(each for each in table.campaign.choices() if each.kind == kind)


def sheet(table):
    return {o["name"]: o for o in table.campaign.records().get("spacerpunk.obstacle", [])}


def last_scene(table, obstacle):
    table.arrange(director.cut_short)
    table.facing(obstacle, "heart")


def ending(table):
    while True:
        table.play(*["/clear"] * bool(director.standing(table.campaign.board)))
        if ended := table.events("/next", "mission"):
            return ended[0]


def test_a_new_campaign_has_a_crew_a_ship_and_an_opening():
    table = Table("spacerpunk", gm=False)
    told = [event.kind for event in next(table.campaign.turns()).events]
    assert told.index("ship") < told.index("character") < told.index("opening")
    assert told.index("opening") < told.index("briefing")
    crew = table.campaign.records()["spacerpunk.character"]
    assert len({c["role"] for c in crew}) == len({c["trait"] for c in crew}) == 5
    assert all(c["home"] for c in crew) and table.meter("phase")["state"] == "opening"


def test_with_a_gm_next_only_moves_to_a_new_scene():
    table = Table("spacerpunk")
    assert table.play("/next").text == "SCENE 1"
    opened = [event.kind for event in table.play("/episode dice=4,2,3").events]
    assert "set_out" in opened and "briefing" not in opened and sheet(table) == {}
    assert table.events("/episode end", "home")


def test_the_plot_oracles_start_the_sheet():
    assert list(sheet(first_scene("wise", "5,2,3"))) == ["crew tensions", "dry tanks", "gate"]


def test_progress_is_headway_until_there_is_enough():
    table = first_scene("wise")
    assert "Closer." in table.play("1 dice=1").text
    assert table.events("/act fly round it dice=3", "outcome")[0].data["outcome"] == "success"
    assert sheet(table) == {} and not director.standing(table.campaign.board)


def test_the_stake_is_the_complicate():
    table = first_scene("tough")
    assert table.events("1 dice=1", "outcome")[0].data["outcome"] == "cost"
    assert list(sheet(table)) == ["Juno's sore thumb"]


def test_a_complicate_beside_headway_is_the_stake_too():
    table = first_scene("tough")
    assert not table.events("1 dice=3", "hurry")
    assert set(sheet(table)) == {"gate", "Juno's sore thumb"}
    table = first_scene("tough")
    table.play("2 dice=3")
    assert table.meter("chase")["value"] == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_odds_are_true_after_an_obstacle_is_left_standing(seed):
    table = Table("spacerpunk", "/next", gm=False, seed=seed)
    reply = table.play("/next")
    (listed,) = (event.text for event in reply.events if event.kind == "approaches")
    assert table.play("/approaches").text.startswith(listed)
    assert reply.text.count("Sheet:") == 1


def test_a_backfire_shuts_that_way_and_adds_nothing():
    table = first_scene("wise")
    table.play("1 dice=5")
    assert [(name, o["state"]) for name, o in sheet(table).items()] == [("gate", "worse")]
    assert "Way 0" not in [each.text for each in table.campaign.choices()]


def test_an_approach_outside_the_role_is_a_free_action():
    check = first_scene("brash").check("3 dice=4")
    assert (check["needs"], check["results"]) == (4, ["progress"])


def test_an_injury_rules_out_the_role_until_it_is_mended():
    table = first_scene("maverick")
    table.play("1 dice=3")
    assert "trait" not in table.check("2 dice=6")
    table.play("/tackle thumb dice=4")
    assert table.check("2 dice=1")["trait"] == "maverick"


def test_whoever_has_the_role_takes_the_approach():
    table = first_scene("wise")
    table.play("/pc add Bo role=captain trait=wise")
    assert [table.check(f"{n} dice=1")["actor"] for n in (1, 3)] == ["Juno", "Bo"]


def test_a_missed_try_at_a_complication_costs_time_and_waits_a_scene():
    table = first_scene("tough")
    table.play("1 dice=1", "/obstacle complicate dice=3")
    table.play(f"{choice(table, 'tackle').n} dice=1")
    assert table.meter("time")["value"] == 1
    assert "one go" in table.refused("/tackle thumb") and "one go" in table.refused("/tackle gear")
    table.play("/next", "/clear", "/tackle thumb dice=4")
    assert list(sheet(table)) == ["broken gear"]


def test_before_the_credits_each_complication_gets_a_try():
    table = first_scene("tough")
    table.play("1 dice=1", "/obstacle complicate dice=3")
    table.arrange(director.cut_short)
    table.play("/tackle thumb dice=1", "/tackle gear dice=6")
    assert "one go" in table.refused("/tackle thumb")


def test_the_ways_on_and_the_sheet_are_one_list():
    table = first_scene("tough")
    reply = table.play("/fact add friend Dace", "1 dice=1")
    assert [each.kind for each in reply.choices][-3:] == ["route", "tackle", "patch"]
    assert all(f"\n{each.n} {each.text}" in reply.text for each in reply.choices)


def test_something_held_patches_a_complication_and_is_used_up():
    table = first_scene("tough")
    table.play("1 dice=1")
    table.arrange(lambda t: [t.drop(gain) for gain in facts.held(t)])
    table.play("/fact add tool a spanner")
    assert "Nothing that you hold" in table.refused("/patch thumb")
    table.play("/fact add goods a ham")
    assert "the ham" in table.play(str(choice(table, "patch").n)).text
    assert sheet(table) == {} and "ham" not in table.play("/facts").text


def test_an_injury_outlasts_the_credits_until_the_crew_recovers():
    table = first_scene("tough")
    table.play("1 dice=1", "/obstacle complicate dice=3")
    ending(table)
    assert list(sheet(table)) == ["Juno's sore thumb"]
    assert choice(table, "downtime").gain == "mends Juno's sore thumb"
    table.play("1")
    assert sheet(table) == {}


def test_an_odds_line_says_which_faces_do_what():
    details = [each.detail for each in first_scene("clever").campaign.choices()]
    assert details[0] == "Juno (Clever): Resolve on 1-2, Progress on 3-4"
    assert details[2] == "Juno (free action): Progress on 4-6"


def test_a_ways_own_hindrance_and_the_facts_change_its_odds():
    table = first_scene("wise")
    ways = [
        way("Meet it", "pilot", against=("gate",)),
        way("Avoid it", "pilot"),
        way("Meet it untrained", "captain", against=("gate",), theme=Theme.TALK),
        way("Avoid it untrained", "captain", theme=Theme.TALK),
    ]
    table.facing(gate(approaches=tuple(ways)))
    sixths = [odds.success * 6 for odds in director.offers(table.campaign.board).values()]
    assert sixths == [4, 5, 1, 3]
    table.play("/fact add route the duct")
    assert table.check("1 dice=5")["results"] == ["progress"]


def test_no_progress_line_comes_twice():
    table = first_scene("wise")
    last_scene(table, gate())
    replies = [table.play("1 dice=1") for _ in range(3)]
    told = [e.text for reply in replies for e in reply.events if e.kind == "progress"]
    assert len(set(told)) == len(told) == 2 and not director.standing(table.campaign.board)


def test_a_gain_cannot_be_had_by_softening_with_the_safe_way():
    table = first_scene("wise")
    assert table.campaign.choices()[2].gain
    assert not any(each.gain for each in table.play("1 dice=1").choices)
    assert [e.data["sort"] for e in table.events("3 dice=6", "fact")] == ["deed"]


def test_a_way_that_a_fact_opens_clears_even_the_last_obstacle():
    table = first_scene("wise")
    table.play("/fact add tool a spanner")
    last_scene(
        table,
        gate(uses=(Use(sort=facts.Sort.TOOL, theme=Theme.MEND, do="Use {fact}", success="Done."),)),
    )
    assert table.events("4", "outcome")[0].data["outcome"] == "success" and sheet(table) == {}


@pytest.mark.parametrize(("mend", "result"), [([], "price"), (["/tackle thumb dice=6"], "won")])
def test_only_what_is_left_on_the_sheet_is_a_price(mend, result):
    table = first_scene("tough")
    table.play("1 dice=1", *mend, "/obstacle add old debt")
    ended = ending(table)
    assert ended.data["result"] == result
    assert ("Juno's sore thumb" in ended.text) == (result == "price")
    assert list(sheet(table))[-1] == "old debt"


@pytest.mark.parametrize(("mend", "result"), [([], "price"), (["/tackle rift dice=6"], "won")])
def test_a_turned_ally_can_be_won_back(mend, result):
    table = first_scene("wise")
    table.play("3 dice=1", *mend)
    assert ending(table).data["result"] == result


def test_being_caught_is_the_next_scene():
    table = first_scene("tough")
    table.play("2 dice=1")
    assert table.meter("chase")["value"] == 1
    table.play("/act chase dice=5")
    assert table.events("/next", "obstacle")[0].data["beat"] == "firefight"
    assert table.meter("chase")["state"] == "clear"
    assert [each["sort"] for each in sheet(table).values()] == ["scene"]


@pytest.mark.parametrize(
    "line", ["/fight brawl dice=1", "/obstacle resolve gate", "/obstacle drop gate", "/clear"]
)
def test_the_sheet_and_the_director_agree_that_the_way_is_clear(line):
    table = first_scene("wise")
    table.play(line)
    assert sheet(table) == {} and not director.standing(table.campaign.board)


def test_the_last_resort_is_to_act_out_of_character():
    table = first_scene("maverick")
    last_scene(table, gate(fallback=way("Way 3", "pilot", Stake.CLOCK)))
    table.play("2 dice=6", "2 dice=6")
    assert len(table.campaign.choices()) == 3 and "+desperation" in table.play("/look").text
    table.play("2 dice=6")
    offered = director.offers(table.campaign.board)[4].as_data()
    check = table.check("4 dice=1")
    assert check["trait"] != "maverick" and check["odds"] == offered
    assert "It came out during" in table.play("/sheet Juno").text


def test_a_last_resort_that_was_stored_by_its_words_is_still_on_offer():
    table = first_scene("maverick")
    last_scene(table, gate(fallback=way("Way 3", "pilot", Stake.CLOCK)))
    table.play("2 dice=6", "2 dice=6", "2 dice=6")
    stored = change_for(table.campaign.board.get(Offer))
    old = {key: each for key, each in stored.value.items() if key != "way"} | {"goal": "Its words"}
    table.arrange(lambda t: t.apply(evolve(stored, version=2, value=old)))
    assert table.check("4 dice=1")["trait"] == stored.value["trait"] != "maverick"


def test_aborting_loses_the_gig():
    table = first_scene("wise")
    assert table.events("/abort", "obstacle")[0].data["beat"] == "climax"
    assert ending(table).data["result"] == "lost"


def test_a_legwork_check_is_the_simple_d6_and_a_step_is_a_difficulty():
    lines = ["/pc add Juno role=pilot trait=wise", "/pc add Bo role=rogue trait=wise"]
    table = Table("spacerpunk", *lines, "/obstacle add capture", modules=["legwork"])
    table.play("/job new security=high", auto=True)
    assert table.check("/legwork hack as=Juno dice=5")["needs"] == 6
    assert table.check("/legwork capture as=Bo dice=4")["outcome"] == "success"
    assert sheet(table)["capture"]["progress"] == 0


def test_training_resolves_the_scene_without_a_roll():
    table = first_scene("wise", modules=["legwork"], before=["/legwork train", "/next"])
    table.play("/trained")
    assert "dice" not in table.check("1")
    assert sheet(table) == {} and not director.standing(table.campaign.board)


@pytest.mark.parametrize("modules", [(), ("legwork",)])
def test_simulated_episodes_end(modules):
    figures = simulate(Table("spacerpunk", gm=False, modules=modules).campaign, 8, lambda: None)
    assert figures["missions"] == 8 and max(figures["scenes"]) <= 9


MEDDLING = """/next|/abort|/clear|/chase|/act|/act chase|/act dive straight in|/free|/fight gunfight
/fight space side=yes|@ sneak past|@ fix it against=chase|1 then=chase|4|/swap cynical bad day
/obstacle add wall|/act wall|/tackle wall|/obstacle complicate|/obstacle drop chase|/scene Elsewhere
/set director off|/set director on|/episode|/episode end|/overrule /episode|/overrule /chase
/reroll|/briefing|/undo|/x|/look|/obstacles|/montage|/patch chase|/pc random|/odds""".replace(
    "\n", "|"
)


@pytest.mark.parametrize("seed", range(4))
def test_no_meddling_puts_the_sheet_out_of_step(seed):
    campaign, luck = Table("spacerpunk", gm=False, seed=seed).campaign, random.Random(seed)
    for _ in range(150):
        meddles = luck.random() < 0.4
        line = luck.choice(MEDDLING.split("|")) if meddles else None
        campaign.submit(line or next_line(campaign.board, luck.random), auto=True)
        obstacles = campaign.board.all(Obstacle)
        sorts, chase = [o.sort for o in obstacles], campaign.meters["chase"]["state"]
        assert sorts.count(Sort.SCENE) == bool(director.standing(campaign.board))
        assert chase == "caught" or sorts.count(Sort.CHASE) == (chase == "chased")
        assert all(o.progress < o.needed for o in obstacles)
        assert len({o.name for o in obstacles}) == len(obstacles)


def test_the_pack_is_large_enough_and_every_approach_can_be_played():
    rules = Table("spacerpunk").campaign.rules
    rows = {
        name: rules.shelf.get(f"spacerpunk/{name}").rows
        for name in ("approach", "getaway", "climax", "firefight", "complications", "schemes")
    }
    schemes, complications = rows.pop("schemes"), rows.pop("complications")
    obstacles = [row for table in rows.values() for row in table]
    assert len(schemes) >= 20 and len(obstacles) >= 50 and len(complications) >= 60
    details = [r.detail for r in (*obstacles, *complications)] + [r.detail.heart for r in schemes]
    for approach in (approach for detail in details for approach in detail.approaches):
        assert approach.stat in rules.game.stats
        assert approach.progress or approach.stat in ("space", "gunfight", "brawl")


def test_a_mended_price_is_known_by_its_stake_and_not_its_wording(monkeypatch):
    monkeypatch.setitem(director.stakes._LASTING, Stake.WOUND, "a nasty cut")
    table = first_scene("tough")
    table.play("1 dice=1", "/tackle thumb dice=6")
    (price,) = table.campaign.board.one(Mission).prices
    assert (price.text, price.stake) == ("a nasty cut", Stake.WOUND)
    assert ending(table).data["result"] == "won"


@pytest.mark.parametrize(("trait", "warned"), [("tough", True), ("loyal", False)])
def test_only_a_trait_that_can_backfire_is_warned_off_the_chase(trait, warned):
    table = first_scene(trait)
    table.play("/chase", "/chase", "/chase", "/clear")
    assert (choice(table, "tackle").stake == "being caught") == warned


@pytest.mark.parametrize("kind, told", [("brawl", "piles in"), ("space", "ship's guns")])
def test_a_fight_is_not_told_as_a_listed_way_of_another_kind(kind, told):
    table = first_scene("wise")
    table.facing(gate(approaches=(way("Call all hands to the pumps", "pilot", Stake.WOUND),)))
    (outcome,) = table.events(f"/fight {kind} dice=1", "outcome")
    assert told in outcome.text


def test_no_number_of_steps_makes_a_six_safe():
    table = first_scene("wise")
    assert table.check("/choose 1 +luck +pluck +rope dice=6")["results"] == ["backfire"]


def test_an_idea_sidesteps_only_in_the_role_of_a_way_that_does():
    table = first_scene("wise")
    round_it = way("Study the gate", "mentor", Stake.WOUND, against=(), theme=Theme.STUDY)
    table.facing(gate(approaches=(round_it,)))
    assert "sidestep" not in table.play("@ ram the gate with the ship", auto=True).text


def test_stored_worlds_and_details_are_upgraded():
    worlds = Logbook.upgrade(1, {"worlds": ["Brine, a sea of monks, run by eels"]})["worlds"]
    assert worlds == [{"name": "Brine", "about": "a sea of monks, run by eels"}]
    (detail,) = Ship.upgrade(1, {"details": ["Quirky engine: it hums."]})["details"]
    assert detail == {"name": "quirky engine", "text": "Quirky engine: it hums."}


@pytest.mark.parametrize("zone, footing", [("port", "afoot"), ("void", "adrift"), ("ship", "")])
def test_a_crossing_suits_the_footing_of_its_place(zone, footing):
    def cross(t):
        t.put(evolve(t.one(Briefing), zone=zone))
        t.put(Site((Spot("the lane", director.Beat.APPROACH, zone=zone),)))
        facts.gain(t, facts.Fact(facts.Sort.DAMAGE, "the dent", place="the lane"))
        rows = {row.key: row.when for row in Scope(t).table("crossings").rows}
        found.extend(rows[s.key][1] for s in routes.stops(t, director.Beat.GETAWAY) if s.fact)

    found, table = [], first_scene("wise")
    table.arrange(cross)
    assert found == [footing] * bool(footing)
