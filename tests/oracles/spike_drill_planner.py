"""Every way to fly a spike drill trip: each path, with each choice of rutters and of stops for fuel."""

import itertools
from fractions import Fraction
from typing import NamedTuple

from tests.oracles import brute_force, fuel, visible
from tests.oracles import spike_drill_rules as rules
from tests.oracles.brute_force import Hop, Route

MOST_VARIANTS = 150


class Flight(NamedTuple):
    """The legs so far, and the fuel and rutters that they leave the ship with."""

    legs: list
    loads: int
    held: dict


def _ends(thing):
    return frozenset(thing["between"])


class SpikeDrillPlanner:
    def __init__(self, trip):
        self.trip = trip
        self.systems = visible.systems(trip)
        self.stars = rules.stars(trip)
        self.reserve = rules.reserve(trip)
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
        stretches = paths if "calls" in self.trip else [list(itertools.chain(*paths))]
        held = {_ends(rutter): rutter.get("ageYears", 0) for rutter in self.trip["ship"].get("rutters", [])}
        found = []
        for legs in self._runs(stretches, 0, Flight([], rules.first_fuel(self.trip), held)):
            found.append(legs)
            if len(found) > MOST_VARIANTS:
                raise brute_force.TooManyRoutes
        return found

    def _runs(self, stretches, number, flight):
        """Every way to fly on from the start of this stretch."""
        places = brute_force.places(self.trip)
        if number == len(stretches):
            stops = self._stops(places[-1], flight.loads) if flight.loads < self.reserve else [[]]
            yield from (flight.legs + stop for stop in stops)
            return
        start, end, hops = places[number], places[number + 1], stretches[number]
        for flown in self._flights(hops, start, flight):
            own = flown.legs[len(flight.legs) :] + self._within({} if hops else start, end)
            legs = flight.legs + brute_force.with_stay(self.trip, number, own)
            yield from self._runs(stretches, number + 1, flown._replace(legs=legs))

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

    def _stops(self, place, loads):
        """The legs that a ship may spend on fuel before its next drill."""
        found, room = [[]], rules.tank(self.trip) - loads
        if fuel.sells(self.systems[place["system"]]):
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

    def _flights(self, hops, place, flight):
        if not hops:
            yield flight
            return
        start, end, _ = hops[0]
        ends = frozenset((start, end))
        rushed = self.trip.get("rushed", False) and not any(
            leg["kind"] == "drill" or "call" in leg for leg in flight.legs
        )
        drill = {"kind": "drill", "origin": {"system": start}, "destination": {"system": end}}
        drill |= {"hexes": self._hexes(start, end), "trim": self.trip.get("trim", False), "rushed": rushed}
        to_rim = [{"kind": "betweenRegions"}] if "region" in place else []
        for stop, terms in itertools.product(self._stops(place, flight.loads), self._rutters(ends, flight.held)):
            legs, loads, held = [*stop, *to_rim, drill | terms], flight.loads, flight.held
            for leg in legs:
                loads = rules.fuel_after(self.trip, loads, leg)
            if terms.get("rutter", {}).get("feeCredits"):
                held = held | {ends: terms["rutter"]["ageYears"]}
            yield from self._flights(hops[1:], {"system": end}, Flight(flight.legs + legs, loads, held))


def measured(trip, hops, legs, reserve):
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
    bill = rules.bill(trip | {"legs": legs})
    return Route(systems, legs, bill, uncharted, minutes, arrival, safe, last_ties, bill.fuel_left >= reserve)


def routes(trip):
    """Each path, as the list of its measured variants."""
    found, planner = [], SpikeDrillPlanner(trip)
    for hops, variants in brute_force.candidates(trip, planner):
        found.append([measured(trip, hops, legs, planner.reserve) for legs in variants])
    return found


def essence(leg):
    """What a leg of ours and a leg of the service must share to be the same."""
    if leg["kind"] == "refuel":
        return "refuel", leg["units"], leg["origin"].get("region")
    if leg["kind"] != "drill":
        return leg["kind"], bool(leg.get("trim"))
    fee = (leg.get("rutter") or {}).get("feeCredits", 0)
    return leg["destination"]["system"], leg["hexes"], rules.rutter_row(leg), fee, leg["trim"], leg["rushed"]
