import pytest

from lowband.testing import Table


def stats(table, name="Vex"):
    return table.play(f"/sheet {name}").text.splitlines()[1].removeprefix("Stats").strip()


def test_one_line_gives_what_it_names_and_leaves_gear_in_the_stash():
    table = Table("radiopunk", "/pc add Vex body=0 reflex=1 tech=4 cool=3 soul=2 skillset=wizard")
    text = table.play("/sheet").text
    assert text.startswith("Vex, a Wizard")
    assert stats(table) == "Body 0  Reflex 1  Tech 4  Cool 3  Soul 2"
    assert "Carrying  nothing" in text and "cyberdeck" in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("body=3", "total exactly 10"),
        ("body=5 reflex=0 tech=1", "0 to 4"),
        ("body=two", "whole number"),
        ("background=pirate", "wanderer"),
        ("bodi=2", "no option"),
    ],
)
def test_an_illegal_build_is_refused(table, options, cause):
    assert cause in table.refused(f"/pc add Kit {options}")


def test_a_name_is_used_once(table):
    assert "taken" in table.refused("/pc add vex")


def test_random_stats_need_not_total_ten(table):
    table.play("/pc add Kit stats=random dice=1,2,2,3,4,4,5,3,6,6")
    assert stats(table, "Kit") == "Body 0  Reflex 1  Tech 2  Cool 3  Soul 4"


def test_guided_creation():
    table = Table("radiopunk", "/pc add", "Zed", "1")
    assert "total exactly 10" in table.refused("4 4 4 4 4")
    table.play("4,3,2,1,0", "outcast", "3", "Born in a lift.", "One sock.", "a spoon", "Ma, my ma")
    text = table.play("/sheet").text
    for written in ("Outcast and Tinkerer", "Body 4", "Born in a lift.", "One sock.", "a spoon"):
        assert written in text
    assert "Ma (friend)" in table.play("/cast").text


@pytest.mark.parametrize("seed", range(8))
def test_a_ready_character_is_legal_and_not_overloaded(seed):
    table = Table("radiopunk", "/pc random Kit", seed=seed)
    assert sum(int(word) for word in stats(table, "Kit").split()[1::2]) == 10


def test_retirement(table):
    table.play("/pc retire Vex in a blaze of glory")
    assert "/pc add" in table.refused("/act body")


@pytest.mark.parametrize(
    ("mod", "slots"),
    [
        ("deck", 0),
        ("pistol kind=weapon", 1),
        ("auto-shotgun props=spread,automatic", 3),
        ("monster props=spread,automatic,rifle,ap,suppressor", 4),
        ("derringer props=ap size=1", 1),
        ("vest kind=armour", 1),
        ("saxophone size=3", 3),
        ("pipe kind=found", 0),
    ],
)
def test_slots(table, mod, slots):
    assert f"; {slots} of 2 slots" in table.play(f"/mod add {mod}", "/loadout").text


def test_found_gear_gives_no_die(table):
    table.play("/mod add pipe kind=found")
    assert table.check("/act body +pipe dice=3,3")["bright"] == [3]


def test_overload_follows_the_gear_and_is_applied_to_rolls(table):
    table.play("/overload reflex", "/mod add piano size=3")
    assert table.check("/act reflex dice=3,3")["total"] == 7
    table.play("/mod add amp size=2")
    assert "Reflex 0 (of 2)  Tech 2  Cool 1 (of 2)" in stats(table)
    assert "cannot carry" in table.refused("/mod add drum size=2")
    table.play("/stash amp", "/overload cool")
    assert "Reflex 2  Tech 2  Cool 1 (of 2)" in stats(table)
    table.play("/mod drop piano")
    assert "of" not in stats(table)


def test_overload_can_be_split(table):
    table.play("/mod add piano size=4", "/overload cool 1")
    assert "Reflex 1 (of 2)  Tech 2  Cool 1 (of 2)" in stats(table)


def test_the_implant_penalty_stays_until_cooldown(table):
    table.play(*(f"/mod add {name} kind=implant" for name in ("eyes", "claws", "skates")))
    table.play("/next", "/next", "/next", "/mod drop skates")
    assert table.check("/act soul dice=3,3")["total"] == 7
    table.play("/next", "/next", "/next")
    assert table.check("/act soul dice=3,3")["total"] == 8


def test_the_stash_is_out_of_reach_on_a_mission(table):
    table.play("/take cyberdeck", "/next", "/next", "/next")
    assert "safehouse" in table.refused("/take holdout")


def test_gear_can_be_traded_but_a_wound_cannot(table):
    table.play("/pc add Kit", "/as Vex", "/mod add rope size=1", "/mod add limp kind=wound")
    table.play("/mod give rope to=kit")
    assert "rope" in table.play("/sheet Kit").text and "rope" not in table.play("/sheet Vex").text
    assert "stays with" in table.refused("/mod give limp to=kit")


def test_a_hitch_is_bought_off_in_cooldown_unless_pinned(table):
    table.play("/mod add debt kind=hitch", "/mod add feud kind=hitch", "/hitch pin feud", "/next")
    assert "Cooldown" in table.refused("/hitch pay debt with=cyberdeck")
    table.play("/abort", "/hitch pay debt with=cyberdeck")
    assert "pinned" in table.refused("/hitch pay feud with=holdout")
    text = table.play("/sheet Vex").text
    assert "feud" in text and "debt" not in text and "cyberdeck" not in text


def test_wounds_join_proposals_but_not_a_typed_act(table):
    table.play("/mod add broken leg kind=wound")
    assert "-broken-leg" in table.play("@ kick the door down").question.options[0]
    assert table.check("/act body dice=3,3")["dark"] == [3]


def test_a_retirees_friends_may_fade_whatever_the_retiree_was_last_called(table):
    table.play("/cast add Ines stance=friend", "/pc connect Ines", "/pc connect Dace, my ex")
    table.play("/pc write name Moth", "/pc retire Moth")
    kept = {figure["name"]: figure["kept"] for figure in table.campaign.records()["cast"]}
    assert kept == {"Ines": True, "Dace": False}


def test_guided_stats_may_be_named_in_any_order():
    table = Table("radiopunk", "/pc add", "Zed", "1")
    assert "five numbers" in table.refused("tech 4 tech 3 2 1 0")
    table.play("tech 4, soul 3, body 0, cool 1, reflex 2", "outcast", "3")
    table.play("", auto=True)
    text = table.play("/sheet").text
    assert all(stat in text for stat in ("Body 0", "Reflex 2", "Tech 4", "Cool 1", "Soul 3"))
