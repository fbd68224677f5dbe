"""A plugin: the commands, reactions, charts and views that a game or module supplies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from lowband.core.board import Board
from lowband.core.choices import Choice
from lowband.core.commands import Command
from lowband.core.events import Event
from lowband.core.game import Attempt, Game
from lowband.core.turn import Turn
from lowband.core.views import Known, Meter, Sheet

if TYPE_CHECKING:
    from lowband.core.charts import Chart
    from lowband.core.panels import Panel

__all__ = ["Adjuster", "Lines", "Luck", "Menu", "Meters", "Panels", "Plugin", "Reaction", "Sheets"]

Rule = TypeVar("Rule", bound=Callable[..., Any])
T = TypeVar("T")
Reaction = Callable[[Turn, Event], None]
Adjuster = Callable[[Board, Attempt], Attempt]
Meters = Callable[[Board], Mapping[str, Meter]]
Sheets = Callable[[Board], Iterable[Sheet]]
Menu = Callable[[Board], Iterable[Choice | str]]
Panels = Callable[[Board], "Panel | None"]
Lines = Callable[[Board], Iterable[str]]
Player = Callable[[Board, "Luck"], str | None]


class Luck:
    """A simulated player's own chance, which is apart from the game's. Call it for 0 to 1."""

    def __init__(self, random: Callable[[], float]) -> None:
        self._random = random

    def __call__(self) -> float:
        return self._random()

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self() * len(items))]


class Plugin:
    def __init__(self, name: str, packs: Sequence[str] = (), about: str = "") -> None:
        self.name = name
        self.about = about  # one line, for `lowband plugins` and for offering it to a newcomer
        self.packs = tuple(packs)  # where its short table names are looked up
        self.game: Game | None = None  # a module has none
        self.source = ""  # the text of a game that is a file, which each campaign keeps
        self.commands: list[Command] = []
        self.reactions: list[tuple[str, Reaction]] = []
        self.closers: list[Callable[[Turn], None]] = []
        self.adjusters: list[Adjuster] = []
        self.charts: list[Chart] = []
        self.meter_views: list[Meters] = []
        self.sheet_views: list[Sheets] = []
        self.hint_views: list[Lines] = []
        self.menu_views: list[Menu] = []
        self.parts: list[object] = []
        self.look_views: list[Lines] = []
        self.panel_views: dict[str, Panels] = {}
        self.known_views: list[Callable[[Board], Known]] = []
        self.given: set[str] = set()
        self.player: Player | None = None

    def command(self, topic: str, name: str = "", **traits: Any) -> Callable[[Rule], Rule]:
        """Make a function a command: `mod_add` becomes `/mod add`. See `Command` for traits."""

        def register(rule: Rule) -> Rule:
            spelled = name or rule.__name__.strip("_").replace("_", " ")
            self.commands.append(Command(rule, spelled, topic, **traits))
            return rule

        return register

    def on(self, *kinds: str) -> Callable[[Reaction], Reaction]:
        """React to events of these kinds, in the same turn, once the command has finished."""

        def register(reaction: Reaction) -> Reaction:
            self.reactions += [(kind, reaction) for kind in kinds]
            return reaction

        return register

    def after(self, closer: Callable[[Turn], None]) -> Callable[[Turn], None]:
        """Have the last word on each turn that logs something. Nothing reacts to it."""
        self.closers.append(closer)
        return closer

    def before_check(self, adjust: Adjuster) -> Adjuster:
        """Change any game's attempt before its odds or its roll. It must only look.

        What was really used is then in the turn's `adjusted` event, to react to.
        """
        self.adjusters.append(adjust)
        return adjust

    def part(self, cls: type[T]) -> type[T]:
        """Supply a set of hooks, such as a `Direction`, in place of its defaults."""
        self.parts.append(cls())
        return cls

    def chart(self, chart: "Chart") -> "Chart":
        self.charts.append(chart)
        return chart

    def meters(self, view: Meters) -> Meters:
        self.meter_views.append(view)
        return view

    def sheets(self, view: Sheets) -> Sheets:
        self.sheet_views.append(view)
        return view

    def hints(self, view: Lines) -> Lines:
        """What can be done next, for the toolbar."""
        self.hint_views.append(view)
        return view

    def menu(self, view: Menu) -> Menu:
        """What each number on screen stands for: a `Choice`, or just its command."""
        self.menu_views.append(view)
        return view

    def panel(self, name: str) -> Callable[[Panels], Panels]:
        """A named part of every seat's `View`, for as long as it gives a `Panel`."""

        def register(view: Panels) -> Panels:
            self.panel_views[name] = view
            return view

        return register

    def knows(self, view: Callable[[Board], Known]) -> Callable[[Board], Known]:
        """Variables and flags for the rows of tables."""
        self.known_views.append(view)
        return view

    def gives(self, *names: str) -> None:
        """Name all that `knows` may give, so that a row which asks for another is reported."""
        self.given.update(names)

    def look(self, view: Lines) -> Lines:
        """A module's own choices, for `/look` to repeat while they are on offer."""
        self.look_views.append(view)
        return view

    def simulates(self, player: Player) -> Player:
        """Its part in a simulation: the next line, or None to leave it to the director."""
        self.player = player
        return player
