"""Which way a crew takes after a mishap. The roll and the figures both ask here, so they choose alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from leygate.engine.journeys.bills import NOTHING_BOUGHT, Bill, Bills, Holdings, holding, price_of
from leygate.engine.rules.moves import AnyState
from leygate.engine.search.edges import Approach, Hop, Parts, cost_of
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import Stage, Where, where
from leygate.engine.search.nearest import nearest_first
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
    start: Position
    minds_avoid: bool
    barred: frozenset[str]
    way_back: Sequence[Hop] = ()
    """The hops that first bring a lost ship to that start."""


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
            if found := self._direct(position, minds_avoid) or self._by_a_way_back(position, minds_avoid):
                return found
        return None

    @remembered
    def _direct(self, position: Position, minds_avoid: bool) -> _Found | None:
        return next(self._ways(position, NOTHING_BOUGHT, minds_avoid, ["best"], frozenset(["lack"])), None)

    def _by_a_way_back(self, position: Position, minds_avoid: bool) -> _Found | None:
        """A ship that is lost too far from any way on makes the fewest hops that bring it to one."""
        graph = self.planner.graph
        stage = self.planner.trees.stages[position.stage]
        lost = self._state_at(graph, position)
        found: list[_Found] = []
        for way, waypoints in graph.travel.ways_back(lost, lambda system: system in self._joined_to(stage)):
            if found and len(waypoints) > len(found[0].way_back):
                break
            hops = graph.hops_along(lost, way, waypoints, stage.stop)
            end = self.position(hops[-1].end, position.stage, hops[-1].ride.end.ship)
            if onward := self._direct(end, minds_avoid):
                found.append(replace(onward, way_back=hops))
        return min(found, key=lambda each: self._rank([*each.way_back, *each.parts]), default=None)

    @remembered
    def _joined_to(self, stage: Stage) -> set[Where]:
        """The places that some links join to its stop."""
        return {trail.place for trail in nearest_first(stage.links, stage.target, lambda link, end: 1)}

    def _state_at(self, graph: Graph, position: Position) -> AnyState:
        return graph.travel.resume(graph.travel.place_of(position.spot), graph.ship(position.fittings))

    @remembered
    def _others(self, usual: _Found, holdings: Holdings) -> list[_Found]:
        """Want of money sends no crew into the uncharted, nor where it has asked not to go."""
        barred = usual.barred & {"lack", "uncharted"}
        others = self._ways(usual.start, holdings, usual.minds_avoid, ["best", "cheapest"], barred)
        return [replace(other, way_back=usual.way_back) for other in others]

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
        start = self._state_at(graph, position)
        state = graph.start(start)
        for limits in trees.searches(self._tiers):
            if not barred & graph.measures <= limits.barred:
                continue
            ways = []
            # Of ways that the crew could never pay for, one is enough to say what it lacks.
            for objective in objectives if limits.purse == self.purse else objectives[-1:]:
                ways += trees.ways_on(state, where(start.place), position.stage, limits.weighting(objective, graph))
            # Only a shared check gives an objective several ways, which its tree cannot put in order.
            for way in sorted(ways, key=self._rank) if len(ways) > len(objectives) else ways:
                yield _Found(graph, way, position, minds_avoid, limits.barred)

    def _rank(self, way: Parts) -> Any:
        return self._tiers.estimated_rank(cost_of(way), "best")

    @remembered
    def _trees(self, holdings: Holdings, minds_avoid: bool) -> RouteTrees:
        """Those of a crew that had set out with these holdings."""
        planner = self.planner
        if holdings:
            planner = planner.with_options({"ship": holding(planner.travel.trip.ship, holdings)})
        return planner.trees if minds_avoid else planner.trees_over(planner.graph.links, {})

    @remembered
    def _billed(self, found: _Found, stage: int, holdings: Holdings) -> WayOn:
        bills = self.bills.of(found.graph, [*found.way_back, *found.parts], stage, holdings)
        credits = found.parts[-1].stay_credits + sum([bill.credits for bill in bills])
        return WayOn(found.graph, bills, credits, NOTHING_BOUGHT.union(*[bill.needs for bill in bills]))
