"""The job board: what is on it, taking a job and what comes of each."""

from collections.abc import Iterator

from attrs import evolve

from lowband.core import wording
from lowband.core.board import Board
from lowband.core.choices import Choice
from lowband.core.english import sentence
from lowband.core.errors import Refusal
from lowband.core.events import Event, Tone
from lowband.core.names import fold
from lowband.core.turn import Turn
from lowband.core.wording import Part
from lowband.director import advance, briefing, rebriefing, room
from lowband.director.records import Briefing, Result
from lowband.director.status import under_way
from lowband.story import cast, facts
from lowband.story.cast import Figure, Status
from lowband.story.facts import Fact, Span
from lowband.story.registry import MISSION, plugin
from lowband.tables.choosing import mark_drawn
from lowband.world import factions, goals, offers, own, plans, regulars, telling, upshots
from lowband.world.records import CHART, Chapter, Design, Goal, Job, Jobs, Role, Season

__all__ = [
    "adopt", "choices", "on_offer", "redrawn", "renew", "settle", "taken", "text", "unlisted",
]  # fmt: skip


def on_offer(board: Board) -> tuple[Job, ...]:
    jobs = board.one(Jobs).jobs
    return tuple(job for job in jobs if job.role is Role.FINALE) or jobs


def _gain(board: Board, job: Job) -> str:
    """The subject of the player's own job may have come home or changed sides while it waited."""
    about = upshots.subject(board, job) if job.role is Role.OWN and job.kind else None
    return own.offered(board, job, about) if about else job.offers


def choices(board: Board) -> list[Choice]:
    return [
        Choice(
            f"/board take {n}",
            f"{job.title}, for {job.client}. {job.task}",
            "job",
            stake=job.ignored,
            gain=_gain(board, job),
        )
        for n, job in enumerate(on_offer(board), 1)
    ]


def _in_full(job: Choice, n: int) -> str:
    waits = f" {job.stake}" if job.stake == own.WAITS else f"\n  If nobody goes: {job.stake}"
    terms = wording.working(f"  Offers: {sentence(job.gain or '')}{waits}")
    return wording.lines(Part.CHOICE.of(f"{n} {job.text}"), terms)


def _in_brief(board: Board, job: Job, n: int, *, stake: bool = False) -> str:
    client = "" if job.role is Role.OWN else f", for {job.who}"
    said = Part.CHOICE.of(f"{n} {job.title}{client}. Offers: {sentence(_gain(board, job))}")
    return wording.lines(said, wording.working(f"  If nobody goes: {job.ignored}" * stake))


def _layouts(board: Board) -> Iterator[str]:
    """The roomiest first. The player's older jobs are cut first, since they have read those."""
    jobs = list(enumerate(on_offer(board), 1))
    full = {n: _in_full(each, n) for n, each in enumerate(choices(board), 1)}
    yield wording.lines("THE BOARD", *full.values())
    head = wording.joined("  ", "THE BOARD", wording.advice("/board NUMBER gives a job in full."))
    theirs = [(n, job) for n, job in jobs if job.role is not Role.OWN]
    brief = {n: _in_brief(board, job, n) for n, job in jobs}
    staked = {n: _in_brief(board, job, n, stake=True) for n, job in theirs}
    newest = {n: full[n] for n, job in jobs[:1] if job.role is Role.OWN}
    for others in (newest | {n: full[n] for n in staked}, newest | staked, staked, {}):
        yield wording.lines(head, *(brief | others).values())


def text(board: Board) -> str:
    """As much as fits a small screen."""
    layouts = list(_layouts(board))
    return next((each for each in layouts if room.height(each) < room.HEIGHT), layouts[-1])


def adopt(t: Turn, job: Job) -> list[dict[str, object]]:
    """Make it the briefing. No mark, if its row has since been struck, veiled or edited away."""
    flags = (*telling.GOAL_KINDS, *telling.SORTS, "any", *(d.plot.key for d in t.all(Design)))
    values = job.values | regulars.helper(t, job)
    row = offers.within(t, *flags).take(job.table, job.key, values)
    if row:
        against = cast.present(t, job.opponent)
        hook = None if job.role is Role.PLEA and not job.hook else job.hook
        row = evolve(row, text=job.title) if job.role is Role.OWN else row
        briefing.adopt(t, row, values, opponent=against, hook=hook, zone=job.zone)
    return [row.mark | {"at": 0}] if row else []


def taken(board: Board) -> Job | None:
    """The job that the briefing is. One that was rerolled is no longer the board's."""
    if not (briefed := board.get(Briefing)):
        return None
    same = (job for job in board.one(Jobs).jobs if job.key == briefed.key)
    return min(same, key=lambda job: job.title != briefed.title, default=None)


def unlisted(board: Board) -> Job | None:
    """A briefing that the player rewrote into the rescue of someone who is missing."""
    briefed = board.get(Briefing)
    assert briefed
    prize = fold(briefed.values["prize"])
    for who in board.visible(Figure):
        lost = who.status in (Status.MISSING, Status.CAPTIVE)
        if lost and briefed.kind == "rescue" and prize in map(fold, (who.name, who.short)):
            values = briefed.values | {"prize": who.short}
            job = Job(Role.OWN, briefed.title, "schemes", briefed.key, values, briefed.job, "")
            return own.labelled(board, job, "rescue", who)
    return None


def redrawn(t: Turn, job: Job) -> Job | None:
    """The same offer by another scheme, for a job whose own has been struck."""
    about = upshots.subject(t, job)
    if job.role is Role.OWN and job.kind and about:
        return own.made(t, job.kind, about)
    if job.role in (Role.LEAD, Role.GOAL):
        return offers.for_the_goal(t, t.one(Jobs).jobs)
    return offers.finale(t) if job.role is Role.FINALE else None


