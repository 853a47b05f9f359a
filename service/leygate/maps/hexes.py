"""Hex geometry."""

from leygate.maps.models import Hex, HexLayout

Cell = tuple[int, int]


def axial(at: Hex, layout: HexLayout) -> Cell:
    col, row = at.col, at.row
    if layout == "oddQ":
        return col, row - col // 2
    if layout == "evenQ":
        return col, row - (col + 1) // 2
    if layout == "oddR":
        return col - row // 2, row
    return col - (row + 1) // 2, row


def distance(first: Cell, second: Cell) -> int:
    across, down = first[0] - second[0], first[1] - second[1]
    return (abs(across) + abs(down) + abs(across + down)) // 2
