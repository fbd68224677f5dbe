"""Records, and the state that they add up to. Nothing here knows any rule."""

from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from attrs import define, field, frozen

from lowband.core.errors import Refusal
from lowband.core.events import EVERYONE, Change

if TYPE_CHECKING:
    from cattrs import Converter

__all__ = ["R", "Record", "State", "T", "change_for", "converter"]


@frozen
class Record:
    """One fact of a campaign. A subclass sets KIND, a name that never changes once released."""

    KIND: ClassVar[str]
    VERSION: ClassVar[int] = 1
    IDS: ClassVar[dict[str, str]] = {}  # each field that holds ids: of which KINDs, or "crew"

    id: str = field(default="", kw_only=True)
    audience: str = field(default=EVERYONE, kw_only=True)

    @classmethod
    def upgrade(cls, version: int, value: dict[str, Any]) -> dict[str, Any]:
        """The value of `version`, as the next version stores it."""
        raise NotImplementedError(f"{cls.KIND} has no upgrade from version {version}")


R = TypeVar("R", bound=Record)
T = TypeVar("T")


@cache
def converter() -> "Converter":
    """A converter that guesses nothing: by default cattrs reads "false" as True and 2.9 as 2."""
    from cattrs.preconf.json import make_converter

    def exactly(value: object, wanted: type) -> object:
        if issubclass(wanted, Enum):
            return wanted(value)
        if type(value) is not wanted:
            raise TypeError(f"expected {wanted.__name__}")
        return value

    def sequence(kind: Any) -> Callable[[object, type], tuple[object, ...]]:
        def read(value: object, _: type) -> tuple[object, ...]:
            # Left alone, cattrs would read "guard" as five one-letter items.
            if not isinstance(value, list | tuple):
                raise TypeError("expected a list")
            return tuple(strict.structure(value, as_list))

        as_list = list[kind.__args__[0]]
        return read

    strict = make_converter(forbid_extra_keys=True)
    for plain in (str, int, bool):
        strict.register_structure_hook(plain, exactly)
    strict.register_structure_hook_factory(
        lambda kind: getattr(kind, "__origin__", None) is tuple and kind.__args__[-1] is ...,
        sequence,
    )
    return strict


def change_for(record: Record) -> Change:
    return Change(record.KIND, record.id, record.VERSION, converter().unstructure(record))


@define
class _Entry:
    change: Change
    record: Record | None = None  # built when a rule first asks for it

    def read(self, cls: type[R]) -> R:
        if self.record is None:
            version, value = self.change.version, self.change.value or {}
            if version > cls.VERSION:
                raise Refusal(f"A newer version saved this campaign's {cls.KIND}. Upgrade to play.")
            for old in range(version, cls.VERSION):
                value = cls.upgrade(old, value)
            self.record = converter().structure(value, cls)
        return cast(R, self.record)


class State:
    """The records at one moment, loaded as they are needed.

    `load` gives a whole kind. With `find`, one record is read or written without the rest of its
    kind, which may have grown with the campaign.
    """

    def __init__(
        self,
        load: Callable[[str], Iterable[Change]] = lambda kind: (),
        find: Callable[[str, str], Change | None] | None = None,
    ) -> None:
        self._load, self._find = load, find
        self._kinds: dict[str, dict[str, _Entry]] = {}
        self._some: dict[str, dict[str, _Entry | None]] = {}  # of kinds that are not loaded
        self._digests: dict[str, dict[object, Any]] = {}  # each kind's, until that kind changes

    def fork(self) -> "State":
        """A copy to play a turn on, which can be thrown away."""
        copy = State(self._load, self._find)
        copy._kinds, copy._some = dict(self._kinds), dict(self._some)
        copy._digests = dict(self._digests)
        return copy

    def _entries(self, kind: str) -> dict[str, _Entry]:
        if kind not in self._kinds:
            loaded = {change.id: _Entry(change) for change in self._load(kind)}
            known = loaded | self._some.pop(kind, {})
            self._kinds[kind] = {id: entry for id, entry in known.items() if entry}
        return self._kinds[kind]

    def _entry(self, kind: str, id: str) -> _Entry | None:
        if kind in self._kinds or not (id and self._find):
            return self._entries(kind).get(id)
        some = self._some.setdefault(kind, {})
        if id not in some:
            some[id] = _Entry(change) if (change := self._find(kind, id)) else None
        return some[id]

    def apply(self, change: Change, record: Record | None = None) -> None:
        """The one fold."""
        kind, entry = change.kind, None if change.value is None else _Entry(change, record)
        # Forks share the old entries, so these are copied.
        if kind not in self._kinds:
            self._some[kind] = self._some.get(kind, {}) | {change.id: entry}
        elif entry:
            self._kinds[kind] = self._kinds[kind] | {change.id: entry}
        else:
            self._kinds[kind] = dict(self._kinds[kind])
            self._kinds[kind].pop(change.id, None)
        self._digests.pop(kind, None)

    def stored(self, kind: str, id: str) -> Change | None:
        """A record as plain data, for code that does not know its class."""
        entry = self._entry(kind, id)
        return entry.change if entry else None

    def get(self, cls: type[R], id: str = "") -> R | None:
        entry = self._entry(cls.KIND, id)
        return entry.read(cls) if entry else None

    def all(self, cls: type[R]) -> list[R]:
        """Every record of a kind, oldest first."""
        return list(self.digest(cls, tuple))

    def digest(self, cls: type[R], work: Callable[[Iterable[R]], T]) -> T:
        known = self._digests.setdefault(cls.KIND, {})
        if work not in known:
            entries = self._entries(cls.KIND)
            known[work] = work(entries[id].read(cls) for id in sorted(entries))
        result: T = known[work]
        return result
