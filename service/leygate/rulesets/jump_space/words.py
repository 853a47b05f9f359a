"""The legs of a plan, as a GM would say them."""

from typing import Any

from leygate.plugin import Chart, phrases
from leygate.rulesets.jump_space.in_system import tons_of
from leygate.rulesets.jump_space.schema import JumpSpaceLeg


def leg_in_words(chart: Chart[Any], leg: JumpSpaceLeg) -> str | None:
    way = chart.way(leg.origin, leg.destination)
    if leg.kind == "jump":
        return f"Jump {phrases.count(leg.parsecs or 0, 'parsec')}{way}"
    if leg.kind == "transit":
        return _transit(chart, leg)
    if leg.kind == "refuel":
        return f"Buy {_fuel(leg)}{way}"
    if leg.kind == "skim":
        source = "a gas giant" if leg.source == "gasGiant" else "water"
        return f"Skim {_fuel(leg)} from {source}{way}"
    if leg.kind == "refine":
        return f"Refine the fuel{way}"
    return None


def _fuel(leg: JumpSpaceLeg) -> str:
    fuel = "unrefined fuel" if leg.unrefined else "fuel"
    return fuel if leg.units is None else tons_of(fuel, leg.units)


def _transit(chart: Chart[Any], leg: JumpSpaceLeg) -> str:
    if leg.origin and leg.origin.in_port:
        return f"Fly out from {chart.title(leg.origin)} to the jump limit"
    if leg.destination and leg.destination.in_port:
        return f"Fly in to {chart.title(leg.destination)}"
    return "Fly between the port and the jump limit"
