"""A campaign that is about its player, and that ends."""

import random

import pytest
from attrs import evolve

from lowband import Outcome, Stake, cast, director, facts, threads
from lowband.play.players import next_line
from lowband.world.records import Goal, Jobs, Role, Season
from seasons import GAMES, figure, finish, kinds, solo, step, take


@pytest.mark.parametrize(
    ("words", "kind", "subject", "added"),
    [
        ("Find my brother Teo", "find", "Teo", {"Teo": ("person", "missing")}),
        ("find my sister", "find", "your sister", {}),
        (
            "Get revenge on Marcus Vane",
            "revenge",
            "Marcus Vane",
            {"Marcus Vane": ("person", "active")},
        ),
        ("Get back my mother's violin", "recover", "your mother's violin", {}),
        ("Find Ana's guitar", "recover", "Ana's guitar", {"Ana": ("person", "active")}),
        (
            "Save the Blue Lantern from demolition",
            "protect",
            "the Blue Lantern",
            {"the Blue Lantern": ("place", "active")},
        ),
        ("Find out who burned the archive", "truth", "", {}),
        (
            "I want Old Marrow to eat his words, in front of the whole Guild of Rinds",
            "revenge",
            "Old Marrow",
            {"Old Marrow": ("person", "active"), "the Guild of Rinds": ("faction", "active")},
        ),
        ("Dance with Ana", "other", "", {"Ana": ("person", "active")}),
        ("Pay off my debt", "other", "", {}),
        ("Become the best DJ in the tower", "other", "", {}),
        ("Become a Marshal", "other", "", {}),
        ("Dance with JJ", "other", "", {"JJ": ("person", "active")}),
        (
            "Rescue Ana from the clinic in Sector Nine",
            "find",
            "Ana",
            {"Ana": ("person", "missing"), "Sector Nine": ("place", "active")},
        ),
    ],
)
def test_a_goal_is_read_from_the_players_words(words, kind, subject, added):
    table = solo()
    reply = table.play(f"/goal {words}")
    goal = table.campaign.board.one(Goal)
    assert (goal.text, goal.kind, goal.subject) == (words, kind, subject)
    joined = [figure(table, event.data["name"]) for event in kinds(reply, "cast")]
    assert {each.name: (each.sort, each.status) for each in joined} == added


def test_leads_build_to_a_mission_about_the_goal_which_only_the_player_closes():
    table = solo("/cast add Teo, my brother status=missing", "/goal Find my brother Teo")
    leads = [kinds(finish(table), "lead")[0] for _ in range(4)]
    assert [lead.data["reversal"] for lead in leads] == [False, False, True, False]
    assert all("Teo" in lead.text for lead in leads) and all(
        lead.data["because"] for lead in leads[1:]
    )
    assert figure(table, "Teo").status == "missing"
    briefed = kinds(take(table, Role.GOAL), "briefing")[0]
    assert (
        briefed.data["parts"]["prize"] == "Teo" and briefed.data["parts"]["place"] in leads[-1].text
    )
    finish(table)
    assert figure(table, "Teo").status == "active"
    assert table.campaign.board.one(Goal).state == "reached"
    assert "Teo" in table.play("/goal done").text.partition("\n")[2]


def test_a_captive_stays_captive_until_a_rescue_is_won():
    table = solo(
        "/cast add Ana status=captive stance=ally", "/board add heist about=Ana", "/board take 1"
    )
    assert director.briefed(table.campaign.board).kind == "rescue"
    finish(table, "lost")
    assert figure(table, "Ana").status == "captive"
    take(table, Role.OWN)
    finish(table)
    assert figure(table, "Ana").status == "active"


@pytest.mark.parametrize("kind", ["heist", "investigation", "defence", "occasion", "chase"])
@pytest.mark.parametrize("about", ["Old Baths", "frequencies"])
def test_a_job_of_any_kind_can_be_about_a_place_or_a_thread(kind, about):
    table = solo("/cast add Old Baths kind=place", "/thread add Who sold the frequencies?")
    reply = table.play(f"/board add {kind} about={about}", "/board take 1")
    assert about in reply.text and kinds(reply, "briefing")[0].data["shape"] in (kind, "chase")
    finish(table)
    assert any("frequencies" in each.text for each in table.campaign.board.all(threads.Thread))


