"""The Location's facts: all fixed when the Job is taken, and hidden until each is learned."""

from collections.abc import Iterable, Mapping

from attrs import evolve, field, frozen

from lowband import GM, Board, Record, Scope, Turn, english, facts
from lowband_legwork import job
from lowband_legwork.job import Job
from lowband_legwork.registry import JOB, WORDS, plugin, table_for, term

ROOMS = 6  # on each plan in the pack
WATCHED_ROOMS = 3
TOPICS: dict[str, list[str]] = WORDS["topics"]


@frozen
class Facts(Record):
    """All that is true of the Location. Only the GM sees it."""

    KIND = "legwork.location"

    about: dict[str, str] = field(factory=dict)


@frozen
class Learned(Record):
    KIND = "legwork.learned"

    about: dict[str, str] = field(factory=dict)
    recalled: tuple[str, ...] = ()  # the topics that a scene has brought up
    ids: dict[str, str] = field(factory=dict)  # of the fact that each topic became


def _several(scope: Scope, table: str, count: int) -> list[str]:
    keys, texts = list[str](), list[str]()
    for _ in range(count):
        drawn = scope.draw(table_for(scope.t, f"location.{table}"), without=keys)
        keys.append(drawn.row.key)
        texts.append(drawn.text)
    return texts


def survey(t: Turn, current: Job) -> None:
    """The engine picks all of this itself, so that typed dice are left for the rules."""
    scope, level = Scope(t, flags=[current.security.value]), current.level
    doors = _several(scope, "entrances", t.pick((2, 2, 3)))
    watched = sorted(t.deal(range(1, ROOMS + 1), WATCHED_ROOMS))
    rooms = zip(watched, _several(scope, "rooms", WATCHED_ROOMS), strict=True)
    turrets, traps = t.pick(level["turrets"]), t.pick(level["traps"])
    turret = term(t, "turret")
    armed = english.counted(turrets, turret) if turrets else f"No {english.plural(turret)}"
    counted = {
        "entrances": f"{len(doors)} in plain sight ({'; '.join(doors)}).",
        "guards": f"{t.pick(level['guards'])} outside, {_several(scope, 'guards', 1)[0]}.",
        "rooms": " ".join(f"Room {number} is {room}." for number, room in rooms),
        "traps": f"{armed} and {english.counted(traps, 'trap')}, somewhere inside.",
    }
    about = {
        topic: counted.get(topic) or _several(scope, topic.replace(" ", "-"), 1)[0]
        for topic in TOPICS["all"]
    }
    t.put(Facts(about, audience=GM))


def known(board: Board, topic: str) -> bool:
    return topic in board.one(Learned).about


def told(board: Board, about: Mapping[str, str]) -> str:
    return "\n".join(f"{english.capital(term(board, each))}: {about[each]}" for each in about)


def learn(t: Turn, topics: Iterable[str]) -> None:
    about, learned = {topic: t.one(Facts).about[topic] for topic in topics}, t.one(Learned)
    t.emit("learned", told(t, about), facts=about)
    new = (topic for topic in about if topic not in learned.ids)
    ids = {topic: found(t, f"the {term(t, topic)}", about[topic]) for topic in new}
    t.put(evolve(learned, about=learned.about | about, ids=learned.ids | ids))


def found(t: Turn, name: str, text: str = "") -> str:
    """The id of a new fact. A drawing is known by its name alone."""
    said = f"{name}: {text}" if text and "\n" not in text else ""
    return facts.gain(t, facts.Fact(facts.Sort.DETAIL, name, said), quietly=True).id


@plugin.command(JOB, gm_only=True)
def job_secrets(t: Turn) -> None:
    """For the GM's eyes: every fact of the Location that the crew has not learned.

    /job secrets
    """
    job.current(t)
    learned = t.one(Learned).about
    hidden = {topic: fact for topic, fact in t.one(Facts).about.items() if topic not in learned}
    t.show(told(t, hidden) or "The crew knows all there is to know.")
