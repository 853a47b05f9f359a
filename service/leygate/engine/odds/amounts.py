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


class Timing(dict[int, Any]):
    """Keeps the chance of every time."""

    def __add__(self, other: "Timing") -> "Timing":
        chances = Timing(self)
        for minutes, chance in other.items():
            add_to(chances, minutes, chance)
        return chances

    def __mul__(self, other: "Timing") -> "Timing":
        chances = Timing()
        for first, chance in self.items():
            for second, other_chance in other.items():
                both = chance * other_chance
                if type(both) is not float or both > _NEGLIGIBLE:
                    chances[first + second] = chances.get(first + second, 0) + both
        return chances

    def repeated(self) -> "Timing":
        """Repeats that take no time are a geometric series. The others are followed until they are negligible."""
        losing = Timing(self)
        total = turn = Timing({0: 1 / (1 - losing.pop(0, Fraction()))})
        losing *= turn
        while turn := turn * losing:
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
