"""Lists every route and sorts the lot."""

import itertools
import math
from fractions import Fraction
from typing import NamedTuple

from tests.oracles import bills, visible
from tests.oracles.bills import Bill

MOST_ROUTES = 600
BETWEEN = "between"  # Stands for the system of an origin that has none.


class TooManyRoutes(Exception):
    pass


class Hop(NamedTuple):
    start: str
    end: str
    way: float  # The place of its line or gate in the map.


class Route(NamedTuple):
    systems: list
    legs: list
    bill: Bill
    uncharted: bool
    minutes: Fraction
    arrival: Fraction
    safe: Fraction
    last_ties: tuple
    keeps_reserve: bool = True


def _paths(hops, here, end, closed):
    if here == end:
        yield []
        return
    for hop in hops:
        if hop.start == here and hop.end not in closed:
            yield from ([hop, *rest] for rest in _paths(hops, hop.end, end, closed | {hop.end}))


def places(trip):
    """The origin, each call and any destination."""
    found = [trip["origin"], *(call["place"] for call in trip.get("calls", []))]
    return [*found, trip["destination"]] if "destination" in trip else found


def with_stay(trip, number, legs):
    """The legs of a stretch, with the stay at the call that it leads to, if it does."""
    if number >= len(trip.get("calls", [])):
        return legs
    stay = trip["calls"][number].get("stayMinutes", 0)
    if stay or not legs:
        legs = [*legs, {"kind": "wait", "minutes": stay}]
    return [*legs[:-1], legs[-1] | {"call": number}]


def candidates(trip, planner):
    """The hops of every route and each list of legs that flies it, whether or not this ship may."""
    stops = [place.get("system", BETWEEN) for place in places(trip)]
    stops[1:1] = trip.get("via", [])
    avoid = set(trip.get("avoid", []))
    stages = [list(_paths(planner.hops(a, b), a, b, avoid | {a})) for a, b in itertools.pairwise(stops)]
    if math.prod(map(len, stages)) > MOST_ROUTES:
        raise TooManyRoutes
    found, count = [], 0
    for paths in itertools.product(*stages):
        variants = planner.variants(paths)
        found.append((list(itertools.chain(*paths)), variants))
        count += len(variants)
        if count > MOST_ROUTES:
            raise TooManyRoutes
    return found


def _measured(trip, rules, hops, legs, reserve):
    flown, order = trip | {"legs": legs}, list(visible.systems(trip))
    systems = [hop.end for hop in hops]
    if "system" in trip["origin"]:
        systems.insert(0, trip["origin"]["system"])
    last_ties = len(legs), [order.index(system) for system in systems], [hop.way for hop in hops]
    minutes, bill = rules.planning_minutes(flown), rules.bill(flown)
    keeps_reserve = bill.fuel_left >= reserve
    return Route(systems, legs, bill, rules.uncharted(flown), minutes, *rules.arrival(flown), last_ties, keeps_reserve)


def flyable(trip, rules, planner):
    """The measured variants of each route that this ship may fly, and the refusals that the others earn."""
    routes, refusals, reserve = [], set(), rules.reserve(trip)
    for hops, variants in candidates(trip, planner):
        lacks = rules.lacks(trip | {"legs": variants[0]})
        refusals |= lacks
        if not lacks:
            routes.append([_measured(trip, rules, hops, legs, reserve) for legs in variants])
    return routes, refusals


def merit(route, objective):
    cost = route.bill.credits
    if objective == "best":
        return route.minutes / route.arrival, cost, -route.safe
    if objective == "fastest":
        return route.minutes, -route.safe, cost
    if objective == "cheapest":
        return cost, route.minutes, -route.safe
    return -route.safe, route.minutes, cost


def tier(trip, route):
    shunned = route.uncharted and trip.get("objective") != "fastest" and not trip.get("allowUncharted")
    stores = route.bill.missing_fuel + route.bill.missing_bombs
    credits = bills.missing_credits(trip, route.bill.credits)
    return shunned, stores, credits, not (stores or credits or route.keeps_reserve)


def rank(trip, route):
    return tier(trip, route), merit(route, trip.get("objective", "best")), route.last_ties


def kept_out(trip, routes, share):
    """The routes that only fuel or money ranks under the first, and that take under this share of its time.

    Each is flown as it would be with this purse, and with money enough. Both make every stop for fuel that they can.
    """
    first = ranked(trip, routes)[0][0]
    rich = trip | {"ship": {field: value for field, value in trip["ship"].items() if field != "credits"}}
    rivals = [variants[0] for variants in ranked(trip, routes) + ranked(rich, routes)]
    rivals = [route for route in rivals if tier(trip, route)[0] == tier(trip, first)[0]]
    return [
        route for route in rivals if tier(trip, route) > tier(trip, first) and route.minutes < share * first.minutes
    ]


def ranked(trip, routes):
    """Each route once, best first, as the list of its variants that tie for its highest rank."""
    found = []
    for variants in routes:
        ranks = [rank(trip, variant) for variant in variants]
        highest = min(ranks)
        found.append((highest, [variant for variant, own in zip(variants, ranks, strict=True) if own == highest]))
    found.sort(key=lambda each: each[0])
    return [variants for _, variants in found]
