"""An obstacle that a person asks for or writes, and a scene for when the players go elsewhere."""

import re
from collections.abc import Sequence

from attrs import evolve, fields_dict, frozen

from lowband.core.arguments import Mods, Text
from lowband.core.board import Board
from lowband.core.english import capital, sentence
from lowband.core.errors import Refusal
from lowband.core.events import Event
from lowband.core.hiding import behind
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.director import approaches, contract, staging, ways
from lowband.director.records import Beat, Challenge, Stop
from lowband.director.status import busy, standing, under_way
from lowband.story import acts, cast, hints, knowledge, nouns, scenes
from lowband.story.registry import ORACLE, TABLE, plugin
from lowband.story.shapes import Approach, Obstacle, Thing
from lowband.story.themes import Kind
from lowband.story.wordlists import core, grammar
from lowband.tables.drawing import Drawn, Scope

__all__ = [
    "WAY",
    "Sketch",
    "Verbatim",
    "as_written",
    "bring_on",
    "short_enough",
    "sketch",
    "in_the_way",
    "way_told",
]

MAX_WORDS = 2_000  # characters
WAY = "{do} ({stat}): {risk} [{stake}]"
_TABLES = ("approach", "getaway", "climax", "complications")


@frozen
class Sketch(Record):
    """An obstacle with its words filled in, ready to bring on. As a record, the last one drawn."""

    KIND = "director.sketch"

    text: str
    obstacle: Obstacle
    beat: Beat = Beat.APPROACH


class Verbatim(Scope):
    """For words that are filled in already, or are a person's own."""

    def fill(self, text: str) -> str:
        return text


def sketch(
    t: Turn, text: str, written: Obstacle, scope: Scope, beat: Beat = Beat.APPROACH
) -> Sketch:
    filled = scope.fill_all(evolve(written, uses=()))
    plain = Obstacle(**{name: getattr(filled, name) for name in fields_dict(Obstacle)})
    plain = evolve(plain, things=ways.things_in(plain, text))
    past = filled.approaches or tuple(map(as_written, ways.listed(t, plain)))
    return Sketch(text, evolve(plain, approaches=past), beat)


def as_written(way: Approach) -> Approach:
    return Approach(**{name: getattr(way, name) for name in fields_dict(Approach)})


def way_told(board: Board, written: Approach) -> dict[str, str]:
    """What is done, what is rolled and what it puts at stake."""
    way = ways.playable(board, written)
    rolled = way.stat if board.game.themes or board.game.lexicon else str(way.theme)
    stake = approaches.stake_of(board, way)
    return {"do": way.do.rstrip("."), "stat": capital(rolled), "risk": way.risk, "stake": stake}


def bring_on(t: Turn, drawn: Sketch, *, new_scene: bool = True) -> None:
    """It takes the place of any obstacle that stands, and on a mission its part too."""
    if first := busy(t):
        t.refuse(first, "the fight's own commands")
    before = standing(t)
    beat = (before.beat if before else Beat.APPROACH) if under_way(t) else drawn.beat
    setting = staging.Setting(drawn.text, drawn.obstacle, Verbatim(t))
    stop = Stop(beat, drawn.obstacle.place)
    staging.set_obstacle(t, stop, setting, twists=False, new_scene=new_scene)


def thing_in(board: Board, words: str) -> Thing | None:
    """What the words are about: one of the cast, or else the first thing of a known kind."""
    for figure in [*cast.active(board), *cast.active(board, cast.Sort.FACTION)]:
        if any(re.search(rf"(?i)\b{re.escape(n)}\b", words) for n in (figure.name, figure.short)):
            is_one = figure.sort is cast.Sort.PERSON
            return Thing(figure.short, Kind.PERSON if is_one else Kind.CROWD)
    return next(iter(nouns.things_told(words)), None)


def in_the_way(board: Board, words: str) -> Thing:
    """A few words that name nothing known are taken as its name."""
    name = re.fullmatch(r"(?:(?:an?|the|some) )?((?:[\w'’-]+ ){0,2}[\w'’-]+)\.?", words.lower())
    return thing_in(board, words) or Thing(f"the {name[1] if name else 'obstacle'}", Kind.HAZARD)


def short_enough(words: str) -> str:
    if len(words) > MAX_WORDS:
        raise Refusal(f"That takes at most {MAX_WORDS:,} characters. Type the rest as story.")
    return words


def _from_a_row(t: Turn, drawn: Drawn) -> Sketch:
    return sketch(t, drawn.text, drawn.row.detail, drawn.scope)


def _scope(t: Turn) -> Scope:
    scope = knowledge.scope(t, stand_ins=True)
    for name in _TABLES:
        contract.table(scope, name)
    return scope


