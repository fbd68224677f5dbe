"""Taking on an obstacle, and what each outcome does."""

from typing import Any

from attrs import evolve

from lowband.core.arguments import GameOptions, Mods
from lowband.core.board import Board
from lowband.core.errors import Refusal
from lowband.core.events import Event, Tone
from lowband.core.game import Attempt, Outcome, Signed, Stake, percent
from lowband.core.turn import Turn
from lowband.director import approaches, consequences, ideas, pacing, stakes, ways
from lowband.director.between import between
from lowband.director.direction import Headway, direction
from lowband.director.ideas import Intent
from lowband.director.ideas.attempts import staking
from lowband.director.records import Beat, Challenge, Way
from lowband.director.status import busy, standing, under_way
from lowband.story import crew, knowledge, scenes, threads
from lowband.story.checks import is_aside
from lowband.story.registry import MISSION, PLAY, plugin
from lowband.story.shapes import Approach

__all__ = [
    "assist",
    "caveat",
    "choose",
    "get_past",
    "give_up",
    "improvise",
    "offer",
    "overcome",
    "settle",
    "take",
    "with_scene_stakes",
]

_HELPED = {Beat.HEART: "You finish what you came to do.", Beat.CLIMAX: "You get clear away."}


@plugin.command(PLAY, rolls=True)
def choose(
    t: Turn, number: int, *, as_: crew.Named | None = None, mods: Mods, options: GameOptions
) -> None:
    """Take a numbered approach. Typing the number alone does the same.

    /choose 1
    /choose 2 +rope dice=5,2,3
    """
    # Of several, the first decides it. The rest go the same way, each for their own stakes.
    before = t.before if t.follows else t
    challenge = standing(before)
    if not challenge or not 1 <= number <= len(challenge.approaches):
        raise Refusal(f"There is no approach {number} on offer. /look shows where things stand.")
    if first := busy(t):
        raise Refusal(first)
    way = challenge.approaches[number - 1]
    attempt = approaches.attempt_at(before, way, as_ or crew.acting(t))
    attempt = evolve(attempt, mods=mods, options=options)
    if t.follows:
        _follow(t, attempt)
    else:
        take(t, way, attempt if as_ else approaches.volunteered(t, attempt))


def _follow(t: Turn, attempt: Attempt) -> Outcome:
    return _aside(t, evolve(attempt, way=0).with_options(side="yes"))


def take(t: Turn, way: Way, attempt: Attempt) -> Outcome | None:
    """Roll a way past and tell it: a listed one or an idea, by the same path."""
    attempt = evolve(attempt, failure=way.fail)
    outcome = t.check(attempt) if way.spends else direction(t).take_on(t, attempt)
    if isinstance(outcome, Outcome):
        t.emit(
            "outcome", getattr(way, outcome.value), outcome=outcome.value, because=[*way.because]
        )
        _settle(t, outcome, attempt, way)
        return outcome
    if outcome:
        _headway(t, outcome, attempt, way)
    return None


def _headway(t: Turn, headway: Headway, attempt: Attempt, way: Way) -> None:
    if challenge := standing(t):
        fresh = way.progress and way.do not in challenge.told
        thing = challenge.thing()
        told = way.progress if fresh else ways.line(t, "effects.headway", thing)
        t.emit("progress", told, goal=way.do)
        t.put(evolve(challenge, told=(*challenge.told, way.do) if fresh else challenge.told))
    if (challenge := standing(t)) and not (way.bold or challenge.softened):
        # Or a safe way could do the work, and a bold one take the gain with its last roll.
        t.put(evolve(challenge, softened=True))
        approaches.weigh(t)
    if headway.costly:
        stake = attempt.stake or Stake.STRIKE
        knowledge.tell(t, "effects.dear", [stake])
        stakes.lose(t, evolve(attempt, stake=stake))


def with_scene_stakes(board: Board, attempt: Attempt) -> Attempt:
    """Stakes for an attempt that names none, and is no way past an obstacle."""
    if busy(board):
        return evolve(attempt, risk="the turn is wasted")
    return evolve(attempt, risk="you are noticed" if standing(board) else "things get worse")


