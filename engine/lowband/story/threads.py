"""Threads: the loose ends that later events and briefings pick up."""

from typing import Annotated

from attrs import evolve, frozen

from lowband.core.arguments import Arg, Phrase, Takes, Text
from lowband.core.board import Board
from lowband.core.english import capital, sentence
from lowband.core.errors import Refusal
from lowband.core.events import GM, Tone
from lowband.core.names import listed_item
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.story.cast import names_the_absent
from lowband.story.registry import MEMORY, plugin

__all__ = ["Named", "Thread", "close_thread", "live", "open_thread"]


@frozen
class Thread(Record):
    KIND = "thread"
    IDS = {"about": "cast"}

    text: str
    sort: str = "own"  # the player's own, or the director's: loose, grudge, gloat or turncoat
    about: str = ""  # a cast member's id


def open_thread(t: Turn, text: str, sort: str = "own", about: str = "") -> Thread:
    thread = t.add(Thread(capital(text.strip().removesuffix(".")), sort, about))
    t.emit(
        "thread", f"Loose end: {sentence(thread.text)}", Tone.CHANGE, open=True, thread=thread.text
    )
    return thread


def close_thread(t: Turn, thread: Thread, how: str = "Settled") -> None:
    t.drop(thread)
    t.emit("thread", f"{how}: {sentence(thread.text)}", Tone.CHANGE, open=False, thread=thread.text)


def live(board: Board) -> list[Thread]:
    """The open threads that can be picked up without bringing back the dead."""
    return [thread for thread in board.all(Thread) if not names_the_absent(board, thread.text)]


def _named(board: Board, typed: str) -> Thread:
    every = board.all(Thread)
    return every[listed_item(typed, [thread.text for thread in every], "thread")]


Named = Annotated[Thread, Arg(_named, takes=Takes.REST)]


@plugin.command(MEMORY, aliases=["thread"])
def threads(t: Turn) -> None:
    """List the open threads.

    /threads
    """
    lines = (f"{n}. {sentence(thread.text)}" for n, thread in enumerate(t.all(Thread), 1))
    t.show("\n".join(lines) or "No thread is open. /thread add starts one.")
    for thread in t.unshown(Thread):
        t.show(sentence(thread.text), audience=GM)


@plugin.command(MEMORY)
def thread_add(t: Turn, text: Text) -> None:
    """Open a thread. Random events and later briefings may pick it up.

    /thread add Who sold us the bad frequencies?
    """
    open_thread(t, text)


@plugin.command(MEMORY)
def thread_close(t: Turn, which: Named) -> None:
    """Close a thread, by its number or a word from it.

    /thread close frequencies
    """
    close_thread(t, which)


@plugin.command(MEMORY)
def thread_edit(t: Turn, which: Named, *, text: Phrase) -> None:
    """Reword a thread. From then on it is yours, and only you close it.

    /thread edit frequencies text=Who paid Dace for the bad frequencies?
    """
    if not (words := capital(text.strip().removesuffix("."))):
        raise Refusal("Give the thread's new words after text=. /thread close ends it.")
    t.put(evolve(which, text=words, sort="own"))
    t.emit("thread", f"Reworded: {sentence(words)}", Tone.CHANGE, open=True, thread=words)


@plugin.command(MEMORY)
def thread_drop(t: Turn, which: Named) -> None:
    """Let a thread go unsettled.

    /thread drop frequencies
    """
    close_thread(t, which, "Dropped")
