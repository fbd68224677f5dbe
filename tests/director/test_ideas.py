"""A player's own idea at an obstacle, and /talk, with no model."""

import re

import pytest
from attrs import evolve

from lowband import Stake, Theme, director
from lowband.catalog.packs import Packs
from lowband.director import ideas, proposals, ways
from lowband.director.ideas import Intent
from lowband.director.proposals import Advice
from lowband.log.verify import differences
from lowband.story import crew, facts
from lowband.story.facts import Sort
from lowband.story.retelling import deed
from lowband.story.shapes import Effect, Notice, Obstacle, Thing
from lowband.story.themes import Kind
from lowband.tables.rows import holds
from lowband.testing import Table
from staged import way

GIVEN = {"target", "deed", "tried", "begun", "well", "badly"}
GAMES = ["radiopunk", "shitfuture", "synthwave", "spacerpunk"]
GUARD = Thing("the night guard", Kind.PERSON, "sentry man", "a hot supper", "to look away")
GATE = Thing("the iron gate", Kind.BARRIER, "door lock")
HAY = Thing("the stack of hay", Kind.OBJECT, "bale straw")
YARD = Obstacle(
    (
        way("Slip along the wall", theme=Theme.SNEAK),
        way("Chat about the weather", "soul", theme=Theme.TALK, against=("floodlight",)),
        way("Bend the bars", "body", theme=Theme.FORCE, on=GATE.name),
    ),
    place="the yard",
    mods=("floodlight",),
    things=(GUARD, GATE, HAY),
    notice=Notice("the blind corner", "One corner of the yard is never lit.", Theme.SNEAK),
)


def at_the_gate(game="radiopunk", obstacle=YARD, **more):
    table = Table(game, gm=False)
    table.facing(obstacle, **{"text": "A guard stands at the gate, by some pallets."} | more)
    return table


@pytest.fixture
def table():
    return at_the_gate()


def standing(table):
    return director.standing(table.campaign.board)


def proposal(table, idea):
    return table.play(f"@ {idea}").question.proposal


def rolled(table, idea, face="6"):
    """Sixes succeed and ones fail."""
    dice = 2 + len(re.findall(r" [+-]", proposal(table, idea)["made_of"]))
    return table.play(f"dice={','.join(face * dice)}")


def told(reply):
    return " ".join(e.text for e in reply.events if e.kind in ("outcome", "progress"))


def details(table):
    return facts.of(table.campaign.board, [Sort.DETAIL])


@pytest.mark.parametrize(
    ("idea", "act", "target"),
    [
        ("bribe the sentry", "bribe", GUARD.name),
        ("I'd like to try to quietly pick the lock", "pick", GATE.name),
        ("set fire to the straw", "burn", HAY.name),
        ("set the room on fire", "burn", "the room"),
        ("burn the pallets", "burn", "the nearest pallet"),
        ("kick the gate in", "smash", GATE.name),
        ("kick him in the shin", "strike", GUARD.name),
        ("throw a coin to distract him", "distract", GUARD.name),
        ("look for a gap and crawl under the gate", "crawl", GATE.name),
        ("ask him to open up", "persuade", GUARD.name),
        ('"Let us through, please"', "persuade", GUARD.name),
        ("get past by bribing him", "bribe", GUARD.name),
    ],
)
def test_an_idea_is_an_act_on_something_there(idea, act, target, table):
    reading = ideas.read(table.campaign.board, idea)
    assert (reading.intent, reading.act.name, reading.target.name) == (Intent.ATTEMPT, act, target)


@pytest.mark.parametrize(
    ("idea", "intent"),
    [
        ("look for a way to climb the gate", Intent.LOOK),
        ("is there a back door?", Intent.LOOK),
        ("search the hay", Intent.LOOK),
        ("ask the guard who he works for", Intent.ASK),
        ("try a different way", Intent.ELSEWHERE),
        ("take the stairs instead", Intent.ELSEWHERE),
        ("don't attack", Intent.IDLE),
        ("wait", Intent.IDLE),
        ("get past", Intent.UNREAD),
        ("clean my boots", Intent.IDLE),
        ("日本語", Intent.UNREAD),
    ],
)
def test_not_every_line_is_an_attempt(idea, intent, table):
    assert ideas.read(table.campaign.board, idea).intent is intent


