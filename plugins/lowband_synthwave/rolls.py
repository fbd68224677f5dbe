"""Playing a test. Only players roll, and often not even they."""

import re
from collections.abc import Iterator
from typing import Annotated

from attrs import evolve

from lowband import (
    D6,
    PLAY,
    Arg,
    Attempt,
    Board,
    GameOptions,
    Mods,
    Odds,
    Outcome,
    Refusal,
    Takes,
    Text,
    Tone,
    Turn,
    announce,
    checks,
    crew,
    director,
    english,
    names,
    read_lexicon,
    scenes,
    wording,
)
from lowband_synthwave import beats, combos, payoffs, showdown
from lowband_synthwave.combos import COMBOS, ROLLS, Combo
from lowband_synthwave.foes import Use
from lowband_synthwave.heroes import Actor, Crewmate, Session, Stat, in_play
from lowband_synthwave.registry import GROOVE, WORDS, plugin
from lowband_synthwave.targets import Test, opposition, planned

_SOCIAL = read_lexicon("lowband_oracles", "synthwave/lexicon/uses.toml")["social"].split()
_TALK = re.compile(rf"(?:(?:i|we|try|to|just)\s+)*(?:{'|'.join(_SOCIAL)})\b", re.IGNORECASE)
_USES = {theme: use for use in Use for theme in WORDS["uses"][use]}


def check(t: Turn, attempt: Attempt) -> Outcome:
    test, use = planned(t, attempt), _use(t, attempt)
    if test.fault:
        raise Refusal(test.fault)
    if not test.hero.hearts:
        t.refuse(f"{test.hero.name} is knocked out until the showdown ends.", "as= another hero")
    if test.combo and not test.foe.id and t.settings.director:  # Or Beats would be had for nothing.
        beats.role_play(t, "A combo with no foe is role-play, and this scene has had that.")
    if test.target:
        scenes.before_roll(t)
    announce(t, attempt, test.odds)
    if test.lent:
        lent = f"lends {test.hero.name} {english.counted(test.lent, 'Beat')}"
        text = f"The crowd starts clapping, and {lent}."
        t.change("crowd", text, name=test.hero.name, beats=test.lent)
        director.charge(t, "an encore for the crowd")
    total, shown = _roll(t, test) if test.target else (None, "No roll")
    success = total is None or total >= (test.target or 0)
    outcome = Outcome.SUCCESS if success else Outcome.FAIL
    checks.report(
        t,
        attempt,
        Odds("", test.chances[0]),
        outcome,
        wording.lines(wording.working(test.matchup), shown),
        verdict="success, by a whisker" * bool(total and total == test.target and test.can_scrape),
        target=test.target,
        total=total,
        stat=test.stat.value,
        goal=attempt.goal_and_stakes[0],
        combo=test.combo.name if test.combo else None,
        beats=test.beats,
        rhythm=test.rhythm,
    )
    if foe := showdown.now(t, test.foe):
        seen = dict.fromkeys([*foe.seen, *([test.combo.name] if test.combo else [])])
        trick = [attempt.goal] if success and foe.directed and attempt.goal else []
        t.put(evolve(foe, seen=tuple(seen), tricks=(*foe.tricks, *trick)))
    if success:
        _narrate(t, test, use)
        payoffs.landed(t, test, use or Use.FIGHT)
    else:
        payoffs.missed(t, test)
    if test.offered and not test.target and "beats" in attempt.options:
        t.hint("With no roll to add to, no Beat is spent.")
    elif not test.chances[0]:
        way = "as in beats=1" if test.hero.beats else "and role-play with /beat earns one"
        t.hint(f"A target of {test.target} takes Beats: each adds a d6, {way}.")
    return outcome


def _roll(t: Turn, test: Test) -> tuple[int, str]:
    faces = t.throw(test.pool.thrown, D6, f"target {test.target}")
    t.keep(faces, *sorted(faces)[bool(test.pool.spare) :])
    total = test.pool.total(faces) + sum(test.bonuses.values())
    if test.hype:
        t.put(evolve(t.one(Session), hype=0))
    added = [f"+{n} {name}" for name, n in test.bonuses.items()]
    return total, wording.line(test.pool.shown(faces), *added, f"= {total}, needs {test.target}")


def _use(board: Board, attempt: Attempt) -> Use | None:
    """None for a way past that is neither blows nor words, such as picking a lock."""
    if typed := attempt.options.get("use"):
        return names.match(typed, Use, "use")
    foe, obstacle = opposition(board, attempt), director.standing(board)
    if obstacle and foe.directed and (way := director.way_of(board, attempt)):
        use, listens = _USES.get(way.theme), obstacle.thing(way.on).kind in ("person", "crowd")
        return use if listens or use is Use.FIGHT else None
    if foe.directed and not attempt.as_typed and "combo" not in attempt.options:
        return None  # A player's own idea is told in their words, which a combo's would cross.
    return foe.use or (Use.SOCIAL if _TALK.match(attempt.goal) else Use.FIGHT)


