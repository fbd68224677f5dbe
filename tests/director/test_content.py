"""What each game's pack must hold for the director."""

import re
from pathlib import Path

import pytest

from lowband import Stake
from lowband.catalog import plugins
from lowband.catalog.packs import Packs
from lowband.director import contract

OBSTACLES = ["approach", "getaway", "climax", "firefight"]
DIRECTED = [game for game in plugins.games() if Packs().get(f"{game}/schemes")]


def rows(game, *tables):
    return [row for table in tables for row in Packs().get(f"{game}/{table}").rows]


@pytest.mark.parametrize("game", DIRECTED)
def test_there_is_enough_to_play(game):
    least = (40, 120, 120, 60) if game == "radiopunk" else (20, 50, 60, 30)
    tables = (["schemes"], OBSTACLES, ["complications"], ["places"])
    for wanted, names in zip(least, tables, strict=True):
        assert len({row.text for row in rows(game, *names)}) >= wanted, names


@pytest.mark.parametrize("game", DIRECTED)
def test_every_obstacle_can_be_played(game):
    for row in rows(game, *OBSTACLES, "complications"):
        assert row.detail.place and row.detail.sense, row.text
        assert 2 <= len(row.detail.approaches) <= 3, row.text
        for approach in row.detail.approaches:
            assert approach.name or approach.stake not in (Stake.WOUND, Stake.TROUBLE), row.text
            assert "ally" in row.needs or approach.stake is not Stake.ALLY, row.text


@pytest.mark.parametrize("name", contract.TABLES)
def test_core_has_a_default_for_all_that_is_drawn(name):
    assert Packs().get(f"core/{name}").shape == contract.TABLES[name].shape


def test_every_table_that_the_director_draws_by_name_is_declared():
    source = "".join(p.read_text("utf-8") for p in Path(contract.__file__).parent.rglob("*.py"))
    drawn = set(re.findall(r'(?<!wording)\.(?:line|draw|tell)\((?:\w+, )?"([\w.-]+)"', source))
    assert "story.travel" in drawn and drawn <= contract.TABLES.keys()


@pytest.mark.parametrize("setting", [*DIRECTED, "fantasy"])
def test_a_way_speaks_of_her_or_him_only_once_the_scene_or_the_way_has_named_them(setting):
    pronoun = re.compile(r"\b(he|she|her|his|him)\b")
    for row in rows(setting, "approach", "getaway"):
        people = {each.name: each for each in row.detail.things if each.kind == "person"}
        for way in (way for way in row.detail.approaches if way.on in people):
            told = f"{row.text} {row.detail.place} {row.detail.sense}".lower()
            before, *after = pronoun.split(f"{way.do} {way.risk}".lower())
            words = re.findall(r"[{\w}]{3,}", f"{way.on} {people[way.on].aka}".lower())
            named = any(word[:5] in f"{told} {before}" for word in words if word != "the")
            assert named or not after or pronoun.search(told), way.do
