"""Making a campaign and playing it, by hand or by script."""

import json
import sys
from pathlib import Path

import click

from lowband.catalog import plugins
from lowband.catalog.text import read_text
from lowband.core.events import EVERYONE, GM
from lowband.core.views import Sheet
from lowband.play.campaign import Campaign
from lowband.ui import campaigns
from lowband.ui.cli.options import CAMPAIGN, FILE, GAME, JSON, MODULES, SECRETS, SEED, setting
from lowband.ui.terminal import render, scripts, toolbar, welcome
from lowband.ui.text import say

__all__ = ["new_command", "play_command", "run_command", "state_command", "tutorial_command"]


@click.command("new")
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
@GAME
@MODULES
@SEED
@click.option("--gm", is_flag=True, help="A person runs the game, and nothing comes unasked.")
def new_command(
    file: Path | None, game: str | None, modules: tuple[str, ...], seed: int | None, gm: bool
) -> None:
    """Make a campaign in FILE. With nothing after it, start one step by step."""
    if file is None:
        if game or setting() or modules or gm or seed is not None:
            raise click.UsageError("Name the file, as in: lowband new tower.lowband")
        welcome.start()
        return
    with Campaign.create(
        file, game, setting=setting(), modules=modules, seed=seed, gm=gm
    ) as campaign:
        render.show(welcome.opening(campaign))
        campaigns.warn(campaign.table_faults())
    campaigns.remember(file)
    say(f"\nTo play it: lowband play {file}", wrap=False)
    for name, plugin in ({} if gm or modules else plugins.modules()).items():
        say(f"A new campaign can also take --with {name}. {plugin.about}")


@click.command("tutorial")
def tutorial_command() -> None:
    """A five-minute first mission, with tips."""
    welcome.tutorial()


@click.command("play")
@CAMPAIGN
def play_command(file: Path) -> None:
    """Play a campaign."""
    welcome.resume(file)


@click.command("run")
@FILE
@click.argument("script", default="-")
@JSON
@click.option("--auto", is_flag=True, help="Take the default for every question.")
@click.option("--keep-going", is_flag=True, help="Carry on after a refusal.")
@click.option("--echo", is_flag=True, help="Print the prompts and lines too, as a terminal would.")
def run_command(file: Path, script: str, **how: bool) -> None:
    """Play the prompt lines in SCRIPT, or on standard input."""
    with Campaign.open(file) as campaign:
        campaigns.warn(campaign.table_faults())
        if script == "-":
            lines = scripts.piped_lines()
        else:
            text = read_text(Path(script))
            lines = iter(text.removesuffix("\n").split("\n") if text else [])
        if not scripts.run(campaign, lines, **how):
            sys.exit(1)


@click.command("state")
@FILE
@JSON
@SECRETS
def state_command(file: Path, as_json: bool, secrets: bool) -> None:
    """Show where a campaign stands."""
    with Campaign.open(file) as campaign, campaign.store.transaction(writing=False):
        campaign.refresh()
        records = campaign.records(GM if secrets else EVERYONE)
        if as_json:
            print(json.dumps({"meters": campaign.meters, "records": records}))
            return
        say(" | ".join(toolbar.status(campaign)))
        for sheet in records.get(Sheet.KIND, []):
            say(f"\n{Sheet(**sheet)}")
