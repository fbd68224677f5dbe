"""For a plugin's tests: a table to play at, and the contract that every plugin must keep.

class TestMyGame(Contract):
    game = "mygame"
    script = ["/pc add Io", "/act wits pick the lock"]
"""

import json
import random
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

from attrs import evolve

from lowband.core.commands import Command
from lowband.core.errors import Refusal
from lowband.core.events import GM, Event
from lowband.core.plugin import Plugin
from lowband.core.records import R, Record, State, change_for
from lowband.core.tape import Question, Tape, Waiting
from lowband.core.turn import Turn
from lowband.director import briefing, direction, rebriefing, scope, staging, standing, under_way
from lowband.director.records import Beat, Stop
from lowband.log.verify import differences
from lowband.play.campaign import Campaign, Reply
from lowband.play.players import next_line
from lowband.story.shapes import Obstacle
from lowband.tables.rows import Row

__all__ = ["Contract", "Table"]

MARKER = "zq-marker-zq"


class Table:
    """A campaign in memory, with a GM unless told otherwise. A bug in a rule is raised."""

    def __init__(
        self,
        game: str,
        *lines: str,
        gm: bool = True,
        seed: int = 1,
        modules: Sequence[str] = (),
        setting: str | None = None,
    ) -> None:
        self.campaign = Campaign.draft(game, gm=gm, seed=seed, modules=modules, setting=setting)
        self.campaign.raises_bugs = True
        self.play(*lines)

    def play(self, *lines: str, auto: bool = False) -> Reply:
        """The reply to the last line. None may be refused."""
        reply = Reply(True, [], self.campaign.meters, None)
        for line in lines:
            reply = self.campaign.submit(line, auto=auto)
            assert reply.ok, f"{line!r} was refused: {reply.refusal}"
        return reply

    def arrange(self, rule: Callable[[Turn], object]) -> Reply:
        """Play any function of the turn, to set a test up. Such a turn does not verify."""
        self.campaign.rules.commands["arranged"] = Command(lambda t: rule(t), "arranged", "")
        return self.play("/arranged", auto=True)

    def on_a_job(self, **scheme: str) -> Reply:
        """Set out on a scheme with these keys, such as `shape="chase"`, to its first obstacle."""

        def fits(row: Row) -> bool:
            return all(getattr(row.detail, key) == value for key, value in scheme.items())

        def brief(t: Turn) -> None:
            rebriefing.throw_out(t)
            briefing.announce(t, [briefing.adopt(t, briefing.draw(t, fits))])

        reply = self.arrange(brief)
        while not standing(self.campaign.board):
            reply = self.play("/next", auto=True)
        return reply

    def facing(
        self, obstacle: Obstacle, beat: str = "approach", text: str = "In the way."
    ) -> Reply:
        """Put this obstacle in place of whatever stands, on a heist unless a job is under way."""
        if not under_way(self.campaign.board):
            self.on_a_job(shape="heist", kind="heist")

        def stage(t: Turn) -> None:
            direction(t).muster(t)
            stop = Stop(Beat(beat), obstacle.place)
            staging.set_obstacle(t, stop, staging.Setting(text, obstacle, scope(t)), twists=False)

        return self.arrange(stage)

    def events(self, line: str, kind: str) -> list[Event]:
        return [event for event in self.play(line).events if event.kind == kind]

    def check(self, line: str) -> dict[str, Any]:
        """The data of the line's one `check` event."""
        (event,) = self.events(line, "check")
        return event.data

    def refused(self, line: str) -> str:
        """The refusal, which must have stored nothing."""
        before = self.stored()
        reply = self.campaign.submit(line)
        assert not reply.ok, f"{line!r} was allowed: {reply.text}"
        assert self.stored() == before, f"{line!r} was refused, but stored something"
        return reply.refusal

    def meter(self, key: str) -> dict[str, Any]:
        return self.campaign.meters[key]

    def stored(self) -> tuple[object, ...]:
        return self.campaign.head, self.campaign.store.next_id(), self.campaign.records(GM)


