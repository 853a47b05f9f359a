"""A planned route, as a GM would tell it."""

from collections import defaultdict
from typing import Any

from leygate.cli.orders import Order
from leygate.cli.wording import asked_place, date, notes
from leygate.engine.voyages.course import move_types
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.plans import PlannedCall, PlannedCheck, Route
from leygate.engine.wire.trips import Leg
from leygate.phrases import DAY, count, duration, listing, percent, sentence
from leygate.wire import Model


def route_lines(number: int, route: Route[Any], order: Order) -> list[str]:
    wins = f" ({listing(route.wins)})" if route.wins else ""
    lines = [_planned_call(call, order) for call in route.calls]
    times = route.minutes
    if times.min < times.max:
        spread = f"{duration(times.min)} to {duration(times.max)}, and {duration(times.mean)} on average"
        lines.append(f"One attempt takes {spread}. The legs' times are averages.")
    for position, (leg, figures) in enumerate(zip(route.legs, route.leg_figures, strict=True), 1):
        bill = [duration(figures.minutes)] if figures.minutes else []
        if figures.cost_credits:
            bill.append(count(figures.cost_credits, "credit"))
        words = order.travel.leg_in_words(leg) or _plain_leg(leg, order.travel)
        if bill:
            words += f": {', '.join(bill)}"
        lines.append(f"{position:>2}. {sentence(words)}")
    lines += [*_checks(route), *_advice(route), *notes(route)]
    return [f"Route {number}{wins}. {route.summary}", *[f"  {line}" for line in lines]]


def _plain_leg(leg: Leg[Any], travel: AnyTravel) -> str:
    """For a leg that its ruleset has no words for: the title of its move, its way, and the ruleset's own fields."""
    way = travel.chart.way(leg.origin, leg.destination)
    if leg.kind == "wait":
        return f"Wait{way}"
    if leg.kind == "repair":
        return f"Repair {leg.system or 'the ship'}{way}"
    words = move_types(type(travel))[leg.kind].title + way
    terms = _terms(leg, leaving_out=set(Leg.model_fields))
    return f"{words} ({terms})" if terms else words


def _terms(model: Model, leaving_out: set[str]) -> str:
    """The fields that are not at their defaults, each under its title if it has one."""
    terms = []
    for name in model.model_dump(by_alias=False, exclude_defaults=True, exclude=leaving_out):
        label = (type(model).model_fields[name].title or name.replace("_", " ")).lower()
        value = getattr(model, name)
        terms.append(label if value is True else f"{label}: {_value(value)}")
    return ", ".join(terms)


def _value(value: object) -> str:
    if isinstance(value, Model):
        return f"[{_terms(value, leaving_out=set())}]"
    if isinstance(value, list):
        return listing([_value(item) for item in value])
    return "no" if value is False else str(value)


def _checks(route: Route[Any]) -> list[str]:
    """Like checks have one line, but for one that covers several legs."""
    alike = defaultdict(list)
    for check in route.checks:
        shared_from = check.legs[0] if len(check.legs) > 1 else None
        alike[_check(check), shared_from].extend([str(leg + 1) for leg in check.legs])
    lines = []
    for (words, shared_from), legs in alike.items():
        numbers = listing(legs, most=len(legs))
        if len(legs) == 1:
            lines.append(f"Leg {numbers} has {words}.")
        else:
            lines.append(f"Legs {numbers} {'each have' if shared_from is None else 'share'} {words}.")
    return lines


def _check(check: PlannedCheck) -> str:
    if len(check.parts) == 1:
        why = check.parts[0].label
    else:
        why = ", ".join(f"{part.label} {part.value:{'+' if at else ''}}" for at, part in enumerate(check.parts))
    chance = f"passes {percent(check.chance.value)} of the time" if check.dice else "needs no roll"
    return f"a check against {check.target} ({why}), which {chance}"


def _planned_call(call: PlannedCall, order: Order) -> str:
    start = order.start_minute
    asked = order.request.calls[call.index]
    figures = [f"typically day {(start + call.minutes.median) // DAY}", f"gets there {percent(call.arrives)}"]
    if call.by_deadline is not None:
        figures.append(f"in time {percent(call.by_deadline)} (due {date(start + asked.deadline_minutes)})")
    if not call.arrives:
        figures = ["never gets there"]
    return f"Call at {asked_place(asked.place, order)}: {', '.join(figures)}"


def _advice(route: Route[Any]) -> list[str]:
    """A ruleset's own advice is anything in its fields of the route that has a text."""
    texts = []
    for field, value in route:
        for item in value if isinstance(value, list) else [value]:
            if field not in Route.model_fields and hasattr(item, "text"):
                texts.append(item.text)
    return texts
