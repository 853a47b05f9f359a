"""The parts of an attempt with what they cost, and the things that a crew buys to keep, such as rutters."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from leygate.engine.rules.moves import Move, Passage
from leygate.engine.search.edges import Hop, Part, Parts
from leygate.engine.search.graph import Graph
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import course_of
from leygate.remembering import remembered, remembered_property


@dataclass(eq=False)
class Purchase:
    """Something that a crew pays for once, and keeps."""

    sells: Hashable
    """As its way names it."""
    credits: int
    things: dict[str, list[Any]]
    """What it adds to each of the ship's lists."""


Holdings = frozenset[Purchase]
"""What a crew has bought since it first set out."""
NOTHING_BOUGHT = Holdings()


def price_of(holdings: Holdings) -> int:
    return sum([purchase.credits for purchase in holdings])


def holding(ship: Any, holdings: Holdings) -> Any:
    """The ship with those things too."""
    for purchase in holdings:
        lists = {name: [*getattr(ship, name), *things] for name, things in purchase.things.items()}
        ship = ship.model_copy(update=lists)
    return ship


@dataclass(eq=False)
class Bill:
    """A part of an attempt."""

    part: Any
    """None for a leg of a first attempt."""
    stage: int
    moves: Sequence[Move]
    passage: Callable[[int], Passage]
    """Gives that of each move. Most are never needed."""
    needs: Holdings = NOTHING_BOUGHT
    """What its last leg buys, unless the crew holds that already."""

    @remembered_property
    def credits(self) -> int:
        """But for those of its `needs`."""
        return sum([move.credits for move in self.moves]) - price_of(self.needs)


class Bills:
    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._purchases: dict[Hashable, Holdings] = {}

    def of(self, graph: Graph, way: Parts, stage: int, holdings: Holdings) -> list[Bill]:
        bills = []
        for part in way:
            if isinstance(part, Hop):
                bills.append(self._bill(graph, part, stage, NOTHING_BOUGHT))
                holdings |= bills[-1].needs
            else:
                bills.append(self._bill(graph, part, stage, self.of_use_at_stops(holdings, stage)))
                stage += 1
        return bills

    def bought_by(self, passage: Passage) -> Holdings:
        if not passage.move.purchase or passage.buys is None:
            return NOTHING_BOUGHT
        key = passage.buys, passage.move.credits
        if key not in self._purchases:
            things = {}
            for name, value in passage.gains.items():
                if isinstance(value, list):
                    things[name] = [thing for thing in value if thing not in getattr(passage.state.ship, name)]
            self._purchases[key] = Holdings([Purchase(*key, things)])
        return self._purchases[key]

    def of_use_at_stops(self, holdings: Holdings, stage: int) -> Holdings:
        """Those that may change the odds from a stage on: the rutter of a way through a system may serve inside it."""
        return holdings and Holdings([each for each in holdings if each.sells in self._sold_at_stops(stage)])

    @remembered
    def _sold_at_stops(self, stage: int) -> set[Hashable]:
        stops = [stop for stop in self._planner.stops[stage:] if stop.place and stop.place.region]
        return {link.way.sells for stop in stops for link in self._planner.graph.links.at(stop.system)}

    @remembered
    def _bill(self, graph: Graph, part: Part, stage: int, holdings: Holdings) -> Bill:
        if isinstance(part, Hop):
            needs = self.bought_by(graph.passage(part, -1)) if part.ride.move.purchase else NOTHING_BOUGHT
            return Bill(part, stage, graph.moves(part), partial(graph.passage, part), needs)
        course = part.course
        if holdings and part.legs:
            # The trees know only what the crew set out with.
            state = course.state_after(0)
            course = course_of(graph.travel, state._replace(ship=holding(state.ship, holdings)), part.legs)
        return Bill(part, stage, course.moves, course.passages.__getitem__)