def _aside(t: Turn, attempt: Attempt) -> Outcome:
    result = t.check(attempt)
    if attempt.stake and result is not Outcome.SUCCESS:
        direction(t).suffer(t, attempt)
    return result


def caveat(t: Turn, attempt: Attempt) -> None:
    """Say how a roll that is made as typed differs from what the obstacle's list shows."""
    if not (attempt.as_typed and standing(t)) or busy(t) or is_aside(t.game.staked(attempt)):
        return
    typed = {str(mod) for mod in attempt.mods}
    if left_out := [mod for mod in approaches.everywhere(t) if str(mod) not in typed]:
        t.hint(f"As typed, so without {scenes.signed(left_out)}, which a number or @ would add.")
    way = ideas.read(t, attempt.goal).listed if attempt.goal else None
    if way and (odds := approaches.offers(t).get(number := approaches.number_of(t, way))):
        gain = f", and can win {way.gain.name}" if way.bold and way.gain else ""
        if gain or odds.as_data() != t.odds(attempt).as_data():
            t.hint(f"By its number, way {number} is clean {percent(odds.success)}{gain}.")


def improvise(t: Turn, attempt: Attempt) -> Outcome:
    """Roll a typed attempt. An attempt at the obstacle counts against it, unless `side=yes`."""
    attempt = t.game.staked(attempt)
    if t.follows and standing(t.before) and not busy(t):
        return _follow(t, attempt)
    if not standing(t) or busy(t) or is_aside(attempt):
        return _aside(t, attempt)
    (goal, risk), reading = attempt.goal_and_stakes, ideas.read(t, attempt.goal)
    if reading.intent in (Intent.LOOK, Intent.ASK, Intent.IDLE, Intent.ASIDE):
        result = _aside(t, evolve(attempt, options={**attempt.options, "side": "yes"}))
        if result is not Outcome.FAIL and reading.intent in (Intent.LOOK, Intent.ASK):
            ideas.answer(t, reading, None, attempt.goal)
        elif standing(t):
            t.show(f"That does not get you past {ideas.things(t)[0].name}.", Tone.HINT)
        return result
    caveat(t, attempt)
    stake = attempt.stake or (Stake.STRIKE if risk else None)
    if reading.intent is Intent.ATTEMPT and not (reading.listed and reading.listed.spends):
        # A gain is only won where it was on offer before the roll, and on the list's terms.
        way = ideas.way_for(t, goal, reading, stake)
        way = way if reading.listed and not attempt.as_typed else evolve(way, bold=False)
        attempt = evolve(attempt, way=approaches.number_of(t, reading.listed))
    else:
        themes = [theme for theme, stat in t.game.themes.items() if stat == attempt.stat]
        themes = [reading.act.theme] if reading.act and reading.act.theme else themes
        way = ways.general(t, reading.target or ideas.things(t)[0], themes)
    way = staking(t, way, stake or way.stake, risk, attempt.harm)
    return take(t, way, evolve(attempt, stake=way.stake, harm=way.name)) or Outcome.SUCCESS


def settle(t: Turn, outcome: Outcome, attempt: Attempt, number: int = 0) -> None:
    """An outcome that the game has told itself, of the approach with this number if any."""
    challenge = standing(t)
    listed = challenge.approaches[number - 1 : number] if challenge and number else ()
    _settle(t, outcome, attempt, next(iter(listed), None))


