"""Words become an intent, an act, a target and a means."""

import re
from collections.abc import Sequence

from attrs import evolve, frozen

from lowband.core.board import Board
from lowband.core.game import Theme
from lowband.core.names import fold
from lowband.director import ways
from lowband.director.ideas import evidence
from lowband.director.ideas.aiming import Aim, Mention, aim, things
from lowband.director.ideas.evidence import SOCIAL
from lowband.director.ideas.senses import is_a_deed, senses_of
from lowband.director.records import Way
from lowband.director.status import standing
from lowband.story import facts, nouns, questions
from lowband.story.acts import (
    QUOTES,
    Act,
    Intent,
    Verb,
    acts,
    unquoted,
    verbs_in,
    words_of,
)
from lowband.story.facts import Fact, Sort
from lowband.story.lexicon import Word
from lowband.story.shapes import Thing
from lowband.story.themes import BEINGS, LISTENS, Kind
from lowband.story.wordlists import grammar

__all__ = ["Reading", "corrected", "read"]

_MOVING = (Theme.DASH, Theme.DRIVE, Theme.ENDURE)


@frozen
class Reading:
    intent: Intent
    act: Act | None = None
    target: Thing | None = None
    named: bool = False  # the target is the act's own object
    loose: bool = False  # it is told in the player's own words, since no row would fit them
    means: Fact | None = None
    listed: Way | None = None  # it is this way on the list, in other words
    missing: str = ""  # what it names that is not there
    by: str = ""  # the one of the crew who is its subject
    at: int = 0  # where its verb is, among the line's words


def _means(board: Board, words: Sequence[Word]) -> Fact | None:
    """A held fact, by its noun, unless something in the scene goes by that word too."""
    said = {word.stem for word in words[1:]}
    here = {stem for thing in things(board) for stem in nouns.content(f"{thing.name} {thing.aka}")}
    for fact in facts.held(board):
        name = nouns.content(fact.name)
        heads = {*name[-1:], *nouns.content(fact.name.partition(" of ")[0])[-1:]}
        if said.issuperset(name) and len(name) > 1 or said & heads - here:
            return fact
    return None


def _after_the_friend(words: Sequence[Word], friend: Fact | None) -> Sequence[Word]:
    """ "Have the steward distract them" is to distract them."""
    if not (friend and friend.sort is Sort.FRIEND):
        return words
    name = nouns.content(friend.name)
    named = [at for at, word in enumerate(words[:5]) if word.stem in name]
    if not (named and words[0].text in grammar("delegating", "definite")):
        return words
    return words_of(" ".join(word.text for word in words[named[-1] + 1 :])) or words


def _attempt(board: Board, senses: Sequence[Act], found: Aim) -> Reading:
    """The likeliest act on the likeliest thing that there are words for."""
    here, act, mentions = things(board), senses[0], found.mentions
    social = act.theme in SOCIAL
    challenge = standing(board)
    around = [*here, *nouns.things_told(challenge.text if challenge and social else "")]
    told_to = [m.thing for m in mentions[:1] if m.named and m.thing.kind is Kind.MACHINE]
    hears = [x for x in (*(m.thing for m in mentions), *around) if x.kind in BEINGS or x.wants]
    hears = [*told_to, *hears] if hears and act.name == "persuade" else hears
    whom = hears[0] if social and hears else mentions[0].thing if mentions else here[0]
    # What is said or offered is no matter to a row, so long as there is someone to hear it.
    if act.loose or found.loose and not (social and hears):
        stays = whom in here and act.theme not in _MOVING or social and whom.kind in BEINGS
        whom = whom if stays else here[0]
        aimed = any(each.thing == whom for each in mentions)
        # A signal or a shout needs nobody in the scene to hear it.
        silly = social and not hears and act.theme is not Theme.TRICK and (aimed or not act.loose)
        return Reading(Intent.UNREAD if silly else Intent.ATTEMPT, act, whom, aimed, True)
    if social and hears and not (act.aimed and mentions and mentions[0].named):
        mentions = [each for each in mentions if each.thing in hears] or [Mention(whom)]
    tried = [act, *(acts()[name] for name in act.instead)]
    tried += [each for each in senses[1:3] if each.theme and whom.kind in BEINGS]
    # With its target named, an act that must have one does not settle for another.
    crosses = act.theme is Theme.DASH and bool(act.via)
    foes_first = sorted(here, key=lambda x: not social and ways.is_friend(board, x))
    ordered = sorted(foes_first, key=lambda x: crosses and x.kind is not Kind.HAZARD)
    unnamed = [Mention(x) for x in ordered] * (not act.aimed or not any(m.named for m in mentions))
    for among, able in ((mentions, tried), (unnamed, tried[:1])):
        for each in able:
            for thing, named in among:
                if ways.tells(board, each.name, thing, named):
                    return Reading(Intent.ATTEMPT, each, thing, named)
    # A door cannot be charmed, unless there is someone behind it.
    can = bool(hears) or not social or act.theme is Theme.TRICK
    return Reading(Intent.ATTEMPT if can else Intent.UNREAD, act, whom, bool(mentions), can)


