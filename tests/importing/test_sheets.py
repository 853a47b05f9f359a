import unicodedata
from dataclasses import replace

import pytest

from leygate.registry import Registry
from leygate.rulesets import void_gate
from leygate.rulesets.void_gate.importing import MAP_FORMAT
from tests.importing.files import error_of, errors_of, imported, outline

SYSTEMS = "Name,Hex,Colonized\nÎle,0004,yes\nBrine,0304,no\nCove,1210,\n"
LINES = "Name,Rank,Stops,Rutter,Age,Fee\nAmber,3,Île > Brine > Cove,survey,0.5,1200\n"
EXPECTED = {
    "systems": [
        {"id": "ile", "name": "Île", "hex": {"col": 0, "row": 4}, "colonized": True},
        {"id": "brine", "name": "Brine", "hex": {"col": 3, "row": 4}},
        {"id": "cove", "name": "Cove", "hex": {"col": 12, "row": 10}},
    ],
    "leyLines": [
        {
            "id": "amber",
            "name": "Amber",
            "rank": 3,
            "stops": ["ile", "brine", "cove"],
            "rutter": {"source": "survey", "ageYears": 0.5, "feeCredits": 1200},
        }
    ],
}
SAVED_AS = {
    "clean": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons and decimal commas": lambda text: "sep=;\n" + text.replace(",", ";").replace("0.5", "0,5"),
    "spaces": lambda text: text.replace(",", " , "),
    "title": lambda text: "My sector, as of spring\nSystems\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n\n,,\n"),
    "empty columns": lambda text: text.replace("\n", ",,\n"),
    "capitals": lambda text: (
        text.replace("Name", "NAME").replace("yes", "TRUE").replace("survey", "Survey").replace("> Brine", "> BRINE")
    ),
    "split accents": lambda text: unicodedata.normalize("NFD", text),
    "dropped zeros": lambda text: text.replace("0004", "4").replace("0304", "304.0"),
    "thousands": lambda text: text.replace("1200", '"1,200 cr"').replace("0.5", "5E-01"),
    "quoted": lambda text: '"' + text.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "header again": lambda text: text + text.splitlines()[0] + "\nTotal,9\n",
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_sheet_as_people_save_it(save):
    assert imported(save(SYSTEMS), save(LINES))[0] == EXPECTED


@pytest.mark.parametrize(
    "lines",
    [
        'Line,Rank,Stops\nAmber,3,"Île, Brine, Cove"',
        "Line,Rank,Stop 1,Stop 2,Stop 3,Stop 4\nAmber,Rank 3,ile,brine,cove,",
        "To,From,Via,Line,Rank\nCove,Île,Brine,Amber,3",
        "Line,Rank,From,To\nAmber,3,Île,Brine\nAmber,,Brine,Cove",
    ],
)
def test_ways_to_write_the_stops(lines):
    assert imported(SYSTEMS, lines)[0]["leyLines"] == [
        {"id": "amber", "name": "Amber", "rank": 3, "stops": ["ile", "brine", "cove"]}
    ]


def test_gates_alone_make_their_systems_and_a_later_sheet_changes_them():
    first = "From,To,Time,One way,Inter-district\nA,B,3 Weeks,,\nB,C,2yr,x,yes\nA,B,1 month,,"
    result, report = imported(first, "From;To;Travel time (weeks);Months\nb;a;5;\nA;B;;1", ruleset="voidGate")
    assert result["gates"] == [
        {"between": ["b", "a"], "time": 5, "unit": "weeks"},
        {"between": ["b", "c"], "time": 2, "unit": "years", "oneWay": True, "interDistrict": True},
        {"between": ["a", "b"], "time": 1, "unit": "months"},
    ]
    assert [code for code, _, _ in report] == ["guess", "changed", "changed"]


def test_a_row_for_each_planet_and_a_column_of_what_is_visible():
    sheet = "System,Planet,District,Visible,Reachable from\nA,One,Core,no,\nA,Two,,,\nB,,Core,yes,a"
    assert imported(sheet, ruleset="voidGate")[0]["systems"] == [
        {
            "id": "a",
            "name": "A",
            "district": "Core",
            "hidden": True,
            "regions": [{"id": "one", "name": "One"}, {"id": "two", "name": "Two"}],
        },
        {"id": "b", "name": "B", "district": "Core", "reachableFrom": ["a"]},
    ]


def test_new_stops_drop_the_old_lengths():
    result, report = imported(SYSTEMS, "Name,Rank,Stops,Hexes\nL,1,Île > Brine,9", "Name,Stops\nL,Île > Cove")
    assert result["leyLines"] == [{"id": "l", "name": "L", "rank": 1, "stops": ["ile", "cove"]}]
    assert "`hopHexes` is dropped" in report[0][2]