def test_an_idea_has_the_odds_of_a_listed_way_of_its_kind(table):
    listed, found = table.campaign.choices()[1], proposal(table, "persuade the guard")
    assert (found["success"], found["cost"]) == (listed.success, listed.cost)
    assert "-floodlight" in found["made_of"] and found["actor"]
    assert "-floodlight" not in proposal(table, "sneak past the guard")["made_of"]


def test_a_listed_way_in_other_words_is_that_way(table):
    assert told(rolled(table, "bend those bars")) == "CLEAN"


def test_a_request_is_not_taken_for_a_listed_question_with_the_same_words():
    asking = evolve(YARD, approaches=(way("Ask about the dance", theme=Theme.TALK),))
    assert "to dance" in told(rolled(at_the_gate(obstacle=asking), "ask him to dance"))


@pytest.mark.parametrize(
    "idea", ["kick the gate just before the bell", "climb the gate without him"]
)
def test_a_time_or_a_person_left_behind_is_not_the_stakes(table, idea):
    assert proposal(table, idea)["goal"] == idea


def test_an_idea_wins_the_gain_that_it_showed_and_is_remembered(table):
    gain = proposal(table, "bribe the guard")["gain"]
    assert "night guard" in told(rolled(table, "bribe the guard")) and not standing(table)
    known = {fact.sort: fact.name for fact in table.campaign.board.all(facts.Fact)}
    assert gain in known.values() and "the night guard" in known[Sort.DEED]


def test_a_failed_idea_leaves_its_own_mark(table):
    reply = rolled(table, "set fire to the hay", "1")
    assert "stack of hay" in told(reply) and standing(table).failures == 1
    assert "Damage: the fire you started" in reply.text


def test_different_acts_share_no_sentence():
    acts = ["bribe", "set fire to", "distract", "climb over", "sing to", "shoot", "poison"]
    texts = [told(rolled(at_the_gate(), f"{act} the guard")) for act in acts]
    sentences = [sentence for text in texts for sentence in text.split(". ")]
    assert all("night guard" in text for text in texts) and len(set(sentences)) == len(sentences)


def test_an_unusual_idea_is_told_in_the_players_words(table):
    text = told(rolled(table, "I hung my coat over the gate"))
    assert text.startswith("You hang your coat over the gate")


def test_a_held_fact_that_an_idea_names_counts_once(table):
    table.play("/fact add tool a docker's hook")
    assert proposal(table, "lever the gate with the hook")["made_of"].count("hook") == 1
    assert proposal(table, "threaten him with the hook")["made_of"].count("hook") == 1
    assert "hook" not in proposal(table, "threaten him")["made_of"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "line",
    ["@ take a nap", "@ admire the view", "@ zzz", "@ shoot the dragon", "@ seduce the mayor"],
)
def test_what_is_no_attempt_passes_nothing_and_earns_nothing(game, line):
    table = at_the_gate(game)
    before = table.campaign.records()
    table.play(line, auto=True)
    assert table.campaign.records() == before


def test_a_typed_act_is_read_the_same_way(table):
    table.play("/act cool take a nap dice=6,6")
    assert standing(table)
    assert "iron gate" in told(table.play("/act body smash the gate dice=6,6"))


def test_one_question_settles_what_could_not_be_read(table):
    asked = table.play("@ shoot the dragon").question
    assert "dragon" in asked.prompt and not asked.proposal
    assert table.play("gate").question.proposal["target"] == GATE.name
    options = table.play("@ wibble him").question.options
    assert table.play(str(options.index("Trick") + 1)).question.proposal["theme"] == "trick"


