"""A campaign: the one door that every front end uses."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from lowband import cogm
from lowband.catalog import plugins
from lowband.core import privacy
from lowband.core.board import Rulebook
from lowband.core.choices import Choice
from lowband.core.errors import Refusal
from lowband.core.events import EVERYONE, GM, Event, Tone, note
from lowband.core.rules import Call, Rules, check_line, is_reply
from lowband.core.tape import NotAnAnswer
from lowband.log import files
from lowband.log.bookmark import READING_COPY
from lowband.log.store import Store
from lowband.log.turns import Copy, Origin
from lowband.play import completion, session, views
from lowband.play.desk import Desk
from lowband.play.replies import Reply
from lowband.play.rulesets import chosen, rules_for, seed_from, table_faults
from lowband.play.seats import Seat
from lowband.play.session.writing import edits_hidden

__all__ = ["UNREACHABLE", "Campaign", "Reply", "Seat"]

# In place of the cause, which names a file.
UNREACHABLE = "The campaign's file cannot be used just now, so nothing was stored. Tell the GM."


class Campaign(Desk):
    """Where a method takes a seat, the default is the GM's, at the terminal."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.raises_bugs = bool(os.environ.get("LOWBAND_DEBUG"))
        self._rulebook = Rulebook()  # until the first turn has stored it
        self.last_refused = ""  # the GM's, for /overrule

    @classmethod
    def open(cls, path: Path | str) -> Self:
        return cls(Store.open(Path(path)))

    @classmethod
    def draft(
        cls,
        game: str | None = None,
        *,
        setting: str | None = None,
        modules: Sequence[str] = (),
        seed: int | None = None,
        gm: bool = False,
        ready: bool = True,
    ) -> Self:
        """A new campaign in memory. `ready` gives a solo one its crew and first briefing."""
        attached = tuple(dict.fromkeys(plugins.spelled(name, "module") for name in modules))
        name, rulebook = chosen(game, setting)
        campaign = cls(Store.draft(Origin(name, attached, seed_from(seed))))
        campaign._rulebook = rulebook
        faults = table_faults(campaign.rules, attached)
        if any(fault.stops for fault in faults):
            lead = "No campaign was made. Mend its tables, and try again:"
            raise Refusal("\n".join([lead, *(fault.text for fault in faults)]))
        campaign.play(f"/begin gm={gm} ready={ready and not gm}", auto=True)
        return campaign

    @classmethod
    def create(cls, path: Path | str, game: str | None = None, **options: Any) -> Self:
        """A new campaign file, with the options of `draft`. It never overwrites."""
        files.refuse_existing(Path(path))
        with cls.draft(game, **options) as draft:
            draft.store.save_as(Path(path))
        return cls.open(path)

    @cached_property
    def rules(self) -> Rules:
        rulebook, shared = (
            self._state.get(Rulebook) or self._rulebook,
            [session.plugin, cogm.plugin],
        )
        return rules_for(self.origin.game, self.origin.modules, shared, rulebook)

    def table_faults(self) -> list[str]:
        """What is wrong now with the tables that it draws, each with its file and row."""
        with (
            self.store.lock,
            suppress(Refusal),
        ):  # Play says if a plugin is missing.
            return [fault.text for fault in table_faults(self.rules, self.origin.modules)]
        return []

    # Looking

    @contextmanager
    def _looking(self, seat: Seat | None) -> Iterator[None]:
        with self.seated(seat), self.store.transaction(writing=False):
            self.refresh()
            yield

    def view(self, seat: Seat | None = None) -> views.View:
        """All that a seat may see now."""
        with self._looking(seat):
            return views.view(self)

    def since(self, cursor: int | None = None, seat: Seat | None = None) -> views.News:
        """What has happened since the cursor of earlier news. With none, the latest turns."""
        with self._looking(seat):
            return views.since(self, cursor)

    def before(self, turn: int | None, count: int, seat: Seat | None = None) -> views.News:
        """A few turns that lead up to one, or to the head."""
        with self._looking(seat):
            return views.before(self, turn, count)

    def suggestions(self, line: str, seat: Seat | None = None) -> list[completion.Suggestion]:
        """What may come next on a line. Only the GM's are drawn from all the records."""
        with self._looking(seat):
            board = self.board if self.seat.is_gm else views.own(self, self.in_sight())
            return completion.suggestions(board, line, self.seat)

    def choices(self) -> list[Choice]:
        with self.store.lock:
            return views.choices(self)

    def is_private(self, line: str) -> bool:
        """Whether a line that is about to be played should be kept off a shared screen."""
        with self.store.lock, suppress(Exception):  # Playing it will say what is wrong.
            call = self.rules.read(self.board, line)
            if call.command.name == "edit" and edits_hidden(self, call):
                return True
            if call.private or call.command.on_log:
                return call.private
            t = self.rehearse(line)  # It may name something that is hidden.
            unseen = bool(t.logged) and all(e.audience != EVERYONE for e in t.logged)
            return (t.hidden or unseen) and not t.screened
        return privacy.looks_private(line, {name.split()[0] for name in self.rules.commands})

    # Playing

    def submit(
        self, line: str, *, auto: bool = False, seat: Seat | None = None, stamp: str = ""
    ) -> Reply:
        """Play one typed line. Whatever comes back is already stored.

        With the `stamp` of the view that it was picked from, it is refused if that has changed.
        """
        with self.seated(seat):
            ways = {}
            try:
                events = self._at_the_head(line, auto, stamp)
                screen = self.seat.viewer(self.board) == GM
                choices = self.choices()
                return Reply(True, events, self.meters, self.question, "", choices, screen=screen)
            except Refusal as refusal:
                message = str(refusal)
                if isinstance(refusal, files.Trouble) and not self.seat.is_gm:
                    message = UNREACHABLE
                if isinstance(refusal, privacy.Unclear) and self.seat.is_gm:
                    ways = refusal.ways
            except Exception as error:  # A bug, perhaps in a plugin, must not end the evening.
                if self.raises_bugs:
                    raise
                cause = f": {error!r}" if self.seat.is_gm else ""  # It may quote a secret.
                message = f"Lowband hit a bug, and stored nothing{cause}. Please report it."
            if self.origin.copy is Copy.READING and READING_COPY not in message:
                message += f"\n{READING_COPY}"
            self.last_refused = line if self.seat.is_gm else self.last_refused
            with suppress(Exception):  # What was refused may be the rules themselves.
                return Reply(False, [], self.meters, self.question, message, self.choices(), ways)
            return Reply(False, [], self.meters, self.question, message)

    def _at_the_head(self, line: str, auto: bool, stamp: str) -> list[Event]:
        check_line(line)
        self.refresh()
        try:
            return self._handle(line, auto, stamp)
        except files.Trouble:
            raise
        except Exception:
            # The line may have failed only because another process was changing the records.
            if not self.refresh():
                raise
            with self.atomic():
                self.refresh()
                return self._handle(line, auto, stamp)

    def _handle(self, line: str, auto: bool, stamp: str) -> list[Event]:
        if stamp:
            views.refuse_stale(self, stamp, line)
        if (pending := self.pending) and is_reply(self.rules, pending.question, line):
            self.seat.admit_answer(self.board, line)
            try:
                tape = [*pending.tape, ["reply", line]]
                return self.play(pending.line, tape, auto=auto, answering=pending)
            except NotAnAnswer:
                is_a_try = pending.question.options and not line.split()[2:]
                told = "Saved as story." + " To answer, choose from the list." * bool(is_a_try)
                return [*self._take(f" {line}", auto), note(told, Tone.HINT)]
        if line.strip().lower() == "/overrule":
            line = f"/overrule {self.last_refused}"
        return self._take(line, auto) if line.strip() else []

    def _take(self, line: str, auto: bool) -> list[Event]:
        call = self.rules.read(self.board, line)
        line = self.seat.admit(self.board, call, line)
        return self._on_the_log(call) if call.command.on_log else self.play(line, auto=auto)

    def _on_the_log(self, call: Call) -> list[Event]:
        command = call.command
        stores = command.publishes or command.name == "write" or command in cogm.plugin.commands
        if call.hidden and not stores:
            raise Refusal(f"/{command.name} adds nothing that could be hidden. Leave out hidden=.")
        self.hiding = bool(call.hidden)
        try:
            events = list(command.rule(self, **command.bind(self.board, call.arguments)[0]))
        finally:
            self.hiding = False
        return events if self.seat.is_gm else self.seat.shown(events, self.seat.viewer(self.board))
