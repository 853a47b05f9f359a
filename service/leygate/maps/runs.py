"""Where a ship may stop on a run of several jumps from one hex to another."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from leygate.maps.hexes import axial, cell_of, distance, offset, ring_steps, serial
from leygate.maps.models import Hex, HexLayout
from leygate.remembering import remembered


class Runs:
    """No run stops in a `barred` hex. One that sets out in the rectangle which `holds` some hexes keeps to that."""

    def __init__(self, layout: HexLayout, longest: int, holds: Sequence[Hex], barred: Iterable[Hex]) -> None:
        self._layout = layout
        self._longest = longest
        self._barred = {serial(axial(at, layout)) for at in barred}
        columns = [at.col for at in holds]
        rows = [at.row for at in holds]
        self._columns = range(min(columns), max(columns) + 1)
        self._rows = range(min(rows), max(rows) + 1)

    def between(self, start: Hex, end: Hex, jumps: int, hexes: int, known: dict[Any, Any]) -> Any:
        """A run of so many jumps and hexes in all, or None: each jump's length, and the hex that it begins in.

        If it can, it has the longest jumps first. Runs from one start share what is `known` of them.
        """
        first = serial(axial(start, self._layout))
        return self._run(first, self._holds(start), known, serial(axial(end, self._layout)) - first, jumps, hexes)

    def _run(self, first: int, keeps_in: bool, known: dict[Any, Any], end: int, jumps: int, hexes: int) -> Any:
        """From the end backward. Cells are counted from the first."""
        for last in range(max(1, hexes - (jumps - 1) * self._longest), min(self._longest, hexes - jumps + 1) + 1):
            for cell in _a_jump_before(end, last, hexes - last):
                if jumps == 1:
                    return [(last, None)]
                if at := self._free_hex(first + cell, keeps_in):
                    if (rest := (cell, jumps - 1, hexes - last)) not in known:
                        known[rest] = self._run(first, keeps_in, known, *rest)
                    if known[rest]:
                        return [*known[rest], (last, at)]
        return None

    @remembered
    def _free_hex(self, cell: int, keeps_in: bool) -> Hex | None:
        at = offset(cell_of(cell), self._layout)
        # Past the limit on coordinates, that is another hex.
        is_barred = cell in self._barred or serial(axial(at, self._layout)) != cell
        return None if is_barred or (keeps_in and not self._holds(at)) else at

    def _holds(self, at: Hex) -> bool:
        return at.col in self._columns and at.row in self._rows


@lru_cache(maxsize=8192)
def _a_jump_before(end: int, jump: int, most: int) -> list[int]:
    """The cells that lie a jump from an end, and so far at most from the first."""
    return [end + step for step in ring_steps(jump)[jump] if distance(cell_of(end + step), (0, 0)) <= most]
