"""The Pilot check: how hard it is, and how the legs of a voyage share one."""

from typing import NamedTuple, Self

from leygate.plugin import Check, Log
from leygate.rulesets.aether.mishaps import ROWS, Fate, roll_mishap
from leygate.rulesets.aether.schema import AetherTrip, Row

BASE = 7
RUSHED = 3
TRIM = 2
AVOID_DROP_ZONES = 2


def pilot_of(trip: AetherTrip) -> Check:
    """The navigator's check in the Aether, at any difficulty."""
    return trip.navigator.pilot_check(trip.house_rules.no_roll_below, tuple(ROWS))


class PilotCheck(NamedTuple):
    pilot: Check
    mishap16: Row
    rutter: tuple[str, int]
    """Its row."""
    modifier: int = 0
    rushed: bool = False
    trim: bool = False
    avoid_drop_zones: bool = False

    @property
    def parts(self) -> list[tuple[str, int]]:
        parts = [("base difficulty", BASE), self.rutter]
        if self.modifier:
            parts.append(("GM's modifier", self.modifier))
        if self.rushed:
            parts.append(("jump before the charge has bled off", RUSHED))
        if self.trim:
            parts.append(("trimmed course", TRIM))
        if self.avoid_drop_zones:
            parts.append(("avoiding the drop-down zones", AVOID_DROP_ZONES))
        return parts

    @property
    def difficulty(self) -> int:
        return sum([value for _, value in self.parts])

    @property
    def passed(self) -> Fate:
        return _PASSED

    def joined(self, later: Self) -> "PilotCheck":
        """The worst course counts, and each risk that any leg takes."""
        worst = self
        if later.rutter[1] + later.modifier > self.rutter[1] + self.modifier:
            worst = later
        return PilotCheck(
            self.pilot,
            self.mishap16,
            worst.rutter,
            worst.modifier,
            self.rushed or later.rushed,
            self.trim or later.trim,
            self.avoid_drop_zones or later.avoid_drop_zones,
        )

    def announce(self, log: Log, legs: int) -> None:
        text = self.pilot.against(*self.parts).working
        if legs > 1:
            log.step("sharedCheck", 0, f"{text} One check covers {legs} legs.")
        else:
            log.step("pilotCheck", 0, text)

    def settle(self, log: Log) -> Fate | None:
        check = self.pilot.against(*self.parts)
        if log.check(check) == "success":
            return self.passed
        return roll_mishap(log, check, self.mishap16)


_PASSED = Fate()
