"""Moving round the loop: Cooldown, Briefing, Loadout, Approach, Complication, Exit."""

from collections.abc import Callable, Sequence
from typing import Annotated

from lowband import (
    MISSION,
    Attempt,
    Board,
    Choice,
    Direction,
    Known,
    Member,
    Signed,
    Stake,
    Turn,
    director,
    english,
    one_of,
    scenes,
)
from lowband_radiopunk import (
    combat,
    cooldown,
    heat,
    kits,
    mods,
    operator,
    overclocking,
    phases,
    strikes,
)
from lowband_radiopunk.characters import EQUIPMENT, Kind, current, in_play, lead
from lowband_radiopunk.operator import Operator
from lowband_radiopunk.phases import phase
from lowband_radiopunk.registry import WORDS, plugin

Beat = director.Beat
DIRECTED_STRIKES = 3


def _onward(t: Turn, trigger: str) -> None:
    phases.fire(t, trigger)
    scenes.end(t)
    phases.heading(t)


def _pack(t: Turn) -> None:
    phases.fire(t, "pack")
    phases.montage(t, "story.loadout")
    kits.offer(t)


def _start_counting(t: Turn) -> None:
    if t.one(strikes.Strikes).state != "open":
        strikes.open_track(t, DIRECTED_STRIKES, "security finds you", False, directed=True)


def _by_hand(t: Turn) -> None:
    """The next phase of a mission that a person runs."""
    match trigger := phases.CHART.chosen(t, phase(t), "/next"):
        case "pack":
            _pack(t)
        case "get_home":
            director.wrap_up(t)
        case _:
            _onward(t, trigger)
            if trigger == "set_out":
                director.set_out(t)


def _regroup(t: Turn) -> None:
    if t.settings.gm:
        phases.CHART.fire(t, phase(t), "brief", "It is Game Over until there is a new Operator.")
    if regular := t.get(Operator):  # It was a stand-in who burnt out.
        cooldown.appoint(t, regular)
        return
    survivors = {character.name: character for character in in_play(t)}
    chosen = t.choose("Who is the Operator now?", ["someone new", *survivors])
    if chosen in survivors:
        cooldown.operator_promote(t, survivors[chosen])
    else:
        cooldown.ready_made(t)


def _between_scenes(board: Board) -> list[Choice]:
    """The calls that undo some of what has gone wrong."""
    calls, who = [], lead(board)
    if who and (wounds := who.has(Kind.WOUND)):
        calls += operator.choices(board, ["medevac"], f"no {wounds[-1].name}")
    if strikes.may_dismiss(board):
        calls += operator.choices(board, ["false-false-alarm"], "one strike fewer")
    return calls


