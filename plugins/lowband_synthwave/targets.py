"""A test before its dice: who it is against, its target number, and all that is added to it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from attrs import evolve, frozen

from lowband import Attempt, Board, Odds, Signed, checks, english, facts, names, scenes
from lowband_synthwave import beats, combos, foes, odds
from lowband_synthwave.combos import ROLLS, Combo
from lowband_synthwave.foes import Foe
from lowband_synthwave.heroes import HEARTS, Hero, Session, Stat, current, on_their_feet
from lowband_synthwave.rhythm import Rhythm

NO_COMBO = ("none", "no", "plain")
SEEN, OLD_TRICK = Signed("seen it", False), Signed("old trick", False)
LONG_SHOT = Fraction(2, 5)  # below which the crowd lends Beats to a suggested move
MOST_LENT = 6
_LASTING = ("hype", "gift", "anthem")  # of use even after a finishing blow
_SOFTENING = ("stagger", "expose", "clear", "flip", "tempo")


@frozen(slots=False)
class Test:
    hero: Hero
    stat: Stat
    foe: Foe
    circumstances: tuple[Signed, ...]
    known: tuple[Combo, ...]
    combo: Combo | None = None
    offered: int = 0  # Beats, which are only spent if there is a roll
    playing: Rhythm = Rhythm()
    hype: int = 0
    crewmates: int = 0
    lent: int = 0  # Beats from the crowd, on top of the hero's own
    armed: bool = False  # something that the crew holds bears on it

    def has(self, effect: str) -> int:
        return self.combo.effects.get(effect, 0) if self.combo else 0

    @cached_property
    def mods(self) -> list[Signed]:
        mods = [mod for mod in self.circumstances if mod.helps or not self.has("ghost")]
        return [*mods, SEEN] if self.combo and self.combo.name in self.foe.seen else mods

    @cached_property
    def numbers(self) -> tuple[int, int, int, int]:
        """The hero's level and stat, then the opposition's. Each mod is one of its levels."""
        level = self.foe.level - checks.net(self.mods)
        theirs = self.foe.stats
        stat = min(theirs.values()) if self.has("weak_spot") else theirs[self.stat]
        return self.hero.level, self.hero.stats[self.stat], max(0, level), stat

    @cached_property
    def target(self) -> int | None:
        rolls = self.combo or odds.needs_roll(*self.numbers)
        return odds.target_number(*self.numbers) if rolls else None

    @property
    def beats(self) -> int:
        return self.offered if self.target else 0

    @property
    def flow(self) -> int:
        """What the Rhythm would add."""
        return self.playing.bonus(self.hero, bool(self.has("solo")))

    @property
    def rhythm(self) -> int:
        return self.flow if self.beats else 0

    @property
    def pool(self) -> odds.Pool:
        floor, six = self.has("floor") or 1, self.has("sixes") or 6
        return odds.Pool(1 + self.beats + self.lent, bool(self.has("spare")), floor, six)

    @cached_property
    def bonuses(self) -> dict[str, int]:
        own = (
            self.has("plus")
            + self.has("underdog") * (HEARTS - self.hero.hearts)
            + self.has("friends") * self.crewmates
        )
        flow = self.rhythm * (1 + self.has("echo"))
        return {k: n for k, n in {"Rhythm": flow, "hype": self.hype, "combo": own}.items() if n}

    @property
    def hits(self) -> int:
        """The Nerve that a success takes."""
        hits = 1 + self.armed + self.has("hits") + self.has("crescendo") * self.rhythm
        return self.foe.nerve if self.foe.nerve - hits <= self.has("finisher") else hits

    @property
    def can_scrape(self) -> bool:
        """Finishing the director's obstacle with exactly the target number loses the stakes."""
        return self.foe.directed and self.hits == self.foe.nerve

    @cached_property
    def chances(self) -> tuple[Fraction, Fraction]:
        """Of a success, and of one that meets the target exactly."""
        if self.target is None:
            return Fraction(1), Fraction(0)
        return odds.chances(self.pool, self.target - sum(self.bonuses.values()))

    @property
    def fault(self) -> str:
        """The rule that this breaks, if any."""
        hero, combo = self.hero, self.combo
        if combo and combo not in self.known:
            choices = english.listed((each.name for each in self.known), "or")
            return f"{hero.name} does not know {combo.name}. Choose {choices}, or add as=NAME."
        if combo and self.stat not in ROLLS[combo.name]:
            return (
                f"{combo.name} rolls {combos.rolls(combo)}, and this is {self.stat.title()}."
                f" To play it by itself: /combo {combo.name.lower()}"
            )
        if self.offered > hero.beats:
            return (
                f"{hero.name} holds {english.counted(hero.beats, 'Beat')}, and cannot spend"
                f" {self.offered}. /intro, /beat and successful combos earn them."
            )
        return ""

    @property
    def matchup(self) -> str:
        level, stat, their_level, their_stat = self.numbers
        mods = f" ({scenes.signed(self.mods)})" if self.mods else ""
        stats = f"{self.stat.title()} {stat} against {their_stat}"
        return f"{stats}, level {level} against {their_level}{mods}"

    @cached_property
    def appeal(self) -> tuple[bool, float]:
        """How good a move it is to offer: likely to work, first of all, then good for later."""
        success, exactly = map(float, self.chances)
        worth = success - 0.4 * exactly * self.can_scrape + 0.05 * self.hits
        extras = 0.06 * any(map(self.has, _LASTING)) + 0.03 * (self.target is None)
        extras += 0.01 * len(self.combo.after if self.combo else ())
        worth += extras / 100 if self.can_scrape else extras  # For a last hit they only break ties.
        if self.hits < self.foe.nerve:
            softens = any(map(self.has, _SOFTENING))
            worth += 0.05 * (1 + self.flow) * bool(self.beats) + 0.04 * softens
        # Only one Beat comes back, so a second must earn its place.
        worth -= 0.2 * max(0, self.beats - bool(self.combo))
        worth -= 0.3 * bool(self.lent) + 0.1 * self.lent
        return not self.fault, worth

    @cached_property
    def odds(self) -> Odds:
        if self.fault:
            return Odds(self.fault, Fraction(0))
        move = f", {self.combo.name} ({self.combo.tag})" if self.combo else ""
        made_of = [f"{self.hero.name}'s {self.stat.title()}{move}:"]
        if self.target:
            made_of += ["d6", *([f"+{english.counted(self.beats, 'Beat')}"] if self.beats else [])]
            made_of += [f"+{english.counted(self.lent, 'lent Beat')}"] if self.lent else []
            made_of += [f"+{n} {name}" for name, n in self.bonuses.items()]
        needs = f", needs {self.target}" if self.target else " no roll"
        success, exactly = self.chances
        cost = exactly * self.can_scrape
        return Odds(" ".join(made_of) + needs, success - cost, cost, tuple(self.mods), self.brief)

    @property
    def brief(self) -> str:
        """For the list of approaches, where a line is all that there is room for."""
        parts = [f"{self.hero.name}'s {self.combo.name if self.combo else self.stat.title()}"]
        parts += [english.counted(self.beats, "Beat")] * bool(self.beats)
        parts += [f"{self.lent} lent"] * bool(self.lent)
        parts += [f"-{min(self.hits, self.foe.nerve)} Nerve"] * (min(self.hits, self.foe.nerve) > 1)
        return ", ".join(parts)


