"""/prep: making a scenario, looking at it, and rerolling or rewriting any part."""

import re
from typing import Annotated

from attrs import asdict, evolve

from lowband.core import wording
from lowband.core.arguments import Arg, Takes, Text
from lowband.core.board import Board
from lowband.core.english import capital, counted, sentence
from lowband.core.errors import Refusal, quoted
from lowband.core.events import GM, Tone
from lowband.core.names import new_name
from lowband.core.panels import Item, Panel
from lowband.core.turn import Turn
from lowband.director import briefing, hurdles, rebriefing, ways
from lowband.director.hurdles import Sketch
from lowband.director.records import Beat
from lowband.prep import drafting, names, page
from lowband.prep.records import CHOICES, Part, Prep, Section, Which, kept, which
from lowband.story import acts, hints
from lowband.story.cast import Figure
from lowband.story.registry import plugin
from lowband.story.shapes import Obstacle
from lowband.tables.drawing import Scope

__all__ = ["PREP", "Named"]

PREP = "A GM's prep"
Named = Annotated[Which, Arg(lambda _, typed: which(typed), lambda _: CHOICES, Takes.REST)]
_WRITTEN = (Section.SCENE, Section.CLUE, Section.CLOCK, Section.RESERVE)  # one more can be added


def _never_open(t: Turn) -> None:
    if t.hidden or t.told_to_all:
        raise Refusal("Prep is always yours alone, so leave out hidden=. /cue brings a part on.")


def _store(t: Turn, prep: Prep, text: str, tone: Tone = Tone.PROSE) -> None:
    _never_open(t)
    t.screened = True
    t.put(prep)
    laid_out = page.laid_out(t, prep)
    data = {"diagram": laid_out.map.split("\n"), "page": asdict(laid_out)}
    t.emit(
        "prep", text, tone, audience=GM, title=laid_out.title, **data if tone is Tone.TITLE else {}
    )


@plugin.command(PREP, "prep", gm_only=True, yields=True)
def prep_(t: Turn, hint: Text = "", *, hidden: bool = True) -> None:
    """Prepare a scenario from your cast and threads, for your eyes alone, or look at it again.

    A hint steers a new one. Once there is one, the name of a part shows that part.
    /prep
    /prep rescue
    """
    _never_open(t)
    if not (prep := t.get(Prep)):
        prep_new(t, hint)
    elif not hint:
        t.show(str(page.laid_out(t, prep)), Tone.TITLE, GM)
    else:
        try:
            meant = which(hint)
        except Refusal as refusal:
            raise Refusal(f"{refusal} For another scenario: /prep new {hint}") from None
        _nothing_after(meant)
        t.show(_told(t, prep, meant), audience=GM)


@plugin.command(PREP, gm_only=True, yields=True)
def prep_new(t: Turn, hint: Text = "", *, hidden: bool = True) -> None:
    """Prepare another scenario in place of the one that is kept. /undo brings the old one back.

    /prep new investigation
    """
    prep = drafting.scenario(t, hint)
    _store(t, prep, page.laid_out(t, prep).worded, Tone.TITLE)
    if t.kept:
        t.show("/cue brings on each part. /prep reroll and /prep write change one.", Tone.HINT, GM)


@plugin.command(PREP, gm_only=True, yields=True)
def prep_drop(t: Turn) -> None:
    """Throw the prep away. What was played stays in the story.

    /prep drop
    """
    _never_open(t)
    t.screened = True
    t.drop(kept(t))
    t.emit(
        "prep",
        "The prep is dropped. " + wording.advice("/undo brings it back."),
        Tone.CHANGE,
        audience=GM,
        dropped=True,
    )


def _nothing_after(meant: Which) -> None:
    if meant.rest:
        raise Refusal(f"There is no use for {quoted(meant.rest)}. /prep write takes your words.")


def _told(board: Board, prep: Prep, meant: Which) -> str:
    if meant.name in ("opponent", "ally"):
        return str(page.line_for(board, prep, prep.person(meant.name)))
    if meant.section in (None, Section.BRIEFING):
        return "\n".join([(part := prep.of(Section.BRIEFING)[0]).head, part.text])
    return "\n".join(str(page.line_for(board, prep, part)) for part in meant.parts(prep))


# Rerolling


