"""A scenario laid out as one page, for the terminal, a panel or a file to draw."""

from itertools import groupby

from attrs import frozen

from lowband.core import wording
from lowband.core.board import Board
from lowband.core.english import capital
from lowband.director import hurdles
from lowband.director.records import Beat
from lowband.prep.records import Part, Prep, Section

__all__ = ["Block", "Line", "Page", "briefed", "laid_out", "line_for", "site_map"]

_HEADINGS = {
    Section.PERSON: "People",
    Section.SCENE: "Scenes",
    Section.CLUE: "Clues",
    Section.CLOCK: "Clocks",
    Section.RESERVE: "In reserve",
    Section.ENDING: "Endings",
}


@frozen
class Line:
    number: int
    head: str
    text: str
    cue: str  # what /cue and /prep call it
    ways: tuple[str, ...] = ()
    boxes: int = 0  # to tick
    played: bool = False

    @property
    def worded(self) -> str:
        head = self.head + f" [{'.' * self.boxes}]" * bool(self.boxes) + " (played)" * self.played
        lead = f"{self.number} {head.strip()}"
        first = wording.led(lead, self.text) if head.strip() and self.text else lead + self.text
        return wording.lines(first, *(wording.Part.FRAME.of("  - ") + way for way in self.ways))

    def __str__(self) -> str:
        return str(self.worded)


@frozen
class Block:
    heading: str
    lines: tuple[Line, ...]


@frozen
class Page:
    title: str
    about: str  # the game, and the shape of the job
    briefing: tuple[str, ...]
    map: str
    blocks: tuple[Block, ...]

    @property
    def worded(self) -> str:
        top = wording.heading("PREP", f"{self.title} ({self.about})", *self.briefing)
        blocks = (
            wording.heading(block.heading.upper(), "", *(line.worded for line in block.lines))
            for block in self.blocks
        )
        return wording.joined("\n\n", top, wording.heading("MAP", "", self.map), *blocks)

    def __str__(self) -> str:
        return str(self.worded)


def site_map(prep: Prep) -> str:
    """Scenes at one depth stand side by side."""
    lines, numbered = ["Start"], enumerate(prep.of(Section.SCENE), 1)
    either = "any order" if prep.plot.scheme.scenes else "either way"
    for _, group in groupby(numbered, lambda pair: pair[1].at):
        parts = list(group)
        names = [f"{number} {part.head} " for number, part in parts]
        if len(parts) == 1:
            sketch = parts[0][1].sketch
            mark = "◆" if sketch and sketch.beat is Beat.HEART else "●"
            lines += [" │"] * (not lines[-1].endswith("┘")) + [f" {mark} {names[0].rstrip()}"]
            continue
        width = max(map(len, names)) + 1
        for at, name in enumerate(names, 1):
            left, right = "└" if at == len(names) else "├", "┤" if at > 1 else f"┐ {either}"
            lines.append(f" {left}─ {name:─<{width}}{right}")
        lines.append(f" ┌──{'─' * width}┘")
    return "\n".join(lines)


def line_for(board: Board, prep: Prep, part: Part) -> Line:
    number = next(n for n, each in enumerate(prep.of(part.section), 1) if each is part)
    head, text, past = part.head, part.text, []
    if part.section is Section.SCENE and part.sketch:
        told = (hurdles.way_told(board, way) for way in part.sketch.obstacle.approaches)
        past = [hurdles.WAY.format(**way) for way in told]
        text = f"{text} {part.aside}".rstrip()
    elif part.section is Section.CLUE:
        head = f"In scene {part.at}" if part.at else ""
    elif part.gist or part.secret:
        text = f"{part.gist or text} {part.secret}".rstrip()  # /cue has the rest of it.
    elif part.section is Section.PERSON and part.role in ("opponent", "ally"):
        assert part.figure
        head = f"{part.figure.name} ({part.role})"
    cue = f"{part.section} {number}"
    return Line(number, capital(head), text, cue, tuple(past), part.size, part.played)


def briefed(briefing: Part) -> list[str]:
    """Its lines. One that the GM has rewritten has no lead-ins."""
    rows = [wording.led(lead, rest) if lead else rest for lead, rest in briefing.rows]
    return rows or briefing.text.split("\n")


def laid_out(board: Board, prep: Prep) -> Page:
    (briefing,) = prep.of(Section.BRIEFING)
    blocks = (
        Block(heading, tuple(line_for(board, prep, part) for part in prep.of(section)))
        for section, heading in _HEADINGS.items()
        if prep.of(section)
    )
    kinds = dict.fromkeys([prep.briefing.kind, *{prep.briefing.shape} - {"heist"}])
    about = ", ".join([board.game.title, *kinds])
    lines = tuple(briefed(briefing))
    return Page(briefing.head, about, lines, site_map(prep), tuple(blocks))
