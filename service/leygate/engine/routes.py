"""From a trip to its courses: the legs that the request wrote, or those of the best routes."""

from functools import cached_property
from itertools import groupby
from typing import Any

from pydantic.alias_generators import to_camel

from leygate.budget import Budget
from leygate.dice.spread import Spread
from leygate.engine.course import Course, course_of, written_legs
from leygate.engine.forecast import Forecast
from leygate.engine.moves import State
from leygate.engine.search.bounds import Itinerary
from leygate.engine.search.network import Network
from leygate.engine.search.obstacles import explain
from leygate.engine.search.ranking import Path, Ranking
from leygate.engine.travel import AnyTravel
from leygate.engine.trips import MAX_LEGS
from leygate.refusals import Refusal

_PLANNING = ("origin", "destination", "objective", "via", "avoid", "allow_uncharted", "max_routes")


def courses(travel: AnyTravel, wanted: int, budget: Budget) -> list[Course]:
    """Best first."""
    trip = travel.trip
    if trip.legs is None:
        return Planner(travel, budget).courses(wanted)
    for field in (*_PLANNING, *travel.planning_options):
        if getattr(trip, field):
            detail = f"`{to_camel(field)}` is for planning a route, but `legs` already give one. Remove either."
            raise Refusal("invalidTrip", f"/{to_camel(field)}", detail)
    return [course_of(travel, travel.start(None), written_legs(travel), budget)]


def cooldown_of(travel: AnyTravel, state: State[Any, Any]) -> int:
    return getattr(state.ship, travel.cooldown) if travel.cooldown else 0


def forecast_of(travel: AnyTravel, course: Course, budget: Budget) -> Forecast:
    return Forecast(course.passages, Spread.fixed(cooldown_of(travel, course.state_after(0))), None, budget)


class Planner:
    """A trip from place to place."""

    def __init__(self, travel: AnyTravel, budget: Budget) -> None:
        self.travel, self.budget = travel, budget
        trip, chart = travel.trip, travel.chart
        for field in ("map", "origin", "destination"):
            if getattr(trip, field) is None:
                detail = f"A trip is either `legs`, or `map` with `origin` and `destination`. Add `{field}`, or `legs`."
                raise Refusal("invalidTrip", f"/{field}", detail)
        self.origin = travel.locate(trip.origin, "/origin")
        goal = travel.locate(trip.destination, "/destination")
        if not goal.system:
            detail = "A route is planned to a system. To stop short of one, write the `legs`."
            raise Refusal("invalidTrip", "/destination", detail)
        via = [chart.find(name, f"/via/{position}") for position, name in enumerate(trip.via)]
        self._avoided_at = {
            chart.find(name, f"/avoid/{position}"): position for position, name in enumerate(trip.avoid)
        }
        stops = [stop for stop, _ in groupby([self.origin.system, *via, goal.system])]
        # A ship may leave a star that it avoids.
        for stop in stops[1:]:
            if stop in self._avoided_at:
                detail = f"The trip must stop at {chart.name(stop)}, which it avoids. Take it out of `avoid`."
                raise Refusal("noRoute", f"/avoid/{self._avoided_at[stop]}", detail)
        self.itinerary = Itinerary(stops, goal, self._avoided_at)
        self.state = travel.start(self.origin)

    @cached_property
    def network(self) -> Network:
        return Network(self.travel, self.origin, self.itinerary.stops, None, self.budget)

    def courses(self, wanted: int) -> list[Course]:
        if len(self.itinerary.stops) == 1:
            return [course_of(self.travel, self.state, self.travel.after(self.state, self.itinerary.goal), self.budget)]
        ranking = Ranking(self.network, self.itinerary, self.travel.trip.allow_uncharted)
        start = ranking.start(self.state, Spread.fixed(cooldown_of(self.travel, self.state)))
        paths = ranking.best(start, self.travel.trip.objective or "best", wanted)
        if not paths:
            raise explain(self.network, self.itinerary, self._avoided_at)
        return [self.course_along(path, self.state) for path in paths]

    def course_along(self, path: Path, state: State[Any, Any]) -> Course:
        if path.legs > MAX_LEGS:
            detail = f"The route is past the limit of {MAX_LEGS} legs. Plan the trip in parts."
            raise Refusal("limitExceeded", "/destination", detail)
        network, goal, legs = self.network, self.itinerary.goal, []
        for ride in path.rides:
            legs += network.legs(ride, goal if ride is path.rides[-1] else None)
        legs += self.travel.after(network.state(path.rides[-1].boarding.end, goal.system, goal), goal)
        return course_of(self.travel, state, legs, self.budget)
