"""The legs inside a system: between port and jump limit, and taking on fuel."""

from dataclasses import dataclass, field
from functools import partial
from math import isqrt

from leygate.plugin import Log, Move, Refuel, phrases
from leygate.rulesets.jump_space.schema import TONS_REFINED_A_DAY, JumpSpaceShip, JumpSpaceSystem, Source

KM_A_SIZE, KM_AT_SIZE_0, KM_TO_A_GAS_GIANT = 160_000, 1_000, 5_000_000
BERTH_CREDITS = 100
"""On arrival, and for each day that is begun after those that this covers."""
BERTH_DAYS = 6
REFINED_CREDITS = 500
SELL_REFINED, SELL_UNREFINED = ("A", "B"), ("A", "B", "C", "D")
TONS_A_SKIM = 40


def tons_of(kind: str, tons: int) -> str:
    return f"{phrases.count(tons, 'ton')} of {kind}"


def rounded_up(amount: int, unit: int) -> int:
    """How many units the amount starts."""
    return -(-amount // unit)


def flight_minutes(km: int, thrust: int) -> int:
    """2 * sqrt(distance / acceleration), to the nearest minute. Whole numbers make it the same on every machine."""
    metres, acceleration = 1000 * km, 10 * thrust
    half_minutes = isqrt(16 * metres // (3600 * acceleration))
    return (half_minutes + 1) // 2


def transit_minutes(ship: JumpSpaceShip, size: int) -> int:
    return flight_minutes(KM_A_SIZE * size or KM_AT_SIZE_0, ship.thrust)


def price_of(system: JumpSpaceSystem | None, unrefined: bool) -> int:
    refined = REFINED_CREDITS if system is None or system.fuel_price_credits is None else system.fuel_price_credits
    return rounded_up(refined, 5) if unrefined else refined


@dataclass(frozen=True, kw_only=True)
class Transit(Move):
    kind, title = "transit", "the transit"
    allows = ("size", "credits")

    minutes: int
    to_port: bool = field(compare=False)

    def fly(self, log: Log) -> None:
        way = "in to the port" if self.to_port else "out to the jump limit"
        log.travel("transit", self.minutes, f"Flies {way}{log.scene or ''}: {phrases.duration(self.minutes)}.")
        if self.credits:
            log.step("transit", 0, f"Pays {phrases.count(self.credits, 'credit')} for a berth.")


class Purchase(Refuel):
    allows = ("units", "unrefined")  # type: ignore[assignment]


@dataclass(frozen=True, kw_only=True)
class Skim(Move):
    kind, title = "skim", "skimming"
    allows = ("units", "source", "size")

    passes: int
    flight_minutes: int
    """Each way."""
    source: Source = field(compare=False)
    charted: bool = field(default=True, compare=False)

    def fly(self, log: Log) -> None:
        where = "the world's water" if self.source == "water" else "a gas giant"
        if not self.passes:
            log.step("fuel", 0, "Skims nothing: the tank has no room, or none was asked for.")
            return
        if not self.charted:
            log.notice("gmDecides", f"The map shows no such fuel{log.way}. Say whether the ship can skim {where}.")
        if self.flight_minutes:
            log.step("fuel", self.flight_minutes, f"Flies in to {where}: {phrases.duration(self.flight_minutes)}.")
        hours = log.roll("time", "1d6", f"the hours to skim each {TONS_A_SKIM} tons")
        minutes = hours * self.passes * phrases.HOUR
        fuel = tons_of("unrefined fuel", -self.uses["fuel"])
        log.step("fuel", minutes, f"Skims {fuel}{log.way}: {phrases.duration(minutes)}.")
        if self.flight_minutes:
            log.step("fuel", self.flight_minutes, f"Flies back: {phrases.duration(self.flight_minutes)}.")


@dataclass(frozen=True, kw_only=True)
class Refine(Move):
    kind, title = "refine", "refining"

    minutes: int
    tons: int = field(compare=False)

    def fly(self, log: Log) -> None:
        text = f"Refines {tons_of('fuel', self.tons)}{log.way}: {phrases.duration(self.minutes)}."
        log.step("fuel", self.minutes, text if self.tons else "Refines nothing: the tank has no unrefined fuel.")


@dataclass(frozen=True, kw_only=True)
class Wait(Move):
    kind, title = "wait", "the wait"
    needs = ("minutes",)

    minutes: int

    def fly(self, log: Log) -> None:
        log.step("transit", self.minutes, f"Waits {phrases.duration(self.minutes)}{log.way}.")
        if self.credits:
            days = phrases.count(self.credits // BERTH_CREDITS, "more day")
            log.step("transit", 0, f"Pays {phrases.count(self.credits, 'credit')} for {days} at its berth.")


def has_berths(system: JumpSpaceSystem | None) -> bool:
    return not (system and system.starport == "X")


def wait(minutes: int, at_a_berth: bool) -> Wait:
    more_days = max(0, rounded_up(minutes, phrases.DAY) - BERTH_DAYS) if at_a_berth else 0
    return Wait(minutes=minutes, credits=BERTH_CREDITS * more_days)


def skim(ship: JumpSpaceShip, tons: int, source: Source, size: int, in_port: bool, charted: bool = True) -> Skim:
    if source == "gasGiant":
        flight = flight_minutes(KM_TO_A_GAS_GIANT, ship.thrust)
    else:
        flight = 0 if in_port else transit_minutes(ship, size)
    passes = rounded_up(tons, TONS_A_SKIM)
    return Skim(passes=passes, flight_minutes=flight, source=source, charted=charted, uses={"fuel": -tons})


def refine(ship: JumpSpaceShip, tons: int) -> Refine:
    hours = rounded_up(24 * tons, TONS_REFINED_A_DAY * ship.processor_tons)
    return Refine(minutes=hours * phrases.HOUR, tons=tons, uses={"fuel": 0})


def purchase(ship: JumpSpaceShip, tons: int | None, price: int, unrefined: bool, sold: bool = True) -> Purchase:
    return Purchase.of(ship, tons, price, partial(tons_of, "unrefined fuel" if unrefined else "refined fuel"), sold)
