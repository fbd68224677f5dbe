"""A pack's faults are told all at once, by `tables check` and as a campaign is made or opened."""

import random
from collections import defaultdict
from importlib.resources import files

import pytest

from lowband import Campaign, Refusal
from lowband.catalog import check, plugins, settings
from lowband.catalog.expected import Expected
from lowband.catalog.packs import Packs
from lowband.director import contract
from lowband.play.players import next_line
from lowband.tables.drawing import Scope
from shell import lowband, objects

SCHEME, OBSTACLE = (
    files("lowband.ui.cli").joinpath("scaffold", name).read_text("utf-8")
    for name in ("schemes.toml", "approach.toml")
)
ZONE = 'zone = "river"'


@pytest.fixture
def save(home):
    """Saves a file among the personal tables, which start with a sound setting called fen."""

    def write(name, text):
        path = home / "tables" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    write("fen/schemes.toml", SCHEME)
    return write


def checked():
    packs = Packs()
    ids = [entry.id for entry in packs.own_entries()]
    installed = list(plugins.loadable()[0].values())
    return [*check.faults(packs, ids), *settings.faults(packs, ids, installed)]


def fen(**options):
    return Campaign.draft("2d6", setting="fen", seed=1, **options)


def obstacle(old, new):
    assert old in OBSTACLE
    return "fen/approach.toml", OBSTACLE.replace(old, new)


def scheme(old, new):
    assert old in SCHEME
    return "fen/schemes.toml", SCHEME.replace(old, new)


STOPS = [
    (*scheme('["the chapel bell"]', "[]"), "row 1: prize takes a list of at least 1 item"),
    (*scheme('["mine owner"]', '"owner"'), 'opponent takes a list in square brackets, as in ["own'),
    (*scheme("place = [", 'place = ["a bog", '), "item 1 of place takes keys in braces, as in { n"),
    (*scheme("lost =", "# ="), "row 1: it needs lost"),
    (*scheme(', kind = "barrier"', ""), "item 1 of things in heart needs kind"),
    (*scheme(ZONE, f'{ZONE}\nshape = "siege"'), "row 1: shape cannot be siege"),
    (*obstacle('"clock"', '"time"'), 'approaches cannot be "time": it takes strike, clock'),
    (*obstacle("\ncost =", "\ncots ="), "key (cots) in item 1 of approaches, perhaps for cost"),
    (*obstacle(ZONE, 'wen = ["done"]\nweight = "2"'), "for when; weight takes a whole number"),
    (*obstacle("deck = true", 'deck = "true"'), "deck takes true or false"),
    (*obstacle('shape = "obstacle"', ""), 'it needs shape = "obstacle" above its first row'),
    (*obstacle('"obstacle"', '"obstacles"'), "Did you mean obstacle?"),
    (*obstacle("[[rows]]", "[rows]"), "each row is headed [[rows]]"),
    (*obstacle("his supper", "{@supper}"), "row 1: there is no table supper"),
    (*obstacle("his supper", "{@shitfuture/loot} or {@names.slum}"), ""),
    ("fen/climax.toml", 'rows = ["A bog."]', 'it needs shape = "obstacle" at its top'),
    ("fen/climax.txt", "A bog.\nA mire.", "it needs to be a TOML file with shape"),
    ("fen/shapes.toml", 'shape = "shape"\nrows = ["siege"]', "row 1: plans takes lists of beats"),
    ("fen/story.toml", '[late]\nrows = ["{@.late}"]', "row 1: an endless cycle"),
]
SPARES = [
    (*obstacle(ZONE, 'when = ["nevr"]'), 'row 1: when asks for "nevr", which nothing sets'),
    (*obstacle(ZONE, 'when = ["heist|carying"]'), "Did you mean carrying?"),
    (*obstacle(ZONE, 'when = ["tense"]'), "which nothing sets for approach"),
    (*obstacle(ZONE, 'when = ["heist", "rescue"]'), 'For either, write "heist|rescue"'),
    (*obstacle("his supper", "{prise}"), "nothing gives {prise} a value. Did you mean prize?"),
    (*obstacle(ZONE, 'tags = ["animal"]'), '/veil animals would miss the tag "animal"'),
    (*obstacle('against = ["dusk"]', 'against = ["dark"]'), 'approach 1 is against "dark"'),
    (*obstacle('theme = "force"', 'on = "ferryman"'), "Did you mean the ferryman?"),
    (*scheme('"heist"', '"hiest"'), "Did you mean heist?"),
    ("fen/story.toml", '[cooldwn]\nrows = ["Tea."]', "Did you mean story.cooldown?"),
    ("fen/story.toml", '[loose_end]\nrows = ["Tea."]', "Did you mean story.loose-end?"),
    ("fen/story.toml", '[story.late]\nrows = ["Tea."]', "one name and no dot, as in [late]"),
    ("fen/story.toml", '[late]\nrows = ["Tea."', "it is not valid TOML"),
    ("fen/rumors.toml", 'rows = ["Tea."]', "Did you mean rumours?"),
    ("fen/complication.toml", OBSTACLE, "Did you mean complications?"),
    ("fen/obstacles.toml", OBSTACLE, "Call it approach, complications,"),
    ("complications.toml", OBSTACLE.replace("stake =", "steak ="), "row 1: unknown key (steak)"),
    ("complications.toml", OBSTACLE.replace(ZONE, 'when = ["nevr"]'), "row 1: when asks for"),
    ("more.txt", "extends: complicatons\nFog.\nRain.", "Did you mean complications?"),
    ("more.txt", "extends: ways\nFog.\nRain.", "only TOML rows of the way shape can join ways"),
]


