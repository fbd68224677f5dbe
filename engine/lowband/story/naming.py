"""What a line calls something, cut out in the player's own words so that it can be said back."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from lowband.story import nouns
from lowband.story.acts import is_verb
from lowband.story.lexicon import Word
from lowband.story.retelling import second_person, spoken
from lowband.story.themes import BEINGS
from lowband.story.wordlists import either, grammar

__all__ = ["Noun", "noun_at", "nouns_in"]


class Noun(NamedTuple):
    words: tuple[Word, ...]  # from its article on
    head: Word  # "pockets" in "the pockets of her coat", and "beetles" in "a handful of beetles"
    is_plural: bool
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.words)

    @property
    def is_pronoun(self) -> bool:
        return self.head.text in grammar("pronouns")

    @property
    def is_definite(self) -> bool:
        first = self.words[0]
        return (
            first.text in grammar("definite", "own") | {"your"}
            or first.is_name
            or first.text in grammar("pronouns")
        )

    @property
    def text(self) -> str:
        return second_person(spoken(self.words))

    @property
    def the(self) -> str:
        """As it is called once it has been mentioned."""
        text = re.sub(rf"(?i)^{either('portions')}( of)? ", "", self.text)
        first = re.split(r"\W", text.lower())[0]
        is_named = first in grammar("own", "pronouns") - grammar("definite") or first == "your"
        if is_named or self.words[0].is_name:
            return text
        return "the " + re.sub(rf"(?i)^{either('pointers')} ", "", text)


def _is_content(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    hyphenated = word.typed.endswith("-") or at > 0 and words[at - 1].typed.endswith("-")
    # In "a back way" and "her can", a small word is part of the name.
    opens = at > 0 and words[at - 1].text in grammar("articles")
    named = opens and word.text in grammar("also-nouns")
    is_adverb = word.text in grammar("adverbs") or word.text.endswith("ly") and not opens
    owns = word.typed[-1] in "'’" and word.text.endswith(("one", "body"))
    small = (
        not nouns.content(word.text) or word.text in grammar("pronouns") and not owns or is_adverb
    )
    return hyphenated or named or word.is_name or not small


def _is_noun(word: Word, known: Collection[str]) -> bool:
    return word.is_name or word.stem in known or bool(nouns.class_of(word.text))


def _length(run: Sequence[Word], known: Collection[str], before_a_verb: bool) -> int:
    """How much of a run of words is the name: not "locked" or "breathe" after "the door"."""
    for at, word in enumerate(run[1:], 1):
        if word.is_name and not run[at - 1].is_name and nouns.class_of(run[at - 1].text):
            return at  # "The signals Nassar gives."
        if run[at - 1].typed.endswith("-") or word.is_name or not _is_noun(run[at - 1], known):
            continue
        is_last = at == len(run) - 1
        goes_on = not is_last and word.text.endswith("ing") and not _is_noun(run[at + 1], known)
        if word.text in grammar("states", "numbers") or goes_on or before_a_verb and is_last:
            return at
        is_form = word.text.endswith(("ing", "ed")) or is_verb(word)
        does_it = is_form and (run[at - 1].is_name or nouns.kind_of(run[at - 1].text) in BEINGS)
        if not _is_noun(word, known) and (does_it or before_a_verb):
            return at
    return len(run) - (before_a_verb and len(run) > 1)


def noun_at(
    words: Sequence[Word], start: int, known: Collection[str] = (), *, before_a_verb: bool = False
) -> Noun | None:
    """`known` is the stems of names in the scene. `before_a_verb`: its last word may be one."""
    at = start
    while at < len(words) and words[at].text in grammar("determiners"):
        if words[at].is_person and not words[at].is_name:  # The "her" of "show her the card".
            break
        at += 1 + (at + 1 < len(words) and words[at + 1].text == "of")
    first = at
    while at < len(words) and (_is_content(words, at) or words[at].text == "s" and at > first):
        at += 1
        first = at if words[at - 1].text == "s" else first
        if re.search(r'[,.;:?!"”]', words[at - 1].typed):
            break
    if at == first:
        alone = start < len(words) and words[start].text in grammar("pronouns")
        plural = alone and words[start].text in grammar("plurals")
        where = alone and words[start].text in grammar("some") and words[start + 1 :]
        end = start + 1 + bool(where and words[start + 1].text in grammar("hereabouts"))
        return Noun(tuple(words[start:end]), words[start], plural, start) if alone else None
    goes_on = at < len(words) and words[at].text in grammar("after-subjects")
    end = first + _length(words[first:at], known, before_a_verb and not goes_on)
    head = words[end - 1]
    if words[end:] and words[end].text == "of":
        inner = noun_at(words, end + 1, known, before_a_verb=before_a_verb)
        if inner:
            meant = inner.head if head.stem in nouns.stems_of("measures") else head
            return Noun(tuple(words[start : inner.end]), meant, nouns.is_plural(head.text), start)
    return Noun(
        tuple(words[start:end]), head, not head.is_name and nouns.is_plural(head.text), start
    )


def nouns_in(words: Sequence[Word], start: int, known: Collection[str] = ()) -> Iterator[Noun]:
    """Each that opens as a name does, or is a word that the lists or the scene know."""
    while start < len(words):
        noun, first = noun_at(words, start, known), words[start]
        opens = first.text in grammar("determiners", "pronouns") or first.is_name
        if noun and (opens or _is_noun(noun.head, known)):
            yield noun
            start = noun.end
        else:
            start += 1
