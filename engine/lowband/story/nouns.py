"""Noun phrases in plain words, and the things that they name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from lowband.story import lexicon
from lowband.story.lexicon import Word
from lowband.story.shapes import Thing
from lowband.story.themes import BEINGS, Kind
from lowband.story.wordlists import core, grammar

__all__ = [
    "Phrase", "class_of", "classes", "content", "fixtures", "is_abstract", "is_part", "is_plural",
    "kind_of", "meant",  "phrases", "stems_of", "thing_called", "things_told",
]  # fmt: skip


class Phrase(NamedTuple):
    lead: tuple[str, ...]  # the small words before it
    words: tuple[Word, ...]

    def led_by(self, *lists: str) -> bool:
        return not grammar(*lists).isdisjoint(self.lead)

    @property
    def stems(self) -> set[str]:
        return {word.stem for word in self.words}

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def _small() -> frozenset[str]:
    return grammar("filler", "articles", "prepositions", "clauses", "definite", "joints", "amounts")


def _pronouns() -> frozenset[str]:
    return grammar("object-pronouns") | {"it"}


def content(text: str) -> list[str]:
    """The stems of the words that mean something by themselves."""
    return [word.stem for word in lexicon.words_in(text) if word.text not in _small()]


def phrases(words: Sequence[Word]) -> Iterator[Phrase]:
    lead, run = list[str](), list[Word]()
    for word in words:
        is_pronoun = word.text in _pronouns() and (word.text != "her" or word.is_person)
        is_pronoun |= word.text in grammar("reflexive")
        if word.text not in _small() and not word.text.endswith("ly") or word.is_name:
            run.append(word)
            continue
        if run:
            yield Phrase(tuple(lead), tuple(run))
            lead, run = [], []
        if is_pronoun:
            yield Phrase(tuple(lead), (word,))
        lead = [] if is_pronoun else [*lead, word.text]
    if run:
        yield Phrase(tuple(lead), tuple(run))


@cache
def _kinds() -> Mapping[str, Kind]:
    listed = core("nouns")["kinds"].items()
    people = dict.fromkeys(grammar("people") - _pronouns(), Kind.PERSON)
    return people | {noun: Kind(kind) for kind, nouns in listed for noun in nouns.split()}


def _singular(noun: str) -> str:
    for ending, plain in (("ies", "y"), ("ves", "f"), ("men", "man"), ("s", "")):
        if noun.endswith(ending) and (one := noun.removesuffix(ending) + plain) in _kinds():
            return one
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<![sui])s$", "", noun)


def kind_of(noun: str) -> Kind | None:
    return _kinds().get(noun) or _kinds().get(_singular(noun))


@cache
def _classes() -> Mapping[str, str]:
    listed = reversed(core("nouns")["classes"].items())
    return {noun: name for name, nouns in listed for noun in nouns.split()}


def class_of(noun: str) -> str:
    """Finer than its kind, where the lists say. Nothing, for a word that is in none of them."""
    forms = (noun, _singular(noun), noun.removesuffix("s"))
    found = next((_classes()[form] for form in forms if form in _classes()), "")
    is_a_trade = not found and _singular(noun).endswith(tuple(classes("trades")))
    kind = Kind.PERSON if is_a_trade else kind_of(noun)
    return str(kind) if kind in BEINGS or kind and not found else found


@cache
def classes(name: str) -> frozenset[str]:
    return frozenset(core("nouns")[name].split())


@cache
def stems_of(name: str) -> frozenset[str]:
    return frozenset(lexicon.stems(core("nouns")[name]))


def is_plural(noun: str) -> bool:
    return (
        noun in grammar("plurals") or _singular(noun) != noun and noun not in grammar("singulars")
    )


def is_abstract(phrase: Phrase) -> bool:
    return _singular(phrase.words[-1].text) in classes("abstract")


def is_part(noun: str) -> bool:
    """Of someone or something, so that no scene would list it."""
    return _singular(noun) in classes("parts")


@cache
def fixtures() -> tuple[Thing, ...]:
    listed = core("nouns")["fixtures"].items()
    return tuple(Thing(name, Kind(each["kind"]), each["aka"]) for name, each in listed)


def thing_called(words: Sequence[str]) -> Thing:
    """With a singular name, since it is put into shared sentences."""
    *before, noun = words
    kind, one = kind_of(noun) or Kind.OBJECT, _singular(noun)
    if one == noun:
        return Thing(" ".join(["the", *words]), kind)
    if kind in (Kind.PERSON, Kind.CROWD):
        return Thing(" ".join(["the group of", *words]), Kind.CROWD)
    return Thing(" ".join(["the nearest", *before, one]), kind)


def things_told(text: str) -> list[Thing]:
    """Whoever and whatever a text speaks of, where the kind of thing is known."""
    found: dict[str, Thing] = {}
    for clause in re.split(r"[.,;:!?]", text):
        for phrase in phrases(lexicon.words_in(clause)):
            nouns = [word.text for word in phrase.words[: 3 if phrase.led_by("articles") else 2]]
            known = [at for at, noun in enumerate(nouns) if kind_of(noun)]
            if known and (phrase.led_by("articles") or nouns[known[0]].endswith("s")):
                # "Guard dog" is a dog, and "the guard watches" is a guard.
                last = known[1] if known[1:2] == [known[0] + 1] else known[0]
                first = 0 if phrase.led_by("articles") else known[0]
                found.setdefault(_singular(nouns[last]), thing_called(nouns[first : last + 1]))
    return list(found.values())


def _likeness(phrase: Phrase, thing: Thing) -> float:
    name, aka = content(thing.name), set(lexicon.stems(thing.aka))
    return sum(
        3 if stem in name[-1:] else 2 if stem in aka else 1.5 * (stem in name)
        for stem in phrase.stems
    )


def _any_words(thing: Thing) -> list[str]:
    """A machine that wants something may be "him" or "her"."""
    words: list[str] = core("nouns")["any"][thing.kind].split()
    return [*words, *sorted(grammar("personal")) * bool(thing.wants)]


def meant(phrase: Phrase, things: Sequence[Thing], *, loosely: bool = True) -> list[Thing]:
    """The things that it may be, best first. `loosely`, "him" or "the system" will do."""
    alike = sorted(things, key=lambda thing: -_likeness(phrase, thing))
    if named := [thing for thing in alike if _likeness(phrase, thing)]:
        best = _likeness(phrase, named[0])
        return [thing for thing in named if _likeness(phrase, thing) == best]
    # "The pond boy" is not just any boy.
    is_bare = grammar("epithets", "states").issuperset(word.text for word in phrase.words[:-1])
    said = _singular(phrase.words[-1].text) if loosely and is_bare else ""
    return [thing for thing in things if said in _any_words(thing)]
