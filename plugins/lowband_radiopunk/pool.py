"""Which mods bear on a roll, and so its bright and dark dice and their exact odds."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product, starmap

from attrs import define, evolve, field

from lowband import (
    Attempt,
    Board,
    Odds,
    Outcome,
    Refusal,
    Signed,
    Stake,
    director,
    names,
    scenes,
    whole_number,
)
from lowband_radiopunk import loadout
from lowband_radiopunk.characters import (
    ADVERSE,
    EQUIPMENT,
    NO_DIE,
    PLAIN_TOOLS,
    Character,
    Kind,
    Property,
    Stat,
    current,
)
from lowband_radiopunk.mods import is_sort

MAX_COUNT = 20
FACES = range(1, 7)
TARGET = 7


def outcome_of(total: int) -> Outcome:
    return Outcome.FAIL if total < TARGET else Outcome.COST if total == TARGET else Outcome.SUCCESS


def overclocked(bright: int, dark: int, extra: int, stat: int) -> int | None:
    """The total with the extra die in place of the lower one, if that lifts the outcome."""
    total = max(bright, dark) + extra + stat
    ranks = list(Outcome)
    lifts = ranks.index(outcome_of(total)) > ranks.index(outcome_of(bright + dark + stat))
    return total if lifts else None


@cache
def chances(stat: int, bright: int, dark: int, overclock: bool) -> dict[str, Fraction]:
    """The chance of each outcome, and as "burn" that of losing an overclocked mod."""
    ways: Counter[str] = Counter()
    for high, low, extra in product(FACES, repeat=3):
        count = (high**bright - (high - 1) ** bright) * ((7 - low) ** dark - (6 - low) ** dark)
        lifted = overclocked(high, low, extra, stat) if overclock else None
        ways[outcome_of(lifted or high + low + stat)] += count
        ways["burn"] += count if lifted else 0
    return {key: Fraction(ways[key], 6 ** (bright + dark + 1)) for key in (*Outcome, "burn")}


@define
class Pool:
    character: Character
    stat: Stat
    mods: list[Signed] = field(factory=list)
    notes: dict[str, str] = field(factory=dict)  # shown after the mod of that name
    no_die: list[str] = field(factory=list)
    staked: str = ""  # the overclocked mod

    @property
    def value(self) -> int:
        return loadout.value(self.character, self.stat)

    @property
    def bright(self) -> int:
        return 1 + sum(mod.helps for mod in self.mods)

    @property
    def dark(self) -> int:
        return 1 + sum(not mod.helps for mod in self.mods)

    @property
    def burn(self) -> float:
        """The chance of losing the overclocked mod."""
        return float(chances(self.value, self.bright, self.dark, bool(self.staked))["burn"])

    @property
    def odds(self) -> Odds:
        chance = chances(self.value, self.bright, self.dark, bool(self.staked))
        made_of = f"{self}; {self.burn:.0%} to lose it" if self.staked else str(self)
        mods = tuple(self.bright_first)
        return Odds(made_of, chance[Outcome.SUCCESS], chance[Outcome.COST], mods, self.rolled)

    @property
    def rolled(self) -> str:
        return f"{self.stat.title()} {self.value}"

    @property
    def bright_first(self) -> list[Signed]:
        return sorted(self.mods, key=lambda mod: not mod.helps)

    @property
    def mods_shown(self) -> list[str]:
        return [f"{mod}{self.notes.get(mod.name, '')}" for mod in self.bright_first] + self.no_die

    def __str__(self) -> str:
        return " ".join([self.rolled, *self.mods_shown])


def on_sheet(character: Character) -> list[str]:
    """Every name that can follow a + or a -. A weapon's properties are mods of their own."""
    properties = (str(p) for mod in character.carried for p in mod.properties)
    return [*character.traits, *(mod.name for mod in character.carried), *properties]


def count(options: Mapping[str, str], key: str) -> int:
    number = whole_number(options.get(key, "0"), f"number after {key}=")
    if not 0 <= number <= MAX_COUNT:
        raise Refusal(f"{key}= takes a number from 0 to {MAX_COUNT}.")
    return number


def enemies(board: Board) -> list[str]:
    """Those still firing in the director's firefight."""
    fight = director.standing(board)
    foes = fight.mods if fight and fight.beat is director.Beat.FIREFIGHT else ()
    return [name for name in scenes.mod_names(board) if name in foes]


