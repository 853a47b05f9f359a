"""What must hold of the page's requests, at the sizes that tables bring."""

import gc
import json
import random
from functools import cache

import pytest

from benchmarks import bodies, ordinary
from benchmarks.from_the_page import page_trip
from leygate.refusals import Refusal
from tests.engine.test_rankings import merit, tier
from tests.support import REGISTRY

RULESETS = ["aether", "voidGate", "spikeDrill", "jumpSpace"]


@cache
def corpus(stars):
    return dict(ordinary.corpus(stars, seed="table"))


def routes_of(request):
    """None where there is no route. Any other refusal is a fault."""
    try:
        return REGISTRY.call("planRoute", json.loads(json.dumps(request))).model_dump()["routes"]
    except Refusal as refusal:
        if refusal.code != "noRoute":
            raise
        return None


def page_trips(ruleset, number, is_wanted):
    """So many that have a route, on 100 stars, each with its routes."""
    rng, found = random.Random(ruleset), []
    while len(found) < number:
        trip = page_trip(rng, rng.choice(corpus(100)[ruleset])[1])
        if is_wanted(trip) and (routes := routes_of(trip)):
            found.append((trip, routes))
    return found


@pytest.mark.parametrize("ruleset", RULESETS)
def test_long_runs_with_a_purse_and_deadlines_are_answered_and_their_wins_are_true(ruleset):
    def is_hard(trip):
        return len(trip.get("calls", ())) >= 5 and "credits" in trip["ship"] and "deadlineMinutes" in trip

    for trip, routes in page_trips(ruleset, 3, is_hard):
        orders = {tuple(call["index"] for call in route["calls"]) for route in routes}
        assert [sorted(order) for order in orders] == [list(range(len(trip["calls"])))]
        for route in routes:
            assert route["feasible"] or not route["wins"]
            rivals = [each for each in routes if tier(each) == tier(route)]
            for objective in route["wins"]:
                assert merit(route, objective) == min(merit(each, objective) for each in rivals)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_comparison_finds_a_route_as_cheap_as_cheapest_alone_does(ruleset):
    for trip, routes in page_trips(ruleset, 5, lambda trip: "calls" not in trip):
        (alone,) = routes_of(trip | {"compare": False, "carryOn": False, "objective": "cheapest", "maxRoutes": 1})
        winners = [route["costCredits"] for route in routes if "cheapest" in route["wins"]]
        assert winners == [alone["costCredits"]] * alone["feasible"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_longer_list_of_routes_begins_with_the_shorter(ruleset):
    """So a `routeIndex` flies the route that was shown, with or without `maxRoutes`."""
    for trip, _ in page_trips(ruleset, 4, lambda trip: "calls" not in trip):
        lists = [routes_of(trip | {"carryOn": False, "maxRoutes": number}) for number in (2, 3, 5, 10)]
        legs = [[route["legs"] for route in routes] for routes in lists]
        assert legs == [legs[-1][: len(each)] for each in legs]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_best_order_is_in_time_as_often_as_the_order_given(ruleset):
    def has_deadlines(trip):
        return len(trip.get("calls", ())) in (3, 4) and "deadlineMinutes" in trip

    def first_attempt(trip, call_order):
        routes = routes_of(trip | {"compare": False, "carryOn": False, "maxRoutes": 1, "callOrder": call_order})
        return routes and (tier(routes[0]), sum(call["byDeadline"] or 0 for call in routes[0]["calls"]))

    for trip, _ in page_trips(ruleset, 4, has_deadlines):
        if given := first_attempt(trip, "given"):
            best_tier, in_time = first_attempt(trip, "best")
            assert (best_tier, -in_time) <= (given[0], 0.02 - given[1])


def test_a_reach_with_a_large_tank_and_a_purse_covers_1000_stars():
    """Stars fill two hexes in five, so with a range of six none is cut off."""
    chart = {"systems": ordinary.stars(random.Random("reach"), 1000)}
    ship = {"driveRating": 6, "fuelCapacity": 6, "fuelScoops": True, "credits": 5000}
    request = {"ruleset": "spikeDrill", "map": chart, "origin": {"system": chart["systems"][500]["id"]}, "ship": ship}
    assert len(REGISTRY.call("findReach", request).systems) == 999


def test_a_reach_is_answered_where_one_star_in_a_thousand_sells_fuel():
    """Each star has its own reserve, which is what it takes to get from there to that one."""
    trip = bodies.sector("aether", 32, 32, even=True)
    del trip["destination"]
    trip["map"]["systems"][-1]["sellsFuel"] = True
    assert len(REGISTRY.call("findReach", trip).systems) == 32 * 32 - 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_plan_of_one_attempt_leaves_nothing_for_the_garbage_collector(ruleset):
    """Cycles would hold its whole map, and to collect that takes a fifth as long again."""
    ((trip, _),) = page_trips(ruleset, 1, lambda trip: "calls" not in trip)
    trip["carryOn"] = False
    routes_of(trip)
    gc.collect()
    gc.disable()
    try:
        routes_of(trip)
        assert gc.collect() == 0
    finally:
        gc.enable()
