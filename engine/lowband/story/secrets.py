"""Secrets: in the log from the start, and out of every view until they are revealed."""

from itertools import count
from typing import Annotated

from attrs import evolve, frozen

from lowband.core import party, wording
from lowband.core.arguments import Arg, Text
from lowband.core.board import Board
from lowband.core.english import counted, listed
from lowband.core.errors import Refusal
from lowband.core.events import EVERYONE, GM, Event, Tone, only
from lowband.core.game import Member
from lowband.core.hiding import Held, Secret, Withheld
from lowband.core.names import fold
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.core.wording import Part
from lowband.story import crew
from lowband.story.clocks import Clock, in_sight
from lowband.story.registry import MEMORY, plugin
from lowband.tables.choosing import Deck

__all__ = [
    "Hidden",
    "Secret",
    "hidden",
    "hide",
    "is_typed",
    "keep_decks",
    "latest",
    "uncover",
    "whole",
]

DECKS = "decks"  # the id of the `Held` that has them, and is never shown
LATEST = 5  # draws that /secrets lists


@frozen
class Tally(Record):
    KIND = "secret.tally"

    last: int = 0  # no number is given twice


Hidden = Secret | Clock | Held
Told = Annotated[list[Member], Arg(party.members, crew.names)]


def hide(t: Turn, text: str, audience: str = GM, about: str = "") -> None:
    t.add(Secret(text, about, audience=audience))
    t.emit("secret", Part.FRAME.of("Secret: ") + text, audience=audience, sort="secret")


def hidden(board: Board) -> list[Hidden]:
    """All that is hidden, each with its number. One that has none yet takes the next."""
    clocks = (clock for clock in board.all(Clock) if clock.hidden)
    held = (each for each in board.all(Held) if each.id != DECKS)
    found: list[Hidden] = [*board.all(Secret), *clocks, *held]
    fresh = count(board.one(Tally).last + 1)
    return [
        record if record.number else evolve(record, number=next(fresh))
        for record in sorted(found, key=lambda record: record.id)
    ]


def _say_kept(t: Turn, record: Hidden, number: int) -> None:
    if not _is_drawn(record):
        text = f"Kept for the GM, as number {number}. /show tells it."
        t.show(text, Tone.HINT, GM if t.settings.gm else EVERYONE)


def _is_drawn(record: Hidden) -> bool:
    return isinstance(record, Held) and record.drawn


def _number(t: Turn) -> None:
    now = [record for record in hidden(t) if t.get(type(record), record.id) != record]
    before = {(r.KIND, r.id): r.number for r in hidden(t.before)}
    last = max([t.one(Tally).last, *before.values()])
    for record in now:
        if not (number := before.get((record.KIND, record.id))):
            number = last = last + 1
            if is_typed(record):
                _say_kept(t, record, number)
        t.put(evolve(record, number=number))
    if last != t.one(Tally).last:
        t.put(Tally(last, audience=GM))


@plugin.after
def _number_the_new(t: Turn) -> None:
    kinds = {change.kind for event in t.events for change in event.changes}
    if not t.hidden and kinds & {Secret.KIND, Clock.KIND, Held.KIND}:
        _number(t)


@plugin.on(Held.KIND)
def _number_the_held(t: Turn, event: Event) -> None:
    if t.screened:
        _tidy(t)
    _number(t)


def keep_decks(t: Turn, decks: list[Withheld]) -> None:
    """What was drawn behind the screen, so that it is not drawn there again."""
    kept = t.get(Held, DECKS) or Held("", drawn=True, id=DECKS, audience=GM)
    latest = {each.id: each for each in (*kept.changes, *(d.over(t.state) for d in decks))}
    if decks:
        t.put(evolve(kept, changes=tuple(latest.values())))


def _tidy(t: Turn) -> None:
    """Most draws are never shown, so each takes over from the last and leaves only its words."""
    *older, new = (each for each in t.all(Held) if each.id != DECKS)
    keep_decks(t, [change for change in new.changes if change.kind == Deck.KIND])
    own = [c if c.id else c.over(t.state) for c in new.changes if c.kind != Deck.KIND]
    t.put(evolve(new, changes=tuple(own)))
    taken = {(change.kind, "") for change in own}
    for each in filter(_is_drawn, older):
        left = tuple(change for change in each.changes if (change.kind, change.id) not in taken)
        if left != each.changes:
            t.put(evolve(each, changes=left))


def is_typed(record: Hidden) -> bool:
    return record.typed if isinstance(record, Secret) else True


