"""Sounding someone out: how they take it, what they want, and what they would trade for it."""

import re

from attrs import asdict, evolve, frozen

from lowband.core.arguments import Text
from lowband.core.board import Board
from lowband.core.english import capital, listed, sentence
from lowband.core.errors import Refusal, quoted
from lowband.core.events import Tone
from lowband.core.names import find, fold
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.director import approaches, pacing, ways
from lowband.director.records import Way
from lowband.director.status import busy, standing, under_way
from lowband.story import cast, crew, facts, knowledge, lexicon, nouns, threads
from lowband.story.cast import Figure, Stance, Status
from lowband.story.facts import Fact, Span
from lowband.story.registry import PLAY, UNLISTED, plugin
from lowband.story.shapes import Effect, Thing
from lowband.story.themes import LISTENS, Kind
from lowband.story.threads import Thread

__all__ = [
    "EDGE", "Answer", "Terms", "addressed", "answer", "hear", "in_the_cast", "is_an_animal",
    "listeners",
]  # fmt: skip

LONGEST = 6  # words in a name
PROMISE = "promise"  # the sort of its thread
EDGE = "the right price"


@frozen
class Answer:
    who: str
    reaction: str
    wants: str
    offers: str

    def __str__(self) -> str:
        return f"{self.reaction} {capital(self.who)} wants {self.wants}, and offers {self.offers}."


@frozen
class Terms(Record):
    """What one of the cast wants, from one talk to the next. It has their id."""

    KIND = "director.terms"

    wants: str
    offers: Effect
    promised: bool = False


def listeners(board: Board) -> list[Thing]:
    """Whoever in the scene can be talked to."""
    here = challenge.things if (challenge := standing(board)) else ()
    return [thing for thing in here if thing.kind in LISTENS or thing.wants]


def in_the_cast(board: Board) -> dict[str, Figure]:
    """By each thing that they may be called."""
    everyone = [*board.visible(cast.Bygone), *board.visible(Figure)]
    people = [figure for figure in everyone if figure.sort is not cast.Sort.PLACE]
    parts = {part: f for f in people for part in f.name.split() if part[0].isupper()}
    return parts | {f.short: f for f in people} | {f.name: f for f in people}


def _called(board: Board, typed: str) -> Thing | Figure | None:
    here, people = listeners(board), in_the_cast(board)
    figure = next((each for name, each in people.items() if fold(name) == fold(typed)), None)
    names = [figure.short, figure.name] if figure else [typed, f"the {typed}"]
    thing = next((each for each in here if fold(each.name) in map(fold, names)), None)
    return thing or figure


def addressed(board: Board, line: str) -> tuple[Thing | Figure, str]:
    """Who a line such as "to Dace, who else knew?" is for, and what is said to them."""
    words, here = line.split(), listeners(board)
    words = words[1:] if words[1:] and words[0].lower() in ("to", "with") else words
    spelt = [
        (" ".join(words[:n]).strip(',:."'), " ".join(words[n:])) for n in range(LONGEST, 0, -1)
    ]
    found = next(((who, said) for name, said in spelt if (who := _called(board, name))), None)
    first, said = spelt[-2 if fold(spelt[-1][0]) == "the" else -1]
    if not found and fold(first) in map(fold, crew.names(board)):
        raise Refusal(f"{first} is a player character, and only a player speaks for one.")
    near = [x for p in nouns.phrases(lexicon.words_in(first)) for x in nouns.meant(p, here)]
    if not found and (near := near or here * (not words)):
        found = near[0], said
    people = in_the_cast(board)
    if not found and (
        name := find(first, {f.name for f in people.values()}) or find(first, people)
    ):
        found = people[name], said
    if not found:
        able = [*(thing.name for thing in here), *(f.name for f in cast.active(board)[-6:])]
        way_out = (
            f"You can talk to {listed(able, 'or')}." if able else "/cast add brings someone in."
        )
        raise Refusal(
            f"{f'Nobody here is called {quoted(first)}.' if words else 'Say who.'} {way_out}"
        )
    if isinstance(who := found[0], Figure) and who.status is not Status.ACTIVE:
        raise Refusal(f"{who.name} is {who.status}. /cast lists who is in the story.")
    return found


def _terms(t: Turn, figure: Figure) -> Terms:
    if terms := t.get(Terms, figure.id):
        return terms
    wants = figure.wants or knowledge.scope(t).draw("npc.want").text
    offers = ways.effect(t, "ideas.offers", Thing(figure.short, Kind.PERSON))
    return t.put(Terms(wants, offers, id=figure.id))


def _priced(t: Turn, thing: Thing) -> Thing:
    """Someone whose row does not say has a small want, which the scene then keeps."""
    challenge = standing(t)
    if thing.wants and thing.offers or not challenge:
        return thing
    wants = thing.wants or ways.line(t, "ideas.wants", thing)
    whole = evolve(thing, wants=wants, offers=thing.offers or ways.line(t, "ideas.trades", thing))
    t.put(evolve(challenge, things=tuple(whole if x == thing else x for x in challenge.things)))
    return whole


