"""The opposed check that locks and pursuits share."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self

from leygate.plugin import Log, Model, Part, Roller, outcomes


class SideRoll(Model):
    """One side of an opposed check."""

    side: str
    """Also the id of its roll."""
    dice: str
    bonus: int
    parts: list[Part]
    """They add up to the bonus."""
    total: int | None = None
    """The dice and the bonus. Null if this side has not rolled."""


class Side(NamedTuple):
    name: str
    dice: str
    bonus: int


def side_roll(name: str, roller: Roller, *situation: tuple[str, int]) -> SideRoll:
    items = (
        ("skill", roller.skill),
        ("attribute", roller.attribute),
        ("modifier", roller.modifier),
        *situation,
    )
    parts = [Part(label=label, value=value) for label, value in items if value]
    return SideRoll(side=name, dice=roller.pool, bonus=sum([part.value for part in parts]), parts=parts)


class Contest(NamedTuple):
    rule: str
    first: Side
    second: Side
    first_wins_ties: bool

    @classmethod
    def between(cls, rule: str, first: SideRoll, second: SideRoll, first_wins_ties: bool) -> Self:
        one, other = (Side(each.side, each.dice, each.bonus) for each in (first, second))
        return cls(rule, one, other, first_wins_ties)

    def throw(self, log: Log) -> tuple[bool, int, int]:
        """Whether the first side wins, and the two totals."""
        first, second = (
            log.roll(side.name, side.dice, f"the {side.name}'s check", side.bonus) for side in (self.first, self.second)
        )
        wins = first > second or (first == second and self.first_wins_ties)
        winner = self.first if wins else self.second
        totals = f"The {self.first.name} makes {_sum(first, self.first)}"
        totals += f" and the {self.second.name} {_sum(second, self.second)}"
        log.step(self.rule, 0, f"{totals}: the {winner.name} wins{' the tie' if first == second else ''}.")
        return wins, first, second


def _sum(total: int, side: Side) -> str:
    return f"{total} (dice {total - side.bonus}, bonus {side.bonus:+})" if side.bonus else str(total)


@lru_cache(maxsize=256)
def chance_first_wins(contest: Contest) -> Fraction:
    return outcomes(lambda log: contest.throw(log)[0]).get(True, Fraction())
