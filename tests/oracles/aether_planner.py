"""The hops of an Aether map, and every way to fly a given run of them."""

import itertools

from tests.oracles import visible
from tests.oracles.aether_rules import burn, in_aether, rutter_row
from tests.oracles.brute_force import BETWEEN, Hop

NO_RUTTER = {"source": "none"}


class AetherPlanner:
    def __init__(self, trip):
        self.trip, self.systems, self.lines = trip, visible.systems(trip), visible.lines(trip)
        self.free = {line.id: self._free_rutter(line) for line in self.lines}
        self.for_sale = {}
        for line in self.lines:
            if (line.rutter or {}).get("feeCredits") and rutter_row(line.rutter) < rutter_row(self.free[line.id]):
                self.for_sale[line.id] = line.rutter

    def _free_rutter(self, line):
        """The best that the crew holds or gets for nothing."""
        public = line.rutter
        if public is None or public.get("feeCredits"):
            public = {"source": "atlas"} if line.in_atlas else NO_RUTTER
        held = [rutter for rutter in self.trip["ship"].get("rutters", []) if rutter["line"] == line.id]
        return min([*held, public], key=rutter_row)

    def _mark(self, line, stop):
        return visible.mark_of(line, self.trip["origin"]["between"]) if stop == BETWEEN else line.marks[stop]

    def hops(self, start, _end):
        found = []
        for way, line in enumerate(self.lines):
            marks = line.marks
            if start == BETWEEN and self.trip["origin"]["between"]["line"] == line.id:
                marks = marks | {BETWEEN: self._mark(line, BETWEEN)}
            for a, b in itertools.pairwise(sorted(marks, key=marks.get)):
                found += [Hop(a, b, way), Hop(b, a, way)]
        return found

    def variants(self, paths):
        """The legs under each set of purchases, with and without a stop for fuel at each colony passed."""
        runs = [list(run) for path in paths for _, run in itertools.groupby(path, lambda hop: hop.way)]
        offers = sorted({self.lines[run[0].way].id for run in runs} & set(self.for_sale))
        baskets = [basket for size in range(len(offers) + 1) for basket in itertools.combinations(offers, size)]
        splits = [runs]
        if self._missing_fuel(self.legs(runs, ())):
            splits += self._broken_at_a_colony(runs)
        return [self._refuelled(self.legs(split, basket)) for split in splits for basket in baskets]

    def _broken_at_a_colony(self, runs):
        for number, run in enumerate(runs):
            for cut in range(1, len(run)):
                if self.systems[run[cut].start].get("colonized"):
                    yield [*runs[:number], run[:cut], run[cut:], *runs[number + 1 :]]

    def _tank(self):
        capacity = self.trip["ship"].get("fuelCapacity", 10)
        return self.trip["ship"].get("fuel", capacity), capacity

    def _missing_fuel(self, legs):
        return max(0, sum(map(burn, legs)) - self._tank()[0])

    def _refuelled(self, legs):
        """Buys what the rest of the route lacks, as early as it can. A ship in the Aether has left its star."""
        fuel, capacity = self._tank()
        here, found = self.trip["origin"].get("system"), []
        if self.trip["ship"].get("inAether") and legs and in_aether(legs[0]):
            here = None
        for number, leg in enumerate(legs):
            units = min(sum(map(burn, legs[number:])), capacity) - fuel
            if units > 0 and here and self.systems[here].get("colonized"):
                found.append({"kind": "refuel", "units": units})
                fuel += units
            fuel = max(0, fuel - burn(leg))
            found.append(leg)
            if in_aether(leg):
                here = leg.get("destination", self.trip["destination"])["system"]
        return found

    def legs(self, runs, basket):
        origin, destination = self.trip["origin"], self.trip["destination"]
        rutters = self.free | {line: self.for_sale[line] for line in basket}
        legs = [self._run(run, rutters) for run in runs]
        legs += self._inside_system(rutters, came_by_line=bool(legs))
        jumps = [leg for leg in legs if in_aether(leg)]
        for leg in jumps:
            leg["trim"] = self.trip.get("trim", False) and leg.get("rank") != 1
        if jumps:
            entry = "deep" if "between" in origin else self._region(origin).get("zone", "outer")
            ship = self.trip["ship"]
            rushed = ship.get("rushedJump") if ship.get("inAether") else self.trip.get("rushed")
            jumps[0] |= {"entry": entry, "rushed": bool(rushed)}
        if not legs and origin.get("surface") == destination.get("surface"):
            return []
        return [*_lift("ascent", origin), *legs, *_lift("descent", destination)]

    def _region(self, place):
        regions = self.systems[place["system"]]["regions"]
        return next((region for region in regions if region["id"] == place.get("region")), {})

    def _run(self, hops, rutters):
        line, start, end = self.lines[hops[0].way], hops[0].start, hops[-1].end
        return {
            "kind": "leyLine",
            "origin": {"system": start},
            "destination": {"system": end},
            "line": line.id,
            "rank": line.rank,
            "hexes": abs(line.marks[end] - self._mark(line, start)),
            "rutter": rutters[line.id],
            "avoidDropZones": self.trip.get("avoidDropZones", False),
        }

    def _inside_system(self, rutters, came_by_line):
        origin, destination = self.trip["origin"], self.trip["destination"]
        if "region" not in destination:
            return []
        region, site, legs = origin.get("region"), origin.get("site"), []
        if came_by_line:
            drops_in = self._region(destination).get("arrivalArea") and not self.trip.get("avoidDropZones")
            region, site = destination["region"] if drops_in else None, None
        if region != destination["region"]:
            legs.append({"kind": "betweenRegions", "rutter": self.local_rutter(destination["system"], rutters)})
            site = None
        if site != destination.get("site"):
            legs.append({"kind": "withinRegion"})
        return legs

    def local_rutter(self, system, rutters):
        if self.systems[system].get("colonized"):
            return {"source": "survey"}
        local = [rutters[line.id] for line in self.lines if system in line.marks]
        return min(local, key=rutter_row, default=NO_RUTTER) | {"feeCredits": 0}


def _lift(kind, place):
    return [{"kind": kind, "lowGravity": place.get("lowGravity", False)}] if place.get("surface") else []


def essence(leg):
    """What the rules fix about a leg, whichever way it spells its defaults. The bill checks its fee."""
    leg = {field: value for field, value in leg.items() if value}
    kept = ("kind", "line", "rank", "hexes", "trim", "avoidDropZones", "rollSeparately", "lowGravity", "units")
    found = {field: leg[field] for field in kept if field in leg}
    if in_aether(leg):
        found |= {"entry": leg.get("entry", "outer"), "row": rutter_row(leg.get("rutter")), "rushed": "rushed" in leg}
    if leg["kind"] == "leyLine":
        found["ends"] = leg["origin"]["system"] or BETWEEN, leg["destination"]["system"]
    return found
