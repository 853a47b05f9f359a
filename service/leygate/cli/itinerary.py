"""Results as text for a terminal."""

from typing import Any

from pydantic.alias_generators import to_snake

from leygate.cli.flags import ENDINGS, Body
from leygate.cli.orders import Order
from leygate.engine.wire.crossings import Crossing, Rolled
from leygate.engine.wire.plans import Plan, PlannedCall, Route
from leygate.engine.wire.reaches import Reach
from leygate.engine.wire.trips import Ship
from leygate.maps.chart import Chart
from leygate.maps.drawing.models import Drawing
from leygate.maps.models import Place
from leygate.phrases import DAY, HOUR, count, duration, listing, percent
from leygate.refusals import Refusal
from leygate.wire import Model, Result

_NOT_FIGURES = {"kind", "origin", "destination", "call", "minutes", "credits"}


def readable(result: Result[Any], order: Order, start: int) -> list[str]:
    """`start` is the date. The lines stay apart, so that a line break inside a name cannot pass for one of ours."""
    chart = order.chart
    if isinstance(result, Plan):
        lines: list[str] = []
        for number, route in enumerate(result.routes, 1):
            lines += ["", *_route(number, route, order, start)]
        return lines[1:]
    if isinstance(result, Rolled):
        lines = [result.summary, "", *_timeline(result, chart, start), *_notes(result)]
        if not result.rolls and [step.text for step in result.timeline] == [result.summary]:
            lines = [result.summary, *_notes(result)]
        if isinstance(result, Crossing) and not result.pending:
            return [*lines, *_calls_made(result, order, start), *_ending(result, chart), *_still_to_do(order)]
        return lines + _ending(result, chart)
    if isinstance(result, Reach):
        return _reach(result, chart)
    if isinstance(result, Drawing):
        return result.svg.split("\n")
    return result.details() or result.model_dump_json(indent=2).split("\n")


def ship_sheet(order: Order, ship: Ship, location: Place | None) -> list[str]:
    """A kept ship, whole."""
    fields = ship.model_dump(exclude_none=True)
    fields["systems"] = [each.name if each.state == "working" else f"{each.name} {each.state}" for each in ship.systems]
    at = f" at {_place(location, order.chart)}" if location else ""
    lines = [f"Ship{at}: {_fields(fields, order.chart)}"]
    if navigator := _fields(order.body.get("navigator") or {}, order.chart):
        lines.append(f"Navigator: {navigator}")
    return lines + _still_to_do(order)


def plan_given_up(order: Order) -> list[str]:
    """For a kept plan that is about to be replaced, so that no call is forgotten unawares."""
    return [f"No longer to {errand}" for errand in _errands(order)]


def _still_to_do(order: Order) -> list[str]:
    if order.kept is None:
        return []
    return [f"Date: {_date(order.kept.file.minute)}", *[f"Still to {errand}" for errand in _errands(order)]]


def _errands(order: Order) -> list[str]:
    """What is left of a kept ship's plan."""
    assert order.kept
    now, plan, lines = order.kept.file.minute, order.kept.file.plan, []
    stops: list[tuple[str, Body]] = [("stop at", {"place": {"system": name}}) for name in plan.get("via") or ()]
    stops += [("call at", call) for call in plan.get("calls") or ()]
    if plan.get("destination"):
        stops.append(("reach", {"place": plan["destination"], "deadlineMinutes": plan.get("deadlineMinutes")}))
    for verb, stop in stops:
        due = stop.get("deadlineMinutes")
        by = "" if due is None else f", overdue by {duration(-due)}" if due < 0 else f", by {_date(now + due)}"
        lines.append(f"{verb} {_named(stop['place'], order)}{by}")
    return lines


def _named(place: Body | Place, order: Order) -> str:
    try:
        return _place(order.locate(place), order.chart)
    except Refusal:
        # The map has changed since the plan was made, or the place is hidden.
        return "a place that the map does not show"


def _route(number: int, route: Route[Any], order: Order, start: int) -> list[str]:
    chart, wins = order.chart, f" ({listing(route.wins)})" if route.wins else ""
    lines = [f"Route {number}{wins}. {route.summary}"]
    lines += [f"  {_planned_call(call, order, start)}" for call in route.calls]
    if route.legs and route.minutes.min < route.minutes.max:
        lines.append("  Its legs, with their mean times:")
    for position, (leg, figures) in enumerate(zip(route.legs, route.leg_figures, strict=True), 1):
        ends = [_place(place, chart) for place in (leg.origin, leg.destination) if place]
        way, bill = " > ".join(dict.fromkeys(ends)), duration(figures.minutes)
        if figures.cost_credits:
            bill += f", {count(figures.cost_credits, 'credit')}"
        if terms := _fields(leg.model_dump(exclude_defaults=True, exclude=_NOT_FIGURES), chart):
            bill += f" ({terms})"
        lines.append(f"  {position:>2}  {leg.kind:<17}{f'{way}: ' if way else ''}{bill}")
    times = route.minutes
    if times.min < times.max:
        lines.append(f"  One attempt: {duration(times.min)} to {duration(times.max)}; mean {duration(times.mean)}")
    return lines + [f"  {line}" for line in (*_checks(route), *_advice(route), *_notes(route))]


