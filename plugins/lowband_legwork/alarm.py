"""The Alarm Clock, and what a raised alarm does to the Location."""

from attrs import evolve, frozen

from lowband import (
    SAME,
    Attempt,
    Board,
    Chart,
    Meter,
    Move,
    Own,
    Record,
    Refusal,
    Signed,
    Tone,
    Turn,
    checks,
    english,
    names,
    wording,
)
from lowband_legwork import job
from lowband_legwork.job import Job
from lowband_legwork.registry import JOB, WORDS, line_for, narrate, plugin

HARDENED = Signed("raised alarm", False)
MOST_SECTIONS = max(level["sections"] for level in WORDS["security"].values())
_PASSED = Own("its weeks have passed", lambda alarm: not alarm.weeks)
CHART = plugin.chart(
    Chart.of(
        "alarm",
        Move("relaxed", "idle", "four_left"),
        Move("average", "idle", "three_left"),
        Move("high", "idle", "two_left"),
        Move("fill", "four_left", "three_left"),
        Move("fill", "three_left", "two_left"),
        Move("fill", "two_left", "one_left"),
        Move("fill", "one_left", "raised"),
        Move("remember", "four_left three_left two_left one_left", "raised"),
        Move("wait", "raised", SAME, "/job wait"),
        Move("lapse", "raised", "lapsed", "", (_PASSED,)),
        Move("close", "four_left three_left two_left one_left raised lapsed", "idle"),
    )
)


@frozen
class Alarm(Record):
    KIND = "legwork.alarm"

    state: str = "idle"
    sections: int = 0
    filled: int = 0
    weeks: int = 0  # that the Location stays hardened for
    hardening: str = ""

    def __str__(self) -> str:
        raised = f", raised for {english.counted(self.weeks, 'week')}" if self.weeks else ""
        return f"{self.filled} of {self.sections}{raised}"


@frozen
class Hardened(Record):
    """A Location of an earlier Job, whose alarm has weeks to run. Its id is the place."""

    KIND = "legwork.hardened"

    weeks: int
    hardening: str


def _place(board: Board) -> str:
    return names.slug(names.fold(job.current(board).location).removeprefix("the "))


def wind(t: Turn) -> None:
    current = job.current(t)
    CHART.move(t, Alarm(sections=current.level["sections"]), current.security.value)


def still_up(t: Turn) -> None:
    """An alarm that was raised here on an earlier Job, if there is one."""
    earlier, alarm = t.get(Hardened, _place(t)), t.one(Alarm)
    if earlier and CHART.can(alarm.state, "remember"):
        t.drop(earlier)
        weeks, hardening = earlier.weeks, earlier.hardening
        CHART.move(t, alarm, "remember", filled=alarm.sections, weeks=weeks, hardening=hardening)
        text = f"The alarm at {job.current(t).location} is still up, for "
        text += f"{english.counted(weeks, 'week')}. Until then, checks there are a step harder. "
        text += wording.advice("/job wait sits it out.")
        t.change("alarm", text, value=alarm.sections, weeks=weeks)


def time_passes(t: Turn, weeks: int) -> None:
    """At the Locations of earlier Jobs."""
    for place in t.all(Hardened):
        t.put(evolve(place, weeks=place.weeks - weeks)) if place.weeks > weeks else t.drop(place)


def close(t: Turn) -> None:
    alarm = t.one(Alarm)
    CHART.fire(t, alarm.state, "close")
    t.drop(alarm)
    if alarm.weeks:
        t.put(Hardened(alarm.weeks, alarm.hardening, id=_place(t)))


def fill(t: Turn, sections: int) -> None:
    """One section at a time. The clock stops at full, so the alarm is raised once."""
    before = alarm = t.one(Alarm)
    for _ in range(sections):
        if CHART.can(alarm.state, "fill"):
            alarm = CHART.move(t, alarm, "fill", filled=alarm.filled + 1)
    if alarm == before:
        return
    text = f"Alarm {before.filled} -> {alarm.filled} of {alarm.sections}."
    t.change("alarm", text, value=alarm.filled)
    if alarm.state == "raised":
        _raise(t, alarm)