@plugin.command(ORACLE, screened=True, yields=True)
def hurdle(t: Turn, hint: Text = "") -> None:
    """Draw an obstacle, with its ways past and their stakes. /hurdle add then puts it in the way.

    /hurdle
    /hurdle door
    """
    scope, words, marks = _scope(t), hints.terms(hint), []
    thing = words and thing_in(t, f"the {' '.join(words)}")
    written = hints.best(scope, _TABLES, words if thing else [], hints.ABOUT)
    if thing and not any(len(matched) == len(words) for matched in written.matched.values()):
        unused = [word for word in words if word not in thing.name.lower()]
        hints.missed(t, unused, "this goes by the rest of the hint")
        made = t.put(_about(t, thing, "", ""))
    else:
        drawn = hints.take(scope, written) if thing else hints.draw(scope, _TABLES, hint)
        made, marks = t.put(_from_a_row(t, drawn)), [drawn.mark]
    place, past = made.obstacle.place, [way_told(t, way) for way in made.obstacle.approaches]
    lines = [f"{capital(place)}: {made.text}" if place else made.text]
    lines += (f"- {WAY.format(**way)}" for way in past)
    t.emit("hurdle", "\n".join(lines), rows=marks, place=place, ways=past)


@plugin.command(TABLE, yields=True)
def hurdle_add(t: Turn, words: Text = "", *, kind: Kind | None = None, mods: Mods) -> None:
    """Put an obstacle of your own in the way, with general ways past. Alone, the last one drawn.

    kind= says what it is, if the words do not: person, crowd, animal, machine, barrier, hazard or
    object. Each -mod hinders every way past.
    /hurdle add A jammed blast door, and smoke behind it -smoke
    """
    if words:
        thing = in_the_way(t, short_enough(words))
        own = Obstacle(things=(evolve(thing, kind=kind or thing.kind),))
        in_a_scene = t.one(scenes.Scene).state not in ("between", "montage")
        bring_on(t, Sketch(sentence(words), own), new_scene=not in_a_scene)
    elif kind or not (last := (behind(t.state, True) if t.by_gm else t.state).get(Sketch)):
        raise Refusal("Say what is in the way, or draw something first with /hurdle.")
    else:
        bring_on(t, last)
    for mod in mods:
        scenes.add_mod(t, mod)


@plugin.command(TABLE, "else", yields=True)
def else_(t: Turn, words: Text = "") -> None:
    """The players did something else: say what, and get a scene to fit, with its ways past.

    /else They bribe the harbour master
    /else They go down to the docks instead
    """
    scope, said = _scope(t), hints.terms(" ".join(short_enough(words).split()[: hints.MAX_TERMS]))
    if words:
        t.emit("narration", sentence(words))
    if thing := thing_in(t, words):
        bring_on(t, _about(t, thing, words, _place(words, thing) or thing.name))
    elif (found := hints.best(scope, _TABLES, _nouns(words) or said, hints.NAMED)).keys:
        bring_on(t, _from_a_row(t, hints.take(scope, found)))
    elif words:
        place = _place(words, None)
        hints.missed(t, said * (not place), "this is a scene that could be anywhere")
        bring_on(
            t,
            _about(
                t, Thing("the stranger", Kind.PERSON), words, place or "off the map", "stranger"
            ),
        )
    else:
        bring_on(t, _from_a_row(t, scope.draw("complications", prefer=knowledge.established(t))))


def _nouns(words: str) -> Sequence[str]:
    """The words that follow an article, which say where or what, and not how."""
    phrases = re.findall(r"(?i)\b(?:the|an?) ([\w'’-]+(?: [\w'’-]+)?)", words)
    return hints.terms(" ".join(phrases[: hints.MAX_TERMS // 2]))


def _place(words: str, thing: Thing | None) -> str:
    """Where the words say that they go, as the GM put it."""
    small = "|".join([*core("hints")["small"].split(), *grammar("prepositions", "clauses")])
    leads = "|".join(grammar("arriving"))
    where = rf"\b(?:{leads}) (the(?: (?!(?:{small})\b)[\w'’-]+)+)"
    found = re.findall(where, words, re.IGNORECASE)
    return next((p for p in found if len(p) < 50 and not (thing and thing.name in p.lower())), "")


def _about(t: Turn, thing: Thing, words: str, place: str, flag: str = "") -> Sketch:
    """What the players are up to is the first way past."""
    scope = knowledge.scope(t, [flag or thing.kind], target=thing.name)
    theme = acts.theme_of(words)
    past = [ways.general(t, thing, [theme])] if theme else []
    while len(past) < ways.WAYS:
        past.append(ways.general(t, thing, ways.unlike(t, past)))
    obstacle = Obstacle(tuple(map(as_written, past)), place=place, things=(thing,))
    return Sketch(capital(scope.line("unplanned")), obstacle)


@plugin.on("scene")
def _left_behind(t: Turn, event: Event) -> None:
    """With no mission to give it up, an obstacle goes when its scene does."""
    staged = any(each.kind in ("obstacle", "complication") for each in t.events)
    moved = t.one(scenes.Scene).number != t.before.one(scenes.Scene).number
    if (
        moved
        and not (staged or event.data.get("resumed") or under_way(t))
        and (challenge := t.get(Challenge))
    ):
        t.drop(challenge)
