"""Lists and spreadsheets, as people really save them."""

import pytest

WEATHER = ("1d6", [(1, 2, "Fog, thick"), (3, 5, "Rain at the café"), (6, 6, "Hail")])
CSV = 'Roll,Result\n1-2,"Fog, thick"\n3-5,Rain at the café\n6,Hail\n'
TEXT = "1-2 Fog, thick\n3-5 Rain at the café\n6 Hail\n"
SAME = {
    "plain.csv": CSV,
    "bom.csv": CSV.encode("utf-8-sig"),
    "windows.csv": CSV.replace("\n", "\r\n").encode("cp1252"),
    "mac.csv": CSV.replace("\n", "\r"),
    "unicode.txt": "d6\tResult\n1-2\tFog, thick\n3-5\tRain at the café\n6\tHail".encode("utf-16"),
    "semicolons.csv": "sep=;\n%d6;Result;\n1–2;Fog, thick;\n3—5;Rain at the café;\n6;Hail;\n",
    "pipes.csv": "01-02|Fog, thick\n03-05|Rain at the café\n06|Hail",
    "titled.csv": f"Weather,\nBy a friend,\n,\n{CSV},\nPrinted in May,\n",
    "spaced.csv": ' 1 - 2 , "Fog, thick" \n\n3\xa0-\xa05,Rain at  the café\n,\n6 ,Hail ',
    "unquoted.csv": "1-2,Fog, thick\n3-5,Rain at the café\n6,Hail",
    "margin.csv": ',Roll,Result\n,1-2,"Fog, thick"\n,3-5,Rain at the café\n,6.0,Hail',
    "from-to.csv": 'min,max,text\n1,2,"Fog, thick"\n3,5,Rain at the café\n6,6,Hail',
    "backwards.csv": 'Result,d6\n"Fog, thick",1-2\nRain at the café,3-5\nHail,6',
    "weights.csv": 'Weight,Result\n2,"Fog, thick"\n3,Rain at the café\n1,Hail',
    "across.csv": '1-2,3-5,6\n"Fog, thick",Rain at the café,Hail',
    "really-csv.txt": CSV,
    "fenced.txt": f"```csv\n{CSV}```",
    "plain.txt": TEXT,
    "really-text.csv": TEXT,
    "really-text.md": TEXT,
    "stops.txt": "d6 Weather\n1-2. Fog, thick\n3 to 5) Rain at the café\n6: Hail",
    "dashes.txt": "01 - 02 - Fog, thick\n03 − 05 - Rain at the café\n06 - Hail",
    "open.txt": "Weather (d6)\n2 or less Fog, thick\n3,4,5 Rain at the café\n6+ Hail",
    "pdf.txt": "\f  WEATHER     12\n\n  1-2   Fog, thick\n\n  3-5   Rain at the\n\n        café\n\n"
    "  6     Hail\n\n   13\n",
    "tabs.txt": "1-2\tFog, thick\n3-5\tRain at the\ncafé\n6\tHail",
    "stacked.txt": "1-2\nFog, thick\n3-5\nRain at the café\n6\nHail",
}


@pytest.mark.parametrize("name", SAME)
def test_however_it_was_saved_it_is_the_same_table(read, name):
    opened = read(name, SAME[name])
    assert (opened.all, opened.warnings, opened.faults) == ([WEATHER], [], [])


def texts(opened):
    return [[text for _, _, text in rows] for _, rows in opened.all]


@pytest.mark.parametrize(
    "lines",
    [
        ["Fog, thick", "Rain, cold", "Hail, briefly"],
        ["2 wolves", "3 bandits", "A bear"],
        ["2d6 goblins", "A bear", "None", "no"],
        ['"Run!" someone shouts', "A door; it is locked"],
        ["Only one"],
    ],
)
def test_bare_lines_are_rows_word_for_word(read, lines):
    assert read("list.txt", "\n".join(lines)).all == [
        (f"1d{len(lines)}", [(n, n, line) for n, line in enumerate(lines, 1)])
    ]


