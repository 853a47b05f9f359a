"""Traveller's sector files, in the shapes that referees publish."""

import pytest

from leygate.maps.chart import Chart
from tests.importing.files import error_of, imported, outline, result_of

HEADER = "Hex\tName\tUWP"


def worlds(*stars, above=""):
    return above + "\n".join([HEADER, *(star.replace(" ", "\t") + "\tB564500-9" for star in stars)]) + "\n"


def jump_map(*files):
    return result_of(*files, ruleset="jumpSpace").map


def remarks(*files):
    texts = [each.text for each in result_of(*files, ruleset="jumpSpace").report]
    return [text for text in texts if "evenQ" not in text and not text.startswith("Rows that")]


FEN = "fen.tab", worlds("3210 Sedge", "0540 Reed", above="# Fen\n# 0,0\n# Name: Fen\n")
MOOR = "moor.tab", worlds("0110 Mallow", above="# 1,0\n# Name: Moor (an)\n# Abbreviation: Moo\n")
NO_POSITION = "fen.xml", "<Sector><Name>Fen</Name></Sector>"


def test_a_lone_sector_needs_no_position():
    chart, _ = imported(("fen.tab", worlds("3210 Sedge")), NO_POSITION)
    assert (chart["name"], chart["systems"][0]["hex"]) == ("Fen", {"col": 32, "row": 10})
    assert "labelsBySector" not in chart


