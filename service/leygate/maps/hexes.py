"""Hex geometry."""

from functools import lru_cache
from itertools import product

from leygate.maps.models import MAX_COORDINATE, Hex, HexLayout

Cell = tuple[int, int]
DIRECTIONS: tuple[Cell, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
"""Clockwise from straight up, or from up and to the left where hexes lie in rows."""
SECTOR_COLUMNS, SECTOR_ROWS = 32, 40
SUBSECTOR_COLUMNS, SUBSECTOR_ROWS = 8, 10


def axial(at: Hex, layout: HexLayout) -> Cell:
    is_even = layout.startswith("even")
    if layout.endswith("Q"):
        return at.col, at.row - (at.col + is_even) // 2
    return at.col - (at.row + is_even) // 2, at.row


def offset(cell: Cell, layout: HexLayout) -> Hex:
    """The inverse of `axial`. A cell past the limit of the coordinates gives the hex at that limit."""
    col, row = cell
    is_even = layout.startswith("even")
    if layout.endswith("Q"):
        row += (col + is_even) // 2
    else:
        col += (row + is_even) // 2
    return Hex(col=max(-MAX_COORDINATE, min(col, MAX_COORDINATE)), row=max(-MAX_COORDINATE, min(row, MAX_COORDINATE)))


def distance(first: Cell, second: Cell) -> int:
    across, down = first[0] - second[0], first[1] - second[1]
    return (abs(across) + abs(down) + abs(across + down)) // 2


def sector_of(col: int, row: int) -> tuple[int, int]:
    """Traveller's sectors count from the one that holds the hexes 0101 to 3240."""
    return (col - 1) // SECTOR_COLUMNS, (row - 1) // SECTOR_ROWS


def hex_label(col: int, row: int, by_sector: bool) -> str:
    if by_sector:
        col, row = (col - 1) % SECTOR_COLUMNS + 1, (row - 1) % SECTOR_ROWS + 1
    return f"{col:02}{row:02}" if 0 <= col < 100 and 0 <= row < 100 else f"{col},{row}"


def serial(cell: Cell) -> int:
    """One number for a cell, such that a step in any direction adds the same amount everywhere."""
    return (cell[0] << 24) + cell[1]


def cell_of(number: int) -> Cell:
    """The inverse of `serial`."""
    column = round(number / (1 << 24))
    return column, number - (column << 24)


@lru_cache(maxsize=32)
def ring_steps(hexes: int) -> list[list[int]]:
    """For each distance up to so many hexes, what leads from a cell's serial to those of the cells that far off."""
    rings: list[list[int]] = [[] for _ in range(hexes + 1)]
    for across, down in product(range(-hexes, hexes + 1), repeat=2):
        if (apart := distance((0, 0), (across, down))) <= hexes:
            rings[apart].append(serial((across, down)))
    return rings
