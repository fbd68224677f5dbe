"""The keys of a TOML table as an attrs class, or else each that is wrong and what it takes."""

from collections.abc import Iterator
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from attrs import NOTHING, fields, has

from lowband.core.english import counted, listed
from lowband.core.errors import Refusal, quoted
from lowband.core.names import nearest
from lowband.core.records import converter

__all__ = ["structured"]

_TAKES = {str: "text in quotes", int: "a whole number", bool: "true or false, with no quotes"}


def structured(raw: dict[str, Any], cls: Any, beside: tuple[str, ...] = ()) -> Any:
    """`beside` is the keys that were taken out first, which a misspelt one may have meant."""
    from cattrs import BaseValidationError

    try:
        return converter().structure(raw, cls)
    except BaseValidationError as error:
        raise Refusal("; ".join(_of_a_table(raw, cls, "", beside))) from error


def _of_a_table(
    raw: dict[str, Any], cls: Any, name: str, beside: tuple[str, ...] = ()
) -> Iterator[str]:
    known = {each.name: each for each in fields(cls)}
    lacking = [key for key, each in known.items() if each.default is NOTHING and key not in raw]
    within = f" in {name}" if name else ""
    for key, value in raw.items():
        if key not in known:
            meant = nearest(key, [*(other for other in known if other not in raw), *beside])
            lacking = [other for other in lacking if other != meant]
            yield f"unknown key ({key[:40]}){within}" + f", perhaps for {meant}" * bool(meant)
            continue
        least = getattr(known[key].validator, "min_length", 0)
        yield from _of_a_value(value, known[key].type, f"{key}{within}", least)
    if lacking:
        yield f"{name or 'it'} needs {listed(lacking)}"


def _of_a_value(value: object, kind: Any, name: str, least: int = 0) -> Iterator[str]:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        yield from _of_a_value(value, next(p for p in parts if p is not NoneType), name)
    elif origin is tuple:
        size = 0 if parts[-1] is ... else len(parts)
        if not isinstance(value, list):
            shown = f", as in [{quoted(value)}]" if isinstance(value, str) else ""
            yield f"{name} takes a list in square brackets{shown * (not has(parts[0]))}"
        elif len(value) < least or size not in (0, len(value)):
            count = counted(size, "item") if size else f"at least {counted(least, 'item')}"
            yield f"{name} takes a list of {count}"
        else:
            for number, item in enumerate(value, 1):
                yield from _of_a_value(item, parts[0], f"item {number} of {name}")
    elif origin is dict or has(kind):
        if not isinstance(value, dict):
            keys = ["name"] if origin else [f.name for f in fields(kind) if f.default is NOTHING]
            shown = ", ".join(f"{key} = ..." for key in keys)
            yield f"{name} takes keys in braces, as in {{ {shown} }}"
        elif origin:
            for key, item in value.items():
                yield from _of_a_value(item, parts[1], f"{key[:40]} in {name}")
        else:
            yield from _of_a_table(value, kind, name)
    elif origin is Literal or issubclass(kind, Enum):
        if value not in (allowed := list(parts or kind)):
            choices = listed(filter(None, allowed), "or")
            yield f"{name} cannot be {quoted(str(value))}: it takes {choices}"
    elif type(value) is not kind:
        yield f"{name} takes {_TAKES[kind]}"
