"""Why there is no route. It sees only the chart, so it cannot hint at what is hidden."""

from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from leygate.engine.rules.moves import State, Way
from leygate.engine.search.itinerary import Itinerary
from leygate.engine.search.links import Links
from leygate.engine.voyages.travel import AnyTravel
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


class Obstacles:
    def __init__(
        self, travel: AnyTravel, links: Links, itinerary: Itinerary, state: State[Any, Any], stage: int
    ) -> None:
        """For a ship that sets out in that state, and at that stage."""
        self._travel, self._links, self._itinerary, self._state = travel, links, itinerary, state
        self._stages = range(stage, len(itinerary.stops))
        self._refusals: dict[Any, Refusal | None] = {}

    def are_none(self) -> bool:
        """Whether ways lead from each stop to the next, with nothing in the way."""
        ways = map(self._mildest_way, self._stages)
        return all(hops is not None and not any(any(hop.obstacles) for hop in hops) for hops in ways)

    def explain(self, upgrade: str) -> Refusal:
        """`upgrade` is the ruleset's advice, if any."""
        name, refusal = self._travel.chart.name, None
        for stage in self._stages:
            origin, stop = self._origin(stage), self._itinerary.stops[stage]
            start = f"No route leads from {name(origin) if origin else 'there'} to {name(stop.system)}"
            hops = self._mildest_way(stage)
            if hops is None:
                detail = f"{start}: no connection on the map joins them. Add one, or pick another place."
                if self._links.open:
                    detail = f"{start}: no chain of stars in range joins them. Pick another place."
                return Refusal("noRoute", stop.pointer, f"{start}. {upgrade}" if upgrade else detail)
            if not hops:
                continue
            worst = max(hops, key=lambda hop: hop.obstacles)
            if worst.obstacles.one_way:
                how = f"against the one-way gate from {name(worst.end)} to {name(worst.start)}"
                return Refusal("noRoute", stop.pointer, f"{start} but {how}. Pick another place, or add a way back.")
            if worst.obstacles.avoided:
                pointer = self._itinerary.avoid[worst.end]
                advice = "Take its tag out of `avoidTags`" if "Tags" in pointer else "Take it out of `avoid`"
                detail = f"{start} but through {name(worst.end)}, which the request avoids. {advice}. {upgrade}"
                return Refusal("noRoute", pointer, detail.rstrip())
            if worst.obstacles.barred:
                refusal = refusal or self._refusal(worst.way)
        return refusal or Refusal("noRoute", "/destination", "No route has any chance of arriving.")

    def _origin(self, stage: int) -> Any:
        place: Any = self._state.place
        return place.system if stage == self._stages[0] else self._itinerary.origins[stage]

    def _mildest_way(self, stage: int) -> list[_Hop] | None:
        origin, target, serial = self._origin(stage), self._itinerary.stops[stage].system, count()
        least = {origin: _Obstacles()}
        came: dict[Any, _Hop] = {}
        heap = [(_Obstacles(), 0, origin)]
        while heap:
            so_far, _, system = heappop(heap)
            if system == target:
                hops = []
                while system != origin:
                    hops.append(came[system])
                    system = came[system].start
                return hops[::-1]
            if so_far > least[system]:
                continue
            onward = list(self._links.hops(system, self._state.place))
            self._links.budget.search(1 + len(onward) // 8)
            for way, end, against in onward:
                if end in least and least[end] <= so_far:
                    continue
                # A way made for one trip is a ruling about that trip, not a gate with a wrong side.
                if not way.serves(origin, target) or (against and (way.from_stop or way.to_stop)):
                    continue
                added = _Obstacles(against, end in self._itinerary.avoid, not against and bool(self._refusal(way)))
                total = _Obstacles(*[before + more for before, more in zip(so_far, added, strict=True)])
                if end not in least or total < least[end]:
                    least[end], came[end] = total, _Hop(added, system, end, way)
                    heappush(heap, (total, next(serial), end))
        return None

    def _refusal(self, way: Way) -> Refusal | None:
        """Why this ship may not take a way."""
        if way.kind not in self._refusals:
            self._refusals[way.kind] = None
            try:
                self._travel.moves(self._state, way, min(1, len(way.hexes)))
            except Refusal as refusal:
                self._refusals[way.kind] = refusal
        return self._refusals[way.kind]
