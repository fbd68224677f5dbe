"""What is done leaves facts, and later scenes use them and say why."""

import random

import pytest

from lowband import Stake, Theme, cast, director, facts, threads
from lowband.director import Obstacle
from lowband.director.records import Plot
from lowband.play.players import next_line
from lowband.story.shapes import Effect, Thing, Use
from lowband.story.themes import Kind, Sort
from lowband.story.wordlists import content_tags
from lowband.testing import Table
from staged import roll, way

GAMES = ["radiopunk", "shitfuture", "synthwave", "spacerpunk"]
COAT = Effect(Sort.DISGUISE, "a porter's coat", "You keep the coat.")
CLERK = Effect(Sort.WITNESS, "the clerk", "The clerk saw it all.")
GUARD = (Thing("the guard", Kind.PERSON),)
DESK = Obstacle(
    (way("Slip by", "tech"), way("Bluff", theme=Theme.TRICK, gain=COAT, mark=CLERK, did="bluffed")),
    place="the desk",
    worse="The clerk stands up.",
    fallback=way("Take the empty chair", "body"),
)


@pytest.fixture
def table():
    made = Table("radiopunk", gm=False)
    first = made.campaign.board.game.crew(made.campaign.board)[0].name
    made.play("/pc add Vex body=2 reflex=2 tech=4 cool=1 soul=1", f"/pc retire {first}")
    return made


def of_kind(reply, kind):
    return [event for event in reply.events if event.kind == kind]


def approaches(reply):
    return [choice for choice in reply.choices if choice.kind == "approach"]


def on_to(table, beat):
    while (standing := director.standing(table.campaign.board)) is None or standing.beat != beat:
        reply = table.play(*["/clear"] * bool(standing), "/next")
    return reply


def test_only_the_bolder_way_has_a_gain_and_it_is_won_by_getting_past(table):
    assert [choice.gain for choice in approaches(table.facing(DESK))] == [None, "a porter's coat"]
    assert "You keep the coat" in roll(table, 2, "success").text
    assert "a porter's coat" in table.play("/facts").text


def test_the_safest_way_wins_nothing(table):
    table.facing(DESK)
    roll(table, 1, "success")
    assert not facts.held(table.campaign.board)


def test_a_fact_opens_a_sure_way_once_and_helps_a_way_of_its_kind_until_then(table):
    table.facing(DESK)
    id = of_kind(roll(table, 2, "success"), "fact")[-1].data["id"]
    uses = (Use(Sort.DISGUISE, Theme.TRICK, "Walk by in {fact}", "Nobody looks at {fact}."),)
    door = Obstacle(
        (way("Lie", theme=Theme.TRICK), way("Pick it", theme=Theme.MEND)), things=GUARD, uses=uses
    )
    lie, pick, walk = approaches(table.facing(door))
    assert (walk.text, walk.success, walk.because) == ("Walk by in the porter's coat", 1, (id,))
    assert lie.because == (id,) and lie.success > pick.success
    assert "Nobody looks at the porter's coat" in table.play("3").text
    assert [choice.because for choice in approaches(table.facing(door))] == [(), ()]


def test_a_failure_changes_the_situation(table):
    table.facing(DESK)
    reply = roll(table, 2, "fail")
    assert "The clerk stands up." in reply.text
    assert [choice.text for choice in approaches(reply)] == ["Slip by", "Take the empty chair"]


def test_an_untagged_obstacle_gets_a_gain_a_mark_and_a_new_way(table):
    plain = (way("Wait", "tech", theme=None), way("Climb", stake=Stake.STRIKE, theme=None))
    assert approaches(table.facing(Obstacle(plain)))[1].gain
    reply = roll(table, 2, "fail")
    assert of_kind(reply, "worse") and of_kind(reply, "fact")
    assert len({choice.text for choice in approaches(reply)} - {"Wait", "Climb"}) == 1


def test_a_witness_rules_out_a_trick_at_the_heart(table):
    table.facing(DESK)
    id = of_kind(roll(table, 2, "fail"), "fact")[0].data["id"]
    vault = (
        way("Lie", theme=Theme.TRICK),
        way("Dig", theme=Theme.FORCE),
        way("Pick", theme=Theme.MEND),
    )
    reply = table.facing(Obstacle(vault), "heart")
    assert [choice.text for choice in approaches(reply)] == ["Dig", "Pick"]
    assert [(e.data["because"], "the clerk" in e.text) for e in of_kind(reply, "echo")] == [
        ([id], True)
    ]


