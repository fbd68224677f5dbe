"""The combo trees, which of them a hero knows, and how more are learned."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from attrs import evolve, frozen

from lowband import Arg, Board, Refusal, Takes, Tone, Turn, english, names, one_of, read_as
from lowband_synthwave.heroes import STRENGTHS, Crewmate, Hero, Stat, Type, current, in_play
from lowband_synthwave.registry import GROOVE, WORDS, plugin

UNLOCKS = (3, 4, 5, 6, 8, 10)


@frozen(eq=False)
class Combo:
    """`targets` applies the effects that shape the roll, and `payoffs` the rest."""

    name: str
    effects: dict[str, int]
    fighting: str  # this and the next follow the hero's name
    social: str
    after: tuple[str, ...] = ()  # knowing any one of these opens it

    @property
    def tag(self) -> str:
        effect, n = next(iter(self.effects.items()))
        return _filled(WORDS["effects"][effect][0], n)

    @property
    def rule(self) -> str:
        return " ".join(_filled(WORDS["effects"][each][1], n) for each, n in self.effects.items())


def _filled(text: str, n: int) -> str:
    levels, hearts = english.counted(n, "level"), english.counted(n, "heart")
    return text.format(n=n, more=n + 1, levels=levels, hearts=hearts)


@frozen
class _Pack:
    signatures: dict[Type, Combo]
    trees: dict[Stat, tuple[Combo, ...]]


_PACK = read_as(_Pack, "lowband_oracles", "synthwave/rules/combos.toml")
SIGNATURES, TREES = _PACK.signatures, _PACK.trees
COMBOS = {c.name: c for tree in (SIGNATURES.values(), *TREES.values()) for c in tree}
# The stats that each combo may roll.
ROLLS: dict[str, tuple[Stat, ...]] = {combo.name: STRENGTHS[t] for t, combo in SIGNATURES.items()}
ROLLS |= {combo.name: (stat,) for stat, tree in TREES.items() for combo in tree}


def unlocked(hero: Hero, stat: Stat) -> int:
    return sum(hero.stats[stat] >= step for step in UNLOCKS)


def in_tree(hero: Hero, stat: Stat) -> list[Combo]:
    first, *rest = TREES[stat]
    return [first, *(c for c in rest if c.name in hero.learned)] if unlocked(hero, stat) else []


def known(hero: Hero) -> tuple[Combo, ...]:
    return (SIGNATURES[hero.type], *(combo for stat in Stat for combo in in_tree(hero, stat)))


def fitting(hero: Hero, stat: str) -> list[Combo]:
    return [combo for combo in known(hero) if stat in ROLLS[combo.name]]


def to_choose(hero: Hero) -> list[Stat]:
    """A stat for each unlock whose combo has not been chosen yet."""
    return [s for s in Stat for _ in range(unlocked(hero, s) - len(in_tree(hero, s)))]


def open_to(hero: Hero, stat: Stat) -> list[Combo]:
    has = {combo.name for combo in in_tree(hero, stat)}
    return [c for c in TREES[stat] if c.name not in has and has.intersection(c.after)]


def named(typed: str) -> Combo:
    return COMBOS[names.match(typed, COMBOS, "combo")]


def rolls(combo: Combo) -> str:
    return english.listed((stat.title() for stat in ROLLS[combo.name]), "or")


def with_combo(hero: Hero, combo: Combo) -> Hero:
    stat = ROLLS[combo.name][0]
    if combo in known(hero):
        raise Refusal(f"{hero.name} already knows {combo.name}. /combos {stat} shows the tree.")
    if combo in SIGNATURES.values():
        raise Refusal(f"{combo.name} belongs to another type. /combos {stat} shows a stat's tree.")
    if stat not in to_choose(hero):
        raise Refusal(
            f"{hero.name} has no {stat.title()} combo to choose. One unlocks when the stat reaches"
            f" {english.listed(map(str, UNLOCKS))}, and the first is always {TREES[stat][0].name}."
        )
    if combo not in open_to(hero, stat):
        choices = english.listed((each.name for each in open_to(hero, stat)), "or")
        needs = english.listed(combo.after, "or")
        raise Refusal(f"{combo.name} comes after {needs}. {hero.name} may choose {choices}.")
    return evolve(hero, learned=(*hero.learned, combo.name))


def with_listed(hero: Hero, typed: str) -> Hero:
    """The hero with each of `combos=a,b`, in whichever order they were typed."""
    listed = [named(word) for word in typed.split(",") if word.strip()]
    for combo in sorted(listed, key=list(COMBOS.values()).index):
        if combo.after or combo not in known(hero):  # Naming one that comes free does no harm.
            hero = with_combo(hero, combo)
    return hero


def with_chosen(t: Turn, hero: Hero) -> Hero:
    """The hero with every open choice asked for."""
    for stat in to_choose(hero):
        offered = {f"{c.name}: {c.rule}": c for c in open_to(hero, stat)}
        prompt = f"{hero.name} unlocks a {stat.title()} combo. Which?"
        hero = with_combo(hero, t.choose_from(prompt, offered, t.pick(list(offered))))
    return hero


def with_picked(t: Turn, hero: Hero) -> Hero:
    for stat in to_choose(hero):
        hero = with_combo(hero, t.pick(open_to(hero, stat)))
    return hero


def tell_learned(t: Turn, before: Hero, hero: Hero) -> None:
    for combo in (combo for combo in known(hero) if combo not in known(before)):
        text = f"{hero.name} learns {combo.name}. {combo.rule}"
        t.change("combo", text, name=hero.name, combo=combo.name)


def remind(t: Turn, hero: Hero) -> None:
    if count := len(to_choose(hero)):
        t.hint(f"{hero.name} has {english.counted(count, 'combo')} to choose: /learn")


def _learnable(board: Board) -> Iterator[str]:
    return (c.name for h in in_play(board) for stat in to_choose(h) for c in open_to(h, stat))


Learnable = Annotated[Combo, Arg(lambda _, typed: named(typed), _learnable, Takes.REST)]


@plugin.command(GROOVE)
def learn(t: Turn, combo: Learnable | None = None, *, as_: Crewmate | None = None) -> None:
    """Choose a combo that a stat has unlocked. Alone, it lists the choices and asks.

    /learn bass drop
    """
    heroes = [as_] if as_ else [hero for hero in in_play(t) if to_choose(hero)]
    if combo and heroes:
        able = (h for h in heroes if any(combo in open_to(h, stat) for stat in to_choose(h)))
        hero = next(able, heroes[0])
        tell_learned(t, hero, t.put(with_combo(hero, combo)))
        remind(t, current(t, hero))
        return
    if not any(map(to_choose, heroes)):
        steps = english.listed(map(str, UNLOCKS))
        raise Refusal(f"There is no combo to choose. One unlocks when a stat reaches {steps}.")
    for hero in heroes:
        tell_learned(t, hero, t.put(with_chosen(t, hero)))


def _in_full(combo: Combo) -> str:
    after = f", after {english.listed(combo.after, 'or')}" if combo.after else ""
    uses = [f"In a fight, the hero {combo.fighting}", f"In an argument, the hero {combo.social}"]
    return "\n".join([f"{combo.name} ({rolls(combo)}{after})", combo.rule, *uses])


def _topics(board: Board) -> Iterable[str]:
    return [*(hero.name for hero in in_play(board)), *map(str, Stat), "types", *COMBOS]


Topic = Annotated[str, one_of("hero, stat or combo", _topics, Takes.REST)]


@plugin.command(GROOVE)
def combos(t: Turn, which: Topic = "") -> None:
    """The crew's combos, one hero's, a stat's whole tree, the types' own, or one in full.

    /combos
    /combos volume
    /combos power chord
    """
    if heroes := [hero for hero in in_play(t) if which in ("", hero.name)]:
        for hero in heroes:
            lines = (f"{c.name} ({rolls(c)}): {c.rule}" for c in known(hero))
            t.show("\n".join([hero.name, *lines]), Tone.TITLE)
            remind(t, hero)
        t.hint("Play one with /combo NAME, or add combo=NAME to a number or an /act.")
    elif which in COMBOS:
        t.show(_in_full(COMBOS[which]), Tone.TITLE)
    elif which in TREES:
        first, *rest = TREES[Stat(which)]
        tree = [f"{c.name} (after {english.listed(c.after, 'or')}): {c.rule}" for c in rest]
        t.show("\n".join([which.title(), f"{first.name}: {first.rule}", *tree]), Tone.TITLE)
    else:
        own = [f"{kind.title()}: {c.name}. {c.rule}" for kind, c in SIGNATURES.items()]
        t.show("\n".join(["Each type's own combo", *own]), Tone.TITLE)
        t.hint("/combos volume, break, hack or core shows a stat's tree.")