@pytest.mark.parametrize(("name", "text", "fault"), STOPS, ids=[case[2] for case in STOPS])
def test_what_would_stop_a_mission_stops_its_campaign_being_made(save, name, text, fault):
    path = save(name, text)
    with pytest.raises(Refusal, match="No campaign was made") as refusal:
        fen()
    _, told = str(refusal.value).splitlines()
    assert told.startswith(str(path))
    if fault:
        assert fault in told and checked() == [told]
    else:  # Another game has this table, so it is a fault of this campaign alone.
        assert "there is no table names.slum" in told and not checked()


@pytest.mark.parametrize(("name", "text", "fault"), SPARES, ids=[case[2] for case in SPARES])
def test_what_play_can_spare_is_told_and_stops_nothing(save, name, text, fault):
    path = save(name, text)
    (told,) = fen().table_faults()
    assert told.startswith(str(path)) and fault in told and checked() == [told]


def test_what_is_an_authors_own_is_no_fault(save):
    save(*scheme('"heist"', '"salvage"'))
    save("fen/backdrop.toml", 'rows = [{ text = "Home", let = { town = "Ely" } }]')
    save("fen/zones.toml", 'shape = "zone"\nrows = [{ text = "river", footing = "afloat" }]')
    own = 'when = ["salvage|heist", "before"]\ntags = ["eels"]\nthread = "{town} has {@rumor}"'
    save("fen/boats.toml", OBSTACLE.replace(ZONE, own))
    save("fen/approach.toml", 'shape = "obstacle"\ninclude = ["boats", "radiopunk/approach"]')
    save("fen/crossings.toml", OBSTACLE.replace(ZONE, 'when = ["witness", "afloat"]'))
    for name in ("rumor", "hooks", "zone", "weather"):
        save(f"fen/{name}.toml", 'rows = ["Tea."]')
    save("notes/twists.md", "1. Fog.\n2. Rain.")
    assert checked() == fen().table_faults() == []


def test_a_misspelt_zone_is_told(save):
    save("fen/zones.toml", 'shape = "zone"\nrows = ["river"]')
    save(*obstacle(ZONE, 'zone = "rivre"'))
    (told,) = fen().table_faults()
    assert told.endswith('row 1: zones has no "rivre". Did you mean river?')


def test_all_are_told_at_once_and_a_stored_campaign_loses_nothing(save, tmp_path):
    file, new = tmp_path / "a.lowband", ("--game", "2d6", "--setting", "fen")
    assert not lowband("new", file, *new).stderr
    save(*scheme('["the chapel bell"]', "[]"))
    save(*obstacle(ZONE, 'when = ["nevr"]'))
    save("fen/climax.toml", 'rows = ["A bog."]')
    refused = lowband("new", tmp_path / "b.lowband", *new, status=1).stderr.splitlines()
    assert len(refused) == 4 and not (tmp_path / "b.lowband").exists()
    ran = lowband("run", file, "--json", stdin="/roll 1d6\n")
    assert objects(ran)[0]["ok"] and ran.stderr.splitlines()[1:] == refused[1:]
    assert lowband("play", file).stderr == ran.stderr
    for command in (["replay"], ["state"], ["export", "--format", "md"]):
        done = lowband(command[0], file, *command[1:])
        assert done.stdout and not done.stderr


