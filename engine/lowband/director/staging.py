"""Setting the scene at a stop: the place, the obstacle, what has caught up, and the ways past."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import evolve

from lowband.core.english import capital, sentence
from lowband.core.game import Signed, Theme
from lowband.core.turn import Turn
from lowband.director import approaches, contract, echoes, pacing, routes, ways
from lowband.director.between import between
from lowband.director.briefing import parts, scheme_scope
from lowband.director.direction import direction, label
from lowband.director.records import Beat, Challenge, Deed, Mission, Past, Site, Spot, Stop
from lowband.director.room import COLOUR, has_room
from lowband.director.status import standing, time_left, travels
from lowband.story import cast, facts, knowledge, scenes
from lowband.story.cast import Stance
from lowband.story.facts import Fact, Sort, Span
from lowband.story.shapes import Effect, Obstacle, OwnScene, Twist
from lowband.tables.drawing import Scope

__all__ = ["Setting", "set_obstacle", "setting_at", "stage"]

_TWISTED = (Beat.APPROACH, Beat.GETAWAY)  # The rest are too particular for a line from anywhere.


class Setting(NamedTuple):
    text: str
    obstacle: Obstacle  # still to be filled in, from `scope`
    scope: Scope
    marks: dict[str, Any] = {}


def setting_at(t: Turn, stop: Stop) -> Setting | None:
    """None if its row has been struck, veiled or edited away since it was dealt."""
    if stop.table:
        fact = t.get(Fact, stop.fact)
        told = fact and (fact.name if fact.sort is Sort.DEED else fact.the)
        about = {"fact": told, "there": fact.there} if fact and told else {}
        ground = routes.ground(t, stop.place)
        flags = [fact.sort, ground.footing] if fact else []
        scope = knowledge.scope(t, flags, stand_ins=False, **about)
        drawn = scope.take(stop.table, stop.key, stop.values)
        if not drawn:
            return None
        # It may have been dealt earlier in this turn, so /x plays the whole turn again.
        marks = {"rows": [drawn.mark | {"at": 0}]}
        obstacle = drawn.row.detail
        if fact and ground.again:
            obstacle = evolve(obstacle, sense=ground.again)
        return Setting(drawn.text, obstacle, drawn.scope, marks)
    plot, scope = parts(t)[1], scheme_scope(t)
    own = plot.scheme.heart if stop.scene is None else plot.scheme.scenes[stop.scene]
    sense = plot.lines["sense"] if stop.scene is None else own.sense
    return Setting(scope.fill(own.text), evolve(own, sense=sense), scope)


def stage(t: Turn, stop: Stop) -> bool:
    """False if nothing can be drawn for its beat any more."""
    offered = routes.ahead(t)
    if not (setting := setting_at(t, stop)):
        mission = t.one(Mission)
        if not (again := routes.stops(t, stop.beat)) or not (setting := setting_at(t, again[0])):
            t.put(evolve(mission, plan=mission.plan[1:]))
            return False
        stop = again[0]
    facts.lapse(t, Span.SCENE)
    _on_the_way(t, stop, setting)
    mission, site = t.one(Mission), t.one(Site)
    following = [*dict.fromkeys(mission.trouble), *_odds_on(t, stop.beat)]
    t.put(evolve(mission, plan=mission.plan[1:], scenes=mission.scenes + 1, trouble=()))
    passed = tuple(dict.fromkeys(s.place for s in offered if s.place not in (stop.place, "")))
    spot = Spot(
        stop.place, stop.beat, stop.key, setting.obstacle.zone, passed, routes.cast_of(stop)
    )
    t.put(Site((*site.path, spot)))
    set_obstacle(t, stop, setting, following)
    return True


def set_obstacle(
    t: Turn,
    stop: Stop,
    setting: Setting,
    following: list[str] = [],
    *,
    twists: bool = True,
    new_scene: bool = True,
) -> None:
    beat, scope = stop.beat, setting.scope
    direction(t).before_scene(t, beat)
    obstacle = scope.fill_all(evolve(setting.obstacle, uses=()))
    title = f"{stop.place}, again" if stop.fact else stop.place
    # A return is told below, and has no need of a first impression.
    sense = "" if not stop.fact and stop.key and t.get(Past, stop.key) else obstacle.sense
    if new_scene:
        scenes.start(
            t,
            f"{sentence(title)} {sense}".strip() if title else "",
            [Signed(name, False) for name in (*obstacle.mods, *following)],
            heading=label(t, beat),
            trigger="fight" if beat is Beat.FIREFIGHT else "set",
            dealt=True,
        )
    t.put(_challenge(t, stop, setting, obstacle))
    again = None if stop.fact else echoes.again(t)
    because = [*(again.because if again else ()), *([stop.fact] if stop.fact else ())]
    t.emit(
        "complication" if beat is Beat.COMPLICATION else "obstacle",
        f"{setting.text} {again.text}" if again else setting.text,
        beat=beat.value,
        place=stop.place,
        returning=bool(again),
        because=because,
        **setting.marks,
    )
    if t.get(Mission):
        heard = echoes.heard(t, stop)
        if heard.text:
            t.emit("echo", heard.text, because=list(heard.because))
        if beat is Beat.COMPLICATION:
            pacing.shift_tension(t, 2)
        elif (
            twists
            and beat in _TWISTED
            and not (heard.because or again)
            and has_room(t, more=COLOUR)
        ):
            _twist(t)
    if challenge := standing(t):
        direction(t).scene_set(t, challenge)
    approaches.weigh(t)


def _challenge(t: Turn, stop: Stop, setting: Setting, obstacle: Obstacle) -> Challenge:
    things = ways.things_in(obstacle, setting.text)
    offered = ways.listed(t, evolve(obstacle, things=things))
    offered = [evolve(way, promised=at == stop.promised) for at, way in enumerate(offered)]
    if stop.fact:  # You have been this way, and know it.
        offered = [evolve(way, because=(stop.fact,)) for way in offered]
    rolled = stop.beat is Beat.HEART and between(t).is_finale(t)
    offered += ways.opened(t, setting.obstacle.uses, setting.scope, things, rolled=rolled)
    yields = obstacle.yields if isinstance(obstacle, OwnScene) else None
    if isinstance(obstacle, OwnScene) and obstacle.clues:
        yields = Effect(
            Sort.CLUE, f"what you found at {stop.place}", obstacle.clues[parts(t)[1].culprit]
        )
    return Challenge(
        stop.beat,
        setting.text,
        tuple(offered),
        () if rolled else obstacle.tools,
        obstacle.foes,
        obstacle.thread,
        place=stop.place,
        key="" if stop.fact else stop.key,
        mods=obstacle.mods,
        things=things,
        notice=obstacle.notice,
        worse=obstacle.worse,
        fallback=ways.playable(t, obstacle.fallback) if obstacle.fallback else None,
        yields=yields,
    )


def _on_the_way(t: Turn, stop: Stop, setting: Setting) -> None:
    """What choosing this way costs and gives, before its scene."""
    if stop.beat is Beat.HEART:
        _what_was_missed(t)
    if stop.suspect is not None:
        plot, scope = parts(t)[1], scheme_scope(t)
        named = scope.fill_all(plot.scheme.suspects[stop.suspect])
        right = stop.suspect == plot.culprit
        told = named.guilty if right else named.innocent
        t.emit("conclusion", told, right=right, name=named.name, because=list(stop.because))
        if not right:
            knowledge.tell(t, "echoes.mistaken", culprit=scope.values["culprit"])
            pacing.charge(t, f"{named.name}'s good name")
            t.put(evolve(t.one(Mission), trouble=(*t.one(Mission).trouble, "false accusation")))
            if tally := t.one(Mission).shape.tally:  # It is no longer a case that holds together.
                pacing.shift_tally(t, min(0, tally.good - 1 - t.one(Mission).tally))
    if stop.watch:
        knowledge.tell(t, "echoes.watched" if travels(t) else "echoes.bided")
        pacing.lose_time(t) if time_left(t) > 1 else pacing.shift_tension(t, 1)
        if notice := setting.obstacle.notice:
            notice = setting.scope.fill_all(notice)
            found = Fact(Sort.DETAIL, notice.name, notice.text, Span.SCENE, theme=notice.theme)
        else:
            theme = ways.listed(t, setting.obstacle)[0].theme or Theme.STUDY
            found = Fact(Sort.DETAIL, "the weak point", lasts=Span.SCENE, theme=theme)
        facts.gain(t, found)


def _what_was_missed(t: Turn) -> None:
    (briefing, plot), been = parts(t), {spot.key for spot in t.one(Site).path}
    for number, scene in enumerate(plot.scheme.scenes):
        if scene.missed and routes.own_key(briefing, number) not in been:
            scope = scheme_scope(t)
            missed, place = scope.fill_all(scene.missed), scope.fill(scene.place)
            facts.gain(t, Fact(missed.sort, missed.name, capital(missed.text), place=place))
            pacing.shift_tally(t, -1)


def _odds_on(t: Turn, beat: Beat) -> Iterator[str]:
    """What the story so far stacks against the crew."""
    briefing, mission = parts(t)[0], t.one(Mission)
    if not time_left(t) and mission.deed is not Deed.BOTCHED:
        yield "lockdown" if mission.deed is Deed.DONE else "too late"
    if len(mission.plan) == 1 and (turncoat := cast.present(t, briefing.ally, Stance.TURNED)):
        yield f"{turncoat.short}'s tip-off"
    if beat is Beat.HEART and (opponent := cast.present(t, briefing.opponent)) and opponent.faced:
        yield f"{opponent.short} knows you"
    if beat is Beat.HEART:
        yield from between(t).against_the_deed(t)
    if beat in (Beat.HEART, Beat.GETAWAY, Beat.CLIMAX) and mission.tension >= direction(t).tense:
        yield "tension"


def _twist(t: Turn) -> None:
    if not (mood := pacing.mood(t)):
        return
    scope = knowledge.scope(t, [mood])
    if scope.eligible(contract.table(scope, "twists")):
        drawn = scope.draw("twists")
        twist: Twist = drawn.scope.fill_all(drawn.row.detail)
        t.emit("twist", drawn.text, mod=twist.mod, helps=twist.helps)
        scenes.add_mod(t, Signed(twist.mod, twist.helps), dealt=True, quietly=True)
