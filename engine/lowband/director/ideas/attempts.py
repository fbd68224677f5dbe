"""An idea that is an attempt becomes a way, with the odds of the listed way most like it."""

from attrs import evolve

from lowband.core.board import Board
from lowband.core.game import Stake, Theme
from lowband.core.turn import Turn
from lowband.director import approaches, talk, ways
from lowband.director.ideas.aiming import things
from lowband.director.ideas.answers import built_on
from lowband.director.ideas.reading import Reading
from lowband.director.ideas.telling import in_own_words
from lowband.director.records import Challenge, Way
from lowband.director.status import scenes_left, standing
from lowband.story import facts, lexicon, nouns
from lowband.story.acts import verbs_in, words_of
from lowband.story.facts import Sort
from lowband.story.shapes import Thing

__all__ = ["staking", "way_for"]


def _twin(challenge: Challenge, way: Way, thing: Thing) -> Way | None:
    """The listed way of the same theme, or else the one that acts on the same thing."""

    def likeness(other: Way) -> int:
        same_thing = challenge.thing(other.on) == thing
        return 2 * (other.theme is way.theme) + same_thing

    best = max((w for w in challenge.approaches if not w.spends), key=likeness, default=None)
    return best if best and likeness(best) else None


def _rolled(board: Board, way: Way, twin: Way | None, reading: Reading) -> Way:
    """A listed way of its kind says what is rolled, unless the words are plainly another stat's."""
    game = board.game
    worded = lexicon.ranked(way.do, game.lexicon)
    # "Set fire to it" has a word for shooting in it, so the act has to agree.
    agreed = {*lexicon.ranked(reading.act.name, game.lexicon)} if reading.act else set()
    plain = next((stat for stat in worded[:1] if stat in agreed & {*game.themes.values()}), "")
    own = ways.playable(board, evolve(way, stat="", helps=()))
    way = evolve(way, stat=plain or own.stat, helps=own.helps)
    if not twin or twin.theme is not way.theme:
        return way
    same_act = any(reading.act in verb.senses for verb in verbs_in(words_of(twin.do)))
    # A skill is for what it is for: a listed way by Poison does not lend it to a lie.
    narrow = twin.stat not in game.themes.values() and bool(game.themes)
    if (plain or narrow) and twin.stat not in worded and not same_act:
        return way
    helps = tuple(dict.fromkeys([*twin.helps, *way.helps]))
    return evolve(way, stat=twin.stat, helps=helps, hurts=twin.hurts, edge=twin.edge)


def _with_means(t: Turn, way: Way, reading: Reading, thing: Thing) -> Way:
    """A held fact that the idea is built on counts once, whether or not it would have anyway."""
    if not (fact := reading.means):
        return way
    opening = ways.line(t, "ideas.means", thing, fact.sort, fact=fact.the)
    success, cost, fail = (
        f"{opening} {told}".strip() for told in (way.success, way.cost, way.fail)
    )
    way = evolve(way, bare=way.bare and f"{opening} {way.bare}".strip())
    counted = approaches.counts(t, way, fact)
    edge = way.edge if counted else (*way.edge, fact.mod)
    return evolve(
        way, success=success, cost=cost, fail=fail, edge=edge, because=(*way.because, fact.id)
    )


def _with_an_answer(t: Turn, way: Way) -> Way:
    """What the player found out helps the idea that is built on it, unless a finding does."""
    fact = built_on(t, nouns.content(way.do))
    if not fact or any(approaches.counts(t, way, x) for x in facts.held(t, [Sort.DETAIL])):
        return way
    return evolve(way, edge=(*way.edge, fact.mod), because=(fact.id,))


def _meets_a_want(goal: str, reading: Reading, thing: Thing) -> bool:
    # A pass is not what someone wants who wants "to pass probation".
    want = nouns.content(thing.wants)
    want = want[1:] if thing.wants.startswith("to ") and want[1:] else want
    wanted = set(want) - set(nouns.content(f"{thing.name} {thing.aka}"))
    act, said = reading.act, set(nouns.content(goal)[1:])
    gives = act and (act.theme is Theme.TRADE or act.name == "help")
    return bool(gives and thing.wants and said & {*wanted, "want"})


def staking(t: Turn, way: Way, stake: Stake, risk: str, harm: str = "") -> Way:
    """With the player's own stakes, which the cost of its own no longer tells."""
    if stake is not way.stake:
        price = ways.line(t, "ideas.price", ways.target(things(t), way.on), stake)
        way = evolve(way, stake=stake, name=harm, cost=f"{way.bare or way.success} {price}")
    return evolve(way, risk=risk or way.risk, name=harm or way.name)


def way_for(
    t: Turn, goal: str, reading: Reading, stake: Stake | None = None, whole: str = ""
) -> Way:
    """`stake` is the one to prefer, where the act can be told with more than one.

    `whole` is the goal with the player's stakes, to tell it by.
    """
    challenge, act, thing = standing(t), reading.act, reading.target
    if reading.listed:
        return reading.listed
    assert challenge and act and thing
    if reading.loose:
        way, is_sure = in_own_words(t, goal, reading, whole)
    else:
        way, is_sure = ways.told(t, act.name, thing, reading.named, stake), True
    twin = _twin(challenge, way, thing)
    way = evolve(
        _rolled(t, evolve(way, do=goal), twin, reading), against=twin.against if twin else None
    )
    if _meets_a_want(goal, reading, thing):
        way = evolve(way, edge=(talk.EDGE,), against=())
    # A friend bears no grudge, and is no witness against you.
    is_sure = is_sure and not ways.is_friend(t, thing)
    own = [*[act.name] * (not act.loose), str(way.theme)] if is_sure else ["anyhow"]
    flags = (*own, "ahead" if scenes_left(t) else "home")
    # The safest way past has no gain, and other words for it do not win one.
    safest = twin and not twin.bold and (twin.theme, twin.stat) == (way.theme, way.stat)
    same = safest and twin and challenge.thing(twin.on) == thing
    if not (same or challenge.softened):
        way = evolve(way, bold=True, gain=ways.effect(t, "effects.gain", thing, *flags))
    way = evolve(way, mark=ways.effect(t, "effects.mark", thing, *flags))
    return _with_means(t, _with_an_answer(t, way), reading, thing)
