"""`@ what I try`: a roll proposed from plain words, for the player to confirm or change."""

import re
from itertools import islice
from typing import Any, Self

from attrs import asdict, evolve, frozen

from lowband.core import wording
from lowband.core.answers import option_meant
from lowband.core.arguments import GameOptions, Mods, Text
from lowband.core.board import Board
from lowband.core.english import sentence
from lowband.core.errors import Refusal
from lowband.core.events import Tone
from lowband.core.game import Attempt, Member, Odds, Signed, Stake
from lowband.core.names import find, fold, match
from lowband.core.pieces import take_apart
from lowband.core.tape import Entry, Question, Tape
from lowband.core.turn import Turn
from lowband.core.wording import Part
from lowband.director import approaches, ideas, talk
from lowband.director.direction import direction, label
from lowband.director.ideas import Intent, Reading
from lowband.director.ideas.attempts import staking
from lowband.director.obstacles import improvise, take, with_scene_stakes
from lowband.director.records import Way
from lowband.director.status import busy, standing
from lowband.story import acts, crew, lexicon, scenes
from lowband.story.actors import actor_in, mods_named, own_mods
from lowband.story.checks import is_aside
from lowband.story.registry import PLAY, plugin
from lowband.story.retelling import main_clause_first

__all__ = ["Advice", "announce", "legal_stats", "own_mods"]

_ADVISED = "advised "  # and then a field of Advice, on the tape


@frozen
class Advice:
    """A model's reading of an idea. It decides nothing: what is not there is left out."""

    stat: str = ""
    mods: tuple[str, ...] = ()
    stakes: str = ""
    intent: str = ""  # one of ideas.Intent
    act: str = ""  # one of ideas.acts()
    target: str = ""  # one of ideas.things(board)
    means: str = ""  # a held fact

    def entries(self) -> list[Entry]:
        """To start the turn's tape with, which no typed line can do."""
        given = [(key, value) for key, value in asdict(self).items() if key != "mods" and value]
        return [
            [_ADVISED + key, value] for key, value in (*given, *(("mods", m) for m in self.mods))
        ]

    @classmethod
    def on(cls, tape: Tape) -> Self:
        given = tape.opening(_ADVISED)
        mods = tuple(value for key, value in given if key == "mods")
        return cls(mods=mods, **{key: value for key, value in given if key != "mods"})


def announce(t: Turn, attempt: Attempt, odds: Odds) -> None:
    """The goal, the stakes and the odds, which come before the dice in every game."""
    goal, stakes = attempt.goal_and_stakes
    said = [sentence(goal)] if goal else []
    said += [Part.FRAME.of("Stakes: ") + Part.ASIDE.of(f"{stakes}.")] if stakes else []
    if attempt.stake is Stake.WOUND and attempt.harm and not attempt.risk:
        said.append(Part.ASIDE.of(f"The wound at stake: {attempt.harm}."))
    told = wording.lines(wording.line(*said), wording.working(str(odds)))
    text = wording.led(attempt.actor.name, told)
    t.emit("attempt", text, actor=attempt.actor.name, goal=goal, stakes=stakes)


def legal_stats(board: Board, attempt: Attempt) -> list[str]:
    """Those that the game would roll now, likeliest first: by the words, then by the scene."""
    words = lexicon.ranked(attempt.goal, board.game.lexicon)
    if len(set(board.game.themes.values())) > 1 and (theme := acts.theme_of(attempt.goal)):
        words.append(board.game.themes.get(theme, board.game.stats[0]))
    obstacle = standing(board)
    offered = [approach.stat for approach in obstacle.approaches] if obstacle else []
    legal, refusals = [], []
    pointed_to = [*words, *offered, *board.game.stats]
    for stat in dict.fromkeys(board.game.tested(board, attempt.actor, s) for s in pointed_to):
        try:
            board.odds(evolve(attempt, stat=stat))
            legal.append(stat)
        except Refusal as refusal:
            refusals.append(refusal)
    if not legal:
        raise refusals[0]
    return legal


@frozen
class _Draft:
    """A proposal, as it stands."""

    attempt: Attempt
    words: str  # as typed, less the actor
    advice: Advice
    way: Way | None = None  # at an obstacle
    act: str = ""

    def by(self, board: Board, actor: Member) -> Self:
        """With the mods that this actor brings to it."""
        own = own_mods(board, actor)
        helps = (
            *(self.way.helps if self.way else lexicon.cued(self.words, board.game.lexicon)),
            *mods_named(own, self.words),
            *(mod for mod in self.advice.mods if mod in own),
        )
        attempt = evolve(self.attempt, actor=actor, helps=tuple(dict.fromkeys(helps)))
        return evolve(self, attempt=attempt)


