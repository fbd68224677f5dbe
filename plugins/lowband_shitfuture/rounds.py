"""The course of a fight: initiative, each side's turn, and what its end does to the job."""

from attrs import evolve

from lowband import (
    D6,
    Attempt,
    Outcome,
    Scope,
    Stake,
    Theme,
    Tone,
    Turn,
    crew,
    director,
    english,
    facts,
    scenes,
)
from lowband_shitfuture import datagrid, enemy, fights, foes, possessions
from lowband_shitfuture.characters import living
from lowband_shitfuture.fights import CHART, Fight
from lowband_shitfuture.foes import Foe

QUICK = 3  # rounds that a fight may last without costing the mission time
_SIDES = ("hand_over", "hand_back")
_RESULTS = {"shut_out": "fall", "scramble": "escape"}
_RESULTS |= dict.fromkeys(("take_over", "rout", "talk_down", "go_under"), "win")
_THEMES = {"take_over": Theme.HACK, "talk_down": Theme.TALK, "go_under": Theme.SNEAK}
_PEOPLE = (facts.Sort.WITNESS, facts.Sort.GRUDGE)


def _initiative(t: Turn) -> str:
    edge = max((perk.initiative for c in living(t) for _, perk in c.perks()), default=0)
    while True:
        ours, theirs = t.throw(2, D6, "initiative: the crew's, then the foes'")
        lead = ours + edge - theirs
        verdict = "You go first." if lead > 0 else "They go first." if lead else "A tie."
        text = f"Initiative: crew [{ours}]{f'+{edge}' * bool(edge)}, foes [{theirs}]   {verdict}"
        t.emit("initiative", text, Tone.DICE, crew=ours + edge, foes=theirs)
        if lead:
            return "crew_first" if lead > 0 else "foes_first"


def begin(t: Turn, newcomers: list[Foe], approach: int | None = None) -> None:
    scene = t.one(scenes.Scene)
    if director.under_way(t):
        scenes.reset_for_combat(t, foes.counted(newcomers))
    for foe in newcomers:
        foes.bring_on(t, foe)
    for character in living(t):
        possessions.pack_once(t, character)
    first = CHART.fire(t, t.one(Fight).state, _initiative(t))
    strength, against = sum(foe.left for foe in t.all(Foe)), tuple(foe.name for foe in newcomers)
    fight = Fight(first, first, 1, strength=strength, approach=approach, against=against)
    t.put(evolve(fight, place=scene.title, mods=scene.mods))
    proceed(t)


def spend(t: Turn, *ids: str) -> None:
    """That was their action for the turn."""
    if fights.raging(t):
        t.put(evolve(t.one(Fight), acted=(*t.one(Fight).acted, *ids)))
        proceed(t)


def proceed(t: Turn) -> None:
    """Play on until a person has something to decide. With a GM, that includes the foes' turn."""
    while trigger := fights.due(t):
        for foe in fights.idle_foes(t) if trigger == "hand_back" else ():
            enemy.take_turn(t, foe)
        if trigger in _SIDES:
            end_turn(t)
        else:
            end(t, trigger)
    if (up := fights.waiting(t)) and crew.in_spotlight(t) not in up:
        crew.spotlight(t, up[0])


def end_turn(t: Turn) -> None:
    """Companions act last on the crew's side, and may decide the fight."""
    trigger = CHART.chosen(t, t.one(Fight).state, "/pass")
    if trigger == "hand_over":
        enemy.allies_act(t)
    if fights.due(t) not in ("", *_SIDES):
        return
    if trigger == "hand_back":
        tick(t)
    fight = CHART.move(t, t.one(Fight), trigger, acted=())
    if fight.state == fight.first:
        t.put(evolve(fight, round=fight.round + 1))


def tick(t: Turn) -> None:
    """A round goes by, for everything that is counted in them."""
    for c in (c for c in living(t) if c.effects):
        t.put(evolve(c, effects={name: left - 1 for name, left in c.effects.items() if left > 1}))
        if c.effects.get(fights.RELOADING) == 1:
            t.change("effect", f"{c.name} has reloaded.", name=c.name, effect=fights.RELOADING)
    for foe in t.all(Foe):
        older = evolve(
            foe,
            reeling=not foe.reeling and foe.shocked > 1,  # so it acts in every second round
            shocked=max(0, foe.shocked - 1),
            shielded=max(0, foe.shielded - 1),
            controlled=max(0, foe.controlled - 1),
        )
        if older != foe:
            t.put(older)
        if foe.controlled == 1:
            datagrid.release(t, older)


