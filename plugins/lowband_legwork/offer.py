"""What the screen shows of the legwork: the Job's sheet, the numbered activities and hints."""

from attrs import evolve

from lowband import (
    Board,
    Choice,
    Member,
    Refusal,
    Sheet,
    Text,
    Tone,
    Turn,
    crew,
    director,
    english,
    names,
    quoted,
    wording,
)
from lowband_legwork import edges, job, location, recruits, runners
from lowband_legwork.alarm import Alarm
from lowband_legwork.job import Job, Purse
from lowband_legwork.location import Learned
from lowband_legwork.registry import JOB, LEGWORK, WORDS, plugin, term
from lowband_legwork.runners import Activity
from lowband_legwork.training import Training

_ASKS = (Activity.HACK, Activity.RECRUIT, Activity.TRAIN)


def sheet(board: Board) -> Sheet:
    current, dosh = job.current(board), board.one(Purse).dosh
    rows = {part.title(): getattr(current, part) for part in job.PARTS} | {
        "Security": f"{current.security}; alarm {board.one(Alarm)}",
        "Edges": "; ".join(edges.described(board, edge) for edge in edges.held(board)),
        "Recruits": "; ".join(map(str, recruits.on_the_job(board))),
        "Training": "; ".join(f"{t.runner}, {english.a(t.check)}" for t in board.all(Training)),
        english.capital(term(board, "Dosh")): f"{dosh:,}" if dosh else "",
    }
    return Sheet("The Job", WORDS["stages"][current.state], {k: v for k, v in rows.items() if v})


@plugin.sheets
def _sheets(board: Board) -> list[Sheet]:
    return [sheet(board)] if board.get(Job) else []


@plugin.command(JOB)
def job_(t: Turn) -> None:
    """Show the Job, what the crew has won for it and what it knows of the Location.

    /job
    """
    t.show(str(sheet(t)), Tone.TITLE)
    if learned := t.one(Learned).about:
        t.show(f"What you know\n{location.told(t, learned)}", Tone.TITLE)


def up_next(board: Board) -> Member | None:
    """The runner whose activity the list is for, while there can be one."""
    if not job.CHART.can(board.one(Job).state, "prepare", board) or director.busy(board):
        return None
    if runners.sheetless(board):
        return crew.acting(board)
    pushing = [crew.acting(board)] if board.game.crew(board) and runners.pushes(board) else []
    return next(iter(runners.free(board) or pushing), None)


def _numbered(board: Board) -> Member | None:
    """The runner whose activities are numbered: in a solo game, while nobody else has numbers."""
    if not (job.directed(board) and (runner := up_next(board))):
        return None
    others = (view for p in board.rules.plugins if p is not plugin for view in p.menu_views)
    return None if any(list(view(board)) for view in others) else runner


def _choice(board: Board, runner: Member, activity: Activity, push: bool) -> Choice:
    line = f"/legwork {activity}{' ask=yes' * (activity in _ASKS)}{' push=yes' * push}"
    gain = term(board, WORDS["gains"][activity], f"{activity}_gain")
    choice = Choice(line, term(board, activity).title(), "legwork", gain=gain)
    if activity not in runners.CHECKS:
        return choice
    sections = 1 + (activity is Activity.CAPTURE) + push
    stake = f"alarm +{sections}" if activity in runners.RISKY else "worse terms"
    return evolve(choice, stake=stake).at(board.odds(runners.attempt(board, runner, activity)))


def activities(board: Board, runner: Member) -> list[Choice]:
    pushes = runners.pushes(board)
    return [_choice(board, runner, each, bool(pushes)) for each in pushes or Activity]


def _to_spend(board: Board) -> list[Choice]:
    """What best suits this obstacle. /edge and /trained reach the rest."""
    held, claims = edges.held(board), board.all(Training)
    for edge in (edge for edge in held if edges.skips_this(board, edge)):
        text = f"Skip this, by the {edge.name}"
        return [Choice(f"/edge {edge.slug}", text, "edge", 1, 0, because=tuple(edge.because))]
    if any(edge.ready for edge in held) or any(training.claimed for training in claims):
        return []
    for edge in (edge for edge in held if not edge.wards):
        text, gain = f"Spend an edge: {edge.name}", "the next roll a step easier"
        return [Choice(f"/edge {edge.slug}", text, "edge", gain=gain, because=tuple(edge.because))]
    ways = obstacle.approaches if (obstacle := director.standing(board)) else ()
    tested = {name for way in ways for name in (way.stat, *way.helps)}
    for each in (each for each in claims if each.skill in tested):
        line = f"/trained as={names.slug(each.runner)}"
        return [Choice(line, "Claim your training", "edge", gain=f"a sure {each.check}")]
    return []


