"""What docs/planning.md promises of a list of routes, held against every route that brute force finds."""

import itertools
from collections import Counter

from tests.oracles import brute_force

NEAR = 0.03
# A ride's time is rounded to the minute, and a search takes it to grow evenly.
ROUNDING = 1


def restated(essence, trip, route, routes):
    """The brute-force route that flies as a planned one does. None for one that doubles back, as those are not listed.

    Where a tank can be filled at either of two places for one price, only one of them is listed.
    """

    def flown(legs, with_fuel):
        return [essence(leg) for leg in legs if with_fuel or leg["kind"] != "refuel"]

    shortfall = route["shortfall"] or {"fuel": 0}
    variants = [
        variant
        for variant in itertools.chain(*routes)
        if (variant.systems, variant.bill.credits, variant.bill.missing_fuel)
        == (route["systems"], route["costCredits"], shortfall["fuel"])
    ]
    variants.sort(key=lambda variant: brute_force.rank(trip, variant))
    for with_fuel in (True, False):
        for variant in variants:
            if flown(variant.legs, with_fuel) == flown(route["legs"], with_fuel):
                return variant
    assert len(set(route["systems"])) < len(route["systems"]) or "between" in trip["origin"], "No route has these legs."
    assert {"refuel", "scoop"} & {leg["kind"] for leg in route["legs"]}, "It doubles back, and not for fuel."
    return None


def is_behind(trip, route, other, share=0):
    """In its tier, or by over that share in the first measure of the objective."""
    objective = trip.get("objective", "best")
    if brute_force.tier(trip, route) != brute_force.tier(trip, other):
        return brute_force.tier(trip, route) > brute_force.tier(trip, other)
    own, theirs = (brute_force.merit(each, objective)[0] for each in (route, other))
    if objective == "safest":
        return own > theirs + share
    rounding = 0 if objective == "cheapest" else ROUNDING * len(route.legs) * own / (route.minutes or 1)
    return own > theirs * (1 + share) + rounding


class Promises(Counter):
    """Some hold for every trip, and the others are counted."""

    def check(self, essence, trip, routes, planned):
        """Returns the brute-force route for each planned one."""
        found, unlisted = [], routes
        for route in planned:
            # So a route that is listed twice is not found again.
            found.append(restated(essence, trip, route, unlisted))
            unlisted = [variants for variants in unlisted if found[-1] not in variants]
        best, first = brute_force.ranked(trip, routes)[0][0], found[0]
        if not any(brute_force.tier(trip, best)[:3]):
            assert planned[0]["shortfall"] is None, "A trip that can be flown is called one that cannot."
        self["trips"] += 1
        if first:
            assert not (self._is_exact(trip, routes) and is_behind(trip, first, best)), "It is not the best."
            self["worse"] += is_behind(trip, first, best, NEAR)
        listed = [each for each in found if each]
        for earlier, later in itertools.pairwise(listed):
            assert not is_behind(trip, earlier, later), "The routes are out of order."
        self["short"] += len(planned) < min(trip.get("maxRoutes", 1), len(routes))
        if len(listed) == len(found) > 1 and len(routes) > 1:
            self["lists"] += 1
            self["poor"] += is_behind(trip, found[1], brute_force.ranked(trip, routes)[1][0], NEAR)
        return found

    def hold(self):
        assert self["worse"] <= 0.02 * self["trips"], self
        assert self["short"] <= 0.02 * self["trips"], self
        assert self["poor"] <= 0.05 * self["lists"], self

    @staticmethod
    def _is_exact(trip, routes):
        """`fastest` and `cheapest` are, unless the purse binds or a route has a fee that it pays only once."""
        variants = list(itertools.chain(*routes))
        is_tight = any(variant.bill.missing_credits for variant in variants)
        has_fees = any((leg.get("rutter") or {}).get("feeCredits") for variant in variants for leg in variant.legs)
        may_ride_twice = "via" in trip or "calls" in trip or any(len(line["stops"]) > 2 for line in _lines(trip))
        return trip.get("objective") in ("fastest", "cheapest") and not is_tight and not (has_fees and may_ride_twice)


def _lines(trip):
    return trip["map"].get("leyLines", [])
