"""The hops of an Aether map, and every way to fly a given run of them."""

import itertools

from tests.oracles import aether_rules, brute_force, fuel, visible
from tests.oracles.aether_rules import burn, in_aether, rutter_row
from tests.oracles.brute_force import BETWEEN, Hop

NO_RUTTER = {"source": "none"}


class AetherPlanner:
    def __init__(self, trip):
        self.trip, self.systems, self.lines = trip, visible.systems(trip), visible.lines(trip)
        self.free = {line.id: self._free_rutter(line) for line in self.lines}
        self.reserve = aether_rules.reserve(trip)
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
        """The legs under each choice of rutters, with and without a break for fuel at each seller passed."""
        stretches = [[path] for path in paths] if "calls" in self.trip else [paths]
        runs = [_runs(stretch) for stretch in stretches]
        offers = sorted({self.lines[hop.way].id for path in paths for hop in path} & set(self.for_sale))
        baskets = [basket for size in range(len(offers) + 1) for basket in itertools.combinations(offers, size)]
        splits = [runs]
        if self._missing_fuel(self.legs(runs, ()), self.reserve):
            splits = itertools.product(*([each, *self._broken_at_a_seller(each)] for each in runs))
        found = []
        for split, basket in itertools.product(splits, baskets):
            found += self._refuelled(self.legs(split, basket))
        return found

    def _broken_at_a_seller(self, runs):
        """No fuel is burnt between a stretch's first line and its last, so it has no use for two breaks."""
        for number, run in enumerate(runs):
            for cut in range(1, len(run)):
                if fuel.sells(self.systems[run[cut].start]):
                    yield [*runs[:number], run[:cut], run[cut:], *runs[number + 1 :]]

    def _missing_fuel(self, legs, reserve):
        return max(0, sum(map(burn, legs)) + reserve - aether_rules.tank(self.trip)[0])

    def _refuelled(self, legs):
        """The legs with their best purchases: for what they burn, and, if it can be kept, for the reserve too."""
        found = [self._with_purchases(legs, 0)[0]]
        if self.reserve:
            bought, keeps_reserve = self._with_purchases(legs, self.reserve)
            if keeps_reserve and bought != found[0]:
                found.append(bought)
        return found

    def _sellers(self, legs):
        """Where fuel is sold before each leg and after the last, or None. A ship in the Aether has left its star."""
        here = [self.trip["origin"].get("system")]
        for leg in legs:
            here.append(leg["destination"]["system"] if leg["kind"] == "leyLine" else here[-1])
        if self.trip["ship"].get("inAether") and legs and in_aether(legs[0]):
            here[0] = None
        return [system if system and fuel.sells(self.systems[system]) else None for system in here]

    def _with_purchases(self, legs, reserve):
        """Tries every amount at every seller, keeping the best way to each amount left in the tank."""
        first, capacity = aether_rules.tank(self.trip)
        if not self._missing_fuel(legs, reserve):
            return legs, True
        # By the fuel left: (fuel lacked, credits, purchases, each amount negated so that early and large sorts first).
        best, sellers = {first: (0, 0, 0, ())}, self._sellers(legs)
        for number, seller in enumerate(sellers):
            wanted = min(capacity, _useful(legs[number:], reserve)) if seller else 0
            price = fuel.price(self.trip, {"origin": {"system": seller}}, 50)
            burnt = burn(legs[number]) if number < len(legs) else 0
            before, best = best, {}
            for left, (lacked, credits, count, amounts) in before.items():
                for units in range(max(0, wanted - left) + 1):
                    after = left + units - burnt
                    way = lacked + max(0, -after), credits + units * price, count + bool(units), (*amounts, -units)
                    best[max(0, after)] = min(way, best.get(max(0, after), way))
        kept = [way for left, way in best.items() if left >= reserve and not way[0]]
        found = []
        for number, units in enumerate(min(kept or best.values())[-1]):
            if units:
                found.append({"kind": "refuel", "units": -units, "origin": {"system": sellers[number]}})
            found += legs[number : number + 1]
        return found, bool(kept)

    def legs(self, runs, basket):
        """`runs` has, for each stretch, the hops of each of its ley-line legs."""
        rutters, legs = dict(self.free), []
        here, *stops = brute_force.places(self.trip)
        for number, stop in enumerate(stops):
            sailed = {self.lines[run[0].way].id for run in runs[number]}
            rutters |= {line: self.for_sale[line] for line in basket if line in sailed}
            legs += brute_force.with_stay(self.trip, number, self._stretch(here, stop, runs[number], rutters))
            here = self.place_at(here, stop, came_by_line=bool(runs[number]))
        ship = self.trip["ship"]
        for number in [number for number in aether_rules.stretches(legs)[0] if in_aether(legs[number])][:1]:
            legs[number]["rushed"] = bool(ship.get("rushedJump") if ship.get("inAether") else self.trip.get("rushed"))
        return legs

    def place_at(self, origin, stop, came_by_line):
        """Where a ship is that has got to a stop. Any part of a system will do for one that names no region."""
        if "region" in stop:
            return stop
        if not came_by_line:
            return origin | {"surface": None}
        regions = visible.shown(self.trip, self.systems[stop["system"]]["regions"])
        areas = [region["id"] for region in regions if region.get("arrivalArea")]
        return stop | {"region": areas[0]} if areas and not self.trip.get("avoidDropZones") else stop

    def _stretch(self, origin, destination, runs, rutters):
        legs = [self._run(run, rutters) for run in runs]
        legs += self._inside_system(origin, destination, rutters, came_by_line=bool(legs))
        jumps = [leg for leg in legs if in_aether(leg)]
        for leg in jumps:
            leg["trim"] = self.trip.get("trim", False) and leg.get("rank") != 1
        if jumps:
            jumps[0]["entry"] = "deep" if "between" in origin else self._region(origin).get("zone", "outer")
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

    def _inside_system(self, origin, destination, rutters, came_by_line):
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


def _useful(legs, reserve):
    """The most fuel that a ship buys for these legs. Past a stretch's last line, it buys for that stretch alone."""
    stretch = [legs[number] for number in aether_rules.stretches(legs)[0]]
    if stretch and not any(leg["kind"] == "leyLine" for leg in stretch):
        return sum(map(burn, stretch))
    return sum(map(burn, legs)) + reserve


def _runs(paths):
    return [list(run) for path in paths for _, run in itertools.groupby(path, lambda hop: hop.way)]


def _lift(kind, place):
    return [{"kind": kind, "lowGravity": place.get("lowGravity", False)}] if place.get("surface") else []


def essence(leg):
    """What the rules fix about a leg, whichever way it spells its defaults. The bill checks its fee."""
    leg = {field: value for field, value in leg.items() if value}
    kept = (
        "kind",
        "line",
        "rank",
        "hexes",
        "trim",
        "avoidDropZones",
        "rollSeparately",
        "lowGravity",
        "units",
        "minutes",
    )
    found = {field: leg[field] for field in kept if field in leg}
    if in_aether(leg):
        found |= {"entry": leg.get("entry", "outer"), "row": rutter_row(leg.get("rutter")), "rushed": "rushed" in leg}
    if leg["kind"] == "leyLine":
        found["ends"] = leg["origin"]["system"] or BETWEEN, leg["destination"]["system"]
    return found
