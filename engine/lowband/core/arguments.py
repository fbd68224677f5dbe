"""A command's arguments, read from a typed line by the command's own signature."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, StrEnum, auto
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from attrs import frozen

from lowband.core.board import Board
from lowband.core.errors import Refusal, quoted
from lowband.core.game import Signed
from lowband.core.names import Named, match, pick

__all__ = [
    "Arg",
    "GameOptions",
    "Mods",
    "Parameter",
    "Phrase",
    "Takes",
    "Text",
    "numbers",
    "one_named",
    "one_of",
    "parameters",
    "whole_number",
    "within",
    "yes_or_no",
]


class Takes(Enum):
    WORD = auto()
    REST = auto()  # all the free text that is left
    PHRASE = auto()  # an option whose words run to the next option
    MODS = auto()  # every +mod and -mod
    GAME_OPTIONS = auto()  # whichever of the game's own keys were given


@frozen
class Arg:
    """How a parameter is read. Put one in `Annotated` to make a new kind of argument."""

    read: Callable[[Board, str], Any] = lambda board, word: word
    choices: Callable[[Board], Iterable[str]] = lambda board: ()
    takes: Takes = Takes.WORD
    key: str = ""  # makes it an option, spelled like this
    missing: Callable[[Board], Any] | None = None  # its value when it is left out
    # Completes free text by search, in place of `choices`: each name with a line about it.
    search: Callable[[Board, str], Iterable[tuple[str, str]]] | None = None
    numbers: tuple[str, ...] = ()  # makes it one whole-number option for each of these keys


def numbers(keys: Iterable[str]) -> Arg:
    """An option for each, such as a game's stats. Those that are given come as one dict."""
    return Arg(numbers=tuple(map(str, keys)))


def one_of(what: str, names: Callable[[Board], Iterable[str]], takes: Takes = Takes.WORD) -> Arg:
    return Arg(lambda board, word: match(word, names(board), what), names, takes)


def one_named(what: str, things: Callable[[Board], Iterable[Named]], takes: Takes) -> Arg:
    """Gives the thing itself, where `one_of` gives its name."""
    return Arg(
        lambda board, word: pick(word, things(board), what),
        lambda board: [thing.name for thing in things(board)],
        takes,
    )


Text = Annotated[str, Arg(takes=Takes.REST)]
Phrase = Annotated[str, Arg(takes=Takes.PHRASE)]
Mods = Annotated[tuple[Signed, ...], Arg(choices=lambda b: b.game.mods(b), takes=Takes.MODS)]
GameOptions = Annotated[
    Mapping[str, str], Arg(choices=lambda b: b.game.options, takes=Takes.GAME_OPTIONS)
]


def whole_number(word: str, name: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", word):
        raise Refusal(f"The {name} must be a whole number, not {quoted(word)}.")
    return int(word)


def within(value: int | None, low: int, high: int, what: str) -> None:
    """Refuse a number that is out of its range. One that was left out is none of its business."""
    if value is not None and not low <= value <= high:
        raise Refusal(f"{what} runs from {low} to {high}.")


def yes_or_no(word: str) -> bool:
    if word.lower() not in ("yes", "y", "on", "true", "no", "n", "off", "false"):
        raise Refusal(f"Say yes or no, not {quoted(word)}.")
    return word.lower() in ("yes", "y", "on", "true")


def _arg_for(annotation: Any, name: str) -> Arg:
    if get_origin(annotation) in (Union, UnionType):
        (annotation,) = (member for member in get_args(annotation) if member is not NoneType)
    if get_origin(annotation) is Annotated:
        arg: Arg = annotation.__metadata__[-1]
        return arg
    if annotation is bool:
        return Arg(lambda board, word: yes_or_no(word), lambda board: ("yes", "no"))
    if annotation is int:
        return Arg(lambda board, word: whole_number(word, name))
    if issubclass(annotation, StrEnum):
        values = [member.value for member in annotation]
        return Arg(lambda board, word: annotation(match(word, values, name)), lambda board: values)
    return Arg()


class Parameter(NamedTuple):
    name: str
    arg: Arg
    key: str  # empty for one that goes by position
    required: bool

    @property
    def positional(self) -> bool:
        return not self.key and self.arg.takes in (Takes.WORD, Takes.REST)

    @property
    def usage(self) -> str:
        if self.arg.takes is Takes.MODS:
            return "[+mod] [-mod]"
        if self.arg.takes is Takes.GAME_OPTIONS:
            return ""
        shown = f"{self.key}=" if self.key else self.name.upper()
        return shown if self.required else f"[{shown}]"


def parameters(rule: Callable[..., Any]) -> list[Parameter]:
    """The parameters after the first, which is the turn. Keyword-only ones are options."""
    found = []
    for p in list(inspect.signature(rule, eval_str=True).parameters.values())[1:]:
        name = p.name.rstrip("_")
        arg = _arg_for(p.annotation, name)
        is_option = arg.takes is Takes.PHRASE or (
            p.kind is p.KEYWORD_ONLY and arg.takes is Takes.WORD
        )
        required = p.default is p.empty and not arg.missing
        keys = arg.numbers or [arg.key or (name if is_option else "")]
        found += [Parameter(p.name, arg, key, required and not arg.numbers) for key in keys]
    return found