def _settle(t: Turn, outcome: Outcome, attempt: Attempt, way: Way | None) -> None:
    if not (challenge := standing(t)):
        return
    if outcome is Outcome.FAIL:
        t.put(evolve(challenge, failures=challenge.failures + 1, thread=""))
        pacing.score(t, outcome)
    else:
        overcome(t, way, outcome)
    if way:
        consequences.of_trying(t, challenge, way, outcome)
    if outcome is not Outcome.SUCCESS:
        stakes.lose(t, attempt)
        if challenge.thread:
            threads.open_thread(t, challenge.thread, "loose")
    if not t.game.crew(t):  # The stake was the last of them.
        return
    pacing.shift_tension(t, pacing.TENSION[outcome])
    if outcome is Outcome.FAIL and (still := standing(t)):
        if still.failures >= direction(t).patience or between(t).allows_one_try(t):
            give_up(t)
        elif attempt.stake is not Stake.CLOCK:
            pacing.lose_time(t)  # Trying again is never free.
    if outcome is Outcome.FAIL and (still := standing(t)):
        _worsen(t, still, way)
    direction(t).settled(t, attempt, outcome, challenge)


def _worsen(t: Turn, challenge: Challenge, failed: Way | None) -> None:
    """A failure changes the situation: the way that failed is shut, and another opens."""
    thing, offered = challenge.thing(), list(challenge.approaches)
    told = challenge.worse or ways.line(t, "effects.worse", thing)
    new = challenge.fallback or ways.general(t, thing, ways.unlike(t, offered))
    at = next((n for n, way in enumerate(offered) if failed and ways.same(way, failed.do)), None)
    if at is not None:
        offered[at] = new
    elif len(offered) <= ways.WAYS:
        offered.append(new)
    else:
        offered[0] = new
    # What was written for this obstacle beats a general way, so the next failure reopens it.
    shut = challenge.approaches[at] if challenge.fallback and at is not None else None
    shut = shut and evolve(shut, fail=ways.line(t, "effects.twice", thing))
    changed = evolve(challenge, approaches=tuple(offered), worse="", fallback=shut)
    t.put(evolve(changed, text=f"{challenge.text} {told}"))
    t.emit("worse", told, ways=[each.do for each in offered])
    approaches.weigh(t)


def offer(t: Turn, approach: Approach) -> None:
    """One more way past the obstacle that stands."""
    if challenge := standing(t):
        t.put(evolve(challenge, approaches=(*challenge.approaches, ways.playable(t, approach))))


def overcome(t: Turn, way: Way | None = None, outcome: Outcome = Outcome.SUCCESS) -> None:
    """The obstacle is dealt with, by whatever means."""
    if not (challenge := standing(t)):
        return
    pacing.clear(t)
    consequences.of_passing(t, challenge, way)
    pacing.score(t, outcome, way.theme if way else None)
    if challenge.beat is Beat.HEART:
        pacing.do_the_deed(t)


def get_past(t: Turn, told: str, way: Way | None = None, **data: Any) -> None:
    """Tell a success that took no roll, and overcome the obstacle by it."""
    t.emit("outcome", told, outcome=Outcome.SUCCESS.value, **data)
    overcome(t, way)


def give_up(t: Turn) -> None:
    """The way past was not found: go round it, or lose what it guarded."""
    challenge = standing(t)
    assert challenge
    pacing.clear(t)
    consequences.of_turning_back(t, challenge)
    if under_way(t):
        pacing.go_round(t, challenge)


def assist(t: Turn, tool: str, clears: bool) -> None:
    """Outside help, which clears the obstacle or else is a mod on the scene."""
    if not (challenge := standing(t)):
        return
    if clears:
        told = ways.line(t, "effects.helped", challenge.thing())
        then = _HELPED.get(challenge.beat, "")
        get_past(t, f"{told} {then}".strip() or "That does it.")
    else:
        scenes.add_mod(t, Signed(tool, True))


@plugin.on("scene")
def _no_montage_at_an_obstacle(t: Turn, event: Event) -> None:
    if standing(t) and t.one(scenes.Scene).state == "montage":
        raise Refusal("A montage has no rolls, and an obstacle is in the way. Get past it first.")


@plugin.command(MISSION)
def clear(t: Turn) -> None:
    """Declare the obstacle dealt with in the story, with no roll and no cost.

    /clear
    """
    if not standing(t):
        raise Refusal("No obstacle stands in the way. /next moves on.")
    t.emit("outcome", "Dealt with in the story. The way is clear.", Tone.CHANGE, outcome="success")
    overcome(t)
