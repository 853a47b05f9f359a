"""A formula that gave no value is never read as a blank, or as a name."""

import io
import zipfile

import pytest

from tests.importing.files import error_of, errors_of, imported, outline
from tests.importing.test_workbooks import ods, xlsx, zipped

SAVE_IT = "no stored value. Open the workbook in a spreadsheet, and save it once"


ERRORS = ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#GETTING_DATA", "Err:502", "####", "Loading..."]
ERRORS += ["#NV", "#¡VALOR!", "#ЗНАЧ!", "#N/DISP", "#Δ/Υ", "#HIÁNYZIK", "#NENÍ_K_DISPOZICI", "#NOM ?", "Fehler:502"]


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize(
    ("sheet", "title"),
    [
        ("Name,Hidden\nAsh,no\nLair,{}", "Hidden"),
        ("Name,Visible\nAsh,yes\nLair,{}", "Visible"),
        ("Name,Hex\nAsh,0101\n{},0202", "Name"),
        ("Name\nAsh\n{}", "Name"),
        ("Name,Planets\nAsh,One\nBirch,Two; {}", "Planets"),
        ("Name\tHex\tUWP\nAsh\t0101\tB564500-9\n{}\t0202\tB564500-9", "Name"),
    ],
)
def test_an_error_in_a_column_that_is_read_is_named(sheet, title, error):
    (said,) = errors_of(sheet.format(error))
    assert said.startswith(f"file0, row 3: {title} holds the error {error}.")
    assert "Lair" not in said


@pytest.mark.parametrize("sheet", ["Name,#REF!\nLair,yes", "Name,Discovered\nLair,#N/A", "Name,Status\nLair,#N/A"])
def test_an_error_where_a_secret_may_have_been_marked_is_refused(sheet):
    assert error_of(sheet).startswith("file0, row 1: The ")


def test_what_only_looks_like_an_error_is_read():
    assert outline("### Stars\nName,Hex,Notes\nDepot #1,#0101,#N/A\n#2 Drift,0102,") == [
        "Depot #1 0101",
        "#2 Drift 0102",
    ]
    assert imported("Name,Tags\nAsh,#NPC; #ruins")[0]["systems"][0]["tags"] == ["#NPC", "#ruins"]


def stored(workbook, old, new):
    archive = zipfile.ZipFile(io.BytesIO(workbook))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(old in text for text in parts.values())
    return zipped({name: text.replace(old, new) for name, text in parts.items()})


SECRET = xlsx({"Stars": [["Name", "Hidden"], ["Ash", "no"], ["Lair", "=1=1"]]})
FORMULA = '<c r="B3"><f>1=1</f><v /></c>'


@pytest.mark.parametrize(
    "workbook",
    [
        SECRET,
        stored(SECRET, FORMULA, '<c r="B3"><f>1=1</f></c>'),
        stored(SECRET, FORMULA, '<c r="B3"><f>1=1</f><v>0</v></c>'),
        xlsx({"Stars": [["Name", "Hex"], ["Ash", '="0101"']]}),
        xlsx({"Stars": [["Name", "=Z1"], ["Lair", "yes"]]}),
        xlsx({"Stars": [["=Z1"], ["=Z2"]]}),
        ods({"Stars": [["Name", "Hidden"], ["Lair", b'<table:table-cell table:formula="of:=1=1"/>']]}),
        ods({"Stars": [["Name"], [b'<table:table-cell table:formula="of:=Z1" office:value-type="string"/>']]}),
        xlsx({"Stars": [["Name"], ["Lair"]], "Plot": [["Name", "Hidden"], ["=Stars!A2", "yes"]]}),
    ],
    ids=["empty", "none", "a script's 0", "hex", "header", "all", "ods", "ods with a type", "another tab"],
)
def test_a_formula_with_no_stored_value_is_refused(workbook):
    assert SAVE_IT in error_of(workbook)


@pytest.mark.parametrize(
    ("cell", "hidden"),
    [('<c r="B3" t="b"><f>1=1</f><v>1</v></c>', True), ('<c r="B3" t="str"><f>""</f><v></v></c>', False)],
)
def test_a_formula_with_a_stored_value_is_that_value(cell, hidden):
    assert ("hidden" in imported(stored(SECRET, FORMULA, cell))[0]["systems"][1]) is hidden


def test_a_formula_that_is_not_read_needs_no_value():
    assert outline(xlsx({"Stars": [["Name", "Notes"], ["Ash", "=1"]], "Sums": [["=1"]]})) == ["Ash"]


def test_a_workbooks_stored_errors_are_named():
    failed = b"""<table:table-cell table:formula="of:=NA()" office:value-type="string" office:string-value=""
        xmlns:calcext="urn:c" calcext:value-type="error"><text:p>#N/A</text:p></table:table-cell>"""
    in_xlsx = stored(SECRET, FORMULA, '<c r="B3" t="e"><f>NA()</f><v>#N/A</v></c>')
    for workbook in (in_xlsx, ods({"Stars": [["Name", "Hidden"], ["Ash"], ["Lair", failed]]})):
        assert "row 3: Hidden holds the error #N/A" in error_of(workbook)
