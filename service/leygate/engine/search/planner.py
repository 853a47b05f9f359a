"""A trip from place to place: its stops, its graph, and the course of a route through that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from leygate.engine.odds.route_odds import Outset, RouteOdds
from leygate.engine.search.costs import Cost
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import Links, Stage, where
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import tiers_of
from leygate.engine.search.stops import Stop, avoided, stage_after
from leygate.engine.search.trees import RouteTrees
from leygate.engine.voyages.course import Course, course_of
from leygate.engine.voyages.travel import AnyTravel
from leygate.remembering import remembered_property


def with_options(travel: AnyTravel, changes: Any) -> AnyTravel:
    """With other values in some fields of the trip."""
    return type(travel)(travel.trip.model_copy(update=changes), travel.chart)


def planner_for(travel: AnyTravel, written: Course, stops: Sequence[Stop], outset: Outset) -> "Planner":
    systems = dict.fromkeys([written.origin.system, written.end.system, *[stop.system for stop in stops]])
    start = written.origin if written.end.system else written.end.place
    ways = travel.ways(start, [each for each in systems if each in travel.chart.numbers])
    return Planner(Graph(Links(travel, ways, start, outset.budget), outset), written, stops)


class Planner:
    """It goes on from the end of the request's own legs, which are the `written` course, to each stop in turn."""

    def __init__(self, graph: Graph, written: Course, stops: Sequence[Stop]) -> None:
        self.graph = graph
        self.travel = graph.travel
        self.written = written
        self.reserve = graph.reserves.wanted(stops[-1].place)
        self.stops = [*stops[:-1], replace(stops[-1], reserve=self.reserve)]
        self.stage = stage_after(stops, len(written.stays), [each.end for each in written.passages])
        self.avoid = avoided(self.travel, written.origin.system, stops)
        self.tiers = tiers_of(self.travel.trip, self.reserve > 0)
        self.trees = self.trees_over(graph.links, self.avoid)

    def trees_over(self, links: Links, avoid: Mapping[str, str]) -> RouteTrees:
        stages = []
        origin = self.written.origin.system
        for number, stop in enumerate(self.stops):
            stages.append(Stage(links, self.written.end.system if number == self.stage else origin, avoid, stop))
            origin = stop.system
        return RouteTrees(self.graph, stages)

    def with_options(self, changes: Any) -> "Planner":
        """For the same stops, with other values in some fields of the trip."""
        return planner_for(with_options(self.travel, changes), self.written, self.stops, self.graph.outset)

    @remembered_property
    def carefree(self) -> "Planner":
        """The same trip, if stores were no object."""
        return Planner(Graph(self.graph.links, self.graph.outset, carefree=True), self.written, self.stops)

    @remembered_property
    def start(self) -> Path:
        """It has the time, the credits and the shared check of the written legs."""
        written = self.written
        # The graph grows from the origin in any case, so that a route that is sent back has the same later attempts.
        state = self.graph.start(written.state_after(0), self.graph.outset.cooldown)
        if not written.passages:
            return Path(state, where(written.origin))
        odds = RouteOdds(written.schedule, self.graph.outset)
        cost = Cost(odds.mean_if_passing, written.credits)
        for move in written.moves[written.schedule.stretches()[-1].start :]:
            if move.check and not move.separately:
                cost = cost.plus(Cost(check=move.check, checked_move=move))
        state = self.graph.start(written.end, odds.clock.cooldown_left())
        bought = frozenset([each.buys for each in written.passages])
        return Path(state, where(written.end.place), self.stage, cost, bought)

    def course(self, path: Path) -> Course:
        """The first attempt."""
        legs = self.written.legs + self.graph.route_legs(path.parts())
        return course_of(self.travel, self.written.state_after(0), legs)
