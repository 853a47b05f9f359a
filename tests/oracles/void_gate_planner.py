"""The hops of a Void Gate map, and the legs that fly a given run of them."""

import itertools
import math

from tests.oracles import brute_force, visible
from tests.oracles.brute_force import Hop
from tests.oracles.void_gate_rules import CHECKED, grade

GATELESS = math.inf


class VoidGatePlanner:
    def __init__(self, trip):
        self.trip, self.systems, self.gates = trip, visible.systems(trip), visible.gates(trip)
        self.gateless = set(self.systems) - {end for gate in self.gates for end in gate["between"]}

    def hops(self, start, end):
        found = [Hop(*gate["between"], way) for way, gate in enumerate(self.gates)]
        found += [Hop(hop.end, hop.start, hop.way) for hop in found if not self.gates[hop.way].get("oneWay")]
        for a, b in itertools.permutations(self.systems, 2):
            needed = (a == start and a in self.gateless) or (b == end and b in self.gateless)
            if needed and self._lets_in(a, b) and self._lets_in(b, a):
                found.append(Hop(a, b, GATELESS))
        return found

    def _lets_in(self, system, other):
        here, there = self.systems[system], self.systems[other]
        return here.get("district") == there.get("district") and other in here.get("reachableFrom", [other])

    def _crosses_districts(self, hop):
        return hop.way != GATELESS and self.gates[hop.way].get("interDistrict", False)

    def _jump(self, hop):
        ends = {"origin": {"system": hop.start}, "destination": {"system": hop.end}}
        if hop.way == GATELESS:
            kind, source, fields = "gateless", self.systems[hop.end], ("mapped", "grade")
        else:
            kind, source, fields = "gate", self.gates[hop.way], ("time", "unit", "interDistrict")
        return {"kind": kind} | ends | {field: source[field] for field in fields if field in source}

    def variants(self, paths):
        """There is nothing to buy, and so one way to fly a route."""
        stretches, legs = [[path] for path in paths] if "calls" in self.trip else [paths], []
        for number, ends in enumerate(itertools.pairwise(brute_force.places(self.trip))):
            legs += brute_force.with_stay(self.trip, number, self._legs(*ends, stretches[number]))
        return [legs]

    def _legs(self, origin, destination, paths):
        region, site, legs = origin.get("region"), origin.get("site"), []
        far_out = origin.get("atDistrictGate", False)
        for hop in [*itertools.chain(*paths), None]:
            must_be_far_out = self._crosses_districts(hop) if hop else destination.get("atDistrictGate", False)
            if far_out != must_be_far_out:
                legs.append({"kind": "districtApproach"})
                region, site, far_out = destination.get("region") if hop is None else None, None, must_be_far_out
            if hop is None:
                break
            if region and hop.way != GATELESS:
                legs.append({"kind": "betweenRegions"})
            legs.append(self._jump(hop))
            region = site = None
        if region != destination.get("region"):
            legs.append({"kind": "betweenRegions"})
            site = None
        if site != destination.get("site"):
            legs.append({"kind": "withinRegion"})
        return legs


def essence(leg):
    """What the rules fix about a leg, whichever way it spells its defaults."""
    found = {field: leg[field] for field in ("kind", "time", "unit", "interDistrict", "minutes") if leg.get(field)}
    if leg["kind"] in CHECKED:
        found |= {"grade": grade(leg), "unmapped": leg.get("mapped") is False}
    if leg["kind"] in ("gate", "gateless"):
        found["ends"] = leg["origin"]["system"], leg["destination"]["system"]
    return found
