"""A rulebook as the director, the proposals and other modules see it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from lowband import (
    Attempt,
    Board,
    Casting,
    Direction,
    Game,
    Member,
    Odds,
    Outcome,
    Scope,
    Signed,
    Stake,
    Turn,
    announce,
    checks,
    crew,
    director,
    english,
    roster,
    scenes,
)
from lowband_simple import mechanics, sheets
from lowband_simple.rulebook import Rulebook
from lowband_simple.sheets import Character, book


class SimpleGame(Game):
    book: ClassVar[Rulebook]
    order = 500
    crew = staticmethod(Character.in_play)
    mods = staticmethod(scenes.mod_names)

    @classmethod
    def of(cls, rules: Rulebook) -> Game:
        themes = {theme: stat for stat, own in rules.stats.items() for theme in own}
        said = {"title": rules.title, "stats": tuple(rules.stats), "themes": themes}
        game: Game = type("Simple", (cls,), {**said, "book": rules})()
        return game

    def _value(self, board: Board, attempt: Attempt) -> tuple[int, list[Signed]]:
        character = Character.current(board, attempt.actor)
        mods = [*attempt.mods, *attempt.steps, *scenes.bearing(board, attempt)]
        mods += [Signed(state, False) for state in sheets.spent(board, character)]
        return character.stats[attempt.stat] + self.book.step * checks.net(mods), mods

    def odds(self, board: Board, attempt: Attempt) -> Odds:
        value, mods = self._value(board, attempt)
        own = Character.current(board, attempt.actor).stats[attempt.stat]
        chance = mechanics.chances(self.book, value)
        rolled = f"{self.book.labels[attempt.stat]} {own}"
        return Odds.of(rolled, mods, chance[Outcome.SUCCESS], chance[Outcome.COST])

    def check(self, t: Turn, attempt: Attempt) -> Outcome:
        scenes.before_roll(t)
        odds, (value, _) = self.odds(t, attempt), self._value(t, attempt)
        announce(t, attempt, odds)
        score, shown = mechanics.thrown(t, self.book, value)
        outcome = mechanics.outcome_of(self.book, score)
        told = f"{mechanics.described(self.book, value)}: {shown}"
        stat, goal = attempt.stat, attempt.goal_and_stakes[0]
        checks.report(t, attempt, odds, outcome, told, total=score, stat=stat, goal=goal)
        return outcome


class SimpleDirection(Direction):
    phases = {
        "downtime": "downtime",
        "briefed": "briefing",
        "under_way": "mission",
        "scene": "scene",
    }
    tallied = (Stake.WOUND, Stake.GEAR, Stake.HITCH)  # A price is a track that is half gone.
    volunteer = staticmethod(crew.best_placed)

    def suffer(self, t: Turn, attempt: Attempt) -> bool:
        track, amount = book(t).stakes.get(attempt.stake or Stake.TROUBLE, ("", 0))
        character = Character.current(t, attempt.actor)
        if left := character.tracks.get(track, 0):
            sheets.set_track(t, character, track, left - amount, attempt.harm)
        return bool(left)

    def _low(self, board: Board, share: float) -> list[tuple[Character, str]]:
        sizes = book(board).tracks
        return [
            (each, name)
            for each in board.all(Character)
            for name, left in each.tracks.items()
            if left < sizes[name].size and left <= share * sizes[name].size
        ]

    def prices(self, t: Turn) -> Sequence[str]:
        return [f"much of {each.name}'s {name}" for each, name in self._low(t, 0.5)]

    def home(self, t: Turn, result: director.Result | None) -> None:
        """A night at home gives back one of each track, and recovering the rest."""
        super().home(t, result)
        for each, name in self._low(t, 1) if result else ():
            character = Character.current(t, each)
            sheets.set_track(t, character, name, character.tracks[name] + 1)

    def hurt(self, board: Board) -> str:
        return english.listed(dict.fromkeys(name for _, name in self._low(board, 1)))

    def recover(self, t: Turn) -> None:
        for each, name in self._low(t, 1):
            sheets.set_track(t, Character.current(t, each), name, book(t).tracks[name].size)


class SimpleCasting(Casting):
    pages = ("name", "look", "notes")

    def limits(self, board: Board, member: Member) -> Mapping[str, tuple[int, int]]:
        ends = book(board).lowest, book(board).highest
        return {f"stats.{stat}": ends for stat in board.game.stats}

    def ready_made(self, t: Turn, name: str, options: Mapping[str, str]) -> None:
        name = roster.new_name(name or roster.handle(t, "names.given"), t.all(Character))
        stats = dict(zip(t.game.stats, t.deal(book(t).spread), strict=True))
        look = Scope(t).line("npc.look")
        sheets.join(t, name, stats, look and english.sentence(look))
