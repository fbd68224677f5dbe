"""Moving on: from the briefing through the scenes to the end of the play session."""

from collections.abc import Sequence

from attrs import evolve

from lowband import (
    MISSION,
    Attempt,
    Board,
    Direction,
    Event,
    Luck,
    Member,
    Stake,
    Turn,
    cast,
    crew,
    director,
    english,
    payloads,
    roster,
)
from lowband_synthwave import (
    beats,
    builds,
    combos,
    foes,
    moves,
    opposition,
    rhythm,
    rolls,
    showdown,
)
from lowband_synthwave.heroes import HEARTS, Session, current, hurt, in_play, on_their_feet
from lowband_synthwave.registry import WORDS, plugin

SOLO_CREW = 3
VETERAN = 7  # the level at which a simulated crew retires


def _first_ever(board: Board) -> bool:
    return not any(figure.faced for figure in board.all(cast.Figure))


@plugin.part
class SynthWaveDirection(Direction):
    pressure = "rhythm"
    patience = 3
    way_lines = 3
    own_lines = 4
    last_stand = True
    time = 5
    labels = WORDS["labels"]
    phases = WORDS["phases"]
    tallied = (Stake.WOUND,)  # A lost heart counts once, and only if it is still lost.
    take_on = staticmethod(opposition.take_on)
    extras = staticmethod(moves.choices)

    def muster(self, t: Turn) -> None:
        rhythm.end(t, "fade")
        showdown.break_off(t, foes.facing(t))
        showdown.tidy(t)
        first = crew.in_spotlight(t)
        wanted = 1 if t.settings.gm or director.under_way(t) else SOLO_CREW
        for _ in range(wanted * t.settings.director - len(in_play(t))):
            roster.casting(t).ready_made(t, "", {})
            crew.spotlight(t, first or in_play(t)[0])

    def phase(self, board: Board) -> str:
        if foes.facing(board):
            return "showdown"
        return super().phase(board) if board.settings.director else "scene"

    def set_out(self, t: Turn) -> None:
        beats.roll_call(t)
        if _first_ever(t):
            t.hint(WORDS["how_to_play"])

    def scene_set(self, t: Turn, obstacle: director.Challenge) -> None:
        showdown.break_off(t, foes.facing(t))
        opposition.bill(t, obstacle)

    def prices(self, t: Turn) -> Sequence[str]:
        bruised = [hero.name for hero in hurt(t)]
        return [f"a good deal of ice for {english.listed(bruised)}"] if bruised else []

    def volunteer(self, board: Board, attempt: Attempt) -> Member:
        heroes = on_their_feet(board) or [current(board, attempt.actor)]
        return rolls.best(board, (evolve(attempt, actor=hero) for hero in heroes)).actor

    def suffer(self, t: Turn, attempt: Attempt) -> bool:
        if attempt.stake is Stake.WOUND:
            return showdown.knock(t, current(t, attempt.actor), attempt.harm)
        return attempt.stake is Stake.STRIKE and opposition.gain_ground(t)

    def aside(self, board: Board, obstacle: director.Challenge) -> str:
        """The foe, and who is hurt."""
        foe, hearts = foes.directed(board), hurt(board) and showdown.hearts_line(hurt(board))
        return f"{foe.headline}  {hearts or ''}".rstrip() if foe else ""


@plugin.after
def _square_up(t: Turn) -> None:
    showdown.tidy(t)
    opposition.rally(t)


@plugin.on("briefing")
def _meet_the_dj(t: Turn, event: Event) -> None:
    """With the first briefing, since the missions call the DJ by name alone."""
    if t.settings.director and _first_ever(t) and not t.before.get(director.Briefing):
        director.tell(t, "voice.dj")


def _end_session(t: Turn) -> None:
    rhythm.end(t, "fade")
    showdown.break_off(t, [foe for foe in foes.facing(t) if not foe.directed])
    heroes = in_play(t)
    for hero in heroes:
        t.put(evolve(hero, beats=0, hearts=HEARTS))
    t.put(Session())
    changes = {
        "Beats": [f"{hero.name} {hero.beats} -> 0" for hero in heroes if hero.beats],
        "Hearts": [f"{h.name} {h.hearts} -> {HEARTS}" for h in heroes if h.hearts < HEARTS],
    }
    told = (f" {what}: {', '.join(each)}." for what, each in changes.items() if each)
    t.change("session", f"The play session ends.{''.join(told)}", beats=0, hearts=HEARTS)


@plugin.on("home")
def _a_session_ends_with_its_mission(t: Turn, event: Event) -> None:
    _end_session(t)
    if (result := event.payload(payloads.Home)["result"]) and director.Result(result).won:
        builds.count_win(t)


@plugin.command(MISSION)
def session_end(t: Turn) -> None:
    """End the play session: Beats go, hearts come back, and everyone gets a new introduction.

    The director does this after each mission. Closing Lowband never does.
    /session end
    """
    if director.under_way(t):
        t.refuse("The play session ends with the mission.", "/next")
    _end_session(t)


@plugin.hints
def _hints(board: Board) -> list[str]:
    heroes, fighting = in_play(board), bool(foes.facing(board))
    offered = {
        "/level up": builds.due(board) and not fighting,
        "/learn": any(map(combos.to_choose, heroes)),
        "/intro": beats.unintroduced(board) and not fighting and not director.under_way(board),
        "/act": heroes and not board.settings.director,
        "/foe add": heroes and not board.settings.director and not fighting,
        "/combos": heroes,
        "/beat": fighting and beats.may_role_play(board),
        "/foes": fighting,
    }
    return [hint for hint, now in offered.items() if now]


@plugin.simulates
def _player(board: Board, luck: Luck) -> str | None:
    """Sometimes hams it up or calls the sidekick in. Takes power-ups, and levels when due."""
    if foe := foes.directed(board):
        if foe.boss and rhythm.may_jam(board) and luck() < 0.5:
            return "/jam"
        short = [hero for hero in on_their_feet(board) if hero.beats < hero.most_beats]
        hero = min(short, key=lambda hero: hero.beats, default=None)
        if hero and beats.may_role_play(board) and luck() < (0.15 if hero.beats else 0.5):
            return f"/beat {hero.name} strikes a pose."
    elif director.under_way(board):
        return next((choice.line for choice in moves.choices(board)), None)
    elif not director.briefed(board):
        retiring = (f'/pc retire "{hero.name}"' for hero in in_play(board) if hero.level >= VETERAN)
        return "/level up" if builds.due(board) else next(retiring, None)
    return None
