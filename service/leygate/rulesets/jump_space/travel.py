"""The jump space rules as the engine sees them."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from typing import Any

from leygate.plugin import (
    Forecast,
    Hex,
    Landings,
    Log,
    Notice,
    Passage,
    Refusal,
    State,
    Stopover,
    Travel,
    Way,
)
from leygate.rulesets.jump_space import advice, fuel_plan, in_system, jumps, legs, misjumps, schema, words
from leygate.rulesets.jump_space.empty_hexes import EmptyHexes, why_stranded
from leygate.rulesets.jump_space.legs import Here, Sector
from leygate.rulesets.jump_space.schema import JumpSpaceLeg as Leg
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship
from leygate.rulesets.jump_space.schema import JumpSpaceTrip as Trip

# The planner weighs every purchase from every level of the tank.
_MOST_PARSECS = 100
# Advice on a rift looks no further across.
_WIDEST_RIFT = 18
# It tries so many larger tanks, parsec by parsec, and then that one.
_TANKS_TO_TRY = 5


class JumpSpaceTravel(Travel[Trip]):
    trip_type, route_fields, crossing_fields = Trip, schema.RouteFields, schema.CrossingFields
    move_types = (jumps.Jump, in_system.Transit, in_system.Purchase, in_system.Skim, in_system.Refine, in_system.Wait)
    purposes = ("jump", "time", "drift", "distance", "direction")
    stores = {"fuel": partial(in_system.tons_of, "fuel")}  # noqa: RUF012
    to_stop_short = "To stop in an empty hex, set `allowEmptyHexes`, or write the `legs`."

    def __init__(self, trip: Trip, chart: Sector) -> None:
        super().__init__(trip, chart)
        capacity = trip.ship.fuel_capacity or trip.ship.jump_rating * trip.ship.tons_a_parsec
        if capacity > _MOST_PARSECS * trip.ship.tons_a_parsec:
            detail = f"A tank holds fuel for {_MOST_PARSECS} parsecs at most. Lower `fuelCapacity`, or raise `tons`."
            raise Refusal("limitExceeded", "/ship/fuelCapacity", detail)
        self._ship = _drained(trip.ship.model_copy(update={"fuel_capacity": capacity}).with_tank_filled_in())
        # Only its tons say how fast a processor is, so a system named for one is not enough.
        self._fittings = self._ship.fittings(trip.legs) - (set() if self._ship.processor_tons else {"processor_tons"})
        self._fuel_plan = fuel_plan.FuelPlan(trip, "fuel_scoops" in self._fittings, "processor_tons" in self._fittings)
        # A journey asks about hundreds of jumps, many of them from one hex.
        self._landings = cache(partial(misjumps.landings, chart))
        self._ways = [Way((), parsecs) for parsecs in range(1, trip.ship.jump_rating + 1)]

    def locate(self, place: Place, pointer: str) -> Place:
        if place.hex is None and (at := self.chart.empty_hex_called(place.system)):
            place = place.model_copy(update={"system": None, "hex": at})
        if place.hex is None:
            found = self.chart.locate(place, pointer)
            return Place(system=found.system, in_port=True) if found.region or found.site else found
        if place.system or place.region or place.site:
            raise Refusal("invalidTrip", f"{pointer}/hex", "A place is in a `system` or in a `hex`. Remove either.")
        if star := self.chart.system_at(place.hex):
            return Place(system=star, in_port=place.in_port)
        if place.in_port:
            raise Refusal("invalidTrip", f"{pointer}/inPort", "This hex is empty, so it has no port. Remove `inPort`.")
        return place

    def start(self, place: Place | None) -> Here:
        return State(place, self._ship)

    def resume(self, place: Place, ship: Ship) -> Here:
        return State(place, _drained(ship))

    def take(self, state: Here, leg: Leg, end: Place | None, pointer: str) -> Passage:
        if leg.kind == "jump":
            return legs.take_jump(self.chart, self.trip, state, leg, end, pointer)
        if leg.kind == "transit":
            return legs.take_transit(self.chart, state, leg, end, pointer)
        if state.place is None and end:
            state = state._replace(place=end)
        if end and end != state.place:
            detail = f"A `{leg.kind}` leg ends where it starts. Put a `transit` or a `jump` between the two places."
            raise Refusal("invalidTrip", f"{pointer}/destination", detail)
        if leg.kind == "refuel":
            return legs.take_refuel(self.chart, state, leg)
        if leg.kind == "skim":
            if "fuel_scoops" not in self._fittings:
                raise state.ship.lacks("fuel_scoops", "fuelScoopsRequired", "A `skim` leg needs fuel scoops")
            return legs.take_skim(self.chart, state, leg, pointer)
        if leg.kind == "refine":
            if "processor_tons" not in self._fittings:
                needs = "A `refine` leg needs a fuel processor"
                raise state.ship.lacks("processor_tons", "fuelProcessorRequired", needs)
            return legs.take_refine(state, leg)
        return legs.take_wait(self.chart, state, leg)

    def landings(self, passage: Passage, mishap: str) -> Landings:
        ship: Ship = passage.state.ship
        parsecs_left = max(0, ship.in_tank - passage.move.uses["fuel"]) // ship.tons_a_parsec
        return self._landings(legs.hex_of(self.chart, passage.state.place), parsecs_left)

    def ways(self, origin: Place, stops: Sequence[str]) -> list[Way]:
        self.require_hexes(stops, "jump")
        return self._ways

    def neighbours(self, place: Place) -> dict[Way, list[str]]:
        same_hex, *rings = self._empty_hexes.rings(place) or [[], []]
        rings[0] += same_hex
        ways = dict(zip(self._ways, rings, strict=False))
        may_stop = self.trip.allow_empty_hexes or (place.hex and not self._why_stranded)
        return ways | self._empty_hexes.long_ways(place) if may_stop and self._holds_several_jumps else ways

    def waypoints(self, start: Place, way: Way, end: Place) -> list[str]:
        return self._empty_hexes.waypoints(start, way.kind, end)

    @property
    def stops_anywhere(self) -> bool:
        return self.trip.allow_empty_hexes and bool(self.chart.systems)

    def moves(self, state: Here, way: Way, hexes: int) -> list[jumps.Jump]:
        return [jumps.jump(self.trip, state.ship, way.kind)]

    def leg(self, state: Here, way: Way, move: jumps.Jump, destination: Place) -> Leg:
        return Leg(kind="jump", origin=state.place, destination=destination, parsecs=way.kind)

    def landfall(self, ship: Ship, system: str, mode: str, goal: Place | None) -> Here:
        return State(self.place_of(system), _drained(ship))

    def port(self, system: str) -> int:
        world: schema.JumpSpaceSystem = self.chart[system]
        return world.size

    def before(self, state: Here, mode: str) -> list[list[Leg]]:
        return self._fuel_plan.without_fuelling(state)

    def after(self, state: Here, goal: Place) -> list[Leg]:
        assert state.place
        return [] if state.place.in_port == goal.in_port else [fuel_plan.transit(state.place)]

    def has_fuel(self, system: str) -> bool:
        return bool(self.supplies(system))

    def supplies(self, system: str) -> list[fuel_plan.Supply]:
        return self._fuel_plan.supplies(self.chart[system])

    def stopovers(self, state: Here, supply: fuel_plan.Supply) -> list[Stopover]:
        return self._fuel_plan.stopovers(state, supply)

    def top_up(self, state: Here, units: int) -> list[list[Leg]]:
        system = self.chart.system(state.place)
        return self._fuel_plan.top_up(state, system, units) if system else []

    def upgrades(self) -> Iterator[tuple[dict[str, Any], str]]:
        ship = self._ship
        if self._why_stranded:
            yield {}, self._why_stranded
        yield from self._across_a_rift()
        larger = range(ship.parsecs_a_tank + 1, _WIDEST_RIFT)[:_TANKS_TO_TRY]
        for parsecs in (*larger, _WIDEST_RIFT) if self.trip.allow_empty_hexes else ():
            tank = parsecs * ship.tons_a_parsec
            how = f"A `fuelCapacity` of {tank:,} tons would cross each rift on the way, and this ship's is "
            yield {"ship": self.trip.ship.model_copy(update={"fuel_capacity": tank})}, f"{how}{ship.fuel_capacity:,}."
        for rating in range(ship.jump_rating + 1, schema.HIGHEST_RATING + 1):
            tank = rating * ship.tons_a_parsec
            needs = f", with a tank of {tank:,} tons," if 0 < (self.trip.ship.fuel_capacity or 0) < tank else ""
            how = f"A `jumpRating` of {rating}{needs} would reach it, and this ship's is {ship.jump_rating}."
            yield {"ship": self.trip.ship.model_copy(update={"jump_rating": rating})}, how

    def remedies(self) -> Iterator[tuple[dict[str, Any], str]]:
        ship = self.trip.ship
        if "fuel_scoops" not in self._fittings and not ship.broken("fuel_scoops"):
            tons = ship.processor_tons or schema.stock_processor(ship.tons, ship.jump_rating)
            fitted = ship.model_copy(update={"fuel_scoops": True, "processor_tons": tons})
            how = f"set `ship.fuelScoops` to true, and `ship.processorTons` to {tons:,}"
            yield {"ship": fitted}, f"With scoops and a fuel processor, as most ships have, it could go: {how}."
        yield from self._across_a_rift()

    def leg_in_words(self, leg: Leg) -> str | None:
        return words.leg_in_words(self.chart, leg)

    def review_route(self, forecast: Forecast) -> dict[str, Any]:
        may_do_better = self._may_cross_a_rift and bool(self.trip.destination or self.trip.calls) and not self.trip.via
        return advice.on_route(self.chart, forecast.passages, may_do_better)

    def review_voyage(self, passages: Sequence[Passage], log: Log) -> dict[str, Any]:
        notices = []
        if not log.pending:
            ship = self._ship
            if log.flown:
                last = passages[log.flown - 1]
                ship = ship.model_copy(update={"fuel": last.state.ship.in_tank - last.move.uses.get("fuel", 0)})
            if why := why_stranded(self.chart, log.place, ship):
                is_told = any(notice.code == "stranded" for notice in log.notices)
                notices.append(Notice(code="gmDecides" if is_told else "stranded", text=why))
        return {"mishaps": [{"leg": leg, "row": row} for leg, row in log.mishaps], "notices": notices}

    def _across_a_rift(self) -> Iterator[tuple[dict[str, Any], str]]:
        """To try it with a huge tank would take longer than the plan."""
        if self._may_cross_a_rift:
            is_huge = self._ship.parsecs_a_tank > _WIDEST_RIFT
            yield {} if is_huge else {"allow_empty_hexes": True}, advice.TO_CROSS_A_RIFT

    @property
    def _may_cross_a_rift(self) -> bool:
        """If the request allowed it."""
        return not self.trip.allow_empty_hexes and self._holds_several_jumps

    @property
    def _holds_several_jumps(self) -> bool:
        return self._ship.parsecs_a_tank > self._ship.jump_rating

    @cached_property
    def _why_stranded(self) -> str | None:
        """Of a ship that sets out so. It is not to burn its last fuel on the way to nowhere."""
        origin = self.trip.origin and not self.trip.legs and self.locate(self.trip.origin, "/origin")
        return why_stranded(self.chart, origin, self._ship)

    @cached_property
    def _empty_hexes(self) -> EmptyHexes:
        # Without the flag, the first star that a lost ship stops at ends its way.
        barred = self.avoided if self.trip.allow_empty_hexes else self.chart.numbers
        return EmptyHexes(self.chart, self._ship, self._own_hexes(), barred, self.trip.allow_empty_hexes)

    def _own_hexes(self) -> list[Hex]:
        """The empty ones among the request's stops. The other legs of a route that is sent back change nothing."""
        trip = self.trip
        places = [trip.origin, trip.destination, *[call.place for call in trip.calls]]
        has_goal = trip.destination or trip.calls
        places += [leg.destination for leg in trip.legs or () if leg.call is not None or not has_goal]
        return [at for place in places if place and (at := self.locate(place, "").hex)]


def _drained(ship: Ship) -> Ship:
    """An empty tank is clean."""
    return ship.model_copy(update={"unrefined": False}) if ship.unrefined and not ship.fuel else ship
