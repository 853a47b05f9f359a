"""Whole routes with the very figures that an answer shows of them, so that they can be ranked by those."""

from collections.abc import Hashable, Sequence
from math import inf
from typing import Any

from leygate.engine.journeys.figures import Journeys, OneAttempt
from leygate.engine.journeys.policy import Policy
from leygate.engine.odds.forecast import Forecast
from leygate.engine.search.costs import Cost
from leygate.engine.search.paths import Path
from leygate.engine.search.planner import Planner
from leygate.engine.search.ranking import Figures, Tier, Tiers, rank
from leygate.engine.search.routes import Proposals
from leygate.engine.voyages.course import Course
from leygate.engine.wire.trips import MAX_LEGS, Objective
from leygate.remembering import remembered, remembered_property


class Candidate:
    """Without a `path`, the request's legs are the whole route. Without `journeys`, it is one attempt."""

    def __init__(self, course: Course, tier: Tier, forecast: Forecast, path: Any = None, journeys: Any = None) -> None:
        self.course, self.tier, self.forecast, self.path, self.journeys = course, tier, forecast, path, journeys
        self.wins: list[Objective] = []
        self.turns: Hashable = None
        """The same for every variant of a route, whichever planner found it."""

    @remembered_property
    def outcome(self) -> OneAttempt:
        return self.journeys.of(self.forecast) if self.journeys else OneAttempt(self.forecast)

    @remembered
    def rank(self, objective: Objective) -> Any:
        outcome, in_time = self.outcome, self.forecast.by_deadline if objective == "onTime" else 0
        chances = outcome.arrives, outcome.undamaged, bool(self.journeys), in_time
        figures = Figures(
            self.tier, round(outcome.mean_minutes, 1), self.course.credits, len(self.course.passages), *chances
        )
        return rank(figures, objective)


def ranked(routes: list[Candidate], objective: Objective) -> list[Candidate]:
    if len(set(routes)) == 1:
        return routes
    # Several journeys at once take little longer than one.
    for journeys in dict.fromkeys([route.journeys for route in routes if route.journeys]):
        journeys.solve([route.forecast for route in routes if route.journeys is journeys])
    return sorted(routes, key=lambda route: route.rank(objective))


class Candidates:
    """Those of one planner, and so of one order of calls."""

    def __init__(self, planner: Planner, allow_uncharted: bool) -> None:
        self.planner, self.tiers = planner, planner.tiers._replace(allow_uncharted=allow_uncharted)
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
        travel, found = self.planner.travel, []
        for changes in travel.gambles:
            if not changes.items() <= vars(travel.trip).items():
                planner = self.planner.with_options(changes)
                found += self._flown(
                    planner, Proposals(planner.trees, planner.start, self.tiers).routes(["best", "fastest"])
                )
        return found

    def of(self, course: Course, path: Path | None = None) -> Candidate:
        trip = self.planner.travel.trip
        cost = Cost(
            credits=course.credits,
            uncharted=course.is_uncharted,
            last_resort=course.is_last_resort,
            lack=course.stores_lacking,
        )
        tier = self.tiers.of(cost, course.fuel_left)
        # A route that the ship cannot pay for has its figures as if it could, at every attempt.
        planner = self.planner.carefree if tier.stores_lacking else self.planner
        tiers = planner.tiers._replace(purse=inf) if tier.credits_lacking else planner.tiers
        journeys: Any = self._journeys(planner, tiers) if trip.carry_on else None
        forecast = Forecast(
            course.passages, course.schedule, planner.outset, trip.deadline_minutes, journeys and journeys.of
        )
        return Candidate(course, tier, forecast, path, journeys)

    def _flown(self, planner: Planner, paths: list[Path]) -> list[Candidate]:
        found = []
        for path in paths:
            parts = tuple(path.parts())
            if parts not in self._known:
                course = planner.course(path)
                if len(course.passages) > MAX_LEGS:
                    self.any_too_long = True
                    continue
                self._known[parts] = self.of(course, path)
                self._known[parts].turns = tuple([(planner.links.numbers[way], end) for way, end in path.turns])
            found.append(self._known[parts])
        return found

    @remembered
    def _journeys(self, planner: Planner, tiers: Tiers) -> Journeys:
        return Journeys(Policy(planner, tiers))
