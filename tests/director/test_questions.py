"""Looks and questions at an obstacle, with no model."""

import re

import pytest
from attrs import evolve

from lowband import Signed, Theme, director, scenes
from lowband.catalog.packs import Packs
from lowband.story import facts, questions
from lowband.story.facts import Sort
from lowband.story.shapes import Notice, Obstacle, Thing
from lowband.story.themes import Kind
from lowband.story.wordlists import core
from lowband.testing import Table
from staged import way

GUARD = Thing("the night guard", Kind.PERSON, "sentry man", "a hot supper", "to look away")
GATE = Thing("the iron gate", Kind.BARRIER, "door", seen="One bar is loose.", eases=Theme.FORCE)
YARD = Obstacle(
    (way("Slip along the wall", theme=Theme.SNEAK), way("Bend the bars", "body")),
    place="the yard",
    things=(GUARD, GATE),
    notice=Notice("the blind corner", "One corner of the yard is never lit.", Theme.SNEAK),
)
TEXT = "A guard stands at the gate. He has a whistle. Three dogs sleep under the cart."
YES, NO = "dice=1", "dice=100"


@pytest.fixture
def table():
    table = Table("radiopunk", gm=False)
    table.facing(YARD, text=TEXT)
    return table


def known(table):
    return facts.of(table.campaign.board, [Sort.DETAIL])


@pytest.mark.parametrize(
    ("line", "noun"),
    [
        ("look at the hinges on the gate", "the hinges"),
        ("check the pockets of his coat", "the pockets of his coat"),
        ("watch the guard's face", "the guard's face"),
        ("read the label carefully", "the label"),
        ("listen at the gate", "the gate"),
        ("look past him into the kitchen", "the kitchen"),
        ("read the name on the invoice", "the invoice"),
        ("watch where the guard walks", "the guard"),
        ("examine the wotsit", "the wotsit"),
        ("pick up the note and read it", "the note"),
        ("ask the guard about Dace", "dace"),
    ],
)
def test_a_look_finds_something_usable_about_what_was_looked_at_once(table, line, noun):
    table.play(f"@ {line}")
    (found,), tension = known(table), table.meter("tension")
    assert noun in found.text.lower() and found.theme
    assert found.text in table.play(f"@ {line}").text
    assert known(table) == [found] and table.meter("tension") == tension


def test_what_is_written_about_a_part_comes_before_a_row(table):
    assert "One bar is loose" in table.play("@ look at the bars").text


@pytest.mark.parametrize(
    ("line", "yes", "no"),
    [
        (
            "does the guard have a gun?",
            "the guard has a gun",
            "the guard does not have a gun",
        ),
        (
            "does the racing skiff even exist?",
            "the racing skiff does exist",
            "the racing skiff does not exist",
        ),
        ("is the gate locked", "the gate is locked", "the gate is not locked"),
        ("is there a back way?", "there is a back way", "there is no back way"),
        ("does anyone here have a knife", "someone here has a knife", "nobody here has a knife"),
        ("any cameras?", "there are some cameras", "there are no cameras"),
        ("is anyone watching me?", "someone is watching you", "nobody is watching you"),
        ("can I reach the top?", "you can reach the top", "you cannot reach the top"),
        ("see if the gate opens", "the gate does open", "the gate does not open"),
        ("ask him whether he has a key", "he has a key", "he does not have a key"),
        ("are any of the men armed?", "some of the men are armed", "none of the men are armed"),
        ("look for a ladder", "there is a ladder", "there is no ladder"),
        ("check him for scars", "he has some scars", "he does not have any scars"),
    ],
)
def test_a_question_of_fact_is_rolled_and_its_answer_is_a_fact(table, line, yes, no):
    for dice, answer, stated in ((YES, "yes", yes), (NO, "no", no)):
        (rolled,) = table.events(f"@ {line} {dice}", "oracle")
        assert rolled.data["answer"] == answer and "d100" in rolled.text
        assert known(table)[0].text.lower().startswith(f"{stated}.")
        table.play("/undo")


def test_the_same_question_in_other_words_is_not_rolled_again(table):
    (rolled,) = table.events(f"@ is the guard asleep? {NO}", "oracle")
    assert rolled.data["odds"] == "unlikely"
    reply = table.play("@ is he awake?")
    assert "The guard is not asleep" in reply.text and "d100" not in reply.text


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("does he have a whistle?", "He has a whistle."),
        ("how many dogs are there?", "Three dogs sleep"),
        ("where are the dogs?", "under the cart"),
    ],
)
def test_what_the_scene_says_is_not_rolled_and_costs_nothing(table, line, sentence):
    tension, reply = table.meter("tension"), table.play(f"@ {line}")
    assert sentence in reply.text and "d100" not in reply.text
    assert table.meter("tension") == tension and not known(table)