def test_the_way_out_crosses_the_way_in_and_the_ending_names_what_was_done(table):
    first = of_kind(table.on_a_job(shape="heist", kind="heist"), "obstacle")[0].data["place"]
    did = director.standing(table.campaign.board).approaches[0].did
    roll(table, 1, "success")
    been = {first, *(node.name for node in director.maps.chart(table.campaign.board))}
    crossing = of_kind(on_to(table, "getaway"), "obstacle")[0]
    path = [node for node in director.maps.chart(table.campaign.board) if node.state == "here"]
    assert crossing.data["because"] and path[0].back is not None and first in been
    assert "again" in table.play("/map").text
    on_to(table, "climax")
    (ending,) = of_kind(table.play("/clear", "/next"), "mission")
    assert did in ending.text and ending.data["map"][0]["name"] == first
    assert did not in table.play("/facts").text


def test_a_number_takes_the_way_on_that_it_names(table):
    table.on_a_job(shape="heist")
    routes = table.play("/clear").choices
    assert [choice.kind for choice in routes] == ["route", "route"]
    (scene,) = (event for event in table.play("2").events if "beat" in event.data)
    assert routes[1].text.lower().startswith(scene.data["place"].lower())


@pytest.mark.parametrize("right", [True, False])
def test_an_investigation_ends_by_naming_someone(table, right):
    table.on_a_job(shape="investigation")
    for _ in range(3):
        table.play("/clear", "/next")
    assert (
        len(table.play("/clear").choices) == len(facts.of(table.campaign.board, [Sort.CLUE])) == 3
    )
    culprit = table.campaign.board.get(Plot).culprit
    assert (
        of_kind(table.play(f"{(culprit + (not right)) % 3 + 1}"), "conclusion")[0].data["right"]
        == right
    )
    (ending,) = of_kind(table.play("/clear", "/next"), "mission")
    assert ending.data["result"] == ("won" if right else "price")


def test_the_attack_that_is_not_met_costs_defences(table):
    table.on_a_job(shape="defence")
    for _ in range(3):
        table.play("/clear", "/next")
    before = table.play("/clear").meters["defences"]["value"]
    assert table.play("/next").meters["defences"]["value"] == before - 1
    assert facts.of(table.campaign.board, [Sort.DAMAGE])


@pytest.mark.parametrize(
    ("shape", "meter", "theme", "by"),
    [
        ("chase", "lead", Theme.DASH, 1),
        ("chase", "lead", Theme.STUDY, -1),
        ("occasion", "goodwill", Theme.TALK, 1),
        ("occasion", "goodwill", Theme.THREATEN, -1),
    ],
)
def test_how_you_get_past_moves_the_shapes_tally(table, shape, meter, theme, by):
    table.on_a_job(shape=shape)
    before = table.facing(Obstacle((way(theme=theme),))).meters[meter]["value"]
    assert roll(table, 1, "success").meters[meter]["value"] == before + by


def test_a_scene_that_comes_again_is_told_as_a_return(table):
    scheme = {"shape": "chase", "pitch": None}
    table.on_a_job(shape="chase")
    scheme["pitch"] = table.campaign.board.get(Plot).scheme.pitch
    used = director.standing(table.campaign.board).approaches[0]
    deed = of_kind(roll(table, 1, "success"), "fact")[0].data["id"]
    table.arrange(director.wrap_up)
    reply = table.on_a_job(**scheme)
    (scene,) = of_kind(reply, "obstacle")
    assert scene.data["returning"] and scene.data["because"] == [deed] and used.did in scene.text
    assert used.do not in [choice.text for choice in reply.choices]


def test_a_won_job_never_closes_the_players_thread(table):
    table.play("/thread add Find out what happened to Teo")
    for _ in range(4):
        table.on_a_job(shape="occasion")
        while director.under_way(table.campaign.board):
            table.play("/clear", "/next")
    assert "Teo" in " ".join(thread.text for thread in table.campaign.board.all(threads.Thread))


