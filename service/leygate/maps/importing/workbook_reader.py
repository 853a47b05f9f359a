"""A program: a workbook on standard input, and its tabs as JSON on standard output, or null if it is none.

It runs as a process of its own. Calamine holds a tab as one full grid and aborts when that does not fit in memory,
so a file of 5 KB with one cell in its last row would otherwise take the server down.
"""

import io
import json
import sys
from contextlib import suppress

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


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Not every system has this limit, and some are under a lower one already.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        tabs = _tabs(CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())))
    except CalamineError as error:
        if "limit" in str(error):
            raise
        tabs = None
    answer = json.dumps(tabs)
    if len(answer) > _MOST_CHARACTERS:
        sys.exit("Too much text.")
    sys.stdout.write(answer)


def _tabs(book: CalamineWorkbook) -> list[object]:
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
        except MergedCellsNotSupported:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
        cells += sheet.height * sheet.width
        if cells > _MOST_CELLS:
            sys.exit("Too many cells.")
        tabs.append((tab.name, True, _rows(sheet)))
    return tabs


def _rows(sheet: CalamineSheet) -> list[tuple[int, list[str]]]:
    top, left = sheet.start or (0, 0)
    grid = [[_text(cell) for cell in row] for row in sheet.to_python(preserve_errors=True)]
    # A cell merged down several rows speaks for each of them.
    with suppress(MergedCellsNotSupported):
        for (first, column), (last, _) in sheet.merged_cell_ranges:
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
