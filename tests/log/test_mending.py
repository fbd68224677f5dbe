"""Corrections that rewind nothing: to a record as it stands, and in an old turn's margin."""

import json
import random

import pytest

from lowband import Seat, cast
from lowband.core.events import EVERYONE, GM
from lowband.core.names import slug
from lowband.log.exports import page
from lowband.log.exports.extract import Extract
from lowband.log.verify import differences
from lowband.play.mending.fields import fields
from lowband.play.mending.subjects import subjects
from lowband.play.players import next_line
from lowband.testing import Table
from lowband.ui.cli.export import WRITERS

STATS = "body=2 reflex=2 tech=2 cool=2 soul=2"
SKILLS = "body=3 mind=2 luck=1 skills=hack:3,sneak:2,drive:1"


@pytest.fixture
def table():
    crew = (f"/pc add {name} {STATS}" for name in ("Vex", "Kit"))
    return Table("radiopunk", *crew, "/act tech open the lock as=Vex dice=5,2", "Rain falls.")


def member(table, name):
    board = table.campaign.board
    return next(each for each in board.game.crew(board) if each.name == name)


def test_a_roll_thirteen_turns_ago_goes_to_the_right_character_with_its_harm():
    table = Table("shitfuture", f"/pc add Ash {SKILLS}", f"/pc add Bo {SKILLS}")
    table.play("/defend body as=Ash dice=6,6", *(f"Line {n}." for n in range(13)))
    health = [table.meter(f"{name}.health")["value"] for name in ("Ash", "Bo")]
    assert health == [4, 5] and "Turn 4  Ash" in table.play("/reassign").text
    told = table.play("/reassign 4 Bo").text
    assert "Ash: health 4 -> 5" in told and "Bo: health 5 -> 4" in told
    assert table.meter("Bo.health")["value"] == 4 and table.campaign.head.depth == 18
    assert table.campaign.store.rows("SELECT DISTINCT actor FROM checks") == [("Bo",)]
    table.play("/reassign 4 Ash")
    assert [table.meter(f"{name}.health")["value"] for name in ("Ash", "Bo")] == health
    assert list(differences(table.campaign.store, table.campaign.rules)) == []


def test_one_of_several_rolls_is_named_and_what_it_earned_moves(table):
    table.play(f"/pc add Rue {STATS}", "/act reflex -wind leap as=Vex,Kit dice=6,5,6/1,1,1")
    assert "was=" in table.refused("/reassign 7 Rue")
    earned = member(table, "Vex").mods[-1]
    table.play("/reassign 7 Rue was=Vex")
    assert earned in member(table, "Rue").mods and earned not in member(table, "Vex").mods


