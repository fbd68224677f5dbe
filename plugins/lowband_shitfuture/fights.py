"""Where a fight stands: its chart, whose turn it is, and who is still in it."""

from attrs import frozen

from lowband import Board, Chart, Guard, Meter, Move, Record, Signed, Turn, director, english
from lowband_shitfuture import foes, skills
from lowband_shitfuture.characters import Character, living
from lowband_shitfuture.foes import Foe, Sort
from lowband_shitfuture.registry import plugin

# Effects on a character, counted in rounds.
RELOADING, FIREWALL, VANISHED = "reloading", "firewall", "vanished"
TWO_PLACES, DAZED, OPENING = "two places", "dazed", "opening"


@frozen
class Fight(Record):
    KIND = "shitfuture.fight"
    IDS = {"acted": "crew"}

    state: str = "calm"
    first: str = ""  # the state in which each round begins
    round: int = 0
    acted: tuple[str, ...] = ()  # the ids of those who have had this turn
    strength: int = 0  # the Health that the foes began with, between them
    approach: int | None = None  # at the obstacle that these foes guard; 0 for one's own idea
    parleyed: bool = False
    bolted: bool = False  # solo, one try at running has failed
    place: str = ""  # this and the mods are the scene's, which go on if the obstacle does
    mods: tuple[Signed, ...] = ()
    against: tuple[str, ...] = ()  # those who began it


@frozen
class Survivors(Record):
    """What is left of the obstacle's foes, after a fight that did not get the crew past."""

    KIND = "shitfuture.survivors"

    obstacle: str = ""  # its text, for the log
    foes: tuple[Foe, ...] = ()


def guards(board: Board) -> list[Foe]:
    """The obstacle's foes. A machine that can be hacked, and has none, has one in the Datagrid."""
    if not (obstacle := director.standing(board)):
        return []
    if obstacle.failures and (left := board.get(Survivors)):
        return list(left.foes)
    machine = any(thing.kind == "machine" for thing in obstacle.things[:1])
    wired = machine and any(way.stat in skills.DIGITALISM for way in obstacle.approaches)
    watch = "black ice" if obstacle.beat is director.Beat.HEART else "watchdog daemon"
    return [foes.stock(name) for name in obstacle.foes or [watch] * wired]


def opponents(board: Board) -> list[Foe]:
    """The guards that the crew can fight. It takes Hack to reach those in the Datagrid."""
    hacker = any(c.online and c.value("hack") for c in living(board))
    return [foe for foe in guards(board) if hacker or not foe.digital]


def raging(board: Board) -> bool:
    return board.one(Fight).state != "calm"


def hostile(board: Board) -> list[Foe]:
    return [foe for foe in board.all(Foe) if not foe.controlled]


def waiting(board: Board) -> list[Character]:
    """Those of the crew who have yet to act this turn."""
    fight = board.one(Fight)
    crew = living(board) if fight.state == "crew_turn" else []
    return [c for c in crew if fight.acted.count(c.id) < 1 + (TWO_PLACES in c.effects)]


def idle_foes(board: Board) -> list[Foe]:
    return [foe for foe in hostile(board) if foe.id not in board.one(Fight).acted]


def victims(board: Board, foe: Foe) -> list[Character]:
    return [character for character in living(board) if character.online or not foe.digital]


def _broken(board: Board) -> bool:
    left = board.all(Foe)
    mortal = all(foe.sort in (Sort.PERSON, Sort.BEAST) for foe in left)
    return mortal and 2 * sum(foe.left for foe in left) < board.one(Fight).strength


_DOWN = Guard("crew down", lambda board: not living(board))
_COUNTED = Guard("foes not on paper", lambda board: board.one(Fight).strength)
_BEATEN = Guard("no foe left", lambda board: not board.all(Foe))
_SOLO = Guard("solo", lambda board: not board.settings.gm)  # A GM's foes fight on when hopeless.
_HELD = Guard("all hacked", lambda board: not hostile(board))
_BROKEN = Guard("over half lost", _broken)
_OFFLINE = Guard("nobody online", lambda board: not any(victims(board, f) for f in hostile(board)))
_ACTED = Guard("all have acted", lambda board: not waiting(board))
# A GM plays the foes one by one, and passes for any that are only on paper.
_PLAYED = Guard("solo, or all have acted", lambda b: _SOLO(b) or (b.all(Foe) and not idle_foes(b)))
_BOLTED = Guard("failed once", lambda board: board.one(Fight).bolted)
_ON = "crew_turn foes_turn"
CHART = plugin.chart(
    Chart.of(
        "fight",
        Move("crew_first", "calm", "crew_turn", "/fight"),
        Move("foes_first", "calm", "foes_turn", "/fight"),
        Move("fall", _ON, "calm", "", (_DOWN,)),
        Move("win", _ON, "calm", "", (_COUNTED, _BEATEN)),
        Move("take_over", _ON, "calm", "", (_COUNTED, _SOLO, _HELD)),
        Move("rout", _ON, "calm", "", (_COUNTED, _SOLO, _BROKEN)),
        Move("shut_out", _ON, "calm", "", (_COUNTED, _SOLO, _OFFLINE)),
        Move("hand_over", "crew_turn", "foes_turn", "", (_ACTED,)),
        Move("hand_back", "foes_turn", "crew_turn", "", (_PLAYED,)),
        Move("hand_over", "crew_turn", "foes_turn", "/pass"),
        Move("hand_back", "foes_turn", "crew_turn", "/pass"),
        Move("talk_down", _ON, "calm", "/parley"),
        Move("go_under", _ON, "calm", "/power"),
        Move("escape", _ON, "calm", "/flee"),
        Move("scramble", _ON, "calm", "/flee", (_BOLTED,)),
        Move("call_off", _ON, "calm", "/fight end"),
    )
)


def due(board: Board) -> str:
    """The ending or the change of sides that the fight has come to by itself, if any."""
    return CHART.due(board, board.one(Fight).state)


@plugin.meters
def _meters(board: Board) -> dict[str, Meter]:
    if not ((up := [c.name for c in waiting(board)]) and living(board)[1:]):
        return {}
    text = f"To act: {', '.join(up)}"
    return {"round": Meter(len(up), len(living(board)), str(board.one(Fight).round), text, "actor")}


def must_be_up(t: Turn, character: Character) -> None:
    up = [c.name for c in waiting(t)]
    if t.one(Fight).state == "foes_turn":
        t.refuse("It is the foes' turn.", "/foe attack, /defend or /pass")
    elif raging(t) and character.name not in up:
        allowed = f"{english.listed(f'as={name}' for name in up)}, or /pass"
        t.refuse(f"{character.name} has acted, and each gets one action a turn.", allowed)
