"""Buying fuel, which is the same in every ruleset that has a tank."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from leygate.engine.rules.log import Log
from leygate.engine.rules.moves import Move
from leygate.maps.models import FuelSystem
from leygate.phrases import count


@dataclass(frozen=True, kw_only=True)
class Refuel(Move):
    """The move of a `refuel` leg. Make one with `of` or `at`."""

    kind = "refuel"
    title = "refuelling"
    allows = ("units",)

    words: Callable[[int], str] = field(compare=False)
    """For an amount of this fuel."""
    sold: bool = field(compare=False)
    """The map says that it is sold here, or says nothing."""
    why_nothing: str = field(compare=False)

    @classmethod
    def of(
        cls, ship: Any, units: int | None, price: int, words: Callable[[int], str], sold: bool = True, **own: Any
    ) -> Self:
        """It buys so many units, as far as the tank has room. Without a number, what the tank and the purse allow."""
        room = ship.fuel_capacity - ship.fuel
        bought = room
        why_nothing = "the tank is full"
        if room and units is not None:
            bought = min(room, units)
            why_nothing = "none was asked for"
        elif room and ship.credits is not None and price:
            bought = min(room, max(0, ship.credits) // price)
            why_nothing = f"the purse is short of the {count(price, 'credit')} for {words(1)}"
        return cls(
            words=words, sold=sold, why_nothing=why_nothing, credits=bought * price, uses={"fuel": -bought}, **own
        )

    @classmethod
    def at(
        cls,
        system: FuelSystem[Any] | None,
        ship: Any,
        units: int | None,
        usual_price: int,
        words: Callable[[int], str],
        **own: Any,
    ) -> Self:
        """Likewise, on the terms of a system, if the map has it."""
        if system is None:
            return cls.of(ship, units, usual_price, words, **own)
        return cls.of(ship, units, system.fuel_price(usual_price), words, system.fuel_for_sale, **own)

    @property
    def units(self) -> int:
        return -self.uses["fuel"]

    def fly(self, log: Log) -> None:
        self.buy(log)

    def buy(self, log: Log) -> None:
        if not self.units:
            log.step("fuel", 0, f"Buys no fuel: {self.why_nothing}.")
            return
        log.step("fuel", 0, f"Buys {self.words(self.units)}{log.way} for {count(self.credits, 'credit')}.")
        if not self.sold:
            log.notice("gmDecides", UNSOLD)


UNSOLD = "The map has no such fuel for sale where the ship is. Decide whether the crew finds some, and at what price."
