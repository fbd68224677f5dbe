"""RadioPunk as the director, the proposals and other modules see it."""

from collections.abc import Sequence

from lowband import Attempt, Board, Game, Member, Odds, Theme, read_lexicon, scenes
from lowband_radiopunk import operator, pool, rolls
from lowband_radiopunk.characters import Character, Stat, current, in_play, lead
from lowband_radiopunk.registry import WORDS


class RadioPunk(Game):
    title = "RadioPunk 20XX"
    order = 1
    stats = tuple(map(str, Stat))
    options = ("side", "overclock", "wound", "severity", "enemies", "ap", "armour", "rep")
    lexicon = read_lexicon("lowband_oracles", "radiopunk/lexicon/stats.toml")
    themes = Theme.served_by(**WORDS["themes"])
    check = staticmethod(rolls.check)
    staked = staticmethod(rolls.staked)

    def crew(self, board: Board) -> Sequence[Character]:
        voice = operator.on_air(board)
        return [c for c in in_play(board) if not voice or c.id != voice.character]

    def odds(self, board: Board, attempt: Attempt) -> Odds:
        return pool.gather(board, rolls.staked(attempt)).odds

    def skills(self, board: Board, actor: Member | None = None) -> Sequence[str]:
        return [s for s in self.stats if not actor or current(board, actor).stats[s] > 0]

    def mods(self, board: Board) -> Sequence[str]:
        actor = lead(board)
        return [*(pool.on_sheet(actor) if actor else ()), *scenes.mod_names(board)]
