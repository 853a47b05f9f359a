"""Distributions of minutes, as integer weights."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from math import gcd, lcm
from operator import mul

from leygate.budget import Budget

# A distinct time costs memory as well as steps.
_STEPS_PER_TIME = 24
# An endless spread keeps its weights as shares of this, and drops the times whose share rounds to nothing.
_GRAIN = 2**24
# It is shown as far as all but one voyage in so many.
_ALL_BUT_ONE_IN = 1_000_000


class Spread:
    """The chance of a time is its weight over `total`. Never changed once made.

    It is exact, unless it is `endless`: a check that may repeat for ever, with time lost at each turn, has no last
    time. Such a spread, and any that is made from it, is rounded at each step to about one part in 10**7.
    """

    def __init__(self, weights: dict[int, int], endless: bool = False, grain: int = _GRAIN) -> None:
        self.weights = _rounded(weights, grain) if endless else weights
        self.total = sum(self.weights.values())
        self.endless = endless

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spread) and self.weights == other.weights

    def __hash__(self) -> int:
        return hash(self.total)

    @staticmethod
    @lru_cache(maxsize=1024)
    def fixed(minutes: int) -> "Spread":
        return Spread({minutes: 1})

    @classmethod
    def of(cls, chances: Mapping[int, Fraction]) -> "Spread":
        """Chances that add up to less than 1 are scaled up: the spread among those cases alone."""
        return cls.mix((chance, cls.fixed(minutes)) for minutes, chance in chances.items())

    @classmethod
    def mix(cls, cases: Iterable[tuple[Fraction, "Spread"]]) -> "Spread":
        """One of several spreads, each with its chance."""
        parts = [(chance.numerator, chance.denominator * each.total, each) for chance, each in cases if chance]
        if len(parts) == 1:
            return parts[0][2]
        scale = lcm(*[out_of for _, out_of, _ in parts])
        weights: dict[int, int] = {}
        endless = False
        for share, out_of, spread in parts:
            factor = share * scale // out_of
            endless = endless or spread.endless
            for minutes, weight in spread.weights.items():
                weights[minutes] = weights.get(minutes, 0) + weight * factor
        common = 1 if endless else gcd(*weights.values())
        return cls({minutes: weight // common for minutes, weight in weights.items()}, endless)

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.weights, self.weights.values())), self.total)

    @cached_property
    def rough_mean(self) -> float:
        return float(self.mean)

    @cached_property
    def range(self) -> int:
        return max(self.weights) - min(self.weights)

    @cached_property
    def cumulative(self) -> tuple[list[int], list[int]]:
        """The times in order, and the weight that is in by each. An endless spread's tail counts as its last time."""
        minutes = sorted(self.weights)
        in_by = list(accumulate(map(self.weights.__getitem__, minutes)))
        if self.endless:
            last = bisect_left(in_by, self.total - self.total // _ALL_BUT_ONE_IN)
            return minutes[: last + 1], [*in_by[:last], self.total]
        return minutes, in_by

    def thinned(self, chance: float) -> "Spread":
        """For a case with this chance: an endless spread needs no finer grain than the whole has."""
        if not self.endless or chance > 0.25:
            return self
        return Spread(self.weights, endless=True, grain=1 + int(4 * _GRAIN * chance))

    def later(self, other: "Spread", budget: Budget) -> "Spread":
        """The longer of two independent times."""
        self._charge(other, budget)
        weights: dict[int, int] = {}
        for first, weight in self.weights.items():
            for second, other_weight in other.weights.items():
                minutes = max(first, second)
                weights[minutes] = weights.get(minutes, 0) + weight * other_weight
        return Spread(weights, self.endless or other.endless)

    def plus(self, other: "Spread", budget: Budget) -> "Spread":
        """The sum of two independent times."""
        self._charge(other, budget)
        short, long = (self, other) if len(self.weights) < len(other.weights) else (other, self)
        weights: dict[int, int] = {}
        get, pairs = weights.get, long.weights.items()
        for first, weight in short.weights.items():
            before = len(weights)
            for second, other_weight in pairs:
                minutes = first + second
                weights[minutes] = get(minutes, 0) + weight * other_weight
            budget.odds(max(0, len(weights) - max(before, len(pairs))) * _STEPS_PER_TIME)
        return Spread(weights, self.endless or other.endless)

    def repeated(self, chance: Fraction, budget: Budget) -> "Spread":
        """The time lost when this one is spent again and again, each turn coming with the chance."""
        if max(self.weights) == 0:
            return self
        top, bottom = chance.numerator, chance.denominator * self.total
        weights: dict[int, int] = {}
        turn = {0: _GRAIN * 1024}
        while turn:
            budget.odds(len(turn) * len(self.weights))
            following: dict[int, int] = {}
            for minutes, weight in turn.items():
                weights[minutes] = weights.get(minutes, 0) + weight
                for lost, share in self.weights.items():
                    following[minutes + lost] = following.get(minutes + lost, 0) + weight * share * top
            turn = {minutes: weight // bottom for minutes, weight in following.items() if weight >= bottom}
        return Spread(weights, endless=True)

    def _charge(self, other: "Spread", budget: Budget) -> None:
        # Weights grow with every leg, and long integers are slower to multiply.
        words = (self.total.bit_length() // 30 + 1) * (other.total.bit_length() // 30 + 1)
        budget.odds(len(self.weights) * len(other.weights) * (24 + words) // 24)


NO_TIME = Spread.fixed(0)


def total_of(spreads: Iterable[Spread], budget: Budget) -> Spread:
    """The sum of independent times."""
    fixed, rolled = 0, []
    for spread in spreads:
        if len(spread.weights) == 1:
            fixed += next(iter(spread.weights))
        else:
            rolled.append(spread)
    if not rolled:
        return Spread.fixed(fixed)
    total = rolled[0]
    if fixed:
        total = Spread({minutes + fixed: weight for minutes, weight in total.weights.items()}, total.endless)
    for spread in rolled[1:]:
        total = total.plus(spread, budget)
    return total


def _rounded(weights: dict[int, int], grain: int) -> dict[int, int]:
    """Rounds the running total, not each weight, so that the errors of many thin times do not add up."""
    total, so_far, given = sum(weights.values()), 0, 0
    # The least time is a fact of the rules, however unlikely.
    rounded = {min(weights): 1}
    for minutes in sorted(weights):
        so_far += weights[minutes]
        due = (2 * so_far * grain + total) // (2 * total)
        if due > given:
            rounded[minutes], given = due - given, due
    return rounded
