import base64
import io
import json
import sys
import zipfile
from xml.sax.saxutils import escape

import pytest
from openpyxl import Workbook

from leygate.cli import main
from tests.importing.files import error_of, imported

TABS = {
    "Crew": [["Name", "Rank"], ["The pilot", "Ensign"]],
    "Ships": [["Name", "Location"], ["Tern", "In dock"]],
    "Lines": [["Name", "Rank", "Stops", "Age"], ["Amber", 3, "Ash > 0304", 0.5]],
    "Chart": [
        [],
        [None, "Kiln Verge"],
        [None, "Name", "Hex", "Hidden"],
        [None, "Ash", 4, False],
        [None, 77, 304, True],
    ],
}
EXPECTED = {
    "systems": [
        {"id": "ash", "name": "Ash", "hex": {"col": 0, "row": 4}},
        {"id": "77", "name": "77", "hex": {"col": 3, "row": 4}, "hidden": True},
    ],
    "leyLines": [
        {
            "id": "amber",
            "name": "Amber",
            "rank": 3,
            "stops": ["ash", "77"],
            "rutter": {"source": "readings", "ageYears": 0.5},
        }
    ],
}


def xlsx(tabs, edit=lambda book: None):
    book, file = Workbook(), io.BytesIO()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    edit(book)
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def ods_cell(value):
    if isinstance(value, bytes):
        return value.decode()
    if value is None:
        return "<table:table-cell/>"
    if isinstance(value, bool):
        return f'<table:table-cell office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
    if isinstance(value, str):
        return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
    return f'<table:table-cell office:value-type="float" office:value="{value}"/>'


def ods(tabs, repeats=1):
    body = ""
    for name, rows in tabs.items():
        body += f'<table:table table:name="{name}">'
        for row in rows:
            cells = "".join(map(ods_cell, row or [None]))
            body += f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'
        body += "</table:table>"
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": '<manifest:manifest xmlns:manifest="urn:m"/>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


@pytest.mark.parametrize("save", [xlsx, ods])
def test_each_tab_is_a_sheet(save):
    chart, report = imported(("book", save(TABS)))
    assert chart == EXPECTED
    assert sum("neither systems nor ley-lines" in text for _, _, text in report) == 2
    broken = {"Chart": [*TABS["Chart"], [None, "Birch", "far"]]}
    assert error_of(("book", save(broken))).startswith("book (Chart), row 6: Hex must be")


def test_a_merged_cell_speaks_for_all_its_rows_and_a_hidden_tab_is_left_out():
    def edit(book):
        book["Stars"].merge_cells("B3:B4")
        book["Plans"].sheet_state = "hidden"

    tabs = {"Stars": [["Name", "Hidden"], ["A"], ["B", "yes"], ["C"]], "Plans": [["Name", "Hex"], ["D", 101]]}
    systems = imported(xlsx(tabs, edit))[0]["systems"]
    assert [(each["name"], "hidden" in each) for each in systems] == [("A", False), ("B", True), ("C", True)]


def test_a_merged_cell_speaks_for_all_its_rows_in_ods_too():
    # As LibreOffice writes them: a run of like cells is one element, and merged ones lie under the first.
    gap = b'<table:table-cell table:number-columns-repeated="2"/>'
    merged = ods_cell("yes").replace(" office", ' table:number-rows-spanned="3" office', 1).encode()
    under = b"<table:covered-table-cell/>"
    rows = [[gap, "A"], [gap, "B", merged], [gap, "C", under], [gap, "D", under], [gap, "E"]]
    systems = imported(ods({"Crew": TABS["Crew"], "Stars": [[], [gap, "Name", "Hidden"], *rows]}))[0]["systems"]
    assert [each["name"] for each in systems if "hidden" not in each] == ["A", "E"]


def test_the_command_line_reads_a_workbook(tmp_path, capsys):
    (tmp_path / "kiln.xlsx").write_bytes(xlsx(TABS))
    assert main(["import", str(tmp_path / "kiln.xlsx"), "--ruleset", "aether"]) == 0
    assert json.loads(capsys.readouterr().out) == EXPECTED
    assert main(["draw", "--map", str(tmp_path / "kiln.xlsx"), "--ruleset", "aether"]) == 0
    assert 'data-system="ash"' in capsys.readouterr().out


def test_both_doors_read_a_workbook(http):
    files = [{"name": "kiln.xlsx", "text": base64.b64encode(xlsx(TABS)).decode(), "encoding": "base64"}]
    summary = "The map has 2 systems, 0 regions, 0 sites and 1 ley-line."
    assert http.post("/v1/importMap", json={"ruleset": "aether", "files": files}).json()["summary"] == summary
    query = "query($files: [MapFileInput!]!) { importMap(input: {aether: {files: $files}}) { summary } }"
    answer = http.post("/graphql", json={"query": query, "variables": {"files": files}}).json()
    assert answer == {"data": {"importMap": {"summary": summary}}}


def test_what_is_no_workbook():
    for data in (zipped({"word/document.xml": "<document/>"}), xlsx(TABS)[:900]):
        assert "This is no workbook" in error_of(data)
    assert '`encoding` set to "base64"' in error_of(xlsx(TABS).decode("latin-1"))


@pytest.mark.skipif(sys.platform != "linux", reason="The reader's cap on memory needs Linux.")
@pytest.mark.parametrize(
    "make",
    [
        lambda: zipped({"xl/workbook.xml": " " * 40_000_000}),
        lambda: xlsx(TABS, lambda book: book["Chart"].cell(1_048_576, 26, "stray")),
        lambda: xlsx(TABS, lambda book: book["Chart"].cell(1_048_576, 16_384, "stray")),
        lambda: ods({"Chart": [["x" * 10_000] * 20]}, repeats=1_000_000),
    ],
    ids=["unpacked", "last row", "last cell", "repeated rows"],
)
def test_a_small_workbook_that_would_fill_the_memory_is_refused(make):
    assert "past the limit" in error_of(make())
