"""What a scene has written for looks and questions to find. Each is a fact once it is found."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from lowband.core.english import listed
from lowband.core.events import Tone
from lowband.core.turn import Turn
from lowband.director import pacing, routes, talk, ways
from lowband.director.briefing import parts, scheme_scope
from lowband.director.ideas.aiming import things
from lowband.director.records import Beat, Challenge, Deed, Mission, Plot, Settled
from lowband.director.status import busy, scenes_left, standing, under_way
from lowband.story import facts, knowledge
from lowband.story.facts import Fact, Sort, Span
from lowband.story.shapes import Notice, Thing
from lowband.story.wordlists import core
from lowband.tables.drawing import Drawn

__all__ = [
    "also", "drawn", "find_out", "learn", "next_finding", "recalled", "settle", "written",
    "written_of",
]  # fmt: skip

AHEAD, WEAK_POINT = "what lies ahead", "the weak point"


def _known(t: Turn, name: str) -> Fact | None:
    return next((fact for fact in facts.of(t, [Sort.DETAIL]) if fact.name == name), None)


def _notice(t: Turn, challenge: Challenge) -> Notice | None:
    """An obstacle with none written has one that helps its first way past."""
    rolled = [way for way in challenge.approaches if not way.spends]
    if challenge.notice or not (rolled and rolled[0].theme):
        return challenge.notice
    thing = ways.target(things(t), rolled[0].on)
    text = ways.line(t, "ideas.notice", thing, rolled[0].theme)
    return Notice(WEAK_POINT, text, rolled[0].theme)


def _ahead(t: Turn) -> str:
    """The ways on are dealt now, so that what is seen is what is found."""
    if not scenes_left(t):
        return "Nothing else stands between you and the end of this."
    challenge = standing(t)
    if challenge and challenge.beat is Beat.HEART or t.one(Mission).plan[0] is Beat.FIREFIGHT:
        return knowledge.scope(t, left=str(scenes_left(t))).line("ideas.beyond")
    stops = routes.scouted(t)
    seen = {s.place: s.hint * (s.beat is not Beat.HEART) for s in stops if s.place}
    places = [f"{place} ({hint})" if hint else place for place, hint in seen.items()]
    return f"The way on from here is by {listed(places, 'or')}." if places else ""


def _noticed(notice: Notice) -> Fact:
    return Fact(Sort.DETAIL, notice.name, notice.text, Span.SCENE, theme=notice.theme)


def written_of(t: Turn, thing: Thing) -> Fact | None:
    """A thing with nothing of its own is the one that the obstacle's notice is about."""
    if thing.seen:
        name = f"an eye on {thing.name}"
        return Fact(Sort.DETAIL, name, thing.seen, Span.SCENE, theme=thing.eases)
    challenge = standing(t)
    has_it = challenge and thing == next((x for x in things(t) if not x.seen), None)
    return _noticed(challenge.notice) if challenge and challenge.notice and has_it else None


def written(t: Turn) -> list[Fact]:
    """All that the scene holds, found or not."""
    challenge = standing(t)
    notice = [_noticed(challenge.notice)] if challenge and challenge.notice else []
    return [*notice, *filter(None, (written_of(t, thing) for thing in things(t) if thing.seen))]


def _unfound(t: Turn) -> Iterator[Fact]:
    challenge = standing(t)
    name = challenge.notice.name if challenge and challenge.notice else WEAK_POINT
    if challenge and not _known(t, name) and (notice := _notice(t, challenge)):
        yield _noticed(notice)
    if under_way(t) and not busy(t) and not _known(t, AHEAD) and (text := _ahead(t)):
        yield Fact(Sort.DETAIL, AHEAD, text, Span.SCENE)
    yield from (fact for fact in written(t) if not _known(t, fact.name))


def next_finding(t: Turn, *, onward: bool = False) -> Fact | None:
    if onward:
        return _known(t, AHEAD) or max(_unfound(t), key=lambda f: f.name == AHEAD, default=None)
    return next(_unfound(t), None)


def drawn(
    t: Turn, table: str, thing: Thing, wanted: Sequence[str], *flags: str, **values: str
) -> Drawn:
    """A row for the first of these flags that has one. It helps a listed way, if it can."""
    challenge = standing(t)
    themes = {way.theme for way in challenge.approaches} if challenge else set()
    return ways.row(t, table, thing, wanted, lambda x: x.detail.theme in themes, *flags, **values)


def find_out(t: Turn, found: Fact) -> Fact:
    """What makes a roll easier is paid for in tension, so that a look is a choice."""
    if (known := _known(t, found.name)) and known.text == found.text:
        t.show(str(known))
        return known
    found = facts.gain(t, found)
    if found.theme:
        t.show(f"That makes it easier {core('grammar')['eased'][found.theme]}.", Tone.HINT)
        pacing.shift_tension(t, 1)
    return found


def _led_in(how: str, **values: str) -> str:
    return str(core("grammar")["lead-ins"][how]).format(**values)


def also(t: Turn, found: Fact | None) -> None:
    """Something more, for the tension that the question has cost already."""
    if found and not _known(t, found.name):
        t.emit("narration", _led_in("also"))
        facts.gain(t, found)


def settle(t: Turn, settled: Settled) -> None:
    if challenge := standing(t):
        t.put(evolve(challenge, settled=(*challenge.settled, settled)))


def recalled(t: Turn, about: tuple[str, ...]) -> Fact | None:
    """The answer that this look or question has had already."""
    challenge = standing(t)
    earlier = (each for each in (challenge.settled if challenge else ()) if each.about == about)
    return next(filter(None, (t.get(Fact, each.fact) for each in earlier)), None)


def _at_the_heart(t: Turn) -> Fact | None:
    mission = t.get(Mission)
    if not t.get(Plot) or mission and mission.deed is not Deed.BEFORE:
        return None
    briefing, plot = parts(t)
    notice, place = scheme_scope(t).fill_all(plot.scheme.heart.notice), briefing.values["place"]
    if not notice or _known(t, notice.name):
        return None
    text = _led_in("word", place=place, text=notice.text)
    return Fact(Sort.DETAIL, notice.name, text, place=place, theme=notice.theme)


def learn(t: Turn) -> None:
    """Tell one true thing for nothing, the most useful that is not yet known. It always answers."""
    here = next_finding(t) if standing(t) else None
    if found := here or _at_the_heart(t) or (None if standing(t) else next_finding(t)):
        facts.gain(t, found)
    elif someone := next((thing for thing in things(t) if thing.wants), None):
        talk.hear(t, someone, "", priced=False)
    else:
        rumour = knowledge.scope(t, stand_ins=True).line("rumours")
        t.emit("narration", _led_in("talk", text=rumour), rumour=rumour)
