"""Between missions: what Cooldown mends, burnout, and who takes the Operator's chair."""

from attrs import evolve

from lowband import (
    Board,
    Event,
    Refusal,
    Text,
    Tone,
    Turn,
    director,
    english,
    names,
    roster,
    wording,
)
from lowband_radiopunk import creation, heat, loadout, operator, phases, strikes
from lowband_radiopunk.characters import (
    Background,
    Character,
    Crewmate,
    Kind,
    Mod,
    Skillset,
    in_play,
)
from lowband_radiopunk.operator import STAND_IN, Operator
from lowband_radiopunk.registry import OPERATOR, WORDS, plugin


def begin(t: Turn, *, downtime: bool = False) -> None:
    """Where there is downtime to spend, a serious wound waits for some of it."""
    phases.montage(t, "story.cooldown")
    heat.reset(t)
    if strikes.CHART.can(t.one(strikes.Strikes).state, "close"):
        strikes.close_track(t)
    for character in in_play(t):
        _mend(t, character, downtime)
    if stand_in := t.get(Operator, STAND_IN):
        t.drop(stand_in)
        t.change("operator", f"{stand_in.name} rejoins the crew.", name=stand_in.name)


def _mend(t: Turn, old: Character, downtime: bool) -> None:
    healed = [mod for mod in old.has(Kind.WOUND) if not (mod.serious and downtime)]
    kept = (m for m in old.mods if not (m in healed or m.kind is Kind.FOUND or m.lent))
    moved = loadout.update(t, evolve(old, mods=tuple(kept), implant_penalty=0))
    if healed:
        _healed(t, old, healed, moved)
    elif moved:
        told = "hands back what was lent" if any(mod.lent for mod in old.mods) else "rests"
        t.change("healed", f"{old.name} {told}.{moved}", character=old.name, wounds=[])
    for hitch in [mod for mod in old.has(Kind.HITCH) if not mod.pinned][:1]:
        t.hint(f"To buy off a hitch: /hitch pay {hitch.name} with=GEAR")


def _healed(t: Turn, who: Character, wounds: list[Mod], moved: str = "") -> None:
    slowly = ", which takes up some of the downtime" if any(w.serious for w in wounds) else ""
    named = [wound.name for wound in wounds]
    text = f"{who.name} heals: {english.listed(named)}{slowly}.{moved}"
    t.change("healed", text, character=who.name, wounds=named)


def serious_wounds(board: Board) -> list[Mod]:
    return [mod for character in in_play(board) for mod in character.mods if mod.serious]


def recover(t: Turn) -> None:
    for old in in_play(t):
        if wounds := old.has(Kind.WOUND):
            t.put(evolve(old, mods=tuple(mod for mod in old.mods if mod not in wounds)))
            _healed(t, old, wounds)


def half_heal(t: Turn) -> None:
    """A serious wound that was given no downtime goes on the next job as a light one."""
    for old in in_play(t):
        if sore := [mod.name for mod in old.mods if mod.serious]:
            t.put(evolve(old, mods=tuple(evolve(mod, serious=False) for mod in old.mods)))
            wounds = english.capital(english.listed(sore))
            text = f"{old.name} is only half healed. {wounds}: serious -> light."
            t.change("mod", text, character=old.name, wounds=sore)


def restock(t: Turn) -> None:
    """Grateful neighbours replace one piece of kit, so that a campaign does not bleed dry."""
    for character in in_play(t):
        have = {mod.name for mod in character.mods}
        kit = creation.starting_gear(character.skillset)
        for lost in [mod for mod in kit if mod.size and mod.name not in have][:1]:
            t.put(loadout.packed(evolve(character, mods=(*character.mods, lost))))
            text = t.pick(WORDS["restock"]).format(who=character.name, gear=lost.name)
            t.change("mod", text, character=character.name, mod=lost.name)


@plugin.on("threshold")
def _burnout(t: Turn, event: Event) -> None:
    burnt = operator.on_air(t)
    if event.data["heat"] < heat.MAX or not burnt:
        return
    phases.fire(t, "burn_out")
    if director.under_way(t) and (director.scenes_left(t) or director.standing(t)):
        director.tell(t, "story.silence")
    director.wrap_up(t, burnout=True)
    if t.settings.director:
        director.tell(t, "story.burnout")
    t.drop(burnt)
    if stood_in := t.get(Character, burnt.character):
        roster.put_away(t, stood_in)
    text = f"{burnt.name} has burnt out and retires. The crew goes to ground."
    t.emit("game_over", wording.heading("GAME OVER", "", text), Tone.TITLE, operator=burnt.name)
    ways = ["/next"] * (not t.settings.gm) + ["/operator NAME", "/operator promote NAME"]
    t.hint(f"To go on: {english.listed(ways, 'or')}.")


def appoint(t: Turn, new: Operator) -> None:
    t.put(new)
    role = "stands in as Operator for one mission" if new.id else "is your Operator"
    own = english.listed(new.own_tools, "or")
    advice = wording.advice(f"A /call for help draws Heat: 1 for {own}, and 2 for any other tool.")
    text = f"{new.name}, {new.headline}, {role}. " + advice
    t.emit("operator", text, name=new.name, joins=new.name)
    if phases.can(t, "regroup") and not new.id:
        phases.fire(t, "regroup")
        begin(t)


def ready_made(t: Turn) -> None:
    appoint(t, Operator(roster.handle(t), t.pick(list(Background)), t.pick(list(Skillset))))


@plugin.command(OPERATOR, "operator")
def operator_(
    t: Turn,
    name: Text = "",
    *,
    background: Background | None = None,
    skillset: Skillset | None = None,
) -> None:
    """Name the crew's Operator. After a burnout, this is how the campaign goes on.

    /operator Moth background=dweller skillset=wizard
    """
    if name:
        taken = (character.name for character in in_play(t))
        appoint(t, Operator(names.new_name(name, taken), background, skillset))
    elif (voice := operator.on_air(t)) and not (background or skillset):
        t.show(f"{voice.name}, {voice.headline}. /call lists the tools.")
    else:
        raise Refusal("Give the Operator a name, as in /operator Moth skillset=wizard")


@plugin.command(OPERATOR)
def operator_promote(t: Turn, who: Crewmate) -> None:
    """Take a character out of the crew to be the Operator for good.

    /operator promote Vex
    """
    roster.put_away(t, who)
    appoint(t, Operator(who.name, who.background, who.skillset))


@plugin.command(OPERATOR, "operator stand-in")
def stand_in(t: Turn, who: Crewmate) -> None:
    """A character stays behind as Operator for one mission.

    /operator stand-in Vex
    """
    if phases.on_mission(t) or phases.phase(t) == "game_over":
        t.refuse("A stand-in takes over before the crew sets out.", "/next or /operator NAME")
    appoint(t, Operator(who.name, who.background, who.skillset, who.id, id=STAND_IN))
