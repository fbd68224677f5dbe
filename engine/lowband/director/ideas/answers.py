"""A question gets a lasting answer of its own sort: the scene's, the oracle's or a row's."""

import re
from collections.abc import Sequence

from lowband.core.board import Board
from lowband.core.dice import D100
from lowband.core.english import capital
from lowband.core.events import Tone
from lowband.core.game import Theme
from lowband.core.turn import Turn
from lowband.director import pacing
from lowband.director.ideas import findings, looks
from lowband.director.ideas.aiming import things
from lowband.director.ideas.subjects import Subject, landmark, names, subject
from lowband.director.records import Settled
from lowband.director.status import standing
from lowband.story import facts, knowledge, lexicon, nouns
from lowband.story.facts import Fact, Sort, Span
from lowband.story.odds import ODDS
from lowband.story.oracle import verdict
from lowband.story.questions import WHETHER, Query
from lowband.story.wordlists import core, grammar

__all__ = ["built_on", "give"]

NEAR = 3  # other words, among those of a question that a sentence answers


def _opposites() -> dict[str, str]:
    """Each lucky word with the usual one."""
    return {lucky: usual for usual, lucky in core("questions")["opposites"].items()}


def _stems(words: Sequence[lexicon.Word]) -> list[str]:
    """Of the words that a question turns on. Two opposites have one stem."""
    idle = grammar("adverbs", "auxiliaries", "determiners", "pronouns", "wh", "asked-with")
    usual = _opposites()
    return [lexicon.stem(usual.get(w.text, w.text)) for w in words if w.text not in idle]


def _key(query: Query, seen: Subject | None) -> tuple[str, ...]:
    """The same for "is the guard asleep?" as for "is he awake?"."""
    stems = set(_stems(query.words))
    if query.subject and seen and seen.thing and seen.is_whole:
        stems = stems - set(_stems(query.subject.words)) | {seen.thing.name}
    return (query.sort, *sorted(stems))


def _says(sentence: str, query: Query) -> bool:
    """Whether a sentence has the question's words together, and what an answer would have."""
    asked, said = {word.text for word in query.words}, _stems(lexicon.words_in(sentence))
    stems = set(_stems(query.words))
    if not stems or not asked.isdisjoint(grammar("unsettled")):
        return False
    if cue := core("questions")["settled"].get(query.sort):
        has_all = stems <= set(said) or query.sort == "many"
        cue = cue.replace("NOUN", query.subject.head.stem[:-1]) if query.subject else cue
        return has_all and bool(re.search(cue, sentence.lower()))
    places = [at for at, stem in enumerate(said) if stem in stems]
    together = stems <= set(said) and places[-1] - places[0] < len(stems) + NEAR
    has = not asked.isdisjoint({"has", "have"}) and asked & grammar("subject-pronouns")
    has = has and asked & grammar("determiners")  # "Has she talked?" is about no belonging.
    return bool(stems and together and (len(stems) > 1 or has or query.sought))


def _already_said(board: Board, query: Query) -> str:
    """A sentence of the scene, or of what was written for it and has been found."""
    challenge = standing(board)
    assert challenge
    if query.sort not in (WHETHER, "who", "boss", *core("questions")["settled"]):
        return ""
    made = {each.fact for each in challenge.settled}
    found = (fact.text for fact in facts.of(board, [Sort.DETAIL]) if fact.id not in made)
    sentences = (x for text in (challenge.text, *found) for x in re.split(r"(?<=[.!?]) ", text))
    return next((each for each in sentences if _says(each, query)), "")


def _written(t: Turn, query: Query) -> Fact | None:
    """What the scene has yet to tell, if it speaks of much the same."""
    stems = set(_stems(query.words))

    def bears(fact: Fact) -> bool:
        shared = stems & set(nouns.content(fact.text))
        enough = len(shared) >= max(2, 0.6 * len(stems)) and bool(shared - names(t))
        return enough or query.sort == WHETHER and _says(fact.text, query)

    return next(filter(bears, findings.written(t)), None)


def _fact(query: Query, text: str, theme: Theme | None = None) -> Fact:
    noun = query.sought or query.subject
    name = f"word of {noun.the}" if noun and not noun.is_pronoun else "a straight answer"
    return Fact(Sort.DETAIL, name, text, Span.SCENE, theme=theme)


def _following(query: Query, answer: str) -> str:
    return f"{query.asked} {answer[0].lower() if query.asked[-1] == ':' else answer[0]}{answer[1:]}"


