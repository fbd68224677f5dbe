"""The oracle: yes or no, random events, people, places and things."""

import re
from typing import Annotated, Any

from attrs import evolve, frozen

from lowband.core.arguments import Arg, Text
from lowband.core.dice import D100
from lowband.core.english import capital, sentence
from lowband.core.errors import Refusal
from lowband.core.events import GM, Tone
from lowband.core.hiding import Secret, behind
from lowband.core.records import Record
from lowband.core.turn import Turn
from lowband.story import cast, hints, knowledge, people
from lowband.story.cast import Figure, Sort
from lowband.story.odds import (
    ODDS,
    chance,
    leading_odds,
    odds_in,
    opener,
    phrases,
    read_odds,
    split,
)
from lowband.story.registry import ORACLE, PLAY, plugin
from lowband.story.threads import open_thread
from lowband.tables.drawing import Drawn, Scope

__all__ = [
    "ODDS",
    "Latest",
    "ask",
    "complication",
    "event",
    "loot",
    "npc",
    "place",
    "rumour",
    "told",
    "verdict",
    "words",
]

Odds = Annotated[str, Arg(lambda _, words: read_odds(words), lambda _: phrases())]
STATIC = 13  # a roll that this divides brings a random event with it


@frozen
class Latest(Record):
    """The oracle's last result, which /keep turns into something lasting."""

    KIND = "oracle.latest"

    text: str = ""
    figure: Figure | None = None


def verdict(face: int, chance: int) -> tuple[str, str]:
    """The fifth of each answer nearest the line is a "but", and the farthest an "and"."""
    yes = face <= chance
    distance, span = (chance - face, chance) if yes else (face - chance - 1, 100 - chance)
    shade = "but" if distance < span // 5 else "and" if distance >= span - span // 5 else ""
    return "yes" if yes else "no", shade


@plugin.command(PLAY, rolls=True, screened=True)
def ask(t: Turn, question: Text = "", *, odds: Odds = "") -> None:
    """Ask the oracle. A line that starts with ? does the same.

    After the closing ?, add certain (90%), likely (75), even, unlikely (25), remote (10) or a
    percentage. A question that asks who, what, where, why or how gets something to think with.
    /ask Is anyone in the booth? unlikely
    """
    question, after = split(question)
    if odds and after and odds != after:
        raise Refusal(f"That gives the odds twice, as {odds} and as {after}. Give them once.")
    if word := opener(question):
        if odds or after:
            raise Refusal(f'Yes or no cannot answer "{word}", so it has no odds. Leave them out.')
        _think(t, question, word)
        return
    last = re.split(r"[,(]", question)[-1].rstrip("?")
    is_misplaced = last.endswith("likely") or not re.search("[0-9]", last) and odds_in(last)
    if not (odds or after) and (
        is_misplaced or leading_odds(question.replace(":", " ").split())[0]
    ):
        t.show("Asked at even odds. Odds count only after the closing ?.", Tone.HINT)
    odds = odds or after or "even"
    (face,) = t.throw(1, D100, "the oracle")
    answer, shade = verdict(face, chance(odds))
    said = f"{capital(answer)}, {shade}..." if shade else f"{capital(answer)}."
    reply = f"{said}  (d100 {face} against {chance(odds)}{f', {odds}' * (odds in ODDS)})"
    if spark := shade and knowledge.scope(t).line("words"):
        reply += f"  Think: {spark}"
    t.put(Latest(f"{question} {said}"))
    t.emit(
        "oracle",
        f"? {question}\n{reply}" if question else reply,
        Tone.DICE,
        question=question,
        odds=odds,
        chance=chance(odds),
        answer=answer,
        shade=shade,
        roll=face,
        spark=spark,
        reply=reply,
    )
    if re.search(r"(?i)\w or (?!not\b|no\b)", question):
        t.show('That is for the whole question. To settle an "or", ask about one side.', Tone.HINT)
    if face % STATIC == 0 and t.settings.director:
        t.emit("static", "Static on the line. Something else is going on:", Tone.HINT, roll=face)
        event(t)


def _result(t: Turn, kind: str, text: str, *drawn: Drawn, **data: Any) -> None:
    t.put(Latest(text, data.pop("figure", None)))
    t.emit(kind, text, rows=[each.mark for each in drawn], **data)


def _think(t: Turn, question: str, word: str) -> None:
    drawn = knowledge.scope(t).draw("places" if word == "where" else "words")
    reply = f"Think: {told(drawn)}"
    t.put(Latest(f"{question} {reply}"))
    t.emit("words", f"? {question}\n{reply}", rows=[drawn.mark], question=question, reply=reply)


def told(drawn: Drawn) -> str:
    """A row's text, and its description if its shape has one."""
    if (description := getattr(drawn.row.detail, "description", None)) is None:
        return drawn.text
    return f"{sentence(drawn.text)} {drawn.scope.fill(description)}".rstrip()


