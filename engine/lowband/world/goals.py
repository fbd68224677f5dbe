"""The player's goal: their own words, a trail of leads, and an end that only they can call."""

import re

from attrs import evolve

from lowband.core import wording
from lowband.core.arguments import Text
from lowband.core.board import Board
from lowband.core.charts import SAME, Chart, Move
from lowband.core.english import sentence
from lowband.core.errors import Refusal
from lowband.core.events import GM, Event, Tone
from lowband.core.names import MAX_NAME, fold
from lowband.core.turn import Turn
from lowband.story import cast, crew, facts
from lowband.story.cast import Figure, Sort, Stance, Status
from lowband.story.facts import Fact, Span
from lowband.story.registry import MEMORY, plugin
from lowband.story.shapes import GoalKind, Leads, ReadyGoal
from lowband.story.wordlists import grammar
from lowband.world import telling
from lowband.world.records import Goal, Trail

__all__ = ["give", "lead", "lines", "pursued", "reach", "renew", "topic"]

MAX_GOAL = 300
REVERSAL = 3  # which of the leads
CHART = plugin.chart(
    Chart(
        "goal",
        ["open", "near", "reached", "closed"],
        [
            Move("lead", "open", SAME),
            Move("close_in", "open", "near"),
            Move("reach", "open near", "reached"),
            Move("keep", "reached", "open"),
            Move("close", "open near reached", "closed", "/goal done"),
        ],
    )
)
_CAPITAL = r"[A-ZÀ-Þ][\w'’-]+"
_NAME = re.compile(rf"(?:\b(?!the )(\w+) )?((?:the )?{_CAPITAL}(?: (?:of (?:the )?)?{_CAPITAL})*)")
LONGEST_TOPIC = 9  # words


def _aim(t: Turn, text: str) -> tuple[GoalKind, str]:
    """Its kind, by the first word that shows one, and what follows that word."""
    found = [
        (said.start(), -len(word), kind, text[said.end() :])
        for kind in telling.GOAL_KINDS
        for word in telling.words(t, kind)
        if (said := re.search(rf"\b{word}\b", text, re.IGNORECASE))
    ]
    _, _, kind, rest = min(found, default=(0, 0, "other", ""))
    thing, *_ = re.split(rf"[,.;:!?]| (?:{'|'.join(grammar('goal-ends'))})\b", rest)
    return kind, telling.yours(thing)[:MAX_NAME]


def _is_a_kind(said: re.Match[str]) -> bool:
    """Nobody is named by "a Marshal" or by "the best DJ"."""
    before = said.string[: said.end()].lower().split()[-3:-1]
    return before[-1:] in (["a"], ["an"]) or (said[2][-2:].isupper() and "the" in before)


def _named(t: Turn, text: str, kind: str) -> list[Figure]:
    """The people and places that it names, in order. Those who are new join the cast."""
    found: dict[int, Figure] = {}
    for figure in t.visible(Figure):
        first = figure.name.split()[:1] * (figure.sort is Sort.PERSON and figure.name.istitle())
        for name in (figure.name, figure.short, *first):
            if said := re.search(rf"\b{re.escape(fold(name))}\b", fold(text)):
                found[said.start()] = figure
                break
    known = {
        word
        for name in (*(f.name for f in found.values()), *crew.names(t))
        for word in fold(name).split()
    }
    opening = len(text.split()[0])
    for said in () if text.istitle() or text.isupper() else _NAME.finditer(text, opening):
        if _is_a_kind(said):
            continue
        name = re.sub(r"['’]s$", "", said[2])
        if known.isdisjoint(fold(name).removeprefix("the ").split()) and len(name) <= MAX_NAME:
            if not set(telling.words(t, "faction")).isdisjoint(fold(name).split()):
                faction = Figure(f"the {name.removeprefix('the ')}", Sort.FACTION)
                found[said.start(2)] = cast.enrol(t, faction)
                continue
            is_place = name.startswith("the ") or said[1] in grammar("placing")
            first_person = (
                name == said[2]
                and not is_place
                and not any(f.sort is Sort.PERSON for f in found.values())
            )
            figure = Figure(name, Sort.PLACE if is_place else Sort.PERSON)
            yours = re.search(rf"(?i)\bmy (\w+ )?{said[1]} ", text)
            if yours and said[1] in telling.words(t, "kin"):
                figure = figure.described(f"Your {said[1]}.")
            if first_person and kind == "find":
                figure = evolve(figure, stance=Stance.FRIEND, status=Status.MISSING)
            elif first_person and kind == "revenge":
                figure = evolve(figure, stance=Stance.ENEMY)
            if not (
                is_place
                and kind in ("recover", "find")
                and not found
                and said[1] not in grammar("placing")
            ):
                found[said.start(2)] = cast.enrol(t, figure)
    return [found[at] for at in sorted(found)]


