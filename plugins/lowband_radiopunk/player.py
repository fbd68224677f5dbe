"""A simulated player."""

from lowband import Board, Luck, director
from lowband_radiopunk import heat, kits, operator, phases, strikes
from lowband_radiopunk.characters import Kind, lead
from lowband_radiopunk.registry import plugin

VETERAN = 15  # reputations, at which a simulated character retires
# The clean chance from which a call is not worth 1 Heat, or 2. Once the win has a price, any is.
CONTENT = {1: 0.8, 2: 0.7}


def _at_an_obstacle(board: Board, obstacle: director.Challenge, luck: Luck) -> str | None:
    """Fights back, overclocks or calls for help, but gives up a clean win only after a failure."""
    offered = {choice.kind: choice for choice in board.rules.choices(board)}
    best = max(odds.success for odds in director.offers(board).values())
    if (attack := offered.get("attack")) and (attack.success or 0) > best - 0.15 and luck() < 0.7:
        return attack.line
    if (overclock := offered.get("overclock")) and luck() < 0.5:
        return overclock.line
    if not (call := operator.cheapest(board, obstacle.tools)):
        return None
    tool, points = call
    content = 1 if director.priced(board) else CONTENT[points]
    worth_it = best < (CONTENT[2] if strikes.call_is_noticed(board) else content)
    dear = operator.spoils(board, points) and not obstacle.failures
    return f"/call {tool}" if worth_it and not dear else None


def _between_scenes(board: Board) -> str | None:
    """Once the win has a price, has a wound treated or staves off the last strike."""
    offered = {choice.line for choice in board.rules.choices(board)}
    track = board.one(strikes.Strikes)
    wanted = ["/call medevac", *["/call false-false-alarm"] * (track.size - track.marked == 1)]
    return next((line for line in wanted if line in offered and director.priced(board)), None)


@plugin.simulates
def _next_line(board: Board, luck: Luck) -> str | None:
    actor, level, obstacle = lead(board), heat.level(board), director.standing(board)
    if actor and obstacle and (line := _at_an_obstacle(board, obstacle, luck)):
        return line
    if not obstacle and (line := _between_scenes(board)):
        return line
    if packs := kits.choices(board):
        return luck.pick(packs).line
    may_leave = director.scenes_left(board) and phases.can(board, "abort")
    if level == heat.MAX - 1 and may_leave and luck() < 0.05:
        return "/abort"
    if actor and phases.phase(board) == "cooldown":
        if len(actor.has(Kind.REPUTATION)) >= VETERAN:
            return f'/pc retire "{actor.name}"'
        gear = [mod for mod in actor.own_gear if mod.size]
        if gear and (hitches := actor.has(Kind.HITCH)):
            return f'/hitch pay {hitches[0].name} with="{gear[-1].name}"'
    return None
