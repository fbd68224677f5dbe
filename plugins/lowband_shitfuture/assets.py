"""Vehicles and companions, and the work of mending, making and finding things."""

from enum import StrEnum
from typing import Annotated

from attrs import evolve

from lowband import (
    Arg,
    Board,
    Event,
    Mods,
    Refusal,
    Signed,
    Takes,
    Text,
    Turn,
    director,
    names,
    within,
)
from lowband_shitfuture import care, fights, health, possessions, rolls, rounds, skills
from lowband_shitfuture.characters import (
    Actor,
    Asset,
    Character,
    Kind,
    current,
    in_spotlight,
    living,
)
from lowband_shitfuture.registry import FIGHTS, GEAR, plugin, told

MAX_ASSETS = 4
INDOORS = ("sewer", "arcology")
_MENDED_WITH = {Kind.PET: "first-aid", Kind.DRONE: "drones", Kind.ROBOT: "robots"}


def _asset_names(board: Board) -> list[str]:
    return [asset.name for asset in actor.assets] if (actor := in_spotlight(board)) else []


AssetName = Annotated[str, Arg(choices=_asset_names, takes=Takes.REST)]


def _owned(assets: tuple[Asset, ...], typed: str, what: str = "vehicle or companion") -> Asset:
    """By the start of any word of its name: "sedan" is the Boar Hover Sedan."""
    if not assets:
        raise Refusal(f"There is no {what}. /asset add gives a character one.")
    fitting = (a for a in assets if f" {names.fold(typed)}" in f" {names.fold(a.name)}")
    return next(fitting, None) or names.pick(typed, assets, what)


def _has_room(owner: Character) -> None:
    if len(owner.assets) >= MAX_ASSETS:
        raise Refusal(f"Nobody keeps more than {MAX_ASSETS} of them. /asset drop makes room.")


def acquire(t: Turn, owner: Character, asset: Asset) -> None:
    owner = current(t, owner)
    asset = evolve(asset, name=names.unused(asset.name, (each.name for each in owner.assets)))
    t.put(evolve(owner, assets=(*owner.assets, asset)))
    t.change("asset", f"{owner.name} gains: {asset}.", name=asset.name)


def _indoors(board: Board) -> bool:
    briefing = director.briefed(board)
    return bool(briefing and briefing.zone in INDOORS and director.under_way(board))


@plugin.command(FIGHTS)
def ride(t: Turn, actor: Actor, vehicle: AssetName = "") -> None:
    """Take the controls of a vehicle, to attack and defend with it. /ride off gets out.

    /ride sedan
    """
    riding = ""
    if vehicle.lower() != "off":
        riding = _owned(tuple(a for a in actor.assets if a.skill), vehicle, "vehicle to ride").name
        if _indoors(t):
            t.refuse("This job is indoors, and the vehicle is parked outside.", "going on foot")
    elif not actor.riding:
        raise Refusal(f"{actor.name} is on foot already.")
    t.put(evolve(actor, riding=riding))
    text = f"{actor.name}: {actor.riding or 'on foot'} -> {riding or 'on foot'}."
    t.change("vehicle", text, name=actor.name, riding=riding)
    if (ride := current(t, actor).vehicle) and not actor.value(ride.skill):
        lacks = f"{actor.name} has no {skills.title(ride.skill)}"
        t.hint(f"{lacks}, so an attack with the {riding} tests against 1, for 1 harm.")


@plugin.on("initiative")
def _mount_up(t: Turn, event: Event) -> None:
    at_hand = any(asset.skill for c in living(t) for asset in c.assets if not c.riding)
    bodily = any(not foe.digital for foe in fights.hostile(t))
    if at_hand and bodily and not _indoors(t) and event.data["crew"] != event.data["foes"]:
        t.hint("There is a vehicle within reach: /ride takes it, and costs no turn.")


@plugin.command(GEAR)
def asset_add(
    t: Turn, actor: Actor, kind: Kind, name: Text, *, health: int = 3, attack: int = 0
) -> None:
    """Gain a vehicle, flyer, pet, drone or robot. A companion with attack= joins in fights.

    /asset add vehicle stolen hearse health=4
    """
    within(health, 1, 5, "Its Health")
    within(attack, 0, 5, "Its attack")
    _has_room(actor)
    name = names.new_name(name, (asset.name for asset in actor.assets))
    asset = Asset(name, kind, health, health, attack)
    if asset.skill and attack:
        raise Refusal("A vehicle attacks with its rider's skill. Leave out attack=.")
    acquire(t, actor, asset)


