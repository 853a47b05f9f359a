"""What a journey comes to, given its first attempt."""

from collections.abc import Sequence
from functools import cache, partial
from math import fsum
from typing import Any

from leygate.engine.journeys.attempts import first_attempt
from leygate.engine.journeys.chain import STRANDED, WRECKED, Chain
from leygate.engine.journeys.curve import Curve, rounded
from leygate.engine.journeys.policy import Policy
from leygate.engine.odds.forecast import Forecast
from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.rules.schedule import Stay
from leygate.engine.wire.plans import Journey
from leygate.remembering import remembered_property


class OneAttempt:
    """The figures of a first attempt on which nothing can go wrong, or of one that is the whole voyage."""

    def __init__(self, first: RouteOdds) -> None:
        self.first = first
        self.arrives, self.undamaged = float(first.arrival), float(first.safe_arrival)
        self.mean_minutes = first.mean_if_passing

    @remembered_property
    def curve(self) -> Curve:
        return Curve(self.first, self.arrives)

    def by(self, deadline: int) -> float:
        return rounded(self.curve.by(deadline))

    def call(self, stay: Stay) -> tuple[Curve, float]:
        """The curve of getting there, and the mean time."""
        until = self.first.until(stay)
        return Curve(until, float(until.arrival)), until.timetable.times().mean

    def journey(self, deadline: int | None) -> Journey:
        attempts, wrecked, crippled_share = self._ends()
        # The three add up to 1, and rounding must not show an end that cannot come about.
        arrives = rounded(self.arrives)
        crippled = rounded((1 - arrives) * crippled_share)
        return Journey(
            minutes=self.curve.times(self.mean_minutes),
            attempts=round(attempts, 4),
            arrives=arrives,
            crippled=crippled,
            undamaged=rounded(self.undamaged),
            wrecked=min(rounded(wrecked), crippled),
            stranded=rounded(1 - arrives - crippled),
            by_deadline=None if deadline is None else self.by(deadline),
            arrival_by=self.curve.points(),
        )

    def _ends(self) -> tuple[float, float, float]:
        """The mean number of attempts, the chance of a wreck, and the share of the lost ships that are crippled."""
        return 1, 0, 0


class ManyAttempts(OneAttempt):
    """The figures of a first attempt that others may follow, from the node of a solved chain at which it starts."""

    def __init__(self, first: RouteOdds, equations: Any, walkers: Any, start: int) -> None:
        self.first, self._equations, self._walkers, self._start = first, equations, walkers, start
        case = start * equations.width
        arrives = float(equations.arrives[case])
        # They are rounded as an answer shows them, so that routes stand in the order of that.
        self.arrives, self.undamaged = rounded(arrives) or arrives, rounded(float(equations.undamaged[case]))
        self.mean_minutes = float(equations.minutes[case]) / arrives

    @remembered_property
    def curve(self) -> Curve:
        return Curve(self.first, self.arrives, self._walked.get(-1, ()))

    def call(self, stay: Stay) -> tuple[Curve, float]:
        nodes = [node for node, call in self._equations.calls.items() if call == stay.call]
        arrives, minutes = (fsum([figures[node] for node in nodes]) for figures in self._by_node)
        return Curve(self.first.until(stay), arrives, self._walked.get(stay.call, ())), minutes / arrives

    def _ends(self) -> tuple[float, float, float]:
        visits = self._equations.by_node(self._visits)
        lost = max(1 - float(self._equations.arrives[self._start * self._equations.width]), 1e-9)
        return 1 + self._equations.new_attempts(self._visits), visits[WRECKED], 1 - visits[STRANDED] / lost

    @remembered_property
    def _visits(self) -> Any:
        return self._equations.visits([self._start])

    @remembered_property
    def _by_node(self) -> list[list[float]]:
        return list(map(self._equations.by_node, (self._visits, self._equations.minutes_until(self._visits))))

    @remembered_property
    def _walked(self) -> dict[int, Sequence[int]]:
        walked: dict[int, Sequence[int]] = self._walkers().walk(self._start)
        return walked


class Journeys:
    """The journeys of one request. They share a chain, whatever their first attempts."""

    def __init__(self, policy: Policy) -> None:
        self.policy, self._chain = policy, Chain(policy)
        self._known: dict[Forecast, OneAttempt] = {}

    def of(self, first: Forecast) -> OneAttempt:
        self.solve([first])
        return self._known[first]

    def solve(self, firsts: Sequence[Forecast]) -> None:
        """Several at once take little longer than one. Figures that are known stay as they are as the chain grows."""
        starts = {}
        for first in firsts:
            if first not in self._known and first.safe_arrival == 1:
                self._known[first] = OneAttempt(first)
            elif first not in self._known:
                ahead = first_attempt(first.passages, first.schedule, self.policy.planner.itinerary)
                starts[first] = self._chain.begin(ahead)
        if starts:
            # These import numpy, which most requests do without.
            from leygate.engine.journeys.solve import solved
            from leygate.engine.journeys.walkers import Walkers

            equations = solved(self._chain, list(starts.values()))
            walkers = cache(partial(Walkers, equations, self._chain.outset.sums))
            self._known |= {first: ManyAttempts(first, equations, walkers, start) for first, start in starts.items()}
