"""How the thing that an idea handles responds, whatever the idea is for."""

from collections.abc import Sequence

from lowband.core.turn import Turn
from lowband.director import ways
from lowband.director.ideas.aiming import things
from lowband.director.ideas.subjects import Subject, names, subject
from lowband.story import acts, nouns
from lowband.story.lexicon import Word
from lowband.story.naming import Noun, noun_at
from lowband.story.wordlists import core, grammar
from lowband.tables.drawing import NoRow

__all__ = ["is_away", "response"]


def is_away(t: Turn, words: Sequence[Word]) -> bool:
    """Whoever is rung up, or is got to do something, may be nobody in the scene."""
    noun = noun_at(words, 1, names(t))
    reaches = bool(words) and words[0].text in grammar("contacting") | {"get"}
    is_named_as = noun and [word.text for word in words[noun.end :][:1]] == ["as"]
    return bool(reaches and noun and not (is_named_as or subject(t, noun).thing))


def _motions(words: Sequence[Word], noun: Noun) -> list[str]:
    """Those of the verb with its particle, or else of the verb alone."""
    listed = {name: verbs.split() for name, verbs in core("motions").items()}
    verb, before = acts.plain_form(words[0]), [word.text for word in words[1 : noun.start]]
    goes = verb in listed.pop("go")
    if before and goes:
        return [f"go-{before[-1]}"]
    if before[1:]:
        return []
    after = [word.text for word in words[noun.end :][:2]]
    # "Off" belongs to the verb in "take the lid off", and not in "take the phone off them".
    particles = before or after[:1] * grammar("determiners", "pronouns").isdisjoint(after[1:])
    for said in (*(f"{verb}-{particle}" for particle in particles), verb):
        if said == verb and not grammar("particles").issuperset(before):
            return []  # To shout at a thing is not to handle it.
        if found := [name for name, verbs in listed.items() if said in verbs]:
            return found
    return []


def _can_be_handled(seen: Subject, noun: Noun) -> bool:
    """A coin can be thrown, but there is no saying how a party, a voice or a fit comes down."""
    if noun.is_pronoun:
        return seen.is_being and noun.head.text != "it"
    is_own = noun.words[0].text in ("my", "our", "a") or " own " in noun.text
    return seen.is_solid and not (is_own and seen.class_ in ("way", *nouns.classes("bodily")))


def _onto(t: Turn, words: Sequence[Word]) -> Noun | None:
    """Where the words that follow an object put it."""
    said = " ".join(word.text for word in words[:2])
    start = 2 if said in ("on to", "in to", "all over") else 1
    leads_there = bool(words) and words[0].text in grammar("towards")
    noun = noun_at(words, start, names(t)) if leads_there else None
    return noun if noun and noun.words[0].text not in grammar("indefinite") else None


def response(t: Turn, words: Sequence[Word]) -> tuple[str, str] | None:
    """What becomes of the first verb's own object if it goes well, and if it goes badly."""
    leads = grammar("prepositions", "particles")
    at = next((n for n, word in enumerate(words) if n and word.text not in leads), len(words))
    if not (first := noun_at(words, at, names(t))) or first.words[0].text == "that":
        return None
    given = noun_at(words, first.end, names(t))  # "Show her the card."
    is_for = first.is_pronoun or subject(t, first).is_whole
    noun = given if given and is_for and given.words[0].text in grammar("articles") else first
    if not (_can_be_handled(seen := subject(t, noun), noun) or is_away(t, words)):
        return None
    flags = [seen.flag, "being" if seen.is_being else "thing"]
    flags += ["there" if noun.is_definite else "new"]
    values = seen.values
    if onto := _onto(t, words[noun.end :]):
        values["onto"] = subject(t, onto).name
        flags += ["into"] * (words[noun.end].text in grammar("entering"))
    goes_on = [word.text in grammar("towards") for word in words[noun.end :][:1]]
    flags += ["bare"] * (not any(goes_on) or words[noun.end].text in ("in", "to"))
    motions, main = _motions(words, first), things(t)[0]
    try:
        row = ways.row(t, "responses", main, motions, lambda x: "onto" in x.needs, *flags, **values)
    except NoRow:
        return None
    return row.text, row.scope.fill(row.row.detail.fail)
