"""The antagonist's plan, which moves whether or not the crew acts."""

from attrs import evolve

from lowband.core import wording
from lowband.core.board import Board
from lowband.core.events import GM, Event, Tone
from lowband.core.turn import Turn
from lowband.core.views import Meter
from lowband.director.records import Briefing
from lowband.story import cast, knowledge
from lowband.story.cast import Figure, Stance
from lowband.story.registry import plugin
from lowband.story.shapes import SeasonPlot
from lowband.tables.texts import renamed
from lowband.world import factions, telling
from lowband.world.records import LONGEST, SHORTEST, Design, Job, Jobs, Role, Season

__all__ = [
    "at_stake",
    "begin",
    "due",
    "hurry",
    "move",
    "size",
    "succeed",
]


def size(board: Board) -> int:
    design = board.get(Design)
    return len(design.plot.steps) if design else 0


def begin(t: Turn) -> None:
    """A new antagonist, in the world as the last season left it."""
    knowledge.set_backdrop(t)
    old, foe = t.one(Season), cast.invent(t, Stance.ENEMY)
    row = telling.drawn(telling.scope(t, antagonist=foe.short), "seasons")
    plot: SeasonPlot = row.scope.fill_all(row.row.detail)
    foe = t.add(evolve(foe.noted(plot.plan), job=plot.antagonist))
    t.put(Design(plot, {name: row.scope.values[name] for name in row.row.let}, audience=GM))
    chapters = old.chapters * (old.state == "none")  # The first mission came before it had a name.
    season = Season(
        old.state, old.number + 1, row.text, foe.id, 0, chapters, mattered=old.mattered[-4:]
    )
    t.put(season)
    told = wording.heading(
        f"SEASON {season.number}", row.text, f"{foe.name} is the {plot.antagonist}. {plot.plan}"
    )
    t.emit(
        "season_start", told, Tone.TITLE, number=season.number, title=row.text, antagonist=foe.name
    )
    factions.take_sides(t, foe)
    move(t, 1)


def succeed(t: Turn) -> None:
    """The plan outlives an antagonist whom the player has written out, and so does the board."""
    foe = telling.antagonist(t)
    if foe and foe.status.out and (design := t.get(Design)):
        heir = cast.invent(t, Stance.ENEMY, foe.job)
        heir = t.add(heir.noted(renamed(design.plot.plan, {foe.short: heir.short})))
        t.put(evolve(t.one(Season), antagonist=heir.id))
        _hand_over(t, foe, heir)
        told = f"With {foe.short} gone, {heir.name} has taken up the plan."
        t.emit("cast", told, Tone.CHANGE, name=heir.name)


def _hand_over(t: Turn, foe: Figure, heir: Figure) -> None:
    design = t.one(Design)
    t.put(evolve(design, plot=renamed(design.plot, {foe.short: heir.short})))
    t.put(Jobs(tuple(_passed_on(job, foe, heir) for job in t.one(Jobs).jobs)))


@plugin.after
def _follow_the_antagonist(t: Turn) -> None:
    """The plan and the board speak of them by name, which a player may change or correct."""
    foe, now = telling.antagonist(t.before), telling.antagonist(t)
    design = t.get(Design)
    if foe and now and foe.short != now.short and design and design == t.before.get(Design):
        _hand_over(t, foe, now)


def _passed_on(job: Job, foe: Figure, heir: Figure) -> Job:
    if job.role is Role.OWN:
        return job
    job = renamed(job, {foe.short: heir.short})
    return evolve(job, opponent=heir.id) if job.opponent == foe.id else job


@plugin.on("cast")
def _written_out(t: Turn, event: Event) -> None:
    """On a job, it waits until the crew is home."""
    if t.one(Season).state in ("downtime", "board") and not t.get(Briefing):
        succeed(t)


def move(t: Turn, by: int) -> None:
    season, design, foe = t.one(Season), t.get(Design), telling.antagonist(t)
    if not (design and foe) or foe.status.out:
        return
    last = size(t) - (len(season.chapters) < SHORTEST - 1)
    step = max(1, min(last, season.step + by))
    if by > 0 and step == season.step:
        return
    furthest = max(season.furthest, season.step)
    t.put(evolve(season, step=step, setbacks=season.setbacks + (by < 0), furthest=furthest))
    if by > 0:
        regained = [telling.line(t, "regained")] if season.step < furthest else []
        said = " ".join([*regained, *design.plot.steps[furthest:step]])
        moved = wording.working(f"{foe.short}'s plan moves, {season.step} -> {step} of {size(t)}.")
    else:
        said = "".join(design.plot.setbacks[season.setbacks :][:1]) or telling.line(t, "checked")
        held = f"{season.step} -> {step}" if step != season.step else f"held at {step}"
        moved = wording.working(f"{foe.short}'s plan is set back, {held} of {size(t)}.")
    t.emit("plan", wording.line(moved, said), step=step, size=size(t), antagonist=foe.name)


def due(board: Board) -> bool:
    """Whether the next mission is the finale."""
    season, foe = board.one(Season), telling.antagonist(board)
    played = len(season.chapters)
    ripe = season.step >= size(board) or not foe or foe.status.out
    return played >= LONGEST - 1 or (ripe and played >= SHORTEST - 1)


def hurry(t: Turn) -> None:
    """A finale that comes with the plan unfinished is the antagonist's last throw."""
    foe, step = telling.antagonist(t), t.one(Season).step
    if due(t) and foe and not foe.status.out and step < size(t):
        t.emit("plan", telling.line(t, "hurried"), step=step, size=size(t), antagonist=foe.name)


def at_stake(board: Board) -> str:
    season, design, foe = board.one(Season), board.get(Design), telling.antagonist(board)
    if not (design and foe) or season.state == "over":
        return ""
    return f"{design.plot.plan} The plan stands at {season.step} of {size(board)}."


@plugin.meters
def _clock(board: Board) -> dict[str, Meter]:
    season, foe = board.one(Season), telling.antagonist(board)
    if not foe or season.state == "over":
        return {}
    state = "full" if season.step == size(board) else "running"
    shown = f"{foe.short} {season.step}/{size(board)}"
    return {f"clock.{foe.short}": Meter(season.step, size(board), state, shown, "clock")}
