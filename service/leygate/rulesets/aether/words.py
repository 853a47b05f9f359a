"""The legs of a plan, as a GM would say them."""

from leygate.plugin import Chart, phrases
from leygate.rulesets.aether.maps import AetherSystem
from leygate.rulesets.aether.realspace import fuel_words
from leygate.rulesets.aether.schema import AetherLeg

_VERBS = {
    "betweenRegions": "Cross",
    "withinRegion": "Fly on thrusters",
    "surface": "Fly across the surface",
    "ascent": "Climb to orbit",
    "descent": "Land",
    "combat": "Fight",
}


def leg_in_words(chart: Chart[AetherSystem], leg: AetherLeg) -> str | None:
    way = chart.way(leg.origin, leg.destination)
    if leg.kind == "leyLine":
        line = chart.connection_name(leg.line) if leg.line else "a ley-line"
        words = f"Sail {line}{way}, {phrases.count(leg.hexes or 0, 'hex', 'hexes')} at rank {leg.rank}"
    elif leg.kind == "refuel":
        words = f"Buy {fuel_words(leg.units) if leg.units is not None else 'fuel'}{way}"
    elif leg.kind in _VERBS:
        words = _VERBS[leg.kind] + way
    else:
        return None
    return ", ".join([words, *_manner(leg)])


def _manner(leg: AetherLeg) -> list[str]:
    manner = []
    if leg.rutter and leg.rutter.fee_credits:
        manner.append("on a bought rutter")
    if leg.trim:
        manner.append("trimmed")
    if leg.rushed:
        manner.append("rushed")
    if leg.avoid_drop_zones:
        manner.append("avoiding the drop-down zones")
    return manner
