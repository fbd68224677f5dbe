"""Solo play: the loop of jobs, what a failed test does to one, and going on after a death."""

from collections.abc import Callable

from attrs import evolve

from lowband import (
    Attempt,
    Board,
    Direction,
    Event,
    Known,
    Luck,
    Member,
    Outcome,
    Stake,
    Turn,
    crew,
    director,
    english,
)
from lowband_shitfuture import (
    combat,
    datagrid,
    fights,
    health,
    possessions,
    powers,
    rolls,
    rounds,
    sessions,
    tactics,
)
from lowband_shitfuture.characters import (
    FIRST_AID_STOPS,
    FULL_HEALTH,
    current,
    everyone,
    in_spotlight,
    living,
)
from lowband_shitfuture.registry import WORDS, plugin

HUNTED = 5  # the tension at which being noticed brings a firefight


def _last_chance(obstacle: director.Challenge) -> bool:
    """Most tests fail, so the second failure gets the crew past, except at the prize itself."""
    return bool(obstacle.failures) and obstacle.beat is not director.Beat.HEART


def _wound(t: Turn, attempt: Attempt) -> bool:
    """One that costs no Health is trouble in the next scene, and after the last it is nothing."""
    if health.hazard(t, attempt.actor, attempt.harm):
        return True
    if not director.under_way(t):
        return False
    told = director.scope(t, ["ahead" if director.scenes_left(t) else "last"])
    t.emit("narration", told.line("aftermath.grazed"), name=attempt.actor.name)
    return not director.scenes_left(t)


@plugin.part
class ShitFutureDirection(Direction):
    time = 6
    tense = 6  # Hard counts once, so one on every roll would hide those that a choice can avoid.
    labels = WORDS["labels"]
    phases = WORDS["phases"]
    tallied = (Stake.WOUND,)  # Each loss of Health is charged by name, as it happens.
    volunteer = staticmethod(crew.best_placed)
    situation = staticmethod(tactics.situation)
    extras = staticmethod(tactics.way_past)

    def muster(self, t: Turn) -> None:
        if fights.raging(t) and t.settings.gm:
            rounds.end(t, "call_off")
        if t.settings.director and not living(t):
            for fallen in (c for c in everyone(t) if c.life == "dead"):
                sessions.bury(t, fallen)
        super().muster(t)

    def holds(self, board: Board) -> bool:
        return fights.raging(board) or not board.settings.director

    def play_on(self, t: Turn) -> None:
        (combat.fight_on if fights.raging(t) else super().play_on)(t)

    def leave_home(self, t: Turn) -> None:
        for character in living(t):
            possessions.pack_once(t, character)

    def scene_set(self, t: Turn, obstacle: director.Challenge) -> None:
        t.drop(*t.all(fights.Survivors))

    def home(self, t: Turn, result: director.Result | None) -> None:
        super().home(t, result)
        t.drop(*t.all(fights.Survivors))
        if result and result.won and living(t):
            possessions.find_something(t, min(living(t), key=lambda c: len(c.items)))
        if result:
            sessions.end(t)

    def hurt(self, board: Board) -> str:
        wounds = [f"{c.name}'s wounds" for c in living(board) if c.health < FULL_HEALTH]
        dents = [f"the {a.name}" for c in living(board) for a in c.assets if a.health < a.full]
        return english.listed([*wounds, *dents])

    def recover(self, t: Turn) -> None:
        for character in living(t):
            health.mend(t, character, FULL_HEALTH, FULL_HEALTH)

    def take_on(self, t: Turn, attempt: Attempt) -> Outcome | None:
        """The test is the book's. What comes of failing it is the referee's to say."""
        if (outcome := t.check(attempt)) is Outcome.SUCCESS or not (here := director.standing(t)):
            return outcome
        attackers = fights.opponents(t) if here.foes or rolls.exposed(t, attempt) else []
        if not (attackers and attempt.stake is Stake.STRIKE):
            return Outcome.COST if _last_chance(here) else Outcome.FAIL
        # The fight now decides whether the crew gets past.
        t.emit("outcome", attempt.failure, outcome=outcome.value)
        rounds.begin(t, attackers, attempt.way)
        return None

    def suffer(self, t: Turn, attempt: Attempt) -> bool:
        if not current(t, attempt.actor).health:
            return True
        if attempt.stake is Stake.WOUND:
            return _wound(t, attempt)
        if attempt.stake is Stake.GEAR:
            return possessions.forfeit(t, attempt.actor)
        noticed = attempt.stake is Stake.STRIKE and director.under_way(t) and not fights.raging(t)
        if hunted := noticed and director.tension(t) >= HUNTED:
            director.ambush(t)
        return hunted

    def part_with(self, t: Turn, actor: Member, is_meant: Callable[[str], bool]) -> None:
        if item := next((item for item in current(t, actor).carried if is_meant(item.name)), None):
            possessions.lose(t, actor, item, "parts with")

    def settled(
        self, t: Turn, attempt: Attempt, outcome: Outcome, obstacle: director.Challenge
    ) -> None:
        if outcome is not Outcome.SUCCESS and rolls.exposed(t, attempt):
            t.emit("attack", director.scope(t).line("aftermath.hacked"), name=attempt.actor.name)
            datagrid.defend(t, attempt.actor)

    def busy(self, board: Board) -> str:
        return "There is a fight to finish first. /fight shows it." if fights.raging(board) else ""

    def aside(self, board: Board, obstacle: director.Challenge) -> str:
        if _last_chance(obstacle):
            return "Fail again, and you get past with the stake lost."
        return "Fail again, and the job is lost." * bool(obstacle.failures)


