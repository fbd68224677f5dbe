"""What a seat may see: how things stand now, and what has happened since it last looked."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from attrs import evolve, field, frozen

from lowband.core.board import Board
from lowband.core.choices import Choice
from lowband.core.english import capital, first_sentence
from lowband.core.errors import Refusal
from lowband.core.events import GM, Event, sees
from lowband.core.names import fold
from lowband.core.panels import Panel
from lowband.core.records import State
from lowband.core.tape import Question
from lowband.core.views import Meter, Sheet
from lowband.log import branches
from lowband.log.turns import StoredTurn
from lowband.play.desk import Desk
from lowband.play.seats import Seat
from lowband.story import cast, secrets
from lowband.story.clocks import Clock, Track
from lowband.story.scenes import Scene
from lowband.story.threads import Thread

__all__ = [
    "Action",
    "Hidden",
    "News",
    "Told",
    "View",
    "before",
    "choices",
    "own",
    "refuse_stale",
    "since",
    "view",
]

PAGE = 200  # turns of news at a time


@frozen
class Hidden:
    number: int | None  # for /reveal, so only the GM is given it
    text: str
    audience: str


@frozen
class Action:
    """A line that this seat may play, for a button."""

    line: str
    label: str
    about: str
    whole: bool  # it can be played as it is, with no more words
    rolls: bool


@frozen
class View:
    seat: Seat
    viewer: str  # the audience that it was drawn for
    title: str
    turn: int
    revision: int  # changes whenever anything is stored, for any seat
    meters: Mapping[str, Meter]
    sheets: Sequence[Sheet]
    choices: Sequence[Choice]
    question: Question | None
    hints: Sequence[str]
    cast: Sequence[cast.Figure]
    threads: Sequence[Thread]
    clocks: Sequence[Clock]  # and progress tracks
    secrets: Sequence[Hidden]
    panels: Mapping[str, Panel]
    gm: bool  # a person runs the game
    scene: str  # its place, without the setting
    actions: Mapping[str, Action]  # for those hints, choices and panels' lines that it may play
    stamp: str  # to submit with whatever is picked from this view


@frozen
class Told:
    turn: int
    line: str  # to show above the events, if there is one
    events: Sequence[Event] = field(hash=False)
    is_a_models: bool = False


@frozen
class News:
    cursor: int  # to ask from next time
    stands: int  # the last turn that is as it was: forget any that you hold after it
    turns: Sequence[Told]
    undone: int = 0  # how many turns were taken back, or left on another branch
    more: bool = False
    afresh: bool = False  # these are only the latest: forget all that you hold


class _Still(Board):
    """Nothing is played on it, so the menu and the hint that counts it share one listing."""

    @cached_property
    def _listed(self) -> list[Choice]:
        return super().choices()

    def choices(self) -> list[Choice]:
        return self._listed


def own(desk: Desk, state: State | None = None) -> Board:
    """The board on which a character's seat is always the one to act, so its odds are its own."""
    board = Board(desk.rules, state) if state else desk.board
    if name := fold(desk.seat.character):
        board.own = next((m.id for m in board.game.crew(board) if fold(m.name) == name), "")
    return board


def choices(desk: Desk, board: Board | None = None) -> list[Choice]:
    """What a number would pick now: an answer to the open question, if there is one."""
    if not desk.question:
        return (board or own(desk)).choices()
    options = [Choice(str(n), text, n=n) for n, text in enumerate(desk.question.options, 1)]
    for at, roll in enumerate((desk.question.proposal or {}).get("options", ())):
        odds = {"success": roll["success"], "cost": roll["cost"]}
        options[at] = evolve(options[at], text=roll["made_of"], **odds)
    return options


def view(desk: Desk) -> View:
    board, rules, seat = desk.board, desk.rules, desk.seat
    viewer = seat.viewer(board)
    panels = {
        name: evolve(panel, items=tuple(i for i in panel.items if sees(viewer, i.audience)))
        for plugin in rules.plugins
        for name, draw in plugin.panel_views.items()
        if (panel := draw(board)) and sees(viewer, panel.audience)
    }
    hidden = [
        Hidden(each.number if seat.is_gm else None, secrets.whole(each), each.audience)
        for each in secrets.latest(secrets.hidden(board))
        if sees(GM if seat.is_gm and secrets.is_typed(each) else viewer, each.audience)
    ]
    meters, (menu, hints) = rules.meters(board), _on_offer(desk)
    lines = [*hints, *(c.line for c in menu), *(i.line for p in panels.values() for i in p.items)]
    scene = board.one(Scene)
    return View(
        seat=seat,
        viewer=viewer,
        title=rules.game.title,
        turn=desk.head.depth,
        revision=desk.head.revision,
        meters=meters,
        sheets=[sheet for sheet in rules.sheets(board) if sees(viewer, sheet.audience)],
        choices=menu,
        question=desk.question,
        hints=hints,
        cast=[figure for figure in cast.in_order(board) if sees(viewer, figure.audience)],
        threads=[thread for thread in board.all(Thread) if sees(viewer, thread.audience)],
        clocks=[c for c in [*board.all(Clock), *board.all(Track)] if sees(viewer, c.audience)],
        secrets=hidden,
        panels=panels,
        gm=board.settings.gm,
        scene=first_sentence(capital(scene.title))[0] if scene.state != "between" else "",
        actions={line: action for line in lines if (action := _action(desk, line))},
        stamp=_stamp(desk, meters, menu, hints),
    )


