"""The briefing: one scheme, its parts bound so that they agree, and tied to the campaign's past."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve

from lowband.core import wording
from lowband.core.english import capital, sentence
from lowband.core.errors import Refusal
from lowband.core.events import GM, Tone
from lowband.core.turn import Turn
from lowband.director import contract
from lowband.director.direction import label
from lowband.director.records import Briefing, Outline, Past, Plot
from lowband.story import cast, hints, knowledge, secrets, threads
from lowband.story.cast import Figure, Sort, Stance
from lowband.story.shapes import Scheme
from lowband.story.threads import Thread
from lowband.tables.drawing import Drawn, NoRow, Scope
from lowband.tables.rows import Row, shelf_of
from lowband.tables.templates import literal

__all__ = ["adopt", "announce", "bind", "brief", "discard", "draw", "parts", "scheme_scope"]

PICKS_UP_A_THREAD = 65  # percent of briefings, where there is one
ALLY_RETURNS = 35


def brief(t: Turn, rows: list[dict[str, object]] | None = None, hint: str = "") -> None:
    """Announce the briefing, drawing one unless it has been drawn already."""
    own_schemes = any(shelf_of(t.rules).get(f"{pack}/schemes") for pack in t.rules.packs)
    if t.get(Briefing):
        announce(t, rows)
    elif own_schemes or t.rules.commands["next"].yields:
        announce(t, [adopt(t, draw(t, hint=hint))])
    else:
        drawn = hints.draw(knowledge.scope(t), ["briefings"], hint)
        text = wording.heading(label(t, "briefing"), "", drawn.text)
        t.put(Outline(str(text)))
        t.emit("briefing", text, Tone.TITLE, pitch=drawn.text, rows=[drawn.mark])


def draw(t: Turn, where: Callable[[Row], bool] = lambda row: True, hint: str = "") -> Drawn:
    """A scheme. With all of the game's ruled out, it is one of `core`'s, which cannot be."""
    knowledge.set_backdrop(t)
    scope = knowledge.scope(t, stand_ins=True)
    scope.avoid.discard(scope.values.get("old_mission", ""))
    contract.table(scope, "schemes")
    if hint and (drawn := hints.fitting(scope, ["schemes"], hint)):
        return drawn
    for table in ("schemes", "core/schemes"):
        with suppress(NoRow):
            seen = scope.peek(table, where=where)
            return evolve(scope.take(table, seen.row.key, seen.scope.values) or seen, at=seen.at)
    return scope.anyway("core/schemes")


def bind(t: Turn, drawn: Drawn, given: Mapping[str, str] = {}) -> dict[str, str]:
    """A scheme's own values, with a prize, place and deadline unless they are given."""
    scheme: Scheme = drawn.row.detail
    values = {name: drawn.scope.values[name] for name in drawn.row.let} | dict(given)
    places = [site.name for site in scheme.place]
    for part, each in {"prize": scheme.prize, "place": places, "deadline": scheme.deadline}.items():
        values[part] = values.get(part) or drawn.scope.fill(t.pick(each))
        drawn.scope.values[part] = values[part]
    return values


def adopt(
    t: Turn,
    drawn: Drawn,
    given: Mapping[str, str] = {},
    *,
    opponent: Figure | None = None,
    hook: str | None = None,
    zone: str = "",
) -> dict[str, object]:
    """Make a scheme the briefing. What is not given is drawn, or picked up from the campaign."""
    scheme: Scheme = drawn.row.detail
    scope, values = drawn.scope, bind(t, drawn, given)
    senses = (site.sense for site in scheme.place if scope.fill(site.name) == values["place"])
    thread = None if opponent else _loose_end(t, values["prize"])
    thread = thread if hook is None or (thread and thread.about) else None
    before = {figure.id for figure in t.all(Figure)}
    opponent = opponent or _opponent(
        t, thread, scope.fill(t.pick(scheme.opponent)), values["prize"]
    )
    ally = _ally(t, values["prize"])
    invented = tuple({opponent.id, ally.id} - before)
    briefing = Briefing(drawn.text, scheme.kind, zone or scheme.zone, values, opponent.id, ally.id)
    t.put(
        evolve(briefing, thread=thread.id if thread else "", shape=scheme.shape, key=drawn.row.key)
    )
    lines = {part: t.pick(getattr(scheme, part)) for part in ("risk", "statement", "help")}
    tied = _hook(t, thread, opponent) if thread or hook is None else ""
    if past := t.get(Past, f"{drawn.row.key}.heart"):
        tied = f"It is happening again. Last time, you {past.did}."
    lines |= {"sense": next(senses, ""), "hook": literal(f"{hook or ''}\n{tied}".strip())}
    culprit = t.pick(range(len(scheme.suspects))) if scheme.suspects else 0
    t.put(Plot(scheme, drawn.row.source, lines, tuple(sorted(invented)), culprit, audience=GM))
    return drawn.mark


