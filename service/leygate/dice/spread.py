"""Distributions of minutes, as integer weights."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import accumulate
from math import gcd, lcm
from operator import mul

from leygate.budget import Budget
from leygate.remembering import remembered, remembered_property

# Each time of a sum is kept, so it is charged for its memory: so many steps, and one for each so many bits of weight.
_STEPS_A_TIME, _BITS_A_STEP = 12, 100
# Chances that are floats are kept as shares of this.
_GRAIN = 2**40
# An endless spread is shown as far as all but one voyage in so many.
_ALL_BUT_ONE_IN = 1_000_000


class Spread:
    """The chance of a time is its weight over `total`. Never changed once made.

    It is `endless` if it comes from a check that may repeat for ever, with time lost at each turn. Its last time is
    then only where the counting stopped.
    """

    def __init__(self, weights: dict[int, int], endless: bool = False) -> None:
        self.weights, self.endless = weights, endless
        self.total = sum(weights.values())
        self.least = min(weights)
        self.range = max(weights) - self.least
        self._hash = hash((self.total, self.least, self.range))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spread) and self.weights == other.weights

    def __hash__(self) -> int:
        return self._hash

    @staticmethod
    @lru_cache(maxsize=4096)
    def fixed(minutes: int) -> "Spread":
        return Spread({minutes: 1}) if minutes else NO_TIME

    @classmethod
    def of(cls, chances: Mapping[int, Fraction]) -> "Spread":
        """Chances that add up to less than 1 are scaled up: the spread among those cases alone."""
        return cls.mix((chance, cls.fixed(minutes)) for minutes, chance in chances.items())

    @classmethod
    def rounded(cls, chances: Mapping[int, float], endless: bool = False) -> "Spread":
        """Likewise, from floats. No time is lost, since the least is a fact of the rules however unlikely."""
        scale = _GRAIN / max(chances.values())
        return cls({minutes: round(chance * scale) or 1 for minutes, chance in chances.items()}, endless)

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
        common = gcd(*weights.values())
        return cls({minutes: weight // common for minutes, weight in weights.items()}, endless)

    @remembered_property
    def mean(self) -> float:
        return self.mean_after(0)

    def mean_after(self, minutes: int) -> float:
        """With so many added to each time. One division of whole numbers rounds only once."""
        return (self._moment + minutes * self.total) / self.total

    @remembered_property
    def cumulative(self) -> tuple[list[int], list[int]]:
        """The times in order, and the weight that is in by each. An endless spread's tail counts as its last time."""
        minutes = sorted(self.weights)
        in_by = list(accumulate(map(self.weights.__getitem__, minutes)))
        if self.endless:
            last = bisect_left(in_by, self.total - self.total // _ALL_BUT_ONE_IN)
            return minutes[: last + 1], [*in_by[:last], self.total]
        return minutes, in_by

    @remembered_property
    def from_zero(self) -> "Spread":
        """Less its least time."""
        return self.after(-self.least)

    def after(self, minutes: int) -> "Spread":
        """With so many added to each time."""
        if not minutes:
            return self
        if not self.range:
            return Spread.fixed(self.least + minutes)
        return Spread({each + minutes: weight for each, weight in self.weights.items()}, self.endless)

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
        steps_a_time = _STEPS_A_TIME + (self.total.bit_length() + other.total.bit_length()) // _BITS_A_STEP
        for first, weight in short.weights.items():
            before = len(weights)
            for second, other_weight in pairs:
                minutes = first + second
                weights[minutes] = get(minutes, 0) + weight * other_weight
            budget.odds((len(weights) - before) * steps_a_time)
        return Spread(weights, self.endless or other.endless)

    @remembered_property
    def _moment(self) -> int:
        return sum(map(mul, self.weights, self.weights.values()))

    def _charge(self, other: "Spread", budget: Budget) -> None:
        # Weights grow with every leg, and long integers are slower to multiply.
        words = (self.total.bit_length() // 30 + 1) * (other.total.bit_length() // 30 + 1)
        budget.odds(len(self.weights) * len(other.weights) * (128 + words) // 128)


NO_TIME = Spread({0: 1})


class Sums:
    """Adds up independent times for one request. Routes have much in common, so it keeps each partial sum."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def split(self, spreads: Iterable[Spread]) -> tuple[int, Spread]:
        """The sum, as its least minutes and the spread of what the dice add to those."""
        fixed, rolled = 0, []
        for spread in spreads:
            fixed += spread.least
            if spread.range:
                rolled.append(spread.from_zero)
        if len(rolled) < 2:
            return fixed, rolled[0] if rolled else NO_TIME
        # Like times are added up first, as routes share those sums.
        alike = [reduce(self._plus, [spread] * number) for spread, number in Counter(rolled).items()]
        *others, largest = sorted(alike, key=lambda spread: len(spread.weights))
        # Two large sums are slow to add. Narrow ones keep the running sum small for longest.
        return fixed, reduce(self._plus, sorted(others, key=lambda spread: spread.range), largest)

    def total(self, spreads: Iterable[Spread]) -> Spread:
        fixed, rolled = self.split(spreads)
        return rolled.after(fixed)

    @remembered
    def later(self, first: Spread, second: Spread) -> Spread:
        return first.later(second, self.budget)

    @remembered
    def _plus(self, first: Spread, second: Spread) -> Spread:
        return first.plus(second, self.budget)
