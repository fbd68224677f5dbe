"""The oracle for a GM with ten seconds and no campaign."""

import json
from collections.abc import Callable, Iterable
from itertools import chain, repeat

import click

from lowband.play.scratch import Scratch, Source
from lowband.story.odds import leading_odds, odds_in
from lowband.ui.cli.options import COUNT, HINT, JSON, with_source
from lowband.ui.text import say

__all__ = [
    "ask_command",
    "briefing_command",
    "complication_command",
    "npc_command",
    "obstacle_command",
    "place_command",
    "sourced",
    "tell",
]


def sourced(command: Callable[..., None]) -> Callable[..., None]:
    return with_source(COUNT(JSON(command)))


def tell(scratch: Scratch, lines: Iterable[str], as_json: bool) -> None:
    """What a hint did not match is said once, on standard error, and in each object's `note`."""
    gap, said = "", set()
    for events in map(scratch.play, lines):
        note = " ".join(event.text for event in events if "unmatched" in event.data)
        if note and note not in said and not as_json:
            say(note, error=True)
            said.add(note)
        for event in (event for event in events if event.logged):
            if as_json:
                data = {k: v for k, v in event.data.items() if k not in ("rows", "retry", "reply")}
                print(json.dumps({"text": event.text, **data, **({"note": note} if note else {})}))
            else:
                say(gap + event.text)
                gap = "\n" if len(event.text) > 80 else ""


@click.command("ask")
@click.argument("question", nargs=-1, required=True, metavar="[ODDS] QUESTION")
@sourced
def ask_command(question: tuple[str, ...], source: Source, count: int, as_json: bool) -> None:
    """Ask yes or no. ODDS: certain, likely, even, unlikely, remote or a percentage."""
    odds, words = leading_odds(list(question))
    # After a question in quotes, the odds need no question mark to set them apart.
    if not odds and " " in words[0] and (odds := odds_in(" ".join(words[1:])) or ""):
        words = words[:1]
    line = " ".join(["/ask", *" ".join(words).split(), f"odds={odds}" * bool(odds)])
    tell(Scratch(source, tables_alone=True), repeat(line, count), as_json)


def _hinted(name: str, typed: str, about: str, tables_alone: bool = True) -> click.Command:
    @click.command(name, help=about)
    @HINT
    @sourced
    def command(hint: tuple[str, ...], source: Source, count: int, as_json: bool) -> None:
        line = " ".join([typed, *" ".join(hint).split()])
        again = "/reroll" if line == "/briefing" else line
        lines = chain([line], repeat(again, count - 1))
        tell(Scratch(source, tables_alone=tables_alone), lines, as_json)

    return command


npc_command = _hinted("npc", "/npc", "Someone with a look, a want and a secret. HINT: bartender.")
place_command = _hinted("place", "/place", "A place, with a sound or a smell. HINT: rooftop.")
complication_command = _hinted(
    "complication", "/complication", "Something goes wrong. HINT: chase."
)
obstacle_command = _hinted(
    "obstacle", "/hurdle", "An obstacle and its ways past. HINT: door.", False
)
briefing_command = _hinted(
    "briefing", "/briefing", "A job: prize, place and risk. HINT: rescue.", False
)