def test_a_sheet_a_meter_and_a_record_are_put_right_and_undone(table):
    table.play("/cast add Dace", "/clock add Audit 4", "/thread add Who sold it?")
    before = table.campaign.records(GM)
    assert "tech 2 -> 3" in table.play("/correct Vex tech=3 body=1").text
    assert table.check("/act tech as=Vex dice=5,2")["total"] == 10
    table.play("/correct heat 2", "/correct audit max 6", "/correct clock.Audit 5")
    assert table.meter("heat")["value"] == 2 and table.meter("clock.Audit")["value"] == 5
    table.play("/correct Kit mods +limp", "/correct Kit mods.limp.kind wound")
    assert "limp" in table.play("/sheet Kit").text
    table.play("/correct Dace status dead", "/correct thread 1 drop")
    assert "dead" in table.play("/cast").text and "sold" not in table.play("/threads").text
    assert list(differences(table.campaign.store, table.campaign.rules)) == []
    table.play("/undo 9")
    assert table.campaign.records(GM) == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/correct heat 9", "from 0 to 5"),
        ("/correct heat level 9", "no place for that value"),
        ("/correct phase banana", "cooldown"),
        ("/correct Vex tech three", "whole number"),
        ("/correct Vex teck 3", "Did you mean tech"),
        ("/correct Vex tech", "It is now: 2"),
        ("/correct Vex stats -tech", "refused"),
        ("/correct Vex name Kit", "taken"),
        ("/correct Vex audience gm", "has no"),
        ("/correct Zed tech 3", "nothing called"),
        ("/retract 99", "no turn 99"),
        ("/annotate 4", "Give either"),
        ("/annotate 4 a plant hidden", "hidden=yes"),
        ("/reassign 5 Kit", "No character's roll"),
        ("/reassign 4 Vex", "already"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(table, line, cause):
    assert cause in table.refused(line)


@pytest.mark.parametrize(
    "line", ["/correct heat 1", "/retract 4", "/annotate 4 x", "/reassign 4 Kit"]
)
def test_corrections_are_the_gms(table, line):
    assert not table.campaign.submit(line, seat=Seat.table()).ok


def test_a_solo_player_cannot_reach_the_directors_secrets():
    assert "nothing called" in Table("radiopunk", gm=False).refused("/correct plot")


@pytest.mark.parametrize("game", ["radiopunk", "shitfuture", "synthwave", "spacerpunk", "pool"])
def test_whatever_is_accepted_leaves_the_game_playable(game):
    table, luck = Table(game, "/next", "/next", gm=False), random.Random(game)
    c, accepted = table.campaign, 0
    for _ in range(6):
        subject = luck.choice([s for s in subjects(c.board, EVERYONE) if any(fields(s.record))])
        field = luck.choice(list(fields(subject.record)))
        value = luck.choice(
            ["0", "1", "7", "99"] if field.is_number else ["none", "x", "+x", "yes"]
        )
        accepted += c.submit(f"/correct {slug(subject.listing)} {field.name} {value}").ok
        table.play(next_line(c.board, luck.random), auto=True)
    assert accepted
    table.play(*["/next"] * 15, auto=True)


def test_every_meter_of_a_character_can_be_set():
    table = Table("synthwave", "/pc add Chips type=baseline volume=3 break=2 hack=2 core=3")
    meters = table.campaign.meters
    keys = [key for key in meters if key.startswith("Chips.") and meters[key]["max"]]
    for key in keys:
        wanted = abs(table.meter(key)["value"] - 1)
        table.play(f"/correct {key.replace('.', ' ')} {wanted}")
        assert table.meter(key)["value"] == wanted
    assert "Chips.beats" in keys


def test_marks_show_in_replay_search_and_every_export(table, tmp_path, cli):
    table.play("/retract 5 wrong night", "/annotate 4 by <b>torch</b>light")
    table.play("/annotate 4 zqplant hidden=yes", "/reassign 4 Kit")
    assert "[struck] Rain falls." in table.play("/find rain").text
    assert "Kit's roll" in table.play("/find lock").text
    assert "Rain" not in table.play("/recap").text
    table.campaign.store.save_as(file := tmp_path / "a.lowband")
    told = {form: cli("export", file, "--format", form) for form in WRITERS}
    told["replay"] = cli("replay", file)
    for text in told.values():
        assert (
            "wrong night" in text
            and "torch" in text
            and "Kit&#39;s roll" in text.replace("'", "&#39;")
        )
        assert "zqplant" not in text
    assert "~~Rain falls.~~" in told["md"] and "(struck: Rain falls.)" in told["lonelog"]
    assert "Rain falls." in told["html"].partition("<del>")[2].partition("</del>")[0]
    assert "<b>torch" not in told["html"] and "[struck] Rain falls." in told["replay"]
    assert json.loads(told["jsonl"].splitlines()[5])["margins"][0]["id"] == "5.struck"
    assert "zqplant" in cli("export", file, "--secrets")
    (log := tmp_path / "log.jsonl").write_text(told["jsonl"], "utf-8")
    cli("import", log, copy := tmp_path / "copy.lowband")
    assert cli("export", copy, "--format", "md") == told["md"]


def test_a_screen_is_told_to_redraw_a_marked_turn_and_marks_come_off(table):
    c = table.campaign
    cursor, played = c.since().cursor, c.store.turn_at(4).seen_by(EVERYONE)
    table.play("/retract 4")
    news = c.since(cursor)
    assert news.stands == 3 and "struck" in news.turns[0].events[0].data
    assert c.store.rows("SELECT * FROM checks") == []
    assert 'id="tally"' not in "".join(page.write(Extract(c.store)))
    table.play("/annotate 4 clear=yes")
    assert c.store.turn_at(4).seen_by(EVERYONE) == played


@pytest.mark.parametrize(
    ("game", "made", "wrong", "right"),
    [
        ("radiopunk", STATS, ["tech 5", "tech -1", "stats.luck 2"], "tech 4"),
        (
            "shitfuture",
            SKILLS,
            ["body 99", "hack 5", "levels 7", "trained.zz 1"],
            "trained.pilot 4",
        ),
        (
            "synthwave",
            "type=baseline volume=3 break=2 hack=2 core=3",
            ["volume 7", "core 0", "level 15", "level 1"],
            "level=4 volume=8",
        ),
        ("2d6", "", ["might 99", "might -99"], "guile 2"),
    ],
)
def test_a_correction_keeps_within_its_games_limits(game, made, wrong, right):
    table = Table(game)
    table.play(f"/pc add Vex {made}", auto=True)
    for words in wrong:
        assert "/overrule" in table.refused(f"/correct Vex {words}")
    assert "Corrected Vex" in table.play(f"/correct Vex {right}").text


def test_a_limit_can_be_overruled_and_then_hinders_no_other_correction(table):
    assert "tech from 0 to 4" in table.refused("/correct Vex tech 5")
    table.play("/overrule /correct Vex tech 5", "/correct Vex body 3")
    assert member(table, "Vex").stats["tech"] == 5


def test_one_of_several_fields_may_be_a_meters():
    table = Table("shitfuture", f"/pc add Ash {SKILLS}")
    assert "body 3 -> 2, health 5 -> 3" in table.play("/correct Ash health=3 body=2").text


@pytest.mark.parametrize("empty", ['""', "''", "none"])
@pytest.mark.parametrize("field", ["Vex name", "Dace name", "thread 1 text"])
def test_what_a_record_goes_by_cannot_be_emptied(table, field, empty):
    table.play("/cast add Dace, a cook", "/thread add Who sold it?")
    assert "cannot be empty" in table.refused(f"/correct {field} {empty}")
    assert "A cook. -> none" in table.play(f"/correct Dace note {empty}").text


@pytest.mark.parametrize(
    ("game", "made", "wrong", "right"),
    [
        ("shitfuture", SKILLS, "cyber-lost 99", "hours 24"),
        ("shitfuture", SKILLS, "hours -50", "hours 3"),
        ("shitfuture", SKILLS, "background banana", "background hustler"),
        ("shitfuture", SKILLS, "bonuses +banana", "bonuses +hack"),
        ("spacerpunk", "role=doctor trait=wise", "speciality banana", "speciality Hacker"),
        ("spacerpunk", "role=doctor trait=wise", "role pilot", "role=pilot speciality=none"),
    ],
)
def test_a_value_that_the_rules_lack_is_refused(game, made, wrong, right):
    table = Table(game, f"/pc add Vex {made}")
    assert "Allowed now" in table.refused(f"/correct Vex {wrong}")
    assert "Corrected Vex" in table.play(f"/correct Vex {right}").text


def test_a_meter_is_spoken_of_by_its_own_name():
    table = Table("shitfuture", "/next", "/next", gm=False)
    name = table.campaign.board.game.crew(table.campaign.board)[0].name
    listed = table.play("/correct").text.partition("Meters: ")[2].partition("\n")[0].split(", ")
    assert "tension" in listed and "phase" not in listed
    for key in listed:
        assert "is a number" in table.refused(f"/correct {key} banana")
    assert "Tension is 2 of 6" in table.play("/correct Tension").text
    assert "Corrected tension: 2 -> 3." in table.play("/correct tension 3").text
    assert f"{name}'s health runs from 0 to 5" in table.refused(f"/correct {name} health 99")
    for key in ("phase", "actor"):
        assert "follows from play" in table.refused(f"/correct {key} banana")


@pytest.mark.parametrize("game", ["radiopunk", "shitfuture", "synthwave", "spacerpunk"])
def test_no_record_is_shown_with_an_id(game):
    table, luck = Table(game, gm=False), random.Random(1).random
    for _ in range(3):
        for _ in range(9):
            table.play(next_line(table.campaign.board, luck), auto=True)
        for subject in subjects(table.campaign.board, EVERYONE):
            assert "0000" not in table.play(f"/correct {slug(subject.listing)}").text


def test_a_field_of_ids_takes_names(table):
    table.play("/cast add Mad Agnes", "/thread add Who sold it?")
    assert "about none -> Mad Agnes" in table.play("/correct thread 1 about Agnes").text
    assert "friends +Mad Agnes" in table.play("/correct Vex friends +agnes").text
    assert member(table, "Vex").friends == (cast.named(table.campaign.board, "Agnes").id,)
    assert "already" in table.refused("/correct Vex friends +Agnes")
    assert "friends -Mad Agnes" in table.play("/correct Vex friends -Agnes").text
    assert "Choose from Mad Agnes" in table.refused("/correct thread 1 about Kit")


def test_a_link_does_not_name_what_is_hidden(table):
    table.play("/cast add Dace", "/cast add Zqplant hidden=yes")
    assert "Choose from Dace." in table.refused("/correct Vex friends +Zqplant")
