"""The small protocol through which the director and other modules reach a game's rules."""

import re
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Self

from attrs import evolve, field, frozen

from lowband.core import wording
from lowband.core.events import Tone
from lowband.core.names import slug
from lowband.core.records import Record

if TYPE_CHECKING:
    from lowband.core.board import Board
    from lowband.core.turn import Turn

__all__ = [
    "Attempt", "Game", "Manner", "Member", "Odds", "Outcome", "Signed", "Stake", "Theme", "percent",
]  # fmt: skip

# "Just before the chorus" is a time, and "without her" is no loss.
_STAKES = re.compile(
    r"(?<=\s)(?<!\bjust )(?:without|before|while)\s+(?!(?:him|her|it|them|me|us)\W*$)(?=\S)",
    re.IGNORECASE,
)


class Outcome(StrEnum):
    FAIL = "fail"
    COST = "cost"
    SUCCESS = "success"


class Manner(StrEnum):
    """How something is tried, for a module that knows no game's stats."""

    STEALTH = "stealth"
    HACKING = "hacking"
    FORCE = "force"
    CONTACTS = "contacts"


class Theme(StrEnum):
    """How something is tried, in words that any game can map to a stat."""

    SNEAK = "sneak"
    TRICK = "trick"
    TALK = "talk"
    TRADE = "trade"
    THREATEN = "threaten"
    HACK = "hack"
    MEND = "mend"
    FORCE = "force"
    FIGHT = "fight"
    DASH = "dash"
    DRIVE = "drive"
    STUDY = "study"
    ENDURE = "endure"

    @classmethod
    def served_by(cls, **stats: str) -> dict["Theme", str]:
        """A game's `themes`, from each stat's own: `body="force fight"`."""
        return {
            cls(theme): stat.rstrip("_") for stat, own in stats.items() for theme in own.split()
        }


class Stake(StrEnum):
    """What an approach puts at risk."""

    STRIKE = "strike"
    CLOCK = "clock"
    WOUND = "wound"
    TROUBLE = "trouble"
    GEAR = "gear"
    HITCH = "hitch"
    ALLY = "ally"


_THEMES = dict(zip(Manner, (Theme.SNEAK, Theme.HACK, Theme.FORCE, Theme.TALK), strict=True))


@frozen
class Member(Record):
    """One of the crew. Each game adds its own sheet to this."""

    name: str

    @classmethod
    def current(cls, board: "Board", member: "Member") -> Self:
        """The member as they are now, which a turn may have changed since they were named."""
        found = board.get(cls, member.id)
        assert found
        return found

    @classmethod
    def in_play(cls, board: "Board") -> list[Self]:
        """All who have this kind of sheet, in the order that they joined."""
        return board.all(cls)


@frozen
class Signed:
    """A `+mod` or `-mod` as it was typed."""

    name: str
    helps: bool

    def __str__(self) -> str:
        return f"{'+' if self.helps else '-'}{slug(self.name)}"


@frozen
class Attempt:
    """Something that a character is about to try, in no game's terms."""

    actor: Member
    stat: str
    goal: str
    stake: Stake | None = None
    harm: str = ""  # the name of the wound or hitch at stake
    helps: tuple[str, ...] = ()  # these two count only where the sheet has them
    hurts: tuple[str, ...] = ()
    nickname: str = ""  # what pulling it off might earn
    mods: tuple[Signed, ...] = ()  # the player's own additions
    as_typed: bool = False  # the player listed the mods, so none is volunteered
    options: Mapping[str, str] = field(factory=dict)
    # From modules. Each makes the check one step easier or harder, whatever a step is in the game.
    steps: tuple[Signed, ...] = ()
    automatic: str = ""  # why it succeeds with no roll
    risk: str = ""  # the stakes in words, where they are not part of the goal
    against: tuple[str, ...] = ()  # those of the director's scene mods that bear on it
    failure: str = ""  # how a way past tells its failing, for a game that takes over from there
    way: int = 0  # its number among the obstacle's approaches, if it is one of them

    def with_options(self, **options: str) -> Self:
        return evolve(self, options={**self.options, **options})

    def with_steps(self, *steps: Signed) -> Self:
        return evolve(self, steps=(*self.steps, *steps))

    @property
    def goal_and_stakes(self) -> tuple[str, str]:
        """ "Open it without a sound" is a goal, then its stakes."""
        found = None if self.risk else _STAKES.search(self.goal)
        if not found:
            return self.goal, self.risk
        return self.goal[: found.start()].rstrip(" ,"), self.goal[found.end() :].rstrip(".")


