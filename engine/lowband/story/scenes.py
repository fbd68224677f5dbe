"""The scene: its chart, and the mods that last as long as it does."""

from collections.abc import Iterable
from typing import Annotated

from attrs import evolve, frozen

from lowband.core import wording
from lowband.core.arguments import Mods, Text, one_of
from lowband.core.board import Board
from lowband.core.charts import SAME, Chart, Move
from lowband.core.english import capital, first_sentence
from lowband.core.errors import Refusal
from lowband.core.events import Tone
from lowband.core.game import Attempt, Signed
from lowband.core.names import fold
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.core.wording import Part
from lowband.story.registry import TABLE, plugin
from lowband.story.wordlists import grammar

__all__ = [
    "CHART", "Scene", "add_mod", "bearing", "before_roll", "drop_mod", "end", "fire", "headed",
    "mod_names", "renumber", "reset_for_combat", "resume", "signed", "start",
]  # fmt: skip

CHART = plugin.chart(
    Chart(
        "scene",
        ["between", "open", "combat", "resolved", "montage"],
        [
            Move("set", "between", "open", "/scene"),
            Move("montage", "between", "montage", "/montage"),
            Move("fight", "between open combat resolved montage", "combat"),
            Move("roll", "between open combat resolved", SAME),
            Move("resolve", "open combat", "resolved"),
            Move("end", "open combat resolved montage", "between", "/next, /scene"),
        ],
    )
)


@frozen
class Scene(Record):
    KIND = "scene"

    state: str = "between"
    number: int = 0  # within the mission
    serial: int = 0  # new with every scene and reset, so that a game can tell what is stale
    title: str = ""
    mods: tuple[Signed, ...] = ()
    dealt: tuple[str, ...] = ()  # the director's among them, which bear only where it says


@frozen
class Furthest(Record):
    """The newest scene's number and serial, while an earlier one is being played."""

    KIND = "scene.furthest"

    number: int = 0
    serial: int = 0


def signed(mods: Iterable[Signed]) -> str:
    return " ".join(map(str, mods))


def bearing(board: Board, attempt: Attempt) -> list[Signed]:
    """The scene's mods that count on this roll."""
    scene = board.one(Scene)
    return [mod for mod in scene.mods if mod.name not in scene.dealt or mod.name in attempt.against]


def fire(t: Turn, trigger: str, why_not: str = "") -> Scene:
    state = CHART.fire(t, t.one(Scene).state, trigger, why_not)
    return t.one(Scene) if state == t.one(Scene).state else t.put(evolve(t.one(Scene), state=state))


def before_roll(t: Turn) -> None:
    fire(t, "roll", "A montage has no rolls.")


def end(t: Turn) -> None:
    if t.one(Scene).state != "between":
        fire(t, "end")
    newest = t.get(Furthest) or t.one(Scene)
    t.put(Scene(number=newest.number, serial=_next_serial(t)))
    if isinstance(newest, Furthest):
        t.drop(newest)


def _next_serial(t: Turn) -> int:
    if not (furthest := t.get(Furthest)):
        return t.one(Scene).serial + 1
    t.put(evolve(furthest, serial=furthest.serial + 1))
    return furthest.serial + 1


def resume(t: Turn, earlier: Scene) -> None:
    now = t.get(Furthest) or t.one(Scene)
    t.put(Furthest(now.number, now.serial))
    t.put(earlier)


def renumber(t: Turn) -> None:
    """Scenes count from 1 again, as they do with each mission."""
    t.put(evolve(t.one(Scene), number=0))


def headed(label: str, title: str) -> str:
    """A title's first sentence names the place, and the rest sets the scene."""
    place, setting = first_sentence(capital(title))
    aside = setting and Part.FRAME.of(". ") + Part.ASIDE.of(setting)
    return wording.heading(label, place) + aside


def start(
    t: Turn,
    title: str,
    mods: Iterable[Signed] = (),
    *,
    heading: str = "",
    trigger: str = "set",
    dealt: bool = False,
) -> None:
    """End any scene and begin the next."""
    end(t)
    scene = fire(t, trigger)
    scene = t.put(evolve(scene, number=scene.number + 1, title=title, mods=tuple(mods)))
    if dealt:
        t.put(evolve(scene, dealt=tuple(mod.name for mod in scene.mods)))
    label = f"SCENE {scene.number}{f', {heading.upper()}' if heading else ''}"
    t.emit("scene", headed(label, title), Tone.TITLE, number=scene.number)


def reset_for_combat(t: Turn, cause: str) -> None:
    """The same scene with everything changed: its mods go, and its number stays."""
    scene = fire(t, "fight")
    t.put(evolve(scene, serial=_next_serial(t), title=cause, mods=()))
    t.emit("scene", headed("COMBAT", cause), Tone.TITLE, number=scene.number, resumed=True)


def add_mod(t: Turn, mod: Signed, *, dealt: bool = False, quietly: bool = False) -> None:
    scene = t.one(Scene)
    t.put(evolve(scene, mods=(*scene.mods, mod), dealt=(*scene.dealt, *[mod.name] * dealt)))
    if not quietly:
        t.emit(
            "mod",
            f"Scene mod: {signed([mod])}, until the scene ends.",
            Tone.CHANGE,
            mod=mod.name,
            helps=mod.helps,
        )


def mod_names(board: Board) -> list[str]:
    return [mod.name for mod in board.one(Scene).mods]


def drop_mod(t: Turn, name: str) -> None:
    mods = list(t.one(Scene).mods)
    gone = mods.pop([fold(mod.name) for mod in mods].index(fold(name)))
    t.put(evolve(t.one(Scene), mods=tuple(mods)))
    t.emit("mod", f"Scene mod gone: {signed([gone])}.", Tone.CHANGE, mod=gone.name, gone=True)


@plugin.command(TABLE)
def scene(t: Turn, title: Text = "", *, mods: Mods) -> None:
    """Set a scene of your own, with any mods that apply to every roll in it.

    /scene The roof, in a gale -wind
    """
    if fold(title) in grammar("ending") and not mods:
        if t.one(Scene).state == "between":
            raise Refusal("There is no scene to end. /scene TITLE sets one.")
        end(t)
        t.emit("scene_end", "The scene is over.", Tone.CHANGE, number=t.one(Scene).number)
        return
    start(t, title, mods)
    if mods:
        t.emit("mod", f"Scene mods: {signed(mods)}.", Tone.CHANGE, mods=[mod.name for mod in mods])


@plugin.command(TABLE)
def scene_add(t: Turn, *, mods: Mods) -> None:
    """Add mods to the scene. They go when it ends.

    /scene add -smoke +panicked-crowd
    """
    for mod in mods:
        add_mod(t, mod)
    if not mods:
        t.show(f"Scene mods: {signed(t.one(Scene).mods) or 'none'}. Add one: /scene add -smoke")


@plugin.command(TABLE)
def scene_drop(t: Turn, mod: Annotated[str, one_of("scene mod", mod_names)]) -> None:
    """Take a mod off the scene.

    /scene drop smoke
    """
    drop_mod(t, mod)


@plugin.command(TABLE)
def montage(t: Turn, what_happens: Text = "") -> None:
    """A low-stakes scene that is told and not rolled.

    /montage A week of soldering and instant noodles
    """
    start(t, what_happens, heading="montage", trigger="montage")