def _oracle(t: Turn, query: Query) -> bool:
    expected = query.sought and query.sought.is_definite and not query.sought.is_pronoun
    odds = "unlikely" if query.words[-1].text in _opposites() else "likely" if expected else "even"
    (face,) = t.throw(1, D100, "the oracle")
    answer, _ = verdict(face, ODDS[odds])
    reply = f"{capital(answer)}.  (d100 {face} against {ODDS[odds]}, {odds})"
    question = query.asked or f"{capital(query.yes)}?"
    t.emit(
        "oracle", reply, Tone.DICE, question=question, odds=odds, chance=ODDS[odds], answer=answer,
        shade="", roll=face, spark="", reply=reply,
    )  # fmt: skip
    return answer == "yes"


def _needs_placing(query: Query, sought: Subject) -> bool:
    """Not if the question said where, or asked after the weather or a sound."""
    is_held = query.subject and query.subject.head.text != "there"
    is_placed = is_held or any(word.text in grammar("places") for word in query.words)
    return not is_placed and sought.class_ not in ("", "air", *nouns.classes("intangible"))


def _whether(t: Turn, query: Query, key: tuple[str, ...]) -> None:
    yes, sought = _oracle(t, query), query.sought
    stated = (query.yes if yes else query.no) or _following(query, "Yes" if yes else "No")
    fact = _fact(query, f"{capital(stated)}.")
    if yes and sought and _needs_placing(query, seen := subject(t, sought)):
        wanted = [seen.flag, "found"]
        where = findings.drawn(t, "answers", landmark(t, seen), wanted, "found", **seen.values)
        fact = _fact(query, f"{fact.text} {where.text}", where.row.detail.theme)
    fact, lacks = findings.find_out(t, fact), sought.head.stem if sought and not yes else ""
    has = sought.head.stem if sought and yes and not subject(t, sought).is_being else ""
    findings.settle(t, Settled(key, fact.id, lacks, has))
    if lacks:
        findings.also(t, findings.next_finding(t))
    elif not fact.theme:
        t.show("An idea that is built on this is a step easier.", Tone.HINT)
    if not fact.theme:
        pacing.shift_tension(t, 1)


def _open(t: Turn, query: Query, seen: Subject | None, key: tuple[str, ...]) -> None:
    finer = [seen.flag, "being" if seen.is_being else "thing"] if seen and seen.class_ else []
    wanted = [*(f"{query.sort}-{flag}" for flag in finer), query.sort]
    named = query.sort in core("questions")["naming"].split()
    values = {"stranger": knowledge.scope(t).draw("names.given").text} if named else {}
    row = findings.drawn(t, "answers", landmark(t, seen), wanted, **values)
    is_a_name = row.row.text.startswith("{")
    text = f"{query.asked} {row.text}" if is_a_name else _following(query, row.text)
    fact = findings.find_out(t, _fact(query, text, row.row.detail.theme))
    findings.settle(t, Settled(key, fact.id))
    if seen and seen.thing and seen.is_whole and not seen.is_being:
        findings.also(t, findings.written_of(t, seen.thing))


def _as_a_look(query: Query, seen: Subject | None) -> str | None:
    """The way of looking that answers it, where a look at its subject is the best answer."""
    is_a_thing = seen and seen.class_ and not seen.is_being
    if query.sort == "says" and is_a_thing:
        return "read"
    return "" if query.sort == "thing" or query.sort in ("state", "what") and is_a_thing else None


def give(t: Turn, query: Query, said: str) -> None:
    """`said` is who asks it and how, which is told first."""
    seen = subject(t, query.subject) if query.subject else None
    sought = subject(t, query.sought) if query.sought else None
    key, sense = _key(query, seen), _as_a_look(query, seen)
    is_general = query.sort == "weakness" or sought and sought.class_ in ("weakness", "routine")
    if is_general or sense is not None and not seen:
        looks.round_about(t, query.words, said)
    elif known := findings.recalled(t, key):
        t.show(f"{said}{known}")
    elif plain := _already_said(t, query):
        t.emit("look", f"{said}That much is plain already. {plain}", target=things(t)[0].name)
    else:
        if said:
            t.emit("look", said.strip(), target=things(t)[0].name)
        if seen and sense is not None:
            looks.find(t, seen, sense)
        elif found := _written(t, query):
            findings.find_out(t, found)
        elif query.sort == WHETHER:
            _whether(t, query, key)
        else:
            _open(t, query, seen, key)


def built_on(board: Board, stems: Sequence[str]) -> Fact | None:
    """The latest answer that an idea with these words makes use of."""
    challenge = standing(board)
    usable = [each for each in challenge.settled if not each.lacks] if challenge else []
    own = set(stems) - names(board)
    used = (each.fact for each in reversed(usable) if own.intersection(each.about[1:]))
    return next(filter(None, (board.get(Fact, id) for id in used)), None)
