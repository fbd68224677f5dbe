"""Markdown and Obsidian notes."""

import pytest

TREES = ("1d4", [(1, 2, "Ash"), (3, 3, "Oak"), (4, 4, "Elm")])
PROSE = "The wood is older than the town, and its paths are never quite where they were. " * 6
SAME = [
    "| d4 | Tree |\n|---|---|\n| 1-2 | Ash |\n| 3 | Oak |\n| 4 | Elm |",
    "---\ntags: [a]\n---\ndice: 1d4 | Tree\n-|-\n1–2 | **Ash**\n3 | [Oak](https://x.y)\n4 | _Elm_",
    "| | |\n|:-:|--|\n| 1-2 | Ash |\n\n| 3 | Oak |\n| - | Yew |\n| 4 | Elm |\nNo more trees.",
    "| 1-2 | Ash |\n|---|---|\n| 3 | Oak |\n| 4 | Elm |",
    "| 1-2 | Ash |\n| 3 | Oak |\n| 4 | Elm |",
    "| d4 | Tree | d4 | Tree |\n|-|-|-|-|\n| 1-2 | Ash | 4 | Elm |\n| 3 | Oak | | |",
    "| d4 | 1-2 | 3 | 4 |\n|-|-|-|-|\n| Tree | Ash | Oak | Elm |",
    "| Roll | Tree (lives 1d100 years) |\n|-|-|\n| 1-2 | Ash |\n| 3 | Oak |\n| 4 | Elm |",
    "> [!note] Trees\n> | d4 | Tree |\n> |-|-|\n> | 1-2 | Ash |\n> | 3 | Oak |\n> | 4 | Elm |",
    "     | d4 | Tree |\n     |—|—|\n     | 1-2 | Ash |\n     | 3 | Oak |\n     | 4 | Elm |",
    f"# Trees (d20)\n{PROSE}\n\n- 1-2: Ash\n- 3: Oak\n- 4: Elm",
]


@pytest.mark.parametrize("note", SAME)
def test_however_it_is_laid_out_it_is_the_same_table(read, note):
    opened = read("note.md", note)
    assert (opened.all, opened.warnings) == ([TREES], [])


@pytest.mark.parametrize(
    "note",
    [
        "* Ash\n* Oak\n* Elm",
        "# Trees\nRoll when you look up.\n\n1. Ash\n1. Oak\n1. Elm",
        "# Trees\n\nAsh\nOak\nElm",
        "| Tree |\n|-|\n| Ash |\n| Oak |\n| Elm |",
        f"{PROSE}\n\n## d3 trees\n\n1. Ash\n2. Oak\n3. Elm",
        f"{PROSE}\n\n- Ash\n- Oak\n- Elm\n\n^trees",
    ],
)
def test_a_list_is_a_table(read, note):
    assert read("note.md", note).all == [("1d3", [(1, 1, "Ash"), (2, 2, "Oak"), (3, 3, "Elm")])]


@pytest.mark.parametrize(
    ("note", "why"),
    [
        ("| Level | Spells |\n|-|-|\n| 1 | few |\n| 2 | more |", "looked up"),
        ("| Item | Cost |\n|-|-|\n| Rope | 5 |\n| Lamp | 2 |", "no column of rolls"),
        (f"{PROSE}\n\n- Stay on the path\n- Carry salt\n- Do not sing", "among prose"),
        ("- [ ] Buy dice\n- [x] Print maps", "tasks"),
        (f"{PROSE}\n{PROSE.lower()}", "no random table"),
        ("```\n1. Ash\n2. Oak\n```", "no random table"),
    ],
)
def test_what_is_not_random_is_skipped_with_a_reason(read, note, why):
    opened = read("note.md", note)
    assert not opened.ids and why in opened.skipped[0]


@pytest.mark.parametrize(
    "note",
    [
        "| dice: 1d6;1d6 | |\n|-|-|\n|1-3;1-3|Ash|\n|1-3;4-6|Oak|\n|4-6;1-3|Elm|\n|4-6;4-6|Yew|",
        "| | 1-3 | 4-6 |\n|-|-|-|\n| 1-3 | Ash | Oak |\n| 4-6 | Elm | Yew |",
        "| d6 | d6 | |\n|-|-|-|\n|1-3|1-3|Ash|\n| |4-6|Oak|\n|4-6|1-3|Elm|\n| |4-6|Yew|",
    ],
)
def test_two_dice_read_as_tens_and_units(read, note):
    opened = read("note.md", note)
    (table,) = opened.tables
    found = [table.rows_at(total)[0].text for total in (11, 34, 53, 66)]
    assert (table.dice, found, opened.warnings) == ("d66", ["Ash", "Oak", "Elm", "Yew"], [])


