"""The ways past the obstacle that stands now: what bears on each, its odds and its gain."""

from collections.abc import Container
from itertools import compress, dropwhile

from attrs import evolve

from lowband.core.board import Board
from lowband.core.choices import Choice
from lowband.core.game import Attempt, Member, Odds, Signed, Stake, Theme
from lowband.core.turn import Turn
from lowband.director import ways
from lowband.director.direction import direction, label
from lowband.director.records import Challenge, Mission, Way
from lowband.director.status import busy, scenes_left, standing
from lowband.story import crew, facts, nouns, scenes
from lowband.story.facts import Fact, Sort
from lowband.story.themes import CARRIED, LISTENS, Kind
from lowband.story.wordlists import grammar

__all__ = [
    "attempt_at",
    "attempts",
    "choices",
    "counts",
    "detail",
    "everywhere",
    "number_of",
    "offers",
    "stake_of",
    "volunteered",
    "way_of",
    "weigh",
]

_WORKED_ON = (Kind.MACHINE, Kind.BARRIER, Kind.OBJECT)
# What a held fact helps with, short of being used up: these themes, on these kinds of thing.
_HELPS: dict[Sort, tuple[tuple[Theme, ...], tuple[Kind, ...]]] = {
    Sort.FRIEND: ((Theme.TALK, Theme.FORCE, Theme.FIGHT, Theme.STUDY), tuple(Kind)),
    Sort.DISGUISE: ((Theme.TRICK, Theme.SNEAK), (*LISTENS, Kind.MACHINE)),
    Sort.PASS: ((Theme.TRICK, Theme.HACK), (*LISTENS, Kind.MACHINE, Kind.BARRIER)),
    Sort.TOOL: ((Theme.MEND, Theme.FORCE), (*_WORKED_ON, Kind.HAZARD)),
    Sort.GOODS: ((Theme.TRADE, Theme.TALK), (*LISTENS, Kind.ANIMAL)),
    Sort.LEVERAGE: ((Theme.THREATEN, Theme.TALK, Theme.TRADE), LISTENS),
    Sort.ROUTE: ((Theme.SNEAK, Theme.DASH, Theme.DRIVE), tuple(Kind)),
}


def _helps(fact: Fact, way: Way, kind: Kind) -> bool:
    themes, kinds = _HELPS[fact.sort]
    return way.theme in themes and kind in kinds


def _needs(way: Way, stem: str) -> bool:
    """Whether the way uses such a thing, or its risk is the want of one: "it needs foil"."""
    wanting = dropwhile(lambda word: word not in grammar("needing"), way.risk.lower().split())
    return stem in nouns.content(f"{way.do} {' '.join(wanting)}")


def _shows(detail: Fact, challenge: Challenge, way: Way) -> bool:
    found = (each.has for each in challenge.settled if each.has and each.fact == detail.id)
    suits = detail.theme is way.theme and detail.place in ("", challenge.place)
    return suits or any(_needs(way, stem) for stem in found)


def _bearing(board: Board, challenge: Challenge, way: Way) -> list[tuple[str, Signed]]:
    """The facts that count for or against a way, by id. A way that a fact opens needs no more."""
    if way.spends:
        return []
    kind = challenge.thing(way.on).kind
    held = [fact for fact in facts.held(board) if _helps(fact, way, kind)][:1]
    known = [fact for fact in facts.held(board, [Sort.DETAIL]) if _shows(fact, challenge, way)][-1:]
    against = (echo for echo in challenge.echoes if way.theme in echo.themes)
    return [
        *((fact.id, Signed(fact.mod, True)) for fact in (*held, *known)),
        *((echo.fact, Signed(echo.mod, False)) for echo in against),
    ]


def counts(board: Board, way: Way, fact: Fact) -> bool:
    """Whether the fact bears on the way of its own accord."""
    challenge = standing(board)
    return bool(challenge and fact.id in dict(_bearing(board, challenge, way)))


def everywhere(board: Board) -> list[Signed]:
    """The director's mods that bear on every way past, such as a twist or trouble."""
    scene, challenge = board.one(scenes.Scene), standing(board)
    own = challenge.mods if challenge else ()
    return [mod for mod in scene.mods if mod.name in scene.dealt and mod.name not in own]


def number_of(board: Board, way: Way | None) -> int:
    """Its number in the list, or 0 for a player's own idea."""
    listed = challenge.approaches if (challenge := standing(board)) else ()
    return listed.index(way) + 1 if way in listed else 0


def way_of(board: Board, attempt: Attempt) -> Way | None:
    """The listed approach that the attempt takes, if it takes one."""
    listed = challenge.approaches if (challenge := standing(board)) else ()
    return listed[attempt.way - 1] if 0 < attempt.way <= len(listed) else None