class Contract:
    """Subclass this as `Test...`. It plays `script` with a GM, then a solo game by itself."""

    game: ClassVar[str]
    modules: ClassVar[Sequence[str]] = ()
    script: ClassVar[Sequence[str]] = ()
    solo_turns: ClassVar[int] = 40

    def scripted(self) -> Table:
        table = Table(self.game, modules=self.modules)
        table.play(*self.script, auto=True)
        return table

    def played(self) -> list[Table]:
        solo, luck = Table(self.game, gm=False, modules=self.modules), random.Random(1).random
        for _ in range(self.solo_turns):
            solo.play(next_line(solo.campaign.board, luck), auto=True)
        return [self.scripted(), solo]

    def test_the_same_tape_gives_the_same_events(self) -> None:
        why = "A rule must take all its chance from the turn, and keep all its state in records."
        for one, other in zip(self.played(), self.played(), strict=True):
            assert list(one.campaign.turns()) == list(other.campaign.turns()), why
            found = list(differences(one.campaign.store, one.campaign.rules))
            assert not found, f"{found[0]} {why}"

    def test_pausing_at_any_question_changes_nothing(self) -> None:
        """Each turn is stopped at its answers, up to ten of them, as physical dice can stop it."""
        for campaign in (table.campaign for table in self.played()):
            state = State()
            for stored in campaign.turns():
                seed, told = f"{campaign.origin.seed}:{stored.id}", _told(stored.events)
                why = f"{stored.line!r} plays differently after a pause."
                for stop in range(0, len(stored.tape), 1 + len(stored.tape) // 10):
                    paused = Turn(
                        campaign.rules, state, _Stops(seed, stored.tape[:stop]), stored.id
                    )
                    campaign.rules.play(paused, stored.line)
                    assert paused.question, f"{stored.line!r} ran on past a question."
                    assert _told(paused.logged) == told[: len(paused.logged)], why
                resumed = Turn(campaign.rules, state, Tape(seed, stored.tape), stored.id)
                state = campaign.rules.play(resumed, stored.line).state
                assert _told(resumed.logged) == told, why
                assert _changes(resumed.logged) == _changes(stored.events), why

    def test_a_refusal_stores_nothing(self) -> None:
        """Each line is refused once its rule has done all its work, and then played for real."""
        expected, table = self.scripted(), Table(self.game, modules=self.modules)
        rules, veto = table.campaign.rules, Plugin("veto")
        rules.plugins = (*rules.plugins, veto)
        for line in self.script:
            if not rules.read(table.campaign.board, line).command.on_log:
                before = table.stored()
                veto.closers = [_refuse]
                table.campaign.submit(line, auto=True)
                veto.closers = []
                assert table.stored() == before, f"{line!r} was refused, but stored something."
            table.play(line, auto=True)
        why = "A refused line left a trace. Change a record with evolve and put, never in place."
        assert list(table.campaign.turns()) == list(expected.campaign.turns()), why

    def test_no_example_in_the_help_hits_a_bug(self) -> None:
        for table in self.played():
            for command in table.campaign.rules.commands.values():
                assert command.examples or not command.topic, f"/{command.name} has no example"
                for example in command.examples if not command.on_log else ():
                    before = table.stored()
                    if not table.campaign.submit(example, auto=True).ok:
                        assert table.stored() == before

    def test_records_round_trip(self, tmp_path: Path) -> None:
        """Every value that a record ever had comes back from JSON, and the last from the file."""
        for number, table in enumerate(self.played()):
            classes: dict[str, type[Record]] = {}
            for record in _records_put(table.campaign):
                cls = classes.setdefault(record.KIND, type(record))
                assert cls is type(record), f"Two classes have the KIND {record.KIND!r}."
                change = change_for(record)
                saved = evolve(change, value=json.loads(json.dumps(change.value)))
                read = State({record.KIND: [saved]}.__getitem__).get(cls, record.id)
                assert read == record, f"{record!r} comes back as {read!r}."
            table.campaign.store.save_as(tmp_path / str(number))
            with Campaign.open(tmp_path / str(number)) as reopened:
                for kind, cls in classes.items():
                    same = reopened.board.all(cls) == table.campaign.board.all(cls)
                    assert same, f"A {kind} record was changed in place, and that is not saved."

    def test_secrets_stay_hidden(self) -> None:
        """Not in a reply, a meter, a hint, a sheet or a public record."""
        solo, luck = Table(self.game, gm=False, modules=self.modules), random.Random(2).random
        _keeps_secrets(solo, (next_line(solo.campaign.board, luck) for _ in range(self.solo_turns)))
        _keeps_secrets(Table(self.game, modules=self.modules), self.script)


def _keeps_secrets(table: Table, lines: Iterable[str]) -> None:
    campaign, seen = table.campaign, list[object]()
    for line in chain([f"/secret {MARKER}", f"/clock add {MARKER} hidden=yes"], lines):
        seen += [table.play(each, auto=True).as_json() for each in (line, "/look", "/sheet")]
        seen.append(campaign.rules.hints(campaign.board))
    assert MARKER not in json.dumps([seen, campaign.records()]), "A secret was shown."
    assert MARKER in json.dumps(campaign.records(GM)), "A secret was lost."


def _refuse(t: Turn) -> None:
    raise Refusal("Refused at the last moment.")


def _records_put(campaign: Campaign) -> list[Record]:
    """Plays the campaign's tapes again, to catch each record as its rule made it."""
    records: list[Record] = []

    class Watched(Turn):
        def put(self, record: R) -> R:
            records.append(record)
            return super().put(record)

    state = State()
    for stored in campaign.turns():
        tape = Tape(f"{campaign.origin.seed}:{stored.id}", stored.tape)
        turn = Watched(campaign.rules, state, tape, stored.id)
        state = campaign.rules.play(turn, stored.line).state
    return records


class _Stops(Tape):
    """A tape that waits for a person once it has played out."""

    def chance(self, asked: str, fresh: Any) -> Any:
        if self.played_out:
            raise Waiting(Question("Well?"))
        return super().chance(asked, fresh)


def _told(events: Sequence[Event]) -> list[tuple[str, str]]:
    return [(event.kind, event.text) for event in events]


def _changes(events: Sequence[Event]) -> str:
    return json.dumps([change.value for event in events for change in event.changes])
