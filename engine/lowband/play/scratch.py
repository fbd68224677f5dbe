"""The rules with no campaign: turns that are played and not kept."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from lowband.catalog import plugins
from lowband.catalog.packs import Packs
from lowband.core.board import Board
from lowband.core.errors import Refusal
from lowband.core.events import Change, Event, Tone
from lowband.core.game import Attempt, Game, Member
from lowband.core.plugin import Plugin
from lowband.core.records import R, State
from lowband.core.rules import Rules
from lowband.core.tape import Tape
from lowband.core.turn import Turn
from lowband.play.rulesets import chosen, rules_for, seed_from
from lowband.story import journal, oracle  # noqa: F401  All that the oracle needs.
from lowband.story.registry import plugin as story
from lowband.tables.rows import Shelf

__all__ = ["Scratch", "Source"]


class _TablesAlone(Game):
    title, stats = "Tables", ("none",)

    def crew(self, board: Board) -> Sequence[Member]:
        return ()

    def odds(self, board: Board, attempt: Attempt) -> NoReturn:
        raise Refusal("That takes a game's rules, and so a campaign.")

    def check(self, t: Turn, attempt: Attempt) -> NoReturn:
        self.odds(t, attempt)


class Source(NamedTuple):
    """Where a command with no campaign gets its rules, its tables and its luck."""

    game: str | None = None
    seed: int | None = None
    setting: str | None = None

    def rules(self, tables_alone: bool = False) -> Rules:
        """A draw needs only the game's pack, and loading its rules would take most of the time."""
        (game, rulebook), shelf = chosen(self.game, self.setting), Packs()
        pack = rulebook.setting or (game if plugins.is_built_in(game) and not rulebook.text else "")
        if tables_alone and pack and shelf.get(f"{pack}/npc"):
            return Rules(_TablesAlone(), [Plugin(game, [pack])], [story], shelf)
        return rules_for(game, rulebook=rulebook)


class _Unlogged(Turn):
    """With no log to write, no record need be turned into plain data."""

    kept = False

    def put(self, record: R) -> R:
        self.state.apply(Change(record.KIND, record.id, record.VERSION, {}), record)
        return record


class Scratch:
    def __init__(
        self, source: Source, shelf: Shelf | None = None, *, tables_alone: bool = False
    ) -> None:
        self.rules = source.rules(tables_alone)
        self.rules.shelf = shelf or self.rules.shelf
        self._seed = seed_from(source.seed)
        self._state = State()
        self._number = 0
        self.play("/begin gm=yes ready=no")

    @property
    def board(self) -> Board:
        return Board(self.rules, self._state)

    def play(self, line: str) -> list[Event]:
        """What this line draws, but for what a table's row keeps secret."""
        self._number += 1
        tape = Tape(f"{self._seed}:{self._number}")
        if self.rules.read(self.board, line).hidden:
            raise Refusal("Nothing is stored here, so there is nothing to hide. Leave out hidden=.")
        t = self.rules.play(_Unlogged(self.rules, self._state, tape, self._number, auto=True), line)
        self._state = t.state
        return [e for e in t.events if e.tone is not Tone.QUIET and e.kind != "secret"]
