"""The legs of a plan, as a GM would say them."""

from leygate.plugin import Chart
from leygate.rulesets.void_gate.maps import VoidGateSystem
from leygate.rulesets.void_gate.schema import VoidGateLeg


def leg_in_words(chart: Chart[VoidGateSystem], leg: VoidGateLeg) -> str | None:
    way = chart.way(leg.origin, leg.destination)
    if leg.kind == "gate":
        return f"Take the {'district gate' if leg.inter_district else 'gate'}{way}"
    if leg.kind == "gateless":
        return f"Jump without a gate{way}{', which is unmapped' if leg.mapped is False else ''}"
    if leg.kind == "districtApproach":
        if leg.destination and leg.destination.at_district_gate:
            return f"Fly out{way} to the district gate"
        if leg.origin and leg.origin.at_district_gate:
            return f"Fly in from the district gate{way}"
        return f"Fly the approach of the district gate{way}"
    if leg.kind == "betweenRegions" and leg.origin and leg.destination:
        # A place with no region is where ships jump, at a gate or without one.
        if not leg.destination.region:
            return f"Fly out on thrusters{way}"
        if not leg.origin.region:
            return f"Fly in on thrusters{way}"
    if leg.kind in ("withinRegion", "betweenRegions"):
        return f"Fly on thrusters{way}"
    return None
