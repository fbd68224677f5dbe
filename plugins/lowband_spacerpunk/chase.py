"""The Authority's chase: an obstacle that stays on the sheet until it is lost or catches up."""

from attrs import evolve, frozen

from lowband import SAME, Board, Chart, Guard, Meter, Move, Record, Turn, director, english
from lowband_spacerpunk import sheet
from lowband_spacerpunk.registry import SHEET, plugin
from lowband_spacerpunk.sheet import Obstacle, Sort
from lowband_spacerpunk.ship import Authority

CAUGHT_AT = 5
_BEHIND = Guard("steps to spare", lambda board: board.one(Chase).near < CAUGHT_AT - 1)
CHART = plugin.chart(
    Chart.of(
        "chase",
        Move("give_chase", "clear", "chased", "/chase"),
        Move("close_in", "chased", SAME, "/chase", (_BEHIND,)),
        Move("catch_up", "chased", "caught", "/chase"),
        Move("get_away", "chased caught", "clear", "/act chase"),
    )
)


@frozen
class Chase(Record):
    KIND = "spacerpunk.chase"

    state: str = "clear"
    near: int = 0


def _authority(board: Board) -> str:
    return english.capital(board.one(Authority).name)


def draw_closer(t: Turn) -> None:
    old = t.one(Chase)
    if old.state == "caught":
        t.change("chase", f"{_authority(t)} is already on top of you.", near=old.near)
    elif (trigger := CHART.chosen(t, old.state, "/chase")) == "catch_up":
        catch_up(t)
    else:
        told = "is on your trail" if trigger == "give_chase" else "draws closer"
        _move(t, trigger, old.near + 1, told)
        if not sheet.first(t, Sort.CHASE):
            sheet.write(t, Obstacle("the chase", Sort.CHASE), quietly=True)


def _move(t: Turn, trigger: str, near: int, told: str) -> None:
    old = t.one(Chase)
    new = CHART.move(t, old, trigger, near=near)
    text = f"{_authority(t)} {told}. Chase {old.near} -> {near} of {CAUGHT_AT}."
    t.change("chase", text, near=near, caught=new.state == "caught")


def catch_up(t: Turn) -> None:
    if not CHART.can(t.one(Chase).state, "catch_up"):
        return
    _move(t, "catch_up", CAUGHT_AT, "has caught up with you")
    obstacle = sheet.first(t, Sort.CHASE)
    if obstacle and director.under_way(t):
        sheet.leave(t, obstacle)  # The director's next scene takes its place.
        director.ambush(t)
    elif obstacle:
        t.put(evolve(obstacle, note="They have caught up. Resolve this to get away."))


def move_on(t: Turn) -> None:
    """Once the director has had its scene of it, being caught is over."""
    if t.one(Chase).state == "caught" and not sheet.first(t, Sort.CHASE):
        CHART.move(t, t.one(Chase), "get_away", near=0)


def lose_them(t: Turn) -> None:
    _move(t, "get_away", 0, "has lost you")


@plugin.command(SHEET)
def chase(t: Turn) -> None:
    """Put the Authority's chase on the sheet, or bring it a step closer.

    It catches up at 5 steps, on a Backfire against it, or when a roll against it brings a capture.
    /chase
    """
    if t.one(Chase).state == "caught":
        t.refuse(f"{_authority(t)} has caught up already.", "getting away, with /act or /next")
    draw_closer(t)


@plugin.meters
def _meter(board: Board) -> dict[str, Meter]:
    now = board.one(Chase)
    shown = {"chased": f"Chase {now.near}/{CAUGHT_AT}", "caught": "Caught"}.get(now.state, "")
    return {"chase": Meter(now.near, CAUGHT_AT, now.state, shown, kind="pressure")}
