"""A character sheet with whatever lines the player's own game needs."""

from collections.abc import Iterator, Mapping

from attrs import evolve, field, frozen

from lowband import (
    CREW,
    Board,
    Casting,
    Member,
    Refusal,
    Sheet,
    Text,
    Turn,
    crew,
    names,
    roster,
    wording,
)
from lowband_freeform.registry import WORDS, plugin

MAX_LINES = 100


@frozen
class Character(Member):
    KIND = "oracle.character"

    lines: dict[str, str] = field(factory=dict)
    about: str = ""


@plugin.command(CREW)
def pc_add(t: Turn, name: Text = "") -> None:
    """Make a character. What follows a comma says who they are.

    /pc add Wren, a hedge witch
    """
    name, _, about = (name or t.ask("What are they called?", "You", str.strip)).partition(",")
    name = roster.new_name(name, t.all(Character))
    roster.join(t, Character(name, about=about.strip()))
    t.change("character", f"{name} joins the crew.", name=name)
    t.hint("/pc write adds lines to the sheet, as in /pc write HP 12")


@plugin.command(CREW)
def pc_write(t: Turn, actor: crew.Actor, line: str, words: Text = "") -> None:
    """Write any line on a character's sheet. With no words, it rubs the line out.

    /pc write HP 12
    /pc write gear A lantern, fifty feet of rope
    """
    character = t.get(Character, actor.id) or roster.join(t, Character(actor.name))
    label = next((each for each in character.lines if names.fold(each) == names.fold(line)), None)
    if line.lower() == "name":
        roster.write(t, character, "name", words)
        return
    if not (words or label):
        raise Refusal(f"Say what goes on that line, as in /pc write {line} 12")
    if not label and len(character.lines) >= MAX_LINES:
        raise Refusal(f"A sheet has at most {MAX_LINES} lines. /pc write LINE rubs one out.")
    label = label or names.new_name(line.rstrip(":"))
    old, lines = character.lines.get(label), character.lines | {label: words}
    t.put(evolve(character, lines={key: text for key, text in lines.items() if text}))
    change = " -> ".join(filter(None, [old, words or "rubbed out"]))
    t.change("character", f"{character.name}, {label}: {change}", name=character.name)


def ready_made(t: Turn) -> None:
    """A solo campaign's first character, who is only a name until the player writes more."""
    name = roster.handle(t, "names.given")
    roster.introduce(t, Character(name), f"You are {name}.", wording.advice(WORDS["make_your_own"]))


@plugin.sheets
def _sheets(board: Board) -> Iterator[Sheet]:
    return (Sheet(each.name, each.about, each.lines) for each in board.all(Character))


@plugin.part
class FreeformCasting(Casting):
    def ready_made(self, t: Turn, name: str, options: Mapping[str, str]) -> None:
        pc_add(t, name or roster.handle(t, "names.given"))
