"""A trip from place to place: its stops, its network, and the course of a route through it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from leygate.dice.spread import Spread
from leygate.engine.odds.clock import Clock
from leygate.engine.odds.counts import count_passing
from leygate.engine.odds.route_odds import Outset, RouteOdds
from leygate.engine.rules.moves import State
from leygate.engine.search.itinerary import Itinerary, Stop, avoided, with_the_call
from leygate.engine.search.links import Links
from leygate.engine.search.network import Network
from leygate.engine.search.obstacles import Obstacles
from leygate.engine.search.outlook import Outlook
from leygate.engine.search.paths import Start
from leygate.engine.search.ranking import Ranking
from leygate.engine.search.reserve import Reserves
from leygate.engine.search.stances import Approach, Route
from leygate.engine.search.tolls import Toll, ticks_of
from leygate.engine.voyages.course import Course, course_of
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.trips import MAX_LEGS
from leygate.refusals import Refusal


class Planner:
    """It goes on from the end of the request's own legs, which are the `written` course, to each stop in turn."""

    def __init__(self, travel: AnyTravel, written: Course, stops: Sequence[Stop], outset: Outset) -> None:
        self.travel, self.written, self.outset = travel, written, outset
        origin: Any = written.state_after(0).place
        here: Any = written.end.place
        self.origin, self._here = origin, here
        self.itinerary = Itinerary.of(self.origin.system, stops, avoided(travel, self.origin.system, stops))
        self.stage = self.itinerary.stage_after([each.end for each in written.passages], len(written.stays))
        self.itinerary.origins[self.stage] = self._here.system

    def in_another_order(self, stops: Sequence[Stop]) -> "Planner":
        """It shares this one's network."""
        other = Planner(self.travel, self.written, stops, self.outset)
        other.links, other.network, other.reserves = self.links, self.network, self.reserves
        return other

    @cached_property
    def links(self) -> Links:
        systems = [self.origin.system, self._here.system, *[stop.system for stop in self.itinerary.stops]]
        origin = self.origin if self._here.system else self._here
        return Links(self.travel, origin, list(dict.fromkeys(filter(None, systems))), self.outset.sums.budget)

    @cached_property
    def network(self) -> Network:
        return Network(self.travel, self.links, self.outset)

    @cached_property
    def reserves(self) -> Reserves:
        return Reserves(self.travel, self.links)

    @cached_property
    def reserve(self) -> int:
        return self.reserves.wanted(self.itinerary.stops[-1].place)

    @cached_property
    def ranking(self) -> Ranking:
        return self.ranking_of(self.itinerary)

    def ranking_of(self, itinerary: Itinerary) -> Ranking:
        return Ranking(Outlook(self.network, itinerary), self.travel.trip.allow_uncharted, self.reserve)

    @cached_property
    def start(self) -> Start:
        written, network = self.written, self.network
        # It grows from the origin in any case, so that a route that is sent back has the same later attempts.
        if self.origin.system and written.passages:
            network.start(written.state_after(0), self.outset.cooldown)
        schedule, clock, so_far = written.schedule, Clock(self.outset.cooldown, self.outset.sums), Toll()
        stays = {stay.leaves - 1: stay.minutes for stay in written.stays}
        for number, move in enumerate(schedule.moves):
            clock.fly(count_passing(move), count_passing(move).time)
            if not move.separately:
                so_far.check = network.checks.joined(so_far.check, network.checks.number(move))
            if number in stays:
                clock.stay(Spread.fixed(stays[number]))
                so_far.check = 0
        network.checks.meet(so_far.check)
        so_far.ticks = ticks_of(RouteOdds(schedule, self.outset).mean_if_passing) if schedule.moves else 0
        purse = written.end.ship.credits
        stance = network.start(written.end, clock.cooldown_left())
        return Start(stance, self._here.system, self.stage, purse and max(0, purse), so_far)

    def course(self, route: Route) -> Course:
        """The first attempt."""
        legs = self.all_legs(route)
        if len(legs) > MAX_LEGS:
            detail = f"The route is past the limit of {MAX_LEGS} legs. Plan the trip in parts."
            raise Refusal("limitExceeded", "/destination", detail)
        return course_of(self.travel, self.written.state_after(0), legs)

    def all_legs(self, route: Route) -> list[Any]:
        return [*[passage.leg for passage in self.written.passages], *self.legs(route)]

    def legs(self, route: Route) -> list[Any]:
        legs: list[Any] = []
        stretch: list[Any] = []
        for part, following in zip(route, [*route[1:], None], strict=True):
            if not isinstance(part, Approach):
                stretch += self.network.legs(part, following.stop.place if isinstance(following, Approach) else None)
                continue
            stretch += part.legs
            if part.onward:
                stretch = with_the_call(
                    self.travel, stretch, self.network.state(part.onward, part.stop.system), part.stop
                )
            legs, stretch = legs + stretch, []
        return legs

    def no_route(self) -> Refusal:
        obstacles = self._obstacles(self.travel, self.links, self.written.end)
        if not obstacles.are_none():
            # The ruleset's advice on the mildest change that would join the trip's stops.
            for changes, words in self.travel.upgrades():
                better = type(self.travel)(self.travel.trip.model_copy(update=changes), self.travel.chart)
                links = Planner(better, self.written, self.itinerary.stops, self.outset).links
                if self._obstacles(better, links, better.start(self._here)).are_none():
                    return obstacles.explain(words)
        return obstacles.explain("")

    def _obstacles(self, travel: AnyTravel, links: Links, state: State[Any, Any]) -> Obstacles:
        return Obstacles(travel, links, self.itinerary, state, self.stage)