def gather(board: Board, attempt: Attempt, *, with_scene: bool = True) -> Pool:
    character = current(board, attempt.actor)
    pool = Pool(character, Stat(attempt.stat))
    if attempt.stake is Stake.WOUND:
        attempt = evolve(attempt, against=(*attempt.against, *enemies(board)))
    scene = scenes.bearing(board, attempt) if with_scene else []
    own = {} if attempt.as_typed else dict(_volunteered(character, attempt))
    _name_mods(pool, attempt.mods, own, scene)
    if staked := attempt.options.get("overclock"):
        pool.staked = _stake(character, staked, own)
        pool.notes[pool.staked] = " (overclocked)"
    pool.mods = [*starmap(Signed, own.items()), *pool.mods, *scene, *attempt.steps]
    if attempt.stake is Stake.WOUND:
        _under_fire(pool, attempt)
    pierced = sum(m.properties.count(Property.AP) for m in character.carried if own.get(m.name))
    pool.mods += [Signed("their armour", False)] * (count(attempt.options, "armour") - pierced)
    # Armour piercing has done its work above, and is no bright die as well.
    pool.mods = [mod for mod in pool.mods if mod.name != Property.AP or mod.name not in own]
    return pool


def _name_mods(
    pool: Pool, typed: Sequence[Signed], own: dict[str, bool], scene: list[Signed]
) -> None:
    """A mod on the sheet counts once however often it is named; a scene's is not counted again."""
    character, in_scene = pool.character, [mod.name for mod in scene]
    no_die = {mod.name: mod.kind for mod in character.has(*NO_DIE)}
    adverse = {mod.name for mod in character.has(*ADVERSE)}
    present = [*scene, *(Signed(name, name not in adverse) for name in on_sheet(character))]
    for mod in typed:
        name = _meant(character, mod, present)
        if name in in_scene:
            if match := next((other for other in scene if other.name == name), None):
                scene.remove(match)
            pool.mods.append(Signed(name, mod.helps))
        elif name in no_die and mod.helps:
            what = "plain tool" if no_die[name] is Kind.TOOL else "found"
            pool.no_die.append(f"{name} ({what}: no die)")
        elif name:
            own[name] = mod.helps
        else:
            pool.mods.append(mod)
            pool.notes[mod.name] = " (one-off)"


def _meant(character: Character, typed: Signed, present: Sequence[Signed]) -> str | None:
    """A word is only ever short for a mod of its own sign. What is not to hand is refused."""
    stashed = [str(n) for mod in character.stash for n in (mod.name, *mod.properties)]
    away = [*stashed, *character.lost] if typed.helps else []
    word, here = names.fold(typed.name), [mod.name for mod in present]
    gear = [mod.name for mod in character.has(*EQUIPMENT) if typed.helps]
    found = (
        next((name for name in (*here, *away) if names.fold(name) == word), None)
        or names.find(word, [mod.name for mod in present if mod.helps == typed.helps])
        or names.find(word, away)
        or next((name for name in (*gear, *away) if names.fold(name).endswith(f" {word}")), None)
    )
    if found is None or found in here:
        return found
    if found in stashed:
        raise Refusal(
            f"The {found} is in the stash, and gives no die. /take it before setting out."
        )
    raise Refusal(f"{character.name} no longer has the mod {found}. /mod add would bring it back.")


def _helpful(character: Character) -> list[str]:
    usable = (mod.name for mod in character.carried if mod.kind not in (*ADVERSE, *NO_DIE))
    return [*character.traits, *usable]


def _volunteered(character: Character, attempt: Attempt) -> Iterator[tuple[str, bool]]:
    tags = {names.fold(name): name for name in _helpful(character)}
    if weapons := character.has(Kind.WEAPON):
        tags["weapon"] = weapons[0].name
    for wanted, helps in ((attempt.helps, True), (attempt.hurts, False)):
        yield from ((tags[tag], helps) for tag in map(names.fold, wanted) if tag in tags)
    carried = {names.fold(mod.name) for mod in character.carried}
    lacking = [tool for tool in attempt.helps if tool in PLAIN_TOOLS and tool not in carried]
    yield from ((f"no {tool}", False) for tool in lacking[:1])
    yield from ((m.name, False) for m in character.has(*ADVERSE) if attempt.stat in m.bears_on)
    # Whether any other reputation fits is for the player to argue, by naming it.
    for mod in character.has(Kind.REPUTATION):
        if attempt.stat in mod.bears_on or mod.name == attempt.nickname:
            yield mod.name, True


def _stake(character: Character, typed: str, own: dict[str, bool]) -> str:
    name = names.find(typed, _helpful(character))
    if name is None or not own.setdefault(name, True):
        raise Refusal(
            f"Only a helpful mod that {character.name} has to hand can be overclocked. "
            "/sheet lists them, and /mod add makes one."
        )
    return name


def _under_fire(pool: Pool, attempt: Attempt) -> None:
    worn = [Signed(mod.name, True) for mod in pool.character.has(Kind.ARMOUR)]
    pool.mods = [mod for mod in pool.mods if mod not in worn]
    pool.mods += worn[count(attempt.options, "ap") :] * (not is_sort(attempt.harm, "unarmoured"))
    pool.mods += [Signed("enemy", False)] * count(attempt.options, "enemies")
