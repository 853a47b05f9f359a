"""The search forward from a start, for what a tree cannot know: the purse, fees paid already, and runners-up.

A tree keeps one way on from each node. This search keeps several ways *to* each node, its *labels*, since a slower way
that has spent less may be the better one in the end.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from heapq import heappop, heappush
from itertools import count
from math import inf
from operator import le
from typing import Any

from leygate.engine import tuning
from leygate.engine.search.costs import NEVER, Cost, Weighting
from leygate.engine.search.edges import Approach, Hop, Preparation
from leygate.engine.search.links import Stage
from leygate.engine.search.paths import Path
from leygate.engine.search.trees import RouteTrees
from leygate.engine.search.weights import Weights
from leygate.engine.wire.trips import MAX_LEGS

Node = tuple[int, Any, Any]
"""A stage, a ship that has stopped or is ready, and a place. At the end of a route, the ship is None."""
Marks = tuple[Any, ...]
"""The weight of a label, and whatever else it is compared by. One beats another if it has no more of any."""

_STEPS_A_LABEL = 8


class LabelSearch:
    """Takes the most promising label from a queue, and queues one for each edge that leads on from it.

    A subclass says which is the most promising, and where a route may end.
    """

    wanted = 1
    """A label is kept until as many beat it as there are routes wanted."""
    room = inf
    """The most labels that a node keeps."""
    patience = inf
    """The most labels that the search goes on from."""
    ceiling = inf

    def __init__(self, stages: Sequence[Stage], weights: Weights, purse: float) -> None:
        self._stages = stages
        self._weights = weights
        self._graph = weights.graph
        self._purse = purse
        self._kept: dict[Node, list[Any]] = defaultdict(list)
        self._last_queued: dict[Node, Marks] = {}
        self._queue: list[Any] = []
        self._serial = count()

    def routes(self, start: Path) -> Iterator[Path]:
        """The most promising first."""
        # A route that doubles back is no real runner-up, and no help to a ship that stays short of fuel.
        self._is_direct = self.wanted > 1 or "lack" not in self._weights.weighting.barred
        self._leave(0, start)
        while self._queue and self.patience:
            _, _, marks, node, path, edge = heappop(self._queue)
            if self._is_beaten(node, marks):
                continue
            if isinstance(edge, Hop):
                path = reduce(Path.then, self._graph.hops(edge._replace(end=node[2])), path)
            elif isinstance(edge, Approach):
                path = path.then(edge)
            if self._is_direct and (path.doubles_back or self._is_beaten(node, marks, path.turns)):
                continue
            self._kept[node].append((marks, path.turns))
            self._graph.budget.search(_STEPS_A_LABEL)
            self.patience -= 1
            if isinstance(edge, Preparation):
                self._ride_on(marks[0], path, edge)
            elif path.state:
                self._leave(marks[0], path)
            else:
                yield path

    def _marks(self, weight: int, cost: Cost) -> Marks:
        raise NotImplementedError

    def _promise(self, weight: int, cost: Cost, node: Node) -> Any:
        """Less is better. None for a label that is not worth going on with."""
        raise NotImplementedError

    def _approaches(self, path: Path) -> list[Approach]:
        """To a stop in the system that a path has got to."""
        raise NotImplementedError

    def _leave(self, so_far: int, path: Path) -> None:
        is_there = path.place == self._stages[path.stage].target
        preparations = [] if is_there else self._graph.preparations(path.state, path.place)
        for weight, edge in self._weights.admitted([*self._approaches(path), *preparations]):
            stage, state = (path.stage + 1, edge.onward) if isinstance(edge, Approach) else (path.stage, edge.ready)
            self._add(so_far + weight, path.cost.plus(edge.cost), path, edge, [(stage, state, path.place)])

    def _ride_on(self, so_far: int, path: Path, preparation: Preparation) -> None:
        stage = self._stages[path.stage]
        cost = path.cost.plus(preparation.cost)
        # To leave a line and board it again, with no leg between, is never better than to stay aboard.
        ways = stage.ways_from(path.place, None if preparation.moves else path.line)
        for weight, offered, way, hexes, ends in self._weights.rides_from(preparation.ready, ways, self.ceiling):
            ride = path.as_offered(offered, way)
            hop = Hop(preparation, ride, way, hexes, path.place, "", stage.stop)
            weight += so_far + self._weights.of(ride) - self._weights.of(offered)
            nodes = [(path.stage, ride.end, end) for end in ends]
            self._add(weight, cost.plus(ride.cost_over(hexes)), path, hop, nodes)

    def _add(self, weight: int, cost: Cost, path: Path, edge: Any, nodes: list[Node]) -> None:
        """Queue a label at each node that an edge may end at. Few are taken out again, so their paths are made then."""
        self._graph.budget.search(1 + len(nodes) // 4)
        marks = self._marks(weight, cost)
        for node in nodes if cost.credits <= self._purse and cost.legs <= MAX_LEGS else ():
            # A label in the queue is sure to beat this one, unless it may turn out to double back.
            rival = None if self._is_direct else self._last_queued.get(node)
            if len(self._kept[node]) >= self.room or (rival and all(map(le, rival, marks))):
                continue
            if promise := self._promise(weight, cost, node):
                self._last_queued[node] = marks
                heappush(self._queue, (promise, next(self._serial), marks, node, path, edge))

    def _is_beaten(self, node: Node, marks: Marks, turns: Any = None) -> bool:
        """By enough others, by one that has come the same way, or for want of room."""
        kept = self._kept[node]
        if len(kept) >= self.room:
            return True
        better = [its_turns for its_marks, its_turns in kept if all(map(le, its_marks, marks))]
        return len(better) >= self.wanted or turns in better


class RouteSearch(LabelSearch):
    """A* to the end of a trip. The trees say how little the rest of it can weigh.

    Under a tight purse, a long run has too many paths that look nearly as good as the best. It then gives up.
    """

    def __init__(self, trees: RouteTrees, weighting: Weighting, purse: float, wanted: int, ceiling: float) -> None:
        super().__init__(trees.stages, trees.weights(weighting), purse)
        self.wanted = wanted
        self.ceiling = ceiling
        self.patience = tuning.PATIENCE * (1 + wanted)
        is_cheapest = weighting.measures[0] == "credits"
        self._minds_fees = "fees" in trees.graph.measures and wanted == 1 and (purse < inf or is_cheapest)
        if self._minds_fees and is_cheapest:
            # A tree charges a fee each time, so it would overstate the rest of a route that rides one way twice.
            weighting = weighting._replace(counts_fees=False)
        self._trees = [trees.tree(stage, weighting, ceiling) for stage in range(len(trees.stages))]

    def best(self, start: Path) -> list[Path]:
        """As many different routes as are wanted, if it finds them."""
        # This grows the trees as far as the start.
        self._trees[start.stage].weight(start.state, start.place)
        found: dict[Any, Path] = {}
        for path in self.routes(start):
            found.setdefault(path.turns, path)
            if len(found) == self.wanted:
                break
        return list(found.values())

    def _marks(self, weight: int, cost: Cost) -> Marks:
        """What has been spent on fees may yet pay for itself."""
        return weight, cost.credits if self._purse < inf else 0, -cost.fees * self._minds_fees

    def _promise(self, weight: int, cost: Cost, node: Node) -> Any:
        """Of labels that promise the same, the one that has come furthest goes first."""
        stage, state, place = node
        rest = self._trees[stage].bound(state, place) if state else 0
        return (weight + rest, rest) if rest < NEVER else None

    def _approaches(self, path: Path) -> list[Approach]:
        stage = self._stages[path.stage]
        return self._graph.approaches(path.state, stage.stop, path.last) if path.place == stage.target else []
