"""The legs inside a system, and getting fuel."""

from dataclasses import dataclass, replace
from typing import ClassVar

from leygate.plugin import Check, Log, Move, Refuel, phrases
from leygate.rulesets.spike_drill.drills import divided, rating_of
from leygate.rulesets.spike_drill.schema import (
    SpikeDrillLeg,
    SpikeDrillPlace,
    SpikeDrillShip,
    SpikeDrillSystem,
    SpikeDrillTrip,
)

TRIM_DIFFICULTY = 9
SCOOP_DAYS = 4


def fuel_words(loads: int) -> str:
    return f"{phrases.count(loads, 'load')} of fuel"


@dataclass(frozen=True, kw_only=True)
class Crossing(Move):
    kind, title = "betweenRegions", "the crossing between regions"
    allows = ("trim",)
    hours: ClassVar[int] = 48

    rating: int
    trim: Check | None = None

    def minutes(self, log: Log) -> int:
        if self.trim is None:
            return divided(self.hours * phrases.HOUR, self.rating)
        if log.check(self.trim) == "success":
            return divided(self.hours * phrases.HOUR, self.rating + 1)
        return 2 * divided(self.hours * phrases.HOUR, self.rating)

    def fly(self, log: Log) -> None:
        minutes = self.minutes(log)
        log.travel("inSystem", minutes, f"Flies{log.way}{log.scene or ''}: {phrases.duration(minutes)}.")


class Hop(Crossing):
    kind, title, hours = "withinRegion", "the flight within the region", 6


@dataclass(frozen=True, kw_only=True)
class Purchase(Refuel):
    from_the_rim: Crossing | None

    def fly(self, log: Log) -> None:
        minutes = self.from_the_rim.minutes(log) if self.from_the_rim else 0
        if minutes:
            log.step("fuel", minutes, f"Flies in from the rim{log.way}: {phrases.duration(minutes)}.")
        self.buy(log)
        if minutes:
            log.step("fuel", minutes, f"Flies back out to the rim: {phrases.duration(minutes)}.")


class Scoop(Move):
    kind, title = "scoop", "scooping"

    def fly(self, log: Log) -> None:
        text = f"Scoops {fuel_words(-self.uses['fuel'])}{log.way}: {SCOOP_DAYS} days."
        log.step("fuel", SCOOP_DAYS * phrases.DAY, text)


@dataclass(frozen=True, kw_only=True)
class Wait(Move):
    kind, title = "wait", "the wait"
    needs = ("minutes",)

    minutes: int

    def fly(self, log: Log) -> None:
        log.step("inSystem", self.minutes, f"Waits {phrases.duration(self.minutes)}{log.way}.")


def move_in_system(
    leg: SpikeDrillLeg,
    at: SpikeDrillPlace | None,
    system: SpikeDrillSystem | None,
    ship: SpikeDrillShip,
    trip: SpikeDrillTrip,
) -> Move:
    rating, room, price = rating_of(trip), ship.fuel_capacity - (ship.fuel or 0), trip.house_rules.fuel_price_credits
    if leg.kind == "wait":
        return Wait(minutes=leg.minutes or 0)
    if leg.kind == "scoop":
        return Scoop(uses={"fuel": -room})
    if leg.kind == "refuel":
        purchase = Purchase.at(system, ship, leg.units, price, fuel_words, from_the_rim=None)
        if not purchase.units or (at and at.region):
            return purchase
        return replace(purchase, from_the_rim=Crossing(rating=rating))
    check = trip.navigator.check("trim check", "inSystem", trip.house_rules.no_roll_below)
    trim = check.against(("trim in a system", TRIM_DIFFICULTY)) if leg.trim else None
    return Hop(rating=rating, trim=trim) if leg.kind == "withinRegion" else Crossing(rating=rating, trim=trim)
