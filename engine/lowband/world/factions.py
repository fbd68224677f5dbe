"""Factions: each has a want and a stance, and acts on both."""

from collections.abc import Iterator

from attrs import evolve

from lowband.core import wording
from lowband.core.board import Board
from lowband.core.english import capital
from lowband.core.events import Tone
from lowband.core.turn import Turn
from lowband.core.views import Known
from lowband.director.records import Briefing
from lowband.story import cast, facts
from lowband.story.cast import Figure, Sort, Stance
from lowband.story.facts import Effect, Fact, Span
from lowband.story.registry import MEMORY, plugin
from lowband.world import telling
from lowband.world.records import Jobs, Season, World

__all__ = ["act", "settle_up", "shift_stance", "take_sides", "want"]

_LADDER = (Stance.ENEMY, Stance.NEUTRAL, Stance.FRIEND)
_SIDES = {
    Stance.FRIEND: "friend",
    Stance.ALLY: "friend",
    Stance.ENEMY: "enemy",
    Stance.TURNED: "enemy",
}
_STANDING = {
    "friend": "are with you, and send help",
    "enemy": "are against you, and send people after you",
    "": "have not picked a side",
}


def _given(faction: Figure) -> str:
    return faction.wants if faction.kept else ""


def want(t: Turn, faction: Figure) -> str:
    """One that the player gave it comes first."""
    world = t.one(World)
    if not _given(faction) and faction.id not in world.wants:
        known = {id: each for id, each in world.wants.items() if t.get(Figure, id)}
        world = t.put(evolve(world, wants=known | {faction.id: telling.line(t, "wants")}))
        if not faction.kept and (now := t.get(Figure, faction.id)):
            t.put(now.described(f"They want {world.wants[faction.id]}."))
    return _given(faction) or world.wants[faction.id]


def _for_sale(board: Board) -> list[Figure]:
    """The one that a new antagonist buys, unless one is hostile already."""
    everyone = cast.active(board, Sort.FACTION)
    if len(everyone) < 2 or any(each.stance is Stance.ENEMY for each in everyone):
        return []
    return [each for each in everyone if each.stance is Stance.NEUTRAL and not each.kept][-1:]


def take_sides(t: Turn, foe: Figure) -> None:
    """As a season begins each has a want, and the antagonist may buy one."""
    for faction in cast.active(t, Sort.FACTION):
        want(t, faction)
    for bought in _for_sale(t):
        t.put(evolve(bought, stance=Stance.ENEMY))
        told = f"{capital(bought.name)} want {want(t, bought)}. {foe.short} has promised as much"
        told += ", so they are against you. " + wording.advice("(/factions)")
        t.emit("cast", told, name=bought.name)


@plugin.knows
def _about_to_turn(board: Board) -> Known:
    """A game tells its homecoming before the season says who has changed sides."""
    is_over = isinstance(board, Turn) and any(event.kind == "mission" for event in board.events)
    if not (is_over and board.get(Briefing)):
        return Known()
    asking = {job.about for job in board.one(Jobs).jobs}
    turning = [each for each in cast.active(board, Sort.FACTION) if each.id in asking]
    turning += _for_sale(board) if board.one(Season).state in ("none", "over") else ()
    return Known(absent=tuple(each.short for each in turning))


def act(t: Turn) -> None:
    """They take turns. Friends send help and enemies send someone; the rest have jobs to offer."""
    sided, played = cast.active(t, Sort.FACTION, *_SIDES), len(t.one(Season).chapters)
    if not sided or played % 2:
        return
    faction = sided[played // 2 % len(sided)]
    within = telling.scope(t, _SIDES[faction.stance], who=faction.short, want=want(t, faction))
    row = telling.drawn(within, "world.moves")
    done: Effect = row.scope.fill_all(row.row.detail)
    facts.gain(t, Fact(done.sort, done.name, row.text, Span.MISSION))


def shift_stance(t: Turn, faction: Figure, by: int) -> None:
    """Of a person or a place, too."""
    if faction.stance in _LADDER:
        stance = _LADDER[max(0, min(len(_LADDER) - 1, _LADDER.index(faction.stance) + by))]
    else:
        stance = Stance.ALLY if by > 0 else faction.stance
    if stance is not faction.stance:
        t.put(evolve(faction, stance=stance))
        told = f"{capital(faction.name)}: {faction.stance} -> {stance}."
        t.emit("cast", told, Tone.CHANGE, name=faction.name)


def settle_up(t: Turn, result: str) -> Iterator[tuple[str, str]]:
    """Those who backed the winner get what they wanted, and will want something else."""
    for faction in [each for each in cast.active(t, Sort.FACTION, *_SIDES) if not each.kept]:
        side = _SIDES[faction.stance]
        values = {"who": faction.name, "want": want(t, faction)}
        yield faction.name, telling.line(t, "spoils", side, result, **values)
        if (side == "enemy") == (result == "lost"):
            wants = t.one(World).wants
            t.put(evolve(t.one(World), wants={k: v for k, v in wants.items() if k != faction.id}))
            t.put(faction.described(f"They have {values['want']}."))


@plugin.command(MEMORY)
def factions(t: Turn) -> None:
    """List the factions: what each wants, and whose side it is on.

    /factions
    """
    lines = []
    for each in cast.active(t, Sort.FACTION):
        wanted = _given(each) or t.one(World).wants.get(each.id)
        standing = f"{capital(each.name)} {_STANDING[_SIDES.get(each.stance, '')]}."
        lines.append(f"{standing} They want {wanted}." if wanted else standing)
    none = "There are none yet. Add one: /cast add the Ferrymen kind=faction"
    t.show("\n".join(lines) or none)
