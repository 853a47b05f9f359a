"""A program: a workbook on standard input, and its tabs as JSON on standard output, or null if it is none.

It runs as a process of its own. Calamine holds a tab as one full grid and aborts when that does not fit in memory,
so a file of 5 KB with one cell in its last row would otherwise take the server down.
"""

import io
import json
import sys
import zipfile
from contextlib import suppress
from xml.etree.ElementTree import ParseError, iterparse

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_MEMORY_BYTES = 256 * 1024 * 1024
_MOST_CHARACTERS = 8 * 1024 * 1024
_MOST_CELLS = 1_000_000
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell, and of its last."""


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Not every system has this limit, and some are under a lower one already.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        tabs = _tabs(sys.stdin.buffer.read())
    except (CalamineError, ParseError) as error:
        if "limit" in str(error):
            raise
        tabs = None
    answer = json.dumps(tabs)
    if len(answer) > _MOST_CHARACTERS:
        sys.exit("Too much text.")
    sys.stdout.write(answer)


def _tabs(data: bytes) -> list[object]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    ods_merges = None
    tabs: list[object] = []
    cells = 0
    for tab in book.sheets_metadata:
        if tab.typ != SheetTypeEnum.WorkSheet:
            continue
        if tab.visible != SheetVisibleEnum.Visible:
            tabs.append((tab.name, False, []))
            continue
        try:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=True)
            merges = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            ods_merges = ods_merges or _ods_merges(data)
            merges = ods_merges[tab.name]
        cells += sheet.height * sheet.width
        if cells > _MOST_CELLS:
            sys.exit("Too many cells.")
        tabs.append((tab.name, True, _rows(sheet, merges)))
    return tabs


def _ods_merges(data: bytes) -> dict[str, list[Merge]]:
    """By tab. Calamine does not give them, and without them a merged Hidden cell would hide only its first row."""
    by_tab: dict[str, list[Merge]] = {}
    merges: list[Merge] = []
    row = column = 0
    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    for _, element in iterparse(io.BytesIO(content)):
        tag = element.tag.removeprefix(_ODS)
        if tag in ("table-cell", "covered-table-cell"):
            height = int(element.get(_ODS + "number-rows-spanned", 1))
            if height > 1:
                merges.append(((row, column), (row + height - 1, column)))
            column += int(element.get(_ODS + "number-columns-repeated", 1))
        elif tag == "table-row":
            row, column = row + int(element.get(_ODS + "number-rows-repeated", 1)), 0
        elif tag == "table":
            by_tab[element.get(_ODS + "name", "")] = merges
            merges, row = [], 0
        element.clear()
    return by_tab


def _rows(sheet: CalamineSheet, merges: list[Merge]) -> list[tuple[int, list[str]]]:
    top, left = sheet.start or (0, 0)
    grid = [[_text(cell) for cell in row] for row in sheet.to_python(preserve_errors=True)]
    # A cell merged down several rows speaks for each of them.
    for (first, column), (last, _) in merges:
        if first >= top and 0 <= column - left < sheet.width:
            for row in grid[first - top + 1 : last - top + 1]:
                row[column - left] = grid[first - top][column - left]
    return [(number, row) for number, row in enumerate(grid, top + 1) if any(row)]


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell)


if __name__ == "__main__":
    main()
