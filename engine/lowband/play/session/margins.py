"""Marks on an old turn: struck, annotated, or given to the character whose roll it was."""

from collections.abc import Iterator
from typing import Annotated

from lowband.core import wording
from lowband.core.arguments import Arg, Takes, Text
from lowband.core.english import listed, sentence
from lowband.core.errors import Refusal
from lowband.core.events import EVERYONE, GM, Event, Tone, note
from lowband.core.game import Member
from lowband.core.names import match
from lowband.core.records import State
from lowband.core.views import Sheet
from lowband.log import history
from lowband.log.turns import MARGIN, Margin, StoredTurn, thrown
from lowband.play.desk import Desk
from lowband.play.mending import transfer, trial
from lowband.play.mending.links import Links
from lowband.play.mending.subjects import board_with
from lowband.play.session.correcting import changes
from lowband.play.session.registry import LOG, plugin
from lowband.story import crew

__all__ = ["annotate", "reassign", "retract"]

ROLLS, REACH = 15, 300  # how many are listed, from how many turns
Who = Annotated[str, Arg(choices=crew.names, takes=Takes.REST)]


def _turn(c: Desk, depth: int) -> StoredTurn:
    turn = c.store.turn_at(depth) if 1 <= depth <= c.head.depth else None
    if not turn:
        raise Refusal(
            f"There is no turn {depth}: this branch runs from 1 to {c.head.depth}. "
            "/find shows turn numbers, and so does /reassign for the latest rolls."
        )
    if turn.is_on_the_log:
        raise Refusal(f"Turn {depth} is itself a note on the log. Name the turn that was played.")
    return turn


def _audience(c: Desk, turn: StoredTurn) -> str:
    """A mark on a hidden turn is as hidden as it is."""
    return EVERYONE if turn.shown_to(EVERYONE) and not c.hiding else GM


def _gist(turn: StoredTurn) -> Iterator[Event]:
    """Shown and not stored, so that a wrong number is seen and no old words are copied."""
    told = [e for e in turn.shown_to(EVERYONE) if e.tone is not Tone.MENU and e.kind != MARGIN]
    for event in told[:1]:
        yield note(f"That turn: {history.brief(event.text, 70)}", Tone.HINT)


def _mark(turn: StoredTurn, name: str, text: str, audience: str, **more: str) -> Margin:
    return Margin(turn.id, text, id=f"{turn.id}.{name}", audience=audience, **more)


def _told(turn: StoredTurn, text: str, audience: str, **data: object) -> Event:
    data["turn"] = turn.depth
    return Event(MARGIN, "", data, Tone.CHANGE, audience).saying(f"Turn {turn.depth}. " + text)


def _left_changed(c: Desk, turn: StoredTurn) -> list[str]:
    """The sheets and meters that it moved."""
    before = c.store.meters(turn.parent or turn.id)
    moved = [
        k
        for k, m in turn.meters.items()
        if m["max"] and m["value"] != before.get(k, {}).get("value", 0)
    ]
    sheets = (change.value for change in turn.changes if change.kind == Sheet.KIND)
    return [sheet["name"] for sheet in sheets if sheet and sheet["audience"] == EVERYONE] + moved


@plugin.command(LOG, on_log=True, publishes=True)
def retract(c: Desk, turn: int, why: Text = "") -> Iterator[Event]:
    """Strike an old turn from the record, without rewinding play.

    It is shown struck through, and recaps leave it out. What it changed stands, and
    it takes /correct to put that right.
    /retract 12
    /retract 12 we misread the rule
    """
    old = _turn(c, turn)
    if c.hiding and old.shown_to(EVERYONE):
        raise Refusal(
            f"Everyone sees that a turn is struck. Give a hidden reason with /annotate {turn}."
        )
    if old.struck:
        raise Refusal(f"Turn {turn} is struck already. /annotate {turn} clear=yes lets it stand.")
    text = sentence(f"Struck from the record{f': {why}' if why else ''}")
    mark = _mark(old, "struck", text, _audience(c, old))
    yield from c.amend(f"/retract {turn} {why}", [_told(old, text, mark.audience)], [mark])
    yield from _gist(old)
    if left := _left_changed(c, old):
        yield note(f"What it did to {listed(left)} stands. /correct puts that right.", Tone.HINT)