def test_downtime_is_two_actions_of_more_and_each_leaves_a_fact():
    table = solo()
    offered = finish(table).choices
    assert len(offered) > 3 and {choice.kind for choice in offered} == {"downtime"}
    for choice in offered:
        reply = table.play(choice.line)
        assert kinds(reply, "downtime") and kinds(reply, "fact"), choice.line
        table.play("/undo")
    board = table.play("1", "1").choices
    assert [choice.kind for choice in board] == ["job"] * 3
    assert all(choice.gain and choice.stake for choice in board)


def test_what_follows_if_nobody_goes_then_happens():
    table = solo()
    finish(table)
    plea = table.play("/next").choices[-1]
    before = step(table)
    reply = finish(table)
    assert any(plea.stake in event.text for event in kinds(reply, "news"))
    assert (
        step(table)
        == before + 1
        == reply.meters[next(k for k in reply.meters if "clock." in k)]["value"]
    )
    take(table, Role.STRIKE)
    finish(table)
    assert step(table) == before


@pytest.mark.parametrize("defended", [True, False])
def test_a_haven_can_be_threatened_and_lost(defended):
    table = solo()
    finish(table), finish(table), finish(table)
    (job,) = (job for job in table.campaign.board.one(Jobs).jobs if job.role is Role.HAVEN)
    take(table, Role.HAVEN if defended else Role.STRIKE)
    finish(table)
    assert (table.campaign.board.get(cast.Figure, job.about).status == "active") == defended


@pytest.mark.parametrize(
    ("finale", "result"), [("won", "won"), ("price", "half"), ("lost", "lost")]
)
def test_a_season_ends_and_the_next_inherits_its_world(finale, result):
    table = solo("/goal Find my brother Teo")
    while (
        table.campaign.board.one(Jobs).jobs[:1] == ()
        or table.campaign.board.one(Jobs).jobs[0].role is not Role.FINALE
    ):
        if table.campaign.board.one(Goal).state == "reached":
            table.play("/board take 3")
        finish(table)
    (muster,) = kinds(take(table, Role.FINALE), "muster")
    assert "Teo" in muster.text and muster.data["because"]
    (season,) = kinds(finish(table, finale), "season")
    assert season.data["result"] == result and 6 <= season.data["missions"] <= 10
    assert "Teo" in season.data["cast"]
    havens = cast.active(table.campaign.board, cast.Sort.PLACE)
    assert kinds(table.play("/next"), "season_start")[0].data["number"] == 2
    assert cast.active(table.campaign.board, cast.Sort.PLACE) == havens


def test_a_retired_character_stays_and_their_friends_are_not_handed_on():
    table = solo("/goal Find my brother Teo")
    finish(table)
    table.play("/downtime see")
    (old,) = table.campaign.board.game.crew(table.campaign.board)
    table.play(f"/pc retire {old.name}")
    board = table.campaign.board
    assert figure(table, old.name).status == "active" and board.one(Goal).subject == "Teo"
    assert not cast.active(board, cast.Sort.PERSON, cast.Stance.FRIEND, cast.Stance.ALLY)
    assert not facts.held(board, [facts.Sort.FRIEND])


def test_the_recap_tells_the_story_so_far():
    table = solo("/goal Find my brother Teo")
    title = director.briefed(table.campaign.board).title
    finish(table)
    told = table.play("/recap").text
    assert all(words in told for words in ("Find my brother Teo", title, "At stake", "Lie low"))
    assert told == "\n".join(event.text for event in table.campaign.recap())


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_season_changes_no_record_that_the_player_made(game):
    table = solo(
        "/cast add Ana, my sister status=captive stance=ally",
        "/cast add Old Baths kind=place stance=friend",
        "/cast add the Ferrymen kind=faction stance=enemy",
        "/thread add Who sold us out?",
        "/clock add Rent 6",
        game=game,
    )

    def own():
        board = table.campaign.board
        mine = [each for each in board.all(threads.Thread) if each.sort == "own"]
        return [
            *(figure(table, name) for name in ("Ana", "Old Baths", "Ferrymen")),
            *mine,
            table.meter("clock.Rent"),
        ]

    before, luck = own(), random.Random(1).random
    for _ in range(600):
        if kinds(table.play(next_line(table.campaign.board, luck), auto=True), "season"):
            break
    assert table.campaign.board.one(Season).state == "over" and own() == before


