"""Why there is no route. It sees only the chart, so it cannot hint at what is hidden."""

from functools import partial
from math import inf
from typing import Any

from leygate.engine.search.links import Link, Stage, Where, where
from leygate.engine.search.nearest import Trail, nearest_first
from leygate.engine.search.planner import Planner
from leygate.refusals import Refusal

# Each obstacle outweighs any number of milder ones. The way that weighs least is the one to report.
_WRONG_WAY = 10**10
_AVOIDED = 10**5
_BARRED = 1


def no_route(planner: Planner) -> Refusal:
    def name(place: Where) -> str:
        return planner.travel.chart.title(planner.travel.place_of(place))

    refusal = None
    for stage, trail in _mildest_ways(planner):
        start = f"No route leads from {name(stage.origin or where(planner.written.end.place))} to {name(stage.target)}"
        if trail is None:
            detail = f"{start}: no connection on the map joins them. Add one, or pick another place."
            if stage.links.has_open_ways:
                detail = f"{start}: no chain of stars in range joins them. Pick another place."
            upgrade = _upgrade(planner)
            return Refusal("noRoute", stage.stop.pointer, f"{start}. {upgrade}" if upgrade else detail)
        # Back to the first obstacle of the worst kind.
        worst = max([kind for kind in (_WRONG_WAY, _AVOIDED) if kind <= trail.distance], default=_BARRED)
        while trail.before and trail.before.distance >= worst:
            trail = trail.before
        if worst == _WRONG_WAY:
            how = f"against the one-way gate from {name(trail.place)} to {name(trail.before.place)}"
            return Refusal("noRoute", stage.stop.pointer, f"{start} but {how}. Pick another place, or add a way back.")
        if worst == _AVOIDED:
            pointer = stage.avoid[trail.place]
            advice = "Take its tag out of `avoidTags`" if "Tags" in pointer else "Take it out of `avoid`"
            detail = f"{start} but through {name(trail.place)}, which the request avoids. {advice}. {_upgrade(planner)}"
            return Refusal("noRoute", pointer, detail.rstrip())
        if trail.distance:
            refusal = refusal or _refusal(planner, trail.link)
    return refusal or Refusal("noRoute", "/destination", "No route has any chance of arriving.")


def _upgrade(planner: Planner) -> str:
    """The ruleset's advice on the mildest change that would join the trip's stops."""
    for changes, words in planner.travel.upgrades():
        if not changes or all(
            trail and not trail.distance for _, trail in _mildest_ways(planner.with_options(changes))
        ):
            return words
    return ""


def _mildest_ways(planner: Planner) -> list[tuple[Stage, Trail | None]]:
    found = []
    for stage in planner.trees.stages[planner.stage :]:
        trails = nearest_first(
            stage.links, stage.origin or where(planner.written.end.place), partial(_weight, planner, stage, {})
        )
        found.append((stage, next((trail for trail in trails if trail.place == stage.target), None)))
    return found


def _weight(planner: Planner, stage: Stage, is_barred: dict[Any, bool], link: Link, end: str) -> float:
    way = link.way
    # A way made for one trip is a ruling about that trip, not a gate with a wrong side.
    if not stage.serves(link) or (link.is_wrong_way and (way.from_stop or way.to_stop)):
        return inf
    if way.kind not in is_barred:
        is_barred[way.kind] = bool(_refusal(planner, link))
    return _WRONG_WAY if link.is_wrong_way else _AVOIDED * (end in stage.avoid) + _BARRED * is_barred[way.kind]


def _refusal(planner: Planner, link: Link) -> Refusal | None:
    """Why this ship may not take a way."""
    way = link.way if link.way.stops else planner.graph.links.longest[link.way.kinds[0]]
    try:
        planner.travel.moves(planner.travel.start(planner.written.end.place), way, link.hexes)
    except Refusal as refusal:
        return refusal
    return None
