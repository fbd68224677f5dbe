"""Putting a sheet, a meter or any other record right, as it stands now."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple

from lowband.core.arguments import Arg, Takes
from lowband.core.board import Board
from lowband.core.charts import spoken
from lowband.core.english import capital
from lowband.core.errors import Refusal, quoted
from lowband.core.events import EVERYONE, GM, Tone
from lowband.core.game import Member
from lowband.core.names import did_you_mean, find, fold, match, new_name, slug
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.core.views import Meter
from lowband.log.history import brief
from lowband.log.turns import AMENDMENT
from lowband.play.mending import fields, limits, trial
from lowband.play.mending.fields import NOTHING, Field, Namer, called, said
from lowband.play.mending.links import Links
from lowband.play.mending.subjects import Subject, behind_meter, meter_names, meter_title, subjects
from lowband.play.session.registry import LOG, plugin

__all__ = ["changes", "correct"]

_KEY = re.compile(r"(?<!\S)([^\W\d][\w.'-]*)=")
_NUMBER = re.compile(r"(?:(max|size)[ =]+|=)?(-?[0-9]{1,6})", re.IGNORECASE)
LISTED = 40


class Correction(NamedTuple):
    subject: Subject
    new: Record | None  # none, if it is dropped
    told: str


def _is_a_number(meter: Meter) -> bool:
    return meter.kind not in ("phase", "actor")


def _meters(board: Board) -> list[str]:
    return [
        key for key, each in board.rules.meters(board).items() if each.max and _is_a_number(each)
    ]


def _names(board: Board) -> list[str]:
    """Only what everyone may see, since the screen may be shared."""
    titles = [each.title for each in subjects(board, EVERYONE)]
    return list(dict.fromkeys([*titles, *_meters(board)]))


What = Annotated[str, Arg(choices=_names, takes=Takes.REST)]


def _splits(words: str) -> Iterator[tuple[str, str]]:
    """Each run of words from the start, the longest first, and what follows it."""
    ends = [found.end() for found in re.finditer(r"[^\s=]+", words)][:24]
    yield from ((words[:end], words[end:].strip()) for end in reversed(ends))


def _subject(every: Sequence[Subject], words: str) -> tuple[Subject, str]:
    by_name = {name: each for each in reversed(every) for name in each.names}
    for name, rest in _splits(words):
        if fold(name) in by_name:
            return by_name[fold(name)], rest
    first, *others = words.split(maxsplit=1)
    if of_kind := [each for each in every if each.kind == fold(first)]:
        raise Refusal(f"Say which, as in /correct {of_kind[0].listing}:\n{_several(of_kind)}")
    titles = {each.title: each for each in reversed(every)}
    with suppress(Refusal):
        return titles[match(first, titles, "record")], "".join(others)
    guess = did_you_mean(first, titles)
    raise Refusal(f"There is nothing called {quoted(first)}.{guess} /correct lists what there is.")


def _several(among: Sequence[Subject]) -> str:
    return "\n".join(f"  {s.listing}  {brief(called(s.record), 60)}" for s in among[-LISTED:])


def _overview(t: Turn, every: Sequence[Subject]) -> str:
    crew = [each.title for each in every if isinstance(each.record, Member)]
    kinds = sorted({slug(each.kind) for each in every if not isinstance(each.record, Member)})
    rows = {"Sheets": crew, "Meters": _meters(t), "Records": kinds}
    lines = [f"{label}: {', '.join(names)}" for label, names in rows.items() if names]
    return "\n".join([*lines, "/correct NAME shows the fields of one."])


def _shown(subject: Subject, namer: Namer) -> str:
    """Its own fields and its numbers. The parts of its lists are there for whoever names them."""
    every = list(fields.fields(subject.record, namer))
    told = [f for f in every if len(f.names) == 1 or (len(f.names) == 2 and f.is_number)]
    told = [f for f in told if not any(f.names == inner.names[:-1] for inner in told)]
    width = max((len(field.name) for field in told), default=0)
    rows = (f"{f.name:<{width}}  {brief(said(f.value, namer) or 'several', 70)}" for f in told)
    way = f"/correct {slug(subject.title)} FIELD VALUE. A list takes +NAME or -NAME."
    return "\n".join([capital(subject.title), *rows, way])


def _assignments(subject: Subject, words: str, namer: Namer) -> Iterator[tuple[str, str]]:
    if _KEY.match(words):
        parts = _KEY.split(words)[1:]
        yield from zip(parts[::2], map(str.strip, parts[1::2]), strict=True)
        return
    key, *value = re.split(r"\s*=\s*|\s+", words, maxsplit=1)
    is_bare_state = not value and not fields.named(subject.record, key, namer)
    yield (
        ("state", key)
        if is_bare_state and hasattr(subject.record, "state")
        else (key, "".join(value))
    )


def _changed(
    t: Turn, subject: Subject, record: Record, key: str, words: str, links: Links
) -> Record:
    if not (field := fields.named(record, key, links.name)):
        guess = did_you_mean(key, [each.names[-1] for each in fields.fields(record, links.name)])
        raise Refusal(
            f"{capital(subject.title)} has no {quoted(key)}.{guess} "
            f"/correct {slug(subject.title)} lists the fields."
        )
    if not words:
        now = said(field.value, links.name)
        raise Refusal(f"Give the right value after {key}. It is now: {now}.")
    words, limit = links.resolved(field, words), limits.of(t, record).get(field.name)
    if isinstance(limit, list) and not field.is_several and words.lower() not in NOTHING:
        words = find(words, filter(None, limit)) or words
    elif field.names == ("name",) and words.lower() not in NOTHING:
        others = (called(each) for each in t.all(type(record)) if each.id != record.id)
        words = new_name(words, others)
    elif states := trial.states(t, record, field):
        words = match(words, states, field.names[-1])
    sinks = field.is_number and field.value >= 0 and words.startswith("-")
    if sinks and not limit:
        t.refuse(
            f"The {key} cannot be below 0.", f"what it should be, as in {key} {field.value + 1}"
        )
    return fields.given(record, field, words, links.name)


def _difference(old: Field | None, new: Field | None, namer: Namer) -> str:
    was, now = (field.value if field else None for field in (old, new))
    if not isinstance(was, tuple | list):
        return f"{brief(said(was, namer), 60)} -> {said(now, namer)}"
    before, after = ([called(x, namer) or "an entry" for x in items or ()] for items in (was, now))
    moved = [f"+{name}" for name in after if after.count(name) > before.count(name)]
    moved += [f"-{name}" for name in before if before.count(name) > after.count(name)]
    return " ".join(dict.fromkeys(moved))


def changes(old: Record, new: Record, namer: Namer) -> str:
    """Each field that differs, old and new. What came or went with a list's entry is not told."""
    was, now = ({f.names: f for f in fields.fields(each, namer)} for each in (old, new))
    told = []
    for names in now | was:
        before, after = was.get(names), now.get(names)
        field = after or before
        assert field
        in_a_dict = names[:-1] in was and isinstance(was[names[:-1]].value, dict)
        is_leaf = isinstance(field.value, tuple | list) or not any(fields.fields(field.value))
        differs = (before and before.value) != (after and after.value)
        if differs and is_leaf and (in_a_dict or (before and after)):
            label = names[-1] if in_a_dict else ".".join(names)
            told += [f"{label} {how}"] if (how := _difference(before, after, namer)) else []
    return ", ".join(told)


