"""A scenario in one command: a page long, of one piece, and the GM's until it is cued."""

import json
import re

import pytest

from lowband.core.events import EVERYONE, GM
from lowband.log.verify import differences
from lowband.play.scratch import Scratch, Source
from lowband.play.seats import TABLE
from lowband.prep import page
from lowband.prep.records import Prep, Section
from lowband.testing import Table
from shell import lowband

GAMES = ["radiopunk", "shitfuture", "synthwave", "spacerpunk", "oracle", "2d6"]
HEADINGS = ["People", "Scenes", "Clues", "Clocks", "In reserve", "Endings"]


def prep(table):
    return table.campaign.board.get(Prep)


def whole(table):
    return str(page.laid_out(table.campaign.board, prep(table)))


def public(table):
    c = table.campaign
    return repr([c.records(), c.view(TABLE), c.since(None, TABLE)])


@pytest.fixture
def table():
    return Table("radiopunk", "/pc add Vex", "/pc add Kit", "/prep Cold Chain")


@pytest.mark.parametrize("game", GAMES)
def test_every_scheme_makes_a_whole_scenario_of_about_a_page(game):
    scratch = Scratch(Source(game, 1))
    schemes = scratch.rules.shelf.get(f"{game}/schemes") or scratch.rules.shelf.get("core/schemes")
    for _ in schemes.rows:
        scratch.play("/prep new")
        made = scratch.board.get(Prep)
        laid_out = page.laid_out(scratch.board, made)
        text, scenes = str(laid_out), made.of(Section.SCENE)
        assert [block.heading for block in laid_out.blocks] == HEADINGS, text
        assert 350 < len(text.split()) < 1_050, text
        assert not re.search("[{}]", text), text
        assert len({part.head for part in scenes}) == len(scenes) >= 3, text
        assert all(part.head in laid_out.map for part in scenes)
        assert all(len(line.ways) >= 2 for line in laid_out.blocks[1].lines)
        assert made.person("opponent").figure.name in " ".join(laid_out.briefing)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("hint", ["heist", "chase", "investigation", "defence", "occasion"])
def test_any_part_is_rerolled_rewritten_and_played(game, hint):
    table = Table(game, f"/prep {hint}")
    if game != "oracle":
        table.play("/pc random", "/pc random", auto=True)
    for name in ("briefing", "opponent", "people", "scenes", "clues", "clocks", "reserve", "lost"):
        before = whole(table)
        table.play(f"/prep reroll {name}")
        assert whole(table) != before or name == "briefing", name
    for section in Section:
        number = "" if section is Section.BRIEFING else 1
        assert f"Zq {section}" in table.play(f"/prep write {section} {number} Zq {section}").text
    assert "Zq" not in public(table)
    table.play("/cue")
    for number in range(1, len(prep(table).of(Section.SCENE)) + 1):
        assert table.play(f"/cue {number}").choices
        table.play("1", auto=True)
        table.campaign.submit("/fight end")
    table.play("/cue reserve", "/cue person 3", "/cue clue", "/cue won")
    assert not table.campaign.choices()
    assert list(differences(table.campaign.store, table.campaign.rules)) == []


def test_it_uses_the_cast_and_a_thread_but_nothing_hidden():
    table = Table("radiopunk", "/cast add Dace stance=ally", "/cast add Sloane stance=enemy")
    table.play("/cast add Mab", "/thread add Who sold the frequencies?")
    table.play("/cast add Zqx stance=enemy hidden=yes", "/thread add Zqx lied hidden=yes")
    for _ in range(5):
        text = table.play("/prep new").text
        assert "Against you: Sloane" in text and "On your side: Dace" in text
        assert "Mab" in text and "Who sold the frequencies?" in text and "Zqx" not in text


def test_a_new_name_runs_through_every_part(table):
    old = prep(table)
    table.play("/prep write opponent Ines Okonkwo, head of security", "/prep reroll prize")
    table.play("/prep write place the old morgue")
    gone = [old.person("opponent").figure.short, *map(old.briefing.values.get, ["prize", "place"])]
    assert not [name for name in gone if name.lower() in repr(prep(table).parts).lower()]
    assert "Against you: Ines Okonkwo, head of security." in whole(table)
    assert "The old morgue" in page.site_map(prep(table))


