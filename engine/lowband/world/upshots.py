"""What winning or losing a job of the player's own does to its subject."""

from attrs import evolve

from lowband.core.board import Board
from lowband.core.english import capital, sentence
from lowband.core.events import Tone
from lowband.core.names import fold
from lowband.core.turn import Turn
from lowband.director import briefing
from lowband.story import cast, facts, threads
from lowband.story.cast import Figure, Sort, Stance, Status
from lowband.story.facts import Fact, Span
from lowband.story.threads import Thread
from lowband.world import factions, own, regulars, telling
from lowband.world.own import About
from lowband.world.records import Job, Role, Season

__all__ = ["change_status", "culprit", "lost", "owes", "subject", "won"]


def subject(board: Board, job: Job) -> About | None:
    return board.get(Figure, job.about) or board.get(Thread, job.about)


def culprit(t: Turn, job: Job | None) -> tuple[str, ...]:
    """Who did it and why, while its briefing is still at hand."""
    plot = briefing.parts(t)[1]
    if not (job and job.role is Role.OWN and plot.scheme.suspects and "subject" in job.values):
        return ()
    guilty = briefing.scheme_scope(t).fill_all(plot.scheme.suspects[plot.culprit])
    return guilty.name, guilty.guilty


def _asked(about: About) -> str:
    """The flag of its answer: what a thread asks, if it asks for a person or a place."""
    if isinstance(about, Figure):
        return "figure"
    opening = fold(about.text).replace("'", " ").split()[:3]
    return next((word for word in opening if word in telling.QUESTIONS), "thread")


def _learn(t: Turn, job: Job, about: About, culprit: tuple[str, ...]) -> None:
    """What that settles is for the player to say."""
    name = telling.name(about)
    if culprit:
        guilty, motive = culprit
        found = f"{telling.line(t, 'solved', _asked(about), who=name, culprit=guilty)} {motive}"
        if guilty not in cast.taken_names(t):
            t.add(Figure(guilty, note=motive, kept=False))
    elif own.befriends(job) and (teller := job.values.get("subject")):
        found = telling.line(t, "told", who=teller)
    else:
        found = telling.line(t, "answer", own.sort_of(about), who=name)
    told = f"{sentence(about.text)} {found}" if isinstance(about, Thread) else found
    facts.gain(t, Fact(facts.Sort.DETAIL, name, told, Span.SEASON))
    if isinstance(about, Thread):
        t.show(f"If that settles it: /thread close {t.all(Thread).index(about) + 1}", Tone.HINT)


def change_status(t: Turn, who: Figure, status: Status) -> Figure:
    told = f"{capital(who.name)}: {who.status} -> {status}."
    t.emit("cast", told, Tone.CHANGE, name=who.name, status=status.value)
    return t.put(evolve(who, status=status))


def owes(t: Turn, haven: Figure) -> None:
    season = t.one(Season)
    t.put(evolve(season, asked=tuple(id for id in season.asked if id != haven.id)))
    told = f"You have a haven at {telling.name(haven)}, and a favour to call in."
    t.emit("cast", told, Tone.CHANGE, name=haven.name)


def _win_over(t: Turn, about: Figure) -> None:
    for feud in [each for each in t.all(Thread) if each.about == about.id]:
        if feud.sort in ("grudge", "gloat", "turncoat"):
            threads.close_thread(t, feud)
    factions.shift_stance(t, about, 1)
    if about.sort is Sort.PLACE and cast.present(t, about.id, Stance.FRIEND):
        owes(t, about)
    elif about.stance in (Stance.FRIEND, Stance.ALLY):
        regulars.repay(t, about)


def won(t: Turn, job: Job, culprit: tuple[str, ...], *, had_lead: bool) -> None:
    """A win over the antagonist tells on the plan instead."""
    about = subject(t, job)
    if not about or (about.id == t.one(Season).antagonist and not culprit):
        return
    if isinstance(about, Figure) and own.befriends(job):
        _win_over(t, about)
    elif isinstance(about, Figure) and own.is_a_raid(job, about):
        hold = f"your hold over {telling.name(about)}"
        facts.gain(t, Fact(facts.Sort.LEVERAGE, hold))
    elif culprit or not had_lead:
        _learn(t, job, about, culprit)


def lost(t: Turn, job: Job) -> Job:
    """Nothing of the player's is closed by it. This is the job that waits in its place."""
    about, where = subject(t, job), job.values.get("subject")
    if not (about and where) or job.kind not in ("defence", "investigation"):
        return job
    if isinstance(about, Figure) and job.kind == "defence":
        if about.sort is not Sort.PERSON:
            told = telling.line(t, "ransacked", who=where)
            facts.gain(t, Fact(facts.Sort.TRAIL, f"the haul from {where}", told))
        elif about.status is Status.ACTIVE:
            about = change_status(t, about, Status.CAPTIVE)
    return own.made(t, own.kind_for(job.kind, about), about) or job