def _meter(t: Turn, every: Sequence[Subject], words: str) -> tuple[str, str] | None:
    """The meter's key, and what follows it. For all but a number, a record comes first."""
    keys = {name: key for key in t.rules.meters(t) for name in meter_names(key)}
    records = {name for each in every for name in each.names}
    for name, rest in _splits(words):
        key = keys.get(fold(name)) or keys.get(fold(name.replace(".", " ")))
        if key and (_NUMBER.fullmatch(rest) or not (fold(name) in records or "=" in rest)):
            return key, rest
        if fold(name) in records:
            break
    return None


def _by_meter(t: Turn, every: Sequence[Subject], key: str, words: str) -> Correction | None:
    """With no words, it only shows the meter."""
    meter, title = t.rules.meters(t)[key], meter_title(key)
    number = _NUMBER.fullmatch(words)
    if not (number or _is_a_number(meter)):
        raise Refusal(
            f"The {title} is {spoken(meter.state)} now. It follows from play and from the records, "
            "so it is not set by itself. /correct lists the records."
        )
    if not words:
        way = f"/correct {key} NUMBER sets it."
        t.show(f"{capital(title)} is {meter.value}{f' of {meter.max}' * bool(meter.max)}. {way}")
        return None
    if not number:
        ends = f" from 0 to {meter.max}" * bool(meter.max)
        raise Refusal(f"{capital(title)} is a number{ends}, so it cannot be {quoted(words)}.")
    value = int(number[2])
    wanted = (meter.value, value) if number[1] else (value, meter.max)
    if wanted == (meter.value, meter.max):
        raise Refusal(f"{capital(title)} is {value} already.")
    if wanted[1] and not 0 <= wanted[0] <= wanted[1]:
        raise Refusal(f"{capital(title)} runs from 0 to {wanted[1]}, so it cannot be {wanted[0]}.")
    if not (found := behind_meter(t, every, key, wanted)):
        raise Refusal(
            f"No one number makes {title} {value} just now: it is not in use, or is worked out "
            "from a list or a state. /correct lists the records, and /correct NAME their fields."
        )
    was = f"max {meter.max}" if number[1] else meter.value
    return Correction(found[0], found[2], f"{title}: {was} -> {value}")


