"""The ways to take on fuel in a system, for the planner to choose from."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from leygate.plugin import Move, Stopover
from leygate.rulesets.jump_space import in_system
from leygate.rulesets.jump_space.legs import Here
from leygate.rulesets.jump_space.schema import JumpSpaceLeg as Leg
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship
from leygate.rulesets.jump_space.schema import JumpSpaceSystem, Source


class Supply(NamedTuple):
    kind: Literal["refined", "unrefined"] | Source
    size: int = 0
    price: int = 0

    @property
    def is_sold(self) -> bool:
        return self.kind in ("refined", "unrefined")


def supplies(ship: Ship, system: JumpSpaceSystem) -> list[Supply]:
    """The dearest first. A gas giant counts only where there is no water, which is nearer."""
    found = []
    if system.starport in in_system.SELL_REFINED:
        found.append(Supply("refined", system.size, in_system.price_of(system, unrefined=False)))
    if system.starport in in_system.SELL_UNREFINED:
        found.append(Supply("unrefined", system.size, in_system.price_of(system, unrefined=True)))
    if ship.fuel_scoops and system.water:
        found.append(Supply("water", system.size))
    elif ship.fuel_scoops and system.gas_giant:
        found.append(Supply("gasGiant", system.size))
    return found


def amounts(ship: Ship, reserve: int) -> list[int]:
    """The tons worth taking on: enough for some whole parsecs, with or without the reserve, or a full tank."""
    levels = {ship.in_tank + ship.room}
    for extra in (0, reserve % ship.tons_a_parsec):
        levels.update(range(extra, ship.in_tank + ship.room, ship.tons_a_parsec))
    return sorted([level - ship.in_tank for level in levels if level > ship.in_tank])


def stopovers(state: Here, supply: Supply, reserve: int) -> Iterator[Stopover]:
    ship = state.ship
    unrefined = ship.unrefined or supply.kind != "refined"
    for tons in amounts(ship, reserve):
        if unrefined and ship.processor_tons:
            yield stopover(state, supply, tons, refining=True)
        yield stopover(state, supply, tons, refining=False)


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
            moves.append(in_system.Transit(minutes=minutes, to_port=True, credits=in_system.BERTH_CREDITS))
        moves.append(in_system.purchase(ship, tons, supply.price, supply.kind == "unrefined"))
    if in_port or supply.is_sold:
        moves.append(in_system.Transit(minutes=minutes, to_port=False))
    if refining and supply.kind != "refined":
        moves.append(in_system.refine(ship, ship.in_tank + tons))
    unrefined = not refining and (ship.unrefined or supply.kind != "refined")
    return Stopover(moves, {"unrefined": unrefined}, partial(_legs, state.place, supply, moves))


def transit(start: Place) -> Leg:
    return Leg(kind="transit", origin=start, destination=Place(system=start.system, in_port=not start.in_port))


def _legs(here: Place | None, supply: Supply, moves: list[Move]) -> list[Leg]:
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
