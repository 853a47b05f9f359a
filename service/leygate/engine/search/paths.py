"""Whole paths, with their exact figures, and how each objective ranks them."""

from fractions import Fraction
from typing import Any, NamedTuple

from leygate.engine.search.labels import Label
from leygate.engine.search.network import Network, Ride
from leygate.engine.search.tolls import Toll


class Path(NamedTuple):
    """A whole route, as the search sees it."""

    label: Label
    rides: list[Ride]
    finish: Toll
    demands: frozenset[int]
    ticks: int
    credits: int
    legs: int
    arrival: Fraction
    safe_arrival: Fraction

    @property
    def short(self) -> bool:
        """The ship lacks stores for it."""
        return self.finish.short or any(ride.boarding.toll.short for ride in self.rides)

    def rank(self, objective: str) -> tuple[Any, ...]:
        """The table of objectives. Less is better."""
        merit: tuple[Any, ...]
        match objective:
            case "best":
                merit = self.ticks / self.arrival, self.credits, -self.safe_arrival
            case "fastest":
                merit = self.ticks, -self.safe_arrival, self.credits
            case "cheapest":
                merit = self.credits, self.ticks, -self.safe_arrival
            case _:
                merit = -self.safe_arrival, self.ticks, self.credits
        return *merit, self.legs, self.label


def path_of(network: Network, label: Label, finish: Toll) -> Path | None:
    """None if it has no chance of arriving."""
    assert label.run
    rides = label.rides()
    tolls = [*[ride.boarding.toll for ride in rides], finish]
    numbers = frozenset([toll.demand for toll in tolls])
    arrival, safe = network.odds_under(numbers)
    ticks, legs = finish.ticks, 0
    for toll in tolls:
        legs += toll.legs
        if toll.hazard:
            arrival, safe = arrival * toll.arrival, safe * toll.safe_arrival
    for boarding, way, start, end in rides:
        ticks += network.ticks(boarding, way, sum(way.hexes[min(start, end) : max(start, end)]))
    if not arrival:
        return None
    credits = label.run.credits + finish.credits
    return Path(label, rides, finish, numbers, ticks, credits, legs, arrival, safe)


def topped_up(paths: list[Path], others: list[Path], wanted: int) -> list[Path]:
    """Two paths with the same hops are one route, and the first variant stands."""
    routes: dict[tuple[Any, ...], Path] = {}
    for path in paths + others:
        routes.setdefault(tuple(path.label.hops()), path)
    return list(routes.values())[:wanted]
