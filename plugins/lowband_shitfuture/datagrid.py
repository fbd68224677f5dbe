"""The Datagrid: hacking and being hacked, control, lock-out and restart."""

from attrs import evolve

from lowband import Chart, Member, Mods, Move, Own, Turn, english
from lowband_shitfuture import fights, foes, rolls
from lowband_shitfuture.characters import Character, current
from lowband_shitfuture.foes import Foe, Sort
from lowband_shitfuture.registry import plugin, told

LOCK_OUT = 24  # hours
_CRACKED = Own("cyber health 0", lambda c: c.cyber_lost >= c.full_cyber)
_RESTORED = Own("cyber health back", lambda c: c.cyber_lost < c.full_cyber)
CHART = plugin.chart(
    Chart.of(
        "avatar",
        Move("shut_down", "online", "locked_out", "", (_CRACKED,)),
        Move("log_in", "locked_out", "online", "", (_RESTORED,)),
    )
)


def no_access(c: Character) -> str:
    if c.past.offline:
        return f"{c.name} has no Datagrid device, and so no avatar."
    hours = english.counted(c.hours, "hour")
    return "" if c.online else f"{c.name} is locked out of the Datagrid for {hours}."


def set_cyber(t: Turn, member: Member, cyber: int) -> None:
    old, cyber = current(t, member), max(0, cyber)
    lost = old.full_cyber - cyber
    c = evolve(old, cyber_lost=lost, hours=LOCK_OUT if lost else 0)
    trigger = CHART.due(t, c.avatar, c)
    t.put(evolve(c, avatar=CHART.fire(t, c.avatar, trigger)) if trigger else c)
    text = f"{c.name}: cyber health {old.cyber} -> {cyber}."
    if not cyber:
        text += f" Locked out of the Datagrid for {LOCK_OUT} hours."
    t.change("cyber", text, name=c.name, old=old.cyber, new=cyber)


def pass_hours(t: Turn, c: Character, hours: int) -> None:
    if (left := c.hours - hours) > 0:
        t.put(evolve(c, hours=left))
        text = f"{c.name}: hours until the avatar is whole, {c.hours} -> {left}."
        t.change("cyber", text, name=c.name, hours=left)
    elif c.hours:
        set_cyber(t, c, c.full_cyber)


def defend(t: Turn, member: Member, harm: int = 1, mods: Mods = (), goal: str = "") -> None:
    c = current(t, member)
    if cover := next((e for e in (fights.FIREWALL, fights.VANISHED) if e in c.effects), None):
        t.emit("firewall", told(cover, c.name), name=c.name)
    elif not rolls.passes(t, rolls.own(c, rolls.CYBER, goal, mods, rolls.HACKED)):
        set_cyber(t, c, c.cyber - harm)


def unhackable(foe: Foe) -> str:
    name = english.capital(foe.the)
    if not foe.cyber:
        return f"{name} is no digital entity, and has no cyber health."
    if foe.controlled:
        return f"{name} is under the crew's control already."
    return f"{name} is behind a firewall this round." if foe.shielded else ""


def crack(t: Turn, hacker: Character, foe: Foe) -> None:
    """What a successful Hack does."""
    old = foe.cyber - foe.cracks
    rounds = 0 if old > 1 else max(1, hacker.value("hack"))
    t.put(evolve(foe, cracks=min(foe.cyber, foe.cracks + 1), controlled=rounds))
    text = f"{english.capital(foe.name)}: cyber health {old} -> {max(0, old - 1)}."
    text += f" {hacker.name} controls it for {english.counted(rounds, 'round')}." * bool(rounds)
    t.change("foe", text, name=foe.name, old=old, new=max(0, old - 1), control=rounds)


def release(t: Turn, foe: Foe) -> None:
    """Control runs out."""
    if foe.sort is Sort.AVATAR:
        foes.fall(t, foe)
        foes.tell(t, foe, f"is locked out of the Datagrid for {LOCK_OUT} hours.", hours=LOCK_OUT)
    else:
        t.put(evolve(foe, cracks=0, controlled=0))
        foes.tell(t, foe, f"restarts: cyber health 0 -> {foe.cyber}.", old=0, new=foe.cyber)
