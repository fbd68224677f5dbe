"""A hint steers a draw, or the reply says that nothing matched it."""

import json
import re
import subprocess
import sys

import pytest

from lowband.play.scratch import Scratch, Source
from lowband.play.seats import ASSISTANT
from lowband.testing import Table
from shell import lowband

GAMES = ["radiopunk", "shitfuture", "synthwave", "spacerpunk", "oracle"]
STEERED = {
    "/npc bartender": "bartender",
    "/npc blacksmith": "a blacksmith",
    "/complication chase": "chase",
    "/complication negotiation": "talk",
    "/place rooftop": "roof|terrace|parapet|ledge|skylight",
    "/hurdle door": "door",
    "/hurdle crocodile": "the crocodile",
}


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_steers_every_result(game):
    scratch = Scratch(Source(game, 1))
    for line, wanted in STEERED.items():
        for (event,) in map(scratch.play, [line] * 4):
            assert re.search(wanted, event.text, re.IGNORECASE), (line, event.text)


@pytest.mark.parametrize(
    "command",
    ["npc", "place", "complication", "hurdle", "briefing", "event", "loot", "rumour", "prep"],
)
def test_a_word_that_matches_nothing_is_named(command):
    assert 'Nothing matched "xyzzy"' in Table("radiopunk").play(f"/{command} xyzzy").text


def test_part_of_a_hint_is_never_dropped_in_silence():
    text = Table("radiopunk").play("/npc a xyzzy doctor").text
    assert 'Nothing matched "xyzzy"' in text and "a doctor" in text


def test_the_one_shots_take_hints():
    results = lowband("obstacle", "door", "--count", "2", "--json").stdout.splitlines()
    assert [len(json.loads(result)["ways"]) > 1 for result in results] == [True, True]
    missed = lowband("place", "xyzzy", "--count", "3")
    assert missed.stderr.count("Nothing matched") == 1 and "Nothing" not in missed.stdout
    assert "xyzzy" in json.loads(lowband("npc", "xyzzy", "--json").stdout)["note"]


@pytest.mark.parametrize("game", GAMES)
def test_a_draw_is_the_same_without_the_games_rules(game):
    light, whole = (Scratch(Source(game, 1), tables_alone=alone) for alone in (True, False))
    assert light.rules.packs == whole.rules.packs
    for line in ("/npc", "/place", "/ask Well?"):
        assert light.play(line)[0].text == whole.play(line)[0].text


def test_a_draw_loads_no_rules():
    run = "from lowband.ui.cli import lowband as cli; cli(['npc'], standalone_mode=False)"
    code = f"import sys; {run}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"lowband_radiopunk", "lowband.director", "lowband.log"} & set(loaded)


@pytest.mark.parametrize("game", GAMES)
def test_an_obstacle_of_ones_own_has_general_ways_past(game):
    table = Table(game, "/scene The cellar")
    table.campaign.submit("/pc random", auto=True)
    reply = table.campaign.submit("/hurdle add A rusted portcullis {x} -damp", seat=ASSISTANT)
    assert reply.ok and "A rusted portcullis {x}." in reply.text
    ways = [choice for choice in reply.choices if choice.kind == "approach"]
    assert len(ways) == 3 and all("portcullis" in way.text and way.stake for way in ways)
    assert [
        e for e in table.play("1", auto=True).events if e.kind == "check"
    ] or game == "shitfuture"
    table.campaign.submit("/fight end")
    assert not table.play("/scene The stairs").choices


def test_a_drawn_obstacle_waits_behind_the_screen():
    table = Table("radiopunk", "/pc add Vex", "/hurdle")
    (drawn,) = table.events("/hurdle door", "hurdle")
    assert not table.campaign.choices()
    assert not table.campaign.submit("/hurdle add", seat=ASSISTANT).ok
    ways = [choice.text for choice in table.play("/hurdle add").choices]
    assert ways == [way["do"] for way in drawn.data["ways"]]


def test_the_players_did_something_else():
    table = Table("radiopunk", "/pc add Vex", "/cast add Dace")
    reply = table.play("/else They bribe the harbour master at the docks")
    assert "SCENE 1  The docks." in reply.text and "harbour master" in reply.choices[0].text
    assert all("Dace" in way.text for way in table.play("/else they threaten Dace").choices)
    assert "Nothing matched" in table.play("/else they xyzzy").text
    assert table.play("/else").choices


def test_an_npc_with_no_hint_reads_no_word_list():
    script = (
        "from lowband.story import wordlists; from lowband.ui.cli import lowband;"
        "lowband(['npc'], standalone_mode=False); print(wordlists.core.cache_info().misses)"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "Wants" in ran.stdout and ran.stdout.endswith("\n0\n")
