"""Someone new, with a job, a look, a want and a secret, as near to a hint as the tables allow."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lowband.core.turn import Turn
from lowband.story import cast, hints, knowledge
from lowband.story.cast import Figure, Stance
from lowband.story.themes import Kind
from lowband.tables.drawing import Drawn, Scope

__all__ = ["Stranger", "stranger"]

_TRAITS = ("look", "want", "secret")


class Stranger(NamedTuple):
    figure: Figure
    traits: Mapping[str, Drawn]  # a look, a want and a secret


def is_a_person(word: str) -> bool:
    from lowband.story import nouns  # Only a hint needs the word lists.

    is_a_trade = re.search(rf"\w{{3}}({'|'.join(nouns.classes('callings'))})$", word)
    return nouns.kind_of(word) is Kind.PERSON or bool(is_a_trade)


def _job(scope: Scope, words: Sequence[str]) -> tuple[str, list[str]]:
    """A job, and the words that are left. The last word that can be a job is one."""
    for least in (hints.ABOUT, hints.NAMED):
        found = hints.best(scope, ["npc.job"], words, least)
        if found.keys:
            drawn = hints.take(scope, found)
            used = [w for w in found.matched[drawn.row.key] if w in drawn.text.lower()]
            if used or not any(map(is_a_person, words)):
                return drawn.text, [w for w in words if w not in found.matched[drawn.row.key]]
        if named := [word for word in words if is_a_person(word)][-1:]:
            return named[0], [word for word in words if word not in named]
    return "", list(words)


def stranger(t: Turn, hint: str = "", stance: Stance = Stance.NEUTRAL) -> Stranger:
    job, words = _job(Scope(t), hints.terms(hint)) if hint else ("", [])
    person, scope, traits = cast.invent(t, stance, job), knowledge.scope(t), {}
    for part in _TRAITS:
        found = hints.best(scope, [f"npc.{part}"], words, hints.ABOUT) if words else None
        if found and found.keys:
            traits[part] = hints.take(scope, found)
            words = [word for word in words if word not in found.matched[traits[part].row.key]]
        else:
            traits[part] = scope.draw(f"npc.{part}")
    steered = len(words) < len(hints.terms(hint))
    hints.missed(t, words, "this goes by the rest of the hint" if steered else "this is anyone")
    return Stranger(person, traits)
