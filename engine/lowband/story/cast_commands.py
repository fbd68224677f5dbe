"""Listing the cast, adding to it and changing it by hand."""

import re
from typing import Any

from attrs import asdict, evolve

from lowband.core.arguments import Phrase, Text
from lowband.core.english import capital, sentence
from lowband.core.errors import Refusal
from lowband.core.events import GM, Tone
from lowband.core.turn import Turn
from lowband.story.cast import (
    Bygone,
    Figure,
    Known,
    Sort,
    Stance,
    Status,
    enrol,
    free_name,
    in_order,
)
from lowband.story.registry import MEMORY, plugin
from lowband.story.wordlists import core, grammar

__all__: list[str] = []


@plugin.command(MEMORY)
def cast(t: Turn, name: Known | None = None) -> None:
    """List the people, places and factions in the story, or show one.

    /cast
    """
    figures = [name] if name else in_order(t)
    t.show("\n".join(map(str, figures)) or "The cast is empty. /npc invents someone.")
    for figure in (each for each in t.unshown(Figure) if each.kept and not name):
        t.show(str(figure), audience=GM)
    if not name and (past := t.all(Bygone)):
        t.show(f"Out of the story for now: {', '.join(f.name for f in past[-20:])}.", Tone.HINT)


def _noted(note: str) -> str:
    return note.strip() and sentence(note.strip())


@plugin.command(MEMORY)
def cast_add(
    t: Turn,
    name: Text,
    *,
    kind: Sort = Sort.PERSON,
    stance: Stance = Stance.NEUTRAL,
    status: Status | None = None,
    note: Phrase = "",
) -> None:
    """Add a person, place or faction. What follows a comma is a note.

    The oracle and the director bring them back into the story.
    /cast add Dace, lent us the pass stance=ally
    /cast add Teo, my brother status=missing
    /cast add the Night Porters kind=faction
    """
    name, _, aside = name.partition(",")
    note = f"{_noted(aside)} {_noted(note)}".strip()
    said = None if status or kind is not Sort.PERSON else _status_in(note)
    enrol(t, Figure(free_name(t, name), kind, stance, status or said or Status.ACTIVE, note=note))
    if said:
        t.show(
            f"Marked {said}, as the note says. If not: /cast edit {name} status=active", Tone.HINT
        )


def _status_in(note: str) -> Status | None:
    """ "My missing brother" and "dead since May" give one. "Missing two fingers" does not."""
    after = "|".join(sorted(grammar("prepositions", "clauses") | {"since", "these"}))
    for status, words in core("grammar")["statuses"].items():
        word = f"(?:{'|'.join(words.split())})"
        alone = rf"(?:[^.]*, )?(?:now |went )?{word}(?:[.,]| (?:{after})\b)"
        if re.match(rf"(?:my|our) {word} \w+(?![\w'’])|{alone}", note[:300].lower()):
            return Status(status)
    return None


def _change(t: Turn, figure: Figure, **new: Any) -> None:
    old = asdict(figure)
    if isinstance(figure, Bygone):
        t.drop(figure)
    elif not (new := {part: value for part, value in new.items() if value != old[part]}):
        raise Refusal(f"That is already so. {figure}")
    called = "" if "name" in new else figure.called
    now = evolve(Figure(**old | new), called=called, kept=True)
    now = t.put(now.noted(now.note) if new.keys() & {"note", "sort"} else now)
    changes = [
        f"{old[part] or 'no job'} -> {value or 'no job'}"
        for part, value in new.items()
        if part != "note"
    ]
    noted = ""
    if "note" in new:
        noted = now.told if now.note else f"The note is cleared. {now.told}".strip()
        noted += f"\nThe note was: {figure.note}" * bool(figure.note)
    text = f"{capital(figure.name)}: {', '.join(changes)}{'. ' * bool(changes)}{noted}".strip()
    t.emit("cast", text, Tone.CHANGE, name=now.name, status=now.status.value)


@plugin.command(MEMORY)
def cast_edit(
    t: Turn,
    who: Known,
    *,
    name: Phrase | None = None,
    note: Phrase | None = None,
    job: Phrase | None = None,
    stance: Stance | None = None,
    status: Status | None = None,
    kind: Sort | None = None,
) -> None:
    """Change someone's name, note, job, stance or status. An empty note= clears the note.

    A want that was drawn for them stays, unless the new note gives another.
    A status is active, missing, captive, gone or dead. Only the active ever turn up to help.
    /cast edit Dace status=captive note=held on the ninth floor
    """
    given = {
        "name": name if name is None else free_name(t, name, who.id),
        "sort": kind,
        "stance": stance,
        "status": status,
        "job": job,
        "note": note and _noted(note),
    }
    if not (new := {part: value for part, value in given.items() if value is not None}):
        raise Refusal("Say what changes: name=, note=, job=, stance=, status= or kind=.")
    _change(t, who, **new)


@plugin.command(MEMORY)
def cast_dead(t: Turn, name: Known) -> None:
    """Mark someone dead. Nothing generated will bring them back.

    /cast dead Dace
    """
    _change(t, name, status=Status.DEAD)


@plugin.command(MEMORY)
def cast_gone(t: Turn, name: Known) -> None:
    """Write someone or something out of the story.

    /cast gone Dace
    """
    _change(t, name, status=Status.GONE)


@plugin.command(MEMORY)
def cast_back(t: Turn, name: Known) -> None:
    """Bring someone back into the story.

    /cast back Dace
    """
    if name.status is Status.DEAD:
        t.refuse(f"{name.name} is dead.", "/undo, /cast edit to put it right, or /cast add")
    _change(t, name, status=Status.ACTIVE)
