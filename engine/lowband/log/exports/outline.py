"""A first reading of the log: which game it is, where its missions lie and who was there."""

from collections.abc import Iterable
from typing import Any

from attrs import Factory, define

from lowband.core.english import capital
from lowband.core.events import Event, Tone, sees
from lowband.core.views import Sheet
from lowband.core.wording import Part
from lowband.log.turns import StoredTurn
from lowband.story.cast import Figure

__all__ = ["Mission", "Outline", "Season", "outline"]

Position = tuple[int, int]  # a turn's depth, and the place of an event among those seen in it


@define
class Mission:
    """From its briefing until the next mission begins, so that it keeps its own aftermath."""

    number: int
    start: Position
    title: str = ""
    ending: str = ""  # such as "Won at a price"
    result: str = ""
    sheets: list[Sheet] = Factory(list)  # as it left them, or as they were when they left
    cast: list[str] = Factory(list)  # its ally and its opponent

    @property
    def name(self) -> str:
        return f"Mission {self.number}{f': {self.title}' if self.title else ''}"


@define(eq=False)
class Season:
    number: int
    title: str
    antagonist: str
    start: Position
    chapters: list[Mission] = Factory(list)
    cast: dict[str, str] = Factory(dict)  # each name, and what they are
    over: bool = False

    @property
    def name(self) -> str:
        return f"Season {self.number}: {self.title}"


@define
class Outline:
    game: str = ""
    seasons: list[Season] = Factory(list)
    missions: list[Mission] = Factory(list)
    sheets: list[Sheet] = Factory(list)
    people: set[str] = Factory(set)  # A ship or a job may have a sheet too.
    meters: dict[str, str] = Factory(dict)  # the kind of each that was ever in use
    dark_dice: bool = False
    # Each goal that another took the place of, and whether a scene was played while it stood.
    replaced: dict[Position, bool] = Factory(dict)
    goal: tuple[Position, bool] | None = None  # the same of the one that stands


def _begins_a_mission(event: Event, stage: str) -> bool:
    if event.kind in ("opening", "set_out"):
        return stage in ("home", "out")
    if event.kind != "briefing":
        return False
    # Before any play, another briefing is a change of mind. With no title, it is only a draw.
    return stage in ("home", "preparing") or (stage == "out" and "title" in event.data)


def _stage_after(event: Event, stage: str) -> str:
    if event.kind in ("scene", "check") and stage == "briefed":
        return "preparing"
    return {"set_out": "out", "mission": "home", "home": "home"}.get(event.kind, stage)


def _visible(sheets: dict[str, dict[str, Any] | None], viewer: str) -> list[Sheet]:
    values = (sheets[id] for id in sorted(sheets))
    return [
        Sheet(value["name"], value["headline"], value["rows"])
        for value in values
        if value and sees(viewer, value["audience"])
    ]


def _follow_seasons(found: Outline, event: Event, at: Position) -> None:
    """A first season is announced after its first mission, which belongs to it."""
    data, seasons = event.data, found.seasons
    if event.kind == "season_start":
        first = [] if seasons else found.missions[-1:]
        start = first[0].start if first else at
        seasons.append(Season(data["number"], data["title"], data["antagonist"], start, first))
    elif event.kind == "season" and seasons:
        seasons[-1].over = True
        seasons[-1].cast = dict.fromkeys(data.get("cast", ()), "")


def _follow_goals(found: Outline, event: Event, at: Position) -> None:
    if event.kind == "goal":
        is_new = event.data.get("state") == "open"
        found.replaced |= [found.goal] if found.goal and is_new else []
        found.goal = (at, False) if is_new else None
    elif found.goal and event.kind in ("scene", "lead"):
        found.goal = (found.goal[0], True)


def _cast(seasons: Iterable[Season], figures: Iterable[dict[str, Any]]) -> None:
    """As they were first introduced, so that the list gives no ending away."""
    known = {name: f for f in figures for name in (f["called"], f["name"]) if f["sort"] == "person"}
    kept = [name for name, figure in known.items() if figure["kept"]]
    for season in seasons:
        met = (name for each in season.chapters for name in each.cast)
        names = (season.antagonist, *met, *season.cast, *kept)
        season.cast = {capital(known[n]["name"]): known[n]["job"] for n in names if n in known}


def outline(turns: Iterable[StoredTurn], viewer: str) -> Outline:
    found, stage = Outline(), "home"
    missions = found.missions
    sheets: dict[str, dict[str, Any] | None] = {}
    figures: dict[tuple[str, str], dict[str, Any]] = {}
    for turn in turns:
        was_home = stage == "home"
        for at, event in enumerate(turn.seen_by(viewer)):
            if _begins_a_mission(event, stage):
                # With no briefing, whatever led up to setting out in this turn comes along.
                start = 0 if event.kind == "set_out" and was_home and turn.depth > 1 else at
                missions.append(Mission(len(missions) + 1, (turn.depth, start)))
                stage, was_home = "briefed", False
                if found.seasons and not found.seasons[-1].over:
                    found.seasons[-1].chapters.append(missions[-1])
            _follow_seasons(found, event, (turn.depth, at))
            _follow_goals(found, event, (turn.depth, at))
            if event.kind == "campaign":
                found.game = event.text
            elif event.kind == "character" or "joins" in event.data:
                found.people.add(str(event.data.get("joins") or event.data.get("name", "")))
            elif event.kind == "briefing" and stage == "briefed":
                missions[-1].title = str(event.data.get("title", ""))
                missions[-1].cast = [
                    event.data[k] for k in ("ally", "opponent") if event.data.get(k)
                ]
            elif event.kind == "mission" and missions:
                missions[-1].ending = event.worded.part(Part.LABEL).capitalize()
                missions[-1].result = str(event.data.get("result", ""))
            stage = _stage_after(event, stage)
        for change in (c for c in turn.changes if c.kind == Figure.KIND and c.value):
            if change.value and sees(viewer, change.value["audience"]):
                figures.setdefault((change.id, change.value["name"]), change.value)
        changed = [c for event in turn.events for c in event.changes if c.kind == Sheet.KIND]
        if changed:
            sheets |= {change.id: change.value for change in changed}
            found.sheets = _visible(sheets, viewer)
        if missions and (changed or not missions[-1].sheets):
            renamed = any(e.kind == "character" and e.tone is Tone.CHANGE for e in turn.events)
            here = {sheet.name for sheet in found.sheets}
            gone = [s for s in missions[-1].sheets if s.name in found.people - here]
            missions[-1].sheets = found.sheets + ([] if renamed else gone)
        found.meters |= {key: meter["kind"] for key, meter in turn.meters.items() if meter["max"]}
        found.dark_dice |= any("opposing" in event.data for event in turn.events)
    _cast(found.seasons, figures.values())
    return found
