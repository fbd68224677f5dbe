"""The director runs missions for a solo player. A game takes part through its `Direction`."""

import lowband.story.commands  # noqa: F401  The director's commands join these.
from lowband.director import guide, hurdles, look, maps, menus, party, proposals, rebriefing, talk
from lowband.director.approaches import attempts, everywhere, offers, way_of
from lowband.director.briefing import brief
from lowband.director.direction import Direction, Headway, direction, label
from lowband.director.ideas import learn, part_with
from lowband.director.loop import advance, wrap_up
from lowband.director.obstacles import (
    assist,
    choose,
    get_past,
    give_up,
    improvise,
    offer,
    overcome,
    settle,
    take,
    with_scene_stakes,
)
from lowband.director.pacing import (
    ambush,
    charge,
    cut_short,
    hand_over,
    lose_time,
    regain_time,
    set_out,
    shift_tension,
)
from lowband.director.records import Beat, Briefing, Challenge, Outline, Result, Way
from lowband.director.room import has_room
from lowband.director.status import (
    briefed,
    busy,
    calls_for,
    lost,
    priced,
    scenes_left,
    standing,
    tension,
    time_left,
    travels,
    under_way,
)
from lowband.story.knowledge import scope, tell
from lowband.story.shapes import Approach, Obstacle

__all__ = [
    "Approach",
    "Obstacle",
    "Beat",
    "Briefing",
    "Challenge",
    "Direction",
    "Headway",
    "Outline",
    "Result",
    "Way",
    "advance",
    "ambush",
    "assist",
    "attempts",
    "brief",
    "briefed",
    "busy",
    "calls_for",
    "charge",
    "choose",
    "cut_short",
    "direction",
    "everywhere",
    "get_past",
    "give_up",
    "guide",
    "hand_over",
    "has_room",
    "hurdles",
    "improvise",
    "label",
    "learn",
    "look",
    "maps",
    "menus",
    "lose_time",
    "lost",
    "offer",
    "offers",
    "overcome",
    "part_with",
    "priced",
    "party",
    "proposals",
    "rebriefing",
    "regain_time",
    "scenes_left",
    "scope",
    "set_out",
    "settle",
    "shift_tension",
    "standing",
    "take",
    "talk",
    "tell",
    "tension",
    "time_left",
    "travels",
    "under_way",
    "way_of",
    "with_scene_stakes",
    "wrap_up",
]
