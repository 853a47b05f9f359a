"""Which way a crew takes after a mishap. The roll and the figures both ask here, so they choose alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from leygate.engine.journeys.bills import NOTHING_BOUGHT, Bill, Bills, Holdings, holding, price_of
from leygate.engine.search.edges import Approach, Parts
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import where
from leygate.engine.search.planner import Planner
from leygate.engine.search.ranking import Tiers
from leygate.engine.search.trees import RouteTrees
from leygate.engine.wire.trips import Objective
from leygate.remembering import remembered


class Position(NamedTuple):
    """All that a ship's way on depends on, as long as its crew can pay."""

    spot: Any
    """The id of a system, or a whole place."""
    stage: int
    fittings: tuple[tuple[str, Any], ...]


@dataclass(eq=False)
class _Found:
    """A way down some trees, and what they keep clear of."""

    graph: Graph
    parts: Parts
    position: Position
    minds_avoid: bool
    barred: frozenset[str]


@dataclass(eq=False)
class WayOn:
    """To the next call, or to the destination."""

    graph: Graph
    bills: list[Bill]
    credits: int
    """But for those of its `needs`."""
    needs: Holdings

    def price(self, holdings: Holdings) -> int:
        return self.credits + price_of(self.needs - holdings)

    def legs(self) -> list[Any]:
        return self.graph.route_legs([bill.part for bill in self.bills])


class Policy:
    """The trees know the best way on from everywhere, so a later attempt needs no search."""

    def __init__(self, planner: Planner, tiers: Tiers) -> None:
        self.planner = planner
        self.bills = Bills(planner)
        self.purse: float = tiers.purse
        """As the crew first sets out."""
        self._tiers = tiers

    def position(self, spot: Any, stage: int, ship: Any) -> Position:
        return Position(spot, stage, tuple(self.planner.graph.fittings(ship).items()))

    def after_a_call(self, approach: Approach) -> Position:
        stage = [stop.call for stop in self.planner.stops].index(approach.stop.call) + 1
        return self.position(approach.course.end.place, stage, approach.onward.ship)

    def way_on(self, position: Position, holdings: Holdings, purse: float) -> WayOn | None:
        """None if no way leads on. If the crew can pay for none, it is the cheapest."""
        usual = self._usual(position)
        if usual is None:
            return None
        at_stops = self.bills.of_use_at_stops(holdings, position.stage)
        way = self._billed(usual, position.stage, at_stops)
        if way.price(holdings) <= purse:
            return way

        def first_paid_for(others: list[_Found]) -> WayOn:
            ways = [way, *[self._billed(other, position.stage, at_stops) for other in others]]
            return min(ways, key=lambda each: max(purse, each.price(holdings)))

        way = first_paid_for(self._others(usual, NOTHING_BOUGHT))
        # Trees that know its holdings are grown only for a crew that may save enough by those.
        if 0 < way.price(holdings) - purse <= price_of(holdings - way.needs):
            return first_paid_for(self._others(usual, holdings))
        return way

    @remembered
    def _usual(self, position: Position) -> _Found | None:
        """A crew gives up `avoid` if nothing else leads on."""
        for minds_avoid in (True, False) if self.planner.avoid else (True,):
            for found in self._ways(position, NOTHING_BOUGHT, minds_avoid, ["best"], frozenset(["lack"])):
                return found
        return None

    @remembered
    def _others(self, usual: _Found, holdings: Holdings) -> list[_Found]:
        """Want of money sends no crew into the uncharted, nor where it has asked not to go."""
        barred = usual.barred & {"lack", "uncharted"}
        return list(self._ways(usual.position, holdings, usual.minds_avoid, ["best", "cheapest"], barred))

    def _ways(
        self,
        position: Position,
        holdings: Holdings,
        minds_avoid: bool,
        objectives: Sequence[Objective],
        barred: frozenset[str],
    ) -> Iterator[_Found]:
        """Best first, in each tier that keeps clear of some measures."""
        trees = self._trees(holdings, minds_avoid)
        graph = trees.graph
        whole = graph.travel.resume(graph.travel.place_of(position.spot), graph.ship(position.fittings))
        state = graph.start(whole)
        start = where(whole.place)
        for limits in trees.searches(self._tiers):
            if not barred & graph.measures <= limits.barred:
                continue
            ways = []
            # Of ways that the crew could never pay for, one is enough to say what it lacks.
            for objective in objectives if limits.purse == self.purse else objectives[-1:]:
                ways += trees.ways_on(state, start, position.stage, limits.weighting(objective, graph))
            # Only a shared check gives an objective several ways, which its tree cannot put in order.
            for way in self._tiers.in_order(ways, "best") if len(ways) > len(objectives) else ways:
                yield _Found(graph, way, position, minds_avoid, limits.barred)

    @remembered
    def _trees(self, holdings: Holdings, minds_avoid: bool) -> RouteTrees:
        """Those of a crew that had set out with these holdings."""
        planner = self.planner
        if holdings:
            planner = planner.with_options({"ship": holding(planner.travel.trip.ship, holdings)})
        return planner.trees if minds_avoid else planner.trees_over(planner.graph.links, {})

    @remembered
    def _billed(self, found: _Found, stage: int, holdings: Holdings) -> WayOn:
        bills = self.bills.of(found.graph, found.parts, stage, holdings)
        credits = found.parts[-1].stay_credits + sum([bill.credits for bill in bills])
        return WayOn(found.graph, bills, credits, NOTHING_BOUGHT.union(*[bill.needs for bill in bills]))
