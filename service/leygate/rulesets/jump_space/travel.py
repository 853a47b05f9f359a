"""The jump space rules as the engine sees them."""

from collections.abc import Iterator, Sequence

from leygate.plugin import Chart, Passage, Refusal, State, Travel, Way, phrases
from leygate.rulesets.jump_space import jumps, schema
from leygate.rulesets.jump_space.schema import JumpSpaceLeg as Leg
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship
from leygate.rulesets.jump_space.schema import JumpSpaceTrip as Trip


class JumpSpaceTravel(Travel[Trip]):
    trip_type = Trip
    move_types = (jumps.Jump,)
    purposes = ("jump", "time", "drift", "distance", "direction")
    stores = {"fuel": lambda tons: f"{phrases.count(tons, 'ton')} of fuel"}  # noqa: RUF012

    def __init__(self, trip: Trip, chart: Chart[schema.JumpSpaceSystem]) -> None:
        super().__init__(trip, chart)
        capacity = trip.ship.fuel_capacity or trip.ship.jump_rating * trip.ship.tons_a_parsec
        self._ship = trip.ship.model_copy(update={"fuel_capacity": capacity}).with_tank_filled_in()

    def start(self, place: Place | None) -> State[Place, Ship]:
        return State(place, self._ship)

    def take(self, state: State[Place, Ship], leg: Leg, end: Place | None, pointer: str) -> Passage:
        if leg.parsecs is None or leg.parsecs > state.ship.jump_rating:
            raise Refusal("outOfReach", f"{pointer}/parsecs", "Give `parsecs`, up to the ship's `jumpRating`.")
        return Passage(state, leg, jumps.jump(self.trip, state.ship, leg.parsecs), end)

    def ways(self, origin: Place, stops: Sequence[str]) -> Iterator[Way]:
        for system in self.chart.systems:
            for other in self.chart.within(system.id, self._ship.jump_rating):
                if system.id < other:
                    yield Way((system.id, other), self.chart.hexes(system.id, other) or 1)

    def moves(self, state: State[Place, Ship], way: Way, hexes: int) -> list[jumps.Jump]:
        return [jumps.jump(self.trip, state.ship, way.kind)]

    def leg(self, state: State[Place, Ship], way: Way, move: jumps.Jump, destination: Place) -> Leg:
        return Leg(kind="jump", origin=state.place, destination=destination, parsecs=move.parsecs)
