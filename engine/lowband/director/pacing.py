"""Pacing: the plan of a mission, and the tension, tally and lost time that bend it."""

from collections.abc import Sequence

from attrs import evolve

from lowband.core.board import Board
from lowband.core.charts import Chart, Guard, Move
from lowband.core.errors import Refusal, quoted
from lowband.core.events import Event, Tone
from lowband.core.game import Outcome, Stake, Theme
from lowband.core.names import slug
from lowband.core.turn import Turn
from lowband.core.views import Meter
from lowband.director import contract, memory
from lowband.director.briefing import parts, scheme_scope
from lowband.director.direction import direction
from lowband.director.records import Beat, Briefing, Challenge, Deed, Mission, Price, Site
from lowband.director.status import scenes_left, time_left, under_way
from lowband.story import facts, knowledge, scenes
from lowband.story.facts import Sort, Span
from lowband.story.registry import plugin
from lowband.story.shapes import Shape

__all__ = [
    "abort", "ambush", "charge", "clear", "cut_short", "do_the_deed", "go_round", "hand_over",
    "has_slack", "interrupt", "lose_time", "mood", "regain_time", "score", "set_out", "shape_named",
    "shift_tally", "shift_tension",
]  # fmt: skip

MAX_SCENES = 9
MAX_TENSION = 6
TENSION = {Outcome.SUCCESS: -1, Outcome.COST: 1, Outcome.FAIL: 2}
_IN_HAND = Guard("something to lose", lambda board: not memory.stays_done(board))
DEED = plugin.chart(
    Chart(
        "deed",
        list(map(str, Deed)),
        [Move("do", "before", "done"), Move("botch", "before done", "botched", "", (_IN_HAND,))],
    )
)


def shape_named(t: Turn, name: str) -> Shape:
    scope = knowledge.scope(t)
    rows = [*contract.table(scope, "shapes").rows, *scope.table("core/shapes").rows]
    for row in rows:
        if row.text == name:
            shape: Shape = row.detail
            return shape
    known = ", ".join(dict.fromkeys(row.text for row in rows))
    raise Refusal(f"There is no shape of mission called {quoted(name)}. There are {known}.")


def set_out(t: Turn) -> bool:
    """Begin the briefed mission. False if the director is not running this one."""
    scenes.renumber(t)
    briefing = t.get(Briefing) if t.settings.director else None
    t.emit("set_out", "The crew sets out.", Tone.QUIET, mission=briefing and briefing.title)
    if not briefing:
        return False
    shape = shape_named(t, briefing.shape)
    start = shape.tally.start if shape.tally else 0
    t.put(Mission(t.pick(shape.plans), shape=evolve(shape, plans=(), about=""), tally=start))
    if opening := parts(t)[1].scheme.opening:
        t.emit("narration", scheme_scope(t).fill(opening))
    else:
        knowledge.tell(t, "story.travel")
    if shape.about:
        t.emit("shape", shape.about, Tone.HINT, shape=briefing.shape)
    return True


def has_slack(mission: Mission) -> bool:
    return mission.scenes + len(mission.plan) < MAX_SCENES


def interrupt(t: Turn) -> None:
    """High tension may put one more complication in the way."""
    mission = t.one(Mission)
    either_side = {mission.plan[0], *(spot.beat for spot in t.one(Site).path[-1:])}
    calm = either_side.isdisjoint([Beat.COMPLICATION, Beat.FIREFIGHT])
    may = calm and mission.shape.travels and not mission.interrupted and has_slack(mission)
    if may and t.chance(15 * (mission.tension - 3)):
        t.put(evolve(mission, interrupted=True, plan=(Beat.COMPLICATION, *mission.plan)))
        t.emit(
            "pacing",
            "The tension tells: there is trouble whichever way you go.",
            Tone.CHANGE,
            change="interrupted",
        )


def mood(t: Turn) -> str:
    """Whether the coming scene is altered: for the worse when tense, for the better when calm."""
    if not t.one(Mission).shape.travels:
        return ""  # A twist is written for any place on the way, and not for a scheme's own.
    if t.chance(8 * t.one(Mission).tension):
        return "tense"
    return "calm" if t.chance(15) else ""


