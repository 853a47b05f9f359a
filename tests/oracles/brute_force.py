"""Lists every route and sorts the lot."""

import itertools
import math
from fractions import Fraction
from typing import NamedTuple

from tests.oracles import visible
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


def _paths(hops, here, end, closed):
    if here == end:
        yield []
        return
    for hop in hops:
        if hop.start == here and hop.end not in closed:
            yield from ([hop, *rest] for rest in _paths(hops, hop.end, end, closed | {hop.end}))


def candidates(trip, planner):
    """The hops of every route and each list of legs that flies it, whether or not this ship may."""
    stops = [trip["origin"].get("system", BETWEEN), *trip.get("via", []), trip["destination"]["system"]]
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


def measured(trip, rules, hops, legs):
    flown, order = trip | {"legs": legs}, list(visible.systems(trip))
    systems = [hop.end for hop in hops]
    if "system" in trip["origin"]:
        systems.insert(0, trip["origin"]["system"])
    last_ties = len(legs), [order.index(system) for system in systems], [hop.way for hop in hops]
    minutes = rules.planning_minutes(flown)
    return Route(systems, legs, rules.bill(flown), rules.uncharted(flown), minutes, *rules.arrival(flown), last_ties)


def merit(route, objective):
    cost = route.bill.credits
    if objective == "best":
        return route.minutes / route.arrival, cost, -route.safe
    if objective == "fastest":
        return route.minutes, -route.safe, cost
    if objective == "cheapest":
        return cost, route.minutes, -route.safe
    return -route.safe, route.minutes, cost


def rank(trip, route):
    objective = trip.get("objective", "best")
    shunned = route.uncharted and objective != "fastest" and not trip.get("allowUncharted")
    too_dear = route.bill.has_stores and route.bill.credits > trip["ship"].get("credits", math.inf)
    return shunned, not route.bill.has_stores, too_dear, merit(route, objective), route.last_ties


def ranked(trip, routes):
    """Each route once, best first, as the list of its variants that tie for its highest rank."""
    found = []
    for variants in routes:
        ranks = [rank(trip, variant) for variant in variants]
        highest = min(ranks)
        found.append((highest, [variant for variant, own in zip(variants, ranks, strict=True) if own == highest]))
    found.sort(key=lambda each: each[0])
    return [variants for _, variants in found]