def settle(t: Turn, chapter: Chapter, result: Result) -> None:
    """What comes of the job that was taken, and of those that were not."""
    done = chapter.job
    left = [job for job in t.one(Jobs).jobs if job != done]
    t.put(Jobs(tuple(job for job in left if job.role is Role.OWN)))
    if done and result.won:
        _won(t, done, chapter)
    elif done and done.role is Role.HAVEN:
        _left(t, done, lost_it=True)
    elif done and done.role is Role.OWN:
        again = upshots.lost(t, done)
        t.put(Jobs((*t.one(Jobs).jobs, again)))
    for job in left if not (done and done.role is Role.FINALE) else ():
        _left(t, job)


def _won(t: Turn, job: Job, chapter: Chapter) -> None:
    about, goal, place = t.get(Figure, job.about), t.one(Goal), chapter.place
    freed = about and fold(about.short) == fold(job.values["prize"]) and job.kind in ("", "rescue")
    is_home = about and freed and about.status in (Status.MISSING, Status.CAPTIVE)
    if about and is_home:
        upshots.change_status(t, about, Status.ACTIVE)
    if job.role is Role.GOAL or (freed and job.about == goal.about and goal.kind == "find"):
        goals.reach(t)
    elif job.role is Role.LEAD:
        goals.lead(t, f", from {place}")
    elif job.role is Role.HAVEN and about:
        upshots.owes(t, about)
    elif job.role is Role.PLEA and about and about.sort is cast.Sort.FACTION:
        factions.shift_stance(t, about, 1)
    elif job.role is Role.PLEA and about:
        regulars.repay(t, about)
    elif job.role is Role.OWN:
        had_lead = job.about == goal.about and goals.lead(t, f", from {place}")
        if not is_home:
            upshots.won(t, job, chapter.culprit, had_lead=had_lead)


def _left(t: Turn, job: Job, *, lost_it: bool = False) -> None:
    if job.role not in (Role.PLEA, Role.HAVEN, Role.LEAD):
        return  # The plan's own line tells of a strike that was not made.
    told = f"Nobody took '{job.title}'. {job.ignored}"
    if job.role is Role.LEAD:
        t.emit("news", told, title=job.title)
        return
    about = t.get(Figure, job.about)
    if job.role is Role.HAVEN and (not about or about.kept):
        return
    fact = facts.gain(t, Fact(facts.Sort.NEWS, job.who, job.ignored, Span.SEASON), quietly=True)
    t.emit("news", job.ignored if lost_it else told, title=job.title, because=[fact.id])
    if about and job.role is Role.HAVEN:
        t.put(evolve(about.described(job.ignored), status=Status.GONE))
        t.put(evolve(season := t.one(Season), lost=(*season.lost, about.name)))
    elif about and not about.kept:
        factions.shift_stance(t, about, -1)
    if job.role is Role.PLEA:
        mark_drawn(t, offers.within(t).table(job.table), job.key)


@plugin.command(MISSION)
def board(t: Turn, number: int | None = None) -> None:
    """Show the jobs on offer: who from, what each offers, and what follows if nobody goes.

    A crowded board is cut short, and a number gives that job in full.
    /board
    """
    none = "There is nothing on the board until the first mission is over. /board add makes a job."
    if number is None:
        t.show(text(t) if on_offer(t) else none, Tone.MENU)
    else:
        _numbered(t, number)
        t.show(_in_full(choices(t)[number - 1], number), Tone.MENU)


def _numbered(board: Board, number: int) -> Job:
    if not 1 <= number <= len(on_offer(board)):
        raise Refusal(f"There is no job {number}. /board lists them.")
    return on_offer(board)[number - 1]


@plugin.command(MISSION)
def board_take(t: Turn, number: int) -> None:
    """Take a job from the board. Typing its number does the same, and /next takes the first.

    /board take 2
    """
    chosen, season = _numbered(t, number), t.one(Season)
    if under_way(t):
        raise Refusal("The crew is out on a job already. /abort heads for home.")
    if season.state == "over":
        raise Refusal("The season is over. /next begins another.")
    t.put(Jobs((chosen, *(job for job in t.one(Jobs).jobs if job != chosen))))
    if season.state == "downtime":
        t.put(evolve(season, state=CHART.fire(t, season.state, "look_for_work")))
    if t.get(Briefing) or not t.settings.director:
        rebriefing.throw_out(t)
        briefing.brief(t, adopt(t, chosen))
    else:
        advance(t)


@plugin.on("goal")
def _another_goal(t: Turn, event: Event) -> None:
    """The board's job for the goal follows the goal."""
    current = taken(t)
    if current and current.role is Role.GOAL:  # It was about the old goal, and goes on as a job.
        t.put(
            Jobs(tuple(evolve(j, role=Role.OWN) if j == current else j for j in t.one(Jobs).jobs))
        )
    if not any(each.kind == "home" for each in t.events):
        renew(t)


def renew(t: Turn) -> None:
    jobs = t.one(Jobs).jobs
    if t.get(Briefing) or t.one(Season).state not in ("downtime", "board") or plans.due(t):
        return
    mine = [job for job in jobs if job.role is Role.OWN]
    others = [job for job in jobs if job.role not in (Role.OWN, Role.LEAD, Role.GOAL)]
    t.put(Jobs((*mine, *filter(None, [offers.for_the_goal(t, [*mine, *others])]), *others)))
