"""Making, describing and retiring spacerpunks."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from attrs import evolve

from lowband import (
    CREW,
    Board,
    Casting,
    Member,
    Refusal,
    Scope,
    Sheet,
    Text,
    Turn,
    crew,
    english,
    names,
    one_of,
    roster,
    wording,
)
from lowband_spacerpunk import oracles, sheet, ship, traits
from lowband_spacerpunk.characters import SPECIALITIES, WAYS_IN, Actor, Character, Role, aboard
from lowband_spacerpunk.registry import WORDS, plugin
from lowband_spacerpunk.traits import Trait

READY_CREW = 5  # odd, so that no fight is tied, and enough to cover most approaches
_ROLE_OF = {name: Role(role) for role, all_ in SPECIALITIES.items() for name in all_}

Calling = Annotated[str, one_of("role", lambda _: [*map(str, Role), *_ROLE_OF])]
Speciality = Annotated[str, one_of("speciality", lambda _: _ROLE_OF)]


def _names(role: Role) -> str:
    """A pilot goes by a call sign."""
    return "names.handle" if role is Role.PILOT else "names.given"


def _join(t: Turn, c: Character) -> None:
    roster.introduce(
        t,
        c,
        f"{c.name}, {c.headline}, joins the crew.",
        f"Takes on a conflict with {WAYS_IN[c.role]}.",
        wording.working(f"{traits.in_words(c.trait)}."),
        c.home and f"From {c.home}.",
        c.background and f"Came up among the {c.background}",
        c.habit,
    )


def _rolled(t: Turn, name: str = "", role: Role | None = None) -> Character:
    """With a role and a trait that the crew lacks, while there are any."""
    roles, natures = {c.role for c in aboard(t)}, {c.trait for c in aboard(t)}
    role = role or t.pick([each for each in Role if each not in roles] or list(Role))
    return Character(
        roster.new_name(name or roster.handle(t, _names(role)), aboard(t)),
        role,
        t.pick([each for each in Trait if each not in natures] or list(Trait)),
        t.pick(list(SPECIALITIES[role])) if role in SPECIALITIES else "",
        str(oracles.new_world(t, dice=False)[0]),
        habit=Scope(t).line("crew.habit"),
    )


def ready_crew(t: Turn) -> None:
    for role in (Role.PILOT, *[None] * (READY_CREW - 1)):
        c = t.add(_rolled(t, role=role))
        t.emit("character", f"{c.name}, {c.headline}. {c.habit}".strip(), name=c.name)


def _guided(t: Turn) -> None:
    asks = WORDS["asks"]
    name = roster.ask_name(t, asks["name"], aboard(t), "names.given")
    role = t.choose_meant(asks["role"], {role: WAYS_IN[role] for role in Role})
    kinds = SPECIALITIES.get(role)
    speciality = t.choose_meant(asks["speciality"].format(role), kinds) if kinds else ""
    trait = t.choose_meant(asks["trait"], {trait: traits.in_words(trait) for trait in Trait})
    past = t.choose_from(asks["past"], WORDS["pasts"])
    background = ship.kind_of_crew(t, past) if past else None
    home, faces = oracles.new_world(t)
    faces += f"  [{background.number}] {background.label}" if background else ""
    t.emit("roll", faces, world=home.name)
    past = background.text if background else ""
    _join(t, Character(name, role, trait, speciality, str(home), past))
    if len(aboard(t)) == 1:
        t.hint("/pc add or /pc random adds a shipmate. /next gets things moving.")


def _role_and_speciality(calling: str, speciality: str) -> tuple[Role, str]:
    role = _ROLE_OF.get(calling) or Role(calling)
    if speciality and (_ROLE_OF[speciality] is not role or calling not in (role, speciality)):
        way_out = f"Use role={speciality} alone."
        raise Refusal(f"{speciality.title()} is a kind of {_ROLE_OF[speciality]}. {way_out}")
    return role, calling if calling in _ROLE_OF else speciality


@plugin.command(CREW, rolls=True)
def pc_add(
    t: Turn,
    name: Text = "",
    *,
    role: Calling = "",
    trait: Trait | None = None,
    speciality: Speciality = "",
    background: ship.Kind = "",
) -> None:
    """Make a character in one line. Alone, it asks you step by step.

    A talent's or mentor's speciality will do as the role. /pc home rolls the homeworld.
    /pc add Juno role=pilot trait=tough
    /pc add Okoro role=doctor trait=wise background=wrens
    """
    if not any([name, role, trait, speciality, background]):
        _guided(t)
        return
    name = name and roster.new_name(name, aboard(t))
    if not (name and role and trait):
        raise Refusal(
            "A character needs a name, a role and a trait, as in /pc add Juno role=pilot "
            f"trait=tough.\nRoles: {', '.join(Role)}.\nTraits: {', '.join(Trait)}.\n"
            "/pc add alone asks step by step."
        )
    chosen, speciality = _role_and_speciality(role, speciality)
    past = ship.kind_of_crew(t, background).text if background else ""
    _join(t, Character(name, chosen, trait, speciality, background=past))


@plugin.command(CREW, rolls=True)
def pc_home(t: Turn, actor: Actor, name: Text = "") -> None:
    """Roll a character's homeworld, on the four world tables.

    /pc home
    /pc home Brine dice=2,1,4,5
    """
    home, faces = oracles.new_world(t, name)
    t.put(evolve(actor, home=str(home)))
    t.emit("character", f"{actor.name} is from {home}.\n{faces}", name=actor.name)


@plugin.command(CREW, rolls=True)
def pc_background(t: Turn, actor: Actor, kind: ship.Kind = "spacerpunks") -> None:
    """Give a character a background, or roll one among the spacerpunks or the pirates.

    /pc background pirates
    """
    face = ship.kind_of_crew(t, kind)
    t.put(evolve(actor, background=face.text))
    t.emit("character", f"{actor.name} came up among the {face}", name=actor.name)


@plugin.command(CREW)
def pc_change(
    t: Turn, actor: Actor, *, name: str = "", role: Calling = "", trait: Trait | None = None
) -> None:
    """Change a character's name, role or trait for good.

    /pc change trait=loyal
    /pc change name="Juno Quick" role=hacker
    """
    new = evolve(actor, trait=trait, swapped=None) if trait else actor
    if name:
        new = evolve(new, name=names.new_name(name, set(crew.names(t)) - {actor.name}))
    if role:
        chosen, speciality = _role_and_speciality(role, "")
        new = evolve(new, role=chosen, speciality=speciality)
    if new == actor:
        raise Refusal(f"Say what is different about {actor.name}, with name=, role= or trait=.")
    told = f"{actor.name}, {actor.headline} -> {new.name}, {t.put(new).headline}."
    t.change("character", told, name=new.name)


@plugin.sheets
def _sheets(board: Board) -> Iterator[Sheet]:
    for c in aboard(board):
        rows = {
            "Way in": english.capital(WAYS_IN[c.role]),
            c.trait.title(): traits.in_words(c.trait),
            "For now": f"{c.acting.title()}: {traits.in_words(c.acting)}" if c.swapped else "",
            "Laid low": ", ".join(o.name for o in sheet.everything(board) if o.on == c.id),
            "Home": c.home,
            "Past": c.background,
            "Habit": c.habit,
            "Growth": " ".join(c.growth),
        }
        yield Sheet(c.name, c.headline, rows)


@plugin.part
class SpacerpunkCasting(Casting):
    def limits(self, board: Board, member: Member) -> Mapping[str, roster.Limit]:
        return {"speciality": ["", *SPECIALITIES.get(Character.current(board, member).role, ())]}

    def ready_made(self, t: Turn, name: str, options: Mapping[str, str]) -> None:
        _join(t, _rolled(t, name))
