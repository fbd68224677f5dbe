"""How a fight or an argument ends, which the rulebook leaves open. This rule is Lowband's own.

A success takes a foe's Nerve and a miss takes a hero's heart. The side that runs out has lost.
"""

from attrs import evolve

from lowband import SAME, Board, Chart, Meter, Move, Own, Refusal, Text, Turn, crew, director, names
from lowband_synthwave import foes
from lowband_synthwave.foes import HIGHEST, Foe, Use
from lowband_synthwave.heroes import (
    HEARTS,
    Hero,
    Session,
    TypedStats,
    current,
    hurt,
    in_play,
    on_their_feet,
)
from lowband_synthwave.registry import FOES, plugin

MAX_FOES = 20
SECOND_FORM = 2  # levels that a boss gains at half Nerve
_ON = "squaring_up reeling second_form"
_BOSS = Own("a boss", lambda foe: foe.boss)
_HALF_GONE = Own("half its Nerve gone", lambda foe: 2 * foe.nerve <= foe.most)
CHART = plugin.chart(
    Chart.of(
        "showdown",
        Move("hit", "squaring_up", "reeling", "/act, /combo"),
        Move("hit", "reeling second_form", SAME, "/act, /combo"),
        Move("transform", "reeling", "second_form", "", (_BOSS, _HALF_GONE)),
        Move("finish", _ON, "won"),
        Move("break_off", _ON, "over", "/foe drop, /next"),
    )
)


def now(board: Board, foe: Foe) -> Foe | None:
    """The foe as it is now, unless it is finished or was only a pair of numbers."""
    return board.get(Foe, foe.id)


def hit(t: Turn, foe: Foe, hits: int, use: Use | None = None) -> None:
    nerve = max(0, foe.nerve - hits)
    text = f"{foe.banner}: Nerve {foe.nerve} -> {nerve}."
    after = CHART.move(t, foe, "hit" if nerve else "finish", nerve=nerve)
    if not nerve:
        t.drop(foe)
        social = (use or foe.use) is Use.SOCIAL
        text += " CLEAR!" if foe.directed else " WON OVER!" if social else " K.O.!"
    t.change("nerve", text, name=foe.name, old=foe.nerve, new=nerve)
    if CHART.due(t, after.state, after):
        _transform(t, after)


def _transform(t: Turn, foe: Foe) -> None:
    level = CHART.move(t, foe, "transform", level=foe.level + SECOND_FORM).level
    if foe.directed:
        director.tell(t, "voice.second-form")
    t.change("foe", f"SECOND FORM! Level {foe.level} -> {level}.", name=foe.name)


def set_hearts(t: Turn, hero: Hero, hearts: int, why: str = "") -> None:
    t.put(evolve(hero, hearts=hearts))
    text = f"{hero.name}'s hearts {hero.hearts} -> {hearts}{f': {why}' if why else ''}."
    text += "" if hearts else " K.O.!"
    t.change("hearts", text, name=hero.name, old=hero.hearts, new=hearts)


def heal(t: Turn, hearts: int) -> None:
    for hero in hurt(t):
        set_hearts(t, hero, min(HEARTS, hero.hearts + hearts))


def shield(t: Turn, more: int, why: str) -> None:
    old = t.one(Session).shields
    t.put(evolve(t.one(Session), shields=old + more))
    t.change("shield", f"Shields {old} -> {old + more}: {why}.", old=old, new=old + more)


def knock(t: Turn, hero: Hero, why: str = "") -> bool:
    """Take a heart from the hero. False if none was lost."""
    if not (hero := current(t, hero)).hearts:
        return False
    if t.one(Session).shields:
        shield(t, -1, f"{hero.name} keeps a heart")
        return False
    set_hearts(t, hero, hero.hearts - 1, why)
    if hero.hearts == 1:
        _knocked_out(t, hero)
    return True


def _knocked_out(t: Turn, hero: Hero) -> None:
    director.charge(t, f"{hero.name}'s dignity")
    if standing := on_their_feet(t):
        if crew.acting(t).id == hero.id:
            crew.spotlight(t, standing[0])
    elif foes.facing(t):
        break_off(t, foes.facing(t))
        t.change("wipeout", "The whole crew is down. The showdown is lost.", name=hero.name)