@pytest.mark.parametrize("moor", ["<Name>Moor</Name>", "", "<Name>Moor</Name><X>1</X><Y>0</Y>"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_sector_with_no_position_is_not_laid_over_another(moor, step):
    files = [("fen.tab", worlds("3210 Sedge")), NO_POSITION]
    files += [("moor.tab", worlds("0110 Mallow")), ("moor.xml", f"<Sector>{moor}</Sector>")]
    assert "and its position" in error_of(*files[::step])


def test_comments_place_sectors_and_their_y_counts_up():
    below = "heath.tab", worlds("0501 Gorse", above='"# 0,-1"\t\t\n')
    source = result_of(FEN, MOOR, below, NO_POSITION).map
    assert [tuple(each.model_dump().values()) for each in source.sectors] == [
        ("Fen", None, 0, 0),
        ("Moor", "Moo", 1, 0),
        ("heath", None, 0, 1),
    ]
    assert (Chart(source).hexes("sedge", "mallow"), Chart(source).hexes("reed", "gorse")) == (1, 1)


def test_such_sectors_may_come_one_at_a_time():
    assert Chart(result_of(imported(MOOR)[0], FEN).map).hexes("sedge", "mallow") == 1


def test_the_metadata_wins_over_a_comment():
    files = MOOR, ("moor.xml", "<Sector><X>-1</X><Y>0</Y></Sector>")
    assert jump_map(*files).systems[0].hex.col == -31
    assert remarks(*files) == ["The position above the worlds, as the metadata gives another."]


def test_a_comment_does_not_move_a_sector_off_a_map_that_has_it_already():
    stored = {"hexLayout": "evenQ", "systems": [{"id": "mallow", "name": "Mallow", "hex": {"col": 1, "row": 10}}]}
    assert outline(stored, MOOR) == ["Mallow 0110"]
    assert "The sector's position, as the other files have none." in remarks(stored, MOOR)


def test_two_sectors_pasted_into_one_file_are_refused():
    assert "row 7: A second sector starts here" in error_of(FEN[1] + MOOR[1])


def test_a_sector_with_no_worlds_is_not_blamed_on_its_metadata():
    assert "fen.tab: There is no system to import" in error_of(("fen.tab", HEADER), NO_POSITION)


@pytest.mark.parametrize(
    ("rest", "tags", "gas_giant"),
    [
        ("   Ni               F  500 Zh", ["red", "Zh"], False),
        (" Z Ni               U 501 Zh", ["amber", "Zh"], True),
        ("   Ni            R      501", ["red"], True),
        ("   Ni               G  500 Zh", ["Zh"], False),
        (" A                     500", [], False),
        ("   Ni / A              500", [], False),
        ("  N Rich                   G", [], True),
        ("    Non-industrial       A G", ["amber"], True),
        ("                         R G  Im", ["red", "Im"], True),
        ("    Poor                 R", ["red"], False),
        ("    Poor. Amber Zone.      G", ["amber"], True),
        ("  A                        G", [], True),
        ("  G", [], False),
    ],
)
def test_the_zone_and_gas_giant_of_a_file_with_no_header(rest, tags, gas_giant):
    text = f"Sedge   0101 B564500-9{rest}\nMallow  0102 B564500-9  S Agricultural\n"
    sedge = jump_map(text).systems[0]
    assert (sedge.tags, sedge.gas_giant) == (tags, gas_giant)


def test_with_no_room_for_bases_a_letter_is_a_zone():
    bane, sedge = jump_map("Bane 0101 X300000-0 R G\nSedge 0102 B200000-- N Rich G").systems
    assert (bane.tags, bane.gas_giant, sedge.tags, sedge.gas_giant) == (["red"], True, [], True)


def test_what_such_a_file_has_besides_is_reported():
    assert remarks("Sedge   0101 B564500-9  N Ni     B  500 Im G2 V") == [
        'Columns that a map has no use for: "Bases", "Remarks" and "Stars".',
        "A travel zone that is not amber or red is taken as green: Sedge.",
    ]


@pytest.mark.parametrize(("zone", "red", "giant"), [("Travel Code", "R", "G"), ("TAS", "Red Zone", "gg")])
def test_a_sheet_with_the_books_letters(zone, red, giant):
    text = f"Name,UWP,{zone},Gas Giant\nHarrow,A766843-B,Green,{giant}\nBane,X300000-0,{red},none"
    assert [(each.tags, each.gas_giant) for each in jump_map(text).systems] == [([], True), (["red"], False)]
    assert remarks(text) == []


@pytest.mark.parametrize(
    ("uwp", "pbg", "words"),
    [
        ("???????-?", "500", "profile that is unknown is taken as no port"),
        ("XXXXXXX-X", "500", "profile that is unknown is taken as no port"),
        ("", "500", "No profile is given"),
        ("F564500-9", "500", "not of class A to E, is taken as no port"),
        ("C??????-9", "500", "size or hydrographics that is unknown"),
        ("C564500-9", "5??", "unknown number of gas giants"),
    ],
)
def test_what_is_unknown_of_a_world_is_reported(uwp, pbg, words):
    (remark,) = remarks(f"Name,UWP,PBG\nHarrow,X000000-0,000\nSedge,{uwp},{pbg}")
    assert words in remark
    assert remark.endswith(": Sedge.")


def test_a_remark_on_a_world_that_the_map_hides_is_hidden():
    stored = {"systems": [{"id": "sedge", "name": "Sedge", "hidden": True}]}
    report = result_of(stored, "Name,UWP\nSedge,???????-?", ruleset="jumpSpace").report
    assert {each.hidden for each in report if "Sedge" in each.text} == {True}


def note(first, second):
    table = "## {}\n\n| World | Hex | UWP |\n|---|---|---|\n| {} | {} | B564500-9 |\n\n"
    return table.format(first, "Sedge", "0805") + table.format(second, "Mallow", "0105")


@pytest.mark.parametrize(
    "files",
    [
        [note("Subsector A: Reedbed", "Subsector F: Heath")],
        [note("Reedbed subsector (A)", "F. Heath Subsector")],
        [note("A: Reedbed", "Heath (F)")],
        [("subsector-a.tab", worlds("0805 Sedge")), ("Subsector_F.tab", worlds("0105 Mallow"))],
        ["Subsector,Name,Hex,UWP\nA,Sedge,0805,B564500-9\nF,Mallow,0105,B564500-9"],
        ["# Subsector A\nSedge 0805 B564500-9\n\n# Subsector F: Heath\nMallow 0105 B564500-9"],
        [
            {"systems": [{"id": "s", "name": "Sedge", "hex": {"col": 8, "row": 5}}]},
            ("Subsector F.tab", worlds("0105 Mallow")),
        ],
    ],
)
def test_subsectors_that_number_their_own_hexes_are_placed_by_their_letters(files):
    # F is the second subsector of the second row: 8 columns across and 10 rows down.
    assert outline(*files) == ["Sedge 0805", "Mallow 0915"]


def test_without_letters_such_subsectors_are_refused():
    assert '"Reedbed Subsector" and "Heath Subsector"' in error_of(note("Reedbed Subsector", "Heath Subsector"))


def test_tables_under_bare_names_are_one_subsector_with_a_remark():
    assert "in the same subsector" in remarks(note("Reedbed", "Heath"))[0]


def test_a_subsector_column_need_not_repeat_its_letter():
    rows = ["Subsector,Name,Hex,UWP", "A,Sedge,0805,", "B,Mallow,0105,", ",Gorse,0307,"]
    assert outline("\n".join(rows)) == ["Sedge 0805", "Mallow 0905", "Gorse 1107"]


def test_hexes_stay_where_nothing_would_lie_over_them():
    lone = "Subsector F.tab", worlds("0105 Mallow")
    assert outline(lone) == outline(imported(lone)[0], lone) == ["Mallow 0105"]
    assert outline(note("Subsector A", "Subsector B").replace("0105", "0905")) == ["Sedge 0805", "Mallow 0905"]
    listed = worlds("0105 Mallow", above="# Subsector A: Reedbed\n# Subsector B: Heath\n")
    assert outline(worlds("0805 Sedge"), listed) == ["Sedge 0805", "Mallow 0105"]


@pytest.mark.parametrize(("name", "is_advised"), [("fen.sec", False), ("fen.xml", False), ("fen.CSV", True)])
def test_only_a_csv_is_to_be_saved_as_csv(name, is_advised):
    error = error_of((name, "Île 0101 B564500-9".encode("cp1252")))
    assert ("not UTF-8" in error, "CSV UTF-8" in error) == (True, is_advised)


def ids(*files):
    return [system.id for system in result_of(*files).map.systems]


def test_every_namesake_has_an_id_with_a_suffix():
    assert ids(worlds("0810 Tarn", "0910 Harrow", "0911 TARN")) == ["tarn-0810", "harrow", "tarn-0911"]
    assert ids(worlds("0810 Tarn"), worlds("0911 Tarn")) == ["tarn-0810", "tarn-0911"]


def test_a_stored_map_keeps_its_ids():
    tarn = {"id": "tarn", "name": "Tarn", "hex": {"col": 8, "row": 10}}
    assert ids({"systems": [tarn]}, worlds("0810 Tarn", "0911 Tarn")) == ["tarn", "tarn-0911"]
    stored = imported(worlds("0810 Tarn", "0911 Tarn"))[0]
    assert ids(stored, worlds("0810 Tarn", "0911 Tarn", "3030 Tarn")) == ["tarn-0810", "tarn-0911", "tarn-3030"]


def test_an_id_does_not_tell_of_a_hidden_namesake():
    assert ids("Name,Hex,Hidden\nTarn,0810,yes\nTarn,0911,") == ["tarn-0810", "tarn"]


def test_a_connection_may_name_its_stops_by_sector_and_hex():
    chart, _ = imported(FEN, MOOR, "From,To,Rank\nFen 3210,Moo 0110,1")
    assert chart["leyLines"][0]["stops"] == ["sedge", "mallow"]
