"""All that the director draws. The `core` pack has a neutral default for each."""

from attrs import frozen

from lowband.core.errors import Refusal
from lowband.tables.drawing import Scope
from lowband.tables.rows import Table

__all__ = ["TABLES", "Need", "table"]


@frozen
class Need:
    about: str
    shape: str = ""
    variables: tuple[str, ...] = ()  # its own, beyond those that the campaign knows
    flags: tuple[str, ...] = ()  # likewise, for `when`


_MARKS = ("witness", "grudge", "trail", "damage")
_FACT = ("fact", "there")
_NOUN = ("target", "noun", "is", "was", "has", "s", "es", "it", "they")
_OWN_WORDS = ("target", "deed", "well", "badly", "scene", "other", "wants", "offers")
TABLES = {
    "schemes": Need("The briefing, the obstacle at the prize and the ending", "scheme"),
    "shapes": Need("How each shape of mission runs", "shape"),
    "zones": Need("Which areas belong in one site", "zone"),
    "approach": Need("The way in", "obstacle"),
    "complications": Need("Every mission's curveball", "obstacle"),
    "getaway": Need("The way out", "obstacle"),
    "crossings": Need("A place from the way in, again", "obstacle", _FACT, (*_MARKS, "deed")),
    "climax": Need("The last scene", "obstacle"),
    "firefight": Need("The scene after the opposition finds the crew", "obstacle"),
    "twists": Need("A scene altered by tension", "twist", flags=("tense", "calm")),
    "ways": Need("Ways past where none is written", "way", ("target",)),
    "effects.gain": Need("What a bold way wins, where none is written", "effect", ("target",)),
    "effects.mark": Need("What a lost stake leaves, where none is written", "effect", ("target",)),
    "effects.worse": Need(
        "How a failure changes things, where that is not written", "", ("target",)
    ),
    "effects.helped": Need("Outside help clears the way", "", ("target",)),
    "effects.twice": Need("A way that has failed once fails again", "", ("target",)),
    "effects.spent": Need("The deed of using up a fact", "", ("fact", "target")),
    "effects.utmost": Need(
        "A fact's way at a finale's heart, which is rolled", "way", ("do", "done", "fact")
    ),
    "effects.dear": Need("Headway that loses its stake, which is a flag"),
    "effects.headway": Need("Headway, once an approach's own line is used", "", ("target",)),
    "effects.through": Need("What a general way achieves", "", ("target",)),
    "predicaments": Need("Ways past an obstacle that has nothing in it to act on", "way"),
    "loosely": Need("An idea told in the player's own words", "way", (*_OWN_WORDS, "tried")),
    "plainly": Need("An idea whose act is a guess", "way", _OWN_WORDS, ("rough", "quiet")),
    "freely": Need(
        "An idea of several steps, or whose target is a guess",
        "way",
        (*_OWN_WORDS, "tried", "begun", "step", "hope"),
        ("spoken", "quiet", "rough", "violent"),
    ),
    "responses": Need("How the thing that it handles responds", "response", (*_NOUN, "onto")),
    "looks": Need("What a close look finds, where that is not written", "finding", _NOUN),
    "answers": Need(
        "The answer to a question, where that is not written", "finding", (*_NOUN, "stranger")
    ),
    "ideas.means": Need("An idea is built on a held fact", "", ("fact",)),
    "ideas.price": Need("The cost, where the player named the stake"),
    "ideas.notice": Need("What a look finds, where that is not written", "", ("target",)),
    "ideas.look": Need("Looking", "", ("target",), ("about", "near", "further", "listen", "smell")),
    "ideas.ask": Need("A question gets an answer", "", ("target",)),
    "ideas.beyond": Need("What lies ahead, where no place can be named", "", ("left",)),
    "ideas.nothing": Need("There is no more to find", "", ("target",)),
    "ideas.idle": Need("A line that is no attempt", "", ("target",)),
    "ideas.elsewhere": Need("Going another way", "", ("target",)),
    "ideas.by-route": Need("Going by a route that the player named", "", ("target", "route")),
    "ideas.reaction": Need("How someone takes being talked to", "", ("target",)),
    "ideas.wants": Need("What someone in a scene wants, where that is not written"),
    "ideas.trades": Need("What they would trade for it"),
    "ideas.pet-greeting": Need("An animal in the cast is talked to", "", ("target",)),
    "ideas.pet-wants": Need("What it wants"),
    "ideas.pet-offers": Need("What it offers"),
    "ideas.deal": Need("Meeting that want", "way", ("target", "wants", "offers")),
    "ideas.offers": Need("What one of the cast would trade", "effect", ("target",)),
    "echoes.mark": Need("A mark catches up", "", _FACT, _MARKS),
    "echoes.open": Need("One does where the crew is not in hiding", "", _FACT, _MARKS),
    "echoes.old": Need("One from the last job does", "", ("fact", "then"), _MARKS[:2]),
    "echoes.shaken": Need("Getting past leaves a grudge behind", "", ("fact",)),
    "echoes.shut": Need("A witness rules out a trick", "", _FACT),
    "echoes.deed": Need("The opposition has learnt from a deed", "", _FACT),
    "echoes.friend": Need("A friend on the way out", "", _FACT),
    "echoes.along": Need("The prize on the way, where its scheme does not say"),
    "echoes.again": Need("A scene comes round again", "", ("fact", "then"), ("passed", "stopped")),
    "echoes.watched": Need("Watching the prize before going in"),
    "echoes.bided": Need("Biding your time, where there is no going in"),
    "echoes.mistaken": Need("The truth, after a wrong accusation", "", ("culprit",)),
    "echoes.parting": Need("A friend, at the ending", "", _FACT),
    "rumours": Need("Talk, where there is nothing more to learn"),
    "briefings": Need("A briefing in words alone, for a game with its own /next and no schemes"),
    "unplanned": Need("A scene that a GM had not prepared", "", ("target",)),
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
    "story.nemesis": Need("An old opponent returns", flags=("beaten", "gloating")),
    "story.archenemy": Need("An old opponent returns again", flags=("beaten", "gloating")),
    "story.turncoat": Need("A turncoat on the other side", variables=("turncoat",)),
    "story.redeemed": Need("A turncoat comes back", variables=("turncoat",)),
    "story.loose-end": Need("A job that touches an open thread"),
    "story.neighbour": Need("A tip from someone you helped"),
    "story.grudge": Need("A beaten opponent's thread"),
    "story.gloat": Need("A winning opponent's thread"),
    "story.downfall": Need("An opponent is finished"),
}


def table(scope: Scope, name: str) -> Table:
    """One of TABLES, refused if the game's own is not of the shape that the director reads."""
    found, shape = scope.table(name), TABLES[name.rpartition("/")[2]].shape
    if shape and found.shape != shape:
        raise Refusal(
            f'The table {found.id} needs shape = "{shape}" at its top: see docs/packs.md.'
        )
    return found