def _raise(t: Turn, alarm: Alarm) -> None:
    if job.CHART.can(job.current(t).state, "raise_alarm"):
        job.fire(t, "raise_alarm")
    weeks = t.roll("1d4", "weeks").total
    hardening = line_for(t, "location.hardening")
    t.put(evolve(alarm, weeks=weeks, hardening=hardening))
    told = f"The legwork is over. Every check at {job.current(t).location} is a step harder for "
    told += f"{english.counted(weeks, 'week')} (1d4: {weeks})."
    text = wording.heading("THE ALARM IS RAISED", "", hardening, told)
    t.emit("raised", text, Tone.TITLE, weeks=weeks)
    if not job.under_way(t):
        choice = "/next goes in anyway. /job wait sits it out, and costs 1 Time."
        t.hint(choice if job.directed(t) else "/job go goes in anyway, or /job wait.")


@plugin.command(JOB)
def job_wait(t: Turn, weeks: int | None = None) -> None:
    """Lie low until a raised alarm has passed, or for some of its weeks.

    Legwork that raised it stays over. Under the director, the mission then starts with 1 Time gone.
    /job wait
    """
    job.current(t)
    alarm = t.one(Alarm)
    if not CHART.can(alarm.state, "wait"):
        raise Refusal("No alarm is up, so there is nothing to wait for.")
    if weeks is not None and weeks < 1:
        raise Refusal("Wait one week or more, as in /job wait 2.")
    t.put(evolve(job.fire(t, "wait", "The crew has gone in, so it cannot wait."), waited=True))
    left = max(0, alarm.weeks - (weeks or alarm.weeks))
    waited = evolve(alarm, weeks=left, filled=alarm.filled if left else 0)
    CHART.move(t, waited, CHART.due(t, alarm.state, waited) or "wait")
    text = f"Weeks of alarm {alarm.weeks} -> {left}."
    if not left:
        narrate(t, "waited", "The weeks pass.")
        text += f" Alarm {alarm.filled} -> 0 of {alarm.sections}."
    t.change("alarm", text, weeks=left)
    time_passes(t, weeks or alarm.weeks)
    if not left and job.current(t).state == "legwork":  # The alarm was an earlier Job's.
        close(t)
        wind(t)


@plugin.command(JOB)
def alarm_(t: Turn) -> None:
    """Show the Alarm Clock. When it fills, the legwork ends and the Location is hardened.

    /alarm
    """
    job.current(t)
    t.show(f"Alarm {t.one(Alarm)}.")


@plugin.command(JOB, rolls=True)
def alarm_fill(t: Turn, sections: int = 1) -> None:
    """Fill sections of the Alarm Clock by hand.

    /alarm fill 2
    """
    job.current(t)
    if not 1 <= sections <= MOST_SECTIONS:
        raise Refusal(f"Fill from 1 to {MOST_SECTIONS} sections.")
    if not CHART.can(t.one(Alarm).state, "fill"):
        raise Refusal("The alarm has been raised once already. /job new starts another clock.")
    fill(t, sections)


@plugin.before_check
def _hardened(board: Board, attempt: Attempt) -> Attempt:
    """Where no director marks the way in, a check is at the Location unless it is `side=yes`."""
    if board.one(Alarm).state != "raised":
        return attempt
    elsewhere = job.directed(board) or checks.is_aside(attempt)
    if elsewhere and not job.under_way(board):
        return attempt
    return attempt.with_steps(HARDENED)


@plugin.meters
def _meter(board: Board) -> dict[str, Meter]:
    alarm = board.one(Alarm)
    shown = f"Alarm {alarm.filled}/{alarm.sections}" if board.get(Job) else ""
    if alarm.state == "raised":
        shown += " raised"
    return {"alarm": Meter(alarm.filled, alarm.sections, alarm.state, shown, kind="pressure")}
