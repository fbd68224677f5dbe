"""Drawing a scenario. The director plays it through out of sight, so its parts agree."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from lowband.core import wording
from lowband.core.english import capital, sentence
from lowband.core.errors import Refusal
from lowband.core.events import GM
from lowband.core.hiding import Withheld, behind
from lowband.core.names import slug
from lowband.core.records import change_for
from lowband.core.turn import Turn
from lowband.director import briefing, hurdles, pacing, routes, staging
from lowband.director.records import Beat, Briefing, Challenge, Deed, Mission, Plot, Site, Spot
from lowband.prep.records import ENDINGS, Part, Prep, Section
from lowband.story import cast, knowledge, secrets, threads
from lowband.story.cast import Figure, Sort, Stance
from lowband.story.knowledge import Backdrop
from lowband.story.shapes import OwnScene, Shape
from lowband.tables.choosing import Deck
from lowband.tables.drawing import Scope

__all__ = [
    "briefed",
    "clock",
    "clue",
    "line",
    "newcomer",
    "out_of_sight",
    "person",
    "scenario",
    "scene",
]

SECTIONS = 4  # of a clock
SCENES = 4  # with the rest, as many as fit a page


@contextmanager
def out_of_sight(t: Turn, prep: Prep | None = None) -> Iterator[Turn]:
    """A turn on the same tape whose changes are thrown away, but for the rows that it used up."""
    d = Turn(t.rules, behind(t.state, only_drawn=True), t.tape, t.number, auto=True)
    unshown = (f for f in d.all(Figure) if not (f.kept or t.get(Figure, f.id)))
    for record in [
        d.get(Briefing),
        d.get(Plot),
        d.get(Mission),
        d.get(Site),
        d.get(Challenge),
        *unshown,
    ]:
        if record:
            d.drop(record)
    if prep:
        _take_up(d, prep)
    yield d
    used = (change_for(deck) for deck in d.all(Deck) if deck != d.start.get(Deck, deck.id))
    secrets.keep_decks(t, [Withheld(c.kind, c.id, c.version, None, c.value, False) for c in used])


def _take_up(d: Turn, prep: Prep) -> None:
    d.put(d.get(Backdrop) or Backdrop(prep.backdrop))
    for part in prep.of(Section.PERSON):
        if part.figure:
            stance = {"opponent": Stance.ENEMY, "ally": Stance.ALLY}.get(part.role, Stance.NEUTRAL)
            d.put(evolve(part.figure, id=part.role, stance=stance))
    d.put(evolve(prep.briefing, opponent="opponent", ally="ally"))
    d.put(prep.plot)
    dealt = (part for part in prep.parts if part.sketch)
    d.put(
        Site(tuple(Spot(p.sketch.obstacle.place, p.sketch.beat, p.key) for p in dealt if p.sketch))
    )


def scenario(t: Turn, hint: str) -> Prep:
    with out_of_sight(t) as d:
        third = _adopt(d, hint)
        own, plot = briefing.parts(d)
        shape = pacing.shape_named(d, own.shape)
        places = list(_site(d, shape))
        people, clues = _people(d, third, places)
        spare = 1 if plot.scheme.suspects else 2  # Suspects take the room of one.
        reserve = (scene(d, Beat.COMPLICATION, Section.RESERVE) for _ in range(spare))
        scope = briefing.scheme_scope(d)
        endings = [
            Part(Section.ENDING, head, scope.fill(getattr(plot.scheme, role)), role)
            for role, head in ENDINGS.items()
        ]
        clocks = [_deadline(d), _tally(shape) or clock(d)]
        parts = (briefed(d), *people, *places, *clues, *clocks, *filter(None, reserve), *endings)
    t.events += [event for event in d.events if not event.logged]  # what the hint did not match
    return Prep(d.one(Briefing), plot, d.one(Backdrop).values, parts, audience=GM)


def _adopt(d: Turn, hint: str) -> Figure | None:
    """The campaign's own people and an open thread come first. Gives one more of the cast."""
    enemies = cast.active(d, Sort.PERSON, Stance.ENEMY, Stance.TURNED)
    allies = cast.active(d, Sort.PERSON, Stance.ALLY) or cast.active(d, Sort.PERSON, Stance.FRIEND)
    others = [figure for figure in cast.active(d) if figure not in enemies]
    drawn, live = briefing.draw(d, hint=hint), threads.live(d)
    foe = d.pick(enemies) if enemies else None
    job = drawn.scope.fill(d.pick(drawn.row.detail.opponent))
    foe = (
        d.put(evolve(foe, job=foe.job or job)) if foe else d.add(cast.invent(d, Stance.ENEMY, job))
    )
    hook = live and knowledge.scope(d, thread=d.pick(live).text).line("story.loose-end")
    briefing.adopt(d, drawn, opponent=foe, hook=sentence(hook) if hook else "")
    if allies:
        ally = d.put(evolve(d.pick(allies), stance=Stance.ALLY))
        d.put(evolve(briefing.parts(d)[0], ally=ally.id))
        others = [figure for figure in others if figure.id != ally.id]
    return d.pick(others) if others else None