def opposition(board: Board, attempt: Attempt) -> Foe:
    if "vs" in attempt.options:
        return foes.meant(board, attempt.options["vs"])
    return next(iter(() if checks.is_aside(attempt) else foes.facing(board)), foes.STANDARD)


def _circumstances(board: Board, attempt: Attempt, hero: Hero, foe: Foe) -> Iterator[Signed]:
    scene = scenes.bearing(board, attempt)
    typed = {names.fold(mod.name): mod for mod in attempt.mods}
    yield from (mod for mod in scene if names.fold(mod.name) not in typed)
    yield from (*typed.values(), *attempt.steps)
    if attempt.goal in foe.tricks:
        yield OLD_TRICK
    if hero.type in attempt.helps:
        yield Signed(hero.type.value, True)


def planned(board: Board, attempt: Attempt) -> Test:
    """The attempt as a test. Against the director's foe, what the player left out is filled in."""
    hero, stat, options = current(board, attempt.actor), Stat(attempt.stat), attempt.options
    foe = opposition(board, attempt)
    plain = Test(
        hero,
        stat,
        foe,
        tuple(_circumstances(board, attempt, hero, foe)),
        combos.known(hero),
        playing=board.one(Rhythm),
        hype=board.one(Session).hype,
        crewmates=len(on_their_feet(board)) - bool(hero.hearts),
        armed=foe.directed and any(Signed(f.mod, True) in attempt.steps for f in facts.held(board)),
    )
    suggests = foe.directed and not attempt.as_typed
    moves: list[Combo | None] = [None]
    if "combo" in options:
        moves = [None if options["combo"].lower() in NO_COMBO else combos.named(options["combo"])]
    elif suggests:
        moves += combos.fitting(hero, stat)
    if "beats" in options:
        stakes = [beats.how_many(options["beats"])]
    else:
        stakes = list(range(min(1, hero.beats), hero.beats + 1)) if suggests else [0]

    def best(stakes: list[int], lent: int = 0) -> Test:
        tests = (evolve(plain, combo=c, offered=n, lent=lent) for c in moves for n in stakes)
        return max(tests, key=lambda test: test.appeal)

    test = best(stakes)
    if not suggests or "beats" in options or test.fault:
        return test
    # A player who only picks from the list is never offered a way that cannot work.
    for lent in range(MOST_LENT + 1):
        if test.chances[0] < LONG_SHOT:
            test = best([hero.beats], lent)  # All their own Beats come first.
    return test
