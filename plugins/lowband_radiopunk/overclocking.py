"""Overclocking: losing the mod, and offering to stake one where much hangs on a roll."""

from attrs import evolve

from lowband import Board, Choice, Turn, director, names
from lowband_radiopunk import loadout, mods
from lowband_radiopunk.characters import Kind, current, lead
from lowband_radiopunk.pool import Pool, gather

WORTH_IT = 0.8  # the clean chance from which it is not offered


def burn(t: Turn, pool: Pool) -> None:
    who, name = current(t, pool.character), pool.staked
    if mod := next((mod for mod in who.carried if mod.name == name), None):
        mods.lose(t, who, mod, "loses the overclocked mod")
        return
    who = evolve(who, background=None) if name == who.background else evolve(who, skillset=None)
    told = f"{who.name} loses the overclocked mod: {name}."
    loadout.change(t, evolve(who, lost=(*who.lost, name)), "mod", told, mod=name)


def choices(board: Board, obstacle: director.Challenge) -> list[Choice]:
    """A reputation that was earned the same way, or else gear that gives the roll a die."""
    much = obstacle.failures or obstacle.beat in (director.Beat.HEART, director.Beat.CLIMAX)
    actor, odds = lead(board), director.offers(board)
    if not (much and actor) or any(each.success >= WORTH_IT for each in odds.values()):
        return []
    found = []
    for n, attempt in director.attempts(board, actor).items():
        theme = obstacle.approaches[n - 1].theme
        known = [mod for mod in actor.has(Kind.REPUTATION) if mod.theme is theme]
        used = {mod.name for mod in odds[n].mods if mod.helps}
        gear = [mod for mod in actor.has(Kind.GEAR, Kind.WEAPON) if mod.name in used]
        for mod in (*known, *gear)[:1]:
            pool = gather(board, board.adjusted(attempt.with_options(overclock=mod.name)))
            line = f"/choose {n} overclock={names.slug(mod.name)}"
            text, stake = f"As {n}, overclocking {mod.name}", f"{pool.burn:.0%} to lose it"
            found.append(Choice(line, text, "overclock", stake=stake).at(pool.odds))
    return sorted(found, key=lambda choice: -(choice.success or 0))[:1]
