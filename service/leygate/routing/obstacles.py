"""Why there is no route. It sees only the chart, so it cannot hint at what is hidden."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import Any

from leygate.budget import Budget
from leygate.maps.chart import Chart
from leygate.refusals import Refusal
from leygate.routing.network import Link, Network

# The way with the fewest and mildest obstacles is the one to report.
_BARRED, _AVOIDED, _ONE_WAY = 1, 10**6, 10**12
_Obstacle = tuple[int, int, int, Link]


def explain(
    network: Network, chart: Chart[Any], stops: Sequence[int], avoid: Mapping[int, int], budget: Budget
) -> Refusal:
    """`avoid` maps each avoided system to its position in the request."""
    hops: list[list[tuple[int, int, Link]]] = [[] for _ in chart.systems]
    for link in network.links:
        barred = _BARRED if link.barred else 0
        for first, second in pairwise(link.stops):
            hops[first].append((second, barred, link))
            hops[second].append((first, _ONE_WAY if link.one_way else barred, link))
    titles = [system.title for system in chart.systems]
    refusal = None
    for stage, (origin, target) in enumerate(pairwise(stops)):
        start = f"No route leads from {titles[origin]} to {titles[target]}"
        obstacles = _mildest_way(hops, origin, target, stage, avoid, budget)
        if obstacles is None:
            detail = f"{start}: no connection on the map joins them. Add one, or pick another place."
            return Refusal("noRoute", "/destination" if target == stops[-1] else "/via", detail)
        if not obstacles:
            continue
        severity, before, after, link = max(obstacles, key=lambda obstacle: obstacle[0])
        if severity >= _ONE_WAY:
            way = f"against the one-way gate from {titles[after]} to {titles[before]}"
            return Refusal("noRoute", "/destination", f"{start} but {way}. Pick another place, or add a way back.")
        if severity >= _AVOIDED:
            way = f"through {titles[after]}, which the request avoids"
            return Refusal("noRoute", f"/avoid/{avoid[after]}", f"{start} but {way}. Take it out of `avoid`.")
        refusal = refusal or link.barred
    return refusal or Refusal("noRoute", "/destination", "No route has any chance of arriving.")


def _mildest_way(
    hops: list[list[tuple[int, int, Link]]],
    origin: int,
    target: int,
    stage: int,
    avoid: Mapping[int, int],
    budget: Budget,
) -> list[_Obstacle] | None:
    least = {origin: 0}
    came: dict[int, _Obstacle] = {}
    heap = [(0, origin)]
    while heap:
        so_far, system = heappop(heap)
        if system == target:
            way = []
            while system != origin:
                way.append(came[system])
                system = came[system][1]
            return [obstacle for obstacle in reversed(way) if obstacle[0]]
        if so_far > least[system]:
            continue
        budget.search(1 + len(hops[system]) // 4)
        for to, severity, link in hops[system]:
            # A link made for one stage is a ruling about that trip, not a gate with a wrong side.
            if link.stage is not None and (link.stage != stage or severity >= _ONE_WAY):
                continue
            severity += _AVOIDED if to in avoid else 0
            if to not in least or so_far + severity < least[to]:
                least[to], came[to] = so_far + severity, (severity, system, to, link)
                heappush(heap, (least[to], to))
    return None
