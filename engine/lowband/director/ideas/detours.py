"""Going round an obstacle, by the route that the player names if they name one."""

from collections.abc import Sequence

from attrs import evolve

from lowband.core.answers import option_meant
from lowband.core.board import Board
from lowband.core.events import Tone
from lowband.core.tape import Question
from lowband.core.turn import Turn
from lowband.director import pacing, routes, ways
from lowband.director.direction import direction, label
from lowband.director.ideas.aiming import things
from lowband.director.ideas.subjects import names, subject
from lowband.director.records import Beat, Mission
from lowband.director.status import standing, time_left
from lowband.story.acts import words_of
from lowband.story.lexicon import Word
from lowband.story.naming import Noun, nouns_in
from lowband.story.wordlists import grammar

__all__ = ["goes_round", "take"]


def _is_somewhere(board: Board, noun: Noun) -> bool:
    """Not the obstacle, and not "another way"."""
    seen, said = subject(board, noun), {word.text for word in noun.words}
    is_vague = noun.head.text in grammar("otherwise", "surroundings", "whiles", "nowhere")
    is_another = noun.head.text not in grammar("whiles") and said & grammar("anywhere")
    is_named = not is_vague or len(noun.words) > 2 and not is_another
    return is_named and not (noun.is_pronoun or seen.is_whole or seen.is_being)


def _route(board: Board, words: Sequence[Word]) -> str:
    """As it follows "go": "through the sewers", or "by way of the stairs"."""
    for noun in nouns_in(words, 1, names(board)):
        lead = words[noun.start - 1].text
        if not _is_somewhere(board, noun):
            continue
        if lead in grammar("routing"):
            return f"{lead} {noun.text}"
        if lead in grammar("going", "making-for"):
            return f"by {'way of ' * (noun.head.text not in grammar('otherwise'))}{noun.text}"
    return ""


def _has_a_way_round(board: Board) -> bool:
    challenge = standing(board)
    is_fixed = not challenge or challenge.beat in (Beat.HEART, Beat.FIREFIGHT)
    return not is_fixed and pacing.has_slack(board.one(Mission))


def goes_round(board: Board, words: Sequence[Word]) -> bool:
    """ "Go round through the sewers" is a detour where there can be one, and else an attempt."""
    verb, way, lead = [*(word.text for word in words), "", "", ""][:3]
    is_round = verb in grammar("going", "travelling") and way in ("round", "around")
    is_routed = is_round and lead in grammar("routing") and bool(_route(board, words))
    return is_routed and _has_a_way_round(board)


def take(t: Turn, line: str, said: str) -> None:
    """The same part of the mission is played again, somewhere else."""
    challenge, mission = standing(t), t.one(Mission)
    assert challenge
    thing, route = things(t)[0], _route(t, words_of(line))
    if challenge.beat is Beat.HEART:
        t.show("What you came for is here, and nowhere else. /abort gives it up.", Tone.HINT)
        return
    if not (_has_a_way_round(t) and routes.stops(t, challenge.beat)):
        t.show(f"There is no other way than by {thing.name}. /next gives it up.", Tone.HINT)
        return
    last = " That is the last of your time." * (time_left(t) == 1)
    how = f"go {route}" if route else "find another way"
    prompt = f"Leave {thing.name} and {how}? Stake: {label(t, 'clock')}.{last}"
    options = ("Go", "Stay")
    question = Question(prompt, options, "1", optional=True)
    if t.put_question(question, lambda reply: _yes_or_no(reply, options)) == "Stay":
        t.show("You stay where you are.", Tone.HINT)
        return
    direction(t).muster(t)
    pacing.clear(t)
    t.put(evolve(t.one(Mission), plan=(challenge.beat, *mission.plan)))
    told = ways.line(t, "ideas.by-route" if route else "ideas.elsewhere", thing, route=route)
    t.emit("detour", f"{said}{told}", place=challenge.place, route=route)
    if not pacing.lose_time(t):
        pacing.shift_tension(t, 2)


def _yes_or_no(reply: str, options: tuple[str, str]) -> str | None:
    plain = {"y": 0, "yes": 0, "ok": 0, "n": 1, "no": 1}.get(reply.lower())
    return option_meant(reply, options) if plain is None else options[plain]
