"""The Astronavigation check."""

from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from leygate.plugin import Check, Log
from leygate.rulesets.void_gate.maps import Grade
from leygate.rulesets.void_gate.schema import VoidGateTrip

Level = Literal["critical", "success", "failure", "fumble"]

# Easiest first. A house rule gives the herculean share.
_SHARES: dict[Grade, Fraction | None] = {
    "veryEasy": Fraction(2),
    "easy": Fraction(3, 2),
    "standard": Fraction(1),
    "hard": Fraction(2, 3),
    "formidable": Fraction(1, 2),
    "herculean": None,
}


def level(roll: int, target: int) -> Level:
    if roll == 100 or (roll == 99 and target <= 100):
        return "fumble"
    if roll >= 96:
        return "failure"
    if roll <= ceil(target / 10):
        return "critical"
    return "success" if roll <= max(target, 5) else "failure"


def _surprise(roll: int, target: int) -> str | None:
    if (level(roll, target) in ("critical", "success")) == (roll <= target):
        return None
    return "Whatever the skill, 5 or less succeeds and 96 or more fails."


def at_least_hard(grade: Grade) -> Grade:
    return max(grade, "hard", key=list(_SHARES).index)


class Astronavigation(NamedTuple):
    skill: int
    grade: Grade
    share: Fraction

    def roll(self, log: Log) -> Level:
        parts = [("Astronavigation skill", self.skill)]
        if self.grade != "standard":
            grading = f"{'very easy' if self.grade == 'veryEasy' else self.grade} grade (× {self.share})"
            target = ceil(self.skill * self.share)
            parts.append((grading, target - self.skill))
            log.step("astronavigation", 0, f"Skill {self.skill} at {grading} makes {target}.")
        check = Check("Astronavigation check", "astronavigation", "1d100", 0, tuple(parts), level, aside=_surprise)
        return log.check(check)


def astronavigation(trip: VoidGateTrip, grade: Grade) -> Astronavigation | None:
    """None without a navigator."""
    if trip.navigator is None:
        return None
    share = _SHARES[grade] or Fraction(1, trip.house_rules.herculean_divisor)
    return Astronavigation(trip.navigator.skill, grade, share)
