"""A turn: all that a rule may do. It takes answers from the tape and leaves events."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from attrs import evolve

from lowband.core import hiding
from lowband.core.answers import Answers
from lowband.core.board import Board
from lowband.core.english import counted
from lowband.core.errors import Refusal
from lowband.core.events import EVERYONE, GM, Change, Event, Tone, note
from lowband.core.game import Attempt, Outcome
from lowband.core.records import R, Record, State, change_for
from lowband.core.tape import Question, Tape

if TYPE_CHECKING:
    from lowband.core.rules import Rules

__all__ = ["Turn", "roll_key"]


def roll_key(kind: str, data: Mapping[str, Any]) -> str:
    """A roll is a retry of an undone one if it is the same kind of roll by the same character."""
    return f"{kind}:{data.get('actor', '')}"


class Turn(Answers):
    kept = True  # false where there is no campaign, and so nobody to keep a secret from

    def __init__(
        self,
        rules: "Rules",
        state: State,
        tape: Tape,
        number: int,
        *,
        auto: bool = False,
        undone: Sequence[str] = (),
        by_gm: bool = True,
        openly: bool = False,
    ) -> None:
        super().__init__(rules, state)
        self.tape = tape
        self.number = number
        self.by_gm = by_gm  # so it may name what is hidden
        self._open, self._undone, self._auto = state, undone, auto
        self._openly = openly
        self._begin()

    def _begin(self) -> None:
        self.start, self.state = self._open, self._open.fork()
        self.events = []
        self.question: Question | None = None
        self.overruling = False
        self.hidden = False
        self.screened = False  # what it makes is for the GM's eyes, though nobody asked to hide it
        self.told_to_all = self._openly  # as it is by hidden=no
        self.party = ()
        self.reacted = 0  # how many of the events have had their reactions
        self.terse = False  # each option's value is read as one word
        self.undone = list(self._undone)  # rolls that were undone and not yet made again
        self._changes: dict[tuple[str, str], Change] = {}
        self._typed, self._thrown, self._spare = [], [], []
        self._ids = 0

    def rewind(self) -> None:
        """Forget all that was played, to try another reading of the line."""
        self.tape.rewind()
        self._begin()

    @property
    def progress(self) -> object:
        """Compare two to learn whether anything was done between them."""
        return len(self.events), self.tape.at, dict(self._changes), len(self._thrown)

    @property
    def before(self) -> Board:
        """How things stood as the turn began."""
        return Board(self.rules, self.start)

    @property
    def follows(self) -> bool:
        """Whether the actor is one of several on this line, and not the first."""
        return len(self.party) > 1

    # Hiding

    def hide(self) -> None:
        """Keep this turn for the GM. A rule that calls it does so before it changes anything."""
        if not self.hidden:
            self.hidden, self.start = True, hiding.behind(self._open)
            self.state = self.start.fork()

    def unshown(self, cls: type[R]) -> list[R]:
        """Records that the GM has drawn and kept, for their eyes."""
        drawn = hiding.behind(self.state, only_drawn=True).all(cls) if self.by_gm else []
        return [record for record in drawn if not self.get(cls, record.id)]

    def screen(self) -> None:
        """Hide a GM's draw, where a person runs the game and has not said hidden=no."""
        if self.settings.gm and self.by_gm and self.kept and not (self.hidden or self.told_to_all):
            # It may well be shown, so it knows nothing that was hidden on purpose.
            self.hidden = self.screened = True
            self.start = hiding.behind(self._open, only_drawn=True)
            self.state = self.start.fork()

    def hold_back(self) -> None:
        """Take all that a hidden turn did out of open play."""
        changes = [change for event in self.events for change in event.changes]
        held = hiding.held(self.logged, changes, self.start, self._open)
        stores = self.logged and not self.question
        self.events = [evolve(event, audience=GM, changes=()) for event in self.events]
        self.question = self.question and evolve(self.question, audience=GM)
        self.start, self.state, self._changes = self._open, self._open.fork(), {}
        if stores:
            self.add(evolve(held, drawn=self.screened))
            self.emit(held.KIND, "Held back.", Tone.QUIET, audience=GM)

    # Records and events

    def put(self, record: R) -> R:
        """Store a record. The change travels with the next event."""
        self._change(change_for(record), record)
        return record

    def add(self, record: R) -> R:
        """Store one more record of its kind, under an id that sorts by age."""
        self._ids += 1
        return self.put(evolve(record, id=f"{self.number:07}.{self._ids:03}"))

    def drop(self, *records: Record) -> None:
        for record in records:
            self._change(Change(record.KIND, record.id, record.VERSION, None), None)

    def apply(self, change: Change) -> None:
        self._change(change, None)

    def _change(self, change: Change, record: Record | None) -> None:
        self.state.apply(change, record)
        self._changes[change.kind, change.id] = change

    def emit(
        self,
        kind: str,
        text: str,
        tone: Tone = Tone.PROSE,
        /,
        *,
        audience: str = EVERYONE,
        **data: Any,
    ) -> None:
        """Log an event, with the dice thrown and the records changed since the last one."""
        if self._thrown:
            data["dice"], self._thrown = self._thrown, []
            if self._spare:
                data["spare"], self._spare = sorted(set(self._spare)), []
            rollers = [by for _, _, by in data["dice"]]
            if "player" in rollers and (left := rollers.count("engine")):
                text += f"   (Lowband rolled {counted(left, 'die')})"
            data["retry"] = roll_key(kind, data) in self.undone
            if data["retry"]:
                self.undone.remove(roll_key(kind, data))
                text += "   (retry after an undo)"
        changes, self._changes = tuple(self._changes.values()), {}
        event = Event(kind, str(text), data, tone, audience, changes)
        self.events.append(event if tone is Tone.QUIET else event.saying(text))

    def change(self, kind: str, text: str, /, **data: Any) -> None:
        """Log a change to a sheet or a meter, which says what was and what is."""
        self.emit(kind, text, Tone.CHANGE, **data)

    def show(self, text: str, tone: Tone = Tone.PROSE, audience: str = EVERYONE) -> None:
        """Show something without logging it. A turn that only shows is not stored."""
        self.events.append(evolve(note(text, tone), audience=audience))

    def hint(self, text: str) -> None:
        """Show what might be typed next."""
        self.show(text, Tone.HINT)

    def finish(self) -> None:
        """Changes made after the last event travel with that one."""
        if not self._changes:
            return
        if not self.logged:
            self.emit("records", "Records updated.", Tone.QUIET)
        last = max(at for at, event in enumerate(self.events) if event.logged)
        changes = (*self.events[last].changes, *self._changes.values())
        self.events[last], self._changes = evolve(self.events[last], changes=changes), {}

    @property
    def logged(self) -> list[Event]:
        return [event for event in self.events if event.logged]

    def refuse(self, reason: str, allowed: str) -> None:
        """Refuse by a rule of the game. Returns, having logged it, if the GM overrules."""
        if not self.overruling:
            raise Refusal(
                f"{reason} Allowed now: {allowed}.\n"
                "To do it anyway, put /overrule in front of the line."
            )
        self.emit("overrule", f"Overruled: {reason}", Tone.CHANGE, reason=reason)

    def check(self, attempt: Attempt) -> Outcome:
        """The game's check, once every module has had its say."""
        attempt = self.adjusted(attempt)
        if attempt.steps or attempt.automatic:
            used: dict[str, Any] = {
                "steps": [step.name for step in attempt.steps],
                "automatic": attempt.automatic,
            }
            self.emit(
                "adjusted",
                "A module bears on this check.",
                Tone.QUIET,
                actor=attempt.actor.name,
                **used,
            )
        return (self.game.succeed if attempt.automatic else self.game.check)(self, attempt)
