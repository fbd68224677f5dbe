"""All that the director draws. The `core` pack has a neutral default for each."""

from collections.abc import Iterable

from attrs import field, frozen

from lowband.core.errors import Refusal
from lowband.tables.drawing import Scope
from lowband.tables.rows import STORY_VARIABLES, Table

__all__ = ["FLAGS", "KINDS", "TABLES", "VARIABLES", "Need", "table"]

# What any row may use. A scheme may bring a kind of its own.
VARIABLES = (*sorted(STORY_VARIABLES), "goal", "subject", "antagonist")
FLAGS = ("before", "done", "botched", "carrying", "escorting")
KINDS = ("heist", "rescue", "delivery", "broadcast")


def _words(words: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(words.split() if isinstance(words, str) else words)


@frozen
class Need:
    about: str
    shape: str = ""
    # Its own, beyond those of any row. A flag in capitals is any of a family: see docs/director.md.
    variables: tuple[str, ...] = field(default=(), converter=_words)
    flags: tuple[str, ...] = field(default=(), converter=_words)


_MARKS = "witness grudge trail damage"
_GROUND = "FOOTING left-FOOTING"
_ACTED = "KIND THEME ACT anyhow ahead home"
_NOUN = "target noun is was has s es it they"
_OWN_WORDS = "target deed well badly scene other wants offers tried begun step hope"
TABLES = {
    "schemes": Need("The briefing, the obstacle at the prize and the ending", "scheme"),
    "shapes": Need("How each shape of mission runs", "shape"),
    "zones": Need("Which areas belong in one site", "zone"),
    "approach": Need("The way in", "obstacle"),
    "complications": Need("Every mission's curveball", "obstacle"),
    "getaway": Need("The way out", "obstacle"),
    "crossings": Need(
        "A place from the way in, again", "obstacle", "fact there", f"{_MARKS} deed FOOTING"
    ),
    "climax": Need("The last scene", "obstacle"),
    "firefight": Need("The scene after the opposition finds the crew", "obstacle"),
    "twists": Need("A scene altered by tension", "twist", "", "tense calm"),
    "ways": Need("Ways past where none is written", "way", "target", "KIND idea named"),
    "effects.gain": Need("What a bold way wins, where none is written", "effect", "target", _ACTED),
    "effects.mark": Need(
        "What a lost stake leaves, where none is written", "effect", "target", _ACTED
    ),
    "effects.worse": Need(
        "How a failure changes things, where that is not written", "", "target", "KIND"
    ),
    "effects.helped": Need("Outside help clears the way", "", "target", "KIND"),
    "effects.twice": Need("A way that has failed once fails again", "", "target", "KIND"),
    "effects.spent": Need("The deed of using up a fact", "", "fact target do done", "KIND SORT"),
    "effects.utmost": Need(
        "A fact's way at a finale's heart, which is rolled",
        "way",
        "do done fact target",
        "KIND SORT",
    ),
    "effects.dear": Need(
        "Headway that loses its stake, which is a flag", "", "target", "KIND STAKE"
    ),
    "effects.headway": Need("Headway, once an approach's own line is used", "", "target", "KIND"),
    "effects.through": Need(
        "What a general way achieves", "", "target", "KIND BEAT SHAPE travels direct indirect"
    ),
    "predicaments": Need(
        "Ways past an obstacle that has nothing in it to act on", "way", "target", "KIND"
    ),
    "loosely": Need(
        "An idea told in the player's own words", "way", _OWN_WORDS, "KIND THEME act-ACT"
    ),
    "plainly": Need("An idea whose act is a guess", "way", _OWN_WORDS, "rough quiet KIND of-CLASS"),
    "freely": Need(
        "An idea of several steps, or whose target is a guess",
        "way",
        _OWN_WORDS,
        "spoken quiet rough violent KIND act-ACT hope named after",
    ),
    "responses": Need(
        "How the thing that it handles responds",
        "response",
        f"{_NOUN} onto",
        "KIND of-CLASS OTHERS",
    ),
    "looks": Need(
        "What a close look finds, where that is not written",
        "finding",
        _NOUN,
        "KIND of-CLASS OTHERS",
    ),
    "answers": Need(
        "The answer to a question, where that is not written",
        "finding",
        f"{_NOUN} stranger",
        "KIND of-CLASS TOPIC TOPIC-of-CLASS TOPIC-thing TOPIC-being OTHERS",
    ),
    "ideas.means": Need("An idea is built on a held fact", "", "fact target", "KIND SORT"),
    "ideas.price": Need("The cost, where the player named the stake", "", "target", "KIND STAKE"),
    "ideas.notice": Need(
        "What a look finds, where that is not written", "", "target", "KIND THEME"
    ),
    "ideas.look": Need("Looking", "", "target", "about near further listen smell KIND"),
    "ideas.ask": Need("A question gets an answer", "", "target", "near KIND"),
    "ideas.beyond": Need("What lies ahead, where no place can be named", "", "left target", "KIND"),
    "ideas.nothing": Need("There is no more to find", "", "target", "KIND"),
    "ideas.idle": Need("A line that is no attempt", "", "target", "KIND"),
    "ideas.elsewhere": Need("Going another way", "", "target", "KIND"),
    "ideas.by-route": Need("Going by a route that the player named", "", "target route", "KIND"),
    "ideas.reaction": Need(
        "How someone takes being talked to", "", "target", "KIND STANCE stranger crossed"
    ),
    "ideas.wants": Need(
        "What someone in a scene wants, where that is not written", "", "target", "KIND"
    ),
    "ideas.trades": Need("What they would trade for it", "", "target", "KIND"),
    "ideas.pet-greeting": Need("An animal in the cast is talked to", "", "target", "KIND"),
    "ideas.pet-wants": Need("What it wants", "", "target", "KIND"),
    "ideas.pet-offers": Need("What it offers", "", "target", "KIND"),
    "ideas.deal": Need("Meeting that want", "way", "target wants offers", "KIND"),
    "ideas.offers": Need("What one of the cast would trade", "effect", "target", "KIND"),
    "echoes.mark": Need("A mark catches up", "", "fact there", f"{_MARKS} {_GROUND}"),
    "echoes.open": Need(
        "One does where the crew is not in hiding", "", "fact there", f"{_MARKS} {_GROUND}"
    ),
    "echoes.old": Need("One from the last job does", "", "fact then", f"witness grudge {_GROUND}"),
    "echoes.shaken": Need("Getting past leaves a grudge behind", "", "fact", f"SORT {_GROUND}"),
    "echoes.shut": Need("A witness rules out a trick", "", "fact there", f"SORT {_GROUND}"),
    "echoes.deed": Need(
        "The opposition has learnt from a deed", "", "fact there", f"SORT {_GROUND}"
    ),
    "echoes.friend": Need("A friend on the way out", "", "fact there", f"SORT {_GROUND}"),
    "echoes.along": Need("The prize on the way, where its scheme does not say"),
    "echoes.again": Need("A scene comes round again", "", "fact then", "passed stopped"),
    "echoes.watched": Need("Watching the prize before going in"),
    "echoes.bided": Need("Biding your time, where there is no going in"),
    "echoes.mistaken": Need("The truth, after a wrong accusation", "", "culprit"),
    "echoes.parting": Need("A friend, at the ending", "", "fact there"),
    "rumours": Need("Talk, where there is nothing more to learn"),
    "briefings": Need("A briefing in words alone, for a game with its own /next and no schemes"),
    "unplanned": Need("A scene that a GM had not prepared", "", "target", "KIND stranger"),
    "names.given": Need("People's names"),
    "names.family": Need("Their family names"),
    "names.faction": Need("Factions, each a plural"),
    "npc.job": Need("What an ally does"),
    "npc.look": Need("How an ally looks"),
    "npc.want": Need("What an ally wants"),
    "npc.secret": Need("What an ally hides"),
    "story.travel": Need("Setting out"),
    "story.detour": Need("The long way round"),
    "story.overrun": Need("Getting away from a fight that is lost"),
    "story.leave": Need("Giving up on one of a scheme's own scenes"),
    "story.abandon": Need("Giving up on the deed"),
    "story.cornered": Need("Failing at the last scene, with something to lose"),
    "story.retaken": Need("Before a lost ending, where the crew had got the prize"),
    "story.hounded": Need("Failing at the last scene, with the deed done"),
    "story.late": Need("Time runs out before the deed"),
    "story.lockdown": Need("Time runs out after it"),
    "story.struck": Need("The crew is found"),
    "story.traced": Need("The crew is found, too late to be stopped"),
    "story.cooldown": Need("Downtime"),
    "story.nemesis": Need("An old opponent returns", "", "", "beaten gloating"),
    "story.archenemy": Need("An old opponent returns again", "", "", "beaten gloating"),
    "story.turncoat": Need("A turncoat on the other side", "", "turncoat"),
    "story.redeemed": Need("A turncoat comes back", "", "turncoat"),
    "story.loose-end": Need("A job that touches an open thread"),
    "story.neighbour": Need("A tip from someone you helped"),
    "story.grudge": Need("A beaten opponent's thread"),
    "story.gloat": Need("A winning opponent's thread"),
    "story.downfall": Need("An opponent is finished"),
}


def table(scope: Scope, name: str) -> Table:
    """One of TABLES. Its shape was checked on load, but its file may have been edited since."""
    found, shape = scope.table(name), TABLES[name.rpartition("/")[2]].shape
    if shape and found.shape != shape:
        raise Refusal(
            f'The table {found.id} needs shape = "{shape}" at its top: see docs/packs.md.'
        )
    return found
