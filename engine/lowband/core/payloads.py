"""The `data` of each kind of event that other code reads. A game may add keys of its own.

A turn that an older Lowband logged may lack any of them, so code that reads the log uses `get`.
"""

from typing import Any, NotRequired, TypedDict

__all__ = [
    "OF_KIND", "Adjusted", "Attempt", "Briefing", "Campaign", "Check", "Choices", "Draw", "Fact",
    "Goal", "Home", "Margin", "Mission", "Model", "Obstacle", "Oracle", "Outcome", "Payload",
    "Person", "Plan", "Retirement", "Roll", "Scene", "Season", "SeasonStart", "Secret", "SetOut",
    "Sitting", "Stake", "Talk", "Thread", "Transition", "Twist", "Worse",
]  # fmt: skip


class Payload(TypedDict, total=False):
    """Keys that mean the same on an event of any kind. Only `Turn.emit` writes the first four."""

    spans: list[tuple[str, int, int]]  # each `wording.Part` of its text, with its start and end
    dice: list[tuple[str, int, str]]  # each die's name, its face, and "player" or "engine"
    spare: list[int]  # places in `dice` that did not count
    retry: bool
    opposing: list[int]  # places in `dice` that were thrown for the other side
    because: list[str]  # the ids of the facts that led to it
    rows: list[dict[str, Any]]  # what was drawn, for /reroll and /x
    facts: dict[str, str]  # its text again, as a list with labels
    working: list[str]  # the lines of its text that are bookkeeping
    diagram: list[str]  # those that need a fixed-width font
    speaker: str
    joins: str  # someone with a sheet who is now one of the crew, and is no player's character
    reply: str  # its text, less the question that the player has just typed
    struck: bool  # never stored: its turn has since been struck
    unmatched: list[str]  # on a note: the words of a hint that no row had


class Campaign(Payload):
    ready: bool  # make a crew and a first briefing


class Transition(Payload):
    chart: str
    trigger: str
    old: str
    new: str


class Attempt(Payload, total=False):
    actor: str
    goal: str
    stakes: str
    odds: dict[str, float]  # of a success, and of one at a cost


class Adjusted(Payload):
    actor: str
    steps: list[str]
    automatic: str


class Outcome(Payload):
    outcome: str  # fail, cost or success


class Check(Outcome, Attempt, total=False):
    stat: str
    total: int | None
    target: int | None  # none where no roll was needed


class Stake(Payload):
    stake: str


class Roll(Payload, total=False):
    expression: str
    total: int
    note: str


class Oracle(Payload):
    question: str
    odds: str
    chance: int
    roll: int
    answer: str
    shade: str
    spark: str


class Draw(Payload):
    table: str
    result: str
    roll: str


class Briefing(Payload, total=False):
    title: str
    parts: dict[str, str]
    shape: str
    ally: str
    opponent: str
    pitch: str  # in place of the rest, in a game with no schemes


class Scene(Payload):
    number: int
    resumed: NotRequired[bool]  # it has that number already, and a fight or a return re-opens it


class Obstacle(Payload):
    beat: str
    place: str
    returning: bool


class Mission(Payload):
    result: str
    title: str
    scenes: int
    map: NotRequired[list[dict[str, Any]]]


class Home(Payload):
    result: str | None  # none if a person ran it, or it was turned down


class Season(Payload):
    result: str
    number: int
    title: str
    missions: int
    cast: list[str]


class SeasonStart(Payload):
    number: int
    title: str
    antagonist: str


class Goal(Payload):
    goal: str
    subject: str
    state: str  # open as it is set, or closed


class Plan(Payload):
    step: int
    size: int
    antagonist: str


class Choices(Payload, total=False):
    jobs: list[tuple[str, str]]  # on the board: each one's title, and who it is for


class Fact(Payload):
    id: str
    sort: str
    name: str


class Thread(Payload):
    thread: str
    open: bool


class Person(Payload):
    name: str
    status: NotRequired[str]


class Retirement(Person):
    dead: bool


class Talk(Payload):
    who: str
    reaction: str
    wants: str
    offers: str
    said: str


class Model(Payload, total=False):
    task: str
    model: str
    names: list[str]  # that it made up
    edited: bool


class Margin(Payload):
    turn: int  # the number of the one that is marked
    moved: NotRequired[list[str]]  # whose sheets a reassigned roll changed


class Sitting(Payload):
    title: str


class Twist(Payload):
    mod: str
    helps: bool


class Worse(Payload):
    ways: list[str]  # the approaches that are on offer from now


class SetOut(Payload):
    mission: str | None  # its title, or none if the director is not running it


class Secret(Payload, total=False):
    sort: str  # secret or note
    to: list[str]  # the characters who were told


OF_KIND: dict[str, type] = {
    "adjusted": Adjusted,
    "attempt": Attempt,
    "briefing": Briefing,
    "campaign": Campaign,
    "cast": Person,
    "character": Person,
    "check": Check,
    "choices": Choices,
    "complication": Obstacle,
    "draw": Draw,
    "fact": Fact,
    "goal": Goal,
    "home": Home,
    "idle": Attempt,
    "margin": Margin,
    "mission": Mission,
    "model": Model,
    "npc": Person,
    "obstacle": Obstacle,
    "oracle": Oracle,
    "outcome": Outcome,
    "plan": Plan,
    "progress": Attempt,
    "retirement": Retirement,
    "roll": Roll,
    "scene": Scene,
    "season": Season,
    "season_start": SeasonStart,
    "secret": Secret,
    "set_out": SetOut,
    "sitting": Sitting,
    "stake": Stake,
    "talk": Talk,
    "thread": Thread,
    "transition": Transition,
    "twist": Twist,
    "worse": Worse,
}
