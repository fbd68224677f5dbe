"""How much of a small screen a scene has used, so that it can be seen whole."""

from textwrap import wrap

from lowband.core.events import Tone
from lowband.core.turn import Turn
from lowband.director.direction import direction
from lowband.director.records import Way
from lowband.director.status import standing

__all__ = ["COLOUR", "HEIGHT", "REMARK", "WIDTH", "has_room", "height", "lines_left"]

WIDTH = 78  # what is left of 80 columns once a terminal has indented it
HEIGHT = 21  # and of 24 lines, with the prompt and the toolbar
LONG_GAIN = 20  # characters, past which what is rolled may need a line of its own
REMARK = 2  # lines to allow for one that has yet to be drawn
COLOUR = 4  # and for one that is not worth a cramped list


def height(text: str) -> int:
    return sum(
        len(line) <= WIDTH or len(wrap(line, WIDTH, break_on_hyphens=False))
        for line in text.splitlines()
    )


def lines_left(t: Turn) -> int:
    """Below what this turn has told, from its scene's heading if it has one."""
    start = max((at for at, event in enumerate(t.events) if event.kind == "scene"), default=0)
    return HEIGHT - sum(height(e.text) for e in t.events[start:] if e.tone is not Tone.QUIET)


def _lines_for(t: Turn, way: Way) -> int:
    if way.spends:
        return 1
    long = len(way.gain.offered if way.gain else "") > LONG_GAIN
    return max(direction(t).way_lines, height(f"1 {way.do}. Risk: {way.risk}") + 1, 2 + long)


def has_room(t: Turn, text: str = "", more: int = 0) -> bool:
    """Whether the scene being set can take this text and `more` lines, and still show its list."""
    ways = challenge.approaches if (challenge := standing(t)) else ()
    menu = sum(_lines_for(t, way) for way in ways) + direction(t).own_lines
    return height(text) + more + menu <= lines_left(t)