@plugin.command(LOG, on_log=True, publishes=True)
def annotate(c: Desk, turn: int, words: Text = "", *, clear: bool = False) -> Iterator[Event]:
    """Write a note beside an old turn. With hidden=yes it is the GM's alone.

    clear=yes takes away a turn's notes, and lets a struck turn stand again.
    /annotate 12 This guard was Dace in disguise
    /annotate 12 clear=yes
    """
    old = _turn(c, turn)
    if clear == bool(words):
        raise Refusal(f"Give either the note or clear=yes, as in /annotate {turn} It was raining.")
    if words:
        mark = _mark(old, f"note.{c.store.next_id():07}", f"Note: {words}", _audience(c, old))
        yield from c.amend(
            f"/annotate {turn} {words}", [_told(old, mark.text, mark.audience)], [mark]
        )
        yield from _gist(old)
        return
    marks = [m for m in old.margins if not m.actor and not (c.hiding and m.audience == EVERYONE)]
    if not marks:
        raise Refusal(f"Turn {turn} has no note, and is not struck.")
    audience = EVERYONE if any(mark.audience == EVERYONE for mark in marks) else GM
    event = _told(old, "It stands as it was played.", audience)
    yield from c.amend(f"/annotate {turn} clear=yes", [event], dropped=marks)


def _rollers(turn: StoredTurn) -> list[str]:
    rolls = (e for e in turn.standing(EVERYONE) if e.kind == "check" or thrown(e))
    return list(dict.fromkeys(str(e.data["actor"]) for e in rolls if e.data.get("actor")))


def _latest_rolls(c: Desk) -> Iterator[Event]:
    rolls = [(turn, who) for turn in c.turns(last=REACH) if (who := _rollers(turn))][-ROLLS:]
    if not rolls:
        raise Refusal("Nobody has rolled lately. /find shows the turn numbers of older rolls.")
    rows = []
    for turn, who in rolls:
        check = next((e.data for e in turn.events if e.kind == "check"), {})
        about = (str(check.get(key) or "") for key in ("goal", "stat", "outcome"))
        rows.append(
            f"Turn {turn.depth}  {listed(who)}: {history.brief(', '.join(filter(None, about)), 70)}"
        )
    yield note("\n".join(rows))
    yield note(f"/reassign {rolls[-1][0].depth} NAME gives that one to someone else.", Tone.HINT)


def _harm(c: Desk, turn: StoredTurn, name: str, like: Member) -> tuple[Member, Member] | None:
    """The character of that name, just before the turn and just after it."""
    for change in reversed(turn.changes):
        if change.kind == like.KIND and change.value and change.value["name"] == name:
            state = State()
            state.apply(c.store.before(turn.id, change))
            old = state.get(type(like), change.id)
            state.apply(change)
            return (old, new) if old and (new := state.get(type(like), change.id)) else None
    return None


@plugin.command(LOG, on_log=True)
def reassign(c: Desk, turn: int | None = None, name: Who = "", *, was: str = "") -> Iterator[Event]:
    """Give an old roll to the character whose it was, with what it did to their sheet.

    The result stands, and nothing is rewound. Alone, it lists the latest rolls. Where several
    rolled in one turn, was= says whose roll is meant.
    /reassign
    /reassign 12 Kit
    """
    if turn is None:
        yield from _latest_rolls(c)
        return
    old, board = _turn(c, turn), c.board
    if not (rollers := _rollers(old)):
        raise Refusal(f"No character's roll stands in turn {turn}. /reassign lists the latest.")
    if not name:
        raise Refusal(f"Say whose roll it was, as in /reassign {turn} NAME.")
    if len(rollers) > 1 and not was:
        raise Refusal(f"{listed(rollers)} rolled in turn {turn}. Add was=NAME to say which.")
    wrong, right = match(was, rollers, "roller") if was else rollers[0], crew.named(board, name)
    if right.name in rollers:
        raise Refusal(f"{right.name} has a roll in turn {turn} already.")
    first = next((mark.was for mark in old.margins if mark.actor == wrong), wrong)
    moved: list[tuple[Member, Member]] = []
    if harm := _harm(c, old, first, right):
        before, after = harm
        others = (each for each in board.game.crew(board) if each.id != right.id)
        meant = (m for m in others if m.name == wrong or (wrong == first and m.id == after.id))
        moved += [(each, transfer.carried(board, each, after, before)) for each in meant]
        moved.append((right, transfer.carried(board, right, before, after)))
    sheets = [new for was_, new in moved if new != was_]
    if sheets and c.head.pending:  # Its tape was played on the sheets as they are.
        raise Refusal("A question is open. Have it answered or cancelled, and then move the roll.")
    if sheets and (fault := trial.unplayable(board, board_with(board, *sheets), sheets)):
        raise Refusal(f"That is refused: {fault}. /annotate the turn, and /correct each sheet.")
    text = f"This was {right.name}'s roll" + (
        f", not {first}'s." if right.name != first else " after all."
    )
    mark = _mark(old, f"actor.{first}", text, EVERYONE, actor=right.name, was=first)
    namer = Links(board, EVERYONE).name
    said = "\n".join(
        f"{new.name}: {changes(was_, new, namer)}." for was_, new in moved if new != was_
    )
    event = _told(
        old,
        wording.lines(text, wording.working(said)),
        EVERYONE,
        moved=[each.name for each in sheets],
    )
    yield from c.amend(f"/reassign {turn} {right.name}", [event], [*sheets, mark])
    yield from _gist(_turn(c, turn))
