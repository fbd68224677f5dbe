"""The numbered list: the ways past or the ways on, then the game's own choices."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from textwrap import wrap

from attrs import evolve

from lowband.core import wording
from lowband.core.board import Board
from lowband.core.choices import Choice
from lowband.core.english import sentence
from lowband.core.events import Tone
from lowband.core.game import percent
from lowband.core.turn import Turn
from lowband.core.wording import Part
from lowband.director import approaches, routes
from lowband.director.direction import direction
from lowband.director.records import Challenge
from lowband.director.room import WIDTH, height, lines_left
from lowband.director.status import busy, scenes_left, standing, under_way
from lowband.story import scenes
from lowband.story.registry import MISSION, plugin

__all__ = ["listed", "menu_text"]


def _packed(first: str, parts: Iterable[str]) -> list[str]:
    """No part is broken across lines."""
    lines = [first]
    for part in filter(None, parts):
        if len(lines[-1]) + 2 + len(part) > WIDTH and lines[-1]:
            lines.append("")
        lines[-1] += f"  {part}"
    return lines


def _terms(choice: Choice) -> list[str]:
    stake, gain = choice.stake or "", f"gain: {choice.gain}" if choice.gain else ""
    if choice.success == 1 and not (choice.risk or choice.detail):
        named = choice.spends and choice.spends in choice.text
        return [f"sure{stake and (', once only' if named else f', and costs {stake}')}", gain]
    odds = [] if choice.success is None else [f"clean {percent(Fraction(choice.success))}"]
    if choice.cost and (choice.risk or choice.detail):
        odds.append(f"cost {percent(Fraction(choice.cost))}")
    return [*odds, stake and f"stake: {stake}", gain, choice.detail]


def _lines(n: int, choice: Choice, tight: bool) -> list[str]:
    head = f"{n} {sentence(choice.text)}{f' Risk: {choice.risk}' if choice.risk else ''}"
    terms = _terms(choice)
    if choice.success is None or not (choice.risk or choice.detail):  # Little to say.
        return _packed(head, terms)
    below = [head, *_packed("", terms)]
    if not tight:
        return below
    first, *rest = wrap(head, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    run_on = [first, *_packed(rest[0], terms)] if len(rest) == 1 else _packed(head, terms)
    return min(below, run_on, key=lambda lines: sum(map(height, lines)))


def listed(choices: Iterable[Choice], *, tight: bool = False) -> str:
    """Any choices, as the terminal and the log show them. `tight` runs on to save a line."""
    lines: list[str] = []  # each choice's first, and under it its odds and terms
    last = ""
    for n, each in enumerate(choices, 1):
        new = _lines(n, each, tight)
        bare = each.kind != "route" and new == [f"{n} {sentence(each.text)}"]
        brief = each.kind if bare and len(new[0]) < WIDTH // 2 else ""
        if tight and len(new) == 1 and each.kind not in ("approach", "route"):
            brief = "the game's own"
        # Very short ones of a kind share a line.
        if brief and brief == last and len(lines[-1]) + 2 + len(new[0]) <= WIDTH:
            lines[-1] = Part.CHOICE.of(f"{lines[-1]}  {new[0]}")
        else:
            lines += [Part.CHOICE.of(new[0]), *map(wording.working, new[1:])]
        last = brief
    return wording.lines(*lines)


def _is_open(board: Board) -> bool:
    return not busy(board) and bool(under_way(board) or standing(board))


def _choices(board: Board) -> list[Choice]:
    if not _is_open(board):
        return []
    own = approaches.choices(board) if standing(board) else routes.choices(board)
    return [*own, *direction(board).extras(board)]


plugin.menu(_choices)


def _at_an_obstacle(board: Board, challenge: Challenge, choices: list[Choice]) -> Iterator[str]:
    """The list in each of its layouts, the roomiest first."""
    shared = scenes.signed(approaches.everywhere(board))
    shared, aside = shared and f"On every way: {shared}", direction(board).aside(board, challenge)
    yield wording.lines(shared, listed(choices), aside)
    yield wording.lines(shared, listed(choices, tight=True), aside)
    bare = list(choices)
    for at, odds in enumerate(approaches.offers(board).values()):
        detail = approaches.detail(board, odds, challenge.approaches[at], odds.mods)
        bare[at] = evolve(choices[at], detail=detail)
    advice = wording.advice("/approaches lists the mods.")
    beside = "  " if height(f"{aside}  {advice}") == height(aside) else "\n"
    yield wording.lines(listed(bare, tight=True), wording.joined(beside, aside, advice))
    yield wording.lines(listed(bare, tight=True), aside)


def menu_text(board: Board, room: int | None = None) -> str:
    """`room` is how many lines it should keep within."""
    if not (_is_open(board) and (choices := board.rules.choices(board))):
        return ""
    if not (challenge := standing(board)):
        heading = routes.heading(board) or wording.advice("/next goes on.")
        return wording.lines(heading, listed(choices))
    for text in _at_an_obstacle(board, challenge, choices):
        if room is None or height(text) <= room:
            break
    return text


@plugin.command(MISSION, "approaches")
def approaches_(t: Turn) -> None:
    """Show the choices again, with the odds as they now stand.

    /approaches
    """
    shown = "\n".join(filter(None, [direction(t).situation(t), menu_text(t)]))
    t.show(shown or "No obstacle stands in the way.", Tone.MENU)


@plugin.after
def _offer(t: Turn) -> None:
    """Show the list whenever a turn has changed it, so that its odds are never stale."""
    routes.deal(t)
    before = t.before
    moved = any(event.kind in ("check", "scene") for event in t.events)
    staged = any(event.kind in ("obstacle", "complication", "check") for event in t.events)
    text = menu_text(t, lines_left(t) if staged else None)
    if text and (moved or text != menu_text(before)):
        t.emit("approaches" if standing(t) else "routes", text, Tone.MENU)
    elif standing(before) and not standing(t) and under_way(t) and not busy(t):
        then = "/next" if scenes_left(t) else "/next for the ending"
        t.show(f"Tell it your way if you like, then {then}.", Tone.HINT)


@plugin.hints
def _hints(board: Board) -> list[str]:
    challenge = None if busy(board) else standing(board)
    count = len(board.choices()) if _is_open(board) else 0
    numbers = "/".join(map(str, range(1, count + 1))) if count < 4 else f"1-{count}"
    return [f"{numbers} {'choose' if challenge else 'go'}"] if count else []