def _checks(route: Route[Any]) -> list[str]:
    """Like checks share a line, but for one that covers several legs."""
    alike: dict[tuple[str, int | None], list[str]] = {}
    for check in route.checks:
        parts = ", ".join(f"{part.label} {part.value:{'+' if at else ''}}" for at, part in enumerate(check.parts))
        chance = f"passes {percent(check.chance.value)}" if check.dice else "needs no roll"
        shared_from = check.legs[0] if len(check.legs) > 1 else None
        legs = alike.setdefault((f"{check.target} ({parts}), {chance}", shared_from), [])
        legs += [str(leg + 1) for leg in check.legs]
    lines = []
    for (terms, shared_from), legs in alike.items():
        noun = "leg" if len(legs) == 1 else "each of legs" if shared_from is None else "legs"
        lines.append(f"Check for {noun} {listing(legs, most=len(legs))}: {terms}")
    return lines


def _planned_call(call: PlannedCall, order: Order, start: int) -> str:
    asked = order.request.calls[call.index]
    figures = [f"typically day {(start + call.minutes.median) // DAY}", f"gets there {percent(call.arrives)}"]
    if call.by_deadline is not None:
        figures.append(f"in time {percent(call.by_deadline)} (due {_date(start + asked.deadline_minutes)})")
    if not call.arrives:
        figures = ["never gets there"]
    return f"Call at {_named(asked.place, order)}: {', '.join(figures)}"


def _calls_made(voyage: Crossing[Any, Any, Any, Any], order: Order, start: int) -> list[str]:
    lines = []
    for call in voyage.calls:
        asked = order.request.calls[call.index]
        verdict = ""
        if call.deadline_met is not None:
            verdict = (
                ", in time" if call.deadline_met else f", late by {duration(call.minute - asked.deadline_minutes)}"
            )
        lines.append(f"Called at {_named(asked.place, order)} on {_date(start + call.minute)}{verdict}")
    return lines


def _advice(route: Route[Any]) -> list[str]:
    """A ruleset's own advice is anything in its fields of the route that has a text."""
    texts = []
    for field, value in route:
        for item in value if isinstance(value, list) else [value]:
            if field not in Route.model_fields and hasattr(item, "text"):
                texts.append(item.text)
    return texts


def _reach(result: Reach[Any], chart: Chart[Any]) -> list[str]:
    lines = [result.summary]
    for each in sorted(result.systems, key=lambda each: each.minutes.median):
        figures = [duration(each.minutes.median), f"arrives {percent(each.odds.arrival.value)}"]
        if each.odds.by_deadline:
            figures.append(f"in time {percent(each.odds.by_deadline.value)}")
        if each.cost_credits:
            figures.append(count(each.cost_credits, "credit"))
        if not each.feasible:
            figures.append("but the ship lacks fuel, money or repairs for it")
        lines.append(f"  {chart.name(each.system)}: {', '.join(figures)}")
    return lines


def _place(place: Any, chart: Chart[Any]) -> str:
    if not place.system:
        return chart.title(place)
    names = [chart.name(place.system)]
    if place.region:
        names.append(chart.title(place.model_copy(update={"site": None})))
    if place.site:
        names.append(chart.title(place))
    names += [word for word, field in ENDINGS.items() if getattr(place, to_snake(field), False)]
    return "/".join(names)


def _fields(fields: dict[str, Any], chart: Chart[Any]) -> str:
    shown = []
    for key, value in fields.items():
        if isinstance(value, dict):
            value = _fields(value, chart)
        elif isinstance(value, list):
            items = [_fields(item, chart) if isinstance(item, dict) else chart.name(item) for item in value]
            value = f"[{'; '.join(items)}]" if items else ""
        elif isinstance(value, float):
            value = f"{value:.3g}"
        elif key in ("line", "toward"):
            value = chart.connection_name(value) if key == "line" else chart.name(value)
        if value is True:
            shown.append(key)
        elif value != "" and value is not None and value is not False:
            shown.append(f"{key} {value}")
    return ", ".join(shown)


def _timeline(result: Rolled[Any], chart: Chart[Any], start: int) -> list[str]:
    lines = []
    for step in result.timeline:
        lines.append(f"{_clock(start + step.start_minute)}  {step.text}")
        lines += [f"{_clock(start + star.minute)}    Passes {chart.name(star.system)}." for star in step.passes]
    if not (result.rolls or result.pending):
        return [*lines, ""]
    rolls = [f"{roll.id} {roll.faces or roll.total}" for roll in result.rolls]
    return [*lines, "", f"Dice: {', '.join(rolls) or 'none'}", f"Seed: {result.seed}"]


def _clock(minute: int) -> str:
    days, minutes = divmod(minute, DAY)
    return f"day {days:>3} {minutes // HOUR:02}:{minutes % HOUR:02}"


def _date(minute: int) -> str:
    return " ".join(_clock(minute).split())


def _ending(result: Rolled[Any], chart: Chart[Any]) -> list[str]:
    if result.pending:
        return [f"Waiting for: {result.pending.id}"]
    ship: Model | None = getattr(result, "ship", None)
    if ship is None:
        return []
    fields = ship.model_dump(exclude_defaults=True)
    fields["systems"] = [f"{each['name']} {each['state']}" for each in fields.get("systems", ()) if "state" in each]
    location = getattr(result, "location", None)
    at = f" at {_place(location, chart)}" if location else ""
    return [f"Ship{at}: {_fields(fields, chart) or 'as it was'}"]


def _notes(result: Any) -> list[str]:
    return [f"Note: {notice.text}" for notice in result.notices if notice.text not in result.summary]
