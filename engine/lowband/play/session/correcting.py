"""Putting a sheet, a meter or any other record right, as it stands now."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from lowband.core.arguments import Arg, Takes
from lowband.core.board import Board
from lowband.core.english import capital
from lowband.core.errors import Refusal, quoted
from lowband.core.events import EVERYONE, GM, Tone
from lowband.core.game import Member
from lowband.core.names import did_you_mean, find, fold, match, new_name, slug
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.log.history import brief
from lowband.log.turns import AMENDMENT
from lowband.play.mending import fields, limits, trial
from lowband.play.mending.fields import Field, called, said
from lowband.play.mending.subjects import Subject, behind_meter, meter_names, subjects
from lowband.play.session.registry import LOG, plugin

__all__ = ["changes", "correct"]

_KEY = re.compile(r"(?<!\S)([^\W\d][\w.'-]*)=")
_NUMBER = re.compile(r"(?:(max|size)[ =]+|=)?(-?[0-9]{1,6})", re.IGNORECASE)
LISTED = 40


def _names(board: Board) -> list[str]:
    """Only what everyone may see, since the screen may be shared."""
    meters = [key for key, meter in board.rules.meters(board).items() if meter.max]
    return list(dict.fromkeys([*(each.title for each in subjects(board, EVERYONE)), *meters]))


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
    if title := find(first, titles):
        return titles[title], "".join(others)
    guess = did_you_mean(first, titles)
    raise Refusal(f"There is nothing called {quoted(first)}.{guess} /correct lists what there is.")


def _several(among: Sequence[Subject]) -> str:
    return "\n".join(f"  {s.listing}  {brief(called(s.record), 60)}" for s in among[-LISTED:])


def _overview(t: Turn, every: Sequence[Subject]) -> str:
    meters = [key for key, meter in t.rules.meters(t).items() if meter.max]
    crew = [each.title for each in every if isinstance(each.record, Member)]
    kinds = sorted({slug(each.kind) for each in every if not isinstance(each.record, Member)})
    rows = {"Sheets": crew, "Meters": meters, "Records": kinds}
    lines = [f"{label}: {', '.join(names)}" for label, names in rows.items() if names]
    return "\n".join([*lines, "/correct NAME shows the fields of one."])


def _shown(subject: Subject) -> str:
    """Its own fields and its numbers. The parts of its lists are there for whoever names them."""
    every = list(fields.fields(subject.record))
    told = [f for f in every if len(f.names) == 1 or (len(f.names) == 2 and f.is_number)]
    told = [f for f in told if not any(f.names == inner.names[:-1] for inner in told)]
    width = max((len(field.name) for field in told), default=0)
    rows = (f"{f.name:<{width}}  {brief(said(f.value) or 'several', 70)}" for f in told)
    way = f"/correct {slug(subject.title)} FIELD VALUE. A list takes +NAME or -NAME."
    return "\n".join([capital(subject.title), *rows, way])


def _assignments(subject: Subject, words: str) -> Iterator[tuple[str, str]]:
    if _KEY.match(words):
        parts = _KEY.split(words)[1:]
        yield from zip(parts[::2], map(str.strip, parts[1::2]), strict=True)
        return
    key, *value = re.split(r"\s*=\s*|\s+", words, maxsplit=1)
    is_bare_state = not value and not fields.named(subject.record, key)
    yield (
        ("state", key)
        if is_bare_state and hasattr(subject.record, "state")
        else (key, "".join(value))
    )


def _changed(t: Turn, subject: Subject, record: Record, key: str, words: str) -> Record:
    if not (field := fields.named(record, key)):
        guess = did_you_mean(key, [each.names[-1] for each in fields.fields(record)])
        raise Refusal(
            f"{capital(subject.title)} has no {quoted(key)}.{guess} "
            f"/correct {slug(subject.title)} lists the fields."
        )
    if not words:
        raise Refusal(f"Give the right value after {key}. It is now: {said(field.value)}.")
    if field.names == ("name",):
        others = (called(each) for each in t.all(type(record)) if each.id != record.id)
        words = new_name(words, others)
    elif states := trial.states(t, record, field):
        words = match(words, states, field.names[-1])
    sinks = field.is_number and field.value >= 0 and words.startswith("-")
    if sinks and field.name not in limits.of(t, record):
        t.refuse(f"The {key} would be below 0.", "the new value itself, from 0 up")
    return fields.given(record, field, words)


def _difference(old: Field | None, new: Field | None) -> str:
    was, now = (field.value if field else None for field in (old, new))
    if not isinstance(was, tuple | list):
        return f"{brief(said(was), 60)} -> {said(now)}"
    before, after = ([called(item) or "an entry" for item in items or ()] for items in (was, now))
    moved = [f"+{name}" for name in after if after.count(name) > before.count(name)]
    moved += [f"-{name}" for name in before if before.count(name) > after.count(name)]
    return " ".join(dict.fromkeys(moved))


def changes(old: Record, new: Record) -> str:
    """Each field that differs, old and new. What came or went with a list's entry is not told."""
    was, now = ({field.names: field for field in fields.fields(each)} for each in (old, new))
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
            told += [f"{label} {how}"] if (how := _difference(before, after)) else []
    return ", ".join(told)


def _by_meter(t: Turn, every: Sequence[Subject], words: str) -> tuple[Subject, Record] | None:
    meters = t.rules.meters(t)
    keys = {name: key for key in meters for name in meter_names(key)}
    for name, rest in _splits(words):
        key, number = (
            keys.get(fold(name)) or keys.get(fold(name.replace(".", " "))),
            _NUMBER.fullmatch(rest),
        )
        if not (key and number):
            continue
        meter, value = meters[key], int(number[2])
        wanted = (meter.value, value) if number[1] else (value, meter.max)
        if wanted == (meter.value, meter.max):
            raise Refusal(f"{capital(name)} is {value} already.")
        if wanted[1] and not 0 <= wanted[0] <= wanted[1]:
            raise Refusal(
                f"{capital(name)} runs from 0 to {wanted[1]}, so it cannot be {wanted[0]}."
            )
        if found := behind_meter(t, every, key, wanted):
            return found[0], found[2]
        raise Refusal(
            f"No one number makes {name} {value} just now: it is not in use, or is worked out from "
            "a list or a state. /correct lists the records, and /correct NAME their fields."
        )
    return None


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
    before = Board(t.rules, t.state.fork())
    new: Record | None
    if metered := _by_meter(t, every, what):
        subject, new = metered
    else:
        subject, rest = _subject(every, what)
        if not rest:
            t.show(_shown(subject), audience=subject.record.audience)
            return
        new = None if rest.lower() == "drop" else subject.record
        for key, words in _assignments(subject, rest) if new else ():
            new = _changed(t, subject, new or subject.record, key, words)
    old = subject.record
    if new == old:
        raise Refusal("That is how it stands already, so nothing changed.")
    if new and (breach := limits.breach(t, old, new)):
        t.refuse(*breach)
    t.put(new) if new else t.drop(old)
    if fault := trial.unplayable(before, Board(t.rules, t.state.fork()), [new] if new else []):
        raise Refusal(f"That is refused, and nothing changed: {fault}.")
    name = brief(called(old), 60) if not new and called(old) else subject.title
    text = f"Corrected {name}: {changes(old, new) if new else 'dropped'}"
    text += "." * (text[-1] not in ".?!")
    t.emit(AMENDMENT, text, Tone.CHANGE, audience=old.audience, record=old.KIND, name=subject.title)
    if old.audience != EVERYONE:
        t.show(text, Tone.CHANGE, GM)
