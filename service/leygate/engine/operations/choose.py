"""From a trip to its routes: the legs that the request wrote, and the ways on that its objective picks."""

from math import fsum

from leygate.budget import Budget
from leygate.engine import tuning
from leygate.engine.odds.forecast import Forecast
from leygate.engine.odds.route_odds import Outset
from leygate.engine.operations.candidates import Candidate, Candidates, ranked
from leygate.engine.operations.no_route import no_route
from leygate.engine.operations.trip import is_at, is_planned, stops_of, written_course
from leygate.engine.rules.harm import condition_of
from leygate.engine.search.call_order import CallOrder
from leygate.engine.search.planner import Planner, planner_for
from leygate.engine.search.ranking import WEIGHTINGS, Tier
from leygate.engine.voyages.course import Course
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.trips import MAX_LEGS, MAX_ROUTES, Objective
from leygate.phrases import count
from leygate.refusals import Refusal
from leygate.remembering import remembered_property

_MOST_CALLS_TO_ORDER = 8
# The order given stands if its calls are in time by this much more, all their chances added up.
_MORE_IN_TIME = 0.02


class Choice:
    def __init__(self, travel: AnyTravel, budget: Budget) -> None:
        self.travel = travel
        self._trip = travel.trip
        self._budget = budget
        self.written = written_course(travel)
        self.is_planned = is_planned(self._trip)
        self.objective: Objective = "best" if self._trip.compare else self._trip.objective or "best"
        self.searched_for: Objective = self.objective if self.objective in WEIGHTINGS else "best"

    @remembered_property
    def outset(self) -> Outset:
        """To roll written legs needs none."""
        condition = condition_of(self.written.fitted_ship)
        return Outset.of(self.travel.cooldown_of(self._trip.ship), condition, self._budget)

    @remembered_property
    def candidates(self) -> Candidates:
        """For the order of calls that is to be flown."""
        # After an uncharted leg, all routes are in that tier.
        allow_uncharted = self._trip.allow_uncharted or self.objective == "fastest" or self.written.is_uncharted
        planner = planner_for(self.travel, self.written, stops_of(self.travel, self.written), self.outset)
        calls_left = len(planner.stops) - planner.stage - 1
        if self._trip.call_order != "best" or not self._trip.calls or calls_left < 2:
            return Candidates(planner, allow_uncharted)
        if calls_left > _MOST_CALLS_TO_ORDER:
            detail = f"The best order is found for up to {_MOST_CALLS_TO_ORDER} calls."
            raise Refusal("limitExceeded", "/calls", f"{detail} Leave some out, or set `callOrder` to `given`.")
        return self._in_the_best_order(Candidates(planner, allow_uncharted))

    @property
    def planner(self) -> Planner:
        return self.candidates.planner

    @property
    def can_be_flown(self) -> bool:
        """The ship has the stores and the money for some route."""
        return self._can_fly(self.candidates)

    def routes(self, wanted: int) -> list[Candidate]:
        """Best first."""
        if self.objective == "onTime" and self._trip.deadline_minutes is None:
            raise Refusal("invalidTrip", "/deadlineMinutes", "The objective `onTime` needs `deadlineMinutes`. Add it.")
        pool = self._pool()
        if not pool and self.candidates.any_too_long:
            detail = f"The route is past the limit of {MAX_LEGS} legs. Plan the trip in parts."
            raise Refusal("limitExceeded", "/destination", detail)
        if not pool:
            raise no_route(self.planner)
        winners = self._winners(pool) if self._trip.compare else self._ranked(pool, self.objective)[:1]
        return winners + self._runners_up(pool, winners, wanted - len(winners)) if pool[0].path else winners

    def course_to_fly(self) -> Course:
        """That of the trip's `routeIndex`."""
        index = self._trip.route_index or 0
        if not self.is_planned and not index:
            return self.written
        routes = self.routes(index + 1)
        if index >= len(routes):
            detail = f"This trip has only {count(len(routes), 'route')}, and the first is 0. Lower `routeIndex`."
            raise Refusal("invalidTrip", "/routeIndex", detail)
        return routes[index].course

    def _runners_up(self, pool: list[Candidate], winners: list[Candidate], wanted: int) -> list[Candidate]:
        """They are sought in rounds of fixed sizes, so that a `routeIndex` means one route however many are wanted."""
        found: list[Candidate] = []
        for size in (tuning.POOL, MAX_ROUTES):
            if len(found) >= wanted:
                break
            pool = pool + self.candidates.proposed([self.searched_for], size, size)
            for route in self._ranked(pool, self.objective):
                listed = winners + found
                is_new = len(listed) < size and all(route.turns != other.turns for other in listed)
                if is_new and not any(self._beats(route, other) for other in listed):
                    found.append(route)
        return found[:wanted]

    def _pool(self) -> list[Candidate]:
        """The routes from which the winner comes.

        A search can add up the figures of one attempt, so it knows that winner. Other figures need whole routes. Those
        are the same under every objective, so that no objective has a route that beats the winner of another.
        """
        trip = self._trip
        written = self.written
        if not self.is_planned:
            forecast = Forecast(written.passages, written.schedule, self.outset, trip.deadline_minutes)
            return [Candidate(written, Tier(), forecast)]
        *to_make, destination = self.planner.stops[self.planner.stage :]
        if written.lacking and not to_make and is_at(self.travel, written.end, destination.place):
            # A route that cannot be flown is planned with no reserve, so it gains none when it is sent back.
            return [self.candidates.of(written)]
        if trip.carry_on or trip.compare or self.objective == "onTime":
            return self.candidates.proposed(list(WEIGHTINGS), 1, tuning.POOL)
        return self.candidates.leader(self.objective)

    def _ranked(self, pool: list[Candidate], objective: Objective) -> list[Candidate]:
        return ranked(pool + self.candidates.gambles if objective == "onTime" and pool[0].path else pool, objective)

    def _winners(self, pool: list[Candidate]) -> list[Candidate]:
        """A route that cannot be flown wins nothing, and nor does one win `onTime` that has no chance."""
        objectives = list(WEIGHTINGS)
        if self._trip.deadline_minutes is not None:
            # It may be a gamble. As it is listed, it must be free to win the others too.
            pool = [*pool, self._ranked(pool, "onTime")[0]]
            objectives += ["onTime"] if pool[-1].forecast.by_deadline else []
        winners = ranked(pool, "best")[:1]
        for objective in () if winners[0].course.halts else objectives:
            winners.append(ranked(pool, objective)[0])
            winners[-1].wins.append(objective)
        return list(dict.fromkeys(winners))

    def _beats(self, route: Candidate, listed: Candidate) -> bool:
        """Now and then a later search finds a slightly better route. To list it would make the answer disagree."""
        return any(route.rank(objective) < listed.rank(objective) for objective in listed.wins or [self.objective])

    def _in_the_best_order(self, given: Candidates) -> Candidates:
        """The table of calls knows nothing of mishaps, of the purse or of the fuel that is left. A whole route does."""
        best = self._reordered([given], self.objective == "cheapest", is_wary=False)
        has_a_rival = given is not best and any(call.deadline_minutes is not None for call in self._trip.calls)
        if self._can_fly(best) and not (has_a_rival and self._is_better(given, best)):
            return best
        is_too_dear = any(route.tier.credits_lacking for route in best.leader(self.searched_for))
        for rival in self._reordered([given, best], is_too_dear or self.objective == "cheapest", is_wary=True), given:
            if rival is not best and self._is_better(rival, best):
                best = rival
        return best

    def _reordered(self, known: list[Candidates], cheapest: bool, is_wary: bool) -> Candidates:
        """An order that is `known` already keeps its routes."""
        planner = known[0].planner
        allow_uncharted = known[0].tiers.allow_uncharted
        stops = CallOrder(planner, allow_uncharted, cheapest, is_wary).best()
        for order in known:
            if order.planner.stops[:-1] == stops[:-1]:
                return order
        return Candidates(Planner(planner.graph, self.written, stops), allow_uncharted)

    def _can_fly(self, order: Candidates) -> bool:
        return any(route.tier.can_be_flown for route in order.leader(self.searched_for))

    def _is_better(self, one: Candidates, other: Candidates) -> bool:
        """Of two orders of calls, by one route each."""
        rival = one.leader(self.searched_for)
        best = other.leader(self.searched_for)
        if not (best and rival):
            return bool(rival)
        if best[0].tier != rival[0].tier:
            return rival[0].tier < best[0].tier
        return _calls_in_time(rival[0]) > _calls_in_time(best[0]) + _MORE_IN_TIME


def _calls_in_time(route: Candidate) -> float:
    return fsum(
        [route.outcome.curve(stay).by(stay.deadline) for stay in route.course.stays if stay.deadline is not None]
    )
