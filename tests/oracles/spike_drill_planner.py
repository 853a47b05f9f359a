"""Every way to fly a spike drill trip: each path, with each choice of rutters and of stops for fuel."""

import itertools
from fractions import Fraction

from tests.oracles import brute_force, visible
from tests.oracles import spike_drill_rules as rules
from tests.oracles.brute_force import Hop, Route

MOST_VARIANTS = 150


def _ends(thing):
    return frozenset(thing["between"])


class SpikeDrillPlanner:
    def __init__(self, trip):
        self.trip = trip
        self.systems = visible.systems(trip)
        self.stars = rules.stars(trip)
        self.courses = []
        for course in visible.shown(trip, trip["map"].get("courses", [])):
            if all(end in self.systems for end in course["between"]):
                self.courses.append(course)

    def hops(self, _start, _end):
        found = []
        for start, end in itertools.permutations(self.stars, 2):
            if self._hexes(start, end) <= rules.rating(self.trip):
                found.append(Hop(start, end, 0))
        return found

    def variants(self, paths):
        origin, hops = self.trip["origin"], list(itertools.chain(*paths))
        if not hops:
            return [self._within(origin, self.trip["destination"])]
        held = {_ends(rutter): rutter.get("ageYears", 0) for rutter in self.trip["ship"].get("rutters", [])}
        last = self._within({}, self.trip["destination"])
        found = []
        for legs in self._flights(hops, origin, rules.first_fuel(self.trip), held, self.trip.get("rushed", False)):
            found.append(legs + last)
            if len(found) > MOST_VARIANTS:
                raise brute_force.TooManyRoutes
        return found

    def _hexes(self, start, end):
        return max(1, rules.apart(self.trip, self.stars[start], self.stars[end]))

    def _within(self, start, end):
        legs, site = [], start.get("site")
        if start.get("region") != end.get("region"):
            legs.append({"kind": "betweenRegions"})
            site = None
        if site != end.get("site"):
            legs.append({"kind": "withinRegion"})
        return legs

    def _stops(self, place, fuel):
        """The legs that a ship may spend on fuel before its next drill."""
        found, room = [[]], rules.tank(self.trip) - fuel
        if self.systems[place["system"]].get("colonized"):
            for units in range(1, room + 1):
                found.append([{"kind": "refuel", "units": units, "origin": place}])
        if room and rules.has(self.trip, "fuelScoops"):
            found.append([{"kind": "scoop"}])
        return found

    def _rutters(self, ends, held):
        """The best free terms for a drill, then any better ones that are for sale."""
        unlisted = self.trip["map"].get("unlistedCourses", "uncharted" if self.courses else "charted")
        offers = []
        for course in self.courses:
            if _ends(course) == ends:
                offers.append({"ageYears": course.get("ageYears", 0.5), "feeCredits": course.get("feeCredits", 0)})
        free = [{"rutter": offer} for offer in offers if not offer["feeCredits"]]
        if not free:
            free.append({"uncharted": True} if unlisted == "uncharted" else {"rutter": {"ageYears": 0.5}})
        if ends in held:
            free.append({"rutter": {"ageYears": held[ends]}})
        found = [min(free, key=rules.rutter_row)]
        for offer in offers:
            if rules.rutter_row({"rutter": offer}) < rules.rutter_row(found[0]):
                found.append({"rutter": offer})
        return found

    def _flights(self, hops, place, fuel, held, rushed):
        if not hops:
            yield []
            return
        start, end, _ = hops[0]
        ends = frozenset((start, end))
        drill = {"kind": "drill", "origin": {"system": start}, "destination": {"system": end}}
        drill |= {"hexes": self._hexes(start, end), "trim": self.trip.get("trim", False), "rushed": rushed}
        to_rim = [{"kind": "betweenRegions"}] if "region" in place else []
        for stop, terms in itertools.product(self._stops(place, fuel), self._rutters(ends, held)):
            legs, left, kept = [*stop, *to_rim, drill | terms], fuel, held
            for leg in legs:
                left = rules.fuel_after(self.trip, left, leg)
            if terms.get("rutter", {}).get("feeCredits"):
                kept = held | {ends: terms["rutter"]["ageYears"]}
            for rest in self._flights(hops[1:], {"system": end}, left, kept, False):
                yield legs + rest


def measured(trip, hops, legs):
    """The search weighs each drill for the ship as it set out."""
    spares = rules.drives_and_spares(trip)[1]
    minutes, arrival, safe = Fraction(0), Fraction(1), Fraction(1)
    for leg in legs:
        if leg["kind"] != "drill":
            minutes += rules.plain_mean(trip, leg)
            continue
        drill = rules.drill_of(trip, leg)
        chance, mean = rules.drill_ends(drill, spares)["arrived"]
        minutes += mean
        arrival *= chance
        safe *= rules.safe_chance(drill)
    order = list(visible.systems(trip))
    systems = [trip["origin"]["system"], *(hop.end for hop in hops)]
    last_ties = len(legs), [order.index(system) for system in systems]
    uncharted = any(leg.get("uncharted") for leg in legs)
    return Route(systems, legs, rules.bill(trip | {"legs": legs}), uncharted, minutes, arrival, safe, last_ties)


def routes(trip):
    """Each path, as the list of its measured variants."""
    found = []
    for hops, variants in brute_force.candidates(trip, SpikeDrillPlanner(trip)):
        found.append([measured(trip, hops, legs) for legs in variants])
    return found


def essence(leg):
    """What a leg of ours and a leg of the service must share to be the same."""
    if leg["kind"] == "refuel":
        return "refuel", leg["units"], leg["origin"].get("region")
    if leg["kind"] != "drill":
        return leg["kind"], bool(leg.get("trim"))
    fee = (leg.get("rutter") or {}).get("feeCredits", 0)
    return leg["destination"]["system"], leg["hexes"], rules.rutter_row(leg), fee, leg["trim"], leg["rushed"]
