"""Making, describing and retiring heroes."""

from collections.abc import Iterator, Mapping
from functools import partial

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
    cast,
    english,
    names,
    roster,
    whole_number,
    wording,
)
from lowband_synthwave import builds, heroes, rhythm
from lowband_synthwave import combos as repertoire
from lowband_synthwave.heroes import (
    FIRST_LEVEL,
    HEARTS,
    LAST_LEVEL,
    STRENGTHS,
    Hero,
    Stat,
    Type,
    TypedStats,
    in_play,
    stat_line,
)
from lowband_synthwave.registry import WORDS, plugin


def _join(t: Turn, hero: Hero, friend: str = "") -> None:
    who = f"{hero.name}, {hero.headline}" + wording.Part.FRAME.of(": ") + stat_line(hero.stats)
    knows = wording.working(f"Combos: {', '.join(c.name for c in repertoire.known(hero))}.")
    roster.introduce(t, hero, who, knows, wording.line(hero.origin, hero.look, friend))
    repertoire.remind(t, hero)


def _suggested(t: Turn, type_: Type, level: int) -> dict[str, int]:
    """A build that leans on the type's strengths, and on a stat that the crew is short of."""
    strong = list(STRENGTHS[type_])[:: t.pick((1, -1))]
    others = [stat for stat in Stat if stat not in strong][:: t.pick((1, -1))]
    strong.sort(key=lambda stat: max((hero.stats[stat] for hero in in_play(t)), default=0))
    favourites = t.pick([[*strong, *others], [*strong, *others], [others[0], *strong, others[1]]])
    return builds.grown(builds.minimums(type_), level, favourites)


def _ready_made(t: Turn, name: str, type_: Type | None, level: int | None) -> None:
    name = roster.new_name(name or roster.handle(t), in_play(t))
    taken = {hero.type for hero in in_play(t)}
    type_ = type_ or t.pick([each for each in Type if each not in taken] or list(Type))
    if level is None:
        level = max(FIRST_LEVEL, min((hero.level for hero in in_play(t)), default=0))
    if not FIRST_LEVEL <= level <= LAST_LEVEL:
        raise Refusal(f"Heroes run from level {FIRST_LEVEL} to level {LAST_LEVEL}.")
    hero = repertoire.with_picked(t, Hero(name, type_, level, _suggested(t, type_, level)))
    scope = Scope(t, flags=[type_], avoid={*cast.taken_names(t), name})
    origin, look = scope.line("crew.origin"), scope.line("crew.look")
    hero = evolve(hero, origin=origin, look=look, catchphrase=scope.line("crew.catchphrase"))
    friend, bond = scope.draw("names.given").text, scope.draw("crew.bond").text
    t.add(cast.Figure(friend, stance=cast.Stance.FRIEND, note=f"{name}'s {bond}.", kept=False))
    _join(t, hero, f"Would do anything for {friend}, {english.a(bond)}.")


def _strengths(type_: Type) -> str:
    return english.listed(stat.title() for stat in STRENGTHS[type_])


def _guided(t: Turn) -> None:
    name = roster.ask_name(t, "What does the crowd chant?", in_play(t))
    types = {each: f"{WORDS['types'][each]} ({_strengths(each)})" for each in Type}
    type_ = t.choose_meant("What are you?", types)
    lead = WORDS["stats"].format(strengths=_strengths(type_))
    legal = partial(builds.check_build, t, type_, FIRST_LEVEL)
    stats = builds.ask_stats(t, lead, FIRST_LEVEL, _suggested(t, type_, FIRST_LEVEL), legal)
    hero, scope = repertoire.with_chosen(t, Hero(name, type_, FIRST_LEVEL, stats)), Scope(t)
    look = t.ask("What are you wearing?", scope.line("crew.look"), str)
    catchphrase = t.ask("And your catchphrase?", scope.line("crew.catchphrase"), str)
    _join(t, evolve(hero, look=look, catchphrase=catchphrase))


@plugin.command(CREW)
def pc_add(
    t: Turn,
    name: Text = "",
    *,
    type_: Type | None = None,
    typed: TypedStats,
    level: int = FIRST_LEVEL,
    combos: str = "",
) -> None:
    """Make a hero in one line. Alone, it asks you step by step.

    At level 3 the four stats total 10. One that you leave out stays at the type's minimum.
    /pc add Chips type=baseline volume=3 break=2 hack=2 core=3
    /pc add Bounce type=sprite break=4 hack=4 combos=moonwalk,cheat-code
    """
    if not (name or type_ or typed or combos or level != FIRST_LEVEL):
        _guided(t)
        return
    if not name:
        raise Refusal("Give the hero a name, as in /pc add Chips, or type /pc add alone.")
    name = roster.new_name(name, in_play(t))
    if not type_:
        raise Refusal(
            "Every hero has a type: add type=sprite, synth, supe or baseline."
            " /pc add alone asks step by step, and /pc random NAME does it for you."
        )
    stats = builds.minimums(type_) | typed
    builds.check_build(t, type_, level, stats)
    _join(t, repertoire.with_listed(Hero(name, type_, level, stats), combos))


@plugin.sheets
def _sheets(board: Board) -> Iterator[Sheet]:
    for hero in in_play(board):
        earning = not board.settings.gm and hero.level < LAST_LEVEL
        rows = {
            "Stats": str(stat_line(hero.stats)),
            "Beats": f"{hero.beats} of {hero.most_beats}",
            "Hearts": f"{hero.hearts} of {HEARTS}",
            "Combos": ", ".join(f"{c.name} ({c.tag})" for c in repertoire.known(hero)),
            "To learn": ", ".join(f"a {s.title()} combo" for s in repertoire.to_choose(hero)),
            "Wins": f"{hero.wins} of {builds.wins_needed(hero)} for a level" if earning else "",
            "Origin": hero.origin,
            "Look": hero.look,
            "Says": hero.catchphrase,
        }
        yield Sheet(hero.name, hero.headline, rows)


@plugin.part
class SynthWaveCasting(Casting):
    options = ("type", "level")
    pages = ("origin", "look", "catchphrase", "name")

    def limits(self, board: Board, member: Member) -> Mapping[str, tuple[int, int]]:
        most = 2 * heroes.current(board, member).level
        return {"level": (1, heroes.LAST_LEVEL)} | {f"stats.{stat}": (1, most) for stat in Stat}

    def ready_made(self, t: Turn, name: str, options: Mapping[str, str]) -> None:
        kind, level = options.get("type"), options.get("level")
        type_ = names.match(kind, Type, "type") if kind else None
        _ready_made(t, name, type_, whole_number(level, "level") if level else None)

    def write(self, t: Turn, member: Member, page: str, words: str) -> None:
        written = roster.write(t, member, page, words)
        if (playing := t.one(rhythm.Rhythm)).last == member.name:
            t.put(evolve(playing, last=written.name))
