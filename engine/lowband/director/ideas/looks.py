"""A look finds something about what was looked at: what the scene has written, or else a row."""

from collections.abc import Sequence

from lowband.core.turn import Turn
from lowband.director import ways
from lowband.director.ideas import findings
from lowband.director.ideas.aiming import things
from lowband.director.ideas.subjects import Subject, landmark
from lowband.director.records import Settled
from lowband.story import nouns
from lowband.story.facts import Fact, Sort, Span
from lowband.story.lexicon import Word
from lowband.story.shapes import Thing
from lowband.story.themes import Kind
from lowband.story.wordlists import core, grammar

__all__ = ["about", "at", "find", "round_about", "sense_of", "written_about"]


def sense_of(words: Sequence[Word]) -> str:
    """From the words that come before what is looked at."""
    said, senses = {word.text for word in words}, core("questions")["senses"]
    return next((name for name, cues in senses.items() if not said.isdisjoint(cues.split())), "")


def _flag(seen: Subject, sense: str) -> str:
    """A way of looking has rows of its own, where the thing's own rows would not suit it."""
    class_, is_roomy = seen.class_, seen.class_ in nouns.classes("roomy")
    if seen.name.startswith("your ") and class_ in ("pocket", "container"):
        return "own"
    if sense == "listen" and class_ not in nouns.classes("audible"):
        return "overhear" if seen.is_being or class_ in ("", *nouns.classes("overheard")) else sense
    sense = "search" if sense == "through" and is_roomy else sense
    if sense in ("search", "into") and (seen.is_being or class_ in nouns.classes("worn")):
        return "frisk" if seen.is_being else "of-pocket"
    if sense in ("search", "into") and class_ != "paper" and (is_roomy or not class_):
        return "inside" if is_roomy or sense == "search" else "within"
    if sense == "into" and class_ in nouns.classes("looked-into"):
        return "within"
    if sense == "read" and class_ in nouns.classes("written"):
        return sense
    if sense == "read" and not (seen.is_being or class_ in nouns.classes("readable")):
        return "of-sign"
    if sense == "over":
        return sense if seen.stem in nouns.stems_of("brinks") else seen.flag
    sees_through = sense == "through" and class_ in nouns.classes("seen-through")
    return sense if sees_through or sense in ("smell", "taste", "behind", "watch") else seen.flag


def written_about(t: Turn, seen: Subject) -> Fact | None:
    own = findings.written_of(t, seen.thing) if seen.thing else None
    if own and seen.is_whole:
        return own
    others = [] if seen.thing and seen.name.startswith(("his ", "her ")) else findings.written(t)
    texts = filter(None, [own, *others])
    return next((fact for fact in texts if seen.stem in nouns.content(fact.text)), None)


def about(t: Turn, seen: Subject, table: str, *flags: str) -> Fact:
    """A row's finding, which is the same from then on."""
    key = (*flags[:1], seen.thing.name if seen.thing and seen.is_whole else seen.stem)
    if known := findings.recalled(t, key):
        return findings.find_out(t, known)
    row = findings.drawn(t, table, landmark(t, seen), flags, **seen.values)
    fact = Fact(
        Sort.DETAIL, f"an eye on {seen.name}", row.text, Span.SCENE, theme=row.row.detail.theme
    )
    fact = findings.find_out(t, fact)
    findings.settle(t, Settled(key, fact.id))
    return fact


def find(t: Turn, seen: Subject, sense: str = "") -> None:
    flag, found = _flag(seen, sense), written_about(t, seen)
    if found and (flag == seen.flag or sense == "read"):
        findings.find_out(t, found)
    else:
        about(t, seen, "looks", flag)


def at(t: Turn, seen: Subject, sense: str, said: str) -> None:
    how = "listen" if sense == "listen" else "smell" if sense in ("smell", "taste") else "near"
    lead = ways.line(t, "ideas.look", Thing(seen.name, Kind.OBJECT), how)
    t.emit("look", f"{said}{lead}", target=seen.thing.name if seen.thing else seen.name)
    find(t, seen, sense)


def round_about(t: Turn, words: Sequence[Word], said: str) -> None:
    """A look at nothing in particular finds the next thing that there is to find."""
    onward = any(word.text in grammar("onward") for word in words)
    if not (found := findings.next_finding(t, onward=onward)):
        t.show(f"{said}{ways.line(t, 'ideas.nothing', things(t)[0])}")
        return
    lead = ways.line(t, "ideas.look", things(t)[0], "about" if found.theme else "further")
    t.emit("look", f"{said}{lead}", target=things(t)[0].name)
    findings.find_out(t, found)
