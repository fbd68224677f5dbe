"""How far an idea's words bear out a reading of them."""

from collections.abc import Sequence
from itertools import pairwise

from lowband.core.board import Board
from lowband.core.game import Theme
from lowband.director.ideas.aiming import things, told
from lowband.director.ideas.subjects import names, subject
from lowband.director.status import standing
from lowband.story import nouns
from lowband.story.acts import Act, Verb, is_plain, is_verb, plain_form
from lowband.story.facts import Sort
from lowband.story.lexicon import Word
from lowband.story.naming import noun_at
from lowband.story.shapes import Thing
from lowband.story.themes import BEINGS
from lowband.story.wordlists import grammar

__all__ = [
    "SOCIAL", "a_row_can_tell", "delegates", "has_a_clue", "has_an_aim", "is_a_hunt",
    "is_about_nothing", "says_more",
]  # fmt: skip

SOCIAL = (Theme.TALK, Theme.TRADE, Theme.THREATEN, Theme.TRICK)


def has_an_aim(words: Sequence[Word]) -> bool:
    return any(a.text == "to" and is_verb(b) for a, b in pairwise(words))


def has_a_clue(board: Board) -> bool:
    challenge = standing(board)
    return bool(challenge and challenge.yields and challenge.yields.sort is Sort.CLUE)


def is_a_hunt(board: Board, words: Sequence[Word]) -> bool:
    """Where there is a clue, "look for the ledger" goes after it, and "for a way out" does not."""
    verb = plain_form(words[0]) if words else ""
    leads = (at for at, word in enumerate(words, 1) if word.text == "for")
    start = 1 if verb in grammar("seeking") else next(leads, 0)
    if not (start and verb in grammar("seeking", "hunting") and has_a_clue(board)):
        return False
    if not (sought := noun_at(words, start, names(board))):
        return False
    if sought.head.text in grammar("evidence"):
        return True
    seen = subject(board, sought)
    if seen.is_being or seen.is_whole or seen.class_ in nouns.classes("findable"):
        return False
    is_somewhere = start > 2 and any(nouns.phrases(words[1 : start - 1]))
    return is_somewhere or sought.is_definite


def is_about_nothing(board: Board, words: Sequence[Word]) -> bool:
    """ "Clean the lens" may be an attempt, and "clean my boots" is hardly one."""
    challenge, phrases = standing(board), list(nouns.phrases(words[1:]))
    assert challenge
    goes_on = phrases[1:] or any(word.text in grammar("prepositions") for word in words[2:-1])
    if goes_on or any(word.text in grammar("others") for word in words):
        return False
    here = told(board, challenge) | names(board)
    useful = (nouns.class_of(p.words[-1].text) in nouns.classes("useful") for p in phrases)
    brought = all(p.led_by("own", "indefinite") and not p.stems & here for p in phrases)
    return brought and not any(useful) and bool(phrases or not words[1:])


def says_more(words: Sequence[Word], verb: Verb, first: Act) -> bool:
    """A second verb is the point of "grab a mop and act busy", and not of "climb up and wave"."""
    act, bare = verb.senses[0], not nouns.content(" ".join(w.text for w in words[verb.at + 1 :]))
    follows_on = act.weak or act.theme is Theme.ENDURE or bare and act.theme is Theme.TALK
    then = words[verb.at + 1].text if words[verb.at + 1 :] else ""
    is_a_noun = then == "and" and nouns.class_of(words[verb.at].text)  # "Frame and all."
    # In "pay him to go up and jump", it is he who jumps.
    told_to = any(a.text == "to" and is_verb(b) for a, b in pairwise(words[: verb.at]))
    if is_a_noun or told_to and first.theme in SOCIAL:
        return False
    return is_plain(words[verb.at :], act) and (first.loose or first.weak or not follows_on)


def delegates(board: Board, words: Sequence[Word]) -> bool:
    """In "get the guard to climb down", the climbing is not the player's."""
    phrases = [*nouns.phrases(words[1:])]
    if words[3:] and words[0].text == "have" and words[1].is_person and is_verb(words[2]):
        return True
    if not phrases[1:] or words[0].text not in grammar("delegating") - {"send", "make"}:
        return False
    someone = any(thing.kind in BEINGS for thing in nouns.meant(phrases[0], things(board)))
    direct = grammar("prepositions").isdisjoint(phrases[0].lead)
    return someone and direct and phrases[1].lead == ("to",)


def _other_names(thing: Thing) -> str:
    """Her washing line may mean the washerwoman, but it is not she who is climbed along."""
    is_being = thing.kind in BEINGS
    return " ".join(w for w in thing.aka.split() if not is_being or nouns.kind_of(w) in BEINGS)


def a_row_can_tell(words: Sequence[Word], act: Act, thing: Thing, named: bool) -> bool:
    """A row knows an act and a target, so the line must say no more than those."""
    if named and act.name in grammar("furtive") and thing.kind in BEINGS:
        return False
    called = nouns.content(f"{thing.name} {_other_names(thing)}")
    idle = {*grammar("articles", "definite", "passing"), "him", "her", "them", "it"}
    rest = (word for word in words[1:] if word.stem not in called and word.text not in idle)
    said = "-".join([plain_form(words[0]), *(word.text for word in rest)])
    return any(said in (verb, *(f"{verb}-{via}" for via in act.via)) for verb in act.told)
