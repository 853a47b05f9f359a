"""The search forward from a start, for what a tree cannot know: the purse, fees paid already, and runners-up.

A tree keeps one way on from each node. This search keeps several ways *to* each node, its *labels*, since a slower way
that has spent less may be the better one in the end.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from operator import le
from typing import Any

from leygate.engine import tuning
from leygate.engine.search.costs import NEVER, Cost, Weighting
from leygate.engine.search.edges import Hop, Preparation
from leygate.engine.search.links import Stage
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import Limits
from leygate.engine.search.trees import RouteTrees
from leygate.engine.search.weights import Weights
from leygate.engine.wire.trips import MAX_LEGS
from leygate.remembering import remembered

_STEPS_A_LABEL = 4


@dataclass(slots=True, eq=False)
class Label:
    marks: tuple[Any, ...]
    """Its weight, and whatever else it is compared by. One beats another at its node if it has no more of any."""
    cost: Cost
    state: Any
    path: Path
    preparation: Preparation | None
    """For a ship that has got ready after its path."""
    number: int
    """In the order that they were made."""


class LabelSearch:
    """Takes the most promising label from a queue, and adds a label for each edge that leads on from it."""

    def __init__(self, stages: Sequence[Stage], weights: Weights, wanted: int = 1) -> None:
        """A label is kept until as many beat it as there are routes wanted."""
        self._stages, self._weights, self._wanted = stages, weights, wanted
        self._labels: dict[Any, list[Label]] = defaultdict(list)
        self._queue: list[tuple[Any, int, Label]] = []
        self._made = 0

    def _promise(self, label: Label) -> Any:
        """Less is better. None for a label that is not worth going on with."""
        raise NotImplementedError

    def _marks(self, weight: int, cost: Cost) -> tuple[Any, ...]:
        raise NotImplementedError

    def _in_order(self, start: Path) -> Iterator[tuple[Any, Label]]:
        """Each label that is not beaten, with its promise. The caller extends those that it wants to."""
        self._add(0, start)
        while self._queue:
            promise, _, label = heappop(self._queue)
            if not self._is_beaten((label.path.stage, label.state, label.path.place), label.marks, label):
                yield promise, label

    def _extend(self, label: Label) -> None:
        path, preparation, so_far = label.path, label.preparation, label.marks[0]
        stage, weights = self._stages[path.stage], self._weights
        if preparation is None:
            for weight, each in weights.preparations_from(path.state, path.place):
                self._add(so_far + weight, path, each)
            return
        # To leave a line and board it again, with no leg between, is never better than to stay aboard.
        line_left = None if preparation.moves else path.line
        # A route that doubles back is no real runner-up, and no help to a ship that stays short of fuel.
        passed = self._passed(path) if self._wanted > 1 or weights.limits.lacks_stores else ()
        ways = stage.ways_from(path.place, line_left, passed)
        for weight, offered, way, hexes, ends in weights.rides_from(label.state, ways):
            stage.links.budget.search(1 + len(ends) // 4)
            ride = path.as_offered(offered, way)
            marks = self._marks(so_far + weight - weights.of(offered) + weights.of(ride), label.cost.plus(ride.cost))
            for end in ends:
                if not self._is_beaten((path.stage, ride.end, end), marks):
                    self._add(marks[0], path.then(Hop(preparation, ride, way, hexes, path.place, end)))

    def _add(self, weight: int, path: Path, preparation: Preparation | None = None) -> None:
        self._weights.graph.budget.search(_STEPS_A_LABEL)
        cost, state = (path.cost.plus(preparation.cost), preparation.ready) if preparation else (path.cost, path.state)
        label = Label(self._marks(weight, cost), cost, state, path, preparation, self._made)
        node = path.stage, state, path.place
        if cost.legs > MAX_LEGS or self._is_beaten(node, label.marks, label):
            return
        if (promise := self._promise(label)) is not None:
            self._made += 1
            self._labels[node].append(label)
            heappush(self._queue, (promise, label.number, label))

    def _is_beaten(self, node: Any, marks: tuple[Any, ...], label: Label | None = None) -> bool:
        """By enough others, or by one that has come the same way. Of two that are equal, the older beats the newer."""
        beaten_by, number = 0, label.number if label else inf
        # The newest have beaten the others, or they would not have been kept.
        for rival in reversed(self._labels[node]):
            if all(map(le, rival.marks, marks)) and (rival.number < number or rival.marks != marks):
                beaten_by += 1
                if beaten_by == self._wanted or (label and rival.path.turns == label.path.turns):
                    return True
        return False

    @remembered
    def _passed(self, path: Path) -> Collection[Any]:
        """The systems since the last stop of the trip."""
        if not isinstance(path.last, Hop):
            return frozenset()
        return frozenset([*self._passed(path.before), *path.last.stretch().stops])


class RouteSearch(LabelSearch):
    """A* to the end of a trip. The trees say how little the rest of it can weigh.

    Under a tight purse, a long run has too many paths that look nearly as good as the best. It then gives up.
    """

    def __init__(self, trees: RouteTrees, start: Path, weighting: Weighting, limits: Limits, purse: Any, wanted: int):
        super().__init__(trees.stages, trees.weights(weighting, limits), wanted)
        self._start, self._purse, self.has_given_up = start, purse, False
        is_cheapest = weighting.measures[0] == "credits"
        self._minds_fees = trees.graph.most.fees > 0 and wanted == 1 and (purse < inf or is_cheapest)
        if self._minds_fees and is_cheapest:
            # A tree charges a fee each time, so it would overstate the rest of a route that rides one way twice.
            weighting = weighting._replace(counts_fees=False)
        self._trees = {stage: trees.tree(stage, weighting, limits) for stage in range(start.stage, len(trees.stages))}
        # This grows them as far as the start.
        self._trees[start.stage].weight(start.state, start.place)

    def routes(self) -> list[Path]:
        found: list[Path] = []
        for taken, (_, label) in enumerate(self._in_order(self._start)):
            path = label.path
            if path.state is None:
                found += [path] if all(path.turns != other.turns for other in found) else []
            elif path.place == self._stages[path.stage].target:
                for approach in self._trees[path.stage].approaches(path.state, path.last):
                    self._add(label.marks[0] + self._weights.of(approach), path.then(approach))
            else:
                self._extend(label)
            self.has_given_up = taken > tuning.PATIENCE * (1 + self._wanted)
            if len(found) == self._wanted or self.has_given_up:
                break
        return found

    def _promise(self, label: Label) -> Any:
        """Of labels that promise the same, the one that has come furthest goes first."""
        if label.cost.credits > self._purse:
            return None
        rest = self._trees[label.path.stage].bound(label.state, label.path.place) if label.state else 0
        return (label.marks[0] + rest, rest) if rest < NEVER else None

    def _marks(self, weight: int, cost: Cost) -> tuple[Any, ...]:
        """What has been spent on fees may yet pay for itself."""
        return weight, cost.credits if self._purse < inf else 0, -cost.fees * self._minds_fees
