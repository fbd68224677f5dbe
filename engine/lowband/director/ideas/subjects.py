"""What a noun in a line stands for in the scene, and the words that a row needs to speak of it."""

import re

from attrs import frozen

from lowband.core.board import Board
from lowband.director.ideas.aiming import things
from lowband.story import nouns
from lowband.story.naming import Noun
from lowband.story.nouns import Phrase
from lowband.story.shapes import Thing
from lowband.story.themes import BEINGS, Kind
from lowband.story.wordlists import core, grammar

__all__ = ["Subject", "landmark", "names", "of_thing", "subject"]


@frozen
class Subject:
    name: str
    class_: str  # see nouns.class_of
    is_plural: bool = False
    thing: Thing | None = None  # the listed thing that it is, or belongs to
    is_whole: bool = False  # it is that thing itself
    stem: str = ""

    @property
    def is_being(self) -> bool:
        return self.class_ in BEINGS

    @property
    def is_solid(self) -> bool:
        return bool(self.class_) and self.class_ not in nouns.classes("intangible")

    @property
    def flag(self) -> str:
        # A crowd's rows have plural verbs, and a person's do not mind.
        lone = self.class_ == Kind.CROWD and not self.is_plural
        many = self.class_ == Kind.PERSON and self.is_plural
        return f"of-{'group' if lone else Kind.CROWD if many else self.class_ or Kind.OBJECT}"

    @property
    def values(self) -> dict[str, str]:
        forms = core("grammar")["agreement"]
        return {"noun": self.name} | {key: both[self.is_plural] for key, both in forms.items()}


def names(board: Board) -> set[str]:
    """The stems of all that the scene's things are called."""
    heads = (nouns.content(x.name)[-1:] + nouns.content(x.aka) for x in things(board))
    return {stem for each in heads for stem in each}


def landmark(board: Board, seen: Subject | None) -> Thing:
    """Something to place it by, which is not the thing itself."""
    others = (
        thing for thing in things(board) if not (seen and seen.is_whole and thing == seen.thing)
    )
    return next(others, Thing("where you stand", Kind.OBJECT))


def of_thing(thing: Thing) -> Subject:
    head = re.split(r" (?:at|in|on|who|with) ", thing.name)[0].split()[-1]
    finer = "" if thing.kind in BEINGS else nouns.class_of(head.lower())
    finer = "" if finer in BEINGS else finer
    return Subject(thing.name, finer or thing.kind, thing=thing, is_whole=True)


def _is_all_of(noun: Noun, thing: Thing) -> bool:
    """ "The butler" is Mr Osei, and "his knife" is only his."""
    if noun.is_pronoun or noun.head.stem in nouns.content(thing.name)[-1:]:
        return True
    owned = any(word.text in ("s", *grammar("possessives")) for word in noun.words)
    class_ = nouns.class_of(noun.head.text)
    if thing.kind in BEINGS:
        unlisted = not class_ and noun.head.stem not in nouns.content(thing.name)
        return not owned and (class_ in BEINGS or noun.head.is_name or unlisted)
    same = class_ in (of_thing(thing).class_, thing.kind) and not nouns.is_part(noun.head.text)
    return not owned and (same or noun.head.stem in nouns.content(thing.name))


def _owner(board: Board, noun: Noun) -> Thing | None:
    here, first = things(board), noun.words[0].text
    for words in ((noun.head,), noun.words):
        if meant := nouns.meant(Phrase((), tuple(words)), here):
            return meant[0]
    if first in grammar("theirs") or first == "their":
        return next((thing for thing in here if thing.kind in BEINGS or thing.wants), None)
    return here[0] if first == "its" or noun.head.text in ("this", "that") else None


def subject(board: Board, noun: Noun) -> Subject:
    mine = noun.words[0].text in ("my", "our") or noun.head.text in ("i", "we", "there")
    thing, stem = None if mine else _owner(board, noun), noun.head.stem
    whole = bool(thing and _is_all_of(noun, thing))
    class_ = nouns.class_of(noun.head.text)
    if thing and whole and (noun.is_pronoun or not class_):
        named = of_thing(thing)
        name, many = (named.name, False) if noun.is_pronoun else (noun.the, noun.is_plural)
        return Subject(name, named.class_, many, thing, True, stem)
    class_ = Kind.PERSON if noun.head.is_name and not class_ else class_
    return Subject(noun.the, class_, noun.is_plural, thing, whole, stem)