def test_the_plan_outlives_an_antagonist_who_is_written_out():
    table = solo()
    old = kinds(finish(table), "season_start")[0].data["antagonist"]
    table.play(f"/cast dead {old}")
    assert kinds(finish(table), "plan")[0].data["antagonist"] != old
    assert old.split()[-1] not in table.play("/recap").text.partition("At stake")[2].splitlines()[0]


def test_a_rescue_of_your_own_is_about_its_person_whatever_the_goal_is():
    table = solo("/goal Find my brother Teo", "/cast add Ana status=captive")
    (briefed,) = kinds(table.play("/board add rescue about=Ana", "/board take 1"), "briefing")
    assert "Ana" in briefed.text and "Teo" not in briefed.text
    (ending,) = kinds(finish(table), "mission")
    assert "Teo" not in ending.text


def test_a_havens_job_is_about_the_haven():
    table = solo("/goal Find my brother Teo")
    finish(table), finish(table), finish(table)
    (job,) = (job for job in table.campaign.board.one(Jobs).jobs if job.role is Role.HAVEN)
    (briefed,) = kinds(take(table, Role.HAVEN), "briefing")
    assert job.task in briefed.text and "Teo" not in briefed.text


def to_the_finale(table):
    while not any(job.role is Role.FINALE for job in table.campaign.board.one(Jobs).jobs):
        finish(table)
    return take(table, Role.FINALE)


@pytest.mark.parametrize(("step", "hindered"), [(3, False), (4, True)])
def test_a_plan_past_half_way_hinders_the_finales_deed(step, hindered):
    table = solo()
    to_the_finale(table)
    table.arrange(lambda t: t.put(evolve(t.one(Season), step=step)))
    while not (here := director.standing(table.campaign.board)) or here.beat != "heart":
        reply = table.play("/clear" if here else "/next", auto=True)
    assert ("-plan-far-gone" in reply.text) == hindered


@pytest.mark.parametrize("game", GAMES)
def test_the_finales_deed_is_rolled_with_what_you_hold_helping(game):
    table = solo(game=game)
    to_the_finale(table)
    table.play("/fact add tool a long bar", "/fact add pass a gold card")
    while not (here := director.standing(table.campaign.board)) or here.beat != "heart":
        table.play("/clear" if here else "/next", auto=True)
    assert not any(way.spends for way in here.approaches) and not here.tools
    held = {fact.id: fact.mod for fact in facts.held(table.campaign.board)}
    (helped,) = (way for way in here.approaches if way.because)
    assert helped.edge == (held[helped.because[0]],) and helped.fail


@pytest.mark.parametrize(("step", "tries"), [(3, 2), (4, 1)])
def test_a_far_gone_plan_leaves_radiopunk_one_try_and_says_so(step, tries):
    table = solo()
    to_the_finale(table)
    table.arrange(lambda t: t.put(evolve(t.one(Season), step=step)))
    while not (here := director.standing(table.campaign.board)) or here.beat != "heart":
        reply = table.play("/clear" if here else "/next", auto=True)
    assert ("no second try" in reply.text) == (tries == 1)

    def fail(t):
        attempt = director.attempts(t, t.game.crew(t)[0])[1]
        director.settle(t, Outcome.FAIL, evolve(attempt, stake=Stake.TROUBLE), 1)

    for _ in range(tries):
        assert director.standing(table.campaign.board)
        table.arrange(fail)
    assert director.lost(table.campaign.board)


def test_a_goals_trail_ends_at_the_place_that_it_names():
    table = solo("/goal Find my sister Wren, who vanished from the Halcyon Clinic")
    assert figure(table, "Wren").note == "Your sister."
    for _ in range(4):
        finish(table)
    assert "the Halcyon Clinic" in kinds(take(table, Role.GOAL), "briefing")[0].text
    assert "See Wren" in [choice.text for choice in finish(table).choices]


def test_a_place_to_win_back_is_not_carried_home():
    table = solo("/cast add The Arcade kind=place", "/goal Win back the Arcade")
    assert table.campaign.board.one(Goal).kind == "protect"


