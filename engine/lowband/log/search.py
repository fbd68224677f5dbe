"""Full-text search of the story so far. Whatever is typed is only words, never FTS5 syntax."""

import json
import re
import unicodedata
from collections.abc import Sequence
from string import punctuation
from typing import NamedTuple

from lowband.core.events import EVERYONE, GM
from lowband.core.wording import Part, Worded
from lowband.log.store import Store

__all__ = ["Hit", "excerpt", "hits", "mentions", "patterns", "terms", "unspaced"]

MAX_WORDS = 32
RANKED = 400  # Only the latest matches are ranked, so that a common word is as quick as a rare one.
_TERM = re.compile(r'["“]([^"“”]+)["”]|(\S+)')
_WORD = re.compile(r"[^\W_]")
_RUN_ON = (
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
    "TIBETAN",
    "TAI ",
    "NEW TAI",
    "JAVANESE",
    "BALINESE",
    "HALFWIDTH KATAKANA",
)

# `sees`, and the current branch up to its head, for events called e.
_IN_VIEW = f"""
    CROSS JOIN turns ON turns.id = e.turn
    CROSS JOIN path ON path.depth = turns.depth AND path.turn = turns.id
    WHERE turns.depth <= (SELECT depth FROM campaign)
    AND (?1 = '{GM}' OR e.audience = '{EVERYONE}'
        OR instr('|' || e.audience || '|', '|' || ?1 || '|'))"""


class Hit(NamedTuple):
    depth: int
    text: str  # the whole event's


def terms(words: str) -> list[str]:
    """Each word, or phrase in double quotes."""
    text = re.sub("[\0\ud800-\udfff]", " ", words)
    found = (phrase.strip() or word for phrase, word in _TERM.findall(text))
    return list(dict.fromkeys(filter(None, found)))[:MAX_WORDS]


def _phrase(term: str) -> str:
    return '"' + term.replace('"', '""') + '"'


def unspaced(text: str) -> bool:
    """Whether it has emoji, or a script in which no space says where a word starts."""
    return any(
        unicodedata.east_asian_width(each) == "W" or unicodedata.name(each, "").startswith(_RUN_ON)
        for each in text
    )


def hits(
    store: Store, words: str, viewer: str = EVERYONE, limit: int = 10, any_word: bool = False
) -> list[Hit]:
    """The events that have every word, or any of them, best first."""
    typed = terms(words)
    phrases = [_phrase(term) for term in typed if _WORD.search(term)]
    if any_word:
        # Words that are everywhere would crowd out an old event that has the rare one.
        rare = [phrase for phrase in phrases if not _common(store, phrase)]
        pool = RANKED * max(1, len(rare))
        return _ranked(store, " OR ".join(rare or phrases[:4]), viewer, limit, pool)
    if not phrases or any(map(unspaced, typed)):
        return _containing(store, typed, viewer, limit)
    found = _ranked(store, " ".join(phrases), viewer, limit, RANKED)
    if not found and len(phrases[-1]) >= len('"abc"'):  # The last word may be unfinished.
        begun = re.sub(r'(?<=\w{3})y"$', '"', " ".join(phrases))  # Stemming would make it an i.
        found = _ranked(store, f"{begun}*", viewer, limit, RANKED)
    return found


def _common(store: Store, phrase: str) -> bool:
    sql = "SELECT 1 FROM search WHERE search MATCH ? LIMIT 1 OFFSET ?"
    return bool(store.rows(sql, phrase, RANKED))


def _ranked(store: Store, query: str, viewer: str, limit: int, pool: int) -> list[Hit]:
    if not query:
        return []
    sql = f"""
        SELECT depth, text FROM (
            SELECT e.id, turns.depth, bm25(search) AS score
            FROM search CROSS JOIN events e ON e.id = search.rowid {_IN_VIEW} AND search MATCH ?2
            ORDER BY search.rowid DESC LIMIT ?3
        ) JOIN texts USING (id) ORDER BY tone = 'menu', score, id DESC LIMIT ?4"""
    return [Hit(*row) for row in store.rows(sql, viewer, query, max(pool, limit), limit)]


def _containing(store: Store, typed: Sequence[str], viewer: str, limit: int) -> list[Hit]:
    if not typed:
        return []
    has = "".join(f" AND instr(lower(e.text), lower(?{n}))" for n in range(3, len(typed) + 3))
    sql = f"""
        SELECT turns.depth, e.text FROM texts e {_IN_VIEW} AND e.tone != 'quiet' {has}
        ORDER BY e.id DESC LIMIT ?2"""
    return [Hit(*row) for row in store.rows(sql, viewer, limit, *typed)]


def mentions(store: Store, names: Sequence[str], viewer: str = EVERYONE) -> list[Hit]:
    """Every event that has one of these names, oldest first. A mod named after them is none."""
    if any(unspaced(name) or not _WORD.search(name) for name in names):
        return _containing(store, names[-1:], viewer, -1)[::-1]
    sql = f"""
        SELECT turns.depth, e.text,
            CASE WHEN e.kind IN ('attempt', 'check') THEN json_extract(e.data, '$.spans') END
        FROM search CROSS JOIN texts e ON e.id = search.rowid {_IN_VIEW} AND search MATCH ?2
        AND e.tone != 'menu' AND e.kind != 'mod' ORDER BY search.rowid"""
    found, named = store.rows(sql, viewer, " OR ".join(map(_phrase, names))), patterns(names)

    def is_only_in_the_working(text: str, spans: str) -> bool:
        worded = Worded.spanned(text, json.loads(spans))
        texts = (worded.part(Part.WORKING), worded.without(Part.WORKING))
        in_working, in_the_rest = (any(name.search(each) for name in named) for each in texts)
        return in_working and not in_the_rest

    return [
        Hit(depth, text)
        for depth, text, spans in found
        if not (spans and is_only_in_the_working(text, spans))
    ]


def patterns(words: Sequence[str]) -> list[re.Pattern[str]]:
    """Roughly where the index would find these words: it goes by their stems."""
    stems = (re.sub(r"(?<=\w{3})(?:ing|ed|e?s|e|y)$", "", w.strip(punctuation) or w) for w in words)
    start = r"(?<![a-z])"
    return [re.compile(f"{start * s[0].isalpha()}{re.escape(s)}[a-z]*", re.I) for s in stems]


def excerpt(text: str, words: Sequence[str], width: int = 150) -> str:
    """The line of a hit that has most of the words, cut down around the first of them."""
    stems = patterns(words)
    best = max(text.split("\n"), key=lambda line: sum(bool(s.search(line)) for s in stems)).strip()
    if len(best) <= width:
        return best
    at = min((found.start() for stem in stems if (found := stem.search(best))), default=0)
    start = max(0, min(at - width // 3, len(best) - width))
    cut = best[start : start + width]
    if start:
        cut = "..." + re.sub(r"^\S{0,20}\s", "", cut)
    if start + width < len(best):
        cut = re.sub(r"\s\S{0,20}$", "", cut) + "..."
    return cut
