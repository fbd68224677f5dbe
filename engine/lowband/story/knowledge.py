"""What a campaign knows, as the variables and flags that table rows can use."""

from collections.abc import Iterable

from attrs import field, frozen

from lowband.core.board import Board
from lowband.core.events import Tone
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.story import cast, threads
from lowband.story.cast import Figure, Sort, Stance
from lowband.tables.drawing import Scope
from lowband.tables.rows import STORY_VARIABLES, find_table, shelf_of

__all__ = ["Backdrop", "established", "scope", "set_backdrop", "tell"]

_ESTABLISHED = (
    "ally", "friend", "rival", "haven", "faction", "hostile", "someone", "somewhere", "thread",
)  # fmt: skip
_NOT_AGAINST = (Stance.NEUTRAL, Stance.FRIEND, Stance.ALLY)


@frozen
class Backdrop(Record):
    """Values that hold for a whole campaign, such as the name of its home."""

    KIND = "director.backdrop"

    values: dict[str, str] = field(factory=dict)
    missions: tuple[str, ...] = ()  # the latest titles


def established(board: Board) -> tuple[str, ...]:
    """The variables to favour, so that the story keeps meeting what it already knows."""
    return _ESTABLISHED if any([board.all(Figure), board.all(threads.Thread)]) else ()


def _values_of(t: Turn, table: str) -> dict[str, str]:
    if not find_table(shelf_of(t.rules), table, t.rules.packs):
        return {}
    return Scope(t).draw(table).scope.values


def set_backdrop(t: Turn) -> None:
    """Name the campaign's home and its factions, once."""
    if t.get(Backdrop):
        return
    # Under other rules, what the setting's own game would have named keeps its stand-in.
    borrowed = _values_of(t, "stand-ins") if t.rules.rulebook.setting else {}
    fixed = {name: words for name, words in borrowed.items() if name not in STORY_VARIABLES}
    t.put(Backdrop(fixed | _values_of(t, "backdrop")))
    while len(cast.active(t, Sort.FACTION)) < 2:
        name = Scope(t, avoid=cast.taken_names(t)).draw("names.faction").text
        t.add(Figure(name, Sort.FACTION, kept=False))


def scope(t: Turn, flags: Iterable[str] = (), *, stand_ins: bool = False, **extra: str) -> Scope:
    """`stand_ins` fills in what a campaign lacks with words like "the boss"."""
    backdrop, known = t.one(Backdrop), t.rules.known(t)
    enemies = cast.active(t, Sort.PERSON, Stance.ENEMY)
    pools = {
        "friend": cast.active(t, Sort.PERSON, Stance.FRIEND),
        "rival": [enemy for enemy in enemies if enemy.short not in known.values.values()],
        "haven": cast.active(t, Sort.PLACE, Stance.FRIEND),
        "faction": cast.active(t, Sort.FACTION, *_NOT_AGAINST),
        "hostile": cast.active(t, Sort.FACTION, Stance.ENEMY, Stance.TURNED),
        "someone": cast.active(t, Sort.PERSON, *_NOT_AGAINST),
        "somewhere": cast.active(t, Sort.PLACE),
    }
    if "mission" not in known.values:
        pools |= {"ally": cast.active(t, Sort.PERSON, Stance.ALLY), "opponent": pools.pop("rival")}
    values = _values_of(t, "stand-ins") if stand_ins else {}
    values |= backdrop.values
    values |= {name: t.pick(pool).short for name, pool in pools.items() if pool}
    values = {name: words for name, words in values.items() if words not in known.absent}
    friends = cast.active(t, Sort.FACTION, Stance.FRIEND, Stance.ALLY)
    if "faction" in values and values["faction"] not in (friend.short for friend in friends):
        values.setdefault("hostile", values["faction"])
    if live := threads.live(t):
        values["thread"] = t.pick(live).text
    if backdrop.missions:
        values["old_mission"] = t.pick(backdrop.missions)
    values |= known.values
    avoid = cast.taken_names(t) | set(values.values())
    return Scope(t, values | extra, {*flags, *known.flags}, avoid)


def tell(t: Turn, table: str, flags: Iterable[str] = (), **extra: str) -> None:
    """A line of narration from a table."""
    if line := scope(t, flags, stand_ins=False, **extra).line(table):
        t.emit("narration", line, Tone.PROSE)