def shift_tension(t: Turn, by: int) -> None:
    mission = t.one(Mission)
    tension = max(1, min(MAX_TENSION, mission.tension + by))
    if under_way(t) and tension != mission.tension:
        t.put(evolve(mission, tension=tension))
        t.emit("tension", f"Tension {mission.tension} -> {tension}.", Tone.CHANGE, value=tension)


def score(t: Turn, outcome: Outcome, theme: Theme | None = None) -> None:
    if tally := t.one(Mission).shape.tally:
        shift_tally(t, getattr(tally, outcome.value) + tally.themes.get(str(theme), 0))


def shift_tally(t: Turn, by: int) -> None:
    mission = t.one(Mission)
    if not (tally := mission.shape.tally) or not mission.plan:
        return
    value = max(0, min(tally.size, mission.tally + by))
    if value == mission.tally:
        return
    t.put(evolve(mission, tally=value))
    text = f"{tally.name} {mission.tally} -> {value} of {tally.size}."
    t.emit("tally", text, Tone.CHANGE, value=value)
    if not value and tally.price:
        charge(t, tally.price)
    elif not value and Beat.FIREFIGHT not in (*mission.plan, *(s.beat for s in t.one(Site).path)):
        ambush(t)


def charge(t: Turn, price: str, stake: Stake | None = None) -> None:
    """Note something that keeps a win from being a clean one, if a mission is under way."""
    if (mission := t.get(Mission)) and all(paid.text != price for paid in mission.prices):
        t.put(evolve(mission, prices=(*mission.prices, Price(price, stake))))


def regain_time(t: Turn, sections: int, because: Sequence[str] = ()) -> bool:
    """False if none has been lost, or the deadline has passed."""
    mission, limit = t.one(Mission), direction(t).time
    if not 0 < mission.time < limit:
        return False
    time = t.put(evolve(mission, time=max(0, mission.time - sections))).time
    text = f"Time {mission.time} -> {time} of {limit}."
    t.emit("time", text, Tone.CHANGE, old=mission.time, new=time, size=limit, because=[*because])
    return True


def lose_time(t: Turn) -> bool:
    """Tick the deadline's clock. False once time has stopped mattering."""
    mission, limit = t.one(Mission), direction(t).time
    if not under_way(t) or not time_left(t) or mission.deed is Deed.BOTCHED:
        return False
    for spare in facts.held(t, [Sort.TIME])[:1]:
        facts.spend(t, spare)
        t.emit(
            "time",
            f"That would have cost time, but for {spare.the}.",
            Tone.CHANGE,
            because=[spare.id],
        )
        return True
    mission = t.put(evolve(mission, time=mission.time + 1))
    t.emit(
        "time",
        f"Time {mission.time - 1} -> {mission.time} of {limit}.",
        Tone.CHANGE,
        old=mission.time - 1,
        new=mission.time,
        size=limit,
    )
    if time_left(t):
        return True
    if not mission.shape.travels:
        t.emit(
            "pacing",
            "Your time is up, and the rest will have to be rushed.",
            Tone.CHANGE,
            change="rushed",
        )
        charge(t, "the time you had in hand")
    elif mission.deed is Deed.BEFORE:
        knowledge.tell(t, "story.late")
        botch(t)
    else:
        knowledge.tell(t, "story.lockdown")
        charge(t, "the lockdown")
    return True


def clear(t: Turn) -> None:
    if challenge := t.get(Challenge):
        t.drop(challenge)
        facts.lapse(t, Span.SCENE)
        if scenes.CHART.can(t.one(scenes.Scene).state, "resolve"):
            scenes.fire(t, "resolve")


def _move_deed(t: Turn, trigger: str) -> Mission:
    mission = t.one(Mission)
    if not DEED.can(mission.deed.value, trigger, t):
        return mission
    return t.put(evolve(mission, deed=Deed(DEED.fire(t, mission.deed.value, trigger))))


def do_the_deed(t: Turn) -> None:
    if under_way(t):
        _move_deed(t, "do")


