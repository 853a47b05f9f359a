"""Hex geometry."""

from collections.abc import Sequence
from itertools import pairwise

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


def hex_distance(first: Hex, second: Hex, layout: HexLayout) -> int:
    return hop_lengths([axial(first, layout), axial(second, layout)])[0]


def hop_lengths(cells: Sequence[Cell]) -> list[int]:
    """The distance from each axial cell to the next."""
    return [(abs(q1 - q2) + abs(r1 - r2) + abs(q1 - q2 + r1 - r2)) // 2 for (q1, r1), (q2, r2) in pairwise(cells)]
