"""A campaign's plugins as one rule set: the registry, the line grammar and the play of a turn."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TypeVar

from attrs import evolve

from lowband.core import goals, party, privacy
from lowband.core.answers import option_meant
from lowband.core.arguments import Takes
from lowband.core.board import Board, Rulebook
from lowband.core.choices import Choice
from lowband.core.commands import Command
from lowband.core.english import listed
from lowband.core.errors import Refusal, quoted
from lowband.core.game import Game
from lowband.core.hiding import Held
from lowband.core.names import did_you_mean, fold
from lowband.core.plugin import Plugin
from lowband.core.tape import Question, Waiting
from lowband.core.turn import Turn
from lowband.core.views import Known, Meter, Sheet

__all__ = ["MAX_LINE", "MAX_REACTIONS", "Call", "Rules", "check_line", "is_reply"]

T = TypeVar("T")
MAX_LINE = 200_000
MAX_REACTIONS = 500
_CHOICE = re.compile(r"([0-9]{1,3})((?:\s+[+-][^\W\d_]\S*)*(?:\s+[A-Za-z]+=.*)?)")


class Call(NamedTuple):
    command: Command
    arguments: str
    hidden: bool | None = None  # what its hidden= said

    @property
    def private(self) -> bool:
        """Whether the typed words themselves are for the GM alone."""
        return bool(self.hidden or (self.command.gm_only and self.command.pastes))


class Rules:
    def __init__(
        self, game: Game, own: Sequence[Plugin], shared: Sequence[Plugin], shelf: object
    ) -> None:
        """`own` is the game's plugin and its modules; `shared` is what every game has."""
        self.game = game
        self.plugins = (*own, *shared)
        self.shelf = shelf  # Tables belong to the next layer, which reads this with `shelf_of`.
        # Names the installed module that has a command, if one does.
        self.module_with: Callable[[str], str] = lambda command: ""
        self.packs = [pack for plugin in own for pack in plugin.packs]
        self.rulebook = Rulebook()
        self.commands: dict[str, Command] = {}
        self.commands_of: dict[str, list[Command]] = {plugin.name: [] for plugin in self.plugins}
        games_own = {command.name for plugin in own[:1] for command in plugin.commands}
        for plugin in (*shared, *own):
            # By file, so that the order of imports never changes that of /help.
            for declared in sorted(plugin.commands, key=lambda each: each.rule.__module__):
                if declared.yields and not games_own.isdisjoint(
                    {declared.name, declared.name.split()[0]}
                ):
                    continue
                command = declared.among(self.commands, plugin.name)
                self.commands_of[plugin.name].append(command)
                self.commands |= dict.fromkeys((command.name, *command.aliases), command)

    # Reading a line

    def read(self, board: Board, line: str) -> Call:
        """The command that a line stands for. Story is a command too."""
        check_line(line)
        forced = line[:1].isspace() or "\n" in line.rstrip()
        words, hidden = privacy.unmarked(line, forced)
        call = self._read(board, words)._replace(hidden=hidden)
        command = call.command
        is_exempt = command.gm_only or command.passes_on or command.on_log > command.publishes
        if hidden is None and command is self.commands["story"]:
            has_gm = board.settings.gm
            privacy.check_story(line, lambda each: self._stays_private(each, has_gm), has_gm)
        elif hidden is None and command.topic and not is_exempt:
            is_action = bool(command.taking(Takes.MODS))
            privacy.check_command(line, call.arguments, command.keys(board), is_action)
        return call

    def _stays_private(self, line: str, has_gm: bool) -> bool:
        line = re.sub(r"^\?(?=.*\w)", "/ask ", line)
        call = self.lookup(line[1:]) if line.startswith("/") else None
        return bool(call and (call.command.gm_only or (call.command.screened and has_gm)))

    def takers(self, board: Board) -> dict[str, list[str]]:
        """Every option, with the names of the commands that have it."""
        found: dict[str, list[str]] = {}
        for command in dict.fromkeys(self.commands.values()):
            for key in command.keys(board) if command.topic else ():
                found.setdefault(key, []).append(command.name)
        return found

    def _read(self, board: Board, line: str) -> Call:
        text = line.rstrip()
        if text.startswith("/") and (call := self.lookup(text[1:])) and call.command.pastes:
            return call
        if text[:1].isspace() or "\n" in text:
            return Call(self.commands["story"], line.removeprefix(" "))
        if text.startswith("/"):
            return self.call(text[1:])
        if text.startswith("?"):
            return Call(self.commands["ask"], text[1:])
        if re.match(r"@(\s|$)", text):
            return Call(self.commands["try"], text[1:])
        if bare := self.bare(text):
            return Call(bare, "")
        if (choice := _CHOICE.fullmatch(text)) and (
            menu := [each.line for each in self.choices(board)]
        ):
            return self.call(f"{option_meant(choice[1], menu)}{choice[2]}"[1:])
        return Call(self.commands["story"], line)

    def bare(self, text: str) -> Command | None:
        """The command that a line names with no slash. An alias such as "a" is only a word."""
        command = self.commands.get(text.lower())
        return command if command and command.topic and command.name == text.lower() else None

    def lookup(self, text: str) -> Call | None:
        """The command that `text` starts with. Some names are two words."""
        for length in (2, 1):
            words = text.split(maxsplit=length)
            if command := self.commands.get(" ".join(words[:length]).lower()):
                return Call(command, "".join(words[length:]))
        return None

    def call(self, text: str) -> Call:
        if found := self.lookup(text.strip() or "help"):
            return found
        first = text.split()[0].lower()
        known = [f"/{name}" for name, command in self.commands.items() if command.topic]
        if family := [name for name in known if name.startswith(f"/{first} ")]:
            raise Refusal(f"Say which: {listed(family, 'or')}.")
        if module := self.module_with(first):
            raise Refusal(
                f"/{first} belongs to {module}, which this campaign was made without. "
                f"To start one that has it: lowband new FILE --with {module}"
            )
        guess = did_you_mean(f"/{first}", dict.fromkeys(name.split()[0] for name in known))
        raise Refusal(f"There is no command {quoted('/' + first)}.{guess} /help lists them all.")

    def parses(self, board: Board, text: str) -> bool:
        """Whether `text` would be a command with a slash in front of it."""
        with suppress(Refusal):
            if (found := self.lookup(text)) and found.command.topic:
                found.command.bind(board, found.arguments)
                return True
        return False

    # Playing it

    def play(self, t: Turn, line: str) -> Turn:
        """Run a line on a fresh turn, to its end or to its next question."""
        call = self.read(t, line)
        try:
            return self._play(t, call)
        except Refusal:
            for terse, hidden in self._other_readings(t, call):
                t.rewind()
                t.terse = terse
                if hidden:
                    t.hide()
                with suppress(Refusal):
                    return self._play(t, call)
            raise

    def _other_readings(self, t: Turn, call: Call) -> list[tuple[bool, bool]]:
        """An option may be one word after all, and a name may be that of something hidden."""
        values = [False, True] if re.search(r"=\S+ +[^\s=]+(?!\S)", call.arguments) else [False]
        may_hide = t.by_gm and call.hidden is None and not call.command.gm_only
        layers = [False, True] if may_hide and t.start.all(Held) else [False]
        return [(terse, hidden) for hidden in layers for terse in values][1:]

    def _play(self, t: Turn, call: Call) -> Turn:
        try:
            self.run(t, call)
            t.refuse_unused_dice()
            self.react(t)
            t.refuse_unused_dice()
            if t.logged:
                for closer in (closer for plugin in self.plugins for closer in plugin.closers):
                    closer(t)
                self.store_sheets(t)
            t.finish()
        except Waiting as waiting:
            t.question = waiting.question
        if t.hidden:
            t.reacted = len(t.events)
            t.hold_back()
            self.react(t)
            t.finish()
        return t

    def run(self, t: Turn, call: Call) -> None:
        command, text = call.command, call.arguments
        if command.on_log:
            raise Refusal(f"/{command.name} has to stand alone on its line.")
        if call.hidden is not None and privacy.KEY in command.keys(t):
            text += f" {privacy.KEY}={call.hidden}"  # It has its own way to hide what it makes.
        elif call.hidden:
            t.hide()
        t.told_to_all |= call.hidden is False
        if command.screened:
            t.screen()
        if command is self.commands["story"]:
            command.rule(t, text)  # word for word, spaces and all
        elif "as" not in command.keys(t) or not (several := party.several(t, text)):
            self._run_once(t, command, text)
        elif command.alone:
            raise Refusal(f"/{command.name} takes one name after as=, or none.")
        else:
            party.play(
                t, several, lambda own: self._run_once(t, command, own), lambda: self.react(t)
            )

    def _run_once(self, t: Turn, command: Command, text: str) -> None:
        arguments, dice = command.bind(t, text, t.terse)
        if command.rolls and command.taking(Takes.MODS):
            dice = goals.settle(t, command, text, arguments, dice)
        if dice is not None:
            t.supply(dice)
        command.rule(t, **arguments)

    def react(self, t: Turn) -> None:
        """Each event in order, and for each the plugins in order. Reactions add to the queue."""
        reactions = [pair for plugin in self.plugins for pair in plugin.reactions]
        fired = 0
        for event in islice(t.events, t.reacted, None):
            for kind, reaction in reactions:
                if kind == event.kind:
                    if (fired := fired + 1) > MAX_REACTIONS:
                        raise Refusal("Two rules keep setting each other off. Please report it.")
                    reaction(t, event)
        t.reacted = len(t.events)

    def store_sheets(self, t: Turn) -> None:
        stored = {sheet.id: sheet for sheet in t.all(Sheet)}
        for place, sheet in enumerate(self.sheets(t)):
            placed = evolve(sheet, id=f"{place:03}")
            if stored.pop(placed.id, None) != placed:
                t.put(placed)
        for gone in stored.values():
            t.drop(gone)

    # Views

    def meters(self, board: Board) -> dict[str, Meter]:
        views = (view for plugin in self.plugins for view in plugin.meter_views)
        found = {key: meter for view in views for key, meter in view(board).items()}
        return {key: found[key] for key in ("actor", "phase") if key in found} | found

    def sheets(self, board: Board) -> list[Sheet]:
        return [sheet for p in self.plugins for view in p.sheet_views for sheet in view(board)]

    def known(self, board: Board) -> Known:
        each = [view(board) for plugin in self.plugins for view in plugin.known_views]
        values = {name: value for known in each for name, value in known.values.items()}
        flags = tuple(flag for known in each for flag in known.flags)
        return Known(values, flags, tuple(name for known in each for name in known.absent))

    def hints(self, board: Board) -> list[str]:
        views = (view for plugin in self.plugins for view in plugin.hint_views)
        hints = dict.fromkeys(hint for view in views for hint in view(board))
        return sorted(hints, key=lambda hint: (hint not in ("/cue", "/cut"), hint != "/next"))

    def choices(self, board: Board) -> list[Choice]:
        listed = (each for p in self.plugins for view in p.menu_views for each in view(board))
        typed = (Choice(each, each) if isinstance(each, str) else each for each in listed)
        # An approach has the number that /choose takes, whatever else is on offer.
        ordered = sorted(typed, key=lambda choice: choice.kind != "approach")
        return [evolve(choice, n=n) for n, choice in enumerate(ordered, 1)]

    def part(self, cls: type[T]) -> T:
        """The hooks of this class that the game or a plugin supplies, or else its defaults."""
        supplied = (self.game, *(part for plugin in self.plugins for part in plugin.parts))
        return next((part for part in supplied if isinstance(part, cls)), None) or cls()


def check_line(line: str) -> None:
    if len(line) > MAX_LINE:
        raise Refusal(f"That is over {MAX_LINE:,} characters. Enter it in parts.")
    if re.search("[\ud800-\udfff\0]", line):
        raise Refusal("That line is not UTF-8 text. Save or type it as UTF-8.")


def is_reply(rules: Rules, question: Question, line: str) -> bool:
    """Whether a line is meant for the open question, and not a command or forced story."""
    text = line.rstrip()
    if privacy.is_marked(text):
        return False
    if question.verbatim:
        return "\n" in text or not text.startswith("/")
    if re.match(r"[\s/?]|@\s", text) or "\n" in text:
        return False
    return not rules.bare(text) or fold(text) in map(fold, question.options)