@plugin.command(PLAY, rolls=True)
def try_(
    t: Turn, action: Text, *, as_: crew.Named | None = None, mods: Mods, options: GameOptions
) -> None:
    """Say what you try, and get a roll to confirm. A line that starts with @ does the same.

    At an obstacle you can also look, search, ask or go another way. What follows "without" or
    "before" is the stakes. Before you roll, you can type another stat, +mod, -mod, drop=MOD,
    as=NAME or stakes="the alarm goes".
    /try talk Dace through the override before anyone checks the feed
    """
    advice, (named, words) = Advice.on(t.tape), actor_in(t, main_clause_first(action))
    if as_ and named and named.id != as_.id:
        raise Refusal(f"The line names {named.name}, and as= names {as_.name}. Keep one.")
    typed = Attempt(as_ or named or crew.acting(t), "", words, mods=mods, options=options)
    at_obstacle = standing(t) and not busy(t) and not is_aside(t.game.staked(typed))
    draft = _at_the_obstacle(t, typed, advice, named) if at_obstacle else _plain(t, typed, advice)
    if not draft:
        return
    if t.settings.director and not (as_ or named):  # A solo player speaks for the whole crew.
        actor = direction(t).volunteer(t, draft.attempt)
    else:
        actor = typed.actor
    draft, confirmed = draft.by(t, actor), False
    while not confirmed:
        draft, confirmed = _propose(t, draft)
    attempt = t.game.staked(draft.attempt)
    if draft.way and not is_aside(attempt):
        stake = attempt.stake or draft.way.stake
        outcome = take(t, staking(t, draft.way, stake, attempt.risk, attempt.harm), attempt)
        ideas.part_with(t, attempt.actor, draft.words, outcome)
    else:
        improvise(t, attempt)


def _plain(t: Turn, attempt: Attempt, advice: Advice) -> _Draft:
    legal = legal_stats(t, attempt)
    attempt = evolve(attempt, stat=advice.stat if advice.stat in legal else legal[0])
    if not attempt.goal_and_stakes[1]:
        attempt, scene = with_scene_stakes(t, attempt), t.one(scenes.Scene)
        against = [mod.name for mod in scene.mods if not mod.helps]
        if against and not standing(t) and scene.state != "resolved":
            attempt = evolve(attempt, risk=f"you fall foul of the {against[0].replace('-', ' ')}")
        # Where the scene has put something at stake, a model does not get to reword it.
        if advice.stakes and not attempt.stake:
            attempt = evolve(attempt, risk=advice.stakes)
    return _Draft(attempt, attempt.goal_and_stakes[0], advice)


def _reading(t: Turn, typed: Attempt, advice: Advice) -> Reading | None:
    reading = ideas.read(t, typed.goal)
    reading = ideas.corrected(t, reading, advice.intent, advice.act, advice.target, advice.means)
    if reading.intent is not Intent.UNREAD:
        return reading
    asks = reading.act and reading.act.intent is Intent.ASK
    if asks and (figure := talk.in_the_cast(t).get(reading.missing)) and figure.status == "active":
        talk.hear(t, figure, f"{typed.actor.name}: {sentence(typed.goal)}")
    elif answered := ideas.clarified(t, reading):
        return answered
    else:
        t.show("Nothing is tried. Say it another way, or take a number.", Tone.HINT)
    return None


def _at_the_obstacle(
    t: Turn, typed: Attempt, advice: Advice, named: Member | None
) -> _Draft | None:
    """None if the line has had its answer, and there is nothing to roll."""
    if not (reading := _reading(t, typed, advice)):
        return None
    if reading.intent is Intent.ASIDE:
        return _plain(t, evolve(typed, options={**typed.options, "side": "yes"}), advice)
    if reading.intent is not Intent.ATTEMPT:
        if typed.mods or typed.options:
            raise Refusal(
                "That needs no roll, so it takes no mods or options. /act rolls anything."
            )
        ideas.answer(t, reading, typed.actor, typed.goal)
        return None
    goal, stakes = typed.goal_and_stakes
    if re.match(r"\W*(while\b|before \w+ing\b)", typed.goal[len(goal) :], re.IGNORECASE):
        goal, stakes = typed.goal, ""  # Here it says when, and the way has a risk of its own.
    reading = evolve(reading, by=named.name if named and crew.names(t)[1:] else "")
    way = ideas.way_for(t, goal, reading, Stake.STRIKE if stakes else None, stakes and typed.goal)
    if stakes:
        way = staking(t, way, way.stake if reading.listed else Stake.STRIKE, stakes)
    attempt = approaches.attempt_at(t, way, typed.actor)
    number = approaches.number_of(t, reading.listed)
    attempt = evolve(attempt, mods=typed.mods, options=typed.options, way=number)
    if advice.stat and not reading.listed and advice.stat in legal_stats(t, attempt):
        attempt = evolve(attempt, stat=advice.stat)
    return _Draft(attempt, goal, advice, way, reading.act.name if reading.act else "")