def botch(t: Turn) -> None:
    """The deed will not be done. What is left is getting out."""
    clear(t)
    mission = _move_deed(t, "botch")
    spare = [Beat.APPROACH, Beat.HEART]
    # With nothing left to win, a curveball that is still to come is all that the way home needs.
    spare += [Beat.GETAWAY] * (Beat.COMPLICATION in mission.plan)
    plan = tuple(dict.fromkeys(beat for beat in mission.plan if beat not in spare))
    t.put(evolve(mission, plan=plan, interrupted=True))
    if plan:
        t.emit("pacing", "The job is lost. You still have to get home.", Tone.CHANGE, change="lost")


def go_round(t: Turn, challenge: Challenge) -> None:
    if challenge.beat is Beat.HEART:
        knowledge.tell(t, "story.abandon" if t.one(Mission).shape.travels else "story.leave")
        botch(t)
    elif challenge.beat is Beat.CLIMAX and memory.stays_done(t) and direction(t).last_stand:
        knowledge.tell(t, "story.cornered")
        t.put(evolve(t.one(Mission), routed=True))
    elif challenge.beat is Beat.CLIMAX and memory.stays_done(t):
        knowledge.tell(t, "story.hounded")
        charge(t, "a clean getaway")
    elif challenge.beat is Beat.CLIMAX:
        knowledge.tell(t, "story.cornered")
        botch(t)
    elif challenge.beat is Beat.FIREFIGHT:
        knowledge.tell(t, "story.overrun")
        lose_time(t)
    else:
        knowledge.tell(t, "story.detour" if t.one(Mission).shape.travels else "story.leave")
        lose_time(t)


def abort(t: Turn) -> None:
    """Cut the crew's losses: only the way out is left, if the mission has one."""
    clear(t)
    mission = _move_deed(t, "botch") if t.one(Mission).deed is Deed.BEFORE else t.one(Mission)
    t.put(evolve(mission, plan=(Beat.CLIMAX,) * mission.shape.travels, interrupted=True))


def cut_short(t: Turn) -> None:
    """No more scenes: the next /next is the ending."""
    t.put(evolve(t.one(Mission), plan=()))


def ambush(t: Turn) -> None:
    """The opposition has found the crew. The next scene is a firefight, if there is room."""
    charge(t, "your cover")
    mission = t.one(Mission)
    if not mission.shape.travels:
        t.put(evolve(mission, trouble=(*mission.trouble, "forewarned")))
        t.emit(
            "pacing",
            "The other side knows what you are about, and is ready.",
            Tone.CHANGE,
            change="forewarned",
        )
    elif mission.plan and Beat.FIREFIGHT in (
        mission.plan[0],
        *(s.beat for s in t.one(Site).path[-1:]),
    ):
        t.put(evolve(mission, trouble=(*mission.trouble, "pursuit")))  # One fight at a time.
        t.emit("pacing", "More of them are on the way.", Tone.CHANGE, change="pursued")
    elif scenes_left(t) and has_slack(mission):
        t.put(evolve(mission, plan=(Beat.FIREFIGHT, *mission.plan)))
        knowledge.tell(t, "story.struck")
    else:
        knowledge.tell(t, "story.traced")


def hand_over(t: Turn) -> None:
    """Leave the rest of this mission to a person."""
    if mission := t.get(Mission):
        clear(t)
        t.drop(mission)
        t.drop(Site())


@plugin.on("setting")
def _switched_off(t: Turn, event: Event) -> None:
    if not t.settings.director:
        hand_over(t)


@plugin.meters
def _meters(board: Board) -> dict[str, Meter]:
    if not (mission := board.get(Mission)):
        return {}
    time, limit, tension = mission.time, direction(board).time, mission.tension
    tense = "high" if tension >= direction(board).tense else "low"
    found = {
        "time": Meter(
            time, limit, "up" if time == limit else "running", f"Time {time}/{limit}", "clock"
        ),
        "tension": Meter(tension, MAX_TENSION, tense, f"Tension {tension}", "pressure"),
    }
    if tally := mission.shape.tally:
        shown = f"{tally.name} {mission.tally}/{tally.size}"
        found[slug(tally.name)] = Meter(mission.tally, tally.size, "running", shown, "track")
    return found
