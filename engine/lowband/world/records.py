"""What a campaign keeps between missions."""

from enum import StrEnum

from attrs import field, frozen

from lowband.core.board import Board
from lowband.core.charts import SAME, Chart, Guard, Move
from lowband.core.records import Record
from lowband.story.registry import plugin
from lowband.story.shapes import GoalKind, Leads, SeasonPlot

__all__ = [
    "CHART",
    "LONGEST",
    "OLD_HAND",
    "SHORTEST",
    "Chapter",
    "Design",
    "Goal",
    "Job",
    "Jobs",
    "Project",
    "Role",
    "Season",
    "Trail",
    "World",
]

SHORTEST, LONGEST = 6, 10  # missions in a season, with its finale
OLD_HAND = "old hand"  # a retired character's job


@frozen
class Goal(Record):
    KIND = "world.goal"
    IDS = {"about": "cast"}

    text: str = ""
    kind: GoalKind = "other"  # the flag that its leads and its mission are drawn by
    subject: str = ""  # who or what it is about, in words
    about: str = ""  # and in the cast
    state: str = "open"  # then near, reached, and closed by the player alone
    own: bool = True
    leads: tuple[str, ...] = ()
    place: str = ""  # one that it names, where its trail ends


@frozen
class Trail(Record):
    """The leads still to come."""

    KIND = "world.trail"

    leads: Leads = Leads(("",), "")
    values: dict[str, str] = field(factory=dict)  # what its row binds


class Role(StrEnum):
    LEAD = "lead"
    GOAL = "goal"
    STRIKE = "strike"  # at the antagonist's plan
    PLEA = "plea"
    HAVEN = "haven"
    OWN = "own"
    FINALE = "finale"


@frozen
class Job:
    IDS = {"about": "cast thread", "opponent": "cast"}

    role: Role
    title: str
    table: str
    key: str
    values: dict[str, str]
    task: str
    client: str
    hook: str = ""  # why it is yours
    offers: str = ""
    ignored: str = ""  # what follows if nobody takes it
    about: str = ""  # a cast member's or a thread's id
    opponent: str = ""
    zone: str = ""
    kind: str = ""  # that the player asked for

    @property
    def who(self) -> str:
        """The client, without what is said of them."""
        return self.client.partition(",")[0]


@frozen
class Jobs(Record):
    KIND = "world.board"

    jobs: tuple[Job, ...] = ()


@frozen
class Chapter:
    """One mission, as the story so far tells it."""

    title: str
    result: str
    place: str
    job: Job | None = None  # until what comes of it is settled
    culprit: tuple[str, ...] = ()  # of the player's own investigation: who, and why
    finale: bool = False


@frozen
class Season(Record):
    KIND = "world.season"
    IDS = {"antagonist": "cast", "asked": "cast", "mattered": "cast"}

    state: str = "none"
    number: int = 0
    title: str = ""
    antagonist: str = ""
    step: int = 0
    chapters: tuple[Chapter, ...] = ()
    actions: int = 0  # left in this downtime
    taken: tuple[str, ...] = ()  # those used in it
    asked: tuple[str, ...] = ()  # havens whose favour has been called in
    lost: tuple[str, ...] = ()  # the names of havens
    mattered: tuple[str, ...] = ()  # cast ids, for the epilogue
    result: str = ""
    setbacks: int = 0
    furthest: int = 0  # the step that the plan had reached, before it was set back


@frozen
class Design(Record):
    """The antagonist's whole plan, filled in. Only the steps that are reached are told."""

    KIND = "world.plot"

    plot: SeasonPlot
    values: dict[str, str]


@frozen
class Project(Record):
    KIND = "world.project"

    name: str = ""
    done: int = 0


@frozen
class World(Record):
    KIND = "world"
    IDS = {"wants": "cast", "met": "cast"}

    wants: dict[str, str] = field(factory=dict)  # each faction's, by id
    seasons: tuple[str, ...] = ()  # a line on each that is over
    met: tuple[str, ...] = ()  # the player's own people and places, the latest to turn up last


def _has_time(board: Board) -> bool:
    return board.one(Season).actions > 0


def _is_told(board: Board) -> bool:
    chapters = board.one(Season).chapters
    return len(chapters) >= LONGEST or any(chapter.finale for chapter in chapters)


CHART = plugin.chart(
    Chart(
        "season",
        ["none", "downtime", "board", "over"],
        [
            Move("come_home", "none downtime board", "downtime"),
            Move("come_home", "over", "downtime", "/next"),
            Move("act", "downtime", SAME, "/downtime", (Guard("time left", _has_time),)),
            Move("look_for_work", "downtime", "board", "/next"),
            Move(
                "end", "downtime board", "over", guards=(Guard("its last job is played", _is_told),)
            ),
        ],
    )
)
