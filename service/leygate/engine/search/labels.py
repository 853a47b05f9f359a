"""Paths so far."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from leygate.engine.rules.moves import Way
from leygate.engine.search.network import Boarding, Network, Ride, Stance
from leygate.engine.search.tolls import Cost, Toll

Bought = Mapping[Way, int]
"""The ways whose purchase has been made, each with the price."""
NOTHING_BOUGHT: Bought = MappingProxyType({})


@dataclass(slots=True, eq=False)
class Run:
    """A ride that has begun. All that does not grow with its length is counted here, from the origin on."""

    network: Network
    before: "Label"
    boarding: Boarding
    way: Way
    start: int
    heading: int
    credits: int
    risk: int
    bought: Bought
    _passed: tuple[int, ...] | None = None

    def has_passed(self, system: Any) -> bool:
        """Earlier in this stage, before the ride. Most runs never leave the queue, and so are never asked."""
        return self.network.travel.chart.numbers.get(system, -1) in self._passed_before()

    def _passed_before(self) -> tuple[int, ...]:
        if self._passed is None:
            label, run = self.before, self.before.run
            self._passed = (self.network.travel.chart.numbers.get(label.system, -1),)
            if run and label.stage == run.before.stage:
                self._passed = run._passed_before() + label.trail()[len(run.before.trail()) :]
        return self._passed


@dataclass(slots=True, eq=False)
class Label:
    """A path so far, ending with a hop to a stop of its last run's way."""

    cost: Cost
    stage: int
    system: Any
    stance: Stance
    run: Run | None = None
    position: int = 0
    hexes: int = 0
    """Ridden since boarding."""
    finish: Toll | None = None
    """Set once the path is whole."""
    _trail: tuple[int, ...] | None = None
    _way_trail: tuple[int, ...] | None = None

    def __lt__(self, other: "Label") -> bool:
        """Map order, which settles the last ties: by systems, then by ways."""
        own, others = self.trail(), other.trail()
        if own != others:
            return own < others
        return self.way_trail() < other.way_trail()

    def trail(self) -> tuple[int, ...]:
        """The systems after the origin, by their positions in the map."""
        if self._trail is None and (run := self.run):
            numbers, stops = run.network.travel.chart.numbers, run.way.stops
            passed = range(run.start + run.heading, self.position + run.heading, run.heading)
            self._trail = (*run.before.trail(), *[numbers[stops[at]] for at in passed if stops[at]])
            run.network.budget.search(len(self._trail) // 16)
        return self._trail or ()

    def way_trail(self) -> tuple[int, ...]:
        """The way of each hop, likewise."""
        unknown, label = [], self
        while label._way_trail is None and label.run:
            unknown.append((label, label.run))
            label = label.run.before
        trail = label._way_trail or ()
        for label, run in reversed(unknown):
            hops = len(label.trail()) - len(run.before.trail())
            label._way_trail = trail = trail + (run.network.way_numbers[run.way],) * hops
            run.network.budget.search(len(trail) // 16)
        return trail

    def rides(self) -> list[Ride]:
        rides, label = [], self
        while run := label.run:
            rides.append(Ride(run.boarding, run.way, run.start, label.position))
            label = run.before
        return rides[::-1]

    def hops(self) -> list[tuple[Way, int]]:
        """The way of each hop, and the position that it reaches. Paths with the same hops are one route."""
        hops = []
        for _, way, start, end in self.rides():
            heading = 1 if end > start else -1
            hops += [(way, at) for at in range(start + heading, end + heading, heading)]
        return hops


class Start(NamedTuple):
    """Where a search sets out from."""

    stance: Stance
    system: Any
    stage: int = 0
    credits: int | None = None
    """The purse, if it limits the route."""
    bought: Bought = NOTHING_BOUGHT
