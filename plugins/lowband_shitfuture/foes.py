"""The foes on the table: bringing them on, finding them by name, and hurting them."""

import re
from collections import Counter
from enum import StrEnum
from typing import Any

from attrs import evolve, frozen

from lowband import Board, Record, Refusal, Scope, Turn, english, names, read_as
from lowband_shitfuture.registry import WORDS

MAX_FOES = 30
STRANGER = 2  # the Health of a foe that the bestiary does not know
DISTANCES = ("in the room", "far", "very far")
NONE_HERE = "There are no foes here. Bring some on with /fight or /foe add."


class Sort(StrEnum):
    PERSON = "person"
    BEAST = "beast"
    MACHINE = "machine"
    VEHICLE = "vehicle"
    AVATAR = "avatar"
    SYSTEM = "system"


class Trick(StrEnum):
    """What else an attack does when the first test of the defence fails."""

    NONE = "none"
    DAZE = "daze"
    SEIZE = "seize"
    SUMMON = "summon"
    FEED = "feed"


@frozen
class Foe(Record):
    KIND = "shitfuture.foe"

    name: str
    sort: Sort = Sort.PERSON
    health: int = 0
    cyber: int = 0  # none means that it cannot be hacked
    tests: str = "body"  # the attribute that defends against it
    hard: bool = False
    harm: int = 1
    attacks: int = 1
    trick: Trick = Trick.NONE
    distance: int = 0  # in moves
    kind: str = ""  # its entry in the bestiary
    leaves: str = ""  # in its wreck
    # What has been done to it.
    wounds: int = 0
    cracks: int = 0  # cyber health lost
    maimed: tuple[str, ...] = ()
    clubbed: bool = False
    reeling: bool = False  # it misses its next turn
    shocked: int = 0  # this and the next two are rounds left
    controlled: int = 0
    shielded: int = 0

    @property
    def digital(self) -> bool:
        return self.sort in (Sort.AVATAR, Sort.SYSTEM)

    @property
    def left(self) -> int:
        """Health, or the cyber health of what has no body."""
        return self.cyber - self.cracks if self.digital else self.health - self.wounds

    @property
    def the(self) -> str:
        """A name with a capital or a number takes no article."""
        return self.name if re.search(r"^[A-Z]|^the |\d$", self.name) else f"the {self.name}"


@frozen
class Fallen(Record):
    """The foes who have gone down in this fight, so that no newcomer takes one's name."""

    KIND = "shitfuture.fallen"

    names: tuple[str, ...] = ()


_PACK = read_as(dict[str, list[Foe]], "lowband_oracles", "shitfuture/rules/bestiary.toml")
BESTIARY = {foe.name: evolve(foe, kind=foe.name) for foe in _PACK["foes"]}


def stock(name: str) -> Foe:
    return BESTIARY.get(names.fold(name)) or Foe(name, health=STRANGER)


def bring_on(t: Turn, foe: Foe) -> None:
    if len(t.all(Foe)) >= MAX_FOES:
        raise Refusal(f"A fight holds {MAX_FOES} foes at most. /foe drop makes room.")
    foe = t.add(evolve(foe, name=names.unused(foe.name, [*foe_names(t), *t.one(Fallen).names])))
    t.change("foe", described(foe), name=foe.name)


def fall(t: Turn, foe: Foe) -> None:
    t.drop(foe)
    t.put(Fallen((*t.one(Fallen).names, foe.name)))


def clear(t: Turn) -> None:
    t.drop(*t.all(Foe), *t.all(Fallen))


def kind(foe: Foe) -> str:
    return foe.kind or foe.name.rstrip("0123456789 ")


def counted(foes: list[Foe]) -> str:
    kinds = Counter(map(kind, foes))
    return english.listed(english.counted(n, k) if n > 1 else f"the {k}" for k, n in kinds.items())


def tell(t: Turn, foe: Foe, what: str, **data: Any) -> None:
    """Log a change, in a sentence of which the foe is the subject."""
    t.change("foe", f"{english.capital(foe.the)} {what}".strip(), name=foe.name, **data)


