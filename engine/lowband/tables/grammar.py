"""The rules of a grammar, and how Tracery writes them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lowband.core.errors import Refusal

__all__ = ["MAX_BRACKETS", "Action", "OneOf", "Part", "Rule", "Span", "Tag", "parse", "steps"]

MAX_BRACKETS = 20


class Action(NamedTuple):
    """`[hero:#name#]` saves, `[hero:POP]` forgets, and `[#setUp#]` runs for what it saves."""

    symbol: str
    rules: tuple["Rule", ...]
    is_list: bool = False  # in Perchance, it names the list of its one tag, and draws nothing


class Tag(NamedTuple):
    symbol: str
    modifiers: tuple[str, ...]
    actions: tuple[Action, ...]


class OneOf(NamedTuple):
    rules: tuple["Rule", ...]
    weights: tuple[float, ...]


class Span(NamedTuple):
    """A number, or a letter, from one end to the other."""

    low: int
    high: int
    letters: bool


Part = str | Tag | Action | OneOf | Span
Rule = tuple[Part, ...]


def _pieces(text: str, separator: str = "") -> Iterator[tuple[str, str]]:
    """The outermost pieces, each with what opened it. An unclosed one is only text."""
    opened, start, depth = "", 0, 0
    for mark in re.finditer(r"\\.|[\[\]#,]", text, re.DOTALL):
        sign, at = mark[0], mark.start()
        depth += (sign == "[") - (sign == "]" and depth > 0)
        if depth > MAX_BRACKETS:
            raise Refusal(f"brackets are nested more than {MAX_BRACKETS} deep")
        if separator:
            opened = ("" if opened else "#") if sign == "#" and not depth else opened
            if sign == separator and not (depth or opened):
                yield "", text[start:at]
                start = at + 1
        elif not opened and sign in "[#":
            yield "", text[start:at]
            opened, start = sign, at
        elif not depth and opened + sign in ("[]", "##"):
            yield opened, text[start + 1 : at]
            opened, start = "", at + 1
    yield "", text[start:]


@lru_cache(maxsize=16_384)
def parse(text: str) -> Rule:
    parts: list[Part] = []
    for opened, inside in _pieces(text):
        if opened == "#":
            pieces = list(_pieces(inside))
            named = "".join(piece for mark, piece in pieces if not mark)
            symbol, *modifiers = re.split(r"\.(?![^()]{0,200}\))", named)
            actions = tuple(_action(piece) for mark, piece in pieces if mark == "[")
            parts.append(Tag(symbol, tuple(modifiers), actions))
        elif opened and (":" in inside or inside.startswith("#")):
            parts.append(_action(inside))
        elif opened:  # "[sic]" does nothing in a grammar, so it is meant as text.
            parts += ["[", *parse(inside), "]"]
        elif inside:
            parts.append(re.sub(r"\\(.)", r"\1", inside, flags=re.DOTALL))
    return tuple(parts)


def _action(inside: str) -> Action:
    saved = re.match(r"([^#\[:]+):(.*)", inside, re.DOTALL)
    if not saved:
        return Action("", (parse(inside),))
    rules = () if saved[2] == "POP" else (parse(rule) for _, rule in _pieces(saved[2], ","))
    return Action(saved[1], tuple(rules))


def steps(rule: Rule) -> Iterator[Tag | Action]:
    """Every tag and action in a rule, however deep."""
    for part in rule:
        if isinstance(part, Tag):
            yield part
            yield from steps(part.actions)
        elif isinstance(part, Action | OneOf):
            yield from [part] if isinstance(part, Action) else ()
            for inner in part.rules:
                yield from steps(inner)