@plugin.menu
def _menu(board: Board) -> list[Choice]:
    if job.under_way(board) and director.standing(board) and not director.busy(board):
        return _to_spend(board)
    return activities(board, runner) if (runner := _numbered(board)) else []


def _in_full(board: Board, runner: Member) -> str:
    numbered = _numbered(board)
    how = "type its number, or /next to go without" if numbered else "/legwork ACTIVITY"
    who = "each runner" if runners.sheetless(board) else runner.name
    pushing = f"{who} may push their luck, at more alarm unless it goes cleanly (push=yes)."
    lines = [pushing if runners.pushes(board) else f"One activity for {who}: {how}."]
    for number, each in enumerate(activities(board, runner), 1):
        name = f"{number} {each.text:<8}" if numbered else f"{each.text.lower():<8}"
        odds = f"clean {each.success:.0%}  stake: {each.stake}" if each.stake else "no roll"
        lines.append(f"{name} {each.gain or '':<33} {odds}")
    return "\n".join(lines)


def _in_brief(board: Board, runner: Member) -> str:
    """Two lines, so that the briefing above them stays on a small screen."""
    pushing, listed = runners.pushes(board), []
    for number, each in enumerate(activities(board, runner), 1):
        chance = "" if each.success is None else f" {each.success:.0%}"
        listed.append(f"{number} {each.text}{chance}{f' (or {each.stake})' * bool(pushing)}")
    lead = f"{runner.name} may do one of these first. /legwork says what each wins."
    if pushing:
        lead = f"/next moves on, or {runner.name} can push their luck with one more."
    return wording.lines(wording.advice(lead), wording.Part.CHOICE.of("  ".join(listed)))


@plugin.look
def _on_offer(board: Board) -> list[str]:
    return [_in_brief(board, runner)] if (runner := _numbered(board)) else []


def what_next(t: Turn) -> None:
    runner = up_next(t)
    if runner and _numbered(t):
        t.emit("activities", _in_brief(t, runner), Tone.MENU)
    elif runners.sheetless(t) and t.one(Job).state == "legwork":
        t.hint("/legwork lists the activities, as=NAME says whose, and /job go starts.")
    elif runners.pushes(t) and runner:
        t.hint("/legwork lists what is left to push your luck with.")
    elif runner:
        waiting = english.listed(member.name for member in runners.free(t))
        t.hint(f"Still to act: {waiting}. /legwork lists the activities.")
    elif t.one(Job).state == "legwork" and t.one(Job).acted and not job.under_way(t):
        onward = "/next moves on" if job.directed(t) else "/job go starts the Job"
        t.hint(f"That is the legwork done. /job shows what you have, and {onward}.")


@plugin.command(LEGWORK)
def legwork(t: Turn, activity: Text = "") -> None:
    """List the activities, with the next runner's odds. Each runner has one before a Job.

    /legwork
    """
    if activity:
        known = english.listed([*Activity, "squats", "contacts", "hire"], "or")
        raise Refusal(f"There is no activity called {quoted(activity)}. Choose from {known}.")
    current = job.current(t)
    if runner := up_next(t):
        t.show(_in_full(t, runner), Tone.MENU)
    elif current.state != "legwork":
        t.hint("The legwork is over. /job shows what it won.")
    else:
        t.hint("Nobody is free for an activity. /job shows where things stand.")


@plugin.hints
def _hints(board: Board) -> list[str]:
    if not board.get(Job):
        # A game with sheets and a director brings its next Job with its next briefing.
        briefs = board.settings.director and not runners.sheetless(board)
        return [] if briefs else ["/job new"]
    if job.under_way(board):
        unclaimed = any(not training.claimed for training in board.all(Training))
        hints = ["/edge"] * bool(edges.held(board)) + ["/trained"] * unclaimed
        return hints + ["/job done"] * (not job.directed(board))
    if runner := _numbered(board):
        return [f"1-{len(activities(board, runner))} /legwork"]
    hints = ["/legwork"] * bool(up_next(board)) + ["/job wait"] * bool(board.one(Alarm).weeks)
    return hints + ["/job go"] * (not job.directed(board))
