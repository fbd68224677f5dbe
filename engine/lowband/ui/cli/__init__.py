"""The `lowband` command. Each subcommand's module is imported only when it runs."""

import io
import os
import sys
from importlib import import_module

import click

from lowband.core.errors import Refusal
from lowband.ui.text import say

__all__ = ["lowband", "main"]

# In the order of --help: each command, and the module of this package that has it.
COMMANDS = {
    "new": "play",
    "play": "play",
    "tutorial": "play",
    "serve": "serve",
    "run": "play",
    "state": "play",
    "replay": "log",
    "list": "log",
    "export": "export",
    "import": "log",
    "backup": "log",
    "restore": "log",
    "verify": "log",
    "roll": "roll",
    "ask": "oracle",
    "draw": "draw",
    "npc": "oracle",
    "complication": "oracle",
    "place": "oracle",
    "obstacle": "oracle",
    "briefing": "oracle",
    "prep": "prep",
    "tables": "tables",
    "plugins": "plugins",
    "create": "create",
    "simulate": "simulate",
    "ai": "ai",
    "mcp": "mcp",
    "completion": "completion",
}


class _Lazy(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{COMMANDS[name]}")
        command: click.Command = getattr(module, f"{name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from lowband.core.names import did_you_mean

            guess = did_you_mean(args[0], COMMANDS) or " To open a campaign: lowband play FILE"
            ctx.fail(f"There is no command {args[0]!r}.{guess}")
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Lazy, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="lowband")
@click.option("--plain", is_flag=True, help="For a screen reader: no colour, toolbar or menus.")
@click.pass_context
def lowband(ctx: click.Context, plain: bool) -> None:
    """A game master for solo tabletop play. Alone, it resumes the last campaign or starts one."""
    if plain:
        os.environ["LOWBAND_PLAIN"] = "1"
    if ctx.invoked_subcommand is None:
        from lowband.ui import campaigns
        from lowband.ui.terminal import welcome

        last = campaigns.last_campaign()
        welcome.resume(last) if last else welcome.start()


def main() -> None:
    # Bytes that are not UTF-8 get through, so that only their own line is refused.
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        lowband(prog_name="lowband")
    except Refusal as refusal:
        say(str(refusal), wrap=False, error=True)
        sys.exit(1)
    except Exception as error:  # No traceback reaches a player.
        if os.environ.get("LOWBAND_DEBUG"):
            raise
        cause = error if isinstance(error, OSError) else f"a bug, {error!r}. Please report it"
        say(f"Lowband stopped: {cause}.", wrap=False, error=True)
        sys.exit(1)
