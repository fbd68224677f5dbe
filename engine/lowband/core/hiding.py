"""What a line with hidden=yes did, held back until it is shown.

Such a line changes no record. Its changes wait in a `Held`, so no rule, meter, prompt or export can
give them away. Only another hidden line is played on the records as they would then be.
"""

import json
from collections.abc import Iterable
from typing import Any

from attrs import evolve, frozen

from lowband.core.events import EVERYONE, GM, Change, Event, Tone
from lowband.core.records import Record, State

__all__ = ["Held", "Secret", "Withheld", "behind", "held"]


@frozen
class Secret(Record):
    KIND = "secret"
    IDS = {"about": "cast"}

    text: str
    about: str = ""  # a cast member's id
    number: int = 0
    typed: bool = False  # by a person, and not drawn by a rule

    def __str__(self) -> str:
        return self.text


class _Overtaken(Exception):
    """Open play has since changed the same thing."""


def _plain(change: Change | None) -> Any:
    return change and json.loads(json.dumps(change.value))


def _merged(before: Any, after: Any, now: Any) -> Any:
    if after == before:
        return now
    if now == before:
        return after
    if before is None:  # Both have made it since.
        if now == after:
            return now
        before = type(after)() if isinstance(after, dict | list) else None
    if all(isinstance(each, dict) for each in (before, after, now)):
        return {
            key: _merged(before.get(key), after.get(key), now.get(key))
            for key in now | after
            if key not in before or (key in after and key in now)
        }
    if all(isinstance(each, list) for each in (before, after, now)):
        kept = [item for item in now if item in after or item not in before]
        return kept + [item for item in after if item not in before and item not in now]
    raise _Overtaken


@frozen
class Withheld:
    """One record, before a hidden line and after it."""

    kind: str
    id: str
    version: int
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    was_open: bool  # the record was in open play, and no hidden line's making

    def onto(self, state: State) -> Change | None:
        """The change as it applies now, or None where open play has overtaken it."""
        now = state.stored(self.kind, self.id)
        if now and now.version != self.version and self.after:
            return None if _plain(now) != self.before else self._giving(self.after)
        if not now and not self.was_open:
            return self._giving(self.after)
        try:
            return self._giving(_merged(self.before, self.after, _plain(now)))
        except _Overtaken:
            return None

    def over(self, state: State) -> "Withheld":
        """The same result, as a change to these records."""
        now = state.stored(self.kind, self.id)
        return evolve(self, before=_plain(now), was_open=bool(now))

    def _giving(self, value: dict[str, Any] | None) -> Change:
        return Change(self.kind, self.id, self.version, value)


@frozen
class Held(Record):
    KIND = "hidden"

    text: str  # what everyone would have been told
    changes: tuple[Withheld, ...] = ()
    number: int = 0
    aside: str = ""  # what only the GM was told
    drawn: bool = False  # behind the GM's screen, with no hidden=yes

    def __str__(self) -> str:
        return self.text


def behind(state: State, only_drawn: bool = False) -> State:
    """The records as they would be if every hidden line, or only a GM's draws, were shown."""
    whole, lines = state.fork(), (each for each in state.all(Held) if each.drawn or not only_drawn)
    for waiting in (waiting for each in lines for waiting in each.changes):
        if change := waiting.onto(whole):
            whole.apply(change)
    return whole


def held(events: Iterable[Event], changes: Iterable[Change], start: State, open: State) -> Held:
    said = [event for event in events if event.tone is not Tone.QUIET]
    told = "\n".join(event.text for event in said if event.audience == EVERYONE)
    aside = "\n".join(event.text for event in said if event.audience != EVERYONE)
    last = {(change.kind, change.id): change for change in changes}
    waiting = (
        Withheld(
            *key, new.version, _plain(start.stored(*key)), _plain(new), bool(open.stored(*key))
        )
        for key, new in last.items()
    )
    return Held(told, tuple(waiting), aside=aside, audience=GM)