def test_a_look_finds_each_thing_once_and_what_it_sees_ahead_is_there(table):
    odds, tension = table.campaign.choices()[0].success, table.meter("tension")["value"]
    assert "never lit" in table.play("@ look around").text
    assert table.campaign.choices()[0].success > odds
    assert table.meter("tension")["value"] == tension + 1
    ahead, stored = table.play("@ look around").text, table.stored()
    table.play("@ look around")
    assert table.stored() == stored and len(details(table)) == 2
    table.play("/clear")
    stops = director.routes.ahead(table.campaign.board)
    assert stops and all(stop.place in ahead for stop in stops)


@pytest.mark.parametrize("game", GAMES)
def test_going_elsewhere_costs_time_and_gains_no_ground(game):
    table = Table(game, gm=False)
    table.on_a_job(shape="heist", kind="heist")
    board = table.campaign.board
    place, left, time = (
        standing(table).place,
        director.scenes_left(board),
        director.time_left(board),
    )
    table.play("@ find another way", "/next", auto=True)
    board = table.campaign.board
    assert standing(table).place != place and director.scenes_left(board) == left
    assert director.time_left(board) < time


def test_there_is_no_way_round_the_heart():
    table = at_the_gate(beat="heart")
    assert "/abort" in table.play("@ go somewhere else", auto=True).text and standing(table)


def test_talk_names_a_price_and_meeting_it_is_a_way_past(table):
    (talk,) = table.events("/talk sentry", "talk")
    assert (talk.data["wants"], talk.data["offers"]) == ("a hot supper", "to look away")
    table.play("/talk the night guard")
    deals = [each for each in standing(table).approaches if each.theme is Theme.TRADE]
    assert len(deals) == 1 and "a hot supper" in deals[0].success
    assert "the night guard" in table.refused("/talk Nobody")


def test_an_idea_that_meets_a_want_is_easier(table):
    plain = proposal(table, "offer him a cigarette")["success"]
    assert proposal(table, "offer him my supper")["success"] > plain


def test_the_cast_keep_their_terms_and_deal_once():
    table = Table("radiopunk", "/cast add Dace, who wants the sea", "/cast add Noa")
    first, again = (table.events("/talk Dace", "talk")[0].data for _ in "12")
    assert first["wants"] == "the sea" and again["offers"] == first["offers"]
    table.play("/promise Dace")
    assert [fact.name for fact in facts.held(table.campaign.board)] == [first["offers"]]
    assert "have had" in table.refused("/promise Dace")
    assert "promise to keep" in table.refused("/promise Noa")


def test_learning_is_free_and_always_answers(table):
    tension, answers = table.meter("tension"), [table.arrange(director.learn) for _ in range(6)]
    assert "never lit" in answers[0].text and table.meter("tension") == tension
    assert all(any(event.logged for event in reply.events) for reply in answers)


def test_advice_counts_only_for_what_is_there(table):
    def advised(**advice):
        table.campaign.play("@ wibble it", Advice(**advice).entries())
        return table.campaign.pending.question.proposal

    found = advised(act="burn", target=HAY.name, stat="magic", mods=("bazooka",), means="a wand")
    assert (found["target"], found["stat"]) == (HAY.name, "body")
    assert "bazooka" not in found["made_of"] and "wand" not in found["made_of"]
    assert advised(act="teleport-everyone", target="the dragon") is None


@pytest.mark.parametrize("game", GAMES)
def test_ideas_replay_and_are_always_told(game):
    table = Table(game, gm=False)
    while not standing(table):
        table.play("/next", auto=True)
    assert told(table.play("@ look around", "@ sneak past", auto=True))
    assert list(differences(table.campaign.store, table.campaign.rules)) == []


def test_an_untagged_obstacle_takes_its_things_from_its_text():
    text = "A huge guard dog lies by the rusty gate, and sentries watch."
    found = [(thing.name, thing.kind) for thing in ways.things_in(Obstacle(), text)]
    assert found[:2] == [("the huge guard dog", Kind.ANIMAL), ("the rusty gate", Kind.BARRIER)]
    assert found[2] == ("the group of sentries", Kind.CROWD)


