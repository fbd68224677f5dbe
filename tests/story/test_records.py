"""The player's cast, threads and clocks."""

import pytest

from lowband.core.records import converter
from lowband.core.tape import Tape
from lowband.core.turn import Turn
from lowband.story import knowledge, threads
from lowband.story.cast import Figure
from lowband.testing import Table


@pytest.fixture
def table():
    return Table("oracle", "/cast add Zoya Mamani, a fixer stance=enemy")


def values(table):
    board = table.campaign.board
    return knowledge.scope(Turn(board.rules, board.state, Tape("1"), 99)).values


def test_edit_changes_a_name_a_note_a_stance_and_a_status(table):
    table.play("/cast edit zoya note=owes us a van stance=ally name=Zoya Quispe status=captive")
    (zoya,) = table.campaign.board.all(Figure)
    assert str(zoya) == "Zoya Quispe (ally, captive). Owes us a van."
    table.play("/cast edit Quispe note=")
    assert table.campaign.board.all(Figure)[0].note == ""
    assert "Say what changes" in table.refused("/cast edit Zoya")


@pytest.mark.parametrize("name", ["Zoya", "mamani", "Zoya Mamani"])
def test_nobody_is_added_twice(table, name):
    assert "/cast edit Zoya Mamani" in table.refused(f"/cast add {name}, now an ally")
    table.play("/cast add Zoya Okafor")


@pytest.mark.parametrize("status", ["missing", "captive"])
def test_the_missing_never_help_but_their_threads_live(table, status):
    table.play(f"/cast add Teo, my brother stance=ally status={status}", "/thread add Find Teo")
    assert [name for name, value in values(table).items() if value == "Teo"] == []
    assert len(threads.live(table.campaign.board)) == 1
    table.play("/cast edit Teo status=active")
    assert values(table)["ally"] == "Teo"


def test_an_enemy_is_cast_only_as_one(table):
    table.play("/cast add the Wasps kind=faction stance=enemy")
    assert values(table) == {"hostile": "the Wasps", "opponent": "Zoya Mamani"}


def test_the_cast_lists_who_is_in_the_story_first(table):
    table.play("/cast add Abe", "/cast add the Pier kind=place", "/cast dead Zoya")
    assert [line[:3] for line in table.play("/cast").text.splitlines()] == ["Abe", "The", "Zoy"]


def test_threads_and_clocks_can_be_put_right(table):
    table.play("/thread add Who sold us", "/thread edit sold text=Who bought us?")
    assert table.play("/threads").text == "1. Who bought us?"
    table.play("/clock add Audit 6", "/tick audit 5", "/clock edit audit name=Tax man size=8")
    assert table.meter("clock.Tax man")["text"] == "Tax man 5/8"


@pytest.mark.parametrize("size", ["10000", "0", "101", "2.5", "1,000", "9" * 30])
def test_a_clocks_size_never_ends_up_in_its_name(table, size):
    assert "sections" in table.refused(f"/clock add Audit {size}")


def test_a_drawn_want_is_kept_whatever_the_look_says(home):
    (home / "tables").mkdir(parents=True)
    for part, row in {"look": "a beard that wants cutting", "want": "to see St. Ives"}.items():
        (home / f"tables/{part}.txt").write_text(f"replaces: npc.{part}\n1. {row}\n2. {row}")
    table = Table("oracle", "/npc", "/keep", gm=False)
    figure = table.campaign.board.all(Figure)[-1]
    assert (figure.look, figure.wants) == ("A beard that wants cutting.", "to see St. Ives")
    (talk,) = table.events(f"/talk {figure.name}", "talk")
    assert talk.data["wants"] == "to see St. Ives"


@pytest.mark.parametrize("command", ["/cast edit Dace note=", "/correct Dace note="])
@pytest.mark.parametrize(("note", "wants"), [("who wants a boat", "a boat"), ("a cook", "")])
def test_a_want_follows_the_note_that_a_player_types(command, note, wants):
    table = Table("oracle", "/cast add Dace, who wants the sea", command + note)
    assert [f.wants for f in table.campaign.board.all(Figure) if f.name == "Dace"] == [wants]


def test_a_figure_that_was_stored_with_a_note_alone_has_its_want_and_look():
    stored = {"name": "Dace", "note": "Tall. Wants the sea. Secretly cannot swim."}
    figure = converter().structure(stored, Figure)
    assert (figure.look, figure.wants, figure.note) == ("Tall.", "the sea", stored["note"])


@pytest.mark.parametrize("command", ["/cast edit {} note=", "/correct {} note="])
def test_a_drawn_want_outlasts_any_note_that_gives_no_other(command):
    table = Table("oracle", "/npc", "/keep", gm=False)
    old = table.campaign.board.all(Figure)[-1]
    edit = command.format(old.name)
    assert old.look[:20] in table.play(edit + "my pal").text
    assert old.wants in table.play(edit + "my old pal", f"/cast {old.name}").text
    assert table.events(f"/talk {old.name}", "talk")[0].data["wants"] == old.wants
    table.play(edit + "who wants a boat")
    assert table.campaign.board.get(Figure, old.id).wants == "a boat"
