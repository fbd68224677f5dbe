"""Following the host's mission: its briefing, setting out, its scenes and coming home."""

from attrs import evolve

from lowband import Event, Tone, Turn, director, english, payloads, wording
from lowband_legwork import deals, job, location, offer
from lowband_legwork.alarm import Alarm
from lowband_legwork.job import Job, Pitch, Security
from lowband_legwork.location import Learned
from lowband_legwork.registry import WORDS, plugin, term

SECURITY = (Security.RELAXED, Security.AVERAGE, Security.AVERAGE, Security.HIGH)


@plugin.on("briefing")
def _the_briefing_is_the_job(t: Turn, event: Event) -> None:
    briefing, old = director.briefed(t), t.one(Job)
    if not briefing:
        t.put(Pitch(event.payload(payloads.Briefing).get("pitch", event.text)))
    elif director.under_way(t):
        return
    elif old.briefing == briefing.title:
        parts = deals.briefed(t, briefing)
        deals.reword(t, {k: v for k, v in parts.items() if k not in old.typed}, Tone.QUIET)
    elif t.settings.director:
        deals.take(t, t.pick(SECURITY), {})
        new = job.current(t)
        pay = f"{new.fixer} can raise {new.payoff}" if new.fixer else f"It pays {new.payoff}"
        told = f"Security is {new.security}. {english.sentence(pay)}"
        deals.announce(t, wording.heading("LEGWORK") + f"  {told}")


@plugin.on("set_out")
def _going_in(t: Turn, event: Event) -> None:
    if not job.CHART.can(t.one(Job).state, "go_in"):
        return
    if not director.under_way(t):
        job.go_in(t)
        return
    current, alarm, told = job.fire(t, "go_in"), t.one(Alarm), WORDS["going_in"]
    if current.waited:
        t.emit("job", told["waited"], alarm=alarm.state)
        director.lose_time(t)
    if alarm.state == "raised":
        t.emit("job", f"{told['raised']} {alarm.hardening}".strip(), alarm=alarm.state)
    elif alarm.filled:
        t.emit("job", told["noticed"], alarm=alarm.state)
        director.shift_tension(t, 1)


@plugin.on("obstacle", "complication")
def _legwork_pays_off(t: Turn, event: Event) -> None:
    """The scene at the Location brings up one thing that was learned. The others are elsewhere."""
    if not job.under_way(t) or event.payload(payloads.Obstacle).get("beat") != director.Beat.HEART:
        return
    learned = t.one(Learned)
    fresh = (topic for topic in location.TOPICS["inside"] if topic not in learned.recalled)
    if topic := next((topic for topic in fresh if location.known(t, topic)), None):
        text = f"Your notes on the {term(t, topic)} say: {learned.about[topic]}"
        if not director.has_room(t, text, more=1):
            return
        t.put(evolve(learned, recalled=(*learned.recalled, topic)))
        because = [learned.ids[topic]] if topic in learned.ids else []
        t.emit("recall", text, topic=topic, because=because)


@plugin.on("home")
def _coming_home(t: Turn, event: Event) -> None:
    if not (current := t.get(Job)):
        return
    if result := event.payload(payloads.Home)["result"]:
        deals.settle(t, director.Result(result).won)
    elif current.state == "under_way":
        t.hint("/job done won or /job done lost settles the Job.")
    else:
        deals.turn_down(t)


@plugin.after
def _what_next(t: Turn) -> None:
    """List the activities whenever it has become another runner's turn."""
    moves = (e.payload(payloads.Transition) for e in t.events if e.kind == "transition")
    if any(move["chart"] == "job" and move["trigger"] in ("take", "prepare") for move in moves):
        offer.what_next(t)
