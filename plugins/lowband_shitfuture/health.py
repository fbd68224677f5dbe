"""Health: defending, hazards, and death."""

from attrs import evolve

from lowband import SAME, Chart, Member, Mods, Move, Own, Turn, checks, director
from lowband_shitfuture import fights, rolls, skills
from lowband_shitfuture.characters import FULL_HEALTH, Asset, Character, current
from lowband_shitfuture.perks import SPARE_HEART
from lowband_shitfuture.registry import plugin, told

_DOWN = Own("Health 0", lambda character: not character.health)
_SPARE = Own(SPARE_HEART, lambda character: SPARE_HEART in character.augmentations)
_ROBOT = Own("Bot Bodder", lambda character: character.background == "Bot Bodder")
CHART = plugin.chart(
    Chart.of(
        "life",
        Move("restart", "alive", SAME, "", (_DOWN, _SPARE)),
        Move("wreck", "alive", "wrecked", "", (_DOWN, _ROBOT)),
        Move("die", "alive", "dead", "", (_DOWN,)),
        Move("rebuild", "wrecked", "alive", "/session end"),
        Move("revive", "wrecked dead", "alive", "/pc set"),
    )
)


def set_health(t: Turn, member: Member, health: int) -> None:
    old = current(t, member)
    c = t.put(evolve(old, health=max(0, health)))
    text = f"{c.name}: Health {old.health} -> {c.health}."
    t.change("health", text, name=c.name, old=old.health, new=c.health)
    if not (trigger := CHART.due(t, c.life, c)):
        return
    c = t.put(evolve(c, life=CHART.fire(t, c.life, trigger)))
    if trigger == "restart":
        t.put(evolve(c, augmentations=tuple(a for a in c.augmentations if a != SPARE_HEART)))
        t.emit("augmentation", told("spare_heart", c.name), name=c.name)
        set_health(t, c, 1)
    else:
        lost, kind = ("life", "death") if c.life == "dead" else ("robot", "wrecked")
        t.put(evolve(c, effects={}, riding=""))
        director.charge(t, f"{c.name}'s {lost}")
        t.emit(kind, told(kind, c.name), name=c.name)


def hurt(t: Turn, member: Member, harm: int, cause: str = "") -> None:
    unnamed = "a wound in a fight" if fights.raging(t) else "a wound"
    director.charge(t, f"{harm} Health ({cause})" if cause else unnamed)
    set_health(t, member, current(t, member).health - harm)


def hazard(t: Turn, member: Member, what: str, harm: int = 1, mods: Mods = ()) -> bool:
    """Whether it did any harm."""
    attempt = rolls.own(current(t, member), rolls.HEALTH, what, mods, rolls.HAZARD)
    if rolls.passes(t, evolve(attempt, risk=f"{harm} Health")):
        return False
    hurt(t, member, harm, what)
    return True


def set_asset(t: Turn, member: Member, asset: Asset, health: int) -> None:
    owner, health = current(t, member), max(0, health)
    kept = (evolve(each, health=health) if each == asset else each for each in owner.assets)
    t.put(evolve(owner, assets=tuple(each for each in kept if each.health)))
    fate = "" if health else " It is dead." if asset.kind == "pet" else " It is scrap."
    text = f"{owner.name}'s {asset.name}: Health {asset.health} -> {health}.{fate}"
    t.change("asset", text, name=asset.name, old=asset.health, new=health)
    if not health:
        director.charge(t, f"the {asset.name}")
        if owner.riding == asset.name:
            t.put(evolve(current(t, owner), riding=""))
            hazard(t, owner, "the crash")


def defend(t: Turn, member: Member, stat: str, harm: int, mods: Mods, goal: str = "") -> bool:
    """Whether the attack got past the first test. Only failing both does any harm."""
    character = current(t, member)
    vehicle = character.vehicle if stat in skills.VEHICLES else None
    part = rolls.AT_THE_WHEEL if vehicle else rolls.DEFENCE
    unharmed = rolls.passes(t, evolve(rolls.own(character, stat, goal, mods, part), as_typed=False))
    rolled = checks.latest(t)
    if not unharmed and vehicle:
        set_asset(t, character, vehicle, vehicle.health - harm)
    elif not unharmed:
        hurt(t, character, harm)
    return bool(rolled.get("roll", 0) > rolled.get("target", 0))


def mend(t: Turn, c: Character, own: int, others: int) -> None:
    """Health for a character, and for each of their vehicles and companions."""
    if c.health < FULL_HEALTH:
        set_health(t, c, min(FULL_HEALTH, c.health + own))
    for asset in (asset for asset in c.assets if asset.health < asset.full):
        set_asset(t, c, asset, min(asset.full, asset.health + others))
