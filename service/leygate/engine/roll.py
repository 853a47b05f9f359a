"""`resolveCrossing` for any ruleset."""

from typing import Any

from leygate.budget import Budget
from leygate.engine import narrate
from leygate.engine.crossings import Crossing, Status
from leygate.engine.flight import Flight
from leygate.engine.routes import courses
from leygate.engine.travel import AnyTravel
from leygate.wire import Notice

AnyCrossing = Crossing[Any, Any, Any]


def resolve_crossing(travel: AnyTravel, crossing_type: type[AnyCrossing], budget: Budget) -> AnyCrossing:
    flight = Flight(travel, budget)
    (course,) = courses(travel, 1, budget)
    status: Status = "awaitingRoll"
    place = ship = None
    with flight:
        status, (place, ship, _) = flight.fly(course)
    if ship and (why := ship.crippling()) and not any(notice.code == "shipCrippled" for notice in flight.notices):
        flight.notices.append(Notice(code="shipCrippled", text=f"The ship cannot jump until it is repaired: {why}."))
    record = flight.record(narrate.voyage_summary(travel.chart, flight, status, place, flight.spent))
    own = travel.review_voyage(course.passages, flight)
    record["notices"] += own.pop("notices", ())
    return crossing_type(
        **record,
        status=status,
        cost_credits=flight.spent,
        location=place,
        ship=ship,
        checks=flight.checks,
        damage=flight.damage,
        **own,
    )
