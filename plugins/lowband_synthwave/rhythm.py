"""The Rhythm: Beats spent one after another by different characters, each adding 1 more."""

from attrs import evolve, frozen

from lowband import (
    SAME,
    Board,
    Chart,
    Event,
    Meter,
    Move,
    Record,
    Refusal,
    Text,
    Turn,
    cast,
    director,
    english,
    names,
)
from lowband_synthwave.heroes import FIRST_LEVEL, Hero, Session, in_play
from lowband_synthwave.registry import GROOVE, WORDS, plugin

PLAYING = "opened grooving"
CHART = plugin.chart(
    Chart.of(
        "rhythm",
        Move("open", "silent", "opened", "a hero's test with beats=1"),
        Move("extend", PLAYING, "grooving", "another hero's test with beats=1"),
        Move("jam", PLAYING, "grooving", "/jam"),
        Move("restart", PLAYING, "opened"),
        Move("sustain", PLAYING, SAME),
        Move("miss", PLAYING, "silent"),
        Move("drop", PLAYING, "silent"),
        Move("fade", PLAYING, "silent"),
    )
)


@frozen
class Rhythm(Record):
    KIND = "synthwave.rhythm"

    state: str = "silent"
    links: int = 0  # which is also what the next link adds
    last: str = ""  # the name of whoever played the latest

    def bonus(self, hero: Hero, solo: bool) -> int:
        """What a Beat from this hero would add. Nobody follows themselves, bar a `solo` combo."""
        return self.links if solo or self.last != hero.name else 0


def _fire(t: Turn, trigger: str, links: int, last: str, why: str) -> None:
    old = t.one(Rhythm)
    t.put(Rhythm(CHART.fire(t, old.state, trigger), links, last))
    text = f"Rhythm +{old.links} -> +{links}: {why}."
    t.change("rhythm", text, old=old.links, new=links)


def link(t: Turn, hero: Hero, links: int = 1, solo: bool = False) -> None:
    """The hero spent a Beat and succeeded."""
    if so_far := t.one(Rhythm).bonus(hero, solo):
        _fire(t, "extend", so_far + links, hero.name, f"{hero.name} keeps it going")
    elif t.one(Rhythm).links:
        _fire(t, "restart", links, hero.name, f"{hero.name} went twice running, so it starts over")
    else:
        why = f"{hero.name} starts it, for the next hero's Beat"
        _fire(t, "open", links, hero.name, why)


def sustain(t: Turn, hero: Hero) -> None:
    if links := t.one(Rhythm).links:
        _fire(t, "sustain", links, hero.name, f"{hero.name} misses, but in time")


def end(t: Turn, trigger: str) -> None:
    if CHART.can(t.one(Rhythm).state, trigger):
        _fire(t, trigger, 0, "", WORDS["rhythm"][trigger])


@plugin.on("scene")
def _a_new_scene_is_a_new_track(t: Turn, event: Event) -> None:
    end(t, "fade")


def sidekick(board: Board) -> cast.Figure | None:
    """The mission's ally, while they are on the crew's side."""
    briefing = director.briefed(board)
    ally = board.get(cast.Figure, briefing.ally) if briefing else None
    return ally if ally in cast.active(board, cast.Sort.PERSON, cast.Stance.ALLY) else None


def beats_left(board: Board, npc: str, level: int = FIRST_LEVEL) -> int:
    return level - board.one(Session).jammed.get(names.fold(npc), 0)


def may_jam(board: Board) -> str:
    """The sidekick's name, if they could extend the Rhythm now."""
    ally, rhythm = sidekick(board), board.one(Rhythm)
    able = ally and rhythm.links and rhythm.last != ally.short and beats_left(board, ally.short) > 0
    return ally.short if ally and able else ""


def _npc(t: Turn, typed: str, level: int) -> str:
    ally = sidekick(t)
    if not typed and not ally:
        raise Refusal("No sidekick is with you. Name the NPC, as in /jam Dace level=3.")
    figures = {names.fold(name): f for f in t.all(cast.Figure) for name in (f.name, f.short)}
    figure = figures.get(names.fold(typed)) if typed else ally
    name = figure.short if figure else names.new_name(typed)
    if names.fold(name) in (names.fold(hero.name) for hero in in_play(t)):
        raise Refusal(f"{name} is a hero, and joins the Rhythm by a test with beats=1.")
    if director.under_way(t) and (not ally or figure != ally or level > FIRST_LEVEL):
        reason = f"Only the mission's sidekick, who is level {FIRST_LEVEL}, is here to join in."
        t.refuse(reason, "/jam alone" if ally else "a hero's test with beats=1")
    return name


@plugin.command(GROOVE)
def jam(t: Turn, npc: Text = "", *, level: int = FIRST_LEVEL) -> None:
    """An NPC of level 3 or more spends a Beat to extend the Rhythm, with no roll.

    Alone, it is the mission's sidekick. An NPC has one Beat for each level, each play session.
    /jam
    /jam Dace level=4
    """
    name, rhythm = _npc(t, npc, level), t.one(Rhythm)
    if level < FIRST_LEVEL:
        raise Refusal(f"Only an NPC of level {FIRST_LEVEL} or more can play off a Rhythm.")
    if not CHART.can(rhythm.state, "jam"):
        raise Refusal("There is no Rhythm to join. A hero opens one by succeeding with beats=1.")
    if names.fold(rhythm.last) == names.fold(name):
        t.refuse(f"{name} played the last link, and nobody goes twice running.", "anyone else")
    if (left := beats_left(t, name, level)) < 1:
        t.refuse(f"{name} has spent this session's Beats, one for each level.", "anyone else")
    session = t.one(Session)
    t.put(evolve(session, jammed=session.jammed | {names.fold(name): level - left + 1}))
    if director.under_way(t):
        director.tell(t, "voice.jam", npc=name)
    why = f"{name} joins in, with {english.counted(max(0, left - 1), 'Beat')} left"
    _fire(t, "jam", rhythm.links + 1, name, why)


@plugin.command(GROOVE, "rhythm")
def rhythm_(t: Turn) -> None:
    """Where the Rhythm stands, and how to keep it going.

    /rhythm
    """
    now = t.one(Rhythm)
    if now.links:
        t.show(f"Rhythm +{now.links}, for the next Beat from anyone but {now.last}.")
    else:
        t.show("No Rhythm is playing. A hero opens one by succeeding with beats=1.")
    t.hint(WORDS["rhythm"]["how"])


@plugin.meters
def _meter(board: Board) -> dict[str, Meter]:
    now = board.one(Rhythm)
    return {"rhythm": Meter(now.links, now.links, now.state, f"Rhythm +{now.links}")}