@pytest.mark.parametrize("title", ["# Sky", "Sky:", "Sky\n---", "Sky\n", "d3 Sky", "Weather"])
def test_a_marked_title_is_no_row(read, title):
    assert texts(read("weather.txt", f"{title}\nFog\nRain\nHail")) == [["Fog", "Rain", "Hail"]]


def test_a_sheet_with_no_rolls_goes_by_row_order(read):
    assert texts(read("a.csv", "Name,Cost\nRope,5\nLamp,2")) == [["Rope | 5", "Lamp | 2"]]
    assert texts(read("b.csv", 'Name\n"Rope, frayed"\nLamp')) == [["Rope, frayed", "Lamp"]]
    assert texts(read("c.csv", "Rope,frayed\nLamp,dented")) == [["Rope | frayed", "Lamp | dented"]]


def test_a_wrapped_line_may_start_with_a_number(read):
    opened = read("a.txt", "1 A purse of\n20 coins\n2 A self-\nwinding watch\n3 A box of\n12 nails")
    assert texts(opened) == [["A purse of 20 coins", "A self-winding watch", "A box of 12 nails"]]


def test_a_page_in_two_columns_is_read_down_each(read):
    assert texts(read("a.txt", "1 Ash     3 Elm\n2 Oak     4 Yew")) == [
        ["Ash", "Oak", "Elm", "Yew"]
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Trees\n1. Ash\n2. Oak\n\nBirds\n1. Jay\n2. Owl",
        "Trees,\n1,Ash\n2,Oak\n,\nBirds,\n1,Jay\n2,Owl",
    ],
)
def test_one_file_holds_several_tables(read, content):
    opened = read("wood.txt", content)
    assert opened.ids == ["file/wood.trees", "file/wood.birds"]
    assert texts(opened) == [["Ash", "Oak"], ["Jay", "Owl"]]


@pytest.mark.parametrize(
    ("keys", "dice", "last"),
    [
        ("01-50 51-99 00", "1d100", (100, 100)),
        ("01-50 51-00", "1d100", (51, 100)),
        ("00-49 50-99", "1d100", (50, 99)),
        ("1-8 9 0", "1d10", (10, 10)),
        ("2 3-11 12", "2d6", (12, 12)),
        ("3-10 11-18", "3d6", (11, 18)),
        ("11-36 41-66", "d66", (41, 66)),
        ("11-48 51-88", "d88", (51, 88)),
        ("1-30 31-66", "1d66", (31, 66)),
        ("1-4 5-9", "1d9", (5, 9)),
        ("101-150 151-200", "1d100+100", (151, 200)),
    ],
)
def test_the_dice_are_those_that_the_numbers_imply(read, keys, dice, last):
    opened = read("a.csv", "\n".join(f"{key},row {key}" for key in keys.split()))
    ((found, rows),) = opened.all
    assert (found, rows[-1][:2], opened.warnings) == (dice, last, [])


def test_a_gap_and_an_overlap_load_with_a_warning(read):
    opened = read("a.csv", "d10,Result\n1-3,Ash\n3-5,Oak\n8-10,Elm")
    assert [row.weight for row in opened.tables[0].rows] == [3, 2, 3]
    assert "a.csv" in opened.warnings[0] and "row 2: overlaps row 1 at 3" in opened.warnings[0]
    assert "a gap after row 2: no row covers 6-7" in opened.warnings[1]


def test_a_gap_does_not_hide_the_rolls_of_a_sheet_with_no_header(read):
    opened = read("a.csv", "2,Ash\n3-6,Oak\n8-12,Elm")
    assert opened.all[0][0] == "2d6" and "no row covers 7" in opened.warnings[0]


