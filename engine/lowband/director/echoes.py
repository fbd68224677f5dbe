"""How earlier facts come back in a scene, and say so."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from lowband.core.english import listed
from lowband.core.game import Signed, Theme
from lowband.core.turn import Turn
from lowband.director import routes, ways
from lowband.director.briefing import parts, scheme_scope
from lowband.director.records import Beat, Challenge, Deed, Echo, Mission, Past, Site, Stop
from lowband.director.room import REMARK, has_room
from lowband.director.status import scenes_left, standing, travels
from lowband.story import facts, knowledge, scenes
from lowband.story.facts import Fact, Sort
from lowband.story.shapes import Thing
from lowband.story.themes import MARKS, Kind

__all__ = ["Heard", "again", "heard"]

FOLLOWS = 50  # percent of early scenes in which a mark catches up
_HINDERS = {
    Sort.WITNESS: (Theme.TRICK, Theme.TALK, Theme.TRADE, Theme.SNEAK),
    Sort.GRUDGE: (Theme.SNEAK, Theme.ENDURE, Theme.STUDY, Theme.TALK, Theme.MEND),
    Sort.TRAIL: (Theme.SNEAK, Theme.TRICK, Theme.ENDURE, Theme.HACK),
    Sort.DAMAGE: (Theme.DASH, Theme.DRIVE, Theme.HACK, Theme.MEND, Theme.FORCE),
}


class Heard(NamedTuple):
    text: str
    because: tuple[str, ...] = ()


def _challenge(t: Turn) -> Challenge:
    challenge = standing(t)
    assert challenge
    return challenge


def _told(t: Turn, table: str, fact: Fact) -> Heard:
    said = fact.name if fact.sort is Sort.DEED else fact.the
    # Not "the baker, at the baker's".
    where = {"there": fact.there} if fact.place and fact.the not in fact.there else {}
    if fact.job:
        table, where = "echoes.old", {"then": fact.job}
    elif not travels(t):  # A setting's own lines are written for its corridors, and not a wake.
        table = "echoes.open" if table == "echoes.mark" else f"core/{table}"
    here, left = (routes.ground(t, at).footing for at in (_challenge(t).place, fact.place))
    flags = [fact.sort, here, f"left-{left}"]
    scope = knowledge.scope(t, flags, stand_ins=False, fact=said, **where)
    return Heard(scope.line(table), (fact.id,))


def again(t: Turn) -> Heard | None:
    """A scene from an earlier mission: what worked then does not now, but you know the ground."""
    challenge = _challenge(t)
    if not (past := t.get(Past, challenge.key)) or not challenge.key:
        return None
    offered = list(challenge.approaches)
    # The way that was taken, or else the first whose gain was not promised.
    at = min(
        range(len(offered)),
        key=lambda n: (not ways.same(offered[n], past.way), offered[n].promised),
    )
    new = {"edge": ("last time",), "because": (past.fact,), "against": ()}
    offered[at] = ways.general(t, challenge.thing(), ways.unlike(t, offered), **new)
    t.put(evolve(challenge, approaches=tuple(offered)))
    flag = "passed" if past.passed else "stopped"
    scope = knowledge.scope(t, [flag], fact=past.did, then=past.mission)
    return Heard(scope.line("echoes.again"), (past.fact,))


def heard(t: Turn, stop: Stop) -> Heard:
    """One thing against the crew, how things stand, and who or what is with it.

    Each is told only if the screen has room. A mark or a deed then waits for a later scene.
    """
    said = _together(*_standing(t))
    tense = int(stop.beat is Beat.COMPLICATION)  # Its rise in tension takes a line.
    for each in _company(t, stop):
        if has_room(t, (longer := _together(said, each)).text, tense):
            said = longer
    if stop.fact or not has_room(t, said.text, tense + REMARK):
        return said
    against = _a_mark(t, stop)
    if not against and has_room(t, said.text, tense + REMARK + 1):
        against = _a_deed(t, stop)
    return _together(against, said, between="\n") if against else said


def _together(*said: Heard, between: str = " ") -> Heard:
    text = between.join(each.text for each in said if each.text)
    return Heard(text, tuple(id for each in said if each.text for id in each.because))


def _hinder(t: Turn, fact: Fact, mod: str, themes: tuple[Theme, ...]) -> None:
    challenge = _challenge(t)
    t.put(evolve(challenge, echoes=(*challenge.echoes, Echo(fact.id, mod, themes))))
    facts.spend(t, fact)


def _a_mark(t: Turn, stop: Stop) -> Heard | None:
    early = stop.beat in (Beat.APPROACH, Beat.COMPLICATION) and t.one(Mission).deed is Deed.BEFORE
    if not (marks := facts.held(t, MARKS)) or (early and not t.chance(FOLLOWS)):
        return None
    fact, challenge = marks[0], _challenge(t)
    written = [way for way in challenge.approaches if not way.spends]
    tricks = [way for way in written if way.theme is Theme.TRICK]
    spare = len(tricks) == 1 and len(written) > 2 and not tricks[0].promised
    if fact.sort is Sort.WITNESS and spare and not fact.job:
        left = tuple(way for way in challenge.approaches if way not in tricks)
        t.put(evolve(challenge, approaches=left))
        _hinder(t, fact, fact.mod, (Theme.TRICK,))
        return _told(t, "echoes.shut", fact)
    if fact.sort is Sort.GRUDGE:
        t.put(evolve(challenge, things=(*challenge.things, Thing(fact.the, Kind.PERSON))))
    themes = _HINDERS[fact.sort]
    if not any(way.theme in themes for way in written):
        themes = (*themes, t.pick(written).theme or Theme.STUDY)
    _hinder(t, fact, fact.mod, themes)
    return _told(t, "echoes.mark", fact)


def _a_deed(t: Turn, stop: Stop) -> Heard | None:
    """Once, late in a mission, the opposition is ready for more of what has worked."""
    if stop.beat in (Beat.APPROACH, Beat.FIREFIGHT) or t.one(Mission).scenes < 3:
        return None
    themes = {way.theme for way in _challenge(t).approaches if not way.spends}
    deeds = facts.of(t, [Sort.DEED])
    unheard = [deed for deed in deeds if not deed.spent and deed.theme in themes and deed.theme]
    if not unheard or any(deed.spent for deed in deeds):
        return None
    _hinder(t, unheard[0], "expected", (unheard[0].theme or Theme.STUDY,))
    return _told(t, "echoes.deed", unheard[0])


def _company(t: Turn, stop: Stop) -> list[Heard]:
    """Whoever or whatever the crew has with it."""
    (briefing, plot), path, said = parts(t), t.one(Site).path, []
    flags, challenge = t.rules.known(t).flags, _challenge(t)
    in_hand = "carrying" in flags or "escorting" in flags
    felt = "done" in flags and briefing.kind not in ("delivery", "broadcast")
    unnamed = briefing.values["prize"].casefold() not in challenge.text.casefold()
    if "escorting" in flags and unnamed:
        thing = Thing(briefing.values["prize"], Kind.PERSON)
        t.put(evolve(challenge, things=(*challenge.things, thing)))
    if stop.beat is not Beat.HEART and unnamed and (in_hand or felt):
        beats = [spot.beat for spot in path]
        nth = len(beats) - 1 - (beats.index(Beat.HEART) + 1 if Beat.HEART in beats else 0)
        # A scheme's lines are written for the footing of its own place.
        here, there = (routes.ground(t, at) for at in (stop.place, briefing.values["place"]))
        at_home = nth >= 0 and (Beat.HEART not in beats or here.afoot == there.afoot)
        if at_home and nth < len(plot.scheme.along):
            said.append(scheme_scope(t).fill(plot.scheme.along[nth]))
        elif in_hand:
            said.append(knowledge.scope(t).line("echoes.along"))
    friends = facts.held(t, [Sort.FRIEND])[:1] if stop.beat in (Beat.GETAWAY, Beat.CLIMAX) else []
    return [*map(Heard, said), *(_told(t, "echoes.friend", friend) for friend in friends)]


def _standing(t: Turn) -> Iterator[Heard]:
    """In the last scene, a shape's tally tells for or against the crew."""
    mission = t.one(Mission)
    if scenes_left(t) or not (tally := mission.shape.tally):
        return
    won = facts.of(t, tally.counts)
    good, poor = mission.tally >= tally.good, mission.tally <= tally.poor
    steps = 1 + (mission.tally == tally.size) if good else int(poor)
    for _ in range(steps):
        scenes.add_mod(t, Signed(tally.mods[not good], good), dealt=True, quietly=True)
    text = tally.lines[0 if good else 2 if poor else 1]
    if won and tally.names:
        names = f"Even so, {tally.names[:1].lower()}{tally.names[1:]}" if poor else tally.names
        whole = f"{text} {names} {listed(fact.the for fact in won)}."
        text = whole if has_room(t, whole) else text
    because = tuple(fact.id for fact in won)
    t.put(evolve(_challenge(t), because=because if steps else ()))
    yield Heard(text, because)
