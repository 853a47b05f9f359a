"""Hex distance by walking from neighbour to neighbour, with no cube coordinates."""

from functools import cache

LAYOUTS = ["oddQ", "evenQ", "oddR", "evenR"]


def _neighbours(layout, col, row):
    # A row layout is the column layout with its axes swapped.
    if layout.endswith("R"):
        return [(c, r) for r, c in _neighbours(layout[:-1] + "Q", row, col)]
    sits_lower = (col % 2 == 1) == (layout == "oddQ")
    beside = (row, row + 1) if sits_lower else (row - 1, row)
    return [(col, row - 1), (col, row + 1), *((c, r) for c in (col - 1, col + 1) for r in beside)]


@cache
def _within(layout, start, steps):
    """The distance of each hex that is at most so many steps away."""
    found, ring = {start: 0}, {start}
    for step in range(1, steps + 1):
        ring = {near for here in ring for near in _neighbours(layout, *here)} - found.keys()
        found |= dict.fromkeys(ring, step)
    return found


def distance(layout, start, end):
    # The grid repeats every two columns and rows, so a few walks serve every start.
    shifts = [each - each % 2 for each in start]
    start, end = (tuple(each - shift for each, shift in zip(at, shifts, strict=True)) for at in (start, end))
    steps = 8
    while end not in _within(layout, start, steps):
        steps *= 2
    return _within(layout, start, steps)[end]
