"""Serving a campaign to an assistant."""

from pathlib import Path

import click

from lowband.play.campaign import Campaign
from lowband.ui import campaigns
from lowband.ui.cli.options import FILE

__all__ = ["mcp_command"]


@click.command("mcp")
@FILE
def mcp_command(file: Path) -> None:
    """Serve a campaign over MCP, on standard input and output, for an assistant to run."""
    from lowband.ui.mcp import server as mcp  # The SDK is slow to import.

    with Campaign.open(file) as campaign:
        campaigns.warn(campaign.table_faults())
        mcp.serve(campaign)
