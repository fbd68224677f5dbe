"""A field that holds another record's id shows that record's name, and takes it."""

import re

from lowband.core.board import Board
from lowband.core.errors import Refusal, quoted
from lowband.core.game import Member
from lowband.core.names import fold, match
from lowband.play.mending.fields import NOTHING, Field, called
from lowband.play.mending.subjects import Subject, subjects

__all__ = ["Links"]

_ID = re.compile(r"[0-9]{7,}\.[0-9]{3,}")  # as `Turn.add` makes one
_UNSEEN = "something out of play"  # gone or hidden, and a player is not to know which


class Links:
    """The records that one viewer may see, by id."""

    def __init__(self, board: Board, viewer: str) -> None:
        self._every = [each for each in subjects(board, viewer) if _ID.fullmatch(each.record.id)]
        # A record with no name may be filed under the id of whoever it is about.
        named_first = sorted(self._every, key=lambda each: not called(each.record))
        self._by_id = {each.record.id: each for each in reversed(named_first)}

    def name(self, text: str) -> str:
        """Any text that is not an id is left as it is."""
        if found := self._by_id.get(text):
            return called(found.record) or found.listing
        return _UNSEEN if _ID.fullmatch(text) else text

    def resolved(self, field: Field, words: str) -> str:
        """What was typed for a field, with an id in place of the name if that is what it holds."""
        values = field.value if field.is_several else [field.value]
        held = [each for each in values if isinstance(each, str) and _ID.fullmatch(each)]
        if not (field.ids_of or held) or words.lower() in NOTHING:
            return words
        sign, typed = (words[0], words[1:].strip()) if field.is_several else ("", words)
        if sign == "-":
            there = {self.name(id): id for id in held}
            return sign + there[match(typed, there, f"entry of {field.name}")]
        if sign not in ("", "+"):
            return words
        # A record that does not declare its ids takes another of the kind that it has.
        kinds = field.ids_of or [self._by_id[id].record.KIND for id in held if id in self._by_id]
        if not (among := [each for each in self._every if _is_of(each, *kinds)]):
            raise Refusal(f"There is nothing in play that {field.name} could be.")
        if not typed:
            raise Refusal(f"Give a name after {quoted(sign)}.")
        id = _meant(among, typed, field.names[-1]).record.id
        if sign and id in held:
            raise Refusal(f"{field.name} has {self.name(id)} already.")
        return sign + id


def _is_of(subject: Subject, *kinds: str) -> bool:
    return subject.record.KIND in kinds or ("crew" in kinds and isinstance(subject.record, Member))


def _meant(among: list[Subject], typed: str, what: str) -> Subject:
    if exact := next((each for each in among if fold(typed) in each.names), None):
        return exact
    by_name = {called(each.record) or each.listing: each for each in among}
    return by_name[match(typed, by_name, f"possible {what}")]
