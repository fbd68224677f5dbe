"""Making each kind of job: who it is from, what it offers, and what follows if it is left."""

from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import product

from attrs import evolve

from lowband.core.english import capital
from lowband.core.turn import Turn
from lowband.director import briefing, contract
from lowband.director.records import Past
from lowband.story import cast, knowledge
from lowband.story.cast import Figure, Sort, Stance
from lowband.story.shapes import Scheme
from lowband.tables.drawing import Drawn, NoRow, Scope
from lowband.tables.rows import Row
from lowband.world import factions, goals, plans, regulars, telling
from lowband.world.records import Design, Goal, Job, Jobs, Role, Season, Trail

__all__ = ["about", "dealt", "finale", "for_the_goal", "ordinary", "quest", "within"]

THREATENED = (3, 7)  # after these missions of a season, a haven is in danger


def within(t: Turn, *flags: str, **values: str) -> Scope:
    """A scheme has a word for anything that the campaign lacks."""
    scope = telling.scope(t, *flags, **values)
    scope.values = knowledge.scope(t, stand_ins=True).values | scope.values
    scope.avoid.discard(scope.values.get("old_mission", ""))
    return scope


def _job(t: Turn, role: Role, table: str, row: Drawn, given: dict[str, str] = {}) -> Job:
    scheme: Scheme = row.row.detail
    scope = row.scope
    values = briefing.bind(t, row, given)
    values |= {name: scope.values[name] for name in sorted(row.row.needs & {"subject", "goal"})}
    scope.values |= {"opponent": "the other side", "culprit": "someone"}
    client = scope.fill(scheme.client or scheme.haven) or "everyone"
    ignored = scope.fill(scheme.ignored) or f"{capital(client)} will have to manage without you."
    task, offers = (
        scope.fill(scheme.goal),
        f"a haven at {scope.fill(scheme.haven)}" if scheme.haven else "thanks",
    )
    return Job(role, row.text, table, row.row.key, values, task, client, "", offers, ignored)


def _unplayed(t: Turn, row: Row) -> bool:
    return not t.get(Past, f"{row.key}.heart")


def ordinary(
    t: Turn,
    role: Role,
    beside: Collection[Job],
    where: Callable[[Row], bool] = lambda row: True,
    given: dict[str, str] = {},
) -> Job | None:
    """One of the setting's schemes, and one that has not been played if there is any."""
    scope, without = within(t), [job.key for job in beside]
    contract.table(scope, "schemes")

    def unplayed(row: Row) -> bool:
        return where(row) and _unplayed(t, row)

    for table, test in (("schemes", unplayed), ("schemes", where), ("core/schemes", where)):
        with suppress(NoRow):
            return _job(t, role, table, scope.peek(table, where=test, without=without), given)
    return None


def quest(t: Turn, role: Role, kind: str, given: dict[str, str] = {}, **values: str) -> Job | None:
    """A scheme that is about its subject, and invents no past for them."""
    return _first(t, role, within(t, kind, **values), "quests", given)


def about(t: Turn, role: Role, sort: str, subject: str, where: Callable[[Row], bool]) -> Job | None:
    """One that is about a person, place, faction or thread, and that `where` allows."""
    return _first(t, role, within(t, sort, subject=subject), "own", where=where)


def _first(
    t: Turn,
    role: Role,
    scope: Scope,
    name: str,
    given: dict[str, str] = {},
    where: Callable[[Row], bool] = lambda row: True,
) -> Job | None:
    """From the setting's table of this name or else from `core`'s, and unplayed if any is.

    A finale is written for its plot, so it comes again whenever that does. The player's own job
    repeats one that is on the board only when there is no other.
    """
    contract.table(scope, name)

    listed = {job.key for job in t.one(Jobs).jobs if role is Role.OWN}

    def unlisted(row: Row) -> bool:
        return where(row) and row.key not in listed

    def best(row: Row) -> bool:
        return unlisted(row) and (role is Role.FINALE or _unplayed(t, row))

    tests = (best, unlisted, where) if listed else (best, where)
    for test, table in product(tests, (name, f"core/{name}")):
        with suppress(NoRow):
            return _job(t, role, table, scope.peek(table, where=test), given)
    return None


