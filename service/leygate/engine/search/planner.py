"""A trip from place to place: its stops, its graph, and the course of a route through that."""

from collections.abc import Sequence
from typing import Any

from leygate.engine.odds.route_odds import Outset, RouteOdds
from leygate.engine.search.costs import Cost
from leygate.engine.search.edges import Approach, Part
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import Links, where
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import Tiers, tiers_of
from leygate.engine.search.reserve import Reserves
from leygate.engine.search.stops import Itinerary, Stop, avoided, with_the_call
from leygate.engine.search.trees import RouteTrees
from leygate.engine.voyages.course import Course, course_of
from leygate.engine.voyages.travel import AnyTravel
from leygate.remembering import remembered_property


class Planner:
    """It goes on from the end of the request's own legs, which are the `written` course, to each stop in turn."""

    def __init__(self, travel: AnyTravel, written: Course, stops: Sequence[Stop], outset: Outset) -> None:
        self.travel, self.written, self.outset = travel, written, outset
        ends: Any = written.state_after(0).place, written.end.place
        self.origin, self.here = ends
        origins = [self.origin.system, *[stop.system for stop in stops[:-1]]]
        self.itinerary = Itinerary(origins, stops, avoided(travel, self.origin.system, stops))
        self.stage = self.itinerary.stage_after([each.end for each in written.passages], len(written.stays))
        origins[self.stage] = self.here.system

    def in_another_order(self, stops: Sequence[Stop]) -> "Planner":
        other = Planner(self.travel, self.written, stops, self.outset)
        other.links, other.graph = self.links, self.graph
        return other

    def with_options(self, changes: Any) -> "Planner":
        """For the same stops, with other values in some fields of the trip."""
        travel = type(self.travel)(self.travel.trip.model_copy(update=changes), self.travel.chart)
        return Planner(travel, self.written, self.itinerary.stops, self.outset)

    @remembered_property
    def carefree(self) -> "Planner":
        """The same trip, if stores and money were no object."""
        other = self.in_another_order(self.itinerary.stops)
        other.tiers = Tiers(self.tiers.allow_uncharted)
        if self.graph.most.lack:
            other.graph = Graph(self.travel, self.links, self.outset, carefree=True)
        else:
            other.trees = self.trees
        return other

    @remembered_property
    def links(self) -> Links:
        systems = [self.origin.system, self.here.system, *[stop.system for stop in self.itinerary.stops]]
        origin = self.origin if self.here.system else self.here
        ways = self.travel.ways(origin, list(dict.fromkeys(filter(None, systems))))
        return Links(self.travel, ways, origin, self.outset.sums.budget)

    @remembered_property
    def graph(self) -> Graph:
        return Graph(self.travel, self.links, self.outset)

    @remembered_property
    def trees(self) -> RouteTrees:
        return RouteTrees(self.graph, self.links, self.itinerary)

    @remembered_property
    def reserves(self) -> Reserves:
        return Reserves(self.travel, self.links)

    @remembered_property
    def tiers(self) -> Tiers:
        return tiers_of(self.travel.trip, self.reserves.wanted(self.itinerary.stops[-1].place))

    @remembered_property
    def start(self) -> Path:
        """It has the time, the credits and the shared check of the written legs."""
        written, odds = self.written, RouteOdds(self.written.schedule, self.outset)
        # The graph grows from the origin in any case, so that a route that is sent back has the same later attempts.
        self.graph.start(written.state_after(0), self.outset.cooldown)
        cost = Cost(odds.mean_if_passing, written.credits)
        for move in written.moves[written.schedule.stretches()[-1].start :]:
            if move.check and not move.separately:
                cost = cost.plus(Cost(check=move.check, checked_move=move))
        state = self.graph.start(written.end, odds.clock.cooldown_left())
        return Path(state, where(self.here), self.stage, cost, frozenset([each.buys for each in written.passages]))

    def course(self, path: Path) -> Course:
        """The first attempt."""
        legs = [passage.leg for passage in self.written.passages] + self.legs(path.parts())
        return course_of(self.travel, self.written.state_after(0), legs)

    def legs(self, parts: list[Part]) -> list[Any]:
        legs: list[Any] = []
        since_a_call: list[Any] = []
        for part, following in zip(parts, [*parts[1:], None], strict=True):
            if not isinstance(part, Approach):
                since_a_call += self.graph.legs(part, following.stop.place if isinstance(following, Approach) else None)
            elif part.stop.call is None:
                since_a_call += part.legs
            else:
                here = self.graph.state_at(part.onward, part.stop.system).place
                legs, since_a_call = legs + with_the_call(self.travel, since_a_call + part.legs, here, part.stop), []
        return legs + since_a_call
