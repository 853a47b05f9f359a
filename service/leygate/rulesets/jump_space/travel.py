"""The jump space rules as the engine sees them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from leygate.plugin import (
    Chance,
    Forecast,
    Landings,
    Log,
    Notice,
    Part,
    Passage,
    Refusal,
    State,
    Stopover,
    Travel,
    Way,
    phrases,
)
from leygate.rulesets.jump_space import fuel_plan, in_system, jumps, legs, misjumps, schema, words
from leygate.rulesets.jump_space.legs import Here, Sector
from leygate.rulesets.jump_space.schema import JumpSpaceLeg as Leg
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship
from leygate.rulesets.jump_space.schema import JumpSpaceTrip as Trip

# The planner weighs every purchase from every level of the tank.
_MOST_PARSECS = 100


class JumpSpaceTravel(Travel[Trip]):
    trip_type, route_fields, crossing_fields = Trip, schema.RouteFields, schema.CrossingFields
    move_types = (jumps.Jump, in_system.Transit, in_system.Purchase, in_system.Skim, in_system.Refine, in_system.Wait)
    purposes = ("jump", "time", "drift", "distance", "direction")
    stores = {"fuel": partial(in_system.tons_of, "fuel")}  # noqa: RUF012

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
        self._misjumps = misjumps.Misjumps(chart)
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
        legs.require(state.ship, self._fittings, leg.kind)
        if leg.kind == "refuel":
            return legs.take_refuel(self.chart, state, leg)
        if leg.kind == "skim":
            return legs.take_skim(self.chart, state, leg)
        if leg.kind == "refine":
            return legs.take_refine(state, leg)
        return Passage(state, leg, in_system.Wait(minutes=leg.minutes or 0), state.place, memo=state.memo)

    def landings(self, passage: Passage, mishap: str) -> Landings:
        ship: Ship = passage.state.ship
        parsecs_left = max(0, ship.in_tank - passage.move.uses["fuel"]) // ship.tons_a_parsec
        origin = legs.hex_of(self.chart, passage.state.place)
        return self._misjumps.landings(origin, min(parsecs_left, ship.jump_rating))

    def ways(self, origin: Place, stops: Sequence[str]) -> list[Way]:
        is_bound = self.trip.destination or self.trip.calls
        for stop in stops if is_bound and len(set(stops)) > 1 else ():
            if stop and self.chart[stop].hex is None:
                detail = f"No jump can be plotted for {self.chart.name(stop)}. Give it a `hex`."
                raise Refusal("noRoute", "/map/systems", detail)
        return self._ways

    def neighbours(self, place: Place) -> dict[Way, list[str]]:
        at = place.system or place.hex
        assert at
        same_hex, *rings = self.chart.rings(at, len(self._ways))
        if same_hex:
            rings[0] = self.chart.in_map_order(same_hex + rings[0])
        return dict(zip(self._ways, rings, strict=True))

    def moves(self, state: Here, way: Way, hexes: int) -> list[jumps.Jump]:
        return [jumps.jump(self.trip, state.ship, way.kind)]

    def leg(self, state: Here, way: Way, move: jumps.Jump, destination: Place) -> Leg:
        return Leg(kind="jump", origin=state.place, destination=destination, parsecs=way.kind)

    def landfall(self, ship: Ship, system: str, mode: str, goal: Place | None) -> Here:
        return State(Place(system=system), _drained(ship))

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
        for rating in range(self._ship.jump_rating + 1, schema.HIGHEST_RATING + 1):
            advice = f"A `jumpRating` of {rating} would reach it, and this ship's is {self._ship.jump_rating}."
            yield {"ship": self.trip.ship.model_copy(update={"jump_rating": rating})}, advice

    def leg_in_words(self, leg: Leg) -> str | None:
        return words.leg_in_words(self.chart, leg)

    def review_route(self, forecast: Forecast) -> dict[str, Any]:
        parsecs, rolls = 0, []
        for number, passage in enumerate(forecast.passages):
            if isinstance(passage.move, jumps.Jump):
                parsecs += passage.leg.parsecs
                if passage.move.firing:
                    rolls.append(_jump_roll(number, passage.move))
        fuel = parsecs * self._ship.tons_a_parsec
        return {"parsecs": parsecs, "fuel": fuel, "jump_rolls": rolls, "notices": _risks(rolls)}

    def review_voyage(self, passages: Sequence[Passage], log: Log) -> dict[str, Any]:
        return {"mishaps": [{"leg": leg, "row": row} for leg, row in log.mishaps]}


def _drained(ship: Ship) -> Ship:
    """An empty tank is clean."""
    return ship.model_copy(update={"unrefined": False}) if ship.unrefined and not ship.fuel else ship


def _jump_roll(leg: int, jump: jumps.Jump) -> schema.JumpRoll:
    chances = jumps.chances(jump)
    penalties = [Part(label=label, value=value) for label, value in jump.penalties]
    return schema.JumpRoll(leg=leg, penalties=penalties, **{key: Chance.of(value) for key, value in chances.items()})


def _risks(rolls: Sequence[schema.JumpRoll]) -> list[Notice]:
    """Why jumps are rolled, and their odds. Like jumps share a notice."""
    alike: dict[str, list[schema.JumpRoll]] = {}
    for roll in rolls:
        alike.setdefault(phrases.listing([part.label for part in roll.penalties]), []).append(roll)
    notices = []
    for causes, (first, *others) in alike.items():
        rolled = f"{1 + len(others)} jumps are rolled" if others else "1 jump is rolled"
        inaccurate, misjump = phrases.percent(first.inaccurate.value), phrases.percent(first.misjump.value)
        odds = f"{'Each' if others else 'It'} misjumps {misjump} of the time, and is inaccurate {inaccurate}."
        text = f"{rolled}, with a penalty for {causes}. {odds}" if causes else f"{rolled}. {odds}"
        notices.append(Notice(code="riskyJump", text=text, leg=first.leg))
    return notices