def _on_offer(desk: Desk) -> tuple[list[Choice], list[str]]:
    """The seat's menu and its hints."""
    board = _Still(desk.rules, desk.board.state)
    board.own = own(desk).own
    hints = [hint for hint in desk.rules.hints(board) if _may_follow(desk, hint)]
    return choices(desk, board), hints


def _action(desk: Desk, line: str) -> Action | None:
    if line.startswith("@"):
        line = "/try"
    if not (line.startswith("/") and (call := desk.rules.lookup(line[1:]))):
        return None
    command = call.command
    if not (desk.seat.may(command) and desk.seat.stores(desk.board, command)):
        return None
    needs = any(p.required and not p.arg.missing and p.positional for p in command.parameters)
    whole = bool(call.arguments) or not needs
    return Action(line, capital(command.name), command.summary, whole, command.rolls)


def _stamp(desk: Desk, meters: Mapping[str, Meter], menu: list[Choice], hints: list[str]) -> str:
    """Made only of what the seat sees, so that a hidden turn does not show in it."""
    offered = repr([meters, menu, hints, str(desk.question)]).encode()
    return f"{hashlib.sha256(offered).hexdigest()[:12]}.{desk.head.turn if desk.seat.is_gm else 0}"


def refuse_stale(desk: Desk, stamp: str, line: str) -> None:
    """A pick needs the same menu, and an undo or a /show needs the same last turn too."""
    now = _stamp(desk, desk.rules.meters(desk.board), *_on_offer(desk))
    call = desk.rules.lookup(line[1:]) if line.startswith("/") else None
    parts = 2 if call and (call.command.on_log or call.command.gm_only) else 1
    if stamp.split(".")[:parts] != now.split(".")[:parts]:
        raise Refusal("Play moved on before that arrived, so it was not played. Choose again.")


def _may_follow(desk: Desk, hint: str) -> bool:
    call = desk.rules.lookup(hint[1:]) if hint.startswith("/") else None
    return not call or desk.seat.may(call.command)


def _left_behind(desk: Desk, cursor: int) -> list[StoredTurn]:
    """The turns up to a cursor that are no longer in the story, the latest first."""
    if not 1 <= cursor < desk.store.next_id():
        raise Refusal("That cursor is not from this campaign. Ask again with none.")
    shared = min(branches.fork(desk.store, cursor), desk.head.depth)
    turns = list(desk.store.by_id([cursor]))
    while turns[-1].depth > shared:
        turns += desk.store.by_id([turns[-1].parent or 0])
    return turns


def _marks_another(turn: StoredTurn) -> bool:
    return turn.is_on_the_log and "turn" in turn.events[0].data


def since(desk: Desk, cursor: int | None) -> News:
    depth = desk.head.depth
    *undone, last = _left_behind(desk, cursor) if cursor else [None]
    stands = last.depth if last else max(0, depth - PAGE)
    fresh = list(desk.store.turns(stands + 1, min(depth, stands + PAGE)))
    end = fresh[-1] if fresh else last
    assert end
    # A correction, or the undoing of one, changes a turn that the asker already holds.
    fixes = (turn for turn in [*undone, *fresh] if last and turn and _marks_another(turn))
    first = min([stands + 1, *(int(turn.events[0].data["turn"]) for turn in fixes)])
    if stands - first > PAGE:
        return since(desk, None)
    told = _told(desk, [*desk.store.turns(first, stands), *fresh])
    return News(end.id, first - 1, told, len(undone), end.depth < depth, not cursor)


def before(desk: Desk, turn: int | None, count: int) -> News:
    """About `count` turns that the seat may see. Its `stands` is the last one left unread."""
    stands = last = desk.head.depth if turn is None else max(0, min(turn - 1, desk.head.depth))
    told: list[Told] = []
    while stands and len(told) < count / 2 and last - stands < PAGE:
        told[:0] = _told(desk, desk.store.turns(max(1, stands - count + 1), stands))
        stands = max(0, stands - count)
    return News(desk.head.turn, stands, told, afresh=turn is None)


def _told(desk: Desk, turns: Iterable[StoredTurn]) -> list[Told]:
    viewer = desk.seat.viewer(desk.board)
    return [
        Told(turn.depth, turn.typed(viewer), events, turn.is_a_models)
        for turn in turns
        if (events := desk.seat.shown(turn.shown_to(viewer), viewer))
    ]