def _carry_off(t: Turn) -> None:
    """With the whole crew down, the director's obstacle has won."""
    if on_their_feet(t) or not in_play(t):
        return
    if director.standing(t):
        director.give_up(t)
    # With the job lost as well, there is nothing left to be knocked down for.
    if director.lost(t) and director.scenes_left(t):
        director.cut_short(t)
        director.tell(t, "voice.carried-home")


def break_off(t: Turn, leaving: list[Foe]) -> None:
    for foe in leaving:
        CHART.fire(t, foe.state, "break_off")
        t.drop(foe)


def tidy(t: Turn) -> None:
    """The director's foe goes with its obstacle, and the fallen get up once no foe is left."""
    _carry_off(t)
    if (foe := foes.directed(t)) and not director.standing(t):
        break_off(t, [foe])
    for hero in () if foes.facing(t) else in_play(t):
        if not hero.hearts:
            set_hearts(t, hero, 1, "back up, and flickering")


@plugin.command(FOES)
def foe_add(
    t: Turn,
    name: Text,
    *,
    vs: str = "4/4",
    nerve: int | None = None,
    boss: bool = False,
    use: Use | None = None,
    typed: TypedStats,
) -> None:
    """Start a showdown, or add to one. Tests are then against the first foe, or vs=NAME.

    vs= is its level and its stats, of which any may be given apart. Nerve is half its level,
    rounded up, unless you say. A boss gains 2 levels at half Nerve. use=social makes it an
    argument.
    /foe add ninja synth vs=5/4 break=6
    /foe add the landlord vs=4/3 nerve=4 use=social boss=yes
    """
    if director.standing(t):
        raise Refusal("The obstacle is this scene's foe. Deal with it first, or /clear it.")
    if len(foes.facing(t)) >= MAX_FOES:
        raise Refusal(f"A showdown stops at {MAX_FOES} foes. /foe drop makes room.")
    name, base = names.new_name(name, (f.name for f in foes.facing(t))), foes.numbers(vs)
    stats = base.stats | typed
    nerve = (base.level + 1) // 2 if nerve is None else nerve
    if not all(1 <= number <= HIGHEST for number in (nerve, *stats.values())):
        raise Refusal(f"A foe's stats and Nerve each run from 1 to {HIGHEST}.")
    foe = t.add(Foe(name, base.level, stats, nerve, nerve, boss, use))
    t.change("foe", foe.summary, name=name)


@plugin.command(FOES)
def foe_drop(t: Turn, foe: foes.Named) -> None:
    """Take a foe out of the showdown: it flees, gives in, or is left behind.

    /foe drop ninja
    """
    if foe.directed:
        raise Refusal("That is the obstacle. /clear deals with it, and /next goes round it.")
    break_off(t, [foe])
    t.change("foe", f"{foe.banner} is out of the showdown.", name=foe.name)


def hearts_line(heroes: list[Hero]) -> str:
    return f"Hearts: {', '.join(f'{hero.name} {hero.hearts}/{HEARTS}' for hero in heroes)}."


@plugin.command(FOES, "foes")
def foes_(t: Turn) -> None:
    """Show the foes, with their Nerve and stats, and the crew's hearts.

    /foes
    """
    for foe in foes.facing(t):
        t.show(foe.summary + (f"\n  Has seen: {', '.join(foe.seen)}" if foe.seen else ""))
    if not foes.facing(t):
        t.show("Nobody is squaring up to you. /foe add NAME vs=5/4 starts a showdown.")
    if heroes := in_play(t):
        t.show(hearts_line(heroes))


@plugin.meters
def _meters(board: Board) -> dict[str, Meter]:
    meters = {}
    for hero in in_play(board):
        state = "up" if hero.hearts else "knocked_out"
        meters[f"{hero.name}.hearts"] = Meter(hero.hearts, HEARTS, state, kind="health")
    for foe in foes.facing(board)[:1]:
        # The director's list of approaches shows its foe, and the toolbar is short of room.
        text = "" if foe.directed else f"{foe.banner} {foe.nerve}/{foe.most}"
        meters["nerve"] = Meter(foe.nerve, foe.most, foe.state, text, kind="health")
    return meters
