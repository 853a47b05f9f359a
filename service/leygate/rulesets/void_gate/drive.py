"""The Void Drive: what a ship needs to jump, and the recharge afterwards."""

from typing import NamedTuple

from leygate.plugin import Log, Refusal, phrases
from leygate.rulesets.void_gate.schema import VoidGateHouseRules, VoidGateShip


class Recharge(NamedTuple):
    minutes: int
    words: str

    def begin(self, log: Log) -> None:
        log.cool(self.minutes)
        log.step("recharge", 0, f"The drive now needs {self.words} to recharge.")


def recharge(drive: int, inter_district: bool, rules: VoidGateHouseRules) -> Recharge:
    if inter_district:
        return Recharge(drive * rules.days_per_month * phrases.DAY, phrases.count(drive, "month"))
    return Recharge(drive * phrases.DAY, phrases.count(drive, "day"))


def wait_for_drive(log: Log) -> None:
    log.wait_out("recharge", "for the drive")


def require_drive(ship: VoidGateShip) -> None:
    if not ship.drive_rating:
        detail = "A jump needs a Void Drive. Set `ship.driveRating` to 1 or more."
        raise Refusal("voidDriveRequired", "/ship/driveRating", detail)


def why_no_district_gate(ship: VoidGateShip, fittings: frozenset[str]) -> Refusal | None:
    if "cryo_tubes" in fittings:
        return None
    return ship.lacks("cryo_tubes", "cryoTubesRequired", "A gate between districts needs cryogenic tubes")
