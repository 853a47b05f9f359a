"""Why there is no route. It sees only the chart, so it cannot hint at what is hidden."""

from heapq import heappop, heappush
from itertools import count, pairwise
from typing import Any, NamedTuple

from leygate.engine.rules.moves import Way
from leygate.engine.search.bounds import Itinerary
from leygate.engine.search.network import Network
from leygate.refusals import Refusal


class _Obstacles(NamedTuple):
    """How many of each kind, worst first. The way with the fewest is the one to report."""

    one_way: int = 0
    avoided: int = 0
    barred: int = 0


class _Hop(NamedTuple):
    obstacles: _Obstacles
    start: Any
    end: Any
    way: Way


def explain(network: Network, itinerary: Itinerary, avoided_at: dict[str, int], upgrade: str) -> Refusal:
    """`avoided_at` gives each avoided system's position in the request. `upgrade` is the ruleset's advice, if any."""
    name, refusal = network.travel.chart.name, None
    for origin, target in pairwise(itinerary.stops):
        start = f"No route leads from {name(origin) if origin else 'there'} to {name(target)}"
        hops = mildest_way(network, origin, target, itinerary)
        if hops is None:
            detail = f"{start}: no connection on the map joins them. Add one, or pick another place."
            if upgrade:
                detail = f"{start}. {upgrade}"
            return Refusal("noRoute", "/destination" if target == itinerary.stops[-1] else "/via", detail)
        worst = max(hops, key=lambda hop: hop.obstacles)
        if worst.obstacles.one_way:
            how = f"against the one-way gate from {name(worst.end)} to {name(worst.start)}"
            return Refusal("noRoute", "/destination", f"{start} but {how}. Pick another place, or add a way back.")
        if worst.obstacles.avoided:
            how = f"through {name(worst.end)}, which the request avoids"
            detail = f"{start} but {how}. Take it out of `avoid`. {upgrade}"
            return Refusal("noRoute", f"/avoid/{avoided_at[worst.end]}", detail.rstrip())
        if worst.obstacles.barred:
            refusal = refusal or network.refusal(worst.way)
    return refusal or Refusal("noRoute", "/destination", "No route has any chance of arriving.")


def mildest_way(network: Network, origin: Any, target: str, itinerary: Itinerary) -> list[_Hop] | None:
    numbers, serial = network.travel.chart.numbers, count()
    least = {origin: _Obstacles()}
    came: dict[Any, _Hop] = {}
    heap = [(_Obstacles(), 0, 0, origin)]
    while heap:
        so_far, _, _, system = heappop(heap)
        if system == target:
            hops = []
            while system != origin:
                hops.append(came[system])
                system = came[system].start
            return hops[::-1]
        if so_far > least[system]:
            continue
        network.budget.search(1 + len(network.calls[system]) // 2)
        for hop in _hops_from(network, system, origin, target, itinerary):
            total = _Obstacles(*[before + added for before, added in zip(so_far, hop.obstacles, strict=True)])
            if hop.end not in least or total < least[hop.end]:
                least[hop.end], came[hop.end] = total, hop
                heappush(heap, (total, numbers.get(hop.end, -1), next(serial), hop.end))
    return None


def _hops_from(network: Network, system: Any, origin: Any, target: str, itinerary: Itinerary) -> list[_Hop]:
    hops = []
    for way, position in network.calls[system]:
        for at in (position - 1, position + 1):
            against = way.one_way and at < position
            # A way made for one trip is a ruling about that trip, not a gate with a wrong side.
            if not 0 <= at < len(way.stops) or not way.serves(origin, target):
                continue
            if against and (way.from_stop or way.to_stop):
                continue
            barred = not against and network.refusal(way) is not None
            obstacles = _Obstacles(against, way.stops[at] in itinerary.avoid, barred)
            hops.append(_Hop(obstacles, system, way.stops[at], way))
    return hops


def is_joined(network: Network, itinerary: Itinerary) -> bool:
    """Whether ways lead from each stop to the next, with nothing in the way."""
    for origin, target in pairwise(itinerary.stops):
        hops = mildest_way(network, origin, target, itinerary)
        if hops is None or any(any(hop.obstacles) for hop in hops):
            return False
    return True
