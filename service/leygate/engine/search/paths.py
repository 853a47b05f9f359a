"""Paths so far, and the one step at a time by which they grow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from leygate.engine.rules.moves import Way
from leygate.engine.search.links import Links
from leygate.engine.search.outlook import Outlook
from leygate.engine.search.stances import Approach, Hop, Preparation, Ready, Ride, Route, Stance
from leygate.engine.search.tolls import Order, Terms, Toll

Bought = Mapping[Way, int]
"""The ways whose purchase has been made, each with the price."""
NOTHING_BOUGHT: Bought = MappingProxyType({})
Turn = tuple[Way, str | None]
"""A way, and the next stop on it. Paths that take the same turns are one route, whatever they buy."""


class Start(NamedTuple):
    """Where a search sets out from."""

    stance: Stance
    system: str | None
    stage: int = 0
    purse: int | None = None
    so_far: Toll = Toll()
    """The time and the shared check of any legs that the request wrote."""
    bought: Bought = NOTHING_BOUGHT


class Riding(NamedTuple):
    """A ride that has begun."""

    ride: Ride
    way: Way
    start: int = 0
    heading: int = 0
    """Its first position in the way's stops, and the step from one to the next. An open way has neither."""


@dataclass(slots=True, eq=False)
class Path:
    cost: int
    credits: int
    risk: int
    check: int
    """Of the stretch that it is on. The cost and the risk count that only once the stretch is over."""
    bought: Bought
    stage: int
    node: Stance | Ready | None
    """None once the path is whole."""
    system: Any
    before: "Path | None"
    """For a path that is riding, the one that was ready for that ride."""
    last: Preparation | Riding | Approach | None
    turns: int = 0
    position: int = 0
    hexes: int = 0
    """Ridden since boarding."""
    links: Links | None = None
    _ties: tuple[tuple[int, ...], ...] | None = None

    def __lt__(self, other: "Path") -> bool:
        return self.ties() < other.ties()

    @property
    def is_midway(self) -> bool:
        """Its last step did not end at a stop that the request names."""
        return self.before is not None and self.stage == self.before.stage

    def ties(self) -> tuple[tuple[int, ...], ...]:
        """What settles the last ties: the systems in map order, then the ways, then the ruleset's earlier choices."""
        unknown, path = [], self
        while path._ties is None and path.before:
            unknown.append(path)
            path = path.before
        systems, ways, choices = path._ties or ((), (), ())
        for path in reversed(unknown):
            if isinstance(path.last, Riding):
                assert path.links
                passed = [path.links.systems[system] for system in path.stops_made() if system]
                systems, ways = (*systems, *passed), ways + (path.links.numbers[path.last.way],) * len(passed)
                choices = (*choices, path.last.ride.choice)
                path.links.budget.search(len(systems) // 64)
            elif isinstance(path.last, Preparation):
                choices = (*choices, path.last.choice)
            path._ties = systems, ways, choices
        return systems, ways, choices

    def stops_made(self) -> list[Any]:
        """Since it boarded, for a path that is riding."""
        assert isinstance(self.last, Riding)
        _, way, start, heading = self.last
        return (
            [way.stops[at] for at in range(start + heading, self.position + heading, heading)]
            if heading
            else [self.system]
        )

    def parts(self) -> list["Path"]:
        """From its first step to itself."""
        parts, path = [], self
        while path.before:
            parts.append(path)
            path = path.before
        return parts[::-1]

    def turns_taken(self) -> tuple[Turn, ...]:
        riding = [(part.last.way, part) for part in self.parts() if isinstance(part.last, Riding)]
        return tuple([(way, system) for way, part in riding for system in part.stops_made()])

    def route(self) -> Route:
        route: Route = []
        for part in self.parts():
            if isinstance(part.last, Approach):
                route.append(part.last)
            elif isinstance(part.last, Riding):
                assert part.before
                assert isinstance(part.before.last, Preparation)
                ride, way, *_ = part.last
                route.append(Hop(part.before.last, ride, way, part.before.system, part.system, part.hexes))
        return route


class Pathfinder:
    """Gives the steps that a path may take next, on some terms."""

    def __init__(self, outlook: Outlook, order: Order, terms: Terms) -> None:
        self._outlook, self._order, self._terms = outlook, order, terms
        self._network, self._itinerary = outlook.network, outlook.itinerary
        self._links, self._checks = outlook.network.links, outlook.network.checks

    def first(self, start: Start) -> Path:
        stance, system, stage, _, so_far, bought = start
        return Path(self._order.cost(so_far), 0, 0, so_far.check, bought, stage, stance, system, None, None)

    def is_at_its_stop(self, path: Path) -> bool:
        return bool(path.system == self._itinerary.stops[path.stage].system)

    def has_a_choice(self, path: Path) -> bool:
        """False at a stop of a line that no other way leads on from."""
        return not _unbroken(path) or len(self._links.at[path.system]) > 1 or bool(self._links.open)

    def approaches(self, path: Path) -> Iterator[Path]:
        """The end of a stretch, where its shared check comes into the cost."""
        assert isinstance(path.node, Stance)
        came_by = path.last[:2] if isinstance(path.last, Riding) else ()
        for approach in self._outlook.approaches(path.stage, path.node, self._terms, *came_by):
            after = self._after(path, approach.toll, approach.onward, approach)
            shared = self._checks.toll(after.check)
            after.cost, after.risk = after.cost + self._order.cost(shared), after.risk + shared.risk
            after.check, after.stage = 0, path.stage + 1
            yield after

    def preparations(self, path: Path) -> Iterator[Path]:
        assert isinstance(path.node, Stance)
        has_a_choice = self.has_a_choice(path)
        for preparation in self._network.preparations(path.node, path.system):
            if self._admits(preparation.toll) and (preparation.moves or has_a_choice):
                yield self._after(path, preparation.toll, preparation.ready, preparation)

    def rides(self, path: Path, only: Turn | None = None) -> Iterator[Path]:
        """From a path that is ready, to the next stop along each way."""
        assert path.before
        assert isinstance(path.node, Ready)
        assert isinstance(path.last, Preparation)
        network, ready, came, passed = self._network, path.node, path.before, self._passed(path)
        origin, target = self._itinerary.origins[path.stage], self._itinerary.stops[path.stage].system
        unbroken = None if path.last.moves else _unbroken(came)
        for way, position in self._links.at[path.system]:
            if way is unbroken or not way.serves(origin, target) or (only and way is not only[0]):
                continue
            rides = network.rides(ready, way)
            if way in path.bought:
                rides = [ride for ride in rides if ride.price] or rides
            for ride in rides:
                for heading in ((1,) if way.one_way else (1, -1)) if self._admits(ride.toll) else ():
                    yield from self._ride_to(path, Riding(ride, way, position, heading), position, 0, passed)
        assert isinstance(came.node, Stance)
        spot = path.system or came.node.place
        for way, others in self._links.neighbours(spot).items():
            if only:
                others = [other for other in others if (way, other) == only]
            for ride in network.rides(ready, way) if others else ():
                if self._admits(ride.toll):
                    yield from self._jumps_to(path, Riding(ride, way), others, passed)

    def ride_on(self, path: Path) -> Iterator[Path]:
        """From a path that is riding a line, to its next stop."""
        assert path.before
        assert isinstance(path.last, Riding)
        return self._ride_to(path.before, path.last, path.position, path.hexes, self._passed(path.before))

    def is_as_free(self, one: Path, other: Path) -> bool:
        """Whether the one may still pass every system that the other may."""
        return set(self._passed(one)) <= set(self._passed(other))

    def _passed(self, path: Path) -> tuple[int, ...]:
        """The numbers of the systems that it has been to in this stage. No route passes one twice."""
        first = path
        while first.before and first.before.stage == path.stage:
            first = first.before
        return self._links.systems.get(first.system, -1), *path.ties()[0][len(first.ties()[0]) :]

    def _ride_to(
        self, ready: Path, riding: Riding, position: int, hexes: int, passed: tuple[int, ...]
    ) -> Iterator[Path]:
        ride, way, _, heading = riding
        at = position + heading
        if not 0 <= at < len(way.stops) or not self._may_stop(way.stops[at], passed):
            return
        hexes += way.hexes[min(at, position)] if way.hexes else 0
        path = self._after(ready, ride.toll, ride.end, riding)
        path.cost += self._network.ticks(ride, way, hexes) * self._order.ticks
        if ride.price and way in ready.bought:
            path.cost, path.credits = path.cost - ride.price * self._order.credits, path.credits - ride.price
        elif ride.price:
            path.bought = {**ready.bought, way: ride.price}
        path.position, path.hexes, path.turns = at, hexes, ready.turns + abs(at - riding.start)
        yield self._arrived(path, way.stops[at])

    def _jumps_to(self, ready: Path, riding: Riding, others: Any, passed: tuple[int, ...]) -> Iterator[Path]:
        to = self._after(ready, riding.ride.toll, riding.ride.end, riding)
        for other in others:
            if self._may_stop(other, passed):
                path = Path(to.cost, to.credits, to.risk, to.check, to.bought, to.stage, to.node, None, ready, riding)
                path.turns = ready.turns + 1
                yield self._arrived(path, other)

    def _may_stop(self, system: Any, passed: tuple[int, ...]) -> bool:
        return system not in self._itinerary.avoid and self._links.systems.get(system, -1) not in passed

    def _arrived(self, path: Path, system: Any) -> Path:
        path.system, path.links, stop = system, self._links, self._itinerary.stops[path.stage]
        if system == stop.system and stop.place is None:
            path.stage += 1
        return path

    def _admits(self, toll: Toll) -> bool:
        return self._terms.admit(toll) and self._checks.admits(self._terms.ceiling, toll.check)

    def _after(self, path: Path, toll: Toll, node: Stance | Ready | None, last: Any) -> Path:
        cost, check = path.cost + self._terms.cost(self._order, toll), self._checks.joined(path.check, toll.check)
        credits, risk = path.credits + toll.credits, path.risk + toll.risk
        return Path(cost, credits, risk, check, path.bought, path.stage, node, path.system, path, last, path.turns)


def _unbroken(path: Path) -> Way | None:
    """The way that it is riding. Only a stop that the request names, or legs to fly there, may break that run."""
    return path.last.way if path.is_midway and isinstance(path.last, Riding) else None