def test_a_table_of_no_concern_to_a_campaign_is_not_told(save):
    save("fen/climax.toml", 'rows = ["A bog."]')
    save("junk.toml", "rows = [")
    save("synthwave/approach.toml", 'rows = [{ txt = "A bog." }]')
    assert Campaign.draft("radiopunk", seed=1).table_faults() == []
    assert len(Campaign.draft("synthwave", seed=1).table_faults()) == 1


def test_a_file_is_checked_where_it_lies(tmp_path):
    (tmp_path / "story.toml").write_text('[cooldwn]\nrows = ["Tea."]')
    (tmp_path / "climax.toml").write_text(OBSTACLE.replace(ZONE, 'when = ["nevr"]'))
    (tmp_path / "goals.toml").write_text('rows = ["A list of my own."]')
    assert "3 tables, 2 faults." in lowband("tables", "check", tmp_path, status=1).stdout


GALE = """
class Gale(Game):
    title, stats = "Gale", ("grit",)
    odds = check = None
    crew = staticmethod(lambda board: [])

plugin = Plugin("gale", packs=["gale"])
plugin.game = Gale()
plugin.knows(lambda board: Known({"wind": "north"}, ("storm",)))
"""
OWN_NEXT = '''
@plugin.command(PLAY, "next")
def onward(t: Turn) -> None:
    """Go on.

    /next
    """
'''


@pytest.mark.parametrize(("gives", "faults"), [('plugin.gives("wind", "storm")', 1), ("", 0)])
def test_a_plugin_gives_flags_and_variables_of_its_own(site, save, gives, faults):
    site.install("gale", GALE + gives)
    save("gale/approach.toml", OBSTACLE.replace(ZONE, 'when = ["storm"]\nthread = "{wind}"'))
    save("gale/climax.toml", OBSTACLE.replace(ZONE, 'when = ["strom"]'))
    told = Campaign.draft("gale", gm=True).table_faults()
    assert checked() == told and len(told) == faults
    assert all(each.endswith("Did you mean storm?") for each in told)


def test_a_game_with_its_own_next_may_use_the_directors_names(site, save):
    save("gale/goals.toml", 'rows = ["Reach port."]')
    site.install("gale", GALE + OWN_NEXT)
    assert checked() == Campaign.draft("gale", gm=True).table_faults() == []
    site.uninstall("gale")
    site.install("gale", GALE)
    with pytest.raises(Refusal, match='gale/goals: the director reads it, so it needs shape = "g'):
        Campaign.draft("gale", gm=True)


def test_the_built_in_packs_keep_the_contract_and_are_not_read_for_it(monkeypatch):
    packs = Packs()
    assert settings.faults(packs, packs.ids(), list(plugins.loadable()[0].values())) == []
    campaign = Campaign.draft("radiopunk", seed=1)
    monkeypatch.setattr(Packs, "get", lambda *_: pytest.fail("A table was read."))
    assert campaign.table_faults() == []


def test_each_flag_that_play_sets_is_declared(monkeypatch):
    campaign, luck = Campaign.draft("2d6", setting="radiopunk", seed=1), random.Random(1)
    seen, eligible = defaultdict(set), Scope.eligible

    def watched(scope, table, without=()):
        need = contract.TABLES.get(name := table.id.partition("/")[2])
        # A job is taken again with every flag that may have dealt it.
        if need and need.shape != "scheme" and not scope.source:
            seen[name] |= scope.flags - {""}
        return eligible(scope, table, without)

    monkeypatch.setattr(Scope, "eligible", watched)
    ideas = ["@ I throw a rope over it", "@ who is in charge?", "@ I listen", "@ I bribe them"]
    for _ in range(80):
        campaign.submit(luck.choice(ideas), auto=True)
        campaign.submit(next_line(campaign.board, luck.random), auto=True)
    expected = Expected(Packs(), [*campaign.rules.packs], [])
    assert len(seen) > 25
    assert not {name: rest for name in seen if (rest := seen[name] - {*expected.flags(name)})}
