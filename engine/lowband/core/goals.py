"""A check's free words, which may also hold its dice, its actor or a mod that is misspelt."""

import re
from collections.abc import Iterable
from typing import Any

from lowband.core import party
from lowband.core.commands import Command
from lowband.core.errors import Refusal, quoted
from lowband.core.events import Tone
from lowband.core.names import MAX_NAME, fold
from lowband.core.pieces import last_numbers
from lowband.core.turn import Turn

__all__ = ["settle"]

_LOOSE = re.compile(r"^[+-] ?[0-9]{1,2}(?!\S)|(?<!\S)(?:[+-][0-9]{1,2}$|\+ ?\w+(?!\S))")


def settle(
    t: Turn, command: Command, text: str, bound: dict[str, Any], dice: str | None
) -> str | None:
    """Leaves only the goal in `bound`'s, and gives the typed dice."""
    goal = command.goal
    if loose := _LOOSE.search(bound.get(goal, "")):
        raise Refusal(
            f"{quoted(loose[0])} would not count. Give what helps or hinders by name, with no "
            "space after its sign, as in +cover or -smoke."
        )
    if dice is None and goal in bound:
        bound[goal], dice = _goal_and_dice(t, bound[goal])
    _settle_actor(t, command, text, bound)
    _say_how_read(t, command, text, bound)
    return dice


def _settle_actor(t: Turn, command: Command, text: str, bound: dict[str, Any]) -> None:
    """With no as=, a check's goal may still say whose it is."""
    hooks, aim = t.rules.part(party.Party), command.aim
    actor = next((p for p in command.parameters if p.key == "as"), None)
    if not actor or actor.name not in bound:
        return
    if aim and aim.name in bound and not t.own and "as" not in command.take_apart(t, text).options:
        choice, goal = _after_a_choice(bound[aim.name], aim.arg.choices(t))
        named, goal = hooks.subject(t, goal)
        bound[aim.name] = f"{choice} {goal}".strip() if named else bound[aim.name]
        bound[actor.name] = actor.arg.read(t, named.name) if named else bound[actor.name]
    hooks.before_check(t, bound[actor.name])


def _after_a_choice(text: str, choices: Iterable[str]) -> tuple[str, str]:
    """The longest of them that opens the text, as it was typed, and the rest."""
    known, words = set(map(fold, choices)), text.split(" ", MAX_NAME)
    opens = (n for n in range(len(words), 0, -1) if fold(" ".join(words[:n]).rstrip(",:")) in known)
    length = next(opens, 0)
    return " ".join(words[:length]), " ".join(words[length:])


def _goal_and_dice(t: Turn, goal: str) -> tuple[str, str | None]:
    """Numbers that end a goal are dice, unless no small die has them. One alone is asked about."""
    words, numbers = last_numbers(goal)
    faces = ",".join(numbers)
    if not numbers or (words and min(map(int, numbers)) > 9):
        return goal, None
    if words and len(numbers) == 1:
        ways = ["A die that I rolled", "Part of the goal"]
        if t.choose(f"What is the {faces}?", ways, ways[1]) == ways[1]:
            return goal, None
    return words.rstrip(",:"), faces


def _say_how_read(t: Turn, command: Command, text: str, bound: dict[str, Any]) -> None:
    """In "wound=burn jump", the last word may be the wound's or the goal."""
    if t.terse or t.follows or not command.goal or command.goal in bound:
        return
    first, known = command.take_apart(t, text, terse=True).options, t.game.mods(t)
    for key, value in command.take_apart(t, text).options.items():
        rest = value.removeprefix(first[key]).strip()
        if rest and key in t.game.options and fold(value) not in map(fold, known):
            read = f"Read {key}= as {quoted(value)}."
            t.show(f"{read} If {quoted(rest)} is what you try, put it before {key}=.", Tone.HINT)
