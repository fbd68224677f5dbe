"""The test: a d6 at or under a value, or the better or worse of two."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from lowband import (
    D6,
    Attempt,
    Board,
    Mods,
    Odds,
    Outcome,
    Signed,
    Tone,
    Turn,
    announce,
    checks,
    scenes,
    yes_or_no,
)
from lowband_shitfuture import fights, perks, skills
from lowband_shitfuture.characters import Character, current
from lowband_shitfuture.skills import UNTRAINED, title

HEALTH, CYBER = "health", "cyber-health"
# The rules' own tests name their part under this option, which a player cannot type.
PART = "part"
ACTION, FLEEING = "action", "fleeing"
DEFENCE, AT_THE_WHEEL, HACKED, HAZARD = "defence", "at the wheel", "being hacked", "hazard"


@frozen
class Test:
    stat: str
    value: int
    sources: tuple[Signed, ...] = ()
    reroll: bool = False
    lacks: str = ""  # the skill that an attribute stands in for

    @property
    def lean(self) -> str:
        """Several sources count once, and Easy and Hard cancel."""
        ways = {"Easy" if source.helps else "Hard" for source in self.sources}
        return ways.pop() if len(ways) == 1 else ""

    @property
    def chance(self) -> Fraction:
        one = Fraction(min(6, self.value), 6)
        once = {"Easy": 1 - (1 - one) ** 2, "Hard": one**2}.get(self.lean, one)
        return 1 - (1 - once) ** (1 + self.reroll)

    @property
    def label(self) -> str:
        value = f"{title(self.stat)} {self.value}" + f" (no {title(self.lacks)})" * bool(self.lacks)
        return ", ".join(filter(None, [value, self.lean]))

    @property
    def odds(self) -> Odds:
        why = [source for source in self.sources if source.name not in ("easy", "hard")]
        cancels = not self.lean and len(why) < len(self.sources)
        rolled = self.label + ", Easy and Hard cancel" * cancels
        odds = Odds.of(rolled, dict.fromkeys(why), self.chance)
        return odds.remarking(", with a reroll" * self.reroll)


def untestable(board: Board, character: Character, stat: str) -> str:
    """The rule by which a skill cannot be tested now."""
    if stat not in skills.SKILLS:
        return ""
    if barred := character.barred(stat):
        return barred
    if not character.value(stat) and stat not in skills.ATTACKS:
        return f"{character.name} has no {title(stat)}, and an untrained skill cannot be tested."
    if stat in skills.SETS["Unhurried"] and fights.raging(board):
        return f"{title(stat)} works only outside combat."
    return ""


def _sources(board: Board, c: Character, attempt: Attempt, tags: set[str]) -> Iterator[Signed]:
    part = attempt.options.get(PART, "")
    tags = tags | {DEFENCE if part == AT_THE_WHEEL else part}
    if attempt.stat == HEALTH or not part:  # An attack's goal is a foe's name, and no situation.
        tags |= perks.situations(attempt.goal)
    for name, perk in c.perks():
        fitting = tags if name == c.background else tags | set(attempt.helps)
        yield from [Signed(name, True)] * bool(fitting.intersection(perk.easy))
        yield from [Signed(name, False)] * bool(tags.intersection(perk.hard))
    yield from (*attempt.mods, *attempt.steps)
    yield from (Signed(name, True) for name in attempt.helps if name in on_sheet(c))
    yield from [Signed("hard", False)] * ("hard" in attempt.hurts)
    offline = attempt.stat in skills.ONLINE and not (c.online or attempt.as_typed)
    yield from [Signed("offline", False)] * offline
    if attempt.stat not in (HEALTH, CYBER):
        yield from scenes.bearing(board, attempt)
    if part in ("", ACTION, FLEEING):
        yield from [Signed(fights.DAZED, False)] * (fights.DAZED in c.effects)
        yield from [Signed(fights.OPENING, True)] * (fights.OPENING in c.effects)


def on_sheet(character: Character) -> list[str]:
    """What a player may name with a + to make a test Easy."""
    held = [i.name for i in character.items if not i.stashed and not skills.exactly(i.name)]
    return [*held, *character.augmentations]


def _may_reroll(c: Character, stat: str, attempt: Attempt) -> bool:
    if not yes_or_no(attempt.options.get("reroll", "yes")):
        return False
    if c.background == "Datagrid Prophet":
        return stat in skills.DIGITALISM and c.rerolls != 0
    return bool(c.rerolls) and attempt.options.get(PART, ACTION) in (ACTION, FLEEING)


def gather(board: Board, attempt: Attempt) -> Test:
    """What is tested: the skill, or for a way past the best of its skills and their attribute."""
    c, stat = current(board, attempt.actor), attempt.stat

    def test(stat: str, value: int, calls_on: str = "") -> Test:
        sources = tuple(_sources(board, c, attempt, {stat, calls_on or stat}))
        return Test(stat, value, sources, _may_reroll(c, stat, attempt))

    def usable(skill: str) -> bool:
        return bool(c.value(skill) and c.armed_with(skill) and not untestable(board, c, skill))

    if stat in (HEALTH, CYBER):
        return test(stat, c.health if stat == HEALTH else c.cyber)
    attacking = stat in skills.ATTACKS and (attempt.as_typed or fights.raging(board))
    insisted = attempt.as_typed or attacking or not attempt.stake
    allowed = stat in skills.SKILLS and not untestable(board, c, stat)
    if stat == UNTRAINED or (attacking and allowed and not c.value(stat)):
        return test(UNTRAINED, 1)
    if insisted and allowed and c.value(stat):
        return test(stat, c.value(stat))
    named = [skill for skill in (stat, *attempt.helps) if skill in skills.SKILLS]
    tests = [test(skill, c.value(skill)) for skill in named if usable(skill)]
    attribute = skills.attribute_for(stat)
    plain = test(attribute, c.value(attribute), next(iter(named), stat))
    plain = evolve(plain, lacks=stat * (stat != attribute and not tests))
    return max([*tests, plain], key=lambda each: each.chance)


def _second_step(character: Character, attempt: Attempt) -> Test | None:
    """A defence that fails falls back on Health: the character's, or their vehicle's."""
    part = attempt.options.get(PART)
    if part == AT_THE_WHEEL and character.vehicle:
        return Test("vehicle-health", character.vehicle.health)
    return Test(HEALTH, character.health) if part == DEFENCE else None


def exposed(board: Board, attempt: Attempt) -> bool:
    """Whether it is a way past by the Datagrid, where whatever is hacked can hack back."""
    by_the_grid = attempt.stat in skills.ONLINE and PART not in attempt.options
    at_stake = bool(attempt.stake) and not fights.raging(board)
    return by_the_grid and at_stake and current(board, attempt.actor).online


def odds_of(board: Board, attempt: Attempt) -> Odds:
    test = gather(board, attempt)
    if second := _second_step(current(board, attempt.actor), attempt):
        unharmed = test.chance + (1 - test.chance) * second.chance
        return Odds(f"{test.odds.made_of}, then {second.odds.made_of}", unharmed)
    return test.odds.remarking("; it hacks back" * exposed(board, attempt))


def throw(t: Turn, test: Test) -> tuple[int, str]:
    """The die that counts, and the roll as it is shown."""
    faces = t.throw(2 if test.lean else 1, D6, evolve(test, lacks="").label)
    kept = min(faces) if test.lean == "Easy" else max(faces)
    t.keep(faces, kept)
    return kept, checks.shown(faces, kept) + f" against {title(test.stat)} {test.value}"


def d6(t: Turn, what: str) -> int:
    (face,) = t.throw(1, D6, what.lower())
    t.emit("roll", f"{what}: d6 [{face}]", Tone.DICE, total=face)
    return face


def _spend_reroll(t: Turn, character: Character) -> str:
    left = character.rerolls or t.throw(1, D6, "rerolls this session")[0]
    known = "" if character.rerolls else f"d6 [{left}] this session, "
    t.put(evolve(character, rerolls=left - 1))
    return f"reroll ({known}{left} -> {left - 1} left)"


def check(t: Turn, attempt: Attempt) -> Outcome:
    character = current(t, attempt.actor)
    if attempt.as_typed and (reason := untestable(t, character, attempt.stat)):
        attribute = skills.attribute_for(attempt.stat)
        t.refuse(reason, f"/act {attribute}, which tests {title(attribute)} instead")
    if not fights.raging(t):
        scenes.before_roll(t)
    test, odds = gather(t, attempt), odds_of(t, attempt)
    announce(t, attempt, odds)
    kept, shown = throw(t, test)
    if kept > test.value and test.reroll:
        spent = _spend_reroll(t, character)
        kept, again = throw(t, test)
        shown += f", {spent} " + again
    passed, second = kept <= test.value, _second_step(character, attempt)
    if second and not passed:
        face, again = throw(t, second)
        passed, shown = face <= second.value, shown + ", then " + again
    outcome = Outcome.SUCCESS if passed else Outcome.FAIL
    data: dict[str, Any] = {"stat": test.stat, "target": test.value, "roll": kept}
    data["difficulty"] = test.lean.lower() or "normal"
    data["goal"], data["stakes"] = attempt.goal_and_stakes
    spared = "no Health lost" if test.stat == HEALTH else "unharmed"
    verdict = (spared if passed else "hurt") if second or test.stat in (HEALTH, CYBER) else ""
    checks.report(t, attempt, odds, outcome, shown, verdict=verdict, **data)
    return outcome


def own(c: Character, stat: str, goal: str = "", mods: Mods = (), part: str = ACTION) -> Attempt:
    """A test that a rule calls for."""
    return Attempt(c, stat, goal, mods=mods, as_typed=True, options={PART: part})


def passes(t: Turn, attempt: Attempt) -> bool:
    # A module spends its edges after the turn, so one would otherwise count again on the
    # defences and hazards that follow from the action that it was meant for.
    suffered = attempt.options[PART] in (DEFENCE, AT_THE_WHEEL, HACKED, HAZARD)
    follows = suffered and any(event.kind in ("check", "attack") for event in t.events)
    return (check(t, attempt) if follows else t.check(attempt)) is Outcome.SUCCESS


def leaning(words: str, mods: Mods = ()) -> tuple[Mods, str]:
    """The mods, after any easy and hard at the start of some words; and the rest of the words."""
    start, rest = re.findall(r"(?is)^((?:(?:easy|hard),?(?:\s+|$))*)(.*)", words.strip())[0]
    said = [Signed(way, way == "easy") for way in ("easy", "hard") if way in start.lower()]
    return (*said, *mods), rest