def _read(t: Turn, text: str) -> Goal:
    kind, thing = _aim(t, text)
    named = _named(t, text, kind)
    people = [f for f in named if f.sort is Sort.PERSON]
    owned = re.search(r"['’]s\b", thing)  # "Teo's guitar" is not Teo
    sought = [f for f in people if f.status in (Status.MISSING, Status.CAPTIVE)]
    if sought and kind in ("other", "protect", "recover", "truth") and not owned:
        kind, people = "find", sought
    about = next(iter(people if kind == "find" and not owned else named), None)
    if kind == "find" and not (about and about.sort is Sort.PERSON and not owned):
        is_kin = not set(telling.words(t, "kin")).isdisjoint(thing.split()[-1:])
        kind, about = ("find" if is_kin else "recover"), None
    if kind == "recover" and about and about.sort is Sort.PERSON:
        kind, about = ("recover", None) if owned or about.short not in thing else ("find", about)
    is_place = about and about.sort is Sort.PLACE and fold(about.short) in fold(thing)
    if kind == "recover" and is_place:
        kind = "protect"  # A place is not carried home.
    if about and about.status is Status.DEAD:
        kind = "truth"
    subject = about.short if about and kind != "recover" else thing * (kind != "truth")
    kind = kind if subject or kind == "truth" else "other"
    places = (f.short for f in named if f.sort is Sort.PLACE and f != about)
    goal = Goal(text, kind, subject * (kind != "other"), about.id if about else "")
    return evolve(goal, place=next(places, ""))


def _set(t: Turn, goal: Goal) -> None:
    for stale in (Trail(), *facts.of(t, [facts.Sort.LEAD])):
        if t.get(type(stale), stale.id):
            t.drop(stale)
    t.put(goal)
    told = f"Your goal: {sentence(goal.text)}" + wording.advice(
        "" if goal.own else " (/goal sets your own.)"
    )
    t.emit("goal", told, Tone.CHANGE, goal=goal.text, subject=goal.subject, state="open")


def give(t: Turn) -> None:
    """A ready-made goal, for a campaign that has none."""
    if t.one(Goal).text and t.one(Goal).state != "closed":
        return
    row = telling.drawn(telling.scope(t), "goals")
    ready: ReadyGoal = row.scope.fill_all(row.row.detail)
    about = ""
    if ready.cast:
        status = Status.MISSING if ready.kind == "find" else Status.ACTIVE
        stance = Stance.ENEMY if ready.kind == "revenge" else Stance.FRIEND
        figure = Figure(
            ready.subject, Sort(ready.cast), stance, status, note=ready.note, kept=False
        )
        about = t.add(figure).id
    _set(t, Goal(row.text.removesuffix("."), ready.kind, ready.subject, about, own=False))


def _fire(t: Turn, trigger: str, why_not: str = "") -> Goal:
    goal = t.one(Goal)
    return t.put(evolve(goal, state=CHART.fire(t, goal.state, trigger, why_not)))


def renew(t: Turn) -> None:
    """A goal that was reached, and left open for another season, has to be held on to."""
    if t.one(Goal).state == "reached":
        goal = _fire(t, "keep")
        kind: GoalKind = "protect" if goal.kind in ("find", "protect") else "other"
        t.put(evolve(goal, kind=kind, leads=()))
        t.drop(Trail())


def pursued(board: Board) -> Goal | None:
    """The goal, while there is anything to be done about it."""
    goal = board.one(Goal)
    about = board.get(Figure, goal.about)
    gone = about and about.status.out and goal.kind != "truth"
    return goal if goal.text and goal.state in ("open", "near") and not gone else None


def _said_back(t: Turn, text: str) -> str:
    """As it can follow "a lead on": "who burned the archive", or "paying off your debt"."""
    clause = re.split(r"[,.;:!?](?: |$)| (?:and|so|before|because) ", text)[0]
    words = telling.yours(re.sub(r"(?i)^((i|we) \w+ )?to ", "", clause)).split()
    first = [word.lower() for word in words[:3]]
    doings = dict(each.split("/") for each in telling.words(t, "doing"))
    asked = [at for at, word in enumerate(first) if word in telling.words(t, "asking")]
    # "Why did they go?" is in the wrong order for that, and "Who took it?" is not.
    if asked and (asked[0] or set(first).isdisjoint(telling.words(t, "helping"))):
        words = [first[asked[0]], *words[asked[0] + 1 :]]
    elif first and first[0] in doings:
        words[0] = doings[first[0]]
    else:
        return ""
    told = " ".join(words).replace("you am", "you are").replace("you was", "you were")
    return told * (len(words) <= LONGEST_TOPIC)


