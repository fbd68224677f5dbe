"""Making a character: in one line, step by step, or at random."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated

from attrs import evolve

from lowband import (
    CREW,
    D6,
    Arg,
    Board,
    Casting,
    Member,
    Refusal,
    Text,
    Tone,
    Turn,
    english,
    names,
    numbers,
    roster,
    within,
    wording,
)
from lowband_shitfuture import building, datagrid, health, possessions, rounds, sheets
from lowband_shitfuture.building import pieces
from lowband_shitfuture.characters import FULL_HEALTH, Anyone, Character, Item, everyone
from lowband_shitfuture.perks import ANIMALS, AUGMENTATIONS, BACKGROUNDS, TOOLS, past
from lowband_shitfuture.registry import plugin
from lowband_shitfuture.sessions import MAX_LEVELS, MAX_TRAINED
from lowband_shitfuture.skills import ATTRIBUTES, SKILLS, STATS, title

RANDOM = "random"


def _new_name(t: Turn, typed: str) -> str:
    """The name of someone who has just died is free."""
    return roster.new_name(typed, [c for c in everyone(t) if c.life != "dead"])


def _join(t: Turn, character: Character) -> None:
    dead_namesakes = (c for c in everyone(t) if names.fold(c.name) == names.fold(character.name))
    t.drop(*dead_namesakes)
    roster.introduce(t, character, *sheets.introduction(character))


def _row(table: Collection[str], group: int, place: int, barred: Sequence[str] = ()) -> str:
    """Of a table of 36. A row that cannot be had gives way to the next."""
    rows, at = list(table), 6 * (group - 1) + place - 1
    return next(row for row in rows[at:] + rows[:at] if row not in barred)


def _d66(t: Turn, what: str, table: Collection[str], barred: Sequence[str] = ()) -> str:
    group, place = t.throw(2, D6, what.lower())
    row = _row(table, group, place, barred)
    text = f"{what}: [{group} {place}] {title(row)}"
    t.emit("roll", text, Tone.DICE, total=10 * group + place, result=row)
    return row


def _ready(t: Turn, c: Character) -> None:
    """Packed, and with a tool or two to lose."""
    c = building.equipped(t, c)
    tools = dict.fromkeys(t.pick(list(TOOLS)) for _ in range(c.past.suggest_tools))
    items = (*c.items, *(Item(name, stashed=True) for name in tools))
    _join(t, possessions.packed(evolve(c, items=items)))


def _guided_background(t: Turn) -> str:
    t.show(sheets.background_table(t), Tone.MENU)
    prompt = "Your background: its number or name, none, or Enter to roll two dice."
    prompt += " /backgrounds NAME says more."

    def read(reply: str) -> str:
        if re.fullmatch(r"[1-6][1-6]", reply):
            return _row(BACKGROUNDS, int(reply[0]), int(reply[1]))
        return reply if reply == RANDOM else building.background_named(reply)

    background = t.ask(prompt, RANDOM, read)
    background = _d66(t, "Background", BACKGROUNDS) if background == RANDOM else background
    if background:
        t.show(sheets.background_text(background))
    return background


def _echo(values: dict[str, int]) -> str:
    return wording.stats({title(stat): value for stat, value in values.items()})


def _guided(t: Turn) -> None:
    name = t.ask("What do they call you?", roster.handle(t), lambda reply: _new_name(t, reply))
    background = _guided_background(t)

    def three_numbers(reply: str) -> dict[str, int]:
        return building.attributes(t, building.attributes_typed(reply), background)

    t.show(sheets.meanings(t, ATTRIBUTES), Tone.MENU)
    usual = " ".join(map(str, building.suggested_attributes(t, background)))
    prompt = "Share 3, 2 and 1 between Body, Mind and Luck, as in 2 3 1, or mind 3 body 2 luck 1."
    trained = t.ask(prompt, usual, three_numbers)
    t.show(_echo(trained))
    t.show(sheets.skill_table(t), Tone.MENU)
    suggested = building.suggested_skills(t, background)
    usual = ", ".join(sorted(suggested, key=lambda skill: -suggested[skill]))
    prompt = "Three skills with commas between, best first." if len(suggested) > 1 else "One skill."
    learned = t.ask(prompt, usual, lambda reply: building.skills_named(t, reply, background))
    t.show(_echo(learned))
    trained |= learned
    bonuses = building.bonuses(background, (), trained)
    if any(len(choices) > 1 for choices in past(background).bonuses):
        prompt = f"{background} gives {building.gives(background)}. Which?"
        usual = ", ".join(bonuses)
        bonuses = t.ask(prompt, usual, lambda r: building.bonuses(background, pieces(r), trained))
    t.show(sheets.augmentation_table(), Tone.MENU)
    most = past(background).augmentations

    def implants(reply: str) -> tuple[str, ...]:
        if len(typed := pieces(reply)) > most:
            raise Refusal(f"This character starts with {english.counted(most, 'augmentation')}.")
        return () if reply.lower() == "none" else building.augmentations_named(typed)

    prompt = f"Pick {english.counted(most, 'augmentation')}, invent your own, or type none."
    augmentations = t.ask(prompt, ", ".join(t.deal(AUGMENTATIONS, most)), implants)
    _ready(t, Character(name, trained, background, bonuses, augmentations))


def _listing(choices: Collection[str]) -> Arg:
    return Arg(choices=lambda _: choices)


@plugin.command(CREW, rolls=True)
def pc_add(
    t: Turn,
    name: Text = "",
    *,
    typed: Annotated[dict[str, int], numbers(ATTRIBUTES)],
    skills_: Annotated[str, _listing(SKILLS)] = "",
    background: Annotated[str, _listing(BACKGROUNDS)] = "",
    bonus: Annotated[str, _listing(STATS)] = "",
    augmentation: Annotated[str, _listing(AUGMENTATIONS)] = "",
    animal: Annotated[str, _listing(ANIMALS)] = "",
) -> None:
    """Make a character in one line. Alone, it asks you step by step.

    Attributes and skills are each 3, 2 and 1. bonus= chooses where a background's +1 goes.
    background, skills and augmentation can each be random. Starting gear waits in the stash.
    /pc add Ash body=3 mind=2 luck=1 skills=hack:3,sneak:2,drive:1
    /pc add Nib body=2 mind=3 luck=1 skills=random background=motorhead bonus=drive
    """
    given = [typed.get(stat) for stat in ATTRIBUTES]
    if not (name or any(given) or skills_ or background or bonus or augmentation or animal):
        _guided(t)
        return
    # A space between skills leaves the later ones in the name.
    strays = re.findall(r"\S+:[0-9]\S*", name[:1_000]) if skills_ else []
    name = " ".join(word for word in name[:1_000].split() if word not in strays)
    skills_ = " ".join([skills_, *strays])
    if not name:
        raise Refusal("Give the character a name, as in /pc add Ash, or type /pc add alone.")
    name = _new_name(t, name)
    if not (any(given) or skills_):
        raise Refusal(
            "One line needs it all: body=3 mind=2 luck=1 skills=hack:3,sneak:2,drive:1\n"
            "/pc add alone asks step by step, and /pc random NAME rolls someone."
        )
    if background.lower() == RANDOM:
        barred = [b for b in BACKGROUNDS if 0 < past(b).body_cap < typed.get("body", 0)]
        if skills_.lower() != RANDOM:
            wanted = set(building.skills_named(t, skills_, ""))
            barred += ["Empty Vessel", *(b for b in BACKGROUNDS if wanted & set(past(b).bans))]
        background = _d66(t, "Background", BACKGROUNDS, barred)
    background = building.background_named(background)
    if given.count(None) == 1:
        given[given.index(None)] = sum(building.SPREAD) - sum(filter(None, given))
    trained = building.attributes(t, [value or 0 for value in given], background)
    if skills_.lower() == RANDOM:
        for value in past(background).spread:
            skill = _d66(t, f"Skill at {value}", SKILLS, (*trained, *past(background).bans))
            trained[skill] = value
    else:
        trained |= building.skills_named(t, skills_, background)
    implants: list[str] = []
    for each in pieces(augmentation):
        rolled = each.lower() == RANDOM
        implants.append(_d66(t, "Augmentation", AUGMENTATIONS, implants) if rolled else each)
    bonuses = building.bonuses(background, pieces(bonus), trained)
    made = Character(name, trained, background, bonuses, building.augmentations_named(implants))
    _join(t, building.equipped(t, made, pieces(animal)))


@plugin.command(CREW)
def pc_set(t: Turn, who: Anyone, *, health_: int | None = None, cyber: int | None = None) -> None:
    """Set a character's Health or cyber health by hand.

    /pc set Ash health=3
    """
    if health_ is None and cyber is None:
        raise Refusal("Say what to set, as in /pc set Ash health=3 or cyber=1.")
    within(health_, 0, FULL_HEALTH, "Health")
    if cyber is not None and who.past.offline:
        raise Refusal(f"{datagrid.no_access(who)} Leave out cyber=.")
    within(cyber, 0, who.full_cyber, f"{who.name}'s cyber health")
    if health_ and health.CHART.can(who.life, "revive"):
        t.put(evolve(who, life=health.CHART.fire(t, who.life, "revive")))
    if health_ is not None:
        health.set_health(t, who, health_)
    if cyber is not None:
        datagrid.set_cyber(t, who, cyber)
    rounds.proceed(t)


@plugin.part
class ShitFutureCasting(Casting):
    everyone = staticmethod(everyone)

    def limits(self, board: Board, member: Member) -> Mapping[str, roster.Limit]:
        c = Character.current(board, member)
        trained = {f"trained.{stat}": (0, MAX_TRAINED) for stat in (*ATTRIBUTES, *SKILLS)}
        return {
            **trained,
            **dict.fromkeys(("levels", "earned"), (0, MAX_LEVELS)),
            "cyber-lost": (0, c.full_cyber - (c.avatar == "online")),
            "hours": (0, datagrid.LOCK_OUT),
            "background": ["", *BACKGROUNDS],
            "animal": ["", *ANIMALS],
            "bonuses": list(STATS),
            "riding": ["", *(asset.name for asset in c.assets)],
        }

    def ready_made(self, t: Turn, name: str, options: Mapping[str, str]) -> None:
        name = _new_name(t, name or roster.handle(t))
        background = _d66(t, "Background", BACKGROUNDS)
        trained = dict(zip(ATTRIBUTES, building.suggested_attributes(t, background), strict=True))
        trained |= building.suggested_skills(t, background)
        bonuses = building.bonuses(background, (), trained)
        fitted = t.deal(AUGMENTATIONS, past(background).augmentations)
        _ready(t, Character(name, trained, background, bonuses, tuple(fitted)))

    def retire(self, t: Turn, member: Member, how: str) -> None:
        roster.retire(t, member, how)
        rounds.proceed(t)