def line(t: Turn, foe: Foe, section: str) -> str:
    """A foe's own line, or a plain one for a stranger. With a GM, the telling is theirs."""
    lame = section == "attack" and "leg" in foe.maimed  # Its own lines may have it charge.
    table = f"foes.{'lame' if lame else names.slug(foe.kind or 'stranger')}"
    return "" if t.settings.gm else Scope(t, {"foe": foe.the}, [section]).line(table)


def described(foe: Foe) -> str:
    defence = "cyber health" if foe.digital else foe.tests.title()
    said = [
        f"Health {foe.left}" if foe.health else "",
        f"cyber health {foe.cyber - foe.cracks}" if foe.cyber else "",
        "a vehicle" if foe.sort is Sort.VEHICLE else "",
        DISTANCES[foe.distance] if foe.distance else "",
    ]
    threat = [
        f"Defend with {defence}{', Hard' * foe.hard}",
        f"{foe.attacks} attacks" if foe.attacks > 1 else "",
        f"{foe.harm} harm" if foe.harm > 1 else "",
        WORDS["tricks"].get(foe.trick, ""),
    ]
    danger = "; ".join(filter(None, threat)) if foe.attacks else "It does not attack"
    return f"{english.capital(foe.name)}: {', '.join(filter(None, said))}. {danger}."


def status(foe: Foe) -> str:
    timed = {"shocked": foe.shocked, "yours": foe.controlled, "firewalled": foe.shielded}
    marks = [
        f"{foe.left}/{foe.cyber if foe.digital else foe.health}",
        *([DISTANCES[foe.distance]] if foe.distance else []),
        *(f"{part} hit" for part in foe.maimed),
        *(f"{name} for {english.counted(n, 'round')}" for name, n in timed.items() if n),
    ]
    return f"{foe.name} ({', '.join(marks)})"


def foe_names(board: Board) -> list[str]:
    return [foe.name for foe in board.all(Foe)]


def _answers_to(name: str, wanted: str) -> bool:
    """The first of several has no number on show, and is number 1."""
    words, number = re.findall(r"^(.*?) ?#?([0-9]*)$", wanted[: names.MAX_NAME])[0]
    own, place = re.findall(r"^(.*?) ?([0-9]*)$", names.fold(name))[0]
    return bool(wanted) and f" {words}" in f" {own}" and number in ("", place or "1")


def named(board: Board, typed: str) -> Foe:
    """By the start of the name, or of any word in it: "boss" is the gang boss."""
    foes, wanted = {foe.name: foe for foe in board.all(Foe)}, names.fold(typed).removeprefix("the ")
    if not foes:
        raise Refusal(NONE_HERE)
    whole = [name for name in foes if names.fold(name) == wanted]
    found = whole or [name for name in foes if _answers_to(name, wanted)]
    if len({kind(foes[name]) for name in found}) > 1:
        raise Refusal(f"That could be {english.listed(found[:8], 'or')}. Type more of it.")
    if not found and any(_answers_to(name, wanted) for name in board.one(Fallen).names):
        raise Refusal(f"That one is down already. Still up: {english.listed(list(foes)[:8])}.")
    return foes[found[0] if found else names.match(typed, foes, "foe")]


def wound(t: Turn, foe: Foe, harm: int = 1, *, fate: str = "") -> Foe | None:
    """The foe, if it still stands. `fate` is what becomes of it at 0, if not death."""
    after = t.put(evolve(foe, wounds=min(foe.health, foe.wounds + harm)))
    text = f"{english.capital(foe.name)}: Health {foe.left} -> {after.left}."
    if not after.left:
        fall(t, foe)
        text += f" {fate or ('Wrecked' if foe.sort in (Sort.MACHINE, Sort.VEHICLE) else 'Dead')}."
    t.change("foe", text, name=foe.name, old=foe.left, new=after.left)
    if not (after.left or fate) and (last := line(t, foe, "down")):
        t.emit("narration", last, foe=foe.name)
    return after if after.left else None
