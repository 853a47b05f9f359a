"""The graph that every search runs on. A node is a place and a ship's state.

A hop is two edges in a row, a preparation and a ride, so that many preparations can share their rides.
The ruleset is asked about each state once for each kind of port and of way, not for each system.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from math import inf
from typing import Any

from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.odds.clock import Clock
from leygate.engine.odds.counts import Count, count_passing
from leygate.engine.odds.route_odds import Outset
from leygate.engine.rules.harm import Condition
from leygate.engine.rules.moves import AnyState, InTurn, Move, Passage, Waypoint
from leygate.engine.search.costs import NO_COST, Cost, danger
from leygate.engine.search.edges import Approach, Hop, Part, Parts, Preparation, ReadyShip, Ride, Service, ShipState
from leygate.engine.search.links import Links, Where, where
from leygate.engine.search.reserve import Reserves, top_ups
from leygate.engine.search.stops import Stop, with_any_call
from leygate.engine.voyages.course import course_of, drawn, paid
from leygate.refusals import Refusal
from leygate.remembering import remembered

_STEPS_AN_EDGE = 12
_SCALARS = {int, bool, float, str, type(None)}


class Graph:
    """It holds every state that a ride can lead to, so that a tree can follow the rides backward.

    In a `carefree` graph, stores are no object: the ship carries none, takes none on, and never lacks any.
    """

    def __init__(self, links: Links, outset: Outset, carefree: bool = False) -> None:
        self.travel = travel = links.travel
        self.links = links
        self.outset = outset
        self.budget = links.budget
        self.reserves = Reserves(links)
        self._carefree = carefree
        self._first_ship = travel.start(None).ship
        self.states: list[ShipState] = []
        """Those that a ride can lead to."""
        self.preparations_into: dict[ReadyShip, dict[Service, list[Preparation]]] = {}
        """For each ship that can get ready from one of them, by service."""
        self.difficulties: dict[Hashable, int] = {}
        self.measures = {"minutes"}
        """Those that any edge has. Time always counts, as that of a line is in no edge's cost."""
        self._checked_move: Move | None = None
        self._known: dict[Hashable, Any] = {}
        self._explored = 0
        firsts: dict[Any, str] = {}
        self.stand_ins: dict[str, str] = {}
        """For each system, the first that offers the same services."""
        for system in travel.chart.numbers:
            supplies = () if carefree else travel.supplies(system)
            self.stand_ins[system] = firsts.setdefault((travel.port(system), *supplies), system)
        self.services: dict[str | None, list[Service]] = {
            system: [Service(port), *[Service(supply, True) for supply in supplies]]
            for (port, *supplies), system in firsts.items()
        }
        """Those of each stand-in, and under None those of a place in no system."""
        self._offered_at = {service: system for system, services in self.services.items() for service in services}
        # There a ship gets ready as it does in a system, with no supplies.
        self.services[None] = next(iter(self.services.values()), [Service(None)])[:1]

    def start(self, state: AnyState, cooldown: Spread = NO_TIME) -> ShipState:
        """The state of a ship that sets out. Afterwards, the graph has every state that it can get into."""
        if self._carefree:
            state = state._replace(ship=state.ship.model_copy(update=dict.fromkeys(self.travel.stores, 0)))
        key = cooldown, _likeness(state, self.fittings(state.ship)), str(self.purchases(state.ship))
        start: ShipState = self._known.setdefault(key, ShipState(state.ship, cooldown, start=state))
        # A first ride may be unlike any later one, and so lead to a state of its own.
        for preparation in self.preparations(start, where(state.place)):
            if preparation.ready not in self.preparations_into:
                for kind in (
                    [link.way.kind for link in self.links.at(state.system)] if state.system else self.links.longest
                ):
                    self.rides(preparation.ready, kind)
        while self._explored < len(self.states):
            self._explore(self.states[self._explored], self._offered_at)
            self._explored += 1
        return start

    def fittings(self, ship: Any) -> dict[str, Any]:
        """The fields of a ship that the graph follows: all that hold one value, but the purse and the cooldown."""
        others = "credits", self.travel.cooldown
        return {name: value for name, value in vars(ship).items() if name not in others and type(value) in _SCALARS}

    def purchases(self, ship: Any) -> dict[str, Any]:
        """The lists of a ship that have gained something since it set out, such as a rutter."""
        lists = [(name, value) for name, value in vars(ship).items() if type(value) is list and name != "systems"]
        return {name: value for name, value in lists if value is not getattr(self._first_ship, name)}

    def ship(self, fields: Any) -> Any:
        """The ship as it first set out, but for these fields."""
        return self._first_ship.model_copy(update=dict(fields))

    def state_at(self, state: ShipState, place: Where, stop: Stop | None = None) -> AnyState:
        """The whole state. Where a ship is set down may depend on the stop that it is bound for."""
        if state.start is None:
            goal = stop.place if stop and stop.system == place else None
            return self.travel.landfall(state.ship, place, state.mode, goal)
        here: Any = state.start.place
        if isinstance(place, Waypoint):
            return state.start._replace(place=place.place)
        if here.region or here.site or not here.system:
            return state.start
        return state.start._replace(place=here.model_copy(update={"system": place}))

    def preparations(self, state: ShipState, place: Where) -> list[Preparation]:
        services = self.services[self.stand_ins.get(place)]
        return [each for service in services for each in self._preparations(state, service)]

    @remembered
    def rides(self, ready: ReadyShip, kind: Hashable) -> list[Ride]:
        """A ride's time grows evenly with its length, so the shortest and the longest give the time of all."""
        if isinstance(kind, InTurn):
            return self._long_rides(ready, kind)
        way = self.links.longest[kind]
        longest = sum(way.hexes)
        least = min(1, len(way.hexes))
        found = []
        try:
            shortest = self.travel.moves(ready.state, way, least) if way.mode == ready.mode else ()
        except Refusal:
            return []
        furthest = self.travel.moves(ready.state, way, longest) if longest > 1 and shortest else shortest
        for choice, move in enumerate(shortest):
            counted = count_passing(move)
            left, lacks = drawn(ready.state.ship, [move])
            rate = (count_passing(furthest[choice]).time.mean - counted.time.mean) / (longest - 1) if longest > 1 else 0
            # A hop adds the time of all its hexes, so that of the shortest ride's is taken out here.
            cost = self._noted(self._cost_of(move, counted, ready.wait * counted.waits - rate * least), lacks)
            end = self._state(tuple((ready.fittings | left).items()), counted.cooldown or NO_TIME, way.mode)
            if counted.chance:
                found.append(Ride(ready, kind, choice, move, cost, rate, end))
        # Once the fee is paid, the ride that was for sale is free, and takes the place of the first on offer too.
        for bought in [ride for ride in found if ride.cost.fees]:
            found[0].when_bought = bought.when_bought = replace(bought, cost=bought.cost._replace(credits=0, fees=0))
        return found

    def _long_rides(self, ready: ReadyShip, kinds: InTurn) -> list[Ride]:
        """The first ride, a preparation, and all the rest, as one. So a search has no node between the stars."""
        found = []
        for first in self.rides(ready, kinds[0]):
            for preparation in self.preparations(first.end, None):
                for rest in self.rides(preparation.ready, InTurn(kinds[1:]) if kinds[2:] else kinds[1]):
                    self.budget.search(2)
                    cost = first.cost.plus(preparation.cost).plus(rest.cost)
                    found.append(Ride(ready, kinds, 0, first.move, cost, 0, rest.end, None, (first, preparation, rest)))
        return found

    def hops(self, hop: Hop) -> list[Hop]:
        """Itself, or those that a hop along a long way stands for."""
        if not hop.ride.parts:
            return [hop]
        place_of = self.travel.place_of
        hops = []
        for waypoint in self.travel.waypoints(place_of(hop.start), hop.way, place_of(hop.end)):
            first, preparation, rest = hop.ride.parts
            hops.append(hop._replace(ride=first, way=self.links.longest[first.kind], end=waypoint))
            hop = hop._replace(preparation=preparation, ride=rest, start=waypoint)
        return [*hops, hop._replace(way=self.links.longest[hop.ride.kind])]

    def difficulty(self, ride: Ride) -> int:
        """Of its shared check, for a ship that is under way. A first ride may be harder, as when it is rushed."""
        return self.difficulties.get((ride.kind, ride.choice), 0)

    def ceilings(self) -> list[float]:
        """On that difficulty: none, and then each that bars some more rides."""
        return [inf, *sorted(set(self.difficulties.values()), reverse=True)[1:]]

    def hardest(self, parts: Parts) -> float:
        return max([self.difficulty(part.ride) for part in parts if isinstance(part, Hop)], default=-inf)

    def approaches(self, state: ShipState, stop: Stop, came_by: Any = None) -> list[Approach]:
        """One, and one for each way to take on what is missing of a reserve. They may gain by a purchase on the way."""
        has_bought = isinstance(came_by, Hop) and came_by.ride.move.purchase
        return self._approaches(state, stop, came_by if has_bought else None)

    def moves(self, *parts: Part) -> list[Move]:
        found = []
        for part in parts:
            if isinstance(part, Approach):
                found += part.course.moves
            else:
                found += *part.preparation.moves, self._move(part.ride, part.hexes)
        return found

    def route_legs(self, parts: Parts) -> list[Any]:
        legs: list[Any] = []
        for part in parts:
            if isinstance(part, Approach):
                legs = with_any_call(self.travel, [*legs, *part.legs], part.course.end.place, part.stop)
            else:
                legs += self.legs(part)
        return legs

    @remembered
    def legs(self, hop: Hop) -> list[Any]:
        return [*self._legs_before(hop), self._ride_of(hop)[1]]

    @remembered
    def passage(self, hop: Hop, number: int) -> Passage:
        """That of one of its moves. Most mishaps fall on a ride, whose passage needs few of the legs before it."""
        if number in range(len(hop.preparation.moves)):
            state = self.state_at(hop.preparation.before, hop.start)
            return course_of(self.travel, state, self.legs(hop)).passages[number]
        state, leg = self._ride_of(hop)
        return course_of(self.travel, state, [leg]).passages[0]

    def _legs_before(self, hop: Hop) -> Sequence[Any]:
        preparation = hop.preparation
        if not preparation.moves:
            return []
        state = self.state_at(preparation.before, hop.start)
        if preparation.service.is_supply:
            return self.travel.stopovers(state, preparation.service.key)[preparation.choice].legs()
        return self.travel.before(state, hop.way.mode)[preparation.choice]

    def _ride_of(self, hop: Hop) -> tuple[AnyState, Any]:
        """The state in which it begins, and its leg."""
        travel = self.travel
        state = self.state_at(hop.preparation.before, hop.start)
        if hop.preparation.service.is_supply:
            state = travel.landfall(hop.ride.ready.state.ship, hop.start, hop.way.mode, None)
        elif legs := self._legs_before(hop):
            state = course_of(travel, state, legs).end
        move = travel.moves(state, hop.way, Refusal.limit(hop.hexes, "hexes"))[hop.ride.choice]
        return state, travel.leg(state, hop.way, move, self.state_at(hop.ride.end, hop.end, hop.stop).place)

    @remembered
    def _move(self, ride: Ride, hexes: int) -> Move:
        way = self.links.longest[ride.kind]
        return self.travel.moves(ride.ready.state, way, Refusal.limit(hexes, "hexes"))[ride.choice]

    def _explore(self, state: ShipState, services: Iterable[Service]) -> None:
        """Make every edge out of a state that a ride leads to, and note each at its far end."""
        for service in services:
            for preparation in self._preparations(state, service):
                if (ready := preparation.ready) not in self.preparations_into:
                    self.preparations_into[ready] = defaultdict(list)
                    for kind in self.links.longest:
                        for ride in self.rides(ready, kind):
                            self.difficulties[kind, ride.choice] = ride.cost.check.difficulty if ride.cost.check else 0
                self.preparations_into[ready][service].append(preparation)

    @remembered
    def _preparations(self, state: ShipState, service: Service) -> list[Preparation]:
        """They are the same wherever the service is offered."""
        whole = self.state_at(state, self._offered_at.get(service))
        found = []
        for mode in self.links.modes:
            for choice, (moves, end, fittings) in enumerate(self._runs(whole, service, mode)):
                if not (self._carefree and any(drawn(whole.ship, moves)[0].values())):
                    cost, clock = self._cost(whole.ship, moves, state.cooldown)
                    ready = self._ready(end, fittings, mode, clock.mean_wait())
                    found.append(Preparation(state, service, choice, moves, cost, ready))
        return found

    def _runs(self, state: Any, service: Service, mode: str) -> Iterator[Any]:
        """Each run of legs: its moves, and the state and the ship's fittings after them."""
        if service.is_supply:
            end = state._replace(place=self.travel.landfall(state.ship, state.system, mode, None).place)
            fittings = self.fittings(state.ship)
            for moves, gains, _ in self.travel.stopovers(state, service.key):
                yield moves, end, {**fittings, **gains, **drawn(state.ship, moves)[0]}
        else:
            for legs in self.travel.before(state, mode):
                course = course_of(self.travel, state, legs)
                yield course.moves, course.end, self.fittings(course.end.ship)

    def _ready(self, state: AnyState, fittings: dict[str, Any], mode: str, wait: float) -> Any:
        key = mode, wait, _likeness(state, fittings)
        if key not in self._known:
            self._known[key] = ReadyShip(state._replace(ship=self.ship(fittings)), fittings, mode, wait)
        return self._known[key]

    @remembered
    def _state(self, fittings: Hashable, cooldown: Spread, mode: str) -> ShipState:
        self.states.append(ShipState(self.ship(fittings), cooldown, mode))
        return self.states[-1]

    @remembered
    def _approaches(self, state: ShipState, stop: Stop, purchase: Hop | None) -> list[Approach]:
        travel = self.travel
        whole = self.state_at(state, stop.system, stop)
        if stop.place is None:
            return [Approach(stop, [], course_of(travel, whole, []), NO_COST, state)]
        if purchase:
            whole = paid(self.passage(purchase, -1))[0]
        to_the_place = travel.after(whole, stop.place)
        plain = course_of(travel, whole, to_the_place)
        found = []
        for top_up in [[], *top_ups(travel, plain.end, stop.reserve)]:
            legs = [*to_the_place, *top_up]
            course = course_of(travel, whole, legs) if top_up else plain
            cost, clock = self._cost(whole.ship, course.moves, state.cooldown)
            end = course.end
            onward = None
            stay_credits = 0
            if stop.call is not None:
                if travel.can_wait:
                    stay = course_of(travel, end, with_any_call(travel, [], end.place, stop))
                    end = stay.end
                    stay_credits = stay.credits
                clock.stay(stop.stay)
                onward = self.start(travel.resume(end.place, self.ship(self.fittings(end.ship))), clock.cooldown_left())
            cost = cost.plus(Cost(stop.stay, stay_credits, misses_reserve=course.fuel_left < stop.reserve))
            found.append(Approach(stop, legs, course, cost, onward, stay_credits))
        return found

    def _cost(self, ship: Any, moves: Sequence[Move], cooldown: Spread) -> tuple[Cost, Clock]:
        """Of some moves in a row, and the clock after them."""
        costs = []
        clock = Clock(cooldown, self.outset.sums)
        for move in moves:
            counted = count_passing(move)
            clock.fly(counted)
            costs.append(self._cost_of(move, counted, clock.waits[-1]))
        return self._noted(reduce(Cost.plus, costs or [NO_COST]), drawn(ship, moves)[1]), clock

    def _cost_of(self, move: Move, counted: Count, more_minutes: float) -> Cost:
        """Its odds are those of the ship as it sets out."""
        minutes, risk, hazard = _measures(counted, self.outset.condition)
        # One move stands for all that have a check, or each would have to be counted under every mishap.
        if move.check and not self._checked_move:
            self._checked_move = move
        return Cost(
            minutes=minutes + more_minutes,
            credits=move.credits,
            fees=move.credits * move.purchase,
            risk=risk,
            hazard=hazard,
            legs=1,
            uncharted=move.uncharted,
            last_resort=move.last_resort,
            check=move.check,
            checked_move=self._checked_move if move.check else None,
        )

    def _noted(self, cost: Cost, lacks: dict[str, int]) -> Cost:
        """The cost of a new edge, with the stores that the ship lacks for it."""
        self.budget.search(_STEPS_AN_EDGE)
        if lacks and not self._carefree:
            cost = cost._replace(lack=sum(lacks.values()))
        self.measures.update(cost.measures())
        return cost


def _likeness(state: AnyState, fittings: dict[str, Any]) -> Hashable:
    """Equal for states that differ only in their systems, or in their places in none. A region or a site is in one."""
    place: Any = state.place
    system, *inside = vars(place).values()
    within = (system if place.region or place.site else None, *inside) if system else None
    return *fittings.values(), state.memo, within


@lru_cache(maxsize=2048)
def _measures(counted: Count, condition: Condition) -> tuple[float, float, float]:
    """The minutes, the risk and the hazard of a move."""
    chance, minutes = counted.arrival(condition)
    return minutes, danger(chance), danger(float(counted.safe_chance))
