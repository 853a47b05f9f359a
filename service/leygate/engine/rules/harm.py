"""The odds of harm to a ship's systems. `Log.harm_one` and `Log.disable_half` roll the same harms."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from leygate.engine.wire.trips import BROKEN, Ship, SystemState


class Condition(NamedTuple):
    """All that the odds need to know of a ship's systems: how many of each kind a mishap may still pick."""

    essential: int
    others: int
    crippled: bool = False


HARDY = Condition(0, 0)
"""No harm can strike an essential system, so the number of the others does not matter."""
CRIPPLED = Condition(0, 0, crippled=True)

Aftermath = tuple[bool, Condition]
"""Whether harm struck an essential system, and the condition that it left."""


def condition_of(ship: Ship) -> Condition:
    """A crippled ship has its figures as if its essential systems were mended."""
    essential = others = 0
    for system in ship.systems:
        if not ship.is_essential(system):
            others += system.state in ship.HARMABLE
        elif system.state in ship.HARMABLE or system.state in BROKEN:
            essential += 1
    return _condition(essential, others)


def _condition(essential: int, others: int) -> Condition:
    return Condition(essential, others) if essential else HARDY


@dataclass(frozen=True)
class HarmOne:
    """One working system, each as likely as the next."""

    state: SystemState

    def chances(self, condition: Condition) -> dict[Aftermath, Fraction]:
        essential, others, _ = condition
        if not essential:
            return {(False, condition): Fraction(1)}
        struck = CRIPPLED if self.state in BROKEN else _condition(essential - 1, others)
        blows = {(True, struck): Fraction(essential, essential + others)}
        if others:
            blows[False, Condition(essential, others - 1)] = Fraction(others, essential + others)
        return blows


@dataclass(frozen=True)
class DisableHalf:
    """Each working system, on the toss of a coin."""

    def chances(self, condition: Condition) -> dict[Aftermath, Fraction]:
        essential, others, _ = condition
        spared = Fraction(1, 2**essential)
        blows = {(True, CRIPPLED): 1 - spared} if essential else {}
        for lost in range(others + 1):
            blows[False, condition._replace(others=others - lost)] = spared * comb(others, lost) / 2**others
        return blows


Harm = HarmOne | DisableHalf
Blows = tuple[tuple[Harm, bool], ...]
"""Each harm of a turn, and whether it struck an essential system."""


class Struck(NamedTuple):
    blows: Blows

    @lru_cache(maxsize=4096)  # noqa: B019
    def chances(self, condition: Condition) -> Mapping[Condition, Fraction]:
        """The chance that each harm falls as these blows say, and leaves the ship in each condition."""
        chances = {condition: Fraction(1)}
        for harm, essential in self.blows:
            following: dict[Condition, Fraction] = {}
            for before, so_far in chances.items():
                for (struck, after), chance in harm.chances(before).items():
                    if struck == essential:
                        following[after] = following.get(after, 0) + so_far * chance
            chances = following
        return chances


@dataclass(frozen=True)
class DriveCheck:
    """Setting out again, which a crippled ship cannot. After a repair, every ship can, in the condition `refit`."""

    refit: Condition | None = None

    def chances(self, condition: Condition) -> Mapping[Condition, Fraction]:
        return {} if condition.crippled and not self.refit else {self.refit or condition: Fraction(1)}


Change = Struck | DriveCheck
"""What a part of a journey does to the ship's condition."""
