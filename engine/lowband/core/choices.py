"""What a number would pick now."""

from typing import Any

from attrs import asdict, evolve, frozen

from lowband.core.english import first_sentence
from lowband.core.game import Odds

__all__ = ["Choice"]


@frozen
class Choice:
    line: str  # the command that its number stands for
    text: str
    kind: str = "option"  # approach, route, job, downtime or a game's own
    success: float | None = None  # this and the next are None where nothing is rolled
    cost: float | None = None
    stake: str | None = None
    gain: str | None = None
    because: tuple[str, ...] = ()  # the facts that put it there, or changed it
    risk: str = ""  # the stake, in the scene's own words
    detail: str = ""  # what is rolled, or what else there is to know before choosing
    n: int = 0
    spends: str = ""  # the held fact that it uses up, by name, which its stake then words

    @property
    def halves(self) -> tuple[str, str]:
        """Its first sentence, which names it, and the rest."""
        return first_sentence(self.text)

    def at(self, odds: Odds) -> "Choice":
        """With the chances of the roll that it stands for."""
        return evolve(self, success=float(odds.success), cost=float(odds.cost))

    def as_json(self) -> dict[str, Any]:
        shown = asdict(self, filter=lambda field, _: field.name != "spends")
        return shown | {"because": list(self.because)}
