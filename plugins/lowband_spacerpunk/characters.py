"""A spacerpunk: a role, a trait and a homeworld."""

from enum import StrEnum
from typing import Annotated

from attrs import frozen

from lowband import Member, crew, english
from lowband_spacerpunk.registry import WORDS
from lowband_spacerpunk.traits import Trait


class Role(StrEnum):
    CAPTAIN = "captain"
    PILOT = "pilot"
    ENGINEER = "engineer"
    ROGUE = "rogue"
    FIGHTER = "fighter"
    TALENT = "talent"
    MENTOR = "mentor"


WAYS_IN: dict[str, str] = WORDS["ways_in"]
# For the two roles that have them: each speciality, with its knack.
SPECIALITIES: dict[str, dict[str, str]] = WORDS["specialities"]


@frozen
class Character(Member):
    KIND = "spacerpunk.character"

    role: Role
    trait: Trait
    speciality: str = ""
    home: str = ""
    background: str = ""
    habit: str = ""
    swapped: Trait | None = None  # for this scene
    growth: tuple[str, ...] = ()  # why they have acted out of character, latest last

    @property
    def acting(self) -> Trait:
        return self.swapped or self.trait

    @property
    def headline(self) -> str:
        speciality = f" ({self.speciality})" * bool(self.speciality)
        return english.a(f"{self.trait.title()} {self.role.title()}{speciality}")


Actor = Annotated[Character, crew.ACTOR]
current, aboard = Character.current, Character.in_play