@plugin.part
class RadioPunkDirection(Direction):
    pressure = "heat"
    time = 3
    one_last_try = True  # One more dark die among several hardly tells.
    tense = 3
    recover = staticmethod(cooldown.recover)

    def holds(self, board: Board) -> bool:
        by_hand = phases.on_mission(board) and not director.under_way(board)
        return by_hand or phase(board) == "game_over" or not board.settings.director

    def play_on(self, t: Turn) -> None:
        (_regroup if phases.can(t, "regroup") else _by_hand)(t)

    def open(self, t: Turn) -> None:
        if phases.can(t, "brief"):
            phases.fire(t, "brief")
            cooldown.half_heal(t)
        if not operator.on_air(t):
            cooldown.ready_made(t)

    def must_prepare(self, board: Board) -> bool:
        return phase(board) in ("cooldown", "briefing")

    def prepare(self, t: Turn) -> None:
        self.open(t)  # A briefing can be drawn by hand, in Cooldown.
        _pack(t)

    def leave_home(self, t: Turn) -> None:
        if phases.can(t, "pack"):
            phases.fire(t, "pack")
        _onward(t, "set_out")

    def set_out(self, t: Turn) -> None:
        operator.say(t, "go")
        _start_counting(t)

    def before_scene(self, t: Turn, beat: Beat) -> None:
        leaving = beat in (Beat.GETAWAY, Beat.CLIMAX)
        if leaving or beat is Beat.COMPLICATION:
            phases.reach(t, "exit" if leaving else "complication")

    def scene_set(self, t: Turn, obstacle: director.Challenge) -> None:
        if name := WORDS["guarded"].get(obstacle.beat):
            scenes.add_mod(t, Signed(name, False), dealt=True, quietly=True)

    def turn_back(self, t: Turn) -> None:
        phases.fire(t, "abort", "You are already on the way out.")
        phases.heading(t, director.label(t, "abort"))

    def call_off(self, t: Turn) -> None:
        if phases.on_mission(t):
            self.turn_back(t)
        else:
            director.wrap_up(t)

    def go_out_by_hand(self, t: Turn) -> None:
        if phases.can(t, "brief"):
            phases.fire(t, "brief")
        if phase(t) in ("briefing", "loadout"):
            self.leave_home(t)

    def come_home_by_hand(self, t: Turn) -> None:
        if phase(t) not in ("cooldown", "game_over"):
            director.wrap_up(t)

    def prices(self, t: Turn) -> Sequence[str]:
        return ["your Operator's nerves"] * (heat.level(t) >= heat.A_PRICE)

    def home(self, t: Turn, result: director.Result | None) -> None:
        if phase(t) == "game_over" and heat.level(t) == heat.MAX and operator.on_air(t):
            return  # Burnout has no Cooldown until there is a new Operator.
        if phases.on_mission(t):
            phases.reach(t, "cooldown")
        else:
            phases.fire(t, "stand_down", "There is no mission to abort.")
        if result:
            operator.say(t, "home" if result.won else "worry")
        cooldown.begin(t, downtime=bool(result))
        if result and result.won:
            cooldown.restock(t)

    def hurt(self, board: Board) -> str:
        return english.listed(f"the {wound.name}" for wound in cooldown.serious_wounds(board))

    def laid_up(self, board: Board) -> int:
        """Recovering takes one action, and from several serious wounds it takes both."""
        return int(len(cooldown.serious_wounds(board)) > 1)

    def suffer(self, t: Turn, attempt: Attempt) -> bool:
        character = current(t, attempt.actor)
        if attempt.stake is Stake.STRIKE:
            _start_counting(t)  # The roll itself marks the strike, as it does on any open track.
        elif attempt.stake in (Stake.WOUND, Stake.HITCH):
            mods.harm(t, attempt)
        elif gear := [mod for mod in character.has(*EQUIPMENT) if mod.name != "headset"]:
            mods.lose(t, character, t.pick([mod for mod in gear if mod.size] or gear))
        else:
            return False
        return True

    def part_with(self, t: Turn, actor: Member, is_meant: Callable[[str], bool]) -> None:
        character = current(t, actor)
        if mod := next((mod for mod in character.has(*EQUIPMENT) if is_meant(mod.name)), None):
            mods.lose(t, character, mod, "parts with")

    def extras(self, board: Board) -> Sequence[Choice]:
        if not (obstacle := director.standing(board)):
            return _between_scenes(board) if director.scenes_left(board) else []
        own = combat.choices(board) or overclocking.choices(board, obstacle)
        noticed = strikes.call_is_noticed(board)
        return [*own, *operator.choices(board, obstacle.tools, noticed=noticed)]


@plugin.command(MISSION, "phase")
def phase_(t: Turn, name: Annotated[str, one_of("phase", lambda _: phases.LOOP)]) -> None:
    """Go to a phase by name. Any but the next one has to be overruled.

    /phase loadout
    """
    before = phases.LOOP[phases.LOOP.index(name) - 1]
    if phase(t) != before or director.under_way(t):
        allowed = " or ".join(phases.CHART.allowed(phase(t)))
        t.refuse(f"The mission does not go straight to {name.title()} from here.", allowed)
        director.hand_over(t)
    if phase(t) != before:
        t.put(phases.Phase(before))
    director.advance(t)


@plugin.hints
def _hints(board: Board) -> list[str]:
    if director.standing(board):
        return ["/call"]
    if packs := kits.choices(board):
        return [f"1-{len(packs)} pack" if packs[1:] else "1 pack", "/take", "/stash"]
    return {"loadout": ["/take", "/stash"], "game_over": ["/operator"]}.get(phase(board), [])


plugin.gives("operator")


@plugin.knows
def _the_operator(board: Board) -> Known:
    voice = operator.on_air(board)
    return Known({"operator": voice.name} if voice else {})
