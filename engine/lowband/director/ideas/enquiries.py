"""Which look or question a line is, and who answers it."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from lowband.core.turn import Turn
from lowband.director import talk, ways
from lowband.director.ideas import answers, findings, looks
from lowband.director.ideas.aiming import things
from lowband.director.ideas.subjects import Subject, names, of_thing, subject
from lowband.story import questions
from lowband.story.acts import QUOTES, words_of
from lowband.story.lexicon import Word
from lowband.story.naming import Noun, noun_at, nouns_in
from lowband.story.questions import Query
from lowband.story.retelling import spoken
from lowband.story.shapes import Thing
from lowband.story.themes import Kind
from lowband.story.wordlists import grammar

__all__ = ["ask", "look"]


def _is_particular(noun: Noun) -> bool:
    """ "The room", "a look" and "a while" are not, and nor is what does the looking."""
    if noun.words[0].text == "my" and noun.head.text in grammar("sense-organs"):
        return False
    return noun.head.text not in grammar("whiles", "surroundings") | {"i", "we", "you", "there"}


def _named(t: Turn, words: Sequence[Word]) -> list[Noun]:
    return [noun for noun in nouns_in(words, 1, names(t)) if _is_particular(noun)]


def _after(t: Turn, words: Sequence[Word], *marks: str) -> Noun | None:
    starts = (at + 1 for at, word in enumerate(words) if word.text in marks)
    found = filter(None, (noun_at(words, at, names(t)) for at in starts))
    return next(filter(_is_particular, found), None)


def _looked_at(t: Turn, words: Sequence[Word]) -> Noun | None:
    """The house in "look past her into the house", and the bill in "read the name on the bill"."""
    first, second = [*_named(t, words), None, None][:2]
    if not (first and second):
        return first
    seen, is_passed = subject(t, first), words[first.start - 1].text in grammar("overlooking")
    is_on_it = words[first.end].text in ("on", "in") and not (seen.class_ or seen.thing)
    is_passed = is_passed and words[first.end].text in ("at", "into", "to")
    return second if is_passed or is_on_it and subject(t, second).is_solid else first


def _is_watched(t: Turn, words: Sequence[Word], noun: Noun) -> bool:
    """For what it does: "watch where he walks", or anything that the lists know nothing of."""
    seen, verb = subject(t, noun), words[0].text
    unknown = verb == "watch" and not (seen.class_ or seen.thing or words[noun.end :])
    habits = words[1].text in grammar("wh") or words[-1].text in grammar("habits")
    return unknown or verb in grammar("watching") and habits


def _question(t: Turn, line: str, words: Sequence[Word]) -> Query | None:
    if questions.is_question(line.lstrip(QUOTES)):
        return questions.query(line, names(t))
    if words and words[0].text in grammar("counting") and (counted := _named(t, words)):
        rest = dropwhile(lambda w: w.text in grammar("determiners"), words[counted[0].start :])
        what = takewhile(lambda w: w.text not in grammar("next", "clauses"), rest)
        return questions.query(f"how many {spoken([*what])}", names(t))
    return questions.within(line, names(t))


def _give(t: Turn, query: Query, said: str, asked: Thing | None = None) -> None:
    """What someone wants is their price, as /talk gives it."""
    is_another = query.subject and not (asked and query.subject.is_pronoun)
    who = subject(t, query.subject).thing if query.subject and is_another else asked
    if query.sort == "want" and who and who in talk.listeners(t):
        talk.hear(t, who, said.strip())
    else:
        answers.give(t, query, said)


def _search(t: Turn, words: Sequence[Word], sought: Noun, said: str) -> None:
    seen, others = subject(t, sought), [x for x in _named(t, words) if x.start != sought.start]
    anything = sought.is_pronoun and not seen.thing and not words[sought.end + 1 :]
    if anything or seen.class_ in ("weakness", "routine"):
        if others:
            looks.at(t, subject(t, others[0]), "search" * anything, said)
        else:
            looks.round_about(t, (), said)
    elif sought.is_definite and seen.is_whole:
        looks.at(t, seen, "", said)
    else:
        holder = next((each for each in others if each.end < sought.start), None)
        answers.give(t, questions.seeking(words, sought, holder), said)


def look(t: Turn, line: str, at: int, said: str) -> None:
    """`at` is where the verb of looking is, among the line's words."""
    words = words_of(line)
    # In "pick up the note and read it", it is the note that is read.
    if any(not noun.is_pronoun for noun in _named(t, words[at:])):
        words = words[at:]
    is_a_clause = (
        words[2:] and words[0].text in grammar("watching") and words[1].text in grammar("wh")
    )
    noun = is_a_clause and noun_at(words, 2, names(t), before_a_verb=True) or _looked_at(t, words)
    sense = looks.sense_of([*words[: noun.start if noun else None], *words_of(line)[at : at + 2]])
    if noun and _is_watched(t, words, noun):
        looks.at(t, subject(t, noun), "watch", said)
    elif query := _question(t, line, words):
        _give(t, query, said)
    elif sought := _after(t, words, "for", *grammar("seeking") & {w.text for w in words[:1]}):
        _search(t, words, sought, said)
    elif noun:
        looks.at(t, subject(t, noun), sense, said)
    elif sense in ("listen", "smell"):
        looks.at(t, of_thing(things(t)[0]), sense, said)
    else:
        looks.round_about(t, words, said)


def _speaker(t: Turn, words: Sequence[Word]) -> Subject | None:
    """Whoever the line asks, or else the first who could answer."""
    noun = noun_at(words, 1, names(t))
    seen = subject(t, noun) if noun else None
    if seen and (seen.is_being or seen.thing and seen.thing.wants):
        return seen
    return next(map(of_thing, talk.listeners(t)), None)


def ask(t: Turn, line: str, at: int, said: str, meant: Thing | None = None) -> None:
    """`meant` is whom the player picked, when the line named someone who is not there."""
    words = words_of(line)[at:]
    query, topic = _question(t, line, words), _after(t, words, "about", "for", "after", "on")
    if not (query or topic) and (
        told := [x for x in _named(t, words)[1:] if not x.is_pronoun]
    ):  # "Ask him his name."
        query = questions.query(f"what is {spoken(told[0].words)}", names(t))
    who = of_thing(meant) if meant else _speaker(t, words)
    if who and who.thing in talk.listeners(t) and who.thing and not (query or topic):
        talk.hear(t, who.thing, said.strip())
        return
    if not who:
        said = f"{said}Nobody here can answer, so you use your eyes.\n"
    elif not (query and query.sort == "want"):
        said = f"{said}{ways.line(t, 'ideas.ask', Thing(who.name, Kind.PERSON), 'near')}\n"
    if query:
        _give(t, query, said, who.thing if who else None)
    elif not topic:
        looks.round_about(t, (), said)
    else:
        seen = subject(t, topic)
        t.emit("look", said.strip(), target=seen.name)
        if found := looks.written_about(t, seen):
            findings.find_out(t, found)
        elif who:
            looks.about(t, seen, "answers", "about-someone" if seen.is_being else "about")
        else:
            looks.find(t, seen)
