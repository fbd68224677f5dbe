"""/cue: one part of the prep becomes part of the story. Nothing else of it reaches a player."""

from collections.abc import Sequence

from attrs import evolve, field, frozen

from lowband.core import wording
from lowband.core.board import Board
from lowband.core.english import capital
from lowband.core.errors import Refusal, quoted
from lowband.core.events import EVERYONE, GM, Event, Tone
from lowband.core.game import Stake
from lowband.core.names import fold, unused
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.core.views import Known
from lowband.director import hurdles, pacing
from lowband.director.direction import direction, label
from lowband.director.records import Briefing, Cued
from lowband.director.status import under_way
from lowband.prep import page
from lowband.prep.changing import PREP, Named
from lowband.prep.records import Part, Prep, Section, Which, kept
from lowband.story import cast, clocks, facts, scenes
from lowband.story.cast import Figure
from lowband.story.clocks import Clock, Track
from lowband.story.knowledge import Backdrop
from lowband.story.registry import plugin

__all__ = ["Running"]


@frozen
class Running(Record):
    """What the players were told of the scenario in hand, for later draws to use."""

    KIND = "prep.running"
    IDS = {"deadline": "clock", "tally": "track"}

    values: dict[str, str] = field(factory=dict)
    deadline: str = ""  # the ids of its clock, and of its track if it has one
    tally: str = ""


@plugin.knows
def _known(board: Board) -> Known:
    values = {} if board.get(Briefing) else board.one(Running).values
    return Known({k: v for k, v in values.items() if not cast.names_the_absent(board, v)})


def _next(prep: Prep) -> Part:
    """The briefing, then the scenes in order. Of two ways in, one is enough."""
    places, briefing = prep.of(Section.SCENE), prep.of(Section.BRIEFING)[0]
    reached = max((part.at for part in places if part.played), default=-1)
    ahead = reached + (not prep.plot.scheme.scenes)
    if reached < 0 and not briefing.played:
        return briefing
    if part := next((part for part in places if part.at >= ahead and not part.played), None):
        return part
    raise Refusal("That was the last scene. End it with /cue won, /cue price or /cue lost.")


def _meant(prep: Prep, meant: Which) -> Part:
    if meant.rest:
        raise Refusal(f"/cue has no use for {quoted(meant.rest)}. For example: /cue clue 2")
    if meant.name in ("opponent", "ally"):
        return prep.person(meant.name)
    if not meant.section:
        raise Refusal(f"The {meant.name} comes with the briefing: /cue briefing.")
    if meant.number:
        return meant.parts(prep)[0]
    if meant.section is Section.ENDING:
        raise Refusal("Say which: /cue won, /cue price or /cue lost.")
    if part := next((part for part in meant.parts(prep) if not part.played), None):
        return part
    raise Refusal(f"Each {meant.section} has been played. Give its number to play one again.")


@plugin.command(PREP, gm_only=True, yields=True)
def cue(t: Turn, part: Named | None = None) -> None:
    """Bring on a part of your prep, for everyone. Alone, the briefing and then each scene in turn.

    Give a scene's number; person, clue, clock or reserve, with or without one; or won, price or
    lost. Wants, secrets and whatever you have not cued stay yours.
    /cue
    /cue 2
    /cue clue 1
    """
    prep = kept(t)
    chosen = _meant(prep, part) if part else _next(prep)
    if t.hidden:
        raise Refusal("/cue tells everyone, so it cannot be hidden. /prep shows you any part.")
    played = [chosen]
    match chosen.section:
        case Section.BRIEFING:
            played += _brief(t, prep, chosen)
        case Section.SCENE | Section.RESERVE:
            _stage(t, prep, chosen)
        case Section.PERSON:
            _introduce(t, chosen)
        case Section.CLUE:
            facts.gain(t, facts.Fact(facts.Sort.CLUE, "a clue", chosen.text))
        case Section.CLOCK:
            _start(t, chosen)
        case Section.ENDING:
            _end(t, prep, chosen)
    for each in played:
        prep = prep.having(each, evolve(each, played=True))
    t.put(prep)


