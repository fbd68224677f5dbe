"""Edges: what Legwork won, to be spent on the Job."""

from typing import Annotated

from attrs import evolve, frozen

from lowband import (
    D100,
    Attempt,
    Board,
    Event,
    Record,
    Refusal,
    Signed,
    Stake,
    Takes,
    Tone,
    Turn,
    director,
    english,
    facts,
    names,
    one_named,
    payloads,
    threads,
    wording,
)
from lowband_legwork import job, location
from lowband_legwork.registry import JOB, line_for, narrate, plugin, usual

MALFUNCTION = 25  # percent
_WAY = {director.Beat.APPROACH.value: "in", director.Beat.GETAWAY.value: "out"}


@frozen
class Edge(Record):
    """Each use makes one check a step easier."""

    KIND = "legwork.edge"

    name: str
    uses: int = 1
    skips: str = ""  # the director's beat at which a use clears the obstacle instead
    wards: bool = False  # it spends itself whenever a wound is at stake
    ready: bool = False  # for the next check
    fact: str = ""  # the id of the one that it stands on
    # The rest is for gear.
    faulty: bool = False
    cost: int = 0  # paid when the Job ends
    kept: bool = False
    debt: str = ""  # a thread's id

    @property
    def because(self) -> list[str]:
        return [self.fact] if self.fact else []

    @property
    def slug(self) -> str:
        return names.slug(self.name)


def held(board: Board) -> list[Edge]:
    return [edge for edge in board.all(Edge) if edge.uses]


def described(board: Board, edge: Edge) -> str:
    does = f"{english.counted(edge.uses, 'check')} a step easier"
    if edge.skips and job.directed(board):
        does += f", or skip an obstacle on the way {_WAY[edge.skips]}"
    if edge.wards:
        does += ", used unasked when a wound is at stake"
    if edge.faulty:
        does += f", {MALFUNCTION}% to malfunction"
    return f"{edge.slug} ({does})"


def gain(t: Turn, edge: Edge, topic: str = "") -> None:
    """It stands on what was learned with it. Learning the same thing twice is no second edge."""
    if all(other.name != edge.name for other in t.all(Edge)):
        finding = t.one(location.Learned).ids.get(topic or usual(t, edge.name))
        fact = finding or location.found(t, f"the {edge.name}", "yours for this Job.")
        t.add(evolve(edge, fact=fact))
        t.change("edge", f"Edge: {described(t, edge)}.", name=edge.name, uses=edge.uses)


def _spend(t: Turn, edge: Edge) -> None:
    t.put(evolve(edge, uses=edge.uses - 1, ready=False))
    text = f"Uses of {edge.slug} {edge.uses} -> {edge.uses - 1}."
    t.change("edge", text, name=edge.name, uses=edge.uses - 1, because=edge.because)
    if edge.uses == 1:
        _forget(t, edge)


def _forget(t: Turn, edge: Edge) -> None:
    """What was learned stays true, but a thing that is used up is no longer in hand."""
    fact = t.get(facts.Fact, edge.fact)
    if fact and fact.id not in t.one(location.Learned).ids.values():
        facts.spend(t, fact)


def skips_this(board: Board, edge: Edge) -> bool:
    obstacle = director.standing(board)
    in_the_way = obstacle and obstacle.beat == edge.skips and director.travels(board)
    return bool(in_the_way and not director.busy(board))


Held = Annotated[Edge, one_named("edge", held, Takes.REST)]


@plugin.command(JOB, rolls=True, aliases=["edges"])
def edge(t: Turn, name: Held | None = None) -> None:
    """Spend an edge on the next check, or list them.

    Adding +its-name to a roll does the same. Some edges skip an obstacle instead. Gear in poor
    condition first rolls a d100, and malfunctions on 25 or less.
    /edge patrols
    """
    if name is None:
        t.show("\n".join(described(t, each) for each in held(t)) or "The crew has no edge.")
        return
    job.during_the_job(t)
    if name.ready and not skips_this(t, name):
        raise Refusal(f"The edge {name.slug} is waiting for the next check already.")
    if skips_this(t, name):
        told = line_for(t, f"story.{names.slug(usual(t, name.name))}") or "You go round it."
        director.get_past(t, told, because=name.because)
        _spend(t, name)
    elif name.faulty and not _works(t, name):
        _spend(t, name)
    else:
        t.put(evolve(name, ready=True))
        text = f"The next check is a step easier: +{name.slug}."
        t.change("edge", text, name=name.name, because=name.because)


def _works(t: Turn, gear: Edge) -> bool:
    (face,) = t.throw(1, D100, "malfunction")
    works = face > MALFUNCTION
    verdict = "it works" if works else "malfunction"
    text = wording.roll(f"d100 [{face}] against {MALFUNCTION}", verdict=verdict)
    t.emit("malfunction", text, Tone.DICE, works=works)
    if not works:
        narrate(t, "malfunction")
    return works


@plugin.command(JOB)
def edge_drop(t: Turn, name: Held) -> None:
    """Give up an edge. Before the Job this turns down a dealer's offer, and nothing is owed.

    /edge drop thermal lance
    """
    _forget(t, name)
    if job.under_way(t):
        t.put(evolve(name, uses=0, ready=False, kept=False))
    else:
        t.drop(name)
        if debt := t.get(threads.Thread, name.debt):
            threads.close_thread(t, debt, "Turned down")
    t.change("edge", f"Uses of {name.slug} {name.uses} -> 0.", name=name.name, uses=0)


def _called(attempt: Attempt, edge: Edge) -> list[Signed]:
    return [m for m in attempt.mods if m.helps and names.fold(m.name) == names.fold(edge.name)]


@plugin.before_check
def _edges_in_play(board: Board, attempt: Attempt) -> Attempt:
    on = job.under_way(board)
    for edge in board.all(Edge):
        # Left among the mods, a game would take the name for a free one-off circumstance.
        if called := _called(attempt, edge):
            attempt = evolve(attempt, mods=tuple(m for m in attempt.mods if m not in called))
            if not edge.uses:
                raise Refusal(f"The edge {edge.slug} is spent. /edge lists what is left.")
            if job.directed(board) and not on:
                raise Refusal(f"The edge {edge.slug} is for the Job. Keep it until you set out.")
            if edge.faulty and not edge.ready:
                raise Refusal(f"That gear may malfunction, so try it first: /edge {edge.slug}")
        wards = on and edge.wards and edge.uses and board.game.staked(attempt).stake is Stake.WOUND
        ready = edge.ready and not job.used_this_turn(board, edge.name)
        if (called or ready or wards) and not attempt.automatic:
            attempt = attempt.with_steps(Signed(edge.name, True))
    return attempt


@plugin.on("adjusted")
def _spent(t: Turn, event: Event) -> None:
    for edge in held(t):
        if edge.name in event.payload(payloads.Adjusted)["steps"]:
            job.during_the_job(t)
            _spend(t, edge)
