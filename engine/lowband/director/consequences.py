"""What an attempt leaves behind: its gain, its mark, the deed, and a memory for next time."""

from lowband.core.game import Outcome, Stake
from lowband.core.turn import Turn
from lowband.director import pacing, ways
from lowband.director.records import Briefing, Challenge, Past, Way
from lowband.director.status import scenes_left, under_way
from lowband.story import facts, knowledge
from lowband.story.facts import Fact, Sort, Span
from lowband.story.shapes import Effect
from lowband.story.themes import CARRIED

__all__ = ["apply", "of_passing", "of_trying", "of_turning_back"]


def apply(t: Turn, effect: Effect, place: str = "") -> Fact:
    """A row's effect. What is won in the last scene is taken home, for the next mission."""
    home = under_way(t) and not scenes_left(t) and effect.sort in CARRIED
    lasts = Span.NEXT if home else Span.MISSION
    fact = facts.gain(t, Fact(effect.sort, effect.name, effect.text, lasts, place))
    if effect.sort is Sort.TIME and pacing.regain_time(t, 1, because=(fact.id,)):
        facts.spend(t, fact)
    return fact


def _remember(t: Turn, challenge: Challenge, deed: Fact, way: str, passed: bool) -> None:
    if challenge.key and (briefing := t.get(Briefing)):
        t.put(Past(deed.id, deed.name, briefing.title, way, passed, id=challenge.key))


def of_passing(t: Turn, challenge: Challenge, way: Way | None) -> None:
    did = way.did if way and way.did else f"got past {challenge.thing().name}"
    deed = Fact(
        Sort.DEED, did, place=challenge.place, theme=way.theme if way and not way.spends else None
    )
    _remember(t, challenge, facts.gain(t, deed, quietly=True), way.do if way else "", True)
    for fact in (t.get(Fact, echo.fact) for echo in challenge.echoes):
        if fact and fact.sort is Sort.GRUDGE and not (way and way.on == fact.the):
            knowledge.tell(t, "echoes.shaken", fact=fact.the)
    for effect in (challenge.yields, way.gain if way and way.bold else None):
        if effect:
            apply(t, effect, challenge.place)


def of_turning_back(t: Turn, challenge: Challenge) -> None:
    name = f"were turned back by {challenge.thing().name}"
    setback = Fact(Sort.SETBACK, name, place=challenge.place)
    _remember(t, challenge, facts.gain(t, setback, quietly=True), "", False)


def of_trying(t: Turn, challenge: Challenge, way: Way, outcome: Outcome) -> None:
    if used := t.get(Fact, way.spends):
        facts.spend(t, used)
    if outcome is Outcome.SUCCESS or way.spends or not scenes_left(t):
        return
    mark = way.mark
    if not mark and way.stake is Stake.STRIKE:
        mark = ways.effect(t, "effects.mark", challenge.thing(way.on))
    if mark and all(fact.name != mark.name for fact in t.all(Fact)):
        apply(t, mark, challenge.place)
