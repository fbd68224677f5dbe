"""The director's scenes: a foe matched to the crew, taking it on, and the villain's Menace."""

from statistics import mean

from attrs import evolve, frozen

from lowband import Attempt, Board, Meter, Outcome, Refusal, Turn, checks, crew, director, read_as
from lowband_synthwave import foes, rhythm, targets
from lowband_synthwave.foes import Foe
from lowband_synthwave.heroes import FIRST_LEVEL, Session, Stat, in_play, on_their_feet
from lowband_synthwave.registry import plugin

MAX_MENACE = 2
_SPREAD = (-1, 1, 2, 4)  # about the crew's good stats: every foe has a soft spot and a hard one


@frozen
class Billing:
    """How a scene's foe compares with the crew, before the scene's mods add their levels."""

    leads: tuple[int, ...]  # levels above the crew, of which one is picked
    nerve: tuple[int, ...]
    boss: bool = False


_BILL = read_as(dict[str, Billing], "lowband_oracles", "synthwave/rules/billing.toml")
WALKOVER = 0.99  # a chance at which a way is no risk at all


def bill(t: Turn, obstacle: director.Challenge) -> None:
    """The last scene is the final boss, whatever the mission's shape."""
    last, heroes = not director.scenes_left(t), in_play(t)
    billing = _BILL["lost" if director.lost(t) else "climax" if last else obstacle.beat]
    levels = [hero.level for hero in heroes] or [FIRST_LEVEL]  # A GM may have no crew yet.
    good = [value for hero in heroes for value in sorted(hero.stats.values())[2:]] or levels
    level, par = max(1, round(mean(levels)) + t.pick(billing.leads)), int(mean(good))
    leads = zip(Stat, t.deal(_SPREAD), strict=True)
    stats = {stat.value: max(1, min(2 * level, par + lead)) for stat, lead in leads}
    nerve = t.pick(billing.nerve) + t.one(Session).menace * last
    name = obstacle.foes[0] if obstacle.foes else obstacle.thing().name.removeprefix("the ")
    t.add(Foe(name, level, stats, nerve, nerve, billing.boss, directed=True))
    rally(t, quietly=True)


def rally(t: Turn, *, quietly: bool = False) -> None:
    """The director's foe gains levels until some way past it is a risk."""
    if not (old := foes.directed(t)):
        return
    foe = old
    while min((odds.success for odds in director.offers(t).values()), default=0) >= WALKOVER:
        if foe.level == foes.HIGHEST:
            break
        foe = t.put(evolve(foe, level=foe.level + 1))
    if foe != old and not quietly:
        text = f"{foe.banner} rises to the occasion: level {old.level} -> {foe.level}."
        t.change("foe", text, name=foe.name, old=old.level, new=foe.level)


def gain_ground(t: Turn) -> bool:
    """A lost `strike` stake. False where Menace has nothing left to bring on."""
    session = t.one(Session)
    if not director.scenes_left(t) or session.menace == MAX_MENACE:
        return False
    menace = t.put(evolve(session, menace=session.menace + 1)).menace
    text = f"Menace {session.menace} -> {menace} of {MAX_MENACE}: the final boss gains 1 Nerve."
    t.change("menace", text, old=session.menace, new=menace)
    if menace == MAX_MENACE:
        director.ambush(t)
    return True


def take_on(t: Turn, attempt: Attempt) -> Outcome | director.Headway:
    if not targets.opposition(t, attempt).directed and foes.directed(t):
        raise Refusal("An approach is against the obstacle. For another target, use /act.")
    outcome = t.check(attempt)
    _pass_the_spotlight(t)
    if outcome is Outcome.FAIL:
        return outcome
    if foes.directed(t):
        return director.Headway()
    rolled = checks.latest(t)
    scraped = rolled.get("target") and rolled["total"] == rolled["target"]
    return Outcome.COST if scraped else outcome


def _pass_the_spotlight(t: Turn) -> None:
    """So that a solo player's own idea falls to a hero who can keep the Rhythm going."""
    last = t.one(rhythm.Rhythm).last
    others = [hero for hero in on_their_feet(t) if hero.name != last]
    if others and crew.acting(t).name == last:
        crew.spotlight(t, max(others, key=lambda hero: hero.beats))


@plugin.meters
def _meter(board: Board) -> dict[str, Meter]:
    menace = board.one(Session).menace
    state = "found" if menace == MAX_MENACE else "rising" if menace else "unnoticed"
    shown = f"Menace {menace}/{MAX_MENACE}" if menace else ""
    meter = Meter(menace, MAX_MENACE, state, shown, kind="pressure")
    return {"menace": meter} if director.under_way(board) else {}
