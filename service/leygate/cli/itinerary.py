"""Results as text for a terminal."""

from typing import Any

from leygate.cli.flags import Body
from leygate.cli.orders import Order
from leygate.cli.routes import route_lines
from leygate.cli.wording import asked_place, clock, date, notes, place_path
from leygate.engine.wire.crossings import Crossing, Rolled
from leygate.engine.wire.plans import Plan
from leygate.engine.wire.reaches import Reach, Reached
from leygate.engine.wire.trips import Ship
from leygate.maps.chart import Chart
from leygate.maps.drawing.models import Drawing
from leygate.maps.models import Place
from leygate.phrases import count, duration, listing, percent
from leygate.wire import Model, Result


def readable(result: Result[Any], order: Order) -> list[str]:
    """The lines stay apart, so that a line break inside a name cannot pass for one of ours."""
    chart = order.chart
    if isinstance(result, Plan):
        lines: list[str] = []
        for number, route in enumerate(result.routes, 1):
            lines += ["", *route_lines(number, route, order)]
        return lines[1:]
    if isinstance(result, Rolled):
        lines = [result.summary, "", *_timeline(result, chart, order.start_minute), *notes(result)]
        if not result.rolls and [step.text for step in result.timeline] == [result.summary]:
            lines = [result.summary, *notes(result)]
        if isinstance(result, Crossing) and not result.pending:
            return [*lines, *_calls_made(result, order), *_ending(result, chart), *_still_to_do(order)]
        return lines + _ending(result, chart)
    if isinstance(result, Reach):
        return _reach(result, order)
    if isinstance(result, Drawing):
        return result.svg.split("\n")
    return result.details() or result.model_dump_json(indent=2).split("\n")


def ship_sheet(order: Order, ship: Ship, location: Place | None) -> list[str]:
    """A kept ship, whole."""
    fields = ship.model_dump(exclude_none=True)
    fields["systems"] = [each.name if each.state == "working" else f"{each.name} {each.state}" for each in ship.systems]
    lines = [_ship_line(fields, location, order.chart)]
    if navigator := _fields(order.body.get("navigator") or {}, order.chart):
        lines.append(f"Navigator: {navigator}")
    return lines + _still_to_do(order)


def plan_given_up(order: Order) -> list[str]:
    """For a kept plan that is about to be replaced, so that no call is forgotten unawares."""
    return [f"No longer to {errand}" for errand in _errands(order)]


def _still_to_do(order: Order) -> list[str]:
    if order.kept is None:
        return []
    return [f"Date: {date(order.kept.file.minute)}", *[f"Still to {errand}" for errand in _errands(order)]]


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
        by = "" if due is None else f", overdue by {duration(-due)}" if due < 0 else f", by {date(now + due)}"
        lines.append(f"{verb} {asked_place(stop['place'], order)}{by}")
    return lines


def _calls_made(voyage: Crossing[Any, Any, Any, Any], order: Order) -> list[str]:
    lines = []
    for call in voyage.calls:
        asked = order.request.calls[call.index]
        verdict = ""
        if call.deadline_met is not None:
            verdict = (
                ", in time" if call.deadline_met else f", late by {duration(call.minute - asked.deadline_minutes)}"
            )
        lines.append(
            f"Called at {asked_place(asked.place, order)} on {date(order.start_minute + call.minute)}{verdict}"
        )
    return lines


def _reach(result: Reach[Any], order: Order) -> list[str]:
    lines = [result.summary]
    for each in sorted(result.systems, key=lambda each: each.minutes.median):
        figures = [duration(each.minutes.median), f"arrives {percent(each.odds.arrival.value)}"]
        if each.odds.by_deadline:
            figures.append(f"in time {percent(each.odds.by_deadline.value)}")
        if each.cost_credits:
            figures.append(count(each.cost_credits, "credit"))
        if not each.feasible:
            figures.append(f"but the ship {_hindrance(each, order)}")
        lines.append(f"  {order.chart.name(each.system)}: {', '.join(figures)}")
    return lines


def _hindrance(reached: Reached, order: Order) -> str:
    """Why the ship cannot go. A reach does not say which store runs out, so fuel stands for all where there is any."""
    ship, stores = order.request.ship, order.travel.stores
    if ship.crippling():
        return "needs repairs"
    if ship.credits is not None and reached.cost_credits > ship.credits:
        return f"is short of {count(reached.cost_credits - ship.credits, 'credit')}"
    names = ["fuel"] if "fuel" in stores else [store.replace("_", " ") for store in stores]
    return f"is short of {listing(names, 'or')}"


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
        elif key == "line":
            value = chart.connection_name(value)
        if value is True:
            shown.append(key)
        elif value != "" and value is not None and value is not False:
            shown.append(f"{key} {value}")
    return ", ".join(shown)


def _timeline(result: Rolled[Any], chart: Chart[Any], start: int) -> list[str]:
    lines = []
    for step in result.timeline:
        lines.append(f"{clock(start + step.start_minute)}  {step.text}")
        lines += [f"{clock(start + star.minute)}    Passes {chart.name(star.system)}." for star in step.passes]
    if not (result.rolls or result.pending):
        return [*lines, ""]
    rolls = [f"{roll.id} {roll.faces or roll.total}" for roll in result.rolls]
    return [*lines, "", f"Dice: {', '.join(rolls) or 'none'}", f"Seed: {result.seed}"]


def _ending(result: Rolled[Any], chart: Chart[Any]) -> list[str]:
    if result.pending:
        return [f"Waiting for: {result.pending.id}"]
    ship: Model | None = getattr(result, "ship", None)
    if ship is None:
        return []
    fields = ship.model_dump(exclude_defaults=True)
    fields["systems"] = [f"{each['name']} {each['state']}" for each in fields.get("systems", ()) if "state" in each]
    return [_ship_line(fields, getattr(result, "location", None), chart)]


def _ship_line(fields: dict[str, Any], location: Place | None, chart: Chart[Any]) -> str:
    at = f" at {place_path(location, chart)}" if location else ""
    return f"Ship{at}: {_fields(fields, chart) or 'as it was'}"