def test_a_row_with_a_mistyped_roll_is_named(read):
    opened = read("a.csv", "Roll,Result\n1,Ash\n2,Yew\n3-O,Oak\n5,Elm\n6,Fir")
    assert 'row 3: "3-O" is not a roll' in opened.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Roll,Result\n02-Jan,Ash\n05-Mar,Oak\n6,Elm", "is a date"),
        ("1/2/2024,Ash\n3,Oak\n4,Elm", "is a date"),
        ("1,Туманное утро\n2,Дождь".encode("cp1251"), "UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0", "not a text file"),
        ("x\n" * 60_000, "50,000 rows"),
        ("1," + "x" * 30_000, "20,000 characters"),
        ("1-9999999,Ash", "too large"),
        ("d6,Result\n1st,Ash\n2nd,Oak", "is not a roll"),
        ("d6,Result\n1,\n2,\n3,", "no results"),
        ("Roll,Result\n", "no rows"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, content, cause):
    opened = read("a.csv", content)
    (message,) = [*opened.faults, *opened.skipped]
    assert not opened.tables and cause in message and "a.csv" in message


def test_control_codes_are_dropped(read):
    opened = read("a.txt", "1. \x1b[31mRed\x1b]0;title\x07 \u202eAsh\n2. self-\xad styled")
    assert texts(opened) == [["Red Ash", "self-styled"]]


def test_a_file_may_state_its_source_and_licence(read):
    (table,) = read("a.txt", "Source: My notebook\nLicense: CC0\n\nAsh\nOak").tables
    assert (table.source, table.licence, len(table.rows)) == ("My notebook", "CC0", 2)


def test_a_comment_is_no_row(read):
    assert read("w.txt", f"// by a friend\n; for winter\n{TEXT}// more to come").all == [WEATHER]
    assert read("x.txt", "// sky\nfog\n; hail\nrain").all == [
        ("1d2", [(1, 1, "fog"), (2, 2, "rain")])
    ]


def test_a_chart_of_numbers_is_no_table(read):
    chart = "Skill|10|11|12\n-|-|-|-\n10 (0)|10|11|12\n11 (+1)|9|10|11\n12 (+2)|8|9|10\n"
    assert read("chart.md", chart).all == []


def test_dice_and_files_in_single_brackets_are_rolled(mine, draw):
    mine("insects.txt", "ants\nwasps")
    mine("swarm.txt", "A swarm of [d96] [tables/insects.txt]\n[d8] coins")
    assert draw("swarm dice=1,50,2") + draw("swarm dice=2,7") == ["A swarm of 50 wasps", "7 coins"]


def test_lists_of_several_lengths_have_titles(read):
    found = read("x.csv", "Sky,Hour,Folk\nSun,Dawn,Cook\nRain,Noon,Monk\n,Dusk,Thief\n,,Spy")
    assert [(table.title, table.dice) for table in found.tables] == [
        ("Sky", "1d2"),
        ("Hour", "1d3"),
        ("Folk", "1d4"),
    ]


def test_another_programs_code_is_pointed_out(read):
    assert "code" in read("x.txt", "{{ traps.roll() }}\na pit").tables[0].readings[0]


def test_a_link_may_name_any_kind_of_text_file(mine, draw):
    mine("food.table", "eels\nbread")
    mine("cargo.table", "Barrels of [[food.table]]\nrope")
    assert "bread" in draw("cargo dice=1,2")[0]


def test_a_number_left_unfilled_is_no_row_unless_the_dice_need_it(read):
    assert read("fish.txt", "1. eel\n2. pike\n3.").all == [("1d2", [(1, 1, "eel"), (2, 2, "pike")])]
    assert read("fish.txt", "Fish (d3)\n1. eel\n2. pike\n3.").tables[0].dice == "1d3"


def test_a_lone_column_headed_desc(read):
    assert read("kit.csv", "desc\nrope\ntar").all == [("1d2", [(1, 1, "rope"), (2, 2, "tar")])]


def test_the_last_of_several_named_fields_is_no_weight(read):
    opened = read("ore.txt", "name: tin, weight: 3\nname: lead, weight: 9")
    assert opened.all == [
        ("1d2", [(1, 1, "name: tin, weight: 3"), (2, 2, "name: lead, weight: 9")])
    ]