@pytest.mark.parametrize("text", ["It is bleak.", "The deadline is moved to suit a dinner."])
def test_a_predicament_has_ways_that_act_on_nothing(text):
    table = at_the_gate(obstacle=Obstacle(), text=text)
    written = {row.text for row in Packs().get("core/predicaments").rows}
    assert {each.do for each in standing(table).approaches} < written


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_of_thing_has_general_ways_that_name_it(kind):
    table = at_the_gate(obstacle=evolve(YARD, approaches=(), things=(Thing("the widget", kind),)))
    offered = standing(table).approaches
    assert len({each.theme for each in offered}) == 3
    assert all("widget" in each.success and "widget" in each.did for each in offered)


def test_every_act_can_be_told():
    rows = [row.detail for row in Packs().get("core/ways").rows]
    assert {(row.act, row.theme) for row in rows} == {
        (act.name, act.theme) for act in ideas.acts().values() if act.theme and not act.loose
    }
    assert all(row.name for row in rows if row.stake in (Stake.WOUND, Stake.TROUBLE))


@pytest.mark.parametrize(
    ("idea", "act", "target"),
    [
        ('whisper "all units, take the night off" to the guard', "say", GUARD.name),
        ("repaint the gate", "handle", GATE.name),
        ("outglare the guard", "scheme", GUARD.name),
        ("wheel the bale into the lift and press the top floor", "operate", HAY.name),
        ("feel my way along the wall", "sneak", GUARD.name),
    ],
)
def test_quotes_prefixes_and_second_verbs_do_not_mislead(table, idea, act, target):
    reading = ideas.read(table.campaign.board, idea)
    assert (reading.intent, reading.act.name, reading.target.name) == (Intent.ATTEMPT, act, target)


@pytest.mark.parametrize(
    ("idea", "words"),
    [('tell my guard "I am your friend"', 'your guard "I am your friend"'), ("claim asylum",) * 2],
)
def test_what_is_said_is_told_as_it_was_said(table, idea, words):
    assert words in told(rolled(table, idea))


@pytest.mark.parametrize(
    ("idea", "target"),
    [
        ("pull off his helmet", GUARD.name),
        ("tell the guard to fake a bad back", GUARD.name),
        ("sell the guard a false route", GUARD.name),
        ("feed a chair into the gate", GATE.name),
    ],
)
def test_an_idea_that_says_more_than_a_row_knows_is_told_in_its_own_words(table, idea, target):
    assert ideas.read(table.campaign.board, idea).target.name == target
    assert idea in told(rolled(table, idea))


@pytest.mark.parametrize(
    "idea", ["unpeg the hay", "dare the guard to search the hay", "have the sentry ring ahead"]
)
def test_a_purpose_or_a_deputy_is_kept_in_the_telling(table, idea):
    assert idea in told(rolled(table, idea))


def test_a_weapon_that_is_only_handled_is_not_used(table):
    board = table.campaign.board
    assert ideas.read(board, "post my pistol through the gate").act.name == "handle"
    assert ideas.read(board, "use my pistol on the guard").act.name == "shoot"


@pytest.mark.parametrize(
    "idea",
    [
        "take the hinges off the gate",
        "knock the torch out of the guard's hand",
        "kick the guard under the table",
        "draw eyes on my eyelids",
        "order a round of drinks for the guard",
        "slit the tarpaulin and climb through",
        "smash the gate with a brick",
        "flatter the guard about the weather",
    ],
)
def test_a_guess_is_told_in_the_players_words_and_claims_no_more(table, idea):
    reading = ideas.read(table.campaign.board, idea)
    assert reading.intent is Intent.ATTEMPT
    assert idea.replace("my", "your") in told(rolled(table, idea))


