"""The commands for a plain test, and a weapon's rule where there is no foe on the table."""

from typing import Annotated

from attrs import evolve

from lowband import PLAY, Arg, Attempt, GameOptions, Mods, Refusal, Text, Tone, Turn, director
from lowband_shitfuture import attacks, combat, fights, rolls, rounds, skills, tactics
from lowband_shitfuture.attacks import REPEATER
from lowband_shitfuture.characters import Actor, Character
from lowband_shitfuture.registry import TESTS, WORDS, plugin

StatWord = Annotated[str, Arg(choices=lambda _: skills.STATS)]


def _typed(actor: Character, words: str, mods: Mods, options: GameOptions) -> Attempt:
    """The stat may be two words, and easy or hard may stand before or after it."""
    before, words = rolls.leaning(words)
    if not words:
        raise Refusal("Say which attribute or skill, as in /act sneak easy. /skills lists them.")
    first, *others = words.split(maxsplit=2)
    whole = others and skills.exactly(f"{first} {others[0]}")
    stat = whole or skills.named(first)
    after, goal = rolls.leaning(" ".join(others[1:] if whole else others))
    signed = (evolve(m, helps=m.name == "easy") if m.name in ("easy", "hard") else m for m in mods)
    mods = (*before, *after, *signed)
    return Attempt(actor, stat, goal, mods=mods, as_typed=True, options=options)


def _weapon(t: Turn, actor: Character, stat: str) -> str:
    """The weapon whose rule a test of this stat follows, if any."""
    skilled = stat in skills.ATTACKS and actor.value(stat)
    return stat if skilled and not rolls.untestable(t, actor, stat) else ""


def _unaimed(t: Turn, actor: Character, weapon: str, attempt: Attempt) -> None:
    """With no foe on the table, the weapon's rule as far as it goes."""
    fighting, takes_the_turn = fights.raging(t), t.one(fights.Fight).state == "crew_turn"
    if takes_the_turn:
        fights.must_be_up(t, actor)
    if weapon == REPEATER and fighting and fights.RELOADING in actor.effects:
        t.refuse(attacks.unusable(actor, weapon), "another weapon, or /pass")
    if weapon == REPEATER and not rolls.passes(t, attacks.bracing(actor)):
        t.change("weapon", "The heavy repeater is not level, so there is no attack.", weapon=weapon)
        if takes_the_turn:
            rounds.spend(t, actor.id)
    else:
        start = len(t.events)
        director.improvise(t, attempt)
        # The weapon's own test is the first, since a miss at an obstacle may go on to others.
        tests = (event.data["outcome"] for event in t.events[start:] if event.kind == "check")
        hit = next(tests, "") == "success"
        if hit and weapon in WORDS["rolled"]:
            rolls.d6(t, WORDS["rolled"][weapon])
        elif hit and weapon in WORDS["on_a_hit"]:
            t.change("weapon", WORDS["on_a_hit"][weapon], weapon=weapon)
        attacks.expend(t, actor, weapon, counting=fighting)
    if not fights.raging(t):
        t.hint("/attack aims at a foe, with the range and the harm worked out.")


@plugin.command(PLAY, rolls=True, aliases=["a", "test"])
def act(
    t: Turn, actor: Actor, stat: StatWord, goal: Text = "", *, mods: Mods, options: GameOptions
) -> None:
    """Test an attribute or a skill: a d6 at or under its value succeeds.

    After the stat, easy keeps the lower of two dice and hard the higher; so do +mod and -mod.
    hazard=NAME tests Health if you fail. side=yes keeps the roll apart from the director's
    obstacle, and reroll=no saves a reroll. A weapon follows its own rule; /attack aims it.
    /act sneak easy past the toll without waking the dog
    /act body hard jump the gap hazard=long-drop dice=5,2
    """
    attempt = _typed(actor, f"{stat} {goal}", mods, options)
    if tactics.proposed(t, attempt):
        combat.improvised(t, attempt, t.check)
    elif weapon := _weapon(t, actor, attempt.stat):
        _unaimed(t, actor, weapon, attempt)
    else:
        director.improvise(t, attempt)


@plugin.command(TESTS)
def odds(
    t: Turn, actor: Actor, stat: StatWord, goal: Text = "", *, mods: Mods, options: GameOptions
) -> None:
    """The exact odds of an /act, without rolling it.

    /odds sneak hard
    """
    attempt = _typed(actor, f"{stat} {goal}", mods, options)
    found = attacks.odds(t, attempt, _weapon(t, actor, attempt.stat))
    instead = rolls.untestable(t, actor, attempt.stat)
    t.show(f"{instead}\n{found}\nA success is exactly {found.success}.".lstrip(), Tone.DICE)
    director.caveat(t, attempt)
