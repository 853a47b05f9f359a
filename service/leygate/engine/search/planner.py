"""A trip from place to place: its stops, its network, and the legs of a path through it."""

from collections.abc import Hashable
from functools import cached_property
from itertools import groupby
from typing import Any

from leygate.budget import Budget
from leygate.dice.spread import Spread
from leygate.engine.odds.tally import condition_of
from leygate.engine.rules.moves import Passage, State
from leygate.engine.search.bounds import Itinerary
from leygate.engine.search.labels import Start
from leygate.engine.search.network import Network
from leygate.engine.search.obstacles import explain, is_joined
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import Ranking
from leygate.engine.voyages.course import Course, course_of
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.trips import MAX_LEGS
from leygate.refusals import Refusal


class Planner:
    """Without a destination, it serves a search for everywhere."""

    def __init__(self, travel: AnyTravel, budget: Budget) -> None:
        self.travel, self.budget = travel, budget
        trip, chart = travel.trip, travel.chart
        self.origin = travel.locate(trip.origin, "/origin")
        self.goal = trip.destination and travel.locate(trip.destination, "/destination")
        if self.goal and not self.goal.system:
            detail = "A route is planned to a system. To stop short of one, write the `legs`."
            raise Refusal("invalidTrip", "/destination", detail)
        via = [chart.find(name, f"/via/{position}") for position, name in enumerate(trip.via)]
        self._avoided_at = {chart.find(name, f"/avoid/{at}"): at for at, name in enumerate(trip.avoid)}
        stops = [stop for stop, _ in groupby([self.origin.system, *via, self.goal and self.goal.system])]
        # A ship may leave a star that it avoids.
        for stop in stops[1:]:
            if stop in self._avoided_at:
                detail = f"The trip must stop at {chart.name(stop)}, which it avoids. Take it out of `avoid`."
                raise Refusal("noRoute", f"/avoid/{self._avoided_at[stop]}", detail)
        # Even a trip inside one system has a stage, for a ship that a mishap throws out of it.
        self.stops = stops if len(stops) > 1 else stops * 2
        self.state = travel.start(self.origin)
        self._passages: dict[Hashable, Course] = {}

    @cached_property
    def network(self) -> Network:
        stops = [stop for stop in self.stops if stop] if self.goal else list(self.travel.chart.numbers)
        return Network(self.travel, self.origin, stops, condition_of(self.state.ship), self.budget)

    @cached_property
    def ranking(self) -> Ranking:
        itinerary = Itinerary(self.stops, self.goal, self._avoided_at)
        return Ranking(self.network, itinerary, self.travel.trip.allow_uncharted)

    @cached_property
    def rankings(self) -> list[Ranking]:
        """For a later attempt, which gives up `avoid` if nothing else leads on."""
        if not self._avoided_at:
            return [self.ranking]
        itinerary = Itinerary(self.stops, self.goal, ())
        return [self.ranking, Ranking(self.network, itinerary, self.travel.trip.allow_uncharted)]

    @cached_property
    def start(self) -> Start:
        return self.ranking.start(self.state, Spread.fixed(self.travel.cooldown_of(self.state.ship)))

    def stage_at(self, place: Any, stage: int) -> int:
        """The stage of a ship that was in this one, and has now come to a place. The last stage has no end."""
        if place and stage + 2 < len(self.stops) and place.system == self.stops[stage + 1]:
            return stage + 1
        return stage

    def is_there(self, system: str | None, stage: int) -> bool:
        """Whether only legs inside the destination's system are left."""
        return stage + 2 == len(self.stops) and system == self.stops[-1]

    def course(self, path: Path | None, state: State[Any, Any], first_leg: int = 0) -> Course:
        """With no path, the ship is in the destination's system."""
        if path is None:
            return course_of(self.travel, state, self.travel.after(state, self.goal), self.budget, first_leg)
        if path.legs > MAX_LEGS:
            detail = f"The route is past the limit of {MAX_LEGS} legs. Plan the trip in parts."
            raise Refusal("limitExceeded", "/destination", detail)
        network, goal, legs = self.network, self.goal, []
        for ride in path.rides:
            legs += network.legs(ride, goal if ride is path.rides[-1] else None)
        legs += self.travel.after(network.state(path.rides[-1].boarding.end, goal.system, goal), goal)
        return course_of(self.travel, state, legs, self.budget, first_leg)

    def passages(self, path: Path, goal: Any) -> list[Passage]:
        """Enough for a path's odds. Paths that share a ride share its passages, so their purses mean nothing."""
        network, passages = self.network, []
        for ride in path.rides:
            bound_for = goal if ride is path.rides[-1] and goal.region else None
            if (ride, bound_for) not in self._passages:
                state = network.state(ride.boarding.start, ride.way.stops[ride.start])
                self._passages[ride, bound_for] = network.course(state, network.legs(ride, bound_for))
            course = self._passages[ride, bound_for]
            passages += course.passages
        if path.finish.legs:
            if ride not in self._passages:
                self._passages[ride] = network.course(course.end, self.travel.after(course.end, goal))
            passages += self._passages[ride].passages
        return passages

    def no_route(self) -> Refusal:
        return explain(self.network, self.ranking.itinerary, self._avoided_at, self._upgrade())

    def _upgrade(self) -> str:
        """The ruleset's advice on the mildest change that would join the trip's stops."""
        itinerary, travel = self.ranking.itinerary, self.travel
        if not is_joined(self.network, itinerary):
            for changes, words in travel.upgrades():
                better = type(travel)(travel.trip.model_copy(update=changes), travel.chart)
                if is_joined(Planner(better, self.budget).network, itinerary):
                    return words
        return ""
