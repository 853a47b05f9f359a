"""The Markov chain of a journey, and the choice of attempt at each of its spots."""

from collections.abc import Sequence
from math import fsum, inf
from operator import mul
from typing import Any

from leygate.dice.spread import Spread
from leygate.engine.journeys.attempts import Attempt
from leygate.engine.journeys.curve import Curve
from leygate.engine.journeys.purse import chance_of_running_short
from leygate.engine.journeys.spots import Spots
from leygate.engine.rules.moves import Passage, State
from leygate.engine.search.labels import Bought
from leygate.engine.search.paths import Path
from leygate.engine.search.planner import Planner
from leygate.engine.wire.plans import Journey, JourneyTimes
from leygate.refusals import Refusal

_TOLERANCE = 1e-6
# A choice is changed only for a real gain, so that rounding cannot make it go back and forth.
_GAIN = 1 - 1e-5
_MOST_ROUNDS = 20


class Chain:
    """Policy iteration: choose an attempt at each spot, solve for what they come to, and choose again.

    Where no ship is stranded, each round lowers some spot's mean time and raises none, so it ends at the least.
    Sums use `fsum`, which is exactly rounded and so the same on every Python.
    """

    def __init__(self, planner: Planner, needs_stores: bool) -> None:
        self.planner, self._spots = planner, Spots(planner, needs_stores)
        self.chosen: list[Attempt | None] = []
        self._arrival: list[float] = []
        self._minutes: list[float] = []
        """From each spot: the time of the journeys that arrive, weighed by their chance."""
        self._others: dict[str, list[float]] = {}

    def prospects(self, passages: Sequence[Passage], cooldown: Spread, stage: int = 0) -> "Prospects":
        """Of a journey whose first attempt is given."""
        attempt = self._spots.attempt(passages, cooldown, stage)
        self._settle()
        return Prospects(self, attempt)

    def onward(self, state: State[Any, Any], stage: int, bought: Bought) -> list[Path | None]:
        """The sensible routes of a real ship that a mishap has set down, best first."""
        cooldown = Spread.fixed(self.planner.travel.cooldown_of(state.ship))
        routes = self._spots.routes(state, stage, cooldown, state.ship.credits, bought)
        if len(routes) > 1:
            routes.sort(key=lambda route: self.prospects(route[1], cooldown, stage).minutes_per_arrival)
        return [path for path, _ in routes]

    def arrival(self, attempt: Attempt) -> float:
        return attempt.arrival.whole + _expected(attempt.chances, attempt.spots, self._arrival)

    def mean_minutes(self, attempt: Attempt) -> float:
        """Of the journeys that arrive."""
        return (self._own_minutes(attempt) + _expected(attempt.chances, attempt.spots, self._minutes)) / self.arrival(
            attempt
        )

    def minutes_per_arrival(self, attempt: Attempt) -> float:
        return self.mean_minutes(attempt) / self.arrival(attempt)

    def attempts(self, first: Attempt) -> float:
        if "attempts" not in self._others:
            made = [float(bool(each and each.passages)) for each in self.chosen]
            self._others["attempts"] = self._solved(made, self._weights(0), made)
        return bool(first.passages) + _expected(first.chances, first.spots, self._others["attempts"])

    def undamaged(self, first: Attempt) -> float:
        if "undamaged" not in self._others:
            safe = [each.arrival.undamaged if each else 0 for each in self.chosen]
            self._others["undamaged"] = self._solved(safe, self._weights(1), safe)
        return first.arrival.undamaged + _expected(first.weighed(1), first.spots, self._others["undamaged"])

    def wrecked(self, first: Attempt) -> float:
        if "unwrecked" not in self._others:
            spared = [each.arrival.unwrecked if each else 1 for each in self.chosen]
            self._others["unwrecked"] = self._solved(spared, self._weights(2), [1.0] * len(spared))
        return 1 - first.arrival.unwrecked - _expected(first.weighed(2), first.spots, self._others["unwrecked"])

    def _settle(self) -> None:
        self._spots.explore()
        fresh = self._spots.all[len(self.chosen) :]
        if not fresh:
            return
        self._others = {}
        self.chosen += [min(spot.attempts, key=_first_guess, default=None) for spot in fresh]
        self._arrival += [float(bool(spot.attempts)) for spot in fresh]
        self._minutes += [_first_guess(each) if each else 0 for each in self.chosen[len(self._minutes) :]]
        for _ in range(_MOST_ROUNDS):
            self._evaluate()
            if not self._improve():
                return
        self._evaluate()

    def _evaluate(self) -> None:
        weights = self._weights(0)
        if None in self.chosen:
            direct = [each.arrival.whole if each else 0 for each in self.chosen]
            self._arrival = self._solved(direct, weights, self._arrival)
        own = [self._own_minutes(each) if each else 0 for each in self.chosen]
        self._minutes = self._solved(own, weights, self._minutes)

    def _improve(self) -> bool:
        changed = False
        for number, (spot, chosen) in enumerate(zip(self._spots.all, self.chosen, strict=True)):
            if chosen and len(spot.attempts) > 1:
                scores = [self.minutes_per_arrival(attempt) for attempt in spot.attempts]
                if min(scores) < scores[spot.attempts.index(chosen)] * _GAIN:
                    self.chosen[number], changed = spot.attempts[scores.index(min(scores))], True
        return changed

    def _own_minutes(self, attempt: Attempt) -> float:
        return attempt.arriving_minutes + _expected(attempt.minutes, attempt.spots, self._arrival)

    def _weights(self, part: int) -> list[list[float]]:
        if part == 0:
            return [each.chances if each else [] for each in self.chosen]
        return [each.weighed(part) if each else [] for each in self.chosen]

    def _solved(self, own: list[float], weights: list[list[float]], guess: list[float]) -> list[float]:
        """Solves x = own + weights · x by Gauss-Seidel sweeps, nearest spots first.

        Every attempt may arrive, so the changes shrink by some steady ratio r, and what is still to come after a
        change d is about d · r / (1 - r). The sweeps end when that is within the tolerance.
        """
        rows = [(_first_guess(each), number, each.spots) for number, each in enumerate(self.chosen) if each]
        rows.sort()
        values = [guess[number] if each else own[number] for number, each in enumerate(self.chosen)]
        steps, last_change = sum([4 + len(spots) // 3 for _, _, spots in rows]), inf
        while True:
            self.planner.budget.odds(steps)
            change = 0.0
            for _, number, spots in rows:
                value = own[number] + _expected(weights[number], spots, values)
                change = max(change, abs(value - values[number]) / max(value, 1e-3))
                values[number] = value
            ratio = change / last_change if last_change < inf else 0.999
            if ratio < 1 and change * max(ratio, 0.5) <= _TOLERANCE * (1 - ratio):
                return values
            if change < 1e-12:
                return values
            last_change = change


class Prospects:
    """What a journey comes to, given its first attempt."""

    def __init__(self, chain: Chain, first: Attempt) -> None:
        self._chain, self._first = chain, first
        self._by: dict[int, float] = {}
        self.mean_minutes = chain.mean_minutes(first)
        self.minutes_per_arrival = chain.minutes_per_arrival(first)

    def by(self, deadline: int) -> float:
        if deadline not in self._by:
            chosen, budget = self._chain.chosen, self._chain.planner.budget
            self._by[deadline] = Curve(self._first, chosen, self.mean_minutes, budget, deadline).by(deadline)
        return self._by[deadline]

    def short_of_money(self, credits: int | None) -> float:
        """The chance that some later attempt costs more than the purse has left."""
        if credits is None:
            return 0
        return chance_of_running_short(self._first, self._chain.chosen, credits, self._chain.planner.budget)

    def figures(self, deadline: int | None) -> Journey:
        chain, first = self._chain, self._first
        curve = Curve(first, chain.chosen, self.mean_minutes, chain.planner.budget)
        arrival = chain.arrival(first)
        median, p90 = (Refusal.limit(curve.quantile(share * arrival), "minutes") for share in (0.5, 0.9))
        return Journey(
            minutes=JourneyTimes(median=median, mean=round(self.mean_minutes, 1), p90=p90),
            attempts=round(chain.attempts(first), 4),
            undamaged=_rounded(chain.undamaged(first)),
            wrecked=_rounded(chain.wrecked(first)),
            stranded=_rounded(1 - arrival),
            by_deadline=None if deadline is None else _rounded(self.by(deadline)),
            arrival_by=curve.points(arrival),
        )


def _expected(weights: list[float], spots: list[int], values: list[float]) -> float:
    return fsum(map(mul, weights, map(values.__getitem__, spots)))


def _first_guess(attempt: Attempt) -> float:
    """The time for each arrival, as if a failure put the ship back where it began."""
    return attempt.arriving_minutes / (attempt.arrival.whole * attempt.arrival.whole)


def _rounded(chance: float) -> float:
    return min(1.0, max(0.0, round(chance, 5)))
