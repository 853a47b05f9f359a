"""From a trip to its routes: the legs that the request wrote, and the ways on that its objective picks."""

from collections.abc import Hashable, Iterable
from functools import cached_property

from leygate.budget import Budget
from leygate.engine.journeys.policy import Policy, Waiver
from leygate.engine.journeys.prospects import Journeys
from leygate.engine.odds.forecast import Forecast
from leygate.engine.odds.route_odds import Outset
from leygate.engine.operations.standings import Candidate, by_first_attempt, each_once, ranked
from leygate.engine.operations.trip import is_at, is_planned, stops_of, written_course
from leygate.engine.rules.harm import condition_of
from leygate.engine.search.call_order import in_the_best_order
from leygate.engine.search.paths import Path
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import Course
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.trips import Objective
from leygate.refusals import Refusal

# So many routes are ranked by their figures. Any more follow in the order of one attempt.
_RANKED = 3
_UNTIMED: tuple[Objective, ...] = ("best", "fastest", "cheapest", "safest")


class Choice:
    def __init__(self, travel: AnyTravel, budget: Budget) -> None:
        self._travel, self._trip, self._budget = travel, travel.trip, budget
        self.written = written_course(travel)
        self.is_planned = is_planned(self._trip)
        self.objective: Objective = "best" if self._trip.compare else self._trip.objective or "best"
        self.allows_uncharted: bool = self._trip.allow_uncharted or self.objective == "fastest"
        self._policies: dict[Waiver, Policy] = {}
        self._journeys: dict[Waiver, Journeys] = {}
        self._candidates: dict[Hashable, Candidate] = {}

    @property
    def one_attempt_objective(self) -> str:
        return "best" if self.objective == "onTime" else self.objective

    @cached_property
    def outset(self) -> Outset:
        cooldown = self._travel.cooldown_of(self.written.state_after(0).ship)
        return Outset.of(cooldown, condition_of(self.written.fitted_ship), self._budget)

    @cached_property
    def planner(self) -> Planner:
        planner = Planner(self._travel, self.written, stops_of(self._travel, self.written), self.outset)
        if self._trip.call_order == "best" and len(planner.itinerary.stops) - planner.stage > 2 and self._trip.calls:
            return in_the_best_order(planner, self.one_attempt_objective, self._trip.destination is not None)
        return planner

    def policy(self, waiver: Waiver = "nothing") -> Policy:
        if waiver not in self._policies:
            self._policies[waiver] = Policy(self.planner, waiver)
        return self._policies[waiver]

    def routes(self, wanted: int) -> list[Candidate]:
        """Best first. A longer list starts with the shorter one."""
        if self.objective == "onTime" and self._trip.deadline_minutes is None:
            raise Refusal("invalidTrip", "/deadlineMinutes", "The objective `onTime` needs `deadlineMinutes`. Add it.")
        if not self.is_planned:
            routes = [Candidate(self.written, self.forecast(self.written))]
        elif self.written.lacking and self._legs_end_the_trip():
            # A route that cannot be flown is planned with no reserve, so it gains none when it is sent back.
            routes = [self._candidate(self.planner, self.written, None)]
        elif self._trip.carry_on or self._trip.compare or self.objective == "onTime":
            routes = self._by_figures(wanted)
        else:
            routes = self._by_search(self.one_attempt_objective, wanted)
        if not routes:
            raise self.planner.no_route()
        return self._winners(routes, wanted) if self._trip.compare else each_once(routes)[:wanted]

    def forecast(self, course: Course) -> Forecast:
        carry_on = self._journeys_of(course).of if self._trip.carry_on else None
        return Forecast(course.passages, course.schedule, self.outset, self._trip.deadline_minutes, carry_on)

    def _legs_end_the_trip(self) -> bool:
        stop, end = self.planner.itinerary.stops[self.planner.stage], self.written.end
        return stop is self.planner.itinerary.stops[-1] and is_at(self._travel, end, stop.place)

    def _journeys_of(self, first_attempt: Course) -> Journeys:
        """A route that the ship cannot pay for has its figures as if it could, at every attempt."""
        waiver: Waiver = "credits" if first_attempt.lacking else "nothing"
        if first_attempt.stores_lacking:
            waiver = "stores"
        if waiver not in self._journeys:
            self._journeys[waiver] = Journeys(self.planner, self.policy(waiver))
        return self._journeys[waiver]

    def _by_search(self, objective: str, wanted: int) -> list[Candidate]:
        planner = self.planner
        return self._flown(planner, planner.ranking.best(planner.start, objective, wanted, self.allows_uncharted))

    def _by_figures(self, wanted: int) -> list[Candidate]:
        """The pool is the same under every objective, so no objective has a route that beats the winner of another."""
        planner, objective = self.planner, self.one_attempt_objective
        pool = self._flown(planner, planner.ranking.pool(planner.start))
        if not self._trip.carry_on:
            pool += self._by_search("best", _RANKED)
        elif self.allows_uncharted != self._trip.allow_uncharted or (wanted > 1 and len(each_once(pool)) < _RANKED):
            pool += self._by_search(objective, _RANKED)
        if self.objective == "onTime":
            pool = self._contenders(pool, _RANKED) + self._contenders(self._gambles(), 1)
        routes = self._ranked(pool, self.objective)
        if wanted > max(_RANKED, len(each_once(routes))):
            routes += self._by_search(objective, wanted)
            routes.sort(key=lambda route: route.tier(self.allows_uncharted))
        return routes

    def _winners(self, routes: list[Candidate], wanted: int) -> list[Candidate]:
        """The winner of each objective, and then runners-up."""
        objectives = list(_UNTIMED)
        if self._trip.deadline_minutes is not None:
            objectives.append("onTime")
            routes = self._contenders(routes, max(wanted, _RANKED))
            routes.append(self._ranked(routes + self._contenders(self._gambles(), 1), "onTime")[0])
        winners: list[Candidate] = []
        for objective in objectives:
            winner = self._ranked(routes, objective)[0]
            winner.wins += (objective,)
            winners += [winner] if winner not in winners else []
        others = each_once(winners + self._ranked(routes, "best"))
        return winners + [each for each in others if each not in winners][: max(0, wanted - len(winners))]

    def _contenders(self, routes: list[Candidate], number: int) -> list[Candidate]:
        """For `onTime`. The curve of a journey with stops is dear, so only the routes that lead in some way get one.

        A tight deadline goes to a first attempt that is often in time, and a loose one to a quick or safe journey.
        """
        if not self._trip.carry_on or len(self.planner.itinerary.stops) == 1:
            return routes
        routes, deadline = self._ranked(routes, "best"), self._trip.deadline_minutes
        found = each_once(routes)[:number] + by_first_attempt(routes, deadline, self.allows_uncharted)[:_RANKED]
        for objective in _UNTIMED:
            found += self._ranked(routes, objective)[:1]
        return list(dict.fromkeys(found))

    def _gambles(self) -> list[Candidate]:
        """The pools of the trip with each other setting that `onTime` chooses between."""
        found = []
        for changes in self._travel.gambles if self.is_planned else ():
            if any(getattr(self._trip, field) != value for field, value in changes.items()):
                travel = type(self._travel)(self._trip.model_copy(update=changes), self._travel.chart)
                planner = Planner(travel, self.written, self.planner.itinerary.stops, self.outset)
                found += self._flown(planner, planner.ranking.pool(planner.start))
        return found

    def _ranked(self, routes: list[Candidate], objective: Objective) -> list[Candidate]:
        routes = list(dict.fromkeys(routes))
        if len(routes) < 2:
            return routes
        for journeys in self._journeys.values():
            journeys.solve([route.forecast for route in routes if self._journeys_of(route.course) is journeys])
        return ranked(routes, objective, self.allows_uncharted)

    def _flown(self, planner: Planner, paths: Iterable[Path]) -> list[Candidate]:
        found = []
        for path in paths:
            key = planner, path.ties()
            if key not in self._candidates:
                self._candidates[key] = self._candidate(planner, planner.course(path.route()), path)
            found.append(self._candidates[key])
        return found

    def _candidate(self, planner: Planner, course: Course, path: Path | None) -> Candidate:
        misses_reserve = getattr(course.end.ship, "fuel", 0) < planner.reserve
        return Candidate(course, self.forecast(course), path, misses_reserve)
