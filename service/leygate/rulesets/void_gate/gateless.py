"""Gateless jumps."""

from dataclasses import dataclass

from leygate.plugin import Log, Refusal, phrases
from leygate.rulesets.void_gate.checks import Level, astronavigation, at_least_hard
from leygate.rulesets.void_gate.drive import Recharge, recharge, require_drive, wait_for_drive
from leygate.rulesets.void_gate.maps import Grade
from leygate.rulesets.void_gate.realspace import Navigated
from leygate.rulesets.void_gate.schema import VoidGateTrip

UNMAPPED = "The system is unmapped. Decide what hazard, if any, waits where the ship comes out."


@dataclass(frozen=True, kw_only=True)
class GatelessJump(Navigated):
    kind, title, verb = "gateless", "the gateless jump", "Jumps without a gate"
    allows = ("grade", "mapped")
    jumps = True

    unmapped: bool
    critical_dice: int
    recharge: Recharge

    def standard(self) -> int:
        return 14 * phrases.DAY

    def dice_added(self, level: Level) -> int:
        return {"critical": -self.critical_dice, "success": -1, "failure": 2, "fumble": 2}[level]

    def fly(self, log: Log) -> None:
        wait_for_drive(log)
        if self.navigate(log) == "fumble":
            log.highlight("The gateless jump was fumbled.")
            log.harm_one("gateless", "damaged")
        if self.unmapped:
            log.notice("gmDecides", UNMAPPED)
        self.recharge.begin(log)


def gateless_jump(trip: VoidGateTrip, mapped: bool | None, grade: Grade | None) -> GatelessJump:
    require_drive(trip.ship)
    if trip.navigator is None:
        detail = "A gateless jump needs an Astronavigation check. Add a `navigator` with a `skill`."
        raise Refusal("navigatorRequired", "/navigator", detail)
    grade = grade or "standard"
    if mapped is False:
        grade = at_least_hard(grade)
    return GatelessJump(
        navigation=astronavigation(trip, grade),
        unmapped=mapped is False,
        critical_dice=2 if trip.house_rules.gateless_critical == "twoDice" else 1,
        recharge=recharge(trip.ship.drive_rating, False, trip.house_rules),
    )