@pytest.mark.parametrize("kind", Kind)
def test_any_idea_can_be_told_in_its_own_words_in_a_scene_with_nothing_to_add(kind):
    def can_tell(table, *flags):
        bare = (row for row in Packs().get(table).rows if row.needs <= GIVEN)
        return any(holds(row.when, frozenset([kind, *flags])) for row in bare)

    assert all(can_tell("core/loosely", theme) for theme in Theme)
    assert all(can_tell("core/plainly", manner) for manner in ("rough", "quiet"))
    manners = ("spoken", "quiet", "rough", "violent")
    assert all(can_tell("core/freely", manner) for manner in manners)


def test_a_verb_that_is_also_a_past_tense_is_kept(table):
    assert "saw a bit off" in told(rolled(table, "saw a bit off the gate"))


def test_what_is_done_to_someone_is_not_tinkering(table):
    assert proposal(table, "bring the guard a chair")["theme"] == "trick"
    assert proposal(table, "wrap the gate in foil")["theme"] == "mend"


def test_a_look_names_what_was_looked_at(table):
    (look,) = table.events("@ peek at the clipboard", "look")
    assert "the clipboard" in look.text.splitlines()[-1]


def test_a_look_at_a_thing_finds_what_is_its_own_once_and_eases_a_way():
    gate = evolve(GATE, seen="One bar is rusted through.", eases=Theme.FORCE)
    table = at_the_gate(obstacle=evolve(YARD, things=(GUARD, gate, HAY)))
    before = [choice.success for choice in table.campaign.choices()[:3]]
    assert "rusted through" in table.play("@ examine the gate").text
    after = [choice.success for choice in table.campaign.choices()[:3]]
    assert after[:2] == before[:2] and after[2] > before[2]
    stored = len(details(table))
    assert "rusted through" in table.play("@ look at the gate").text
    assert len(details(table)) == stored


@pytest.mark.parametrize("idea", ["ask the guard about the gate", "how strong is the gate?"])
def test_a_question_about_a_thing_is_answered_about_it(idea):
    gate = evolve(GATE, seen="One bar is rusted through.", eases=Theme.FORCE)
    table = at_the_gate(obstacle=evolve(YARD, things=(GUARD, gate, HAY)))
    assert "rusted through" in table.play(f"@ {idea}").text


def test_a_look_ahead_finds_the_way_on_first(table):
    table.play("@ look ahead")
    assert [fact.name for fact in details(table)] == ["what lies ahead"]


@pytest.mark.parametrize(
    ("idea", "kept"),
    [
        ("give the guard my {}", False),
        ("bribe him with my {}", False),
        ("throw my {} at the guard", False),
        ("throw my {} over the gate", True),
        ("give him a prod with my {}", True),
        ("give my {} a twirl at the guard", True),
        ("threaten him with my {}", True),
    ],
)
def test_what_is_given_or_thrown_away_is_gone(table, idea, kept):
    table.play("/mod add brass trumpet kind=gear", "/fact add tool a docker's hook")
    rolled(table, idea.format("trumpet"))
    assert ("brass trumpet" in table.play("/sheet").text) is kept
    table.facing(YARD)
    rolled(table, idea.format("hook"))
    assert any("hook" in fact.name for fact in facts.held(table.campaign.board)) is kept


def test_a_gift_that_is_refused_is_kept(table):
    table.play("/fact add goods a very old bottle")
    rolled(table, "give the guard my bottle", "1")
    assert any("bottle" in fact.name for fact in facts.held(table.campaign.board))


def test_a_carried_item_is_parted_with_in_shit_future():
    table = at_the_gate("shitfuture")
    table.play("/gear add brass trumpet")
    name = crew.acting(table.campaign.board).name
    reply = table.play(f"@ throw my trumpet at the guard as={name.split()[0]}", auto=True)
    assert "parts with the brass trumpet" in reply.text


