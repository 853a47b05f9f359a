"""The legs of a plan, as a GM would say them."""

from leygate.plugin import Chart, phrases
from leygate.rulesets.spike_drill.in_system import fuel_words
from leygate.rulesets.spike_drill.schema import SpikeDrillLeg, SpikeDrillSystem


def leg_in_words(chart: Chart[SpikeDrillSystem], leg: SpikeDrillLeg) -> str | None:
    way = chart.way(leg.origin, leg.destination)
    if leg.kind == "drill":
        words = f"Drill {phrases.count(leg.hexes or 0, 'hex', 'hexes')}{way}"
    elif leg.kind == "betweenRegions":
        words = _crossing(leg, way)
    elif leg.kind == "withinRegion":
        words = f"Fly within the region{way}"
    elif leg.kind == "refuel":
        words = f"Buy {fuel_words(leg.units) if leg.units is not None else 'fuel'}{way}"
    elif leg.kind == "scoop":
        words = f"Scoop fuel{way}"
    else:
        return None
    return ", ".join([words, *_manner(leg)])


def _crossing(leg: SpikeDrillLeg, way: str) -> str:
    """A place with no region is at the rim."""
    if leg.destination and not leg.destination.region:
        return f"Cross{way} to the rim"
    if leg.origin and not leg.origin.region:
        return f"Cross from the rim{way}"
    return f"Cross{way}"


def _manner(leg: SpikeDrillLeg) -> list[str]:
    manner = []
    if leg.uncharted:
        manner.append("with no rutter")
    elif leg.rutter and leg.rutter.fee_credits:
        manner.append("on a bought rutter")
    if leg.trim:
        manner.append("trimmed")
    if leg.rushed:
        manner.append("rushed")
    return manner