def _brief(t: Turn, prep: Prep, part: Part) -> Sequence[Part]:
    """It brings the people whom it names, and the clocks."""
    if under_way(t):
        raise Refusal("The director has a mission under way. /set director off hands it to you.")
    people = {role: figure for role in ("opponent", "ally") if (figure := prep.person(role).figure)}
    named = {role: figure for role, figure in people.items() if figure.short in part.text}
    values = {name: prep.briefing.values[name] for name in ("prize", "place", "deadline")}
    values = {name: words for name, words in values.items() if fold(words) in fold(part.text)}
    pacing.clear(t)
    scenes.end(t)
    scenes.renumber(t)
    t.put(Running(values | {role: figure.short for role, figure in named.items()}))
    if not t.get(Backdrop):
        t.put(Backdrop(prep.backdrop))
    for figure in named.values():
        _enrol(t, figure)
    text = wording.heading(label(t, "briefing"), part.head, *page.briefed(part))
    names = {"shape": prep.briefing.shape}
    names |= {role: figure.name for role, figure in named.items()}
    t.put(Cued(str(text)))
    t.emit("briefing", text, Tone.TITLE, title=part.head, parts=values, **names)
    waiting = [clock for clock in prep.of(Section.CLOCK) if not clock.played]
    started = [clock for clock in waiting if clock.role != "deadline" or "deadline" in values]
    for clock in started:
        _start(t, clock)
    return started


def _enrol(t: Turn, figure: Figure) -> None:
    if not any(fold(known.name) == fold(figure.name) for known in t.all(Figure)):
        figure = evolve(figure.described(figure.look), kept=True)
        t.put(figure) if figure.id else t.add(figure)


def _introduce(t: Turn, part: Part) -> None:
    figure = part.figure or Figure(part.head, note=f"{capital(part.aside)}.")
    _enrol(t, figure)
    look = figure.look
    t.emit("npc", f"{figure.introduced}. {look}".rstrip(), name=figure.name, look=look)
    private = (part.figure and part.aside) or part.text
    t.show(f"{private} {part.secret}".strip(), audience=GM)


def _stage(t: Turn, prep: Prep, part: Part) -> None:
    assert part.sketch
    if not under_way(t):
        direction(t).go_out_by_hand(t)
    hurdles.bring_on(t, part.sketch)
    places = prep.of(Section.SCENE)
    for number, clue in enumerate(prep.of(Section.CLUE), 1):
        if not clue.played and 0 < clue.at <= len(places) and places[clue.at - 1] is part:
            t.show(f"To be found here, with /cue clue {number}: {clue.text}", Tone.HINT, GM)
    if part.aside:
        t.show(part.aside, Tone.HINT, GM)


def _start(t: Turn, part: Part) -> None:
    cls, audience = (
        Track if part.role == "tally" else Clock,
        GM if part.role == "hidden" else EVERYONE,
    )
    taken = (c.name for c in (t.all(cls) if audience == GM else t.visible(cls)))
    clock = t.add(cls(unused(part.head, taken), part.size, part.at, audience=audience))
    t.emit(
        cls.KIND, f"New {cls.KIND}: {clock}", Tone.CHANGE, audience=audience, filled=clock.filled
    )
    if part.role == "deadline":
        t.put(evolve(t.one(Running), deadline=clock.id))
    elif part.role == "tally":
        t.put(evolve(t.one(Running), tally=clock.id))
    elif audience == GM:
        t.show(f"{clock}. {part.text}", Tone.CHANGE, GM)


@plugin.on("stake")
def _time_is_lost(t: Turn, event: Event) -> None:
    clock = t.get(Clock, t.one(Running).deadline)
    if event.data["stake"] == Stake.CLOCK and clock and clock.filled < clock.size:
        clocks.fill(t, clock)


@plugin.on("outcome")
def _keep_the_tally(t: Turn, event: Event) -> None:
    track = t.get(Track, t.one(Running).tally)
    by = {"success": 1, "fail": -1}.get(event.data.get("outcome", ""), 0)
    if track and by and 0 <= track.filled + by <= track.size:
        clocks.fill(t, track, by)


def _end(t: Turn, prep: Prep, part: Part) -> None:
    if under_way(t):
        raise Refusal("The director has a mission under way. /set director off hands it to you.")
    count, title = t.one(scenes.Scene).number, prep.of(Section.BRIEFING)[0].head
    pacing.clear(t)
    scenes.end(t)
    facts.lapse(t, facts.Span.MISSION)
    started = {clock.head for clock in prep.of(Section.CLOCK) if clock.played}
    for clock in (clock for clock in [*t.all(Clock), *t.all(Track)] if clock.name in started):
        t.drop(clock)
    t.drop(Running())
    t.drop(Cued(""))
    text = wording.heading(part.head.upper(), title, part.text)
    t.emit("mission", text, Tone.TITLE, result=part.role, scenes=count, title=title)
    direction(t).come_home_by_hand(t)


@plugin.hints
def _hints(board: Board) -> list[str]:
    prep = board.get(Prep)
    return ["/cue"] if prep and not any(part.played for part in prep.of(Section.ENDING)) else []
