"""One campaign that is being served: its seats, and the lines that they play."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

from attrs import define, field, frozen
from starlette.exceptions import HTTPException

from lowband.core.errors import Refusal
from lowband.core.events import GM, Event, sees
from lowband.core.privacy import Unclear
from lowband.play import advised, caution
from lowband.play.campaign import Campaign, Reply
from lowband.play.seats import Role, Seat
from lowband.play.views import PAGE
from lowband.ui import campaigns
from lowband.ui.web.links import HOST, TABLE, Links, digest

__all__ = ["Played", "Room"]

_HOSTS = Seat(Role.GM)  # and not at the terminal, so it opens no editor and names no file
_PLAYER = "player:"


@define
class Played:
    """What only the screen that sent a line is told. Everything stored reaches it as news."""

    ok: bool = True
    refusal: str = ""
    caution: str = ""  # said in place of playing, until the line is sent again with it
    ways: dict[str, str] = field(factory=dict)
    events: list[Event] = field(factory=list)
    draft: str = ""
    cursor: int = 0


@frozen
class _Desk:
    campaign: Campaign
    in_use: Lock = field(factory=Lock)


class Room:
    """Screens are drawn from one connection, and each seat plays on another of its own.

    So a line that waits for a model keeps nobody waiting: to the rest it is one more window.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.campaign = Campaign.open(path)
        origin = self.campaign.origin
        self.campaign.view(_HOSTS)  # A missing plugin is better told now than in a browser.
        campaigns.warn(self.campaign.table_faults())
        # Another campaign that is later given this file's name has other links.
        self.links = Links(digest(str(self.path), origin.seed, origin.created))
        self.model_says: str | None = None  # how it is getting on, while one is being asked
        self._desks: dict[tuple[str, int], _Desk] = {}
        self._opening = Lock()

    def players(self) -> dict[str, str]:
        """Each character's name, by their link's key. A link follows a change of name."""
        with self.campaign.store.lock:
            self.campaign.refresh()
            board = self.campaign.board
            return {_PLAYER + member.id: member.name for member in board.game.crew(board)}

    def seats(self) -> dict[str, str]:
        return {HOST: "Host", TABLE: "Table", **self.players()}

    def seat(self, key: str) -> Seat:
        """A player whose character has left may still watch."""
        if key == HOST:
            return _HOSTS
        name = self.players().get(key)
        return Seat.of(name) if name else Seat.table()

    @contextmanager
    def _desk(self, key: str) -> Iterator[Campaign]:
        """The host has a second, to play on at while the first waits for a model."""
        for number, patience in enumerate([0.2, 5] if key == HOST else [5]):
            with self._opening:
                if (key, number) not in self._desks:
                    self._desks[key, number] = _Desk(Campaign.open(self.path))
            desk = self._desks[key, number]
            if desk.in_use.acquire(timeout=patience):
                try:
                    yield desk.campaign
                finally:
                    desk.in_use.release()
                return
        raise HTTPException(429, "Your last line is still being played. Try again when it is done.")

    def has_played(self, key: str, line: str, since: int) -> bool:
        """Whether a line was stored after that turn, by a server that died before it answered."""
        seat, c = self.seat(key), self.campaign
        with c.store.transaction(writing=False):
            c.refresh()
            viewer = GM if seat.is_gm else seat.viewer(c.board)
            end = c.store.next_id()
            turns = c.store.by_id(range(max(since, end - PAGE, 0) + 1, end), corrected=False)
            stored = {turn.line.strip() for turn in turns if sees(viewer, turn.audience)}
            with suppress(Refusal):  # A player's roll is stored with their name.
                line = seat.admit(c.board, c.rules.read(c.board, line), line)
        return line.strip() in stored

    def play(
        self, key: str, line: str, stamp: str, cautioned: str, changed: Callable[[], object]
    ) -> Played:
        if (seat := self.seat(key)).role is Role.TABLE:
            return Played(False, "This screen only watches. Ask the host for a seat.")
        with self._desk(key) as c, c.seated(seat):
            c.refresh()
            if seat.is_gm and (warning := caution.warning(c, line, cautioned)):
                return Played(False, caution=warning)
            played, head = Played(), c.head.turn
            with self._listening(c, changed):
                for reply in _replies(c, line, stamp):
                    changed()
                    played.ok &= reply.ok
                    played.refusal = Unclear.QUESTION if reply.ways else reply.refusal
                    played.ways = dict(reply.ways)
                    played.events += _unstored(c, reply, c.head.turn != head)
                    played.cursor = head = c.head.turn
            played.draft, c.sitting.draft = c.sitting.draft, ""
            return played

    @contextmanager
    def _listening(self, c: Campaign, changed: Callable[[], object]) -> Iterator[None]:
        def listen(news: str) -> None:
            self.model_says = news
            changed()

        c.sitting.listener = listen
        try:
            yield
        finally:
            if self.model_says:
                self.model_says = None
                changed()


def _replies(c: Campaign, line: str, stamp: str) -> Iterator[Reply]:
    """Only the host's lines reach a model."""
    if c.seat.is_gm:
        yield from advised.replies(c, line, stamp=stamp)
    else:
        yield c.submit(line, stamp=stamp)


def _unstored(c: Campaign, reply: Reply, moved: bool) -> list[Event]:
    """The events that the story on screen will not have, such as help or an undo's report."""
    viewer = c.seat.viewer(c.board)
    turns = c.turns(last=2) if moved else ()
    stored = [(event.kind, event.text) for turn in turns for event in turn.seen_by(viewer)]
    return [event for event in reply.events if (event.kind, event.text) not in stored]
