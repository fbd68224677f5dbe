"""What acts without a player: the foes, and the companions and hacked things on the crew's side."""

from attrs import evolve

from lowband import Attempt, Member, Outcome, Signed, Turn, checks, director, english, wording
from lowband_shitfuture import datagrid, fights, foes, health, possessions, rolls
from lowband_shitfuture.characters import Character, affect, current, living
from lowband_shitfuture.foes import Foe, Trick
from lowband_shitfuture.registry import told

PUPPET = 3  # the attack skill of a foe under the crew's control
AT_A_COMPANION = 20  # percent of attacks, where one has joined in


def take_turn(t: Turn, foe: Foe, victim: Character | None = None) -> None:
    name = english.capital(foe.the)
    if foe.reeling:
        t.emit("foe", f"{name} is reeling, and loses the turn.", name=foe.name)
        return
    for number in range(foe.attacks):
        open_to = [c for c in fights.victims(t, foe) if not victim or c.id == victim.id]
        if not open_to:
            return
        said = f"{name} attacks again." if number else foes.line(t, foe, "attack")
        t.emit("attack", said or f"{name} attacks.", foe=foe.name)
        _attack(t, t.get(Foe, foe.id) or foe, t.pick(open_to), chosen=victim is not None)


def _attack(t: Turn, foe: Foe, victim: Character, chosen: bool) -> None:
    mods = (Signed("hard", False),) * foe.hard
    mods += (Signed("maimed foe", True),) * ("arm" in foe.maimed)
    fighters = [asset for asset in victim.assets if asset.attack]
    if foe.digital:
        datagrid.defend(t, victim, foe.harm, mods)
    elif fighters and not chosen and t.chance(AT_A_COMPANION):
        companion = t.pick(fighters)
        if not _plain_test(t, companion.name, rolls.Test(rolls.HEALTH, companion.health)):
            health.set_asset(t, victim, companion, companion.health - foe.harm)
    elif victim.vehicle and foe.tests == "body":
        health.defend(t, victim, victim.vehicle.skill, foe.harm, mods)
    elif health.defend(t, victim, foe.tests, foe.harm, mods) and current(t, victim).health:
        _trick(t, foe, current(t, victim))


def _trick(t: Turn, foe: Foe, victim: Character) -> None:
    if foe.trick is Trick.DAZE and fights.DAZED not in victim.effects:
        affect(t, victim, fights.DAZED, 2, f"{victim.name} is dazed: next turn's test is Hard.")
    elif foe.trick is Trick.SEIZE and victim.carried:
        t.emit("foe", told(foe.trick, english.capital(foe.the)), name=foe.name)
        possessions.forfeit(t, victim)
        director.charge(t, "lost gear")
    elif foe.trick is Trick.FEED and foe.wounds:
        fed = t.put(evolve(foe, wounds=foe.wounds - 1))
        foes.tell(t, foe, f"feeds: Health {foe.left} -> {fed.left}.", old=foe.left, new=fed.left)
    elif foe.trick is Trick.SUMMON and len(t.all(Foe)) < foes.MAX_FOES:
        t.put(evolve(foe, trick=Trick.NONE))
        t.emit("foe", told(foe.trick, english.capital(foe.the)), name=foe.name)
        helper = foes.stock(foe.kind if foe.kind == "satellite zealot" else "toll ganger")
        foes.bring_on(t, evolve(helper, trick=Trick.NONE))


def _plain_test(t: Turn, who: str, test: rolls.Test, what: str = "") -> bool:
    """A roll by something with no sheet."""
    text = wording.led(english.capital(who) + what, wording.working(str(test.odds)))
    t.emit("attempt", text, actor=who, goal=what, stakes="")
    face, shown = rolls.throw(t, test)
    outcome = Outcome.SUCCESS if face <= test.value else Outcome.FAIL
    checks.report(t, Attempt(Member(who), test.stat, what), test.odds, outcome, shown)
    return face <= test.value


def _bite(t: Turn, who: str, skill: int, digital: bool = False) -> None:
    """At the weakest foe in the room. A hacked thing hacks for the best hacker in the crew."""
    near = [foe for foe in fights.hostile(t) if foe.digital == digital and not foe.distance]
    target = min(near, key=lambda foe: foe.left, default=None)
    if target and _plain_test(t, who, rolls.Test("attack", skill), f", at {target.the}"):
        if digital:
            datagrid.crack(t, max(living(t), key=lambda c: c.value("hack")), target)
        else:
            foes.wound(t, target)


def allies_act(t: Turn) -> None:
    for companion in [asset for c in living(t) for asset in c.assets if asset.attack]:
        _bite(t, companion.name, companion.attack)
    for puppet in [foe for foe in t.all(Foe) if foe.controlled and foe.attacks]:
        _bite(t, puppet.name, PUPPET, puppet.digital)