def topic(t: Turn, goal: Goal) -> str:
    """What its leads are on. It is nothing, where the player's words will not go in a sentence."""
    if goal.subject and goal.kind != "truth":
        return goal.subject
    return _said_back(t, goal.text) or goal.subject


def lead(t: Turn, where: str = "") -> bool:
    """The next lead of the trail. After the last, a mission can be about the goal itself."""
    if not (goal := pursued(t)) or goal.state != "open":
        return False
    if not (trail := t.get(Trail)):
        row = telling.drawn(telling.scope(t, goal.kind), "leads")
        bound = {name: row.scope.values[name] for name in row.row.let}
        leads: Leads = row.row.detail
        ends_at = goal.place or row.scope.fill(leads.where)
        trail = t.put(Trail(evolve(leads, where=ends_at), bound, audience=GM))
    scope = telling.scope(t, **trail.values | {"where": trail.leads.where})
    scope.values.setdefault("antagonist", "somebody high up")
    said, number = scope.fill(trail.leads.steps[len(goal.leads)]), len(goal.leads) + 1
    goal = _fire(t, "close_in" if number == len(trail.leads.steps) else "lead")
    t.put(evolve(goal, leads=(*goal.leads, said)))
    earlier = facts.of(t, [facts.Sort.LEAD])[-1:]
    on = topic(t, goal) or "your goal"
    head = f"{'A reversal' if number == REVERSAL else 'A lead'} on {on}{where}"
    because = [fact.id for fact in earlier]
    t.emit(
        "lead", wording.led(head, said), number=number, reversal=number == REVERSAL, because=because
    )
    for fact in earlier:
        t.drop(fact)
    facts.gain(t, Fact(facts.Sort.LEAD, on, said, Span.CAMPAIGN), quietly=True)
    return True


def reach(t: Turn) -> None:
    if pursued(t):
        goal = _fire(t, "reach")
        told = f"This is what you set out for: {sentence(goal.text)} "
        told += wording.advice("If it is done, say so: /goal done")
        t.emit("lead", told, Tone.CHANGE, reached=True)


def lines(board: Board) -> list[str]:
    goal = board.one(Goal)
    said = {
        "near": " You know where to go.",
        "reached": " Reached: /goal done closes it.",
        "closed": " Done.",
    }
    return (
        [f"Your goal: {sentence(goal.text)}{said.get(goal.state, '')}", *goal.leads]
        if goal.text
        else []
    )


@plugin.command(MEMORY)
def goal(t: Turn, words: Text = "") -> None:
    """Say what your character is after. Alone, it shows the goal and its leads.

    Missions give leads on it, until one is about the goal itself. Those it names join the cast.
    /goal Find my brother Teo
    """
    if not words:
        head, *leads = lines(t) or ["There is no goal yet. Set one: /goal Find my brother Teo"]
        t.show("\n".join([head, *(f"{n}. {lead}" for n, lead in enumerate(leads, 1))]))
        return
    if len(words) > MAX_GOAL:
        raise Refusal(f"A goal takes at most {MAX_GOAL} characters. Tell the rest as story.")
    old = t.one(Goal)
    invented = t.get(Figure, old.about)
    if invented and not (old.own or old.leads or invented.kept or invented.short in words):
        t.drop(invented)
    _set(t, _read(t, words.strip().removesuffix(".")))
    if old.leads and old.state in ("open", "near"):
        t.show("The old goal's leads go with it. /undo brings them back.", Tone.HINT)


@plugin.command(MEMORY, aliases=["goal close"])
def goal_done(t: Turn, how: Text = "") -> None:
    """Close your goal, with your own words for how it ended if you like.

    /goal done Teo sleeps for two days, and I sit outside the door
    """
    if not t.one(Goal).text:
        raise Refusal("There is no goal to close. Set one: /goal Find my brother Teo")
    done = _fire(t, "close", "That goal is closed already. /goal WORDS sets another.")
    if how:
        t.emit("story", how, Tone.STORY)
    told = (
        wording.heading("DONE") + f"  {sentence(done.text)}\n{telling.line(t, 'closed', done.kind)}"
    )
    t.emit("goal", told, Tone.TITLE, goal=done.text, subject=done.subject, state="closed")
    about = t.get(Figure, done.about)
    if about and about.status in (Status.MISSING, Status.CAPTIVE):
        t.show(f"If {about.short} is safe: /cast edit {about.short} status=active", Tone.HINT)
    t.show("/goal WORDS sets the next one.", Tone.HINT)


@plugin.on("briefing")
def _the_first_goal(t: Turn, event: Event) -> None:
    if t.settings.director and not t.settings.gm and not t.one(Goal).text and "shape" in event.data:
        give(t)
