"""The Operator: who they are, how they talk, their eleven tools and stepping in unasked."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from attrs import evolve, frozen

from lowband import (
    D9,
    Board,
    Choice,
    Event,
    Outcome,
    Record,
    Refusal,
    Sheet,
    Text,
    Tone,
    Turn,
    director,
    english,
    one_of,
    oracle,
    payloads,
    wording,
)
from lowband_radiopunk import heat, mods, phases, rolls
from lowband_radiopunk.characters import Background, Kind, Skillset, Traits, lead
from lowband_radiopunk.registry import OPERATOR, WORDS, plugin

_HANDS_ON = (director.Beat.HEART, director.Beat.CLIMAX, director.Beat.FIREFIGHT)
# The d9 that it takes to step in unasked. From Heat 4 that would end the mission, so it is rarer.
STEPS_IN_ON = {3: 5, 4: 8}
COMMENTS = {Outcome.SUCCESS: ("praise", 25), Outcome.FAIL: ("worry", 60)}


class Help(NamedTuple):
    title: str
    does: str
    owner: str = ""  # the background or skillset that it comes cheap to, or else it does to all
    suits: Sequence[str] = ()  # the themes of the approaches that it makes an opening for


TOOLS = {name: Help(**tool) for name, tool in WORDS["tools"].items()}


@frozen
class Operator(Record, Traits):
    """The regular one has no id. A stand-in is a second record, over them for one mission."""

    KIND = "radiopunk.operator"
    IDS = {"character": "crew"}

    name: str
    background: Background | None = None
    skillset: Skillset | None = None
    character: str = ""  # a stand-in's own sheet

    def cost(self, tool: str) -> int:
        return 1 if TOOLS[tool].owner in ("", *self.traits) else 2

    @property
    def own_tools(self) -> list[str]:
        return [tool for tool in TOOLS if self.cost(tool) == 1]


STAND_IN = "stand-in"


def on_air(board: Board) -> Operator | None:
    return board.get(Operator, STAND_IN) or board.get(Operator)


def _speak(t: Turn, operator: Operator, line: str) -> None:
    t.emit("voice", wording.led(operator.name, f'"{line}"'), Tone.VOICE, speaker=operator.name)


def say(t: Turn, occasion: str) -> None:
    """A line in the Operator's voice, which sours as Heat rises."""
    operator, you = on_air(t), lead(t)
    if operator and t.settings.director:
        scope = director.scope(t, [f"heat{heat.level(t)}"], you=you.name if you else "kid")
        if line := scope.line(f"voice.{occasion}"):
            _speak(t, operator, line)


def answering(t: Turn) -> Operator:
    if heat.level(t) == heat.MAX:
        raise Refusal(
            "Radio Silence: at Heat 5 nobody answers. Allowed now: /operator NAME or "
            "/operator promote NAME. To take the last call back, /undo."
        )
    if not (operator := on_air(t)):
        raise Refusal("There is no Operator yet. Name one: /operator Moth skillset=wizard")
    return operator


def _answer(t: Turn, request: str) -> None:
    """The oracle takes a question. The director tells something true of the job in any case."""
    if request.endswith("?"):
        oracle.ask(t, request)
    if t.settings.director:
        director.learn(t)
    elif not request.endswith("?"):
        t.emit("narration", f"The word going round: {director.scope(t).line('rumours')}")


def _opened(board: Board, obstacle: director.Challenge, tool: str) -> director.Way | None:
    """The Operator can get you past a door, but for the job itself can only make an opening."""
    if director.travels(board) and obstacle.beat not in _HANDS_ON:
        return None
    name, suits = (voice.name if (voice := on_air(board)) else ""), TOOLS[tool].suits
    ways = [way for way in obstacle.approaches if not way.spends and name not in way.do]
    return min(ways, key=lambda way: way.theme not in suits, default=None)


