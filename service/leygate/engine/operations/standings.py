"""Ranking whole routes by the very figures that an answer shows of them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from leygate.engine.journeys.curve import rounded
from leygate.engine.journeys.prospects import Prospects
from leygate.engine.odds.forecast import Forecast
from leygate.engine.search.paths import Path
from leygate.engine.search.tolls import LOST_SHIP_MINUTES
from leygate.engine.voyages.course import Course
from leygate.engine.wire.trips import Objective


@dataclass(eq=False)
class Candidate:
    course: Course
    forecast: Forecast
    path: Path | None = None
    """None if the request's legs are the whole route."""
    misses_reserve: bool = False
    wins: tuple[Objective, ...] = ()

    @cached_property
    def prospects(self) -> Prospects:
        journey = self.forecast.journey
        return journey if isinstance(journey, Prospects) else Prospects(self.forecast)

    @property
    def turns(self) -> Hashable:
        """The same for every variant of a route."""
        return self.path and self.path.ties()[:2]

    def tier(self, allow_uncharted: bool) -> tuple[Any, ...]:
        course = self.course
        lacking = course.stores_lacking, course.lacking.get("credits", 0)
        if_flown = (course.is_last_resort, self.misses_reserve) if not course.lacking else (False, False)
        return course.is_uncharted and not allow_uncharted, *lacking, *if_flown

    def merit(self, objective: Objective) -> tuple[Any, ...]:
        """The table of objectives. Less is better."""
        prospects, credits = self.prospects, self.course.credits
        mean, arrives, undamaged, lost = prospects.mean_minutes, prospects.arrives, prospects.undamaged, 0
        if self.forecast.journey:
            mean, undamaged, lost = round(mean, 1), rounded(undamaged), LOST_SHIP_MINUTES
            arrives = rounded(arrives) or arrives
        best = (mean + lost * (1 - arrives)) / arrives, credits, -undamaged
        merit: tuple[Any, ...]
        match objective:
            case "best":
                merit = best
            case "fastest":
                merit = mean, -undamaged, credits
            case "cheapest":
                merit = credits, mean, -undamaged
            case "safest":
                merit = -undamaged, mean, credits
            case "onTime":
                merit = -self.forecast.by_deadline, *best
        return *merit, len(self.course.passages), self.path.ties() if self.path else ()


def ranked(candidates: Iterable[Candidate], objective: Objective, allow_uncharted: bool) -> list[Candidate]:
    return sorted(candidates, key=lambda each: (each.tier(allow_uncharted), each.merit(objective)))


def by_first_attempt(candidates: Iterable[Candidate], deadline: int, allow_uncharted: bool) -> list[Candidate]:
    """Those that are in time if all goes well come first, the surest ahead."""

    def promise(each: Candidate) -> tuple[Any, ...]:
        return each.tier(allow_uncharted), max(deadline, each.forecast.smooth_minutes), -each.forecast.arrival

    return sorted(candidates, key=promise)


def each_once(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The first variant of each route."""
    first: dict[Hashable, Candidate] = {}
    for candidate in candidates:
        first.setdefault(candidate.turns, candidate)
    return list(first.values())
