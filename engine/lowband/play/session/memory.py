"""Looking things up in the story so far."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

from attrs import frozen

from lowband.core.arguments import Arg, Takes, Text
from lowband.core.board import Board
from lowband.core.english import capital, counted, sentence
from lowband.core.errors import Refusal
from lowband.core.events import EVERYONE, Event, Tone, note
from lowband.core.names import did_you_mean, find, fold
from lowband.log import history, luck, search, sessions
from lowband.log.search import Hit
from lowband.play.desk import Desk
from lowband.play.session.registry import LOOKING_BACK, plugin
from lowband.story.cast import Bygone, Figure
from lowband.story.threads import Thread

__all__ = ["find_", "page", "stats"]

SHOWN = 10


def _listed(c: Desk, hits: Sequence[Hit], words: Sequence[str]) -> Event:
    every, width = sessions.listed(c.store), len(str(max(hit.depth for hit in hits)))
    lines = []
    for session, group in groupby(hits, lambda hit: sessions.at(every, hit.depth)):
        lines.append(f"{session.name}, {session.when}")
        for hit in group:
            turn = c.store.turn_at(hit.depth)
            marks = [m for m in turn.margins if m.audience == EVERYONE] if turn else []
            struck = "[struck] " * any(mark.strikes for mark in marks)
            lines.append(f"Turn {hit.depth:<{width}}  {struck}{search.excerpt(hit.text, words)}")
            lines += [f"{'':{width + 7}}{history.brief(mark.text, 150)}" for mark in marks]
    return note("\n".join(lines))


@plugin.command(LOOKING_BACK, on_log=True, aliases=["search"])
def find_(c: Desk, words: Text) -> Iterator[Event]:
    """Search the story so far for all of these words. Double quotes keep a phrase together.

    /find insulin
    /find "loading deck" drone
    """
    hits = search.hits(c.store, words, EVERYONE, SHOWN + 1)
    if not hits:
        # The words are not repeated: they may be a secret, and the screen may be shared.
        yield note("The story so far has no match for that.", Tone.HINT)
        return
    yield _listed(c, sorted(hits[:SHOWN], key=lambda hit: hit.depth), search.terms(words))
    if len(hits) > SHOWN:
        yield note(f"Those are the best {SHOWN}. Add a word, or try /page for a name.", Tone.HINT)


@frozen
class _Subject:
    heading: str
    names: tuple[str, ...]  # as the story spells it
    thread: str = ""  # its record's id


def _people(board: Board) -> dict[str, _Subject]:
    """People and places, under their names and then under what they are called for short."""
    figures = [*board.visible(Bygone), *board.visible(Figure)]
    subjects = [
        _Subject(f"{capital(f.name)}\n{f}", (f.name.removeprefix("the "), f.short)) for f in figures
    ]
    known = {f.name: subject for f, subject in zip(figures, subjects, strict=True)}
    return known | {s.name: _Subject(str(s), (s.name,)) for s in board.rules.sheets(board)}


def _threads(c: Desk) -> list[_Subject]:
    """The open ones first, and then the latest."""
    texts, closed = {}, {}
    for depth, change in history.changes(c.store, Thread.KIND):
        if change.value is None:
            closed[change.id] = f"Closed in turn {depth}."
        elif change.value["audience"] == EVERYONE:
            texts[change.id] = change.value["text"]
    latest = reversed(texts)
    return [
        _Subject(f"THREAD  {sentence(texts[id])}\n{closed.get(id, 'Open.')}", (texts[id],), id)
        for id in sorted(latest, key=closed.__contains__)
    ]


def _subject(c: Desk, typed: str) -> _Subject:
    people, threads = _people(c.board), c.board.visible(Thread)
    if typed.isdecimal():
        numbered = {str(number): thread.id for number, thread in enumerate(threads, 1)}
        if typed in numbered:
            return next(s for s in _threads(c) if s.thread == numbered[typed])
    called = {name.split()[-1]: subject for name, subject in people.items()}
    for names in (people, called):
        if name := find(typed, names):
            return names[name]
    about = (
        subject for subject in _threads(c) if f" {fold(typed)}" in f" {fold(subject.names[0])}"
    )
    return next(about, _Subject(capital(typed), (typed,)))


Name = Annotated[str, Arg(choices=_people, takes=Takes.REST)]


@plugin.command(LOOKING_BACK, on_log=True)
def page(c: Desk, name: Name, *, all_: bool = False) -> Iterator[Event]:
    """Show a person, place or thread, and the turns in which it appears.

    A thread goes by a word from it, or its number in /threads.
    /page Dace
    /page the loading deck all=yes
    """
    subject = _subject(c, name)
    found = search.mentions(c.store, subject.names)
    if subject.thread:
        found += map(Hit._make, history.of_thread(c.store, subject.thread))
    hits = sorted({hit.depth: hit for hit in reversed(found)}.values())
    if not hits and "\n" not in subject.heading:
        guess = (
            did_you_mean(name, _people(c.board)) or " /cast and /threads list who and what does."
        )
        raise Refusal(f"Nobody and nothing of that name appears in the story.{guess}")
    yield note(subject.heading, Tone.TITLE)
    if not hits:
        return
    yield note(f"Appears in {counted(len(hits), 'turn')}:", Tone.CHANGE)
    if all_ or len(hits) <= SHOWN:
        yield _listed(c, hits, subject.names)
        return
    yield _listed(c, [*hits[:2], *hits[2 - SHOWN :]], subject.names)
    yield note(f"Those are the first 2 and the last {SHOWN - 2}. Add all=yes for more.", Tone.HINT)


@plugin.command(LOOKING_BACK, on_log=True)
def stats(c: Desk) -> Iterator[Event]:
    """Set your rolls against the exact odds: lucky, unlucky or neither.

    /stats
    """
    yield note("\n\n".join(luck.report(c.store)) or "No dice have been rolled yet.")