def test_each_column_of_rolls_is_a_table(read):
    opened = read("a.md", "| Day | Night | Foe |\n|-|-|-|\n|1-5|1-2|Crow|\n|6|3|Fox|\n|-|4-6|Owl|")
    assert opened.ids == ["file/a.day", "file/a.night"]
    assert opened.all[1] == ("1d6", [(1, 2, "Crow"), (3, 3, "Fox"), (4, 6, "Owl")])


def test_repeated_titles_are_told_apart_and_dice_come_from_a_parent_heading(read):
    table = "### Sky\n| | |\n|-|-|\n| 2-6 | Fog |\n| 7-11 | Sun |\n"
    opened = read("year.md", f"## Spring (2d6)\n{table}\n## Autumn (2d6)\n{table}")
    assert opened.ids == ["file/year.spring-2d6-sky", "file/year.autumn-2d6-sky"]
    assert opened.all[0][0] == "2d6" and "no row covers 12" in opened.warnings[0]


def test_no_cell_is_lost_or_changed(read):
    note = (
        "| d2 | Find |\n|-|-|\n| 1 | [[Gem|a gem]] \\| 2d6*10 or 1d4*5 | spare |\n| 2 | <x>&amp; |"
    )
    assert read("a.md", note).all[0][1] == [
        (1, 1, "a gem | 2d6*10 or 1d4*5 | spare"),
        (2, 2, "<x>&"),
    ]


def test_one_bad_table_does_not_sink_its_note(read):
    opened = read("a.md", f"# Bad\n| d6 | |\n|-|-|\n| 2-Jan | Yew |\n\n# Good\n{SAME[0]}")
    assert opened.all == [TREES] and "file/a.bad: row 1" in opened.faults[0]


def test_a_folded_table_with_its_chances_beside_it(read):
    shares = {2: 6.25, 3: 12.5, 4: 18.75, 5: 25, 6: 18.75, 7: 12.5, 8: 6.25}
    cells = [f"{roll} | {share}% | eel {'abcdefghi'[roll]}" for roll, share in shares.items()]
    lines = [
        f"| {left} | {right} |" for left, right in zip(cells, [*cells[4:], "| |"], strict=False)
    ]
    opened = read("eels.md", "\n".join(["| 2d4 | | | | | |", "|--|--|--|--|--|--|", *lines]))
    assert opened.all == [("2d4", [(n, n, f"eel {'abcdefghi'[n]}") for n in shares])]


def test_a_notes_only_table_has_the_notes_title(read):
    note = "# Wreck Finds\n### Kind: ships\n\n| d2 | Find |\n|--|--|\n| 1 | rope |\n| 2 | tar |"
    assert [table.title for table in read("wreck_finds.md", note).tables] == ["Wreck Finds"]


@pytest.mark.parametrize("lead", ["Roll twice and combine.", "Roll once for each column:"])
def test_columns_that_the_note_says_to_roll_apart_are_each_a_table(read, lead):
    note = f"{lead}\n\n| d2 | First | Last |\n|--|--|--|\n| 1 | Ann | Roe |\n| 2 | Bo | Sly |"
    opened = read("names.md", note)
    assert [table.title for table in opened.tables] == ["First", "Last"]
    assert opened.all[1] == ("1d2", [(1, 1, "Roe"), (2, 2, "Sly")])


def test_a_caption_above_the_header_and_ranges_in_tex(read):
    note = "| | RANGE |\n|--|--|\n| D6 | Start |\n| 1 | near |\n| $2-6$ | far |"
    assert read("range.md", note).all == [("1d6", [(1, 1, "near"), (2, 6, "far")])]


def test_rules_beside_a_table_are_not_tables(read):
    table = "## Mood (`dice: 1d2`)\n| d2 | Mood |\n|--|--|\n| 1 | glad |\n| 2 | sour |"
    opened = read("folk.md", f"{table}\n\n## Morale\n- Foes flee.\n- Leaders stay.\n- Pets hide.")
    assert [table.title for table in opened.tables] == ["Mood"]
    assert "Morale" in opened.skipped[0]


def test_a_block_id_may_end_the_last_cell(mine, draw):
    sky = "|d2|Sky|\n|-|-|\n|1|sun|\n|2|rain ^sky |"
    mine("day.md", f"# Day\n|d2|Day|\n|-|-|\n|1-2|`dice: [[day#^sky]]`|\n\n# Above\n{sky}")
    assert draw("day.day dice=1,2") == ["rain"]


def test_numbered_headings_under_a_random_title_are_rows(read):
    text = "# Random meetings\n## 1. Fox\nIt runs.\n## 2. Owl\nIt stares.\n\n- Twice."
    assert read("a.md", text).all == [
        ("1d2", [(1, 1, "Fox | It runs."), (2, 2, "Owl | It stares. | Twice.")])
    ]
