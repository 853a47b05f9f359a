"""A ruleset's ways and moves as a graph, whose weights are the moves' counts."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from leygate.budget import Budget
from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.odds.clock import Clock, mean_of
from leygate.engine.odds.counts import CERTAIN, Count, count_passing, cover_odds
from leygate.engine.odds.tally import Condition
from leygate.engine.rules.moves import Move, SharedCheck, State, Way
from leygate.engine.search.tolls import TICKS_PER_MINUTE, Demand, Toll, hazard_of
from leygate.engine.voyages.course import Course, course_of
from leygate.engine.voyages.travel import AnyTravel
from leygate.refusals import PluginError, Refusal

# A ride's time may be rounded to the minute, which puts it this far under a straight line at most.
_ROUNDING = 2 * TICKS_PER_MINUTE
_STEPS_PER_BOARDING = 4


@dataclass(slots=True, eq=False)
class Stance:
    """A state, less the system that it is in. Ships in one stance have the same moves at every like port."""

    ship: Any
    cooldown: Spread
    mode: str = ""
    """Of the way that it came by."""
    start: State[Any, Any] | None = None
    """The whole state, for a ship that is setting out."""
    preparations: dict[tuple[Hashable, str], list["_Preparation"]] = field(default_factory=dict)
    boardings: dict[tuple[Hashable, Hashable], list["Boarding"]] = field(default_factory=dict)
    """By port and kind of way."""
    arrivals: dict[Hashable, list["Boarding"]] = field(default_factory=dict)
    """The boardings that lead to this stance, other than from a start, by kind of way."""


class _Preparation(NamedTuple):
    state: State[Any, Any]
    toll: Toll
    ticks_until_cool: int


@dataclass(slots=True, eq=False)
class Boarding:
    """One choice of the legs before a way and of the move along it."""

    start: Stance
    port: Hashable
    preparation: int
    choice: int
    state: State[Any, Any]
    """After the legs before the way, in some system with this port."""
    ready: int
    """The ticks until the ride begins."""
    toll: Toll
    """A ride of n hexes takes `toll.ticks + n * rate`, or at least that if it is not `even`."""
    rate: int
    even: bool
    price: int
    """The part of its credits that is paid only once for each way."""
    end: Stance


class Ride(NamedTuple):
    """One unbroken run along a way, between two positions in its `stops`."""

    boarding: Boarding
    way: Way
    start: int
    end: int


class Network:
    """A node is a system and a stance. Moves are asked for once for each stance, port and kind of way."""

    def __init__(
        self, travel: AnyTravel, origin: Any, stops: Sequence[str], condition: Condition | None, budget: Budget
    ) -> None:
        self.travel, self.budget, self.condition = travel, budget, condition
        self.ways: list[Way] = []
        self.calls: dict[str | None, list[tuple[Way, int]]] = {system: [] for system in travel.chart.numbers}
        """For each system, the ways that stop there, with its position on each."""
        self.calls[None] = []
        self.ports = {system: system and travel.port(system) for system in self.calls}
        self.stances: dict[Hashable, Stance] = {}
        self.demands: dict[Demand, int] = {Demand(): 0}
        self.has_risks = False
        self.has_shortages = False
        self.has_purchases = False
        self._longest: dict[Hashable, tuple[int, Way]] = {}
        self._origin = origin
        self._refusals: dict[Hashable, Refusal | None] = {}
        self._sample: Move | None = None
        self._ride_ticks: dict[tuple[Boarding, int], int] = {}
        self._finishes: dict[Hashable, Toll] = {}
        self._odds: dict[frozenset[int], tuple[Fraction, Fraction]] = {}
        for way in travel.ways(origin, stops):
            self._add(way)
        self._some_system = {port: system for system, port in self.ports.items() if system}

    def start(self, state: State[Any, Any], cooldown: Spread) -> Stance:
        """The stance of a ship that sets out. Every stance that it can get into is known afterwards."""
        assert state.place
        stance, system = Stance(state.ship, cooldown, start=state), state.place.system
        known = len(self.stances)
        for way, _ in self.calls[system]:
            self.boardings(stance, system, way)
        while known < len(self.stances):
            fresh, known = list(self.stances.values())[known:], len(self.stances)
            for each in fresh:
                for some_system in self._some_system.values():
                    for _, way in self._longest.values():
                        self.boardings(each, some_system, way)
        return stance

    def boardings(self, stance: Stance, system: str | None, way: Way) -> list[Boarding]:
        key = self.ports[system], way.kind
        found = stance.boardings.get(key)
        if found is None:
            found = stance.boardings[key] = self._board(stance, system, way)
            for boarding in found if stance.start is None else ():
                boarding.end.arrivals.setdefault(way.kind, []).append(boarding)
        return found

    def refusal(self, way: Way) -> Refusal | None:
        """Why this ship may not take a way."""
        if way.kind not in self._refusals:
            self._refusals[way.kind] = None
            try:
                self.travel.moves(self.travel.start(self._origin), way, min(1, len(way.hexes)))
            except Refusal as refusal:
                self._refusals[way.kind] = refusal
        return self._refusals[way.kind]

    def ticks(self, boarding: Boarding, way: Way, hexes: int) -> int:
        """The mean time from the last stop to the end of a ride."""
        if boarding.even:
            return boarding.toll.ticks + hexes * boarding.rate
        if (boarding, hexes) not in self._ride_ticks:
            self.budget.search(_STEPS_PER_BOARDING)
            move = self.travel.moves(boarding.state, way, hexes)[boarding.choice]
            self._ride_ticks[boarding, hexes] = boarding.ready + _ticks(self._count(move).arrival.time.mean)
        return self._ride_ticks[boarding, hexes]

    def finish(self, stance: Stance, goal: Any, purchase: Ride | None = None) -> Toll:
        """The toll of the legs after the last way. They may gain by what was bought for the ride along it."""
        key = stance, goal.system, purchase and (purchase.way, purchase.boarding.choice)
        if key not in self._finishes:
            ship = stance.ship
            if purchase:
                state = self.state(purchase.boarding.start, purchase.way.stops[purchase.start])
                ship = self.course(state, self.legs(purchase, goal)).end.ship
            state = self.travel.landfall(ship, goal.system, stance.mode, goal)
            self._finishes[key] = self._prepare(state, self.travel.after(state, goal), stance.cooldown).toll
        return self._finishes[key]

    def state(self, stance: Stance, system: Any, goal: Any = None) -> State[Any, Any]:
        return stance.start or self.travel.landfall(stance.ship, system, stance.mode, goal)

    def legs(self, ride: Ride, goal: Any = None) -> list[Any]:
        """Those before a ride, and the ride itself. `goal` is the destination, if the ride is the route's last."""
        boarding, way, start, end = ride
        state = self.state(boarding.start, way.stops[start])
        legs = list(self.travel.before(state, way.mode)[boarding.preparation])
        if legs:
            state = self.course(state, legs).end
        hexes = Refusal.limit(sum(way.hexes[min(start, end) : max(start, end)]), "hexes")
        move = self.travel.moves(state, way, hexes)[boarding.choice]
        return [*legs, self.travel.leg(state, way, move, self.state(boarding.end, way.stops[end], goal).place)]

    def course(self, state: State[Any, Any], legs: Sequence[Any]) -> Course:
        return course_of(self.travel, state, legs, self.budget)

    def shared_odds(self, check: SharedCheck | None) -> tuple[Fraction, Fraction]:
        """The chances of arriving, and of arriving undamaged, under a check that the whole route shares."""
        if check is None:
            return CERTAIN, CERTAIN
        return cover_odds(check, self._sample)[:2]

    def odds_under(self, numbers: frozenset[int]) -> tuple[Fraction, Fraction]:
        """Likewise, for a route that makes these demands."""
        if numbers not in self._odds:
            demands, demand = list(self.demands), Demand()
            for number in numbers:
                demand = demand.joined(demands[number])
            self._odds[numbers] = self.shared_odds(demand.check)
        return self._odds[numbers]

    @cached_property
    def way_numbers(self) -> dict[Way, int]:
        return {way: number for number, way in enumerate(self.ways)}

    def _add(self, way: Way) -> None:
        self.ways.append(way)
        if len(self.ways) % 1024 == 0:
            self.budget.search(2048)
        position = 0
        for stop in way.stops:
            if stop not in self.calls:
                raise PluginError("`ways` gave a stop that is hidden, or is no system's id. Use `chart.stops`.")
            self.calls[stop].append((way, position))
            position += 1  # noqa: SIM113 (enumerate costs a fifth of this loop)
        longest = self._longest.get(way.kind)
        if longest is None or (way.hexes and sum(way.hexes) > longest[0]):
            self._longest[way.kind] = sum(way.hexes), way

    def _board(self, stance: Stance, system: str | None, way: Way) -> list[Boarding]:
        port, longest = self.ports[system], self._longest[way.kind][0]
        if (port, way.mode) not in stance.preparations:
            state = self.state(stance, system)
            runs = self.travel.before(state, way.mode)
            stance.preparations[port, way.mode] = [self._prepare(state, legs, stance.cooldown) for legs in runs]
        found = []
        for preparation, (state, before, ticks_until_cool) in enumerate(stance.preparations[port, way.mode]):
            try:
                shortest = self.travel.moves(state, way, min(1, longest))
            except Refusal:
                continue
            furthest = self.travel.moves(state, way, longest) if longest > 1 else shortest
            for choice, move in enumerate(shortest):
                self.budget.search(_STEPS_PER_BOARDING)
                counted = self._count(move)
                ready = ticks_until_cool if counted.waits else before.ticks
                base, rate, even = _pace(counted, self._count(furthest[choice]), longest)
                ship, short = _drawn(state.ship, move)
                if short:
                    ready += self.travel.shortage_minutes * TICKS_PER_MINUTE
                toll = self._toll(ready + base, before, [(move, counted)], short)
                end = self._stance(ship, counted.cooldown or NO_TIME, way.mode)
                price = move.credits if move.purchase else 0
                self.has_purchases |= price > 0
                if toll.arrival:
                    found.append(
                        Boarding(stance, port, preparation, choice, state, ready, toll, rate, even, price, end)
                    )
        return found

    def _prepare(self, state: State[Any, Any], legs: Sequence[Any], cooldown: Spread) -> _Preparation:
        if not legs:
            return _Preparation(state, Toll(), _ticks(cooldown.mean))
        course, clock = self.course(state, legs), Clock(cooldown, self.budget)
        moves = [(passage.move, self._count(passage.move)) for passage in course.passages]
        for _, counted in moves:
            clock.fly(counted, counted.arrival.time)
        toll = self._toll(_ticks(mean_of(clock.parts())), Toll(), moves, course.is_short_of_stores)
        return _Preparation(course.end, toll, _ticks(mean_of(clock.parts(wait=True))))

    def _toll(self, ticks: int, before: Toll, moves: list[tuple[Move, Count]], short: bool) -> Toll:
        credits, arrival, safe = before.credits, before.arrival, before.safe_arrival
        demand = list(self.demands)[before.demand] if before.demand else None
        for move, counted in moves:
            credits += move.credits
            own = Demand(move.check, move.uncharted)
            demand = demand.joined(own) if demand else own
            if move.check:
                self._sample = self._sample or move
            elif counted.safe_arrival != 1:
                safe *= counted.safe_arrival
                if counted.arrival.chance != 1:
                    arrival *= counted.arrival.chance
                    self.has_risks = True
        short = short or before.short
        self.has_shortages |= short
        number = self.demands.setdefault(demand or Demand(), len(self.demands))
        legs = before.legs + len(moves)
        return Toll(ticks, credits, legs, arrival, safe, hazard_of(arrival), hazard_of(safe), number, short)

    def _count(self, move: Move) -> Count:
        return count_passing(move, self.condition)

    def _stance(self, ship: Any, cooldown: Spread, mode: str) -> Stance:
        key = mode, cooldown, *[getattr(ship, store) for store in self.travel.stores]
        stance = self.stances.get(key)
        if stance is None:
            stance = self.stances[key] = Stance(ship, cooldown, mode)
        return stance


def _ticks(minutes: Fraction) -> int:
    return minutes.numerator * TICKS_PER_MINUTE // minutes.denominator


def _drawn(ship: Any, move: Move) -> tuple[Any, bool]:
    """The ship after a move has drawn on its stores, and whether they fell short."""
    if not move.uses:
        return ship, False
    left = {store: getattr(ship, store) - amount for store, amount in move.uses.items()}
    return ship.model_copy(update={store: max(0, each) for store, each in left.items()}), min(left.values()) < 0


def _pace(shortest: Count, furthest: Count, longest: int) -> tuple[int, int, bool]:
    """A straight line on or under a ride's ticks: its base, its rate for each hex, and whether it is exact.

    A time that is rounded from an even pace strays from a whole rate in one direction only. So if the shortest and
    the longest ride fit a whole number of minutes a hex, every ride between them does.
    """
    first = _ticks(shortest.arrival.time.mean)
    if longest <= 1:
        return first, 0, True
    gain = _ticks(furthest.arrival.time.mean) - first
    rate = gain // (longest - 1)
    if gain % ((longest - 1) * TICKS_PER_MINUTE) == 0:
        return first - rate, rate, True
    return first - rate - _ROUNDING, rate, False
