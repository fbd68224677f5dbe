"""Lifecycles as explicit `transitions` machines. Each firing is an event."""

from collections.abc import Callable, Sequence
from functools import cached_property
from operator import attrgetter
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Self

from attrs import evolve, frozen

from lowband.core.board import Board
from lowband.core.english import listed
from lowband.core.events import Tone
from lowband.core.records import R, Record
from lowband.core.turn import Turn
from lowband.core.views import Meter, MeterKind

if TYPE_CHECKING:
    from transitions import Machine

__all__ = ["SAME", "Chart", "Guard", "Move", "Own", "spoken"]

SAME = "="


@frozen
class Guard:
    """What must hold for a move. The diagrams show its name, and a refusal its reason."""

    name: str
    holds: Callable[[Board], object]
    otherwise: str = ""

    def __call__(self, board: Board | None, record: Record | None = None) -> bool:
        return board is None or bool(self.holds(board))


@frozen
class Own(Guard):
    """A guard on the record that is moving, in a chart that many follow."""

    holds: Callable[[Any], object]
    otherwise: str = ""

    def __call__(self, board: Board | None, record: Record | None = None) -> bool:
        return record is None or bool(self.holds(record))


@frozen
class Move:
    trigger: str
    sources: str  # state names, with spaces between
    dest: str  # or SAME
    how: str = ""  # the command that a player fires it with, if there is one
    guards: tuple[Guard, ...] = ()


def spoken(name: str) -> str:
    return name.replace("_", " ")


class Chart:
    def __init__(self, name: str, states: Sequence[str], moves: Sequence[Move]) -> None:
        self.name = name
        self.states = tuple(states)
        self.moves = tuple(moves)

    @classmethod
    def of(cls, name: str, *moves: Move) -> Self:
        """Its states are those that the moves name, in that order. It starts in the first."""
        named = (state for move in moves for state in (*move.sources.split(), move.dest))
        return cls(name, [state for state in dict.fromkeys(named) if state != SAME], moves)

    @cached_property
    def _machine(self) -> "Machine":
        from transitions import Machine  # One-shot commands never fire a chart.

        machine = Machine(
            model=None,
            states=list(self.states),
            initial=self.states[0],
            auto_transitions=False,
            ignore_invalid_triggers=True,
        )
        for move in self.moves:
            sources, guards = [*move.sources.split()], [*move.guards]
            machine.add_transition(move.trigger, [*sources], move.dest, conditions=[*guards])
        return machine

    def _from(self, state: str) -> list[Move]:
        return [move for move in self.moves if state in move.sources.split()]

    def _lead(self, state: str, trigger: str, board: Board | None) -> str | None:
        """Where the machine goes. Records are frozen, so it moves a throwaway cursor."""
        cursor: Any = SimpleNamespace(state=state)
        known = any(move.trigger == trigger for move in self._from(state))
        moved = known and self._machine.events[trigger].trigger(cursor, board)
        return str(cursor.state) if moved else None

    def can(self, state: str, trigger: str, board: Board | None = None) -> bool:
        """With no board, the guards are not asked."""
        return self._lead(state, trigger, board) is not None

    def allowed(self, state: str, board: Board | None = None) -> list[str]:
        """The commands that move this chart on from `state`."""
        moves = (m for m in self._from(state) if m.how and self.can(state, m.trigger, board))
        return list(dict.fromkeys(move.how for move in moves))

    def chosen(self, board: Board, state: str, how: str) -> str:
        """The trigger that a command means here: the first of its moves whose guards hold."""
        moves = [move for move in self._from(state) if move.how == how]
        return next((m for m in moves if self.can(state, m.trigger, board)), moves[-1]).trigger

    def due(self, board: Board, state: str, record: Record | None = None) -> str:
        """What happens by itself here, if anything: the first guarded move with no command."""
        moves = (move for move in self._from(state) if move.guards and not move.how)
        return next((m.trigger for m in moves if all(g(board, record) for g in m.guards)), "")

    def fire(self, t: Turn, state: str, trigger: str, why_not: str = "") -> str:
        """The state that `trigger` leads to, logged. A move that the chart lacks is refused."""
        if (dest := self._lead(state, trigger, t)) is None:
            guards = (
                g for move in self._from(state) if move.trigger == trigger for g in move.guards
            )
            reason = next((guard.otherwise for guard in guards if not guard(t)), "") or why_not
            reason = reason or f"The {self.name} cannot {spoken(trigger)} from {spoken(state)}."
            t.refuse(reason, listed(self.allowed(state, t), "or"))
            dest = next(move.dest for move in self.moves if move.trigger == trigger)
            dest = state if dest == SAME else dest
        text = f"{self.name}: {state} -> {dest} ({trigger})"
        t.emit(
            "transition", text, Tone.QUIET, chart=self.name, trigger=trigger, old=state, new=dest
        )
        return dest

    def move(self, t: Turn, record: R, trigger: str, why_not: str = "", **changes: Any) -> R:
        """Fire from a record's `state`, and store it in its new one with any other changes."""
        changes["state"] = self.fire(t, attrgetter("state")(record), trigger, why_not)
        return t.put(evolve(record, **changes))

    def meter(self, state: str, text: str, kind: MeterKind) -> Meter:
        """How far through its states the chart has come."""
        return Meter(self.states.index(state), len(self.states) - 1, state, text, kind)

    def edges(self) -> list[tuple[str, str, str]]:
        """Every (state, trigger, state) that the machine holds."""
        return [
            (str(transition.source), trigger, str(transition.dest))
            for trigger in self._machine.events
            for transition in self._machine.get_transitions(trigger)
        ]

    def mermaid(self) -> str:
        arrows = (
            f"    {old} --> {old if move.dest == SAME else move.dest}: {move.trigger}"
            + f" [{', '.join(guard.name for guard in move.guards)}]" * bool(move.guards)
            for move in self.moves
            for old in move.sources.split()
        )
        return "\n".join(["stateDiagram-v2", f"    [*] --> {self.states[0]}", *arrows])
