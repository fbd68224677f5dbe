import re
from xml.etree import ElementTree

import pytest
from attrs import asdict

from lowband.director.maps import Node
from lowband.log.exports import site_map
from lowband.log.exports.extract import Extract
from lowband.testing import Table

SITE = [
    asdict(node)
    for node in (
        Node("the <b>gate</b>", 0, "been", notes=("a witness",)),
        Node("the vault", 1, "been", heart=True),
        Node("the drains, which go on for a very long way under the city", 1, "passed"),
        Node("the <b>gate</b>", 2, "here", back=0),
        Node("the roof", 3, "offered"),
    )
]


def test_a_map_is_an_svg_with_words_and_no_style():
    drawn = site_map.picture(SITE)
    svg = ElementTree.fromstring(drawn)
    assert "style" not in drawn and svg.find(".//b") is None
    assert [g.get("class") for g in svg.iter("g")] == [
        "been",
        "passed",
        "been heart",
        "here",
        "offered",
    ]
    assert max(len(text.text) for text in svg.iter("text")) <= 42
    assert svg.get("aria-label") == (
        "Map. The <b>gate</b> (left: a witness) → the vault (the prize) → the <b>gate</b> (again; "
        "you are here). Ways on: the roof. Never seen: the drains, which go on for a very long way "
        "under the city."
    )


@pytest.fixture(scope="module")
def long(solo):
    """A whole season, and at least one mission of the next."""
    return solo("radiopunk", 11)


def test_every_mission_is_a_chapter_of_one_season(long):
    extract = Extract(long.campaign.store)
    first, second = extract.seasons
    assert first.chapters + second.chapters == extract.missions and first.chapters[0].number == 1
    assert first.over and next(iter(first.cast)) == first.antagonist


@pytest.mark.parametrize("form", ["md", "lonelog", "html"])
def test_a_season_has_its_parts_in_order_and_no_menu_or_advice(long, export, form):
    text = export(long, form).rpartition("</style>")[2].partition("<script>")[0]
    parts = ["Chapters", "The cast", "The way taken", "Downtime", "On the board", "Epilogue"]
    places = [text.index(part) for part in parts]
    assert (
        places == sorted(places) and text.count("Chapters<" if form == "html" else "Chapters") == 2
    )
    assert not re.search(r"If nobody goes|The way on:|[ (]/(next|goal|board)\b", text)
    assert text.count('<svg class="map"') == (11 if form == "html" else 0)


def test_a_mission_alone_is_whole(long, export):
    text = export(long, "md", mission="1")
    assert "### Briefing" in text and "The way taken" in text and "Mission 2" not in text


def test_a_goal_that_was_replaced_is_not_told_as_standing():
    table = Table("radiopunk", "/goal Find my brother Teo", gm=False)
    table.on_a_job(shape="heist")
    table.play("/goal Pay the rent", "/goal done", "/goal Burn the archive")
    for mechanics in (True, False):
        moments = Extract(table.campaign.store, mechanics=mechanics).moments()
        assert [p.text for m in moments for p in m.passages if p.text.startswith("Your goal")] == [
            "Your goal, until you set another: Find my brother Teo.",
            "Your goal: Pay the rent.",
            "Your goal: Burn the archive.",
        ]