def test_an_idea_that_is_built_on_an_answer_is_easier(table):
    def odds(idea):
        return table.play(f"@ {idea}").question.proposal["success"]

    before = odds("offer him a flask of gin"), odds("offer him a coin")
    table.play(f"@ does he like gin? {YES}")
    assert odds("offer him a flask of gin") > before[0] and odds("offer him a coin") == before[1]


def test_what_was_found_not_to_be_there_cannot_be_used(table):
    table.play(f"@ is there a ladder? {NO}")
    assert "ladder" in table.play("@ climb the ladder").question.prompt


@pytest.mark.parametrize(
    ("line", "sort"),
    [
        ("who does he work for?", "boss"),
        ("how long have I got?", "long"),
        ("how long has he been here?", "since"),
        ("how close are the dogs?", "far"),
        ("where does it lead?", "leads"),
        ("what's in the cart?", "contents"),
        ("how much is the toll?", "price"),
        ("what is he afraid of?", "fear"),
        ("what happens if I run?", "if"),
    ],
)
def test_an_open_question_gets_an_answer_of_its_sort_that_stays(table, line, sort):
    assert questions.query(line).sort == sort
    table.play(f"@ {line}")
    found = known(table)[0]
    assert found.theme and re.fullmatch(r"[A-Z].*\? [A-Z0-9].*\.", found.text)
    assert found.text in table.play(f"@ {line}").text


def test_what_someone_wants_is_their_price(table):
    (talk,) = table.events("@ what does the guard want?", "talk")
    assert talk.data["wants"] == "a hot supper"


def test_every_sort_of_question_and_class_of_noun_has_rows():
    def asked_for(table):
        return {x for row in Packs().get(table).rows for each in row.when for x in each.split("|")}

    assert asked_for("core/answers") >= {*core("questions")["sorts"]} - {"weakness", "thing"}
    classes = {f"of-{name}" for name in (*core("nouns")["classes"], *Kind)}
    assert asked_for("core/looks") >= classes - {"of-weakness"}
    assert asked_for("core/responses") >= {*core("motions")} - {"go"}


@pytest.mark.parametrize("game", ["radiopunk", "shitfuture", "synthwave", "spacerpunk"])
def test_no_look_or_question_passes_the_obstacle(game):
    table = Table(game, gm=False)
    table.facing(evolve(YARD, notice=None), text=TEXT)
    lines = (
        "look at his boots",
        "is he armed?",
        "who sent him?",
        "ask him about the gate",
        "?",
        "is",
    )
    table.play(*(f"@ {line}" for line in lines), auto=True)
    assert director.standing(table.campaign.board).text == TEXT


@pytest.mark.parametrize(
    ("risk", "die", "helps"),
    [("it needs foil", YES, True), ("it needs foil", NO, False), ("the foil rustles", YES, False)],
)
def test_a_found_thing_helps_the_listed_way_that_needs_it(risk, die, helps):
    table = Table("radiopunk", gm=False)
    patch = way("Patch the sheath", "tech", theme=Theme.MEND, risk=risk)
    table.facing(evolve(YARD, approaches=(patch, *YARD.approaches)), text=TEXT)
    table.play(f"@ search the yard for foil {die}")
    offers = director.offers(table.campaign.board)
    assert ("+word-of-the-foil" in offers[1].made_of) is helps
    assert "foil" not in offers[3].made_of


def test_a_guard_who_is_not_there_is_asked_about_and_whoever_is_picked_answers():
    table = Table("radiopunk", gm=False)
    baker = Thing("the baker", Kind.PERSON, "", "more flour", "a bun")
    tailor = Thing("the tailor", Kind.PERSON, "", "a thimble", "a coat")
    table.facing(evolve(YARD, things=(baker, tailor, GATE)), text="A baker and a tailor argue.")
    tension = director.tension(table.campaign.board)
    asked = table.play("@ ask the guard what he wants").question
    assert asked.options == ("The baker", "The tailor")
    assert director.tension(table.campaign.board) == tension
    assert "wants a thimble" in table.play("2").text


@pytest.mark.parametrize(("stat", "rise"), [("likely", 1), ("certain", 0)])
def test_a_price_that_cannot_better_the_odds_costs_no_tension(stat, rise):
    table = Table("oracle", gm=False)
    table.facing(YARD, text=TEXT)
    if stat == "certain":
        table.arrange(lambda t: scenes.add_mod(t, Signed("mealtime", True)))
    tension = director.tension(table.campaign.board)
    table.play("/talk guard")
    assert "+the-right-price" in director.offers(table.campaign.board)[3].made_of
    assert director.tension(table.campaign.board) == tension + rise
