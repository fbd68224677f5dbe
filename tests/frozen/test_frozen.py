"""A campaign of every released format opens, whole, and plays on."""

import json
import random
import shutil

import pytest

from frozen.freeze import FOLDER, whole
from lowband import director
from lowband.core.records import Record, State
from lowband.log.turns import FORMAT
from lowband.play.campaign import Campaign
from lowband.play.simulation import Tally, play_mission
from shell import lowband

FILES = sorted(FOLDER.glob("*.lowband"))


def kinds(parent=Record):
    for cls in parent.__subclasses__():
        yield from [(cls.KIND, cls)] if "KIND" in vars(cls) else []
        yield from kinds(cls)


def test_every_format_has_a_frozen_campaign():
    assert {int(file.stem.split("-")[1]) for file in FILES} == set(range(1, FORMAT + 1))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_it_opens_whole_and_plays_on(file, tmp_path):
    with Campaign.open(shutil.copy(file, tmp_path)) as campaign:
        campaign.raises_bugs = True
        assert whole(campaign) == json.loads(file.with_suffix(".json").read_text("utf-8"))
        assert "= 17" in campaign.submit("17").text
        # Undo can bring back any value that a record ever had.
        classes = dict(kinds())
        for change in (change for turn in campaign.turns() for change in turn.changes):
            if change.value and change.kind != "correction":
                assert State(lambda _, change=change: [change]).get(classes[change.kind], change.id)
        assert campaign.submit("/set dice auto").ok
        play_mission(campaign, random.Random(1).random, tally := Tally())
        assert tally.results.total() == 1
        assert campaign.submit("/branch switch main").ok


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_verify_finds_no_fault_in_what_an_older_lowband_played(file):
    assert "no damage, and 0 differences" in lowband("verify", file).stdout


@pytest.mark.parametrize("game", ["radiopunk", "shitfuture", "spacerpunk", "synthwave"])
def test_every_way_past_an_obstacle_from_format_1_can_be_taken(game, tmp_path):
    with Campaign.open(shutil.copy(FOLDER / f"format-1-{game}.lowband", tmp_path)) as campaign:
        campaign.raises_bugs = True
        while not director.standing(campaign.board):
            assert campaign.submit("/undo").ok
        assert (choices := campaign.choices())
        for choice in choices:
            assert campaign.submit(choice.line, auto=True).ok and campaign.submit("/undo").ok
