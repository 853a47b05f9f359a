"""From a trip to its courses: the legs that the request wrote, or the routes that its objective picks."""

from functools import cached_property
from typing import Any, NamedTuple

from pydantic.alias_generators import to_camel

from leygate.budget import Budget
from leygate.dice.spread import Spread
from leygate.engine.journeys.chain import Chain
from leygate.engine.odds.forecast import Forecast
from leygate.engine.odds.tally import condition_of
from leygate.engine.search.paths import Path
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import Course, course_of, written_legs
from leygate.engine.voyages.travel import AnyTravel
from leygate.refusals import Refusal

_PLANNING = (
    *("origin", "destination", "objective", "via", "avoid"),
    *("allow_uncharted", "max_routes", "route_index", "carry_on"),
)
# Besides the sensible routes, `onTime` weighs so many of the best, since a steadier one may be a little slower.
_RUNNERS_UP = 3


class _Route(NamedTuple):
    path: Path | None
    """None inside one system."""
    course: Course

    @property
    def hops(self) -> object:
        """The same in every variant of the trip."""
        return self.path and (self.path.label.trail(), self.path.label.way_trail())


class Choice:
    def __init__(self, travel: AnyTravel, budget: Budget) -> None:
        self._travel, self._trip, self._budget = travel, travel.trip, budget
        self._chains: dict[bool, Chain] = {}

    @cached_property
    def planner(self) -> Planner:
        for field in ("map", "origin", "destination"):
            if getattr(self._trip, field) is None:
                detail = f"A trip is either `legs`, or `map` with `origin` and `destination`. Add `{field}`, or `legs`."
                raise Refusal("invalidTrip", f"/{field}", detail)
        return Planner(self._travel, self._budget)

    def courses(self, wanted: int) -> list[Course]:
        """Best first. A longer list starts with the shorter one."""
        if self._trip.legs is not None:
            return [self._written()]
        planner, objective = self.planner, self._trip.objective or "best"
        routes: list[_Route] = []
        if objective == "onTime":
            routes, objective = self._by_deadline(), "best"
        elif objective == "best" and self._trip.carry_on:
            routes = _sensible(planner)
            if len(routes) > 1:
                routes.sort(key=self._by_journey)
        routes = _each_once(routes)
        if len(routes) < wanted:
            routes = _each_once(routes + _best(planner, objective, wanted))
        if not routes:
            raise planner.no_route()
        return [route.course for route in routes[:wanted]]

    def forecast(self, course: Course) -> Forecast:
        ship = course.state_after(0).ship
        cooldown = Spread.fixed(self._travel.cooldown_of(ship))
        journey = self.chain(course).prospects if self._trip.carry_on else None
        return Forecast(
            course.passages, cooldown, condition_of(ship), self._budget, self._trip.deadline_minutes, journey
        )

    def chain(self, first_attempt: Course) -> Chain:
        """A ship that sets out short of stores has its figures as if it were not, at every attempt."""
        short = first_attempt.is_short_of_stores
        if short not in self._chains:
            self._chains[short] = Chain(self.planner, needs_stores=not short)
        return self._chains[short]

    def _written(self) -> Course:
        for field in (*_PLANNING, *self._travel.planning_options):
            if getattr(self._trip, field):
                detail = f"`{to_camel(field)}` is for planning a route, but `legs` already give one. Remove either."
                raise Refusal("invalidTrip", f"/{to_camel(field)}", detail)
        return course_of(self._travel, self._travel.start(None), written_legs(self._travel), self._budget)

    def _by_journey(self, route: _Route) -> tuple[Any, ...]:
        forecast = self.forecast(route.course)
        minutes = forecast.journey.minutes_per_arrival if forecast.journey else 0
        return minutes, route.path.rank("best") if route.path else (forecast.mean_if_passing / forecast.arrival,)

    def _by_deadline(self) -> list[_Route]:
        if self._trip.deadline_minutes is None:
            raise Refusal("invalidTrip", "/deadlineMinutes", "The objective `onTime` needs `deadlineMinutes`. Add it.")
        routes = []
        for changes in self._travel.gambles:
            planner = self.planner
            if any(getattr(self._trip, field) != value for field, value in changes.items()):
                varied = type(self._travel)(self._trip.model_copy(update=changes), self._travel.chart)
                planner = Planner(varied, self._budget)
            routes += _sensible(planner) + _best(planner, "best", _RUNNERS_UP)

        def rank(route: _Route) -> tuple[Any, ...]:
            course = route.course
            shunned = course.is_uncharted and not self._trip.allow_uncharted
            tier = shunned, course.is_short_of_stores, bool(course.lacking)
            return *tier, -self.forecast(course).by_deadline, *self._by_journey(route)

        return sorted(routes, key=rank)


def _best(planner: Planner, objective: Any, wanted: int) -> list[_Route]:
    if planner.is_there(planner.origin.system, 0):
        return [_Route(None, planner.course(None, planner.state))]
    paths = planner.ranking.best(planner.start, objective, wanted)
    return [_Route(path, planner.course(path, planner.state)) for path in paths]


def _sensible(planner: Planner) -> list[_Route]:
    if planner.is_there(planner.origin.system, 0):
        return _best(planner, "best", 1)
    paths = planner.ranking.sensible(planner.start, needs_stores=False)
    return [_Route(path, planner.course(path, planner.state)) for path in paths]


def _each_once(routes: list[_Route]) -> list[_Route]:
    if len(routes) < 2:
        return routes
    first: dict[object, _Route] = {}
    for route in routes:
        first.setdefault(route.hops, route)
    return list(first.values())