@plugin.command(ORACLE, screened=True)
def event(t: Turn, hint: Text = "") -> None:
    """A random event, most often about someone or something already in the story.

    /event
    """
    drawn = hints.draw(knowledge.scope(t), ["events"], hint, knowledge.established(t))
    _result(t, "event", drawn.text, drawn)


def _mishap(scope: Scope, hint: str) -> Drawn | None:
    """What goes wrong in a kind of scene, where the hint names one."""
    words = hints.terms(hint)
    for word in words:
        for name in (f"mishaps.{each}" for each in (word, *sorted(hints.like(word)))):
            if (table := scope.tables.find(name)) and scope.eligible(table):
                others = [other for other in words if other != word]
                hints.missed(scope.t, others, "this goes by the rest of the hint")
                return scope.draw(name)
    return None


@plugin.command(ORACLE, screened=True)
def complication(t: Turn, hint: Text = "") -> None:
    """Something goes wrong. Unlike the director's own, it is yours to play out.

    /complication
    /complication chase
    """
    scope = knowledge.scope(t, stand_ins=True)
    drawn = _mishap(scope, hint) or hints.draw(
        scope, ["complications"], hint, knowledge.established(t)
    )
    where = drawn.scope.fill(getattr(drawn.row.detail, "place", ""))
    text = f"{capital(where)}: {drawn.text}" if where else drawn.text
    _result(t, "complication", text, drawn)


@plugin.command(ORACLE, screened=True)
def npc(t: Turn, hint: Text = "") -> None:
    """Someone new, with a look, a want and a secret. /keep adds them to the cast.

    Where a person runs the game, the secret is theirs alone.
    /npc
    /npc bartender
    """
    person, traits = people.stranger(t, hint)
    look, want, secret = traits.values()
    secretly = f"Secretly {secret.text}."
    lines, drawn = [sentence(look.text), f"Wants {want.text}."], [look, want]
    parts = {"name": person.name, "look": look.text, "want": want.text}
    if not (apart := t.settings.gm and t.kept):
        lines, drawn, parts = [*lines, secretly], [*drawn, secret], parts | {"secret": secret.text}
    figure = evolve(person.described(lines[0], want.text, *lines[2:]), kept=True)
    text = "\n".join([f"{person.introduced}. {lines[0]}", *lines[1:]])
    _result(t, "npc", text, *drawn, figure=figure, **parts)
    if apart:
        t.add(Secret(f"{person.name} secretly {secret.text}.", audience=GM))
        rows = [each.mark for each in (*drawn, secret)]
        t.emit("secret", secretly, audience=GM, name=person.name, secret=secret.text, rows=rows)


@plugin.command(ORACLE, screened=True)
def place(t: Turn, hint: Text = "") -> None:
    """A place, with a sound or a smell. /keep adds it to the cast.

    /place
    /place rooftop
    """
    drawn = hints.draw(knowledge.scope(t), ["places"], hint)
    sense = told(drawn).removeprefix(sentence(drawn.text)).strip()
    _result(t, "place", told(drawn), drawn, figure=Figure(drawn.text, Sort.PLACE, note=sense))


@plugin.command(ORACLE, screened=True)
def loot(t: Turn, hint: Text = "") -> None:
    """Something worth finding.

    /loot
    """
    drawn = hints.draw(knowledge.scope(t), ["loot"], hint)
    _result(t, "loot", drawn.text, drawn)


@plugin.command(ORACLE, aliases=["rumor"], screened=True)
def rumour(t: Turn, hint: Text = "") -> None:
    """What people are saying. /keep makes it a thread.

    /rumour
    """
    drawn = hints.draw(knowledge.scope(t), ["rumours"], hint)
    _result(t, "rumour", drawn.text, drawn)


@plugin.command(ORACLE, aliases=["spark"], screened=True)
def words(t: Turn) -> None:
    """Two words to think with, for a question that yes or no cannot answer.

    /words
    """
    drawn = knowledge.scope(t).draw("words")
    _result(t, "words", drawn.text, drawn)


@plugin.command(ORACLE)
def keep(t: Turn, name: Text = "") -> None:
    """Keep the oracle's last result: a person or place in the cast, anything else as a thread.

    Give a name to keep it in the cast under that name, or `thread` to make it one.
    /keep
    """
    if t.by_gm and (last := behind(t.state).get(Latest)) != t.get(Latest):
        if last == behind(t.state, only_drawn=True).get(Latest):
            t.screen()
        t.hide()  # What was drawn out of sight is kept there.
    latest = t.one(Latest)
    if not latest.text:
        raise Refusal("There is no result to keep. Try /npc, /place, /rumour or /event first.")
    t.drop(latest)
    if name.lower() == "thread" or not (name or latest.figure):
        open_thread(t, " ".join(latest.text.split()))
    elif name.lower() in ("", "cast") and latest.figure:
        cast.enrol(t, latest.figure)
    else:
        figure = latest.figure or Figure(name, note=latest.text)
        cast.enrol(t, evolve(figure, name=cast.free_name(t, name), called=""))
