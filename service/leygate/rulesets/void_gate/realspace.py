"""The legs inside a system, and how a check shifts a leg's time."""

from dataclasses import dataclass
from typing import ClassVar

from leygate.plugin import Log, Move, phrases
from leygate.rulesets.void_gate.checks import Astronavigation, Level

DAY, HOUR = phrases.DAY, phrases.HOUR


@dataclass(frozen=True, kw_only=True)
class Navigated(Move):
    """A leg whose Astronavigation check adds d4s to its standard time, or takes them off."""

    verb: ClassVar[str]
    pip: ClassVar[int] = DAY
    """The minutes of one pip, which are also the least that the leg can take."""

    navigation: Astronavigation | None

    def standard(self) -> int:
        raise NotImplementedError

    def dice_added(self, level: Level) -> int:
        return {"critical": -2, "success": -1, "failure": 0, "fumble": 1}[level]

    def fly(self, log: Log) -> None:
        self.navigate(log)

    def navigate(self, log: Log) -> Level | None:
        standard = minutes = self.standard()
        level = self.navigation.roll(log) if self.navigation else None
        if level and (dice := self.dice_added(level)):
            about = f"the {'hours' if self.pip == HOUR else 'days'} {'lost' if dice > 0 else 'saved'}"
            shift = log.roll("time", f"{abs(dice)}d4", about) * self.pip
            minutes = standard + shift if dice > 0 else max(self.pip, standard - shift)
        note = "the standard time" if minutes == standard else f"standard: {phrases.duration(standard)}"
        log.travel(self.kind, minutes, f"{self.verb}{log.way}{log.scene or ''}: {phrases.duration(minutes)} ({note}).")
        return level


class WithinRegion(Navigated):
    kind, title, verb = "withinRegion", "the thruster run", "Flies within the region"
    allows = ("grade",)
    pip = HOUR

    def standard(self) -> int:
        return 48 * HOUR


@dataclass(frozen=True, kw_only=True)
class BetweenRegions(Navigated):
    kind, title, verb = "betweenRegions", "the run between regions", "Flies between regions"
    allows = ("grade",)

    thrusters: int

    def standard(self) -> int:
        return max(1, 6 - self.thrusters) * DAY


def approach_minutes(log: Log) -> int:
    plus = log.choose("sign", [("less", "shorter"), ("plus", "longer")], "the approach")
    days = log.roll("time", "1d3", f"the days {'added to' if plus else 'taken off'} the approach")
    return (12 + days if plus else 12 - days) * DAY


class Approach(Move):
    kind, title = "districtApproach", "the approach of a district gate"

    def fly(self, log: Log) -> None:
        minutes = approach_minutes(log)
        text = f"Flies the long approach of a district gate{log.way}: {phrases.duration(minutes)}."
        log.travel("districts", minutes, text)


@dataclass(frozen=True, kw_only=True)
class Wait(Move):
    kind, title = "wait", "the wait"
    needs = ("minutes",)

    minutes: int

    def fly(self, log: Log) -> None:
        log.step("recharge", self.minutes, f"Waits {phrases.duration(self.minutes)}{log.way}.")
