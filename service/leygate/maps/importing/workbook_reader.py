"""A program: a workbook on standard input, and its tabs as JSON on standard output, or null if it is none.

It runs as a process of its own. Calamine holds a tab as one full grid and aborts when that does not fit in memory,
so a file of 5 KB with one cell in its last row would otherwise take the server down. A browser has no
processes, so there it is called in the worker, which starts again if it aborts.

Calamine does not tell a formula with no stored value from a blank, and misses the errors and merged cells of ods.
Each of those could reveal a secret, so the file's XML is searched for them.
"""

import io
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import ParseError, fromstring, iterparse
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine

UNCOMPUTED = "#UNCOMPUTED!"
"""Our own error value, for a formula with no stored value."""
_MEMORY_BYTES, _UNPACKED_BYTES = 256 * 1024 * 1024, 32 * 1024 * 1024
_DAMAGED = (
    calamine.CalamineError,
    ParseError,
    BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    ValueError,
    KeyError,
)

Block = tuple[range, range, str | None]
"""Rows and columns, and the text of each cell there. None stands for that of the first, over which they are merged."""


def main(most_cells: int, most_characters: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Not every system has this limit, and some are under a lower one already.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    sys.stdout.write(read(sys.stdin.buffer.read(), most_cells, most_characters))


def read(data: bytes, most_cells: int, most_characters: int) -> str:
    """It exits if the workbook is too large."""
    try:
        answer = json.dumps(list(_tabs(data, most_cells)))
    except _DAMAGED as error:
        if "limit" in str(error):
            sys.exit(str(error))
        answer = "null"
    if len(answer) > most_characters:
        sys.exit("Too much text.")
    return answer


def _tabs(data: bytes, cells_left: int) -> Iterator[tuple[str, int, object]]:
    """Each tab's name, the cells of its empty rows, and its other rows unless it is hidden."""
    archive = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > _UNPACKED_BYTES:
        sys.exit("Too much to unpack.")
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    is_ods = "content.xml" in archive.namelist()
    marked = _ods_blocks(archive) if is_ods else _xlsx_blocks(archive)
    for tab in book.sheets_metadata:
        if tab.visible != calamine.SheetVisibleEnum.Visible:
            yield tab.name, 0, None
        elif tab.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=not is_ods)
            blocks = marked.get(tab.name, [])
            for (top, left), (bottom, _) in () if is_ods else sheet.merged_cell_ranges:
                blocks.append((range(top, bottom + 1), range(left, left + 1), None))
            cells_left -= sheet.height * sheet.width + sum(len(rows) * len(columns) for rows, columns, _ in blocks)
            if cells_left < 0:
                sys.exit("Too many cells.")
            filled = _rows(sheet, blocks)
            yield tab.name, max(0, sheet.height - len(filled)) * sheet.width, filled


def _rows(sheet: calamine.CalamineSheet, blocks: list[Block]) -> list[tuple[int, list[str]]]:
    top, left = sheet.start or (0, 0)
    grid: dict[int, dict[int, str]] = {}
    stored: Any = sheet.to_python(preserve_errors=True)
    for row, values in enumerate(stored, top):
        if filled := {column: _text(value) for column, value in enumerate(values, left) if value != ""}:
            grid[row] = filled
    for rows, columns, text in blocks:
        for column in columns:
            if first := text or grid.get(rows.start, {}).get(column):
                for row in rows:
                    grid.setdefault(row, {})[column] = first
    left = min(map(min, grid.values()), default=0)
    return [(row + 1, [grid[row].get(at, "") for at in range(left, max(grid[row]) + 1)]) for row in sorted(grid)]


def _text(cell: object) -> str:
    if isinstance(cell, calamine.CellError):
        return cell.value
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[tuple[str, dict[str, str], Any]]:
    """Those of a part with these tags, each with its attributes, less the namespaces."""
    for _, element in iterparse(archive.open(part)):
        if (tag := element.tag.rpartition("}")[2]) in tags:
            yield tag, {key.rpartition("}")[2]: value for key, value in element.items()}, element
            element.clear()


def _xlsx_blocks(archive: ZipFile) -> dict[str, list[Block]]:
    parts = {each.get("Id"): each.attrib["Target"] for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    book = list(_elements(archive, "xl/workbook.xml", "sheet", "calcPr"))
    # Some scripts store 0 for every formula, and ask for all to be worked out on opening.
    unset = ("", "0") if any(said.get("fullCalcOnLoad") in ("1", "true") for _, said, _ in book) else ("",)
    by_tab: dict[str, list[Block]] = {}
    for tab in [said for tag, said, _ in book if tag == "sheet"]:
        part = "xl/" + parts[tab["id"]].removeprefix("/").removeprefix("xl/")
        for _, said, row in _elements(archive, part, "row"):
            for cell in row:
                value = cell.findtext("{*}v", cell.findtext("{*}is"))
                is_empty_text = value == "" and cell.get("t") in ("str", "inlineStr")
                if cell.find("{*}f") is not None and (value or "") in unset and not is_empty_text:
                    column = 0
                    for letter in cell.attrib["r"].rstrip("0123456789"):
                        column = 26 * column + int(letter, 36) - 9
                    rows = range(int(said["r"]) - 1, int(said["r"]))
                    by_tab.setdefault(tab["name"], []).append((rows, range(column - 1, column), UNCOMPUTED))
    return by_tab


def _ods_blocks(archive: ZipFile) -> dict[str, list[Block]]:
    by_tab: dict[str, list[Block]] = {}
    blocks: list[Block] = []
    rows = range(0)
    for tag, said, element in _elements(archive, "content.xml", "table", "table-row"):
        if tag == "table":
            by_tab[said.get("name", "")], blocks, rows = blocks, [], range(0)
            continue
        rows, columns = range(rows.stop, rows.stop + int(said.get("number-rows-repeated", 1))), range(0)
        for cell in element:
            marks = {key.rpartition("}")[2]: value for key, value in cell.items()}
            columns = range(columns.stop, columns.stop + int(marks.get("number-columns-repeated", 1)))
            if "error" in cell.attrib.values():
                blocks.append((rows, columns, cell.findtext("{*}p") or "#N/A"))
            elif "formula" in marks and cell.find("{*}p") is None and not any(key.endswith("value") for key in marks):
                blocks.append((rows, columns, UNCOMPUTED))
            if (height := int(marks.get("number-rows-spanned", 1))) > 1:
                blocks.append((range(rows.start, rows.start + height), columns, None))
    return by_tab


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
