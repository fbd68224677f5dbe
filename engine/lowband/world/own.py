"""A job of the player's own, about one of their people, places, factions or threads."""

from collections.abc import Callable
from typing import Annotated

from attrs import evolve

from lowband.core import wording
from lowband.core.arguments import Arg, Takes
from lowband.core.board import Board
from lowband.core.english import capital, listed, sentence
from lowband.core.errors import Refusal
from lowband.core.events import Tone
from lowband.core.names import fold, match, unused
from lowband.core.turn import Turn
from lowband.director.records import Briefing
from lowband.director.status import under_way
from lowband.story import cast, knowledge
from lowband.story.cast import Figure, Sort, Stance, Status
from lowband.story.registry import MISSION, plugin
from lowband.story.threads import Thread
from lowband.tables.rows import Row
from lowband.world import offers, telling
from lowband.world.records import Job, Jobs, Role, Season

__all__ = [
    "WAITS", "About", "befriends", "is_a_raid", "kind_for", "labelled", "made", "offered",
    "sort_of",
]  # fmt: skip

MAX_OWN = 6
WAITS = "It waits for you."
_HANDLED = ("heist", "delivery", "sabotage", "chase")  # kinds of job whose prize is a thing
_IN_PERSON = ("defence", "occasion")  # kinds that need their subject to be there
_AWAY = (Status.MISSING, Status.CAPTIVE)
# What a kind of job cannot be about directly: `world.proxy` names who or what stands for it.
_BY_PROXY = {
    "defence": ("thread", "faction"),
    "occasion": ("thread", "place"),
    "rescue": ("thread", "place", "faction"),
}
_ACTED_ON = {"thread": "person", "faction": "place", "place": "faction"}

About = Figure | Thread


def _subject(board: Board, typed: str) -> About:
    threads = [each for each in board.visible(Thread) if fold(typed) in fold(each.text)]
    try:
        return cast.named(board, typed)
    except Refusal as refusal:
        if len(threads) == 1:
            return threads[0]
        raise Refusal(f"{refusal} /cast add and /thread add make one.") from refusal


_About = Annotated[
    Figure | Thread, Arg(_subject, lambda b: [f.name for f in b.visible(Figure)], Takes.PHRASE)
]


def sort_of(about: About) -> str:
    return "thread" if isinstance(about, Thread) else about.sort.value


def kind_for(kind: str, about: About) -> str:
    """A person is never treated as a thing, and one who is away has first to be brought home."""
    if isinstance(about, Figure) and about.sort is Sort.PERSON:
        handled = kind in _HANDLED and about.stance is not Stance.ENEMY
        return "rescue" if handled or (kind in _IN_PERSON and about.status in _AWAY) else kind
    return kind


def _of_kind(kind: str) -> Callable[[Row], bool]:
    def fits(row: Row) -> bool:
        return kind in (row.detail.kind, row.detail.shape) and (
            kind != "heist" or row.detail.kind == row.detail.shape
        )

    return fits


def _written_for(t: Turn, kind: str, about: About) -> Job | None:
    """A scheme whose subject is theirs, or stands for theirs."""
    sort, subject, hook = sort_of(about), telling.name(about), ""
    if sort in _BY_PROXY.get(kind, ()):
        proxy = telling.line(t, "proxy", sort, kind, who=subject)
        hook = telling.line(t, "stands-for", sort, kind, who=subject, proxy=proxy)
        sort, subject = _ACTED_ON[sort], proxy
    if kind == "rescue":
        job = offers.quest(t, Role.OWN, "find", subject=subject)
    else:
        job = offers.about(t, Role.OWN, sort, subject, _of_kind(kind))
    return job and evolve(job, hook=hook)


def _stock(t: Turn, kind: str, about: About) -> Job | None:
    """Any of the setting's schemes of that kind, with a line that ties it in."""
    job = offers.ordinary(t, Role.OWN, t.one(Jobs).jobs, _of_kind(kind))
    sort = "person" if sort_of(about) == "faction" else sort_of(about)
    return job and evolve(job, hook=telling.line(t, "sake", sort, who=telling.name(about)))


