"""The commands that roll: /act, /free and /fight."""

from typing import Annotated

from attrs import evolve

from lowband import (
    PLAY,
    Arg,
    Attempt,
    Board,
    GameOptions,
    Mods,
    Refusal,
    Takes,
    Tone,
    Turn,
    director,
    english,
)
from lowband_spacerpunk import aims, fights, sheet, traits
from lowband_spacerpunk.aims import FREE
from lowband_spacerpunk.characters import WAYS_IN, Actor, Character
from lowband_spacerpunk.conflict import Difficulty
from lowband_spacerpunk.fights import Fight
from lowband_spacerpunk.registry import SHEET, plugin
from lowband_spacerpunk.sheet import Obstacle, Sort

_FreeWords = Annotated[str, Arg(choices=lambda _: list(Difficulty), takes=Takes.REST)]


def aimed(attempt: Attempt, target: Obstacle) -> Attempt:
    """The scene's obstacle goes unnamed, since that is what an attempt is at by default."""
    options = {key: value for key, value in attempt.options.items() if key != "against"}
    if target.sort is not Sort.SCENE:
        options["against"] = target.name
    return evolve(attempt, options=options)


def play(t: Turn, attempt: Attempt) -> None:
    against = attempt.options.get("against")
    attempt = aimed(attempt, sheet.named(t, against)) if against else attempt
    if not aims.aim_of(t, attempt).in_scene:
        t.check(attempt)
    elif attempt.stat in fights.TITLES:
        way = fights.way_past(t, attempt)
        director.take(t, way, evolve(attempt, stake=way.stake, harm=way.name))
    else:
        director.improvise(t, attempt)


def _obstacle_and_goal(board: Board, text: str) -> tuple[Obstacle, str]:
    obstacle, goal = sheet.leading(board, text)
    if obstacle:
        return obstacle, goal
    everything, (word, _, rest) = sheet.everything(board), text.partition(" ")
    if not everything:
        raise Refusal(
            "The obstacle sheet is empty. Write one with /obstacle add NAME, or roll /free."
        )
    if obstacle := text and sheet.find(board, text) or None:
        return obstacle, ""
    # One word that names nothing is a slip; several are what the player does in the scene.
    if everything[0].sort is Sort.SCENE and (rest or not text):
        return everything[0], text
    if not text and everything[1:]:
        raise Refusal(f"Say which obstacle: {english.listed(sheet.listing(board)[:12], 'or')}.")
    return (sheet.named(board, word), rest) if text else (everything[0], "")


def conflict_with(who: Character, obstacle: Obstacle, goal: str = "") -> Attempt:
    goal = goal or f"take on {obstacle.spoken_of} with {WAYS_IN[who.role]}"
    return Attempt(who, who.role.value, goal, as_typed=True)


@plugin.command(PLAY, rolls=True, aliases=["a"])
def act(
    t: Turn, actor: Actor, obstacle: sheet.NameThenWords = "", *, mods: Mods, options: GameOptions
) -> None:
    """Take on an obstacle in your role, and roll on your trait. Say how after its name.

    then=OBSTACLE aims the second of two results at another. In the director's scenes the name
    can be left out.
    /act blockade
    /act blockade fly straight through the middle then=chase dice=1
    """
    if against := options.get("against"):
        target, goal = sheet.named(t, against), obstacle
    else:
        target, goal = _obstacle_and_goal(t, obstacle)
    play(t, aimed(evolve(conflict_with(actor, target, goal), mods=mods, options=options), target))


@plugin.command(PLAY, rolls=True)
def free(t: Turn, actor: Actor, what: _FreeWords = "", *, mods: Mods, options: GameOptions) -> None:
    """Try something outside your role, on one d6: easy 2+, normal 4+ or challenging 6.

    With against=OBSTACLE a hit is a Progress and a miss a Block, or with miss=complicate a
    Complicate. In the director's scenes it counts against their obstacle, unless side=yes.
    /free pick the lock
    /free easy talk to the guard against=blockade dice=2
    """
    word, _, rest = what.partition(" ")
    if word.lower() in list(Difficulty):
        what, options = rest, {**options, "difficulty": word}
    attempt = Attempt(actor, FREE, what or "have a go", mods=mods, as_typed=True, options=options)
    play(t, attempt)


@plugin.command(PLAY, rolls=True, alone=True)
def fight(
    t: Turn,
    actor: Actor,
    kind: Fight,
    obstacle: sheet.NameThenWords = "",
    *,
    mods: Mods,
    options: GameOptions,
) -> None:
    """A space battle, gunfight or brawl: a die for each of the crew, in the order that they joined.

    More good results than bad win it. A win resolves the obstacle that you name, or the scene's.
    /fight brawl
    /fight space blockade dice=1,4
    """
    goal = obstacle or f"all hands to the {fights.TITLES[kind]}"
    if (named := sheet.leading(t, obstacle)[0] or sheet.find(t, obstacle)) is not None:
        options = {"against": named.name, **options}
        goal = f"{english.a(fights.TITLES[kind])} over {named.spoken_of}"
    attempt = Attempt(actor, kind.value, goal, mods=mods, as_typed=True, options=options)
    play(t, attempt)


@plugin.command(SHEET)
def odds(t: Turn, actor: Actor, *, mods: Mods) -> None:
    """The odds of a trait roll, a free action and each fight, without rolling.

    /odds
    """
    stats = [actor.role.value, FREE, *map(str, Fight)]
    attempts = (Attempt(actor, stat, "", mods=mods, options={"side": "yes"}) for stat in stats)
    t.show("\n".join(str(t.odds(attempt)) for attempt in attempts), Tone.DICE)
    t.hint(f"{actor.acting.title()}: {traits.in_words(actor.acting)}.")
    director.caveat(t, Attempt(actor, FREE, "", mods=mods, as_typed=True))
