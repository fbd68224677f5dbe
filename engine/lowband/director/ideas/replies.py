"""What comes of a line that is no attempt: an answer, another route, nothing, or one question."""

from attrs import evolve

from lowband.core.answers import option_meant
from lowband.core.english import capital, sentence
from lowband.core.game import Member, Theme
from lowband.core.tape import Question
from lowband.core.turn import Turn
from lowband.director import talk, ways
from lowband.director.ideas import detours, enquiries
from lowband.director.ideas.aiming import things
from lowband.director.ideas.reading import Reading, corrected, read
from lowband.story import nouns
from lowband.story.acts import Intent, acts, verbs_in, words_of
from lowband.story.questions import is_question
from lowband.story.wordlists import core

__all__ = ["answer", "clarified"]

SHORT = 4  # words in a reply that is still an answer, and not story
OFFERED = 5  # acts
_SPOKEN = (Theme.TALK, Theme.TRADE, Theme.THREATEN)


def _which(t: Turn, reading: Reading) -> Reading | None:
    able = {x.name: corrected(t, reading, target=x.name) for x in things(t)}
    able = {name: each for name, each in able.items() if each.intent is not Intent.UNREAD}
    if reading.act and (reading.act.theme in _SPOKEN or reading.act.intent is Intent.ASK):
        able = {x.name: able[x.name] for x in talk.listeners(t) if x.name in able} or able
    if not able:
        return _how(t, evolve(reading, act=None), f"Nothing here answers to {reading.missing}.")

    def pick(reply: str) -> list[Reading] | None:
        words = words_of(reply)
        if not reply or reply.isdecimal():
            return [able[str(option_meant(reply, list(able)))]] if reply else []
        meant = [x for p in nouns.phrases(words) for x in nouns.meant(p, things(t))]
        return [able[x.name] for x in meant if x.name in able and len(words) <= SHORT] or None

    prompt = f"Nothing here answers to {reading.missing}. Which do you mean?"
    picked = t.put_question(Question(prompt, tuple(map(capital, able)), optional=True), pick)
    return next((evolve(each, missing=reading.missing) for each in picked), None)


def _how(t: Turn, reading: Reading, why: str) -> Reading | None:
    thing = reading.target or things(t)[0]
    able = [each for each in core("grammar")["offered"].items() if ways.tells(t, each[0], thing)]
    plain = {said: act for act, said in able}
    offered = list(plain)[:OFFERED]

    def pick(reply: str) -> list[Reading] | None:
        if not reply:
            return []
        words = words_of(reply)
        if reply.isdecimal():
            act = plain[str(option_meant(reply, offered))]
            # The line itself could not be told by a row, so it is told in its own words.
            loose = not reading.act and not reading.missing
            return [Reading(Intent.ATTEMPT, acts()[act], thing, loose=loose, means=reading.means)]
        return [read(t, reply)] if len(words) <= SHORT and verbs_in(words) else None

    prompt = f"{why} How do you tackle {thing.name}?".strip()
    picked = t.put_question(Question(prompt, tuple(offered), optional=True), pick)
    return next((each for each in picked if each.intent is not Intent.UNREAD), None)


def clarified(t: Turn, reading: Reading) -> Reading | None:
    """Ask once. With no answer, nothing is tried."""
    if reading.missing:
        return _which(t, reading)
    if reading.act and reading.act.theme:
        on = reading.target.name if reading.target else "anything here"
        return _how(t, reading, f"That will not work on {on}.")
    return _how(t, reading, "")


def answer(t: Turn, reading: Reading, actor: Member | None, goal: str) -> None:
    """Play a line that is no attempt. With no `actor`, its words have been told already."""
    line = f"{goal.rstrip('.?')}?" if is_question(goal) and "?" not in goal else goal
    said = f"{actor.name}: {sentence(line)}\n" if actor else ""
    if reading.intent is Intent.LOOK:
        enquiries.look(t, goal, reading.at, said)
    elif reading.intent is Intent.ASK:
        enquiries.ask(t, goal, reading.at, said, reading.target if reading.missing else None)
    elif reading.intent is Intent.ELSEWHERE:
        detours.take(t, goal, said)
    else:
        t.emit("idle", f"{said}{ways.line(t, 'ideas.idle', things(t)[0])}", goal=goal)