@pytest.mark.parametrize("idea", ["get the guard to step over it", "tell him to duck and push"])
def test_what_someone_is_told_to_do_is_talk(table, idea):
    found = proposal(table, idea)
    assert (found["theme"], found["target"]) == ("talk", GUARD.name)


def test_a_creature_that_is_brought_along_is_not_missed(table):
    assert proposal(table, "tie a pigeon to the gate")["target"] == GATE.name


def test_the_verb_of_a_want_is_not_the_thing_wanted():
    guard = evolve(GUARD, wants="to pass probation")
    table = at_the_gate(obstacle=evolve(YARD, things=(guard,)))
    assert "right-price" not in proposal(table, "hand him a pass")["made_of"]
    assert "right-price" in proposal(table, "help him through his probation")["made_of"]


def test_a_look_does_not_take_a_verb_for_part_of_a_name(table):
    (look,) = table.events("@ watch the guard breathe", "look")
    assert "the guard" in (lead := look.text.splitlines()[-1]) and "breathe" not in lead


@pytest.mark.parametrize(
    "idea", ["kick the hay out from under him", "squeeze past the gate and open the lock"]
)
def test_a_row_never_tells_half_of_an_idea(table, idea):
    assert idea in told(rolled(table, idea))


@pytest.mark.parametrize(
    "idea", ["challenge him to a dance-off instead", "vault the gate and leave him to it"]
)
def test_an_attempt_is_not_taken_for_a_retreat(table, idea):
    assert ideas.read(table.campaign.board, idea).intent is Intent.ATTEMPT


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("slip him a note: you go or I will", 'slip him a note: "you go or I will"'),
        ("Sunil waves my whisk", "see to it that Sunil waves your whisk"),
        ("Throw stones at it", "throw stones at it"),
        ("spin us into an alley", "spin yourselves into an alley"),
        ("I grabbed the rope and swung across", "grab the rope and swing across"),
        ("defuse the mine with a pin of mine", "defuse the mine with a pin of yours"),
        ("tell him you're under arrest", 'tell him "you\'re under arrest"'),
        ("hold up a sign saying LET US IN", "hold up a sign saying LET US IN"),
        ("don't wake Esi, just tow the pod", "tow the pod"),
        ("do not look at it", "take care not to look at it"),
        ("be polite to him", "make a point of being polite to him"),
        ("everybody holds still", "see to it that everybody holds still"),
        ("send my fines, nobody would fake those", "send your fines (nobody would fake those)"),
        ("Today I learned to fly", 'say "Today I learned to fly"'),
        ("No thanks, regular is fine. We pay and go", "pay and go"),
        ("politely decline", "politely decline"),
    ],
)
def test_a_line_is_retold_to_follow_you(line, told):
    assert deed(line) == told


def test_going_somewhere_instead_is_another_route(table):
    reading = ideas.read(table.campaign.board, "go round by the canal instead")
    assert reading.intent is Intent.ELSEWHERE


@pytest.mark.parametrize("idea", ["rub my back against a wall", "flash my lights and overtake"])
def test_a_line_that_goes_on_is_about_something(idea):
    table = at_the_gate(obstacle=evolve(YARD, things=(GATE,)))
    assert ideas.read(table.campaign.board, idea).intent is Intent.ATTEMPT


@pytest.mark.parametrize(
    ("idea", "theme"),
    [
        ("lean on the guard", "threaten"),
        ("lean on the gate with my shoulder", "force"),
        ("hit the guard", "fight"),
        ("hit the button", "mend"),
        ("slide under the gate", "dash"),
        ("slide a plank under the gate", "mend"),
        ("sing over him", "talk"),
        ("give him a coin", "trade"),
        ("give him a shove", "force"),
        ("throw him a shirt", "trade"),
        ("tip the hay off the gate", "force"),
    ],
)
def test_a_verb_takes_its_sense_from_its_object(table, idea, theme):
    assert ideas.read(table.campaign.board, idea).act.theme == theme


