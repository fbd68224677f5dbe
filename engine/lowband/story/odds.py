"""Reading a question to the oracle: its odds, and whether yes or no could answer it."""

import re
from functools import cache
from itertools import product

from lowband.core.errors import Refusal, quoted
from lowband.core.names import did_you_mean
from lowband.story.wordlists import core

__all__ = ["ODDS", "chance", "leading_odds", "odds_in", "opener", "phrases", "read_odds", "split"]

ODDS = {"certain": 90, "likely": 75, "even": 50, "unlikely": 25, "remote": 10}
_LONGEST = 5  # words


def phrases() -> list[str]:
    return [*ODDS, *core("odds")["offered"]]


@cache
def _said_as() -> dict[str, str]:
    lists = {f"@{name}": words for name, words in core("odds")["words"].items()}
    return {
        " ".join(filter(None, words)): odds
        for odds, ways in core("odds")["odds"].items()
        for way in ways
        for words in product(*(lists.get(word, [word]) for word in way.split()))
    }


def odds_in(words: str) -> str | None:
    """One of `ODDS` or a percentage, if that is all that the words say."""
    said = " ".join(re.sub(r"[-_]", " ", words[:60].lower()).strip(" ()[].,!").split())
    said = re.sub(r"^(?:a|an|it's|odds:?) | (?:chance|odds)$", "", said)
    if said in _said_as():
        return _said_as()[said]
    if found := re.fullmatch(r"([0-9]{1,4}) ?(?:%|per ?cent)", said):
        percent = int(found[1])
    elif found := re.fullmatch(r"([0-9]{1,3})(?: in |/)([1-9][0-9]{0,2})", said):
        percent = round(100 * int(found[1]) / int(found[2]))
    else:
        return None
    if not 1 <= percent <= 99 or re.match(r"\W*-[0-9]", words):
        raise Refusal("The odds run from 1% to 99%. What is settled needs no oracle.")
    return f"{percent}%"


def read_odds(words: str) -> str:
    if odds := odds_in(words):
        return odds
    raise Refusal(
        f"{quoted(words.strip())} is not one of the odds.{did_you_mean(words.strip(), phrases())} "
        f"After the closing ?, give {', '.join(ODDS)} or a percentage such as 30%."
    )


def chance(odds: str) -> int:
    return ODDS.get(odds) or int(odds.removesuffix("%"))


def split(question: str) -> tuple[str, str]:
    """The question and its odds, which count only after its closing question mark."""
    asked, mark, tail = question.replace("？", "?").replace("؟", "?").rpartition("?")
    if not mark or not re.search(r"\w", tail):
        return question.strip(), ""
    closing = len(tail) - len(tail.lstrip("\"'”’)!"))
    return question[: len(asked) + 1 + closing].strip(), read_odds(tail[closing:])


def leading_odds(words: list[str]) -> tuple[str, list[str]]:
    """The odds that the words begin with, if any, and the rest of them."""
    for count in range(min(_LONGEST, len(words) - 1), 0, -1):
        if odds := odds_in(" ".join(words[:count])):
            return odds, words[count:]
    return "", words


def opener(question: str) -> str:
    """The word, such as "where", that makes a question one that yes or no cannot answer."""
    lists = {name: f"(?:{'|'.join(w.split())})" for name, w in core("odds")["question"].items()}
    asks = rf"({lists['open']})(?:'?s|'d|'ll|'re)?\b"
    sentences = re.split(r"[.?!] ", question.lower().replace("’", "'").strip(" ?!.")[-2000:])
    for clause in re.split(r"[,;:]| - ", sentences[-1]):
        clause = re.sub(rf"^\W*(?:{lists['filler']} )*", "", " ".join(clause.split()))
        if re.match(rf"{lists['closed']}(?:n?'t)?\b", clause):
            return ""
        is_aside = re.match(rf"(?:when|where) {lists['subjects']}\b", clause)
        if not is_aside and (found := re.match(asks, clause)):
            return found[1]
    found = re.search(rf"\b{asks}$", sentences[-1])
    return found[1] if found else ""
