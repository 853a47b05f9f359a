"""The ways to take on fuel in a system, for the planner to choose from."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from leygate.plugin import Move, Stopover
from leygate.rulesets.jump_space import in_system
from leygate.rulesets.jump_space.legs import Here
from leygate.rulesets.jump_space.schema import JumpSpaceLeg as Leg
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship
from leygate.rulesets.jump_space.schema import JumpSpaceSystem, JumpSpaceTrip, Source

# Thousands of stopovers share a few.
_transit = lru_cache(maxsize=256)(in_system.Transit)


class Supply(NamedTuple):
    kind: Literal["refined", "unrefined"] | Source
    size: int = 0
    price: int = 0


class FuelPlan:
    """For one request, whose ship has working scoops and a working processor, or not."""

    def __init__(self, trip: JumpSpaceTrip, skims: bool, refines: bool) -> None:
        self._trip, self._skims, self._refines = trip, skims, refines

    def supplies(self, system: JumpSpaceSystem) -> list[Supply]:
        """A gas giant counts only where there is no water, which is nearer."""
        found = []
        if system.starport in in_system.SELL_REFINED:
            found.append(Supply("refined", system.size, in_system.price_of(system, unrefined=False)))
        if system.starport in in_system.SELL_UNREFINED:
            found.append(Supply("unrefined", system.size, in_system.price_of(system, unrefined=True)))
        if self._skims and (system.water or system.gas_giant):
            found.append(Supply("water" if system.water else "gasGiant", system.size))
        return found

    def without_fuelling(self, state: Here) -> list[list[Leg]]:
        here, runs = state.place, []
        assert here
        for refining in self._refinings(state.ship.unrefined):
            run = [Leg(kind="refine", origin=here, destination=here)] if refining else []
            runs.append([*run, transit(here)] if here.in_port else run)
        return runs

    def stopovers(self, state: Here, supply: Supply) -> list[Stopover]:
        ship, found = state.ship, []
        for refining in self._refinings(ship.unrefined or supply.kind != "refined"):
            # A tank that stays unrefined gains nothing by refined fuel, and every port with that has the cheaper.
            if refining or not (ship.unrefined and supply.kind == "refined"):
                found += [stopover(state, supply, tons, refining) for tons in self._amounts(ship)]
        return found

    def top_up(self, state: Here, system: JumpSpaceSystem, tons: int) -> list[list[Leg]]:
        runs, supplies, purse = [], self.supplies(system), state.ship.credits
        can_pay = purse is None or purse >= tons * in_system.price_of(system, False) + in_system.BERTH_CREDITS
        if can_pay and not (self._refines or self._trip.allow_unrefined):
            # The reserve is there to be jumped on, so unrefined fuel is a last resort here too.
            supplies = [supply for supply in supplies if supply.kind == "refined"] or supplies
        for supply in supplies:
            for refining in self._refinings(state.ship.unrefined or supply.kind != "refined"):
                moves = stopover(state, supply, min(tons, state.ship.room), refining).moves
                if state.place and state.place.in_port:
                    moves = [move for move in moves if not isinstance(move, in_system.Transit)]
                runs.append(_legs(state.place, supply, moves))
        return runs

    def _refinings(self, unrefined: bool) -> Sequence[bool]:
        """Refining costs only time, so a ship that can refine jumps on unrefined fuel only if the request allows it."""
        if not (unrefined and self._refines):
            return [False]
        return [True, False] if self._trip.allow_unrefined else [True]

    def _amounts(self, ship: Ship) -> list[int]:
        """The tons worth taking on: enough for some whole parsecs, with or without the reserve, or a full tank."""
        full = ship.in_tank + ship.room
        levels = {full}
        for extra in (0, (self._trip.reserve_fuel or 0) % ship.tons_a_parsec):
            levels.update(range(extra, full, ship.tons_a_parsec))
        return sorted([level - ship.in_tank for level in levels if level > ship.in_tank])


def stopover(state: Here, supply: Supply, tons: int, refining: bool) -> Stopover:
    """It ends at the jump limit."""
    ship, in_port = state.ship, bool(state.place and state.place.in_port)
    minutes = in_system.transit_minutes(ship, supply.size)
    moves: list[Move] = []
    if refining and supply.kind == "refined":
        # Refining counts the whole tank, so it comes before the fuel that does not need it.
        moves.append(in_system.refine(ship, ship.in_tank))
    if supply.kind == "water" or supply.kind == "gasGiant":
        moves.append(in_system.skim(ship, tons, supply.kind, supply.size, in_port))
    else:
        if not in_port:
            moves.append(_transit(minutes=minutes, to_port=True, credits=in_system.BERTH_CREDITS))
        moves.append(in_system.purchase(ship, tons, supply.price, supply.kind == "unrefined"))
        in_port = True
    if in_port:
        moves.append(_transit(minutes=minutes, to_port=False))
    if refining and supply.kind != "refined":
        moves.append(in_system.refine(ship, ship.in_tank + tons))
    unrefined = not refining and (ship.unrefined or supply.kind != "refined")
    return Stopover(moves, {"unrefined": unrefined}, partial(_legs, state.place, supply, moves))


def transit(start: Place) -> Leg:
    return Leg(kind="transit", origin=start, destination=Place(system=start.system, in_port=not start.in_port))


def _legs(here: Place | None, supply: Supply, moves: Sequence[Move]) -> list[Leg]:
    legs = []
    for move in moves:
        assert here
        if isinstance(move, in_system.Transit):
            leg = transit(here)
        elif isinstance(move, in_system.Refine):
            leg = Leg(kind="refine", origin=here, destination=here)
        elif isinstance(move, in_system.Skim):
            leg = Leg(kind="skim", origin=here, destination=here, units=-move.uses["fuel"], source=move.source)
        else:
            unrefined = supply.kind == "unrefined"
            leg = Leg(kind="refuel", origin=here, destination=here, units=-move.uses["fuel"], unrefined=unrefined)
        legs.append(leg)
        here = leg.destination
    return legs