@frozen
class Odds:
    made_of: str  # "Cool 2 +wanderer -drone"
    success: Fraction
    cost: Fraction = Fraction(0)
    mods: tuple[Signed, ...] = ()  # those that count, by the names that `made_of` gives them
    # For the list of approaches, which names some of the mods or none: what comes either side.
    rolled: str = ""
    remark: str = ""

    @classmethod
    def of(
        cls, rolled: str, mods: Iterable[Signed], success: Fraction, cost: Fraction = Fraction(0)
    ) -> Self:
        """Made of what is rolled, and then its mods."""
        mods = tuple(mods)
        return cls(" ".join([rolled, *map(str, mods)]), success, cost, mods, rolled)

    def remarking(self, words: str) -> Self:
        """With these words after the mods."""
        return evolve(self, made_of=self.made_of + words, remark=self.remark + words)

    def without(self, unnamed: Container[Signed]) -> str:
        """In brief, and with no word of these mods."""
        named = (str(mod) for mod in self.mods if mod not in unnamed)
        return " ".join([self.rolled, *named]) + self.remark if self.rolled else self.made_of

    @property
    def fail(self) -> Fraction:
        return 1 - self.success - self.cost

    def as_data(self) -> dict[str, float]:
        """For a `check` event's `odds`, so that a log can set its luck against them."""
        return {"success": float(self.success), "cost": float(self.cost)}

    def shown(self, *names: str) -> str:
        """Those of clean, cost and fail that are named, and can happen."""
        shares = {"clean": self.success, "cost": self.cost, "fail": self.fail}
        return "  ".join(f"{name} {percent(shares[name])}" for name in names if shares[name])

    def __str__(self) -> str:
        return f"{self.shown('clean', 'cost', 'fail')}   {self.made_of}"


def percent(share: Fraction) -> str:
    """Never 0% or 100% for something that is merely close to it."""
    whole = round(share * 100)
    return "<1%" if whole == 0 < share else ">99%" if whole == 100 and share < 1 else f"{whole}%"


class Game(ABC):
    title: ClassVar[str]
    stats: ClassVar[Sequence[str]]
    order: ClassVar[int] = 100  # its place in the menu; the first game is the default
    options: ClassVar[Sequence[str]] = ("side",)  # keys that a player may add to an attempt
    # For each stat, the words that point to it: "verbs and phrasal-verbs; things".
    lexicon: ClassVar[Mapping[str, str]] = {}
    themes: ClassVar[Mapping[Theme, str]] = {}  # the stat for each; by default, by the lexicon
    manners: ClassVar[Mapping[Manner, str]] = {}  # the stat for each; by default its theme's

    @abstractmethod
    def crew(self, board: "Board") -> Sequence[Member]:
        """Those who can act now."""

    @abstractmethod
    def odds(self, board: "Board", attempt: Attempt) -> Odds: ...

    @abstractmethod
    def check(self, t: "Turn", attempt: Attempt) -> Outcome:
        """Roll the attempt, emitting one `check` event. Rules call `Turn.check`, and not this."""

    def succeed(self, t: "Turn", attempt: Attempt) -> Outcome:
        """In place of `check` where a module made the attempt automatic. Add what it achieves."""
        text = wording.roll(wording.led(attempt.actor.name, attempt.automatic), verdict="success")
        t.emit("check", text, Tone.DICE, outcome=Outcome.SUCCESS.value, actor=attempt.actor.name)
        return Outcome.SUCCESS

    def attempt(self, board: "Board", actor: Member, manner: Manner, goal: str) -> Attempt:
        stat = self.manners.get(manner) or self.themes.get(_THEMES[manner], self.stats[0])
        return Attempt(actor, stat, goal)

    def skills(self, board: "Board", actor: Member | None = None) -> Sequence[str]:
        """What the actor has a bonus in, or with no actor all that anyone could.

        They are spelled as in an attempt's `stat` or `helps`. A game that lists none takes any.
        """
        return self.stats

    def tested(self, board: "Board", actor: Member, stat: str) -> str:
        """What this character would really roll for a stat that the lexicon points to."""
        return stat

    def staked(self, attempt: Attempt) -> Attempt:
        """The attempt, with any stake that the player named in its options."""
        return attempt

    def mods(self, board: "Board") -> Sequence[str]:
        """Names worth offering after a + or a -."""
        return ()