@plugin.command(PREP, gm_only=True, yields=True)
def prep_reroll(t: Turn, part: Named, *, way: int | None = None, hidden: bool = True) -> None:
    """Draw one part of the prep again, or a whole section. A new name runs through all of it.

    A part is a scene's number; person, clue, clock or reserve and a number; briefing, won, price
    or lost; or prize, place, deadline, opponent or ally. way= picks one of a scene's ways past.
    /prep reroll 2
    /prep reroll opponent
    """
    _nothing_after(part)
    prep = kept(t)
    with drafting.out_of_sight(t, prep) as d:
        if way is not None:
            prep = _with_way(d, prep, part, way, "")
        elif part.name in ("opponent", "ally"):
            prep = _rerolled(d, prep, prep.person(part.name))
        elif part.name:
            prep = names.renamed(prep, part.name, names.another_name(d, prep, part.name))
        else:
            for at in range(len(part.parts(prep))):
                prep = _rerolled(d, prep, part.parts(prep)[at])
    _store(t, prep, _told(t, prep, part))


def _rerolled(d: Turn, prep: Prep, old: Part) -> Prep:
    if old.section is Section.PERSON:
        return _another_person(d, prep, old)
    if old.section is Section.BRIEFING:
        for name in (rebriefing.Part.RISK, rebriefing.Part.STATEMENT):
            rebriefing.reroll_part(d, name)
        prep, new = evolve(prep, plot=briefing.parts(d)[1]), drafting.briefed(d)
    elif old.sketch:
        return _another_scene(d, prep, old, old.sketch)
    elif old.section is Section.CLUE:
        new = evolve(drafting.clue(d), at=old.at)
    elif old.section is Section.CLOCK:
        new = drafting.clock(d)
    else:
        new = evolve(old, text=drafting.line(d, f"prep.{old.role}"), played=False)
    return prep.having(old, new)


def _another_person(d: Turn, prep: Prep, old: Part) -> Prep:
    if not old.figure:  # A suspect is the scheme's own, and the clues lead to them.
        secret = Scope(d).draw("npc.secret").text
        return prep.having(old, evolve(old, secret=f"Secretly {secret}."))
    figure = drafting.newcomer(d, old.figure.stance, old.figure.job * (old.role == "opponent"))
    prep = names.recast(prep, old.role, figure)
    d.put(evolve(figure, id=old.role))
    new, told = drafting.person(d, old.role, figure)
    for clue in (clue for clue in prep.of(Section.CLUE) if clue.role == old.role):
        prep = prep.having(clue, evolve(told, at=clue.at))
    return prep.having(prep.person(old.role), new)


def _another_scene(d: Turn, prep: Prep, old: Part, sketch: Sketch) -> Prep:
    """The heart is what the scenario is about, so it stays, and gets other ways past."""
    done = any(p.sketch and p.sketch.beat is Beat.HEART and p.at < old.at for p in prep.parts)
    new = None if sketch.beat is Beat.HEART else drafting.scene(d, sketch.beat, old.section, done)
    if not new:
        obstacle = evolve(sketch.obstacle, approaches=())
        other = hurdles.sketch(d, sketch.text, obstacle, hurdles.Verbatim(d), sketch.beat)
        return prep.having(old, evolve(old, sketch=other, played=False))
    for clue in prep.of(Section.CLUE) if old.section is Section.SCENE and new.role else ():
        if clue.text == old.role:
            prep = prep.having(clue, evolve(clue, text=new.role, played=False))
    return prep.having(old, evolve(new, at=old.at))


def _with_way(d: Turn, prep: Prep, meant: Which, number: int, words: str) -> Prep:
    part = meant.parts(prep)[0] if meant.number else None
    if not (part and part.sketch):
        raise Refusal("way= goes with one scene, as in /prep reroll 2 way=1.")
    obstacle = part.sketch.obstacle
    past = list(obstacle.approaches)
    if not 1 <= number <= len(past) + 1:
        raise Refusal(f"That scene has {counted(len(past), 'way')} past, and can take one more.")
    theme = acts.theme_of(words)
    themes = [theme] if theme else ways.unlike(d, [ways.playable(d, way) for way in past])
    way = hurdles.as_written(ways.general(d, ways.target(ways.things_in(obstacle)), themes))
    past[number - 1 : number] = [evolve(way, do=capital(words), did="") if words else way]
    sketch = evolve(part.sketch, obstacle=evolve(obstacle, approaches=tuple(past)))
    return prep.having(part, evolve(part, sketch=sketch))


