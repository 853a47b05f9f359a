"""Whole routes with the very figures that an answer shows of them, so that they can be ranked by those."""

from collections.abc import Hashable, Sequence
from typing import Any

from leygate.engine.journeys.figures import Journeys, OneAttempt
from leygate.engine.journeys.policy import Policy
from leygate.engine.odds.forecast import Forecast
from leygate.engine.search.costs import Cost
from leygate.engine.search.paths import Path
from leygate.engine.search.planner import Planner
from leygate.engine.search.ranking import Figures, Tier, Tiers, rank
from leygate.engine.search.reserve import top_ups
from leygate.engine.search.routes import Proposals
from leygate.engine.voyages.course import Course, course_of
from leygate.engine.wire.trips import MAX_LEGS, Objective
from leygate.remembering import remembered, remembered_property


class Candidate:
    def __init__(self, course: Course, tier: Tier, forecast: Forecast) -> None:
        self.course = course
        self.tier = tier
        self.forecast = forecast
        self.wins: list[Objective] = []
        self.path: Any = None
        """None if the request's legs are the whole route."""
        self.turns: Any = None
        """The same for every variant of a route, whichever planner found it."""

    @remembered_property
    def outcome(self) -> Any:
        return self.forecast.journey or OneAttempt(self.forecast)

    @remembered
    def rank(self, objective: Objective) -> Any:
        outcome = self.outcome
        forecast = self.forecast
        figures = Figures(
            self.tier,
            round(outcome.mean_minutes, 1),
            self.course.credits,
            len(self.course.passages),
            outcome.arrives,
            outcome.undamaged,
            is_journey=bool(forecast.journey),
            in_time=forecast.by_deadline if objective == "onTime" else 0,
        )
        return rank(figures, objective)


def ranked(routes: list[Candidate], objective: Objective) -> list[Candidate]:
    """A lone route needs no figures."""
    return sorted(routes, key=lambda route: route.rank(objective)) if len(set(routes)) > 1 else routes


class Candidates:
    """Those of one planner, and so of one order of calls."""

    def __init__(self, planner: Planner, allow_uncharted: bool) -> None:
        self.planner = planner
        self.tiers = planner.tiers._replace(allow_uncharted=allow_uncharted)
        self._proposals = Proposals(planner.trees, planner.start, self.tiers)
        self._known: dict[Hashable, Candidate] = {}
        self.any_too_long = False
        """A route has been left out for having more legs than a request can send back."""

    def leader(self, objective: Objective) -> list[Candidate]:
        """The one route that is best by its estimate, if there is any."""
        return self._flown(self.planner, self._proposals.routes([objective])[:1])

    def proposed(self, objectives: Sequence[Objective], wanted: int, with_runners_up: int) -> list[Candidate]:
        return self._flown(self.planner, self._proposals.routes(objectives, wanted, with_runners_up))

    @remembered_property
    def gambles(self) -> list[Candidate]:
        """The leaders of the trip with each other setting that `onTime` chooses between."""
        travel = self.planner.travel
        found = []
        for changes in travel.gambles:
            if not changes.items() <= vars(travel.trip).items():
                planner = self.planner.with_options(changes)
                paths = Proposals(planner.trees, planner.start, self.tiers).routes(["best", "fastest"])
                found += self._flown(planner, paths)
        return found

    def of(self, course: Course) -> Candidate:
        planner = self.planner
        trip = planner.travel.trip
        cost = Cost(
            credits=course.credits,
            uncharted=course.is_uncharted,
            last_resort=course.is_last_resort,
            misses_reserve=course.fuel_left < planner.reserve,
            lack=course.stores_lacking,
        )
        tier = self.tiers.of(cost)
        forecast = Forecast(course.passages, course.schedule, planner.graph.outset, trip.deadline_minutes)
        if trip.carry_on:
            journeys = self._journeys(planner.carefree if tier.stores_lacking else planner, tier.can_be_flown)
            journeys.expected.append(forecast)
            forecast.carry_on = journeys.of
        return Candidate(course, tier, forecast)

    def _flown(self, planner: Planner, paths: list[Path]) -> list[Candidate]:
        found = []
        for path in paths:
            parts = tuple(path.parts())
            if parts not in self._known:
                course = _topped_up(planner, planner.course(path))
                if len(course.passages) > MAX_LEGS:
                    self.any_too_long = True
                    continue
                candidate = self._known[parts] = self.of(course)
                candidate.path = path
                candidate.turns = [(planner.graph.links.numbers[way], end) for way, end in path.turns]
            found.append(self._known[parts])
        return found

    @remembered
    def _journeys(self, planner: Planner, can_be_flown: bool) -> Journeys:
        """A route that the ship cannot pay for has its figures as if it could, at every attempt."""
        return Journeys(Policy(planner, planner.tiers if can_be_flown else Tiers(planner.tiers.allow_uncharted)))


def _topped_up(planner: Planner, course: Course) -> Course:
    """A search knows only the purse that the crew set out with. What is left of it may buy a cheaper reserve."""
    for legs in top_ups(planner.travel, course.end, planner.reserve):
        longer = course_of(planner.travel, course.state_after(0), [*course.legs, *legs])
        if longer.fuel_left >= planner.reserve and not longer.lacking:
            return longer
    return course