def test_nothing_is_dropped_silently():
    _, report = imported("My sector\nName,Notes,Colonizd\nAsh,grim,yes\n# todo\n")
    assert [(code, row) for code, row, _ in report] == [("leftOut", 2), ("leftOut", 2), ("leftOut", 1)]
    assert report[2][2] == "Rows that are not of the table: 1 and 4."
    assert 'Did you mean "colonized"?' in report[1][2]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Name,Hex\n\nAsh,3x4", 'row 3: Hex must be a label such as 0304, for column 3 and row 4, not "3x4"'),
        ("Name,Hex\nAsh,0101,0202", "row 2: The row has more cells than the header"),
        ("Name,Hex,Colonized\n,,yes", "row 2: The system has no name"),
        ('Name,Hex\n"Ash,0101\nBirch,0202\n', "row 2: A quotation mark is never closed"),
        ("Name,System\nA,B", 'row 1: The columns "Name" and "System" mean the same'),
        ("Name,Hiden\nA,yes", 'row 1: The column "Hiden" may mark hidden things'),
        ("Name,Hidden\nA,maybe", "row 2: Hidden must be yes or no"),
        ("Name,Hidden\nA,yes\nA,no", "row 3: The same name is on row 2 too, with another Hidden"),
        ("Name,Rank,Stops\nL,2,Île > Brin", 'row 2: No system in these files is called "Brin". Did you mean "Brine"?'),
        ("Name,Rank,Stops\nL,0,Île > Brine", "row 2: Rank must be 1 or more"),
        ("Name,Stops\nL,Île > Brine", "row 2: Rank is required"),
        ("Name,Rank,Stops\nL,2,Île > Brine > Île", 'row 2: The ley-line "L" names this stop twice'),
        ('Name,Rank,Stops,Age\nL,2,Île > Brine,"1,500"', "row 2: Age must be written without a comma"),
        ("Name,Rank,From,To\nL,1,Île,Brine\nL,1,Île,Cove", 'row 3: "L" is on row 2 too'),
    ],
)
def test_an_error_names_the_file_the_row_and_the_cause(text, start):
    assert error_of(SYSTEMS, ("mine.csv", text)).startswith(f"mine.csv, {start}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("Ash,0101", "No header row"), ("N\0a\0m\0e\0", "not UTF-8"), (b"Name\n\xcele", "not UTF-8")],
)
def test_a_file_that_is_no_sheet(text, cause):
    assert cause in error_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "Hex,Name,Stars,A,B\n0101,Ash,G2 V,Im,N\n0203,Birch,M1 V,Im,S",
        "SS,Hex,Name,Zone,Nobility\nC,0101,Ash,,\nA,0203,Birch,A,B",
        "Systems\nName,Hex\nAsh,0101\nBirch,0203",
        "Name,Kiln Verge\nFrom,The GM\nName,Hex\nAsh,0101\nBirch,0203",
        "Hex,Name,Type,Status\n0101,Ash,System,Public\n0203,Birch,Star,Visible",
        "World,Hex\nAsh,0101\nBirch,0203",
        "Stars,Hex\nAsh,0101\nBirch,0203",
        "Row,Name,Star,Location,Hex,Planets\n1,Ash,G2 V,Core,0101,3\n2,Birch,M1 V,Rim,0203,0",
        "#,Name,Hex,Parent\n1,Ash,0101,Core\n2,Birch,0203,Core",
        "Planet,Hex,UWP\nAsh,0101,B564500-9\nBirch,0203,C310200-8",
        "Name,Col,Row\nAsh,1,1\nBirch,2,3",
    ],
)
def test_a_loose_word_outvotes_no_header(text):
    assert outline(text) == ["Ash 0101", "Birch 0203"]


def test_loose_words_still_make_a_sheet_of_lines():
    for header in ("Name,Rank,Stars", "Route,Rank,Systems"):
        assert imported(SYSTEMS, f"{header}\nL,1,Île > Cove")[0]["leyLines"][0]["id"] == "l"
    assert imported(SYSTEMS, "A,B,Rank\nÎle,Cove,1")[0]["leyLines"][0]["stops"] == ["ile", "cove"]


@pytest.mark.parametrize("stops", ["From,To\n1,0004,304", "Stops\n1,0004-0304", "From hex,To hex\n1,0004,Brine"])
def test_ends_may_be_hexes(stops):
    assert imported(SYSTEMS, f"Rank,{stops}")[0]["leyLines"][0]["stops"] == ["ile", "brine"]


