"""`findReach` for any ruleset."""

from typing import Any, Generic

from pydantic.alias_generators import to_camel

from leygate.budget import Budget
from leygate.engine.odds.forecast import Forecast
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.plans import Odds, Times
from leygate.engine.wire.trips import MAX_LEGS
from leygate.phrases import count
from leygate.refusals import Refusal
from leygate.wire import Amount, HouseRulesT, Model, Result

_FOR_ONE_TRIP = ("legs", "destination", "via", "carry_on")


class ReachRequest(Model):
    """A trip with a `map` and an `origin`, and no destination."""

    within_minutes: Amount | None = None
    """Leave out the systems whose route has a longer median time."""
    within_credits: Amount | None = None
    """Leave out those whose route costs more."""


class Reached(Model):
    """A system, with the figures of the first route that `planRoute` gives to it."""

    system: str
    hexes: int | None
    """From the origin, in a straight line. Null if either has no hex."""
    feasible: bool
    minutes: Times
    cost_credits: int
    odds: Odds


class Reach(Result[HouseRulesT], Generic[HouseRulesT], interface=True):
    """Where a ship can get to."""

    summary: str
    systems: list[Reached]
    """In map order."""


def find_reach(travel: AnyTravel, result: type[Reach[Any]], budget: Budget) -> Reach[Any]:
    trip, chart = travel.trip, travel.chart
    _require_no_destination(trip)
    planner = Planner(travel, budget)
    start, ship = planner.start, planner.state.ship
    paths = planner.ranking.everywhere(start, trip.objective or "best")
    systems = []
    for system in chart.in_map_order(paths):
        path = paths[system]
        if path.legs > MAX_LEGS or (trip.within_credits is not None and path.credits > trip.within_credits):
            continue
        budget.odds(200 * path.legs)
        passages = planner.passages(path, travel.place_of(system))
        timetable = Forecast(passages, start.stance.cooldown, planner.network.condition, budget).timetable
        minutes = timetable.times()
        if trip.within_minutes is not None and minutes.median > trip.within_minutes:
            continue
        can_pay = not path.short and (ship.credits is None or path.credits <= ship.credits)
        reached = Reached(
            system=system,
            hexes=chart.hexes(planner.origin.system, system),
            feasible=can_pay and not ship.crippling(),
            minutes=minutes,
            cost_credits=Refusal.limit(path.credits, "credits"),
            odds=timetable.odds(trip.deadline_minutes),
        )
        systems.append(reached)
    return result(
        summary=f"From {chart.title(planner.origin)}, {count(len(systems), 'system')} in reach.", systems=systems
    )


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