def use(t: Turn, tool: str, request: str = "", *, unasked: bool = False) -> None:
    operator, obstacle = answering(t), director.standing(t)
    clears = obstacle is not None and (unasked or tool in obstacle.tools)
    title, does, owner, _ = TOOLS[tool]
    way = _opened(t, obstacle, tool) if obstacle and clears else None
    table = "tools.opening" if way else f"tools.{tool}"
    told = (clears and director.scope(t, [tool]).line(table)) or f"{operator.name} {does}."
    asked = f" ({request})" if request else ""
    t.emit("tool", f"{title}{asked}: {told}", tool=tool, cost=operator.cost(tool))
    if tool == "medevac" and (patient := lead(t)):
        for wound in patient.has(Kind.WOUND)[-1:]:
            mods.lose(t, patient, wound, "is treated for a wound")
    if way:
        _speak(t, operator, f"Now. {way.do}.")
        director.get_past(t, way.success, evolve(way, bold=False))
    elif clears or tool != "medevac":
        director.assist(t, tool, clears)
    if tool == "sources" and (request or not clears):
        _answer(t, request)
    why = f": {operator.name} is no {owner.title()}" if operator.cost(tool) > 1 else ""
    heat.rise(t, operator.cost(tool), operator.name, why)
    say(t, "heat")


Tool = Annotated[str, one_of("tool", lambda _: TOOLS)]


@plugin.command(OPERATOR, rolls=True)
def call(t: Turn, tool: Tool = "", request: Text = "") -> None:
    """Call the Operator for a tool: 1 Heat for one of their own, 2 for any other.

    Alone, it lists the tools with their prices. Sources always comes back with an answer.
    /call knock the lift controls
    /call sources is the night guard honest?
    """
    if tool:
        later, words = tool.split("-")[1:], request.split()
        if [word.lower() for word in words[: len(later)]] == later:  # It was typed with spaces.
            request = " ".join(words[len(later) :])
        use(t, tool, request)
        return
    operator = answering(t)
    lines = (f"{tool:<18}+{operator.cost(tool)}  {TOOLS[tool].does}" for tool in TOOLS)
    t.show("\n".join([f"What {operator.name} can do, and the Heat that it brings:", *lines]))


@plugin.on("check")
def _listening(t: Turn, event: Event) -> None:
    voice = on_air(t)
    if not (voice and t.settings.director and rolls.is_action(event)):
        return
    outcome = Outcome(event.payload(payloads.Check)["outcome"])
    still_stuck = director.standing(t) or not director.under_way(t)
    if outcome is Outcome.FAIL and still_stuck and (needed := STEPS_IN_ON.get(heat.level(t))):
        (face,) = t.throw(1, D9, "does the Operator step in?")
        verdict = "steps in" if face >= needed else "holds back"
        text = f"d9 [{face}], {needed} or more to step in: {voice.name} {verdict}."
        t.emit("roll", text, Tone.DICE, total=face)
        if face >= needed:
            _step_in(t, t.pick([x for x in voice.own_tools if x != "medevac"] or ["sources"]))
            return
    if phases.on_mission(t) and outcome in COMMENTS and t.chance(COMMENTS[outcome][1]):
        say(t, COMMENTS[outcome][0])


def _step_in(t: Turn, tool: str) -> None:
    say(t, "intercede")
    use(t, tool, unasked=True)


@plugin.command(OPERATOR)
def intercede(t: Turn, tool: Tool) -> None:
    """For a GM: the Operator steps in unasked, at the usual price.

    /intercede snipe
    """
    t.change("intercession", f"{answering(t).name} steps in unasked.", tool=tool)
    _step_in(t, tool)


def spoils(board: Board, points: int) -> bool:
    """Whether this much more Heat is what would put a price on a win."""
    level = heat.level(board)
    return level < heat.A_PRICE <= level + points and not director.priced(board)


def cheapest(board: Board, tools: Sequence[str]) -> tuple[str, int] | None:
    """One of these tools and its Heat, unless that would burn the Operator out."""
    if not (operator := on_air(board)) or not (known := [t for t in tools if t in TOOLS]):
        return None
    tool = min(known, key=operator.cost)
    points = operator.cost(tool)
    return (tool, points) if heat.level(board) + points < heat.MAX else None


def choices(
    board: Board, tools: Sequence[str], gain: str = "", noticed: bool = False
) -> list[Choice]:
    if not (operator := on_air(board)) or not (call := cheapest(board, tools)):
        return []
    tool, points = call
    text = f"Call {operator.name}: {TOOLS[tool].title}"
    costs = [f"{points} Heat", *["a strike"] * noticed, *["a clean win"] * spoils(board, points)]
    return [Choice(f"/call {tool}", text, "call", 1, 0, english.listed(costs), gain or None)]


@plugin.sheets
def _sheet(board: Board) -> Iterator[Sheet]:
    if operator := on_air(board):
        role = "standing in as Operator" if operator.character else "your Operator"
        rows = {"Own tools": ", ".join(operator.own_tools)}
        yield Sheet(operator.name, f"{role}, {operator.headline}", rows)
