"""Which way a crew takes from a spot. The roll and the figures both ask here, so they choose alike."""

from collections.abc import Hashable, Iterator
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.journeys.spots import Spots
from leygate.engine.journeys.steps import Called, Spot, Step
from leygate.engine.odds.counts import branches_under, fates_of
from leygate.engine.rules.harm import HARDY, after_blows
from leygate.engine.rules.moves import Passage
from leygate.engine.search.outlook import Outlook
from leygate.engine.search.planner import Planner
from leygate.engine.search.stances import Approach, Hop, Route, Stance
from leygate.engine.search.tolls import ANY_CHECK, LOST_SHIP_MINUTES, Terms
from leygate.engine.voyages.course import course_of


class Attempt(NamedTuple):
    """The way from somewhere to the next call, or to the destination."""

    first: Step | Called | None
    part: Hop | Approach
    rest: "Attempt | None"

    def route(self) -> Route:
        route, attempt = [self.part], self.rest
        while attempt:
            route.append(attempt.part)
            attempt = attempt.rest
        return route


class Policy:
    """The sweeps know the best way on from everywhere, so a later attempt needs no search: it follows them.

    Under a shared check there is one such way for each ceiling, and the crew looks one attempt ahead to choose.
    """

    def __init__(self, planner: Planner, as_if_it_could: bool) -> None:
        """With `as_if_it_could`, the ship flies on whatever it lacks."""
        self._planner, self._network, self._as_if_it_could = planner, planner.network, as_if_it_could
        self.spots = Spots(planner)
        self._attempts: dict[Hashable, Attempt] = {}
        self._choices: dict[Spot, tuple[list[Attempt], bool]] = {}
        self._chosen: dict[Spot, Attempt | None] = {}

    def attempt(self, spot: Spot) -> Attempt | None:
        """None if the ship is stranded."""
        if spot not in self._chosen:
            choices = self._choices_at(spot)[0]
            self._chosen[spot] = min(choices, key=self._look_ahead) if len(choices) > 1 else next(iter(choices), None)
        return self._chosen[spot]

    def gives_up_avoid(self, spot: Spot) -> bool:
        return self._choices_at(spot)[1]

    @cached_property
    def _outlooks(self) -> list[Outlook]:
        """A crew gives up `avoid` if nothing else leads on."""
        outlook, itinerary = self._planner.ranking.outlook, self._planner.itinerary
        return [outlook, Outlook(self._network, itinerary._replace(avoid={}))] if itinerary.avoid else [outlook]

    def _tiers(self) -> Iterator[Terms]:
        """Those of a ranking. In each, a crew first looks for legs that the purse it set out with could pay for."""
        purse = None if self._as_if_it_could else self._planner.written.state_after(0).ship.credits
        for terms in self._planner.ranking.tiers():
            if purse is not None and purse < self._network.all.credits and not terms.lacking:
                yield terms._replace(dearest=purse)
            if self._as_if_it_could or not (
                terms.lacking or (terms.reserve and purse is not None and purse < self._network.all.credits)
            ):
                yield terms

    def _choices_at(self, spot: Spot) -> tuple[list[Attempt], bool]:
        if spot not in self._choices:
            self._choices[spot] = self._find_choices(spot)
        return self._choices[spot]

    def _find_choices(self, spot: Spot) -> tuple[list[Attempt], bool]:
        stance = self._network.start(spot.state._replace(ship=self.spots.as_it_set_out(spot.state.ship)), NO_TIME)
        for outlook in self._outlooks:
            outlook.refresh()
            for terms in self._tiers():
                if choices := self._sensible(outlook, terms, spot, stance):
                    return choices, outlook is not self._outlooks[0]
        return [], False

    def _sensible(self, outlook: Outlook, terms: Terms, spot: Spot, stance: Stance) -> list[Attempt]:
        """The quickest attempt under each ceiling, less any that an earlier one would serve for."""
        checks, order, system = self._network.checks, self._planner.ranking.steady, spot.state.place.system  # type: ignore[union-attr]
        found: list[Attempt] = []
        for ceiling in outlook.ceilings(order, terms):
            if any(checks.admits(ceiling, _check_of(each)) for each in found):
                continue
            within = terms._replace(ceiling=ceiling)
            if outlook.sweep(spot.stage, order, within).leads_on(stance, system):
                found.append(self._follow(outlook, within, spot, stance))
        return found

    def _follow(self, outlook: Outlook, terms: Terms, spot: Spot, stance: Stance) -> Attempt:
        """Hop by hop, until it joins an attempt that is known."""
        stops, order = outlook.itinerary.stops, self._planner.ranking.steady
        stage, system = spot.stage, spot.state.place.system  # type: ignore[union-attr]
        if system == stops[stage].system:
            approach = self._approach(outlook, terms, stage, stance)
            return self._ending(approach, course_of(self._planner.travel, spot.state, approach.legs).passages, stage)
        hops: list[tuple[Hashable, Hop, int]] = []
        while not (attempt := self._attempts.get(key := (outlook, terms, stage, stance, system))):
            hop = outlook.sweep(stage, order, terms).first_hop(stance, system)[1]
            assert hop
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
        for passage in reversed(passages):
            first = Step(passage.move, first, stage, lambda each=passage: each).linked(self._network.checks)  # type: ignore[misc]
        return Attempt(first, approach, None)

    def _before(self, hop: Hop, rest: Attempt, stage: int) -> Attempt:
        network, first = self._network, rest.first
        network.budget.odds(50)

        @cache
        def passages() -> list[Passage]:
            legs = network.legs(hop, rest.part.stop.place if isinstance(rest.part, Approach) else None)
            return course_of(network.travel, network.state(hop.preparation.stance, hop.start), legs).passages

        moves = [*hop.preparation.moves, network.move(hop.ride, hop.way, hop.hexes)]
        for number, move in reversed(list(enumerate(moves))):
            first = Step(move, first, stage, partial(lambda at: passages()[at], number)).linked(network.checks)
        return Attempt(first, hop, rest)

    def _look_ahead(self, attempt: Attempt) -> float:
        """The mean time of the journey, with a guess at what is left after each mishap."""
        first = attempt.first
        if not isinstance(first, Step) or first.struck is None:
            return first.minutes if isinstance(first, Step) else 0
        struck, check, total = first.struck, self._network.checks.check(first.check), 0.0
        before, after = (
            first.minutes - struck.minutes,
            struck.following.minutes if isinstance(struck.following, Step) else 0,
        )
        for _, chance, branch in branches_under(check, tuple(fates_of(check).chances), struck.move):
            if branch.blows:
                chance *= sum(after_blows(branch.blows, HARDY).values())
            total += chance * (before + branch.time.mean)
            if branch.strayed is None or branch.wrecked:
                total += chance * after
                continue
            for spot, minutes, share in self.spots.landings(struck, branch.strayed):
                total += chance * share * (minutes + self._guess(spot))
        return total

    def _guess(self, spot: Spot | None) -> float:
        """A mishap costs a crew some of its way, though seldom all of it."""
        guesses = [float(LOST_SHIP_MINUTES)] if not spot or not self._choices_at(spot)[0] else []
        for attempt in self._choices_at(spot)[0] if spot else ():
            minutes = attempt.first.minutes if isinstance(attempt.first, Step) else 0
            guesses.append(minutes / self._network.checks.arrival(_check_of(attempt)) ** GAMMA)
        return min(guesses)


GAMMA = 1.0


def _check_of(attempt: Attempt) -> int:
    return attempt.first.check if isinstance(attempt.first, Step) else 0
