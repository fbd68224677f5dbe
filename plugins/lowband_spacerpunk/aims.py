"""Before any roll: what it is aimed at, and what makes it easier or harder."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from lowband import Attempt, Board, Signed, checks, director, names, scenes
from lowband_spacerpunk import sheet, ship, swaps
from lowband_spacerpunk.characters import Character, Role, aboard, current
from lowband_spacerpunk.sheet import Obstacle, Sort
from lowband_spacerpunk.traits import Result

FREE = "free"  # the stat of an action outside any role
# An option that no player can type: the director will land this attempt's stake if it is lost.
DIRECTED = "_directed"
SIDESTEP = Signed("sidestep", True)


@frozen
class Aim:
    who: Character
    target: Obstacle | None
    then: Obstacle | None  # for the second of two results
    in_scene: bool  # against the director's obstacle
    steps: tuple[Signed, ...]
    benched: bool  # hurt or held, which in the director's scenes rules out their role

    @property
    def net(self) -> int:
        """Two steps would rule a Resolve out, and the director offers no way that is hopeless."""
        return max(-1, checks.net(self.steps)) if self.in_scene else checks.net(self.steps)

    def data(self, rolled: Iterable[Result]) -> dict[str, Any]:
        """What a `check` event says of any roll."""
        results, obstacle = list(map(str, rolled)), self.target and self.target.name
        return {"results": results, "actor": self.who.name, "obstacle": obstacle}


def _target(board: Board, attempt: Attempt) -> Obstacle | None:
    if against := attempt.options.get("against"):
        return sheet.named(board, against)
    if checks.is_aside(attempt):
        return None
    if director.standing(board):
        return sheet.first(board, Sort.SCENE)
    return sheet.mentioned(board, attempt.goal)


def fit(board: Board) -> list[Character]:
    laid_low = {obstacle.on for obstacle in board.all(Obstacle)}
    return [character for character in aboard(board) if character.id not in laid_low]


def known_mods(board: Board) -> list[str]:
    return [*ship.details(board), *(c.speciality for c in aboard(board) if c.speciality)]


def _typed(board: Board, mod: Signed) -> Signed:
    name = names.find(mod.name, known_mods(board))
    return Signed(name or f"{mod.name}(one-off)", mod.helps)


def _of_the_scene(board: Board, attempt: Attempt, expert: bool) -> list[Signed]:
    """An obstacle's first mod is a step between the ways that meet it and those that do not.

    In your role or in a fight, meeting it is the book's own roll. Otherwise sidestepping it is.
    """
    challenge, mods = director.standing(board), scenes.bearing(board, attempt)
    if not (challenge and challenge.mods and expert) or attempt.as_typed:
        return mods
    others = [mod for mod in mods if mod.name != challenge.mods[0]]
    # An idea sidesteps only as a listed way does, in the same role.
    listed = (way.against for way in challenge.approaches if way.stat == attempt.stat)
    round_it = any(against is not None and challenge.mods[0] not in against for against in listed)
    return [SIDESTEP, *mods] if round_it and others == mods else others


def aim_of(board: Board, attempt: Attempt) -> Aim:
    staged = bool(director.standing(board))
    in_scene = staged and not checks.is_aside(attempt) and "against" not in attempt.options
    who, rising = current(board, attempt.actor), swaps.meant_for(board, attempt)
    rising = rising if rising and rising.id == who.id else None
    benched = bool(in_scene and not rising and sheet.laid_low(board, who))
    fighting = attempt.stat not in (FREE, *Role)
    expert = in_scene and (fighting or (attempt.stat == who.role and not benched))
    scene_mods = _of_the_scene(board, attempt, expert)
    named = {names.fold(mod.name) for mod in scene_mods}
    typed = [_typed(board, mod) for mod in attempt.mods if names.fold(mod.name) not in named]
    at_hand = [*ship.details(board), *(c.speciality for c in fit(board))] if attempt.helps else []
    helping = [Signed(name, True) for name in attempt.helps if name in at_hand][:1]
    then = attempt.options.get("then")
    return Aim(
        rising or who,
        _target(board, attempt),
        sheet.named(board, then) if then else None,
        in_scene,
        (*dict.fromkeys([*helping, *typed]), *scene_mods, *attempt.steps),
        benched,
    )