def _aim(board: Board, draft: _Draft) -> tuple[str, dict[str, Any]]:
    """What it acts on and stands to win, in words and as data."""
    if not (way := draft.way) or is_aside(draft.attempt):
        return "", {}
    target = way.on or ideas.things(board)[0].name
    stake, gain = approaches.stake_of(board, way), way.gain.name if way.bold and way.gain else None
    parts = [f"on {target}", f"stake: {stake}", *([f"gain: {gain}"] if gain else [])]
    data = {"act": draft.act, "theme": way.theme, "target": target, "stake": stake, "gain": gain}
    return f"\n  {'  '.join(parts)}", data


def _question(t: Turn, draft: _Draft, stats: list[str]) -> Question:
    attempt, advised = draft.attempt, draft.advice != Advice()
    odds = [t.odds(evolve(attempt, stat=stat)) for stat in stats]
    (goal, stakes), (aim, data) = attempt.goal_and_stakes, _aim(t, draft)
    who = f"{attempt.actor.name}: " * (len(crew.names(t)) > 1)
    return Question(
        f"{who}{sentence(goal)} Stakes: {stakes}.{'  (as the model sees it)' * advised}{aim}\n"
        f"Enter rolls 1. Or {'2, ' * (len(stats) > 1)}{label(t, 'stat')}, "
        "+mod, -mod, drop=mod or /cancel.",
        tuple(map(str, odds)),
        "1",
        {"stat": attempt.stat, "runner_up": stats[-1], "goal": goal, "stakes": stakes}
        | {"actor": attempt.actor.name, "made_of": odds[0].made_of}
        | {"by": "model" if advised else "lexicon", "odds": odds[0].as_data()}
        | odds[0].as_data()
        | {"options": [each.as_data() | {"made_of": each.made_of} for each in odds]}
        | data,
        optional=True,
    )


def _propose(t: Turn, draft: _Draft) -> tuple[_Draft, bool]:
    attempt, first = draft.attempt, t.odds(draft.attempt)
    # Two stats may come to the same roll, and that is no choice.
    others = (s for s in legal_stats(t, attempt) if t.odds(evolve(attempt, stat=s)) != first)
    stats = [attempt.stat, *islice(others, 1)]

    def read(reply: str) -> tuple[_Draft, bool] | None:
        keys = ["as", "dice", "drop", "stakes", *t.game.options]
        pieces = take_apart(reply, keys, with_mods=True)
        word, dice = pieces.text.lower(), pieces.options.pop("dice", None)
        accepts = word in ("y", "yes", "ok") or word.isdecimal()
        stat = attempt.stat if accepts or not word else find(word, t.game.stats)
        if word.isdecimal():
            stat = option_meant(word, stats)
        if stat is None:
            return None
        if dice is not None:
            t.supply(dice)
        who = pieces.options.pop("as", "")
        edited = draft.by(t, crew.named(t, who)).attempt if who else attempt
        edited = evolve(edited, stat=stat, mods=_merged(attempt.mods, pieces.mods))
        if unwanted := pieces.options.pop("drop", ""):
            edited = _without(t, edited, unwanted)
        if risk := pieces.options.pop("stakes", ""):
            edited = evolve(edited, goal=attempt.goal_and_stakes[0], risk=risk)
        edited = evolve(edited, options={**attempt.options, **pieces.options})
        return evolve(draft, attempt=edited), accepts or dice is not None

    return t.put_question(_question(t, draft, stats), read)


def _without(board: Board, attempt: Attempt, typed: str) -> Attempt:
    def less(name: str) -> Attempt:
        mods = tuple(mod for mod in attempt.mods if mod.name != name)
        return evolve(attempt, helps=tuple(h for h in attempt.helps if h != name), mods=mods)

    odds, adds = board.odds(attempt), {mod.name: mod.name for mod in attempt.mods}
    for name in (*attempt.helps, *list(adds)):
        # A cue such as "weapon" counts as a thing on the sheet, and is dropped by that name.
        if (rest := board.odds(less(name))) != odds:
            counted = [mod.name for mod in odds.mods if mod not in rest.mods]
            adds |= dict.fromkeys(counted or [name], name)
    return less(adds[match(typed.lstrip("+-"), adds, "suggested mod")])


def _merged(old: tuple[Signed, ...], new: list[Signed]) -> tuple[Signed, ...]:
    renamed = {fold(mod.name) for mod in new}
    return (*(mod for mod in old if fold(mod.name) not in renamed), *new)