def _listed(board: Board, line: str, reading: Reading) -> Way | None:
    challenge, said = standing(board), set(nouns.content(line))
    assert challenge
    has_aim = evidence.has_an_aim(words_of(line))
    for way in challenge.approaches:
        # To ask her to dance is not to ask about the dance.
        if has_aim and not (way.spends or evidence.has_an_aim(words_of(way.do))):
            continue
        own = set(nouns.content(way.do))
        shared, alike = said & own, bool(reading.act and reading.act.theme is way.theme)
        if fold(line).strip(".") == fold(way.do).strip(".") or said and said == own:
            return way
        if reading.means and way.spends == reading.means.id:
            if alike or not reading.act or reading.act.uses == reading.means.sort:
                return way
        elif way.spends:
            continue
        same_verb = nouns.content(way.do)[:1] == [word.stem for word in words_of(line)[:1]]
        most = 0.6 if reading.intent in (Intent.ATTEMPT, Intent.UNREAD) else 0.75
        if (alike or same_verb) and len(shared) > max(1, most * len(own), 0.5 * len(said)):
            return way
    return None


def _not_an_attempt(board: Board, act: Act, mentions: Sequence[Mention]) -> Reading:
    here, target = things(board), next((each.thing for each in mentions), None)
    if act.intent is Intent.ASK:
        among = [*(each.thing for each in mentions if each.named), *here]
        return Reading(
            Intent.ASK, act, next((t for t in among if t.kind in LISTENS or t.wants), None)
        )
    if act.intent is Intent.ELSEWHERE and act.weak and target in here:
        return Reading(Intent.ATTEMPT, acts()["stroll"], target)
    # Where the evidence is the prize, to search is to go after it.
    if act.intent is Intent.LOOK and act.aimed and evidence.has_a_clue(board):
        return Reading(Intent.ATTEMPT, acts()["search"], target or here[0], loose=True)
    return Reading(act.intent, act, target)


def _verb(board: Board, words: Sequence[Word], verb: Verb | None, means: Fact | None) -> Reading:
    held, at = nouns.content(means.name) if means else (), verb.at if verb else 0
    if not (senses := senses_of(board, words, verb, means)) or senses[0].intent is Intent.UNREAD:
        found = aim(board, words, at, acts()["vague"], held)
        return Reading(Intent.UNREAD, None, next((m.thing for m in found.mentions), None))
    act, found = senses[0], aim(board, words, at, senses[0], held)
    is_spoken_of = bool(words[at:]) and words[at].text in grammar("speaking-of")
    anyone_will_do = act.name == "say" or act.loose and found.missing.istitle()
    if is_spoken_of or found.missing and anyone_will_do:
        found = Aim([], loose=True)
    # A look may be for anything, but not at someone who is not there.
    someone = found.missing.istitle() or nouns.kind_of(found.missing.rpartition(" ")[2]) in BEINGS
    looks = act.intent in (Intent.LOOK, Intent.ASK)
    someone = someone and all(word.text != "s" for word in words)
    if found.missing and words[at + 7 :] and act.intent is Intent.ATTEMPT and not someone:
        found = Aim([], loose=True)  # A long line has more in mind than its first noun.
    if found.missing and (act.intent is Intent.ATTEMPT or looks and someone):
        return Reading(Intent.UNREAD, act, missing=found.missing)
    if act.intent is Intent.LOOK and evidence.is_a_hunt(board, words[at:]):
        act = acts()["rummage"]
    if act.intent is not Intent.ATTEMPT:
        return _not_an_attempt(board, act, found.mentions)
    if found.on_crew:
        return Reading(Intent.ASIDE, act)
    spoken = act.theme in SOCIAL and any(x.kind in BEINGS or x.wants for x in things(board))
    if (
        act.loose
        and not (at or means or spoken or act.theme in (*_MOVING, Theme.SNEAK))
        and evidence.is_about_nothing(board, words)
    ):
        return Reading(Intent.UNREAD)
    for_whom = [*(each.thing for each in found.mentions), *things(board)][0]
    if act.name == "handle" and for_whom.kind in BEINGS:
        senses = [acts()["scheme"]]  # What is done to people takes nerve, and not tools.
    reading = _attempt(board, senses, found)
    if reading.intent is Intent.UNREAD and words[2 if act.loose else 4 :]:
        # A door cannot be charmed, but whoever says so much has something in mind.
        reading = evolve(reading, intent=Intent.ATTEMPT, loose=True)
    if reading.intent is not Intent.ATTEMPT or not (reading.act and reading.target):
        return reading
    plain = (
        bool(words)
        and not at
        and evidence.a_row_can_tell(words, reading.act, reading.target, reading.named)
    )
    if not reading.loose and (plain or means and reading.act.uses == means.sort):
        return reading
    named = reading.named if reading.loose else bool(found.mentions)
    return evolve(reading, loose=True, named=named)