def _loose_end(t: Turn, prize: str) -> Thread | None:
    """Not one about whoever the job is for, since they cannot also be against it."""
    sought = {figure.id for figure in t.all(Figure) if figure.short == prize}
    live = [thread for thread in threads.live(t) if thread.about not in sought]
    if not live or not t.chance(PICKS_UP_A_THREAD):
        return None
    personal = [thread for thread in live if thread.about]
    return t.pick(live + 2 * personal)


def _opponent(t: Turn, thread: Thread | None, job: str, prize: str) -> Figure:
    if thread and (nemesis := cast.present(t, thread.about, Stance.ENEMY)):
        return t.put(evolve(nemesis, job=job))
    return t.add(cast.invent(t, Stance.ENEMY, job, unlike=prize))


def _ally(t: Turn, prize: str) -> Figure:
    allies = [f for f in cast.active(t, Sort.PERSON, Stance.ALLY) if prize not in (f.name, f.short)]
    if allies and t.chance(ALLY_RETURNS):
        return t.pick(allies)
    ally, scope = cast.invent(t, Stance.ALLY, unlike=prize), Scope(t)
    look, want, secret = (scope.draw(f"npc.{part}").text for part in ("look", "want", "secret"))
    ally = t.add(ally.described(sentence(look), want))
    t.add(secrets.Secret(f"{ally.name} secretly {secret}.", ally.id, audience=GM))
    return ally


def _hook(t: Turn, thread: Thread | None, opponent: Figure) -> str:
    """The line that ties this briefing to what came before."""
    if not thread:
        return knowledge.scope(t).line("story.neighbour") if t.chance(50) else ""
    if thread.about == opponent.id:
        flag = "beaten" if thread.sort == "grudge" else "gloating"
        scope = knowledge.scope(t, [flag], stand_ins=False, old_mission=opponent.mission)
        return scope.line("story.archenemy" if opponent.faced > 1 else "story.nemesis")
    if turncoat := cast.present(t, thread.about, Stance.TURNED):
        past = {"turncoat": turncoat.short, "old_mission": turncoat.mission}
        return knowledge.scope(t, stand_ins=False, **past).line("story.turncoat")
    line = knowledge.scope(t, stand_ins=False, thread=thread.text).line("story.loose-end")
    return line and sentence(line)


def parts(t: Turn) -> tuple[Briefing, Plot]:
    briefing, plot = t.get(Briefing), t.get(Plot)
    if not (briefing and plot):
        raise Refusal("There is no briefing with parts to change. /briefing draws one.")
    return briefing, plot


def scheme_scope(t: Turn) -> Scope:
    scope = knowledge.scope(t, stand_ins=True)
    plot = parts(t)[1]
    scope.source = plot.source
    if plot.scheme.suspects:
        scope.values["culprit"] = scope.fill(plot.scheme.suspects[plot.culprit].name)
    return scope


def announce(t: Turn, rows: list[dict[str, object]] | None = None) -> None:
    briefing, plot = parts(t)
    scope = scheme_scope(t)
    said = {name: scope.fill(line) for name, line in plot.lines.items()}
    opponent, ally = t.get(Figure, briefing.opponent), cast.present(t, briefing.ally)
    assert opponent
    for record in filter(None, [plot, opponent, ally, t.get(knowledge.Backdrop)] * t.screened):
        t.put(record)  # Of several drafts only this one may be shown, so it has to be whole.
    job = scope.fill(plot.scheme.goal)
    helper = ally and ally.introduced + ("," if ally.job else "")
    against = ", ".join(filter(None, [opponent.name, opponent.job]))
    text = wording.heading(
        label(t, "briefing"),
        briefing.title,
        scope.fill(plot.scheme.pitch),
        said["hook"],
        wording.led(label(t, "job"), job),
        *(
            f"  {capital(each.name)}, {each.who}."
            for each in map(scope.fill_all, plot.scheme.suspects)
        ),
        wording.led(label(t, "opponent"), f"{against}. {said['risk']}"),
        wording.led(label(t, "ally"), f"{helper} {said['help']}.") if ally else "",
        wording.led(label(t, "statement"), said["statement"]),
    )
    briefing = t.put(evolve(briefing, job=job, text=str(text)))
    data = {part: briefing.values[part] for part in ("prize", "place", "deadline")}
    data |= {"opponent": opponent.name, "risk": said["risk"], "statement": said["statement"]}
    more: dict[str, Any] = {"rows": rows} if rows else {}
    more |= {"shape": briefing.shape, "ally": ally and ally.name, "opponent": opponent.name}
    t.emit("briefing", text, Tone.TITLE, title=briefing.title, parts=data, **more)


def discard(t: Turn) -> None:
    briefing, plot = parts(t)
    t.drop(briefing)
    t.drop(plot)
