"""The action roll: bright dice, dark dice, overclocking and reputation."""

import re

from attrs import evolve, frozen

from lowband import (
    D6,
    PLAY,
    Attempt,
    Board,
    Event,
    GameOptions,
    Mods,
    Outcome,
    Record,
    Stake,
    Text,
    Tone,
    Turn,
    announce,
    checks,
    director,
    names,
    scenes,
    wording,
)
from lowband_radiopunk import overclocking, reputations
from lowband_radiopunk.characters import Actor, Stat
from lowband_radiopunk.mods import is_serious
from lowband_radiopunk.pool import gather, outcome_of, overclocked
from lowband_radiopunk.registry import ROLLS, WORDS, plugin

_WOUNDING = re.compile(rf"\b({'|'.join(WORDS['wounding'])})\b")


@frozen
class Failures(Record):
    """Goals that failed in this scene, and whose consequences nobody has told yet."""

    KIND = "radiopunk.failures"

    scene: int = 0
    goals: tuple[str, ...] = ()


def _untold(board: Board) -> tuple[str, ...]:
    failures = board.one(Failures)
    return failures.goals if failures.scene == board.one(scenes.Scene).serial else ()


def _key(goal: str) -> str:
    return names.fold(goal).strip(" .!")


def check(t: Turn, attempt: Attempt) -> Outcome:
    pool = gather(t, attempt)
    goal, stakes = attempt.goal_and_stakes
    if _key(goal) in _untold(t):
        t.refuse(
            "That goal has failed, and the result stands.",
            "telling what the failure cost, another goal, or a new scene",
        )
    scenes.before_roll(t)
    announce(t, attempt, pool.odds)
    t.keep(bright := t.throw(pool.bright, D6, "bright"), high := max(bright))
    t.keep(dark := t.throw(pool.dark, D6, "dark"), low := min(dark))
    total, lifted = high + low + pool.value, None
    shown: list[str] = ["bright " + checks.shown(bright, high), "dark " + checks.shown(dark, low)]
    if pool.staked:
        (extra,) = t.throw(1, D6, "overclock")
        lifted = overclocked(high, low, extra, pool.value)
        shown.append(f"extra [{extra}] for the {min(high, low)}" if lifted else f"extra {extra}")
        t.keep([extra], *([extra] if lifted else []))
        total = lifted or total
    outcome = outcome_of(total)
    against_odds = pool.dark > pool.bright + bool(pool.staked) and outcome is not Outcome.FAIL
    shown.append(f"+{pool.value} {pool.stat.title()} = {total}")
    text = wording.roll(*shown, verdict=checks.VERDICTS[outcome])
    t.emit(
        "check",
        wording.lines(text, "More dark dice than bright: that earns a name." * against_odds),
        Tone.DICE,
        outcome=outcome.value,
        actor=pool.character.name,
        odds=pool.odds.as_data(),
        total=total,
        against_odds=against_odds,
        stat=pool.stat.value,
        goal=goal,
        stakes=stakes,
        bright=bright,
        dark=dark,
        opposing=list(range(len(bright), len(bright) + len(dark))),
    )
    if lifted:
        overclocking.burn(t, pool)
    if against_odds:
        reputations.earn(t, attempt)
    return outcome


def staked(attempt: Attempt) -> Attempt:
    is_serious("", attempt.options.get("severity"))  # A mistyped one is refused before the dice.
    if wound := attempt.options.get("wound"):
        return evolve(attempt, stake=Stake.WOUND, harm=names.new_name(wound.replace("-", " ")))
    if not (attempt.as_typed or attempt.stake) and _WOUNDING.search(attempt.goal_and_stakes[1]):
        return evolve(attempt, stake=Stake.WOUND, harm="flesh wound")
    return attempt


@plugin.after
def _a_result_is_final(t: Turn) -> None:
    untold = _untold(t)
    for event in t.events:
        if event.kind in ("story", "outcome", "wound", "strike"):
            untold = ()
        elif is_action(event) and event.data["outcome"] == Outcome.FAIL and event.data["goal"]:
            untold = (*untold[-20:], _key(event.data["goal"]))
    if untold != _untold(t):
        t.put(Failures(t.one(scenes.Scene).serial, untold))


def is_action(event: Event) -> bool:
    return event.kind == "check" and "bright" in event.data


@plugin.command(PLAY, rolls=True, aliases=["a"])
def act(
    t: Turn, actor: Actor, stat: Stat, goal: Text = "", *, mods: Mods, options: GameOptions
) -> None:
    """Roll a stat for a goal. What follows "without", "before" or "while" is the stakes.

    Each +mod is a bright die and each -mod a dark one; typed dice go bright, dark, then extra.
    overclock=MOD stakes a mod for an extra die. wound=NAME puts a wound at stake and adds armour;
    severity= is light or serious, enemies=N are firing, and ap=N of their shots pierce. rep=NAME
    names a reputation if you earn one. side=yes keeps the roll apart from the director's obstacle.
    /act tech +schematics -guard open the lock without tripping the alarm
    /act reflex run for the lift wound=shot-in-the-leg enemies=2 dice=5,2,3,1
    """
    director.improvise(t, Attempt(actor, stat, goal, mods=mods, as_typed=True, options=options))


@plugin.command(ROLLS)
def odds(
    t: Turn, actor: Actor, stat: Stat, goal: Text = "", *, mods: Mods, options: GameOptions
) -> None:
    """The exact odds of an /act, without rolling it.

    /odds tech +schematics -guard
    """
    attempt = Attempt(actor, stat, goal, mods=mods, as_typed=True, options=options)
    checks.show_odds(t, attempt)
    director.caveat(t, attempt)