@plugin.command(GEAR, rolls=True)
def asset_hurt(t: Turn, actor: Actor, name: AssetName, *, harm: int = 1) -> None:
    """Take Health off a vehicle or companion.

    /asset hurt sedan
    """
    within(harm, 1, 5, "Harm")
    asset = _owned(actor.assets, name)
    health.set_asset(t, actor, asset, asset.health - harm)
    rounds.proceed(t)


@plugin.command(GEAR)
def asset_drop(t: Turn, actor: Actor, name: AssetName) -> None:
    """Part with a vehicle or companion.

    /asset drop sedan
    """
    asset = _owned(actor.assets, name)
    rest = tuple(each for each in actor.assets if each != asset)
    t.put(evolve(actor, assets=rest, riding="" if actor.riding == asset.name else actor.riding))
    t.change("asset", f"{actor.name} parts with the {asset.name}.", name=asset.name)


def _chore(t: Turn, actor: Character, skill: str, goal: str, mods: Mods) -> bool:
    if fights.raging(t):
        t.refuse("That is work for outside combat.", "/attack, /flee or /parley")
    if reason := rolls.untestable(t, actor, skill):
        t.refuse(reason, f"learning {skills.title(skill)} with /level")
    return care.chore(t, rolls.own(actor, skill, goal, mods))


@plugin.command(GEAR, rolls=True)
def repair(t: Turn, actor: Actor, name: AssetName = "", *, mods: Mods) -> None:
    """Give a vehicle or companion 1 Health, by Mechanics, Drones, Robots or First Aid.

    On a job, a failure costs Time.
    /repair sedan
    """
    if not (damaged := tuple(asset for asset in actor.assets if asset.health < asset.full)):
        raise Refusal(f"{actor.name} has no vehicle or companion that needs it.")
    asset = _owned(damaged, name, "damaged vehicle or companion")
    if _chore(t, actor, _MENDED_WITH.get(asset.kind, "mechanics"), f"mend the {asset.name}", mods):
        health.set_asset(t, actor, asset, asset.health + 1)


class Product(StrEnum):
    GRENADE = "grenade"
    DRONE = "drone"
    ROBOT = "robot"


@plugin.command(GEAR, rolls=True)
def make(t: Turn, actor: Actor, what: Product, *, mods: Mods) -> None:
    """Make a grenade by Explosives, or a drone or robot from its parts by Drones or Robots.

    A botched grenade is a hazard. On a job, a failure costs Time.
    /make grenade
    """
    if what is Product.GRENADE:
        if _chore(t, actor, "explosives", "make a grenade", mods):
            possessions.gain(t, actor, "grenade")
        else:
            health.hazard(t, actor, "the blast")
        return
    parts = [item for item in actor.items if names.fold(item.name) == f"{what} parts"]
    if not parts:
        t.refuse(f"Building a {what} takes {what} parts.", f"/gear add {what} parts, once found")
    _has_room(actor)
    if _chore(t, actor, _MENDED_WITH[Kind(what)], f"build a {what}", mods):
        for used in parts[:1]:
            possessions.lose(t, actor, used, "uses up")
        acquire(t, actor, Asset(f"scrap {what}", Kind(what), 2, 2, attack=1))


@plugin.command(GEAR, rolls=True)
def scavenge(t: Turn, actor: Actor, *, mods: Mods) -> None:
    """Once a session, test Luck to find something useful. A picker drone makes it Easy.

    On a job, a failure costs Time.
    /scavenge
    """
    if actor.scavenged:
        t.refuse(f"{actor.name} has picked over the tips this session.", "/session end")
    t.put(evolve(actor, scavenged=True))
    drones = [Signed(a.name, True) for a in actor.assets if a.name == "picker drone"]
    if _chore(t, actor, "luck", "pick over the tips", (*drones, *mods)):
        possessions.find_something(t, actor)
    else:
        t.emit("narration", told("picked_over", actor.name), name=actor.name)
