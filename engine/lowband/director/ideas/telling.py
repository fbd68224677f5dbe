"""An attempt in the player's own words: how the thing handled took it, and then the obstacle."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from lowband.core.game import Theme
from lowband.core.turn import Turn
from lowband.director import ways
from lowband.director.ideas.aiming import things
from lowband.director.ideas.evidence import SOCIAL, has_an_aim
from lowband.director.ideas.reading import Reading
from lowband.director.ideas.responses import is_away, response
from lowband.director.ideas.subjects import names, of_thing, subject
from lowband.director.records import Way
from lowband.director.status import standing
from lowband.story import acts, nouns
from lowband.story.acts import Act
from lowband.story.lexicon import Word
from lowband.story.naming import nouns_in
from lowband.story.retelling import deed, step_and_hope
from lowband.story.shapes import Thing
from lowband.story.themes import BEINGS, LISTENS, Kind
from lowband.story.wordlists import either, grammar

__all__ = ["in_own_words"]

_MOVING = (Theme.SNEAK, Theme.DASH, Theme.DRIVE, Theme.ENDURE)
_ROUGH = (Theme.FORCE, Theme.FIGHT, Theme.DASH, Theme.DRIVE)


class _Rows(NamedTuple):
    table: str
    about: Thing
    flags: list[str]


def _responses(t: Turn, words: Sequence[Word], at: int, is_simple: bool) -> dict[str, str]:
    """Of several steps, there is no saying which went wrong."""
    well, badly = response(t, words[at:]) or (response(t, words) if at else None) or ("", "")
    return {"well": well and f"{well} ", "badly": f"{badly} " * bool(badly and is_simple)}


def _scenery(t: Turn, line: str, thing: Thing, acted_on: Thing) -> dict[str, str]:
    challenge = standing(t)
    place = challenge.place if challenge else ""
    same = set(nouns.content(place)) & set(nouns.content(thing.name))
    bystanders = (x for x in things(t) if x.kind in LISTENS and x not in (thing, acted_on))
    other = next((x.name for x in bystanders if not ways.is_friend(t, x)), "")
    given = {"scene": place * (not same), "other": other, "offers": thing.offers}
    # A row that sets the want against the idea would be wrong of an idea that meets it.
    given["wants"] = thing.wants * set(nouns.content(thing.wants)).isdisjoint(nouns.content(line))
    return {name: words for name, words in given.items() if words and "," not in words}


def _touched(t: Turn, words: Sequence[Word], reading: Reading) -> Thing | None:
    """The target, if the deed is done to it. A prop that is only used is not what gives way."""
    thing, named = reading.target, islice(nouns_in(words[reading.at :], 1, names(t)), 2)
    seen = next((x for x in (subject(t, noun) for noun in named) if x.thing == thing), None)
    if not (thing and seen):
        return None
    if thing.kind in BEINGS:
        return (
            thing
            if seen.is_whole or re.search(rf"^{either('possessives')} |'s? ", seen.name)
            else None
        )
    if thing == things(t)[0]:
        return thing
    return thing if seen.is_whole and thing.kind in (Kind.MACHINE, Kind.BARRIER) else None


def _is_addressed(t: Turn, words: Sequence[Word], thing: Thing) -> bool:
    """Whether the words are put to this listener: by name, or since there is no other."""
    noun = next((x for x in nouns_in(words, 1, names(t)) if x.start < 3), None)
    seen = subject(t, noun) if noun and noun.head.text not in ("i", "we") else None
    is_alone = [x for x in things(t) if x.kind in BEINGS or x.wants] == [thing]
    if noun and noun.head.text in grammar("object-pronouns"):
        return is_alone or thing == things(t)[0]
    if seen and (seen.is_being or seen.thing or has_an_aim(words)):
        return seen.thing == thing and seen.is_whole
    return is_alone and thing == things(t)[0]


def _is_simple(words: Sequence[Word], act: Act) -> bool:
    """One step, done by the player. What is said may run on, so long as nothing else is done."""
    said = {word.text for word in words[1:]}
    if words[0].text in grammar("delegating") - grammar("uttering"):
        return False
    if act.theme in SOCIAL and words[0].text in grammar("uttering"):
        further = (verb.senses[0].theme for verb in acts.verbs_in(words)[1:])
        return {*_MOVING, *_ROUGH}.isdisjoint(further)
    aims = has_an_aim(words)
    return said.isdisjoint(grammar("next", "clauses")) and not (aims and act.theme not in SOCIAL)


def _sure_rows(t: Turn, words: Sequence[Word], reading: Reading) -> _Rows | None:
    """Rows that say how someone or something took it, where that is beyond doubt."""
    act, thing, main = reading.act, reading.target, things(t)[0]
    assert act and act.theme and thing
    is_exact, is_friend = acts.is_plain(words, act), ways.is_friend(t, thing)
    flags = [*[f"act-{act.name}"] * is_exact, str(act.theme)]
    if act.theme in SOCIAL and act.name not in ("scheme", "help"):
        if words[0].text in grammar("speech") and act.theme is Theme.TRICK:
            flags = [Theme.TALK]  # It may be no lie at all.
        is_kind = act.theme in (Theme.TALK, Theme.TRADE) or not is_friend
        heard = is_kind and _is_addressed(t, words, thing) and not is_away(t, words)
        return _Rows("loosely", thing, flags) if heard else None
    touched = _touched(t, words, reading)
    if act.theme in _MOVING and not act.aimed or act.name in grammar("carrying") and not touched:
        is_faced = main.kind not in BEINGS or touched == main or main == thing and reading.named
        is_sure = is_exact and is_faced and not ways.is_friend(t, main)
        return _Rows("loosely", main, flags) if is_sure else None
    if not touched or is_friend:
        return None
    if is_exact and not (act.loose or act.weak or act.theme in _MOVING):
        return _Rows("loosely", touched, flags)
    manner = "rough" if act.theme in _ROUGH else "quiet"
    return _Rows("plainly", touched, [of_thing(touched).flag, manner])


def _manner(words: Sequence[Word], act: Act, is_simple: bool) -> list[str]:
    """What sort of deed it is, the most particular first."""
    is_usual = acts.plain_form(words[0]) in act.usual and words[0].text not in grammar("speech")
    # A con is still a con among other steps, but a climb or a theft is only a part of the plan.
    is_usual = is_usual and (act.theme in SOCIAL or is_simple)
    is_said, own = words[0].text in grammar("uttering"), [f"act-{act.name}"] * is_usual
    if (
        is_usual
        and act.name in grammar("violent")
        and grammar("indefinite").isdisjoint(w.text for w in words[:2])
    ):
        return ["violent"]
    return [*own, "spoken" if is_said else "rough" if act.theme in _ROUGH else "quiet"]


def _free_rows(
    t: Turn, words: Sequence[Word], reading: Reading, values: dict[str, str], is_simple: bool
) -> _Rows:
    """They name the obstacle if the line does, and claim nothing more of it."""
    assert reading.act
    main, (*own, manner) = (
        things(t)[0],
        _manner(words[reading.at :] or words, reading.act, is_simple),
    )
    seen = (subject(t, noun) for noun in nouns_in(words, 1, names(t)))
    is_named = any(x.thing == main and x.is_whole for x in seen) and not ways.is_friend(t, main)
    hoped = ["hope"] * ("hope" in values)
    general = [*["named"] * is_named, *["after"] * bool(values["well"])] * (manner != "violent")
    return _Rows("freely", main, [*hoped, *own, *general, manner])


def _naming(done: str, thing: Thing) -> str:
    """An ending is read long after the scene, when "him" could be anyone."""
    after = "|".join(grammar("determiners", "prepositions", "pronouns", "next"))
    someone = rf"\b(him|them|her(?=$| ({after})\b))\b"
    return re.sub(someone, lambda _: thing.name, done, count=1) if thing.kind in BEINGS else done


def in_own_words(t: Turn, line: str, reading: Reading, whole: str = "") -> tuple[Way, bool]:
    """The way, and whether it is sure of its target. The surer a reading, the more it claims.

    `whole` is the line with its stakes, if it has any.
    """
    act, thing = reading.act, reading.target
    assert act and thing
    words, done = acts.words_of(acts.unquoted(line)) or acts.words_of("say"), deed(line)
    fully = deed(whole) if whole else ""
    is_said = words[0].text in grammar("uttering")
    is_simple = (is_said or not reading.at) and _is_simple(words, act)
    # The knee in "Juno breaks it over her knee" is not to become the player's, or a stranger's.
    if reading.by and re.search(r"\b(his|her)\b|\bwith him\b", done):
        done, is_said = f"have {reading.by} {done}", False
        fully = fully and f"have {reading.by} {fully}"
    sure = _sure_rows(t, words, reading) if is_simple else None
    sure = _Rows("loosely", thing, ["act-search"]) if act.name == "search" else sure
    hoped = step_and_hope(done)
    values = _responses(t, words, reading.at, is_simple) | hoped
    if act.name == "search" and words[0].text in grammar("going"):  # Nobody gets through a desk.
        values |= {"well": "", "badly": ""}
    table, about, flags = sure or _free_rows(t, words, reading, values, is_simple)
    values |= _scenery(t, line, about, thing)
    if values["well"]:  # A row for its class would say again how the thing responded.
        flags = [flag for flag in flags if not flag.startswith("of-")]
    is_done = is_said and not (hoped or " until " in done)

    def forms(said: str) -> dict[str, str]:
        # What is said and fails was still said, but not without what it risked.
        tried, begun = (done, said) if is_done else (f"try to {said}", f"set out to {said}")
        return {"deed": said, "tried": tried, "begun": begun}

    way = ways.in_full(t, table, about, flags, values | forms(done), forms(fully) if fully else {})
    did = f"{'thought' if is_said else 'managed'} to {_naming(done, thing)}"
    told = (way.success, way.cost, way.fail, way.progress, way.bare)
    success, cost, fail, progress, bare = (re.sub(r'(?<=[.!?]")\.', "", each) for each in told)
    way = evolve(way, success=success, cost=cost, fail=fail, progress=progress, bare=bare)
    return evolve(way, theme=act.theme, on=thing.name, did=did), bool(sure)