def _is_a_being(thing: Thing | None) -> bool:
    return bool(thing and thing.kind in BEINGS)


def _read(board: Board, line: str) -> Reading:
    whole = words_of(unquoted(line))
    means = _means(board, whole)
    words = _after_the_friend(whole, means)
    verbs = verbs_in(words)
    if line.startswith(tuple(QUOTES)):
        verbs = [Verb(len(words), (acts()["ask" if "?" in line else "persuade"],))]
    elif verbs and ": " in line and questions.is_question(line.partition(": ")[2]):
        return Reading(Intent.ASK, acts()["ask"])
    elif questions.is_question(line) or line.endswith("?") and not verbs:
        asks = acts()["ask" if re.search(r"\byou", line) else "look"]
        return Reading(asks.intent, asks)
    elif not verbs and words[3:] and words[0].text in grammar("delegating"):
        verbs = [Verb(0, (acts()["say"],))]  # "Have the clerk ring ahead" is to ask for it.
    elif not verbs and is_a_deed(board, words):
        verbs = [Verb(0, (acts()["handle"],))]
    elif evidence.delegates(board, words):
        asked = [verb for verb in verbs if not verb.at and verb.senses[0].theme in SOCIAL]
        verbs = asked or [Verb(0, (acts()["persuade"],))]
    first = _verb(board, words, next(iter(verbs), None), means)
    # In "pull up my hood and stroll out", the second verb says what kind of attempt it is.
    further = (
        evolve(_verb(board, words, verb, means), at=verb.at)
        for verb in verbs[1:]
        if not first.act or first.loose and evidence.says_more(words, verb, first.act)
    )
    first = evolve(first, at=verbs[0].at if verbs else 0)
    firm = next((each for each in further if each.intent is Intent.ATTEMPT), first)
    # It does not bring in a target from outside the scene, or lose someone who was named.
    stray = firm.target not in things(board) or not firm.named and _is_a_being(first.target)
    if first.intent is Intent.ATTEMPT and first.named and stray:
        firm = evolve(firm, target=first.target)
    quotes = unquoted(line) != line
    loose = first.loose or firm is not first or quotes
    return evolve(firm, means=means, loose=loose)


def read(board: Board, line: str) -> Reading:
    """What the word lists make of an idea at the obstacle that stands."""
    reading = _read(board, line.strip())
    if way := _listed(board, line, reading):
        return Reading(Intent.ATTEMPT, reading.act, ways.target(things(board), way.on), listed=way)
    return reading


def corrected(
    board: Board,
    reading: Reading,
    intent: str = "",
    act: str = "",
    target: str = "",
    means: str = "",
) -> Reading:
    """With another reader's names for its parts. One that names nothing here changes nothing."""
    thing = next((each for each in things(board) if fold(each.name) == fold(target)), None)
    fact = next((each for each in facts.held(board) if fold(each.name) == fold(means)), None)
    plain = next((a for a in acts().values() if a.intent == intent and not a.theme), None)
    if not (chosen := plain or acts().get(act) or thing and reading.act) or reading.listed:
        return evolve(reading, means=fact or reading.means)
    if reading.missing and not thing:
        return reading
    on = thing or reading.target
    mentions = [Mention(on, reading.named or bool(reading.missing))] if on else []
    if not chosen.theme:
        return _not_an_attempt(board, chosen, [each._replace(named=True) for each in mentions])
    again = _attempt(board, [chosen], Aim(mentions, loose=reading.loose and not act))
    return evolve(again if again.intent is Intent.ATTEMPT else reading, means=fact or reading.means)
