"""Datasworn packages, from version 0.0.10 to 0.2.0."""

import re
from collections.abc import Iterator

from lowband.catalog.drafts import MAX_FILE_ROWS, MAX_ROW_LENGTH, Draft, Found, Line, within_limits
from lowband.catalog.readers import ranges, rows
from lowband.catalog.readers.markup import datasworn_key, marked
from lowband.catalog.readers.named_dice import is_dice
from lowband.catalog.readers.values import Json, list_of, map_of, number_of, or_fault, text_of
from lowband.core.errors import Refusal
from lowband.tables.rows import COLUMNS, Link, name_of
from lowband.tables.templates import literal

__all__ = ["is_package", "read"]

_LINK = re.compile(r"\[([^\[\]]{0,200})\]\(([^()\s]{0,300})\)")
_MACRO = re.compile(r"\{\{(\w+)[:>]([^{}]{1,300})\}\}")
_EMPHASIS = re.compile(r"(\*\*|__|(?<![\w*])[*_])(?=\S)(.{1,500}?)(?<=\S)\1(?![^\W_])")
_SITES = ("features", "dangers", "denizens")
_TEXTS = ("text", "text2", "text3")


def is_package(top: Json) -> bool:
    return "datasworn_version" in top or top.get("type") in (
        "ruleset",
        "expansion",
        "oracle_rollable",
        "oracle_collection",
    )


def _rollables(top: Json) -> Iterator[tuple[Json, Json, str]]:
    """Each table wherever it sits, with the nearest source above it and its collection's name."""
    waiting, seen = [(top, top, "")], set[int]()
    while waiting:
        node, source, within = waiting.pop()
        source = map_of(node.get("_source")) or source
        if node.get("type") == "oracle_rollable":
            yield node, source, within
            continue
        yield from (
            (_site_table(node, part), source, within)
            for part in _SITES
            if _has_rolls(node.get(part))
        )
        values = (each for value in node.values() for each in list_of(value) or [value])
        inside = [each for each in values if isinstance(each, dict) and id(each) not in seen]
        seen.update(map(id, inside))
        name = text_of(node.get("name")) or within
        waiting += [(each, source, name) for each in reversed(inside)]


def _places(top: Json) -> dict[int, str]:
    """A package's source files leave out a table's id, which is the keys that lead to it."""
    places = dict[int, str]()
    waiting = [(text_of(top.get("_id")), map_of(top.get("oracles")))]
    while waiting:
        path, nodes = waiting.pop()
        for key, node in nodes.items():
            if isinstance(node, dict) and id(node) not in places:
                places[id(node)] = place = f"{path}/{key}"
                waiting += [(place, map_of(node.get(part))) for part in ("contents", "collections")]
    return places


def _has_rolls(rows: object) -> bool:
    return any("roll" in row or "min" in row for row in map(map_of, list_of(rows)))


def _site_table(node: Json, part: str) -> Json:
    """A Delve site's features, dangers or denizens, in the shape of any other table."""
    rows = [row | {"text": _site_text(row)} for row in map(map_of, list_of(node[part]))]
    name, id = text_of(node.get("name")), text_of(node.get("_id"))
    # A theme and a domain each have a stretch of one d100.
    ends = [
        number_of((map_of(row.get("roll")) or row).get(e)) for row in rows for e in ("min", "max")
    ]
    low, high = min(filter(None, ends), default=1), max(filter(None, ends), default=1)
    dice = f"1d{high}" if low == 1 else ranges.spanning(low, high)
    return {"_id": f"{id}/{part}", "name": f"{name}: {part}", "dice": dice, "rows": rows}


def _site_text(row: Json) -> str:
    npc = text_of(row.get("npc")).rpartition("/")[2].replace("_", " ").title()
    frequency = text_of(row.get("frequency")).replace("_", " ")
    return (
        text_of(row.get("text") or row.get("name")) or npc or f"A denizen of your own ({frequency})"
    )


