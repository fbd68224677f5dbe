"""Plugins that are listed, that fail to load, and that have gone."""

import json

import pytest

from lowband.catalog import plugins
from shell import lowband

DUEL = """
from fractions import Fraction

plugin = Plugin("duel", about="two paces and turn")

class Duel(Game):
    title, stats = "Pistols at Dawn", ("aim",)
    def crew(self, board): return [Member("Ada")]
    def odds(self, board, attempt): return Odds("aim", Fraction(1, 2))
    def check(self, t, attempt): return Outcome.SUCCESS

plugin.game = Duel()
plugin.meters(lambda board: {"paces": Meter(2, 10, "walking", "Paces 2/10")})
plugin.sheets(lambda board: [Sheet("Ada", "a duellist", {"Aim": "steady"})])

@plugin.command(PLAY)
def fire(t: Turn) -> None:
    t.emit("shot", "A puff of smoke.")
"""
FAULTS = {
    "import nothing_of_the_kind": "nothing_of_the_kind",
    "def (": "SyntaxError",
    "raise SystemExit(3)": "SystemExit",
    "plugin = 7": "not a Plugin",
    "plugin = Plugin('other')": "must agree",
    "plugin = Plugin('bad')\nplugin.game = Game": "an instance of Game",
    DUEL.replace('"duel"', '"bad"').replace("title, stats", "name, stats"): "with a title",
}


def test_the_list_has_games_modules_and_where_a_stranger_came_from(site):
    site.install("duel", DUEL)
    games, modules = lowband("plugins").stdout.split("\n\n")
    assert "Pistols at Dawn: two paces and turn (lowband-duel 1.2)" in games
    assert "radiopunk" in games and "legwork" in modules


@pytest.mark.parametrize("source", FAULTS, ids=FAULTS.values())
def test_one_that_fails_to_load_is_named_and_skipped(site, source):
    site.install("bad", source)
    loaded, (fault,) = plugins.loadable()
    assert "bad" not in loaded and "radiopunk" in loaded
    assert "plugin bad failed" in fault and FAULTS[source] in fault and "lowband-bad" in fault


def test_a_broken_plugin_stops_nothing_else(site, tmp_path):
    site.install("bad", "raise RuntimeError('no powder')")
    assert "no powder" in lowband("plugins").stdout.partition("Skipped")[2]
    lowband("new", tmp_path / "fine", "--gm")
    assert "no powder" in lowband("new", tmp_path / "bad", "--game", "bad", status=1).stderr
    assert not (tmp_path / "bad").exists()


def test_a_stranger_cannot_displace_a_game(site):
    site.install("radiopunk", DUEL.replace('"duel"', '"radiopunk"'), package="a-rival")
    listing = json.loads(lowband("plugins", "--json").stdout)
    assert listing["plugins"][0]["title"] == "RadioPunk 20XX"
    assert "lowband has that name" in listing["skipped"][0] and "a-rival" in listing["skipped"][0]


def test_a_campaign_outlives_its_plugin(site, tmp_path):
    file = tmp_path / "duel.lowband"
    site.install("duel", DUEL)
    lowband("new", file, "--game", "duel", "--gm")
    lowband("run", file, stdin="/fire\n")
    site.uninstall("duel")
    saved = file.read_bytes()

    assert "A puff of smoke." in lowband("replay", file).stdout
    state = lowband("state", file).stdout
    assert "Paces 2/10" in state and "Ada, a duellist" in state
    for format in ("md", "html", "lonelog", "jsonl"):
        assert "A puff of smoke." in lowband("export", file, "--format", format).stdout
    for command in ("play", "run"):
        done = lowband(command, file, stdin="/fire\n", status=1)
        said = " ".join((done.stdout + done.stderr).split())
        assert 'the plugin "duel", which is not installed. Install' in said
    assert file.read_bytes() == saved

    site.install("duel", DUEL)
    assert "A puff of smoke." in lowband("run", file, stdin="/fire\n").stdout


def test_a_package_whose_entry_points_are_edited_is_read_again(site):
    site.install("duel", DUEL)
    assert "duel" in plugins.installed()
    (points,) = site.folder.glob("*/entry_points.txt")
    points.write_text(points.read_text().replace("duel =", "duet ="))
    site.forget()
    assert {"duel", "duet"} & set(plugins.installed()) == {"duet"}