def offered(board: Board, job: Job, about: About) -> str:
    """What a win would do as things stand. It names the subject, which a title does not."""
    name = telling.name(about)
    if isinstance(about, Thread):
        return f"{'an answer to' if job.kind == 'investigation' else 'something about'} {name}"
    if job.kind == "rescue" and about.sort is Sort.PERSON and about.status in _AWAY:
        return f"brings {name} home"
    if about.id == board.one(Season).antagonist:
        return f"sets {name} back"
    if befriends(job):
        friend = "a haven at" if about.sort is Sort.PLACE else "the friendship of"
        gains = {Stance.ENEMY: "a truce with", Stance.TURNED: "peace with", Stance.NEUTRAL: friend}
        return f"{gains.get(about.stance, 'a favour from')} {name}"
    return f"a hold over {name}" if is_a_raid(job, about) else f"something about {name}"


def befriends(job: Job) -> bool:
    """Whether it is done for its subject's sake, which a delivery is only if it goes to them."""
    return job.kind in (*_IN_PERSON, "rescue") or (
        job.kind == "delivery" and "subject" in job.values
    )


def is_a_raid(job: Job, about: Figure) -> bool:
    return job.kind in ("heist", "sabotage") and about.sort is not Sort.PLACE


def labelled(board: Board, job: Job, kind: str, about: About) -> Job:
    job = evolve(job, client="yourself", about=about.id, ignored=WAITS, kind=kind)
    return evolve(job, offers=offered(board, job, about))


def made(t: Turn, kind: str, about: About) -> Job | None:
    if not (job := _written_for(t, kind, about) or _stock(t, kind, about)):
        return None
    enemy = isinstance(about, Figure) and about.sort is Sort.PERSON and about.stance is Stance.ENEMY
    faced = enemy and kind not in (*_IN_PERSON, "investigation", "rescue")
    title = unused(job.title, (each.title for each in t.one(Jobs).jobs))
    return labelled(t, evolve(job, title=title, opponent=about.id * faced), kind, about)


@plugin.command(MISSION)
def board_add(t: Turn, kind: str = "", *, about: _About) -> None:
    """Put a job of your own on the board, about a person, place, faction or thread.

    The kind is any that the setting has, such as rescue, heist, chase, investigation, defence or
    occasion. It waits for you. A person is rescued, and never treated as a thing.
    /board add rescue about=Teo
    """
    own = [job for job in t.one(Jobs).jobs if job.role is Role.OWN]
    if len(own) >= MAX_OWN:
        raise Refusal(f"The board holds {MAX_OWN} jobs of your own. Take one first.")
    knowledge.set_backdrop(t)
    scope = offers.within(t)
    schemes = [row.detail for name in ("schemes", "core/own") for row in scope.table(name).rows]
    kinds = sorted({"rescue", *(word for each in schemes for word in (each.kind, each.shape))})
    asked = match(kind.lower().replace("defense", "defence") or "heist", kinds, "kind of job")
    if isinstance(about, Figure) and about.status is Status.DEAD and asked != "investigation":
        t.refuse(f"{about.name} is dead.", f"/board add investigation about={about.short}")
    name, kind = telling.name(about), kind_for(asked, about)
    if kind != asked:
        why = "is a person" if asked in _HANDLED else "has first to be brought home"
        t.show(f"{capital(name)} {why}, so this is a rescue.", Tone.HINT)
    if not (job := made(t, kind, about)):
        raise Refusal(
            f"No {kind} can come up here. /veil shows what is ruled out; try {listed(kinds, 'or')}."
        )
    t.put(Jobs((job, *t.one(Jobs).jobs)))
    title = job.title if name in job.task else f"{job.title}, about {name}"
    told = wording.led("On the board", f"{sentence(title)} {job.task}")
    t.emit("board", told, Tone.CHANGE, title=job.title)
    if t.get(Briefing) and not under_way(t):
        t.show("/board take 1 takes it now, in place of this briefing.", Tone.HINT)
