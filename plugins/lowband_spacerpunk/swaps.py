"""Acting out of character: another trait, for one scene."""

from typing import Any

from attrs import evolve, frozen

from lowband import CREW, Attempt, Board, Record, Refusal, Text, Turn, director, english, scenes
from lowband_spacerpunk import sheet, traits
from lowband_spacerpunk.characters import Actor, Character, aboard, current
from lowband_spacerpunk.registry import plugin
from lowband_spacerpunk.traits import Trait

KEPT_GROWTH = 5
_DECISIVE = (director.Beat.HEART, director.Beat.CLIMAX)


def _back_to_normal(t: Turn, character: Character) -> None:
    t.put(evolve(character, swapped=None))
    told = f"{character.name} is back to form: {character.acting.title()}"
    t.change("trait", f"{told} -> {character.trait.title()}.", name=character.name)


def act_as(t: Turn, actor: Character, trait: Trait, why: str) -> None:
    growth = (*actor.growth, f"{trait.title()}: {why}")[-KEPT_GROWTH:] if why else actor.growth
    t.put(evolve(actor, swapped=trait, growth=growth))
    told = f"{actor.name}, for this scene: {actor.acting.title()} -> {trait.title()}. {why}"
    t.change("trait", f"{told.strip()}\n{traits.in_words(trait)}", name=actor.name)


@plugin.command(CREW)
def swap(t: Turn, actor: Actor, trait: Trait, why: Text = "") -> None:
    """Act on another trait until the scene ends. Say what has changed in the character.

    /swap wise she has finally listened to her mother
    """
    if trait is actor.acting:
        raise Refusal(f"{actor.name} is {trait.title()} already. /sheet shows the crew's traits.")
    if trait is actor.trait:
        _back_to_normal(t, actor)
        return
    if not why:
        t.refuse("A swap comes of some change in the character.", f"/swap {trait} and the reason")
    act_as(t, actor, trait, why and english.sentence(why))


def lapse(t: Turn) -> None:
    for character in aboard(t):
        if character.swapped:
            _back_to_normal(t, character)


@plugin.after
def _ends_with_the_scene(t: Turn) -> None:
    if t.one(scenes.Scene).serial != t.before.one(scenes.Scene).serial:
        lapse(t)


@frozen
class Offer(Record):
    """The last resort: when the gig hangs on one more roll, one of the crew may swap."""

    KIND = "spacerpunk.last_resort"
    VERSION = 3

    scene: int
    who: str
    trait: Trait
    way: int = 0  # its number. An offer that was stored with none is the last in the list

    @classmethod
    def upgrade(cls, version: int, value: dict[str, Any]) -> dict[str, Any]:
        return {key: each for key, each in value.items() if key not in ("untold", "goal")}


def meant_for(board: Board, attempt: Attempt) -> Character | None:
    """If this attempt is the last resort, its character as they will be once swapped."""
    made, challenge = board.get(Offer), director.standing(board)
    if not (made and challenge and made.scene == board.one(scenes.Scene).serial):
        return None
    if attempt.way != (made.way or len(challenge.approaches)):
        return None
    return next((evolve(c, swapped=made.trait) for c in aboard(board) if c.id == made.who), None)


def begin(t: Turn, attempt: Attempt) -> None:
    who, briefing = meant_for(t, attempt), director.briefed(t)
    if who and briefing and who.id == attempt.actor.id and current(t, who).acting != who.acting:
        act_as(t, current(t, who), who.acting, f"It came out during {briefing.title}.")


def offer(t: Turn) -> None:
    """After a failure: one more way past, if the next would lose the scene."""
    challenge, patience = director.standing(t), director.direction(t).patience
    if not challenge or challenge.beat not in _DECISIVE or challenge.failures != patience - 1:
        return
    who = t.pick([c for c in aboard(t) if not sheet.laid_low(t, c)] or aboard(t))
    scope = director.scope(t, set(Trait) - {who.trait, who.acting}, who=who.name)
    if not scope.eligible(scope.table("last-resort")):
        return
    drawn = scope.draw("last-resort")
    approach = drawn.scope.fill_all(drawn.row.detail).approaches[0]
    number = len(challenge.approaches) + 1
    t.put(Offer(t.one(scenes.Scene).serial, who.id, Trait(approach.stat), number))
    t.emit("narration", drawn.text, name=who.name)
    did = f"saw a side of {who.name} that nobody knew was there"
    director.offer(t, evolve(approach, stat=who.role.value, against=(), did=did))
