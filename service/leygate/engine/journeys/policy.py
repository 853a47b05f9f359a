"""Which way a crew takes from a spot. The roll and the figures both ask here, so they choose alike."""

from collections.abc import Hashable, Iterator
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.journeys.foresight import Foresight
from leygate.engine.journeys.spots import Spots
from leygate.engine.journeys.steps import Attempt, Called, Spot, Step
from leygate.engine.rules.moves import Passage
from leygate.engine.search.outlook import Outlook
from leygate.engine.search.planner import Planner
from leygate.engine.search.stances import Approach, Hop, Stance
from leygate.engine.search.tolls import ANY_CHECK, NEVER, Terms
from leygate.engine.voyages.course import course_of

_STEPS_A_HOP = 50


Waiver = Literal["nothing", "credits", "stores"]
"""What is no object, for the figures of a route that the ship cannot pay for. `stores` waives the credits too."""


class _Choices(NamedTuple):
    attempts: list[Attempt]
    gives_up_avoid: bool


class Policy:
    """The sweeps know the best way on from everywhere, so a later attempt needs no search: it follows them."""

    def __init__(self, planner: Planner, waiver: Waiver) -> None:
        self._planner, self._network, self._waiver = planner, planner.network, waiver
        self.spots = Spots(planner, is_dry=waiver == "stores")
        systems = len(planner.travel.chart.systems)
        self._foresight = Foresight(planner.network.checks, self.spots, lambda spot: self._at(spot).attempts, systems)
        self._attempts: dict[Hashable, Attempt] = {}
        self._choices: dict[Spot, _Choices] = {}
        self._passages: dict[tuple[Hop, Any], list[Passage]] = {}

    def attempt(self, spot: Spot) -> Attempt | None:
        """None if the ship is stranded."""
        attempts = self._at(spot).attempts
        return self._foresight.best(attempts) if attempts else None

    def gives_up_avoid(self, spot: Spot) -> bool:
        return self._at(spot).gives_up_avoid

    def _at(self, spot: Spot) -> _Choices:
        if spot not in self._choices:
            self._choices[spot] = self._find_choices(spot)
        return self._choices[spot]

    def _find_choices(self, spot: Spot) -> _Choices:
        stance = self._network.start(spot.as_it_set_out, NO_TIME)
        for outlook in self._outlooks:
            outlook.refresh()
            for terms in self._tiers():
                if attempts := self._sensible(outlook, terms, spot, stance):
                    return _Choices(attempts, outlook is not self._outlooks[0])
        return _Choices([], False)

    @cached_property
    def _outlooks(self) -> list[Outlook]:
        """A crew gives up `avoid` if nothing else leads on."""
        outlook, itinerary = self._planner.ranking.outlook, self._planner.itinerary
        return [outlook, Outlook(self._network, itinerary._replace(avoid={}))] if itinerary.avoid else [outlook]

    def _tiers(self) -> Iterator[Terms]:
        """Those of a ranking. In each, a crew first looks for legs that the purse it set out with could pay for."""
        purse = self._planner.written.state_after(0).ship.credits
        is_poor = purse is not None and purse < self._network.all.credits and self._waiver == "nothing"
        for terms in self._planner.ranking.tiers():
            if self._waiver == "stores":
                if terms.lacking:
                    yield terms._replace(counts_lack=False)
                continue
            if terms.lacking:
                continue
            if is_poor:
                yield terms._replace(dearest=purse)
            if not (is_poor and terms.reserve):
                yield terms

    def _sensible(self, outlook: Outlook, terms: Terms, spot: Spot, stance: Stance) -> list[Attempt]:
        """The quickest attempt under each ceiling, less any that an earlier one would serve for."""
        checks, order = self._network.checks, self._planner.ranking.steady
        found: list[Attempt] = []
        barred: list[int] = []
        for ceiling in outlook.ceilings(order, terms):
            if any(checks.covers(ceiling, each.check) for each in found):
                continue
            if any(checks.covers(wider, ceiling) for wider in barred):
                continue
            if attempt := self._follow(outlook, terms._replace(ceiling=ceiling), spot, stance):
                found.append(attempt)
            else:
                barred.append(ceiling)
        return found

    def _follow(self, outlook: Outlook, terms: Terms, spot: Spot, stance: Stance) -> Attempt | None:
        """Hop by hop, until it joins an attempt that is known."""
        stops, order = outlook.itinerary.stops, self._planner.ranking.steady
        stage, system = spot.stage, spot.system
        if system == stops[stage].system:
            if outlook.cost(stage, order, terms, stance, system) >= NEVER:
                return None
            approach = self._approach(outlook, terms, stage, stance)
            return self._ending(approach, course_of(self._planner.travel, spot.state, approach.legs).passages, stage)
        hops: list[tuple[Hashable, Hop, int]] = []
        while not (attempt := self._attempts.get(key := (outlook, terms, stage, stance, system))):
            hop = outlook.sweep(stage, order, terms).first_hop(stance, system)[1]
            if hop is None:
                return None
            hops.append((key, hop, stage))
            stance, system = hop.ride.end, hop.end
            if system == stops[stage].system and stops[stage].place is None:
                stage += 1
            elif system == stops[stage].system:
                approach = self._approach(outlook, terms, stage, stance, hop.ride, hop.way)
                attempt = self._ending(approach, approach.passages, stage)
                break
        for key, hop, stage in reversed(hops):
            attempt = self._attempts[key] = self._before(hop, attempt, stage)
        return attempt

    def _approach(self, outlook: Outlook, terms: Terms, stage: int, stance: Stance, *came_by: Any) -> Approach:
        """The sweep may have counted on a rutter that this ride does not buy, so the ceiling is let go."""
        approaches = outlook.approaches(stage, stance, terms._replace(ceiling=ANY_CHECK), *came_by)
        return min(approaches, key=lambda approach: self._planner.ranking.steady.cost(approach.toll))

    def _ending(self, approach: Approach, passages: list[Passage], stage: int) -> Attempt:
        stop, onward = approach.stop, approach.onward
        first: Step | Called | None = None
        if stop.call is not None and onward:
            place, ship, _ = self._network.state(onward, stop.system)
            first = Called(stop.call, Spread.fixed(stop.stay), self.spots.at(place, ship, stage + 1))
        for number in reversed(range(len(passages))):
            passage = partial(passages.__getitem__, number)
            first = Step(passages[number].move, passage, first, stage, self._network.checks)
        return Attempt(first, approach, None)

    def _before(self, hop: Hop, rest: Attempt, stage: int) -> Attempt:
        network, first = self._network, rest.first
        network.budget.odds(_STEPS_A_HOP)
        goal = rest.part.stop.place if isinstance(rest.part, Approach) else None
        moves = [*hop.preparation.moves, network.move(hop.ride, hop.way, hop.hexes)]
        for number in reversed(range(len(moves))):
            first = Step(moves[number], partial(self._passage, hop, goal, number), first, stage, network.checks)
            first.flight = hop, goal, number
            if first.move.jumps:
                first.stores = hop.ride.end.fittings
        return Attempt(first, hop, rest)

    def _passage(self, hop: Hop, goal: Any, number: int) -> Passage:
        if (hop, goal) not in self._passages:
            state, legs = self._network.state(hop.preparation.stance, hop.start), self._network.legs(hop, goal)
            self._passages[hop, goal] = course_of(self._network.travel, state, legs).passages
        return self._passages[hop, goal][number]
