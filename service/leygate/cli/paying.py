"""A kept ship does not set out on what it cannot pay for, since its file has no undo."""

from leygate.budget import Budget
from leygate.cli.orders import Order
from leygate.engine.operations.advice import remedy
from leygate.engine.operations.choose import Choice
from leygate.engine.operations.resolve_crossing import AnyCrossing
from leygate.engine.voyages.course import amounts
from leygate.refusals import Refusal


def require_the_means(order: Order, voyage: AnyCrossing) -> None:
    """Refuse a voyage, before it is shown or saved, if its route is short of anything. The dice have no say in that."""
    if _flew_every_leg(voyage):
        # So it has paid for them, and the route need not be planned again.
        return
    choice = Choice(order.travel, Budget())
    if choice.is_planned and not order.request.route_index and choice.can_be_flown:
        # Then so can the first route, and it takes far longer to find out which that is.
        return
    course = choice.course_to_fly()
    if course.lacking:
        lacking = amounts(order.travel, course.lacking)
        detail = f"The ship is short of {lacking} for this, so nothing has changed."
        raise Refusal(
            "cannotPay", "", f"{detail} Give --anyway to go on until it runs out. {remedy(choice, course)}".rstrip()
        )


def _flew_every_leg(voyage: AnyCrossing) -> bool:
    was_thrown_there = any(notice.code == "strayedToDestination" for notice in voyage.notices)
    return voyage.status == "arrived" and voyage.attempts == 1 and not was_thrown_there
