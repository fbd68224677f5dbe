"""A character: attributes, skills, a background, what they own and the state that they are in."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from attrs import evolve, field, frozen

from lowband import Arg, Board, Member, Refusal, Turn, crew, names, read_as
from lowband_shitfuture import perks, skills
from lowband_shitfuture.perks import ANIMALS, AUGMENTATIONS, GEAR, WEAPONS, Background, Perk

FULL_HEALTH = 5
FIRST_AID_STOPS = 4
MAX_CYBER = 5


@frozen
class Item:
    name: str
    stashed: bool = False
    worn: bool = False  # or built in: it takes no place and is never lost as a stake


class Kind(StrEnum):
    VEHICLE = "vehicle"
    FLYER = "flyer"
    PET = "pet"
    DRONE = "drone"
    ROBOT = "robot"


@frozen
class Asset:
    """A vehicle or a companion."""

    name: str
    kind: Kind
    health: int
    full: int
    attack: int = 0  # a companion's own skill

    @property
    def skill(self) -> str:
        """What it is ridden with. A companion has none."""
        return {Kind.VEHICLE: "drive", Kind.FLYER: "pilot"}.get(self.kind, "")

    def __str__(self) -> str:
        attacks = f", attacks at {self.attack}" * bool(self.attack)
        return f"{self.name} (Health {self.health}/{self.full}{attacks})"


_PACK = read_as(dict[str, list[Asset]], "lowband_oracles", "shitfuture/rules/assets.toml")
ASSETS = {asset.name: asset for asset in _PACK["assets"]}


@frozen
class Character(Member):
    KIND = "shitfuture.character"

    trained: dict[str, int]  # attributes and skills, without the background's bonuses
    background: str = ""
    bonuses: tuple[str, ...] = ()
    augmentations: tuple[str, ...] = ()
    animal: str = ""
    items: tuple[Item, ...] = ()
    packed: bool = False  # until then, starting gear is picked up when it is first needed
    assets: tuple[Asset, ...] = ()
    riding: str = ""
    life: str = "alive"
    health: int = FULL_HEALTH
    avatar: str = "online"
    cyber_lost: int = 0
    hours: int = 0  # until the avatar is whole again
    effects: dict[str, int] = field(factory=dict)  # the rounds that each has left
    levels: int = 0
    earned: int = 0  # levels not yet taken
    # These three start afresh each play session.
    power_used: bool = False
    rerolls: int | None = None  # None until the session's are known
    scavenged: bool = False
    lapsed: bool = False  # the background's duty was neglected

    @property
    def past(self) -> Background:
        return perks.past(self.background)

    def value(self, stat: str) -> int:
        return self.trained.get(stat, 0) + (stat in self.bonuses and not self.lapsed)

    @property
    def skills(self) -> list[str]:
        """Best first."""
        return sorted(filter(self.value, skills.SKILLS), key=self.value, reverse=True)

    @property
    def full_cyber(self) -> int:
        return min(MAX_CYBER, 1 + self.value("computing"))

    @property
    def cyber(self) -> int:
        return max(1, self.full_cyber - self.cyber_lost) if self.online else 0

    @property
    def online(self) -> bool:
        return self.avatar == "online" and not self.past.offline

    @property
    def carried(self) -> list[Item]:
        return [item for item in self.items if not (item.stashed or item.worn)]

    @property
    def limit(self) -> int:
        return 2 * self.value("body") + sum(perk.slots for _, perk in self.perks())

    @property
    def vehicle(self) -> Asset | None:
        return next((asset for asset in self.assets if asset.name == self.riding), None)

    def armed_with(self, skill: str) -> bool:
        held = (item.name for item in self.items if not item.stashed)
        return skill not in WEAPONS or WEAPONS[skill] in held

    def perks(self) -> Iterator[tuple[str, Perk]]:
        if self.background and not self.lapsed:
            yield self.background, self.past
        if self.animal:
            yield f"{self.animal} blood", ANIMALS[self.animal]
        yield from ((n, AUGMENTATIONS[n]) for n in self.augmentations if n in AUGMENTATIONS)
        yield from ((i.name, GEAR[i.name]) for i in self.items if i.name in GEAR and not i.stashed)

    def barred(self, stat: str) -> str:
        """The rule that keeps this character from a skill, trained or not."""
        skill = skills.title(stat)
        if stat in self.past.bans:
            return f"No {self.background} can ever use {skill}."
        if self.avatar == "locked_out" and stat in skills.ONLINE:
            return f"{self.name} is locked out of the Datagrid, so cannot use {skill}."
        if self.background == "Masked One" and not self.online and stat in skills.SETS["Spoken"]:
            return f"{self.name} speaks only through the Datagrid, and is locked out of it."
        if self.background == "Gang Merc" and stat in skills.GUNS[1:] and stat not in self.bonuses:
            return f"{self.name} has one hand, and {skill} takes two."
        return ""


current = Character.current
everyone = Character.in_play  # the crew, with any who have fallen in this play session


def living(board: Board) -> list[Character]:
    return [character for character in everyone(board) if character.life == "alive"]


def in_spotlight(board: Board) -> Character | None:
    member = crew.in_spotlight(board)
    return current(board, member) if member else None


def affect(t: Turn, member: Member, effect: str, rounds: int, told: str = "") -> None:
    character = current(t, member)
    t.put(evolve(character, effects={**character.effects, effect: rounds}))
    if told:
        t.change("effect", told, name=member.name, effect=effect)


def _anyone(board: Board, typed: str) -> Character:
    return names.pick(typed, everyone(board), "character")


def _alive(board: Board, typed: str) -> Character:
    character = _anyone(board, typed)
    if character.life != "alive":
        raise Refusal(f"{character.name} is {character.life}. /undo or /pc set changes that.")
    return character


def _acting(board: Board) -> Member:
    if not living(board) and (fallen := everyone(board)):
        last = fallen[-1]
        raise Refusal(f"{last.name} is {last.life}. /pc add or /pc random brings in someone new.")
    return crew.acting(board)


Actor = Annotated[Character, Arg(_alive, crew.names, key="as", missing=_acting)]
Crewmate = Annotated[Character, Arg(_alive, crew.names)]
Anyone = Annotated[Character, Arg(_anyone, lambda board: [c.name for c in everyone(board)])]
