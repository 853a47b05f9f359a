"""`findReach` for any ruleset."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import takewhile
from math import inf
from typing import Any

from pydantic.alias_generators import to_camel

from leygate.budget import Budget
from leygate.engine.odds.counts import count_passing
from leygate.engine.odds.route_odds import Outset, RouteOdds
from leygate.engine.rules.harm import condition_of
from leygate.engine.rules.schedule import Schedule
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import Link, Links, Stage, where
from leygate.engine.search.nearest import nearest_first
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import tiers_of
from leygate.engine.search.reach import ReachSearch
from leygate.engine.search.stops import avoided
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.reaches import Reach, Reached
from leygate.engine.wire.trips import MAX_LEGS, Objective
from leygate.phrases import count
from leygate.refusals import Refusal

_FOR_ONE_TRIP = ("legs", "destination", "via", "calls", "carry_on", "compare")
_STEPS_A_LEG = 30


def find_reach(travel: AnyTravel, result: type[Reach[Any]], budget: Budget) -> Reach[Any]:
    budget.advice = "Set a `withinMinutes`, or a lower one, or send a part of the map."
    trip, chart = travel.trip, travel.chart
    _require_no_destination(trip)
    origin = travel.locate(trip.origin, "/origin")
    state = travel.start(origin)
    outset = Outset.of(travel.cooldown_of(state.ship), condition_of(state.ship), budget)
    links = Links(travel, travel.ways(origin, list(chart.numbers)), origin, budget)
    graph, stage = Graph(links, outset), Stage(links, origin.system, avoided(travel, origin.system, []))
    objective: Objective = trip.objective or "best"
    tiers = tiers_of(trip, keeps_reserve=True)._replace(allow_uncharted=trip.allow_uncharted or objective == "fastest")
    start = Path(graph.start(state, outset.cooldown), where(origin))
    near, routes = _near(graph, stage, start, trip.within_minutes), dict[str, Path]()
    # The ranking settles which routes keep their reserves, as each system has its own.
    for limits in tiers._replace(keeps_reserve=False).searches(graph.most):
        # Where labels are few, a slow way that the purse covers may find no room but in a search for the cheapest.
        for order in (objective, "cheapest") if limits.purse < inf else (objective,):
            routes |= ReachSearch(graph, stage, tiers, limits, order).first_routes(start, near - routes.keys())
    is_crippled, systems = state.ship.crippling() is not None, []
    for system in chart.in_map_order(routes):
        cost, moves = routes[system].cost, graph.moves(*routes[system].parts())
        budget.odds(_STEPS_A_LEG * len(moves))
        if len(moves) > MAX_LEGS or _is_over(cost.credits, trip.within_credits):
            continue
        timetable = RouteOdds(Schedule(moves), outset).timetable
        minutes = timetable.times()
        if _is_over(minutes.median, trip.within_minutes):
            continue
        reached = Reached(
            system=system,
            hexes=chart.hexes(origin.system, system),
            feasible=tiers.of(cost).can_be_flown and not is_crippled,
            minutes=minutes,
            cost_credits=Refusal.limit(cost.credits, "credits"),
            odds=timetable.odds(trip.deadline_minutes),
        )
        systems.append(reached)
    return result(summary=f"From {chart.title(origin)}, {count(len(systems), 'system')} in reach.", systems=systems)


def _near(graph: Graph, stage: Stage, start: Path, minutes: int | None) -> set[str]:
    """The other systems that some route could get to in time, with the best of dice and no stop on the way."""
    least: dict[Hashable, float] = defaultdict(lambda: inf)
    ready_at_first = [each.ready for each in graph.preparations(start.state, start.place)]
    for ready in [*ready_at_first, *graph.preparations_into]:
        for kind, way in graph.links.longest.items():
            for ride in graph.rides(ready, kind):
                time = count_passing(ride.move).time
                least[kind] = min(least[kind], ride.minutes_a_hex * time.least / time.mean if way.hexes else time.least)

    def length(link: Link, end: str) -> float:
        return inf if link.is_wrong_way or end in stage.avoid else least[link.way.kind] * (link.hexes or 1)

    trails = nearest_first(graph.links, start.place, length)
    return {trail.place for trail in takewhile(lambda trail: not _is_over(trail.distance - 1, minutes), trails)} - {
        start.place
    }


def _is_over(figure: float, limit: int | None) -> bool:
    return limit is not None and figure > limit


def _require_no_destination(trip: Any) -> None:
    for field in ("map", "origin"):
        if getattr(trip, field) is None:
            raise Refusal("invalidTrip", f"/{field}", f"findReach needs `{field}`. Add it.")
    for field in _FOR_ONE_TRIP:
        if getattr(trip, field) or (field == "legs" and trip.legs is not None):
            detail = f"findReach looks at one attempt at every system, so it takes no `{to_camel(field)}`. Remove it."
            raise Refusal("invalidTrip", f"/{to_camel(field)}", detail)
    if trip.objective == "onTime":
        detail = "findReach does not rank by `onTime`. Use another objective, and read `odds.byDeadline`."
        raise Refusal("invalidTrip", "/objective", detail)