def for_the_goal(t: Turn, beside: Collection[Job]) -> Job | None:
    if not (goal := goals.pursued(t)):
        return None
    if goal.state == "near" and (trail := t.get(Trail)):
        if not (job := quest(t, Role.GOAL, goal.kind, {"place": trail.leads.where})):
            return None
        target = t.get(Figure, goal.about)
        against = (
            target.id if target and goal.kind == "revenge" and target.sort is Sort.PERSON else ""
        )
        waits = f"It will keep, but {_foe(t)} will not wait for you."
        job = evolve(job, offers=f"your goal: {goal.text}", ignored=waits)
        return evolve(
            job, client="yourself", about=goal.about, opponent=against, zone=trail.leads.zone
        )
    if not (job := ordinary(t, Role.LEAD, beside)):
        return None
    on, named = goals.topic(t, goal), t.get(Figure, goal.about)
    subject = goal.subject or (telling.name(named) if named else on) or "your other business"
    values = {"who": job.who, "subject": subject}
    hook, cold = (telling.line(t, table, **values) for table in ("lead", "cold"))
    return evolve(job, hook=hook, offers=f"a lead on {on or 'your goal'}", ignored=cold)


def _foe(t: Turn) -> str:
    foe = telling.antagonist(t)
    return foe.short if foe else "the other side"


def _strike(t: Turn, beside: Collection[Job]) -> Job | None:
    foe, step = telling.antagonist(t), t.one(Season).step
    if not foe or foe.status.out or not (job := ordinary(t, Role.STRIKE, beside)):
        return None
    ignored = f"{foe.short}'s plan moves on from {step} of {plans.size(t)}."
    return evolve(
        job, hook=telling.line(t, "strike"), offers=f"sets {foe.short} back", ignored=ignored
    )


def _haven_in_danger(t: Turn) -> Job | None:
    """Never a place of the player's own making, since ignoring this job loses it."""
    havens = [each for each in cast.active(t, Sort.PLACE, Stance.FRIEND) if not each.kept]
    havens = [each for each in havens if each.id != t.one(Goal).about]
    if not havens or len(t.one(Season).chapters) not in THREATENED:
        return None
    haven = havens[0]
    job = None
    if len(t.one(Season).chapters) == THREATENED[-1]:  # The second time, they come in person.
        job = about(
            t,
            Role.HAVEN,
            "place",
            haven.name,
            lambda row: row.detail.shape == "defence" and _unplayed(t, row),
        )
    if not (job := job or quest(t, Role.HAVEN, "protect", subject=haven.name)):
        return None
    hook, fallen = (telling.line(t, table, who=haven.name) for table in ("threat", "fallen"))
    offers = f"keeps {haven.name}, and its favour"
    return evolve(job, client=haven.name, hook=hook, offers=offers, ignored=fallen, about=haven.id)


def _plea(t: Turn, beside: Collection[Job]) -> Job | None:
    job = ordinary(t, Role.PLEA, beside)
    if job and (asked := regulars.asking(t, job)):
        return asked
    # Once everyone has picked a side, an enemy can be won back, unless the player made it one.
    undecided = cast.active(t, Sort.FACTION, Stance.NEUTRAL)
    asking = undecided or [f for f in cast.active(t, Sort.FACTION, Stance.ENEMY) if not f.kept]
    if not (job and asking and t.chance(50)):
        return job
    faction = t.pick(asking)
    name, wanted = capital(faction.name), factions.want(t, faction)
    hook = f"{name} want {wanted}, and see this as a step towards it."
    ignored = job.ignored + f" {name} turn against you." * bool(undecided and not faction.kept)
    won = "the friendship of" if undecided else "a truce with"
    offers = f"{job.offers}, and {won} {faction.name}, who want {wanted}"
    return evolve(job, hook=hook, offers=offers, ignored=ignored, about=faction.id)


def finale(t: Turn) -> Job | None:
    design, foe = t.get(Design), telling.antagonist(t)
    scope = within(t, design.plot.key if design else "", "any")
    if not (job := _first(t, Role.FINALE, scope, "finales")):
        return ordinary(t, Role.FINALE, ())
    against = foe.id if foe and not foe.status.out else ""
    ignored = f"{_foe(t)} wins. There is no other job until this is settled."
    return evolve(job, offers="the season", ignored=ignored, opponent=against)


def dealt(t: Turn, own: list[Job]) -> list[Job]:
    """The board. The first is what /next takes: the player's own, then the goal's."""
    if plans.due(t):
        return [*filter(None, [finale(t)]), *own]
    jobs = list(own)
    jobs += filter(None, [for_the_goal(t, jobs)])
    haven = _haven_in_danger(t)
    jobs += filter(None, [haven])
    jobs += filter(None, [_strike(t, jobs)])
    jobs += filter(None, [None if haven else _plea(t, jobs)])
    jobs += filter(None, [ordinary(t, Role.PLEA, jobs)] if len(jobs) < 3 else ())
    return jobs
