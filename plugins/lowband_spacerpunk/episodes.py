"""An episode, from its cold open to its credits."""

from collections.abc import Sequence

from attrs import evolve, frozen

from lowband import (
    MISSION,
    Attempt,
    Board,
    Chart,
    Direction,
    Guard,
    Known,
    Member,
    Meter,
    Move,
    Outcome,
    Record,
    Signed,
    Stake,
    Tone,
    Turn,
    crew,
    director,
    english,
    scenes,
    wording,
)
from lowband_spacerpunk import (
    aims,
    breather,
    chase,
    creation,
    directed,
    plots,
    results,
    sheet,
    ship,
    swaps,
)
from lowband_spacerpunk.characters import Role, aboard
from lowband_spacerpunk.registry import WORDS, plugin
from lowband_spacerpunk.sheet import Sort

DESPERATE = 2  # failures at one obstacle, after which every way is a step easier
_PLAYED_OUT = Guard(
    "no scenes to play",
    lambda board: not director.under_way(board),
    "The director has scenes still to play.",
)
CHART = plugin.chart(
    Chart.of(
        "episode",
        Move("open", "aboard", "opening", "/episode"),
        Move("set_out", "opening", "episode", "/next"),
        Move("turn_down", "opening", "aboard", "/abort"),
        Move("roll_credits", "episode", "aboard", "/episode end", (_PLAYED_OUT,)),
    )
)


@frozen
class Episode(Record):
    KIND = "spacerpunk.episode"

    state: str = "aboard"
    number: int = 0
    troubles: tuple[tuple[Sort, str], ...] = ()  # from the cold open, until the crew sets out


def _cold_open(t: Turn) -> None:
    episode = CHART.move(t, t.one(Episode), "open", "An episode is under way.")
    troubles = plots.cold_open(t, f"EPISODE {episode.number + 1}")
    t.put(evolve(episode, number=episode.number + 1, troubles=tuple(troubles)))


def _left_over(board: Board) -> list[sheet.Obstacle]:
    return [obstacle for obstacle in sheet.everything(board) if obstacle.passing]


