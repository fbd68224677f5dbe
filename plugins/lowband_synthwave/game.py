"""SynthWave as the director, the proposals and other modules see it."""

from collections.abc import Sequence

from lowband import (
    Attempt,
    Board,
    Game,
    Manner,
    Member,
    Odds,
    Outcome,
    Theme,
    Turn,
    read_lexicon,
    scenes,
)
from lowband_synthwave import rhythm, rolls, showdown, targets
from lowband_synthwave.heroes import Stat, current, in_play
from lowband_synthwave.registry import WORDS


class SynthWave(Game):
    title = "SynthWave"
    order = 3
    stats = tuple(map(str, Stat))
    options = ("side", "vs", "beats", "combo", "use")
    lexicon = read_lexicon("lowband_oracles", "synthwave/lexicon/stats.toml")
    themes = Theme.served_by(**WORDS["themes"])
    crew = staticmethod(in_play)
    check = staticmethod(rolls.check)
    mods = staticmethod(scenes.mod_names)

    def odds(self, board: Board, attempt: Attempt) -> Odds:
        return targets.planned(board, attempt).odds

    def succeed(self, t: Turn, attempt: Attempt) -> Outcome:
        """A plain hit, with no combo and no Beat, or a sure way past the director's foe."""
        outcome = super().succeed(t, attempt)
        if (foe := targets.opposition(t, attempt)).id:
            showdown.hit(t, foe, foe.nerve if foe.directed else 1)
        rhythm.end(t, "drop")
        return outcome

    def attempt(self, board: Board, actor: Member, manner: Manner, goal: str) -> Attempt:
        """A module's check has nothing to do with any foe in the scene."""
        return super().attempt(board, actor, manner, goal).with_options(side="yes")

    def staked(self, attempt: Attempt) -> Attempt:
        """A test against a bare level and stat is not against the obstacle."""
        return attempt.with_options(side="yes") if "/" in attempt.options.get("vs", "") else attempt

    def skills(self, board: Board, actor: Member | None = None) -> Sequence[str]:
        """A hero has a bonus in any stat that they have spent a point on."""
        if not actor:
            return self.stats
        stats = current(board, actor).stats
        return sorted((stat for stat in self.stats if stats[stat] > 1), key=lambda s: -stats[s])