def test_a_rewritten_scene_gets_ways_past_what_is_now_there(table):
    text = table.play("/prep write 2 The laundry: a guard dog sleeps on {the} sheets").text
    assert "2 The laundry: A guard dog sleeps on {the} sheets." in text
    assert (
        "Bribe it with a sausage" in table.play("/prep write 2 way=1 bribe it with a sausage").text
    )
    first, second, _ = table.play("/cue 2").choices
    assert first.text == "Bribe it with a sausage" and "the guard dog" in second.text


def test_only_what_is_cued_reaches_a_player(table):
    parts = prep(table).parts
    assert table.campaign.view().panels["prep"].audience == GM
    assert "prep" not in table.campaign.view(TABLE).panels
    assert "hidden nothing" in table.refused("/show")
    assert not [part for part in parts if repr(part.text)[1:40] in public(table)]
    assert not table.campaign.submit("/prep", seat=TABLE).ok
    assert table.play("/cue 2").audience == EVERYONE
    seen = [part for part in parts if repr(part.text)[1:40] in public(table)]
    assert [part.text for part in seen] == [prep(table).of(Section.SCENE)[1].text]


def test_cue_alone_goes_through_it_and_lost_time_ticks_the_deadline(table):
    assert table.events("/cue", "briefing")[0].data["title"] == "Cold Chain"
    assert "Secretly" not in table.play("/cast").text + public(table)
    table.play("/prep write 1 way=1 wait for the shift to end", "/cue")
    slow = next(c.n for c in table.campaign.choices() if c.stake == "time")
    table.play(f"{slow} dice=1,1")
    assert table.meter(f"clock.{prep(table).of(Section.CLOCK)[0].head}")["value"] == 1
    assert table.meter("track.Lead")["value"] == 1
    table.play("/cue", "/cue")
    assert "/cue won" in table.refused("/cue")


@pytest.mark.parametrize(
    "line", ["/cue 9", "/cue banana", "/prep reroll clue 7", "/prep write 1", "/prep rescue"]
)
def test_a_part_that_is_not_there_is_refused(table, line):
    table.refused(line)


def test_the_command_prints_or_writes_and_never_overwrites(tmp_path):
    text = lowband("prep", "--seed", "4").stdout
    title = json.loads(lowband("prep", "--seed", "4", "--json").stdout)["title"]
    assert text.startswith(f"PREP  {title}")
    for name, start in {"a.md": f"# {title}", "a.html": "<!doctype html>"}.items():
        lowband("prep", "--seed", "4", "-o", tmp_path / name)
        written = (tmp_path / name).read_text("utf-8")
        assert written.startswith(start)
        assert "--force" in lowband("prep", "--seed", "5", "-o", tmp_path / name, status=1).stderr
        assert (tmp_path / name).read_text("utf-8") == written


def test_a_campaigns_prep_is_printed_with_its_words_as_text(table, tmp_path):
    table.play("/prep write clue 1 <script>alert(1)</script> *here*")
    table.campaign.store.save_as(tmp_path / "a")
    html = lowband("prep", "--from", tmp_path / "a", "--format", "html").stdout
    assert "<script>" not in html and "&lt;script&gt;" in html and "--paper" in html
    assert r"\*here\*" in lowband("prep", "--from", tmp_path / "a", "--format", "md").stdout


def test_words_that_the_gm_wrote_are_never_cut_as_an_alibi_is():
    table = Table("radiopunk", "/prep")
    words = "Innocent. She was on the roof all night with the pigeons. Ask them."
    table.play(f"/prep write person 3 {words}")
    assert words in whole(table)


def test_a_cued_person_has_their_want_and_secret_told_to_the_gm_alone():
    table = Table("radiopunk", "/prep")
    told, private = table.play("/cue person 3").events[:2]
    assert "Secretly" not in told.text and private.audience == "gm"
    assert private.text.startswith("Wants ") and "Secretly" in private.text
    table.play("/prep write person 3 Owes everyone money")
    assert table.play("/cue person 3").events[1].text == "Owes everyone money."