def test_rows_with_no_name():
    assert outline("Hex,Name,Planet\n0101,Ash,One\n,,Two\n0101,,Three\n0203,,") == [
        "Ash 0101: One, Two, Three",
        "0203 0203",
    ]


def test_names_that_look_like_blanks_or_counts():
    assert outline("Name,Region,Planets\nNull,1,3\nNull,2,") == ["Null: 1, 2"]


def test_a_later_row_of_a_visible_system_need_not_say_so_again():
    sheet = "Name,Planet,Visible\nAsh,One,x\nAsh,Two,\n,Three,\nLair,Four,"
    assert ["hidden" in system for system in imported(sheet)[0]["systems"]] == [False, True]


def test_a_ruleset_may_need_no_connections():
    form = replace(MAP_FORMAT, needs_connections=False)
    registry = Registry([replace(void_gate.RULESET, map_format=form)])
    result = registry.call("importMap", {"ruleset": "voidGate", "files": [{"name": "stars.csv", "text": "Name\nAsh"}]})
    assert result.summary == "The map has 1 system, 0 regions, 0 sites and 0 gates."


def test_what_was_assumed_is_reported():
    _, report = imported('Name,Coordinates,Links\nAsh,"(41, 21)",Birch\nBirch,"(41, 21)",Ash')
    assert [code for code, _, _ in report] == ["leftOut", "guess", "guess", "sharedHex"]
    for (_, _, text), words in zip(
        report, ("From and To", "read as hexes", "oddQ", "Ash and Birch in 4121"), strict=True
    ):
        assert words in text
    assert imported({"hexLayout": "evenR"}, SYSTEMS)[1] == []


def test_all_of_a_sheets_mistakes_are_listed_in_its_own_words():
    sheet = "Line,RANK,Stops,Distance\nA,0,Île > Brine\nB,x,Île > Brine,y\n"
    sheet += "C,1,Île > Nowhere\nD,1,Île > Cove,1 2\nE,,Île > Cove"
    starts = [
        "2: RANK must be 1",
        "3: RANK must be a",
        "3: Distance must",
        "4: No system",
        "5: The ley-line",
        "6: RANK is",
    ]
    for error, start in zip(errors_of(SYSTEMS, sheet), starts, strict=True):
        assert error.startswith(f"file1, row {start}")
    assert len(errors_of("Name,Hex\n" + "".join(f"S{n},x\n" for n in range(30)))) == 20


@pytest.mark.parametrize(
    ("text", "ruleset", "cure"),
    [
        ("From,To,Time\nA,B,1 week", "aether", "switch to Void Gate"),
        ("Name,From,To,Weeks,Fee\nG,A,B,1,5", "aether", "switch to Void Gate"),
        ("Nombre,Hex\nAsh,0101", "aether", 'If "Nombre" holds the names, rename it'),
        (LINES, "voidGate", "switch to Aether"),
        (LINES, "aether", "Give it Hexes, or give Île a Hex. No file lists the systems: add the systems sheet"),
        ("<?xml version='1.0'?><Sector/>", "aether", "This is XML or HTML. Leygate reads"),
        (b"%PDF-1.7\n\xe2\xe3", "aether", "This is a PDF. Leygate reads"),
        ("Name\nAsh\nÎle".encode("cp1252"), "aether", "row 3: This is not UTF-8"),
    ],
)
def test_a_refusal_names_the_cure(text, ruleset, cure):
    assert cure in error_of(text, ruleset=ruleset)


@pytest.mark.parametrize("column", ["Hidden", "Visible"])
def test_unticked_checkboxes_below_the_data_are_empty_rows(column):
    sheet = f"Name,Hex,{column},Colonized\nAsh,0101,TRUE,TRUE\nNo,0000,FALSE,FALSE\n"
    assert imported(sheet + ",,FALSE,FALSE\n,,false,\n" * 20) == imported(sheet)
    assert outline(sheet) == ["Ash 0101", "No 0000"]
    assert imported(SYSTEMS, "From,To,Rank,Hidden\nÎle,Cove,1,FALSE\n,,,FALSE")[0]["leyLines"][0]["rank"] == 1


def test_the_replacement_character_is_utf_8_too():
    assert outline("Name\nBir\ufffdch") == outline("Name\nBir\ufffdch".encode()) == ["Bir\ufffdch"]


@pytest.mark.parametrize(("yes", "no"), [("VERO", "FALSO"), ("WAAR", "ONWAAR"), ("ИСТИНА", "ЛОЖЬ"), ("☒", "☐")])
def test_checkboxes_in_other_languages(yes, no):
    sheet = "Name,Hidden\nAsh,{1}\nLair,{0}\n,{1}"
    assert imported(sheet.format(yes, no))[0] == imported(sheet.format("yes", ""))[0]
