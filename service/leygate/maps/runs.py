"""Where a ship may stop on a run of several jumps from one hex to another."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from leygate.maps.hexes import axial, cell_of, distance, offset, ring_steps, serial
from leygate.maps.models import Hex, HexLayout
from leygate.remembering import remembered


class Runs:
    """No run stops in a `barred` hex. One that sets out in the rectangle which `holds` some hexes keeps to that."""

    def __init__(self, layout: HexLayout, holds: Sequence[Hex], barred: Iterable[Hex]) -> None:
        self._layout = layout
        self._barred = {serial(axial(at, layout)) for at in barred}
        columns = [at.col for at in holds]
        rows = [at.row for at in holds]
        self._columns = range(min(columns), max(columns) + 1)
        self._rows = range(min(rows), max(rows) + 1)

    def stops(self, start: Hex, jumps: tuple[int, ...], end: Hex, known: dict[Any, Any]) -> Any:
        """The hexes between jumps of these lengths, or None. Runs from one start share what is `known` of them."""
        first = serial(axial(start, self._layout))
        return self._stops(first, self._holds(start), jumps, serial(axial(end, self._layout)) - first, known)

    def _stops(self, first: int, keeps_in: bool, jumps: tuple[int, ...], end: int, known: dict[Any, Any]) -> Any:
        """From the end backward. Cells are counted from the first."""
        *earlier, last = jumps
        for cell in _a_jump_before(end, last, sum(earlier)):
            if not earlier:
                return []
            if (key := (jumps[:-1], cell)) not in known:
                at = self._free_hex(first + cell, keeps_in)
                stops = at and self._stops(first, keeps_in, *key, known)
                known[key] = None if stops is None else [*stops, at]
            if known[key]:
                return known[key]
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
