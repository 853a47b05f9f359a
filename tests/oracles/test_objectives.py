"""The routes under every objective, against brute force."""

import itertools
from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

import pytest

from tests.oracles import (
    aether_planner,
    aether_routes,
    aether_rules,
    brute_force,
    maps,
    void_gate_planner,
    void_gate_rules,
)
from tests.oracles.bills import assert_bill
from tests.oracles.cases import Reached, seeded, showing
from tests.oracles.figures import assert_chance, assert_figures
from tests.oracles.promises import Promises
from tests.support import call, codes, refusal


class Oracle(NamedTuple):
    ruleset: str
    request: Callable
    rules: ModuleType
    planner: type
    essence: Callable
    check_more: Callable
    must_reach: list


def note_district_gates(trip, _route, due, reached):
    first_kind = due.legs[0]["kind"] if due.legs else None
    reached.note(
        goes_straight_through=trip["origin"].get("atDistrictGate") and first_kind == "gate",
        flies_back_in=trip["origin"].get("atDistrictGate") and first_kind == "districtApproach",
        ends_far_out=trip["destination"].get("atDistrictGate"),
    )


AETHER = Oracle(
    "aether",
    maps.aether_request,
    aether_rules,
    aether_planner.AetherPlanner,
    aether_planner.essence,
    aether_routes.check_route,
    [
        *["noPilot", "ascent", "betweenRegions", "withinRegion", "descent", "refuel", *aether_rules.RISKS],
        *["roundingDecides", "unchartedRanksLast", "unchartedAllowed", "unchartedIsFastest"],
    ],
)
VOID_GATE = Oracle(
    "voidGate",
    maps.void_gate_request,
    void_gate_rules,
    void_gate_planner.VoidGatePlanner,
    void_gate_planner.essence,
    note_district_gates,
    ["voidDriveRequired", "navigatorRequired", "cryoTubesRequired", "gateless", "districtApproach", "withinRegion"],
)


def split_by_purse(rng, trip, routes):
    """A purse at the price of some route, or a credit short of it, splits the list."""
    free_choice = brute_force.ranked(trip, routes)[0][0]
    prices = [variant.bill.credits for variants in routes for variant in variants]
    cheaper = [price for price in prices if price < free_choice.bill.credits]
    if rng.random() < (0.6 if cheaper else 0.4):
        price = rng.choice([*(cheaper or prices), free_choice.bill.credits])
        trip["ship"]["credits"] = max(0, price - (rng.random() < 0.3))
    return free_choice


def check_plan(oracle, rng, trip, reached, promises):
    rules = oracle.rules
    routes, refusals = brute_force.flyable(trip, rules, oracle.planner(trip))
    if not routes:
        code = refusal("planRoute", oracle.ruleset, **trip).code
        assert code in (refusals or {"noRoute"})
        reached[code] += 1
        return
    free_choice = split_by_purse(rng, trip, routes)
    ranked = brute_force.ranked(trip, routes)[: trip.get("maxRoutes", 1)]
    actual = call("planRoute", oracle.ruleset, **trip)["routes"]
    expected = promises.check(oracle.essence, trip, routes, actual)
    if None in expected:
        return
    for got, due in zip(actual, expected, strict=True):
        assert_bill(got, rules.bill(trip | {"legs": due.legs}))
        assert_chance(got["odds"]["arrival"], due.arrival)
        assert ("uncharted" in codes(got)) == due.uncharted
        oracle.check_more(trip, got, due, reached)
    if rng.random() < 0.1:
        assert_figures(actual[-1], rules, trip | {"legs": expected[-1].legs})
    check_better_route(trip, routes, actual[0])
    note_ranking(reached, trip, expected)
    if oracle is AETHER:
        note_reserve(reached, trip, routes)
    reached.note(
        purse_changes_choice=ranked[0][0] != free_choice,
        partly_affordable=len({route["feasible"] for route in actual}) == 2,
        none_affordable=not actual[0]["feasible"],
        list_cut_short=len(routes) > len(expected),
        crippled="shipCrippled" in codes(actual[0]),
        leaves_avoided_star=trip["origin"].get("system") in trip.get("avoid", []) and len(expected[0].systems) > 1,
        uses_a_discovery=set(expected[0].systems) & set(trip.get("discovered", [])),
    )


