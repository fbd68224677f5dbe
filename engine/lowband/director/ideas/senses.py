"""Which sense a verb has, by what it is done to and with."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lowband.core.board import Board
from lowband.core.game import Theme
from lowband.director.ideas.aiming import things, told
from lowband.director.ideas.detours import goes_round
from lowband.director.ideas.evidence import SOCIAL
from lowband.director.ideas.subjects import Subject, names, subject
from lowband.director.status import standing
from lowband.story import nouns
from lowband.story.acts import Act, Intent, Verb, acts, by_nouns, is_plain, verbs_in, words_of
from lowband.story.facts import Fact
from lowband.story.lexicon import Word
from lowband.story.naming import Noun, noun_at, nouns_in
from lowband.story.retelling import spoken
from lowband.story.themes import BEINGS
from lowband.story.wordlists import either, grammar

__all__ = ["is_a_deed", "senses_of"]


def _in_the_scene(board: Board) -> set[str]:
    challenge = standing(board)
    assert challenge
    return told(board, challenge) | names(board)


def is_a_deed(board: Board, words: Sequence[Word]) -> bool:
    """A verb that is not listed is taken on trust if it looks like one, or the line goes on."""
    found, here = list(nouns_in(words, 1, names(board))), _in_the_scene(board)
    if not found or words[0].text in grammar("determiners", "pronouns", "auxiliaries"):
        return False
    is_english = nouns.class_of(words[0].text) or words[0].stem in here
    is_english = is_english or words[0].text.endswith(tuple(grammar("verb-endings")))
    present = [x for x in found if x.is_pronoun or x.head.stem in here]
    real = [x for x in found if x in present or nouns.class_of(x.head.text)]
    has_a_plan = words[7:] and {"so", "that"} <= {word.text for word in words}
    return bool(present) and len(real) > (not is_english) or bool(has_a_plan)


def _has_a_purpose(board: Board, words: Sequence[Word]) -> bool:
    """A drink is idle, but not one for the guard, or so that something comes of it."""
    for_someone = (
        thing.kind in BEINGS
        for phrase in nouns.phrases(words[1:])
        if "for" in phrase.lead
        for thing in nouns.meant(phrase, things(board))
    )
    reasons = (w.text == "so" and then.text in grammar("others") for w, then in pairwise(words))
    sent = words[6:] and any(word.text in ("to", "until") for word in words[3:-2])
    pointed = words[0].text in grammar("pointed") and words[3:]
    return any(for_someone) or any(reasons) or bool(sent or pointed)


def _goes_elsewhere(words: Sequence[Word], act: Act) -> bool:
    said, verb = " ".join(word.text for word in words), words[0].text
    moves = either("going", "travelling", "leaving")
    _, _, last = re.sub(r" (then|until)( we| i| let s)? | and let s ", " and ", said).rpartition(
        " and "
    )
    follows = last != said and bool(re.match(rf"({moves}) ", last))
    found = re.match(r"find (an?|another|some) (\w+ )?(?!way|gap|opening)(\w+)$", last)
    signs = (
        (follows or act.weak and verb in grammar("going") or verb in ("go", "find"))
        and " instead" in last,
        follows
        and (verb in grammar("forsaking") or re.match(r"never mind |back (away|off|out) ", said)),
        follows and found and nouns.class_of(found[3]) == "way",
        re.match(rf"({moves}) (a?round (by|via)|the long way) ", f"{last} "),
        re.match(rf"({moves})( \w+)? (to|by|via) (another|a different|some other) ", said),
    )
    return any(signs)


def _done_to_someone(act: Act, rest: Sequence[Word]) -> str:
    """To give him a shove is to shove, and to throw him a shirt is to give."""
    if not rest:
        return "grapple" if act.name == "snatch" else ""
    if not rest[1:] or rest[0].text not in grammar("indefinite"):
        return ""
    if act.name == "give" and rest[1].text in grammar("blows"):
        return verbs_in(words_of(f"{rest[1].text} him"))[0].senses[0].name
    return "give" if act.name == "throw" else ""


def _only_talks(words: Sequence[Word]) -> bool:
    """ "Ask him riddles until he leaves" seeks no answer."""
    said = {word.text for word in words}
    return bool(words[5:]) and said.isdisjoint(grammar("wh", "auxiliaries", "topics"))


def _by_its_object(board: Board, words: Sequence[Word], act: Act, noun: Noun, seen: Subject) -> str:
    """The act that this object makes of the verb, if that is not the verb's usual one."""
    verb, is_direct, goes_on = words[0].text, noun.start == 1, bool(words[noun.end :])
    if act.intent is Intent.IDLE:  # To eat is idle, but not to eat the evidence.
        is_here = noun.words[0].text in grammar("definite", "theirs") and is_direct
        is_here = is_here and noun.head.stem in _in_the_scene(board)
        if is_here and (seen.is_solid or seen.thing) or noun.head.text == "it" and is_direct:
            return "look" if verb in grammar("admiring") else "handle"
    elif verb == "try" and act.intent is Intent.UNREAD:
        return "look" if seen.class_ in ("food", "drink") else "handle"
    elif is_direct and seen.class_ == "control" and verb in grammar("pressing"):
        return "operate"
    elif seen.is_being or seen.thing and seen.thing.wants and seen.is_whole:
        return _done_to_someone(act, words[noun.end :]) if is_direct else ""
    elif is_direct and verb in ("order", "demand") and act.name == "order":
        return "say"
    elif verb in grammar("lifting") and seen.class_ in nouns.classes("small"):
        return "handle" if act.theme is Theme.FORCE else ""
    elif verb in ("dig", "enter") and seen.class_ not in nouns.classes("roomy"):
        return {"rummage": "dig", "stroll": "handle" * (not seen.is_solid)}.get(act.name, "")
    elif is_direct and verb == "run" and noun.words[0].text == "a" and not seen.is_solid:
        return "scheme"
    elif is_direct and goes_on and verb in grammar("shifting"):
        is_moved = seen.is_solid or noun.is_definite and not noun.is_pronoun
        return "handle" if is_moved and seen.class_ not in nouns.classes("unmoved") else ""
    elif act.theme in (Theme.TALK, Theme.THREATEN) and verb in grammar("bodily-too"):
        # A plate is not leant on as a witness is.
        return "handle" if seen.is_solid and words[1].text != "out" else ""
    return ""


