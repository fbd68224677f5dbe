"""A campaign's own settings: who rolls, who directs, and what is never drawn."""

from typing import Annotated

from attrs import evolve

from lowband.core.arguments import Text, one_of, yes_or_no
from lowband.core.english import listed
from lowband.core.errors import Refusal
from lowband.core.events import Tone
from lowband.core.names import match
from lowband.core.turn import Turn
from lowband.story.registry import ORACLE, TABLE, UNLISTED, plugin
from lowband.story.wordlists import content_tags
from lowband.tables.rows import shelf_of

__all__: list[str] = []


@plugin.command(TABLE)
def set_dice(
    t: Turn, who: Annotated[str, one_of("way to roll", lambda _: ["ask", "auto"])]
) -> None:
    """Roll your own dice: `ask` makes Lowband ask for every roll, `auto` stops it.

    /set dice ask
    """
    t.put(evolve(t.settings, ask_dice=who == "ask"))
    text = "Lowband will ask for your dice." if who == "ask" else "Lowband will roll the dice."
    t.emit("setting", text, Tone.CHANGE, setting="dice", new=who)


@plugin.command(TABLE)
def set_director(t: Turn, on: Annotated[str, one_of("setting", lambda _: ["on", "off"])]) -> None:
    """Let the director run missions, from the next briefing, or stop it now.

    /set director on
    """
    t.put(evolve(t.settings, director=yes_or_no(on)))
    text = "The director runs the next briefing." if on == "on" else "The director is off."
    t.emit("setting", text, Tone.CHANGE, setting="director", new=on)


@plugin.command(ORACLE)
def veil(t: Turn, tags: Text = "") -> None:
    """Lines and veils: never draw rows with these content tags. Alone, it lists the tags.

    /veil children animals
    """
    if not tags:
        offered = ", ".join(content_tags())
        t.show(f"Ruled out: {listed(t.settings.veiled) or 'nothing'}.\nTags: {offered}.")
        return
    known = _tags_in_use(t)
    named = [match(tag, known, "content tag") for tag in tags.replace(",", " ").split()]
    t.put(evolve(t.settings, veiled=tuple(sorted({*t.settings.veiled, *named}))))
    t.emit(
        "setting",
        f"Never drawn from now on: {listed(named)}.",
        Tone.CHANGE,
        setting="veil",
        new=named,
    )


def _tags_in_use(t: Turn) -> list[str]:
    tags = set(content_tags())
    shelf_of(t.rules).refresh(t)
    for id in shelf_of(t.rules).ids():
        try:
            table = shelf_of(t.rules).get(id)
        except Refusal:
            continue  # A broken table is never drawn from.
        tags.update(tag for row in (table.rows if table else ()) for tag in row.tags)
    return sorted(tags)


@plugin.command(ORACLE)
def unveil(t: Turn, tag: Annotated[str, one_of("veil", lambda b: b.settings.veiled)]) -> None:
    """Allow a content tag again.

    /unveil animals
    """
    t.put(evolve(t.settings, veiled=tuple(other for other in t.settings.veiled if other != tag)))
    t.emit(
        "setting", f"Rows tagged {tag} can come up again.", Tone.CHANGE, setting="unveil", new=[tag]
    )


@plugin.command(UNLISTED, "strike-rows")
def strike_rows(t: Turn, keys: Text) -> None:
    """The half of /x that is a turn of the game."""
    t.put(evolve(t.settings, struck=(*t.settings.struck, *keys.split())))
    t.emit(
        "setting",
        "Struck. It will not come up again.",
        Tone.HINT,
        setting="struck",
        new=keys.split(),
    )
