"""The names that `import lowband` offers to plugins."""

import lowband.director as director
from lowband.core import dice, english, names, payloads, wording
from lowband.core.arguments import (
    Arg,
    GameOptions,
    Mods,
    Phrase,
    Takes,
    Text,
    numbers,
    one_named,
    one_of,
    whole_number,
    within,
    yes_or_no,
)
from lowband.core.board import Board
from lowband.core.charts import SAME, Chart, Guard, Move, Own
from lowband.core.choices import Choice
from lowband.core.dice import D6, D9, D100, Die
from lowband.core.errors import Refusal, quoted
from lowband.core.events import EVERYONE, GM, Event, Tone, only
from lowband.core.game import Attempt, Game, Manner, Member, Odds, Outcome, Signed, Stake, Theme
from lowband.core.panels import Item, Panel
from lowband.core.plugin import Luck, Plugin
from lowband.core.records import Record
from lowband.core.tape import Question
from lowband.core.turn import Turn
from lowband.core.views import Known, Meter, Sheet
from lowband.director import Direction
from lowband.director.proposals import announce
from lowband.story import (
    cast,
    checks,
    clocks,
    crew,
    facts,
    oracle,
    roster,
    scenes,
    secrets,
    threads,
)
from lowband.story.registry import CREW, MEMORY, MISSION, ORACLE, PLAY, TABLE
from lowband.story.roster import Casting
from lowband.story.wordlists import read_as, read_content, read_lexicon, with_pairs
from lowband.tables.drawing import Scope
from lowband.tables.own_tables import terms

__all__ = [
    "PLAY",
    "MISSION",
    "ORACLE",
    "MEMORY",
    "CREW",
    "TABLE",
    "announce",
    "read_as",
    "read_content",
    "read_lexicon",
    "terms",
    "with_pairs",
    "Arg",
    "GameOptions",
    "Mods",
    "Phrase",
    "Takes",
    "Text",
    "numbers",
    "one_named",
    "one_of",
    "whole_number",
    "within",
    "yes_or_no",
    "Board",
    "SAME",
    "Chart",
    "Guard",
    "Own",
    "Choice",
    "Casting",
    "Direction",
    "Known",
    "Theme",
    "Move",
    "D6",
    "D9",
    "D100",
    "Die",
    "Scope",
    "Refusal",
    "quoted",
    "EVERYONE",
    "GM",
    "Event",
    "Tone",
    "only",
    "Attempt",
    "Game",
    "Manner",
    "Member",
    "Odds",
    "Outcome",
    "Signed",
    "Stake",
    "Item",
    "Panel",
    "Luck",
    "Plugin",
    "Record",
    "Question",
    "Turn",
    "Meter",
    "Sheet",
    "dice",
    "english",
    "names",
    "payloads",
    "wording",
    "cast",
    "checks",
    "clocks",
    "crew",
    "facts",
    "director",
    "oracle",
    "roster",
    "scenes",
    "secrets",
    "threads",
]
