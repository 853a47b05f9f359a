"""Results as text for a terminal."""

from typing import Any

from leygate.engine.crossings import Rolled
from leygate.engine.plans import Plan, Route
from leygate.maps.drawing.models import Drawing
from leygate.phrases import DAY, HOUR, duration, listing, percent
from leygate.wire import Result

_NOT_FIGURES = {"kind", "origin", "destination"}


def readable(result: Result[Any]) -> list[str]:
    """The lines stay apart, so that a line break inside a name cannot pass for one of ours."""
    if isinstance(result, Plan):
        lines: list[str] = []
        for number, route in enumerate(result.routes, 1):
            lines += ["", *_route(number, route)]
        return lines[1:]
    if isinstance(result, Rolled):
        return [result.summary, "", *_timeline(result), *_notes(result), f"Seed: {result.seed}"]
    if details := result.details():
        return details
    if isinstance(result, Drawing):
        return result.svg.split("\n")
    return result.model_dump_json(indent=2).split("\n")


def _route(number: int, route: Route[Any]) -> list[str]:
    lines = [f"Route {number}. {route.summary}"]
    for position, leg in enumerate(route.legs, 1):
        way = " > ".join(filter(None, map(_place, (leg.origin, leg.destination))))
        figures = _figures(leg.model_dump(exclude_defaults=True, exclude=_NOT_FIGURES))
        lines.append(f"  {position:>2}  {leg.kind:<17}{way}{f'  ({figures})' if figures else ''}".rstrip())
    times = route.minutes
    if times.min < times.max:
        lines.append(f"  Time: {duration(times.min)} to {duration(times.max)}; mean {duration(times.mean)}")
    for check in route.checks:
        parts = ", ".join(f"{part.label} {part.value:{'+' if at else ''}}" for at, part in enumerate(check.parts))
        legs = f"leg{'s' * (len(check.legs) > 1)} {listing([str(leg + 1) for leg in check.legs])}"
        chance = f"passes {percent(check.chance.value)}" if check.dice else "needs no roll"
        lines.append(f"  Check for {legs}: {check.target} ({parts}), {chance}")
    # A ruleset's own advice is any field of its route that has a text.
    advice = [value.text for _, value in route if hasattr(value, "text")]
    return lines + [f"  {line}" for line in (*advice, *_notes(route))]


def _place(place: Any) -> str:
    return "/".join(filter(None, (place.system, place.region, place.site))) if place else ""


def _figures(fields: dict[str, Any]) -> str:
    shown = {key: _figures(value) if isinstance(value, dict) else value for key, value in fields.items()}
    return ", ".join(key if value is True else f"{key} {value}" for key, value in shown.items() if value != "")


def _timeline(result: Rolled[Any]) -> list[str]:
    lines = []
    for step in result.timeline:
        days, minutes = divmod(step.start_minute, DAY)
        lines.append(f"day {days:>3} {minutes // HOUR:02}:{minutes % HOUR:02}  {step.text}")
    rolls = [f"{roll.id} {roll.faces or roll.total}" for roll in result.rolls]
    return [*lines, "", f"Dice: {', '.join(rolls) or 'none'}"]


def _notes(result: Any) -> list[str]:
    return [f"Note: {notice.text}" for notice in result.notices if notice.text not in result.summary]