def check_better_route(trip, routes, first):
    """A crew is told only of a route that is kept out, and always if its objective would have picked that one."""
    objective, is_told = trip.get("objective", "best"), "betterRoute" in codes(first)
    if is_told:
        assert brute_force.kept_out(trip, routes, 0.751)
    else:
        own = brute_force.merit(brute_force.ranked(trip, routes)[0][0], objective)
        assert all(brute_force.merit(route, objective) >= own for route in brute_force.kept_out(trip, routes, 0.749))
    return is_told


def note_reserve(reached, trip, routes):
    first = brute_force.ranked(trip, routes)[0][0]
    careless = [[variant._replace(keeps_reserve=True) for variant in variants] for variants in routes]
    reached.note(
        reserve_changes_choice=first.legs != brute_force.ranked(trip, careless)[0][0].legs,
        reserve_given_up=not first.keeps_reserve,
    )


def note_ranking(reached, trip, routes):
    objective = trip.get("objective", "best")
    reached.update([objective, *trip, *{leg["kind"] for route in routes for leg in route.legs}])
    reached.note(passes_a_star_again=len(set(routes[0].systems)) < len(routes[0].systems))
    for first, second in itertools.pairwise(routes):
        ahead, behind = brute_force.merit(first, objective), brute_force.merit(second, objective)
        tied = ahead == behind
        if 0 < abs(first.minutes - second.minutes) < 3 and "leyLines" in trip["map"]:
            reached["roundingDecides"] += 1
        if second.uncharted and not first.uncharted and behind < ahead:
            reached["unchartedRanksLast"] += 1
        if first.uncharted and not second.uncharted:
            reached["unchartedAllowed" if objective != "fastest" else "unchartedIsFastest"] += 1
        reached.note(
            second_key_decides=ahead[0] == behind[0] and not tied,
            third_key_decides=ahead[:2] == behind[:2] and not tied,
            map_order_decides=tied and len(first.legs) == len(second.legs) and first.systems != second.systems,
            line_or_gate_decides=tied and first.last_ties[:2] == second.last_ties[:2],
        )


@pytest.mark.parametrize("oracle", [AETHER, VOID_GATE], ids=lambda oracle: oracle.ruleset)
def test_plans_match_brute_force(oracle):
    reached, promises = Reached(), Promises()
    for rng in seeded(f"{oracle.ruleset} plans", 320):
        trip = oracle.request(rng)
        try:
            with showing(trip):
                check_plan(oracle, rng, trip, reached, promises)
        except brute_force.TooManyRoutes:
            continue
    promises.hold()
    reached.check(*oracle.must_reach, *maps.OBJECTIVES, "noRoute", "via", "avoid", "includeHidden", at_least=1)


def test_a_detour_that_rounds_to_nothing_passes_no_star_twice():
    # Each leg takes the one-minute floor, with or without the spur, and the spur comes first in the map.
    chart = {
        "systems": [{"id": star} for star in ("spur", "start", "fork", "goal")],
        "leyLines": [
            {"id": "in", "rank": 1, "stops": ["start", "fork", "spur"], "hopHexes": [1, 1]},
            {"id": "out", "rank": 1, "stops": ["spur", "fork", "goal"], "hopHexes": [1, 1]},
        ],
    }
    ends = {"origin": {"system": "start"}, "destination": {"system": "goal"}}
    routes = call("planRoute", "aether", map=chart, ship={"speedReduction": 0.9999}, maxRoutes=5, **ends)["routes"]
    assert [route["systems"] for route in routes] == [["start", "fork", "goal"]]
