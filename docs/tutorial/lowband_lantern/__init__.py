"""Lantern: how deep can you go before the light fails?"""

from fractions import Fraction

from attrs import evolve, frozen

import lowband as lb

plugin = lb.Plugin("lantern", packs=["lantern"], about="Go down until the light fails.")
MOVES = [lb.Move("burn", "bright", "dim"), lb.Move("burn", "dim", "out")]
MOVES += [lb.Move("refill", "dim out", "bright", "/refill")]
LAMP = plugin.chart(lb.Chart("lamp", ["bright", "dim", "out"], MOVES))


@frozen
class Caver(lb.Member):
    KIND = "lantern.caver"
    name: str = "Wick"
    depth: int = 0
    lamp: str = "bright"


class Lantern(lb.Game):
    title = "Lantern"
    stats = ("nerve", "wits")
    lexicon = {"nerve": "climb jump swim squeeze; drop", "wits": "search listen read; map"}

    def crew(self, board: lb.Board) -> list[Caver]:
        return [board.get(Caver, "caver") or Caver(id="caver")]

    def odds(self, board: lb.Board, attempt: lb.Attempt) -> lb.Odds:
        steps = lb.checks.net([*attempt.mods, *attempt.steps, *lb.scenes.bearing(board, attempt)])
        faces = max(1, min(5, (4 if attempt.stat == "nerve" else 3) + steps))
        return lb.Odds(f"{attempt.stat.title()}, {faces} or less", Fraction(faces, 6))

    def check(self, t: lb.Turn, attempt: lb.Attempt) -> lb.Outcome:
        odds = self.odds(t, attempt)
        lb.announce(t, attempt, odds)
        (face,) = t.throw(1, lb.D6)
        outcome = lb.Outcome.SUCCESS if face <= odds.success * 6 else lb.Outcome.FAIL
        text, who = f"d6 [{face}]   {outcome.upper()}", attempt.actor.name
        t.emit("check", text, lb.Tone.DICE, outcome=outcome.value, actor=who, odds=odds.as_data())
        return outcome


plugin.game = game = Lantern()


@plugin.command(lb.PLAY, "next", rolls=True)
def deeper(t: lb.Turn) -> None:
    """Go down to the next chamber, and face what is there.

    /next
    """
    (caver,) = game.crew(t)
    if caver.lamp == "out":
        t.refuse("It is too dark to go on.", "/refill")
    lb.scenes.start(t, lb.Scope(t).draw("chambers").text)
    if t.check(lb.Attempt(caver, t.pick(game.stats), "get through")) is lb.Outcome.SUCCESS:
        t.put(evolve(caver, depth=caver.depth + 1))
        t.emit("depth", f"Depth {caver.depth} -> {caver.depth + 1}.", lb.Tone.CHANGE)


@plugin.command(lb.PLAY)
def refill(t: lb.Turn) -> None:
    """Climb back to the surface for oil.

    /refill
    """
    (caver,) = game.crew(t)
    t.put(evolve(caver, depth=0, lamp=LAMP.fire(t, caver.lamp, "refill", "The lamp is full.")))
    t.emit("lamp", f"Lamp {caver.lamp} -> bright. Depth {caver.depth} -> 0.", lb.Tone.CHANGE)


@plugin.on("check")
def failure_burns_oil(t: lb.Turn, event: lb.Event) -> None:
    (caver,) = game.crew(t)
    if event.data["outcome"] == "fail" and LAMP.can(caver.lamp, "burn"):
        burnt = t.put(evolve(caver, lamp=LAMP.fire(t, caver.lamp, "burn")))
        t.emit("lamp", f"Lamp {caver.lamp} -> {burnt.lamp}.", lb.Tone.CHANGE)


@plugin.meters
def lamp(board: lb.Board) -> dict[str, lb.Meter]:
    state = game.crew(board)[0].lamp
    return {"lamp": lb.Meter(2 - LAMP.states.index(state), 2, state, f"Lamp {state}")}


@plugin.sheets
def sheets(board: lb.Board) -> list[lb.Sheet]:
    return [lb.Sheet(c.name, "a caver", {"Depth": str(c.depth)}) for c in game.crew(board)]


plugin.player = lambda board, luck: "/refill" if game.crew(board)[0].lamp == "out" else None
