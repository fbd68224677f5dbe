"""The Loadout as a choice: a few ways to pack for this job, and a loan from the Operator."""

from collections.abc import Sequence
from enum import StrEnum

from attrs import evolve

from lowband import Board, Choice, Refusal, Tone, Turn, director, english
from lowband_radiopunk import loadout, operator, phases
from lowband_radiopunk.characters import (
    EQUIPMENT,
    KIT,
    PLAIN_TOOLS,
    Character,
    Kind,
    Mod,
    Stat,
    in_play,
    lead,
)
from lowband_radiopunk.registry import GEAR, WORDS, plugin


class Kit(StrEnum):
    JOB = "job"
    TROUBLE = "trouble"
    EVERYTHING = "everything"


def _wanted(board: Board, mod: Mod) -> bool:
    return ("weapon" if mod.kind is Kind.WEAPON else mod.name) in director.calls_for(board)


def _loan(board: Board, who: Character) -> list[Mod]:
    """One plain tool that they lack, and if possible the one that the job calls for."""
    lacking = set(PLAIN_TOOLS) - {mod.name for mod in who.mods if not mod.lent}
    tools = [name for name in (*director.calls_for(board), *PLAIN_TOOLS) if name in lacking]
    return [evolve(KIT[name], lent=True) for name in tools[:1]]


def _packed(board: Board, who: Character, kit: Kit) -> Character:
    def order(mod: Mod) -> tuple[bool, ...]:
        fights, wanted = mod.kind in (Kind.ARMOUR, Kind.WEAPON), _wanted(board, mod)
        if kit is Kit.TROUBLE:
            return not fights, not wanted, mod.lent
        return not wanted, mod.lent, fights

    spare = who.stats[Stat.COOL] + who.stats[Stat.REFLEX] if kit is Kit.EVERYTHING else 0
    room, load = who.stats[Stat.BODY] + spare, list[Mod]()
    for mod in sorted([*who.own_gear, *_loan(board, who)], key=order):
        fits = mod.size <= room
        room -= mod.size * fits
        load += [evolve(mod, stashed=not fits)] * (fits or not mod.lent)
    return evolve(who, mods=(*load, *(mod for mod in who.mods if mod.kind not in EQUIPMENT)))


def _bulky(mods: Sequence[Mod], joiner: str = "and") -> str:
    return english.listed((f"{'a borrowed ' * m.lent}{m.name}" for m in mods if m.size), joiner)


def _choice(board: Board, kit: Kit, packed: Character) -> Choice:
    taken, left = packed.has(*EQUIPMENT), _bulky(packed.stash, "or")
    gains = [f"the {mod.name} for this job" for mod in taken if _wanted(board, mod)][:1]
    bulky = {mod.kind for mod in taken if mod.size}
    gains += [good for kind, good in WORDS["good_for"].items() if kind in bulky]
    slower = [
        f"{stat.title()} {packed.stats[stat]} -> {loadout.value(packed, stat)}"
        for stat in (Stat.COOL, Stat.REFLEX)
        if loadout.penalty(packed, stat)
    ]
    return Choice(
        f"/pack {kit}",
        f"{WORDS['kits'][kit]}: {_bulky(taken) or 'only what fits in a pocket'}",
        "loadout",
        stake=english.listed(slower) or (f"no {left}" if left else None),
        gain=", and ".join(gains[:2]) or "the right tool, if one is needed",
    )


def _packer(board: Board) -> Character | None:
    directed = board.settings.director and director.briefed(board) and operator.on_air(board)
    return lead(board) if directed and phases.phase(board) == "loadout" else None


def choices(board: Board) -> list[Choice]:
    if not (who := _packer(board)):
        return []
    loads: dict[frozenset[Mod], Choice] = {}
    for kit in Kit:
        packed = _packed(board, who, kit)
        loads.setdefault(frozenset(packed.carried), _choice(board, kit, packed))
    return list(loads.values())


plugin.menu(choices)


@plugin.look
def _listed(board: Board) -> list[str]:
    return [director.menus.listed(offered)] if (offered := choices(board)) else []


def offer(t: Turn) -> None:
    t.change("loadout", loadout.summary(t), slots={c.name: c.slots_used for c in in_play(t)})
    for text in _listed(t):
        t.emit("choices", text, Tone.MENU)
    how = "A number packs and sets out. " * bool(choices(t))
    t.hint(f"{how}/take and /stash change the load, and /next sets out with it.")


@plugin.command(GEAR)
def pack(t: Turn, kit: Kit) -> None:
    """In a solo Loadout, pack for the job, for trouble or everything, and set out.

    Typing its number does the same. The Operator lends one plain tool until Cooldown.
    /pack trouble
    """
    if not (who := _packer(t)):
        raise Refusal("Packs are offered in a solo game's Loadout. /take and /stash change a load.")
    packed = _packed(t, who, kit)
    text = f"{who.name} packs: {_bulky(packed.has(*EQUIPMENT)) or 'pockets only'}."
    loadout.change(t, packed, "loadout", text, kit=kit.value)
    director.advance(t)
