"""Taking a Job, changing it, and settling up."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from attrs import evolve

from lowband import Board, Refusal, Scope, Text, Tone, Turn, cast, director, english, facts, quoted
from lowband_legwork import alarm, job, location, offer, recruits
from lowband_legwork.edges import Edge
from lowband_legwork.job import PARTS, Job, Pitch, Security
from lowband_legwork.location import Facts, Learned
from lowband_legwork.recruits import Recruit
from lowband_legwork.registry import JOB, WORDS, money, plugin, table_for
from lowband_legwork.training import Training

MAX_PART = 500


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"


def _typed(line: str) -> dict[str, str]:
    """Each value runs to the next key, so that none needs quotes. Words before any are the goal."""
    lead, *pieces = re.split(r"(?<!\S)([A-Za-z]+)=", line)
    pairs = list(zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True))
    parts: dict[str, str] = {}
    for key, words in [("goal", lead)] * bool(lead.strip()) + pairs:
        value = re.sub(r'^["“]([^"“”]*)["”]$', r"\1", " ".join(words.split()))
        if key not in PARTS:
            keys = english.listed((f"{part}=" for part in (*PARTS, "security")), "or")
            raise Refusal(f"A Job has no {quoted(key + '=')}. Use {keys}.")
        if key in parts:
            raise Refusal(f"The {key} is given twice. Give it once.")
        if not 1 <= len(value) <= MAX_PART:
            raise Refusal(f"{key}= takes from 1 to {MAX_PART} characters.")
        parts[key] = value
    if parts.get("fixer", "").lower() in ("none", "nobody"):
        parts["fixer"] = ""
    return parts


def briefed(t: Turn, briefing: director.Briefing) -> dict[str, str]:
    """The parts of a Job that a briefing gives."""
    opponent = t.get(cast.Figure, briefing.opponent)
    enemy = opponent and ", ".join(filter(None, [opponent.name, opponent.job])) or "persons unknown"
    return {"enemy": enemy, "goal": briefing.job, "location": briefing.values["place"]}


def _from_briefing(t: Turn, briefing: director.Briefing) -> dict[str, str]:
    ally = t.get(cast.Figure, briefing.ally)
    fixer = director.scope(t).line(table_for(t, "job.fixer")) or (ally.name if ally else "")
    return briefed(t, briefing) | {"fixer": fixer}


def _invented(t: Turn, typed: Mapping[str, str]) -> dict[str, str]:
    scope = Scope(t, typed, avoid=cast.taken_names(t))
    for part in ("enemy", "location", "goal"):
        if part not in typed:
            scope.values[part] = scope.draw(table_for(t, f"job.{part}")).text
    return {"fixer": cast.invent(t, cast.Stance.NEUTRAL).name} | scope.values


def _worded(board: Board, current: Job, parts: Mapping[str, Any]) -> Job:
    new = evolve(current, **{part: parts[part] for part in PARTS if part in parts})
    if "payoff" in parts:
        amount, unit = job.sum_in(parts["payoff"])
        new = evolve(new, amount=amount, unit=unit)
    return new if (dosh := new.dosh(board)) is None else evolve(new, payoff=money(board, dosh))


def take(t: Turn, security: Security, typed: Mapping[str, str]) -> None:
    briefing, old = director.briefed(t), t.one(Job)
    state = job.CHART.fire(t, old.state, "take")
    if old.acted or old.typed or old.state == "under_way":
        text = f"The Job at {old.location} is dropped, with its legwork."
        t.change("job", text, location=old.location)
    if t.get(Job):
        _put_away(t)
    if briefing:
        parts = _from_briefing(t, briefing)
    elif pitch := t.get(Pitch):
        t.drop(pitch)
        parts = WORDS["pitched"] | {"goal": pitch.text}
    else:
        parts = _invented(t, typed)
    title = briefing.title if briefing else ""
    new = Job(state, security=security, briefing=title, typed=tuple(typed))
    t.put(_worded(t, evolve(new, amount=t.pick(new.level["payoffs"])), {**parts, **typed}))
    alarm.wind(t)
    alarm.still_up(t)
    location.survey(t, new)


def _put_away(t: Turn) -> None:
    alarm.close(t)
    for id in [*t.one(Learned).ids.values(), *(edge.fact for edge in t.all(Edge))]:
        if fact := t.get(facts.Fact, id):
            t.drop(fact)
    for kind in (Job, Facts, Learned, Edge, Training, Recruit):
        t.drop(*t.all(kind))


def announce(t: Turn, text: str) -> None:
    current = job.current(t)
    parts = {part: getattr(current, part) for part in PARTS}
    t.emit("job", text, Tone.TITLE, security=current.security.value, **parts)


@plugin.command(JOB)
def job_new(t: Turn, parts: Text = "", *, security: Security = Security.AVERAGE) -> None:
    """Take a Job, in place of any other. Security is relaxed, average or high.

    Give any of fixer=, enemy=, goal=, location= and payoff=, with no quotes; fixer=none is a Job
    of your own. The rest come from the briefing if there is one, and are invented if not.
    /job new security=high
    /job new goal=steal the ledger location=the old mint payoff=1500
    """
    typed = _typed(parts)
    if director.under_way(t):
        raise Refusal("The crew has set out. See this mission through before taking a Job.")
    take(t, security, typed)
    announce(t, str(offer.sheet(t)))


@plugin.command(JOB)
def job_set(t: Turn, parts: Text) -> None:
    """Put your own words into parts of the Job. What was learned and won stands.

    /job set payoff=a new liver
    """
    old = job.current(t)
    if re.search(r"(?i)(?<!\S)security=", parts):
        raise Refusal("Security sets the whole Location, so it takes a /job new security=...")
    typed = _typed(parts)
    reword(t, typed)
    t.put(evolve(job.current(t), typed=tuple(dict.fromkeys([*old.typed, *typed]))))


def reword(t: Turn, parts: Mapping[str, str], tone: Tone = Tone.CHANGE) -> None:
    for part, words in parts.items():
        worded = _worded(t, job.current(t), {part: words})
        if (old := getattr(job.current(t), part)) != (new := getattr(worded, part)):
            t.put(worded)
            text = f"{part.title()}: {old or 'none'} -> {new or 'none'}"
            t.emit("job", text, tone, part=part, old=old, new=new)
    if "location" in parts:
        alarm.still_up(t)


@plugin.command(JOB)
def job_go(t: Turn) -> None:
    """End the legwork and go in. Under the director, /next does this.

    /job go
    """
    if job.directed(t) and t.get(Job) and not job.under_way(t):
        raise Refusal("The director takes the crew in. /next moves on towards the Job.")
    job.go_in(t)


@plugin.command(JOB)
def job_done(t: Turn, ending: Ending = Ending.WON, *, pay: bool = True) -> None:
    """End the Job, won or lost, and settle up. The director does this as its mission ends.

    With pay=no the crew keeps the recruits' shares, and loses them as contacts.
    /job done lost
    """
    job.current(t)
    if job.directed(t):
        t.refuse("The director's mission is not over, and its ending settles the Job.", "/next")
    settle(t, ending is Ending.WON, pay)
    if not director.under_way(t):
        director.direction(t).come_home_by_hand(t)


def settle(t: Turn, won: bool, pay: bool = True) -> None:
    current = job.fire(t, "finish")
    t.emit("job", f"The Job at {current.location} is {'done' if won else 'lost'}.", won=won)
    if won:
        _share_out(t, current, recruits.on_the_job(t) if pay else [])
    for gear in t.all(Edge):
        if gear.cost:
            job.earn(t, -gear.cost, f"You pay {gear.cost:,} for the {gear.name}.")
        if gear.kept:
            t.change("gear", f"You keep the {gear.name}.", item=gear.name)
    recruits.part_ways(t, won and pay)
    alarm.time_passes(t, 1)
    _put_away(t)


def turn_down(t: Turn) -> None:
    current = job.fire(t, "finish")
    t.change("job", f"The Job at {current.location} is off.", location=current.location)
    _put_away(t)


def _share_out(t: Turn, current: Job, hired: list[Recruit]) -> None:
    shares = max(1, len(t.game.crew(t)), len(set(current.acted))) + sum(r.share for r in hired)
    dosh, paid = current.dosh(t), 0
    for recruit in hired:
        part = recruit.share / shares
        paid += (due := int((dosh or 0) * part))
        cut = f"{part} of it" if dosh is None else money(t, due)
        text = f"{recruit.name}'s share of the payoff: {cut}."
        t.change("share", text, name=recruit.name, share=float(part))
    if dosh is None:
        t.change("payoff", f"The payoff: {english.sentence(current.payoff)}", payoff=current.payoff)
    else:
        job.earn(t, dosh - paid, f"{'The rest of the payoff' if hired else 'The payoff'} is yours.")
