"""A ruleset's ways and moves as a graph, whose weights are the moves' counts."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.odds.clock import Clock
from leygate.engine.odds.counts import Count, count_passing
from leygate.engine.odds.route_odds import Outset
from leygate.engine.rules.moves import Move, State, Way
from leygate.engine.search.ceilings import Checks
from leygate.engine.search.itinerary import Stop, with_the_call
from leygate.engine.search.links import Links
from leygate.engine.search.stances import Approach, Hop, Port, Preparation, Ready, Ride, Stance
from leygate.engine.search.tolls import NEVER, TICKS_PER_MINUTE, Order, Terms, Toll, hazard_of, ticks_of
from leygate.engine.voyages.course import course_of, drawn, move_types
from leygate.engine.voyages.travel import AnyTravel
from leygate.refusals import Refusal

# A ride's time may be rounded to the minute, which puts it this far under a straight line at most.
_ROUNDING = 2 * TICKS_PER_MINUTE
_STEPS_A_TOLL = 15
_SCALARS = (int, bool, float, str, type(None))


class Network:
    """It holds every stance that a ride can lead to, so that a sweep can follow the rides backward."""

    def __init__(self, travel: AnyTravel, links: Links, outset: Outset) -> None:
        self.travel, self.links, self.outset, self.budget = travel, links, outset, outset.sums.budget
        self.checks = Checks()
        self.stances: list[Stance] = []
        self.all = Toll()
        """Each measure is not 0 if some toll has it, and each flag is set if some toll sets it."""
        self.has_purchases = False
        self.haste = 1.0
        """No move, other than to take on stores, can take a smaller share of its mean time."""
        self._modes = list(dict.fromkeys([way.mode for _, way in links.longest.values()]))
        self.services: dict[str | None, tuple[Hashable, ...]] = {None: (Port(None),)}
        """For each system: its port, and then its supplies."""
        self._offered_at: dict[Hashable, str] = {}
        self._list_services()
        self._stances: dict[Hashable, Stance] = {}
        self._readies: dict[Hashable, Ready] = {}
        self._approaches: dict[Hashable, list[Approach]] = {}
        self._first_ship: Any = None
        self._unexplored: list[Stance] = []
        self._measured: dict[Count, tuple[float, int, int]] = {}

    def start(self, state: State[Any, Any], cooldown: Spread) -> Stance:
        """The stance of a ship that sets out. Every stance that it can get into is known afterwards."""
        system, fittings = state.system, self.fittings(state.ship)
        self._first_ship = self._first_ship or state.ship
        for mode in self._modes if system else ():
            stance = self._stances.get((mode, cooldown, fittings))
            if stance and self._likeness(self.state(stance, system)) == self._likeness(state):
                return stance
        key = cooldown, self._likeness(state)
        stance = self._stances.setdefault(key, Stance(state.ship, cooldown, start=state))
        ways = [way for way, _ in self.links.at[system]] + list(self.links.neighbours(system or state.place))
        for preparation in self.preparations(stance, system):
            for way in ways:
                self.rides(preparation.ready, way)
        self._explore()
        return stance

    def fittings(self, ship: Any) -> tuple[tuple[str, Any], ...]:
        """The fields of a ship that the search follows: all its numbers and flags, but the purse and the cooldown."""
        others = "credits", self.travel.cooldown
        return tuple([item for item in ship.__dict__.items() if type(item[1]) in _SCALARS and item[0] not in others])

    def state(self, stance: Stance, system: Any, goal: Any = None) -> State[Any, Any]:
        if stance.start is None:
            return self.travel.landfall(stance.ship, system, stance.mode, goal)
        place: Any = stance.start.place
        if place.system == system:
            return stance.start
        return stance.start._replace(place=place.model_copy(update={"system": system}))

    def preparations(self, stance: Stance, system: str | None) -> list[Preparation]:
        found = []
        for service in self.services[system]:
            if service not in stance.preparations:
                self._prepare(stance, system, service)
            found += stance.preparations[service]
        return found

    def rides(self, ready: Ready, way: Way) -> list[Ride]:
        found = ready.rides.get(way.kind)
        if found is None:
            found = ready.rides[way.kind] = self._rides(ready, way) if way.mode == ready.mode else []
        return found

    def weigh(self, toll: Toll, order: Order, terms: Terms) -> int:
        """NEVER for what the terms do not admit."""
        is_admitted = terms.admit(toll) and self.checks.admits(terms.ceiling, toll.check)
        return terms.cost(order, toll) if is_admitted else NEVER

    def move(self, ride: Ride, way: Way, hexes: int) -> Move:
        if hexes not in ride.moves:
            self.budget.search(_STEPS_A_TOLL)
            ride.moves[hexes] = self.travel.moves(ride.ready.state, way, Refusal.limit(hexes, "hexes"))[ride.choice]
        return ride.moves[hexes]

    def ticks(self, ride: Ride, way: Way, hexes: int) -> int:
        """What a ride's length adds to its toll."""
        if ride.even:
            return hexes * ride.rate
        counted = count_passing(self.move(ride, way, hexes))
        return ride.ready.wait * counted.waits + ticks_of(counted.time.mean) - ride.toll.ticks

    def ticks_of(self, part: Hop | Approach) -> int:
        if isinstance(part, Approach):
            return part.toll.ticks
        return part.preparation.toll.ticks + part.ride.toll.ticks + self.ticks(part.ride, part.way, part.hexes)

    def approaches(
        self, stance: Stance, stop: Stop, reserve: int = 0, bought: tuple[Ride, Way] | None = None
    ) -> list[Approach]:
        """One, or one for each way to take on what is missing of a reserve there.

        The legs may gain by what was bought for the ride before them.
        """
        key = stance, stop, reserve, bought and (bought[0].choice, bought[1])
        if key not in self._approaches:
            state = self.state(stance, stop.system, stop.place)
            if bought:
                state = state._replace(ship=state.ship.model_copy(update=self._gains(*bought, state.place)))
            legs, top_ups = list(self.travel.after(state, stop.place)), []
            if reserve and (end := course_of(self.travel, state, legs).end).ship.fuel < reserve:
                top_ups = list(self.travel.top_up(end, reserve - end.ship.fuel))
            self._approaches[key] = [self._approach(stance, state, stop, [*legs, *more]) for more in top_ups or [[]]]
            self._explore()
        return self._approaches[key]

    def legs(self, hop: Hop, goal: Any = None) -> list[Any]:
        """`goal` is the place that the ship is bound for, if that is in the system where the hop ends."""
        preparation, ride, way, start, end, hexes = hop
        travel, state = self.travel, self.state(preparation.stance, start)
        if isinstance(preparation.service, Port):
            legs = list(travel.before(state, way.mode)[preparation.choice])
        else:
            legs = list(travel.stopovers(state, preparation.service)[preparation.choice].legs())
        if legs:
            state = course_of(travel, state, legs).end
        move = travel.moves(state, way, Refusal.limit(hexes, "hexes"))[ride.choice]
        return [*legs, travel.leg(state, way, move, self.state(ride.end, end, goal).place)]

    def _gains(self, ride: Ride, way: Way, destination: Any) -> Mapping[str, Any]:
        """Any ride along the way will do, as a purchase serves the whole of it."""
        beside = next(stop for stop in way.stops if stop and stop != destination.system)
        state = self.travel.landfall(ride.ready.state.ship, beside, way.mode, None)
        leg = self.travel.leg(
            state, way, self.travel.moves(state, way, min(1, sum(way.hexes)))[ride.choice], destination
        )
        return course_of(self.travel, state, [leg]).passages[0].gains

    def _list_services(self) -> None:
        alike: dict[Hashable, tuple[Hashable, ...]] = {}
        port, supplies = self.travel.port, self.travel.supplies
        for system in self.travel.chart.numbers:
            key = port(system), *supplies(system)
            if key not in alike:
                alike[key] = Port(key[0]), *key[1:]
                self._offered_at = dict.fromkeys(alike[key], system) | self._offered_at
            self.services[system] = alike[key]

    def _likeness(self, state: State[Any, Any]) -> Hashable:
        """Equal for states that differ only in their systems. A region or a site belongs to one system."""
        place: Any = state.place
        fields = tuple(place.__dict__.values())
        return self.fittings(state.ship), state.memo, fields if place.region or place.site else fields[1:]

    def _explore(self) -> None:
        while self._unexplored:
            stance = self._unexplored.pop(0)
            for service, system in self._offered_at.items():
                self._prepare(stance, system, service)

    def _prepare(self, stance: Stance, system: str | None, service: Hashable) -> None:
        travel, state = self.travel, self.state(stance, system)
        found = stance.preparations[service] = []
        for mode in self._modes:
            runs: list[tuple[Sequence[Move], State[Any, Any]]] = []
            if isinstance(service, Port):
                for legs in travel.before(state, mode):
                    course = course_of(travel, state, legs)
                    runs.append(([passage.move for passage in course.passages], course.end))
            else:
                at_the_limit = travel.landfall(state.ship, system or "", mode, None)
                for moves, gains, _ in travel.stopovers(state, service):
                    ship = state.ship.model_copy(update={**gains, **drawn(state.ship, moves)[0]})
                    runs.append((moves, State(at_the_limit.place, ship, state.memo)))
            for choice, (moves, end) in enumerate(runs):
                toll, clock = self._toll(state.ship, moves, stance.cooldown)
                ready = self._ready(stance, end, mode, ticks_of(clock.mean_wait()))
                found.append(Preparation(stance, service, choice, moves, toll, ready))
                if stance.start is None:
                    ready.preparations_in.setdefault(service, []).append(found[-1])
                    self.checks.meet(toll.check)

    def _ready(self, stance: Stance, state: State[Any, Any], mode: str, wait: int) -> Ready:
        sets_out = stance.start is not None
        likeness = self._likeness(state) if state.system else self.fittings(state.ship)
        key = sets_out, mode, wait, likeness, state.memo
        if key not in self._readies:
            ready = self._readies[key] = Ready(
                state._replace(ship=_with_purse(state.ship, stance.ship)), mode, wait, sets_out
            )
            for _, way in () if sets_out else self.links.longest.values():
                self.rides(ready, way)
        return self._readies[key]

    def _rides(self, ready: Ready, way: Way) -> list[Ride]:
        longest, ship = self.links.longest[way.kind][0], ready.state.ship
        try:
            shortest = self.travel.moves(ready.state, way, min(1, longest))
        except Refusal:
            return []
        furthest = self.travel.moves(ready.state, way, longest) if longest > 1 else shortest
        found = []
        for choice, move in enumerate(shortest):
            counted = count_passing(move)
            if not counted.arrival(self.outset.condition).chance:
                continue
            toll, _ = self._toll(ship, [move], NO_TIME)
            toll.ticks, rate, even = _pace(toll.ticks, count_passing(furthest[choice]), longest)
            toll.ticks += ready.wait * counted.waits
            left = drawn(ship, [move])[0]
            end = self._stance(ship.model_copy(update=left) if left else ship, counted.cooldown or NO_TIME, way.mode)
            price = move.credits if move.purchase and way.stops else 0
            self.has_purchases |= price > 0
            found.append(Ride(ready, choice, toll, rate, even, price, end, {min(1, longest): move}))
            if not ready.sets_out:
                end.rides_in.setdefault(way.kind, []).append(found[-1])
            self.checks.meet(toll.check)
        return found

    def _stance(self, ship: Any, cooldown: Spread, mode: str) -> Stance:
        key = mode, cooldown, self.fittings(ship)
        if key not in self._stances:
            # Every route shares it, so it holds nothing that written legs have bought.
            ship = self._first_ship.model_copy(update=dict(key[2]))
            self._stances[key] = Stance(ship, cooldown, mode, key[2])
            self.stances.append(self._stances[key])
            self._unexplored.append(self._stances[key])
        return self._stances[key]

    def _approach(self, stance: Stance, state: State[Any, Any], stop: Stop, legs: list[Any]) -> Approach:
        travel, course = self.travel, course_of(self.travel, state, legs)
        moves = [passage.move for passage in course.passages]
        toll, clock = self._toll(state.ship, moves, stance.cooldown)
        self.checks.meet(toll.check if stance.start is None else 0)
        end, onward = course.end, None
        if stop.call is not None:
            if "wait" in move_types(type(travel)):
                end = course_of(travel, end, with_the_call(travel, [], end, stop)).end
            clock.stay(Spread.fixed(stop.stay))
            toll.ticks += ticks_of(stop.stay)
            ship = stance.ship.model_copy(update=dict(self.fittings(end.ship)))
            onward = self.start(travel.resume(end.place, ship), clock.cooldown_left())
        return Approach(stance, stop, legs, course.passages, toll, getattr(end.ship, "fuel", 0), onward)

    def _toll(self, ship: Any, moves: Sequence[Move], cooldown: Spread) -> tuple[Toll, Clock]:
        """Of some moves in a row, and the clock after them."""
        self.budget.search(_STEPS_A_TOLL)
        toll, clock = Toll(legs=len(moves), lack=sum(drawn(ship, moves)[1].values())), Clock(cooldown, self.outset.sums)
        minutes = 0.0
        for move in moves:
            counted = count_passing(move)
            mean, risk, hazard = self._measured.get(counted) or self._measure(move, counted)
            minutes += mean + (clock.mean_wait() if counted.waits else 0)
            clock.fly(counted, None if clock.cooldown is NO_TIME else counted.time)
            toll.credits, toll.risk, toll.hazard = toll.credits + move.credits, toll.risk + risk, toll.hazard + hazard
            toll.check = self.checks.joined(toll.check, self.checks.number(move))
            toll.fills |= _fills(move)
            toll.uncharted |= move.uncharted
            toll.last_resort |= move.last_resort
        toll.ticks = ticks_of(minutes)
        every = self.all
        every.credits, every.risk, every.lack = (
            max(every.credits, toll.credits),
            every.risk | toll.risk,
            every.lack | toll.lack,
        )
        every.hazard |= toll.hazard
        every.uncharted, every.last_resort = every.uncharted or toll.uncharted, every.last_resort or toll.last_resort
        return toll, clock

    def _measure(self, move: Move, counted: Count) -> tuple[float, int, int]:
        """A move's mean time, risk and hazard. Each is weighed for the ship as it sets out."""
        arrival = counted.arrival(self.outset.condition)
        mean = arrival.mean if arrival.chance and (move.minds_damage or counted.endless) else counted.time.mean
        cooldown = counted.cooldown or NO_TIME
        if mean and not _fills(move):
            least = counted.least_minutes
            self.haste = min(self.haste, least / mean, (least + cooldown.least) / (mean + cooldown.mean))
        self._measured[counted] = mean, hazard_of(arrival.chance), hazard_of(counted.undamaged(self.outset.condition))
        return self._measured[counted]


def _fills(move: Move) -> bool:
    return any(amount < 0 for amount in move.uses.values())


def _with_purse(ship: Any, other: Any) -> Any:
    """The network's ships all keep the purse that they began with."""
    return ship if ship.credits == other.credits else ship.model_copy(update={"credits": other.credits})


def _pace(first: int, furthest: Count, longest: int) -> tuple[int, int, bool]:
    """A straight line on or under a ride's ticks: its base, its rate for each hex, and whether it is exact.

    A time that is rounded from an even pace strays from a whole rate in one direction only. So if the shortest and
    the longest ride fit a whole number of minutes a hex, every ride between them does.
    """
    if longest <= 1:
        return first, 0, True
    gain = ticks_of(furthest.time.mean) - first
    rate = gain // (longest - 1)
    if gain % ((longest - 1) * TICKS_PER_MINUTE) == 0:
        return first - rate, rate, True
    return first - rate - _ROUNDING, rate, False