# Rewriting


@plugin.command(PREP, gm_only=True, aliases=["prep rewrite"], yields=True)
def prep_write(t: Turn, part: Named, *, way: int | None = None, hidden: bool = True) -> None:
    """Put your own words into one part of the prep. A new name runs through all of it.

    The parts are those of /prep reroll, and title. The next number adds a scene, clue, clock or
    reserve. A scene or clock may start with its name and a colon.
    /prep write opponent Ines Okonkwo, head of security
    /prep write 2 The laundry: a guard dog is asleep on the clean sheets
    """
    prep, words = kept(t), hurdles.short_enough(part.rest)
    if not words:
        raise Refusal("Give the part, then your words, as in /prep write clue 1 The lock is new.")
    with drafting.out_of_sight(t, prep) as d:
        if way is not None:
            prep = _with_way(d, prep, part, way, words)
        elif part.name in ("opponent", "ally"):
            prep = names.recast(prep, part.name, _figure(d, prep, part.name, words))
        elif part.name:
            prep = names.renamed(prep, part.name, words)
        elif not (part.section and part.number):
            raise Refusal(f"Say which, as in /prep write {part.section} 1 and then your words.")
        elif part.section in _WRITTEN and part.number == len(prep.of(part.section)) + 1:
            prep = prep.having(None, _rewritten(d, _blank(prep, part.section), words))
        else:
            prep = prep.having(old := part.parts(prep)[0], _rewritten(d, old, words))
    _store(t, prep, _told(t, prep, part))


def _figure(d: Turn, prep: Prep, role: str, words: str) -> Figure:
    old, (name, _, job) = prep.person(role).figure, words.partition(",")
    assert old
    name = new_name(name)
    if known := next((f for f in d.start.all(Figure) if name in (f.name, f.short)), None):
        return evolve(known, job=job.strip() or known.job or old.job)
    called = name.split()[-1 if role == "opponent" else 0]
    job = re.sub(r"^an? ", "", job.strip()) or old.job
    return Figure(name, stance=old.stance, job=job, note="" if old.id else old.note, called=called)


def _blank(prep: Prep, section: Section) -> Part:
    if section in (Section.SCENE, Section.RESERVE):
        at = 1 + max((part.at for part in prep.of(section)), default=0)
        return Part(section, "Elsewhere", "", sketch=Sketch("", Obstacle()), at=at)
    return Part(section, "", "", "hidden" * (section is Section.CLOCK))


def _rewritten(d: Turn, old: Part, words: str) -> Part:
    named = old.sketch or old.section is Section.CLOCK
    found = re.match(r"([^:.]{1,50}): +(\S.*)", words) if named else None
    head, text = (capital(found[1]), sentence(found[2])) if found else (old.head, sentence(words))
    new = evolve(old, head=head, text=text, played=False, gist="", secret="", rows=())
    if old.section is Section.CLOCK:
        return evolve(new, head=new_name(head or words), size=old.size or drafting.SECTIONS)
    if not old.sketch:
        return evolve(new, aside="") if old.figure else new
    obstacle, said = old.sketch.obstacle, re.findall(r"\w+", text.lower())
    # Its ways past stand as long as what they are about is still there.
    about = (thing.name.lower().split()[-1] for thing in obstacle.things[:1])
    if not any(hints.same(noun, word) for noun in about for word in said):
        thing = hurdles.in_the_way(d, text)
        obstacle = Obstacle(place=obstacle.place, sense=obstacle.sense, things=(thing,))
    if found:
        obstacle = evolve(obstacle, place=re.sub("^The ", "the ", head), sense="")
    made = hurdles.sketch(d, text, obstacle, hurdles.Verbatim(d), old.sketch.beat)
    return evolve(new, sketch=made, aside="")


@plugin.panel("prep")
def _panel(board: Board) -> Panel | None:
    if not (prep := board.get(Prep)):
        return None
    laid_out = page.laid_out(board, prep)
    items = [Item("Briefing", " ".join(laid_out.briefing), "/cue briefing", GM)]
    for line in (line for block in laid_out.blocks for line in block.lines):
        text = f"{capital(line.cue)}: {line.head}".rstrip(": ") + " (played)" * line.played
        items.append(Item(text, " ".join([line.text, *line.ways]), f"/cue {line.cue}", GM))
    return Panel(f"Prep: {laid_out.title}", tuple(items), laid_out.map, audience=GM)
