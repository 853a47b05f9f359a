"""Through a gate: its time and its fee."""

from dataclasses import dataclass
from math import prod

from leygate.plugin import Log, Move, Refusal, phrases
from leygate.rulesets.void_gate.drive import Recharge, recharge, require_drive, wait_for_drive
from leygate.rulesets.void_gate.maps import Unit
from leygate.rulesets.void_gate.schema import VoidGateHouseRules, VoidGateShip

BASE_FEE = 1000
DISTRICT_FACTOR = 5
_UNIT_FACTORS = {"weeks": 1, "months": 2}


@dataclass(frozen=True, kw_only=True)
class GateJump(Move):
    """One ship's way through one gate."""

    kind, title = "gate", "the gate"
    needs = ("time", "unit")
    allows = ("inter_district",)
    jumps = True

    time: int
    """After the drive. Years are counted as months."""
    unit: Unit
    minutes: int
    working: str
    factors: tuple[tuple[str, int], ...]
    recharge: Recharge

    @property
    def time_in_words(self) -> str:
        return phrases.count(self.time, self.unit[:-1])

    def fly(self, log: Log) -> None:
        wait_for_drive(log)
        factors = " × ".join([f"{value:,} ({label})" for label, value in self.factors])
        log.step("gateFee", 0, f"Pays {phrases.count(self.credits, 'credit')} at the gate: {factors}.")
        log.travel("gate", self.minutes, f"Takes the gate{log.way}: {self.time_in_words} ({self.working}).")
        self.recharge.begin(log)


def gate_jump(time: int, unit: Unit, inter_district: bool, ship: VoidGateShip, rules: VoidGateHouseRules) -> GateJump:
    require_drive(ship)
    drive = ship.drive_rating
    working = f"{phrases.count(time, unit[:-1])} less drive {drive}"
    if unit == "years":
        time, unit = time * 12, "months"
    elif drive >= time:
        working += ", but never under 1"
    shortened = max(1, time - drive)
    factors = (
        ("base fee", BASE_FEE),
        ("district gate", DISTRICT_FACTOR) if inter_district else (f"gate timed in {unit}", _UNIT_FACTORS[unit]),
        (f"standard {unit}", time) if rules.fee_basis == "standardTime" else (f"{unit} in the gate", shortened),
        ("drive rating", drive),
    )
    return GateJump(
        time=shortened,
        unit=unit,
        minutes=shortened * (7 if unit == "weeks" else rules.days_per_month) * phrases.DAY,
        working=working,
        factors=factors,
        credits=prod([value for _, value in factors]),
        recharge=recharge(drive, inter_district, rules),
    )


def require_long_unit(unit: Unit | None, inter_district: bool, code: str, pointer: str) -> None:
    if inter_district and unit == "weeks":
        raise Refusal(code, f"{pointer}/unit", "A gate between districts is timed in `months` or `years`. Use one.")