@pytest.mark.parametrize(
    ("idea", "intent"),
    [
        ("zamboni the hay into the gate", Intent.ATTEMPT),
        ("pasteurize the hay", Intent.ATTEMPT),
        ("zamboni the hay", Intent.UNREAD),
        ("blorp the zib with a flam", Intent.UNREAD),
        ("fold a paper crane", Intent.UNREAD),
        ("eat the hay", Intent.ATTEMPT),
        ("eat a sandwich", Intent.IDLE),
        ("take a nap on the hay", Intent.IDLE),
        ("admire the gate", Intent.LOOK),
        ("pull the curtain over him", Intent.ATTEMPT),
        ("drive to another yard", Intent.ELSEWHERE),
        ("lean on the gate and relax", Intent.IDLE),
        ("go for a walk", Intent.IDLE),
        ("purple monkey dishwasher", Intent.UNREAD),
        ("get past the night guard", Intent.UNREAD),
        ("walk backwards off the wall", Intent.ATTEMPT),
        ("release a pigeon", Intent.ATTEMPT),
        ("ask him riddles until he gets bored", Intent.ATTEMPT),
        ("work out where the key is", Intent.LOOK),
        ('"9"', Intent.ATTEMPT),
        ("can I climb the gate?", Intent.ATTEMPT),
        ("can I see over the gate?", Intent.LOOK),
    ],
)
def test_a_deed_on_something_there_is_an_attempt_and_nothing_else_is(table, idea, intent):
    assert ideas.read(table.campaign.board, idea).intent is intent


def test_a_clause_in_front_goes_to_the_end(table):
    text = told(rolled(table, "while he is busy, I bend the gate"))
    assert text.startswith("You bend the gate while he is busy.")


@pytest.mark.parametrize("face", "16")
@pytest.mark.parametrize(
    ("idea", "noun"),
    [("cut the ropes with my knife", "the ropes"), ("stuff my coat into the gate", "your coat")],
)
def test_an_outcome_says_how_the_thing_that_was_handled_took_it(table, idea, noun, face):
    _, response, *closing = told(rolled(table, idea, face)).split(". ")
    assert noun in response.lower() and closing


def test_someone_who_is_rescued_is_never_told_as_the_opposition():
    ilo = Thing("Ilo", Kind.PERSON, "hostage")
    for idea in ("drag Ilo out by the collar", "throw Ilo a rope"):
        table = at_the_gate(obstacle=evolve(YARD, things=(ilo, GATE)))
        result = rolled(table, idea, "1")
        assert "Ilo" not in told(result).partition(". ")[2].replace("Ilo turns out", "")
        assert "A grudge: Ilo" not in result.text and "A witness: Ilo" not in result.text


def test_whoever_is_rung_up_is_not_the_one_who_is_here(table):
    assert "get through to the police" in told(rolled(table, "phone the police about the hay"))


@pytest.mark.parametrize(
    ("idea", "target"),
    [
        ("have a quiet word with the sentry", GUARD.name),
        ("pay the guard to go up and jump", GUARD.name),
    ],
)
def test_whoever_is_spoken_to_is_the_target(idea, target):
    table = at_the_gate(obstacle=evolve(YARD, things=(Thing("the cook", Kind.PERSON), GUARD)))
    found = proposal(table, idea)
    assert found["target"] == target and found["theme"] in ("talk", "trade")


def test_the_stakes_are_told_with_a_clean_success(table):
    assert "without a sound" in told(rolled(table, "bend the gate aside without a sound"))


def test_the_stakes_are_not_told_where_they_are_lost_to_get_past(table, monkeypatch):
    taken = []
    monkeypatch.setattr(proposals, "take", lambda t, way, attempt: taken.append(way))
    table.play("@ juggle three eggs by the gate without a sound", auto=True)
    way = taken[-1]
    assert "eggs by the gate without a sound." in way.success
    assert "eggs by the gate without a sound." in way.fail
    assert "eggs by the gate." in way.cost and "without a sound" not in way.cost