def _by_name(t: Turn, every: Sequence[Subject], words: str) -> Correction | None:
    """With no more than a name, it only shows the fields."""
    subject, rest = _subject(every, words)
    new = old = subject.record
    links = Links(t, old.audience)  # What is told of a record names nothing more secret than it.
    if not rest:
        t.show(_shown(subject, links.name), audience=old.audience)
        return None
    if rest.lower() == "drop":
        return Correction(subject, None, f"{brief(called(old), 60) or subject.title}: dropped")
    for key, value in _assignments(subject, rest, links.name):
        new = _changed(t, subject, new, key, value, links)
    return Correction(subject, new, f"{subject.title}: {changes(old, new, links.name)}")


@plugin.command(LOG, gm_only=True, passes_on=True)
def correct(t: Turn, what: What = "") -> None:
    """Put any sheet, meter or record right as it stands now, without rewinding play.

    Alone it lists what there is, and with a name, that thing's fields. A list takes +NAME or
    -NAME, and `drop` removes a whole record. No rule is set off by a correction.
    /correct
    /correct Vex
    /correct Vex tech 3
    /correct tension 3
    /correct thread 1 text Who sold the frequencies?
    """
    viewer = GM if t.settings.gm else EVERYONE
    every = subjects(t, viewer)
    if not what:
        t.show(_overview(t, subjects(t, EVERYONE)))
        return
    meter = _meter(t, every, what)
    if not (correction := _by_meter(t, every, *meter) if meter else _by_name(t, every, what)):
        return
    subject, new, told = correction
    old, before = subject.record, Board(t.rules, t.state.fork())
    if new == old:
        raise Refusal("That is how it stands already, so nothing changed.")
    namer = Links(t, old.audience).name
    if new and (breach := limits.breach(t, old, new, namer)):
        t.refuse(*breach)
    t.put(new) if new else t.drop(old)
    after = Board(t.rules, t.state.fork())
    for other in (each for each in every if each is not subject and not new):
        if limits.breach(before, other.record, other.record, after=after):
            raise Refusal(
                f"That is refused, and nothing changed: the {other.title} needs {subject.title}. "
                f"/correct {slug(other.title)} shows where."
            )
    if fault := trial.unplayable(before, after, [new] if new else []):
        raise Refusal(f"That is refused, and nothing changed: {fault}.")
    text = f"Corrected {told}"
    text += "." * (text[-1] not in ".?!")
    t.emit(AMENDMENT, text, Tone.CHANGE, audience=old.audience, record=old.KIND, name=subject.title)
    if old.audience != EVERYONE:
        t.show(text, Tone.CHANGE, GM)
