"""From `lowband` to a prompt: resuming the last campaign, or starting one."""

import secrets
import sys
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from lowband.catalog import plugins
from lowband.core.answers import option_meant
from lowband.core.errors import Refusal
from lowband.core.events import EVERYONE, Event, Tone, note
from lowband.core.names import nearest
from lowband.play.campaign import Campaign, Reply
from lowband.play.rulesets import settings
from lowband.ui import campaigns
from lowband.ui.terminal import plain, render, scripts
from lowband.ui.text import is_screen, say

__all__ = ["TUTORIAL_SEED", "opening", "resume", "start", "tutorial"]

TUTORIAL_SEED = 1


def _ask(prompt: str) -> str:
    say(prompt)
    return input("> ").strip()


def _choose_game() -> tuple[str, str | None]:
    """And the setting, if one is typed after it."""
    for fault in plugins.loadable()[1]:
        say(fault, error=True)
    installed = plugins.games()
    games = {plugin.game.title: name for name, plugin in installed.items() if plugin.game}
    width = max(map(len, games))
    listed = "\n".join(
        f"  {number} {title:<{width}}  {installed[name].about}".rstrip()
        for number, (title, name) in enumerate(games.items(), 1)
    )
    another = f"For another setting, put its name after the number: {len(games)} fantasy"
    reply = _ask(f"Which game?  [1]\n{listed}\n{another}")
    while True:
        first, _, last = reply.rpartition(" ")
        setting = last.lower() if first and last.lower() in settings() else None
        reply = first if setting else reply
        if reply.lower() in installed:
            return reply.lower(), setting
        with suppress(Refusal):
            if title := option_meant(reply or "1", list(games)) or nearest(reply, games):
                return games[title], setting
        reply = _ask(
            f"Type a number from 1 to {len(games)}, or Enter for the first. "
            f"A setting can follow it: {', '.join(settings())}."
        )


def opening(campaign: Campaign) -> list[Event]:
    return next(campaign.turns()).seen_by(EVERYONE)


def _choose_modules() -> list[str]:
    """One question however many are installed, so that a briefing is three Enters away."""
    if not (modules := plugins.modules()):
        return []
    offered = "\n".join(f"  {name}: {plugin.about}" for name, plugin in modules.items())
    reply = _ask(f"\nAdd to the game?\n{offered}\ny for yes, Enter for no").lower()
    while reply[:1] not in ("", "y", "n") and not modules.keys() & reply.split():
        reply = _ask("Type y, or Enter for no.").lower()
    return [name for name in modules if reply.startswith("y") or name in reply.split()]


def start() -> None:
    (game, setting), reply = _choose_game(), "r"
    while reply.startswith("r"):
        seed = secrets.randbits(128)
        draft = Campaign.draft(game, setting=setting, seed=seed)
        introductions = list(takewhile(lambda event: event.kind != "briefing", opening(draft)))
        render.show(introductions)
        has_crew = "pc add" in draft.rules.commands
        reply = _ask("\nEnter to start, r for another, b to build your own") if has_crew else ""
        reply = reply.lower()
    building = reply.startswith("b")
    modules = _choose_modules() if has_crew else []
    path = campaigns.free_path(game)
    with Campaign.create(
        path, game, setting=setting, modules=modules, seed=seed, ready=not building
    ) as campaign:
        render.show([note(f"Saved as you play, in {path}", Tone.HINT)])
        if building:
            render.show([note("When your character is made, /next brings a job.", Tone.HINT)])
            render.show_reply(campaign.submit("/pc add"))
        else:
            render.show(opening(campaign)[len(introductions) :])
            if has_crew and not campaigns.last_campaign():
                render.show_reply(campaign.submit("/guide"))
            else:
                render.show([note("/next moves on, and /help says what else there is.", Tone.HINT)])
        _play(campaign, path)


def tutorial() -> None:
    path = campaigns.free_path("tutorial")
    with Campaign.create(path, seed=TUTORIAL_SEED) as campaign:
        render.show(opening(campaign))
        render.show_reply(campaign.submit("/guide"))
        _play(campaign, path)


def resume(path: Path) -> None:
    with Campaign.open(path) as campaign:
        if campaign.head.depth == 1:
            render.show(opening(campaign))
        else:
            render.show([note(f"{campaign.rules.game.title}, from {path}", Tone.HINT)])
            render.show(campaign.recap())
        render.show_reply(Reply(True, [], campaign.meters, campaign.question))
        _play(campaign, path)


def _play(campaign: Campaign, path: Path) -> None:
    campaigns.remember(path)
    campaigns.warn(campaign.table_faults())
    if is_screen():
        from lowband.ui.terminal import repl  # prompt_toolkit is slow to import.

        repl.play(campaign)
    elif sys.stdin.isatty():
        plain.play(campaign)
    else:
        scripts.run(campaign, scripts.piped_lines(), keep_going=True, echo=True)