def is_an_animal(figure: Figure) -> bool:
    """By how its note opens: "My three-legged dog"."""
    opening = re.split(r"[.,;]| (?:who|that|which|with) ", figure.note)[0].split()
    return 0 < len(opening) < LONGEST and nouns.kind_of(opening[-1].lower()) is Kind.ANIMAL


def answer(t: Turn, who: Thing | Figure) -> Answer:
    """True from now on: a model that voices them starts from this."""
    if isinstance(who, Figure) and is_an_animal(who):
        pet = Thing(who.short, Kind.ANIMAL)
        parts = ("pet-greeting", "pet-wants", "pet-offers")
        return Answer(who.short, *(ways.line(t, f"ideas.{part}", pet) for part in parts))
    if isinstance(who, Figure):
        terms, thing = _terms(t, who), Thing(who.short, Kind.PERSON)
        reaction = ways.line(t, "ideas.reaction", thing, who.stance)
        return Answer(who.short, reaction, terms.wants, terms.offers.name)
    who, challenge = _priced(t, who), standing(t)
    figure = in_the_cast(t).get(who.name)
    mood = "crossed" if challenge and challenge.failures else "stranger"
    known = figure.stance if figure and figure.stance is not Stance.NEUTRAL else mood
    return Answer(who.name, ways.line(t, "ideas.reaction", who, known), who.wants, who.offers)


def _deal(t: Turn, thing: Thing) -> Way:
    """The way past that meets what someone wants."""
    thing = _priced(t, thing)
    way = ways.drawn(t, "ideas.deal", thing, wants=thing.wants, offers=thing.offers)
    return evolve(way, edge=(EDGE,), against=())


def _is_the_better_for_it(board: Board, way: Way) -> bool:
    """Not where the odds are as good as they can get already."""
    if not (actor := crew.in_spotlight(board)):
        return True
    priced = approaches.volunteered(board, approaches.attempt_at(board, way, actor))
    plain = approaches.attempt_at(board, evolve(way, edge=()), priced.actor)
    return board.odds(priced).as_data() != board.odds(plain).as_data()


def hear(t: Turn, who: Thing | Figure, said: str, *, priced: bool = True) -> None:
    """Tell the answer. The first of an obstacle's people to name a price opens a way past."""
    told = answer(t, who)
    text = f"{said}\n{told}".strip()
    t.emit("talk", text, **asdict(told), said=said)
    challenge = standing(t)
    if isinstance(who, Figure):
        if not (is_an_animal(who) or _terms(t, who).promised):
            t.show(
                f"/promise {who.short} takes the offer, and makes that want your business.",
                Tone.HINT,
            )
    elif challenge and under_way(t) and not busy(t) and EDGE not in challenge.told:
        way = _deal(t, challenge.thing(who.name))
        ways_now, dealt = (*challenge.approaches, way), (*challenge.told, EDGE)
        t.put(evolve(challenge, approaches=ways_now, told=dealt))
        pacing.shift_tension(t, int(priced and _is_the_better_for_it(t, way)))


@plugin.command(UNLISTED, "hear")
def hear_(t: Turn, line: Text = "") -> None:
    """The half of /talk that is a turn."""
    who, said = addressed(t, line)
    if isinstance(who, Figure):
        t.show(str(who), Tone.HINT)
    actor, name = crew.in_spotlight(t), who.short if isinstance(who, Figure) else who.name
    hear(t, who, f"{actor.name if actor else 'You'}, to {name}: {said}" if said else "")


@plugin.command(PLAY)
def promise(t: Turn, name: Text) -> None:
    """Take what one of the cast offered at /talk. What they want becomes a loose end of yours.

    Nobody else will deal until you have settled it.
    /promise Dace
    """
    who, rest = addressed(t, name)
    if rest:
        raise Refusal(f"/promise takes only a name, and not {quoted(rest)}.")
    if isinstance(who, Thing):
        raise Refusal(f"/talk {who.name} puts that bargain on the list of ways past.")
    if is_an_animal(who):
        raise Refusal(f"{who.short} asks for no promises.")
    if (terms := _terms(t, who)).promised:
        raise Refusal(f"You have had what {who.short} had to offer.")
    if owed := next((each for each in t.visible(Thread) if each.sort == PROMISE), None):
        t.refuse(f"You have a promise to keep first: {sentence(owed.text)}", "/threads")
    t.put(evolve(terms, promised=True))
    threads.open_thread(t, f"{who.short} wants {terms.wants}, and has your word", PROMISE)
    facts.gain(t, Fact(terms.offers.sort, terms.offers.name, terms.offers.text, Span.NEXT))
