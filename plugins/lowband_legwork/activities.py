"""The three activities that can fill the Alarm Clock: Case, Hack and Capture. Also Squats."""

from typing import Annotated

from attrs import evolve

from lowband import Arg, Board, Mods, Outcome, Takes, Text, Tone, Turn, director, names
from lowband_legwork import alarm, edges, job, location, runners
from lowband_legwork.edges import Edge
from lowband_legwork.location import TOPICS
from lowband_legwork.registry import LEGWORK, WORDS, line_for, narrate, plugin, term
from lowband_legwork.runners import Activity, Runner

PRIZES = (*WORDS["prizes"], "data")


def hacked(board: Board) -> dict[str, Edge]:
    """The edge that each prize gives, by the setting's name for it."""
    won = {prize: Edge(**each["edge"]) for prize, each in WORDS["prizes"].items()}
    return {prize: evolve(edge, name=term(board, edge.name)) for prize, edge in won.items()}


def _prize_named(board: Board, typed: str) -> str:
    """By its own short name, or by that of the edge that it gives."""
    edge_names = {edge.name: prize for prize, edge in hacked(board).items()}
    edge_names[term(board, "data")] = "data"
    if not names.find(typed, PRIZES) and (name := names.find(typed, edge_names)):
        return edge_names[name]
    return names.match(typed, PRIZES, "prize")


Wanted = Annotated[str, Arg(_prize_named, lambda board: PRIZES, Takes.REST)]


def _noticed(t: Turn, activity: Activity, outcome: Outcome, push: bool) -> None:
    fills = (activity is Activity.CAPTURE) + (outcome is not Outcome.SUCCESS) * (1 + push)
    alarm.fill(t, fills)


@plugin.command(LEGWORK, rolls=True)
def legwork_case(
    t: Turn, runner: Runner, how: Text = "", *, push: bool = False, mods: Mods
) -> None:
    """Watch the Location. You count its entrances and guards even if you fail.

    A success shows all that can be seen from outside. A failure fills 1 section of the alarm.
    Solo, push=yes makes this, Hack or Capture an extra activity, at 1 more unless it goes cleanly.
    /legwork case
    /legwork case from the noodle bar as=Vex
    """
    outcome = runners.check(t, runner, Activity.CASE, mods, how, push)
    cased(t, outcome)
    _noticed(t, Activity.CASE, outcome, push)


def cased(t: Turn, outcome: Outcome) -> None:
    if outcome is Outcome.FAIL:
        location.learn(t, TOPICS["obvious"])
    else:
        location.learn(t, TOPICS["obvious"] + TOPICS["observed"])
        edges.gain(t, Edge("secret entrance", skips=director.Beat.APPROACH.value))
        edges.gain(t, Edge("patrols"))


def _prizes_left(board: Board) -> dict[str, str]:
    won, every = {edge.name for edge in board.all(Edge)}, hacked(board).items()
    left = {edges.described(board, edge): prize for prize, edge in every if edge.name not in won}
    return left | {f"{term(board, 'data')} (sells for 2d100 {term(board, 'Dosh')})": "data"}


@plugin.command(LEGWORK, rolls=True, aliases=WORDS["hack_is_also"])
def legwork_hack(
    t: Turn,
    runner: Runner,
    prize: Wanted = "",
    *,
    ask: bool = False,
    push: bool = False,
    mods: Mods,
) -> None:
    """Break into the Location's system for one prize: plan, cameras, card, traps or data.

    With none named you get the first that the crew lacks, or with ask=yes you choose after the
    roll. High security is a step harder. A failure fills 1 section. Data sells for 2d100.
    /legwork hack cameras
    """
    outcome = runners.check(t, runner, Activity.HACK, mods, push=push)
    if outcome is not Outcome.FAIL:
        left = _prizes_left(t)
        prize = prize or (t.choose_from("What do you take?", left) if ask else [*left.values()][0])
        _take(t, prize)
    _noticed(t, Activity.HACK, outcome, push)


def _take(t: Turn, prize: str) -> None:
    if prize == "data":
        sold = t.roll("2d100", term(t, "Dosh"))
        files = line_for(t, "story.data") or "You find files worth selling."
        job.earn(t, sold.total, f"{files} 2d100: {sold.shown} = {sold.total}.")
        return
    edge, won = hacked(t)[prize], WORDS["prizes"][prize]
    if "told" in won:
        t.emit("narration", won["told"].format(edge.name))
    if topic := won.get("topic", ""):
        location.learn(t, [topic])
    else:
        narrate(t, prize)
    edges.gain(t, edge, topic)


@plugin.command(LEGWORK, rolls=True)
def legwork_capture(
    t: Turn, runner: Runner, how: Text = "", *, push: bool = False, mods: Mods
) -> None:
    """Grab a junior employee, and learn 1d4 things from them. Each is an edge.

    Even a success fills 1 section of the alarm, and a failure fills 2.
    /legwork capture
    """
    outcome = runners.check(t, runner, Activity.CAPTURE, mods, how, push)
    if outcome is not Outcome.FAIL:
        count = t.roll("1d4", "things they know").total
        t.emit("roll", f"Things they know, 1d4: {count}", Tone.DICE, expression="1d4", total=count)
        pool, told = list(TOPICS["intel"]), list[str]()
        for _ in range(count):
            told.append(t.pick([topic for topic in pool if not location.known(t, topic)] or pool))
            pool.remove(told[-1])
        location.learn(t, told)
        for topic in told:
            edges.gain(t, Edge(topic))
    _noticed(t, Activity.CAPTURE, outcome, push)


@plugin.command(LEGWORK)
def legwork_squats(t: Turn, runner: Runner) -> None:
    """Do some squats. They use up no activity, and win nothing.

    /legwork squats
    """
    t.emit("squats", line_for(t, "story.squats") or "Squats.", actor=runner.name)
