"""Search, pages, statistics, corrections and the recap."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lowband.core.errors import Refusal
from lowband.core.events import EVERYONE, GM, only
from lowband.log import search
from lowband.testing import Table


def found(table, words, viewer=EVERYONE, **options):
    return [hit.text for hit in search.hits(table.campaign.store, words, viewer, 10, **options)]


@pytest.fixture(scope="module")
def written():
    return Table(
        "oracle",
        "Zoë's café is NEAR the loading deck.",
        "The deck was loading when we climbed down.",
        "東京タワーに登る 🔥",
        "It cost 100% of *everything*.",
    )


@pytest.mark.parametrize(
    ("words", "turns"),
    [
        ("deck loading", [2, 3]),
        ('"loading deck"', [2]),
        ("“loading deck”", [2]),
        ("ZOE cafe", [2]),
        ("Zoë’s", [2]),
        ("climbing", [3]),
        ("every", [5]),
        ("NEAR", [2]),
        ('deck"', [2, 3]),
        ("deck OR cost", []),
        ("text:deck", []),
        ("タワー", [4]),
        ("🔥", [4]),
        ("%", [5]),
        ("", []),
    ],
)
def test_what_is_typed_is_only_words(written, words, turns):
    assert sorted(hit.depth for hit in search.hits(written.campaign.store, words)) == turns


@given(st.text(st.sampled_from("\"'*^:(){}+-, \\aNORD.") | st.characters()), st.booleans())
def test_no_text_breaks_a_search(written, words, any_word):
    assert len(found(written, words, any_word=any_word)) <= 5
    if words.strip() and "\n" not in words:
        reply = written.campaign.submit(f"/find {words}")
        assert reply.ok or "UTF-8" in reply.refusal


def test_search_sees_only_this_branch_and_no_secret():
    table = Table("radiopunk", "/pc add Vex body=2 reflex=2 tech=2 cool=2 soul=2")
    table.play("/secret kumquat for the GM", "/secret kumquat for her to=Vex", "kumquat undone")
    table.play("/undo")
    assert found(table, "kumquat") == []
    assert "kumquat" not in table.play("/find kumquat").text
    table.play("Played over.")
    assert found(table, "kumquat", only("Vex")) == ["Secret: kumquat for her"]
    assert len(found(table, "kumquat", GM)) == 2
    table.play("/switch 2", "/reveal GM")
    assert sorted(found(table, "kumquat")) == ["Revealed: kumquat for the GM", "kumquat undone"]
    before = table.stored()
    assert "Turn 5" in table.play("/find undone").text and table.stored() == before


def test_any_word_finds_an_old_rare_word_among_common_ones(monkeypatch):
    monkeypatch.setattr(search, "RANKED", 5)
    table = Table("oracle", "Dace lent the pass.", *(f"The night {n}." for n in range(20)))
    assert found(table, "who had the pass", any_word=True)[0] == "Dace lent the pass."
    assert found(table, "who had the pass") == []


def test_a_long_hit_is_cut_around_its_match():
    table = Table("oracle", "Filler words. " * 100 + "The kumquat fell. " + "More filler. " * 100)
    text = table.play("/find kumquats").text
    assert "The kumquat fell." in text and len(text) < 200


def test_a_page_lists_appearances():
    table = Table(
        "oracle", "/cast add Dace Okoro, lent us the pass", "/thread add Who sold us out?"
    )
    table.play("Nothing here.", "Dace Okoro waves.", "/secret Dace Okoro informs")
    table.play("/thread close sold", "We reach the loading deck.")
    person = table.play("/page okoro").text
    assert "Lent us the pass" in person and "Appears in 2 turns" in person
    assert "Turn 5  Dace Okoro waves." in person and "informs" not in person
    thread = table.play("/page sold").text
    assert "Closed in turn 7" in thread and "Turn 3" in thread
    assert "Turn 8" in table.play("/page loading deck").text
    assert "Nobody" in table.refused("/page informs")


def test_stats_set_the_dice_against_the_exact_odds():
    table = Table("radiopunk", "/pc add Vex body=2 reflex=2 tech=2 cool=2 soul=2")
    assert "No dice" in table.play("/stats").text
    odds = [table.check("/act tech dice=6,6")["odds"] for _ in range(20)]
    table.play("/act tech dice=1,1", "/undo")
    lines = [line.split() for line in table.play("/stats").text.splitlines()]
    assert ["Clean", "success", "20", f"{sum(o['success'] for o in odds):.1f}"] in lines
    assert ["Times", "0", "0", "0", "0", "0", "40", "(fair:", "6.7", "each)"] in lines
    assert "unusually lucky," in table.play("/stats").text
    fair = Table("oracle", "/roll 6d6 dice=1,2,3,4,5,6", "/roll 2d9 dice=0,9")
    assert fair.play("/stats").text.count("within ordinary luck") == 2
    assert "4.50 against 4.5" in fair.play("/stats").text


def test_a_correction_changes_the_words_and_nothing_else():
    table = Table("oracle", "I climb teh roof.", "/clock add Audit", "/roll 1d6")
    records, c = table.campaign.records(GM), table.campaign
    table.play("/edit teh -> the")
    assert c.records(GM) == records and "Audit" in str(c.meters)
    assert c.store.turn_at(2).events[0].text == "I climb the roof."
    assert "teh" not in repr([(t.line, t.tape, [e.text for e in t.events]) for t in c.turns()])
    assert found(table, "teh") == [] and found(table, "roof") == ["I climb the roof."]
    table.play("/edit 2 First line.\nSecond line.")
    assert found(table, "second") == ["First line.\nSecond line."]
    table.play("/undo 2")
    assert found(table, "roof") == ["I climb teh roof."] and found(table, "second") == []
    assert "not story" in table.refused("/edit 4 a six")
    assert "not story" in table.refused("/edit 99 later")
    assert "No story of yours" in table.refused("/edit Audit -> Tax")


def test_words_from_the_editor_are_kept_until_they_are_stored(monkeypatch):
    table = Table("oracle")
    assert "terminal" in table.refused("/write")
    table.campaign.editor = lambda text: text + "/undo\n\nA long night."

    def full(turn):
        raise Refusal("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(table.campaign.store, "append", full)
        assert "/write reopens your words" in table.refused("/write")
    table.campaign.editor = lambda text: text.replace("long", "short")
    table.play("/write")
    assert found(table, "night") == ["/undo\n\nA short night."]
    assert "Nothing was written" in table.play("/write").text
    table.campaign.editor = str.upper
    table.play("/edit")
    assert found(table, "night") == ["/UNDO\n\nA SHORT NIGHT."]


def test_the_recap_says_where_we_are_what_is_open_and_what_came_last():
    table = Table("radiopunk", *(f"/thread add Question {n}?" for n in range(5)))
    table.play("/scene The roof", "I tie off the rope.", "/roll 1d6 dice=4", "/secret It frays")
    lines = [event.text for event in table.campaign.recap()]
    assert len(lines) <= 6 and "frays" not in str(lines)
    for wanted in ("The roof", "Question 4? (2 more", "You wrote: I tie off", "Last: 1d6: [4]"):
        assert wanted in str(lines)


def test_a_mod_is_no_appearance_but_a_dash_in_story_is():
    table = Table("radiopunk", "/pc add Vex body=2 reflex=2 tech=2 cool=2 soul=2", "/cast add Dace")
    table.play("/scene The dock", "/scene add -dace", "/act tech +dace open the lock")
    assert "Appears in 1 turn:" in table.play("/page Dace").text
    table.play("She shouts -Dace, wait!", "/act cool talk Dace round")
    assert "Appears in 3 turns:" in table.play("/page Dace").text
