"""Who or what an idea acts on, among all that is there."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lowband.core.board import Board
from lowband.core.game import Theme
from lowband.director import ways
from lowband.director.records import Briefing, Challenge, Plot
from lowband.director.status import standing, travels
from lowband.story import cast, crew, facts, nouns, scenes
from lowband.story.acts import Act, Intent
from lowband.story.facts import Sort
from lowband.story.lexicon import Word, words_in
from lowband.story.nouns import Phrase
from lowband.story.shapes import Obstacle, Thing
from lowband.story.themes import BEINGS, LISTENS, Kind
from lowband.story.wordlists import grammar

__all__ = ["Aim", "Mention", "aim", "things", "told"]

_BRIEFED = ("prize", "place")


class Mention(NamedTuple):
    thing: Thing
    named: bool = False  # it is the act's own object: what is climbed, and not what is climbed past


class Aim(NamedTuple):
    mentions: list[Mention]  # likeliest first
    missing: str = ""  # what was named, and is not there
    loose: bool = False  # the act's object is something that a shared sentence cannot stand for
    on_crew: bool = False


def things(board: Board) -> tuple[Thing, ...]:
    """Those of the obstacle that stands, the main one first."""
    if not (challenge := standing(board)):
        return ()
    bare = Obstacle(place=challenge.place, foes=challenge.foes)
    return challenge.things or ways.things_in(bare, challenge.text)


def _lacking(board: Board) -> set[str]:
    """What the oracle has said is not there."""
    return {each.lacks for each in challenge.settled} if (challenge := standing(board)) else set()


def told(board: Board, challenge: Challenge) -> set[str]:
    """Every word that the player has been shown of this scene."""
    briefing, plot = board.get(Briefing), board.get(Plot)
    given = briefing.values if briefing else {}
    texts = [
        *challenge.text.split(". "),
        board.one(scenes.Scene).title,
        *([plot.scheme.opening] if plot and not travels(board) else []),  # It is all one place.
        *challenge.foes,
        *challenge.mods,
        *(way.do for way in challenge.approaches),
        *(fact.text for fact in facts.held(board, [Sort.DETAIL])),
        *(x for key, x in given.items() if key in _BRIEFED or x.istitle()),
        *(
            x.name
            for x in cast.active(board)
            if briefing and x.id in (briefing.ally, briefing.opponent)
        ),
    ]
    return {stem for text in texts for stem in nouns.content(text)} - _lacking(board)


def _prepositions(phrase: Phrase) -> list[str]:
    return [word for word in phrase.lead if word not in grammar("articles", "definite", "amounts")]


def _clause(words: Sequence[Word], at: int) -> tuple[list[Phrase], list[Phrase]]:
    """The phrases that belong to the verb, and all the others."""
    ends = (n for n in range(at + 1, len(words)) if words[n].text in grammar("clauses", "next"))
    end = next(ends, len(words))
    rest = [*nouns.phrases(words[end:]), *nouns.phrases(words[1:at])]
    return list(nouns.phrases(words[at + 1 : end])), rest


def _is_being(phrase: Phrase) -> bool:
    return nouns.kind_of(phrase.words[-1].text) in BEINGS or phrase.words[-1].is_name


def _stands_for(phrase: Phrase, thing: Thing) -> bool:
    """ "The sensors" are the row of noses, but "the ticket" is only a part of the number board."""
    head, kind = phrase.words[-1], nouns.kind_of(phrase.words[-1].text)
    if thing.kind in BEINGS:
        return kind in BEINGS or not kind and not nouns.is_part(phrase.words[-1].text)
    return head.stem in nouns.content(thing.name) or kind is thing.kind or head.text == "it"


def _from_the_scene(phrase: Phrase, shown: set[str]) -> Thing | None:
    """Something that the scene speaks of, or that any place has, and that is not on its list."""
    seen = [word.text for word in phrase.words if word.stem in shown]
    known = [at for at, noun in enumerate(seen) if nouns.kind_of(noun)]
    if phrase.words[0].is_name and len(seen) == len(phrase.words):
        return Thing(phrase.text.title(), nouns.kind_of(seen[-1]) or Kind.PERSON)
    if phrase.words[-1].stem in shown or known and not nouns.kind_of(phrase.words[-1].text):
        return nouns.thing_called(seen[: known[-1] + 1 if known else None][-2:])
    return next(iter(nouns.meant(phrase, nouns.fixtures(), loosely=False)), None)


def _is_ordinary(board: Board, phrase: Phrase, challenge: Challenge) -> bool:
    """A scene need not list its curtains or its pigeons, but it would have mentioned a bus."""
    head, class_ = phrase.words[-1], nouns.class_of(phrase.words[-1].text)
    if head.is_name or head.stem in _lacking(board):
        return False
    if class_ in BEINGS:
        peopled = class_ == Kind.ANIMAL or any(x.kind in LISTENS for x in things(board))
        # A stall has a stallholder.
        implied = any(x[3:] and head.text.startswith(x) for x in told(board, challenge))
        return implied or peopled and head.stem in nouns.stems_of("extras")
    if class_ in (Kind.MACHINE, *nouns.classes("conspicuous")):
        return any(nouns.class_of(word.text) == class_ for word in words_in(challenge.text))
    return bool(class_)


def _object(board: Board, phrase: Phrase, act: Act, owned: bool) -> Aim:
    """What the phrase straight after the verb comes to. `owned`: it is "the guard's keys"."""
    challenge, leads = standing(board), _prepositions(phrase)
    assert challenge
    direct = not leads or leads[0] in act.via or act.aimed and grammar("beside").isdisjoint(leads)
    being, mine = _is_being(phrase), phrase.led_by("own", "indefinite", "means")
    own = act.involves(phrase.words[-1]) and not being
    # An attempt shows its target before the roll, but a question is paid for at once.
    by_post = act.intent is Intent.ASK and not leads and phrase.words[-1].text in grammar("posts")
    meant = nouns.meant(phrase, things(board), loosely=not by_post)
    if phrase.text == "it" and not (act.aimed or leads):  # As in "leg it".
        meant = meant[:1] if meant[:1] == [*things(board)[:1]] else []
    if mine and not being:  # "My knife" and "a rope" are brought along, unless one is listed.
        head = [phrase.words[-1].stem]
        meant = [
            x for x in meant if nouns.content(x.name)[-1:] == head and not phrase.led_by("own")
        ]
    owners = [x for x in things(board) if x.kind is Kind.PERSON or x.wants] * phrase.led_by(
        "theirs"
    )
    if owners and direct and not (meant and _stands_for(phrase, meant[0])):  # "Her mask" is on her.
        return Aim([Mention(owners[0])], loose=True)
    if meant:
        stands = _stands_for(phrase, meant[0])
        loose = direct and (
            owned or not (stands or own and not nouns.kind_of(phrase.words[-1].text))
        )
        return Aim([Mention(thing, direct and stands) for thing in meant], loose=loose)
    if phrase.words[-1].text in grammar("reflexive"):
        return Aim([], loose=not own and act.aimed)
    acted_on = direct and (act.aimed or bool(act.via))
    faced = being and (
        direct and act.theme is not Theme.TRICK or bool(grammar("facing") & {*leads})
    )
    is_animal = nouns.kind_of(phrase.words[-1].text) is Kind.ANIMAL
    definite = phrase.led_by("definite") or phrase.words[-1].is_name
    if not (definite and (acted_on or faced) or faced and is_animal) or nouns.is_abstract(phrase):
        return Aim([], loose=direct and not own and (act.aimed or not nouns.is_abstract(phrase)))
    thing = _from_the_scene(phrase, told(board, challenge))
    if own and not (act.aimed and thing in nouns.fixtures()):
        return Aim([])
    if thing:
        known = being or nouns.kind_of(phrase.words[-1].text) or thing in nouns.fixtures()
        return Aim([Mention(thing, direct)], loose=owned or not known)
    if nouns.kind_of(phrase.words[-1].text) in LISTENS and _is_ordinary(board, phrase, challenge):
        return Aim([Mention(nouns.thing_called([phrase.words[-1].text]), direct)], loose=True)
    # What is only crept along may be anything, so long as the lists have nothing against it.
    is_unknown = not (phrase.words[-1].is_name or nouns.class_of(phrase.words[-1].text))
    underfoot = is_unknown and bool(leads) and not act.aimed
    if nouns.is_part(phrase.words[-1].text) or underfoot or _is_ordinary(board, phrase, challenge):
        return Aim([], loose=True)
    return Aim([], phrase.text.title() if phrase.words[-1].is_name else f"the {phrase.text}")


def aim(board: Board, words: Sequence[Word], at: int, act: Act, held: Sequence[str] = ()) -> Aim:
    """`held` is the stems of what the line uses, which is never what it acts on."""
    own, rest = ([p for p in part if p.stems.isdisjoint(held)] for part in _clause(words, at))
    # In "set fire to the hay", the fire is part of the verb.
    if own[1:] and all(map(act.involves, own[0].words)) and not nouns.meant(own[0], things(board)):
        own = own[1:] if act.aimed and not {"in", *grammar("means")} & {*own[1].lead} else own
    ours = {word.lower() for name in crew.names(board) for word in name.split()}
    if own and own[0].words[0].text in ours:
        first = Aim([], on_crew=act.aimed and not own[0].lead, loose=True)
    else:
        owned = [phrase.lead for phrase in own[1:2]] == [("s",)]
        first = _object(board, own[0], act, owned) if own else Aim([])

    def mentioned(phrases: Iterable[Phrase]) -> list[Mention]:
        return [Mention(x) for phrase in phrases for x in nouns.meant(phrase, things(board))]

    at_whom = mentioned(phrase for phrase in own[1:] if "at" in phrase.lead)
    later = mentioned(
        phrase for phrase in own[1:] if not phrase.led_by("means") or _is_being(phrase)
    )
    # Only someone is worth taking from another clause: "sing, and slip past the guard".
    last = [each for each in mentioned(rest) if each.thing.kind in BEINGS]
    last = [] if act.aimed or things(board)[0].kind in BEINGS else last
    mentions = [*at_whom, *first.mentions, *later, *last]
    if first.missing and later and (own[0].led_by("indefinite") or not _is_being(own[0])):
        return Aim(mentions, loose=True)  # "Cut the hose on the pump" is about the pump.
    a_thing = own and not _is_being(own[0]) and own[0].words[-1].stem not in _lacking(board)
    if first.missing and a_thing and (own[1:] or rest):
        return Aim(mentions, loose=True)  # In a line that goes on, it is a detail of the scene.
    return first._replace(mentions=mentions, on_crew=first.on_crew and not later)
