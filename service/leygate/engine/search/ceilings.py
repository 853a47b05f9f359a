"""The shared checks of one request, by number, and ceilings on how hard a route's may be."""

from functools import lru_cache

from leygate.engine.odds.counts import cover_odds
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.engine.search.tolls import ANY_CHECK, Toll, chance_of, hazard_of


class Checks:
    """Number 0 is no check. A *ceiling* is the number of the hardest check that a sweep admits."""

    def __init__(self) -> None:
        self._checks: list[SharedCheck | None] = [None]
        self._numbers: dict[SharedCheck | None, int] = {None: 0}
        self._joined: dict[tuple[int, int], int] = {}
        self._covers: dict[tuple[int, int], bool] = {}
        self._tolls = {0: Toll()}
        self._sample: Move | None = None
        self._on_the_map = {0}
        self._ceilings: list[int] = []

    def number(self, move: Move) -> int:
        if move.check is None:
            return 0
        self._sample = self._sample or move
        return self._number(move.check)

    def check(self, number: int) -> SharedCheck:
        check = self._checks[number]
        assert check
        return check

    def difficulty(self, number: int) -> int:
        return _difficulty(self._checks[number])

    def arrival(self, number: int) -> float:
        return chance_of(self.toll(number).risk)

    def meet(self, number: int) -> None:
        """Note a check that any route may meet. Others belong to one ship's first legs, and no ceiling bars them."""
        if number not in self._on_the_map:
            self._on_the_map.add(number)
            self._ceilings = []

    def joined(self, first: int, later: int) -> int:
        if not first or not later or first == later:
            return first or later
        if (first, later) not in self._joined:
            self._joined[first, later] = self._number(_joined(self._checks[first], self._checks[later]))
        return self._joined[first, later]

    def covers(self, harder: int, check: int) -> bool:
        """Whether a route under the one check is none the worse for meeting the other."""
        if not check or not harder:
            return not check
        if (harder, check) not in self._covers:
            self._covers[harder, check] = self.difficulty(self.joined(harder, check)) == self.difficulty(harder)
        return self._covers[harder, check]

    def admits(self, ceiling: int, check: int) -> bool:
        return ceiling == ANY_CHECK or check not in self._on_the_map or self.covers(ceiling, check)

    def toll(self, number: int) -> Toll:
        """The risk and the hazard of a stretch under a check."""
        if number not in self._tolls:
            odds = cover_odds(self._checks[number], self._sample)
            self._tolls[number] = Toll(risk=hazard_of(float(odds.arrival)), hazard=hazard_of(float(odds.safe_arrival)))
        return self._tolls[number]

    def ceilings(self) -> list[int]:
        """One for each check that a route could add up to, widest first. Of equally safe ones, only the wider."""
        if not self._ceilings:
            checks, found, waiting = sorted(self._on_the_map), {}, [0]
            for ceiling in waiting:
                admitted = frozenset([check for check in checks if self.covers(ceiling, check)])
                if admitted not in found:
                    found[admitted] = ceiling
                    waiting += [self.joined(ceiling, check) for check in checks]
            kept: dict[frozenset[int], int] = {}
            for admitted, ceiling in sorted(found.items(), key=lambda each: -len(each[0])):
                hazard = self.toll(ceiling).hazard
                if not any(admitted <= wider and hazard == self.toll(kept[wider]).hazard for wider in kept):
                    kept[admitted] = ceiling
            self._ceilings = list(kept.values())
        return self._ceilings

    def _number(self, check: SharedCheck) -> int:
        number = self._numbers.setdefault(check, len(self._checks))
        if number == len(self._checks):
            self._checks.append(check)
        return number


@lru_cache(maxsize=1024)
def _joined(first: SharedCheck, later: SharedCheck) -> SharedCheck:
    return first.joined(later)


@lru_cache(maxsize=1024)
def _difficulty(check: SharedCheck) -> int:
    return check.difficulty
