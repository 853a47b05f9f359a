"""Two ways to keep the books of a count. In both, `+` joins cases, and `*` follows one with another."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

# A run of repeats is followed until it is this unlikely.
_NEGLIGIBLE = 1e-11


@dataclass(slots=True)
class Share:
    """Keeps a chance and a mean time, which is all that a search needs."""

    chance: Any
    moment: Any
    """The sum of each time multiplied by its chance."""

    def __add__(self, other: "Share") -> "Share":
        return Share(self.chance + other.chance, self.moment + other.moment)

    def __mul__(self, other: "Share") -> "Share":
        return Share(self.chance * other.chance, self.moment * other.chance + self.chance * other.moment)

    def repeated(self) -> "Share":
        """1 + this + this * this + ...: any number of turns that lead back to themselves."""
        series = 1 / (1 - self.chance)
        return Share(series, self.moment * series * series)


@dataclass(slots=True)
class Timing:
    """Keeps the chance of every time."""

    chances: dict[int, Any]

    def __add__(self, other: "Timing") -> "Timing":
        chances = dict(self.chances)
        for minutes, chance in other.chances.items():
            add_to(chances, minutes, chance)
        return Timing(chances)

    def __mul__(self, other: "Timing") -> "Timing":
        chances: dict[int, Any] = {}
        for first, chance in self.chances.items():
            for second, other_chance in other.chances.items():
                both = chance * other_chance
                if type(both) is not float or both > _NEGLIGIBLE:
                    chances[first + second] = chances.get(first + second, 0) + both
        return Timing(chances)

    def repeated(self) -> "Timing":
        """Repeats that take no time are a geometric series. The others are followed until they are negligible."""
        at_once = Timing({0: 1 / (1 - self.chances[0]) if 0 in self.chances else 1})
        losing = Timing({minutes: chance for minutes, chance in self.chances.items() if minutes}) * at_once
        total = turn = at_once
        while (turn := turn * losing).chances:
            total += turn
        return total


Books = Callable[[Fraction, int], Any]
"""Makes the amount for one case, from its chance and its minutes. Exact books keep fractions, and quick ones floats."""


def exact_chance(chance: Fraction, minutes: int) -> Share:
    return Share(chance, 0)


def quick_share(chance: Fraction, minutes: int) -> Share:
    return Share(float(chance), float(chance) * minutes)


def exact_timing(chance: Fraction, minutes: int) -> Timing:
    return Timing({minutes: chance})


def quick_timing(chance: Fraction, minutes: int) -> Timing:
    return Timing({minutes: float(chance)})


def add_to(amounts: dict[Any, Any], key: Any, amount: Any) -> None:
    amounts[key] = amounts[key] + amount if key in amounts else amount
