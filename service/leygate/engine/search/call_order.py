"""The best order of a run's calls."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from leygate.dice.spread import NO_TIME
from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.rules.moves import Move
from leygate.engine.rules.schedule import Schedule, Stay
from leygate.engine.search.itinerary import Itinerary, Stop
from leygate.engine.search.outlook import Outlook
from leygate.engine.search.paths import Start
from leygate.engine.search.planner import Planner
from leygate.engine.search.ranking import Ranking
from leygate.engine.search.stances import Approach
from leygate.engine.search.tolls import LACKING
from leygate.refusals import Refusal

MOST_CALLS = 8
# Where fuel or money binds, so many orders at most are planned in full, for about so many steps.
_MOST_TRIALS = 24
_STEPS_FOR_TRIALS = 100_000
# A stretch is weighed from a call's own place, but a ship that calls at a system may lie in any part of it.
_MISJUDGED_MINUTES = 60
_START = -1


class _Merit(NamedTuple):
    """Of an order, or of its beginning. Less is better, and no part falls as the order goes on."""

    is_uncharted: bool = False
    cannot_be_flown: bool = False
    missed: int = 0
    """Deadlines, if all goes well."""
    credits: int = 0
    """Under `cheapest` alone."""
    minutes: float = 0


class _Stretch(NamedTuple):
    moves: list[Move]
    merit: _Merit
    smooth_minutes: float


def in_the_best_order(planner: Planner, objective: str, has_destination: bool) -> Planner:
    """Orders are tried by the sum of their stretches, each flown on a full tank with money no object.

    Fuel and money can only add to that, so once an order planned in full is as good as the next sum, it is the best.
    """
    calls = planner.itinerary.stops[planner.stage : -1]
    if len(calls) > MOST_CALLS:
        detail = f"The best order is found for up to {MOST_CALLS} calls. Leave some out, or set `callOrder` to `given`."
        raise Refusal("limitExceeded", "/calls", detail)
    budget, best = planner.network.budget, None
    orders = _Orders(planner, objective, has_destination).best_first()
    for hope, order in islice(orders, _MOST_TRIALS):
        if best is None:
            enough = budget.search_steps - _STEPS_FOR_TRIALS
        elif hope._replace(minutes=hope.minutes - _MISJUDGED_MINUTES) >= best[0] or budget.search_steps < enough:
            break
        end = planner.itinerary.stops[-1] if has_destination else order[-1]._replace(call=None, stay=0)
        trial = planner.in_another_order([*planner.itinerary.stops[: planner.stage], *order, end])
        merit = _in_full(trial, objective)
        if best is None or merit < best[0]:
            best = merit, trial
    return best[1] if best else planner


def _in_full(planner: Planner, objective: str) -> _Merit:
    paths = planner.ranking.best(planner.start, objective, 1, objective == "fastest")
    if not paths:
        return _Merit(True, True, len(planner.itinerary.stops) + 1)
    trip, course = planner.travel.trip, planner.course(paths[0].route())
    whole, missed = RouteOdds(course.schedule, planner.outset), 0
    for stay in course.stays[planner.stage :]:
        until = RouteOdds(course.schedule.until(stay), planner.outset)
        missed += _misses(until.smooth_minutes, trip.calls[stay.call].deadline_minutes)
    missed += _misses(whole.smooth_minutes, trip.deadline_minutes)
    is_uncharted = course.is_uncharted and not (trip.allow_uncharted or objective == "fastest")
    credits = course.credits if objective == "cheapest" else 0
    return _Merit(is_uncharted, bool(course.lacking), missed, credits, whole.timetable.times().mean)


def _misses(minutes: float, deadline: int | None) -> bool:
    return deadline is not None and round(minutes, 3) > deadline


class _Orders:
    """A stop is known by its position among those still to make."""

    def __init__(self, planner: Planner, objective: str, has_destination: bool) -> None:
        self._planner, self._objective, self._has_destination = planner, objective, has_destination
        self._stops, self._trip = planner.itinerary.stops[planner.stage :], planner.travel.trip
        travel, ship = planner.travel, planner.written.end.ship
        if "fuel" in travel.stores and hasattr(ship, "fuel_capacity"):
            # Run dry first, since the fuel aboard may be of a worse kind than the ship can buy.
            ship = travel.resume(self._stops[-1].place, ship.model_copy(update={"fuel": 0})).ship
            ship = ship.model_copy(update={"fuel": ship.fuel_capacity})
        ship = ship.model_copy(update=travel.at_rest(ship))
        self._starts = {_START: planner.start._replace(stage=0, purse=None)}
        for number, stop in enumerate(self._stops[:-1]):
            self._starts[number] = Start(planner.network.start(travel.resume(stop.place, ship), NO_TIME), stop.system)
        self._rankings: dict[tuple[str | None, int], Ranking] = {}
        self._stretch, self._wait = cache(self._find_stretch), cache(self._find_wait)

    def best_first(self) -> Iterator[tuple[_Merit, list[Stop]]]:
        """Beginnings leave the queue by their merit, so whole orders do too."""
        written, end = RouteOdds(self._planner.written.schedule, self._planner.outset), len(self._stops) - 1
        merit = _Merit(credits=self._credits(written.schedule.moves), minutes=written.timetable.times().mean)
        queue: list[tuple[_Merit, tuple[int, ...], float, bool]] = [(merit, (_START,), written.smooth_minutes, False)]
        while queue:
            merit, order, smooth, is_whole = heappop(queue)
            if is_whole:
                yield merit, [self._stops[number] for number in order[1 : end + 1]]
                continue
            self._planner.network.budget.search(end + 1 - len(order))
            left = [number for number in range(end) if number not in order]
            if not left and not self._has_destination:
                missed = merit.missed + _misses(smooth, self._trip.deadline_minutes)
                heappush(queue, (merit._replace(missed=missed), order, smooth, True))
            for number in left or [end] * self._has_destination:
                if onward := self._then(merit, order, smooth, number):
                    heappush(queue, (onward[0], (*order, number), onward[1], number == end))

    def _then(self, merit: _Merit, order: tuple[int, ...], smooth: float, number: int) -> tuple[_Merit, float] | None:
        stop, stretch = self._stops[number], self._stretch(order[-1], number)
        if stretch is None:
            return None
        wait = self._wait(order[-2], order[-1], number) if len(order) > 1 and self._planner.travel.cooldown else 0
        smooth += wait + stretch.smooth_minutes
        deadline = self._trip.deadline_minutes if stop.call is None else self._trip.calls[stop.call].deadline_minutes
        onward = _Merit(
            merit.is_uncharted or stretch.merit.is_uncharted,
            merit.cannot_be_flown or stretch.merit.cannot_be_flown,
            merit.missed + _misses(smooth, deadline),
            merit.credits + stretch.merit.credits,
            merit.minutes + wait + stretch.merit.minutes + stop.stay,
        )
        return onward, smooth + stop.stay

    def _find_stretch(self, first: int, last: int) -> _Stretch | None:
        network, start, allow_uncharted = self._planner.network, self._starts[first], self._objective == "fastest"
        paths = self._ranking(start.system, last).best(start, self._objective, 1, allow_uncharted)
        if not paths:
            return None
        moves: list[Move] = []
        for part in paths[0].route():
            if isinstance(part, Approach):
                moves += part.moves
            else:
                moves += [*part.preparation.moves, network.move(part.ride, part.way, part.hexes)]
        odds = RouteOdds(Schedule(moves), network.outset._replace(cooldown=start.stance.cooldown))
        is_uncharted = any(move.uncharted for move in moves) and not (allow_uncharted or self._trip.allow_uncharted)
        merit = _Merit(is_uncharted, paths[0].cost >= LACKING, 0, self._credits(moves), odds.timetable.times().mean)
        return _Stretch(moves, merit, odds.smooth_minutes)

    def _find_wait(self, before: int, at: int, after: int) -> float:
        """What the cooldown from the way to a call adds to the way on from it."""
        coming, going = self._stretch(before, at), self._stretch(at, after)
        assert coming
        assert going
        outset, legs, stay = self._planner.outset._replace(cooldown=NO_TIME), len(coming.moves), self._stops[at].stay
        if not legs:
            return 0
        both = RouteOdds(Schedule(coming.moves + going.moves, [Stay(at, legs, legs, stay)]), outset)
        apart = RouteOdds(Schedule(coming.moves), outset).smooth_minutes + stay + going.smooth_minutes
        return both.smooth_minutes - apart

    def _ranking(self, origin: str | None, last: int) -> Ranking:
        """One set of sweeps serves every stretch to a stop, unless a way leads only out of the stretch's origin."""
        network = self._planner.network
        key = origin if any(way.from_stop for way, _ in network.links.at[origin]) else None, last
        if key not in self._rankings:
            itinerary = Itinerary(
                [key[0]], [self._stops[last]._replace(call=None, stay=0)], self._planner.itinerary.avoid
            )
            self._rankings[key] = Ranking(Outlook(network, itinerary), self._trip.allow_uncharted, 0)
        return self._rankings[key]

    def _credits(self, moves: Sequence[Move]) -> int:
        return sum([move.credits for move in moves]) if self._objective == "cheapest" else 0