def briefed(d: Turn) -> Part:
    briefing.announce(d)
    _, *told = d.events[-1].worded.rows()
    rows = tuple(
        (row.part(wording.Part.LEAD), str(row.without(wording.Part.LEAD, wording.Part.FRAME)))
        if row.part(wording.Part.LEAD)
        else ("", str(row))
        for row in told
    )
    return Part(Section.BRIEFING, briefing.parts(d)[0].title, "\n".join(told), rows=rows)


# The site


def _site(d: Turn, shape: Shape) -> Iterator[Part]:
    """A scene for each beat of the shape, and a choice of them at its first."""
    plan = min(shape.plans, key=len)
    written = {each.beat for each in briefing.parts(d)[1].scheme.scenes}
    is_core = plan.count(Beat.COMPLICATION) > 1 and Beat.COMPLICATION in written
    beats = [beat for beat in dict.fromkeys(plan) if beat is not Beat.COMPLICATION or is_core]
    if len(beats) >= SCENES and Beat.GETAWAY in beats:
        beats.remove(Beat.GETAWAY)
    forks, depth = next((beat for beat in beats if beat is not Beat.HEART), None), 0
    for at, beat in enumerate(beats):
        count = max(1, SCENES + 1 - len(beats)) if beat is forks else 1
        done = Beat.HEART in beats[:at]
        dealt = [part for _ in range(count) if (part := scene(d, beat, done=done))]
        yield from (evolve(part, at=depth) for part in dealt)
        depth += bool(dealt)


def scene(d: Turn, beat: Beat, section: Section = Section.SCENE, done: bool = False) -> Part | None:
    """None if there is nothing more to draw for this beat."""
    plan = (beat,) if beat is Beat.CLIMAX else (beat, Beat.CLIMAX)
    d.put(Mission(plan, deed=Deed.DONE if done else Deed.BEFORE))
    stop = next(iter(routes.stops(d, beat)), None)
    if not stop or not (setting := staging.setting_at(d, stop)):
        return None
    d.put(Site((*d.one(Site).path, Spot(stop.place, beat, stop.key))))
    written, scope, plot = setting.obstacle, setting.scope, briefing.parts(d)[1]
    made = hurdles.sketch(d, setting.text, written, scope, beat)
    made = evolve(made, obstacle=evolve(made.obstacle, place=stop.place))
    aside = "Play it once they have named someone." * (stop.suspect is not None)
    if isinstance(written, OwnScene) and written.yields:
        aside = f"Gain: {scope.fill(written.yields.name)}."
    found = written.clues[plot.culprit] if isinstance(written, OwnScene) and written.clues else ""
    head = capital(stop.place) or "On the way"
    return Part(section, head, made.text, scope.fill(found), None, made, stop.key, aside=aside)


# People, and the clues to their secrets


