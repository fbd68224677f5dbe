"""What a model is asked for when it drafts, and the pack rows that its words become."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import frozen

from lowband.cogm.client import Fault, Prompt
from lowband.cogm.schemas import NONE, TEXT, Schema, fields, one_of
from lowband.core.board import Board
from lowband.core.english import capital, sentence
from lowband.core.game import Stake, Theme
from lowband.story.themes import Kind
from lowband.story.wordlists import content_tags
from lowband.tables.rows import shelf_of
from lowband.tables.templates import literal

__all__ = ["Drafted", "job", "job_prompt", "table", "table_prompt"]

ROWS, FEWEST = 12, 6
_SCENES = ("way_in", "deeper", "heart")
_WAYS = ("safe_way", "bold_way")

# A form has a hint for each piece of text, and a list for each choice.
Form = Mapping[str, "str | list[str] | Form"]
_WAY: Form = {
    "do": "what the crew could do, as a short order",
    "theme": list(Theme),
    "risk": "what could go wrong, as a short clause",
    "stake": [Stake.STRIKE, Stake.CLOCK],
    "success": "a sentence: you get past",
    "cost": "a sentence: you get past, but the risk comes true",
    "fail": "a sentence: you are still stuck, and the risk comes true",
}
_SCENE: Form = {
    "place": "the spot, in a few words that start with the",
    "text": "two sentences on what stands in the way",
    "thing": "who or what that is, in the singular, starting with the",
    "kind": list(Kind),
    **dict.fromkeys(_WAYS, _WAY),
}
_JOB: Form = {
    "title": "two to four words",
    "prize": "the one thing to be brought out, starting with the",
    "place": "where it is, starting with the",
    "sense": "a sentence: a sound or a smell there",
    "opponent": "the job of whoever is against you, with no name or article",
    "deadline": "words to follow 'before'",
    "pitch": "two sentences on why it matters",
    "risk": "a sentence on what makes it dangerous",
    "statement": "a short sentence: what winning would say to the world",
    "help": "what an ally has done for you, starting with has",
    **dict.fromkeys(_SCENES, _SCENE),
    "won": "a sentence: the ending if you win",
    "price": "a sentence: the ending if you win at a price",
    "lost": "a sentence: the ending if you lose",
}
_TABLE: Form = {"title": "two to four words"} | {f"row{n}": "..." for n in range(1, ROWS + 1)}


@frozen
class Drafted:
    title: str
    table: dict[str, Any]  # as in a pack's file
    lines: list[str]  # all of its words, for the player to read


def _schema(form: Form) -> Schema:
    def part(wanted: str | list[str] | Form) -> Schema:
        if isinstance(wanted, Mapping):
            return _schema(wanted)
        return TEXT if isinstance(wanted, str) else one_of(wanted)

    return fields(**{key: part(wanted) for key, wanted in form.items()})


def _hints(form: Form, told: list[Form]) -> dict[str, Any]:
    """A form that comes again is given once, to spare a small context."""

    def hint(wanted: str | list[str] | Form) -> Any:
        if not isinstance(wanted, Mapping):
            return wanted if isinstance(wanted, str) else f"one of: {', '.join(wanted)}"
        if wanted in told:
            return "another object, with the same keys as the one before"
        told.append(wanted)
        return _hints(wanted, told)

    return {key: hint(wanted) for key, wanted in form.items()}


def _prompt(board: Board, task: str, form: Form) -> Prompt:
    """It is for any campaign of this game, so it is told nothing of this one but its veils."""
    veiled = ", ".join(board.settings.veiled)
    orders = (
        f"You write for a tabletop game, {board.game.title}. Be concrete and brief. Write plain "
        f"text in British English.{f' Leave out: {veiled}.' if veiled else ''}"
    )
    user = f"{task}\nReply as JSON: {json.dumps(_hints(form, []))}"
    return Prompt(orders, user, _schema(form), 0.9)


def job_prompt(board: Board, wish: str) -> Prompt:
    task = (
        f"Write a job from this idea: {wish}\nThe crew get past two obstacles, and then the heart, "
        "which guards the prize. Call them 'you', and use the present tense."
    )
    return _prompt(board, task, {**_JOB, "content": [NONE, *content_tags()]})


def table_prompt(board: Board, wish: str) -> Prompt:
    task = f"Write a random table of {ROWS} different rows, each one short line, on: {wish}"
    return _prompt(board, task, _TABLE)


def table(board: Board, said: dict[str, Any]) -> Drafted:
    title = said.pop("title")
    rows = list(dict.fromkeys(row for row in said.values() if re.search(r"\w", row)))
    if len(rows) < FEWEST or not title:
        raise Fault(f"The model's table needs a title and {FEWEST} different rows. Ask again.")
    lines = [f"{number} {row}" for number, row in enumerate(rows, 1)]
    return Drafted(title, {"rows": list(map(literal, rows))}, lines)


def _whole(said: Mapping[str, Any]) -> None:
    for key, value in said.items():
        if isinstance(value, dict):
            _whole(value)
        elif not re.search(r"\w", value):
            raise Fault(f"The model's job has no {key}. Ask again.")


def _phrase(text: str) -> str:
    """To go inside a sentence."""
    return re.sub(r"^(The|An?|Has|You|It|He|She|They)\b", lambda m: m[0].lower(), text.rstrip("."))


def _scene_lines(scene: Mapping[str, Any]) -> Iterable[str]:
    yield f"\n{capital(scene['place'])}: {scene['text']} ({scene['thing']}, {scene['kind']})"
    for way in map(scene.__getitem__, _WAYS):
        yield f"- {way['do'].rstrip('.')} ({way['theme']}). Risk: {_phrase(way['risk'])}"
        yield from (f"  {capital(end)}: {way[end]}" for end in ("success", "cost", "fail"))


def job(board: Board, said: dict[str, Any]) -> Drafted:
    _whole(said)
    prize, place = _phrase(said["prize"]), _phrase(said["place"])
    deadline = _phrase(re.sub(r"(?i)^before ", "", said["deadline"]))
    goal = f"Bring {prize} out of {place} before {deadline}."
    tags = [said["content"]] * (said["content"] != NONE)
    parts = [said["pitch"], goal, said["risk"]]
    rules = board.rules
    own = next((f"{p}/schemes" for p in rules.packs if shelf_of(rules).get(f"{p}/schemes")), "")
    if not (own or rules.commands["next"].yields):  # Such a game's job is one paragraph.
        row = {"text": literal(" ".join(map(sentence, parts))), "tags": tags}
        return Drafted(said["title"], {"extends": "core/briefings", "rows": [row]}, parts)

    def told(text: str) -> str:
        """With the prize and the place as variables, so that /rewrite reaches them."""
        bound = {literal(prize): "{prize}", literal(place): "{place}"}
        pattern = rf"(?<![\w\\])(?:{'|'.join(map(re.escape, bound))})(?![\w\\])"
        return re.sub(pattern, lambda found: bound[found[0]], literal(sentence(text)))

    def approach(way: Mapping[str, str]) -> dict[str, str]:
        ends = {end: told(way[end]) for end in ("success", "cost", "fail")}
        words = {"do": capital(way["do"].rstrip(".")), "risk": _phrase(way["risk"])}
        return {**way, **ends, **{key: literal(text) for key, text in words.items()}}

    def scene(given: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "text": told(given["text"]),
            "place": literal(_phrase(given["place"])),
            "things": [{"name": literal(_phrase(given["thing"])), "kind": given["kind"]}],
            "approaches": [approach(given[way]) for way in _WAYS],
        }

    scheme = {
        "text": literal(said["title"]),
        "tags": tags,
        "kind": "heist",
        "zone": "",
        "prize": [literal(prize)],
        "place": [{"name": literal(place), "sense": literal(sentence(said["sense"]))}],
        "deadline": [literal(deadline)],
        **{key: [literal(_phrase(said[key]))] for key in ("opponent", "help")},
        **{key: [told(said[key])] for key in ("risk", "statement")},
        **{key: told(said[key]) for key in ("pitch", "won", "price", "lost")},
        "goal": "Bring {prize} out of {place} before {deadline}.",
        "heart": scene(said["heart"]),
        "scenes": [scene(said[key]) for key in _SCENES[:-1]],
    }
    lines = [*parts, said["sense"], said["statement"]]
    lines += [f"Against you: {said['opponent']}. An ally {_phrase(said['help'])}."]
    lines += [line for key in _SCENES for line in _scene_lines(said[key])]
    lines += ["", *(f"{capital(end)}: {said[end]}" for end in ("won", "price", "lost"))]
    table = {"shape": "scheme", "extends": own or "core/schemes", "rows": [scheme]}
    return Drafted(said["title"], table, lines)
