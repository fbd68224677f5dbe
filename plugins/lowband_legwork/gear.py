"""Acquire Special Gear, with its three complications."""

from enum import StrEnum

from attrs import evolve

from lowband import Mods, Outcome, Refusal, Scope, Text, Turn, cast, english, names, threads
from lowband_legwork import edges, runners
from lowband_legwork.activities import hacked
from lowband_legwork.edges import Edge
from lowband_legwork.location import TOPICS
from lowband_legwork.registry import LEGWORK, WORDS, money, plugin, table_for
from lowband_legwork.runners import Activity, Runner

USES = 3


class Kind(StrEnum):
    SPECIALTY = "specialty"
    ILLEGAL = "illegal"
    EXPENSIVE = "expensive"


class Complication(StrEnum):
    POOR = "poor"
    DOUBLE = "double"
    DEBT = "debt"


def _item(t: Turn, typed: str, kind: Kind) -> str:
    """An edge is known by its name, so gear cannot share one with any other."""
    taken = [*TOPICS["all"], *(edge.name for edge in (*hacked(t).values(), *t.all(Edge)))]
    if not typed:
        return Scope(t, flags=[kind.value], avoid=taken).draw(table_for(t, "job.gear")).text
    article, _, rest = typed.partition(" ")
    return names.new_name(rest if rest and article.lower() in ("a", "an", "the") else typed, taken)


@plugin.command(LEGWORK, rolls=True)
def legwork_gear(
    t: Turn,
    runner: Runner,
    item: Text = "",
    *,
    kind: Kind | None = None,
    price: int | None = None,
    complication: Complication | None = None,
    mods: Mods,
) -> None:
    """Find a dealer for a specialty, illegal or expensive item. It helps three checks.

    price= is its retail price. An expensive item is lent, for a third of that. A failure brings
    a complication, which a GM may name: poor condition, double the price, or a debt.
    /legwork gear thermal lance
    /legwork gear stealth suit kind=expensive price=900 complication=debt
    """
    if price is not None and price < 0:
        raise Refusal("A price is 0 or more, as in price=300.")
    kind = kind or (Kind.SPECIALTY if item else t.pick(list(Kind)))
    name, retail = _item(t, item, kind), t.pick(WORDS["retail"][kind]) if price is None else price
    outcome = runners.check(t, runner, Activity.GEAR, mods)
    dealer = cast.invent(t, cast.Stance.NEUTRAL, "dealer")
    lent = kind is Kind.EXPENSIVE
    gear = Edge(name, USES, cost=round(retail / 3) if lent else retail, kept=not lent)
    catch = (complication or t.pick(list(Complication))) if outcome is Outcome.FAIL else None
    if catch is Complication.DEBT:
        gear, terms = evolve(gear, cost=0, kept=True), "for nothing but your next job"
    elif catch is Complication.DOUBLE:
        gear = evolve(gear, cost=2 * retail, kept=True)
        terms = f"for {money(t, gear.cost)}, twice what is fair"
    elif catch is Complication.POOR:
        gear, terms = evolve(gear, faulty=True), f"for {money(t, gear.cost)}, in poor condition"
    else:
        terms = f"for {money(t, gear.cost)}" + f", a third of its price of {retail:,}" * lent
    verb = "gives" if catch is Complication.DEBT else "sells" if gear.kept else "lends"
    text = f"{dealer.name} {verb} you the {name} {terms}."
    t.emit("gear", text, item=name, cost=gear.cost, complication=catch and catch.value)
    if catch is Complication.DEBT:
        t.add(dealer)
        owed = f"you owe {dealer.short} a job, and one worth more than the {name}"
        gear = evolve(gear, debt=threads.open_thread(t, english.capital(owed), "loose").id)
    edges.gain(t, gear)
    if catch:
        t.hint(f"/edge drop {gear.slug} turns the deal down.")
