"""What the player invents changes what follows."""

import random
import re

import pytest
from attrs import evolve

from lowband import cast, director, facts, threads
from lowband.catalog.packs import Packs
from lowband.director.records import Plot
from lowband.play.players import next_line
from lowband.ui.terminal.render import screen
from lowband.world import goals
from lowband.world.records import Design, Goal, Jobs, Role, Season
from seasons import GAMES, figure, finish, kinds, solo, step, take

OWN = (
    "/cast add Mags, my landlady",
    "/cast add the Blue Kettle, our noodle bar kind=place",
    "/cast add the Ferrymen kind=faction",
    "/cast add Vane stance=enemy",
    "/thread add Who burned down the first station?",
)
KINDS = ["heist", "sabotage", "chase", "investigation", "defence", "occasion", "rescue"]


def briefed(table, job):
    return kinds(table.play(f"/board add {job}", "/board take 1"), "briefing")[0]


def jobs(table):
    return table.campaign.board.one(Jobs).jobs


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("about", ["Mags", "Blue Kettle", "Ferrymen", "Vane", "burned"])
def test_a_job_of_your_own_is_written_about_its_subject(kind, about):
    table = solo(*OWN)
    told = briefed(table, f"{kind} about={about}").text
    assert jobs(table)[0].table in ("own", "quests") and about in told
    assert not re.search(r"\?'\.", told + finish(table).text)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "job",
    ["defence about=Kettle", "defence about=Vane", "investigation about=burned"]
    + ["investigation about=Mags", "occasion about=Mags", "occasion about=Ferrymen"],
)
def test_each_plays_to_its_end_in_every_game(game, job):
    table, luck = solo(*OWN, game=game), random.Random(1).random
    title = briefed(table, job).data["title"]
    for _ in range(200):
        reply = table.play(next_line(table.campaign.board, luck), auto=True)
        if ended := kinds(reply, "mission"):
            break
        scene = reply.events[[*(e.kind for e in reply.events), "scene"].index("scene") :]
        assert len(screen(scene, 80).strip().splitlines()) <= 21
    assert ended[0].data["title"] == title


def test_every_scene_of_them_can_be_looked_at_tried_and_got_round():
    for row in Packs().get("core/own").rows:
        for scene in (row.detail.heart, *row.detail.scenes):
            assert len(scene.approaches) == len(scene.uses) == 3, scene.text
            assert scene.fallback and scene.worse and scene.notice, scene.text
            assert all(thing.seen and thing.eases for thing in scene.things), scene.text
            assert all(way.gain and way.mark and way.did for way in scene.approaches), scene.text


@pytest.mark.parametrize(
    ("job", "name", "stance"),
    [
        ("defence about=Kettle", "the Blue Kettle", "friend"),
        ("delivery about=Kettle", "the Blue Kettle", "friend"),
        ("defence about=Mags", "Mags", "friend"),
        ("occasion about=Vane", "Vane", "neutral"),
        ("occasion about=Ferrymen", "the Ferrymen", "friend"),
    ],
)
def test_a_win_changes_where_its_subject_stands(job, name, stance):
    table = solo(*OWN)
    briefed(table, job)
    offered = [choice.text for choice in finish(table).choices]
    assert figure(table, name).stance == stance
    assert ("Call in a favour at the Blue Kettle" in offered) == ("Kettle" in job)


def test_a_person_whose_defence_is_lost_can_be_rescued():
    table = solo(*OWN)
    briefed(table, "defence about=Mags")
    finish(table, "lost")
    assert figure(table, "Mags").status == "captive" and jobs(table)[0].kind == "rescue"
    take(table, Role.OWN)
    finish(table)
    assert figure(table, "Mags").status == "active"


def test_a_place_whose_defence_is_lost_is_still_the_players():
    table = solo(*OWN)
    before = figure(table, "Kettle")
    briefed(table, "defence about=Kettle")
    assert "the haul from the Blue Kettle" in finish(table, "lost").text
    assert figure(table, "Kettle") == before and jobs(table)[0].kind == "defence"


def test_a_kind_that_has_no_scheme_about_it_is_tied_in_and_turns_something_up():
    table = solo(*OWN)
    assert "first station?'" in briefed(table, "prank about=burned").text
    assert "You know: Who burned down the first station? " in finish(table).text


def test_someone_who_is_away_is_rescued_and_not_defended():
    table = solo("/cast add Teo status=missing")
    assert "so this is a rescue" in table.play("/board add defence about=Teo").text


