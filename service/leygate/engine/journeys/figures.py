"""What a journey comes to, given its first attempt."""

from collections.abc import Sequence
from functools import cached_property
from math import fsum
from typing import TYPE_CHECKING, Any

from leygate.engine.journeys.chain import Chain
from leygate.engine.journeys.curve import Curve, rounded
from leygate.engine.journeys.growth import Growth
from leygate.engine.journeys.nodes import CRIPPLED, STRANDED, WRECKED
from leygate.engine.journeys.policy import Policy
from leygate.engine.journeys.steps import first_attempt
from leygate.engine.odds.forecast import Forecast
from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.rules.schedule import Stay
from leygate.engine.search.planner import Planner
from leygate.engine.wire.plans import Journey

if TYPE_CHECKING:
    from leygate.engine.journeys.walkers import Walkers


class Prospects:
    """Of a first attempt on which nothing can go wrong, or of one that is the whole voyage."""

    def __init__(self, first: RouteOdds) -> None:
        self.first = first

    @property
    def mean_minutes(self) -> float:
        """Of the journeys that arrive."""
        return self.first.timetable.times().mean

    @property
    def arrives(self) -> float:
        return float(self.first.arrival)

    @property
    def undamaged(self) -> float:
        return float(self.first.safe_arrival)

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.first, self.arrives)

    def by(self, deadline: int) -> float:
        return rounded(self.curve.by(deadline))

    def call(self, stay: Stay) -> tuple[Curve, float]:
        """The curve of getting there, and the mean time."""
        until = self._until(stay)
        return Curve(until, float(until.arrival)), until.timetable.times().mean

    def figures(self, deadline: int | None) -> Journey:
        attempts, wrecked, stranded = self._ends()
        arrives = rounded(self.arrives)
        stranded = min(rounded(stranded), rounded(1 - arrives))
        crippled = rounded(1 - arrives - stranded)
        return Journey(
            minutes=self.curve.times(self.mean_minutes),
            attempts=round(attempts, 4),
            arrives=arrives,
            crippled=crippled,
            undamaged=rounded(self.undamaged),
            wrecked=min(rounded(wrecked), crippled),
            stranded=stranded,
            by_deadline=None if deadline is None else self.by(deadline),
            arrival_by=self.curve.points(),
        )

    def _ends(self) -> tuple[float, float, float]:
        """The mean number of attempts, and the chances of being wrecked and stranded."""
        return 1, 0, 0

    def _until(self, stay: Stay) -> RouteOdds:
        return RouteOdds(self.first.schedule.until(stay), self.first.outset)


class Journeys:
    """The journeys of one request. They share a chain, whatever their first attempts."""

    def __init__(self, planner: Planner, policy: Policy) -> None:
        self._planner, self._chain = planner, Chain(planner.network, policy)
        self._growth = Growth(self._chain, planner.outset)
        self._known: dict[Forecast, Prospects] = {}
        self.equations: Any = None
        self._walkers: Walkers | None = None

    def of(self, first: Forecast) -> Prospects:
        self.solve([first])
        return self._known[first]

    def solve(self, firsts: Sequence[Forecast]) -> None:
        """Several at once take little longer than one."""
        planner, starts = self._planner, {}
        for first in firsts:
            if first not in self._known and first.safe_arrival == 1:
                self._known[first] = Prospects(first)
            elif first not in self._known:
                steps = first_attempt(first.passages, first.schedule, planner.itinerary, planner.network)
                starts[first] = self._chain.begin(steps, planner.outset.cooldown)
        if starts:
            self.equations, self._walkers = self._growth.solved(list(starts.values())), None
            self._known |= {first: _Chained(first, self, start) for first, start in starts.items()}

    def walk(self, start: int) -> dict[int, Sequence[int]]:
        from leygate.engine.journeys.walkers import Walkers

        self._walkers = self._walkers or Walkers(self.equations, self._planner.outset.sums)
        return self._walkers.walk(start)


class _Chained(Prospects):
    """Of a first attempt that others may follow."""

    def __init__(self, first: RouteOdds, journeys: Journeys, start: int) -> None:
        super().__init__(first)
        self._journeys, self._start = journeys, start
        # The figures that rank a route stay as they are while the chain grows.
        self._equations, self._state = journeys.equations, start * journeys.equations.width

    @cached_property
    def mean_minutes(self) -> float:
        return float(self._equations.minutes[self._state] / self.arrives)

    @cached_property
    def arrives(self) -> float:
        return float(self._equations.arrives[self._state])

    @cached_property
    def undamaged(self) -> float:
        return float(self._equations.undamaged[self._state])

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.first, self.arrives, self._walked.get(-1, ()))

    def call(self, stay: Stay) -> tuple[Curve, float]:
        visits, minutes = self._by_node
        nodes = [node for node, call in self._equations.calls.items() if call == stay.call]
        arrives = fsum([visits[node] for node in nodes])
        mean = fsum([minutes[node] for node in nodes]) / arrives
        return Curve(self._until(stay), arrives, self._walked.get(stay.call, ())), mean

    def _ends(self) -> tuple[float, float, float]:
        visits = self._equations.by_node(self._visits)
        # Rounding must not show an end that cannot come about.
        stranded = visits[STRANDED] if visits[CRIPPLED] or visits[WRECKED] else 1
        return 1 + self._equations.new_attempts(self._visits), visits[WRECKED], stranded

    @cached_property
    def _visits(self) -> Any:
        return self._equations.visits([self._start])

    @cached_property
    def _by_node(self) -> tuple[list[float], list[float]]:
        equations = self._equations
        return equations.by_node(self._visits), equations.by_node(equations.minutes_until(self._visits))

    @cached_property
    def _walked(self) -> dict[int, Sequence[int]]:
        return self._journeys.walk(self._start)
