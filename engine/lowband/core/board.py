"""Everything that can be looked at without playing: the records, the rules and the tables."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import frozen

from lowband.core.choices import Choice
from lowband.core.events import EVERYONE, sees
from lowband.core.game import Attempt, Game, Odds
from lowband.core.records import R, Record, State, T

if TYPE_CHECKING:
    from lowband.core.rules import Rules

__all__ = ["Board", "Rulebook", "Settings"]


@frozen
class Settings(Record):
    KIND = "settings"

    gm: bool = False  # a person runs the game
    director: bool = True
    ask_dice: bool = False
    veiled: tuple[str, ...] = ()  # content tags that are never drawn
    struck: tuple[str, ...] = ()  # rows that are never drawn


@frozen
class Rulebook(Record):
    """What a campaign was made with, beyond its plugins' names."""

    KIND = "rulebook"

    setting: str = ""
    text: str = ""  # a copy of the game's file, so that an edit or a move cannot break it


class Board:
    own = ""  # the id of the character who acts whatever the spotlight, at their player's screen

    def __init__(self, rules: "Rules", state: State) -> None:
        self.rules = rules
        self.state = state

    @property
    def game(self) -> Game:
        return self.rules.game

    @property
    def settings(self) -> Settings:
        return self.one(Settings)

    def adjusted(self, attempt: Attempt) -> Attempt:
        for plugin in self.rules.plugins:
            for adjust in plugin.adjusters:
                attempt = adjust(self, attempt)
        return attempt

    def odds(self, attempt: Attempt) -> Odds:
        attempt = self.adjusted(attempt)
        if attempt.automatic:
            return Odds(attempt.automatic, Fraction(1))
        return self.game.odds(self, attempt)

    def choices(self) -> list[Choice]:
        return self.rules.choices(self)

    def get(self, cls: type[R], id: str = "") -> R | None:
        return self.state.get(cls, id)

    def one(self, cls: type[R]) -> R:
        """The only record of its kind, at its defaults until a rule changes it."""
        return self.state.get(cls) or cls()

    def all(self, cls: type[R]) -> list[R]:
        return self.state.all(cls)

    def digest(self, cls: type[R], work: Callable[[Iterable[R]], T]) -> T:
        """What `work` makes of a kind's records. It is kept until one changes, so only read it."""
        return self.state.digest(cls, work)

    def visible(self, cls: type[R]) -> list[R]:
        return [record for record in self.all(cls) if sees(EVERYONE, record.audience)]