@pytest.mark.parametrize(
    ("thread", "answer"),
    [
        ("Who burned the station?", "It was {}."),
        ("Where's the tape?", "where {} has been going"),
        ("Dace owes us money", "{} is at the bottom of it."),
    ],
)
def test_a_solved_thread_has_an_answer_that_only_the_player_accepts(thread, answer):
    table = solo("/cast add Mags, my landlady", f"/thread add {thread}")
    told = briefed(table, f"investigation about={thread.split()[-1]}").text
    board = table.campaign.board
    plot, values = board.get(Plot), director.briefed(board).values
    names = [values[each.name.strip("{}")] for each in plot.scheme.suspects]
    assert "Mags" in told and "Mags" not in names
    assert "/thread close 1" in finish(table).text
    assert answer.format(names[plot.culprit]) in table.play("/facts").text
    assert figure(table, names[plot.culprit]).note
    assert table.campaign.board.all(threads.Thread)[0].text == thread


def test_a_helper_who_has_died_since_the_job_went_up_has_no_part_in_it():
    table = solo(*OWN, "/board add investigation about=burned", "/cast dead Mags")
    assert "Mags" not in table.play("/board take 1").text


def test_a_raid_on_an_enemy_gives_a_hold_and_on_the_antagonist_a_setback():
    table = solo(*OWN)
    assert briefed(table, "heist about=Vane").data["opponent"] == "Vane"
    reply = finish(table)
    assert "Leverage: your hold over Vane" in reply.text
    foe = kinds(reply, "season_start")[0].data["antagonist"]
    finish(table)
    briefed(table, f"sabotage about={foe}")
    finish(table)
    assert step(table) == 1


def test_a_havens_second_danger_is_a_defence():
    table = solo()
    finish(table)
    table.arrange(lambda t: t.put(evolve(s := t.one(Season), chapters=s.chapters * 6)))
    finish(table)
    (job,) = (job for job in jobs(table) if job.role is Role.HAVEN)
    told = kinds(take(table, Role.HAVEN), "briefing")[0]
    assert told.data["shape"] == "defence" and told.data["parts"]["prize"] == job.client


def set_out(table):
    while not director.under_way(table.campaign.board):
        reply = table.play("/next", auto=True)
    return [event.text for event in kinds(reply, "fact")]


@pytest.mark.parametrize("game", GAMES)
def test_your_own_people_and_places_turn_up_in_turn_and_are_not_changed(game):
    table = solo(*OWN[:2], "/cast add Nix hidden=yes", game=game)
    before = [figure(table, name) for name in ("Mags", "Kettle")]
    assert any("Mags, your landlady," in told for told in set_out(table))
    assert "See Mags" in [choice.text for choice in finish(table).choices]
    assert any("the Blue Kettle, your noodle bar," in told for told in set_out(table))
    finish(table)
    assert "as a favour to Mags, your landlady" in table.play("/board").text
    take(table, Role.PLEA)
    assert any("Mags" in event.text for event in kinds(finish(table), "fact"))
    assert [figure(table, name) for name in ("Mags", "Kettle")] == before


def test_the_epilogue_remembers_them():
    table = solo(*OWN[:2])
    while not (ended := kinds(finish(table), "season")):
        pass
    assert {"Mags", "the Blue Kettle"} <= set(ended[0].data["cast"])


def test_a_pet_turns_up_as_a_pet_and_asks_no_favours():
    table = solo("/cast add Biscuit, my three-legged dog")
    rows = [row.text for row in Packs().get("core/world.regular").rows if "animal" in row.when]
    (told,) = set_out(table)
    assert any(row.replace("{known}", "Biscuit, your three-legged dog,") in told for row in rows)
    finish(table), finish(table)
    assert "Biscuit" not in table.play("/board").text


def test_nobody_turns_up_where_the_player_has_added_nobody():
    table = solo()
    assert not set_out(table) and not facts.held(table.campaign.board)
    assert cast.active(table.campaign.board, cast.Sort.PERSON, cast.Stance.FRIEND)