def end(t: Turn, how: str) -> None:
    fight, left, fallen = t.one(Fight), t.all(Foe), t.one(foes.Fallen).names
    t.put(Fight(CHART.fire(t, fight.state, how, "There is no fight going on.")))
    foes.clear(t)
    for character in (c for c in living(t) if c.effects or c.riding):
        t.put(evolve(character, effects={}, riding=character.riding if t.settings.gm else ""))
    told = Scope(t, {"foes": english.listed(f.the for f in left)}, [how]).line("aftermath.fight")
    t.change("fight", told, result=_RESULTS.get(how, how), rounds=fight.round)
    if director.under_way(t) and living(t):
        if fallen and (here := director.standing(t)):
            _silence(t, here)
        _back_to_the_job(t, fight, how, left)


def _back_to_the_job(t: Turn, fight: Fight, how: str, left: list[Foe]) -> None:
    obstacle = director.standing(t) if fight.approach is not None else None
    past = obstacle and _RESULTS.get(how, how) in ("win", "call_off")
    if director.standing(t) and not past:
        scene = t.one(scenes.Scene)
        t.put(evolve(scene, title=fight.place, mods=tuple(dict.fromkeys(fight.mods + scene.mods))))
    if obstacle and past:
        _get_past(t, obstacle, how, [foes.stock(name) for name in fight.against])
    elif obstacle:
        free = [foe for foe in left if not foe.controlled]
        rested = (evolve(foe, id="", shocked=0, reeling=False, shielded=0) for foe in free)
        t.put(fights.Survivors(obstacle.text, tuple(rested)))
        if obstacle.failures:  # Going round costs the time, and running does not cost it again.
            director.shift_tension(t, 2)
            director.give_up(t)
        else:
            stopped = Attempt(living(t)[0], "body", "", Stake.CLOCK)
            director.settle(t, Outcome.FAIL, stopped, fight.approach or 0)
        return
    elif how in ("escape", "scramble") and not all(foe.digital for foe in left):
        if any(c.background != "Off Gridder" for c in living(t)):
            director.ambush(t)
        return
    if director.scenes_left(t):
        director.shift_tension(t, 1)
        if fight.round > QUICK:
            director.lose_time(t)


def _get_past(t: Turn, obstacle: director.Challenge, how: str, beaten: list[Foe]) -> None:
    theme = _THEMES.get(how, Theme.FIGHT)
    who = english.listed(dict.fromkeys(foe.the for foe in beaten)) or "the other side"
    flags = [theme.value, "onward" if director.travels(t) else "here"]
    scope = director.scope(t, flags, foes=who, there=obstacle.place or "the last place")
    at_prize = obstacle.beat is director.Beat.HEART
    told = scope.line("aftermath.deed" if at_prize else "aftermath.way") or "It is done."
    way = director.Way("Fight", "", Stake.STRIKE, told, "", "", theme=theme)
    director.get_past(t, told, evolve(way, did=scope.line("aftermath.did")))


def _silence(t: Turn, obstacle: director.Challenge) -> None:
    """Whoever might have talked or followed has fallen, or has seen others fall."""
    for fact in (each for each in facts.of(t, _PEOPLE) if each.place == obstacle.place):
        t.drop(fact)
        t.change("fact_gone", f"You will hear no more of {fact.the}.", id=fact.id)
    traces = facts.Effect(facts.Sort.TRAIL, "the mess from the fight")

    def quiet(way: director.Way) -> director.Way:
        return way if way.mark and way.mark.sort not in _PEOPLE else evolve(way, mark=traces)

    fallback = quiet(obstacle.fallback) if obstacle.fallback else None
    t.put(evolve(obstacle, approaches=tuple(map(quiet, obstacle.approaches)), fallback=fallback))