@plugin.part
class SpacerpunkDirection(Direction):
    pressure = "chase"
    patience = 4
    way_lines = 3
    time = 14
    labels = WORDS["labels"]
    tallied = (Stake.WOUND, Stake.GEAR, Stake.HITCH)  # They count only if never mended.
    scene_set = staticmethod(directed.write_it_up)
    take_on = staticmethod(directed.take_on)
    suffer = staticmethod(directed.suffer)
    extras = staticmethod(breather.choices)

    def muster(self, t: Turn) -> None:
        swaps.lapse(t)  # before the new scene's odds are shown
        if t.settings.director:
            ship.fit_out(t)
            if not crew.names(t):
                creation.ready_crew(t)

    def holds(self, board: Board) -> bool:
        by_hand = board.one(Episode).state == "episode" and not director.under_way(board)
        return by_hand or not board.settings.director

    def play_on(self, t: Turn) -> None:
        if t.settings.director:
            director.wrap_up(t)  # A person was running it, and has handed back.
        else:
            super().play_on(t)

    def open(self, t: Turn) -> None:
        if CHART.can(t.one(Episode).state, "open"):
            _cold_open(t)

    def leave_home(self, t: Turn) -> None:
        self.open(t)  # A gig can be drawn by hand.

    def set_out(self, t: Turn) -> None:
        episode = CHART.move(t, t.one(Episode), "set_out")
        t.put(evolve(episode, troubles=()))
        for sort, name in episode.troubles if director.under_way(t) else ():
            results.add_complication(t, sort, name)
        if episode.number == 1 and director.under_way(t):
            t.hint(WORDS["how_to_play"])

    def before_scene(self, t: Turn, beat: director.Beat) -> None:
        directed.cross_off(t)  # or the new scene's odds would be listed against the old obstacle
        chase.move_on(t)

    def call_off(self, t: Turn) -> None:
        director.wrap_up(t)

    def prices(self, t: Turn) -> Sequence[str]:
        """The director has its own word for a lost ally."""
        return [each.spoken_of for each in _left_over(t) if each.sort is not Sort.RIFT]

    def home(self, t: Turn, result: director.Result | None) -> None:
        """What the episode left on the sheet is over by the next, except for injuries."""
        if CHART.can(t.one(Episode).state, "turn_down"):
            CHART.move(t, t.one(Episode), "turn_down", troubles=())
            return
        CHART.move(t, t.one(Episode), "roll_credits", "No episode is under way.")
        for obstacle in _left_over(t):
            if not (result and obstacle.sort is Sort.INJURY):
                sheet.leave(t, obstacle)
        chase.move_on(t)
        if result and result.won:
            plots.reward(t)
        tag = director.scope(t).line("story.cooldown") if result else ""
        t.emit("narration", wording.heading(director.label(t, "downtime"), "", tag), Tone.TITLE)

    def hurt(self, board: Board) -> str:
        return english.listed(each.name for each in _left_over(board))

    def recover(self, t: Turn) -> None:
        for injury in _left_over(t):
            sheet.resolve(t, injury)

    def situation(self, board: Board) -> str:
        """The sheet, when no approaches are on offer to show it."""
        return "" if director.standing(board) else sheet.in_a_line(board)

    def settled(
        self, t: Turn, attempt: Attempt, outcome: Outcome, obstacle: director.Challenge
    ) -> None:
        if (still := director.standing(t)) and still.failures == DESPERATE:
            scenes.add_mod(t, Signed("desperation", True), dealt=True)
        swaps.offer(t)

    def volunteer(self, board: Board, attempt: Attempt) -> Member:
        """Whoever has the role. Without one, it falls to a stand-in as a free action."""
        if rising := swaps.meant_for(board, attempt):
            return rising
        able = aims.fit(board) if director.standing(board) else aboard(board)
        holders = [character for character in able if character.role == attempt.stat]
        if attempt.actor in holders or attempt.stat not in list(Role):
            return attempt.actor
        return holders[0] if holders else breather.stand_in(board)

    def aside(self, board: Board, obstacle: director.Challenge) -> str:
        return sheet.in_a_line(board, room=60) if sheet.first(board, Sort.SCENE) else ""


plugin.gives("ship", "authority")


@plugin.knows
def _the_ship(board: Board) -> Known:
    return Known({"ship": board.one(ship.Ship).called, "authority": board.one(ship.Authority).name})


@plugin.command(MISSION, rolls=True)
def episode(t: Turn) -> None:
    """Open an episode with the three plot oracles. In solo play, /next does this for you.

    /episode
    /episode dice=4,2,3
    """
    if not CHART.can(t.one(Episode).state, "open"):
        t.refuse("An episode is under way.", "/next, /abort or /episode end")
        director.wrap_up(t)
    if t.settings.director:
        director.advance(t)
    else:  # A GM has no gig to accept first.
        scenes.end(t)
        _cold_open(t)
        director.set_out(t)
        director.direction(t).set_out(t)


@plugin.command(MISSION)
def episode_end(t: Turn) -> None:
    """Roll the credits on an episode that a person is running.

    /episode end
    """
    if not _PLAYED_OUT(t):
        t.refuse(_PLAYED_OUT.otherwise, "/next or /abort")
    director.wrap_up(t)


@plugin.meters
def _meter(board: Board) -> dict[str, Meter]:
    now = board.one(Episode)
    shown = "Aboard" if now.state == "aboard" else f"Episode {now.number}"
    return {"phase": CHART.meter(now.state, shown, "phase")}


@plugin.hints
def _hints(board: Board) -> list[str]:
    if director.standing(board):
        return ["/act", "/swap", "/obstacles"]
    if not crew.names(board):
        return ["/pc add", "/next"]
    if sheet.everything(board):
        return ["/next", "/act", "/obstacles"]
    if board.settings.director:
        return ["/next", "/sheet"]
    return ["/obstacle add", "/episode", "/next"]
