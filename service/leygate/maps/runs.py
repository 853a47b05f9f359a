"""Where a ship may get to by several jumps in a row, and where it stops on the way.

A set of hexes is one number here, with a bit for each cell of a square around the start, column by column. So a few
shifts take a step from all of them at once.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product

from leygate.maps.hexes import axial, cell_of, offset, serial
from leygate.maps.models import Hex, HexLayout
from leygate.remembering import remembered

Run = tuple[int, ...]
"""The length of each of its jumps."""


class Runs:
    """Those of `most` hexes in all, and of the `longest` in one jump, that stop at no `barred` end on the way.

    A run that sets out in the rectangle which holds the `ends` and some `others` keeps to that.
    """

    def __init__(
        self,
        layout: HexLayout,
        longest: int,
        most: int,
        ends: Mapping[str, Hex],
        barred: Container[str],
        others: Sequence[Hex],
    ) -> None:
        self._layout = layout
        self._longest = longest
        self._most = most
        self._side = 2 * most + 1
        span = range(-most, most + 1)
        self._steps = list(map(serial, product(span, span)))
        """For each bit, what leads from the start's cell to its own."""
        self._ends: dict[int, list[str]] = defaultdict(list)
        for end, at in ends.items():
            self._ends[self._cell(at)].append(end)
        self._barred = {self._cell(at) for end, at in ends.items() if end in barred}
        columns, rows = zip(*[(at.col, at.row) for at in (*ends.values(), *others)], strict=True)
        self._columns = range(min(columns), max(columns) + 1)
        self._rows = range(min(rows), max(rows) + 1)
        self._is_free = [cache(partial(self._may_stop, keeps_in)) for keeps_in in (False, True)]

    def ends(self, start: Hex) -> dict[Run, list[str]]:
        """Of each run of several jumps. An end has its shortest run, and any longer one with fewer jumps."""
        first = self._cell(start)
        with_ends = self._around(first, self._ends.__contains__)
        found = {}
        for run, hexes in self._flood(start)[0].items():
            if run[1:]:
                found[run] = [end for bit in _bits(hexes & with_ends) for end in self._ends[first + self._steps[bit]]]
        return found

    def stops(self, start: Hex, run: Run, end: Hex) -> list[Hex]:
        """They are chosen from the end backward."""
        first = self._cell(start)
        reached, free = self._flood(start)
        bit = self._steps.index(self._cell(end) - first)
        found = []
        for jumps in reversed(range(1, len(run))):
            hexes = 1 << bit
            for _ in range(run[jumps]):
                hexes = self._a_step_wider(hexes)
            bit = next(_bits(hexes & reached[run[:jumps]] & free))
            found.append(offset(cell_of(first + self._steps[bit]), self._layout))
        return found[::-1]

    @remembered
    def _flood(self, start: Hex) -> tuple[dict[Run, int], int]:
        """For each run, the hexes that no other gets to in as few jumps and hexes; and those where a ship may stop."""
        free = self._around(self._cell(start), self._is_free[self._holds(start)])
        centre = 1 << len(self._steps) // 2
        within = [centre] * (self._most + 1)
        reached = {}
        going_on: dict[Run, int] = {(): centre}
        while going_on:
            further = {}
            for run, hexes in going_on.items():
                for length in range(1, min(self._longest, self._most - sum(run)) + 1):
                    further[*run, length] = hexes = self._a_step_wider(hexes)
            going_on = {}
            # Of runs that are as long, the one with its long jumps first is taken.
            for run in sorted(sorted(further, reverse=True), key=sum):
                if new := further[run] & ~within[sum(run)]:
                    within[sum(run) :] = [hexes | new for hexes in within[sum(run) :]]
                    reached[run] = new
                    going_on[run] = new & free
        return reached, free

    def _a_step_wider(self, hexes: int) -> int:
        """Three directions that add up to nothing: any one or two of them make each of the six."""
        hexes |= hexes << 1
        hexes |= hexes << self._side - 1
        return hexes | hexes >> self._side

    def _may_stop(self, keeps_in: bool, cell: int) -> bool:
        at = offset(cell_of(cell), self._layout)
        # Past the limit on coordinates, that is another hex.
        return cell not in self._barred and self._cell(at) == cell and (self._holds(at) or not keeps_in)

    def _holds(self, at: Hex) -> bool:
        return at.col in self._columns and at.row in self._rows

    def _around(self, first: int, is_in: Callable[[int], bool]) -> int:
        """The set of those cells of a square that pass a test."""
        side = self._side
        hexes = 0
        for top in self._steps[-side::-side]:
            strip, into = divmod(first + top, side)
            hexes = hexes << side | (self._strip(strip, is_in) >> into) % (1 << side)
        return hexes

    @remembered
    def _strip(self, number: int, is_in: Callable[[int], bool]) -> int:
        """It is twice as long as a square's side, so that each column of any square lies within one."""
        return sum([is_in(number * self._side + bit) << bit for bit in range(2 * self._side)])

    def _cell(self, at: Hex) -> int:
        return serial(axial(at, self._layout))


def _bits(hexes: int) -> Iterator[int]:
    while hexes:
        yield (bit := hexes.bit_length() - 1)
        hexes ^= 1 << bit