@pytest.mark.parametrize("known", [True, False])
def test_a_person_is_rescued_and_never_stolen(table, known):
    table.arrange(
        lambda t: (
            director.rebriefing.throw_out(t),
            director.briefing.adopt(
                t, director.briefing.draw(t, lambda row: row.detail.kind == "heist")
            ),
        )
    )
    table.play(*["/cast add Pilar"] * known, "/rewrite prize Pilar", *["yes"] * (not known))
    briefed = director.briefed(table.campaign.board)
    assert (briefed.kind, briefed.values["prize"]) == ("rescue", "Pilar")
    assert table.campaign.board.get(cast.Figure, briefed.ally).name != "Pilar"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_with_any_veils_and_any_strikes_next_has_somewhere_to_go(game, seed):
    table, luck = Table(game, gm=False, seed=seed), random.Random(seed)
    table.play(f"/veil {' '.join(content_tags() if seed == 0 else luck.sample(content_tags(), 5))}")
    if seed == 2:
        scope = director.scope
        names = ["schemes", "approach", "complications", "getaway", "climax", "firefight"]
        keys = []
        table.arrange(
            lambda t: keys.extend(
                row.key
                for name in names
                for pack in ("", "core/")
                for row in scope(t).table(pack + name).rows
            )
        )
        table.play(f"/strike-rows {' '.join(keys)}")
    ended = 0
    for _ in range(150):
        reply = table.play(next_line(table.campaign.board, luck.random), auto=True)
        if any("rows" in event.data for event in reply.events) and luck.random() < 0.3:
            table.play("/x", auto=True)
        if (ended := ended + len(of_kind(reply, "mission"))) == 2:
            break
    assert ended == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_script_of_next_and_one_plays_for_ever_and_cites_only_real_facts(game):
    table, known, ended = Table(game, gm=False), set(), 0
    for line in ["/next", "1", "1"] * 25:
        reply = table.play(line, auto=True)
        known |= {event.data["id"] for event in of_kind(reply, "fact")}
        cited = [
            *(c.because for c in reply.choices),
            *(e.data.get("because", ()) for e in reply.events),
        ]
        assert {id for ids in cited for id in ids} <= known
        ended += len(of_kind(reply, "mission"))
    assert ended


@pytest.mark.parametrize("game", GAMES)
def test_the_ways_on_differ_and_what_one_may_win_is_there_for_a_bold_way(game):
    table, luck, kept = Table(game, gm=False), random.Random(1).random, 0
    while kept < 6:
        board = table.campaign.board
        routes = [choice for choice in board.rules.choices(board) if choice.kind == "route"]
        gains = [choice.gain for choice in routes if choice.gain]
        assert len(set(gains)) == len(gains)
        if hopeful := [each for each in routes if (each.gain or "").startswith("perhaps ")]:
            offered = approaches(table.play(hopeful[0].line, auto=True))
            ways, gain = director.standing(table.campaign.board).approaches, hopeful[0].gain[8:]
            at = next(n for n, each in enumerate(ways) if each.gain and each.gain.offered == gain)
            safest = offered[at].success == max(choice.success for choice in offered)
            assert offered[at].gain == gain or safest
            kept += 1
        else:
            table.play(next_line(board, luck), auto=True)


def test_a_witness_who_follows_the_crew_home_is_announced_and_told_as_from_that_job(table):
    table.facing(DESK)
    roll(table, 2, "fail")
    title = director.briefed(table.campaign.board).title
    while not of_kind(reply := table.play("/next", auto=True), "mission"):
        pass
    assert "The clerk has not forgotten you" in reply.text
    reply = table.on_a_job(shape="heist", kind="heist")
    later = table.facing(Obstacle((way(),)), "heart")
    told = [echo.text for each in (reply, later) for echo in of_kind(each, "echo")]
    assert any("the clerk" in text and f"'{title}'" in text for text in told)


def test_a_lost_job_is_a_short_way_home(table):
    table.on_a_job(shape="chase", kind="heist")
    table.play("/next", auto=True)  # It leaves the prize standing.
    assert director.lost(table.campaign.board) and director.scenes_left(table.campaign.board) == 1


def test_a_prize_that_is_lost_at_the_last_is_taken_back_in_the_ending(table):
    table.on_a_job(shape="heist", kind="heist")
    prize = director.briefed(table.campaign.board).values["prize"]
    on_to(table, "climax")
    (ending,) = of_kind(table.play("/next", auto=True), "mission")
    assert ending.data["result"] == "lost" and prize in ending.text.splitlines()[1].split(". ")[0]
    assert "You came to grief at " in ending.text
