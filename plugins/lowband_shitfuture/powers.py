"""The backgrounds' powers and duties."""

from attrs import evolve

from lowband import (
    CREW,
    Mods,
    Refusal,
    Signed,
    Text,
    Tone,
    Turn,
    director,
    english,
    names,
    only,
    scenes,
    secrets,
)
from lowband_shitfuture import datagrid, fights, rolls, rounds
from lowband_shitfuture.characters import Actor, Character, affect, current
from lowband_shitfuture.registry import plugin, told

_UNDERPASSED = (director.Beat.APPROACH, director.Beat.GETAWAY, director.Beat.FIREFIGHT)


def _line(t: Turn, table: str) -> str:
    return director.scope(t, stand_ins=True).line(f"powers.{table}")


def _tell(t: Turn, actor: Character, line: str, words: str = "") -> None:
    t.emit("power", f"{told(line, actor.name)} {words}".strip(), name=actor.name)


def _edge(t: Turn, name: str) -> None:
    if director.standing(t):
        scenes.add_mod(t, Signed(name, True))


def _sewer(t: Turn, actor: Character, words: str) -> None:
    _tell(t, actor, "sewer", words or _line(t, "sewer"))
    if fights.raging(t) and not t.settings.gm:
        rounds.end(t, "go_under")
    elif obstacle := director.standing(t):
        director.assist(t, "sewer", obstacle.beat in _UNDERPASSED)


def _conspiracy(t: Turn, actor: Character, words: str) -> None:
    if t.settings.gm and not words:
        raise Refusal("Name the group, as in /power the water carriers.")
    group = names.new_name(words) if words else director.scope(t, stand_ins=True).values["faction"]
    _tell(t, actor, "conspiracy", f"{group}. {_line(t, 'secret')}")
    _edge(t, "the truth")


def _two_places(t: Turn, actor: Character, words: str) -> None:
    affect(t, actor, fights.TWO_PLACES, rolls.d6(t, "Rounds in two places"))
    _tell(t, actor, "two_places", words)
    if not fights.raging(t):
        _edge(t, "two places")


def _augury(t: Turn, actor: Character, words: str) -> None:
    t.put(evolve(current(t, actor), rerolls=1))
    _tell(t, actor, "augury")
    vision = f"{actor.name}'s vision: {words or _line(t, 'vision')}"
    secrets.hide(t, vision, only(actor.name))
    if t.settings.gm:  # The whole table may be looking at this screen.
        t.hint(f"The vision is for {actor.name} alone. /secrets shows it to the GM.")
    else:
        t.show(vision, Tone.VOICE)


def _shrine(t: Turn, actor: Character, words: str) -> None:
    if director.under_way(t):
        t.refuse("The shrine is at home, and the crew is out on a job.", "/power between jobs")
    _tell(t, actor, "shrine", words or _line(t, "shrine"))


def _handler(t: Turn, actor: Character, words: str) -> None:
    _tell(t, actor, "handler", words or _line(t, "handler"))


ONCE_A_SESSION = {
    "Tunnel Farmer": _sewer,
    "Conspiracy Theorist": _conspiracy,
    "Street Monk": _two_places,
    "Waste Witch": _augury,
    "Alien Worshiper": _shrine,
    "Zaibatsu Bug": _handler,
}


def _vanish(t: Turn, actor: Character, words: str, mods: Mods) -> None:
    fights.must_be_up(t, actor)
    if reason := datagrid.no_access(actor):
        raise Refusal(f"{reason} There is nothing to hide.")
    attempt = rolls.own(actor, "computing", words or "vanish from the Datagrid", mods)
    if rolls.passes(t, evolve(attempt, as_typed=False)):
        unseen = rolls.d6(t, "Rounds unseen")
        affect(t, actor, fights.VANISHED, unseen)
        text = f"Nothing digital can find {actor.name} for {english.counted(unseen, 'round')}."
        t.change("power", text, name=actor.name)
    rounds.spend(t, actor.id)


@plugin.command(CREW, rolls=True)
def power(t: Turn, actor: Actor, words: Text = "", *, mods: Mods) -> None:
    """Use your background's power, or do its duty.

    A Conspiracy Theorist names a group. For the others, any words stand in for Lowband's own.
    /power
    """
    if actor.background == "Datagrid Cultist":
        _vanish(t, actor, words, mods)
        return
    if actor.background not in ONCE_A_SESSION:
        having = english.listed([*ONCE_A_SESSION, "Datagrid Cultist"])
        raise Refusal(f"{actor.name} has no power to call on. These have one: {having}.")
    if mods:
        raise Refusal("That power takes no test. Leave out the + and - words.")
    if actor.power_used:
        who = english.capital(english.a(actor.background))
        t.refuse(f"{who} does that once a session.", "/session end")
    t.put(evolve(actor, power_used=True, lapsed=False))
    ONCE_A_SESSION[actor.background](t, actor, words)
    if actor.lapsed:
        t.change("power", f"{actor.name}'s gifts: lapsed -> restored.", name=actor.name)
