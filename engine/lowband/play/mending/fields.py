"""A record as named fields, each of which can be read out or given a typed value."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from enum import Enum
from typing import Any

import attrs
from attrs import frozen
from cattrs import BaseValidationError

from lowband.core.arguments import whole_number, yes_or_no
from lowband.core.english import listed
from lowband.core.errors import Refusal, quoted
from lowband.core.names import fold, match
from lowband.core.records import R, Record, converter
from lowband.story.cast import Figure

__all__ = ["NOTHING", "Field", "Namer", "called", "fields", "given", "named", "said", "with_value"]

Path = tuple[str | int, ...]
Namer = Callable[[str], str]  # gives a record's name for its id, and any other text as it is
_THE_ENGINES = ("id", "audience")
NOTHING = ("none", "nothing", '""', "''", "“”")
_UNFIT = (BaseValidationError, TypeError, ValueError, LookupError)
_MOST = 1_000_000


@frozen
class Field:
    names: tuple[str, ...]  # from the record down, such as ("mods", "deck", "kind")
    path: Path  # in the record's plain data
    value: Any
    ids_of: tuple[str, ...] = ()  # the kinds of record whose ids it holds
    optional: bool = False  # it starts empty, so it may be emptied

    @property
    def name(self) -> str:
        return ".".join(self.names)

    @property
    def is_several(self) -> bool:
        return isinstance(self.value, tuple | list | dict)

    @property
    def is_number(self) -> bool:
        return type(self.value) is int


def called(thing: object, namer: Namer = str) -> str:
    """The words that a record, or one item of a list in it, goes by."""
    if not attrs.has(type(thing)):
        return namer(str(thing))
    words = (getattr(thing, key, "") for key in ("name", "title", "text"))
    return next((each for each in words if each and isinstance(each, str)), "")


def said(value: object, namer: Namer = str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list | dict):
        return ", ".join(called(x, namer) or str(n) for n, x in enumerate(value, 1)) or "none"
    return "none" if value is None or value == "" else called(value, namer)


def _parts(value: Any, namer: Namer) -> Iterator[Field]:
    if attrs.has(type(value)):
        ids = getattr(value, "IDS", {})
        for each in attrs.fields(type(value)):
            if (name := each.name) not in _THE_ENGINES:
                kinds, optional = tuple(ids.get(name, "").split()), each.default in ("", None)
                optional |= isinstance(each.default, attrs.Factory)  # type: ignore[arg-type]
                yield Field((name,), (name,), getattr(value, name), kinds, optional)
    elif isinstance(value, Mapping):
        yield from (Field((namer(str(key)),), (str(key),), item) for key, item in value.items())
    elif isinstance(value, tuple | list):
        for at, item in enumerate(value):
            if attrs.has(type(item)):
                yield Field((getattr(item, "name", "") or str(at + 1),), (at,), item)


def fields(
    value: object, namer: Namer = str, names: tuple[str, ...] = (), path: Path = ()
) -> Iterator[Field]:
    for part in _parts(value, namer):
        name = "-".join(fold(part.names[0]).split())
        field = attrs.evolve(part, names=(*names, name), path=(*path, *part.path))
        yield field
        yield from fields(field.value, namer, field.names, field.path)


def named(record: Record, typed: str, namer: Namer = str) -> Field | None:
    """By its whole name, or by the end of it where that is one field's alone."""
    wanted = tuple(map(fold, typed.split(".")))
    every = list(fields(record, namer))
    found = [f for f in every if tuple(map(fold, f.names[-len(wanted) :])) == wanted]
    found = [f for f in found if len(f.names) == min(len(each.names) for each in found)]
    if len({field.name for field in found}) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed([f.name for f in found[:6]], 'or')}.")
    if found or "." not in typed:
        return next(iter(found), None)
    outer, _, key = typed.rpartition(".")  # One more entry, such as a skill not yet trained.
    within = named(record, outer, namer)
    if within and isinstance(within.value, dict) and key and not within.ids_of:
        return Field((*within.names, key.lower()), (*within.path, key.lower()), None)
    return None


def with_value(record: R, path: Path, value: object) -> R | None:
    """The record with some plain data at a path, or None if its class will not have that."""
    whole = holder = deepcopy(converter().unstructure(record))
    for key in path[:-1]:
        if isinstance(holder[key], tuple):
            holder[key] = list(holder[key])
        holder = holder[key]
    holder[path[-1]] = value
    with suppress(*_UNFIT):
        changed = converter().structure(whole, type(record))
        if isinstance(changed, Figure) and path == ("note",):
            return changed.noted(changed.note)
        return changed
    return None


def _plain(record: Record, path: Path) -> Any:
    value = converter().unstructure(record)
    for key in path:
        value = value[key]
    return value


def _guesses(words: str) -> list[object]:
    """For a place whose type no present value shows."""
    number = [int(words)] if re.fullmatch(r"-?[0-9]{1,6}", words) else []
    return [*number, words, fold(words), {"name": words}, {"text": words}]


def _several(record: Record, field: Field, words: str) -> list[object]:
    plain, sign, item = _plain(record, field.path), words[:1], words[1:].strip()
    if words.lower() in NOTHING:
        return [{} if isinstance(plain, dict) else []]
    if sign == "-" and item:
        names = [called(each) or str(n) for n, each in enumerate(field.value, 1)]
        gone = match(item, names, f"entry of {field.name}")
        if isinstance(plain, dict):
            return [{key: value for key, value in plain.items() if key != gone}]
        return [[each for at, each in enumerate(plain) if at != names.index(gone)]]
    if isinstance(plain, dict):
        raise Refusal(
            f"Say which of {field.name}, as in {field.name}.NAME 2, or -NAME to drop one."
        )
    if sign == "+" and item:
        return [[*plain, guess] for guess in _guesses(item)]
    raise Refusal(f"{field.name} is a list. Give +NAME to add to it, -NAME to take away, or none.")


def _meanings(record: Record, field: Field, words: str) -> Sequence[object]:
    old, emptied = field.value, [None, ""] * (words.lower() in NOTHING)
    if field.is_several:
        return _several(record, field, words)
    if isinstance(old, bool):
        return [yes_or_no(words)]
    if isinstance(old, Enum):
        if emptied and with_value(record, field.path, None):
            return [None]
        return [match(words, [str(each.value) for each in type(old)], field.names[-1])]
    if emptied and not field.is_number:
        if not (field.optional or with_value(record, field.path, None)):
            raise Refusal(f"The {field.names[-1]} cannot be empty. Give the right one.")
        return emptied
    if field.is_number and not (emptied and with_value(record, field.path, None)):
        if abs(number := whole_number(words, field.names[-1])) > _MOST:
            raise Refusal(f"The {field.names[-1]} can be at most {_MOST:,}.")
        return [number]
    return emptied or ([words] if isinstance(old, str) else _guesses(words))


def given(record: R, field: Field, words: str, namer: Namer) -> R:
    """The record with what was typed for one field, in the first reading that its class takes."""
    for meaning in _meanings(record, field, words):
        if changed := with_value(record, field.path, meaning):
            return changed
    now = said(field.value, namer)
    raise Refusal(f"{field.name} cannot take {quoted(words)}. It is now: {now}.")
