"""An item of a Perchance list, as a rule of a grammar. Its JavaScript is refused."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from lowband.core.errors import Refusal, quoted
from lowband.tables.grammar import MAX_BRACKETS, Action, OneOf, Part, Rule, Span, Tag

__all__ = ["parse", "weighed"]

_METHODS = {
    "selectOne": "",
    "evaluateItem": "",
    "pluralForm": "s",
    "pastTense": "ed",
    "sentenceCase": "capitalize",
    "titleCase": "capitalizeAll",
    "upperCase": "uppercase",
    "lowerCase": "lowercase",
}
_ESCAPED = {"s": " ", "t": " ", "n": " "}
_WEIGHT = re.compile(r"(?<!\\)\^ ?([0-9]{0,6}\.?[0-9]{1,6})(?: ?/ ?([1-9][0-9]{0,5}))?\s*$")
_STEP = re.compile(r'\s*(?:(\w+)\s*=\s*)?(?:"([^"]*)"|([^\W\d][\w.]*))\s*(?:,|$)')
_SPAN = re.compile(r"(-?[0-9]{1,9})-(-?[0-9]{1,9})|([a-z])-([a-z])|([A-Z])-([A-Z])")


def weighed(item: str) -> tuple[str, Fraction]:
    """`huge^3` as its text and its weight."""
    if found := _WEIGHT.search(item):
        return item[: found.start()].rstrip(), Fraction(found[1]) / int(found[2] or 1)
    return item, Fraction(1)


def _pieces(text: str, separator: str = "") -> Iterator[str]:
    """Each outermost pair of brackets and the text between, or else what `separator` divides."""
    start = depth = 0
    for mark in re.finditer(r"\\.|[\[\]{}|]", text):
        opens, closes = mark[0] in "[{", mark[0] in "]}" and depth > 0
        depth += opens - closes
        if depth > MAX_BRACKETS:
            raise Refusal(f"brackets are nested more than {MAX_BRACKETS} deep")
        if separator and mark[0] == separator and not depth:
            yield text[start : mark.start()]
            start = mark.end()
        elif not separator and (opens or closes) and depth == opens:
            end = mark.end() if closes else mark.start()
            yield text[start:end]
            start = end
    if depth:
        raise Refusal(f"a bracket in {quoted(text)} is not closed")
    yield text[start:]


def _code(piece: str) -> Refusal:
    return Refusal(f"{quoted(piece)} needs Perchance itself. Write it with plain lists")


@lru_cache(maxsize=16_384)
def parse(text: str) -> Rule:
    if re.search(r"(?<!\\)\^ ?\[", text):
        raise _code(text)
    parts: list[Part] = []
    for piece in filter(None, _pieces(text)):
        if piece[0] == "[":
            parts += _steps(piece)
        elif piece[0] == "{":
            parts.append(_inline(piece))
        else:
            parts.append(re.sub(r"\\(.)", lambda mark: _ESCAPED.get(mark[1], mark[1]), piece))
    return tuple(parts)


def _inline(piece: str) -> Part:
    inside = piece[1:-1]
    if len(options := list(map(weighed, _pieces(inside, "|")))) > 1:
        if any(weights := tuple(float(weight) for _, weight in options)):
            return OneOf(tuple(parse(text) for text, _ in options), weights)
    elif span := _SPAN.fullmatch(inside):
        ends = sorted(int(end) if span[1] else ord(end) for end in span.groups() if end)
        return Span(ends[0], ends[1], letters=not span[1])
    elif inside in ("a", "A", "s"):
        return piece  # It agrees with its neighbours once they are known.
    raise _code(piece)


def _steps(piece: str) -> Rule:
    """`[hero = name.selectOne, hero.upperCase]` runs each step and shows the last."""
    actions: list[Part] = []
    shown: Rule = ()
    at = 1
    while at < len(piece) - 1:
        if not (step := _STEP.match(piece, at, len(piece) - 1)):
            raise _code(piece)
        at, (saved, words, path) = step.end(), step.groups()
        shown = (_tag(piece, path),) if path else parse(words)
        if saved:  # With no method, a variable is the list itself.
            is_list = bool(path) and not set(path.split(".")) & set(_METHODS)
            actions.append(Action(saved, (shown,), is_list))
            shown = (Tag(saved, (), ()),)
    return (*actions, *shown)


def _tag(piece: str, path: str) -> Tag:
    names = path.split(".")
    first = next((at for at, name in enumerate(names) if name in _METHODS), len(names))
    methods = names[first:]
    # A second selectOne goes into a sub-list.
    if not set(methods) <= set(_METHODS) or "selectOne" in methods[1:]:
        raise _code(piece)
    return Tag(".".join(names[:first]), tuple(filter(None, map(_METHODS.get, methods))), ())