def read(top: Json) -> Found:
    found, rollables = Found(), list(_rollables(top))
    within_limits(sum(len(list_of(table.get("rows"))) for table, _, _ in rollables), MAX_FILE_ROWS)
    pack = name_of(datasworn_key(text_of(top.get("_id"))).partition(":")[2].partition("/")[0])
    places = _places(top)
    for table, source, within in rollables:
        place = places.get(id(table))
        draft, own = or_fault(_table, table), text_of(table.get("_id"))
        draft.title = text_of(table.get("name"))[:100]
        path = re.split(r"[/.]", datasworn_key(own))[1:] or [within, draft.title]
        draft.name = ".".join(dict.fromkeys(filter(None, map(name_of, path)))) or "table"
        draft.pack, draft.published_as = pack, own
        known = own or place
        draft.keys = [datasworn_key(known), f"id:{known}"] if known else []
        authors = ", ".join(text_of(map_of(a).get("name")) for a in list_of(source.get("authors")))
        page = text_of(source.get("page"))
        credit = [text_of(source.get("title")), authors, page and f"page {page}"]
        draft.source = ", ".join(filter(None, [*credit, text_of(source.get("url"))]))
        draft.licence = text_of(source.get("license"))
        found.drafts.append(draft)
    if truths := [
        text_of(map_of(truth).get("name")) for truth in map_of(top.get("truths")).values()
    ]:
        why = (
            "are passages to choose among when making a world, so only tables within them are read"
        )
        found.skipped.append(f"its truths ({', '.join(truths[:20])}) {why}")
    return found


def _table(table: Json) -> Draft:
    lines = []
    for number, row in enumerate(map(map_of, list_of(table.get("rows"))), 1):
        span = map_of(row.get("roll")) or row
        low, high = number_of(span.get("min")), number_of(span.get("max"))
        if span.get("min") is None and span.get("max") is None:
            continue  # a row that is only for display
        if low is None or high is None or low > high:
            raise Refusal(f"row {number}: its range is not two numbers, the lower first")
        lines.append(_line(low, high, row))
    dice = text_of(table.get("dice"))
    return rows.with_dice(lines, rows.Hint(), dice if is_dice(dice) else "")


def _plain(text: str) -> str:
    if not re.search(r"[\[*_{]", text) or len(text) > MAX_ROW_LENGTH:
        return text
    text = _MACRO.sub(lambda macro: "" if macro[1].startswith("table") else macro[0], text)
    return _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text)).strip()


def _named(id: str) -> Link:
    return Link([datasworn_key(id)], name=id)


def _line(low: int, high: int, row: Json) -> Line:
    written = [text_of(row.get(key)) for key in _TEXTS]
    templates = [text_of(map_of(row.get("template")).get(key)) for key in _TEXTS]
    cells = [template or text for template, text in zip(templates, written, strict=True)]
    rolls = list(map(map_of, list_of(row.get("oracle_rolls"))))
    shown, parts = marked(COLUMNS.join(filter(None, map(_plain, written))), rolls=False)
    if not rolls and written[0].lower() == "roll twice":
        rolls = [{"auto": True, "number_of_rolls": 2}]
    filled: set[str] = set()
    if any("{{text" in cell for cell in cells):
        pieces = _MACRO.split(COLUMNS.join(filter(None, map(_plain, cells))))
        filled = set(pieces[2::3])
        parts = [
            _named(piece)._replace(label=piece.rpartition("/")[2], place="word")
            if at % 3
            else literal(piece)
            for at, piece in enumerate(pieces)
            if at % 3 != 1
        ]
        shown = _MACRO.sub(lambda macro: macro[2].rpartition("/")[2], shown)
    # A template makes the same rolls that `oracle_rolls` lists, so they are made once.
    links = [_further(roll) for roll in rolls if text_of(roll.get("oracle")) not in filled]
    if not (rolls or filled) and len(written[0]) < MAX_ROW_LENGTH:
        targets = (target for _, target in _LINK.findall(written[0]))
        links = [
            _named(id) for id in targets if re.search(r"oracle_rollable:|^id:\w+/oracles/", id)
        ]
    return Line(low, high, shown, [*(parts or [literal(shown)]), *links] if links else parts)


def _further(roll: Json) -> Link:
    oracle, dice = text_of(roll.get("oracle")), text_of(roll.get("dice"))
    times = max(1, number_of(roll.get("number_of_rolls")) or 1)
    return (_named(oracle) if oracle else Link())._replace(
        times=str(times) if roll.get("auto") in (True, "true") else "0",
        repeats=roll.get("duplicates") in ("keep", "make_it_worse"),
        dice=dice if is_dice(dice) else "",
    )
