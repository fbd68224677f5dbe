"""The director's obstacle as a line on the sheet, and its stakes as Complicates."""

from attrs import evolve

from lowband import Attempt, Event, Outcome, Refusal, Stake, Turn, checks, crew, director, scenes
from lowband_spacerpunk import aims, chase, results, sheet, swaps, traits
from lowband_spacerpunk.registry import plugin
from lowband_spacerpunk.sheet import Obstacle, Sort

USUAL = 2  # Progress that a scene's obstacle takes, bar the last
_HARMS = {Stake.WOUND: Sort.INJURY, Stake.GEAR: Sort.GEAR, Stake.HITCH: Sort.TROUBLE}


def cross_off(t: Turn) -> None:
    """The director can be done with its obstacle by means that never touch the sheet."""
    if not (obstacle := sheet.first(t, Sort.SCENE)):
        return
    if any(e.kind == "outcome" and e.data.get("outcome") != Outcome.FAIL for e in t.events):
        sheet.resolve(t, obstacle)
    else:
        sheet.leave(t, obstacle)


def write_it_up(t: Turn, obstacle: director.Challenge) -> None:
    """The last scene takes full Progress. Elsewhere the first hindrance on all ways adds one."""
    scene, needed = t.one(scenes.Scene), USUAL if director.scenes_left(t) else sheet.PROGRESS_NEEDED
    stacked = [mod for mod in director.everywhere(t) if not mod.helps]
    stacked = stacked[: sheet.PROGRESS_NEEDED - needed]
    t.put(evolve(scene, mods=tuple(mod for mod in scene.mods if mod not in stacked)))
    name = obstacle.mods[0] if obstacle.mods else obstacle.thing().name.removeprefix("the ")
    note = f"Longer for {scenes.signed(stacked)}." if stacked else ""
    sheet.write(t, Obstacle(name, Sort.SCENE, needed + len(stacked), note=note), quietly=True)


def take_on(t: Turn, attempt: Attempt) -> Outcome | director.Headway:
    if "against" in attempt.options or checks.is_aside(attempt):
        raise Refusal("An approach is a way past the scene's obstacle. For another, use /act.")
    attempt = attempt.with_options(**{aims.DIRECTED: "yes"})
    swaps.begin(t, attempt)
    outcome = t.check(attempt)
    if outcome is Outcome.FAIL or not sheet.first(t, Sort.SCENE):
        return outcome
    rolled = checks.latest(t)
    return director.Headway("trait" in rolled and rolled["results"] == [traits.P, traits.C])


def suffer(t: Turn, attempt: Attempt) -> bool:
    if attempt.stake not in _HARMS:
        chase.draw_closer(t)
        return True
    sort, scene = _HARMS[attempt.stake], sheet.first(t, Sort.SCENE)
    harm = attempt.harm or ("missing kit" if sort is Sort.GEAR else results.HURRY[sort])
    check = checks.latest(t)
    if scene and check.get("results") == [traits.Result.BACKFIRE]:
        # A Backfire alters the obstacle and adds none, so the harm lasts only as long as it does.
        t.put(evolve(scene, note=f"{scene.note} Made worse by: {harm}.".strip()))
    else:
        cause = results.related_to(t, scene) or check.get("obstacle") or ""
        who = crew.named(t, check["hurt"][0]) if check.get("hurt") else attempt.actor
        results.add_complication(t, sort, harm, who, cause)
    return True


@plugin.on("sheet")
def _resolved_on_the_sheet(t: Turn, event: Event) -> None:
    cleared = event.data["sort"] == Sort.SCENE and event.data["change"] == "resolve"
    if cleared and director.standing(t) and not sheet.first(t, Sort.SCENE):
        director.overcome(t)
        t.emit("outcome", "The way is clear.", outcome=Outcome.SUCCESS.value)


@plugin.after
def _keep_in_step(t: Turn) -> None:
    if not director.standing(t):
        cross_off(t)