@pytest.mark.parametrize(
    ("goal", "topic"),
    [
        ("Clear my name with the dockers' union", "clearing your name with the dockers' union"),
        ("Find out who burned the archive", "who burned the archive"),
        ("Learn why I was left behind", "why you were left behind"),
        ("I want to pay off my debt, at last", "paying off your debt"),
        ("Who stole the moon?", "who stole the moon"),
        ("Clear my name with the Dockers' Union", "clearing your name with the Dockers' Union"),
        ("Who am I?", ""),
        ("A quiet life", ""),
    ],
)
def test_a_lead_is_on_what_the_goal_says(goal, topic):
    table, found = solo(f"/goal {goal}"), []
    table.arrange(lambda t: found.append(goals.topic(t, t.one(Goal))))
    assert found == [topic]
    assert f"A lead on {topic or 'your goal'}," in finish(table).text
    assert jobs(table)[0].offers == f"a lead on {topic or 'your goal'}"


def test_no_step_of_the_plan_or_setback_is_told_twice():
    table = solo()
    told = [kinds(finish(table), "plan")[0].text]
    for role in [Role.PLEA, Role.STRIKE] * 2 + [Role.STRIKE] * 3:
        roles = [job.role for job in jobs(table)]
        take(table, role if role in roles else Role.HAVEN)
        told.append(kinds(finish(table), "plan")[0].text)
    plot = table.campaign.board.get(Design).plot
    assert [" ".join(told).count(each) for each in plot.steps[:3]] == [1, 1, 0]
    assert len({text.partition(". ")[2] for text in told}) == len(told)


@pytest.mark.parametrize("game", GAMES)
def test_a_crowded_board_fits_a_small_screen_and_gives_any_job_in_full(game):
    table = solo(*OWN, game=game)
    finish(table)
    for kind, about in zip(
        KINDS, ["Ferrymen", "Vane", "Vane", "burned", "Kettle", "Mags"], strict=False
    ):
        shown = screen(table.play(f"/board add {kind} about={about}", "/board").events, 80)
        assert len(shown.splitlines()) <= 21, shown
        jobs = table.campaign.board.one(Jobs).jobs
        assert all(f"{n} {job.title}" in shown for n, job in enumerate(jobs, 1))
    whole = table.play(f"/board {len(jobs)}").text
    assert jobs[-1].task in whole and jobs[-1].ignored in whole
    assert "no job 12" in table.refused("/board 12")


def test_a_helper_is_introduced_unless_they_are_one_of_your_own():
    def opening(*people):
        table = solo("/cast add Teo, my brother", *people, "/board add defence about=Teo")
        table.play("/board take 1")
        return table.play("/next").text + table.play("/next").text

    assert ", a neighbour of yours, has brought Teo" in opening()
    assert "Mags has brought Teo" in opening("/cast add Mags, my sister")


def test_each_job_of_your_own_has_its_own_title_and_names_its_subject():
    table = solo(*OWN, game="shitfuture")
    finish(table)
    added = {"investigation": "burned", "rescue": "Ferrymen", "delivery": "Mags", "heist": "Mags"}
    for kind, about in added.items():
        shown = table.play(f"/board add {kind} about={about}", "/board").text
        assert jobs(table)[0].task in shown
    assert len({job.title for job in jobs(table)}) == len(jobs(table))
    lines = [line for line in shown.splitlines() if line[0].isdigit()]
    assert all(about in line for about, line in zip([*added.values()][::-1], lines, strict=False))
    title = jobs(table)[0].title
    assert kinds(table.play("/board take 1"), "briefing")[0].data["title"] == title


def test_only_someone_who_is_away_is_brought_home():
    table = solo(*OWN, "/board add rescue about=Mags")
    assert "The friendship of Mags" in table.play("/board").text
    assert "Brings Mags home" in table.play("/cast edit Mags status=missing", "/board").text
    table.play("/cast back Mags", "/board take 1")
    finish(table)
    assert figure(table, "Mags").stance == "friend"


def test_the_plan_passes_to_a_corrected_antagonist_and_cannot_be_left_with_none():
    table = solo(*OWN)
    finish(table)
    board = table.campaign.board
    old = board.get(cast.Figure, board.one(Season).antagonist)
    for words in ("antagonist none", "antagonist Ferrymen", "antagonist Zed", "actions 99"):
        table.refused(f"/correct season {words}")
    assert "the season needs" in table.refused(f"/correct {old.name} drop")
    assert f"{old.name} -> Vane" in table.play("/correct season antagonist Vane").text
    assert table.meter("clock.Vane")["value"] == 1
    assert "Sets Vane back" in table.play("/board").text
    assert old.short not in str(table.campaign.board.one(Design).plot)
    table.play("/cast edit Vane name=Vole")
    assert "Sets Vole back" in table.play("/board").text
