"""The part of a campaign that is being exported, read as a stream of moments."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby
from typing import Self, TypeVar

from attrs import evolve, frozen

from lowband.core.english import counted, sentence
from lowband.core.errors import Refusal, quoted
from lowband.core.events import EVERYONE, Event, sees
from lowband.core.wording import Part
from lowband.log import sessions
from lowband.log.digest import Line, digest
from lowband.log.exports.outline import Mission, Season, outline
from lowband.log.exports.passages import Passage, Role, passages
from lowband.log.sessions import Session
from lowband.log.store import Store
from lowband.log.turns import MARGIN, SITTING, Meters, StoredTurn

__all__ = ["Extract", "Moment"]

Stretch = TypeVar("Stretch", Mission, Session)


@frozen
class Moment:
    """A turn that has something to tell. One in which a mission begins may be two moments."""

    opens: Mission | None
    passages: list[Passage]
    meters: Meters
    season: Season | None = None  # and the session, where either begins here
    session: Session | None = None


def _chosen(
    parts: Sequence[Stretch], wanted: str, what: str, last: Stretch | None = None
) -> Stretch:
    if not parts:
        raise Refusal(f"This campaign has had no {what} yet. Leave out --{what} to export it all.")
    name = wanted.strip().casefold()
    for part in parts:
        if name in (str(part.number), part.title.casefold() or None):
            return part
    if name == "last":
        return last or parts[-1]
    latest = "".join(f"\n  {part.name}" for part in parts[-10:])
    raise Refusal(
        f"There is no {what} {quoted(wanted)}: this campaign has "
        f"{counted(len(parts), what)}. Give a number, a title or `last`.{latest}"
    )


class Extract:
    def __init__(
        self,
        store: Store,
        viewer: str = EVERYONE,
        *,
        mission: str | None = None,
        session: str | None = None,
        mechanics: bool = True,
        title: str = "",
    ) -> None:
        self.store, self.viewer, self.mechanics = store, viewer, mechanics
        self.withheld = False  # known once the moments have been read
        self.session: Session | None = None  # if it is of one alone
        # The log is read twice, and another window may undo in between.
        with store.transaction(writing=False):
            self.turns = self._path = store.ids(1, store.head().depth)
            self.sessions = sessions.known_to(store, viewer)
            if session is not None:
                latest = sessions.latest(store, self.sessions)
                self.session = _chosen(self.sessions, session, "session", latest)
        read = self.turns[: self.session.last if self.session else None]
        whole = outline(store.by_id(read), viewer)
        self.game, self.missions, self.sheets = whole.game, whole.missions, whole.sheets
        self.meters, self.dark_dice = whole.meters, whole.dark_dice
        self.seasons, self.people = whole.seasons, whole.people
        self._replaced = whole.replaced
        self._starts = {each.start: each for each in whole.missions}
        self._first = 1  # the depth of its first turn
        self._only = None if mission is None else _chosen(whole.missions, mission, "mission")
        if only := self._only:
            self.missions, self.sheets, self.seasons = [only], only.sheets, []
            end = next((later.start[0] for later in whole.missions[only.number :]), None)
            self._first, self.turns = only.start[0], self.turns[only.start[0] - 1 : end]
        if self.session:
            self._narrow(self.session)
        self.crew = [sheet.name for sheet in self.sheets if sheet.name in whole.people]
        self.title = " ".join(title.split()) or self._title()

    def _narrow(self, session: Session) -> None:
        self.session, self.seasons = session, []
        self._first, self.turns = session.first, self._path[session.first - 1 : session.last]
        begun = [each for each in self.missions if each.start[0] <= session.last]
        carried_on = bisect_left(begun, session.first, key=lambda each: each.start[0]) - 1
        self.missions = begun[max(0, carried_on) :]

    def of_session(self, session: Session) -> Self:
        """One session of a whole campaign's, without reading the log again."""
        part = copy(self)
        part._narrow(session)
        return part

    def _title(self) -> str:
        if self.session:
            return self.session.name
        if self.seasons:
            return self.seasons[0].title + (", and what came after" if self.seasons[1:] else "")
        if not self.missions or not self.missions[0].title:
            return self._only.name if self._only else self.game
        return self.missions[0].title + (", and what came after" if self.missions[1:] else "")

    @property
    def brief(self) -> list[Line]:
        """What a session's recap opens with. It is the players', whoever exports it."""
        lines = digest(self.store, self.session, EVERYONE, 300) if self.session else []
        return [line for line in lines if line.rank and (self.mechanics or line.label != "Rolls")]

    def _events(self, turn: StoredTurn) -> Iterator[tuple[int, Event]]:
        """A session's start is a heading, and a mark on a turn is told beside that turn."""
        for at, event in enumerate(turn.seen_by(self.viewer)):
            if event.kind == MARGIN and event.data.get("turn", 0) >= self._first:
                sheets = event.worded.part(Part.WORKING)
                told = f"Moved with an earlier roll:\n{sheets}" if sheets and self.mechanics else ""
                event = event.saying(told)
            if (stood := self._replaced.get((turn.depth, at))) is not None:
                told = f"Your goal, until you set another: {sentence(event.data['goal'])}"
                event = event.saying(told if stood else "")  # It was only a change of mind.
            if event.kind != SITTING:
                is_told = event.kind == "story" and turn.is_a_models
                yield at, evolve(event, kind="model") if is_told else event

    def moments(self) -> Iterator[Moment]:
        earlier = [each for each in self.missions[:1] if each.start[0] < self._first]
        current, told, season = next(iter(earlier), None), None, None
        seasons = {each.start: each for each in self.seasons}
        told_season = told_sitting = None
        for turn in self.store.by_id(self.turns):
            placed = []
            for at, event in self._events(turn):
                current = self._starts.get((turn.depth, at), current)
                season = seasons.get((turn.depth, at), season)
                placed.append((current, season, event))
            unseen = any(not sees(self.viewer, e.audience) for e in turn.events)
            self.withheld |= unseen and (not self._only or current is self._only)
            sitting = sessions.at(self.sessions, turn.depth)
            for (mission, within), group in groupby(placed, lambda each: each[:2]):
                if self._only and mission is not self._only:
                    continue
                events = [event for *_, event in group]
                read = passages(events, self.viewer, mechanics=self.mechanics)
                kept = (
                    each for p in read for each in (_the_board(p) if p.role is Role.MENU else [p])
                )
                if found := [_in_place(passage, mission) for passage in kept]:
                    yield Moment(
                        None if mission is told else mission,
                        found,
                        turn.meters if self.mechanics else {},
                        None if within is told_season else within,
                        None if sitting is told_sitting else sitting,
                    )
                    told, told_season, told_sitting = mission, within, sitting

    @property
    def dated(self) -> bool:
        """Whether it runs over several sessions, so that each needs its date."""
        ends = (self._first, self._first + len(self.turns) - 1)
        return len({sessions.at(self.sessions, depth).number for depth in ends}) > 1


def _in_place(passage: Passage, mission: Mission | None) -> Passage:
    """A briefing, an ending or a season's opening need not repeat the title above it."""
    data, kind = passage.event.data, passage.event.kind
    if passage.role not in (Role.HEADING, Role.ENDING) or kind == "season":
        return passage
    if kind == "season_start":
        return evolve(passage, label=f"{passage.label}'s antagonist", text=data["antagonist"])
    return evolve(passage, text="") if mission and passage.text == mission.title else passage


def _the_board(menu: Passage) -> list[Passage]:
    """What was chosen from a menu is in what follows, so only the jobs on offer are told."""
    jobs = " ".join(f"'{title}', for {who}." for title, who in menu.event.data.get("jobs", ()))
    return [Passage(Role.PROSE, menu.event, jobs, "On the board")] if jobs else []
