"""`findReach` for any ruleset."""

from functools import partial
from math import inf
from typing import Any

from pydantic.alias_generators import to_camel

from leygate.budget import Budget
from leygate.engine.odds.route_odds import Outset, RouteOdds
from leygate.engine.operations.advice import unused_tags
from leygate.engine.rules.harm import condition_of
from leygate.engine.rules.moves import AnyState
from leygate.engine.rules.schedule import Schedule
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import Links, Stage, where
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import tiers_of
from leygate.engine.search.reach import ReachSearch
from leygate.engine.search.stops import avoided
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.reaches import Reach, Reached
from leygate.phrases import count
from leygate.refusals import Refusal

_FOR_ONE_TRIP = ("legs", "destination", "via", "calls", "carry_on", "compare")
_STEPS_A_LEG = 30


def find_reach(travel: AnyTravel, result: type[Reach[Any]], budget: Budget) -> Reach[Any]:
    budget.advice = "Set a `withinMinutes`, or a lower one, or send a part of the map."
    trip = travel.trip
    chart = travel.chart
    _require_no_destination(trip)
    origin: Any = travel.start(travel.locate(trip.origin, "/origin"))
    outset = Outset.of(travel.cooldown_of(origin.ship), condition_of(origin.ship), budget)
    ways = travel.ways(origin.place, list(chart.numbers))
    graph = Graph(Links(travel, ways, origin.place, budget), outset)
    routes = _first_routes(graph, origin)
    systems = []
    for system in chart.in_map_order(routes):
        cost = routes[system].cost
        moves = graph.moves(*routes[system].parts())
        budget.odds(_STEPS_A_LEG * len(moves))
        if _is_over(cost.credits, trip.within_credits):
            continue
        timetable = RouteOdds(Schedule(moves), outset).timetable
        reached = Reached(
            system=system,
            hexes=chart.hexes(origin.system, system),
            feasible=tiers_of(trip).of(cost).can_be_flown and not origin.ship.crippling(),
            minutes=timetable.times(),
            cost_credits=Refusal.limit(cost.credits, "credits"),
            odds=timetable.odds(trip.deadline_minutes),
        )
        if not _is_over(reached.minutes.median, trip.within_minutes):
            systems.append(reached)
    summary = f"From {chart.title(origin.place)}, {count(len(systems), 'system')} in reach."
    summary = " ".join([summary, *[notice.text for notice in unused_tags(travel)]])
    return result(summary=summary, systems=systems)


def _first_routes(graph: Graph, origin: AnyState) -> dict[str, Path]:
    """To each other system that some route might get to in time."""
    trip = graph.travel.trip
    objective = trip.objective or "best"
    stage = Stage(graph.links, origin.system, avoided(graph.travel, origin.system, []))
    start = Path(graph.start(origin, graph.outset.cooldown), where(origin.place))
    tiers = tiers_of(trip)._replace(allow_uncharted=trip.allow_uncharted or objective == "fastest")
    # Each system has its own reserve, so no search bars the routes that miss it. They only rank lower.
    search = partial(ReachSearch, graph, stage, tiers._replace(keeps_reserve=True))
    searches = tiers.searches(frozenset(graph.measures))
    near = set()
    for trail in search(searches[-1], objective).soonest_first(start):
        if _is_over(trail.distance - 1, trip.within_minutes):
            break
        near.add(trail.place)
    routes: dict[str, Path] = {}
    for limits in searches:
        # Where labels are few, a slow way that the purse covers may find no room but in a search for the cheapest.
        for order in (objective, "cheapest") if limits.purse < inf else (objective,):
            routes |= search(limits, order).first_routes(start, near - {start.place, *routes})
    return routes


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
