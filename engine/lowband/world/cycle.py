"""A season's round: a mission, what comes of it, downtime, the board, and the next mission."""

from collections.abc import Collection

from attrs import evolve

from lowband.core import wording
from lowband.core.board import Board
from lowband.core.choices import Choice
from lowband.core.english import capital
from lowband.core.events import Event, Tone
from lowband.core.panels import Item, Panel
from lowband.core.turn import Turn
from lowband.director import direction, menus, standing
from lowband.director.between import Between, between
from lowband.director.briefing import parts
from lowband.director.records import Beat, Briefing, Result, state
from lowband.story import facts
from lowband.story.facts import Fact, Sort, Span
from lowband.story.registry import plugin
from lowband.world import downtime, factions, finales, goals, jobs, offers, plans, upshots
from lowband.world.records import CHART, Chapter, Goal, Jobs, Role, Season

__all__ = ["Seasons", "menu_text"]


@plugin.part
class Seasons(Between):
    def holds(self, board: Board) -> bool:
        return "/next" in CHART.allowed(board.one(Season).state)

    def play_on(self, t: Turn) -> None:
        if CHART.chosen(t, t.one(Season).state, "/next") == "look_for_work":
            downtime.finish(t)
        else:
            goals.renew(t)
            plans.begin(t)
            _come_home(t)

    def pick(self, t: Turn) -> list[dict[str, object]]:
        for job in jobs.on_offer(t):
            if marks := jobs.adopt(t, job):
                return marks
            again = jobs.redrawn(t, job)
            others = (each for each in t.one(Jobs).jobs if each != job)
            t.put(Jobs((*filter(None, [again]), *others)))
            if again and (marks := jobs.adopt(t, again)):
                return marks
        return []

    def is_finale(self, board: Board) -> bool:
        return bool((job := jobs.taken(board)) and job.role is Role.FINALE)

    def against_the_deed(self, t: Turn) -> Collection[str]:
        return ["plan far gone"] * (self.is_finale(t) and finales.far_gone(t))

    def allows_one_try(self, board: Board) -> bool:
        here = standing(board)
        at_the_deed = here is not None and here.beat is Beat.HEART and self.is_finale(board)
        return at_the_deed and direction(board).one_last_try and finales.far_gone(board)

    def ending(self, t: Turn, result: Result) -> None:
        """Someone who saw too much follows the crew home, and into the next job."""
        (briefing, _), season, done = parts(t), t.one(Season), jobs.taken(t)
        done = done or jobs.unlisted(t)
        place, culprit = briefing.values["place"], upshots.culprit(t, done)
        chapter = Chapter(briefing.title, result.value, place, done, culprit, self.is_finale(t))
        met = (briefing.ally, briefing.opponent, *([done.about] if done and done.about else ()))
        t.put(
            evolve(season, chapters=(*season.chapters, chapter), mattered=(*season.mattered, *met))
        )
        followers = [each for each in facts.of(t, [Sort.WITNESS, Sort.GRUDGE]) if each.place]
        for mark in followers[-1:]:
            t.put(evolve(mark, lasts=Span.NEXT, spent=False, job=briefing.title))
            text = f"{capital(mark.the)} has not forgotten you, and may turn up on the next job."
            t.emit("follower", text, Tone.CHANGE, because=[mark.id])

    def home(self, t: Turn, result: Result) -> None:
        season = t.one(Season)
        last, leads = season.chapters[-1], t.one(Goal).leads
        done = last.job
        t.put(evolve(season, chapters=(*season.chapters[:-1], evolve(last, job=None))))
        jobs.settle(t, last, result)
        if season.state in ("none", "over"):
            goals.give(t)
            if (
                not (done and result.won and done.role is not Role.OWN)
                and leads == t.one(Goal).leads
            ):
                goals.lead(t, f", from {last.place}")
            plans.begin(t)
        elif CHART.due(t, season.state) == "end":
            finales.epilogue(t, result if last.finale else Result.LOST)
            return
        else:
            plans.succeed(t)
            aimed = done and (done.role is Role.STRIKE or done.about == season.antagonist)
            struck = aimed and result.won
            plans.move(t, -1 if struck else 1 if result.won else 2)
            factions.act(t)
            plans.hurry(t)
        _come_home(t, had_lead=leads != t.one(Goal).leads)

    def keeps(self, board: Board) -> Collection[str]:
        about = (id for job in board.one(Jobs).jobs for id in (job.about, job.opponent))
        return (board.one(Season).antagonist, board.one(Goal).about, *about)


def _come_home(t: Turn, had_lead: bool = False) -> None:
    goals.give(t)
    for kept in (each for each in t.all(Fact) if each.lasts is Span.SEASON and each.spent):
        t.put(evolve(kept, spent=False))
    season, actions = t.one(Season), max(0, downtime.ACTIONS - direction(t).laid_up(t))
    state = CHART.fire(t, season.state, "come_home")
    t.put(evolve(season, state=state, actions=actions, taken=("lead",) * had_lead))
    t.put(Jobs(tuple(offers.dealt(t, list(t.one(Jobs).jobs)))))
    if not actions:
        downtime.finish(t)


@plugin.on("briefing")
def _the_finale(t: Turn, event: Event) -> None:
    job, before = jobs.taken(t), t.before
    if job and job.role is Role.FINALE and not before.get(Briefing):
        finales.muster(t)
    elif not job and (left := jobs.taken(before)):
        if left.role is Role.FINALE:
            t.refuse("The finale cannot be swapped for another job.", "/next, or /reroll a part")
        back = f"'{left.title}' is still on the board, and /board take 1 goes back to it."
        t.show(f"This job is not the board's, and does not offer the same. {back}", Tone.HINT)


@plugin.on("obstacle")
def _one_try(t: Turn, event: Event) -> None:
    if between(t).allows_one_try(t):
        t.emit("pacing", "There will be no second try.", Tone.CHANGE, change="one_try")


def _choices(board: Board) -> list[Choice]:
    if state(board) != "downtime" or direction(board).holds(board):
        return []
    return jobs.choices(board) if board.one(Season).state == "board" else downtime.choices(board)


plugin.menu(_choices)


def menu_text(board: Board) -> str:
    if not (choices := _choices(board)):
        return ""
    if choices[0].kind == "job":
        return jobs.text(board)
    return wording.lines(downtime.heading(board), menus.listed(choices))


@plugin.look
def _look(board: Board) -> list[str]:
    return [text] if (text := menu_text(board)) else []


@plugin.after
def _offer(t: Turn) -> None:
    if (text := menu_text(t)) and text != menu_text(t.before):
        offered = [[job.title, job.who] for job in jobs.on_offer(t) if text == jobs.text(t)]
        t.emit("choices", text, Tone.MENU, jobs=offered)


@plugin.hints
def _hints(board: Board) -> list[str]:
    count = len(_choices(board))
    return [f"1-{count} choose" if count > 1 else "1 choose", "/board", "/goal"] if count else []


@plugin.panel("board")
def _board(board: Board) -> Panel | None:
    items = (
        Item(job.text, f"Offers: {job.gain}. If nobody goes: {job.stake}", job.line)
        for job in jobs.choices(board)
    )
    return Panel("The board", tuple(items)) if jobs.on_offer(board) else None
