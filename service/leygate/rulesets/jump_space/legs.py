"""From a leg to its passage: what it leaves out filled in, and what it cannot do refused."""

from typing import Literal

from leygate.plugin import Chart, Hex, Passage, Refusal, State
from leygate.rulesets.jump_space import in_system, jumps
from leygate.rulesets.jump_space.schema import JumpSpaceLeg as Leg
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship
from leygate.rulesets.jump_space.schema import JumpSpaceSystem, JumpSpaceTrip

Here = State[Place, Ship]
Sector = Chart[JumpSpaceSystem]
Berth = Literal["inPort", "atLimit"]
"""A state's memo, where the request does not say in which system the ship is."""


def hex_of(chart: Sector, place: Place | None) -> Hex | None:
    if system := chart.system(place):
        return system.hex
    return place.hex if place else None


def berth_of(state: Here) -> Berth | None:
    if state.place is None:
        remembered: Berth | None = state.memo
        return remembered
    return "inPort" if state.place.in_port else "atLimit"


def take_jump(chart: Sector, trip: JumpSpaceTrip, state: Here, leg: Leg, end: Place | None, pointer: str) -> Passage:
    ship, parsecs = state.ship, leg.parsecs
    if end and end.in_port:
        detail = "A jump comes out at the jump limit. Put a `transit` leg between it and the port."
        raise Refusal("invalidTrip", f"{pointer}/destination", detail)
    if end is None and state.place and chart.has_map:
        detail = "This jump would leave the ship nowhere on the map. Give it a `destination`: a system, or a `hex`."
        raise Refusal("invalidTrip", f"{pointer}/destination", detail)
    if parsecs is None:
        first, last = hex_of(chart, state.place), hex_of(chart, end)
        if first is None or last is None:
            detail = "A `jump` leg needs `parsecs`. Add it, or send a `map` on which both its ends have a hex."
            raise Refusal("invalidTrip", f"{pointer}/parsecs", detail)
        parsecs = max(1, chart.apart(first, last))
    if parsecs > ship.jump_rating:
        detail = f"A jump of {parsecs:,} parsecs is past this ship's `jumpRating` of {ship.jump_rating}. Split it."
        raise Refusal("outOfReach", f"{pointer}/parsecs", detail)
    move = jumps.jump(trip, ship, parsecs, from_port=berth_of(state) == "inPort")
    gains = {"unrefined": False} if ship.unrefined and move.uses["fuel"] >= ship.in_tank else {}
    leg = leg if leg.parsecs else leg.model_copy(update={"parsecs": parsecs})
    return Passage(state, leg, move, end, gains=gains, memo=None if end else "atLimit")


def take_transit(chart: Sector, state: Here, leg: Leg, end: Place | None, pointer: str) -> Passage:
    start, berth = state.place, berth_of(state)
    to_port = end.in_port if end else berth == "atLimit"
    if (start and start.hex) or (end and end.hex):
        raise Refusal("invalidTrip", pointer, "An empty hex has no port to fly to or from. Jump to a star first.")
    if berth == ("inPort" if to_port else "atLimit"):
        detail = "A `transit` runs between port and jump limit. Give `inPort` to one of its ends."
        raise Refusal("invalidTrip", f"{pointer}/destination", detail)
    if start and end is None:
        end = Place(system=start.system, in_port=to_port)
    system = chart.system(end)
    size, credits = _size(leg, system), leg.credits
    if credits is None:
        credits = in_system.BERTH_CREDITS if to_port and in_system.has_berths(system) else 0
    move = in_system.Transit(minutes=in_system.transit_minutes(state.ship, size), to_port=to_port, credits=credits)
    leg = leg.model_copy(update={"size": size, "credits": credits if to_port else leg.credits})
    if end is None:
        return Passage(state, leg, move, None, memo="inPort" if to_port else "atLimit")
    return Passage(state, leg, move, end, scene=end.system and f" at {chart.name(end.system)}")


def take_refuel(chart: Sector, state: Here, leg: Leg) -> Passage:
    system, unrefined = chart.system(state.place), leg.unrefined
    sold = berth_of(state) != "atLimit"
    if system:
        sold = sold and system.starport in in_system.SELL_UNREFINED
        unrefined |= system.starport in in_system.SELL_UNREFINED and system.starport not in in_system.SELL_REFINED
    move = in_system.purchase(state.ship, leg.units, in_system.price_of(system, unrefined), unrefined, sold)
    gains = {"unrefined": True} if unrefined and move.uses["fuel"] else {}
    leg = leg.model_copy(update={"unrefined": unrefined})
    return Passage(state, leg, move, state.place, gains=gains, memo=state.memo)


def take_skim(chart: Sector, state: Here, leg: Leg, pointer: str) -> Passage:
    if state.place and state.place.hex:
        detail = "An empty hex has nothing to skim. Jump to a star, or have fuel brought with a `refuel` leg."
        raise Refusal("invalidTrip", pointer, detail)
    ship, system = state.ship, chart.system(state.place)
    source = leg.source or ("water" if (system.water if system else leg.size is not None) else "gasGiant")
    charted = system is None or (system.water if source == "water" else system.gas_giant)
    size, tons = _size(leg, system), ship.room if leg.units is None else min(leg.units, ship.room)
    move = in_system.skim(ship, tons, source, size, berth_of(state) == "inPort", charted)
    leg = leg.model_copy(update={"source": source, "size": size if source == "water" else None})
    return Passage(state, leg, move, state.place, gains={"unrefined": True} if tons else {}, memo=state.memo)


def take_refine(state: Here, leg: Leg) -> Passage:
    ship = state.ship
    move = in_system.refine(ship, ship.in_tank if ship.unrefined else 0)
    return Passage(state, leg, move, state.place, gains={"unrefined": False}, memo=state.memo)


def take_wait(chart: Sector, state: Here, leg: Leg) -> Passage:
    at_a_berth = berth_of(state) == "inPort" and in_system.has_berths(chart.system(state.place))
    return Passage(state, leg, in_system.wait(leg.minutes or 0, at_a_berth), state.place, memo=state.memo)


def _size(leg: Leg, system: JumpSpaceSystem | None) -> int:
    if leg.size is not None:
        return leg.size
    return system.size if system else 0