plugin.gives("handset")


@plugin.knows
def _handsets(board: Board) -> Known:
    """Rows about the crew's handsets are not drawn for a crew that has none."""
    offline = [character.past.offline for character in living(board)]
    return Known({} if offline and all(offline) else {"handset": "handset"})


@plugin.on("scene")
def _rounds_are_over(t: Turn, event: Event) -> None:
    if not fights.raging(t):
        for character in (c for c in living(t) if c.effects):
            t.put(evolve(character, effects={}))


@plugin.on("death", "wrecked", "retirement")
def _nobody_left(t: Turn, event: Event) -> None:
    rounds.proceed(t)
    if event.kind == "death" and not t.settings.gm:
        director.tell(t, "aftermath.death", dead=event.data["name"])
    if living(t) or t.settings.gm:
        return
    if director.under_way(t):
        director.wrap_up(t, burnout=True)
    if event.kind == "death":
        t.hint("The slum has more. /next sends someone, or /pc add builds your own.")


@plugin.hints
def _hints(board: Board) -> list[str]:
    if board.one(fights.Fight).state == "foes_turn":
        return ["/foe attack", "/defend", "/pass"]
    if fights.raging(board):
        choices = len(tactics.options(board))
        return [*[f"1-{choices} choose" if choices > 1 else "1 choose"] * bool(choices), "/pass"]
    crew, free = living(board), not director.standing(board)
    hurt = any(c.health < FIRST_AID_STOPS for c in crew)
    at_home = free and not director.under_way(board) and not board.settings.gm
    wanted = {
        "/level": free and any(c.earned for c in crew),
        "/aid": free and hurt and any(c.value("first-aid") for c in crew),
        "/take": at_home and any(possessions.packed(c).items != c.items for c in crew),
        "/scavenge": at_home and not all(c.scavenged for c in crew),
        "/power": any(c.background in powers.ONCE_A_SESSION and not c.power_used for c in crew),
    }
    return [hint for hint, fits in wanted.items() if fits]


@plugin.simulates
def _player(board: Board, luck: Luck) -> str | None:
    """Fights in the obvious way, takes its levels, and retires once it has had all six."""
    if fights.raging(board):
        found = tactics.options(board)
        return luck.pick(found).choice.line if found and luck() < 0.2 else "/next"
    if not (c := in_spotlight(board)) or director.under_way(board):
        return None
    if c.earned:
        return f"/level {luck.pick(sessions.raisable(c))}"
    if c.levels == sessions.MAX_LEVELS and not director.briefed(board):
        return f'/pc retire "{c.name}"'
    if c.value("first-aid") and c.health < FIRST_AID_STOPS:
        return "/aid"
    return "/power" if c.past.duty and not c.power_used else None
