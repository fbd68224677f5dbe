"""TOML packs: how their rows are drawn, and how their faults are reported."""

from collections import Counter
from unittest.mock import patch

import pytest

from lowband.catalog import builtin, index, placing
from lowband.catalog.check import faults
from lowband.catalog.packs import Packs
from lowband.testing import Table

WIND = """dice = "2d6"
rows = [
  { roll = "2-6", text = "calm" }, { roll = 7, text = "gusts" }, { roll = "8-12", text = "gale" },
]
"""


def test_ranges(mine, draw):
    mine("wind.toml", WIND)
    rolled = [draw(f"wind dice={dice}")[0] for dice in ("1,1", "3,3", "3,4", "4,4", "6,6")]
    assert rolled == ["calm", "calm", "gusts", "gale", "gale"]


def test_dice_and_weights_keep_their_true_odds_rolled_or_nested(mine, draw):
    mine("wind.toml", WIND)
    mine("sky.toml", 'rows = [{ text = "sun", weight = 3 }, "{@wind}"]')
    wind, sky = Counter(draw("wind count=1800")), Counter(draw("sky count=2400"))
    assert abs(wind["gusts"] - 300) < 50 and abs(wind["calm"] - 750) < 70
    assert abs(sky["sun"] - 1800) < 70 and abs(sky["gusts"] - 100) < 35


@pytest.mark.parametrize(
    ("row", "dice", "expected"),
    [
        ("{@.beast} and {@sky/wind}", "1,3,4", "owl and gusts"),
        ("{2d6+1} hours", "3,4", "8 hours"),
        ("{n=1d4} {@.beast:s(n)}, all {n}", "3,1", "3 owls, all 3"),
        ("{n=1d4} {@.beast:s(n)}", "1,2", "1 fox"),
        ("{@.beast:a} and {@.beast:a}", "1,2", "an owl and a fox"),
        ("the {@.beast:s}'s den, the {@.beast}'s tree", "2,1", "the foxes' den, the owl's tree"),
        ("{b=@.beast:s:cap}. {b:a} calls.", "2", "Foxes. A fox calls."),
        ("{@.beast*2}", "2,2,1", "fox; owl"),
        (r"{x|x} \{x\}", "", "x {x}"),
    ],
)
def test_templates(mine, draw, row, dice, expected):
    mine("sky/wind.toml", WIND)
    mine("wood.toml", f"rows = ['''{row}''']\n[beast]\nrows = ['owl', 'fox']")
    assert draw(f"wood dice=1,{dice}") == [expected]


def test_bound_values_hold_through_the_row_and_differ_from_each_other(mine, draw):
    let = 'let = { a = "{@.name}", b = "{@.name}" }'
    mine("x.toml", f'rows = [{{ text = "{{a}} {{b}} {{a}}", {let} }}]\n[name]\nrows = ["Io", "Bo"]')
    assert set(draw("x count=30")) == {"Io Bo Io", "Bo Io Bo"}


def test_a_table_rolls_twice_on_itself(mine, draw):
    mine("x.toml", 'rows = ["ash", "oak", "{@*2}"]')
    assert draw("x dice=3,2,1") == ["oak; ash"]


def test_a_deck_does_not_repeat_until_it_has_run_out(mine, draw):
    mine("x.toml", f"deck = true\nrows = {list('abcdefg')}")
    drawn = [draw("x")[0] for _ in range(21)]
    assert all(sorted(drawn[at : at + 7]) == list("abcdefg") for at in (0, 7, 14))
    assert drawn[6] != drawn[7] and drawn[13] != drawn[14]


def test_several_rows_at_once_differ_however_lopsided_the_weights(mine, draw):
    mine("x.toml", 'rows = [{ text = "a", weight = 10000 }, "b", "c"]')
    assert sorted(draw("x count=3")) == ["a", "b", "c"]
    assert draw("x count=4") == ["a"] * 4


def test_veiled_and_struck_rows_never_come_up(mine, gm, draw):
    mine("x.toml", 'rows = [{ text = "a", tags = ["spiders"] }, "b", "c"]')
    gm.play("/veil spiders", "/draw x dice=2", "/x")
    assert set(draw("x count=20")) == {"c"}


def ranged(*rolls):
    return f'dice = "1d6"\nrows = [{", ".join(f"{{ roll = {r!r}, text = {r!r} }}" for r in rolls)}]'


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (ranged("1-2", "4-6"), "a gap after row 1: no row covers 3"),
        (ranged("1-3", "3-6"), "row 2: overlaps row 1 at 3"),
        (ranged("1-3", "4-7"), "row 2: the dice cannot roll 7"),
        ('rows = ["{@nowhere}"]', "row 1: there is no table nowhere"),
        ('rows = ["{@bad}"]', "row 1: an endless cycle"),
        ('rows = ["a", { text = "b", wieght = 2 }]', "row 2: unknown key (wieght)"),
        ('rows = ["a", "{b"]', "row 2: a { is not closed"),
        ('include = ["bad"]', "endless cycle"),
        ('rows = ["a"\n"b"]', "line 2"),
    ],
)
def test_a_fault_is_reported_with_file_and_row_and_stops_no_other_table(mine, content, fault):
    path = mine("bad.toml", content)
    mine("good.toml", 'rows = ["fine"]\n[broken]\nrows = 3')
    (reported,) = faults(Packs(), ["my/bad", "my/good"])
    assert reported.startswith(str(path)) and fault in reported
    table = Table("radiopunk")
    assert table.refused("/draw my/bad")
    assert table.play("/draw good").text.startswith("[GM only] fine") and table.play("/npc").text


def test_a_draw_that_grows_without_end_is_refused(mine, gm):
    sections = (f'[t{n}]\nrows = ["{f"{{@.t{n + 1}}}" * 9}"]' for n in range(9))
    mine("x.toml", "\n".join([*sections, '[t9]\nrows = ["x"]']))
    assert "without end" in gm.refused("/draw x.t0")


def test_the_built_in_packs_have_no_fault():
    packs = Packs()
    assert faults(packs, packs.ids()) == []


@pytest.mark.parametrize("cache", ["empty", "kept", "in the way"])
def test_the_built_in_index_reads_only_what_it_must(tmp_path, monkeypatch, cache):
    monkeypatch.setattr(
        "lowband.catalog.cache.user_cache_path", lambda *_, **__: tmp_path / "cache"
    )
    if cache == "in the way":
        (tmp_path / "cache").write_text("")

    def loot():
        ours = index.built_in.__wrapped__()
        item = ours.items([str(builtin.files()["radiopunk/loot"])])["radiopunk/loot"]
        return [row.text for row in ours.table(item).table.rows]

    expected = loot() if cache == "kept" else [r.text for r in Packs().get("radiopunk/loot").rows]
    with patch.object(placing, "built_in", wraps=placing.built_in) as reading:
        assert loot() == expected
    assert reading.call_count == (cache != "kept")