def _narrate(t: Turn, test: Test, use: Use | None) -> None:
    """The director tells how its own obstacle ends, and no use of a combo twice in a mission."""
    if test.can_scrape or not (test.combo and use):
        return
    session, key = t.one(Session), f"{test.combo.name} {use}"
    if test.foe.directed:
        if key in session.described:
            return
        t.put(evolve(session, described=(*session.described, key)))
    told = test.combo.social if use is Use.SOCIAL else test.combo.fighting
    text = f"{test.combo.name.upper()}! {test.hero.name} {told}"
    t.emit("combo", text, name=test.hero.name, combo=test.combo.name, use=use.value)


def best(board: Board, attempts: Iterator[Attempt]) -> Attempt:
    """The most appealing of these. The hero in the spotlight wins a tie."""
    actor = crew.acting(board).id

    def rank(attempt: Attempt) -> tuple[bool, bool, float, bool]:
        adjusted = board.adjusted(attempt)
        legal, worth = planned(board, adjusted).appeal
        return legal, bool(adjusted.automatic), worth, attempt.actor.id == actor

    return max(attempts, key=rank)


def _play(t: Turn, attempt: Attempt) -> None:
    if director.standing(t):
        director.improvise(t, attempt)
    else:
        t.check(attempt)


@plugin.command(PLAY, rolls=True, aliases=["a"])
def act(
    t: Turn, actor: Actor, stat: Stat, goal: Text = "", *, mods: Mods, options: GameOptions
) -> None:
    """Test a stat against vs=LEVEL/STAT or a foe. With neither, it is against 4/4.

    beats=N spends Beats for more dice, and combo=NAME plays a combo. Each +mod counts the
    opposition a level lower and each -mod a level higher. use=social or use=fight says how a combo
    is told, and side=yes keeps the test apart from any foe.
    /act volume vs=5/4 throw a full bin at the ninja
    /act core combo=pep-talk beats=1 vs=6/5 -rain dice=4,3
    """
    _play(t, Attempt(actor, stat, goal, mods=mods, as_typed=True, options=options))


def _combo_and_goal(board: Board, text: str) -> tuple[Combo, str]:
    """A combo's whole name, of however many words, or else one word that begins it."""
    for name in COMBOS:
        words = r"[\s_-]+".join(names.fold(name).split())
        if found := re.match(rf'["“]?{words}\b["”]?[\s,:]*', text, re.IGNORECASE):
            return COMBOS[name], text[found.end() :]
    word, _, goal = text.partition(" ")
    return combos.named(names.find(word, _crews_combos(board)) or word), goal.strip()


def _crews_combos(board: Board) -> list[str]:
    return [combo.name for hero in in_play(board) for combo in combos.known(hero)]


@plugin.command(GROOVE, rolls=True, aliases=["c"])
def combo(
    t: Turn,
    name: Annotated[tuple[Combo, str], Arg(_combo_and_goal, _crews_combos, Takes.REST)],
    *,
    as_: Crewmate | None = None,
    mods: Mods,
    options: GameOptions,
) -> None:
    """Play a combo, with any goal after its name. It always rolls, and a success earns a Beat.

    It goes to the best hero who knows it, and takes the options of /act. Against the director's
    obstacle it spends a Beat unless you say beats=0.
    /combo power chord vs=5/4 beats=1
    /combo pep-talk talk the bouncer round
    """
    move, goal = name
    if "combo" in options:
        raise Refusal("Name the combo once, as in /combo power chord.")
    crew.acting(t)
    heroes = [as_] if as_ else [hero for hero in in_play(t) if move in combos.known(hero)]
    if not heroes:
        raise Refusal(f"Nobody in the crew knows {move.name}. /combos lists the ones they do.")
    options = {**options, "combo": move.name}
    # It is no way round what hinders at an obstacle.
    against = t.one(scenes.Scene).dealt if director.standing(t) else ()
    ways = (
        Attempt(hero, stat, goal, mods=mods, options=options, against=against)
        for hero in [hero for hero in heroes if hero.hearts] or heroes
        for stat in ROLLS[move.name]
    )
    attempt = best(t, ways)
    unstaked = opposition(t, attempt).directed and not attempt.goal_and_stakes[1]
    _play(t, director.with_scene_stakes(t, attempt) if unstaked else attempt)


@plugin.command(GROOVE)
def odds(
    t: Turn, actor: Actor, stat: Stat, goal: Text = "", *, mods: Mods, options: GameOptions
) -> None:
    """The target number and exact odds of an /act, without rolling it.

    /odds volume vs=5/4
    """
    attempt = Attempt(actor, stat, goal, mods=mods, as_typed=True, options=options)
    test, found = planned(t, t.adjusted(attempt)), t.odds(attempt)
    if test.fault:
        raise Refusal(test.fault)
    t.show(f"{found}\n{test.matchup}. Succeeds exactly {1 - found.fail} of the time.", Tone.DICE)
    director.caveat(t, attempt)
