"""A RadioPunk: five stats, a background, a skillset and a stack of mods."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Self

from attrs import evolve, frozen

from lowband import Board, Member, Theme, crew, english
from lowband_radiopunk.registry import WORDS


class Stat(StrEnum):
    BODY = "body"
    REFLEX = "reflex"
    TECH = "tech"
    COOL = "cool"
    SOUL = "soul"


class Background(StrEnum):
    WANDERER = "wanderer"
    DWELLER = "dweller"
    DROPOUT = "dropout"
    OUTCAST = "outcast"
    ENFORCER = "enforcer"
    INFLUENCER = "influencer"


class Skillset(StrEnum):
    MUSCLE = "muscle"
    WIZARD = "wizard"
    TINKERER = "tinkerer"
    INVESTIGATOR = "investigator"


class Kind(StrEnum):
    PLAIN = "plain"
    GEAR = "gear"
    TOOL = "tool"  # a plain one: no help to have, and a hindrance to lack
    WEAPON = "weapon"
    ARMOUR = "armour"
    FOUND = "found"
    IMPLANT = "implant"
    REPUTATION = "reputation"
    WOUND = "wound"
    HITCH = "hitch"


class Property(StrEnum):
    AUTOMATIC = "automatic"
    SPREAD = "spread"
    RIFLE = "rifle"
    AP = "ap"
    SUPPRESSOR = "suppressor"
    AUTO_TRACKING = "auto-tracking"


class Severity(StrEnum):
    LIGHT = "light"
    SERIOUS = "serious"


EQUIPMENT = (Kind.GEAR, Kind.TOOL, Kind.WEAPON, Kind.ARMOUR)
NO_DIE = (Kind.TOOL, Kind.FOUND)
ADVERSE = (Kind.WOUND, Kind.HITCH)


@frozen
class Mod:
    name: str
    kind: Kind = Kind.PLAIN
    size: int = 0
    properties: tuple[Property, ...] = ()
    bears_on: tuple[Stat, ...] = ()  # the rolls that a proposal adds it to unasked
    stashed: bool = False
    pinned: bool = False  # a hitch that Cooldown cannot buy off
    serious: bool = False  # of a wound
    lent: bool = False  # by the Operator, for one mission
    theme: Theme | None = None  # of the attempt that earned a reputation

    def __str__(self) -> str:
        kind = [self.kind.value] if self.kind in (Kind.ARMOUR, Kind.FOUND) else []
        size = [english.counted(self.size, "slot")] if self.size else []
        kind += ["serious" if self.serious else "light"] * (self.kind is Kind.WOUND)
        notes = [*kind, *self.properties, *size, *["pinned"] * self.pinned, *["lent"] * self.lent]
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


class Traits:
    """The background and skillset that a character has, and an Operator too."""

    background: Background | None
    skillset: Skillset | None

    @property
    def traits(self) -> list[str]:
        return [trait.value for trait in (self.background, self.skillset) if trait]

    @property
    def headline(self) -> str:
        return english.a(english.listed(trait.title() for trait in self.traits) or "RadioPunk")


@frozen
class Character(Member, Traits):
    KIND = "radiopunk.character"
    IDS = {"friends": "cast"}

    stats: dict[str, int]
    background: Background | None = None
    skillset: Skillset | None = None
    mods: tuple[Mod, ...] = ()
    bio: str = ""
    style: str = ""
    personality: str = ""
    connections: tuple[str, ...] = ()
    overload_on: Stat | None = None  # which of Cool and Reflex pays first
    overload_cap: int = 4  # and how much of it, before the other pays
    implant_penalty: int = 0
    friends: tuple[str, ...] = ()  # the ids of those who joined the cast as their connections
    lost: tuple[str, ...] = ()  # helpful mods that are gone, and so cannot be named

    @cached_property
    def carried(self) -> tuple[Mod, ...]:
        return tuple(mod for mod in self.mods if not mod.stashed)

    @property
    def stash(self) -> list[Mod]:
        return [mod for mod in self.mods if mod.stashed]

    @property
    def own_gear(self) -> list[Mod]:
        return [mod for mod in self.mods if mod.kind in EQUIPMENT and not mod.lent]

    @cached_property
    def slots_used(self) -> int:
        return sum(mod.size for mod in self.carried)

    def has(self, *kinds: Kind) -> list[Mod]:
        return [mod for mod in self.carried if mod.kind in kinds]

    def swapped(self, old: Mod, *new: Mod) -> Self:
        at = self.mods.index(old)
        return evolve(self, mods=(*self.mods[:at], *new, *self.mods[at + 1 :]))


KIT = {n: Mod(n, Kind(g["kind"]), g["size"], stashed=True) for n, g in WORDS["gear"].items()}
PLAIN_TOOLS = [mod.name for mod in KIT.values() if mod.kind is Kind.TOOL]
Actor = Annotated[Character, crew.ACTOR]
Crewmate = Annotated[Character, crew.MEMBER]
current, in_play = Character.current, Character.in_play


def lead(board: Board) -> Character | None:
    """Whoever is in the spotlight."""
    return current(board, who) if (who := crew.in_spotlight(board)) else None