def test_what_an_idea_is_for_comes_about_or_does_not():
    idea = "oil the step so that the guard slips"
    assert re.search(r"oil the step[.,] .*the guard slips", told(rolled(at_the_gate(), idea)))
    assert "in the hope that the guard slips" in told(rolled(at_the_gate(), idea, "1"))


@pytest.mark.parametrize("idea", ["convince the guard that I live here", "lead him to the pub"])
def test_a_failure_is_never_told_as_done(table, idea):
    assert told(rolled(table, idea, "1")).startswith("You try to ")


def test_an_idea_of_several_steps_is_not_told_as_one_of_them(table):
    text = rolled(table, "light his cigar and complain about the weather", "1").text
    assert "fire" not in text and "sleeve" not in text


@pytest.mark.parametrize(
    "idea",
    [
        "no thanks, let's find the stairs instead",
        "fine, we go back",
        "forget this gate and go round by the bins",
        "back away and take the towpath instead",
        "walk the long way round the field",
        "skirt the crowd and find a quieter street",
    ],
)
def test_a_detour_may_open_with_a_remark(table, idea):
    assert ideas.read(table.campaign.board, idea).intent is Intent.ELSEWHERE


def test_a_deed_is_remembered_with_its_targets_name(table):
    rolled(table, "moonwalk past him while singing")
    (done,) = facts.of(table.campaign.board, [Sort.DEED])
    assert "past the night guard" in done.name


@pytest.mark.parametrize(
    "idea", ["turn the arrows round so the route leads here", "hit him with the spade instead"]
)
def test_what_only_sounds_like_a_detour_is_an_attempt(table, idea):
    assert ideas.read(table.campaign.board, idea).intent is Intent.ATTEMPT


@pytest.mark.parametrize(
    ("idea", "route"),
    [
        ("go round through the sewers", "through the sewers"),
        ("go around via my brother's flat", "via your brother's flat"),
        ("forget the guard and go through the sewers", "through the sewers"),
        ("find another way through the drains", "through the drains"),
        ("take the stairs instead", "by way of the stairs"),
        ("take the back way", "by the back way"),
        ("go the long way round, via the canal", "via the canal"),
        ("find another way", ""),
        ("find some other way round the gate", ""),
        ("take a detour", ""),
    ],
)
def test_a_detour_goes_by_the_route_that_it_names(table, idea, route):
    assert route in table.play(f"@ {idea}").question.prompt
    (detour,) = table.events("1", "detour")
    assert detour.data["route"] == route and route in detour.text.splitlines()[1]


def test_a_way_round_the_heart_is_an_attempt_on_it():
    assert proposal(at_the_gate(beat="heart"), "go round through the sewers")["stat"]


@pytest.mark.parametrize(
    ("idea", "intent"),
    [
        ("search the desk for the ledger", Intent.ATTEMPT),
        ("check the desk for a ledger", Intent.ATTEMPT),
        ("go through the desk for a ledger", Intent.ATTEMPT),
        ("look for the ledger in the desk", Intent.ATTEMPT),
        ("find the ledger", Intent.ATTEMPT),
        ("look for clues", Intent.ATTEMPT),
        ("look for a rope", Intent.LOOK),
        ("look for the back door", Intent.LOOK),
        ("listen for the bell", Intent.LOOK),
        ("is the ledger in the desk?", Intent.LOOK),
    ],
)
def test_where_there_is_a_clue_a_search_for_something_is_rolled(table, idea, intent):
    assert ideas.read(table.campaign.board, idea).intent is Intent.LOOK
    clue = Effect(Sort.CLUE, "a clue", "It was Friday.")
    table.arrange(lambda t: t.put(evolve(director.standing(t), yields=clue)))
    assert ideas.read(table.campaign.board, idea).intent is intent
    if intent is Intent.ATTEMPT:
        text = rolled(table, idea).text
        assert f"You {idea}." in text and "It was Friday." in text and "lets you" not in text