def newcomer(d: Turn, stance: Stance, job: str = "") -> Figure:
    figure = cast.invent(d, stance, job, unlike=briefing.parts(d)[0].values["prize"])
    return figure if job else figure.described(sentence(Scope(d).draw("npc.look").text))


def person(d: Turn, role: str, figure: Figure) -> tuple[Part, Part]:
    """Someone with a want and a secret that bear on the job, and the clue to that secret."""
    scope = briefing.scheme_scope(d)
    scope.values["who"], scope.source = figure.short, ""
    want, secret = (scope.draw(f"prep.{role}-{part}") for part in ("want", "secret"))
    wants, secretly = f"Wants {figure.wants or want.text}.", f"Secretly {secret.text}."
    text = " ".join(filter(None, [figure.told, "" if figure.wants else wants, secretly]))
    told = Part(Section.CLUE, "", secret.scope.values["clue"], role)
    aside = f"{wants} {secretly}"
    return Part(Section.PERSON, figure.introduced, text, role, figure, aside=aside), told


def _people(d: Turn, third: Figure | None, places: Sequence[Part]) -> tuple[list[Part], list[Part]]:
    (own, plot), scope = briefing.parts(d), briefing.scheme_scope(d)
    roles = {"opponent": d.get(Figure, own.opponent), "ally": d.get(Figure, own.ally)}
    if third or not plot.scheme.suspects:
        roles["bystander"] = third or newcomer(d, Stance.NEUTRAL)
    people, clues = [], []
    for role, figure in roles.items():
        assert figure
        if not (known := d.start.get(Figure, figure.id)):
            look = figure.look or sentence(Scope(d).draw("npc.look").text)
            is_plain = role == "opponent" or plot.scheme.suspects
            figure = evolve(figure.described("" if is_plain else look), id="")
        part, told = person(d, role, evolve(figure, stance=known.stance) if known else figure)
        people.append(part)
        clues.append(told)
    for at, each in enumerate(map(scope.fill_all, plot.scheme.suspects)):
        text = f"Did it. {each.guilty}" if at == plot.culprit else f"Innocent. {each.innocent}"
        alibi = re.match(r".{30,}?\.(?= )", each.innocent) if at != plot.culprit else None
        gist = f"Innocent. {alibi[0]}" if alibi else ""
        people.append(Part(Section.PERSON, each.name, text, "suspect", aside=each.who, gist=gist))
    written = [Part(Section.CLUE, "", p.role, at=n) for n, p in enumerate(places, 1) if p.role]
    spread = [evolve(told, at=n % len(places) + 1) for n, told in enumerate(clues)]
    return people, written or spread


def clue(d: Turn) -> Part:
    return Part(Section.CLUE, "", line(d, "prep.clue"))


def line(d: Turn, table: str) -> str:
    scope = briefing.scheme_scope(d)
    scope.source = ""
    if not (text := scope.line(table)):
        raise Refusal(f"Every row of {table} is ruled out. /prep write takes your own words.")
    return text


# Clocks


def _deadline(d: Turn) -> Part:
    own = briefing.parts(d)[0]
    full = "the job is lost" if pacing.shape_named(d, own.shape).travels else "play the last scene"
    text = f"Tick it whenever time is lost. If it fills first, {full}."
    return Part(Section.CLOCK, capital(own.values["deadline"]), text, "deadline", size=SECTIONS)


def _tally(shape: Shape) -> Part | None:
    if not (tally := shape.tally):
        return None
    helps, hinders = map(slug, tally.mods)
    text = (
        f"Starts at {tally.start}; +1 for a clean win, -1 for a failure. In the last scene, "
        f"{tally.good} or more is +{helps}; {tally.poor} or less, -{hinders}."
    )
    return Part(Section.CLOCK, tally.name, text, "tally", at=tally.start, size=tally.size)


def clock(d: Turn) -> Part:
    head, _, text = line(d, "prep.clock").partition(": ")
    return Part(Section.CLOCK, capital(head), f"Hidden. {capital(text)}", "hidden", size=SECTIONS)
