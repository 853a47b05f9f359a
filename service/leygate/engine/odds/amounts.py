"""Two ways to keep the books of a count. In both, `+` joins cases, and `*` follows one with another."""

from dataclasses import dataclass
from typing import Any, Protocol, Self

# A run of repeats is followed until it is this unlikely.
_NEGLIGIBLE = 1e-11


class Amount(Protocol):
    @classmethod
    def of(cls, chance: Any, minutes: int) -> Self:
        """One case. The chance is a fraction for exact books, or a float for quick ones."""

    def __add__(self, other: Self) -> Self: ...

    def __mul__(self, other: Self) -> Self: ...

    def repeated(self) -> Self:
        """1 + this + this * this + ...: any number of turns that lead back to themselves."""


@dataclass(slots=True)
class Share:
    """Keeps a chance and a mean time, which is all that the search and a journey's equations need."""

    chance: Any
    moment: Any
    """The sum of each time multiplied by its chance."""

    @classmethod
    def of(cls, chance: Any, minutes: int) -> "Share":
        return Share(chance, chance * minutes)

    @property
    def mean(self) -> float:
        return float(self.moment / self.chance)

    def __add__(self, other: "Share") -> "Share":
        return Share(self.chance + other.chance, self.moment + other.moment)

    def __mul__(self, other: "Share") -> "Share":
        return Share(self.chance * other.chance, self.moment * other.chance + self.chance * other.moment)

    def repeated(self) -> "Share":
        series = 1 / (1 - self.chance)
        return Share(series, self.moment * series * series)


@dataclass(slots=True)
class Timing:
    """Keeps the chance of every time."""

    chances: dict[int, Any]

    @classmethod
    def of(cls, chance: Any, minutes: int) -> "Timing":
        return Timing({minutes: chance})

    def __add__(self, other: "Timing") -> "Timing":
        chances = dict(self.chances)
        for minutes, chance in other.chances.items():
            chances[minutes] = chances.get(minutes, 0) + chance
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
