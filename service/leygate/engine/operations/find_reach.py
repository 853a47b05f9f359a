"""`findReach` for any ruleset."""

from typing import Any

from pydantic.alias_generators import to_camel

from leygate.budget import Budget
from leygate.engine.odds.counts import count_passing
from leygate.engine.odds.route_odds import Outset, RouteOdds
from leygate.engine.rules.harm import condition_of
from leygate.engine.rules.schedule import Schedule
from leygate.engine.search.itinerary import avoided
from leygate.engine.search.links import Links
from leygate.engine.search.network import Network
from leygate.engine.search.reach import FirstRoutes
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.reaches import Reach, Reached
from leygate.engine.wire.trips import MAX_LEGS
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
    network = Network(travel, Links(travel, origin, list(chart.numbers), budget), outset)
    routes = FirstRoutes(network, state, avoided(travel, origin.system, []), trip.objective or "best")
    routes.search(trip.within_minutes)
    is_crippled, systems = state.ship.crippling() is not None, []
    for system in chart.in_map_order(routes.found):
        (standing, credits, *_), moves = routes.found[system], routes.moves(system)
        budget.odds(_STEPS_A_LEG * len(moves))
        if len(moves) > MAX_LEGS or _is_over(credits, trip.within_credits):
            continue
        if (
            trip.within_minutes is not None
            and sum([count_passing(move).least_minutes for move in moves]) > trip.within_minutes
        ):
            continue
        timetable = RouteOdds(Schedule(moves), outset).timetable
        minutes = timetable.times()
        if _is_over(minutes.median, trip.within_minutes):
            continue
        reached = Reached(
            system=system,
            hexes=chart.hexes(origin.system, system),
            feasible=not (standing.lack or standing.overspent or is_crippled),
            minutes=minutes,
            cost_credits=Refusal.limit(credits, "credits"),
            odds=timetable.odds(trip.deadline_minutes),
        )
        systems.append(reached)
    return result(summary=f"From {chart.title(origin)}, {count(len(systems), 'system')} in reach.", systems=systems)


def _is_over(figure: int, limit: int | None) -> bool:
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
