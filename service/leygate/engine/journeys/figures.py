"""What a journey comes to, given its first attempt."""

from functools import cache, partial
from math import inf
from typing import Any

from leygate.engine.journeys.attempts import first_attempt
from leygate.engine.journeys.chain import DESTINATION, STRANDED, WRECKED, Chain
from leygate.engine.journeys.curve import Curve, rounded
from leygate.engine.journeys.policy import Policy
from leygate.engine.odds.forecast import Forecast
from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.rules.schedule import Stay
from leygate.engine.wire.plans import Journey
from leygate.remembering import remembered, remembered_property


class OneAttempt:
    """The figures of a first attempt on which nothing can go wrong, or of one that is the whole voyage."""

    def __init__(self, first: RouteOdds) -> None:
        self.first = first
        self.arrives = float(first.arrival)
        self.undamaged = float(first.safe_arrival)
        self.mean_minutes = first.mean_if_passing

    def by(self, deadline: int) -> float:
        return self.curve(None).by(deadline)

    @remembered
    def curve(self, stay: Stay | None) -> Curve:
        """Of getting to a call, or with none to the destination."""
        first = self.first.until(stay)
        return Curve(first, float(first.arrival), first.timetable.times().mean)

    def journey(self, deadline: int | None) -> Journey:
        attempts, wrecked, crippled_share = self._ends()
        # The three add up to 1, and rounding must not show an end that cannot come about.
        arrives = rounded(self.arrives)
        crippled = rounded((1 - arrives) * crippled_share)
        return Journey(
            minutes=self.curve(None).times(),
            mean_cost_credits=round(self._mean_credits(), 1),
            attempts=round(attempts, 4),
            arrives=arrives,
            crippled=crippled,
            undamaged=rounded(self.undamaged),
            wrecked=min(rounded(wrecked), crippled),
            stranded=rounded(1 - arrives - crippled),
            by_deadline=None if deadline is None else self.by(deadline),
            arrival_by=self.curve(None).points(),
        )

    def _ends(self) -> tuple[float, float, float]:
        """The mean number of attempts, the chance of a wreck, and the share of the lost ships that are crippled."""
        return 1, 0, 0

    def _mean_credits(self) -> float:
        return sum([move.credits for move in self.first.schedule.moves])


class ManyAttempts(OneAttempt):
    """The figures of a first attempt that others may follow, from the node of a solved chain at which it starts."""

    def __init__(self, first: RouteOdds, equations: Any, walkers: Any, spending: Any, start: int) -> None:
        self.first = first
        self._equations = equations
        self._walkers = walkers
        self._spending = spending
        self._start = start
        self._case = start * equations.width
        self._arrives, self.mean_minutes = self._solved(DESTINATION)
        # They are rounded as an answer shows them, so that routes stand in the order of that.
        self.arrives = rounded(self._arrives) or self._arrives
        self.undamaged = rounded(equations.undamaged.item(self._case))

    @remembered
    def curve(self, stay: Stay | None) -> Curve:
        stop = stay.call if stay else DESTINATION
        return Curve(self.first.until(stay), *self._solved(stop), self._walked.get(stop, ()))

    def _solved(self, stop: int) -> tuple[float, float]:
        """The chance of getting there, and the mean time."""
        chance = self._equations.chance_of(stop).item(self._case)
        return chance, self._equations.minutes_to(stop).item(self._case) / chance

    def _ends(self) -> tuple[float, float, float]:
        visits = self._equations.visits(self._start)
        attempts = self._equations.new_attempts(self._start)
        return 1 + attempts, visits[WRECKED], 1 - visits[STRANDED] / max(1 - self._arrives, 1e-9)

    def _mean_credits(self) -> float:
        return float(self._spending.mean(self._start))

    @remembered_property
    def _walked(self) -> Any:
        return self._walkers().walk(self._start)


class Journeys:
    """The journeys of one request. They share a chain, whatever their first attempts."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._chain = Chain(policy, inf)
        self._known: dict[Forecast, ManyAttempts] = {}
        self.expected: list[Forecast] = []
        """First attempts that will be asked about. Several at once take little longer to solve than one."""

    def of(self, first: Forecast) -> OneAttempt:
        """Figures that are known stay as they are as the chain grows."""
        if first.safe_arrival == 1:
            return OneAttempt(first)
        if first not in self._known:
            asked = dict.fromkeys([*self.expected, first])
            self._solve([each for each in asked if each.safe_arrival < 1 and each not in self._known])
        return self._known[first]

    def _solve(self, firsts: list[Forecast]) -> None:
        """Money is no object at first. If that shows that the purse can run out, a new chain follows it."""
        # These import numpy, which most requests do without.
        from leygate.engine.journeys.growth import solutions
        from leygate.engine.journeys.spending import Spending
        from leygate.engine.journeys.walkers import Walkers

        starts = [self._chain.begin(first_attempt(each, self._policy)) for each in firsts]
        purse = self._policy.purse
        for equations in solutions(self._chain, starts):
            spending = Spending(equations)
            if purse < self._chain.purse and purse < spending.plenty(starts):
                self._chain = Chain(self._policy, purse)
                self._solve(firsts)
                return
        walkers = cache(partial(Walkers, equations))
        for each, start in zip(firsts, starts, strict=True):
            self._known[each] = ManyAttempts(each, equations, walkers, spending, start)