@pytest.mark.parametrize(
    ("typed", "called"),
    [
        ("build a long aerial to reach the coast", "the long aerial"),
        ("a lock gun", "the lock gun"),
        ("fix my bike", "your bike"),
        ("the Mark II", "the Mark II"),
    ],
)
def test_a_project_has_a_name_that_fits_a_sentence(typed, called):
    table = solo()
    finish(table)
    reply = table.play(f"/project {typed}")
    assert typed in reply.text and f"Work on {called}" in [each.text for each in reply.choices]


def test_someone_of_your_own_can_be_seen_in_downtime():
    table = solo("/cast add Mrs Okafor, my landlady")
    finish(table)
    assert "With you: Mrs Okafor" in table.play("/downtime see Mrs Okafor").text


def test_an_antagonist_killed_at_home_is_replaced_on_the_board_at_once():
    table = solo()
    old = kinds(finish(table), "season_start")[0].data["antagonist"]
    table.play("/next", f"/cast dead {old}")
    assert old.split()[-1] not in table.play("/recap").text


def test_factions_show_a_want_and_a_side_and_the_epilogue_settles_them():
    table = solo("/cast add the Ferrymen, who want the old pier kind=faction")
    finish(table)
    shown = table.play("/factions").text
    assert shown.count("They want") == 3 and "against you" in shown and "the old pier" in shown
    to_the_finale(table)
    board = table.campaign.board
    enemy = cast.active(board, cast.Sort.FACTION, cast.Stance.ENEMY)[0]
    wanted = enemy.note.removeprefix("They want ").removesuffix(".")
    assert f"have {wanted}" in kinds(finish(table, "lost"), "season")[0].text
    table.play("/next")
    assert wanted not in figure(table, enemy.name).note


def test_a_job_about_a_thread_turns_something_up():
    table = solo("/thread add Who leaves the cranes?", "/board add heist about=cranes")
    assert "?." not in table.play("/board take 1").text
    finish(table)
    assert "Who leaves the cranes? " in table.play("/facts").text


def test_striking_a_job_of_your_own_draws_another_for_the_same_person():
    table = solo("/cast add Ana status=captive")
    finish(table)
    first = kinds(table.play("/board add rescue about=Ana", "/board take 1"), "briefing")[0]
    second = kinds(table.play("/x"), "briefing")[0]
    assert second.data["parts"]["prize"] == "Ana" and second.data["title"] != first.data["title"]


def test_a_briefing_rewritten_into_a_rescue_frees_its_person():
    table = solo("/cast add Ana status=missing", "/rewrite prize Ana")
    finish(table)
    assert figure(table, "Ana").status == "active"


def test_rerolling_a_board_job_says_what_is_left_and_a_finale_stands():
    table = solo()
    finish(table)
    title = kinds(take(table, Role.LEAD), "briefing")[0].data["title"]
    assert f"'{title}' is still on the board" in table.play("/reroll").text
    to_the_finale(table)
    assert "finale" in table.refused("/reroll")


def test_a_pet_drives_no_bargain():
    table = solo("/cast add Biscuit, my three-legged dog")
    assert "/promise" not in table.play("/talk Biscuit").text
    assert "no promises" in table.refused("/promise Biscuit")


@pytest.mark.parametrize("how", ["bought", "ignored"])
def test_a_faction_has_no_vignette_just_before_it_turns(how, monkeypatch):
    table, told = solo(game="2d6"), []
    if how == "ignored":
        finish(table)

    def arrange(t):
        first, last = cast.active(t, cast.Sort.FACTION)
        t.put(evolve(first, stance=cast.Stance.TURNED))  # Only the last is left to be drawn.
        t.put(evolve(last, stance=cast.Stance.NEUTRAL))
        jobs = t.one(Jobs).jobs
        t.put(Jobs(tuple(evolve(j, about=last.id) if j.role is Role.PLEA else j for j in jobs)))
        told.append(director.scope(t).values["faction"])

    def home(self, t, result):
        told.append(director.scope(t).values.get("faction"))

    table.arrange(arrange)
    monkeypatch.setattr(type(director.direction(table.campaign.board)), "home", home)
    finish(table)
    assert figure(table, told[0]).stance is cast.Stance.ENEMY and told[1] is None


def test_a_project_is_not_said_twice_and_a_drawn_one_can_be_renamed():
    table = solo()
    finish(table)
    assert "/project NAME" in table.play("/downtime project").text
    told = table.play("/project a boat made of doors").text
    assert "a boat made of doors, 1 of 3." in told and "You call it" not in told
