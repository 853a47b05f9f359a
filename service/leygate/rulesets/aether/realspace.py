"""The legs outside the Aether, and the fuel that they burn."""

from dataclasses import dataclass
from typing import ClassVar

from leygate.plugin import Check, Log, Move, Refuel, phrases
from leygate.rulesets.aether.maps import AetherSystem
from leygate.rulesets.aether.schema import AetherLeg, AetherShip, AetherTrip

TRIM_DIFFICULTY = 8
TRIM_FUEL = 1


def fuel_words(units: int) -> str:
    return f"{phrases.count(units, 'unit')} of fuel"


def bomb_words(bombs: int) -> str:
    return "a kick bomb" if bombs == 1 else f"{bombs} kick bombs"


@dataclass(frozen=True, kw_only=True)
class Burn(Move):
    """A leg that takes fuel and no time."""

    verb: ClassVar[str]
    fuel: ClassVar[int] = 1

    def fly(self, log: Log) -> None:
        self._tell(log, "fuel", 0)

    def _tell(self, log: Log, rule: str, minutes: int) -> None:
        text = self.verb + log.way
        if minutes:
            text += f" for {phrases.duration(minutes)}"
        if self.uses:
            text += f", burning {fuel_words(self.uses['fuel'])}"
        log.travel(rule, minutes, text + ".")


class Ascent(Burn):
    kind, title, verb = "ascent", "the ascent", "Climbs to orbit"
    allows = ("low_gravity",)


class Descent(Burn):
    kind, title, verb = "descent", "the descent", "Lands"
    allows = ("low_gravity",)


class Combat(Burn):
    kind, title, verb = "combat", "the fight", "Fights"


@dataclass(frozen=True, kw_only=True)
class Wait(Burn):
    kind, title, verb = "wait", "the wait", "Waits"
    needs = ("minutes",)

    minutes: int

    def fly(self, log: Log) -> None:
        self._tell(log, "realspace", self.minutes)


@dataclass(frozen=True, kw_only=True)
class Flight(Burn):
    """A leg that rolls for its time, and may be trimmed."""

    allows = ("trim",)
    dice: ClassVar[str]
    hours: ClassVar[int]
    """For each pip."""

    trim: Check | None = None

    def fly(self, log: Log) -> None:
        self._tell(log, "realspace", self.minutes(log))

    def minutes(self, log: Log) -> int:
        halved = self.trim is not None and log.check(self.trim) == "success"
        pips = log.roll("time", self.dice, f"the flight's time, at {phrases.count(self.hours, 'hour')} a pip")
        minutes = pips * self.hours * phrases.HOUR
        return minutes // 2 if halved else minutes


class ThrusterRun(Flight):
    kind, title, verb = "withinRegion", "the thruster run", "Flies on thrusters"
    dice, hours = "1d6", 6


class SurfaceFlight(Flight):
    kind, title, verb = "surface", "the surface flight", "Flies across the surface"
    dice, hours, fuel = "1d4", 1, 0


_BURNS: dict[str, type[Burn]] = {move.kind: move for move in (Ascent, Descent, Combat)}
_FLIGHTS: dict[str, type[Flight]] = {move.kind: move for move in (ThrusterRun, SurfaceFlight)}
MOVES = (*_FLIGHTS.values(), *_BURNS.values(), Refuel, Wait)


def realspace_move(leg: AetherLeg, system: AetherSystem | None, ship: AetherShip, trip: AetherTrip) -> Move:
    if leg.kind == "wait":
        return Wait(minutes=leg.minutes or 0)
    if leg.kind == "refuel":
        return Refuel.at(system, ship, leg.units, trip.house_rules.fuel_price_credits, fuel_words)
    uses = {"fuel": fuel_burnt(leg)} if fuel_burnt(leg) else {}
    if leg.kind in _BURNS:
        return _BURNS[leg.kind](uses=uses)
    if not leg.trim:
        return _FLIGHTS[leg.kind](uses=uses)
    check = trip.navigator.check("trim check", "realspaceTrim", trip.house_rules.no_roll_below)
    return _FLIGHTS[leg.kind](uses=uses, trim=check.against(("trim in realspace", TRIM_DIFFICULTY)))


def fuel_burnt(leg: AetherLeg) -> int:
    if leg.kind in _FLIGHTS:
        return _FLIGHTS[leg.kind].fuel + (TRIM_FUEL if leg.trim else 0)
    if leg.kind in _BURNS and not leg.low_gravity:
        return _BURNS[leg.kind].fuel
    return 0