def uncover(t: Turn, record: Hidden) -> None:
    if t.hidden:
        raise Refusal("That tells everyone, so it cannot be hidden. Leave out hidden=yes.")
    if isinstance(record, Clock):
        record = t.put(in_sight(t, record))
    else:
        t.drop(record)
    changes = [each.onto(t.state) for each in record.changes] if isinstance(record, Held) else []
    for change in filter(None, changes):
        t.apply(change)
    t.emit(
        "reveal",
        wording.led("Revealed", str(record) or "a change to the records."),
        record=record.KIND,
    )
    if not all(changes):
        t.show("Where play has since changed the same thing, the later change stands.", Tone.HINT)


@plugin.command(MEMORY, gm_only=True, pastes=True)  # Any other paste is story, for all to see.
def secret(t: Turn, text: Text, *, to: Told | None = None, hidden: bool = True) -> None:
    """Log something that no screen, replay or search shows until you /reveal it.

    With to=NAME or to=Vex,Kit, those characters see it too.
    /secret Dace is the informer
    """
    if not hidden:
        raise Refusal("A secret is always hidden. For story, type the words with no command.")
    names = [member.name for member in to or ()]
    audience = only(*names) if to else GM
    t.add(Secret(text, typed=True, audience=audience))
    t.emit("secret", Part.FRAME.of("Secret: ") + text, audience=audience, sort="secret", to=names)
    if to:
        t.show(f"Told to {listed(names)}.", Tone.HINT, audience)


@plugin.command(MEMORY, gm_only=True, pastes=True, yields=True)
def note(t: Turn, text: Text, *, hidden: bool = True) -> None:
    """A note to yourself. /secrets lists it, and no player sees it unless you /show it.

    /note Kit's player wants a rival
    """
    if not hidden:
        raise Refusal("A note is always hidden. For story, type the words with no command.")
    t.add(Secret(text, typed=True, audience=GM))
    t.emit("secret", wording.led("Note", text), audience=GM, sort="note")


@plugin.command(MEMORY, gm_only=True)
def secrets(t: Turn, words: Text = "") -> None:
    """For the GM's eyes: list what is hidden. Each thing keeps its number for good.

    Of your draws it lists the latest few. `all` lists every one, and other words search them.
    /secrets
    """
    found = [each for each in hidden(t) if words == "all" or fold(words) in fold(whole(each))]
    kept = found if words else latest(found)
    lines = (f"{each.number}. {whole(each)}" for each in kept)
    nothing = "Nothing hidden matches that." if words else "Nothing is hidden."
    t.show("\n".join(line.replace("\n", "\n   ") for line in lines) or nothing)
    if earlier := len(found) - len(kept):
        t.show(f"And {counted(earlier, 'earlier draw')}: /secrets all.", Tone.HINT)


def latest(found: list[Hidden]) -> list[Hidden]:
    """Without the older draws."""
    earlier = {each.id for each in [*filter(_is_drawn, found)][:-LATEST]}
    return [each for each in found if each.id not in earlier]


def whole(record: Hidden) -> str:
    aside = record.aside if isinstance(record, Held) else ""
    return "\n".join(filter(None, [str(record), aside]))


@plugin.command(MEMORY, gm_only=True)
def reveal(t: Turn, which: Text = "") -> None:
    """Reveal the latest secret, or anything hidden by its number or a word from it.

    /reveal informer
    """
    found = [
        record
        for record in hidden(t)
        if (which == str(record.number) if which.isdecimal() else fold(which) in fold(str(record)))
    ]
    if not found:
        raise Refusal("Nothing hidden matches that. /secrets lists what there is.")
    found = found if which.isdecimal() else [f for f in found if not _is_drawn(f)] or found
    if which and len(found) > 1:
        raise Refusal("Several secrets match that. Give a number from /secrets.")
    uncover(t, found[-1])


@plugin.hints
def _hints(board: Board) -> list[str]:
    return ["/show"] * (board.settings.gm and any(each.text for each in board.all(Held)))


@plugin.command(MEMORY, gm_only=True)
def show(t: Turn, which: Text = "") -> None:
    """Tell everyone the last thing that you hid or, as a GM, drew. hidden=yes hides any line.

    Until then it changes nothing in open play. A number from /secrets picks an earlier one.
    /show
    """
    if which:
        reveal(t, which)
    elif own := list(filter(is_typed, hidden(t))):
        uncover(t, own[-1])
    else:
        raise Refusal("You have hidden nothing. /secrets lists what else there is to /reveal.")