def _by_its_tools(words: Sequence[Word], senses: Sequence[Act], means: Fact | None) -> list[Act]:
    """ "Use the crowbar" is to pry, but a pistol that is posted through a door is not fired."""
    used = [act for act in acts().values() if means and act.uses == means.sort]
    at = (n for n, word in enumerate(words) if word.text in grammar("using", "means"))
    return [*used, *by_nouns(words[next(at, len(words)) :] if senses else words[:1]), *senses]


def senses_of(
    board: Board, words: Sequence[Word], verb: Verb | None, means: Fact | None
) -> Sequence[Act]:
    """Best first."""
    senses: Sequence[Act] = verb.senses if verb else ()
    if not senses or senses[0].name in grammar("unspecific"):
        senses = _by_its_tools(words, senses, means)
    if not senses or not (own := words[verb.at if verb else 0 :]):
        return senses
    act = senses[0]
    if _goes_elsewhere(words, act) or goes_round(board, own):
        return [acts()["elsewhere"]]
    if act.intent is Intent.UNREAD and own[0].text in ("go", "get") and own[4:]:
        says_how = not is_plain(own, act) or own[0].text == "go"
        return [acts()["travel"]] if says_how else senses
    if act.intent is Intent.ASK and _only_talks(own):
        return [acts()["say"]]
    if act.intent is Intent.LOOK and re.match(
        rf"read {either('object-pronouns')} (an?|the|some) ", spoken(own).lower()
    ):
        return [acts()["say"]]
    if own[0].text in ("follow", "trace") and re.search(r" to (see|find|learn)\b", spoken(own)):
        return [acts()["look"]]
    if act.intent is Intent.IDLE and _has_a_purpose(board, own):
        return [acts()["scheme"]]
    if act.intent is Intent.ELSEWHERE and own[0].text == "turn" and not is_plain(own, act):
        return [acts()["handle"]]  # It is something else that is turned round.
    if act.intent is Intent.ELSEWHERE and senses[1:] and not is_plain(own, act):
        return senses[1:] if grammar("otherwise").isdisjoint(w.text for w in own) else senses
    past_a_particle = 1 + (len(own) > 2 and own[1].text in grammar("prepositions"))
    noun = noun_at(own, past_a_particle, names(board))
    if not (noun and (name := _by_its_object(board, own, act, noun, subject(board, noun)))):
        return senses
    bodily = (each for each in senses[1:] if each.theme and each.theme not in SOCIAL)
    return [
        next(bodily, acts()[name]) if act.theme in SOCIAL and name == "handle" else acts()[name]
    ]
