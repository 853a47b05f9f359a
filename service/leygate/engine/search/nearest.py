"""The systems nearest to a place by the map's links alone, with no thought for the ship's state."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, NamedTuple

from leygate.engine.search.links import Link, Links, Where


class Trail(NamedTuple):
    distance: float
    place: Where
    link: Any = None
    """The last, which leads here from the trail before."""
    before: Any = None


def nearest_first(links: Links, start: Where, length: Callable[[Link, str], float]) -> Iterator[Trail]:
    """Dijkstra's algorithm. `length` is that of a link to one of its ends, and infinite for one that is no use."""
    least = {start: 0.0}
    serial = count(1)
    queue = [(0.0, 0, Trail(0, start))]
    while queue:
        distance, _, trail = heappop(queue)
        if distance > least[trail.place]:
            continue
        yield trail
        for link in links.at(trail.place):
            links.budget.search(1 + len(link.ends) // 16)
            for end in link.ends:
                known = least.get(end, inf)
                if known > distance and (total := distance + length(link, end)) < known:
                    least[end] = total
                    heappush(queue, (total, next(serial), Trail(total, end, link, trail)))
