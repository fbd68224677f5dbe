"""Changing a briefing before the crew sets out: another job, another part or your own words."""

from enum import StrEnum

from attrs import evolve

from lowband.core.arguments import Text
from lowband.core.english import sentence
from lowband.core.errors import Refusal
from lowband.core.events import Event, Tone
from lowband.core.names import fold, new_name
from lowband.core.turn import Turn
from lowband.director.briefing import adopt, announce, brief, discard, draw, parts, scheme_scope
from lowband.director.records import Briefing, Cued, Mission, Outline, Plot
from lowband.story import cast, secrets
from lowband.story.cast import Figure, Sort, Stance
from lowband.story.registry import MISSION, plugin
from lowband.story.wordlists import grammar
from lowband.tables.templates import literal

__all__ = ["Part", "reroll_part", "throw_out"]


class Part(StrEnum):
    PRIZE = "prize"
    PLACE = "place"
    OPPONENT = "opponent"
    DEADLINE = "deadline"
    RISK = "risk"
    STATEMENT = "statement"


def _screen(t: Turn) -> None:
    """A briefing that a GM draws is theirs, until they show it."""
    if not (t.settings.director or t.get(Briefing) or t.get(Outline)):
        t.screen()


def _before_setting_out(t: Turn) -> None:
    _screen(t)
    if t.get(Mission):
        t.refuse("The crew has set out, so the briefing stands.", "/next")


@plugin.command(MISSION)
def briefing(t: Turn, hint: Text = "") -> None:
    """Show the briefing again, or draw one if there is none. A hint draws another, to fit it.

    /briefing
    """
    _screen(t)
    if hint:
        _before_setting_out(t)
        throw_out(t)
        brief(t, hint=hint)
    elif current := t.get(Briefing) or t.get(Outline) or t.get(Cued):
        t.show(current.text, Tone.TITLE)
    else:
        brief(t)


@plugin.command(MISSION)
def reroll(t: Turn, part: Part | None = None) -> None:
    """Draw another briefing, or only its prize, place, opponent, deadline, risk or statement.

    /reroll place
    """
    _before_setting_out(t)
    if part:
        before = parts(t)
        reroll_part(t, part)
        if parts(t) == before:
            raise Refusal(f"This job has no other {part}. /rewrite {part} WORDS gives it yours.")
        announce(t)
        return
    throw_out(t)
    brief(t)


def throw_out(t: Turn) -> None:
    if plot := t.get(Plot):
        for record in [*t.all(Figure), *t.all(secrets.Secret)]:
            if getattr(record, "about", record.id) in plot.invented:
                t.drop(record)
        discard(t)


def reroll_part(t: Turn, part: Part) -> None:
    briefing, plot = parts(t)
    scheme, scope = plot.scheme, scheme_scope(t)
    if part is Part.OPPONENT:
        _replace_opponent(t, cast.invent(t, Stance.ENEMY, scope.fill(t.pick(scheme.opponent))))
    elif part is Part.PLACE:
        others = [s for s in scheme.place if scope.fill(s.name) != briefing.values["place"]]
        site = t.pick(others or scheme.place)
        _set(t, place=scope.fill(site.name), sense=site.sense)
    elif part in plot.lines:
        others = [line for line in getattr(scheme, part) if line != plot.lines[part]]
        _set(t, **{part.value: t.pick(others or getattr(scheme, part))})
    else:
        filled = [scope.fill(template) for template in getattr(scheme, part)]
        _set(t, **{part.value: t.pick([f for f in filled if f != briefing.values[part]] or filled)})


def _set(t: Turn, **new: str) -> None:
    briefing, plot = parts(t)
    t.put(evolve(briefing, values={k: new.get(k, old) for k, old in briefing.values.items()}))
    t.put(evolve(plot, lines={k: new.get(k, old) for k, old in plot.lines.items()}))


def _replace_opponent(t: Turn, figure: Figure) -> None:
    briefing, plot = parts(t)
    figure = t.put(figure) if figure.id else t.add(figure)
    if (old := cast.present(t, briefing.opponent)) and old.id in plot.invented and old != figure:
        t.drop(old)
    t.put(evolve(briefing, opponent=figure.id, thread=""))
    invented = plot.invented if figure.kept or figure.faced else (*plot.invented, figure.id)
    t.put(evolve(plot, invented=invented, lines=plot.lines | {"hook": ""}))


def _is_a_person(t: Turn, words: str) -> bool:
    people = (figure for figure in t.visible(Figure) if figure.sort is Sort.PERSON)
    if any(
        fold(words) in map(fold, (each.name, each.short, *each.name.split()[:1])) for each in people
    ):
        return True
    first, *rest = words.lower().split()
    if first in grammar("ours") and not grammar("kin").isdisjoint(rest[:2]):
        return True
    named = words.istitle() and not (rest and first in grammar("articles", "indefinite"))
    return named and t.choose(f"Is {words} a person?", ["yes", "no"]) == "yes"


@plugin.command(MISSION)
def rewrite(t: Turn, part: Part, words: Text) -> None:
    """Put your own words into one part of the briefing. The scenes will use them.

    /rewrite prize the last real coffee
    /rewrite opponent Ines Okonkwo, head of security
    """
    _before_setting_out(t)
    if part is Part.OPPONENT:
        name, _, job = words.partition(",")
        name = new_name(name)
        known = next((f for f in cast.active(t) if name in (f.name, f.short)), None)
        figure = known or Figure(name, called=name.split()[-1])
        _replace_opponent(t, evolve(figure, stance=Stance.ENEMY, job=job.strip() or figure.job))
    elif part is Part.PRIZE and parts(t)[0].kind != "rescue" and _is_a_person(t, words):
        throw_out(t)
        adopt(t, draw(t, lambda row: row.detail.kind == "rescue"), {"prize": words})
        t.emit(
            "narration", "A person is rescued and not stolen, so this is another job.", Tone.HINT
        )
    elif part in (Part.RISK, Part.STATEMENT):
        _set(t, **{part.value: literal(sentence(words))})
    else:
        _set(t, **{part.value: words}, **({"sense": ""} if part is Part.PLACE else {}))
    announce(t)


@plugin.on("cast")
def _a_deputy_takes_over(t: Turn, event: Event) -> None:
    current = t.get(Briefing)
    if current and not cast.present(t, current.opponent):
        gone = t.get(Figure, current.opponent)
        job = f"acting {gone.job.removeprefix('acting ')}" if gone and gone.job else "deputy"
        deputy = cast.invent(t, Stance.ENEMY, job)
        _replace_opponent(t, deputy)
        told = f"{deputy.name} takes over, and is keen to make an impression."
        t.emit("narration", told, opponent=deputy.name)