def attempt_at(board: Board, way: Way, actor: Member) -> Attempt:
    challenge = standing(board)
    assert challenge
    steps = [Signed(name, True) for name in way.edge]
    steps += [step for _, step in _bearing(board, challenge, way)]
    own = challenge.mods if way.against is None else way.against
    return Attempt(
        actor,
        way.stat,
        way.do,
        way.stake,
        way.name,
        way.helps,
        way.hurts,
        way.rep,
        steps=tuple(dict.fromkeys(steps)),
        automatic=f"with {spent.the}" if (spent := board.get(Fact, way.spends)) else "",
        risk=way.risk,
        against=(*own, *(mod.name for mod in everywhere(board))),
        way=number_of(board, way),
    )


def volunteered(board: Board, attempt: Attempt) -> Attempt:
    if board.own:
        return attempt
    return evolve(attempt, actor=direction(board).volunteer(board, attempt))


def _attempts(board: Board) -> list[Attempt]:
    challenge, actor = standing(board), crew.in_spotlight(board)
    if not (challenge and actor) or busy(board):
        return []
    return [volunteered(board, attempt_at(board, way, actor)) for way in challenge.approaches]


def attempts(board: Board, actor: Member) -> dict[int, Attempt]:
    """Each approach by its number, as this character would try it."""
    offered = challenge.approaches if (challenge := standing(board)) else ()
    return {n: attempt_at(board, way, actor) for n, way in enumerate(offered, 1)}


def offers(board: Board) -> dict[int, Odds]:
    """The odds of each approach, for whoever would take it."""
    return {n: board.odds(attempt) for n, attempt in enumerate(_attempts(board), 1)}


def weigh(t: Turn) -> None:
    """The safest way gets you past and no more. Each bolder one has its gain on offer."""
    if not ((challenge := standing(t)) and (odds := [o.success for o in offers(t).values()])):
        return
    rolled = [p for way, p in zip(challenge.approaches, odds, strict=True) if not way.spends]
    worse = [
        not way.spends and (chance < max(odds) or min(rolled) == max(rolled))
        for way, chance in zip(challenge.approaches, odds, strict=True)
    ]
    # A general gain could have come from any scene, so it is only for where none is written.
    written = any(_has_a_gain(t, way) for way in compress(challenge.approaches, worse))
    weighed = []
    for way, is_worse in zip(challenge.approaches, worse, strict=True):
        if is_worse and not (written or challenge.softened):
            flags = (str(way.theme), "ahead" if scenes_left(t) else "home")
            thing = challenge.thing(way.on)
            way = evolve(way, gain=ways.effect(t, "effects.gain", thing, *flags))
        bold = is_worse and _has_a_gain(t, way) and not challenge.softened
        weighed.append(evolve(way, bold=bold))
    t.put(evolve(challenge, approaches=tuple(weighed)))


def _has_a_gain(board: Board, way: Way) -> bool:
    """From the last scene, a gain is only worth having if it can be taken home."""
    return bool(way.gain and (scenes_left(board) or way.gain.sort in CARRIED))


def detail(board: Board, odds: Odds, way: Way, unnamed: Container[Signed]) -> str:
    """What is rolled, less the mods that are shown once for all or have no room."""
    if way.spends:
        return ""
    own = odds.without(unnamed)
    tally = board.one(Mission).shape.tally
    by = tally.themes.get(str(way.theme), 0) * bool(scenes_left(board)) if tally else 0
    return f"{own}{f'  {tally.name} {by:+}' if tally and by else ''}"


def stake_of(board: Board, way: Way) -> str:
    if spent := board.get(Fact, way.spends):
        return f"{spent.the}'s help" if spent.sort is Sort.FRIEND else spent.the
    return label(board, "turncoat" if way.stake is Stake.ALLY else way.stake)


def choices(board: Board) -> list[Choice]:
    challenge, found = standing(board), []
    for n, attempt in enumerate(_attempts(board), 1):
        assert challenge
        way, odds = challenge.approaches[n - 1], board.odds(attempt)
        because = (*way.because, *challenge.because, *dict(_bearing(board, challenge, way)))
        found.append(
            Choice(
                f"/choose {n}",
                way.do,
                "approach",
                float(odds.success),
                float(odds.cost),
                stake_of(board, way),
                way.gain.offered if way.bold and way.gain else None,
                tuple(dict.fromkeys(because)),
                way.risk,
                detail(board, odds, way, everywhere(board)),
                spends=spent.the if (spent := board.get(Fact, way.spends)) else "",
            )
        )
    return found
